"""Agglomerative clustering of subclusters by their affinity."""

from collections.abc import Iterator

import numpy as np

from leiju.algorithms.arrays import Floats, Labels


def iter_merges(affinity: Floats) -> Iterator[Labels]:
    """Yield the labels at each merge step, from singletons to a single cluster.

    Each step merges the pair with the highest `affinity[i, j] / (degree[i] * degree[j])`.
    """
    adjacency = affinity.astype(np.float64)
    degrees = adjacency.sum(1) + 1e-9
    linkage = adjacency / np.outer(degrees, degrees)
    np.fill_diagonal(linkage, -np.inf)
    labels = np.arange(len(adjacency))
    is_merged = np.zeros(len(adjacency), bool)
    yield labels
    for _ in range(len(adjacency) - 1):
        target, source = divmod(int(linkage.argmax()), len(adjacency))
        adjacency[target] += adjacency[source]
        adjacency[:, target] += adjacency[:, source]
        degrees[target] += degrees[source]
        is_merged[source] = True
        linkage[target] = linkage[:, target] = np.where(
            is_merged, -np.inf, adjacency[target] / (degrees[target] * degrees)
        )
        linkage[source] = linkage[:, source] = linkage[target, target] = -np.inf
        labels = np.where(labels == source, target, labels)
        yield (np.cumsum(~is_merged) - 1)[labels]


def merge_clusters(affinity: Floats, cluster_count: int) -> Labels:
    """Return the labels at the merge step that leaves `cluster_count` clusters."""
    return next(labels for labels in iter_merges(affinity) if labels.max() < cluster_count)
