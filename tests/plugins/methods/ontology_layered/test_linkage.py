import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import cdist, pdist

from leiju_plugins.methods.ontology_layered.linkage import compute_average_linkage


@given(st.integers(0, 2**32 - 1), st.integers(2, 25))
def test_sizes_equal_repeated_rows_in_scipy(seed, row_count):
    rng = np.random.default_rng(seed)
    points, sizes = rng.random((row_count, 3)), rng.integers(1, 4, row_count)
    dendrogram = compute_average_linkage(-cdist(points, points), sizes)
    tree = linkage(pdist(np.repeat(points, sizes, 0)), "average")
    np.testing.assert_allclose(-dendrogram.similarities, tree[1 - row_count :, 2])
    cluster_count = rng.integers(1, row_count + 1)
    expected = cut_tree(tree, cluster_count).ravel()
    assert np.repeat(dendrogram.cut_tree(cluster_count), sizes).tolist() == expected.tolist()


@given(st.integers(0, 2**32 - 1))
def test_ties_still_give_every_count(seed):
    similarity = np.random.default_rng(seed).integers(0, 2, (12, 12)) / 10
    dendrogram = compute_average_linkage(similarity + similarity.T, np.ones(12))
    assert [len(set(dendrogram.cut_tree(cluster_count))) for cluster_count in range(1, 13)] == list(
        range(1, 13)
    )


def test_the_widest_gap_finds_separate_groups():
    points = np.array([[0, 0], [0, 0.1], [5, 0], [5, 0.2], [2.5, 4.3], [2.6, 4.3]])
    assert compute_average_linkage(-cdist(points, points), np.ones(6)).find_largest_gap(5) == 3
    assert compute_average_linkage(np.ones((4, 4)), np.ones(4)).find_largest_gap(5) == 1


def test_the_widest_gap_does_not_only_cut_off_an_outlier():
    points = np.array([[0], [0.1], [0.2], [5], [5.1], [5.2], [100]])
    assert compute_average_linkage(-cdist(points, points), np.ones(7)).find_largest_gap(5) == 3
