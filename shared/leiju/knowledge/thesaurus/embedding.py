"""Embed texts by their concepts: those of their words, and those that their characters suggest."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Sparse
from leiju.algorithms.weighting import normalize_vectors, replace_values, scale_rows
from leiju.knowledge.thesaurus.matching import match_concepts
from leiju.knowledge.thesaurus.model import Thesaurus
from leiju.knowledge.thesaurus.ngrams import NgramCounts
from leiju.text.documents import Documents
from leiju.text.normalization import to_code_points
from leiju.text.roles import TokenRole

LENGTH_POWER = 0.375
"""A long word is more specific, so a match counts as `(its length / 2) ** LENGTH_POWER` words."""

_MAX_WORD_LENGTH = 4
_EVIDENCE_POWER = 0.75
_NGRAM_WEIGHT = 0.5
_NGRAM_SMOOTHING = 0.5
_MAX_DIMENSIONS = 64
_SKETCH_WIDTH = 104
_POWER_ITERATIONS = 2
_MAX_SKETCH_NONZEROS = 160_000
_TEXTS_PER_COMPONENT = 50
_WHITENING_POWER = 0.25
# A feature is scaled by its share of the corpus to the negative of this power.
_RARITY_POWER = 0.3
# In fewer texts than this the shares are unreliable, and the power is proportionally lower.
_MIN_RARITY_TEXTS = 100


@dataclass(frozen=True)
class ConceptOperator:
    """A text-by-feature matrix whose features are the concepts followed by the domains.

    It is `words + ngrams @ ngram_features`. That sum is dense, so it is never formed.
    """

    words: Sparse
    ngrams: Sparse
    ngram_features: Sparse

    @classmethod
    def from_documents(
        cls, thesaurus: Thesaurus, documents: Documents, length_power: float = 0
    ) -> Self:
        matches = match_concepts(thesaurus, documents)
        lengths = np.fromiter(map(len, matches.words), np.float32).clip(max=_MAX_WORD_LENGTH)
        word_weights = (lengths / 2) ** (length_power / _EVIDENCE_POWER)
        words = matches.sum_by_concept(matches.weights * word_weights[matches.word_indices])
        words = sparse.hstack([words, words @ thesaurus.domain_indicator], format="csr")
        spellings, concepts = _count_word_ngrams(documents).select_shared_rows(
            thesaurus.index.ngram_counts
        )
        concepts = scale_rows(concepts, _NGRAM_WEIGHT / (concepts.sum(1) + _NGRAM_SMOOTHING))
        features = sparse.hstack([concepts, concepts @ thesaurus.domain_indicator], format="csr")
        counts = documents.counts
        return cls(
            replace_values(words, words.data**_EVIDENCE_POWER),
            replace_values(counts, 1 + np.log(counts.data)) @ spellings.T.tocsr(),
            replace_values(features, features.data**_EVIDENCE_POWER),
        )

    def select_rows(self, rows: slice) -> Self:
        return type(self)(self.words[rows], self.ngrams[rows], self.ngram_features)

    def multiply_columns(self, columns: Floats) -> Floats:
        """Return `matrix @ columns`."""
        product: Floats = self.words @ columns
        product += self.ngrams @ (self.ngram_features @ columns)
        return product

    def multiply_transposed(self, columns: Floats) -> Floats:
        """Return `matrix.T @ columns`."""
        return np.asarray(
            self.words.T @ columns + self.ngram_features.T @ (self.ngrams.T @ columns)
        )


@dataclass(frozen=True)
class Projection:
    """Maps features to `basis`, normalizes them, subtracts `mean`, and whitens them by `axes`."""

    basis: Floats
    mean: Floats
    axes: Floats

    def embed_texts(self, operator: ConceptOperator) -> Floats:
        """Return a unit vector for each text, or zeros if the thesaurus has nothing for it."""
        return self._whiten_vectors(normalize_vectors(operator.multiply_columns(self.basis)))

    def embed_evidence(self, operator: ConceptOperator) -> Floats:
        """Return `embed_texts`, shortened where the evidence is less than that of one word."""
        vectors = operator.multiply_columns(self.basis)
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True).clip(max=1)
        return np.asarray(self._whiten_vectors(normalize_vectors(vectors)) * lengths)

    def _whiten_vectors(self, vectors: Floats) -> Floats:
        whitened = vectors @ self.axes
        whitened -= self.mean @ self.axes
        whitened[~vectors.any(1)] = 0
        return normalize_vectors(whitened)

    @classmethod
    def fit(cls, operator: ConceptOperator) -> tuple[Self, Floats]:
        """Return the projection on the texts' principal components, and their embeddings.

        Components are scaled by `(eigenvalue + ridge) ** -_WHITENING_POWER`, where the ridge is the
        eigenvalue at a rank that grows with the number of texts.
        """
        basis = _fit_basis(operator)
        vectors = normalize_vectors(operator.multiply_columns(basis))
        known_count = int(vectors.any(1).sum())
        mean = (vectors.sum(0, dtype=np.float64) / max(known_count, 1)).astype(np.float32)
        scatter = vectors.T @ vectors - known_count * np.outer(mean, mean)
        eigenvalues, components = np.linalg.eigh(scatter)
        eigenvalues, components = np.maximum(eigenvalues[::-1], 0), components[:, ::-1]
        ridge = eigenvalues[min(known_count // _TEXTS_PER_COMPONENT, _MAX_DIMENSIONS)]
        scales = (eigenvalues + max(ridge, eigenvalues[0] * 1e-3, 1e-6)) ** -_WHITENING_POWER
        projection = cls(basis, mean, (components * scales)[:, :_MAX_DIMENSIONS])
        return projection, projection._whiten_vectors(vectors)


def _fit_basis(operator: ConceptOperator) -> Floats:
    """Return columns that scale the features and project them on their leading singular vectors.

    The singular vectors are approximated by subspace iteration.
    """
    step = 1 + (operator.words.nnz + operator.ngrams.nnz) // _MAX_SKETCH_NONZEROS
    sample = operator.select_rows(slice(None, None, step))
    scales = _compute_feature_scales(sample)[:, None]
    basis: Floats = np.random.default_rng(0).standard_normal(
        (len(scales), _SKETCH_WIDTH), np.float32
    )
    for _ in range(_POWER_ITERATIONS):
        # Each text has the same influence, whatever its length.
        vectors = normalize_vectors(sample.multiply_columns(scales * basis))
        basis = np.linalg.qr(scales * sample.multiply_transposed(vectors))[0]
    return scales * basis


def _compute_feature_scales(operator: ConceptOperator) -> Floats:
    """Return factors that favour rare features, as IDF does, and keep a text's typical norm."""
    row_sums = operator.multiply_columns(np.ones(operator.words.shape[1], np.float32))
    shares = operator.multiply_transposed((row_sums > 0) / np.maximum(row_sums, 1e-9)) + 1e-9
    power = _RARITY_POWER * min(len(row_sums) / _MIN_RARITY_TEXTS, 1)
    scales = (shares + shares.mean() / 2) ** -power
    return np.asarray(scales / np.average(scales, weights=shares), np.float32)


def _count_word_ngrams(documents: Documents) -> NgramCounts:
    """Count the n-grams of the content words, with a column for each of `documents.words`."""
    columns = np.flatnonzero(documents.roles == TokenRole.WORD)
    words = [documents.words[column] + " " for column in columns.tolist()]
    return NgramCounts.from_code_points(
        to_code_points("".join(words)),
        np.repeat(columns, np.fromiter(map(len, words), np.intp)),
        len(documents.words),
    )
