"""The tree of a run that classifies: the categories, then clusters of the texts that fit none."""

from dataclasses import replace
from typing import Any, cast

import numpy as np

from leiju.algorithms.arrays import Labels, group_rows_by_label
from leiju.corpus.table import Corpus
from leiju.domain.cluster import Cluster, ClusterNode, get_parent_id, parse_cluster_id
from leiju.domain.hierarchy import build_subtree_matrix
from leiju.domain.run import Run
from leiju.domain.state import ClusterStatistics
from leiju.interfaces.task import Task
from leiju.pipeline.artifacts import Representation
from leiju.pipeline.classification.fitting import Supervision, classify_texts
from leiju.pipeline.classification.labels import find_majority_nodes, read_labels
from leiju.pipeline.classification.outcome import (
    append_label_profiles,
    build_nodes,
    summarize_classification,
)
from leiju.pipeline.classification.tree import ROOT
from leiju.pipeline.classification.vectors import TextVectorizer
from leiju.pipeline.definition import Pipeline
from leiju.pipeline.tree import build_tree

# Fewer similar texts are no reason for a new category.
_MIN_CANDIDATE_TEXTS = 3
# The probability that a text without support belongs to none of the categories.
_CANDIDATE_PROBABILITY = 0.7


class Categorization:
    """Classifies on construction. `complete_run` adds what `nodes` cannot express."""

    def __init__(
        self, pipeline: Pipeline, corpus: Corpus, representation: Representation, task: Task[Any]
    ) -> None:
        self._task, self._text_count = task, len(representation.texts)
        self._text_indices = representation.index.record_to_text_index
        self._tree, self._record_nodes, self._notes = read_labels(pipeline, corpus)
        self._labels = find_majority_nodes(
            self._record_nodes, self._text_indices, self._text_count
        )[task.text_indices]
        vectorizer = TextVectorizer.from_task(pipeline, representation, task)
        self._classified = classify_texts(
            self._tree,
            vectorizer,
            vectorizer.wrap_representation(representation, task.text_indices),
            task,
            Supervision(self._labels, np.zeros(len(task), np.bool_), np.full(len(task), -1)),
        )
        paths = self._classified.paths
        scores = paths.scores.astype(np.float64).round(3)
        is_assigned = paths.is_supported & (scores >= pipeline.job.settings.min_score)
        self._text_nodes = np.where(is_assigned, paths.nodes, -1)
        self._ids = self._assign_ids()
        self.nodes = [
            *build_nodes(self._tree, self._ids, task, self._text_nodes, scores),
            *self._cluster_candidates(pipeline, np.flatnonzero(~paths.is_supported)),
        ]

    def complete_run(self, run: Run) -> Run:
        """Add the empty categories, the records' own labels and the evaluation to `run`."""
        clusters = self._collect_clusters(run)
        indices = {cluster.id: index for index, cluster in enumerate(clusters)}
        node_table = np.array([*(indices[cluster_id] for cluster_id in self._ids), -1], np.int32)
        cluster_table = np.array([*(indices[cluster.id] for cluster in run.clusters), -1], np.int32)
        old_indices, scores = run.cluster_indices, run.scores.copy()
        cluster_indices = np.where(
            old_indices >= 0, cluster_table[old_indices.clip(-1)], old_indices
        )
        row_indices = np.full(self._text_count, -1)
        row_indices[self._task.text_indices] = np.arange(len(self._task))
        row_indices = row_indices[self._text_indices]
        paths, tree = self._classified.paths, self._tree
        # The nearest category is the runner-up of a text in a candidate cluster.
        runners_up = np.where(paths.is_supported, paths.runner_up_nodes, paths.nodes)
        runner_up_indices = np.where(cluster_indices >= 0, node_table[runners_up[row_indices]], -1)

        # A record keeps its label if its duplicates have another, or if its text is unusable.
        depths = tree.depths[self._record_nodes]
        record_paths = tree.paths[np.append(self._text_nodes, -1)[row_indices]]
        is_overridden = (depths > 0) & (record_paths != self._record_nodes[:, None]).all(1)
        cluster_indices[is_overridden] = node_table[self._record_nodes[is_overridden]]
        scores[is_overridden], runner_up_indices[is_overridden] = 1, -1

        counts = np.bincount(cluster_indices[cluster_indices >= 0], minlength=len(clusters))
        sizes = (build_subtree_matrix(clusters) @ counts).astype(int).tolist()
        statistics = cast("ClusterStatistics", run.state.statistics)
        profile_indices = {item.id: run.profile_indices.get(item.id, []) for item in clusters}
        labels = np.where(self._labels >= 0, self._text_nodes, -1)
        for node in np.unique(labels[labels >= 0]).tolist():
            profile_indices[self._ids[node]].append(len(statistics.sizes) + node)
        if (labels >= 0).any():
            statistics = append_label_profiles(statistics, self._task, labels, len(tree))
        return replace(
            run,
            clusters=tuple(replace(item, size=sizes[index]) for index, item in enumerate(clusters)),
            cluster_indices=cluster_indices,
            scores=scores,
            runner_up_indices=runner_up_indices.astype(np.int32),
            profile_indices=profile_indices,
            state=replace(run.state, statistics=statistics),
            notes=(*run.notes, *self._notes),
            classification=summarize_classification(
                self._classified, self._ids, run.corpus, row_indices, depths
            ),
        )

    def _assign_ids(self) -> list[str]:
        """Number each node's children by descending size."""
        tree, ids = self._tree, {ROOT: "C"}
        rows_by_node = {
            int(ancestors[rows[0]]): rows
            for ancestors in tree.paths[self._text_nodes].T
            for rows in group_rows_by_label(ancestors)
        }

        def compute_sort_key(node: int) -> tuple[bool, list[float]]:
            if node not in rows_by_node:
                return True, []
            return False, [-count for count in self._task.compute_rank_key(rows_by_node[node])]

        for parent in sorted(tree.children):
            prefix = ids[parent] if parent == ROOT else f"{ids[parent]}."
            children = sorted(tree.children[parent].tolist(), key=compute_sort_key)
            ids |= {node: f"{prefix}{number}" for number, node in enumerate(children, 1)}
        return [ids[node] for node in range(len(tree))]

    def _cluster_candidates(self, pipeline: Pipeline, rows: Labels) -> list[ClusterNode]:
        if len(rows) < _MIN_CANDIDATE_TEXTS:
            return []
        method, task = pipeline.method, replace(self._task.create_subtask(rows, None), level=0)
        nodes = build_tree(method, task, method.solve_task(task), ())
        return [
            replace(node, id=f"C{number}", scores=(_CANDIDATE_PROBABILITY * node.scores).round(3))
            for number, node in enumerate(
                (node for node in nodes if len(node.text_indices) >= _MIN_CANDIDATE_TEXTS),
                len(self._tree.children[ROOT]) + 1,
            )
        ]

    def _collect_clusters(self, run: Run) -> list[Cluster]:
        clusters = {cluster.id: replace(cluster, origin="candidate") for cluster in run.clusters}
        for cluster_id, category in zip(self._ids, self._tree.categories, strict=True):
            empty = Cluster(cluster_id, get_parent_id(cluster_id), category.name, 0, (), ())
            clusters[cluster_id] = replace(
                clusters.get(cluster_id, empty),
                named_by_user=True,
                origin="category",
                terms=category.terms or None,
            )
        return sorted(clusters.values(), key=lambda cluster: parse_cluster_id(cluster.id))
