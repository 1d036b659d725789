"""Represent texts as concept vectors, from their matched terms and their content words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.algorithms.weighting import (
    compute_document_frequency,
    compute_row_norms,
    normalize_rows,
    replace_values,
    scale_columns,
    scale_rows,
)
from leiju.knowledge.ontology import Ontology
from leiju.knowledge.ontology.matches import Matches
from leiju.knowledge.ontology.ngram_scorer import NgramConceptScorer
from leiju.text.documents import Documents
from leiju.text.roles import TokenRole

_TERM_WEIGHT = 2
_OPENING_TOKENS = 10
_HALF_WEIGHT_TOKENS = 20
_MIN_CONCEPT_FRACTION = 0.1
# A row with the median norm is scaled to 1, and norms saturate at 1 + _NORM_SATURATION.
_NORM_SATURATION = 2
_BASE_VIEW_WEIGHT = 1.15
_SMALL_CORPUS_WORDS = 4000
_MIN_RELATIVE_CORPUS_SIZE = 0.25
_CORPUS_SIZE_EXPONENT = -0.2


def compute_view_weight(documents: Documents) -> float:
    """Return the concept view's weight relative to the word view; larger corpora get less.

    It is `1.15 * max(nnz / 4000, 0.25) ** -0.2`, where `nnz` counts the non-zero word counts in
    `documents`.
    """
    relative_size = max(
        documents.count_words_by_role(TokenRole.WORD)[0].nnz / _SMALL_CORPUS_WORDS,
        _MIN_RELATIVE_CORPUS_SIZE,
    )
    return float(_BASE_VIEW_WEIGHT * relative_size**_CORPUS_SIZE_EXPONENT)


def compute_position_weights(token_offsets: Labels) -> Floats:
    """Return weights that decay with `token_offsets`, since a text states its topic first."""
    excess_offsets = np.maximum(token_offsets - _OPENING_TOKENS, 0).astype(np.float32)
    return np.asarray(1 / (1 + excess_offsets / _HALF_WEIGHT_TOKENS))


@dataclass(frozen=True)
class WeightedTerms:
    """A text-by-term weight matrix and a term-by-concept score matrix."""

    weights: Sparse
    concept_scores: Sparse

    @classmethod
    def from_counts(
        cls,
        counts: Sparse,
        names: Sequence[str],
        concept_scores: Sparse,
        frequencies: dict[str, int],
        record_count: int,
    ) -> Self:
        """Weight `counts` by sublinear TF-IDF. A name absent from `frequencies` has frequency 1."""
        document_frequency = np.array([frequencies.get(name, 1) for name in names])
        idf = (
            np.log((record_count + 1) / (document_frequency + 0.5)) / np.log(record_count + 1)
        ).astype(np.float32)
        sublinear_tf = np.where(counts.data > 1, 1 + np.log(counts.data), counts.data)
        return cls(scale_columns(replace_values(counts, sublinear_tf), idf), concept_scores)


class ConceptVectorizer:
    """Sums the concept scores of each text. If `state` is None, it is fitted to `documents`."""

    def __init__(
        self, ontology: Ontology, documents: Documents, matches: Matches, state: Any = None
    ) -> None:
        scorer = NgramConceptScorer(ontology, state and state["concepts"])
        word_counts, words = _count_words(documents)
        terms, columns = np.unique(matches.term_indices, return_inverse=True)
        term_counts = matches.count_by_column(
            columns, len(terms), compute_position_weights(matches.token_offsets)
        )
        names = [ontology.terms[term] for term in terms.tolist()]
        self.state = state or {
            "concepts": scorer.concepts,
            "records": int(documents.duplicate_counts.sum()),
            "words": _compute_repeated_term_frequencies(word_counts, words, documents),
            "terms": _compute_repeated_term_frequencies(term_counts, names, documents),
        }
        record_count, word_frequencies, term_frequencies = (
            self.state[key] for key in ("records", "words", "terms")
        )
        self.words = WeightedTerms.from_counts(
            word_counts, words, scorer.score_words(words), word_frequencies, record_count
        )
        self.term_indices = terms
        """The index in `ontology.terms` of each column of `self.terms.weights`."""
        self.terms = WeightedTerms.from_counts(
            term_counts, names, scorer.score_terms(terms), term_frequencies, record_count
        )
        totals = (
            self.words.weights @ self.words.concept_scores
            + _TERM_WEIGHT * self.terms.weights @ self.terms.concept_scores
        )
        self._totals = totals.sorted_indices()
        norms = compute_row_norms(self._totals)
        if state is None:
            self.state["usual"] = float(np.median(norms[norms > 0])) if norms.any() else 1.0
        self._confidence = (
            norms * (1 + _NORM_SATURATION) / (norms + _NORM_SATURATION * self.state["usual"])
        )

    def build_matrix(self) -> Sparse:
        """Return each text's top concepts, in a row whose norm grows with the total score."""
        normalized = normalize_rows(self._totals)
        top_concepts = normalized.multiply(normalized >= _MIN_CONCEPT_FRACTION)
        return scale_rows(top_concepts, self._confidence).astype(np.float32)


def _count_words(documents: Documents) -> tuple[Sparse, list[str]]:
    tokens = documents.tokens
    words = np.flatnonzero(documents.roles == TokenRole.WORD)
    positions = np.flatnonzero(
        (documents.roles == TokenRole.WORD)[documents.token_to_word_index][tokens.ids]
    )
    text_indices = tokens.find_text_indices(positions)
    columns = np.searchsorted(words, documents.token_to_word_index).astype(np.int32)[
        tokens.ids[positions]
    ]
    cells = (
        compute_position_weights(positions - tokens.offsets[text_indices]),
        (text_indices.astype(np.int32), columns),
    )
    counts = sparse.csr_array(cells, shape=(len(documents), len(words)))
    return counts, [documents.words[word] for word in words.tolist()]


def _compute_repeated_term_frequencies(
    counts: Sparse, names: Sequence[str], documents: Documents
) -> dict[str, int]:
    document_frequency = compute_document_frequency(
        counts, documents.duplicate_counts.astype(np.float64)
    )
    return {
        names[column]: int(document_frequency[column])
        for column in np.flatnonzero(document_frequency > 1).tolist()
    }
