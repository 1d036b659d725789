"""Find the clusters that a later batch of texts has and the earlier texts lack.

A scan finds a neighbourhood with significantly many new texts. It seeds one more component of a
mixture over the old clusters, which EM grows as positive-unlabelled learning: the old texts that
the component attracts measure how many of the new ones it attracts by mistake.
"""

from typing import NamedTuple

import numpy as np

from leiju.algorithms.arrays import Floats, Labels, Sparse, encode_one_hot
from leiju.algorithms.embedding import compute_lsa
from leiju.algorithms.features import Features
from leiju.algorithms.mixture import FEATURE_WEIGHT_EXPONENT, Mixture
from leiju.algorithms.sampling import MAX_FIT_NONZEROS, predict_in_blocks
from leiju.algorithms.scan import Mask, NeighbourhoodScan
from leiju.algorithms.weighting import normalize_vectors

MIN_CLUSTER_ROWS = 5
_MIN_RECORDS = 8
_MAX_SAMPLE_RECORDS = 10_000
# Among many more new texts than old ones, a neighbourhood without old ones is no evidence.
_MAX_NEW_PER_OLD = 2
_MAX_ROUNDS = 12
_MAX_COMPONENTS = 100
_LSA_DIMENSIONS, _LSA_NORM = 100, 0.7
_ITERATION_COUNT = 8
_MIN_EXCESS, _MIN_MEMBER_PROBABILITY = 0.3, 0.5
# The mixture underrates a component that is small and still growing.
_PRIOR_LOG_ODDS = 2
# The least ratio of a new cluster's share of the new texts to the share of old ones it attracts.
_MIN_RATE_RATIO = 3
# A component that attracts this share of an old cluster is that cluster, which has increased.
_MAX_OLD_COVERAGE = 0.4
# Two parts of a new cluster are separate subjects if their means have a lower cosine.
_MAX_UNRELATED_COSINE = 0.35
_MIN_PART_RECORDS = 10


class BatchSample(NamedTuple):
    """Records of both batches. `labels` number the mixture's old components from 0."""

    mixture: Mixture
    labels: Labels
    is_new: Mask


def find_emerging_clusters(
    features: Features,
    matrix: Sparse,
    labels: Labels,
    row_numbers: Labels,
    is_new: Mask,
    is_movable: Mask,
    seed: int,
) -> tuple[Labels, Floats]:
    """Return each record's new cluster or -1, and the probability that it belongs there.

    `labels` are the old clusters, or -1. Only records in `is_movable` get a new cluster.
    """
    new_labels, scores = np.full(len(labels), -1), np.zeros(len(labels))
    rng = np.random.default_rng(seed)
    records = _draw_sample(features, row_numbers, is_new, rng)
    sample_is_new, sample_matrix = is_new[records], matrix[records]
    if len(records) < _MIN_RECORDS or not is_movable[records].any():
        return new_labels, scores
    vectors = _embed_records(features[records], sample_matrix, rng)
    scan = NeighbourhoodScan(sample_matrix, vectors, row_numbers[records], sample_is_new, rng)
    is_explained = np.zeros(len(records), np.bool_)
    if (seed_indices := scan.find_excess(is_explained)) is None:
        return new_labels, scores
    mixture = Mixture(features[records], np.ones(len(records), np.float32))
    sample_labels = _number_components(labels[records])
    # All texts share the direction of the old mean, so it is removed before subjects are compared.
    [common_direction] = normalize_vectors(vectors[~sample_is_new].mean(0, keepdims=True))
    subject_vectors = vectors - np.outer(vectors @ common_direction, common_direction)
    # Each component's new cluster, or -1 for an old cluster.
    component_clusters = [-1] * (int(sample_labels.max()) + 1)
    for _ in range(_MAX_ROUNDS):
        sample = BatchSample(mixture, sample_labels, sample_is_new)
        is_free = sample_is_new & (new_labels[records] < 0)
        probabilities = _grow_component(sample, seed_indices, is_free)
        members = np.flatnonzero((probabilities >= _MIN_MEMBER_PROBABILITY) & is_movable[records])
        is_attracted = _find_extent(sample, seed_indices, is_free)
        is_confirmed = 2 * np.count_nonzero(is_attracted[members]) > len(members)
        if is_confirmed and _is_new_subject(sample, is_attracted):
            for part in _split_unrelated(subject_vectors, members, scan.is_significant):
                if len(set(row_numbers[records[part]].tolist())) >= MIN_CLUSTER_ROWS:
                    new_labels[records[part]] = max(component_clusters) + 1
                    scores[records[part]] = probabilities[part]
                    sample_labels[part] = len(component_clusters)
                    component_clusters.append(max(component_clusters) + 1)
        is_explained |= is_attracted
        is_explained[seed_indices] = is_explained[members] = True
        if (seed_indices := scan.find_excess(is_explained)) is None:
            break
    is_unsampled = is_movable.copy()
    is_unsampled[records] = False
    if max(component_clusters) >= 0 and len(unsampled := np.flatnonzero(is_unsampled)):
        memberships = encode_one_hot(sample_labels, len(component_clusters))
        model = mixture.build_model(memberships, FEATURE_WEIGHT_EXPONENT)
        components, scores[unsampled] = predict_in_blocks(model, features[unsampled])
        new_labels[unsampled] = np.array(component_clusters)[components]
    return new_labels, scores


