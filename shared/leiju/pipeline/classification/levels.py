"""Choose among the children of one node: by self-training on a sample, or by a fitted model."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Floats, Labels, Sparse, encode_one_hot
from leiju.algorithms.features import Features
from leiju.algorithms.mixture import FEATURE_WEIGHT_EXPONENT, Mixture, MixtureModel
from leiju.algorithms.neighbours import smooth_values
from leiju.pipeline.classification.calibration import (
    Calibration,
    compute_softmax,
    fit_weights,
    select_default_calibration,
    stack_terms,
)
from leiju.pipeline.classification.evidence import Evidence, LevelScorer, compute_label_weight
from leiju.pipeline.classification.tree import LevelPrediction

_ITERATION_COUNT = 4
_INITIAL_SHARPNESS = 2.5
_LABEL_LOG_ODDS = 1000
_NAME_SMOOTHING, _LABEL_SMOOTHING, _SUPPORT_SMOOTHING = 1, 1.5, 3
# A labelled text passes this much evidence to its neighbours.
_OWN_LABEL_EVIDENCE = 3.5
# Evidence that is not smoothed is noisier, so it counts less, and less of it suffices.
_UNSMOOTHED_WEIGHT, _MIN_UNSMOOTHED_SUPPORT = 0.75, 0.7
# The log-odds against fitting no child, for each factor of e in the support.
_SUPPORT_WEIGHT = 8
_FOLD_COUNT = 5
_MIN_LABELS_TO_VALIDATE = 10


@dataclass(frozen=True)
class LevelModel:
    """Classifies texts one by one, without their neighbours."""

    scorer: LevelScorer
    mixture: MixtureModel | None
    shares: Floats
    """Each child's share of the parent's texts."""
    calibration: Calibration
    columns: Labels | None = None
    """The sparse features that `mixture` has, if not all."""

    def predict(
        self, features: Features, description_scores: Floats, current_branches: Labels | None = None
    ) -> LevelPrediction:
        """`current_branches` holds each text's child before a refit."""
        names, labels, support = self.scorer.compute_evidence(features, description_scores)
        evidence = Evidence(_UNSMOOTHED_WEIGHT * names, labels, support)
        if current_branches is not None:
            evidence = self.scorer.add_inertia(evidence, current_branches)
        bias = self.scorer.strength * (evidence.from_names + evidence.from_labels)
        if self.mixture is None:
            memberships = compute_softmax(bias)
        else:
            if self.columns is not None:
                features = replace(features, sparse=features.sparse[:, self.columns])
            memberships = self.mixture.predict_memberships(features, bias)
        terms = stack_terms(memberships, evidence, self.shares)
        return LevelPrediction(
            self.calibration.compute_probabilities(terms)
            * self.scorer.compute_fit_probabilities(evidence),
            evidence.support[:, 0] >= _MIN_UNSMOOTHED_SUPPORT,
        )


@dataclass(frozen=True)
class LevelSample:
    """The texts of the fitting sample that are under one node."""

    features: Features
    weights: Floats
    graph: Sparse
    """Their nearest neighbours among themselves."""
    description_scores: Floats
    labels: Labels
    """Each text's known child, or -1."""
    current_branches: Labels
    """Each text's child before a refit, or -1."""

    @cached_property
    def columns(self) -> Labels:
        """The sparse features that occur. Under a small node they are few."""
        matrix = self.features.sparse
        return np.flatnonzero(np.bincount(matrix.indices, minlength=matrix.shape[1]))

    @cached_property
    def compact_features(self) -> Features:
        return replace(self.features, sparse=self.features.sparse[:, self.columns])


class _LevelFit(NamedTuple):
    evidence: Evidence
    terms: Floats
    shares: Floats
    is_supported: NDArray[np.bool_]
    mixture: Mixture
    memberships: Floats


