"""Rank the words that distinguish a cluster from its siblings."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels
from leiju.algorithms.ragged import compute_offsets
from leiju.algorithms.weighting import replace_values
from leiju.domain.cluster import ClusterNode
from leiju.naming.vocabulary import is_profane
from leiju.text.documents import Documents
from leiju.text.roles import TokenRole
from leiju.text.tagging import get_pos_weight

_MAX_CANDIDATES = 30
# Repeats count, because a text repeats its subject but states a dateline or byline once.
_MAX_COUNT_PER_TEXT = 6
# About 20 times the rate outside the cluster. A higher ratio adds no information.
_MAX_LOG_LIFT = 3
# A word is background if its rate outside the cluster is this high, absolutely and relatively.
_MIN_BACKGROUND_RATE, _MIN_BACKGROUND_RATIO = 0.5, 0.7


class Keyword(NamedTuple):
    """An index into `Documents.words`, and how well the word distinguishes a cluster."""

    word_index: int
    score: float


class KeywordRanking(NamedTuple):
    """A cluster's keywords, the best first, and the words that are as common in its siblings."""

    keywords: list[Keyword]
    background_indices: frozenset[int]


def rank_sibling_keywords(
    siblings: Sequence[ClusterNode], documents: Documents
) -> Iterator[KeywordRanking]:
    """Yield the ranking of each of `siblings` against the others."""
    text_indices = np.concatenate([node.text_indices for node in siblings])
    offsets = compute_offsets([len(node.text_indices) for node in siblings])
    duplicate_counts = documents.duplicate_counts[text_indices].astype(np.float64)
    membership = sparse.csr_array((duplicate_counts, np.arange(len(text_indices)), offsets))
    text_counts = documents.counts[text_indices]
    counts = membership @ replace_values(
        text_counts, np.minimum(text_counts.data, _MAX_COUNT_PER_TEXT)
    )
    counts.sort_indices()
    other_counts = np.bincount(counts.indices, counts.data)[counts.indices] - counts.data
    sizes = np.add.reduceat(duplicate_counts, offsets[:-1])
    for size, (start, end) in zip(sizes, pairwise(counts.indptr.tolist()), strict=True):
        yield _rank_keywords(
            documents,
            counts.indices[start:end].astype(np.intp),
            counts.data[start:end] / size,
            other_counts[start:end],
            sizes.sum() - size,
        )


def _rank_keywords(
    documents: Documents,
    word_indices: Labels,
    rates: Floats,
    other_counts: Floats,
    other_size: float,
) -> KeywordRanking:
    """Score words by their rate in the cluster, log lift and part-of-speech weight."""
    roles = documents.roles[word_indices]
    mask = roles == (TokenRole.WORD if TokenRole.WORD in roles else TokenRole.FUNCTION)
    scores, background_indices = rates, frozenset[int]()
    if other_size:
        min_rates = np.maximum(_MIN_BACKGROUND_RATE, _MIN_BACKGROUND_RATIO * rates)
        background_indices = frozenset(
            word_indices[mask & (other_counts >= min_rates * other_size)].tolist()
        )
        log_lifts = np.log(rates * (other_size + 1) / (other_counts + 0.5))
        if (is_lifted := mask & (log_lifts > 0)).any():
            mask, scores = is_lifted, rates * np.minimum(log_lifts, _MAX_LOG_LIFT)
    word_indices, scores = word_indices[mask], scores[mask]
    best = np.argsort(-scores, kind="stable")[:_MAX_CANDIDATES]
    keywords = [
        Keyword(index, score * get_pos_weight(documents.words[index]))
        for index, score in zip(word_indices[best].tolist(), scores[best].tolist(), strict=True)
        if not is_profane(documents.words[index])
    ]
    return KeywordRanking(sorted(keywords, key=lambda keyword: -keyword.score), background_indices)
