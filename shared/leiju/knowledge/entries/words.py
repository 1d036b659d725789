"""Feature selection for entries, by branching entropy and by frequency."""

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Floats, Sparse
from leiju.algorithms.entropy import BOUNDARY, compute_neighbour_entropy
from leiju.algorithms.weighting import replace_values
from leiju.text.documents import Documents
from leiju.text.roles import TokenRole


def compute_branching_entropy(documents: Documents, *, distinct_punctuation: bool) -> Floats:
    """Return the minimum of each word's left and right entropy over adjacent characters.

    With `distinct_punctuation`, each occurrence of punctuation counts as a distinct neighbour, so
    that a word that always starts a sentence has high entropy.
    """
    ids = documents.tokens.ids
    positions = np.flatnonzero(
        (documents.roles[documents.token_to_word_index] == TokenRole.WORD)[ids]
    )
    words = documents.token_to_word_index[ids[positions]]

    def encode_characters(character_index: int) -> NDArray[np.int32]:
        characters = [token[character_index] for token in documents.tokens.vocabulary]
        codes = [
            BOUNDARY if distinct_punctuation and not char.isalnum() else ord(char) + 1
            for char in characters
        ]
        return np.array(codes, np.int32)

    # Every text ends with `BREAK`, so position -1 is a valid left neighbour for the first token.
    left = compute_neighbour_entropy(
        words, encode_characters(-1)[ids[positions - 1]], len(documents.words)
    )
    right = compute_neighbour_entropy(
        words, encode_characters(0)[ids[positions + 1]], len(documents.words)
    )
    return np.minimum(left, right)


def keep_top_counts(counts: Sparse, max_count: int) -> Sparse:
    """Keep the `max_count` largest values in each row. Ties go to the lower column index."""
    counts = counts.sorted_indices()
    values = counts.data.copy()
    for row in np.flatnonzero(np.diff(counts.indptr) > max_count).tolist():
        row_values = values[counts.indptr[row] : counts.indptr[row + 1]]
        row_values[np.argsort(-row_values, kind="stable")[max_count:]] = 0
    counts = replace_values(counts, values)
    counts.eliminate_zeros()
    return counts
