"""Turn the mixture's memberships and the other evidence into calibrated probabilities."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from leiju.algorithms.arrays import Floats, Labels
from leiju.pipeline.classification.evidence import Evidence, LevelScorer

# The weights of the membership, its log, the names, the labels and the log share of the class.
_NAME_WEIGHTS = (1.0, 0.2, 0.6, 0.3, 0.3)
_LABEL_WEIGHTS = (0.5, 0.3, 0.25, 0.7, 1.1)
# For children that a method found: the mixture decides, as it did then.
_CLUSTER_WEIGHTS = (0.0, 1.0, 0.0, 0.3, 0.0)
_MEMBERSHIP_FLOOR = 1e-3
# The precision of a Gaussian prior around the default weights.
_PRIOR_PRECISION = 30
_NOISE_FACTOR, _DEFAULT_NOISE = 0.4, 0.05
_ERROR_UNDERESTIMATE = 1.25


class Calibration(NamedTuple):
    """A softmax of a weighted sum of `stack_terms`, mixed with the uniform distribution."""

    weights: Sequence[float]
    noise: float = _DEFAULT_NOISE
    """The share of the uniform distribution."""

    def compute_probabilities(self, terms: Floats) -> Floats:
        probabilities = compute_softmax(terms @ np.asarray(self.weights, terms.dtype))
        return np.asarray(probabilities + self.noise * (1 / terms.shape[1] - probabilities))

    def fit_noise(self, accuracy: float) -> Self:
        """Where many texts are hard to classify, some of the seemingly clear ones are wrong too."""
        return self._replace(noise=round(_NOISE_FACTOR * (1 - float(accuracy)) ** 2, 4))

    def estimate_noise(self, terms: Floats) -> Self:
        """Call `fit_noise` without labels. The model's own error rate is an underestimate."""
        error_rate = 1 - float(self.compute_probabilities(terms).max(1).mean())
        return self.fit_noise(max(1 - _ERROR_UNDERESTIMATE * error_rate, 0))


def select_default_calibration(scorer: LevelScorer) -> Calibration:
    if not scorer.is_category.any():
        return Calibration(_CLUSTER_WEIGHTS)
    return Calibration(_LABEL_WEIGHTS if scorer.has_all_labels else _NAME_WEIGHTS)


def stack_terms(memberships: Floats, evidence: Evidence, shares: Floats) -> Floats:
    """Return an array of shape (text, child, term)."""
    log_memberships = np.log(memberships + _MEMBERSHIP_FLOOR)
    log_shares = np.broadcast_to(np.log(shares + _MEMBERSHIP_FLOOR), memberships.shape)
    terms = [memberships, log_memberships, evidence.from_names, evidence.from_labels, log_shares]
    return np.stack(terms, axis=2, dtype=np.float32)


def compute_softmax(logits: Floats) -> Floats:
    odds = np.exp(np.maximum(logits - logits.max(1, keepdims=True), -30))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def fit_weights(
    terms: Floats, labels: Labels, shares: Floats, defaults: Sequence[float]
) -> list[float]:
    """Return the most probable weights given the held-out `terms` of texts with `labels`.

    Users often label as many rows of a small class as of a large one, so the texts are reweighted
    to the classes' estimated `shares` of the corpus.
    """
    from scipy.optimize import minimize

    importances = ((shares + 1 / len(labels))[labels] / np.bincount(labels)[labels]).astype(float)
    importances /= importances.mean()
    terms, rows = terms.astype(float), np.arange(len(labels))

    def compute_loss(weights: Floats) -> tuple[float, Floats]:
        probabilities, offsets = compute_softmax(terms @ weights), weights - defaults
        errors = np.einsum("nk,nkt->nt", probabilities, terms) - terms[rows, labels]
        loss = -importances @ np.log(probabilities[rows, labels])
        loss += _PRIOR_PRECISION * (offsets @ offsets) / 2
        return float(loss), importances @ errors + _PRIOR_PRECISION * offsets

    bounds = [(0, None)] * len(defaults)
    return list(minimize(compute_loss, defaults, jac=True, bounds=bounds).x.round(4).tolist())
