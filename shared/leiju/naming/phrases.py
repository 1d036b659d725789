"""Extend a cluster's keywords to the phrases that its texts use."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from leiju.algorithms.arrays import Labels
from leiju.naming.sample import TextSample
from leiju.naming.vocabulary import has_full_name, is_allowed_in_name, is_person_name, is_subject
from leiju.text.normalization import normalize_text
from leiju.text.roles import TokenRole
from leiju.text.tagging import get_coarse_pos, get_pos_weight, is_number
from leiju.text.words import load_word_set

_MAX_PHRASE_OCCURRENCES = 150
_WINDOW_TOKENS = 3
_MAX_DISPLAY_WIDTH = 24
# A longer phrase is a candidate if it accounts for this share of its keyword's occurrences.
_MIN_OCCURRENCE_SHARE = 0.3
_LENGTH_EXPONENT = 1.8
# A character that precedes this share of a word's occurrences is a part of it: 送 and 餐员.
_MIN_PREFIX_SHARE = 0.75
_MAX_PERSON_OCCURRENCES = 5

type PhraseFilter = Callable[[Sequence[str]], bool]
"""Takes a phrase's normalized words, and returns whether it may describe the cluster."""
type PhraseFilterFactory = Callable[[Labels], PhraseFilter]
"""Takes a cluster's text indices, and returns the filter for that cluster."""


class Phrase(NamedTuple):
    """A phrase in its original spelling, and its words."""

    text: str
    word_indices: frozenset[int]


