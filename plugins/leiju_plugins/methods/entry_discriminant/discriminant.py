"""Distance discriminant analysis: Mahalanobis distances, each class with its own covariance.

A class has fewer rows than there are dimensions, so its covariance alone would be singular. It is
estimated as if the class had `shrinkage` more rows that vary like all the classes together.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Floats, Labels, build_indicator_matrix, group_rows_by_label

# The weight of the scaled identity matrix in the pooled covariance.
_IDENTITY_SHRINKAGE = 0.5
_MIN_VARIANCE = 1e-6
# A large input never fully converges, so iterations are limited to _ROW_BUDGET / row count.
_ITERATION_RANGE = (5, 50)
_ROW_BUDGET = 150_000
# Above this class count, a row is compared only with the classes whose means are nearest.
_MAX_EXHAUSTIVE_CLASSES = 32
_CANDIDATE_CLASS_COUNT = 10


@dataclass(frozen=True)
class Gaussian:
    """One class's size, mean, and the matrix that transforms its covariance to the identity."""

    size: int
    degrees_of_freedom: float
    """The divisor of its scatter matrix."""
    mean: Floats
    whitening_matrix: Floats

    @property
    def log_determinant(self) -> float:
        return float(-2 * np.log(self.whitening_matrix.diagonal()).sum())

    def whiten_vectors(self, vectors: Floats) -> Floats:
        """Return coordinates in which this class's Mahalanobis distance is the Euclidean one."""
        return np.asarray((vectors - self.mean) @ self.whitening_matrix)

    def compute_squared_distances(self, vectors: Floats) -> Floats:
        """Return each row's squared Mahalanobis distance to the mean."""
        whitened = self.whiten_vectors(vectors)
        return np.asarray(np.einsum("ij,ij->i", whitened, whitened))

    def compute_leave_one_out_distances(self, squared_distances: Floats) -> Floats:
        """Convert the members' `squared_distances` to leave-one-out squared distances.

        Removing a row is a rank-one update of the scatter, so the Sherman-Morrison formula is
        exact.
        """
        if self.size < 2:
            return squared_distances
        size_ratio, leverage = (
            self.size / (self.size - 1),
            squared_distances / self.degrees_of_freedom,
        )
        denominator = np.maximum(1 - size_ratio * leverage, 1e-6)
        return np.asarray((self.degrees_of_freedom - 1) * size_ratio**2 * leverage / denominator)


def estimate_gaussians(vectors: Floats, labels: Labels, shrinkage: float) -> list[Gaussian]:
    """Return a Gaussian for each class. `labels` must be consecutive integers from 0."""
    sizes = np.bincount(labels)
    means = (
        build_indicator_matrix(labels, len(sizes)).T @ vectors.astype(np.float64) / sizes[:, None]
    )
    residuals = vectors - means[labels]
    prior = shrinkage * compute_pooled_covariance(residuals, len(sizes))
    gaussians = []
    for label, size in enumerate(sizes.tolist()):
        class_residuals, degrees_of_freedom = residuals[labels == label], size - 1 + shrinkage
        cholesky_factor = np.linalg.cholesky(
            (class_residuals.T @ class_residuals + prior) / degrees_of_freedom
        )
        gaussians.append(
            Gaussian(size, degrees_of_freedom, means[label], np.linalg.inv(cholesky_factor).T)
        )
    return gaussians


def compute_pooled_covariance(residuals: Floats, class_count: int) -> Floats:
    """Return the within-class covariance, shrunk towards the identity to keep it invertible."""
    pooled = residuals.T @ residuals / max(len(residuals) - class_count, 1)
    variance = max(pooled.trace() / len(pooled), _MIN_VARIANCE)
    return np.asarray(
        (1 - _IDENTITY_SHRINKAGE) * pooled + _IDENTITY_SHRINKAGE * variance * np.eye(len(pooled))
    )


@dataclass(frozen=True)
class Discriminant:
    """A classifier that assigns each row to the class with the lowest cost."""

    shrinkage: float
    is_bias_corrected: bool = False
    """Use leave-one-out distances, and add each class's log-determinant to its cost.

    Otherwise each row biases its own class's estimate, and a high-variance class attracts all rows.
    """

    def compute_costs(self, vectors: Floats, labels: Labels) -> Floats:
        """Return squared distances plus any bias correction, or inf for a non-candidate class."""
        gaussians = estimate_gaussians(vectors, labels, self.shrinkage)
        costs = np.full((len(vectors), len(gaussians)), np.inf)
        for label, rows in enumerate(_find_candidate_rows(vectors, labels, gaussians)):
            costs[rows, label] = gaussians[label].compute_squared_distances(vectors[rows])
        if self.is_bias_corrected:
            for label, gaussian in enumerate(gaussians):
                costs[labels == label, label] = gaussian.compute_leave_one_out_distances(
                    costs[labels == label, label]
                )
            log_determinants = np.array([gaussian.log_determinant for gaussian in gaussians])
            costs += log_determinants - log_determinants.min()
        return costs

    def reassign_labels(
        self, vectors: Floats, labels: Labels, fixed_mask: NDArray[np.bool_]
    ) -> Labels:
        """Reassign rows outside `fixed_mask` until convergence, without emptying a class."""
        rows, visited_states = np.arange(len(labels)), set[bytes]()
        max_iterations = np.clip(_ROW_BUDGET // len(labels), *_ITERATION_RANGE)
        # Labels can cycle, so stop at any repeated state.
        while (
            len(visited_states) < max_iterations
            and (state := labels.tobytes()) not in visited_states
        ):
            visited_states.add(state)
            costs = self.compute_costs(vectors, labels)
            current_costs = costs[rows, labels]
            keep_mask = fixed_mask | (current_costs <= costs.min(1))
            for members in group_rows_by_label(labels):
                if not keep_mask[members].any():
                    keep_mask[members[current_costs[members].argmin()]] = True
            labels = np.where(keep_mask, labels, costs.argmin(1))
        return labels


def _find_candidate_rows(
    vectors: Floats, labels: Labels, gaussians: list[Gaussian]
) -> list[Labels | slice]:
    """Return, for each class, the rows whose distance to it must be computed."""
    if len(gaussians) <= _MAX_EXHAUSTIVE_CLASSES:
        return [slice(None)] * len(gaussians)
    means = np.array([gaussian.mean for gaussian in gaussians])
    distances = (means**2).sum(1) - 2 * vectors @ means.T
    distances[np.arange(len(labels)), labels] = -np.inf
    nearest = np.argpartition(distances, _CANDIDATE_CLASS_COUNT)[:, :_CANDIDATE_CLASS_COUNT]
    return [indices // _CANDIDATE_CLASS_COUNT for indices in group_rows_by_label(nearest.ravel())]
