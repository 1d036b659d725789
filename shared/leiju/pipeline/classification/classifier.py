"""Apply the descriptions, the labelled texts and a model for each parent to any texts."""

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Labels, group_rows_by_label
from leiju.algorithms.features import Features
from leiju.pipeline.classification.calibration import select_default_calibration
from leiju.pipeline.classification.descriptions import MAX_REFERENCE_TEXTS, DescriptionScorer
from leiju.pipeline.classification.evidence import LevelScorer, ScoredTexts
from leiju.pipeline.classification.levels import LevelModel
from leiju.pipeline.classification.tree import CategoryTree, LevelPrediction, LevelPredictor
from leiju.pipeline.classification.vectors import TextVectorizer, TextVectors

_MAX_TRAINING_ROWS = 20_000
_BLOCK_CELLS, _MAX_BLOCK_ROWS = 8_000_000, 25_000


class Classifier:
    """The evidence that all levels share. A parent without one of `models` gets no mixture."""

    def __init__(
        self,
        tree: CategoryTree,
        vectorizer: TextVectorizer,
        reference: TextVectors,
        labelled: TextVectors,
        labelled_nodes: Labels,
    ) -> None:
        """`reference` holds the run's texts in random order, the unlabelled ones first."""
        reference = reference[:MAX_REFERENCE_TEXTS]
        self.tree, self.descriptions = tree, DescriptionScorer(tree, vectorizer, reference)
        self._reference, self._training = (
            ScoredTexts(
                vectorizer.build_features(vectors), self.descriptions.compute_scores(vectors), nodes
            )
            for vectors, nodes in (
                (reference, np.full(len(reference), -1)),
                (labelled, labelled_nodes),
            )
        )
        self.models: dict[int, LevelModel] = {}

    def create_scorer(
        self, parent: int, is_held_out: NDArray[np.bool_] | None = None
    ) -> LevelScorer:
        return LevelScorer(
            self.tree, parent, self.descriptions, self._training, self._reference, is_held_out
        )

    def build_model(self, parent: int) -> LevelModel:
        """Return the model of the evidence alone, with the default calibration."""
        scorer, child_count = self.create_scorer(parent), len(self.tree.children[parent])
        shares = np.full(child_count, 1 / child_count, np.float32)
        return LevelModel(scorer, None, shares, select_default_calibration(scorer))

    def split_rows(self, rows: Labels) -> list[Labels]:
        """Return `rows` in blocks whose scores fit in memory."""
        width = max(len(self.descriptions.nodes), 5 * max(map(len, self.tree.children.values())))
        size = min(_BLOCK_CELLS // width, _MAX_BLOCK_ROWS)
        return [rows[start : start + size] for start in range(0, len(rows), size)]

    def bind_texts(
        self, vectors: TextVectors, features: Features, current_nodes: Labels | None = None
    ) -> LevelPredictor:
        """Return the `predict_level` of `descend_tree` for some texts."""
        scores = self.descriptions.compute_scores(vectors)

        def predict_level(parent: int, rows: Labels) -> LevelPrediction:
            if parent not in self.models:
                self.models[parent] = self.build_model(parent)
            branches = None
            if current_nodes is not None:
                branches = self.tree.find_branches(parent, current_nodes[rows])
            return self.models[parent].predict(features[rows], scores[rows], branches)

        return predict_level


def select_training_rows(rows: Labels, nodes: Labels, limit: int = _MAX_TRAINING_ROWS) -> Labels:
    """Return about the first `limit` of `rows`, with the first few of each of their `nodes`."""
    if len(rows) <= limit:
        return np.sort(rows)
    groups = group_rows_by_label(nodes[rows])
    quota = max(limit // len(groups) // 4, 1)
    return np.union1d(rows[:limit], np.concatenate([rows[group[:quota]] for group in groups]))
