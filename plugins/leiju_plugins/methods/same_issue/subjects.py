"""Find the subject of a report: its title line, or else its opening words."""

import re
from collections.abc import Sequence
from typing import Literal

from leiju.toolkit.text import normalize_text, strip_markup

type SubjectLine = Literal["first", "last", "none"]
type Span = tuple[int, int]

_MIN_SUBJECT_LENGTH, _MAX_SUBJECT_LENGTH = 4, 70
_MAX_OPENING_LENGTH = 50
_MAX_NAME_LENGTH = 40
_MIN_SUBJECT_SHARE = 0.5
# These match normalized text. \x00 stands for removed boilerplate.
_ADDRESSEE = r"(?:领导|书记|[市县区局省镇厅]长|主任|同志|客服)们?"
_GREETING = r"(?:[您你]们?|大家|[上下]午|新年)好"
_SALUTATION = re.compile(
    rf"(?:[\W\x00]|{_GREETING}(?=\W|我|本人|$)|(?:尊敬|敬爱|亲爱)的?\w{{0,16}}?{_ADDRESSEE}"
    rf"|\w{{0,8}}?{_ADDRESSEE}(?=\s*:|\W*{_GREETING}|好\W))*".replace(r"[\W\x00]", r"[^\w\"“《(【]")
)
_SENTENCE_END = re.compile(r"[。!?;\n]")
_CLAUSE_END = re.compile(r"[。!?;\n,]")
_NAME_PREFIX = re.compile(
    r"(?:(?:市民|居民|业主|来电人?|我们?要?|再次|强烈|严重|实名|紧急)*"
    r"(?:投诉|举报|反映|控告|控诉|求助|请问|问问)(?:一?下)?\W*|关于(?!.*的(?:建议|咨询|意见|请求|质疑|疑问)))*"
)
_NAME_SUFFIX = re.compile(
    r"(?:的(?:维权)?(?:投诉|举报|反映|反馈|问题|情况)|,(?:求|请|望|急需|盼)(?:尽快)?(?:解决|处理))?"
    r"[\s,.。!?~;:、]*$"
)


def detect_subject_line(texts: Sequence[str]) -> SubjectLine:
    """Return the line that is a title in most of `texts`, which join a title and a body."""
    first_count, last_count = (
        sum(_find_title(text, line) is not None for text in texts) for line in ("first", "last")
    )
    if max(first_count, last_count) < _MIN_SUBJECT_SHARE * len(texts):
        return "none"
    line_lists = [text.split("\n") for text in texts]
    # In short records both lines could be the title, which is then the shorter one.
    is_last_shorter = sum(len(lines[-1]) < len(lines[0]) for lines in line_lists) > len(texts) / 2
    return "last" if last_count > first_count and is_last_shorter else "first"


def find_subject(text: str, line: SubjectLine) -> Span:
    """Return the span of a normalized text's title, or of the words after its salutation."""
    if title := _find_title(text, line):
        return title
    start = skip_salutation(text, 0)
    limit = start + _MAX_OPENING_LENGTH
    if len(text) <= limit:
        return start, len(text)
    ends = [match.start() for match in _CLAUSE_END.finditer(text, start, limit)]
    return start, max((end for end in ends if end > start + _MIN_SUBJECT_LENGTH), default=limit)


def skip_salutation(text: str, start: int) -> int:
    """Return the offset after any salutation at `start`, such as 尊敬的张市长:您好!."""
    match = _SALUTATION.match(text, start)
    return match.end() if match and match.end() < len(text) else start


def format_subject(text: str, line: SubjectLine) -> str:
    """Return the subject of a raw `text` as a name, without words such as 关于 and 的投诉."""
    stripped = strip_markup(text)
    normalized = normalize_text(stripped)
    start, end = find_subject(normalized, line)
    if prefix := _NAME_PREFIX.match(normalized, start, end - _MIN_SUBJECT_LENGTH):
        start = prefix.end()
    if _find_title(normalized, line) is None:
        sentence_end = _SENTENCE_END.search(normalized, start + 3 * _MIN_SUBJECT_LENGTH, end)
        end = sentence_end.start() if sentence_end else end
    if end - start > _MAX_NAME_LENGTH:
        breaks = _CLAUSE_END.finditer(normalized, start + _MAX_NAME_LENGTH // 3, end)
        limit = start + _MAX_NAME_LENGTH
        end = max((match.start() for match in breaks if match.start() <= limit), default=end)
    if suffix := _NAME_SUFFIX.search(normalized, start + _MIN_SUBJECT_LENGTH, end):
        end = suffix.start()
    return " ".join(stripped[start:end].split())


def _find_title(text: str, line: str) -> Span | None:
    if line == "none" or "\n" not in text:
        return None
    start, end = (0, text.index("\n")) if line == "first" else (text.rindex("\n") + 1, len(text))
    if end - start > _MAX_SUBJECT_LENGTH:
        return None
    match = _SALUTATION.match(text, start, min(end + 1, len(text)))
    start = match.end() if match else start
    return (start, end) if end - start >= _MIN_SUBJECT_LENGTH else None
