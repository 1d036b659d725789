"""Shared array types, and conversions between labels and membership matrices."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

type Floats = NDArray[np.floating[Any]]
type Labels = NDArray[np.intp]
type Sparse = sparse.csr_array
type Matrix = Sparse | Floats


def build_indicator_matrix(
    labels: Labels, cluster_count: int, weights: Floats | None = None
) -> Sparse:
    """Return a sparse matrix with `weights[i]` (default 1) at row `i`, column `labels[i]`."""
    values = np.ones(len(labels), np.float32) if weights is None else weights
    offsets = np.arange(len(labels) + 1, dtype=np.int32)
    return sparse.csr_array(
        (values, labels.astype(np.int32), offsets), shape=(len(labels), cluster_count)
    )


def encode_one_hot(labels: Labels, cluster_count: int) -> Floats:
    """Return `labels` as a dense one-hot membership matrix with `cluster_count` columns."""
    memberships = np.zeros((len(labels), cluster_count), np.float32)
    memberships[np.arange(len(labels)), labels] = 1
    return memberships


def list_entry_rows(matrix: Sparse) -> Labels:
    """Return the row index of each stored entry of `matrix`."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def group_rows_by_label(labels: Labels) -> list[Labels]:
    """Return the row indices of each label that occurs, in ascending label order."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(labels) else []
