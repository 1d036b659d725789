"""Count each cluster's rows by the groups, numbers or dates of another column."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import date

import numpy as np

from leiju.algorithms.arrays import build_indicator_matrix
from leiju.corpus.date_column import get_date_cells
from leiju.corpus.dates import extract_date_part, is_date_column, read_dates
from leiju.domain.counting import build_incidence_matrix
from leiju.domain.run import Run
from leiju.report.period_changes import PeriodChange, find_period_changes, find_thin_columns
from leiju.report.periods import group_into_periods, remove_outliers

MAX_GROUPS = 40
_MAX_UNBINNED_NUMBERS = 24
_BIN_COUNT = 8
# The other cells are values such as 未知 or N/A.
_MIN_NUMERIC_FRACTION = 0.9
_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d{1,15})?")

Grouping = tuple[str, list[str], dict[str, str]]
"""The unit, the labels in order, and the label of each cell that has one."""


@dataclass(frozen=True)
class Breakdown:
    """Counts have a column for each label, then one for other cells and one for blank cells."""

    column: str
    unit: str
    """`group`, or a period: `day`, `week`, `month`, `quarter` or `year`."""
    labels: list[str]
    counts: list[list[int]]
    """A row for each cluster."""
    totals: list[int]
    """All the records, unassigned ones included."""
    thin: list[bool]
    """Whether each column has too few rows for its shares to be compared."""
    changes: list[PeriodChange]
    """For periods: the clusters whose share changed significantly."""


def compute_breakdown(result: Run) -> Breakdown | None:
    """Return the counts by the run's `by` column, if it has one."""
    if not (column := result.settings.by):
        return None
    table = result.corpus.table
    _, row_starts, record_to_row_index = np.unique(
        table.rows, return_index=True, return_inverse=True
    )
    column_cells = get_date_cells(table, column)
    cells = [column_cells[record].strip() for record in row_starts.tolist()]
    if is_dated := is_date_column(cells):
        cells = list(map(extract_date_part, cells))
    cell_counts = Counter(filter(None, cells))
    unit, labels, label_by_cell = (
        _group_by_period(cell_counts, result.settings.period)
        if is_dated
        else _group_by_number(cell_counts) or _group_by_value(cell_counts)
    )
    index_by_label = {label: index for index, label in enumerate(labels)}
    other_index, blank_index, column_count = len(labels), len(labels) + 1, len(labels) + 2
    group_by_cell = {"": blank_index} | {
        cell: index_by_label[label] for cell, label in label_by_cell.items()
    }
    groups = np.array([group_by_cell.get(cell, other_index) for cell in cells])
    counts = (
        (
            build_incidence_matrix(result, record_to_row_index)
            @ build_indicator_matrix(groups, column_count)
        )
        .toarray()
        .astype(int)
    )
    totals = np.bincount(groups, minlength=column_count)
    changes = [] if unit == "group" else find_period_changes(counts[:, :-2], totals[:-2])
    thin = find_thin_columns(totals.tolist())
    return Breakdown(column, unit, labels, counts.tolist(), totals.tolist(), thin, changes)


def _group_by_period(cell_counts: Counter[str], period: str | None) -> Grouping:
    if not (dates := read_dates(cell_counts, allow_missing_year=True)):
        return _group_by_value(cell_counts)
    row_counts = Counter[date]()
    for cell, day in dates.items():
        row_counts[day] += cell_counts[cell]
    unit, period_by_date = group_into_periods(remove_outliers(row_counts), period)
    labels = list(dict.fromkeys(period_by_date.values()))
    return (
        unit,
        labels,
        {cell: period_by_date[day] for cell, day in dates.items() if day in period_by_date},
    )


def _group_by_number(cell_counts: Counter[str]) -> Grouping | None:
    """Sort a few numbers, and put many into bins of about equal row count."""
    numbers = sorted(filter(_NUMBER.fullmatch, cell_counts), key=lambda cell: (float(cell), cell))
    total = sum(cell_counts[cell] for cell in numbers)
    if not numbers or total < _MIN_NUMERIC_FRACTION * cell_counts.total():
        return None
    if len(numbers) <= _MAX_UNBINNED_NUMBERS:
        return "group", numbers, {cell: cell for cell in numbers}
    cumulative_counts = np.cumsum([0, *(cell_counts[cell] for cell in numbers[:-1])])
    starts = np.unique(cumulative_counts * _BIN_COUNT // total, return_index=True)[1].tolist()
    label_by_cell: dict[str, str] = {}
    for start, end in zip(starts, [*starts[1:], len(numbers)], strict=True):
        label = " – ".join(dict.fromkeys([numbers[start], numbers[end - 1]]))
        label_by_cell |= dict.fromkeys(numbers[start:end], label)
    return "group", list(dict.fromkeys(label_by_cell.values())), label_by_cell


def _group_by_value(cell_counts: Counter[str]) -> Grouping:
    largest = sorted(sorted(cell_counts), key=cell_counts.__getitem__, reverse=True)[:MAX_GROUPS]
    return "group", largest, {cell: cell for cell in largest}
