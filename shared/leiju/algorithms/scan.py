"""A scan statistic: find the neighbourhoods of texts in which a later batch is over-represented."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse

SIGNIFICANCE_LEVEL = 0.05
_PERMUTATION_COUNT = 199
_NEIGHBOURHOOD_SIZES = np.array([4, 6, 9, 13, 20, 30, 45, 70, 100])
_MAX_CENTER_COUNT = 2000
_BLOCK_CENTERS = 250
# A center is replaced by the mean of its nearest texts, since one short text is a noisy query.
_SMOOTHING_NEIGHBOURS = 12

type Mask = NDArray[np.bool_]


class NeighbourhoodScan:
    """Tests the nearest neighbours of new texts, at several sizes, for an excess of new ones.

    The critical value comes from permuting the batches among rows, so it allows for both batch
    sizes and for the number and overlap of the neighbourhoods. The texts must be in random order.
    """

    def __init__(
        self,
        matrix: Sparse,
        vectors: Floats,
        row_numbers: Labels,
        is_new: Mask,
        rng: np.random.Generator,
    ) -> None:
        from scipy.special import bdtrc

        self._is_new = is_new
        self._sizes = _NEIGHBOURHOOD_SIZES[len(is_new) // 2 >= _NEIGHBOURHOOD_SIZES]
        self._centers = np.flatnonzero(is_new)[:_MAX_CENTER_COUNT]
        self._neighbours = np.vstack(
            [
                _find_neighbours(matrix, vectors, row_numbers, block, int(self._sizes[-1]))
                for start in range(0, len(self._centers), _BLOCK_CENTERS)
                for block in [self._centers[start : start + _BLOCK_CENTERS]]
            ]
        )
        counts = np.minimum(np.arange(self._sizes[-1] + 1), self._sizes[:, None])
        tails = bdtrc(counts - 1, self._sizes[:, None], is_new.mean())
        self._surprisals = -np.log(np.maximum(tails, 1e-300))
        _, first_records, row_indices = np.unique(
            row_numbers, return_index=True, return_inverse=True
        )
        null_maxima = sorted(
            self._score_neighbourhoods(rng.permutation(is_new[first_records])[row_indices]).max()
            for _ in range(_PERMUTATION_COUNT)
        )
        self._critical_value = null_maxima[-round(SIGNIFICANCE_LEVEL * (_PERMUTATION_COUNT + 1))]
        self.is_significant = np.zeros(len(is_new), np.bool_)
        """Whether each text is the center of a significant neighbourhood."""
        scores = self._score_neighbourhoods(is_new).max(1)
        self.is_significant[self._centers] = scores > self._critical_value

    def find_excess(self, is_explained: Mask) -> Labels | None:
        """Return the most significant neighbourhood apart from `is_explained`, if there is one."""
        is_open = self._is_new & ~is_explained
        scores = self._score_neighbourhoods(is_open) * is_open[self._centers, None]
        center, size_index = np.unravel_index(scores.argmax(), scores.shape)
        if scores[center, size_index] <= self._critical_value:
            return None
        members = np.append(
            self._neighbours[center, : self._sizes[size_index]], self._centers[center]
        )
        return np.asarray(members[~is_explained[members]])

    def _score_neighbourhoods(self, is_new: Mask) -> Floats:
        """Return -log of the binomial tail for each center (row) and size (column)."""
        starts = np.append(0, self._sizes[:-1])
        counts = np.add.reduceat(is_new[self._neighbours], starts, 1, dtype=np.int16).cumsum(1)
        return np.asarray(self._surprisals[np.arange(len(self._sizes)), counts])


def _find_neighbours(
    matrix: Sparse, vectors: Floats, row_numbers: Labels, centers: Labels, count: int
) -> Labels:
    """Return the `count` nearest texts of each center, nearest first, apart from its own row."""

    def compute_similarities(weights: Sparse) -> Floats:
        products = matrix @ (weights @ matrix).T.toarray(order="C")
        return np.asarray(products.T + (weights @ vectors) @ vectors.T)

    def build_mean_matrix(columns: Labels) -> Sparse:
        values = np.full(columns.size, 1 / columns.shape[1], np.float32)
        offsets = np.arange(len(columns) + 1) * columns.shape[1]
        return sparse.csr_array((values, columns.ravel(), offsets), (len(columns), len(vectors)))

    similarities = compute_similarities(build_mean_matrix(centers[:, None]))
    nearest = _select_largest(similarities, min(_SMOOTHING_NEIGHBOURS, count))
    similarities = compute_similarities(build_mean_matrix(nearest))
    similarities[row_numbers[centers, None] == row_numbers] = -np.inf
    return _select_largest(similarities, count)


def _select_largest(values: Floats, count: int) -> Labels:
    """Return the columns of each row's `count` largest values, the largest first."""
    columns = np.argpartition(-values, count - 1, axis=1)[:, :count]
    order = np.argsort(-np.take_along_axis(values, columns, 1), axis=1, kind="stable")
    return np.take_along_axis(columns, order, 1)
