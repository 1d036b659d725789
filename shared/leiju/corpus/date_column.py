"""Choose and validate the columns whose dates a run reports."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta, timezone

from leiju.corpus.cells import (
    filter_nonblank,
    format_excerpt,
    format_value_list,
    infer_column_role,
    load_name_roles,
    sample_evenly,
    split_name,
)
from leiju.corpus.dates import extract_date_part, find_unresolved_date, is_date_column, read_dates
from leiju.corpus.table import Corpus, Table
from leiju.errors import InputError
from leiju.messages import Message

_EXCEL_EPOCH = date(1899, 12, 30)
_EXCEL_SERIAL = re.compile(r"\s*((?:3[6-9]|4\d|5[0-4])\d{3})(?:\.\d+)?\s*")  # 1998 to 2050
# In seconds, milliseconds, microseconds or nanoseconds, from 2001 to 2033.
_UNIX_TIME = re.compile(r"\s*(1\d{9})(?:\d{3}){0,3}(?:\.\d+)?\s*", re.ASCII)
_TIME_NAME = re.compile(r"(?:time|date|stamp|\b(?:ts|utc|epoch|created|dateline))$")
_CHINA_TIME = timezone(timedelta(hours=8))
_MIN_NUMERIC_FRACTION = 0.9


def get_date_cells(table: Table, name: str) -> Sequence[str]:
    """Return a column's cells, with Unix times and Excel serial numbers as ISO dates."""
    cells = table.columns[name]
    if _is_unix_time_column(name, cells):
        return [_convert_unix_time(cell) for cell in cells]
    if not is_date_name(name) or not _matches_most_cells(_EXCEL_SERIAL, cells):
        return cells
    return [
        str(_EXCEL_EPOCH + timedelta(int(match[1])))
        if (match := _EXCEL_SERIAL.fullmatch(cell))
        else cell
        for cell in cells
    ]


def is_date_name(name: str) -> bool:
    """Return whether `name` says that its column holds dates, as 来电时间 and created_at do."""
    return _has_role(name, "generic") or split_name(name)[-1:] == ["at"]


def _is_unix_time_column(name: str, cells: Sequence[str]) -> bool:
    """Ids can have the same digits, so the name must suggest a time or be unknown."""
    if not _matches_most_cells(_UNIX_TIME, [cell for cell in cells if cell not in ("0", "-1")]):
        return False
    sample = sample_evenly(cells)
    is_unknown_name = not infer_column_role(name) and not name.lower().endswith(("id", "号"))
    return _is_time_name(name) or (is_unknown_name and 2 * len(set(sample)) > len(sample))


def _is_time_name(name: str) -> bool:
    return is_date_name(name) or bool(_TIME_NAME.search(" ".join(split_name(name))))


def _matches_most_cells(pattern: re.Pattern[str], cells: Sequence[str]) -> bool:
    sample = sample_evenly(filter_nonblank(cells))
    match_count = sum(bool(pattern.fullmatch(cell)) for cell in sample)
    return bool(sample) and match_count >= _MIN_NUMERIC_FRACTION * len(sample)


def _convert_unix_time(cell: str) -> str:
    match = _UNIX_TIME.fullmatch(cell)
    return str(datetime.fromtimestamp(int(match[1]), _CHINA_TIME).date()) if match else cell


def select_date_column(corpus: Corpus) -> tuple[str | None, tuple[str, ...]]:
    """Return the column that dates each record, if there is one, and a note on the choice.

    Raise `InputError` if several columns are equally likely.
    """
    table = corpus.table
    other_names = [name for name in table.columns if name not in corpus.text_columns]
    names = [name for name in other_names if is_date_column(get_date_cells(table, name))]
    # An export that has written dates often repeats them as Unix times.
    names = [name for name in names if not _is_unix_time_column(name, table.columns[name])] or [
        name for name in names if _is_time_name(name)
    ]
    if not names:
        return None, ()
    candidates = [name for name in names if not _has_role(name, "attribute")]
    candidates = [name for name in candidates if _has_role(name, "event")] or candidates
    if not candidates:
        return None, (Message("corpus-dates-not-selected", columns=format_value_list(names)),)
    if len(candidates) > 1:
        raise InputError(
            Message("corpus-ambiguous-date-column", columns=format_value_list(candidates))
        )
    [name] = candidates
    if problem := _describe_date_problem(table, name, allow_missing_year=False):
        return None, (Message("corpus-dates-not-shown", cause=problem),)
    return name, (Message("corpus-date-column", column=format_excerpt(name)),)


def check_date_columns(table: Table, *, date: str | None, by: str | None) -> None:
    """Raise `InputError` if the `date` column has no dates, or either has ambiguous ones."""
    problem = date and _describe_date_problem(table, date, allow_missing_year=False)
    if not problem and by and is_date_column(get_date_cells(table, by)):
        problem = _describe_date_problem(table, by, allow_missing_year=True)
    if problem:
        raise InputError(problem)


def _describe_date_problem(table: Table, name: str, *, allow_missing_year: bool) -> str | None:
    cells = get_date_cells(table, name)
    if example := find_unresolved_date(cells, allow_missing_year=allow_missing_year):
        return Message(
            "corpus-ambiguous-dates", column=format_excerpt(name), example=format_excerpt(example)
        )
    if not read_dates(set(map(extract_date_part, cells)), allow_missing_year=allow_missing_year):
        return Message("corpus-no-dates", column=format_excerpt(name))
    return None


def _has_role(name: str, role: str) -> bool:
    """Match English words whole, and Chinese words anywhere in the name."""
    parts = split_name(name)
    return any(
        word in parts if word.isascii() else word in name
        for word, word_role in load_name_roles("date_column_names.txt").items()
        if word_role == role
    )
