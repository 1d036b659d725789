"""What the descriptions and the labelled rows say about the children of one node."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, encode_one_hot
from leiju.algorithms.features import Features
from leiju.algorithms.ridge import RidgeClassifier
from leiju.pipeline.classification.descriptions import DescriptionScorer
from leiju.pipeline.classification.tree import ROOT, CategoryTree

# A child's score is a soft maximum over its subtree's descriptions.
_SHARPNESS = 2
_NAME_WEIGHT, _LABEL_WEIGHT = 0.9, 7
# Without labels for every child, they are corrections, which must outweigh the other evidence.
_CORRECTION_GAIN = 4
# The number of labels for each child at which the names count half.
_NAME_DECAY_LABELS = 10
_MAX_STRENGTH = 32
# The log-odds for the cluster that holds a text before a refit.
_INERTIA = 2.0
_CERTAIN_SUPPORT = 10
# The least label score is a share of this quantile.
_LABEL_QUANTILE = 0.9
_LABEL_SUPPORT_SHARE, _MIN_LABEL_SUPPORT = 0.3, 0.03
# Self-training would fill a category that few texts match best with unrelated texts. With less
# than this share of such texts, a category therefore takes only those.
_MIN_MATCH_SHARE, _MIN_MATCH, _MIN_RARE_MATCH, _MISMATCH_LOG_ODDS = 0.005, 0.1, 0.2, -8
_MIN_RELATIVE_MATCH_SHARE = 0.07
_MAX_LABEL_WEIGHT = 8
# Points of two piecewise linear functions for the least match that supports a text. It rises with
# the top match of a typical category: a broad name such as 工学 is not close to any text. It is
# also high if few texts match any name, as with a taxonomy of another field.
_TOP_MATCH_QUANTILE = 0.99
_MIN_MATCH_BY_TOP_MATCH = (0.22, 0.37, 0.6, 0.8), (0.008, 0.05, 0.05, 0.15)
_MIN_MATCH_BY_COVERAGE = (0.1, 0.25), (0.2, 0)


@dataclass(frozen=True)
class ScoredTexts:
    """Some of the run's texts."""

    features: Features
    description_scores: Floats
    nodes: Labels
    """Each text's label, or -1."""


class Evidence(NamedTuple):
    """Log-odds with a row for each text and a column for each child."""

    from_names: Floats
    from_labels: Floats
    support: Floats
    """One column: how much the text resembles any child, where 1 is the least that suffices."""


