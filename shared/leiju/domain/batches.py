"""The batches of a run that was appended to, and each cluster's trend across them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from leiju.algorithms.arrays import Labels, build_indicator_matrix
from leiju.algorithms.trends import find_share_changes
from leiju.domain.assignments import Assignments
from leiju.domain.cluster import Trend
from leiju.domain.counting import build_incidence_matrix

BATCH_COLUMN = "batch_number"
# The baseline takes in earlier batches until it has this share of the last batch's rows.
_MIN_BASELINE_FRACTION = 0.5
_TREND_BY_DIRECTION: dict[int, Trend | None] = {1: "increasing", -1: "decreasing", 0: None}


def get_batch_numbers(assignments: Assignments) -> Labels | None:
    """Return each record's batch, from 1, or None if nothing was appended."""
    cells = assignments.columns.get(BATCH_COLUMN)
    return None if cells is None else np.fromiter(map(int, cells), np.intp, len(cells))


def count_batch_rows(assignments: Assignments) -> list[int]:
    """Return the number of rows in each batch, or an empty list if nothing was appended."""
    if (numbers := get_batch_numbers(assignments)) is None:
        return []
    return list(np.bincount(numbers[assignments.row_starts] - 1).tolist())


def select_baseline_batches(batch_sizes: Sequence[int]) -> list[int]:
    """Return the numbers of the batches that the last one is compared with, ascending."""
    first = len(batch_sizes) - 1
    while first > 1 and sum(batch_sizes[first - 1 : -1]) < _MIN_BASELINE_FRACTION * batch_sizes[-1]:
        first -= 1
    return list(range(first, len(batch_sizes)))


def describe_batches(assignments: Assignments) -> dict[str, list[int]]:
    """Return the keys that batches add to `clusters.json`."""
    if not (sizes := count_batch_rows(assignments)):
        return {}
    return {"batch_sizes": sizes, "baseline_batches": select_baseline_batches(sizes)}


def compute_share_change(counts: Sequence[int], batch_sizes: Sequence[int]) -> tuple[float, float]:
    """Return the share of rows that `counts` make up in the baseline, and in the last batch."""
    baseline = slice(select_baseline_batches(batch_sizes)[0] - 1, -1)
    return sum(counts[baseline]) / sum(batch_sizes[baseline]), counts[-1] / batch_sizes[-1]


def compute_batch_fields(assignments: Assignments) -> dict[str, Sequence[Any]]:
    """Return each cluster's `batch_sizes` and `trend`, or nothing for a single batch."""
    if (numbers := get_batch_numbers(assignments)) is None:
        return {}
    row_batches = numbers[assignments.row_starts] - 1
    totals = np.bincount(row_batches)
    row_indices = np.unique(assignments.corpus.table.rows, return_inverse=True)[1]
    incidence = build_incidence_matrix(assignments, row_indices)
    counts = (incidence @ build_indicator_matrix(row_batches, len(totals))).toarray().astype(int)
    baseline = np.array(select_baseline_batches(totals.tolist())) - 1
    is_first_seen = ~counts[:, :-1].any(1)
    earlier_counts, earlier_total = counts[:, baseline].sum(1), totals[baseline].sum()
    directions, _ = find_share_changes(earlier_counts, earlier_total, counts[:, -1], totals[-1])
    # A new cluster lowers every other share, so a decrease must also hold without its rows.
    is_new_root = is_first_seen & (directions > 0) & [not c.parent for c in assignments.clusters]
    if new_count := np.count_nonzero(
        (is_new_root @ incidence > 0) & (~is_first_seen @ incidence == 0)
    ):
        later_counts = np.where(is_first_seen, 0, counts[:, -1])
        undiluted, _ = find_share_changes(
            earlier_counts, earlier_total, later_counts, totals[-1] - new_count
        )
        directions[(directions < 0) & (undiluted >= 0)] = 0
    trends = [
        "new" if direction and is_new else _TREND_BY_DIRECTION[direction]
        for direction, is_new in zip(directions.tolist(), is_first_seen.tolist(), strict=True)
    ]
    return {"batch_sizes": list(map(tuple, counts.tolist())), "trend": trends}
