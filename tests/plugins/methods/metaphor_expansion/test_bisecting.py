import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from leiju_plugins.methods.metaphor_expansion.bisecting import bisect_clusters, fit_lloyd_kmeans


def compute_squared_error(rows, weights, groups):
    centroids = [np.average(rows[group], 0, weights[group]) for group in groups]
    return sum(
        weights[group] @ ((rows[group] - centroid) ** 2).sum(1)
        for group, centroid in zip(groups, centroids, strict=True)
    )


def bisect_naively(rows, weights, cluster_count, split_in_two):
    """The paper's algorithm: in each iteration, try every split and compute the total error."""
    groups = [np.arange(len(rows))]
    while len(groups) < cluster_count:
        trials = [
            [
                *groups[:i],
                *groups[i + 1 :],
                group[split_in_two(group) == 0],
                group[split_in_two(group) == 1],
            ]
            for i, group in enumerate(groups)
            if len(group) > 1
        ]
        groups = min(trials, key=lambda trial: compute_squared_error(rows, weights, trial))
    return sorted(group.tolist() for group in groups)


def list_groups(labels):
    return sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))


def create_splitter(rows, weights):
    return lambda members: fit_lloyd_kmeans(
        rows[members], weights[members], 2, np.random.default_rng(0), 5
    )


@given(st.integers(0, 999), st.integers(1, 12), st.booleans())
def test_bisecting_equals_the_papers_loop(seed, cluster_count, as_sparse):
    rng = np.random.default_rng(seed)
    rows, weights = rng.random((12, 3)), rng.integers(1, 4, 12).astype(float)
    split_in_two = create_splitter(rows, weights)
    labels = bisect_clusters(
        sparse.csr_array(rows) if as_sparse else rows, weights, cluster_count, split_in_two
    )
    assert list_groups(labels) == bisect_naively(rows, weights, cluster_count, split_in_two)


def test_the_split_that_gains_most_wins_over_the_cluster_with_most_error():
    cloud, pairs = 100 + 3 * np.eye(8), np.repeat([[0], [1.5]], 2, 0) * np.ones(8)
    rows, weights = np.vstack([cloud, pairs]), np.ones(12)
    assert compute_squared_error(rows, weights, [np.arange(8)]) > compute_squared_error(
        rows, weights, [np.arange(8, 12)]
    )
    labels = bisect_clusters(rows, weights, 3, create_splitter(rows, weights))
    assert list_groups(labels) == [list(range(8)), [8, 9], [10, 11]]


@given(st.lists(st.integers(0, 2), min_size=4, max_size=9), st.integers(1, 4), st.booleans())
def test_no_cluster_is_empty_even_where_rows_are_equal(values, cluster_count, use_cosine):
    rows = np.array(values, float)[:, None]
    labels = fit_lloyd_kmeans(
        rows, np.ones(len(rows)), cluster_count, np.random.default_rng(0), 2, use_cosine=use_cosine
    )
    assert set(labels) == set(range(cluster_count))
