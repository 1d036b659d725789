from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from leiju.algorithms.arrays import encode_one_hot
from leiju.algorithms.embedding import compute_lsa
from leiju.algorithms.merging import iter_merges
from leiju.algorithms.mixture import Mixture, apply_smoothing

seeds = st.integers(0, 2**16)


@given(seeds)
def test_leave_one_out_score_equals_a_model_fitted_without_the_row(seed):
    rng = np.random.default_rng(seed)
    rows = rng.integers(0, 3, (12, 7)).astype(np.float32)
    memberships = encode_one_hot(rng.integers(0, 3, 12), 3)
    mixture = Mixture(sparse.csr_array(rows), np.ones(12, np.float32))
    counts = apply_smoothing(rows.T @ memberships, mixture.smoothing)
    scores = mixture._compute_leave_one_out_scores(memberships, counts, np.ones(7, np.float32))
    for row in range(12):
        others = np.arange(12) != row
        held_out_counts = apply_smoothing(rows[others].T @ memberships[others], mixture.smoothing)
        np.testing.assert_allclose(
            scores[row], rows[row] @ np.log(held_out_counts / held_out_counts.sum(0)), 1e-3
        )


def test_cluster_specific_feature_outweighs_an_evenly_distributed_one():
    labels = np.arange(40) % 2
    rows = np.column_stack([labels == 0, labels == 1, np.arange(40) < 20]).astype(np.float32)
    memberships = encode_one_hot(labels, 2)
    mixture = Mixture(sparse.csr_array(rows), np.ones(40, np.float32))
    topic, _, phrasing = mixture.compute_feature_weights(memberships, rows.T @ memberships, 0.4)
    assert topic > 1.5 * phrasing


@given(seeds)
def test_each_merge_joins_the_pair_with_the_highest_linkage(seed):
    asymmetric = np.random.default_rng(seed).random((6, 6))
    affinity = asymmetric + asymmetric.T
    steps = list(iter_merges(affinity))
    assert [labels.max() for labels in steps] == [5, 4, 3, 2, 1, 0]
    for before, after in pairwise(steps):
        groups = np.eye(before.max() + 1)[before]
        adjacency = groups.T @ affinity @ groups
        linkage = np.triu(adjacency / np.outer(adjacency.sum(1), adjacency.sum(1)), 1)
        pair = np.unravel_index(linkage.argmax(), linkage.shape)
        assert len(set(after[np.isin(before, pair)])) == 1


@given(seeds)
def test_lsa_preserves_the_inner_products_of_a_low_rank_matrix(seed):
    rng = np.random.default_rng(seed)
    rows = (rng.standard_normal((30, 3)) @ rng.standard_normal((3, 20))).astype(np.float32)
    vectors = compute_lsa(sparse.csr_array(rows), 5, rng)
    np.testing.assert_allclose(vectors @ vectors.T, rows @ rows.T, atol=0.05)
