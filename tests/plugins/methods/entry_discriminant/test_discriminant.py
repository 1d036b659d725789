import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, mahalanobis

from leiju_plugins.methods.entry_discriminant.discriminant import (
    Discriminant,
    compute_pooled_covariance,
    estimate_gaussians,
)

RNG = np.random.default_rng(0)
LABELS = np.repeat([0, 1, 2], [12, 7, 2])
VECTORS = RNG.normal(size=(21, 4)) @ RNG.normal(size=(4, 4)) + LABELS[:, None]


def compute_scatter(rows):
    return (rows - rows.mean(0)).T @ (rows - rows.mean(0))


def compute_prior(shrinkage):
    means = np.array([VECTORS[label == LABELS].mean(0) for label in range(3)])
    return shrinkage * compute_pooled_covariance(VECTORS - means[LABELS], 3)


def test_distances_equal_analytic_values():
    # The covariance is diag(8/3, 2/3). Pooled and shrunk, it is diag(13/6, 7/6).
    vectors = np.array([[2.0, 0], [-2, 0], [0, 1], [0, -1]])
    (unshrunk,), (shrunk,) = (
        estimate_gaussians(vectors, np.zeros(4, int), shrinkage) for shrinkage in (0, 3)
    )
    assert unshrunk.compute_squared_distances(np.array([[4.0, 1]])) == pytest.approx(6 + 1.5)
    assert shrunk.compute_squared_distances(np.array([[4.0, 1]])) == pytest.approx(
        192 / 29 + 12 / 11
    )


def test_without_shrinkage_it_equals_scipy_on_the_sample_covariance():
    vectors, labels = VECTORS[:19], LABELS[:19]
    for label, gaussian in enumerate(estimate_gaussians(vectors, labels, 0)):
        members = vectors[labels == label]
        inverse = np.linalg.inv(np.cov(members.T))
        expected = [mahalanobis(row, members.mean(0), inverse) ** 2 for row in vectors]
        assert gaussian.compute_squared_distances(vectors) == pytest.approx(expected)
        whitened = gaussian.whiten_vectors(members)
        assert cdist(whitened, whitened) == pytest.approx(
            cdist(members, members, "mahalanobis", VI=inverse)
        )
        assert gaussian.log_determinant == pytest.approx(-np.linalg.slogdet(inverse)[1])


@pytest.mark.parametrize("row", [0, 15, 20])
def test_leaving_a_row_out_equals_estimating_without_it(row):
    other_members = VECTORS[(LABELS[row] == LABELS) & (np.arange(21) != row)]
    inverse = np.linalg.inv(
        (compute_scatter(other_members) + compute_prior(5)) / (len(other_members) - 1 + 5)
    )
    gaussian = estimate_gaussians(VECTORS, LABELS, 5)[LABELS[row]]
    actual = gaussian.compute_leave_one_out_distances(
        gaussian.compute_squared_distances(VECTORS[[row]])
    )
    assert actual == pytest.approx(mahalanobis(VECTORS[row], other_members.mean(0), inverse) ** 2)


@pytest.mark.parametrize("is_bias_corrected", [False, True])
def test_a_row_joins_the_class_whose_shape_it_fits_unless_it_is_fixed(is_bias_corrected):
    rng = np.random.default_rng(0)
    long, round_ = rng.normal(0, [6, 0.2], (200, 2)), rng.normal([9, 3], 0.2, (200, 2))
    vectors, start = np.vstack([long, round_, [[9, 0]]]), np.repeat([0, 1], [200, 201])
    discriminant = Discriminant(2, is_bias_corrected)
    assert discriminant.reassign_labels(vectors, start, np.zeros(401, bool)).tolist() == [
        *start[:-1],
        0,
    ]
    assert discriminant.reassign_labels(vectors, start, np.arange(401) == 400)[-1] == 1


@given(
    st.lists(st.integers(1, 3), min_size=1, max_size=5), st.sampled_from([0, 1, 1e3]), st.booleans()
)
def test_tiny_and_identical_classes_stay_finite_and_none_is_emptied(
    sizes, spread, is_bias_corrected
):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    vectors = spread * np.random.default_rng(len(labels)).normal(size=(len(labels), 30))
    discriminant = Discriminant(2, is_bias_corrected)
    assert np.isfinite(discriminant.compute_costs(vectors, labels)).all()
    assert set(discriminant.reassign_labels(vectors, labels, np.zeros(len(labels), bool))) == set(
        labels
    )


def test_candidate_pruning_keeps_the_two_nearest_classes():
    rng, labels = np.random.default_rng(0), np.arange(400) % 80
    vectors = 3 * rng.normal(size=(80, 6))[labels] + rng.normal(size=(400, 6))
    exact = np.column_stack(
        [
            gaussian.compute_squared_distances(vectors)
            for gaussian in estimate_gaussians(vectors, labels, 200)
        ]
    )
    costs = Discriminant(200).compute_costs(vectors, labels)
    assert np.isinf(costs).mean() > 0.8
    assert np.sort(costs)[:, :2] == pytest.approx(np.sort(exact)[:, :2])
