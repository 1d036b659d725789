"""Build the input features of a mixture model from view matrices."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Self

import numpy as np

from leiju.algorithms.arrays import Floats, Labels, Matrix, Sparse
from leiju.algorithms.separation import (
    MAX_SEPARATION_ROWS,
    MIN_SEPARATION_ROWS,
    compute_column_factors,
    compute_dominance,
    fit_discriminant,
)
from leiju.algorithms.threads import map_in_threads
from leiju.algorithms.weighting import (
    compute_row_norms,
    concatenate_views,
    fit_idf,
    replace_values,
    scale_columns,
    scale_rows,
)

# The mixture weights features itself, and full IDF would let rare phrases dominate.
_IDF_POWER = 0.3
_MIN_PARALLEL_NONZEROS = 500_000


@dataclass(frozen=True)
class Features:
    """Sparse count features and dense embeddings. A text without an embedding has a zero row."""

    sparse: Sparse
    dense: Floats
    dense_offsets: tuple[int, ...] = ()
    """The first column in `dense` of each view after the first."""

    def split_dense(self) -> list[Floats]:
        """Return the columns of each dense view."""
        return np.split(self.dense, self.dense_offsets, axis=1)

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: Labels | slice) -> Self:
        return type(self)(self.sparse[rows], self.dense[rows], self.dense_offsets)


def fit_damping(views: Mapping[str, Matrix], weights: Floats) -> dict[str, Floats]:
    """Return each sparse view's column factors, which reduce `idf` to `idf ** _IDF_POWER`."""
    return {
        name: fit_idf(view, weights) ** (_IDF_POWER - 1)
        for name, view in views.items()
        if not isinstance(view, np.ndarray)
    }


def fit_dense_factors(
    views: Mapping[str, Matrix],
    view_weights: Mapping[str, float],
    component_scales: Mapping[str, Floats],
    weights: Floats,
) -> dict[str, Floats]:
    """Return a square matrix that transforms each view in `component_scales` with enough rows.

    It amplifies the directions that separate the view's clusters. If the view dominates the others,
    it also raises its weight and reverts its whitening, by the factors in `component_scales`.
    """
    factors = {}
    for name, scales in component_scales.items():
        rows = np.flatnonzero(views[name].any(1))
        if len(rows) < MIN_SEPARATION_ROWS:
            continue
        rows = rows[np.linspace(0, len(rows) - 1, min(len(rows), MAX_SEPARATION_ROWS), dtype=int)]
        others = {other: view[rows] for other, view in views.items() if other != name}
        unit_damping = {
            other: np.ones(view.shape[1], np.float32)
            for other, view in others.items()
            if not isinstance(view, np.ndarray)
        }
        reference, vectors = (
            combine_views(others, view_weights, unit_damping, {}),
            views[name][rows],
        )
        dominance = compute_dominance(
            vectors * scales, reference.sparse, reference.dense, weights[rows]
        )
        column_factors = compute_column_factors(vectors, scales, dominance)
        factors[name] = column_factors[:, None] * fit_discriminant(
            vectors * column_factors, weights[rows]
        )
    return factors


def combine_views(
    views: Mapping[str, Matrix],
    view_weights: Mapping[str, float],
    damping: Mapping[str, Floats],
    dense_factors: Mapping[str, Floats],
) -> Features:
    """Concatenate `views`, scaled by `view_weights` and by the column factors of each."""
    is_large = sum(views[name].size for name in damping) > _MIN_PARALLEL_NONZEROS
    damped = map_in_threads(
        lambda name: _apply_damping(views[name], damping[name]), list(damping), is_large
    )
    sparse_features = concatenate_views(damped, [view_weights[name] for name in damping])
    dense_blocks = [np.zeros((sparse_features.shape[0], 0), np.float32)]
    dense_blocks += [
        _apply_dense_factors(view, view_weights[name] * dense_factors.get(name, 1))
        for name, view in views.items()
        if name not in damping
    ]
    offsets = tuple(accumulate(block.shape[1] for block in dense_blocks[1:-1]))
    return Features(sparse_features, np.hstack(dense_blocks), offsets)


def _apply_dense_factors(view: Floats, factors: Floats | float) -> Floats:
    # A stored run may have a factor for each column instead of a matrix.
    if isinstance(factors, np.ndarray) and factors.ndim == 2:
        return np.asarray(view @ factors)
    return np.asarray(view * factors)


def _apply_damping(view: Sparse, factors: Floats) -> Sparse:
    # A multinomial mixture requires non-negative values.
    damped = scale_columns(replace_values(view, np.maximum(view.data, 0)), factors)
    return scale_rows(
        damped, compute_row_norms(view) / np.maximum(compute_row_norms(damped), 1e-12)
    )
