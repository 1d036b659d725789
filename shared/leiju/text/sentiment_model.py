"""Learn a corpus's own wording of praise and complaint, for the clauses that no rule judges.

A ridge regression on character n-grams predicts a clause's sign. Its targets are the rules' signs
and, for an unjudged clause, the mean sign of its row's other clauses and of the row's rating.
"""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.text.normalization import to_code_points
from leiju.text.sentiment_rules import judge_clause

type SentimentModel = dict[str, Any]
"""`codes` has the ascending code of each n-gram, and `weights` its weight."""

_MAX_TRAINING_CLAUSES = 100_000
_MIN_TRAINING_CLAUSES = 200
_MIN_CLASS_SHARE = 0.03
_MAX_NGRAM_LENGTH = 3
_MIN_NGRAM_FREQUENCY = 4
_CODE_POINT_BITS = 21
_REGULARIZATION = 1.0
_JUDGED_WEIGHT = 0.6
_MIN_SCORE = 0.35
# A score this far on the other side withdraws a rule's sign.
_MIN_CONTRADICTION = 0.3


def fit_sentiment_model(
    texts: Sequence[str], row_indices: NDArray[np.intp], ratings: NDArray[np.float64] | None = None
) -> SentimentModel | None:
    """Fit a model to normalized clauses, or return None if they are too few.

    `row_indices` and `ratings` have a value for each clause. The order of rows has no effect.
    """
    from scipy.sparse.linalg import lsqr

    records = _sample_rows(texts, row_indices)
    texts, rows = [texts[record] for record in records.tolist()], row_indices[records]
    signs = np.array(list(map(judge_clause, texts)), np.float64)
    judged_counts = np.bincount(rows, signs != 0)[rows]
    context = np.bincount(rows, signs)[rows] / judged_counts.clip(1)
    if ratings is not None:
        scaled_ratings = _scale_ratings(ratings)[records]
        # Stars alone would make praise of every plain fact in a good review.
        blend = np.where(judged_counts > 0, (context + scaled_ratings) / 2, scaled_ratings)
        context = np.where(np.isnan(scaled_ratings), context, blend)
    targets = np.where(signs != 0, signs, context)
    is_example = (signs != 0) | (context != 0)
    # Each distinct clause is one example, with the mean of its targets.
    examples = np.flatnonzero(is_example)
    examples = examples[np.argsort(targets[examples], kind="stable")]
    distinct_texts, text_indices, counts = np.unique(
        np.array(texts, object)[examples], return_inverse=True, return_counts=True
    )
    if len(distinct_texts) < _MIN_TRAINING_CLAUSES:
        return None
    means = np.bincount(text_indices, targets[examples]) / counts
    is_judged = np.bincount(text_indices, signs[examples] != 0) > 0
    scales = np.sqrt((1 + np.log(counts)) * np.where(is_judged, _JUDGED_WEIGHT, 1))
    # Praise and complaints get equal weight, or a plain fact would take the corpus's usual sign.
    totals = np.bincount(means > 0, scales**2 * np.abs(means), 2)
    if totals.min() < _MIN_CLASS_SHARE * totals.sum():
        return None
    scales *= np.sqrt(totals.mean() / totals)[(means > 0).astype(np.intp)]
    cells = _list_ngrams(distinct_texts.tolist())
    codes, frequencies = np.unique(cells[1], return_counts=True)
    codes = codes[frequencies >= _MIN_NGRAM_FREQUENCY]
    matrix = sparse.diags_array(scales) @ _build_matrix(cells, len(means), codes)
    weights = lsqr(matrix, scales * means, _REGULARIZATION**0.5, iter_lim=30)[0]
    return {"codes": codes, "weights": weights.round(4).astype(np.float32)}


def judge_clauses(texts: Sequence[str], model: SentimentModel | None) -> NDArray[np.int64]:
    """Return 1 for praise, -1 for a complaint and 0 for neither, for each normalized clause."""
    signs = np.array(list(map(judge_clause, texts)), np.int64)
    if model is None:
        return signs
    scores = _build_matrix(_list_ngrams(texts), len(texts), model["codes"]) @ model["weights"]
    learned_signs = np.sign(scores).astype(np.int64) * (np.abs(scores) >= _MIN_SCORE)
    return np.asarray(
        np.where(signs == 0, learned_signs, signs * (scores * signs > -_MIN_CONTRADICTION))
    )


def _sample_rows(texts: Sequence[str], row_indices: NDArray[np.intp]) -> NDArray[np.intp]:
    """Return the clauses of rows that are selected by a hash of their texts."""
    if len(texts) <= _MAX_TRAINING_CLAUSES:
        return np.arange(len(texts))
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, texts)), np.float64, len(texts))
    row_keys = np.bincount(row_indices, hashes) % 2**32 / 2**32
    return np.flatnonzero(row_keys[row_indices] < _MAX_TRAINING_CLAUSES / len(texts))


def _scale_ratings(ratings: NDArray[np.float64]) -> NDArray[np.float64]:
    """Map the lowest rating to -1 and the highest to 1. Ratings that are all equal say nothing."""
    known = ratings[~np.isnan(ratings)]
    if not len(known) or known.min() == known.max():
        return np.full(len(ratings), np.nan)
    return 2 * (ratings - known.min()) / (known.max() - known.min()) - 1


def _list_ngrams(texts: Sequence[str]) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """Return the text index and the code of each n-gram."""
    points = to_code_points("".join(texts)).astype(np.int64)
    text_indices = np.repeat(np.arange(len(texts)), list(map(len, texts)))
    index_arrays, code_arrays, codes = [text_indices], [points], points
    for extra_length in range(1, _MAX_NGRAM_LENGTH):
        codes = codes[:-1] << _CODE_POINT_BITS | points[extra_length:]
        is_within_text = text_indices[:-extra_length] == text_indices[extra_length:]
        index_arrays.append(text_indices[extra_length:][is_within_text])
        code_arrays.append(codes[is_within_text])
    return np.concatenate(index_arrays), np.concatenate(code_arrays)


def _build_matrix(
    cells: tuple[NDArray[np.intp], NDArray[np.int64]], text_count: int, codes: NDArray[np.int64]
) -> sparse.csr_array:
    """Return a row for each text, in which all of its n-grams together have unit length."""
    text_indices, cell_codes = cells
    values = 1 / np.sqrt(np.bincount(text_indices))[text_indices].clip(1)
    is_known = np.isin(cell_codes, codes)
    coordinates = text_indices[is_known], np.searchsorted(codes, cell_codes[is_known])
    return sparse.csr_array((values[is_known], coordinates), shape=(text_count, len(codes)))
