"""Divide a cluster by the concepts that its texts are about."""

from typing import Any

import numpy as np
from scipy import sparse

from leiju import Clustering, Task
from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.toolkit.algorithms import (
    FEATURE_WEIGHT_EXPONENT,
    MAX_FIT_NONZEROS,
    Mixture,
    fill_empty_clusters,
    predict_all_rows,
    scale_rows,
    select_sample_rows,
)

_MAX_SUBTOPICS = 10
_MIN_TEXT_COUNT = 5
# The least fraction of the texts in a subtopic: under the cluster's own concept, outside it, and in
# a cluster that has none.
_MIN_FRACTION, _MIN_FOREIGN_FRACTION, _MIN_MIXED_FRACTION = 0.04, 0.25, 0.15
# A concept with more than this fraction of the texts is the cluster's own, not a subtopic,
# unless it has at most the second fraction of its parent's texts.
_MAX_FRACTION, _MAX_PARENT_FRACTION = 0.5, 0.75
# The subtopics must cover this fraction of the texts: without a cluster count, and with one.
_MIN_COVERAGE, _MIN_COVERAGE_WITH_COUNT = 0.3, 0.7
# The least mean confidence of a subtopic's texts in its concept.
_MIN_MEAN_CONFIDENCE = 0.7
_SUBJECT_LOG_ODDS = 5
# A text in no subtopic is biased less, so that its words can take it to one.
_REMAINDER_WEIGHT = 0.6
_ITERATION_COUNT = 4


def cluster_by_subtopics(task: Task[Any], subjects: Sparse, parents: Labels) -> Clustering | None:
    """Return a cluster for each frequent subtopic and one for the rest, or None if too few fit.

    `subjects` holds text-by-concept confidences. `parents` has each column's parent column, or -1.
    """
    columns = _select_subtopics(subjects, parents, task.count)
    seeds = subjects[:, columns]
    is_covered = np.diff(seeds.indptr) > 0
    if is_covered.mean() < (_MIN_COVERAGE_WITH_COUNT if task.count else _MIN_COVERAGE):
        return None
    has_remainder = len(columns) != task.count and (~is_covered).sum() >= _MIN_TEXT_COUNT
    if has_remainder:
        seeds = sparse.hstack(
            [seeds, sparse.csr_array(_REMAINDER_WEIGHT * ~is_covered[:, None])], "csr", np.float32
        )
    if seeds.shape[1] < 2 or seeds.shape[1] != (task.count or seeds.shape[1]):
        return None
    return _fit_seeded_mixture(task, seeds, has_remainder=bool(has_remainder))


def _select_subtopics(subjects: Sparse, parents: Labels, count: int | None) -> list[int]:
    """Return the columns that cover the most texts, from just below the cluster's own concepts."""
    text_count = subjects.shape[0]
    fractions = subjects.count_nonzero(0) / text_count
    is_own = fractions > _MAX_FRACTION
    is_own &= fractions > _MAX_PARENT_FRACTION * np.append(fractions, 0)[parents]
    is_under_own = np.append(is_own, False)[parents]
    is_candidate = ~is_own & (is_under_own | (parents < 0))
    mean_confidences = subjects.sum(0) / np.maximum(subjects.count_nonzero(0), 1)
    is_candidate &= mean_confidences >= _MIN_MEAN_CONFIDENCE
    other_fraction = _MIN_FOREIGN_FRACTION if is_own.any() else _MIN_MIXED_FRACTION
    min_counts = np.maximum(
        text_count * np.where(is_under_own, _MIN_FRACTION, other_fraction), _MIN_TEXT_COUNT
    )
    is_uncovered = np.ones(text_count, np.float32)
    columns: list[int] = []
    while len(columns) < (count or _MAX_SUBTOPICS):
        gains = is_uncovered @ subjects.sign()
        gains *= is_candidate & (gains >= min_counts)
        if not gains.any():
            break
        columns.append(int(gains.argmax()))
        is_uncovered[subjects[:, columns[-1:]].nonzero()[0]] = 0
    return columns


def _fit_seeded_mixture(task: Task[Any], seeds: Sparse, *, has_remainder: bool) -> Clustering:
    """Fit a component for each column of `seeds`. Words decide for a text with several or none."""
    rng, cluster_count = np.random.default_rng(task.seed), seeds.shape[1]
    order = task.draw_sampling_order(rng)
    rows = select_sample_rows(order, task.features, MAX_FIT_NONZEROS, cluster_count)
    mixture, bias = Mixture(task.features[rows], task.weights[rows]), _SUBJECT_LOG_ODDS * seeds
    memberships: Floats = scale_rows(seeds, 1 / np.maximum(seeds.sum(1), 1e-9))[rows].toarray()
    memberships = mixture.refine_memberships(
        memberships, _ITERATION_COUNT, FEATURE_WEIGHT_EXPONENT, bias[rows].toarray()
    )
    labels, scores = predict_all_rows(task.features, rows, mixture, memberships, bias)
    if has_remainder:
        _move_to_remainder(labels, seeds, dissolve_small=not task.count)
    if task.count:
        fill_empty_clusters(labels, task.count, task.matrix, task.weights, rng)
    return Clustering(labels, scores)


def _move_to_remainder(labels: Labels, seeds: Sparse, *, dissolve_small: bool) -> None:
    """Keep only the seeded texts in a subtopic that words have diluted, modifying `labels`."""
    remainder = seeds.shape[1] - 1
    confidences = seeds[np.arange(len(labels)), labels]
    mean_confidences = np.bincount(labels, confidences) / np.maximum(np.bincount(labels), 1)
    labels[(confidences == 0) & (mean_confidences < _MIN_MEAN_CONFIDENCE)[labels]] = remainder
    if dissolve_small:
        labels[(np.bincount(labels) < _MIN_TEXT_COUNT)[labels]] = remainder
