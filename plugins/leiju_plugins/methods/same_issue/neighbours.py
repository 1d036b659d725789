"""Approximate nearest-neighbour search over sparse rows, using an inverted index."""

import os

import numpy as np
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.toolkit.algorithms import replace_values

# A row looks up its rarest features until this many rows have been visited.
_MAX_VISITED_ROWS = 1500
_MIN_LOOKUPS = 3
_MAX_THREADS = 8
_BLOCK_NONZEROS = 4_000_000


def find_candidate_pairs(
    queries: Sparse, rows: Sparse, neighbour_count: int = 6
) -> tuple[Labels, Labels]:
    """Return (query indices, row indices) of the best matches on each query's rarest features."""
    if not queries.nnz or not rows.nnz:
        return np.zeros(0, np.intp), np.zeros(0, np.intp)
    index = sparse.csr_matrix(rows.T)
    lookups = sparse.csr_matrix(_keep_rarest_features(queries, np.diff(index.indptr)))
    thread_count = min(os.cpu_count() or 1, _MAX_THREADS)
    matches = sp_matmul_topn(lookups, index, neighbour_count + 1, n_threads=thread_count).tocoo()
    return matches.row.astype(np.intp), matches.col.astype(np.intp)


def compute_dot_products(left: Sparse, first: Labels, right: Sparse, second: Labels) -> Floats:
    """Return the dot product of `left[first[i]]` and `right[second[i]]` for each i."""
    cumulative_nonzeros = np.cumsum(np.diff(left.indptr)[first] + np.diff(right.indptr)[second])
    boundaries = np.flatnonzero(np.diff(cumulative_nonzeros // _BLOCK_NONZEROS)) + 1
    ones = np.ones(left.shape[1], np.float32)
    blocks = zip(np.split(first, boundaries), np.split(second, boundaries), strict=True)
    return np.concatenate(
        [left[left_rows].multiply(right[right_rows]) @ ones for left_rows, right_rows in blocks]
    )


def _keep_rarest_features(queries: Sparse, frequencies: Labels) -> Sparse:
    """Keep each query's rarest features, up to a total frequency of `_MAX_VISITED_ROWS`."""
    lengths, costs = np.diff(queries.indptr), frequencies[queries.indices].astype(np.int64)
    query_indices = np.repeat(np.arange(len(lengths)), lengths)
    order = np.argsort(query_indices << 32 | costs, kind="stable")
    starts = np.repeat(queries.indptr[:-1], lengths)
    total_costs = np.concatenate([[0], np.cumsum(costs[order])])
    lookup_counts = np.concatenate([[0], np.cumsum(costs[order] > 0)])
    keep_mask = np.zeros(queries.nnz, bool)
    keep_mask[order] = (total_costs[1:] - total_costs[starts] <= _MAX_VISITED_ROWS) | (
        lookup_counts[1:] - lookup_counts[starts] <= _MIN_LOOKUPS
    )
    lookups = replace_values(queries, queries.data * keep_mask).copy()
    lookups.eliminate_zeros()
    return lookups
