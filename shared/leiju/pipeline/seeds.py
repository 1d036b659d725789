"""Give each seed the texts that are about it, and have the method cluster the others."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Floats, Labels, Sparse, build_indicator_matrix, encode_one_hot
from leiju.algorithms.features import Features
from leiju.algorithms.mixture import FEATURE_WEIGHT_EXPONENT, Mixture
from leiju.algorithms.sampling import MAX_FIT_NONZEROS, predict_all_rows, select_sample_rows
from leiju.algorithms.weighting import compute_row_norms
from leiju.errors import InputError
from leiju.interfaces.method import Method
from leiju.interfaces.task import Clustering, Task
from leiju.messages import Message
from leiju.pipeline.seed_matching import ROW_BIAS

_ITERATION_COUNT = 12
# A seed replaces a cluster that holds this share of its matches, if they are this share of it.
_MIN_SHARE_OF_MATCHES, _MIN_SHARE_OF_CLUSTER = 0.25, 0.05
# All the texts of a seed with fewer matches are included in the fitting sample.
_RARE_SEED_MATCH_COUNT = 1000
# Typicality is a text's similarity to a seed's matches, and relatedness that to its name and words.
# These limits are relative to the median match.
_MIN_TYPICALITY, _MIN_MATCH_TYPICALITY, _MIN_TOPIC_TYPICALITY = 0.3, 0.5, 0.35
_MIN_RELATEDNESS, _MIN_MATCH_RELATEDNESS = 0.65, 0.3
# The median relatedness in a topic, relative to the 95th percentile outside it.
_MIN_TOPIC_LIFT = 1.15
_MAX_RIVAL_RELATEDNESS = 0.6
_MAX_TOPIC_RELATEDNESS = 0.7
_DENSE_WEIGHT = 0.5
_SINGLE_MATCH_SIMILARITY = 0.3
_MIN_MEMBER_SCORE = 0.75

type Mask = NDArray[np.bool_]


class SeededClustering(NamedTuple):
    """All the first-level clusters, and the method's own result for the texts of no seed."""

    clustering: Clustering
    remainder: Clustering


def cluster_with_seeds(
    method: Method[Any], task: Task[Any], seed_bias: Sparse, relatedness: Floats
) -> SeededClustering:
    """Return a cluster for each seed that matches a text, then the method's clusters.

    If `task.count` leaves no cluster beside the seeds, they divide all the texts.
    """
    seed_indices = np.flatnonzero(seed_bias.sum(0))
    if not (seed_count := len(seed_indices)):
        return SeededClustering(clustering := method.solve_task(task), clustering)
    if task.count and seed_count > task.count:
        raise InputError(Message("seed-too-many", seeds=seed_count, clusters=task.count))
    seed_bias, seed_names = seed_bias[:, seed_indices], sorted(task.job.settings.seeds)
    names = {label: seed_names[index] for label, index in enumerate(seed_indices)}
    # A seed's count must not vary with the random seed, so its texts are chosen with a fixed one.
    settings = task.job.settings.model_copy(update={"seed": 0})
    fixed_task = replace(task, job=replace(task.job, settings=settings))
    labels, scores = _fit_seed_mixture(fixed_task, method.solve_task(fixed_task), seed_bias)
    if task.count == seed_count:
        return SeededClustering(clustering := Clustering(labels, scores, names), clustering)
    labels, scores = _select_members(
        fixed_task.features, seed_bias, relatedness[:, seed_indices], labels, scores
    )
    remainder = Clustering(labels[:0])
    if len(rows := np.flatnonzero(labels < 0)):
        count = task.count and min(task.count - len(set(labels[labels >= 0].tolist())), len(rows))
        subtask = replace(task.create_subtask(rows, count), level=task.level)
        remainder = method.solve_task(subtask)
        other_labels = np.asarray(remainder.labels)
        labels[rows] = np.where(other_labels < 0, -1, other_labels + seed_count)
        names |= {label + seed_count: name for label, name in remainder.names.items()}
        scores[rows] = (
            remainder.scores
            if remainder.scores is not None
            else (
                method.compute_centroid_similarities(
                    subtask, remainder, np.unique(other_labels, return_inverse=True)[1]
                )
            )
        )
    return SeededClustering(Clustering(labels, scores, names), remainder)


def _fit_seed_mixture(
    task: Task[Any], clustering: Clustering, seed_bias: Sparse
) -> tuple[Labels, Floats]:
    """Fit a component for each seed, beside the clusters that none replaces."""
    initial_labels = np.unique(clustering.labels, return_inverse=True)[1]
    seed_count = seed_bias.shape[1]
    label_map = _map_clusters_to_seeds(initial_labels, seed_bias, task.count)
    count, seed_bias = max(int(label_map.max()) + 1, seed_count), seed_bias.copy()
    seed_bias.resize(len(task), count)

    order = task.draw_sampling_order(np.random.default_rng(task.seed))
    is_rare_seed = seed_bias.count_nonzero(0) < _RARE_SEED_MATCH_COUNT
    rare_rows = np.flatnonzero(seed_bias @ is_rare_seed.astype(np.float32) > 0)
    rows = np.union1d(select_sample_rows(order, task.features, MAX_FIT_NONZEROS, count), rare_rows)
    bias = seed_bias[rows].toarray()
    mixture = Mixture(task.features[rows], task.weights[rows])
    memberships = _initialize_memberships(label_map[initial_labels[rows]], bias)
    memberships = mixture.refine_memberships(
        memberships, _ITERATION_COUNT, FEATURE_WEIGHT_EXPONENT, bias
    )
    labels, scores = predict_all_rows(task.features, rows, mixture, memberships, seed_bias)
    labels[(np.asarray(clustering.labels) < 0) & (np.diff(seed_bias.indptr) == 0)] = -1
    return labels, scores


