"""Reduce records to distinct texts in a canonical order, and divide those into shards."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from leiju.serialization import register_serializable

SHARD_CHARACTERS = 500_000


@register_serializable
@dataclass(frozen=True)
class DeduplicationIndex:
    """The mapping from records to distinct texts."""

    record_to_text_index: NDArray[np.intp]
    duplicate_counts: NDArray[np.int64]
    shard_count: int

    def group_cells(self, cells: Sequence[str]) -> list[list[str]]:
        """Return the `cells` of each text's records, sorted so that row order has no effect."""
        groups: list[list[str]] = [[] for _ in self.duplicate_counts]
        for text_index, cell in sorted(zip(self.record_to_text_index.tolist(), cells, strict=True)):
            groups[text_index].append(cell)
        return groups

    def expand_cells(self, cells: Sequence[str]) -> list[str]:
        """Return a cell for each record, given one for each distinct text."""
        return [cells[text_index] for text_index in self.record_to_text_index.tolist()]


def deduplicate_and_shard(
    record_texts: Sequence[str], shard_characters: int
) -> tuple[DeduplicationIndex, list[list[str]]]:
    """Return the index and the shards. The texts are sorted, so row order affects no later step."""
    stripped_texts = [text.strip() for text in record_texts]
    texts = sorted(set(stripped_texts))
    index_by_text = {text: index for index, text in enumerate(texts)}
    indices = np.fromiter(
        map(index_by_text.__getitem__, stripped_texts), np.intp, len(record_texts)
    )
    shard_indices = np.cumsum([0, *map(len, texts)])[:-1] // shard_characters
    boundaries = [0, *(np.flatnonzero(np.diff(shard_indices)) + 1).tolist(), len(texts)]
    shards = [texts[start:end] for start, end in pairwise(boundaries)]
    return DeduplicationIndex(indices, np.bincount(indices), len(shards)), shards
