"""Parse a column's cells as dates."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import date

from leiju.corpus.cells import MONTH_ABBREVIATIONS

UNKNOWN_YEAR_LIMIT = 100
"""A date that was written without a year gets one below this value, which only orders it."""

# A cell's date, if it has one, is within this many characters.
_MAX_DATE_CHARACTERS = 20
# The remaining cells are values such as 未知 or N/A.
_MIN_DATE_FRACTION = 0.9
_SAMPLE_SIZE = 1000
# As in `strptime`, two-digit years from this value on are in the 1900s.
_CENTURY_PIVOT = 69
_MIN_YEAR_BOUNDARY_GAP_DAYS = 90
# Day zero of spreadsheets, databases and Unix time, which programs write for a missing date.
_EPOCHS = frozenset(
    map(
        date.fromisoformat,
        ("1899-12-30", "1899-12-31", "1900-01-01", "1904-01-01", "1969-12-31", "1970-01-01"),
    )
)

_YEAR = r"(?:18|19|20)\d\d"
_MONTH_NAME = rf"(?P<m>{'|'.join(MONTH_ABBREVIATIONS)})(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\.?"
_UNAMBIGUOUS_PATTERNS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<y>{_YEAR}) ?[-/.年] ?(?P<m>\d\d?)(?: ?[-/.月] ?(?P<d>\d\d?)(?!\d)|(?:月份?)?$)",
        rf"(?P<y>{_YEAR})(?P<m>\d\d)(?P<d>\d\d)(?:\d{{6}})?(?!\d)",
        r"(?:(?P<y>\d\d) ?年 ?)?(?P<m>\d\d?) ?月(?: ?(?P<d>\d\d?)(?:[日号號 ]|$)|份?$)",
        rf"(?P<d>\d\d?)[ -]{_MONTH_NAME}(?:(?:,? (?={_YEAR})|-)(?P<y>{_YEAR}|\d\d)(?!\d)|$)",
        rf"{_MONTH_NAME} (?:(?P<d>\d\d?),? )?(?P<y>{_YEAR})(?!\d)",
        r"(?P<m>\d\d)-(?P<d>\d\d) \d\d?$",  # 01-05 09:30, after `extract_date_part`
    )
)
# A dot needs padded fields or a full year, so that version numbers do not match.
_AMBIGUOUS_PATTERN = re.compile(
    rf"(\d\d?)[-/.](\d\d?)[-/.]({_YEAR})(?!\d)"
    r"|(?:(\d\d?)[-/](\d\d?)[-/](\d\d?)|(\d\d)\.(\d\d)\.(\d\d))(?![-/.\d])"
)

type _Fields = tuple[int | None, int, int]
"""The year, if the cell has one, the month and the day."""


def extract_date_part(cell: str) -> str:
    """Return `cell` without its time of day, so that few distinct values need parsing."""
    return cell.strip()[:_MAX_DATE_CHARACTERS].partition(":")[0]


def is_date_column(cells: Sequence[str]) -> bool:
    """Return whether most non-blank cells have a date format, even an ambiguous one."""
    nonblank_cells = sorted(filter(str.strip, cells))
    sample = list(
        map(extract_date_part, nonblank_cells[:: len(nonblank_cells) // _SAMPLE_SIZE + 1])
    )
    return bool(sample) and sum(map(_is_date, sample)) >= _MIN_DATE_FRACTION * len(sample)


def read_dates(cells: Collection[str], *, allow_missing_year: bool = False) -> dict[str, date]:
    """Return the date of each cell that starts with one, except for placeholders like 1900-01-01.

    With `allow_missing_year`, a column of mostly cells like 1月5日 gives their dates instead.
    """
    fields = {cell: parsed for cell in cells if (parsed := _parse_unambiguous(cell))}
    if len(interpretations := _find_interpretations(cells)) == 1:
        fields |= interpretations[0]
    yearless = {cell: (month, day) for cell, (year, month, day) in fields.items() if year is None}
    if allow_missing_year and 2 * len(yearless) > len(fields):
        return _sort_yearless_dates(yearless)
    dates = _build_dates(fields)
    years = {day.year for day in dates.values() if day not in _EPOCHS}
    return {
        cell: day
        for cell, day in dates.items()
        if day not in _EPOCHS or not years.isdisjoint(range(day.year - 1, day.year + 2))
    }


def find_unresolved_date(cells: Sequence[str], *, allow_missing_year: bool) -> str | None:
    """Return an example cell if over a tenth of the dates lack a clear field order or a year."""
    parts = list(map(extract_date_part, cells))
    candidates = set(filter(_is_date, set(parts)))
    dates = read_dates(candidates, allow_missing_year=allow_missing_year)
    has_clear_order = len(_find_interpretations(candidates)) == 1
    unresolved = {
        cell
        for cell in candidates - dates.keys()
        if (fields[0] is None if (fields := _parse_unambiguous(cell)) else not has_clear_order)
    }
    unresolved_count = sum(part in unresolved for part in parts)
    if unresolved_count > (1 - _MIN_DATE_FRACTION) * sum(part in candidates for part in parts):
        return next(cell for cell, part in zip(cells, parts, strict=True) if part in unresolved)
    return None


def _is_date(cell: str) -> bool:
    return bool(_parse_unambiguous(cell) or _parse_ambiguous(cell))


def _parse_unambiguous(cell: str) -> _Fields | None:
    for pattern in _UNAMBIGUOUS_PATTERNS:
        if match := pattern.match(cell):
            return _parse_fields(match.groupdict().get("y"), match["m"], match["d"] or "1")
    return None


def _parse_ambiguous(cell: str) -> dict[str, _Fields]:
    """Return the fields of a cell like 05/01/25 for each field order that is in range."""
    if not (match := _AMBIGUOUS_PATTERN.match(cell)):
        return {}
    first, second, third = filter(None, match.groups())
    orders = {
        "ymd": (first, second, third),
        "dmy": (third, second, first),
        "mdy": (third, first, second),
    }
    return {
        order: fields
        for order, (year, month, day) in orders.items()
        if len(year) > 1 and (fields := _parse_fields(year, month, day))
    }


def _parse_fields(year: str | None, month: str, day: str) -> _Fields | None:
    month_number = int(month) if month.isdigit() else MONTH_ABBREVIATIONS.index(month.lower()) + 1
    if not (1 <= month_number <= 12 and 1 <= int(day) <= 31):
        return None
    if year is None:
        return None, month_number, int(day)
    century = 0 if len(year) > 2 else 1900 if int(year) >= _CENTURY_PIVOT else 2000
    return century + int(year), month_number, int(day)


def _find_interpretations(cells: Collection[str]) -> list[dict[str, _Fields]]:
    """Return each distinct result of parsing all ambiguous cells in one plausible field order."""
    parsed = {cell: orders for cell in cells if (orders := _parse_ambiguous(cell))}
    interpretations: list[dict[str, _Fields]] = []
    for order in ("ymd", "dmy", "mdy"):
        if all(order in orders for orders in parsed.values()):
            fields = {cell: orders[order] for cell, orders in parsed.items()}
            if fields not in interpretations:
                interpretations.append(fields)
    # Taking the day for the year spreads a few weeks of data over many years.
    year_counts = [len({year for year, _, _ in fields.values()}) for fields in interpretations]
    return [
        fields
        for fields, year_count in zip(interpretations, year_counts, strict=True)
        if year_count <= 3 * min(year_counts)
    ]


def _sort_yearless_dates(month_days: Mapping[str, tuple[int, int]]) -> dict[str, date]:
    """Start in January, or after a long gap, so that 12月30日 precedes 1月2日."""
    leap_year = 4
    dates = _build_dates({cell: (leap_year, *pair) for cell, pair in month_days.items()})
    if not (days := sorted(set(dates.values()))):
        return {}
    gaps = [(day - days[index - 1]).days % 366 or 366 for index, day in enumerate(days)]
    start = days[gaps.index(max(gaps)) if max(gaps) >= _MIN_YEAR_BOUNDARY_GAP_DAYS else 0]
    february_in_second_year = start.month > 2
    has_leap_day = date(leap_year, 2, 29) in days
    first_year = leap_year - february_in_second_year if has_leap_day else 1
    return {cell: day.replace(year=first_year + (day < start)) for cell, day in dates.items()}


def _build_dates(fields: Mapping[str, _Fields]) -> dict[str, date]:
    dates = {}
    for cell, (year, month, day) in fields.items():
        if year is not None:
            with suppress(ValueError):  # a day that the month does not have
                dates[cell] = date(year, month, day)
    return dates
