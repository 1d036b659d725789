"""Select and concatenate the sheets of a workbook, or the tables of a document."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from leiju.corpus.cells import filter_nonblank, format_excerpt, format_value_list
from leiju.corpus.columns import assign_column_names, to_table
from leiju.corpus.header import find_header, find_row_with_name, normalize_column_name
from leiju.corpus.limits import Limits
from leiju.corpus.table import Grid, Row, Table
from leiju.errors import InputError
from leiju.messages import Message

_MAX_SHARED_HEADER_CHARACTERS = 40


@dataclass(frozen=True)
class Sheets:
    """The non-blank rows of each sheet, in file order."""

    rows_by_name: Mapping[str, Sequence[Row]]
    notes: tuple[str, ...] = ()


def count_characters(rows: Sequence[Row]) -> int:
    """Return the total length of the cells in `rows`."""
    return sum(map(len, chain.from_iterable(rows)))


def find_sheet_names(requested: Sequence[str], available: Sequence[str]) -> list[str]:
    """Return the `available` name of each `requested` sheet, ignoring case and outer spaces."""
    names = {normalize_column_name(name): name for name in available}
    for name in requested:
        if normalize_column_name(name) not in names:
            raise InputError(
                Message(
                    "corpus-unknown-sheet",
                    name=format_excerpt(name),
                    names=format_value_list(available, 50),
                )
            )
    matches = (n if n in available else names[normalize_column_name(n)] for n in requested)
    return list(dict.fromkeys(matches))


def select_largest_sheet(sheets: Sheets) -> Grid:
    """Return the sheet with the most characters, with a note that names the others."""
    nonempty = {name: rows for name, rows in sheets.rows_by_name.items() if rows}
    if len(nonempty) <= 1:
        return Grid(next(iter(nonempty.values()), []), notes=sheets.notes)
    name = max(nonempty, key=lambda name: count_characters(nonempty[name]))
    note = Message("corpus-largest-sheet", selection=_describe_selection([name], nonempty))
    return Grid(nonempty[name], notes=(*sheets.notes, note))


def combine_sheets(
    sheets: Sheets, requested: Sequence[str], limits: Limits, expected_names: Collection[str]
) -> Table:
    """Return the `requested` sheets, or else the largest group of sheets with the same header."""
    notes = list(sheets.notes)
    nonempty = {name: rows for name, rows in sheets.rows_by_name.items() if rows}
    if not expected_names and len(nonempty) > 1:
        expected_names = _find_shared_single_header(nonempty.values())
    if requested:
        names = find_sheet_names(requested, list(sheets.rows_by_name))
    elif len(nonempty) > 1:
        names = _select_largest_group(nonempty, expected_names)
        notes.append(
            Message("corpus-default-sheets", selection=_describe_selection(names, nonempty))
        )
    else:
        names = list(nonempty)
    tables = {
        name: to_table(Grid(sheets.rows_by_name[name]), limits, expected_names) for name in names
    }
    is_selected = {name: name in names for name in nonempty}
    if len(tables) == 1:
        [table] = tables.values()
        return replace(table, notes=(*notes, *table.notes), sheets=is_selected)
    notes += [
        Message("core-prefixed", name=name, cause=note)
        for name, table in tables.items()
        for note in table.notes
    ]
    return replace(_concatenate_tables(tables, limits), notes=tuple(notes), sheets=is_selected)


def _find_shared_single_header(sheets: Collection[Sequence[Row]]) -> list[str]:
    """Return the first cell of one-column sheets that all start with it, and differ below it."""
    [(first_row, count)] = Counter(tuple(rows[0]) for rows in sheets).most_common(1)
    is_shared = count == len(sheets) and len(first_row) == 1
    has_distinct_bodies = len({tuple(rows[:2][-1]) for rows in sheets}) > 1
    is_name = len(first_row[0]) <= _MAX_SHARED_HEADER_CHARACTERS
    if is_shared and has_distinct_bodies and is_name and find_header(next(iter(sheets))) is None:
        return [first_row[0]]
    return []


def _select_largest_group(
    sheets: Mapping[str, Sequence[Row]], expected_names: Collection[str]
) -> list[str]:
    # A sheet without a header is a group of its own.
    groups: dict[frozenset[str] | str, list[str]] = defaultdict(list)
    for name, rows in sheets.items():
        index = find_row_with_name(rows, expected_names)
        index = find_header(rows) if index is None else index
        header = [] if index is None else filter_nonblank(rows[index])
        groups[frozenset(map(normalize_column_name, header)) or name].append(name)
    return max(groups.values(), key=lambda names: sum(count_characters(sheets[n]) for n in names))


def _describe_selection(selected: Sequence[str], available: Collection[str]) -> str:
    others = [name for name in available if name not in selected]
    return Message(
        "corpus-read-sheets",
        count=len(selected),
        names=format_value_list(selected),
        skipped=len(others),
        others=format_value_list(others),
    )


def _concatenate_tables(tables: Mapping[str, Table], limits: Limits) -> Table:
    """Stack `tables`, matching columns by name, and add the column `sheet`."""
    canonical_names: dict[str, str] = {}
    parts: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for sheet_name, table in tables.items():
        for name, cells in table.columns.items():
            canonical = canonical_names.setdefault(normalize_column_name(name), name)
            is_free = sheet_name not in parts[canonical] and canonical not in table.columns
            parts[canonical if is_free else name][sheet_name] = cells
    record_count = sum(map(len, tables.values()))
    limits.check_shape(record_count, len(parts))
    columns = [
        (name, [c for key, table in tables.items() for c in cells.get(key) or [""] * len(table)])
        for name, cells in parts.items()
    ]
    columns.append(("sheet", [name for name, table in tables.items() for _ in table.rows]))
    return Table(assign_column_names(columns), list(range(1, record_count + 1)))
