"""Detect the header row of a grid."""

from collections.abc import Callable, Collection, Sequence
from statistics import median, mode

from leiju.corpus.cells import filter_nonblank, infer_column_role, is_data_value, is_known_name
from leiju.corpus.table import Row

MAX_HEADER_SEARCH_ROWS = 10
"""The number of leading rows that are searched for the header."""
_BODY_SAMPLE_ROWS = 200
_MAX_HEADER_CELL_CHARACTERS = 60
_MAX_WORD_CHARACTERS = 6
_MAX_TITLE_ROWS = 4
_MIN_VALUE_FRACTION = 0.8

_HeaderPredicate = Callable[[str, list[str]], bool]


def find_header(rows: Sequence[Row]) -> int | None:
    """Return the index of the header in `rows`, or None if there is none."""
    rows = rows[: MAX_HEADER_SEARCH_ROWS + _BODY_SAMPLE_ROWS]
    cell_counts = [len(filter_nonblank(row)) for row in rows]
    known_name_counts = [
        _count_known_names(rows, index, cell_counts)
        for index in range(min(MAX_HEADER_SEARCH_ROWS, len(rows)))
    ]
    if any(known_name_counts):
        return known_name_counts.index(max(known_name_counts))
    if not rows or (body_width := mode(cell_counts[len(rows) // 2 :])) == 1:
        return None
    header_index = next(
        index for index, cell_count in enumerate(cell_counts) if cell_count > body_width / 2
    )
    if _is_upper_header_row(rows[header_index:]):
        header_index += 1
    is_header = header_index < MAX_HEADER_SEARCH_ROWS and _differs_from_body(rows[header_index:])
    return header_index if is_header else None


def find_row_with_name(rows: Sequence[Row], expected_names: Collection[str]) -> int | None:
    """Return the index of the first row that contains one of `expected_names`, or None."""
    # Known names are excluded: `find_header` detects them, and they may be records in a word list.
    normalized_names = {
        normalize_column_name(name) for name in expected_names if not is_known_name(name)
    } - {""}
    matching_indices = (
        index
        for index, row in enumerate(rows[:MAX_HEADER_SEARCH_ROWS])
        if not normalized_names.isdisjoint(map(normalize_column_name, row))
    )
    return next(matching_indices, None) if normalized_names else None


def normalize_column_name(name: str) -> str:
    """Return `name` case-folded and with its whitespace collapsed."""
    return " ".join(name.split()).casefold()


def _count_known_names(rows: Sequence[Row], index: int, cell_counts: list[int]) -> int:
    """Return the number of known column names in `rows[index]`, or 0 for a record or a title."""
    row, body = rows[index], rows[index + 1 :]
    names = [cell for cell in row if is_known_name(cell)]
    if not names or _recurs_in_body(row, body):
        return 0
    if len(names) > 1:
        return len(names)
    if any(map(_is_value, row)) or any(
        cell_count >= max(2, cell_counts[index]) for cell_count in cell_counts[:index]
    ):
        return 0
    if _is_upper_header_row(rows[index:]) and len(row) > 1:
        return 0
    return int(
        cell_counts[index] > 1 or _is_single_column_header(infer_column_role(names[0]), index, body)
    )


def _is_upper_header_row(rows: Sequence[Row]) -> bool:
    """Return whether `rows[0]` is the sparser, upper row of a two-row header."""
    return (
        len(rows) > 1
        and len(filter_nonblank(rows[0])) < len(filter_nonblank(rows[1]))
        and _differs_from_body(rows[1:])
    )


def _is_single_column_header(role: str, index: int, body: Sequence[Row]) -> bool:
    """Return whether a one-cell row is a header, not a word-list entry or a table's title."""
    if role == "other" or _differs_from_body(body, (_is_above_data_values,)):
        return False
    is_prose = bool(body) and median(len("".join(row)) for row in body) > _MAX_WORD_CHARACTERS
    return index == 0 or (index <= _MAX_TITLE_ROWS and is_prose and role != "aside")


def _is_above_data_values(cell: str, body_cells: list[str]) -> bool:
    return sum(map(is_data_value, body_cells)) >= _MIN_VALUE_FRACTION * len(body_cells)


def _is_above_longer_texts(cell: str, body_cells: list[str]) -> bool:
    lengths = list(map(len, body_cells))
    return len(body_cells) > 2 and len(cell) < min(lengths) and 3 * len(cell) <= median(lengths)


def _is_above_other_script(cell: str, body_cells: list[str]) -> bool:
    is_ascii_identifier = cell.isascii() and cell.strip().isidentifier()
    return is_ascii_identifier and not any(map(str.isascii, body_cells))


def _differs_from_body(
    rows: Sequence[Row],
    predicates: Sequence[_HeaderPredicate] = (
        _is_above_data_values,
        _is_above_longer_texts,
        _is_above_other_script,
    ),
) -> bool:
    """Return whether one of `predicates` distinguishes a cell of `rows[0]` from its column."""
    if len(rows) < 2:
        return False
    row, body = rows[0], rows[1:]
    if len(row) < 2 or _recurs_in_body(row, body) or any(map(_is_value, row)):
        return False
    for column_index, cell in enumerate(row):
        body_cells = filter_nonblank(
            [body_row[column_index] for body_row in body if column_index < len(body_row)]
        )
        if (
            cell.strip()
            and body_cells
            and any(predicate(cell, body_cells) for predicate in predicates)
        ):
            return True
    return False


def _is_value(cell: str) -> bool:
    """Return whether `cell` cannot be a column name: a number, date, long code or sentence."""
    cell = cell.strip()
    is_short_code = cell[:1].isalpha() and sum(map(str.isdigit, cell)) <= 1
    return (
        (is_data_value(cell) and not is_short_code)
        or len(cell) > _MAX_HEADER_CELL_CHARACTERS
        or cell.endswith(("。", "！"))
    )


def _recurs_in_body(row: Row, body: Sequence[Row]) -> bool:
    """Return whether a cell of `row` recurs in the same column of `body`, as a label does."""
    pairs = (pair for other in body if other != row for pair in zip(row, other, strict=False))
    return any(cell == body_cell and cell.strip() for cell, body_cell in pairs)
