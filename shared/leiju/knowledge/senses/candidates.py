"""The senses that a thesaurus lists for the words of some texts."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.algorithms.ragged import find_run_starts
from leiju.knowledge.thesaurus import Thesaurus
from leiju.knowledge.thesaurus.matching import count_words
from leiju.text.documents import Documents


@dataclass(frozen=True)
class Senses:
    """Senses of words in texts. Each array has an element for each (text, word, concept).

    They are sorted by text, and the senses of one word in one text, a mention, are adjacent.
    """

    thesaurus: Thesaurus
    words: list[str]
    word_counts: Sparse
    """The text-by-word counts of all the `words`."""
    word_senses: Sparse
    """A word-by-concept matrix with a 1 for each concept that lists the word."""
    mention_indices: Labels
    text_indices: Labels
    word_indices: Labels
    concept_indices: Labels

    @classmethod
    def find_candidates(cls, thesaurus: Thesaurus, documents: Documents) -> Self:
        """Return every sense of every word of `thesaurus` in `documents`."""
        counts = count_words(thesaurus.index, documents)
        used_words = np.flatnonzero(np.bincount(counts.indices, minlength=counts.shape[1]))
        counts = counts[:, used_words].sorted_indices()
        word_senses, mentions = thesaurus.index.senses[used_words], counts.tocoo()
        candidates = word_senses[mentions.col].tocoo()
        return cls(
            thesaurus,
            thesaurus.index.get_words(used_words),
            counts,
            word_senses,
            candidates.row,
            mentions.row[candidates.row],
            mentions.col[candidates.row],
            candidates.col,
        )

    def __len__(self) -> int:
        return len(self.concept_indices)

    def __getitem__(self, rows: Labels | NDArray[np.bool_]) -> Self:
        return replace(
            self,
            mention_indices=self.mention_indices[rows],
            text_indices=self.text_indices[rows],
            word_indices=self.word_indices[rows],
            concept_indices=self.concept_indices[rows],
        )

    @cached_property
    def is_ambiguous(self) -> NDArray[np.bool_]:
        """Whether the thesaurus lists the word under more than one concept."""
        return np.asarray(np.diff(self.word_senses.indptr)[self.word_indices] > 1)

    def list_mentions(self) -> list[tuple[int, str]]:
        """Return the text index and the word of each sense."""
        words = map(self.words.__getitem__, self.word_indices.tolist())
        return list(zip(self.text_indices.tolist(), words, strict=True))

    def compute_word_ranks(self) -> Labels:
        """Return each word's index in its concept, which lists the commoner words first.

        It is 0 for an unambiguous word.
        """
        concept_count = len(self.thesaurus.paths)
        keys = self.word_indices.astype(np.int64) * concept_count + self.concept_indices
        unique_keys, inverse = np.unique(keys[self.is_ambiguous], return_inverse=True)
        unique_ranks = []
        for key in unique_keys.tolist():
            line = f" {self.thesaurus.word_lines[key % concept_count]} "
            offset = line.find(f" {self.words[key // concept_count]} ")
            unique_ranks.append(line.count(" ", 0, offset))
        ranks = np.zeros(len(self), np.intp)
        ranks[self.is_ambiguous] = np.array(unique_ranks, np.intp)[inverse]
        return ranks

    def find_best_indices(self, scores: Floats) -> Labels:
        """Return the index of each mention's sense with the highest of `scores`."""
        order = np.lexsort((self.compute_word_ranks(), -scores, self.mention_indices))
        return order[find_run_starts(self.mention_indices)]
