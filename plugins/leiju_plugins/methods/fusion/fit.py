"""The steps of fusion: embed, initialize by consensus, refine, and assign every text."""

from typing import Any, NamedTuple

import numpy as np

from leiju import Clustering, Task
from leiju.algorithms.arrays import Floats, Labels
from leiju.toolkit.algorithms import (
    DEFAULT_RUN_COUNT,
    DEFAULT_SUBCLUSTER_ITERATIONS,
    FEATURE_WEIGHT_EXPONENT,
    MAX_FIT_NONZEROS,
    Mixture,
    build_neighbour_graph,
    compute_consensus,
    compute_lsa,
    fill_empty_clusters,
    normalize_vectors,
    predict_all_rows,
    select_sample_rows,
    symmetrize_graph,
)
from leiju_plugins.methods.fusion.small_corpus import cluster_small_corpus

_MIN_TEXTS_PER_CLUSTER = 7
_TYPICAL_CLUSTER_COUNT = 6
_MAX_LINKAGE_TEXTS = 1000
_MIN_TEXTS_TO_SUBDIVIDE = 100
_LSA_DIMENSION_RANGE = (30, 200)
_VECTOR_DIMENSIONS = 64
_VECTOR_NORM = 0.8
# A small corpus gets more consensus runs, up to this many non-zero entries over all runs.
_CONSENSUS_NONZEROS = 750_000
_MAX_RUN_COUNT = 16
# More iterations would drift away from a consensus of many runs.
_CONSENSUS_ITERATIONS = 4
# A corpus with more texts is initialized on `_INITIAL_SAMPLE_SHARE` of them.
_MAX_UNSAMPLED_TEXTS = 5000
_INITIAL_SAMPLE_SHARE = 0.35
_MIN_INITIAL_TEXTS = 3500
_INITIAL_TEXTS_PER_CLUSTER = 150
# The neighbour graph takes quadratic time, and adds little once each cluster has many texts.
_MAX_GRAPH_TEXTS = 5000
_SUBCLUSTER_ITERATIONS = 3
_SIZE_PRIOR_WEIGHT = 0.95


class _FitBudget(NamedTuple):
    max_cluster_count: int
    run_count: int
    max_initial_nonzeros: int
    iteration_count: int
    resolution: float


_FULL_BUDGET = _FitBudget(
    max_cluster_count=30,
    run_count=DEFAULT_RUN_COUNT,
    max_initial_nonzeros=400_000,
    iteration_count=12,
    resolution=1.05,
)
# For a sublevel without a requested cluster count, which must not cost more than the first level.
_REDUCED_BUDGET = _FitBudget(
    max_cluster_count=8,
    run_count=2,
    max_initial_nonzeros=80_000,
    iteration_count=6,
    resolution=1.15,
)


