"""Select texts that are typical of a cluster and differ from each other."""

import numpy as np

from leiju.algorithms.weighting import normalize_rows
from leiju.domain.cluster import ClusterNode
from leiju.text.documents import Documents

MAX_EXAMPLES = 5
_MAX_CANDIDATES = 60


def select_examples(documents: Documents, node: ClusterNode) -> list[int]:
    """Return text indices by maximal marginal relevance, the nearest to the centroid first."""
    candidates = np.argsort(-node.centroid_similarities, kind="stable")[:_MAX_CANDIDATES]
    vectors = normalize_rows(documents.counts[node.text_indices[candidates]])
    similarities = (vectors @ vectors.T).toarray()
    relevance = node.centroid_similarities[candidates] + 1e-6
    relevance = relevance / relevance[0]
    selected = [0]
    while len(selected) < min(MAX_EXAMPLES, len(candidates)):
        gains = relevance - similarities[selected].max(0)
        gains[selected] = -np.inf
        selected.append(int(gains.argmax()))
    return [int(text_index) for text_index in node.text_indices[candidates[selected]]]