def fit_level(
    sample: LevelSample, create_scorer: Callable[[Labels], LevelScorer], test_rows: Labels
) -> tuple[LevelModel, LevelPrediction, Labels | None]:
    """Return a model, the prediction for `sample`, and the cross-validated child of `test_rows`.

    `test_rows` are labelled rows of `sample`; if they are too few, nothing is cross-validated.
    `create_scorer` takes the rows whose labels it must not use.
    """
    scorer = create_scorer(test_rows[:0])
    fit = _run_self_training(sample, scorer, sample.labels)
    calibration = select_default_calibration(scorer)
    test_labels, predicted = sample.labels[test_rows], None
    if len(test_rows) >= _MIN_LABELS_TO_VALIDATE and len(np.unique(test_labels)) > 1:
        terms = np.empty((len(test_rows), *fit.terms.shape[1:]), np.float32)
        folds = np.argsort(np.argsort(test_labels, kind="stable")) % _FOLD_COUNT
        for fold in range(_FOLD_COUNT):
            rows, labels = test_rows[folds == fold], sample.labels.copy()
            labels[rows] = -1
            fold_fit = _run_self_training(sample, create_scorer(rows), labels)
            terms[folds == fold] = fold_fit.terms[rows]
        calibration = Calibration(fit_weights(terms, test_labels, fit.shares, calibration.weights))
        predicted = calibration.compute_probabilities(terms).argmax(1)
        calibration = calibration.fit_noise((predicted == test_labels).mean())
    else:
        calibration = calibration.estimate_noise(fit.terms)
    probabilities = calibration.compute_probabilities(fit.terms)
    probabilities *= scorer.compute_fit_probabilities(fit.evidence)
    prediction = LevelPrediction(probabilities, fit.is_supported)
    model = fit.mixture.build_model(fit.memberships, FEATURE_WEIGHT_EXPONENT)
    return LevelModel(scorer, model, fit.shares, calibration, sample.columns), prediction, predicted


def _run_self_training(sample: LevelSample, scorer: LevelScorer, labels: Labels) -> _LevelFit:
    """Smooth the evidence over the neighbours, and refine it by EM on all the texts."""
    graph, is_labelled = sample.graph, labels >= 0
    names, from_labels, support = scorer.compute_evidence(
        sample.features, sample.description_scores
    )
    known = encode_one_hot(labels, names.shape[1]) * is_labelled[:, None]
    from_labels[is_labelled] = _OWN_LABEL_EVIDENCE * (known[is_labelled] - 1 / names.shape[1])
    evidence = Evidence(
        smooth_values(graph, names, _NAME_SMOOTHING),
        smooth_values(graph, from_labels, _LABEL_SMOOTHING),
        smooth_values(graph, support, _SUPPORT_SMOOTHING),
    )
    evidence = scorer.add_inertia(evidence, sample.current_branches)
    log_odds = (evidence.from_names + evidence.from_labels).astype(np.float32)
    memberships = compute_softmax(_INITIAL_SHARPNESS * log_odds)
    memberships[is_labelled] = known[is_labelled]
    label_weight = compute_label_weight(int(is_labelled.sum()), len(labels))
    weights = sample.weights * np.where(is_labelled, label_weight, 1).astype(np.float32)
    mixture = Mixture(sample.compact_features, weights)
    bias = np.float32(scorer.strength) * log_odds + _LABEL_LOG_ODDS * known
    support = np.maximum(evidence.support[:, 0], np.where(is_labelled, 1, 0.1))
    if (support < 1).any():
        # One more component keeps the texts that fit no child from distorting the others.
        memberships = np.column_stack([memberships * (support >= 1)[:, None], support < 1])
        outlier_bias = (bias.max(1) - _SUPPORT_WEIGHT * np.log(support)) * ~is_labelled
        bias = np.column_stack([bias, outlier_bias])
    memberships = mixture.refine_memberships(
        memberships.astype(np.float32),
        _ITERATION_COUNT,
        FEATURE_WEIGHT_EXPONENT,
        bias.astype(np.float32),
    )[:, : known.shape[1]]
    totals = memberships.sum(1, keepdims=True)
    shares = memberships.sum(0) / totals.sum()
    terms = stack_terms(memberships / totals, evidence, shares)
    return _LevelFit(evidence, terms, shares, totals[:, 0] > 0.5, mixture, memberships)
