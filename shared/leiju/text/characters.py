"""Count the characters of content words."""

import re
from collections import defaultdict
from itertools import count

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Sparse
from leiju.text.documents import Documents
from leiju.text.roles import TokenRole

_SEPARATOR = "\n"
# A Chinese character, or the first letters of an alphabetic word, which approximate its stem.
_CHARACTER_OR_STEM = re.compile(
    rf"[\u3400-\u9fff\U00020000-\U0003ffff{_SEPARATOR}]|(?<![a-zß-ԯ])[a-zß-ԯ]{{2,5}}"
)


def count_characters(documents: Documents) -> tuple[Sparse, list[str]]:
    """Return a text-by-character count matrix, and the character or stem of each column."""
    word_counts, words = documents.count_words_by_role(TokenRole.WORD)
    # One search of the joined words is much faster than one for each word.
    parts = _CHARACTER_OR_STEM.findall(
        _SEPARATOR.join(["", *(word.replace(_SEPARATOR, " ") for word in words), ""])
    )
    column_indices: defaultdict[str, int] = defaultdict(count().__next__, {_SEPARATOR: -1})
    columns = np.fromiter(map(column_indices.__getitem__, parts), np.int32, len(parts))
    offsets = np.flatnonzero(columns < 0) - np.arange(len(words) + 1)
    columns, names = columns[columns >= 0], list(column_indices)[1:]
    word_by_character = sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, offsets.astype(np.int32)),
        shape=(len(words), len(names)),
    )
    return word_counts @ word_by_character, names
