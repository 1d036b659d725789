"""K-means and bisecting k-means by squared Euclidean error, on sparse or dense rows."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Labels, Sparse, build_indicator_matrix
from leiju.toolkit.algorithms import normalize_vectors

type Rows = Sparse | Floats

_MAX_ITERATIONS = 50
_TIE_BREAKER_SCALE = 1e-9


def bisect_clusters(
    rows: Rows, weights: Floats, cluster_count: int, split_in_two: Callable[[Labels], Labels]
) -> Labels:
    """Repeatedly split the cluster whose split reduces the total squared error most.

    `split_in_two` takes two or more row indices, and labels each 0 or 1, using both labels.
    """

    def try_split(members: Labels) -> tuple[float, Labels]:
        if len(members) < 2:
            return -np.inf, members[:0]
        halves, member_rows = split_in_two(members), rows[members]
        variance_before = _compute_explained_variance(
            member_rows, weights[members], np.zeros_like(halves)
        )
        variance_after = _compute_explained_variance(member_rows, weights[members], halves)
        return variance_after - variance_before, members[halves == 1]

    labels = np.zeros(len(weights), np.intp)
    # A trial split stays valid until it is applied, so each iteration computes only two.
    trials: dict[int, tuple[float, Labels]] = {}
    for new_label in range(1, cluster_count):
        for cluster in sorted(set(range(new_label)) - trials.keys()):
            trials[cluster] = try_split(np.flatnonzero(labels == cluster))
        best_label = max(range(new_label), key=lambda cluster: trials[cluster][0])
        labels[trials.pop(best_label)[1]] = new_label
    return labels


def fit_lloyd_kmeans(
    rows: Rows,
    weights: Floats,
    cluster_count: int,
    rng: np.random.Generator,
    restart_count: int,
    *,
    use_cosine: bool = False,
) -> Labels:
    """Return the k-means labels with the lowest error of `restart_count` runs. None is empty.

    With `use_cosine`, the nearest centroid is that at the smallest angle. Short texts are almost
    orthogonal, so by Euclidean distance the shortest centroid, the largest cluster's, takes all.
    """
    labellings = [
        _run_lloyd_iterations(rows, weights, cluster_count, rng, use_cosine)
        for _ in range(restart_count)
    ]
    return max(labellings, key=lambda labels: _compute_explained_variance(rows, weights, labels))


def _run_lloyd_iterations(
    rows: Rows, weights: Floats, cluster_count: int, rng: np.random.Generator, use_cosine: bool
) -> Labels:
    seed_rows = rng.choice(len(weights), cluster_count, replace=False)
    centroids, labels = _to_dense(rows[seed_rows]), np.full(len(weights), -1)
    # Most texts share no word with any seed row, and must not all join the first.
    tie_breakers = (
        _TIE_BREAKER_SCALE * rng.random((len(weights), cluster_count)) if use_cosine else 0
    )
    for _ in range(_MAX_ITERATIONS):
        if use_cosine:
            scores = rows @ normalize_vectors(centroids).T + tie_breakers
        else:
            scores = rows @ centroids.T - 0.5 * np.einsum("ij,ij->i", centroids, centroids)
        labels, previous_labels = scores.argmax(1), labels
        # Reassign each empty cluster's seed row to it. This may empty another cluster.
        while len(
            empty_labels := np.flatnonzero(np.bincount(labels, minlength=cluster_count) == 0)
        ):
            labels[seed_rows[empty_labels]] = empty_labels
        if np.array_equal(labels, previous_labels):
            break
        sums, sizes = _sum_by_label(rows, weights, labels)
        centroids = sums / sizes[:, None]
    return labels


def _compute_explained_variance(rows: Rows, weights: Floats, labels: Labels) -> float:
    """Return the weighted sum of squared row norms, minus the squared error of `labels`."""
    sums, sizes = _sum_by_label(rows, weights, labels)
    return float((np.square(sums, dtype=np.float64).sum(1) / sizes).sum())


def _sum_by_label(rows: Rows, weights: Floats, labels: Labels) -> tuple[Floats, Floats]:
    sums = build_indicator_matrix(labels, int(labels.max()) + 1, weights).T.tocsr() @ rows
    return _to_dense(sums), np.bincount(labels, weights).astype(sums.dtype)


def _to_dense(rows: Rows) -> Floats:
    return np.asarray(rows.toarray() if isinstance(rows, sparse.csr_array) else rows)
