"""Spherical k-means on dense, L2-normalized rows."""

import numpy as np

from leiju.algorithms.arrays import Floats, Labels, Sparse, build_indicator_matrix
from leiju.algorithms.embedding import compute_lsa
from leiju.algorithms.keyed_random import draw_keyed_uniform
from leiju.algorithms.weighting import normalize_vectors

_SEED_TRIAL_COUNT = 4


def fit_kmeans(
    vectors: Floats,
    cluster_count: int,
    weights: Floats,
    rng: np.random.Generator,
    restart_count: int = 1,
    max_iterations: int = 10,
    row_keys: Labels | None = None,
) -> Labels:
    """Return the labels of the best of `restart_count` runs. A cluster may be empty.

    With `row_keys`, the initial centroids depend on them instead of on the row indices.
    """
    best_labels, best_objective = np.zeros(len(vectors), np.intp), -np.inf
    for _ in range(restart_count):
        labels = (
            vectors @ _select_initial_centroids(vectors, cluster_count, weights, rng, row_keys).T
        ).argmax(1)
        for _ in range(max_iterations):
            sums = build_indicator_matrix(labels, cluster_count, weights).T @ vectors
            labels, previous_labels = (vectors @ normalize_vectors(sums).T).argmax(1), labels
            if np.array_equal(labels, previous_labels):
                break
        if (objective := float(np.linalg.norm(sums, axis=1).sum())) > best_objective:
            best_labels, best_objective = labels, objective
    return best_labels


def _select_initial_centroids(
    vectors: Floats,
    cluster_count: int,
    weights: Floats,
    rng: np.random.Generator,
    row_keys: Labels | None,
) -> Floats:
    """Select `cluster_count` rows by greedy k-means++ with cosine distance."""
    selected_rows = []
    distances = np.where(vectors.any(1), 2, 0).astype(np.float32)
    # The maximum of `weight / Exponential(1)` is a draw in proportion to `weight`.
    priorities = None
    if row_keys is not None:
        priorities = -1 / np.log(draw_keyed_uniform(row_keys, _SEED_TRIAL_COUNT, rng).T.copy())
    for _ in range(cluster_count):
        sampling_weights = distances * weights + 1e-9
        if priorities is None:
            cumulative_weights = np.cumsum(sampling_weights, dtype=np.float64)
            trial_rows = np.searchsorted(
                cumulative_weights, rng.random(_SEED_TRIAL_COUNT) * cumulative_weights[-1]
            )
        else:
            trial_rows = (priorities * sampling_weights).argmax(1)
        trial_distances = np.minimum(distances, np.maximum(1 - vectors[trial_rows] @ vectors.T, 0))
        best_trial = int((trial_distances @ weights).argmin())
        selected_rows.append(trial_rows[best_trial])
        distances = trial_distances[best_trial]
    return vectors[selected_rows]


def fill_empty_clusters(
    labels: Labels, cluster_count: int, matrix: Sparse, weights: Floats, rng: np.random.Generator
) -> None:
    """Fill each empty cluster by bisecting the largest one. Modifies `labels` in place."""
    for empty_label in np.setdiff1d(np.arange(cluster_count), labels):
        rows = np.flatnonzero(labels == np.bincount(labels).argmax())
        split_labels = np.zeros(len(rows), np.intp)
        if (members := matrix[rows]).nnz:
            split_labels = fit_kmeans(
                normalize_vectors(compute_lsa(members, 10, rng)),
                2,
                weights[rows],
                rng,
                restart_count=3,
            )
        labels[
            rows[split_labels == 1] if split_labels.any() and not split_labels.all() else rows[-1]
        ] = empty_label
