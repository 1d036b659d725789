"""External validity metrics: the agreement of clusters with reference classes."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linear_sum_assignment
from scipy.special import gammaln, xlogy

from leiju.algorithms.arrays import Floats


def compute_agreement_metrics(classes: ArrayLike, clusters: ArrayLike) -> dict[str, float]:
    """Return all metrics by name. The optimum is 0 for `entropy` and 1 for the others."""
    table = build_contingency_table(classes, clusters)
    class_sizes, cluster_sizes = table.sum(1, keepdims=True), table.sum(0, keepdims=True)
    total = table.sum()
    best_f = (2 * table / (class_sizes + cluster_sizes)).max(1)
    best_jaccard = (table / (class_sizes + cluster_sizes - table)).max(1)
    metrics = {
        **_compute_information_metrics(table),
        "accuracy": table[linear_sum_assignment(table, maximize=True)].sum() / total,
        "entropy": 0.0 - xlogy(table, table / cluster_sizes).sum(),
        "best_match_f": class_sizes.ravel() @ best_f / total,
        **_compute_pair_metrics(table),
        "match_degree": best_jaccard.mean(),
    }
    return {name: float(value) for name, value in metrics.items()}


def build_contingency_table(classes: ArrayLike, clusters: ArrayLike) -> Floats:
    """Count the records of each class (row) in each cluster (column)."""
    rows = np.unique(classes, return_inverse=True)[1]
    columns = np.unique(clusters, return_inverse=True)[1]
    table = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(table, (rows, columns), 1)
    return table


def _compute_information_metrics(table: Floats) -> dict[str, float]:
    mean_entropy = (_compute_entropy(table.sum(0)) + _compute_entropy(table.sum(1))) / 2
    mutual_information = max(2 * mean_entropy - _compute_entropy(table), 0)
    expected_information = _compute_expected_mutual_information(table)
    return {
        "nmi": _compute_ratio(mutual_information, mean_entropy),
        "ami": _compute_ratio(
            mutual_information - expected_information, mean_entropy - expected_information
        ),
    }


def _compute_entropy(counts: Floats) -> float:
    probabilities = counts / counts.sum()
    return float(-xlogy(probabilities, probabilities).sum())


def _compute_expected_mutual_information(table: Floats) -> float:
    """Return the expected mutual information under the hypergeometric model (Vinh et al., 2010)."""
    total, expected = float(table.sum()), 0.0
    for class_size, class_count in zip(*np.unique(table.sum(1), return_counts=True), strict=True):
        for cluster_size, cluster_count in zip(
            *np.unique(table.sum(0), return_counts=True), strict=True
        ):
            overlap = np.arange(
                max(1, class_size + cluster_size - total), min(class_size, cluster_size) + 1
            )
            log_probability = (
                _compute_log_binomial(class_size, overlap)
                + _compute_log_binomial(total - class_size, cluster_size - overlap)
                - _compute_log_binomial(total, cluster_size)
            )
            information = overlap / total * np.log(total * overlap / (class_size * cluster_size))
            expected += class_count * cluster_count * (np.exp(log_probability) @ information)
    return float(expected)


def _compute_log_binomial(n: float, k: Floats) -> Floats:
    return np.asarray(gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1))


def _compute_pair_metrics(table: Floats) -> dict[str, float]:
    shared_pairs, class_pairs, cluster_pairs, total_pairs = (
        float(np.sum(sizes * (sizes - 1)) / 2)
        for sizes in (table, table.sum(1), table.sum(0), table.sum())
    )
    expected_pairs = class_pairs * cluster_pairs / max(total_pairs, 1)
    return {
        "ari": _compute_ratio(
            shared_pairs - expected_pairs, (class_pairs + cluster_pairs) / 2 - expected_pairs
        ),
        "pair_precision": _compute_ratio(shared_pairs, cluster_pairs),
        "pair_recall": _compute_ratio(shared_pairs, class_pairs),
        "pair_f": _compute_ratio(2 * shared_pairs, class_pairs + cluster_pairs),
        "rand_index": _compute_ratio(
            total_pairs + 2 * shared_pairs - class_pairs - cluster_pairs, total_pairs
        ),
    }


def _compute_ratio(numerator: float, denominator: float) -> float:
    """Return `numerator / denominator`, or the perfect score 1 if `denominator` is 0."""
    return numerator / denominator if abs(denominator) > 1e-12 else 1.0