def _draw_sample(
    features: Features, row_numbers: Labels, is_new: Mask, rng: np.random.Generator
) -> Labels:
    """Return the records of a bounded random sample of each batch's rows, in random order."""
    mean_nonzeros = max(features.sparse.nnz / max(len(is_new), 1), 1)
    max_count = min(_MAX_SAMPLE_RECORDS, int(MAX_FIT_NONZEROS / mean_nonzeros))
    row_ranks = rng.permutation(int(row_numbers.max(initial=0)) + 1)[row_numbers]
    order = np.argsort(row_ranks, kind="stable")
    old = order[~is_new[order]][:max_count]
    new = order[is_new[order]][: min(max_count, _MAX_NEW_PER_OLD * len(old))]
    return rng.permutation(np.concatenate([old, new]))


def _embed_records(features: Features, matrix: Sparse, rng: np.random.Generator) -> Floats:
    if not matrix.nnz:
        return features.dense
    lsa_vectors = normalize_vectors(compute_lsa(matrix, _LSA_DIMENSIONS, rng))
    return np.hstack([_LSA_NORM * lsa_vectors, features.dense])


def _number_components(labels: Labels) -> Labels:
    """Renumber `labels` from 0 by size. The smallest clusters past the limit share a number."""
    _, indices, counts = np.unique(labels, return_inverse=True, return_counts=True)
    ranks = np.argsort(np.argsort(-counts, kind="stable"))
    return np.asarray(np.minimum(ranks, _MAX_COMPONENTS - 1)[indices])


def _grow_component(sample: BatchSample, seed_indices: Labels, is_free: Mask) -> Floats:
    """Return the probability that each record in `is_free` belongs to the seed's component."""
    from scipy.special import expit

    probabilities: Floats = np.zeros(len(is_free))
    probabilities[seed_indices] = is_free[seed_indices]
    for _ in range(_ITERATION_COUNT):
        # Squaring keeps doubtful members from drawing in others like them.
        log_odds, excess = _score_component(sample, probabilities**2, is_free)
        probabilities = excess * expit(log_odds + _PRIOR_LOG_ODDS) * is_free
    return probabilities


def _find_extent(sample: BatchSample, seed_indices: Labels, is_free: Mask) -> Mask:
    """Return the records of both batches that the seed's subject covers.

    Old records train the component too. Fitted to new ones alone, it would favour their wording.
    """
    excess: Floats = np.zeros(len(is_free))
    excess[seed_indices] = 1
    for _ in range(_ITERATION_COUNT):
        _, excess = _score_component(sample, excess, is_free)
    return excess >= _MIN_MEMBER_PROBABILITY


def _score_component(sample: BatchSample, shares: Floats, is_free: Mask) -> tuple[Floats, Floats]:
    """Return each record's log-odds for the component that has `shares` of the records.

    Also return the share of the new records with those log-odds that the old ones do not predict.
    """
    from scipy.optimize import isotonic_regression
    from scipy.special import logsumexp

    excess, column = np.zeros(len(shares)), shares[:, None].astype(np.float32)
    if not shares.any() or not is_free.any():
        return excess, excess
    old_memberships = encode_one_hot(sample.labels, int(sample.labels.max()) + 1)
    memberships = np.hstack([old_memberships * (1 - column), column])
    logits = sample.mixture.compute_logits(memberships, FEATURE_WEIGHT_EXPONENT)
    log_odds = logits[:, -1] - logsumexp(logits[:, :-1], 1)
    records = np.flatnonzero(is_free | ~sample.is_new)
    order = records[np.argsort(log_odds[records], kind="stable")]
    new_shares = np.maximum(isotonic_regression(is_free[order].astype(float)).x, 1e-6)
    excess[order] = 1 - is_free.sum() / (~sample.is_new).sum() * (1 - new_shares) / new_shares
    return log_odds, np.where(excess >= _MIN_EXCESS, excess, 0)


def _is_new_subject(sample: BatchSample, is_attracted: Mask) -> bool:
    """Return whether the attracted records are rare among the old, and are no old cluster."""
    is_old = ~sample.is_new
    if is_attracted[sample.is_new].mean() < _MIN_RATE_RATIO * is_attracted[is_old].mean():
        return False
    sizes = np.bincount(sample.labels[is_old])
    attracted_counts = np.bincount(sample.labels[is_old & is_attracted], minlength=len(sizes))
    covered_count = attracted_counts[attracted_counts > _MAX_OLD_COVERAGE * sizes].sum()
    return bool(covered_count <= attracted_counts.sum() / 2)


def _split_unrelated(vectors: Floats, members: Labels, is_significant: Mask) -> list[Labels]:
    """Bisect `members` recursively while the halves are unrelated, and each is significant."""
    if len(members) < 2 * _MIN_PART_RECORDS:
        return [members]
    points = normalize_vectors(vectors[members])
    deviations = points - points.mean(0)
    in_second = deviations @ np.linalg.eigh(deviations.T @ deviations)[1][:, -1] > 0
    for _ in range(_ITERATION_COUNT):
        means = normalize_vectors(encode_one_hot(in_second.astype(np.intp), 2).T @ points)
        in_second = (points @ means.T).argmax(1) == 1
    parts = members[~in_second], members[in_second]
    if min(map(len, parts)) < _MIN_PART_RECORDS or means[0] @ means[1] > _MAX_UNRELATED_COSINE:
        return [members]
    if not all(is_significant[part].any() for part in parts):
        return [members]
    return [piece for part in parts for piece in _split_unrelated(vectors, part, is_significant)]
