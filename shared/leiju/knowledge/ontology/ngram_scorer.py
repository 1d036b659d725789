"""Score the association of any word with concepts, by its character n-grams.

If most terms that contain 糖尿 are under 医学, then 糖尿病足 is associated with 医学 too. An
n-gram's score for a concept is `P(concept | n-gram) - P(concept)`.
"""

import re
import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.algorithms.weighting import replace_values, scale_columns, scale_rows
from leiju.knowledge.ontology import ROOT, Ontology
from leiju.text.normalization import to_code_points

_MAX_CONCEPTS = 400
_LATIN_WORD = re.compile(r"[a-z]{3,}")
# The weights of character bigrams and Latin words, of unigrams, and of final characters.
_NGRAM_WEIGHTS = (1.5, 0.4, 0.3)
# Additive smoothing of the denominator, so that an n-gram seen in one term scores low.
_SMOOTHING_COUNT = 2
_MIN_SCORE = 0.1
_MAX_NODE_WEIGHT = 5
_CODE_POINT_BITS = 21

_Ngrams = tuple[Labels, NDArray[np.int64]]
"""The index of each n-gram's source string, and the n-gram's code."""


class NgramConceptScorer:
    """Has a score column for each of `concepts`: by default, the branches and largest concepts."""

    def __init__(self, ontology: Ontology, concepts: Labels | None = None) -> None:
        self._ontology = ontology
        ancestors = ontology.build_ancestor_matrix(np.arange(len(ontology.names)))
        sizes = ancestors.sum(0)
        if concepts is None:
            largest = np.argsort(-sizes[: ontology.concept_count], kind="stable")[:_MAX_CONCEPTS]
            concepts = np.setdiff1d(np.union1d(ontology.branches, largest), [ROOT])
        self.concepts = concepts
        self._concept_membership = ancestors[:, concepts]
        # Down-weight the nodes of large branches, which would otherwise dominate every score.
        branch_size = ancestors[:, ontology.branches] @ sizes[ontology.branches]
        mean_branch_size = len(ontology.names) / len(ontology.branches)
        self._weights = np.minimum(
            np.sqrt(mean_branch_size / np.maximum(branch_size, 1)), _MAX_NODE_WEIGHT
        )
        self._base_rates = self._weights @ self._concept_membership / self._weights.sum()

    def score_terms(self, terms: Labels) -> Sparse:
        """Return a row of concept scores for each of `terms`, which index `ontology.terms`."""
        return self._compute_scores(self._ontology.senses[terms], 0)

    def score_words(self, words: Sequence[str]) -> Sparse:
        """Return a row of concept scores for each normalized word, independent of the others."""
        scores = sparse.csr_array((len(words), len(self.concepts)), dtype=np.float32)
        senses = self._ontology.senses.astype(np.float32)
        ngram_types = zip(
            _extract_ngrams(words),
            _extract_ngrams(self._ontology.terms),
            _NGRAM_WEIGHTS,
            strict=True,
        )
        for word_ngrams, term_ngrams, weight in ngram_types:
            codes = np.unique(word_ngrams[1])
            ngram_nodes = (
                _build_incidence_matrix(term_ngrams, codes, senses.shape[0]).T.tocsr() @ senses
            )
            known_ngrams = scale_columns(
                _build_incidence_matrix(word_ngrams, codes, len(words)), ngram_nodes.sum(1) > 0
            )
            ngram_weights = scale_rows(
                known_ngrams, np.float32(weight) / np.maximum(known_ngrams.sum(1), 1)
            )
            scores += ngram_weights @ self._compute_scores(ngram_nodes, _SMOOTHING_COUNT)
        return scores.sorted_indices()

    def _compute_scores(self, node_sets: Sparse, smoothing: float) -> Sparse:
        """Return each concept's weighted fraction of each node set, minus its base rate."""
        weighted = replace_values(node_sets, self._weights[node_sets.indices]).sorted_indices()
        fractions = scale_rows(
            weighted @ self._concept_membership, 1 / (weighted.sum(1) + smoothing + 1e-9)
        )
        excess: Floats = fractions.data - self._base_rates[fractions.indices]
        scores = replace_values(fractions, (excess * (excess > _MIN_SCORE)).astype(np.float32))
        scores.eliminate_zeros()
        return scores


def _extract_ngrams(strings: Sequence[str]) -> tuple[_Ngrams, _Ngrams, _Ngrams]:
    joined = "\0".join([*strings, ""])
    code_points = to_code_points(joined).astype(np.int64)
    string_indices = np.repeat(np.arange(len(strings)), [len(string) + 1 for string in strings])
    is_han = (code_points >= 0x3400) & (code_points <= 0x9FFF) | (code_points >= 0x20000)
    next_is_han = np.append(is_han[1:], False)[: len(is_han)]
    bigram_starts, is_final = np.flatnonzero(is_han & next_is_han), is_han & ~next_is_han
    latin = [(word.start(), zlib.crc32(word[0].encode())) for word in _LATIN_WORD.finditer(joined)]
    starts, hashes = np.array(latin, np.int64).reshape(-1, 2).T
    codes = np.concatenate(
        [code_points[bigram_starts] << _CODE_POINT_BITS | code_points[bigram_starts + 1], -hashes]
    )
    return (
        (string_indices[np.concatenate([bigram_starts, starts])], codes),
        (string_indices[is_han], code_points[is_han]),
        (string_indices[is_final], code_points[is_final]),
    )


def _build_incidence_matrix(ngrams: _Ngrams, codes: NDArray[np.int64], string_count: int) -> Sparse:
    """Return a binary string-by-code matrix of `ngrams`. `codes` must be sorted."""
    string_indices, ngram_codes = ngrams
    columns = np.searchsorted(codes, ngram_codes)
    is_known = np.append(codes, 2**62)[columns] == ngram_codes
    cells = (string_indices[is_known].astype(np.int32), columns[is_known].astype(np.int32))
    ones = np.ones(len(cells[0]), np.float32)
    return sparse.csr_array((ones, cells), shape=(string_count, len(codes))).sign()
