"""Build the tree of clusters by calling the method on each cluster in turn."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Labels, group_rows_by_label
from leiju.domain.cluster import ClusterNode
from leiju.interfaces.method import Method
from leiju.interfaces.task import Clustering, Task


def build_tree(
    method: Method[Any],
    task: Task[Any],
    clustering: Clustering,
    child_counts: Sequence[int | None],
    id_prefix: str = "C",
    min_score: float = 0,
) -> Iterator[ClusterNode]:
    """Yield the clusters of `clustering`, the largest first, each followed by its descendants.

    `child_counts` has the cluster count of each deeper level.
    """
    method_labels = np.asarray(clustering.labels)
    labels = np.unique(method_labels, return_inverse=True)[1]
    similarities = method.compute_centroid_similarities(task, clustering, labels)
    scores = similarities if clustering.scores is None else np.clip(clustering.scores, 0, 1)
    scores = scores.astype(np.float64).round(3)
    assigned_rows = np.flatnonzero((method_labels >= 0) & (scores >= min_score))
    groups = [assigned_rows[members] for members in group_rows_by_label(labels[assigned_rows])]
    if task.level and task.count is None and len(groups) < 2:
        return
    groups.sort(key=lambda rows: ([-count for count in task.compute_rank_key(rows)], rows[0]))
    for number, rows in enumerate(groups, 1):
        node_id, name = f"{id_prefix}{number}", clustering.names.get(int(method_labels[rows[0]]))
        yield ClusterNode(node_id, task.text_indices[rows], scores[rows], similarities[rows], name)
        if child_counts:
            count, *deeper_counts = child_counts
            if count is not None and count > len(rows):
                count = max(len(rows) - 1, 1)
            subtask = task.create_subtask(rows, count)
            children = method.solve_task(subtask)
            yield from build_tree(method, subtask, children, deeper_counts, f"{node_id}.")


def assign_leaves(
    nodes: Sequence[ClusterNode], text_count: int
) -> tuple[Labels, NDArray[np.float64]]:
    """Return the index of each text's deepest node, or -1, and the lowest score on its path."""
    leaf_indices, scores = np.full(text_count, -1), np.ones(text_count)
    for index, node in enumerate(nodes):
        leaf_indices[node.text_indices] = index
        scores[node.text_indices] = np.minimum(scores[node.text_indices], node.scores)
    return leaf_indices, np.where(leaf_indices >= 0, scores, 0)
