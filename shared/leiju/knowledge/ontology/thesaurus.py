"""A thesaurus as an ontology: domains and concepts are its concepts, and words its individuals."""

from functools import lru_cache
from itertools import chain

import numpy as np
from scipy import sparse

from leiju.knowledge.ontology import ROOT, THESAURUS_FORMAT, VIRTUAL_ROOT, Ontology, TermKind
from leiju.knowledge.thesaurus import GENERAL_CONCEPT, Thesaurus


@lru_cache(maxsize=2)
def convert_thesaurus(thesaurus: Thesaurus) -> Ontology:
    """Return `thesaurus` as an ontology whose concept ids are `domain` and `domain/concept`.

    Each sense of a word is an individual. The words of `GENERAL_CONCEPT` belong to the domain.
    """
    paths = [path.removesuffix(f"/{GENERAL_CONCEPT}") for path in thesaurus.paths]
    ids = ["", *sorted({*thesaurus.domain_names, *paths}, key=lambda id_: (_get_name(id_), id_))]
    id_to_node = {id_: node for node, id_ in enumerate(ids)}
    concept_parents = [id_to_node[id_.partition("/")[0]] if "/" in id_ else ROOT for id_ in ids[1:]]
    word_lists = [line.split() for line in thesaurus.word_lines]
    classes = np.repeat([id_to_node[path] for path in paths], list(map(len, word_lists)))
    words = list(chain.from_iterable(word_lists))
    terms = sorted(set(words))
    term_to_index = {term: index for index, term in enumerate(terms)}
    word_terms = np.fromiter(map(term_to_index.__getitem__, words), np.int64, len(words))
    sense_terms, sense_classes = np.divmod(np.unique(word_terms * len(ids) + classes), len(ids))
    node_count = len(ids) + len(sense_terms)
    parent_links = np.arange(1, node_count), np.concatenate([concept_parents, sense_classes])
    sense_links = sense_terms, np.arange(len(ids), node_count)
    depths = np.array([1, *(2 if parent == ROOT else 3 for parent in concept_parents)], np.int32)
    return Ontology(
        fingerprint=thesaurus.fingerprint,
        names=[VIRTUAL_ROOT, *map(_get_name, ids[1:]), *map(terms.__getitem__, sense_terms)],
        ids=ids,
        parents=sparse.csr_array(
            (np.ones(node_count - 1, np.float32), np.array(parent_links, np.int32)),
            shape=(node_count, node_count),
        ),
        depths=depths,
        relations=np.zeros((0, 2), np.int32),
        terms=terms,
        senses=sparse.csr_array(
            (
                np.full(len(sense_terms), TermKind.INDIVIDUAL, np.int8),
                np.array(sense_links, np.int32),
            ),
            shape=(len(terms), node_count),
        ),
        statistics={
            "format": THESAURUS_FORMAT,
            "concepts": len(ids) - 1,
            "individuals": len(sense_terms),
            "properties": 0,
            "relations": 0,
            "terms": len(terms),
            "depth": int(depths.max()),
        },
        notes=[],
    )


def _get_name(concept_id: str) -> str:
    return concept_id.partition("/")[2] or concept_id
