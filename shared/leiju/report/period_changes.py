"""Find the clusters whose share of the rows rose or fell over a series of periods."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leiju.algorithms.arrays import Labels
from leiju.algorithms.trends import find_share_changes
from leiju.domain.cluster import Trend

_MAX_CHANGE_POINTS = 12
# A period is thin below this many rows, unless most are; or if it is small among larger ones.
_MIN_ROWS = 10
_SUFFICIENT_ROWS, _MIN_MEDIAN_FRACTION = 30, 0.25


@dataclass(frozen=True)
class PeriodChange:
    """A cluster's share of the rows before the period `start`, and from that period on."""

    cluster: int
    trend: Trend
    start: int
    before: float
    after: float


def find_thin_columns(totals: Sequence[int]) -> list[bool]:
    """Return whether each group or period has too few rows for its shares to be compared."""
    median = float(np.median([total for total in totals if total] or [0]))
    min_total = max(min(_MIN_ROWS, median), min(_SUFFICIENT_ROWS, _MIN_MEDIAN_FRACTION * median))
    return [total < min_total for total in totals]


def find_period_changes(counts: Labels, totals: Labels) -> list[PeriodChange]:
    """Test each cluster (row of `counts`) at several change points, and keep its strongest."""
    starts = np.flatnonzero(totals)[1:]
    if not len(starts) or not len(counts):
        return []
    if len(starts) > _MAX_CHANGE_POINTS:
        starts = starts[np.linspace(0, len(starts) - 1, _MAX_CHANGE_POINTS).round().astype(int)]
    count_sums, total_sums = np.cumsum(counts, 1), np.cumsum(totals)
    earlier, earlier_totals = count_sums[:, starts - 1], total_sums[starts - 1]
    later, later_totals = count_sums[:, -1:] - earlier, total_sums[-1] - earlier_totals
    directions, p_values = find_share_changes(earlier, earlier_totals, later, later_totals)
    changes = []
    for cluster in np.flatnonzero(directions.any(1)).tolist():
        point = np.where(directions[cluster], p_values[cluster], np.inf).argmin()
        before, after = (
            float(earlier[cluster, point] / earlier_totals[point]),
            float(later[cluster, point] / later_totals[point]),
        )
        trend: Trend = "decreasing" if after < before else "increasing" if before else "new"
        changes.append(PeriodChange(cluster, trend, int(starts[point]), before, after))
    return changes
