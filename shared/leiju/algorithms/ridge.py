"""A one-against-all ridge classifier over sparse and dense features."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from leiju.algorithms.arrays import Floats, Labels, encode_one_hot
from leiju.algorithms.features import Features

_PENALTY = 2.5
_DENSE_WEIGHT = 0.3
_MAX_ITERATIONS = 20
_TOLERANCE = 0.02


@dataclass(frozen=True)
class RidgeClassifier:
    """A row's scores sum to 0, and are near 0 if it resembles no training row."""

    columns: Labels
    """The sparse features that occur in the training rows."""
    sparse_weights: Floats
    dense_weights: Floats

    @classmethod
    def fit(cls, features: Features, labels: Labels, class_count: int) -> Self:
        """Solve the dual problem by conjugate gradients."""
        from scipy.sparse.linalg import LinearOperator, cg

        columns = np.unique(features.sparse.indices).astype(np.intp)
        matrix, dense = features.sparse[:, columns], features.dense
        targets = encode_one_hot(labels, class_count) - np.float32(1 / class_count)

        def multiply_kernel(vector: Floats) -> Floats:
            duals = vector.reshape(targets.shape)
            product = matrix @ (matrix.T @ duals) + dense @ (_DENSE_WEIGHT * (dense.T @ duals))
            return np.asarray(product + _PENALTY * duals).ravel()

        kernel = LinearOperator((targets.size, targets.size), multiply_kernel, dtype=np.float32)
        solution, _ = cg(kernel, targets.ravel(), rtol=_TOLERANCE, maxiter=_MAX_ITERATIONS)
        duals = solution.reshape(targets.shape)
        return cls(columns, matrix.T @ duals, _DENSE_WEIGHT * (dense.T @ duals))

    def compute_scores(self, features: Features) -> Floats:
        sparse_scores = features.sparse[:, self.columns] @ self.sparse_weights
        return np.asarray(sparse_scores + features.dense @ self.dense_weights)
