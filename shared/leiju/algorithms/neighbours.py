"""A k-nearest-neighbour graph, and smoothing over it."""

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Sparse
from leiju.algorithms.features import Features
from leiju.algorithms.weighting import replace_values, scale_rows

_MAX_NEIGHBOURS = 12
# A small corpus has small classes, so a row gets one neighbour for this many rows.
_ROWS_PER_NEIGHBOUR = 8
_DENSE_WEIGHT = 0.4
# A feature in more rows than this is cheaper to multiply as a dense column.
_MAX_DOCUMENT_FREQUENCY = 300
_BLOCK_ROWS = 500
_MIN_TOTAL_SIMILARITY = 0.5


def build_neighbour_graph(features: Features) -> Sparse:
    """Return a square matrix whose row holds the weights of that row's nearest other rows.

    A row's weights sum to 1, or to less if its neighbours are barely similar.
    """
    row_count, matrix = len(features), features.sparse
    count = min(_MAX_NEIGHBOURS, row_count // _ROWS_PER_NEIGHBOUR)
    if not count:
        return sparse.csr_array((row_count, row_count), dtype=np.float32)
    is_frequent = np.bincount(matrix.indices, minlength=matrix.shape[1]) > _MAX_DOCUMENT_FREQUENCY
    rare = matrix[:, ~is_frequent]
    dense = np.hstack([matrix[:, is_frequent].toarray(), _DENSE_WEIGHT**0.5 * features.dense])
    transposed = rare.T.tocsr()
    index_blocks, weight_blocks = [], []
    for start in range(0, row_count, _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        similarities = (rare[block] @ transposed).toarray()
        similarities += dense[block] @ dense.T
        np.fill_diagonal(similarities[:, start:], -1)
        indices = np.argpartition(similarities, -count, axis=1)[:, -count:]
        index_blocks.append(indices.astype(np.int32))
        weight_blocks.append(np.take_along_axis(similarities, indices, 1).clip(0))
    graph = sparse.csr_array(
        (
            np.vstack(weight_blocks).ravel(),
            np.vstack(index_blocks).ravel(),
            count * np.arange(row_count + 1, dtype=np.int32),
        ),
        shape=(row_count, row_count),
    )
    return scale_rows(graph, 1 / np.maximum(graph.sum(1), _MIN_TOTAL_SIMILARITY))


def symmetrize_graph(graph: Sparse, weights: Floats) -> Sparse:
    """Return `graph` with each edge in both directions, and with rows that sum to at most 1.

    A row whose value in `weights` exceeds 1 has duplicates, so it is its own neighbour.
    """
    edges = sparse.csr_array(graph + graph.T + sparse.diags_array(weights - 1))
    return scale_rows(edges, 1 / np.maximum(edges.sum(1), 1))


def smooth_values(graph: Sparse, values: Floats, strength: float = 1) -> Floats:
    """Return the mean of each row of `values` and, with weight `strength`, of its neighbours."""
    graph = replace_values(graph, graph.data * np.float32(strength))
    return np.asarray((values + graph @ values) / (1 + graph.sum(1))[:, None])
