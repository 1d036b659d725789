"""Each cluster's initial position on the report's map, which then packs siblings as discs."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from leiju.algorithms.arrays import Floats
from leiju.algorithms.weighting import normalize_rows, normalize_vectors, replace_values
from leiju.domain.hierarchy import build_subtree_matrix
from leiju.domain.run import Run
from leiju.prediction.statistics import compute_cluster_totals

_MAX_SIBLING_GROUPS = 300
_MIN_SIMILARITY_MARGIN = 0.04


class ClusterPosition(NamedTuple):
    """A position among its siblings, in which similar clusters are close."""

    x: float = 0
    y: float = 0
    nearest_index: int | None = None
    """The most similar sibling, if its margin over the mean is large enough."""


def compute_layout(result: Run) -> list[ClusterPosition]:
    """Return a position for each cluster."""
    positions = [ClusterPosition()] * len(result.clusters)
    if (statistics := result.cluster_statistics) is None:
        return positions
    indices_by_parent: defaultdict[str | None, list[int]] = defaultdict(list)
    for index, cluster in sorted(enumerate(result.clusters), key=lambda item: item[1].depth):
        indices_by_parent[cluster.parent].append(index)
    if not (
        sibling_groups := [siblings for siblings in indices_by_parent.values() if len(siblings) > 2]
    ):
        return positions
    totals = compute_cluster_totals(result, statistics)
    # Without the square root, the most frequent characters would dominate the similarities.
    sparse_rows = normalize_rows(replace_values(totals, np.sqrt(totals.data)))
    vectors = statistics.vectors
    leaf_vectors = np.array(
        [vectors[result.profile_indices[cluster.id]].sum(0) for cluster in result.clusters]
    )
    dense_rows = normalize_vectors(build_subtree_matrix(result.clusters) @ leaf_vectors)
    for siblings in sibling_groups[:_MAX_SIBLING_GROUPS]:
        rows = sparse_rows[siblings]
        similarities = _center_gram_matrix(
            (rows @ rows.T).toarray() + dense_rows[siblings] @ dense_rows[siblings].T
        )
        points = _project_to_plane(similarities).round(2).tolist()
        np.fill_diagonal(similarities, -np.inf)
        for index, (x, y), sibling_similarities in zip(siblings, points, similarities, strict=True):
            margin, nearest = (
                sibling_similarities.max()
                - sibling_similarities[np.isfinite(sibling_similarities)].mean(),
                sibling_similarities.argmax(),
            )
            positions[index] = ClusterPosition(
                x, y, siblings[nearest] if margin > _MIN_SIMILARITY_MARGIN else None
            )
    return positions


def _center_gram_matrix(gram_matrix: Floats) -> Floats:
    """Return the Gram matrix of the same vectors after subtracting their mean."""
    means = gram_matrix.mean(0, dtype=np.float64)
    return np.asarray(gram_matrix - means - means[:, None] + means.mean())


def _project_to_plane(gram_matrix: Floats) -> Floats:
    """Return the two leading eigenvectors (classical scaling), each scaled to -1..1."""
    axes = np.linalg.eigh(gram_matrix)[1][:, [-1, -2]]
    return np.asarray(axes / axes[np.abs(axes).argmax(0), [0, 1]])
