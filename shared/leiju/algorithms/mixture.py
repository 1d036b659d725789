"""A multinomial mixture (soft naive Bayes), fitted by EM with leave-one-out scoring.

A text is excluded from the counts that score it. Otherwise each rare word favours the text's
current cluster, and EM stays at its initialization.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from leiju.algorithms.arrays import Floats, Matrix, Sparse
from leiju.algorithms.dense_views import DEFAULT_WEIGHT, DenseViews
from leiju.algorithms.features import Features
from leiju.algorithms.weighting import normalize_vectors, replace_values

INVERSE_TEMPERATURE = 1.25
FEATURE_WEIGHT_EXPONENT = 0.4
# A cluster gains `_NEIGHBOUR_WEIGHT * ln(its share of a row's neighbours + 1 / cluster_count)`.
_NEIGHBOUR_WEIGHT = 1.0
# In `compute_affinity`, the weight of a shared row relative to a neighbour.
_OVERLAP_WEIGHT = 0.1
_SIZE_PRIOR_WEIGHT = 0.75
_MOMENTUM = 0.2
# Smoothing is sublinear in frequency, so that a common word can still discriminate.
_SMOOTHING_DECAY = 0.3
_TYPICAL_FREQUENCY = 5
_MIN_CONFIDENCE = 0.55
_MAX_INVERSE_TEMPERATURE = 20
_INVERSE_TEMPERATURE_STEP = 1.15
_CONFIDENCE_SAMPLE_ROWS = 200
_MIN_LOGIT = -15
_EPSILON = np.float32(1e-6)


@dataclass(frozen=True)
class MixtureModel:
    """The parameters of a fitted mixture, for predicting the memberships of new texts."""

    feature_log_odds: Floats
    """The log-odds that one unit of each sparse feature (row) adds to each cluster (column)."""
    centroids: Floats
    log_prior: Floats

    @classmethod
    def from_counts(
        cls,
        counts: Floats,
        feature_weights: Floats,
        vectors: Floats,
        sizes: Floats,
        dense_offsets: Sequence[int] = (),
        dense_weights: Sequence[float] = (),
    ) -> Self:
        """Build a model from each cluster's smoothed `counts`, summed `vectors` and size.

        `dense_weights` has a value for each view that `dense_offsets` delimit. Without them, the
        views are one, with the default weight.
        """
        views = np.split(vectors, dense_offsets, axis=1)
        centroids = [
            INVERSE_TEMPERATURE * weight * normalize_vectors(view)
            for view, weight in zip(views, dense_weights or [DEFAULT_WEIGHT], strict=True)
        ]
        log_odds = INVERSE_TEMPERATURE * feature_weights[:, None] * np.log(counts / counts.sum(0))
        return cls(log_odds, np.hstack(centroids).T, _compute_log_prior(sizes))

    def predict_memberships(self, features: Features, bias: Floats | float = 0) -> Floats:
        scores = features.sparse @ self.feature_log_odds + features.dense @ self.centroids
        return _compute_softmax(scores + self.log_prior + bias)


class Mixture:
    """Runs EM on fixed rows of non-negative sparse features and optional dense embeddings.

    With a neighbour `graph`, a row also favours the clusters of its neighbours. That keeps a
    cluster together whose texts follow several patterns. With `use_centroid_norms`, a dense view
    models how compact each cluster is; otherwise it uses only the cosine.
    """

    def __init__(
        self,
        features: Features | Sparse,
        weights: Floats,
        graph: Sparse | None = None,
        size_prior_weight: float = _SIZE_PRIOR_WEIGHT,
        use_centroid_norms: bool = False,
    ) -> None:
        if not isinstance(features, Features):
            features = Features(features, np.zeros((len(weights), 0), np.float32))
        self._matrix = matrix = features.sparse
        self._vectors = features.dense
        self._dense_views = (
            DenseViews(features, use_centroid_norms) if features.dense.any() else None
        )
        self._graph = graph
        self._size_prior_weight = size_prior_weight
        self._weights = weights
        self._squares = replace_values(matrix, matrix.data**2)
        self._row_nonzero_counts = np.diff(matrix.indptr)
        self._row_sums = matrix @ np.ones(matrix.shape[1], np.float32)
        self._feature_mass = weights @ matrix
        self._pair_mass = self._feature_mass**2 - weights**2 @ self._squares
        row_counts = np.bincount(matrix.indices, minlength=matrix.shape[1])
        self._document_frequency = np.maximum(row_counts, 1).astype(np.float32)
        self.smoothing = (
            self._feature_mass
            * (self._document_frequency / _TYPICAL_FREQUENCY) ** -_SMOOTHING_DECAY
        )

    def refine_memberships(
        self,
        memberships: Floats,
        iteration_count: int,
        weight_exponent: float = 0,
        bias: Floats | float = 0,
    ) -> Floats:
        """Return `memberships` after `iteration_count` EM iterations.

        A positive `weight_exponent` enables `compute_feature_weights`. `bias` is added to each
        row's log-odds, and encodes prior knowledge such as seeds.
        """
        for _ in range(iteration_count):
            scores = self._compute_scores(memberships, weight_exponent)
            updated = _compute_adaptive_softmax(
                scores, self._compute_size_prior(memberships) + bias
            )
            # Without momentum, two texts that share a word can swap clusters indefinitely.
            memberships = _MOMENTUM * memberships + (1 - _MOMENTUM) * updated
        return memberships

    def compute_logits(self, memberships: Floats, weight_exponent: float = 0) -> Floats:
        """Return each row's leave-one-out log-probability for each cluster, up to a constant."""
        scores = self._compute_scores(memberships, weight_exponent)
        return INVERSE_TEMPERATURE * scores + self._compute_size_prior(memberships)

    def compute_affinity(self, memberships: Floats) -> Floats:
        """Return how strongly each pair of clusters shares rows or, with a graph, neighbours."""
        if self._graph is None:
            return np.asarray(memberships.T @ memberships)
        affinity = memberships.T @ (self._graph @ memberships + _OVERLAP_WEIGHT * memberships)
        return np.asarray(affinity + affinity.T)

    def build_model(self, memberships: Floats, weight_exponent: float = 0) -> MixtureModel:
        """Return the model estimated from `memberships` (one M-step)."""
        weighted = memberships * self._weights[:, None]
        counts, feature_weights = self._estimate_parameters(weighted, weight_exponent)
        observed_weights = feature_weights * (self._feature_mass > 0)
        return MixtureModel.from_counts(
            counts, observed_weights, weighted.T @ self._vectors, weighted.sum(0)
        )

    def fit_dense_weights(self, memberships: Floats, weight_exponent: float = 0) -> list[float]:
        """Return the weight that EM gives each dense view, or no value if all their rows are 0."""
        if not self._dense_views:
            return []
        weighted = memberships * self._weights[:, None]
        counts, feature_weights = self._estimate_parameters(weighted, weight_exponent)
        scores = self._compute_leave_one_out_scores(memberships, counts, feature_weights)
        return self._dense_views.fit_weights(memberships, weighted, scores)

    def _compute_size_prior(self, memberships: Floats) -> Floats:
        return _compute_log_prior(self._weights @ memberships, self._size_prior_weight)

    def _compute_scores(self, memberships: Floats, weight_exponent: float) -> Floats:
        weighted = memberships * self._weights[:, None]
        counts, feature_weights = self._estimate_parameters(weighted, weight_exponent)
        scores = self._compute_leave_one_out_scores(memberships, counts, feature_weights)
        if self._dense_views:
            scores += self._dense_views.compute_scores(memberships, weighted, scores)
        if self._graph is not None:
            scores += _NEIGHBOUR_WEIGHT * np.log(self._graph @ memberships + 1 / scores.shape[1])
        return scores

    def _estimate_parameters(
        self, weighted: Floats, weight_exponent: float
    ) -> tuple[Floats, Floats]:
        """Return the smoothed feature-by-cluster counts, and the weight of each feature."""
        counts = self._matrix.T @ weighted
        feature_weights = (
            self.compute_feature_weights(weighted, counts, weight_exponent)
            if weight_exponent
            else np.ones_like(self._feature_mass)
        )
        return apply_smoothing(counts, self.smoothing), feature_weights

    def compute_feature_weights(
        self, weighted: Matrix, counts: Matrix, weight_exponent: float
    ) -> Floats:
        """Weight each feature by its purity, which separates topic words from phrasing.

        `purity = (lift - 1) / (cluster_count - 1)`, where `lift` is the observed over the expected
        rate at which two texts with the feature share a cluster. The weight is about
        `(purity / mean_purity) ** weight_exponent`, normalized to preserve the total mass.
        """
        sizes = self._row_sums @ weighted + 1e-3
        inverse_fractions = sizes.sum() / sizes
        same_cluster_mass = counts**2 @ inverse_fractions - self._squares.T @ (
            weighted**2 @ inverse_fractions
        )
        lift = same_cluster_mass / np.maximum(self._pair_mass, _EPSILON)
        purity = np.clip((lift - 1) / max(len(sizes) - 1, 1), 0, 1)
        total = self._feature_mass.sum() + _EPSILON
        mean_purity = purity @ self._feature_mass / total + _EPSILON
        # The purity of a rare feature is noisy, so shrink it towards the mean.
        other_row_counts = self._document_frequency - 1
        reliability = other_row_counts / (other_row_counts + _TYPICAL_FREQUENCY)
        feature_weights = (
            reliability * purity / mean_purity + (1 - reliability) + 0.05
        ) ** weight_exponent
        return np.asarray(
            feature_weights * total / (feature_weights @ self._feature_mass + _EPSILON)
        )

    def _compute_leave_one_out_scores(
        self, memberships: Floats, counts: Floats, feature_weights: Floats
    ) -> Floats:
        """Return each row's log-likelihood in each cluster, excluding the row's own counts.

        Exact exclusion costs a logarithm per non-zero entry and cluster, so it is done only for the
        row's best cluster. The others, where its membership is small, use a first-order
        approximation.
        """
        matrix, rows = self._matrix, np.arange(len(memberships))
        self_term = memberships * (self._squares @ (feature_weights[:, None] / counts))
        best_clusters = memberships.argmax(1)
        flat_indices = (
            np.repeat(best_clusters * len(counts), self._row_nonzero_counts) + matrix.indices
        )
        self_fraction = (
            np.repeat(memberships[rows, best_clusters], self._row_nonzero_counts) * matrix.data
        )
        self_fraction /= counts.T.ravel().take(flat_indices)
        losses = matrix.data * np.log(np.maximum(1 - self_fraction, 1e-3))
        self_term[rows, best_clusters] = -(replace_values(matrix, losses) @ feature_weights)
        totals = np.ones(len(counts), np.float32) @ counts - memberships * self._row_sums[:, None]
        scores = matrix @ (np.log(counts) * feature_weights[:, None]) - self_term
        scores -= (matrix @ feature_weights)[:, None] * np.log(np.maximum(totals, 1e-3))
        return np.asarray(scores)


