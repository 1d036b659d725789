"""Select the nodes of an ontology that serve as categories."""

from collections import defaultdict

import numpy as np

from leiju.corpus.cells import sample_evenly
from leiju.domain.classification import MAX_CATEGORIES, Category, Taxonomy
from leiju.domain.settings import MAX_LEVELS
from leiju.errors import LimitError
from leiju.knowledge.ontology import ROOT, Ontology, TermKind
from leiju.messages import Message
from leiju.text.normalization import normalize_text

_MAX_TERMS = 200
# In this format, the compiler stores the last level as individuals.
_LEVEL_COLUMNS_FORMAT = "level columns"


def build_taxonomy(ontology: Ontology) -> Taxonomy:
    """Return the first levels of `ontology`, as many as `MAX_LEVELS` and `MAX_CATEGORIES` allow.

    The names of all other nodes become terms of the nearest category above them. A node with
    several parents is under the one nearest to the root.
    """
    children = _list_children(ontology)
    has_level_columns = ontology.statistics["format"] == _LEVEL_COLUMNS_FORMAT
    node_limit = len(ontology.names) if has_level_columns else ontology.concept_count
    level = [(node, -1) for node in ontology.branches.tolist()]
    if len(level) > MAX_CATEGORIES:
        raise LimitError(
            Message("classify-too-many-categories", count=len(level), limit=MAX_CATEGORIES)
        )
    selected: list[tuple[int, int]] = []
    depth = 0
    while level and depth < MAX_LEVELS and len(selected) + len(level) <= MAX_CATEGORIES:
        start, depth = len(selected), depth + 1
        selected += level
        level = [
            (child, index)
            for index, (node, _) in enumerate(level, start)
            for child in children[node]
            if child < node_limit
        ]
    terms = _collect_terms(ontology, children, [node for node, _ in selected])
    categories = tuple(
        Category(
            ontology.names[node],
            parent,
            terms[node],
            ontology.ids[node] if node < ontology.concept_count else "",
        )
        for node, parent in selected
    )
    notes = [Message("classify-levels-cut", depth=depth)] if level else []
    return Taxonomy(ontology.fingerprint, categories, tuple(notes))


def _list_children(ontology: Ontology) -> defaultdict[int, list[int]]:
    children = defaultdict(list)
    depths = ontology.depths.tolist()
    for node in range(ROOT + 1, len(ontology.names)):
        if parents := ontology.get_parents(node):
            children[min(parents, key=depths.__getitem__)].append(node)
    return children


def _collect_terms(
    ontology: Ontology, children: defaultdict[int, list[int]], category_nodes: list[int]
) -> dict[int, tuple[str, ...]]:
    """Return the synonyms of each of `category_nodes`, then the terms of the other nodes below."""
    senses = ontology.senses.T.tocsr()
    is_category = set(category_nodes)
    terms = {}
    for category_node in category_nodes:
        nodes = [category_node]
        for node in nodes:
            nodes += [child for child in children[node] if child not in is_category]
        rows = senses[np.array([category_node, *sample_evenly(nodes[1:], _MAX_TERMS)])]
        indices = rows.indices[rows.data != TermKind.PART].tolist()
        names = dict.fromkeys(ontology.terms[index] for index in indices)
        names.pop(normalize_text(ontology.names[category_node]), None)
        terms[category_node] = tuple(names)[:_MAX_TERMS]
    return terms
