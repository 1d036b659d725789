"""64-bit hash keys of titles and names, for vectorized matching of millions of them.

Packs store these keys, so changing the hash function requires a new pack format.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.ragged import Integers, compute_offsets
from leiju.text.normalization import normalize_text, to_code_points

type Keys = NDArray[np.uint64]

_HASH_BASE = 0x9E3779B97F4A7C15
_HASH_BASE_INVERSE = pow(_HASH_BASE, -1, 2**64)


class RollingHash:
    """A polynomial rolling hash of code points modulo 2**64, which hashes any span in O(1)."""

    def __init__(self, code_points: NDArray[np.uint32]) -> None:
        self._sums = np.zeros(len(code_points) + 1, np.uint64)
        np.cumsum(
            np.full(len(code_points), _HASH_BASE, np.uint64).cumprod() * code_points,
            out=self._sums[1:],
        )
        self._shifts = np.full(len(code_points) + 1, _HASH_BASE_INVERSE, np.uint64).cumprod()

    def hash_spans(self, starts: Integers, ends: Integers) -> Keys:
        return np.asarray((self._sums[ends] - self._sums[starts]) * self._shifts[starts])


def hash_names(names: Sequence[str]) -> Keys:
    """Return keys that ignore script, width and case."""
    offsets = compute_offsets(list(map(len, names)))
    return RollingHash(to_code_points(normalize_text("".join(names)))).hash_spans(
        offsets[:-1], offsets[1:]
    )


def find_key_indices(keys: Keys, table: Keys) -> Integers:
    """Return the index of the first occurrence of each key in the sorted `table`, or -1."""
    if not len(table):
        return np.full(len(keys), -1)
    # Sorted queries have better cache locality, and are several times faster.
    order = np.argsort(keys)
    indices = np.empty(len(keys), np.intp)
    indices[order] = np.searchsorted(table, keys[order]).clip(max=len(table) - 1)
    return np.where(table[indices] == keys, indices, -1)
