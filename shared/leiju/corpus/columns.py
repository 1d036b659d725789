"""Convert the rows of a grid to named columns of equal length."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile
from operator import itemgetter
from statistics import median, mode

from leiju.corpus.cells import (
    filter_nonblank,
    format_excerpt,
    infer_column_role,
    is_data_value,
    is_known_name,
    sample_evenly,
)
from leiju.corpus.header import find_header, find_row_with_name
from leiju.corpus.limits import Limits
from leiju.corpus.ragged_rows import insert_missing_names, repair_long_rows
from leiju.corpus.table import Grid, Row, Table
from leiju.messages import Message

_MIN_REGULAR_FRACTION = 0.9
_TOTAL = re.compile(r"(?:(?:grand )?total|[合总總共][计計])[:：]?", re.IGNORECASE)
_UNIT = re.compile(r"[-$¥￥€%]|[(（\[].{1,8}[)）\]]")


def to_table(grid: Grid, limits: Limits, expected_names: Collection[str] = ()) -> Table:
    """Convert `grid` to a table, with the column names of its header if it has one."""
    notes = list(grid.notes)
    names, rows = _split_header(_drop_stray_cell(grid, notes), expected_names, notes)
    if names:
        rows = _drop_non_data_rows(rows, names, notes)
    if grid.delimiter and rows:
        names = insert_missing_names(rows, names, notes)
        width = len(names) or _infer_column_count(rows)
        _note_short_rows(rows, len(filter_nonblank(names)) or width, notes)
        rows = repair_long_rows(rows, names, width, grid.delimiter, notes)
    row_widths = set(map(len, rows))
    width = max(row_widths | {len(names)})
    limits.check_shape(len(rows), width)
    if row_widths - {width}:
        rows = [(*row, *[""] * (width - len(row))) for row in rows]
    columns = assign_column_names(
        ("".join(names[i : i + 1]), list(map(itemgetter(i), rows))) for i in range(width)
    )
    return Table(columns, list(range(1, len(rows) + 1)), tuple(notes))


def assign_column_names(columns: Iterable[tuple[str, list[str]]]) -> dict[str, list[str]]:
    """Return `columns` by unique name, without those that have neither a name nor content."""
    normalized = ((" ".join(name.split()), cells) for name, cells in columns)
    nonempty = [(name, cells) for name, cells in normalized if name or any(map(str.strip, cells))]
    input_names = {name for name, _ in nonempty}
    columns_by_name: dict[str, list[str]] = {}
    for position, (name, cells) in enumerate(nonempty, 1):
        unique_name = base_name = name or ("text" if len(nonempty) == 1 else f"column_{position}")
        suffix_number = 1
        while unique_name in columns_by_name or (
            unique_name != name and unique_name in input_names
        ):
            suffix_number += 1
            unique_name = f"{base_name}_{suffix_number}"
        columns_by_name[unique_name] = cells
    return columns_by_name


def _drop_stray_cell(grid: Grid, notes: list[str]) -> Sequence[Row]:
    """Drop a sheet's last row if its only cell is to the right of all other cells."""
    rows = grid.rows
    if grid.delimiter or len(rows) < 3 or len(cells := filter_nonblank(rows[-1])) > 1:
        return rows
    index = rows[-1].index(cells[0])
    if not index or any(filter_nonblank(row[index:]) for row in rows[:-1]):
        return rows
    notes.append(Message("corpus-skipped-stray-cell", cell=format_excerpt(cells[0])))
    return rows[:-1]


def _split_header(
    rows: Sequence[Row], expected_names: Collection[str], notes: list[str]
) -> tuple[Row, Sequence[Row]]:
    matched_index = find_row_with_name(rows, expected_names)
    header_index = find_header(rows) if matched_index is None else matched_index
    if header_index is None:
        if rows and _may_be_header(rows):
            notes.append(Message("corpus-no-header", row=_format_row(rows[0])))
        return (), rows
    if header_index:
        notes.append(
            Message("corpus-skipped-title-rows", count=header_index, row=_format_row(rows[0]))
        )
    known_names = [name for name in rows[header_index] if is_known_name(name)]
    if (
        matched_index is None
        and len(known_names) < 2
        and "text" not in map(infer_column_role, known_names)
    ):
        notes.append(Message("corpus-guessed-header", row=_format_row(rows[header_index])))
    return rows[header_index], rows[header_index + 1 :]


def _format_row(row: Row) -> str:
    return format_excerpt(" ".join(row))


def _may_be_header(rows: Sequence[Row]) -> bool:
    return len(rows[0]) > 1 or 2 * len(rows[0][0]) <= median(
        len(row[0]) for row in sample_evenly(rows)
    )


def _drop_non_data_rows(rows: Sequence[Row], names: Row, notes: list[str]) -> Sequence[Row]:
    """Drop repeats of the header `names`, a leading row of units, and a final row of totals."""
    records = [row for row in rows if row != names]
    if repeat_count := len(rows) - len(records):
        notes.append(Message("corpus-skipped-repeated-header", count=repeat_count))
    if len(records) > 2 and len(names) > 2:
        if all(_UNIT.fullmatch(cell.strip()) for cell in filter_nonblank(records[0])):
            notes.append(Message("corpus-skipped-units", row=_format_row(records.pop(0))))
        label, *sums = filter_nonblank(records[-1])
        if _TOTAL.fullmatch(label.strip()) and all(map(is_data_value, sums)):
            notes.append(Message("corpus-skipped-totals", row=_format_row(records.pop())))
    return records


def _infer_column_count(rows: Sequence[Row]) -> int:
    """Return the number of columns in `rows`, which have no header."""
    sample = sample_evenly(rows)
    width = mode(map(len, sample))
    is_regular = sum(len(row) == width for row in sample) > _MIN_REGULAR_FRACTION * len(sample)
    # Data values followed by a varying number of cells indicate one unquoted text column.
    if not is_regular and sum(is_data_value(row[-1]) for row in sample) < len(sample) / 4:
        leading_value_count = min(len(list(takewhile(is_data_value, row))) for row in sample)
        return leading_value_count + 1 if leading_value_count else width
    return width


def _note_short_rows(rows: Sequence[Row], width: int, notes: list[str]) -> None:
    if short_indices := [index for index, row in enumerate(rows) if len(row) < width]:
        notes.append(
            Message(
                "corpus-short-rows",
                count=len(short_indices),
                first=short_indices[0] + 1,
                width=width,
            )
        )
