"""Score reports: different people's accounts of one problem at one location."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju_plugins.methods.same_issue.agglomeration import Groups, Pairs
from leiju_plugins.methods.same_issue.copies import compute_size_factors
from leiju_plugins.methods.same_issue.entities import EntityConflictDetector
from leiju_plugins.methods.same_issue.neighbours import compute_dot_products, find_candidate_pairs

# Each pair has the value for one-sentence reports, then the value for long ones.
# The mean cosine of two problems must reach these multiples of the option `similarity`.
_SAME_LOCATION_FACTORS = 0.16, 0.27
# A new text meets a finished group, without the texts that would link the two in a fit.
_ASSIGNING_FACTORS = 0.16, 0.18
_NO_LOCATION_FACTORS = 0.9, 0.8
_ONE_LOCATION_FACTORS = 1.0, 0.9
# At one location, one sentence needs little more than a word for the same problem.
_SAME_TOPIC_FACTORS = 0.4, 1.0
# The agreement from which a location is certainly shared. A long text mentions roads in passing.
_FULL_AGREEMENTS = 0.4, 0.8
# Below this agreement, two groups' locations or topics differ.
_MIN_AGREEMENT = 0.2
_MIN_MEMBER_SHARE = 0.5
_NEIGHBOUR_COUNT = 12


class ReportScorer:
    """Reads the blocks of the view `reports`."""

    def __init__(
        self, state: Mapping[str, Any], min_similarity: float, *, is_assigning: bool
    ) -> None:
        self._location_factors = _ASSIGNING_FACTORS if is_assigning else _SAME_LOCATION_FACTORS
        self._conflict_detector = EntityConflictDetector(state["qualifiers"])
        self._min_similarity = min_similarity

    def find_candidates(self, queries: Groups, groups: Groups) -> Pairs:
        """Search by problem alone, and by problem and location together."""

        def join_blocks(items: Groups, location_block: str) -> Sparse:
            blocks = [items.compute_means("problem"), items.compute_means(location_block)]
            return sparse.csr_array(sparse.hstack(blocks, format="csr"))

        searches = [
            (queries.compute_means("problem"), groups.compute_means("problem")),
            (join_blocks(queries, "main"), join_blocks(groups, "mentioned")),
        ]
        if groups is not queries:
            searches.append((join_blocks(queries, "mentioned"), join_blocks(groups, "main")))
        first, second = np.hstack(
            [find_candidate_pairs(*matrices, _NEIGHBOUR_COUNT) for matrices in searches]
        )
        return first, second

    def compute_similarity(
        self, left: Groups, first: Labels, right: Groups, second: Labels
    ) -> Floats:
        """Return the mean cosine of each pair's problems, raised by a shared location, or 0."""
        pairs = _GroupPairs(left, first, right, second)
        similarities = pairs.compute_mean_products("problem", "problem")
        agreements = pairs.compute_agreements("main", "mentioned")
        located_shares, lengths = pairs.compute_means("located"), pairs.compute_means("length")

        def interpolate_by_length(values: tuple[float, float], pair_lengths: Floats) -> Floats:
            return np.asarray(np.interp(pair_lengths, (0, 1), values))

        is_apart = agreements < _MIN_AGREEMENT
        full_agreements = interpolate_by_length(_FULL_AGREEMENTS, lengths.max(0))
        certainties = np.clip(
            (agreements - _MIN_AGREEMENT) / (full_agreements - _MIN_AGREEMENT), 0, 1
        )
        factors = certainties * interpolate_by_length(self._location_factors, lengths.max(0))
        topic_agreements = pairs.compute_agreements("main topics", "mentioned topics")
        factors *= np.where(
            topic_agreements >= _MIN_MEMBER_SHARE,
            interpolate_by_length(_SAME_TOPIC_FACTORS, lengths.max(0)),
            1,
        )
        factors += (1 - certainties) * np.where(
            is_apart & (located_shares.max(0) >= _MIN_MEMBER_SHARE),
            interpolate_by_length(_ONE_LOCATION_FACTORS, lengths.min(0)),
            interpolate_by_length(_NO_LOCATION_FACTORS, lengths.min(0)),
        )
        is_match = similarities >= self._min_similarity * factors * compute_size_factors(
            pairs.sizes
        )
        is_match &= ~is_apart | (located_shares.min(0) == 0)
        is_match &= (pairs.compute_means("main topics").min(0) < _MIN_MEMBER_SHARE) | (
            topic_agreements >= _MIN_AGREEMENT
        )
        is_match[is_match] = ~self._conflict_detector(
            left.sums["qualifiers"][first[is_match]], right.sums["qualifiers"][second[is_match]]
        )
        return np.asarray(
            is_match * (similarities + certainties * (1 - similarities) / 2), np.float32
        )


@dataclass(frozen=True)
class _GroupPairs:
    """The pairs of `left[first[i]]` and `right[second[i]]`."""

    left: Groups
    first: Labels
    right: Groups
    second: Labels

    @property
    def sizes(self) -> Floats:
        """The number of pairs of texts in each."""
        return np.asarray(self.left.sizes[self.first] * self.right.sizes[self.second])

    def compute_means(self, block: str) -> Floats:
        """Return the mean row sum of `block` in the left groups, and below it in the right ones."""
        sides = (self.left, self.first), (self.right, self.second)
        return np.array(
            [(groups.sums[block].sum(1) / groups.sizes)[rows] for groups, rows in sides]
        )

    def compute_mean_products(self, left_block: str, right_block: str) -> Floats:
        left_sums, right_sums = self.left.sums[left_block], self.right.sums[right_block]
        return compute_dot_products(left_sums, self.first, right_sums, self.second) / self.sizes

    def compute_agreements(self, main: str, mentioned: str) -> Floats:
        """Return how often one group mentions the other's main items, in the better direction."""
        return np.maximum(
            self.compute_mean_products(main, mentioned), self.compute_mean_products(mentioned, main)
        )
