"""An index of the occurrences of a cluster's keywords in a sample of its texts."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from leiju.algorithms.arrays import Labels
from leiju.naming.spelling import SpellingIndex
from leiju.text.documents import Documents
from leiju.text.roles import TokenRole
from leiju.text.tagging import is_number

_MAX_SAMPLE_TOKENS = 60_000
# A text is always sampled if it is more than 1 in this many of the cluster's records.
_FREQUENT_TEXT_RATIO = 50
_MAX_SPELLING_OCCURRENCES = 5
_MAX_UNIT_OCCURRENCES = 30
_DETERMINERS = frozenset("这那哪每")
_MIN_LABEL_TEXT_TOKENS = 6
_MIN_LABEL_SHARE, _MIN_LABEL_OCCURRENCES = 0.8, 10


class TextSample:
    """Evenly spaced texts of one cluster. A position is an index into `word_indices`."""

    def __init__(
        self, documents: Documents, text_indices: Labels, spellings: SpellingIndex
    ) -> None:
        offsets, counts = documents.tokens.offsets, documents.duplicate_counts[text_indices]
        token_count = int((offsets[text_indices + 1] - offsets[text_indices]).sum())
        if (stride := -(-token_count // _MAX_SAMPLE_TOKENS)) > 1:
            is_frequent = counts * _FREQUENT_TEXT_RATIO > counts.sum()
            text_indices = np.union1d(text_indices[::stride], text_indices[is_frequent])
        self.documents = documents
        self._text_indices = text_indices
        self._spellings = spellings
        self._tokens = documents.tokens.select_texts(text_indices)
        self._sample_indices = np.repeat(
            np.arange(len(text_indices)), np.diff(self._tokens.offsets)
        )
        self._duplicate_counts = documents.duplicate_counts[text_indices]
        self._positions: dict[int, Labels] = {}
        self.word_indices = documents.token_to_word_index[self._tokens.ids]

    def find_positions(self, word_index: int, max_count: int | None = None) -> Labels:
        """Return the positions of a word: all, or at most `max_count` evenly spaced ones."""
        if word_index not in self._positions:
            self._positions[word_index] = (self.word_indices == word_index).nonzero()[0]
        positions = self._positions[word_index]
        return positions if max_count is None else positions[:: _get_stride(positions, max_count)]

    def get_words(self, positions: Labels) -> list[str]:
        """Return the normalized word at each of `positions`."""
        return [self.documents.words[index] for index in self.word_indices[positions].tolist()]

    def get_record_counts(self, positions: Labels) -> Labels:
        """Return the number of records that have the text at each of `positions`."""
        return self._duplicate_counts[self._sample_indices[positions]]

    def find_containing_texts(self, word_index: int) -> frozenset[int]:
        """Return the sample indices of the texts that contain a word."""
        return frozenset(self._sample_indices[self.find_positions(word_index)].tolist())

    def compute_record_share(self, sample_indices: frozenset[int]) -> float:
        """Return the share of the sampled records that `sample_indices` account for."""
        counts = self._duplicate_counts
        return float(counts[list(sample_indices)].sum() / counts.sum())

    def compute_standalone_share(self, word_index: int) -> float:
        """Return the share of a word's occurrences that follow no number or determiner."""
        previous_words = self.get_words(self.find_positions(word_index, _MAX_UNIT_OCCURRENCES) - 1)
        count = sum(is_number(word) or word in _DETERMINERS for word in previous_words)
        return 1 - count / (len(previous_words) + 1)

    def is_label(self, word_index: int) -> bool:
        """Return whether a word usually stands apart at the start of a text: 【求助】, 投诉：."""
        positions = self.find_positions(word_index)
        is_gap = self.documents.roles[self.word_indices] <= TokenRole.PUNCTUATION
        starts = self._tokens.offsets[self._sample_indices[positions]]
        lengths = np.diff(self._tokens.offsets)[self._sample_indices[positions]]
        is_label = (positions == starts + is_gap[starts]) & is_gap[positions + 1]
        return bool(
            len(positions) >= _MIN_LABEL_OCCURRENCES
            and is_label.mean() >= _MIN_LABEL_SHARE
            # Words that are always followed by a space, or that are whole texts, are no labels.
            and not self.documents.words[word_index].isascii()
            and np.median(lengths) >= _MIN_LABEL_TEXT_TOKENS
        )

    def find_word_spelling(self, word_index: int) -> str:
        """Return the most frequent original spelling of a word."""
        positions = self.find_positions(word_index, _MAX_SPELLING_OCCURRENCES).tolist()
        if not positions:
            return self.documents.words[word_index]
        return self.find_spelling([(position, position + 1) for position in positions])

    def find_spelling(self, spans: Sequence[tuple[int, int]]) -> str:
        """Return the most frequent original spelling among `spans` of positions."""
        counts: Counter[str] = Counter()
        vocabulary, ids = self._tokens.vocabulary, self._tokens.ids
        for start, end in spans[:: _get_stride(spans, _MAX_SPELLING_OCCURRENCES)]:
            text_index = int(self._text_indices[self._sample_indices[start]])
            normalized = "".join([vocabulary[index] for index in ids[start:end].tolist()])
            counts[self._spellings.find_spelling(text_index, normalized)] += 1
        return max(counts, key=counts.__getitem__)


def _get_stride(values: Sequence[object] | Labels, max_count: int) -> int:
    return max(1, -(-len(values) // max_count))
