"""Find ids and labels that share a line with the text, without a standard delimiter."""

import re
from collections import Counter

from leiju.corpus.cells import sample_evenly
from leiju.corpus.table import Grid
from leiju.messages import Message

# A run of symbols, a marker such as <SEP>, or one character that prose does not use.
_SEPARATOR = re.compile(
    r"(?i:[<\[_]{1,2}(?:sep|separator|split|tab)[>\]_]{1,2})"
    r"|(?!!!|\*\*[^*])[-_!#$%&*+:=@^|~<>]{2,12}|[\x01-\x08\x1c-\x1f^~｜¦§]|\\t"
    r"|(?<=[^\s#])#(?=[^#]{1,30}#[^\s#])"
)
_FASTTEXT_LINE = re.compile(r"(?P<label>(?:__label__\S+\s+)+)(?:, )?(?P<text>.*)")
_TRAILING_FASTTEXT_LINE = re.compile(r"(?P<text>.*?\S)\s+(?P<label>__label__\S+)\s*")
_LEADING_LABEL_LINE = re.compile(
    r"(?P<label>-?\w{1,24})(?:[ \u3000]+|[:：] ?(?![\d/]))(?P<text>\S.*)"
)
_NUMBERED_LABEL_LINE = re.compile(
    r"(?P<id>\d+)(?P<gap>[ _])(?P<label>\w{1,24}?)(?P=gap)(?P<text>\S.*)"
)
_TRAILING_LABEL_LINE = re.compile(r"(?P<text>.*\S) (?P<label>-?\d{1,2}|[a-z]+_[a-z_]+)")
_MIN_SEPARATED_FRACTION = 0.9
_MAX_CANDIDATES = 3
_MAX_SAMPLED_CHARACTERS = 2000
_MIN_LABELLED_LINES = 12
_MIN_LINES_PER_LABEL = 4
_MAX_LABEL_COUNT = 50


def find_separator_candidates(lines: list[str]) -> list[str]:
    """Return the unusual strings that occur equally often in nearly all `lines`."""
    counts = Counter(
        (separator, line.count(separator))
        for line in lines
        for separator in dict.fromkeys(_SEPARATOR.findall(line, 1, _MAX_SAMPLED_CHARACTERS))
        if not line.startswith(separator) and line.partition(separator)[2].strip()
    )
    return [
        separator
        for (separator, _), count in counts.most_common(_MAX_CANDIDATES)
        if count >= max(2, _MIN_SEPARATED_FRACTION * len(lines))
    ]


def split_inline_labels(lines: list[str]) -> Grid | None:
    """Return the columns `label` and `text` if all `lines` start or end with a label, or None."""
    sample = list(sample_evenly(lines, 200))
    for pattern, is_explicit in (
        (_FASTTEXT_LINE, True),
        (_TRAILING_FASTTEXT_LINE, True),
        (_NUMBERED_LABEL_LINE, False),
        (_LEADING_LABEL_LINE, False),
        (_TRAILING_LABEL_LINE, False),
    ):
        if not lines or not all(map(pattern.fullmatch, sample)):
            continue
        matches = [match for line in sample if (match := pattern.fullmatch(line))]
        if is_explicit or _are_class_labels(matches):
            names = [name for name in ("id", "label", "text") if name in pattern.groupindex]
            rows = [_split_line(pattern, names, line) for line in lines]
            note = Message("corpus-inline-labels", example=f"{rows[0][-2]!r:.40}")
            return Grid([names, *rows], notes=(note,))
    return None


def _are_class_labels(matches: list[re.Match[str]]) -> bool:
    """Return whether the labels are few, and are not just a word of space-separated text."""
    labels = {match["label"] for match in matches}
    text_count = len({match["text"] for match in matches})
    is_code = all(label.lstrip("-").isdigit() or "_" in label for label in labels)
    is_unspaced = 4 * sum(" " in match["text"] for match in matches) < 3 * len(matches)
    return (
        text_count >= _MIN_LABELLED_LINES
        and 1 < len(labels) <= min(_MAX_LABEL_COUNT, text_count / _MIN_LINES_PER_LABEL)
        and (is_code or is_unspaced)
    )


def _split_line(pattern: re.Pattern[str], names: list[str], line: str) -> list[str]:
    if match := pattern.fullmatch(line):
        return [match[name].replace("__label__", "").strip() for name in names]
    return [*[""] * (len(names) - 1), line]
