"""Count per-record values by cluster. A parent includes the records of its descendants."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.algorithms.arrays import Labels, Sparse
from leiju.corpus.table import Table
from leiju.domain.assignments import Assignments
from leiju.domain.hierarchy import build_subtree_matrix


def build_incidence_matrix(
    assignments: Assignments, values: Labels, record_mask: NDArray[np.bool_] | bool = True
) -> Sparse:
    """Return a cluster-by-value 0/1 matrix of the `values` of the records in `record_mask`."""
    records = np.flatnonzero((assignments.cluster_indices >= 0) & record_mask)
    coordinates = assignments.cluster_indices[records], values[records].astype(np.int32)
    shape = len(assignments.clusters), int(values.max()) + 1
    leaf_counts = sparse.csr_array((np.ones(len(records), np.float32), coordinates), shape=shape)
    return (build_subtree_matrix(assignments.clusters) @ leaf_counts).sorted_indices().sign()


def list_distinct_values(
    assignments: Assignments, values: Labels, record_mask: NDArray[np.bool_] | bool = True
) -> list[Labels]:
    """Return each cluster's distinct `values` among the records in `record_mask`, ascending."""
    incidence = build_incidence_matrix(assignments, values, record_mask)
    return np.split(incidence.indices, incidence.indptr[1:-1])


def count_distinct_values(
    assignments: Assignments, values: Labels, record_mask: NDArray[np.bool_] | bool = True
) -> list[int]:
    """Return each cluster's number of distinct `values` among the records in `record_mask`."""
    return list(np.diff(build_incidence_matrix(assignments, values, record_mask).indptr).tolist())


def compute_sender_ids(table: Table, column: str) -> Labels:
    """Return an id for each record's sender. A row with a blank cell is a sender of its own."""
    ids: dict[str | int, int] = {}
    senders = zip(table.columns[column], table.rows, strict=True)
    return np.array([ids.setdefault(name.strip() or row, len(ids)) for name, row in senders])
