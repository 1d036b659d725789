"""Split texts into clauses."""

import re
from collections.abc import Iterator, Sequence

from leiju.text.noise.non_answers import is_non_answer
from leiju.text.normalization import normalize_texts, strip_markup_from_texts
from leiju.text.sentiment import load_sentiment_lexicon

_HAN = "\u3400-\u9fff"
# Matched against normalized text (half-width punctuation). 3.5, 1,000 and 11:30 are not split.
_BREAK_PUNCTUATION = (
    rf"[\n。;!?…~|]|(?<!\d),|,(?!\d{{3}}(?!\d))|(?<![a-z\d])\.|\.(?![a-z\d])"
    rf"|(?<=[{_HAN}]{{3}})(?<![不只])(?=但是|但(?!愿)|不过(?![来去])|可是|而且)"
)
_SPACES = rf"(?<=[{_HAN}])\s+(?=[{_HAN}])|(?<=[{_HAN}])\s{{2,}}|\s{{2,}}(?=[{_HAN}])"
_NOT_LETTER = re.compile(r"[\W\d_]+")
_MIN_CLAUSE_LETTERS = 3
# A text with fewer characters than this per space-separated word is already segmented.
_MAX_PRESEGMENTED_WORD_LENGTH = 3.2

Span = tuple[int, int]


class ClauseSplitter:
    """Splits at punctuation and spaces. A form heading starts a clause; a footer is dropped."""

    def __init__(self, passages: Sequence[str] = ()) -> None:
        """`passages` holds normalized boilerplate: headings, which end in a colon, and footers."""
        self._headings = tuple(passage for passage in passages if passage.endswith(":"))
        passage_pattern = (
            "|".join(map(re.escape, sorted(passages, key=len, reverse=True))) or "(?!)"
        )
        self._breaks = re.compile(f"({passage_pattern})\\s*|{_BREAK_PUNCTUATION}")
        self._breaks_and_spaces = re.compile(f"{self._breaks.pattern}|{_SPACES}")

    def __call__(self, texts: Sequence[str]) -> list[list[str]]:
        """Return each text's clauses in their original spelling, or `[text]` if it has none."""
        stripped_texts = strip_markup_from_texts(texts)
        return [
            [
                " ".join(stripped[start:end].split())
                for start, end in self._find_clause_spans(normalized)
            ]
            or [text]
            for text, stripped, normalized in zip(
                texts, stripped_texts, normalize_texts(stripped_texts), strict=True
            )
        ]

    def _find_clause_spans(self, normalized: str) -> list[Span]:
        """Return clause spans. A fragment joins the next segment, or the previous one if last."""
        if is_non_answer(normalized):
            return []
        clauses: list[Span] = []
        pending_fragment: Span | None = None
        for start, end in self._iter_segment_spans(normalized):
            if pending_fragment and normalized.startswith(self._headings, start):
                clauses.append(pending_fragment)
            elif pending_fragment:
                start = pending_fragment[0]
            pending_fragment = (start, end) if _is_fragment(normalized[start:end]) else None
            if not pending_fragment:
                clauses.append((start, end))
        if pending_fragment:
            clauses[-1:] = [
                (clauses[-1][0] if clauses else pending_fragment[0], pending_fragment[1])
            ]
        return clauses

    def _iter_segment_spans(self, normalized: str) -> Iterator[Span]:
        space_count = normalized.count(" ")
        is_segmented = space_count >= 3 and len(normalized) < _MAX_PRESEGMENTED_WORD_LENGTH * len(
            normalized.split()
        )
        start = 0
        for match in (self._breaks if is_segmented else self._breaks_and_spaces).finditer(
            normalized
        ):
            if any(map(str.isalnum, normalized[start : match.start()])):
                yield start, match.start()
            start = match.start() if match[1] in self._headings else match.end()
        if any(map(str.isalnum, normalized[start:])):
            yield start, len(normalized)


def _is_fragment(segment: str) -> bool:
    """Return whether `segment` is short and has no sentiment: true for 然后, false for 难吃."""
    letters = _NOT_LETTER.sub("", segment)
    if len(letters) >= _MIN_CLAUSE_LETTERS:
        return False
    return load_sentiment_lexicon().keys().isdisjoint([letters, *letters])
