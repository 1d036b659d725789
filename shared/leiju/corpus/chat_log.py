"""Read plain-text chat logs, in which a time and a sender precede each message."""

import re
from collections.abc import Sequence
from itertools import pairwise

from leiju.corpus.cells import filter_nonblank
from leiju.corpus.limits import Limits
from leiju.corpus.table import Table
from leiju.messages import Message

_DATE = r"(?:\d{1,4}[-/.年])?\d\d?[-/.月]\d{1,4}日?"
_PERIOD = r"(?:[上下中]午|[早晚]上|凌晨|[APap][Mm])"
_TIME = (
    rf"[\[(（【]?(?P<time>(?:{_DATE}(?: (?:星期|周)\w)?(?:,?\s{{1,2}}|T))?"
    rf"(?:{_PERIOD} ?)?\d\d?:\d\d(?::\d\d)?"
    rf"(?:\s?{_PERIOD})?)[\])）】]?"
)
# A name has no sentence punctuation or cell delimiter.
_SENDER = r"""(?P<sender>[^\s,，。！？;；:："|][^\t\n,，。！？;；:："|]{0,59}?)"""
_TIME_FIRST = rf"{_TIME}(?: [-|] | +|(?<=[\])）】])){_SENDER}"
_SENDER_FIRST = rf"{_SENDER}(?:[:：]?[ \u3000\xa0]{{1,4}}|(?=[\[(（【])){_TIME}"
# Each pattern matches what precedes a message, and says whether the message is on the same line.
_LAYOUTS = (
    (rf"^{_TIME_FIRST}[:：]? *$", False),
    (rf"^{_SENDER}[:：]? *\n{_TIME} *$", False),
    (rf"^(?!{_DATE}\s){_SENDER_FIRST}[:：]? *$", False),
    (rf"^{_TIME_FIRST}[:：](?!//)", True),
    (rf"^{_SENDER_FIRST} ?[:：](?!\d)", True),
)
_CLOCK_TIME = re.compile(r"\d:\d\d")
_SAMPLE_CHARACTERS = 20_000
_MAX_PREAMBLE_LINES = 10
_MIN_MESSAGES = 3
_MIN_NONEMPTY_FRACTION = 0.6  # of messages; a picture may be exported as an empty one
_MIN_INLINE_FRACTION = 0.5  # of lines, starting with a time and a sender
_MAX_LINES_PER_MESSAGE = 12


def detect_chat_layout(text: str) -> re.Pattern[str] | None:
    """Return the pattern that precedes each message, or None if `text` is not a chat log."""
    sample = text[:_SAMPLE_CHARACTERS]
    time_count = len(_CLOCK_TIME.findall(sample))
    line_count = len(filter_nonblank(sample.split("\n")))
    if time_count < max(_MIN_MESSAGES, line_count / _MAX_LINES_PER_MESSAGE):
        return None
    for source, is_inline in _LAYOUTS:
        pattern = re.compile(source, re.MULTILINE)
        matches = list(pattern.finditer(sample))
        min_count = _MIN_INLINE_FRACTION * (line_count if is_inline else time_count)
        if len(matches) < max(_MIN_MESSAGES, min_count):
            continue
        preamble = filter_nonblank(sample[: matches[0].start()].split("\n"))
        messages = filter_nonblank(_extract_messages(sample, matches))
        has_messages = len(messages) >= _MIN_NONEMPTY_FRACTION * len(matches)
        if has_messages and len(preamble) <= _MAX_PREAMBLE_LINES:
            return pattern
    return None


def read_chat_log(text: str, layout: re.Pattern[str], limits: Limits) -> Table:
    """Return a record for each message, with the columns `time`, `sender` and `text`."""
    matches = []
    for match in layout.finditer(text):
        matches.append(match)
        limits.check_limit("rows", len(matches))
    columns = {
        "time": [match["time"] for match in matches],
        "sender": [match["sender"].strip() for match in matches],
        "text": _extract_messages(text, matches),
    }
    notes = [Message("corpus-read-chat", count=len(matches))]
    if preamble := filter_nonblank(text[: matches[0].start()].split("\n")):
        notes.append(Message("corpus-skipped-preamble", count=len(preamble)))
    return Table(columns, list(range(1, len(matches) + 1)), tuple(notes))


def _extract_messages(text: str, matches: Sequence[re.Match[str]]) -> list[str]:
    bounds = [(match.end(), following.start()) for match, following in pairwise(matches)]
    return [text[start:end].strip() for start, end in (*bounds, (matches[-1].end(), len(text)))]
