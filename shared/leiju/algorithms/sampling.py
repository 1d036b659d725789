"""Fit a mixture on a sample of bounded size, and predict the remaining rows."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.algorithms.features import Features
from leiju.algorithms.keyed_random import draw_keyed_uniform
from leiju.algorithms.mixture import FEATURE_WEIGHT_EXPONENT, Mixture, MixtureModel

MAX_FIT_NONZEROS = 1_500_000
MAX_FIT_CELLS = 10_000_000
_MIN_TEXTS_PER_CLUSTER = 30
_MIN_SAMPLE_ROWS = 1000
_BLOCK_ROWS = 10_000


def draw_sampling_order(
    features: Features,
    weights: Floats,
    rng: np.random.Generator,
    row_keys: Labels | None = None,
    is_preferred: NDArray[np.bool_] | None = None,
) -> Labels:
    """Return a weighted random permutation (Efraimidis-Spirakis), preferred rows first.

    `is_preferred` defaults to the rows with embeddings. With `row_keys`, the order depends on them
    instead of on the row indices.
    """
    if is_preferred is None:
        is_preferred = np.asarray(features.dense.any(1))
    exponentials = (
        rng.exponential(size=len(weights))
        if row_keys is None
        else -np.log(draw_keyed_uniform(row_keys, 1, rng)[:, 0])
    )
    return np.lexsort((exponentials / weights, ~is_preferred))


def select_sample_rows(
    order: Labels, features: Features, max_nonzeros: int, cluster_count: int
) -> Labels:
    """Return the sorted prefix of `order` that fits `max_nonzeros` and `MAX_FIT_CELLS`.

    The minimum sample sizes take precedence over both limits.
    """
    rows_within_budget = np.searchsorted(
        np.cumsum(np.diff(features.sparse.indptr)[order]), max_nonzeros
    )
    sample_size = min(int(rows_within_budget), MAX_FIT_CELLS // cluster_count)
    return np.sort(
        order[: max(sample_size, _MIN_TEXTS_PER_CLUSTER * cluster_count, _MIN_SAMPLE_ROWS)]
    )


def predict_in_blocks(
    model: MixtureModel, features: Features, get_bias: Callable[[slice], Floats] | None = None
) -> tuple[Labels, Floats]:
    """Return each row's likeliest component and its probability.

    `get_bias` returns the log-odds to add for a block of rows. Blocks have a fixed size, which
    bounds memory and keeps float32 results reproducible.
    """
    labels, scores = np.zeros(len(features), np.intp), np.zeros(len(features), np.float32)
    for start in range(0, len(features), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        memberships = model.predict_memberships(features[block], get_bias(block) if get_bias else 0)
        labels[block], scores[block] = memberships.argmax(1), memberships.max(1)
    return labels, scores


def predict_all_rows(
    features: Features,
    rows: Labels,
    mixture: Mixture,
    memberships: Floats,
    bias: Sparse | None = None,
) -> tuple[Labels, Floats]:
    """Return every row's label and its probability, given `memberships` of the sample `rows`."""
    labels: Labels = np.zeros(len(features), np.intp)
    scores: Floats = np.zeros(len(features), np.float32)
    if len(rows) < len(features):
        get_bias = None if bias is None else lambda block: bias[block].toarray()
        labels, scores = predict_in_blocks(
            mixture.build_model(memberships, FEATURE_WEIGHT_EXPONENT), features, get_bias
        )
    labels[rows], scores[rows] = memberships.argmax(1), memberships.max(1)
    return labels, scores
