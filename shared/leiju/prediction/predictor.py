"""The default prediction: follow the likeliest cluster from the first level down to a leaf."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Floats, Labels, group_rows_by_label
from leiju.algorithms.centroids import compute_centroid_dot_products
from leiju.algorithms.features import Features
from leiju.algorithms.mixture import MixtureModel
from leiju.algorithms.sampling import predict_in_blocks
from leiju.algorithms.weighting import compute_row_norms
from leiju.domain.cluster import Cluster, ClusterNode
from leiju.domain.run import Run
from leiju.domain.state import ClusterStatistics
from leiju.prediction.statistics import ProfileGroups, build_model, sum_profile_counts

_EXCLUSION_LOG_ODDS = -1e6


class Prediction(NamedTuple):
    """Each array has a value for each new text."""

    cluster_indices: Labels
    """The leaf as an index into `Run.clusters`, or -1."""
    scores: Floats
    is_novel: NDArray[np.bool_]
    """Whether the text fits no cluster well."""


class TreePredictor:
    """Predicts with one mixture model for each parent, built on first use."""

    def __init__(self, run: Run, statistics: ClusterStatistics, min_score: float) -> None:
        self._clusters, self._statistics, self._min_score = run.clusters, statistics, min_score
        self._child_indices: defaultdict[str | None, list[int]] = defaultdict(list)
        self._subtree_profiles: defaultdict[str, list[int]] = defaultdict(list)
        for index, cluster in enumerate(run.clusters):
            self._child_indices[cluster.parent].append(index)
            for ancestor_id in cluster.path_ids:
                self._subtree_profiles[ancestor_id] += run.profile_indices[cluster.id]
        self._root_totals = sum_profile_counts(statistics, self._list_child_profiles(None))
        self._get_model = cache(self._build_model)

    def predict(self, features: Features, coverage: Floats) -> Prediction:
        """Assign each row whose first-level probability reaches `min_score`.

        `coverage` is the share of each text that `features` represent; it lowers the similarity
        that decides novelty.
        """
        roots, probabilities = predict_in_blocks(self._get_model(None), features)
        dots = compute_centroid_dot_products(features.sparse, roots, self._root_totals)
        similarities = dots / (compute_row_norms(self._root_totals)[roots] + 1e-9) * coverage
        rows = np.flatnonzero(probabilities >= self._min_score)
        cluster_indices, scores = np.full(len(features), -1), np.zeros(len(features))
        cluster_indices[rows], scores[rows] = self._predict_leaves(
            None, features[rows], roots[rows], probabilities[rows]
        )
        is_novel = similarities <= max(self._statistics.novelty_threshold, 0)
        return Prediction(cluster_indices, scores, is_novel)

    def predict_conditionals(self, features: Features) -> NDArray[np.float64]:
        """Return each row's probability for every cluster, given that cluster's parent."""
        conditionals = np.zeros((len(features), len(self._clusters)))
        for parent_id, child_indices in self._child_indices.items():
            memberships = self._get_model(parent_id).predict_memberships(features)
            conditionals[:, child_indices] = memberships
        return conditionals

    def _predict_leaves(
        self, parent_id: str | None, features: Features, child_labels: Labels, scores: Floats
    ) -> tuple[Labels, Floats]:
        """Return each row's leaf below its child of `parent_id`, and the path's lowest score."""
        cluster_indices = np.array(self._child_indices[parent_id])[child_labels]
        for rows in group_rows_by_label(child_labels):
            cluster_id = self._clusters[cluster_indices[rows[0]]].id
            if cluster_id in self._child_indices:
                subset = features[rows]
                labels, probabilities = predict_in_blocks(self._get_model(cluster_id), subset)
                cluster_indices[rows], scores[rows] = self._predict_leaves(
                    cluster_id, subset, labels, np.minimum(scores[rows], probabilities)
                )
        return cluster_indices, scores

    def _build_model(self, parent_id: str | None) -> MixtureModel:
        return build_model(self._statistics, self._list_child_profiles(parent_id))

    def _list_child_profiles(self, parent_id: str | None) -> ProfileGroups:
        children = self._child_indices[parent_id]
        return [self._subtree_profiles[self._clusters[index].id] for index in children]


def compute_root_labels(nodes: Sequence[Cluster | ClusterNode]) -> Labels:
    """Return the rank of each node's first-level ancestor, then a final -1 for the label -1."""
    return np.append(np.cumsum([node.parent is None for node in nodes], dtype=np.intp) - 1, -1)


def predict_runners_up(
    statistics: ClusterStatistics, nodes: Sequence[ClusterNode], features: Features, labels: Labels
) -> Labels:
    """Return each text's likeliest first-level node other than its own, or -1."""
    root_indices = np.flatnonzero([node.parent is None for node in nodes])
    if len(root_indices) < 2:
        return np.full(len(labels), -1)
    root_labels = compute_root_labels(nodes)
    groups = [np.flatnonzero(root_labels == label).tolist() for label in range(len(root_indices))]
    exclusions = _EXCLUSION_LOG_ODDS * np.eye(len(root_indices), dtype=np.float32)
    runner_up_labels, _ = predict_in_blocks(
        build_model(statistics, groups),
        features,
        lambda block: exclusions[root_labels[labels[block]]],
    )
    return np.where(labels >= 0, root_indices[runner_up_labels], -1)
