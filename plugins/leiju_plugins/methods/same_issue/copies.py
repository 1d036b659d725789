"""Score near-copies: texts with similar character n-grams and no conflicting entity."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from leiju.algorithms.arrays import Floats, Labels
from leiju_plugins.methods.same_issue.agglomeration import Groups, Pairs
from leiju_plugins.methods.same_issue.entities import EntityConflictDetector
from leiju_plugins.methods.same_issue.neighbours import compute_dot_products, find_candidate_pairs
from leiju_plugins.methods.same_issue.ngrams import compute_relative_idf

# Mean similarity falls as groups grow, so the threshold falls with the product of their sizes.
_THRESHOLD_SIZE_EXPONENT, _MIN_THRESHOLD_FACTOR = -0.08, 0.75
# Pairs that share less relative IDF than this are penalized. The rarest character counts as 1.
_MIN_SHARED_RELATIVE_IDF = 5.5


def compute_size_factors(size_products: Floats) -> Floats:
    """Return the factor of the similarity threshold for pairs of groups."""
    return np.maximum(size_products**_THRESHOLD_SIZE_EXPONENT, _MIN_THRESHOLD_FACTOR)


class CopyScorer:
    """Reads the views `wording` and `names`."""

    def __init__(self, states: Mapping[str, Any], min_similarity: float) -> None:
        self._conflict_detector = EntityConflictDetector(states["names"])
        self._relative_idf = compute_relative_idf(states["wording"])
        self._min_similarity = min_similarity

    def find_candidates(self, queries: Groups, groups: Groups) -> Pairs:
        query_means = queries.compute_means("wording")
        return find_candidate_pairs(
            query_means, query_means if groups is queries else groups.compute_means("wording")
        )

    def compute_similarity(
        self, left: Groups, first: Labels, right: Groups, second: Labels
    ) -> Floats:
        """Return each pair's mean cosine, or 0 if it is too low or the entities conflict."""
        left_ngrams, right_ngrams = left.sums["wording"], right.sums["wording"]
        sizes = left.sizes[first] * right.sizes[second]
        similarities = compute_dot_products(left_ngrams, first, right_ngrams, second) / sizes
        thresholds = self._min_similarity * compute_size_factors(sizes)
        candidates = np.flatnonzero(similarities >= thresholds)
        first, second = first[candidates], second[candidates]
        # A few shared characters may be coincidence, so weight the differences more heavily.
        shared_idf = left_ngrams[first].multiply(right_ngrams[second]).sign() @ self._relative_idf
        penalties = np.maximum(_MIN_SHARED_RELATIVE_IDF / (shared_idf + 1e-6) - 1, 0) * (
            1 - similarities[candidates]
        )
        is_match = similarities[candidates] - penalties >= thresholds[candidates]
        is_match &= ~self._conflict_detector(left.sums["names"][first], right.sums["names"][second])
        scores = np.zeros_like(similarities)
        scores[candidates[is_match]] = similarities[candidates[is_match]]
        return scores
