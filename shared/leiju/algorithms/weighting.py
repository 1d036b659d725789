"""TF-IDF weighting, scaling and L2 normalization."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Sparse


def replace_values(matrix: Sparse, values: Floats) -> Sparse:
    """Return `matrix` with new `values`. The index arrays are shared: sort neither in place."""
    return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def compute_document_frequency(counts: Sparse, weights: Floats) -> Floats:
    """Return, for each column, the sum of `weights` over the rows that have an entry in it."""
    return np.asarray(weights @ replace_values(counts, np.ones(counts.nnz, np.float32)))


def fit_idf(counts: Sparse, weights: Floats) -> Floats:
    """Return each column's smoothed IDF: `1 + ln((1 + n) / (1 + document_frequency))`."""
    ratio = (1 + weights.sum()) / (1 + compute_document_frequency(counts, weights))
    return np.asarray(1 + np.log(ratio), np.float32)


def compute_tfidf(counts: Sparse, idf: Floats) -> Sparse:
    """Return L2-normalized rows of sublinear TF-IDF: `(1 + ln(count)) * idf`."""
    return normalize_rows(replace_values(counts, (1 + np.log(counts.data)) * idf[counts.indices]))


def scale_columns(matrix: Sparse, factors: Floats) -> Sparse:
    """Return the matrix with each column multiplied by its factor."""
    return replace_values(matrix, matrix.data * factors[matrix.indices])


def scale_rows(matrix: Sparse, factors: Floats) -> Sparse:
    """Return the matrix with each row multiplied by its factor."""
    return replace_values(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def compute_row_norms(matrix: Sparse) -> Floats:
    """Return the L2 norm of each row."""
    squares = replace_values(matrix, matrix.data**2) @ np.ones(matrix.shape[1], np.float32)
    return np.asarray(np.sqrt(squares))


def normalize_rows(matrix: Sparse) -> Sparse:
    """L2-normalize each sparse row. Empty rows stay empty."""
    return scale_rows(matrix, 1 / np.maximum(compute_row_norms(matrix), 1e-12))


def normalize_vectors(vectors: Floats) -> Floats:
    """L2-normalize each dense row. Zero rows stay zero."""
    norms = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors / np.maximum(norms, 1e-12)[:, None])


def concatenate_views(matrices: Sequence[Sparse], weights: Sequence[float]) -> Sparse:
    """Scale `matrices` by `weights`, stack them horizontally and L2-normalize the rows."""
    scaled = [
        matrix if weight == 1 else replace_values(matrix, matrix.data * np.float32(weight))
        for matrix, weight in zip(matrices, weights, strict=True)
    ]
    return normalize_rows(sparse.csr_array(sparse.hstack(scaled, format="csr")))
