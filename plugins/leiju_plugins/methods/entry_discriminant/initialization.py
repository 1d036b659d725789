"""The initial classes. The paper requires a label for every term; here any subset may have one."""

import numpy as np
from numpy.typing import NDArray

from leiju import Task
from leiju.algorithms.arrays import Floats, Labels, Sparse, encode_one_hot
from leiju.toolkit.algorithms import (
    FEATURE_WEIGHT_EXPONENT,
    Features,
    Mixture,
    compute_consensus,
    fill_empty_clusters,
    fit_kmeans,
    normalize_rows,
    normalize_vectors,
    predict_all_rows,
)
from leiju_plugins.methods.entry_discriminant.options import EntryOptions

_SAMPLE_SIZE = 4000
_MAX_CLASSES = 30
_MAX_CHILDREN = 8
_ITERATION_COUNT = 8
# More iterations would drift from the known labels towards the unsupervised clusters.
_SUPERVISED_ITERATION_COUNT = 3
_KNOWN_LABEL_WEIGHT = 4
_KNOWN_LABEL_LOG_ODDS = 200
_INVERSE_TEMPERATURE = 10


def initialize_classes(
    task: Task[EntryOptions], features: Sparse, vectors: Floats, known_labels: Labels
) -> Labels:
    """Return consecutive labels from 0. Non-negative `known_labels` are preserved."""
    rng = np.random.default_rng(task.seed)
    features, vectors = normalize_rows(features), normalize_vectors(vectors).astype(np.float32)
    is_known, ones = known_labels >= 0, np.ones(len(known_labels), np.float32)
    if is_known.all():
        return known_labels
    labels = (
        _discover_classes(task, features, vectors, rng)
        if features.nnz
        else np.zeros_like(known_labels)
    )
    if is_known.any():
        memberships = _initialize_from_known_labels(labels, known_labels, vectors, task.count)
        if not task.options.is_published and features.nnz:
            known_memberships = (
                encode_one_hot(known_labels, memberships.shape[1]) * is_known[:, None]
            )
            memberships[is_known] = known_memberships[is_known]
            mixture = Mixture(features, np.where(is_known, _KNOWN_LABEL_WEIGHT * ones, ones))
            bias = _KNOWN_LABEL_LOG_ODDS * known_memberships
            memberships = mixture.refine_memberships(
                memberships, _SUPERVISED_ITERATION_COUNT, FEATURE_WEIGHT_EXPONENT, bias
            )
        labels = np.where(is_known, known_labels, memberships.argmax(1))
    if task.count:
        fill_empty_clusters(labels, task.count, features, ones, rng)
        labels = np.where(is_known, known_labels, labels)
        _refill_empty_classes(labels, task.count, vectors, is_known)
    return np.unique(labels, return_inverse=True)[1]


def _refill_empty_classes(
    labels: Labels, class_count: int, vectors: Floats, is_known: NDArray[np.bool_]
) -> None:
    """Move to each empty class the least central unlabelled point of the largest class."""
    for empty_label in np.setdiff1d(np.arange(class_count), labels):
        sizes = np.bincount(labels)[labels] * ~is_known
        if sizes.max() < 2:
            return
        is_member = labels == labels[sizes.argmax()]
        rows = np.flatnonzero(is_member & ~is_known)
        labels[rows[(vectors[rows] @ vectors[is_member].sum(0)).argmin()]] = empty_label


def _discover_classes(
    task: Task[EntryOptions], features: Sparse, vectors: Floats, rng: np.random.Generator
) -> Labels:
    ones, cluster_count = np.ones(len(vectors), np.float32), task.count
    if not (task.options.is_published and cluster_count):
        rows = np.sort(rng.permutation(len(ones))[: max(_SAMPLE_SIZE, 10 * (cluster_count or 0))])
        mixture = Mixture(features[rows], ones[rows])
        max_cluster_count = _MAX_CHILDREN if task.level else _MAX_CLASSES
        memberships = compute_consensus(
            mixture, vectors[rows], ones[rows], cluster_count, rng, max_cluster_count
        )
        cluster_count = memberships.shape[1]
    if task.options.is_published:
        return fit_kmeans(vectors, cluster_count or 1, ones, rng, restart_count=10)
    memberships = mixture.refine_memberships(memberships, _ITERATION_COUNT, FEATURE_WEIGHT_EXPONENT)
    return predict_all_rows(Features(features, vectors[:, :0]), rows, mixture, memberships)[0]


def _initialize_from_known_labels(
    cluster_labels: Labels, known_labels: Labels, vectors: Floats, cluster_count: int | None
) -> Floats:
    """Return memberships in the known classes, and in the clusters with the fewest known labels."""
    is_known, known_class_count = known_labels >= 0, int(known_labels.max()) + 1
    cluster_indicators = encode_one_hot(
        np.unique(cluster_labels, return_inverse=True)[1], len(np.unique(cluster_labels))
    )
    known_fractions = is_known @ cluster_indicators / cluster_indicators.sum(0)
    extra_class_count = (
        cluster_count - known_class_count
        if cluster_count
        else np.count_nonzero(known_fractions == 0)
    )
    extra_indicators = cluster_indicators[
        :, np.argsort(known_fractions, kind="stable")[:extra_class_count]
    ]
    sums = [
        encode_one_hot(known_labels[is_known], known_class_count).T @ vectors[is_known],
        extra_indicators[~is_known].T @ vectors[~is_known],
    ]
    odds = np.exp(_INVERSE_TEMPERATURE * vectors @ normalize_vectors(np.vstack(sums)).T)
    return np.asarray(odds / odds.sum(1, keepdims=True))