def apply_smoothing(counts: Floats, smoothing: Floats) -> Floats:
    """Add `smoothing[feature] / cluster_count` to each cell of `counts`, in place."""
    counts += (smoothing / counts.shape[1] + _EPSILON)[:, None]
    return counts


def _compute_log_prior(sizes: Floats, weight: float = _SIZE_PRIOR_WEIGHT) -> Floats:
    return np.asarray(weight * np.log1p(sizes))


def _compute_adaptive_softmax(scores: Floats, log_prior: Floats) -> Floats:
    """Return a softmax, lowering the temperature until mean confidence is `_MIN_CONFIDENCE`.

    At a fixed temperature, a small corpus collapses into one cluster.
    """
    step = max(1, len(scores) // _CONFIDENCE_SAMPLE_ROWS)
    inverse_temperature = INVERSE_TEMPERATURE
    sample, prior = scores[::step], np.broadcast_to(log_prior, scores.shape)[::step]
    while (
        inverse_temperature < _MAX_INVERSE_TEMPERATURE
        and _compute_softmax(inverse_temperature * sample + prior).max(1).mean() < _MIN_CONFIDENCE
    ):
        inverse_temperature *= _INVERSE_TEMPERATURE_STEP
    return _compute_softmax(inverse_temperature * scores + log_prior)


def _compute_softmax(scores: Floats) -> Floats:
    # On short rows, argmax and a matrix product are several times faster than max and sum.
    shifted = scores - np.take_along_axis(scores, scores.argmax(1)[:, None], 1)
    # `_MIN_LOGIT` prevents subnormal floats, which are very slow.
    odds = np.exp(np.maximum(shifted, _MIN_LOGIT, out=shifted), out=shifted)
    return np.asarray(odds / (odds @ np.ones(odds.shape[1], odds.dtype))[:, None])
