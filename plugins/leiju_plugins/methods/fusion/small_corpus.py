"""Agglomerative clustering, for a corpus too small for leave-one-out estimates."""

import numpy as np

from leiju import Clustering
from leiju.algorithms.arrays import Labels
from leiju.toolkit.algorithms import Features, iter_merges, merge_clusters

_VECTOR_WEIGHT = 0.5


def cluster_small_corpus(features: Features, cluster_count: int | None) -> Clustering:
    """Merge the most similar clusters, down to `cluster_count` or to the highest modularity."""
    similarity = (features.sparse @ features.sparse.T).toarray()
    similarity += _VECTOR_WEIGHT * np.maximum(features.dense @ features.dense.T, 0)
    if cluster_count:
        return Clustering(merge_clusters(similarity, cluster_count))
    edge_weights = similarity - np.diag(similarity.diagonal())
    edge_weights /= edge_weights.sum() + 1e-9

    def compute_modularity(labels: Labels) -> float:
        expected_weight = (np.bincount(labels, edge_weights.sum(1)) ** 2).sum()
        return round(float(edge_weights[labels[:, None] == labels].sum() - expected_weight), 6)

    # On a tie the earlier partition wins, so a text with no similar text remains a singleton.
    return Clustering(max(iter_merges(similarity), key=compute_modularity))
