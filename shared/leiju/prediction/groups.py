"""Fit, extend and select `GroupStatistics`."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Labels, Matrix, build_indicator_matrix
from leiju.domain.run import Run
from leiju.domain.state import GroupStatistics


def sum_groups(matrices: Mapping[str, Matrix], labels: Labels, count: int) -> GroupStatistics:
    """Sum the rows of `matrices` by `labels`, of which a negative one excludes its text."""
    rows = np.flatnonzero(labels >= 0)
    membership = build_indicator_matrix(labels[rows], max(count, 1)).T.tocsr()[:count]
    sums = {name: membership @ matrix[rows] for name, matrix in matrices.items()}
    return GroupStatistics(sums, membership.sum(1))


def concatenate_groups(first: GroupStatistics, second: GroupStatistics) -> GroupStatistics:
    """Return the groups of `first` followed by those of `second`."""
    sums = {
        name: sparse.vstack([first.sums[name], second.sums[name]], "csr") for name in first.sums
    }
    return GroupStatistics(sums, np.concatenate([first.sizes, second.sizes]))


def select_current_groups(run: Run, statistics: GroupStatistics) -> tuple[GroupStatistics, Labels]:
    """Return the groups that still belong to a cluster of `run`, and that cluster's index."""
    profile_lists = [run.profile_indices[cluster.id] for cluster in run.clusters]
    rows = np.array([profile for profiles in profile_lists for profile in profiles], np.intp)
    sums = {name: matrix[rows] for name, matrix in statistics.sums.items()}
    cluster_indices = np.repeat(np.arange(len(profile_lists)), list(map(len, profile_lists)))
    return GroupStatistics(sums, statistics.sizes[rows]), cluster_indices
