"""Report the concepts that tie each text to its cluster, and those that set a cluster apart."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Labels, Sparse, list_entry_rows
from leiju.algorithms.ragged import compute_offsets
from leiju.algorithms.weighting import replace_values
from leiju.interfaces.view import Explanation
from leiju.knowledge.thesaurus.matching import ConceptMatches
from leiju.knowledge.thesaurus.model import GENERAL_CONCEPT, Thesaurus

FIELD_NAME = "thesaurus_concepts"
"""The name of the output column, and of the detail of a cluster."""

_MAX_CONCEPTS_PER_TEXT = 2
_MAX_CONCEPTS_PER_CLUSTER = 4
# The least ratio of a concept's share of a cluster's texts to its share of all the texts.
_MIN_LIFT = 1.2
_MIN_CLUSTER_SHARE = 0.1
_MIN_RELATIVE_SCORE = 0.3


def explain_concepts(matches: ConceptMatches, members: Mapping[str, Labels]) -> Explanation:
    """Return the column and the details for the clusters `members`, which lists parents first."""
    if not members:
        return Explanation(columns={FIELD_NAME: [""] * matches.text_count})
    labels = _get_concept_labels(matches.thesaurus)
    support = replace_values(matches.concept_matrix, matches.concept_matrix.data.clip(max=1))
    sizes = np.array(list(map(len, members.values())))
    membership = sparse.csr_array(
        (
            np.ones(sizes.sum(), np.float32),
            np.concatenate([*members.values()]),
            compute_offsets(sizes),
        ),
        shape=(len(members), matches.text_count),
    )
    shares = (membership @ support).toarray() / sizes[:, None]
    corpus_shares = support.sum(0) / matches.text_count
    scores = shares * np.log((shares + 1e-9) / (_MIN_LIFT * corpus_shares + 1e-9))
    details = {}
    for cluster_id, cluster_shares, cluster_scores in zip(members, shares, scores, strict=True):
        concepts = np.flatnonzero((cluster_shares >= _MIN_CLUSTER_SHARE) & (cluster_scores > 0))
        concepts = concepts[np.argsort(-cluster_scores[concepts], kind="stable")]
        if names := [labels[concept] for concept in concepts[:_MAX_CONCEPTS_PER_CLUSTER]]:
            details[cluster_id] = {FIELD_NAME: " + ".join(names)}

    leaf_indices = np.full(matches.text_count, -1)
    for cluster_index, text_indices in enumerate(members.values()):
        leaf_indices[text_indices] = cluster_index
    entry_leaves = np.repeat(leaf_indices, np.diff(support.indptr))
    entry_scores = support.data * scores[entry_leaves, support.indices] * (entry_leaves >= 0)
    cells = _format_top_concepts(replace_values(support, entry_scores), labels)
    return Explanation(columns={FIELD_NAME: cells}, details=details)


def _get_concept_labels(thesaurus: Thesaurus) -> list[str]:
    """Return each concept's name, or its domain's if it is the general concept."""
    return [
        thesaurus.domain_names[domain] if name == GENERAL_CONCEPT else name
        for name, domain in zip(thesaurus.concept_names, thesaurus.concept_domains, strict=True)
    ]


def _format_top_concepts(scores: Sparse, labels: list[str]) -> list[str]:
    """Return the `labels` of each row's highest positive `scores`, the highest first."""
    rows = list_entry_rows(scores)
    order = np.flatnonzero(scores.data > 0)
    order = order[np.lexsort((-scores.data[order], rows[order]))]
    rows, values = rows[order], scores.data[order]
    starts = np.searchsorted(rows, rows)
    ranks = np.arange(len(rows)) - starts
    is_shown = (ranks < _MAX_CONCEPTS_PER_TEXT) & (values >= _MIN_RELATIVE_SCORE * values[starts])
    cells = [""] * scores.shape[0]
    concepts = scores.indices[order[is_shown]]
    for row, concept in zip(rows[is_shown].tolist(), concepts.tolist(), strict=True):
        cells[row] = f"{cells[row]}; {labels[concept]}" if cells[row] else labels[concept]
    return cells
