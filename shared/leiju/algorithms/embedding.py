"""Latent semantic analysis (LSA): a low-rank dense embedding of a sparse matrix."""

import numpy as np

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.algorithms.keyed_random import draw_keyed_uniform

_OVERSAMPLING_DIMENSIONS = 10


def compute_lsa(
    matrix: Sparse,
    dimensions: int,
    rng: np.random.Generator,
    power_iterations: int = 2,
    row_keys: Labels | None = None,
) -> Floats:
    """Return `U @ S` of the truncated SVD of `matrix`, by randomized SVD (Halko et al., 2011).

    With `row_keys`, the random sketch depends on them instead of on the column order.
    """
    sketch_width = min(dimensions + _OVERSAMPLING_DIMENSIONS, *matrix.shape)
    sketch = (
        rng.standard_normal((matrix.shape[1], sketch_width), np.float32)
        if row_keys is None
        else matrix.T @ (draw_keyed_uniform(row_keys, sketch_width, rng) - 0.5)
    )
    basis = _orthonormalize_columns(matrix @ sketch)
    for _ in range(power_iterations):
        basis = _orthonormalize_columns(matrix @ (matrix.T @ basis))
    projected = matrix.T @ basis
    eigenvalues, eigenvectors = np.linalg.eigh(projected.T @ projected)
    scaled = eigenvectors * np.sqrt(np.maximum(eigenvalues, 0))
    return np.asarray(basis @ scaled[:, ::-1][:, :dimensions])


def _orthonormalize_columns(columns: Floats) -> Floats:
    # Eigendecomposition of the Gram matrix is several times faster than QR on a tall matrix, and
    # accurate enough for initialization.
    eigenvalues, eigenvectors = np.linalg.eigh((columns.T @ columns).astype(np.float64))
    keep_mask = eigenvalues > max(eigenvalues[-1] * 1e-6, 1e-20)
    return np.asarray(
        columns @ (eigenvectors[:, keep_mask] / np.sqrt(eigenvalues[keep_mask])).astype(np.float32)
    )
