"""Consensus clustering: initial memberships and a cluster count from independent runs.

Each run over-clusters and then merges its subclusters, which misses fewer small topics than fitting
the target count directly.
"""

from collections.abc import Sequence

import numpy as np

from leiju.algorithms.arrays import Floats, Labels, encode_one_hot
from leiju.algorithms.kmeans import fit_kmeans
from leiju.algorithms.merging import iter_merges, merge_clusters
from leiju.algorithms.mixture import Mixture
from leiju.algorithms.threads import map_in_threads
from leiju.algorithms.weighting import normalize_vectors

DEFAULT_RUN_COUNT = 4
DEFAULT_SUBCLUSTER_ITERATIONS = 6
_SUBCLUSTERS_PER_CLUSTER = 2.5
_MAX_EXTRA_SUBCLUSTERS = 40
# A lower bound, so that a small topic can get a subcluster even if `cluster_count` is 2 or 3.
_MIN_SUBCLUSTERS = 24
_RESOLUTION = 1.15
# Below this many membership cells, thread overhead exceeds the gain.
_MIN_PARALLEL_CELLS = 20_000


def compute_consensus(
    mixture: Mixture,
    vectors: Floats,
    weights: Floats,
    cluster_count: int | None,
    rng: np.random.Generator,
    max_cluster_count: int = 30,
    run_count: int = DEFAULT_RUN_COUNT,
    row_keys: Labels | None = None,
    resolution: float = _RESOLUTION,
    subcluster_iterations: int = DEFAULT_SUBCLUSTER_ITERATIONS,
) -> Floats:
    """Return initial one-hot memberships in `cluster_count` clusters.

    If `cluster_count` is None, it is selected by modularity, up to `max_cluster_count`. `vectors`
    holds a dense, L2-normalized embedding of each row of `mixture`. With `row_keys`, random
    choices depend on them instead of on the row indices.
    """
    default_subcluster_count = min(int(1.6 * max_cluster_count), round(1.5 * len(vectors) ** 0.5))
    if cluster_count:
        subcluster_count = min(
            int(_SUBCLUSTERS_PER_CLUSTER * cluster_count), cluster_count + _MAX_EXTRA_SUBCLUSTERS
        )
        subcluster_count = max(subcluster_count, min(_MIN_SUBCLUSTERS, round(len(vectors) ** 0.5)))
        if run_count > DEFAULT_RUN_COUNT:
            # The runs are then the same with and without `cluster_count`, unless it is large.
            subcluster_count = max(subcluster_count, default_subcluster_count)
    else:
        subcluster_count = default_subcluster_count
    subcluster_count = min(subcluster_count, len(vectors))
    use_threads = subcluster_count * len(vectors) >= _MIN_PARALLEL_CELLS

    def create_subclusters(rng: np.random.Generator) -> Floats:
        return mixture.refine_memberships(
            encode_one_hot(
                fit_kmeans(
                    vectors, subcluster_count, weights, rng, max_iterations=5, row_keys=row_keys
                ),
                subcluster_count,
            ),
            subcluster_iterations,
        )

    runs = map_in_threads(create_subclusters, rng.spawn(run_count), use_threads)
    target_count = cluster_count or _select_cluster_count(
        mixture, runs, max_cluster_count, resolution
    )

    def merge_subclusters(memberships: Floats) -> Floats:
        return mixture.refine_memberships(
            memberships
            @ encode_one_hot(
                merge_clusters(mixture.compute_affinity(memberships), target_count), target_count
            ),
            4,
        )

    ensemble_features = normalize_vectors(
        np.hstack(map_in_threads(merge_subclusters, runs, use_threads))
    )
    return encode_one_hot(
        fit_kmeans(
            ensemble_features, target_count, weights, rng, max(3, run_count // 2), row_keys=row_keys
        ),
        target_count,
    )


def _select_cluster_count(
    mixture: Mixture, runs: Sequence[Floats], max_cluster_count: int, resolution: float
) -> int:
    """Return the cluster count that maximizes modularity, summed over `runs`.

    Each run's merges are scored on a graph that links texts which share a subcluster in another
    run. A higher `resolution` selects more clusters.
    """
    subcluster_count = runs[0].shape[1]
    modularity = np.zeros(subcluster_count)
    for run_index, memberships in enumerate(runs):
        other_runs = np.hstack([*runs[:run_index], *runs[run_index + 1 :]])
        overlap = memberships.T @ other_runs
        adjacency = overlap / (other_runs.sum(0) + 1e-6) @ overlap.T
        adjacency /= adjacency.sum()
        for labels in iter_merges(mixture.compute_affinity(memberships)):
            internal_weight = adjacency[labels[:, None] == labels].sum()
            expected_weight = (np.bincount(labels, adjacency.sum(1)) ** 2).sum()
            # A single cluster scores 0, so a split is selected only if its modularity is positive.
            modularity[labels.max()] += (
                internal_weight - resolution * expected_weight if labels.any() else 0
            )
    return int(modularity[:max_cluster_count].argmax()) + 1
