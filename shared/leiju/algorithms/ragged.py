"""Ragged arrays: variable-length rows in two flat arrays, which may be memory-mapped."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from leiju.serialization import register_serializable

type Integers = NDArray[np.integer[Any]]


def compute_offsets(lengths: Integers | Sequence[int]) -> NDArray[np.int64]:
    """Return the start offset of each row, followed by the end offset of the last."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def concatenate_ranges(starts: Integers, lengths: Integers) -> Integers:
    """Return the concatenation of `range(start, start + length)` over `starts` and `lengths`."""
    positions = np.repeat(starts - compute_offsets(lengths)[:-1], lengths)
    positions += np.arange(len(positions))
    return positions


def find_run_starts(*columns: Integers) -> Integers:
    """Return the start index of each run of equal rows in the sorted `columns`."""
    is_run_start = np.zeros(len(columns[0]), bool)
    is_run_start[:1] = True
    for column in columns:
        is_run_start[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(is_run_start)


def find_unique_values(values: Integers) -> Integers:
    """Return the sorted unique values, several times faster than `np.unique`."""
    sorted_values = np.sort(values)
    return sorted_values[find_run_starts(sorted_values)]


@register_serializable
@dataclass(frozen=True)
class Ragged:
    """Row `i` is `values[offsets[i]:offsets[i + 1]]`."""

    offsets: Integers
    values: Integers

    @classmethod
    def from_pairs(cls, rows: Integers, values: Integers, row_count: int) -> Self:
        """Group `values` by their row index in `rows`, preserving their order."""
        lengths = np.bincount(rows, minlength=row_count)
        return cls(compute_offsets(lengths), values[np.argsort(rows, kind="stable")])

    @classmethod
    def from_unique_pairs(cls, rows: Integers, values: Integers, row_count: int) -> Self:
        """Group the 32-bit `values` by `rows`, sorted and deduplicated within each row."""
        pairs = find_unique_values(rows.astype(np.int64) << 32 | values)
        return cls(
            compute_offsets(np.bincount(pairs >> 32, minlength=row_count)), pairs.astype(np.int32)
        )

    @classmethod
    def from_texts(cls, texts: Sequence[str]) -> Self:
        """Encode each text as a row of UTF-8 bytes."""
        encoded = [text.encode() for text in texts]
        return cls(
            compute_offsets(list(map(len, encoded))), np.frombuffer(b"".join(encoded), np.uint8)
        )

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> Integers:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    def get_text(self, row: int) -> str:
        """Decode row `row` as UTF-8."""
        return self[row].tobytes().decode(errors="replace")

    def get_row_lengths(self, rows: Integers) -> Integers:
        return np.asarray(self.offsets[rows + 1] - self.offsets[rows])

    def compute_row_indices(self) -> Integers:
        """Return the row index of each element of `values`."""
        return np.repeat(np.arange(len(self)), np.diff(self.offsets))

    def contains_values(self, rows: Integers, values: Integers) -> NDArray[np.bool_]:
        """Return whether row `rows[i]` contains `values[i]`, by binary search of sorted rows."""
        is_present = np.zeros(len(rows), bool)
        query_indices, low, high = np.arange(len(rows)), self.offsets[rows], self.offsets[rows + 1]
        while (is_active := low < high).any():
            query_indices, low, high = query_indices[is_active], low[is_active], high[is_active]
            middle = (low + high) >> 1
            middle_values, targets = self.values[middle], values[query_indices]
            is_present[query_indices[middle_values == targets]] = True
            low = np.where(middle_values <= targets, middle + 1, low)
            high = np.where(middle_values >= targets, middle, high)
        return is_present

    def truncate_rows(self, max_length: int) -> Self:
        """Return the first `max_length` values of every row."""
        lengths = np.minimum(np.diff(self.offsets), max_length)
        return type(self)(
            compute_offsets(lengths), self.values[concatenate_ranges(self.offsets[:-1], lengths)]
        )

    def select_rows(self, rows: Integers) -> Self:
        """Return the rows with the indices `rows`, in that order."""
        lengths = self.get_row_lengths(rows)
        return type(self)(
            compute_offsets(lengths), self.values[concatenate_ranges(self.offsets[rows], lengths)]
        )
