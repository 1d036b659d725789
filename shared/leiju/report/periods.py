"""Divide a range of dates into a readable number of periods."""

from collections import Counter
from collections.abc import Callable, Collection
from datetime import date, timedelta

from leiju.corpus.dates import UNKNOWN_YEAR_LIMIT

MAX_PERIODS = 40
# The central range excludes this share of the rows at each end.
_TAIL_FRACTION = 0.05
# An outlier is further from the central range than this many times its length, and than a year.
_OUTLIER_FACTOR = 3
_UNITS: dict[str, Callable[[date], str]] = {
    "day": date.isoformat,
    "week": lambda day: (day - timedelta(day.weekday())).isoformat(),
    "month": lambda day: f"{day.year}-{day.month:02}",
    "quarter": lambda day: f"{day.year} Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
}


def group_into_periods(
    days: Collection[date], unit: str | None = None
) -> tuple[str, dict[date, str]]:
    """Return the unit and each date's period. By default there are at most `MAX_PERIODS`."""
    first, last = min(days), max(days)
    span = [first + timedelta(offset) for offset in range((last - first).days + 1)]
    formats = _build_yearless_formats(first) if first.year < UNKNOWN_YEAR_LIMIT else _UNITS
    units = list(formats)[2 if all(day.day == 1 for day in days) else 0 :]
    unit = unit or next(
        (u for u in units if len(set(map(formats[u], span))) <= MAX_PERIODS), "year"
    )
    return unit, dict(zip(span, map(formats[unit], span), strict=True))


def remove_outliers(row_counts: Counter[date]) -> list[date]:
    """Return the dates without those, such as a mistyped year, that are far from most rows."""
    ordered = sorted(row_counts.elements())
    tail_size = int(_TAIL_FRACTION * len(ordered))
    low, high = ordered[tail_size], ordered[-1 - tail_size]
    margin = max(_OUTLIER_FACTOR * (high - low), timedelta(days=366))
    return [day for day in row_counts if low - day <= margin and day - high <= margin]


def _build_yearless_formats(first: date) -> dict[str, Callable[[date], str]]:
    """Without a year the weekday is unknown, so weeks start on the `first` date."""
    return {
        "day": lambda day: f"{day:%m-%d}",
        "week": lambda day: f"{day - timedelta((day - first).days % 7):%m-%d}",
        "month": lambda day: f"{day.month}月",
        "quarter": lambda day: f"Q{(day.month + 2) // 3}",
        "year": lambda day: "1–12月",
    }
