"""Match dictionary terms in normalized text, respecting word boundaries."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from leiju.text.segmenter import Segmenter

# Shorter terms often match spuriously across a word boundary: 和服 in 产品和服务.
_MIN_UNAMBIGUOUS_LENGTH = 3


class Match(NamedTuple):
    """A term's index and its character span in a text."""

    term: int
    start: int
    end: int


class TermMatcher:
    """An Aho-Corasick matcher of normalized terms, which may contain spaces and brackets."""

    def __init__(self, terms: Sequence[str]) -> None:
        from ahocorasick_rs import AhoCorasick

        self._automaton = AhoCorasick(terms, store_patterns=False)

    def find_terms(self, text: str, segmenter: Segmenter) -> list[Match]:
        """Return the whole-word matches in the normalized `text`."""
        candidates = self._automaton.find_matches_as_indexes(text, overlapping=True)
        return filter_whole_words(candidates, text, segmenter) if candidates else []


def filter_whole_words(
    candidates: Iterable[tuple[int, int, int]], text: str, segmenter: Segmenter
) -> list[Match]:
    """Return the leftmost-longest `(term, start, end)` candidates that respect word boundaries."""
    # Disable unknown-word inference, so that only dictionary words can reject a match.
    word_boundaries = set(accumulate(map(len, segmenter.cut(text, False)), initial=0))
    matches: list[Match] = []
    for term, start, end in sorted(candidates, key=lambda match: (match[1], -match[2])):
        if matches and start < matches[-1].end:
            continue
        if _is_inside_latin_word(text, start) or _is_inside_latin_word(text, end):
            continue
        is_aligned = all(
            boundary in word_boundaries or text[boundary - 1 : boundary + 1].isascii()
            for boundary in (start, end)
        )
        spans_words = not word_boundaries.isdisjoint(range(start + 1, end))
        if is_aligned or (spans_words and end - start >= _MIN_UNAMBIGUOUS_LENGTH):
            matches.append(Match(term, start, end))
    return matches


def _is_inside_latin_word(text: str, position: int) -> bool:
    pair = text[max(position - 1, 0) : position + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalnum()