class LevelScorer:
    """Computes the `Evidence` for the children of `parent`."""

    def __init__(
        self,
        tree: CategoryTree,
        parent: int,
        descriptions: DescriptionScorer,
        training: ScoredTexts,
        reference: ScoredTexts,
        is_held_out: NDArray[np.bool_] | None = None,
    ) -> None:
        """`reference` is a sample of the run's texts. `is_held_out` hides rows of `training`."""
        self.is_category = tree.is_category[tree.children[parent]]
        self._full_score, child_count = descriptions.full_score, len(self.is_category)
        branches = tree.find_branches(parent, descriptions.nodes)
        self._columns = np.argsort(branches, kind="stable")[np.count_nonzero(branches < 0) :]
        self._indicator = sparse.csr_array(encode_one_hot(branches[self._columns], child_count))
        self._description_counts = self._indicator.sum(0)

        labels = tree.find_branches(parent, training.nodes)
        rows = np.flatnonzero((labels >= 0) & (True if is_held_out is None else ~is_held_out))
        labels = labels[rows]
        self._ridge: RidgeClassifier | None = None
        self._ridge_offsets: Floats = np.zeros(child_count, np.float32)
        self._name_weight, self._label_weight = _NAME_WEIGHT, _LABEL_WEIGHT
        decay = 1 + len(rows) / child_count / _NAME_DECAY_LABELS
        is_labelled = np.bincount(labels, minlength=child_count) > 0
        is_described = self._description_counts > 0
        if len(rows):
            self._ridge = RidgeClassifier.fit(training.features[rows], labels, child_count)
        self.has_all_labels = bool(is_described.any() and is_labelled[is_described].all())
        if self.has_all_labels:
            # Names such as `1` and `2` say nothing, which the labels reveal.
            scores = self._aggregate_descriptions(training.description_scores[rows])
            agreement = float(scores[np.arange(len(rows)), labels].mean())
            self._name_weight *= np.clip(2 * agreement, 0, 1) / decay
        elif self._ridge is not None:
            # What all texts share must not favour the children that happen to have labels.
            self._ridge_offsets = self._ridge.compute_scores(reference.features).mean(0)
            self._label_weight *= _CORRECTION_GAIN
        described_count = max(int(np.count_nonzero(self._description_counts)), 1)
        self.strength = float(
            np.clip(len(self._columns) / described_count / decay, 1, _MAX_STRENGTH)
        )
        """The weight of the evidence against the mixture: many descriptions deserve more trust."""
        matches = self._compute_matches(reference.description_scores)
        min_share = min(_MIN_MATCH_SHARE, _MIN_RELATIVE_MATCH_SHARE / child_count)
        self._is_rare = _find_best_matches(matches).mean(0) < min_share
        self._is_rare &= is_described & ~is_labelled
        self._min_match = _compute_min_match(
            matches[:, is_described & ~self._is_rare], is_first_level=parent == ROOT
        )
        support = np.quantile(self._score_labels(reference.features).max(1), _LABEL_QUANTILE)
        self._min_label_support = max(_LABEL_SUPPORT_SHARE * float(support), _MIN_LABEL_SUPPORT)

    def compute_evidence(self, features: Features, description_scores: Floats) -> Evidence:
        label_scores = self._score_labels(features)
        matches = self._compute_matches(description_scores)
        is_mismatch = self._is_rare & ~_find_best_matches(matches, _MIN_RARE_MATCH)
        from_names = self._name_weight * self._aggregate_descriptions(description_scores)
        support = label_scores.max(1) / self._min_label_support
        if not self.has_all_labels:
            support = np.maximum(support, (matches * ~is_mismatch).max(1) / self._min_match)
        return Evidence(
            (from_names + _MISMATCH_LOG_ODDS * is_mismatch).astype(np.float32),
            np.float32(self._label_weight) * label_scores,
            support[:, None],
        )

    def add_inertia(self, evidence: Evidence, branches: Labels) -> Evidence:
        """Favour each text's child in `branches` if it is no category, and so has no name."""
        rows = np.flatnonzero((branches >= 0) & ~self.is_category[branches])
        from_names, support = evidence.from_names.copy(), evidence.support.copy()
        from_names[rows, branches[rows]] = from_names[rows].max(1) + _INERTIA
        support[rows] = np.maximum(support[rows], _CERTAIN_SUPPORT)
        return evidence._replace(from_names=from_names, support=support)

    def compute_fit_probabilities(self, evidence: Evidence) -> Floats | float:
        """Return a column with each text's probability of belonging to any child.

        It is 1 where cross-validation or a method, and not the names, decide the probabilities.
        """
        if self.has_all_labels or not self.is_category.any():
            return 1.0
        odds = evidence.support.clip(1, _CERTAIN_SUPPORT) ** 3
        return np.asarray(odds / (1 + odds))

    def _score_labels(self, features: Features) -> Floats:
        if self._ridge is None:
            return np.zeros((len(features), len(self.is_category)), np.float32)
        return self._ridge.compute_scores(features) - self._ridge_offsets

    def _compute_matches(self, description_scores: Floats) -> Floats:
        """Return each child's best score, where 1 is that of a text that equals a description."""
        counts = self._description_counts.astype(np.intp)
        matches = np.zeros((len(description_scores), len(counts)), np.float32)
        if len(self._columns):
            starts, scores = np.cumsum(counts) - counts, description_scores[:, self._columns]
            matches[:, counts > 0] = np.maximum.reduceat(scores, starts[counts > 0], axis=1)
        return matches / self._full_score

    def _aggregate_descriptions(self, description_scores: Floats) -> Floats:
        """Return each child's score less the mean of the described ones. The others have 0."""
        counts, scores = self._description_counts, description_scores[:, self._columns]
        if not len(self._columns):
            return np.zeros((len(scores), len(counts)), np.float32)
        exponents = _SHARPNESS * (scores - scores.max(1, keepdims=True))
        odds = np.exp(np.maximum(exponents, -60)) @ self._indicator
        scores = np.log(np.maximum(odds, 1e-30)) / _SHARPNESS
        scores -= scores[:, counts > 0].mean(1, keepdims=True)
        return np.asarray(scores * (counts > 0), np.float32)


def _compute_min_match(matches: Floats, *, is_first_level: bool) -> float:
    """Return the least match that supports a text, given those of a sample of the corpus."""
    if not matches.size:
        return _MIN_MATCH
    top_match = np.median(np.quantile(matches, _TOP_MATCH_QUANTILE, axis=0))
    coverage = np.mean(matches.max(1) >= _MIN_MATCH) if is_first_level else 1
    return max(
        float(np.interp(top_match, *_MIN_MATCH_BY_TOP_MATCH)),
        float(np.interp(coverage, *_MIN_MATCH_BY_COVERAGE)),
    )


def _find_best_matches(matches: Floats, minimum: float = _MIN_MATCH) -> NDArray[np.bool_]:
    return np.asarray(matches >= np.maximum(matches.max(1, keepdims=True), minimum))


def compute_label_weight(labelled_count: int, text_count: int) -> float:
    """Return how many unlabelled texts a labelled one counts as, in the mixture."""
    ratio = 2 * (text_count - labelled_count) / max(labelled_count, 1)
    return float(np.clip(ratio, 1, _MAX_LABEL_WEIGHT))