def _select_members(
    features: Features, seed_bias: Sparse, relatedness: Floats, labels: Labels, scores: Floats
) -> tuple[Labels, Floats]:
    """Return each text's seed or -1, and its score, given its component in `labels`."""
    members, ranks = np.full(len(labels), -1), np.zeros(len(labels))
    member_scores, biases = np.zeros(len(labels)), seed_bias.tocsc()
    # A text that is nearly as related to a second seed needs one of its words to be taken.
    ranked = np.sort(np.nan_to_num(relatedness), axis=1)
    is_ambiguous = ranked[:, :-1].max(1, initial=0) > _MAX_RIVAL_RELATEDNESS * ranked[:, -1]
    for seed in range(seed_bias.shape[1]):
        bias, is_component = biases[:, [seed]].toarray().ravel(), labels == seed
        typicality = _compute_typicality(features, bias > 0)
        is_member = _find_members(
            bias > 0, is_component, is_ambiguous, typicality, relatedness[:, seed]
        )
        # Of several seeds, an example row's wins, then a matching word's, then the mixture's.
        rank = (is_member | (bias >= ROW_BIAS)) * (
            1 + bias + 2 * is_component + typicality.clip(0, 1)
        )
        rows = np.flatnonzero(rank > ranks)
        members[rows], ranks[rows] = seed, rank[rows]
        member_scores[rows] = np.maximum(scores * is_component, _MIN_MEMBER_SCORE)[rows]
    return members, member_scores


def _find_members(
    is_match: Mask, is_component: Mask, is_ambiguous: Mask, typicality: Floats, relatedness: Floats
) -> Mask:
    """Return which texts are about a seed.

    A component can drift from its seed, as from 油烟 to every nuisance. It is the seed's topic only
    if its unmatched texts resemble the matches and the seed's words. If not, each text must itself.
    """
    has_words = not np.isnan(relatedness).any()
    relative = relatedness / np.clip(np.median(relatedness[is_match]), 1e-3, 1)
    is_related = relative >= _MIN_RELATEDNESS if has_words else typicality >= 1
    is_member = is_match & (is_component | (typicality >= _MIN_MATCH_TYPICALITY))
    is_member |= is_component & ~is_ambiguous & (typicality >= _MIN_TYPICALITY)
    is_member &= is_related | is_match & ~(relative < _MIN_MATCH_RELATEDNESS)
    if not (is_unmatched := is_component & ~is_match).any():
        return is_member | is_component
    median_typicality = np.median(typicality[is_unmatched])
    background = np.quantile(relatedness[~is_component], 0.95) if not is_component.all() else 0
    is_unrelated = np.median(relatedness[is_unmatched]) < _MIN_TOPIC_LIFT * background
    # Where the seed's words make up most of a text, as in clauses, the other words form no topic.
    is_terse = np.median(relatedness[is_match]) > _MAX_TOPIC_RELATEDNESS
    if median_typicality < _MIN_TOPIC_TYPICALITY or is_unrelated or is_terse:
        return is_member
    is_typical = typicality >= _MIN_TYPICALITY * median_typicality
    return is_member | is_component & (is_match | is_typical)


def _compute_typicality(features: Features, is_match: Mask) -> Floats:
    """Return each text's mean similarity to the other matches, relative to the median match's."""
    weights = is_match.astype(np.float32)
    matrix, dense = features.sparse, features.dense
    sums = matrix @ (weights @ matrix) + _DENSE_WEIGHT * (dense @ (weights @ dense))
    own = compute_row_norms(matrix) ** 2 + _DENSE_WEIGHT * np.einsum("ij,ij->i", dense, dense)
    similarities = (sums - own * weights) / np.maximum(weights.sum() - weights, 1)
    reference = np.median(similarities[is_match]) if weights.sum() > 1 else _SINGLE_MATCH_SIMILARITY
    return np.asarray(similarities / max(reference, 1e-3))


def _map_clusters_to_seeds(labels: Labels, seed_bias: Sparse, count: int | None) -> Labels:
    """Map each of `labels` to a seed, to a new label after the seeds, or to -1."""
    from scipy.optimize import linear_sum_assignment

    sizes, seed_count = np.bincount(labels), seed_bias.shape[1]
    match_counts = (build_indicator_matrix(labels, len(sizes)).T @ seed_bias.sign()).toarray()
    match_shares = match_counts / match_counts.sum(0)
    affinities = match_shares * np.sqrt(match_counts / sizes[:, None])
    clusters, seeds = linear_sum_assignment(affinities, maximize=True)
    is_eligible = match_shares >= _MIN_SHARE_OF_MATCHES
    is_eligible &= match_counts >= _MIN_SHARE_OF_CLUSTER * sizes[:, None]
    is_replaced = is_eligible[clusters, seeds]
    label_map = np.full(len(sizes), -1)
    label_map[clusters[is_replaced]] = seeds[is_replaced]
    # If `count` cannot hold all the other clusters, drop those with the most seed matches.
    others = np.flatnonzero(label_map < 0)
    others = others[np.argsort(match_counts[others].sum(1) / sizes[others], kind="stable")]
    others = others[: count - seed_count] if count else others
    label_map[others] = seed_count + np.arange(len(others))
    return label_map


def _initialize_memberships(labels: Labels, bias: Floats) -> Floats:
    memberships = encode_one_hot(labels, bias.shape[1])
    memberships[labels < 0] = 0
    has_seed = bias.any(1)
    memberships[has_seed] = bias[has_seed] / bias[has_seed].sum(1, keepdims=True)
    return memberships
