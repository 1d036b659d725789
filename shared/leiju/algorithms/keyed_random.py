"""Random numbers that depend on a row's key instead of its index.

A row then draws the same numbers when other rows are added or removed, so a small change to a
corpus leaves most random choices as they were.
"""

import numpy as np

from leiju.algorithms.arrays import Floats, Labels


def draw_keyed_uniform(row_keys: Labels, draw_count: int, rng: np.random.Generator) -> Floats:
    """Return `draw_count` values in (0, 1) for each of `row_keys`, by the SplitMix64 finalizer."""
    bits = row_keys.astype(np.uint64)[:, None] + rng.integers(
        2**64, size=draw_count, dtype=np.uint64
    )
    for shift, multiplier in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits ^= bits >> np.uint64(shift)
        bits *= np.uint64(multiplier)
    return np.asarray(((bits >> np.uint64(41)).astype(np.float32) + 0.5) / 2**23)
