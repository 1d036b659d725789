"""Find every kind of contact detail in one text."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from leiju.text.masking.accounts import find_account_ids, find_public_handles
from leiju.text.masking.numbers import HOMOPHONES, NUMERALS, find_numbers
from leiju.text.masking.persons import find_stated_identities
from leiju.text.masking.spans import Span, merge_spans

# Zero-width characters, and those that make an emoji of a digit.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u20e3\ufe0e\ufe0f\ufeff]")
_ENCLOSED_DIGIT = re.compile(
    "[\u0660-\u06f9\u2474-\u24ff\u2776-\u2793\u3220-\u3228\U0001f100-\U0001f10c]"
)
_CANDIDATE = re.compile(
    rf"[a-z\d@{NUMERALS}{HOMOPHONES}](?:(?<=[a-z\d@])|(?:\W{{0,16}}+[{NUMERALS}{HOMOPHONES}]){{2}})"
    r"|叫|姓名|户名|[系件货诉映电]人|昵称|[名号信博音书][是为叫:“\"「]"
)
_LATIN_TOKEN = re.compile(r"[a-z\d_]+")


class Detection(NamedTuple):
    """The contact details of one text."""

    spans: list[Span]
    account_ids: list[str]


def detect_contact_details(normalized: str) -> Detection:
    """Find the contact details in `normalized`, in time that is linear in its length."""
    text = _ENCLOSED_DIGIT.sub(lambda match: _to_ascii_digit(match[0]), normalized)
    if not _CANDIDATE.search(text):
        return Detection([], [])
    text = _INVISIBLE.sub("", text)
    accounts = list(find_account_ids(text))
    spans = [*(span for span, _ in accounts), *find_public_handles(text), *find_numbers(text)]
    spans += find_stated_identities(text)
    spans = _extend_spans(text, spans) if spans else spans
    if spans and len(text) < len(normalized):
        offsets = [index for index, char in enumerate(normalized) if not _INVISIBLE.match(char)]
        offsets.append(len(normalized))
        spans = [(offsets[start], offsets[end]) for start, end in spans]
    return Detection(spans, [account_id for _, account_id in accounts])


def _extend_spans(text: str, spans: list[Span]) -> list[Span]:
    """Extend `spans` over a leading + or (, and over adjacent letters, as in wx13812345678."""
    tokens = [match.span() for match in _LATIN_TOKEN.finditer(text)]
    edges = {offset for start, end in spans for offset in (start, end - 1)}
    partial = [token for token in tokens if not edges.isdisjoint(range(*token))]
    extended = []
    for start, end in merge_spans([*spans, *partial]):
        start -= text[start - 1 : start] == "+" and text[start].isdigit()
        start -= text[start - 1 : start] == "(" and ")" in text[start:end]
        extended.append((start, end))
    return extended


@cache
def _to_ascii_digit(character: str) -> str:
    value = unicodedata.numeric(character, -1)
    return str(int(value)) if 0 <= value <= 9 else character
