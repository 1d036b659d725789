"""Fit, extend and aggregate `ClusterStatistics`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse, build_indicator_matrix
from leiju.algorithms.centroids import compute_centroid_dot_products
from leiju.algorithms.features import Features
from leiju.algorithms.mixture import FEATURE_WEIGHT_EXPONENT, Mixture, MixtureModel, apply_smoothing
from leiju.algorithms.sampling import MAX_FIT_CELLS, MAX_FIT_NONZEROS, select_sample_rows
from leiju.algorithms.weighting import compute_row_norms
from leiju.domain.hierarchy import build_subtree_matrix
from leiju.domain.run import Run
from leiju.domain.state import ClusterStatistics

# A new text is novel if it is less similar to its cluster than all but this share of the run's.
_NOVELTY_QUANTILE = 0.05

type ProfileGroups = Sequence[Sequence[int]]
"""For each of some clusters, the indices of its profiles."""


def fit_statistics(
    features: Features,
    weights: Floats,
    damping: dict[str, Floats],
    coverage: Floats,
    labels: Labels,
    root_labels: Labels,
    profile_count: int,
) -> ClusterStatistics:
    """Sum `features` by `labels`, of which a negative one excludes its text.

    Feature and view weights, smoothing and the novelty threshold are estimated on a sample, grouped
    by `root_labels`, each text's first-level cluster.
    """
    order = np.random.default_rng(0).permutation(np.flatnonzero(labels >= 0))
    rows = select_sample_rows(order, features, MAX_FIT_NONZEROS // 2, 1)
    sample, sample_labels = features[rows], np.unique(root_labels[rows], return_inverse=True)[1]
    mixture = Mixture(sample, weights[rows])
    memberships = build_indicator_matrix(
        sample_labels, int(sample_labels.max(initial=0)) + 1, weights[rows]
    )
    sample_sums = memberships.T.tocsr() @ sample.sparse
    feature_weights = mixture.compute_feature_weights(
        memberships, sample_sums.T, FEATURE_WEIGHT_EXPONENT
    )
    counts, vectors, sizes = _sum_features(features, labels, weights, profile_count)
    # The sample gives the ratio of smoothing to feature mass; the whole corpus gives the mass.
    sample_mass = sample_sums.sum(0)
    ratios = np.where(sample_mass > 0, mixture.smoothing / (sample_mass + 1e-9), 1)
    similarities = _compute_leave_one_out_cosines(sample.sparse, sample_labels, sample_sums)
    threshold = np.quantile(similarities * coverage[rows], _NOVELTY_QUANTILE) if len(rows) else 0
    dense_weights = []
    if sample.dense.any() and len(rows) * memberships.shape[1] <= MAX_FIT_CELLS:
        one_hot = memberships.sign().toarray()
        dense_weights = mixture.fit_dense_weights(one_hot, FEATURE_WEIGHT_EXPONENT)
    return ClusterStatistics(
        counts,
        vectors,
        sizes,
        feature_weights,
        counts.sum(0) * ratios,
        damping,
        float(threshold),
        dense_offsets=list(features.dense_offsets) if dense_weights else [],
        dense_weights=dense_weights,
    )


def append_profiles(
    statistics: ClusterStatistics, features: Features, weights: Floats, labels: Labels, count: int
) -> ClusterStatistics:
    """Return `statistics` followed by a profile for each of the `count` labels."""
    counts, vectors, sizes = _sum_features(features, labels, weights, count)
    return replace(
        statistics,
        counts=sparse.vstack([statistics.counts, counts], format="csr"),
        vectors=np.vstack([statistics.vectors, vectors]),
        sizes=np.concatenate([statistics.sizes, sizes]),
    )


def sum_profile_counts(statistics: ClusterStatistics, groups: ProfileGroups) -> Sparse:
    """Return the summed sparse features of each of `groups`."""
    return _build_group_matrix(statistics, groups) @ statistics.counts


def compute_cluster_totals(run: Run, statistics: ClusterStatistics) -> Sparse:
    """Return the summed sparse features of each cluster of `run`, including its descendants."""
    groups = [run.profile_indices[cluster.id] for cluster in run.clusters]
    return build_subtree_matrix(run.clusters) @ sum_profile_counts(statistics, groups)


def build_model(statistics: ClusterStatistics, groups: ProfileGroups) -> MixtureModel:
    """Return the mixture model that has a component for each of `groups`."""
    membership = _build_group_matrix(statistics, groups)
    counts = (membership @ statistics.counts).T.toarray(order="C")
    feature_weights = statistics.feature_weights * counts.any(1)
    # Among siblings, smoothing is scaled by their share of each feature's total.
    shares = counts.sum(1) / (statistics.counts.sum(0) + 1e-9)
    counts = apply_smoothing(counts, statistics.smoothing * np.minimum(shares, 1))
    vectors, sizes = membership @ statistics.vectors, membership @ statistics.sizes
    return MixtureModel.from_counts(
        counts, feature_weights, vectors, sizes, statistics.dense_offsets, statistics.dense_weights
    )


def _build_group_matrix(statistics: ClusterStatistics, groups: ProfileGroups) -> Sparse:
    profiles = np.array([profile for group in groups for profile in group], np.int32)
    offsets = np.cumsum([0, *map(len, groups)], dtype=np.int32)
    ones = np.ones(len(profiles), np.float32)
    return sparse.csr_array((ones, profiles, offsets), shape=(len(groups), len(statistics.sizes)))


def _sum_features(
    features: Features, labels: Labels, weights: Floats, count: int
) -> tuple[Sparse, Floats, Floats]:
    membership = build_indicator_matrix(
        labels.clip(0), max(count, 1), weights * (labels >= 0)
    ).T.tocsr()
    counts = membership @ features.sparse
    counts.sort_indices()
    return counts, membership @ features.dense, membership.sum(1)


def _compute_leave_one_out_cosines(rows: Sparse, labels: Labels, totals: Sparse) -> Floats:
    """Return each row's projection on the total of the other rows with its label."""
    dots, squared_norms = (
        compute_centroid_dot_products(rows, labels, totals),
        compute_row_norms(rows) ** 2,
    )
    other_squared_norms = compute_row_norms(totals)[labels] ** 2 - 2 * dots + squared_norms
    return np.asarray((dots - squared_norms) / np.sqrt(np.maximum(other_squared_norms, 1e-3)))
