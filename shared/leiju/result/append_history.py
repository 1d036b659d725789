"""Extend the undo history of a run to appended records, so that its edits can still be undone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Labels, Sparse, group_rows_by_label
from leiju.algorithms.centroids import compute_centroids
from leiju.domain.cluster import Cluster
from leiju.domain.counting import count_distinct_values
from leiju.domain.reasons import FITS_NO_CLUSTER, get_reason_code
from leiju.domain.run import Run, UndoRecord
from leiju.pipeline.counts import update_cluster_counts
from leiju.result.builder import undo_edit

# A cluster that an edit took fewer of its records from, as by a move, gets no new records back.
_MIN_SOURCE_SHARE = 0.1


@dataclass(frozen=True)
class RecordFeatures:
    """What relates the new records of an appended run to its old ones."""

    matrix: Sparse
    """A row for each usable text."""
    task_rows: Labels
    """Each record's row of `matrix`, or -1."""
    twin_indices: Labels
    """For each new record, the old record whose cluster it took for having its text, or -1."""


def recount_clusters[R: Run](run: R) -> R:
    """Return `run` with the size and the other counts of each cluster up to date."""
    if not run.clusters:
        return run
    sizes = count_distinct_values(run, np.array(run.corpus.table.rows))
    clusters = (replace(item, size=size) for item, size in zip(run.clusters, sizes, strict=True))
    return update_cluster_counts(replace(run, clusters=tuple(clusters)))


def iter_earlier_revisions(
    base: Run, appended: Run, features: RecordFeatures
) -> Iterator[tuple[UndoRecord, NDArray[np.int32]]]:
    """Yield each undo record of `base`, extended to `appended`, and the labels that it restores.

    The latest edit comes first. The profiles of the records are still those of `base`.
    """
    new_clusters, later = appended.clusters[len(base.clusters) :], appended
    while base.history:
        record, base = base.history[-1], undo_edit(base)
        clusters = (*base.clusters, *new_clusters)
        new_labels, is_changed = _find_earlier_labels(base, later, clusters, features)
        labels = np.concatenate([base.cluster_indices, new_labels])
        later = recount_clusters(replace(later, clusters=clusters, cluster_indices=labels))
        changed = np.flatnonzero(is_changed) + len(base)
        twins = features.twin_indices[is_changed]
        scores = np.where(twins >= 0, base.scores[twins], appended.scores[changed])
        runners_up = np.where(twins >= 0, base.runner_up_indices[twins], -1).astype(np.int32)
        extended_record = replace(
            record,
            clusters=later.clusters,
            record_indices=np.concatenate([record.record_indices, changed]),
            cluster_indices=np.concatenate([record.cluster_indices, labels[changed]]),
            scores=np.concatenate([record.scores, scores]),
            runner_up_indices=np.concatenate([record.runner_up_indices, runners_up]),
        )
        yield extended_record, labels


def _find_earlier_labels(
    earlier: Run, later: Run, clusters: Sequence[Cluster], features: RecordFeatures
) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """Return each new record's index into `clusters` before an edit, and whether its id differs.

    `earlier` has only the old records, before the edit; `later` has all of them, after it.
    """
    old_count, index_by_id = len(earlier), {item.id: i for i, item in enumerate(clusters)}
    unassigned_code = get_reason_code(FITS_NO_CLUSTER)
    table = np.array([*(index_by_id.get(item.id, unassigned_code) for item in later.clusters), -1])
    later_labels = later.cluster_indices
    kept_labels = np.where(later_labels >= 0, table[later_labels.clip(-1)], later_labels)
    labels = kept_labels.astype(np.int32)
    is_edited = (earlier.cluster_indices != kept_labels[:old_count]) & (
        later_labels[:old_count] >= 0
    )
    edited = np.flatnonzero(np.isin(later_labels, later_labels[:old_count][is_edited]))
    for members in group_rows_by_label(later_labels[edited].astype(np.intp)):
        old, new = np.split(edited[members], [np.searchsorted(edited[members], old_count)])
        old = old[(earlier.cluster_indices[old] >= 0) & (features.task_rows[old] >= 0)]
        if len(old) and len(new):
            labels[new] = _select_sources(old, earlier.cluster_indices[old], new, features)
    twins, new_labels = features.twin_indices, labels[old_count:]
    new_labels[twins >= 0] = earlier.cluster_indices[twins[twins >= 0]]
    is_dropped = (later_labels[old_count:] >= 0) & (new_labels < 0)
    return new_labels, (new_labels != kept_labels[old_count:]) | is_dropped


def _select_sources(
    old_records: Labels, sources: NDArray[np.int32], new_records: Labels, features: RecordFeatures
) -> NDArray[np.int32]:
    """Return for each of `new_records` the one of `sources` with the most similar old records."""
    candidates, labels, counts = np.unique(sources, return_inverse=True, return_counts=True)
    old_rows, new_rows = (
        features.matrix[features.task_rows[records]] for records in (old_records, new_records)
    )
    centroids = compute_centroids(old_rows, labels, np.ones(len(labels), np.float32))
    is_eligible = counts >= _MIN_SOURCE_SHARE * counts.max()
    similarities = np.where(is_eligible, (new_rows @ centroids.T).toarray(), -np.inf)
    return np.asarray(candidates[similarities.argmax(1)])
