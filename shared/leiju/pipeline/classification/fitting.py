"""Classify the texts of a corpus, learning from its labelled and its unlabelled texts."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Floats, Labels, Sparse, encode_one_hot
from leiju.algorithms.neighbours import build_neighbour_graph, smooth_values
from leiju.algorithms.sampling import select_sample_rows
from leiju.interfaces.task import Task
from leiju.pipeline.classification.classifier import Classifier, select_training_rows
from leiju.pipeline.classification.evidence import LevelScorer
from leiju.pipeline.classification.levels import LevelSample, fit_level
from leiju.pipeline.classification.tree import (
    ROOT,
    CategoryTree,
    LevelPrediction,
    LevelPredictor,
    Paths,
    descend_tree,
)
from leiju.pipeline.classification.vectors import TextVectorizer, TextVectors

# The neighbour graph takes time quadratic in these.
_MAX_UNLABELLED_ROWS, _MAX_LABELLED_ROWS = 5000, 2000
_MAX_SAMPLE_NONZEROS = 1_500_000
_MAX_SUGGESTIONS = 20


@dataclass(frozen=True)
class Supervision:
    """What is known of each text of a task. A node of -1 means nothing."""

    nodes: Labels
    is_correction: NDArray[np.bool_]
    """Whether a move set the node. Such a text stays exactly there, and is no fair test case."""
    current_nodes: Labels
    """Its cluster before a refit."""


class ClassifiedTexts(NamedTuple):
    """The result of `classify_texts`. Rows are those of the task."""

    paths: Paths
    validated_nodes: Labels
    """Pairs of the labelled and the cross-validated first-level node."""
    suggested_rows: Labels
    calibration: dict[int, list[float]]
    """By parent."""


def classify_texts(
    tree: CategoryTree,
    vectorizer: TextVectorizer,
    vectors: TextVectors,
    task: Task[Any],
    supervision: Supervision,
) -> ClassifiedTexts:
    """Self-train on a sample of `vectors`, and apply the resulting models to the other texts."""
    order = task.draw_sampling_order(np.random.default_rng(task.seed))
    labelled_order = order[supervision.nodes[order] >= 0]
    training_rows = select_training_rows(labelled_order, supervision.nodes)
    unlabelled_order = order[supervision.nodes[order] < 0][:_MAX_UNLABELLED_ROWS]
    classifier = Classifier(
        tree,
        vectorizer,
        vectors[np.concatenate([unlabelled_order, labelled_order])],
        vectors[training_rows],
        supervision.nodes[training_rows],
    )
    rows = np.union1d(
        select_sample_rows(unlabelled_order, task.features, _MAX_SAMPLE_NONZEROS, 1),
        select_training_rows(labelled_order, supervision.nodes, _MAX_LABELLED_ROWS),
    )
    features = task.features[rows]
    graph = build_neighbour_graph(features)
    scores = smooth_values(graph, classifier.descriptions.compute_scores(vectors[rows]))
    validated_nodes, calibration = [np.zeros((0, 2), np.intp)], {}

    def fit_children(parent: int, members: Labels) -> LevelPrediction:
        text_rows = rows[members]
        labels = tree.find_branches(parent, supervision.nodes[text_rows])
        sample = LevelSample(
            features[members],
            task.weights[text_rows],
            graph[members][:, members],
            scores[members],
            labels,
            tree.find_branches(parent, supervision.current_nodes[text_rows]),
        )

        def create_scorer(held_out: Labels) -> LevelScorer:
            return classifier.create_scorer(parent, np.isin(training_rows, text_rows[held_out]))

        test_rows = np.flatnonzero((labels >= 0) & ~supervision.is_correction[text_rows])
        model, prediction, predicted = fit_level(sample, create_scorer, test_rows)
        classifier.models[parent] = model
        calibration[parent] = [*model.calibration.weights, model.calibration.noise]
        if parent == ROOT and predicted is not None:
            pairs = np.column_stack([labels[test_rows], predicted])
            validated_nodes.append(tree.children[ROOT][pairs])
        return prediction

    sample_paths = _descend_with_labels(tree, fit_children, supervision, rows)
    paths = Paths._make(np.zeros(len(task), values.dtype) for values in sample_paths)
    _write_paths(paths, rows, sample_paths)
    for block in classifier.split_rows(np.setdiff1d(np.arange(len(task)), rows)):
        predict_level = classifier.bind_texts(
            vectors[block], task.features[block], supervision.current_nodes[block]
        )
        _write_paths(paths, block, _descend_with_labels(tree, predict_level, supervision, block))
    uncertainties = np.where(supervision.nodes[rows] < 0, 1 - sample_paths.margins, 0)
    suggested_rows = rows[_select_informative_rows(graph, uncertainties, task.weights[rows])]
    return ClassifiedTexts(paths, validated_nodes[-1], suggested_rows, calibration)


def _descend_with_labels(
    tree: CategoryTree, predict_level: LevelPredictor, supervision: Supervision, rows: Labels
) -> Paths:
    """Return the paths of `rows`, each of which passes through its label if it has one."""

    def enforce_labels(parent: int, members: Labels) -> LevelPrediction:
        probabilities, is_supported = predict_level(parent, members)
        labels = tree.find_branches(parent, supervision.nodes[rows[members]])
        probabilities[labels >= 0] = encode_one_hot(labels[labels >= 0], probabilities.shape[1])
        is_supported = (labels >= 0) | (is_supported & ~supervision.is_correction[rows[members]])
        return LevelPrediction(probabilities, is_supported)

    return descend_tree(tree, len(rows), enforce_labels)


def _write_paths(paths: Paths, rows: Labels, part: Paths) -> None:
    for array, values in zip(paths, part, strict=True):
        array[rows] = values


def _select_informative_rows(graph: Sparse, uncertainties: Floats, weights: Floats) -> Labels:
    """Return uncertain rows that many uncertain rows have as a neighbour, no two of them close."""
    gains = uncertainties * np.sqrt(weights * uncertainties + (weights * uncertainties) @ graph)
    undirected = (graph + graph.T).tocsr()
    selected: list[int] = []
    while len(selected) < _MAX_SUGGESTIONS and gains.max() > 0:
        selected.append(row := int(gains.argmax()))
        gains[undirected[[row]].indices] *= 0.25
        gains[row] = 0
    return np.array(selected, np.intp)
