"""Step 6 of the paper: bisecting k-means."""

from functools import partial

import numpy as np

from leiju import Clustering, Task
from leiju.algorithms.arrays import Floats, Labels, encode_one_hot
from leiju.toolkit.algorithms import (
    FEATURE_WEIGHT_EXPONENT,
    MAX_FIT_NONZEROS,
    Mixture,
    compute_consensus,
    compute_lsa,
    draw_sampling_order,
    fill_empty_clusters,
    normalize_vectors,
    predict_all_rows,
    select_sample_rows,
)
from leiju_plugins.methods.metaphor_expansion import ExpansionOptions
from leiju_plugins.methods.metaphor_expansion.bisecting import (
    Rows,
    bisect_clusters,
    fit_lloyd_kmeans,
)
from leiju_plugins.methods.metaphor_expansion.word_views import WordView

_EXTRA_DIMENSIONS = 4
_MAX_DIMENSIONS = 200
_RESTART_COUNT = 5
_MAX_ITERATIONS = 20
_MAX_ESTIMATED_CLUSTERS = 30
_MAX_ESTIMATION_NONZEROS = 400_000


def cluster_texts(task: Task[ExpansionOptions]) -> Clustering:
    """Cluster `task`. `improved` uses LSA vectors, then refines with a mixture."""
    if not task.matrix.nnz:
        return Clustering(np.arange(len(task)) % (task.count or 1))
    rng = np.random.default_rng(task.seed)
    order = draw_sampling_order(task.features, task.weights, rng)
    cluster_count = task.count or _estimate_cluster_count(task, order, rng)

    is_published = task.options.variant == "published"
    # A published run stored without a `metric` is split as it was fitted: Euclidean, one start.
    use_cosine = task.view_states.get(WordView.name, {}).get("metric") == "cosine"
    restart_count = 1 if is_published and not use_cosine else _RESTART_COUNT
    fit_kmeans = partial(
        fit_lloyd_kmeans, rng=rng, restart_count=restart_count, use_cosine=use_cosine
    )

    def cluster_rows(rows: Rows, weights: Floats) -> Labels:
        if task.options.algorithm == "kmeans":
            return fit_kmeans(rows, weights, cluster_count)
        return bisect_clusters(
            rows,
            weights,
            cluster_count,
            lambda members: fit_kmeans(rows[members], weights[members], 2),
        )

    if is_published:
        return Clustering(cluster_rows(task.matrix, task.copies.astype(np.float32)))
    sample_rows = select_sample_rows(order, task.features, MAX_FIT_NONZEROS, cluster_count)
    labels = cluster_rows(
        _embed_rows(task, sample_rows, cluster_count, rng),
        task.weights[sample_rows],
    )
    # Bisecting never moves a text back across an earlier split. The mixture does.
    mixture = Mixture(task.features[sample_rows], task.weights[sample_rows])
    memberships = mixture.refine_memberships(
        encode_one_hot(labels, cluster_count), _MAX_ITERATIONS, FEATURE_WEIGHT_EXPONENT
    )
    labels, scores = predict_all_rows(task.features, sample_rows, mixture, memberships)
    fill_empty_clusters(labels, cluster_count, task.matrix, task.weights, rng)
    return Clustering(labels, scores)


def _embed_rows(
    task: Task[ExpansionOptions], rows: Labels, cluster_count: int, rng: np.random.Generator
) -> Floats:
    """Return the LSA of the sparse views as unit vectors, followed by the dense view if any."""
    dimensions = min(2 * cluster_count + _EXTRA_DIMENSIONS, _MAX_DIMENSIONS)
    vectors = normalize_vectors(compute_lsa(task.matrix[rows], dimensions, rng))
    return np.hstack([vectors, task.features.dense[rows]])


def _estimate_cluster_count(
    task: Task[ExpansionOptions], order: Labels, rng: np.random.Generator
) -> int:
    """Estimate the cluster count as fusion does. The paper requires it as an input."""
    rows = select_sample_rows(order, task.features, _MAX_ESTIMATION_NONZEROS, 1)
    mixture = Mixture(task.features[rows], task.weights[rows])
    vectors = _embed_rows(task, rows, _MAX_ESTIMATED_CLUSTERS, rng)
    return int(
        compute_consensus(
            mixture, vectors, task.weights[rows], None, rng, _MAX_ESTIMATED_CLUSTERS
        ).shape[1]
    )
