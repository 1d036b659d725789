"""The steps of same-issue: group near-copies, or reports of one problem at one location."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leiju import Clustering, Task
from leiju.algorithms.arrays import Floats, Labels, Sparse
from leiju.toolkit.algorithms import (
    fill_empty_clusters,
    find_run_starts,
    normalize_rows,
    replace_values,
)
from leiju_plugins.methods.same_issue.agglomeration import (
    Groups,
    Scorer,
    agglomerate_groups,
    deduplicate_pairs,
    join_groups,
)
from leiju_plugins.methods.same_issue.copies import CopyScorer
from leiju_plugins.methods.same_issue.report_view import split_blocks
from leiju_plugins.methods.same_issue.reports import ReportScorer

# With a weight column, a single report is a group if it ranks this high and has this many times
# the mean weight.
_MAX_SINGLE_REPORT_RANK, _MIN_SINGLE_REPORT_WEIGHT = 20, 3


def find_groups(task: Task[Any]) -> Clustering:
    """Group repeated reports, and label the rest -1. `task.count` is set only by `split`."""
    texts = _create_groups(task, task.views, np.ones(len(task), np.float32))
    if task.count:
        labels = np.zeros(len(task), np.intp)
        rng = np.random.default_rng(task.seed)
        fill_empty_clusters(labels, task.count, task.matrix, task.weights, rng)
    else:
        scorer = _create_scorer(task, is_assigning=False)
        first, second = deduplicate_pairs(*scorer.find_candidates(texts, texts))
        is_match = scorer.compute_similarity(texts, first, texts, second) > 0
        labels = agglomerate_groups(
            texts, np.arange(len(task)), first[is_match], second[is_match], scorer
        )
        labels = join_groups(texts, labels, scorer, min_size=1 if "problem" in texts.sums else 2)
        is_group = (np.bincount(labels, task.copies) > 1) | _find_heavy_groups(task, labels)
        labels = np.where(is_group[labels], labels, -1)
    return Clustering(labels, _compute_centroid_similarity(texts, labels))


def find_nearest_groups(task: Task[Any], sums: Mapping[str, Sparse], sizes: Floats) -> Clustering:
    """Label each new text with the most similar group, or -1 if none is similar enough."""
    texts = _create_groups(task, task.views, np.ones(len(task), np.float32))
    groups, scorer = _create_groups(task, sums, sizes), _create_scorer(task, is_assigning=True)
    first, second = scorer.find_candidates(texts, groups)
    similarities = scorer.compute_similarity(texts, first, groups, second)
    order = np.lexsort((-similarities, first))
    best = order[find_run_starts(first[order])]
    best = best[similarities[best] > 0]
    labels, scores = np.full(len(task), -1), np.zeros(len(task))
    labels[first[best]], scores[first[best]] = second[best], similarities[best]
    return Clustering(labels, scores)


def _create_groups(task: Task[Any], views: Mapping[str, Any], sizes: Floats) -> Groups:
    if state := task.view_states.get("reports"):
        return Groups(split_blocks(views["reports"], state), sizes)
    return Groups({name: views[name] for name in ("wording", "names")}, sizes)


def _create_scorer(task: Task[Any], *, is_assigning: bool) -> Scorer:
    if state := task.view_states.get("reports"):
        return ReportScorer(state, task.options.similarity, is_assigning=is_assigning)
    return CopyScorer(task.view_states, task.options.similarity)


def _find_heavy_groups(task: Task[Any], labels: Labels) -> NDArray[np.bool_] | bool:
    """Return a mask of the labels whose weight makes them a hot issue even if not repeated."""
    if task.weighted_rows is None:
        return False
    rows, weights = task.weighted_rows
    rows = rows.select_rows(task.text_indices)
    totals = np.bincount(labels[rows.compute_row_indices()], weights[rows.values])
    cutoff = np.sort(totals)[::-1][_MAX_SINGLE_REPORT_RANK:].max(initial=0)
    return np.asarray(totals > max(cutoff, _MIN_SINGLE_REPORT_WEIGHT * weights.mean()))


def _compute_centroid_similarity(texts: Groups, labels: Labels) -> Floats:
    """Return the cosine between each grouped text and the sum of its group."""
    rows = np.flatnonzero(labels >= 0)
    group_indices = np.unique(labels[rows], return_inverse=True)[1]
    scores = np.zeros(len(labels), np.float32)
    if len(rows):
        name = "problem" if "problem" in texts.sums else "wording"
        unit_rows = normalize_rows(texts.sums[name][rows])
        centroids = normalize_rows(texts.merge_rows(rows, group_indices).sums[name])
        nonzero_groups = np.repeat(group_indices, np.diff(unit_rows.indptr))
        scores[rows] = replace_values(
            unit_rows, unit_rows.data * centroids[nonzero_groups, unit_rows.indices]
        ).sum(1)
    return scores
