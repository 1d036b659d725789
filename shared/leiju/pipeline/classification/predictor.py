"""Assign new texts with what a classified or refitted run has learned."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, override
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Floats, Labels
from leiju.algorithms.features import Features
from leiju.domain.classification import Classification
from leiju.domain.run import Run
from leiju.domain.state import ClusterStatistics
from leiju.interfaces.task import Task
from leiju.pipeline.artifacts import Representation
from leiju.pipeline.classification.calibration import Calibration
from leiju.pipeline.classification.classifier import (
    Classifier,
    select_training_rows,
)
from leiju.pipeline.classification.descriptions import MAX_REFERENCE_TEXTS
from leiju.pipeline.classification.levels import LevelModel
from leiju.pipeline.classification.tree import (
    ROOT,
    CategoryTree,
    LevelPrediction,
    LevelPredictor,
    descend_tree,
)
from leiju.pipeline.classification.vectors import TextVectorizer, TextVectors
from leiju.pipeline.definition import Pipeline
from leiju.prediction.predictor import Prediction, TreePredictor
from leiju.prediction.statistics import build_model


class RunClassifier(Classifier):
    """It is rebuilt from the run's clusters, labelled records and profiles, so it follows edits."""

    def __init__(
        self,
        run: Run,
        classification: Classification,
        statistics: ClusterStatistics,
        pipeline: Pipeline,
    ) -> None:
        self._run, self._statistics, self._calibration = run, statistics, classification.calibration
        self._min_score = run.settings.min_score
        self._default_predictor = TreePredictor(run, statistics, min_score=0)
        self._vectorizer = create_vectorizer(run, statistics, pipeline)
        tree, texts = CategoryTree.from_clusters(run.clusters), run.corpus.texts
        nodes = find_label_nodes(run, tree)
        records = {texts[record]: record for record in np.flatnonzero(nodes >= 0).tolist()}
        ordered_records = np.array([records[text] for text in _sort_by_hash(records)], np.intp)
        training = select_training_rows(ordered_records, nodes).tolist()
        training.sort(key=texts.__getitem__)
        reference = sorted(_sort_by_hash(texts), key=records.__contains__)[:MAX_REFERENCE_TEXTS]
        reference_vectors = self._vectorizer.vectorize_texts(reference, use_encoder=False)
        labelled = reference_vectors[:0]
        if training:
            labelled = self._vectorizer.vectorize_texts([texts[record] for record in training])
        super().__init__(tree, self._vectorizer, reference_vectors, labelled, nodes[training])

    @override
    def build_model(self, parent: int) -> LevelModel:
        model, run = super().build_model(parent), self._run
        branches = self.tree.find_branches(parent, np.arange(len(self.tree)))
        groups: list[list[int]] = [[] for _ in self.tree.children[parent]]
        for node in np.flatnonzero(branches >= 0).tolist():
            groups[branches[node]] += run.profile_indices[run.clusters[node].id]
        sizes = np.array([run.clusters[node].size for node in self.tree.children[parent]])
        parent_id = "" if parent == ROOT else run.clusters[parent].id
        if stored := self._calibration.get(parent_id):
            model = replace(model, calibration=Calibration(stored[:-1], stored[-1]))
        return replace(
            model,
            mixture=build_model(self._statistics, groups) if any(groups) else None,
            shares=sizes / max(sizes.sum(), 1),
        )

    def predict(
        self, representation: Representation, task: Task[Any], coverage: Floats
    ) -> Prediction:
        """A text that fits no category goes to a candidate cluster, or is novel and unassigned."""
        vectors = self._vectorizer.wrap_representation(representation, task.text_indices)
        features = task.build_features(self._statistics.damping, self._statistics.dense_factors)
        nodes, scores = np.full(len(task), -1), np.zeros(len(task))
        for rows in self.split_rows(np.arange(len(task))):
            paths = descend_tree(self.tree, len(rows), self._bind_rows(vectors, features, rows))
            is_assigned = paths.is_supported & (paths.scores >= self._min_score)
            nodes[rows], scores[rows] = np.where(is_assigned, paths.nodes, -1), paths.scores
        is_novel = self._default_predictor.predict(features, coverage).is_novel
        return Prediction(nodes, scores * (nodes >= 0), is_novel | (nodes < 0))

    def predict_conditionals(
        self, representation: Representation, task: Task[Any]
    ) -> NDArray[np.float64]:
        """Return each text's probability for every cluster, given that cluster's parent."""
        vectors = self._vectorizer.wrap_representation(representation, task.text_indices)
        features = task.build_features(self._statistics.damping, self._statistics.dense_factors)
        conditionals = np.zeros((len(task), len(self.tree)))
        for rows in self.split_rows(np.arange(len(task))):
            predict_level = self._bind_rows(vectors, features, rows)
            for parent, children in self.tree.children.items():
                probabilities = predict_level(parent, np.arange(len(rows))).probabilities
                conditionals[np.ix_(rows, children)] = probabilities / probabilities.sum(1)[:, None]
        return conditionals

    def _bind_rows(self, vectors: TextVectors, features: Features, rows: Labels) -> LevelPredictor:
        """Let the mixture of the run's profiles decide which texts are near a candidate."""
        features, current_nodes = features[rows], None
        if not self.tree.is_category.all() and self.tree.is_category.any():
            coverage = np.ones(len(rows))
            current_nodes = self._default_predictor.predict(features, coverage).cluster_indices
        predict_level = self.bind_texts(vectors[rows], features, current_nodes)

        def predict_children(parent: int, members: Labels) -> LevelPrediction:
            prediction = predict_level(parent, members)
            if self.tree.is_category[self.tree.children[parent]].any():
                return prediction
            return prediction._replace(is_supported=np.ones(len(members), np.bool_))

        return predict_children


def create_vectorizer(
    run: Run, statistics: ClusterStatistics, pipeline: Pipeline
) -> TextVectorizer:
    state = run.state
    return TextVectorizer(
        pipeline, state.view_states, state.boilerplate, statistics.damping, statistics.dense_factors
    )


def find_label_nodes(run: Run, tree: CategoryTree) -> Labels:
    """Return the cluster index of each record's label in `run.classification`, or -1."""
    nodes = np.full(len(run), -1)
    if (classification := run.classification) is not None:
        current = run.cluster_indices[classification.labelled_records].clip(-1)
        depths = np.minimum(classification.label_depths, tree.depths[current])
        nodes[classification.labelled_records] = tree.paths[current, depths - 1]
    return nodes


def _sort_by_hash(texts: Iterable[str]) -> list[str]:
    """Return the distinct non-empty `texts` in a pseudo-random order, whatever their own."""
    return sorted(set(texts) - {""}, key=lambda text: (crc32(text.encode()), text))
