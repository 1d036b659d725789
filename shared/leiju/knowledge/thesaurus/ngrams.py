"""Count the Chinese characters and character pairs of words."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.algorithms.arrays import Sparse
from leiju.algorithms.ragged import Integers, find_run_starts

# Each fits 16 bits, so that a pair and a column fit 64.
_FIRST_CODE_POINT, _LAST_CODE_POINT = 0x3400, 0x9FFF


@dataclass(frozen=True)
class NgramCounts:
    """`counts` has a row for each of the ascending `keys`, which pack one or two code points."""

    keys: NDArray[np.uint32]
    counts: Sparse

    @classmethod
    def from_code_points(
        cls, code_points: NDArray[np.uint32], columns: Integers, column_count: int
    ) -> Self:
        """Count each n-gram in the column of its first character. Other characters end n-grams."""
        is_han = (code_points >= _FIRST_CODE_POINT) & (code_points <= _LAST_CODE_POINT)
        unigram_cells = code_points.astype(np.uint64) << 32 | columns.astype(np.uint64)
        bigram_cells = code_points[1:].astype(np.uint64) << 48 | unigram_cells[:-1]
        cells = np.concatenate([unigram_cells[is_han], bigram_cells[is_han[:-1] & is_han[1:]]])
        cells.sort()
        run_starts = find_run_starts(cells)
        values, cells = np.diff(run_starts, append=len(cells)), cells[run_starts]
        keys = (cells >> 32).astype(np.uint32)
        offsets = np.append(find_run_starts(keys), len(cells)).astype(np.int32)
        counts = sparse.csr_array(
            (values.astype(np.float32), cells.astype(np.int32), offsets),
            shape=(len(offsets) - 1, column_count),
        )
        return cls(keys[offsets[:-1]], counts)

    def select_shared_rows(self, other: NgramCounts) -> tuple[Sparse, Sparse]:
        """Return the rows of `counts` and of `other.counts` for the n-grams that both have."""
        other_rows = np.searchsorted(other.keys, self.keys)
        rows = np.flatnonzero(other_rows < len(other.keys))
        rows = rows[other.keys[other_rows[rows]] == self.keys[rows]]
        return self.counts[rows], other.counts[other_rows[rows]]
