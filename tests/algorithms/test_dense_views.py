"""The weights of dense views, the discriminant of an encoder, and the neighbour graph in EM."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from leiju.algorithms.arrays import encode_one_hot
from leiju.algorithms.features import Features, combine_views
from leiju.algorithms.mixture import Mixture, MixtureModel
from leiju.algorithms.neighbours import symmetrize_graph
from leiju.algorithms.separation import fit_discriminant
from leiju.algorithms.weighting import normalize_vectors

LABELS = np.arange(240) % 4
MEMBERSHIPS = encode_one_hot(LABELS, 4)
WEIGHTS = np.ones(len(LABELS), np.float32)

seeds = st.integers(0, 2**16)
quick = settings(derandomize=True, max_examples=15)


def create_view(rng, separation):
    vectors = separation * np.eye(16)[LABELS] + rng.standard_normal((len(LABELS), 16))
    return normalize_vectors(vectors).astype(np.float32)


def create_mixture(rng, views):
    counts = sparse.csr_array(rng.poisson(0.3 + np.tile(MEMBERSHIPS, 2) / 2).astype(np.float32))
    offsets = tuple(range(16, 16 * len(views), 16))
    return Mixture(Features(counts, np.hstack(views), offsets), WEIGHTS, use_centroid_norms=True)


@quick
@given(seeds)
def test_accurate_view_outweighs_noise_in_either_order(seed):
    rng = np.random.default_rng(seed)
    views = [create_view(rng, 3), np.zeros((240, 16), np.float32), create_view(rng, 0)]
    forward, backward = (
        create_mixture(np.random.default_rng(seed), ordered).fit_dense_weights(MEMBERSHIPS)
        for ordered in (views, views[::-1])
    )
    assert forward[0] > 1.5 * forward[2]
    assert forward[1] == 0
    np.testing.assert_allclose(forward, backward[::-1], rtol=1e-3)


@quick
@given(seeds)
def test_noise_alone_gets_a_negligible_weight(seed):
    rng = np.random.default_rng(seed)
    [weight] = create_mixture(rng, [create_view(rng, 0)]).fit_dense_weights(MEMBERSHIPS)
    assert weight < 0.5


def test_model_follows_the_view_with_the_higher_weight():
    vectors = np.array([[1, 0, 1, 0], [0, 1, 0, 1]], np.float32)
    row = Features(sparse.csr_array((1, 1)), np.array([[1, 0, 0, 1]], np.float32), (2,))
    parameters = np.ones((1, 2)), np.ones(1), vectors, np.ones(2)
    for dense_weights, expected_label in (([3, 1], 0), ([1, 3], 1)):
        model = MixtureModel.from_counts(*parameters, [2], dense_weights)
        assert model.predict_memberships(row).argmax() == expected_label


@quick
@given(seeds)
def test_discriminant_amplifies_the_separating_columns_and_keeps_the_norm(seed):
    vectors = create_view(np.random.default_rng(seed), 6)
    matrix = fit_discriminant(vectors, WEIGHTS)
    assert matrix.diagonal()[:4].mean() > matrix.diagonal()[4:].mean()
    np.testing.assert_allclose(np.linalg.norm(vectors @ matrix), np.linalg.norm(vectors), 1e-4)


def test_discriminant_of_repeated_vectors_is_finite():
    assert np.isfinite(fit_discriminant(MEMBERSHIPS, WEIGHTS)).all()


def test_stored_column_factors_equal_a_diagonal_matrix():
    views = {"words": sparse.csr_array(MEMBERSHIPS), "encoder": MEMBERSHIPS}
    factors = np.arange(4, dtype=np.float32)
    by_column, by_matrix = (
        combine_views(views, dict.fromkeys(views, 2), {"words": np.ones(4)}, {"encoder": values})
        for values in (factors, np.diag(factors))
    )
    np.testing.assert_array_equal(by_column.dense, by_matrix.dense)


def test_graph_moves_a_row_without_features_to_its_neighbours():
    counts = sparse.csr_array(np.array([[1, 0], [1, 0], [0, 1], [0, 1], [0, 0]], np.float32))
    neighbours = sparse.csr_array(np.eye(5, dtype=np.float32)[[1, 0, 3, 2, 3]])
    graph = symmetrize_graph(neighbours, WEIGHTS[:5])
    memberships = encode_one_hot(np.array([0, 0, 1, 1, 0]), 2)
    for edges, expected_label in ((None, 0), (graph, 1)):
        mixture = Mixture(counts, np.ones(5, np.float32), edges)
        assert mixture.refine_memberships(memberships, 3)[4].argmax() == expected_label
