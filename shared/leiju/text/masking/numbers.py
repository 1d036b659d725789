"""Find phone, ID, bank card and other identifying numbers, in any script and grouping."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leiju.text.masking.lexicon import build_link_pattern, build_pattern, get_words
from leiju.text.masking.quantities import find_certain_quantities, find_probable_quantities
from leiju.text.masking.spans import Span, flag_spans

NUMERALS = "".join(get_words("numerals"))
HOMOPHONES = "".join(get_words("homophones"))
_TO_DIGITS = str.maketrans(
    {
        character: str(digit)
        for name in ("numerals", "homophones")
        for digit, characters in enumerate(get_words(name))
        for character in characters
    }
)
_DIGIT = rf"[\d{NUMERALS}]"
_GAP = rf"(?:\[[^\W\d]{{1,4}}\]|[^\w○]|[_x]|{build_pattern('separators')}){{0,16}}+"
_SEQUENCE = re.compile(rf"{_DIGIT}(?:{_GAP}{_DIGIT}){{5,}}+")
# Each Chinese numeral is a group, since the last may start a word: 13812345678一直.
_GROUP = re.compile(rf"\d+|[{NUMERALS}]")
# Other gaps, such as commas, also separate the items of a list.
_TIGHT_GAP = re.compile(r"[ \t\-‐-―−_()*x.·•杠转]*|.?(?:分机号?|转)[ :]?")
_LOOKALIKE = re.compile(r"[oil](?:(?<=\d.)[oil]{0,3}(?![a-z])|(?<![a-z].)(?=\d\d))")
_LOOKALIKE_DIGITS = str.maketrans("oil", "011")

_MOBILE = r"1[3-9]\d{9}"
_KNOWN_FORMAT = re.compile(
    rf"(?:0{{0,2}}86)?{_MOBILE}|(?:0|0{{0,2}}860?)(?:10|2\d|[3-9]\d\d)[1-9]\d{{6,7}}|400\d{{7}}"
    r"|[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4,5}|(?:62|60|95|4\d|5[1-5])\d{14}(?:\d{3})?"
)
_KNOWN_LENGTHS = range(10, 20)
_MIN_CARD_DIGITS, _MAX_CARD_GROUPS = 16, 6
_MAX_PHONE_GROUPS = 4
_MIN_DIGITS, _MIN_CUED_DIGITS = 7, 6
_CUE = re.compile(rf"{build_pattern('number_cues', 'account_cues')}{build_link_pattern()}")
# 前三位138，中间1234，后四位5678
_INTERRUPTED_MOBILE = re.compile(r"(1(?<!\d1)[3-9]\d)\D{0,8}(\d{4})\D{0,8}(\d{4})(?!\d)")
_HOMOPHONE_RUN = re.compile(rf"[\d{NUMERALS}{HOMOPHONES}](?:\W?[\d{NUMERALS}{HOMOPHONES}]){{10,}}+")
_LATIN_WORD = re.compile(r"[a-z][a-z]")
_SPELLED_DIGIT = "|".join(get_words("spelled_digits"))
_SPELLED_NUMBER = re.compile(rf"(?<![a-z])(?:(?:{_SPELLED_DIGIT})[ ,-]{{0,2}}){{7,20}}(?![a-z])")


class _Group(NamedTuple):
    """Consecutive digits."""

    start: int
    end: int
    digits: str


def find_numbers(normalized: str) -> Iterator[Span]:
    """Yield the identifying numbers in `normalized`, whose non-Chinese digits are ASCII."""
    if _LATIN_WORD.search(normalized):
        yield from (match.span() for match in _SPELLED_NUMBER.finditer(normalized))
    text = _LOOKALIKE.sub(lambda match: match[0].translate(_LOOKALIKE_DIGITS), normalized)
    sequences = list(_SEQUENCE.finditer(text))
    interrupted = list(_INTERRUPTED_MOBILE.finditer(text))
    yield from _find_homophones(text)
    if not (sequences or interrupted):
        return
    is_certain = flag_spans(len(text), find_certain_quantities(normalized))
    is_probable = flag_spans(len(text), find_probable_quantities(normalized))
    cue_ends = {match.end() for match in _CUE.finditer(normalized)}
    for match in interrupted:
        if not any(is_certain[match.start(group)] for group in (1, 2, 3)):
            yield from map(match.span, (1, 2, 3))
    for sequence in sequences:
        matches = _GROUP.finditer(text, *sequence.span())
        groups = [_Group(*match.span(), match[0].translate(_TO_DIGITS)) for match in matches]
        known = [
            (first, last)
            for first, last in _find_known_formats(groups, is_certain)
            if last - first <= _MAX_PHONE_GROUPS
            or not all(is_probable[group.start] for group in groups[first:last])
        ]
        yield from ((groups[first].start, groups[last - 1].end) for first, last in known)
        is_cued = groups[0].start in cue_ends
        is_known = flag_spans(len(groups), known)
        is_quantity = [
            not is_found and (is_certain[group.start] or (is_probable[group.start] and not is_cued))
            for group, is_found in zip(groups, is_known, strict=True)
        ]
        for chain in _split_chains(text, groups, is_quantity, is_cued):
            # An order number identifies a person too, so any long number is masked.
            digit_count = sum(len(group.digits) for group in chain)
            if digit_count >= (_MIN_CUED_DIGITS if is_cued else _MIN_DIGITS):
                yield _trim_numerals(text, chain)


def _find_known_formats(groups: Sequence[_Group], is_certain: bytearray) -> Iterator[Span]:
    """Yield the ranges of indexes in `groups` that spell a phone, ID or bank card number."""
    for first, group in enumerate(groups):
        if is_certain[group.start]:
            continue
        digits = ""
        for last in range(first, len(groups)):
            digits += groups[last].digits
            if len(digits) >= _KNOWN_LENGTHS.stop:
                break
            # A list of many short numbers has a card's digit count by chance.
            is_list = len(digits) >= _MIN_CARD_DIGITS and last - first >= _MAX_CARD_GROUPS
            if len(digits) in _KNOWN_LENGTHS and not is_list and _KNOWN_FORMAT.fullmatch(digits):
                yield first, last + 1


def _split_chains(
    text: str, groups: Sequence[_Group], is_quantity: Sequence[int], is_cued: bool
) -> Iterator[list[_Group]]:
    """Yield the runs of `groups` that read as one number. After a cue, any gap joins them."""
    chain: list[_Group] = []
    for group, is_excluded in zip(groups, is_quantity, strict=True):
        is_joined = chain and (is_cued or _TIGHT_GAP.fullmatch(text, chain[-1].end, group.start))
        if is_excluded or not is_joined:
            yield chain
            chain = []
        if not is_excluded:
            chain.append(group)
    yield chain


def _trim_numerals(text: str, chain: Sequence[_Group]) -> Span:
    """Return the span of `chain` without a numeral that adjoins a whole number in digits."""
    numbers = [group for group in chain if text[group.start].isascii()]
    is_whole = _KNOWN_FORMAT.fullmatch("".join(group.digits for group in numbers))
    masked_numbers = numbers if is_whole else chain
    return masked_numbers[0].start, masked_numbers[-1].end


def _find_homophones(text: str) -> Iterator[Span]:
    """Yield the mobile numbers that are written with characters which sound like digits."""
    for run in _HOMOPHONE_RUN.finditer(text):
        characters = re.sub(r"[^\w○]", "", run[0])
        mobile = re.match(rf"\d{{0,3}}({_MOBILE})", characters.translate(_TO_DIGITS))
        # 是13812345678吧 has ordinary words around a number that is found without this rule.
        if mobile and not set(characters[slice(*mobile.span(1))]).isdisjoint(HOMOPHONES):
            yield run.span()
