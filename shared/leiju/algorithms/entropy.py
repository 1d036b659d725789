"""Branching entropy: the entropy of the symbols adjacent to a word."""

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Floats

BOUNDARY = 0
"""A neighbour code, such as a sentence boundary, whose occurrences all count as distinct."""


def compute_neighbour_entropy(
    words: NDArray[np.int32], neighbours: NDArray[np.int32], word_count: int
) -> Floats:
    """Return `-sum P(n|w) ln P(n|w)` for each word index `w` below `word_count`.

    `words[i]` and `neighbours[i]` are the word and the neighbour of occurrence `i`.
    """
    totals = np.bincount(words, minlength=word_count)
    pairs = (words.astype(np.int64) << 32 | neighbours)[neighbours != BOUNDARY]
    pairs, counts = np.unique(pairs, return_counts=True)
    count_log_sums = np.bincount(pairs >> 32, counts * np.log(counts), minlength=word_count)
    totals = np.maximum(totals, 1)
    return np.asarray((totals * np.log(totals) - count_log_sums) / totals)
