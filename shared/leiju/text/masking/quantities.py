"""Find the amounts, dates, ranges and standards' numbers that must stay readable."""

import re
from collections.abc import Iterator

from leiju.text.masking.lexicon import build_pattern
from leiju.text.masking.spans import Span

PUBLIC_HOTLINE = r"(?:1[02]|9[56])\d{3}"
"""Such as 12345, 10086 and 95588."""

_YEAR = r"(?:19|20)\d\d"
_MONTH = r"(?:1[0-2]|0?[1-9])"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_DASH = r" ?[-‐-―−~〜至到]{1,2} ?"
_GROUPED = r"[1-9]\d{0,2}(?:,\d{3}){1,4}"
_AMOUNT = rf"(?:{_GROUPED}|[1-9]\d{{0,9}}|[1-9]\d{{4,9}}0000|0)(?:\.\d{{1,6}})?(?!\d)"
_MEASURE = rf" ?[多余]?{build_pattern('measures')}"
_COUNTER = rf" ?[多余]?{build_pattern('counters')}"
_HAN_YEAR = "(?:一九|二[零〇○])[零〇○一二三四五六七八九]{2}"


def _compile_numeric(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?=\d)(?<!\d)(?:{'|'.join(alternatives)})(?!(?<=\d)\d)")


_CERTAIN = (
    _compile_numeric(
        rf"{_YEAR}(?P<mark>[-/.]){_MONTH}(?P=mark){_DAY}",
        rf"{_DAY}(?P<separator>[-/.]){_DAY}(?P=separator){_YEAR}(?![-/.]\d{{3}})",
        r"(?<!\d:)(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d(?:\.\d{1,6})?)?(?!:\d)",
        r"(?<!\d\.)0\.\d++(?!\.\d)",
        rf"{_AMOUNT}(?={_MEASURE})",
        rf"(?<!\d[ -]){PUBLIC_HOTLINE}(?![ -]\d)",
        rf"(?:{_YEAR}|\d{{1,3}}|[1-9]\d{{1,5}}00)(?={_COUNTER})",
        rf"{_YEAR}[\]〕)】] ?第?\d{{1,6}}(?=号)",
    ),
    re.compile(rf"(?:[¥$€£]|{build_pattern('amount_cues')})[^\d,。;]{{0,3}}{_AMOUNT}(?![- ]\d)"),
)
_PROBABLE = (
    _compile_numeric(
        rf"{_YEAR}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:[ t]?[0-2]\d(?:[0-5]\d){{1,2}})?",
        rf"{_YEAR}(?:(?:{_DASH}|[ /]){_YEAR})+",
        rf"{_YEAR}[-/.]{_MONTH}",
        rf"\d\d/{_MONTH}/{_DAY}",
        r"(?<!\d\.)(?:\d{1,10}\.\d{1,2}|\d{1,3}\.\d++)(?!\.\d)",
        r"[1-9]\d{1,4}0000(?![-\d])",
    ),
    # GB50096-2011, GB/T 18883-2002, DB43/T 388.1-2014, ISO 9001:2015
    re.compile(
        r"(?<![a-z])[a-z]{2,5}(?:\d\d(?=/))?(?:/[tz]?)? ?\d{1,5}(?:\.\d{1,3})?"
        rf"(?:{_DASH}|:){_YEAR}(?!\d)"
    ),
    re.compile(rf"(?:gb|jgj|cjj)[/tj ]{{0,3}}\d{{1,5}}{_DASH}[89]\d(?!\d)"),
    re.compile(rf"{_HAN_YEAR}(?:{_DASH}|、){_HAN_YEAR}"),
)
_RANGE = re.compile(
    rf"(?=\d)(?<![\d.])(?<!\d[-—])([1-9]\d{{0,8}})(?:\.\d\d?)?{_DASH}([1-9]\d{{0,8}})(?:\.\d\d?)?"
    rf"(?![-—]?\d)(?P<measure>{_MEASURE})?(?P<counter>{_COUNTER})?"
)
_MAX_RANGE_RATIO = 1000


def find_certain_quantities(normalized: str) -> Iterator[Span]:
    """Yield the numbers whose format or unit shows that they are no contact detail."""
    for pattern in _CERTAIN:
        yield from (match.span() for match in pattern.finditer(normalized))
    yield from (match.span() for match in _find_ranges(normalized) if match["measure"])


def find_probable_quantities(normalized: str) -> Iterator[Span]:
    """Yield the numbers that are quantities unless a cue or a phone format says otherwise."""
    for pattern in _PROBABLE:
        yield from (match.span() for match in pattern.finditer(normalized))
    for match in _find_ranges(normalized):
        if match["counter"] or (match[1].endswith("0") and match[2].endswith("0")):
            yield match.span()


def _find_ranges(normalized: str) -> Iterator[re.Match[str]]:
    for match in _RANGE.finditer(normalized):
        if int(match[1]) < int(match[2]) <= _MAX_RANGE_RATIO * int(match[1]):
            yield match
