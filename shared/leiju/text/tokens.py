"""Tokenized texts, stored as flat arrays of token ids."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.algorithms.ragged import compute_offsets, concatenate_ranges
from leiju.serialization import register_serializable

BREAK = 0
"""The id of the token that terminates every text and replaces removed tokens."""
BREAK_TEXT = "\x00"


@register_serializable
@dataclass(frozen=True)
class Tokens:
    """Every token of every text, punctuation and spaces included."""

    vocabulary: list[str]
    ids: NDArray[np.int32]
    offsets: NDArray[np.int64]
    """Text `i` is `ids[offsets[i]:offsets[i + 1]]`."""

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def get_tokens(self, text_index: int) -> list[str]:
        """Return the tokens of text `text_index`, without the final `BREAK`."""
        ids = self.ids[self.offsets[text_index] : self.offsets[text_index + 1] - 1]
        return [self.vocabulary[token] for token in ids.tolist()]

    def find_text_indices(self, positions: NDArray[np.intp]) -> NDArray[np.intp]:
        """Return the text index of each of `positions`, which index `ids`."""
        return np.searchsorted(self.offsets, positions, side="right") - 1

    def count_by_column(
        self, token_to_column: NDArray[np.integer[Any]], column_count: int
    ) -> sparse.csr_array:
        """Return a text-by-column count matrix. Tokens mapped to a negative column are dropped."""
        columns = token_to_column.astype(np.int32)[self.ids]
        offsets = self.offsets.astype(np.int32 if len(columns) < 2**31 else np.int64)
        ones = (columns >= 0).astype(np.float32)
        counts = sparse.csr_array((ones, columns.clip(0), offsets), shape=(len(self), column_count))
        counts.eliminate_zeros()
        counts.sum_duplicates()
        return counts

    def select_texts(self, text_indices: NDArray[np.intp]) -> Self:
        """Return the texts at `text_indices`, with the same vocabulary."""
        lengths = np.diff(self.offsets)[text_indices]
        ids = self.ids[concatenate_ranges(self.offsets[text_indices], lengths)]
        return type(self)(self.vocabulary, ids, compute_offsets(lengths))


def concatenate_tokens(shards: Sequence[Tokens]) -> Tokens:
    """Concatenate `shards`. The vocabulary is sorted, so the result is independent of sharding."""
    vocabulary = sorted({BREAK_TEXT}.union(*(shard.vocabulary for shard in shards)))
    token_ids = {token: token_id for token_id, token in enumerate(vocabulary)}
    lengths = [np.diff(shard.offsets) for shard in shards]
    offsets = np.cumsum(np.concatenate([np.zeros(1, np.int64), *lengths]))
    ids = np.empty(offsets[-1], np.int32)
    start = 0
    for shard in shards:
        id_mapping = np.fromiter(map(token_ids.__getitem__, shard.vocabulary), np.int32)
        ids[start : start + len(shard.ids)] = id_mapping[shard.ids]
        start += len(shard.ids)
    return Tokens(vocabulary, ids, offsets)
