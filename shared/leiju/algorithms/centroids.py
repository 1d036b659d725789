"""Cluster centroids, and the similarity of each row to its cluster's centroid."""

import numpy as np

from leiju.algorithms.arrays import Floats, Labels, Sparse, build_indicator_matrix
from leiju.algorithms.weighting import normalize_rows, replace_values

_BLOCK_CELLS = 20_000_000


def compute_centroids(matrix: Sparse, labels: Labels, weights: Floats) -> Sparse:
    """Return the L2-normalized weighted sum of each cluster's rows."""
    return normalize_rows(
        build_indicator_matrix(labels, int(labels.max()) + 1, weights).T.tocsr() @ matrix
    )


def compute_centroid_similarity(matrix: Sparse, labels: Labels, weights: Floats) -> Floats:
    """Return the cosine of each L2-normalized row and its cluster's centroid, clipped to [0, 1]."""
    return np.clip(
        compute_centroid_dot_products(matrix, labels, compute_centroids(matrix, labels, weights)),
        0,
        1,
    )


def compute_centroid_dot_products(matrix: Sparse, labels: Labels, centroids: Sparse) -> Floats:
    """Return `matrix[i] @ centroids[labels[i]]` for each row `i`."""
    dot_products = np.zeros(len(labels), np.float32)
    block_size = max(1, _BLOCK_CELLS // max(matrix.shape[1], 1))
    for start in range(0, centroids.shape[0], block_size):
        rows = np.flatnonzero((labels >= start) & (labels < start + block_size))
        block = matrix if len(rows) == len(labels) else matrix[rows]
        entry_labels = np.repeat(labels[rows] - start, np.diff(block.indptr))
        products = (
            block.data
            * centroids[start : start + block_size].toarray()[entry_labels, block.indices]
        )
        dot_products[rows] = replace_values(block, products) @ np.ones(block.shape[1], np.float32)
    return dot_products
