"""Weight an encoder by how well its vectors separate into clusters, relative to the other views.

Whitening and a fixed weight suit an encoder whose leading components are style or sentiment. If its
unwhitened vectors form more distinct clusters than the other views do, those components are topics:
the whitening is reverted and the weight is raised, until the encoder alone decides.
"""

import numpy as np

from leiju.algorithms.arrays import Floats, Labels, Sparse, encode_one_hot
from leiju.algorithms.embedding import compute_lsa
from leiju.algorithms.kmeans import fit_kmeans
from leiju.algorithms.weighting import normalize_vectors

MIN_SEPARATION_ROWS = 200
MAX_SEPARATION_ROWS = 2000
_DIMENSIONS = 64
_CLUSTER_COUNT = 8
_RESTART_COUNT = 6
# The encoder's advantage in separation, in nats, where its weight starts and stops rising.
_ADVANTAGE_RANGE = (0.2, 0.55)
_MAX_WEIGHT = 32
# LSA alone is a weaker reference, which an encoder that captures only sentiment can exceed.
_LSA_ONLY_MARGIN = 0.5
_DISCRIMINANT_CLUSTERS = 16
_DISCRIMINANT_ROWS_PER_CLUSTER = 20
_DISCRIMINANT_ROUNDS = 2
_DISCRIMINANT_RUNS = 2
# In units of the mean within-cluster variance.
_DISCRIMINANT_RIDGE = 0.5


def compute_dominance(
    encoder_vectors: Floats, matrix: Sparse, other_vectors: Floats, weights: Floats
) -> float:
    """Return a value from 0 (`encoder_vectors` are one view among others) to 1 (they decide).

    The reference is the LSA of `matrix`, averaged with and without `other_vectors`.
    """
    if not matrix.nnz:
        return 1.0
    lsa_vectors = normalize_vectors(compute_lsa(matrix, _DIMENSIONS, np.random.default_rng(0)))
    references = [lsa_vectors]
    if other_vectors.size:
        references.append(np.hstack([lsa_vectors, normalize_vectors(other_vectors)]))
    advantage = compute_separation(encoder_vectors, weights) - np.mean(
        [compute_separation(vectors, weights) for vectors in references]
    )
    margin = 0 if other_vectors.size else _LSA_ONLY_MARGIN
    return float(np.interp(advantage - margin, _ADVANTAGE_RANGE, (0, 1)))


def compute_column_factors(vectors: Floats, component_scales: Floats, dominance: float) -> Floats:
    """Return the factors that unwhiten and weight `vectors`; all 1 if `dominance` is 0."""
    factors = component_scales ** min(2 * dominance, 1)
    factors /= np.sqrt(((vectors * factors) ** 2).sum() / (vectors**2).sum())
    return np.asarray(factors * _MAX_WEIGHT ** (dominance**2), np.float32)


def compute_separation(vectors: Floats, weights: Floats) -> float:
    """Return the log-likelihood per row that k-means clusters gain over a single Gaussian.

    It is half the log ratio of the determinants of the total and the within-cluster covariance,
    both with a ridge, in the leading principal components.
    """
    centred = normalize_vectors(vectors - vectors.mean(0))
    components = np.linalg.eigh(centred.T @ centred)[1][:, -_DIMENSIONS:]
    rows = normalize_vectors(centred @ components)
    labels = fit_kmeans(rows, _CLUSTER_COUNT, weights, np.random.default_rng(0), _RESTART_COUNT, 20)
    within, total = _compute_within_scatter(rows, labels), rows.T @ rows
    ridge = (np.trace(within) / len(within) + 1e-3) * np.eye(len(within))
    return float(np.linalg.slogdet(total + ridge)[1] - np.linalg.slogdet(within + ridge)[1]) / 2


def fit_discriminant(vectors: Floats, weights: Floats) -> Floats:
    """Return a square matrix that whitens `vectors` within their k-means clusters.

    As in linear discriminant analysis, that amplifies the directions in which clusters differ,
    however small their variance. The product has the same total squared norm as `vectors`.
    """
    rng = np.random.default_rng(0)
    cluster_count = min(_DISCRIMINANT_CLUSTERS, len(vectors) // _DISCRIMINANT_ROWS_PER_CLUSTER)
    transformed = vectors
    for _ in range(_DISCRIMINANT_ROUNDS):
        rows = normalize_vectors(transformed)
        scatters = [
            _compute_within_scatter(vectors, fit_kmeans(rows, cluster_count, weights, rng))
            for _ in range(_DISCRIMINANT_RUNS)
        ]
        variances, axes = np.linalg.eigh(np.mean(scatters, 0))
        variances = variances.clip(0)
        # The second term is for vectors that are identical within each cluster.
        ridge = _DISCRIMINANT_RIDGE * variances.mean() + 1e-4 * (vectors**2).sum(0).mean()
        matrix = axes / np.sqrt(variances + ridge) @ axes.T
        transformed = vectors @ matrix
    return np.asarray(matrix * np.sqrt((vectors**2).sum() / (transformed**2).sum()), np.float32)


def _compute_within_scatter(rows: Floats, labels: Labels) -> Floats:
    memberships = encode_one_hot(labels, int(labels.max()) + 1)
    residuals = rows - (memberships.T @ rows)[labels] / memberships.sum(0)[labels, None]
    return np.asarray(residuals.T @ residuals)
