"""Select the texts to encode, divide them into batches, and join the resulting vectors."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from leiju.algorithms.arrays import Floats, Labels

# An endpoint encodes one batch with concurrent requests.
_BATCH_SIZE = 512

type Batch = tuple[Labels, list[str]]
"""Text indices and their texts."""
type EncodedBatch = tuple[Labels, Floats]


def partition_batches(
    texts: Sequence[str], duplicate_counts: Labels, shard_count: int, max_texts: int | None
) -> list[list[Batch]]:
    """Return each shard's batches of a sample of `texts`, weighted by `duplicate_counts`.

    Batches do not depend on `shard_count`, because a vector depends slightly on its batch.
    """
    keys = np.random.default_rng(0).exponential(size=len(texts)) / duplicate_counts
    indices = [index for index in np.argsort(keys, kind="stable").tolist() if texts[index]]
    # Texts of similar length need little padding.
    indices = sorted(indices[:max_texts], key=lambda index: (len(texts[index]), index))
    groups = [indices[start : start + _BATCH_SIZE] for start in range(0, len(indices), _BATCH_SIZE)]
    batches = [(np.array(group), [texts[index] for index in group]) for group in groups]
    return [batches[shard_index::shard_count] for shard_index in range(shard_count)]


def join_batches(shards: Sequence[Sequence[EncodedBatch]]) -> dict[str, Any]:
    """Return the ascending `rows` of the encoded texts, and their `vectors`."""
    batches = [batch for shard in shards for batch in shard]
    rows = np.concatenate([np.zeros(0, np.intp), *(rows for rows, _ in batches)])
    vectors = np.vstack([vectors for _, vectors in batches] or [np.zeros((0, 1), np.float32)])
    order = np.argsort(rows)
    return {"rows": rows[order], "vectors": vectors[order]}
