"""Average-linkage agglomerative clustering of rows weighted by their duplicate counts."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels

_MAX_CLUSTER_FRACTION = 0.5


class Dendrogram(NamedTuple):
    """A row from each of the two clusters that were joined, and their mean similarity."""

    pairs: Labels
    similarities: Floats
    """Highest first."""

    def cut_tree(self, cluster_count: int) -> Labels:
        """Return the labels after the merges that leave `cluster_count` clusters."""
        from scipy.sparse.csgraph import connected_components

        row_count = len(self.pairs) + 1
        merged_pairs = self.pairs[: row_count - cluster_count]
        adjacency = sparse.csr_array(
            (np.ones(len(merged_pairs)), tuple(merged_pairs.T)), shape=(row_count, row_count)
        )
        return np.asarray(connected_components(adjacency, directed=False)[1], np.intp)

    def find_largest_gap(self, max_cluster_count: int) -> int:
        """Return the cluster count before the largest similarity gap, up to `max_cluster_count`.

        The last merges often add outliers to one cluster, so cuts without a dominant cluster win.
        """
        gaps = np.diff(self.similarities[::-1][:max_cluster_count])
        max_size = _MAX_CLUSTER_FRACTION * (len(self.pairs) + 1)
        largest_sizes = [np.bincount(self.cut_tree(i + 2)).max() for i in range(len(gaps))]
        for candidate_gaps in (gaps * (np.array(largest_sizes) <= max_size), gaps):
            if candidate_gaps.max(initial=0) > 1e-9:
                return int(candidate_gaps.argmax()) + 2
        return 1


def compute_average_linkage(similarity: Floats, sizes: Floats) -> Dendrogram:
    """Run the nearest-neighbour chain algorithm, in quadratic time. Overwrites `similarity`."""
    sizes = sizes.astype(np.float64)
    np.fill_diagonal(similarity, -np.inf)
    merged_penalty = np.zeros(len(sizes))
    chain: list[int] = []
    pairs: list[tuple[int, int]] = []
    heights = []
    while len(pairs) < len(sizes) - 1:
        chain = chain or [int(merged_penalty.argmax())]
        row = similarity[source := chain[-1]] + merged_penalty
        nearest = int(row.argmax())
        # Stopping at any row already in the chain keeps ties and rounding from making a loop.
        if len(chain) == 1 or (row[nearest] > row[chain[-2]] and nearest not in chain):
            chain.append(nearest)
            continue
        target, chain = chain[-2], chain[:-2]
        pairs.append((target, source))
        heights.append(row[target])
        source_fraction = sizes[source] / (sizes[source] + sizes[target])
        similarity[target] = similarity[:, target] = (1 - source_fraction) * similarity[
            target
        ] + source_fraction * row
        sizes[target] += sizes[source]
        merged_penalty[source] = -np.inf
    order = np.argsort(-np.array(heights), kind="stable")
    return Dendrogram(np.array(pairs, np.intp).reshape(-1, 2)[order], np.array(heights)[order])
