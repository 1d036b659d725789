"""Convert classified texts to the nodes, statistics and evaluation of a run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from leiju.algorithms.arrays import Floats, Labels, group_rows_by_label
from leiju.algorithms.centroids import compute_centroid_similarity
from leiju.corpus.table import Corpus
from leiju.domain.classification import Classification, ConfusedPair
from leiju.domain.cluster import ClusterNode, parse_cluster_id
from leiju.domain.state import ClusterStatistics
from leiju.interfaces.task import Task
from leiju.pipeline.classification.evidence import compute_label_weight
from leiju.pipeline.classification.fitting import ClassifiedTexts
from leiju.pipeline.classification.tree import ROOT, CategoryTree
from leiju.prediction.statistics import append_profiles

_MAX_CONFUSED_PAIRS = 10


def build_nodes(
    tree: CategoryTree, ids: Sequence[str], task: Task[Any], text_nodes: Labels, scores: Floats
) -> list[ClusterNode]:
    """Return a `ClusterNode` for each node of `tree` that has texts, in the order of `ids`."""
    nodes = []
    for ancestors in tree.paths[text_nodes].T:
        if not len(rows := np.flatnonzero(ancestors >= 0)):
            break
        matrix = task.features.sparse
        similarities = compute_centroid_similarity(
            matrix if len(rows) == len(task) else matrix[rows],
            np.unique(ancestors[rows], return_inverse=True)[1],
            task.weights[rows],
        )
        for group in group_rows_by_label(ancestors[rows]):
            members, node = rows[group], ancestors[rows[group[0]]]
            nodes.append(
                ClusterNode(
                    ids[node],
                    task.text_indices[members],
                    scores[members],
                    similarities[group],
                    tree.categories[node].name,
                )
            )
    return sorted(nodes, key=lambda node: parse_cluster_id(node.id))


def append_label_profiles(
    statistics: ClusterStatistics, task: Task[Any], labels: Labels, count: int
) -> ClusterStatistics:
    """Append `count` profiles with the extra weight of the texts that have one of `labels`."""
    rows = np.flatnonzero(labels >= 0)
    weights = task.weights[rows] * np.float32(compute_label_weight(len(rows), len(task)) - 1)
    return append_profiles(statistics, task.features[rows], weights, labels[rows], count)


def summarize_classification(
    classified: ClassifiedTexts,
    ids: Sequence[str],
    corpus: Corpus,
    record_to_row_index: Labels,
    label_depths: Labels,
) -> Classification:
    """`record_to_row_index` gives each record's row of the task; `label_depths` is 0 if unknown."""
    records = np.flatnonzero(label_depths)
    suggested_records = (
        int(np.argmax(record_to_row_index == row)) for row in classified.suggested_rows.tolist()
    )
    pairs = classified.validated_nodes.tolist()
    errors = Counter((ids[first], ids[second]) for first, second in pairs if first != second)
    ranked_errors = sorted(errors.items(), key=lambda item: (-item[1], item[0]))
    classification = Classification(
        records,
        label_depths[records],
        rows_to_label=tuple(dict.fromkeys(corpus.table.rows[i] for i in suggested_records)),
        calibration={
            "" if parent == ROOT else ids[parent]: weights
            for parent, weights in classified.calibration.items()
        },
    )
    if not pairs:
        return classification
    return replace(
        classification,
        accuracy=round(1 - errors.total() / len(pairs), 3),
        confused_pairs=tuple(
            ConfusedPair(*pair, count) for pair, count in ranked_errors[:_MAX_CONFUSED_PAIRS]
        ),
    )