def fit_fusion(task: Task[Any]) -> Clustering:
    """Cluster a task's texts. Large corpora are fitted on samples, then assigned in blocks."""
    budget = _REDUCED_BUDGET if task.level and not task.count else _FULL_BUDGET
    if budget is _REDUCED_BUDGET and len(task) < _MIN_TEXTS_TO_SUBDIVIDE:
        return Clustering(np.zeros(len(task), np.intp))
    features, weights = task.features, task.weights
    expected_count = task.count or _TYPICAL_CLUSTER_COUNT
    if task.texts:
        # Except in a split, a low count selects the same algorithm as no count does.
        expected_count = max(expected_count, _TYPICAL_CLUSTER_COUNT)
    if len(task) <= min(_MIN_TEXTS_PER_CLUSTER * expected_count, _MAX_LINKAGE_TEXTS):
        return cluster_small_corpus(features, task.count)
    if not features.sparse.nnz:
        return Clustering(np.arange(len(task)) % (task.count or 1))
    rng = np.random.default_rng(task.seed)
    order = task.draw_sampling_order(rng)

    # Halve the initial sample if the refinement sample will be at its maximum size.
    max_nonzeros = budget.max_initial_nonzeros // (
        2 if features.sparse.nnz > MAX_FIT_NONZEROS else 1
    )
    initial_order = order[: _compute_max_initial_texts(task)]
    rows = select_sample_rows(initial_order, features, max_nonzeros, task.count or 1)
    graph = None
    if task.texts and budget is _FULL_BUDGET and len(task) <= _MAX_GRAPH_TEXTS:
        graph = symmetrize_graph(build_neighbour_graph(features), weights)

    def create_mixture(rows: Labels) -> Mixture:
        if not task.texts:
            # A split uses the base model, so that it gives the same parts in every version.
            return Mixture(features[rows], weights[rows])
        subgraph = None if graph is None else graph[rows][:, rows]
        return Mixture(
            features[rows], weights[rows], subgraph, _SIZE_PRIOR_WEIGHT, use_centroid_norms=True
        )

    mixture = create_mixture(rows)
    max_cluster_count = budget.max_cluster_count
    run_count = budget.run_count
    row_keys = None if task.row_keys is None else task.row_keys[rows]
    if not task.level and row_keys is not None:
        affordable_count = _CONSENSUS_NONZEROS // features.sparse.nnz
        run_count = int(np.clip(affordable_count, run_count, _MAX_RUN_COUNT))
    # With spare time, embed as without a count, so that giving the estimated count changes nothing.
    embedded_count = task.count or max_cluster_count
    if run_count > budget.run_count:
        embedded_count = max(embedded_count, max_cluster_count)
    vectors = _embed_rows(task, rows, embedded_count, rng, row_keys)
    initial_memberships = compute_consensus(
        mixture,
        vectors,
        weights[rows],
        task.count,
        rng,
        max_cluster_count,
        run_count,
        row_keys,
        budget.resolution,
        _SUBCLUSTER_ITERATIONS if task.texts else DEFAULT_SUBCLUSTER_ITERATIONS,
    )
    memberships = mixture.refine_memberships(
        initial_memberships,
        _CONSENSUS_ITERATIONS if run_count > budget.run_count else budget.iteration_count,
        FEATURE_WEIGHT_EXPONENT,
    )

    if len(rows) < len(task):
        model = mixture.build_model(memberships, FEATURE_WEIGHT_EXPONENT)
        rows = select_sample_rows(order, features, MAX_FIT_NONZEROS, initial_memberships.shape[1])
        mixture = create_mixture(rows)
        memberships = mixture.refine_memberships(
            model.predict_memberships(features[rows]),
            budget.iteration_count // 2,
            FEATURE_WEIGHT_EXPONENT,
        )

    labels, scores = predict_all_rows(features, rows, mixture, memberships)
    if task.count and np.count_nonzero(np.bincount(labels)) < task.count:
        fill_empty_clusters(labels, task.count, task.matrix, weights, rng)
    return Clustering(labels, scores)


def _compute_max_initial_texts(task: Task[Any]) -> int:
    # On a smaller sample, the estimated cluster count is noisy and too high.
    if not task.count or len(task) <= _MAX_UNSAMPLED_TEXTS:
        return len(task)
    return max(
        int(_INITIAL_SAMPLE_SHARE * len(task)),
        _MIN_INITIAL_TEXTS,
        _INITIAL_TEXTS_PER_CLUSTER * task.count,
    )


def _embed_rows(
    task: Task[Any],
    rows: Labels,
    cluster_count: int,
    rng: np.random.Generator,
    row_keys: Labels | None,
) -> Floats:
    """Return unit vectors for k-means: the LSA of the sparse views, then each dense view."""
    blocks = []
    if (matrix := task.create_subtask(rows, None).matrix).nnz:
        dimensions = int(np.clip(2 * cluster_count, *_LSA_DIMENSION_RANGE))
        blocks.append(normalize_vectors(compute_lsa(matrix, dimensions, rng, row_keys=row_keys)))
    for view in task.features[rows].split_dense():
        norms = np.linalg.norm(view, axis=1, keepdims=True)
        blocks.append(_VECTOR_NORM * norms * normalize_vectors(view[:, :_VECTOR_DIMENSIONS]))
    return normalize_vectors(np.hstack(blocks))
