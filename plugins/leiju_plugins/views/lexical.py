"""TF-IDF views of content words, their characters, and function words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from leiju import JobContext
from leiju.algorithms.arrays import Floats, Matrix, Sparse
from leiju.pipeline.counted import CountedView
from leiju.toolkit.text import Documents, TokenRole, count_characters


class WordView(CountedView):
    name = "words"

    def count(
        self, documents: Documents, lookup_result: Any, job: JobContext
    ) -> tuple[Sparse, list[str]]:
        return documents.count_words_by_role(TokenRole.WORD)

    def compute_coverage(self, documents: Documents, matrix: Matrix) -> Floats:
        """Return the smoothed share of each text's distinct words that have a column."""
        word_counts = documents.counts.sign() @ (documents.roles == TokenRole.WORD).astype(
            np.float32
        )
        return np.asarray((np.diff(sparse.csr_array(matrix).indptr) + 0.5) / (word_counts + 0.5))


class CharacterView(CountedView):
    """Short texts share few words, but 球队, 球员 and 进球 share a character."""

    name = "characters"

    def count(
        self, documents: Documents, lookup_result: Any, job: JobContext
    ) -> tuple[Sparse, list[str]]:
        return count_characters(documents)

    def split_word(self, word: str) -> Sequence[str]:
        return word


class FunctionWordView(CountedView):
    """Function words indicate style, and are the only features of a text such as 你是谁."""

    name = "function words"
    weight = 0.3

    def count(
        self, documents: Documents, lookup_result: Any, job: JobContext
    ) -> tuple[Sparse, list[str]]:
        return documents.count_words_by_role(TokenRole.FUNCTION, TokenRole.PUNCTUATION)
