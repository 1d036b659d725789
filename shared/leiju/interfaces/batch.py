"""The input of `Method.find_new_clusters`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from leiju.algorithms.arrays import Labels


@dataclass(frozen=True, kw_only=True)
class BatchRecords:
    """The usable records of a run and of a batch that is appended."""

    task_rows: Labels
    """The row of the task that holds its text."""
    row_numbers: Labels
    """Its input row, which the clauses of a row share."""
    labels: Labels
    """The index of the old cluster that it is in or was assigned to, or -1."""
    is_new: NDArray[np.bool_]
    is_movable: NDArray[np.bool_]
    """Whether it is new, and no old cluster has its text. Only these may join a new cluster."""
