"""Parse the columns of `Settings.weight_column` and `Settings.rating_column`."""

import math
import re
import unicodedata
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from leiju.corpus.cells import format_excerpt
from leiju.corpus.table import Table
from leiju.domain.settings import Settings
from leiju.errors import InputError
from leiju.messages import Message
from leiju.text.normalization import normalize_text
from leiju.text.words import load_word_lines

_MISSING_CELLS = frozenset(["", "-", "--", "/", "n/a", "na", "nan", "null", "none", "无"])
_NUMBER = r"\d+(?:\.\d+)?"
_WEIGHT = re.compile(rf"(-?{_NUMBER}(?:e[+-]?\d+)?) ?([千万亿kw]?)\+? ?[个次人条赞元]?")
_THOUSANDS_SEPARATOR = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_MULTIPLIERS = {"": 1, "千": 1e3, "k": 1e3, "万": 1e4, "w": 1e4, "亿": 1e8}
_MAX_WEIGHT = 1e15
_RATING = re.compile(rf"(?:star)?(-?{_NUMBER}) ?(?:/ ?\d+|颗?星级?|分|stars?)?")
_CHINESE_DIGITS = str.maketrans("一二两三四五", "122345")
_FILLED_STARS, _EMPTY_STARS = "★⭐🌟", "☆\ufe0f "


def read_weights(table: Table, column: str) -> NDArray[np.float64]:
    """Return each record's weight: 1,200 and 1.2万 are numbers, and a blank cell is 0."""
    return np.nan_to_num(_parse_cells(table, column, _parse_weight, "feedback-bad-weight"))


def read_ratings(table: Table, column: str) -> NDArray[np.float64]:
    """Return each record's rating, or NaN for a blank cell. A higher rating is better."""
    return _parse_cells(table, column, _parse_rating, "feedback-bad-rating")


def check_numeric_columns(table: Table, settings: Settings) -> None:
    """Raise `InputError` if the weight column or the rating column has an unreadable cell."""
    if settings.weight_column:
        read_weights(table, settings.weight_column)
    if settings.rating_column:
        read_ratings(table, settings.rating_column)


def _parse_cells(
    table: Table,
    column: str,
    parse: Callable[[str], float | None],
    error_code: str,
) -> NDArray[np.float64]:
    cells, values = table.columns[column], {}
    for cell in dict.fromkeys(cells):
        text = normalize_text(unicodedata.normalize("NFKC", cell)).strip()
        values[cell] = math.nan if text in _MISSING_CELLS else parse(text)
        if values[cell] is None:
            row = str(table.rows[cells.index(cell)])
            raise InputError(
                Message(
                    error_code, column=format_excerpt(column), row=row, cell=format_excerpt(cell)
                )
            )
    return np.array([values[cell] for cell in cells], np.float64)


def _parse_weight(text: str) -> float | None:
    match = _WEIGHT.fullmatch(_THOUSANDS_SEPARATOR.sub("", text))
    weight = float(match[1]) * _MULTIPLIERS[match[2]] if match else math.inf
    return weight if abs(weight) <= _MAX_WEIGHT else None


def _parse_rating(text: str) -> float | None:
    for value, *words in load_word_lines("ratings"):
        if text.replace(" ", "_") in words:
            return float(value)
    if not text.strip(_FILLED_STARS + _EMPTY_STARS):
        return sum(map(text.count, _FILLED_STARS))
    match = _RATING.fullmatch(text.translate(_CHINESE_DIGITS))
    return float(match[1]) if match and math.isfinite(float(match[1])) else None