@dataclass(frozen=True)
class PhraseFinder:
    """Searches one cluster's `sample` for phrases without the words of `background_indices`."""

    sample: TextSample
    phrase_filter: PhraseFilter
    background_indices: Collection[int]

    def find_phrase(self, word_index: int) -> Phrase | None:
        """Return the best frequent phrase around a sampled word, which may be the word alone.

        Return None if the word is no subject by itself, and is in no frequent phrase.
        """
        sample, word = self.sample, self.sample.documents.words[word_index]
        if not self.is_allowed_word(word_index):
            return None
        positions = sample.find_positions(word_index, _MAX_PHRASE_OCCURRENCES)
        weights = sample.get_record_counts(positions)
        total = int(weights.sum())
        # A single character is no name by itself, so a rarer phrase is accepted for it.
        min_share = _MIN_OCCURRENCE_SHARE / 2 if len(word) == 1 else _MIN_OCCURRENCE_SHARE
        min_count = max(2, min_share * total)
        spans: defaultdict[tuple[int, ...], list[tuple[int, int]]] = defaultdict(list)
        counts: Counter[tuple[int, ...]] = Counter()
        if is_subject(word):
            spans[word_index,] = [(position, position + 1) for position in positions.tolist()]
            counts[word_index,] = total
        mask = self._has_frequent_neighbour(positions, weights, min_count)
        for position, weight in zip(positions[mask].tolist(), weights[mask].tolist(), strict=True):
            for start, end, word_indices in self._list_spans(position):
                spans[word_indices].append((start, end))
                counts[word_indices] += weight
        frequent = [key for key, count in counts.items() if count >= min_count or len(key) == 1]
        frequent.sort(key=lambda key: (-counts[key] * len(key) ** _LENGTH_EXPONENT, len(key)))
        for word_indices in frequent:
            if len(word_indices) == 1 or self._is_well_formed(word_indices, spans[word_indices]):
                text = sample.find_spelling(self._include_prefix(spans[word_indices]))
                normalized = normalize_text(text)
                if is_allowed_in_name(normalized) and not has_full_name(normalized):
                    return Phrase(text, frozenset(word_indices))
        return None

    def is_allowed_word(self, word_index: int) -> bool:
        """Return whether a name may have a word. A given name after a surname may not be in it."""
        word = self.sample.documents.words[word_index]
        if word_index in self.background_indices or not is_allowed_in_name(word):
            return False
        positions = self.sample.find_positions(word_index, _MAX_PERSON_OCCURRENCES)
        name_count = sum(
            len(previous_word) == 1
            and previous_word.isalpha()
            and is_person_name(word, previous_word)
            for previous_word in self.sample.get_words(positions - 1)
        )
        return 2 * name_count <= len(positions)

    def _has_frequent_neighbour(self, positions: Labels, weights: Labels, min_count: float) -> Any:
        """Return a mask of the `positions` at which a longer phrase could reach `min_count`."""
        mask = np.zeros(len(positions), bool)
        for step in (-1, 1):
            neighbours = self.sample.word_indices[positions + step]
            mask |= (neighbours[:, None] == neighbours) @ weights >= min_count
        return mask

    def _list_spans(self, position: int) -> list[tuple[int, int, tuple[int, ...]]]:
        """Return the longer spans around `position` that end on words and cross no punctuation."""
        documents, first = self.sample.documents, max(position - _WINDOW_TOKENS, 0)
        word_indices = self.sample.word_indices[first : position + _WINDOW_TOKENS + 1].tolist()
        words = [documents.words[word_index] for word_index in word_indices]
        roles = documents.roles[word_indices].tolist()
        centre = position - first

        def list_boundaries(step: int) -> list[int]:
            boundaries, index = [centre], centre + step
            while 0 <= index < len(words) and word_indices[index] != word_indices[centre]:
                is_latin_space = words[index] == " " and words[index - step].isascii()
                if roles[index] <= TokenRole.PUNCTUATION and not is_latin_space:
                    break
                if roles[index] == TokenRole.WORD and _can_end_phrase(
                    words[index], step, words[centre]
                ):
                    boundaries.append(index)
                index += step
            return boundaries

        ends = list_boundaries(1)
        return [
            (first + start, first + end + 1, tuple(word_indices[start : end + 1]))
            for start in list_boundaries(-1)
            for end in ends
            if start != end
        ]

    def _is_well_formed(
        self, word_indices: Sequence[int], spans: Sequence[tuple[int, int]]
    ) -> bool:
        """Return whether the words, which occur at `spans`, are a phrase and not a fragment."""
        documents = self.sample.documents
        words = [documents.words[index] for index in word_indices]
        content_words = [
            word
            for word, index in zip(words, word_indices, strict=True)
            if documents.roles[index] == TokenRole.WORD
        ]
        previous_words = self.sample.get_words(np.array([start - 1 for start, _ in spans]))
        return (
            _measure_width("".join(words)) <= _MAX_DISPLAY_WIDTH
            and 2 * sum(map(is_number, previous_words)) <= len(spans)
            and not load_word_set("generic").issuperset(content_words)
            and all(word in content_words or _can_join_words(word) for word in words)
            and all(map(self.is_allowed_word, word_indices))
            and all(is_allowed_in_name(first + second) for first, second in pairwise(words))
            and self.phrase_filter(words)
        )

    def _include_prefix(self, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Extend `spans` by a character that nearly always precedes them, if there is one."""
        previous_indices = self.sample.word_indices[[start - 1 for start, _ in spans]].tolist()
        word_index, count = Counter(previous_indices).most_common(1)[0]
        word = self.sample.documents.words[word_index]
        if not (
            count >= max(3, _MIN_PREFIX_SHARE * len(spans))
            and len(word) == 1
            and self.sample.documents.roles[word_index] == TokenRole.WORD
            and get_coarse_pos(word) in "anv"
            and is_allowed_in_name(word)
            and not is_number(word)
        ):
            return spans
        return [
            (start - 1, end)
            for (start, end), previous_index in zip(spans, previous_indices, strict=True)
            if previous_index == word_index
        ]


def _can_end_phrase(word: str, direction: int, keyword: str) -> bool:
    """Return whether a phrase may stop at `word`: 速度慢 may, 人死亡 and 月开盘 may not."""
    if len(word) > 1:
        return get_pos_weight(word) > 0.5
    return len(keyword) == 1 or (direction > 0 and get_coarse_pos(word) in "an")


def _can_join_words(function_word: str) -> bool:
    """Return whether a phrase may have `function_word` inside: 车位太少 may, 小时才送到 may not."""
    return function_word.isascii() or function_word in ("很", "太", "与", "和")


def _measure_width(text: str) -> int:
    """Return the display width of `text`, in which a Chinese character counts as 2."""
    return (len(text) + len(text.encode())) // 2
