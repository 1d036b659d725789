"""Look up spans of text in the words of a thesaurus, by hash key."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.algorithms.arrays import Sparse
from leiju.algorithms.ragged import Integers, find_run_starts
from leiju.knowledge.thesaurus.ngrams import NgramCounts
from leiju.knowledge.wiki.keys import Keys, RollingHash
from leiju.text.normalization import to_code_points

_FILTER_BITS = 22
_FILTER_MULTIPLIER = np.uint64(0xD6E8FEB86659FD93)


class WordIndex:
    """The distinct words in `word_lines`, in the order of their hash `keys`."""

    def __init__(self, word_lines: Sequence[str]) -> None:
        self._text = " ".join(["", *word_lines, ""])
        self._code_points = to_code_points(self._text)
        self._line_lengths = [len(line) + 1 for line in word_lines]
        rolling_hash = RollingHash(self._code_points)
        spaces = np.flatnonzero(self._code_points == ord(" "))
        is_word = np.diff(spaces) > 1
        starts, ends = spaces[:-1][is_word] + 1, spaces[1:][is_word]
        keys = rolling_hash.hash_spans(starts, ends)
        order = np.argsort(keys)
        run_starts = find_run_starts(keys[order])
        first_indices = order[run_starts]
        self.keys = keys[first_indices]
        self._starts, self._ends = starts[first_indices], ends[first_indices]

        concepts = self._compute_line_indices()[starts[order] - 1]
        offsets = np.append(run_starts, len(keys)).astype(np.int32)
        senses = sparse.csr_array(
            (np.ones(len(keys), np.float32), concepts, offsets),
            shape=(len(run_starts), len(word_lines)),
        )
        senses.sum_duplicates()
        self.senses: Sparse = senses.sign()
        """A word-by-concept matrix with a 1 for each concept that lists the word."""

        self._prefix_filter = np.zeros(2**_FILTER_BITS, np.bool_)
        while len(starts):
            self._prefix_filter[_compute_filter_indices(rolling_hash.hash_spans(starts, ends))] = 1
            is_longer = ends - starts > 1
            starts, ends = starts[is_longer], ends[is_longer] - 1

    def get_words(self, word_indices: Integers) -> list[str]:
        starts, ends = self._starts[word_indices].tolist(), self._ends[word_indices].tolist()
        return [self._text[start:end] for start, end in zip(starts, ends, strict=True)]

    def may_be_prefix(self, keys: Keys) -> NDArray[np.bool_]:
        """Return a mask that includes each key of a word's prefix, and a few false positives."""
        return self._prefix_filter[_compute_filter_indices(keys)]

    @cached_property
    def ngram_counts(self) -> NgramCounts:
        """How often each n-gram occurs in the words of each concept."""
        return NgramCounts.from_code_points(
            self._code_points[:-1], self._compute_line_indices(), len(self._line_lengths)
        )

    def _compute_line_indices(self) -> Integers:
        """Return the line index of each character, counting the space before a line with it."""
        return np.repeat(np.arange(len(self._line_lengths), dtype=np.int32), self._line_lengths)


def _compute_filter_indices(keys: Keys) -> Integers:
    return (keys * _FILTER_MULTIPLIER >> np.uint64(64 - _FILTER_BITS)).view(np.int64)
