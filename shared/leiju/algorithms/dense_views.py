"""Score rows by the similarity of their dense views to each cluster, and weight those views."""

import numpy as np

from leiju.algorithms.arrays import Floats, Labels
from leiju.algorithms.features import Features

DEFAULT_WEIGHT = 6.5
"""The score added by a cosine of 1, for views that predict the clusters as well as counts do."""

# With `use_centroid_norms`, a similarity is the dot product minus this times the centroid's squared
# norm. The Euclidean distance has 0.5, with which a diffuse cluster absorbs compact ones.
_CENTROID_PENALTY = 0.25
# The weight is multiplied by the ratio of the two accuracies to this power, up to a limit.
_ACCURACY_POWER = 4
_MAX_WEIGHT_FACTOR = 2
# EM fits the memberships to the leading view, which would otherwise displace the others entirely.
_MIN_SHARE = 0.5


class _DenseView:
    def __init__(self, vectors: Floats, use_centroid_norms: bool) -> None:
        self._use_centroid_norms = use_centroid_norms
        self._vectors = np.ascontiguousarray(vectors)
        self._squared_norms = np.einsum("ij,ij->i", vectors, vectors)[:, None]
        self._is_embedded = (self._squared_norms > 0).astype(np.float32)
        self.row_norm = float(np.sqrt(self._squared_norms.sum() / self._is_embedded.sum()))

    def compute_similarities(self, memberships: Floats, weighted: Floats) -> Floats:
        """Return the similarities to the leave-one-out centroids, scaled as `row_norm * cosine`."""
        sums = weighted.T @ self._vectors
        all_products = self._vectors @ sums.T
        dot_products = all_products - memberships * self._squared_norms
        squared_norms = (sums**2).sum(1) - memberships * (all_products + dot_products)
        if not self._use_centroid_norms:
            return np.asarray(dot_products / np.sqrt(np.maximum(squared_norms, 1e-3)))
        # One more row of zeros shrinks the centroid of a small cluster.
        sizes = self._is_embedded.T @ weighted + 1 - memberships * self._is_embedded
        squared_norms = np.maximum(squared_norms, 0) / sizes**2
        mean_norm = float(np.vdot(np.sqrt(squared_norms), memberships)) / len(memberships)
        similarities = dot_products / sizes - _CENTROID_PENALTY * squared_norms
        return np.asarray(similarities * (self._is_embedded / max(mean_norm, 1e-6)))


class DenseViews:
    """The dense views of `features`, of which at least one must have a non-zero row."""

    def __init__(self, features: Features, use_centroid_norms: bool) -> None:
        self._views = {
            index: _DenseView(view, use_centroid_norms)
            for index, view in enumerate(features.split_dense())
            if view.any()
        }
        self._view_count = len(features.dense_offsets) + 1
        self._rows = np.flatnonzero(features.dense.any(1))

    def compute_scores(self, memberships: Floats, weighted: Floats, count_scores: Floats) -> Floats:
        """Return the weighted sum of the views' leave-one-out similarities."""
        return self._fit_scores(memberships, weighted, count_scores)[0]

    def fit_weights(
        self, memberships: Floats, weighted: Floats, count_scores: Floats
    ) -> list[float]:
        """Return the weight that `compute_scores` gives each view."""
        weights = np.zeros(self._view_count, np.float32)
        weights[list(self._views)] = self._fit_scores(memberships, weighted, count_scores)[1]
        return list(map(float, weights))

    def _fit_scores(
        self, memberships: Floats, weighted: Floats, count_scores: Floats
    ) -> tuple[Floats, Floats]:
        """Return the scores and the weight of each non-zero view.

        The weights fall if the views predict `memberships` worse than `count_scores` do, as when
        an encoder captures sentiment and the words capture topic.
        """
        similarities = [
            view.compute_similarities(memberships, weighted) for view in self._views.values()
        ]
        shares: Floats = np.ones(1, np.float32)
        total = similarities[0]
        if len(similarities) > 1:
            row_norms = np.array([view.row_norm for view in self._views.values()], np.float32)
            shares = _fit_shares(similarities, row_norms, memberships, count_scores)
            total = np.tensordot(shares, similarities, 1)
        ratio = _compute_accuracy(total, memberships, self._rows) / _compute_accuracy(
            count_scores, memberships, self._rows
        )
        weight = DEFAULT_WEIGHT * min(ratio**_ACCURACY_POWER, _MAX_WEIGHT_FACTOR)
        return weight * total, weight * shares


def _fit_shares(
    similarities: list[Floats], row_norms: Floats, memberships: Floats, count_scores: Floats
) -> Floats:
    """Return a factor up to 1 for each view, by its coefficient in a regression of `memberships`.

    `count_scores` is a covariate, so a view that repeats the words, as the thesaurus partly does,
    counts for less than an equally accurate one that is independent of them.
    """
    predictors = np.array([*map(np.divide, similarities, row_norms, strict=True), count_scores])
    predictors -= predictors.mean(2, keepdims=True)
    predictors = predictors.reshape(len(predictors), -1)
    gram = (predictors @ predictors.T).astype(np.float64)
    targets = predictors @ (memberships - memberships.mean(0)).ravel()
    coefficients = np.linalg.lstsq(gram, targets)[0][:-1].clip(1e-6)
    return np.asarray(np.interp(coefficients, (0, coefficients.max()), (_MIN_SHARE, 1)), np.float32)


def _compute_accuracy(scores: Floats, memberships: Floats, rows: Labels) -> float:
    """Return the mean membership of `rows` in their best-scoring cluster, above chance."""
    chance = (np.ones(len(memberships), np.float32) @ memberships / len(memberships)) ** 2
    return max(float(memberships[rows, scores.argmax(1)[rows]].mean() - chance.sum()), 1e-3)
