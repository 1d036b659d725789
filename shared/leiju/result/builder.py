"""Build the next revision of a run with an undo record of what differs, and undo it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Labels
from leiju.domain.cluster import Cluster, parse_cluster_id
from leiju.domain.run import Run, UndoRecord
from leiju.errors import InputError
from leiju.interfaces.registry import Registry, get_registry
from leiju.messages import Message
from leiju.pipeline.counts import update_cluster_counts
from leiju.result.llm.notes import update_llm_notes


class RunBuilder[R: Run]:
    """A mutable copy of a run. Indices into `clusters` stay valid until `commit_edit`."""

    def __init__(self, run: R) -> None:
        self._original = run
        self.clusters = list(run.clusters)
        self.cluster_indices = run.cluster_indices.copy()
        self.scores = run.scores.copy()
        self.runner_up_indices = run.runner_up_indices.copy()
        self.profile_indices = dict(run.profile_indices)
        self.state = run.state
        self.classification = run.classification

    def commit_edit(self, edit: str, moved_records: Labels | None = None) -> R:
        """Recount and sort the clusters, and record `edit` in the history.

        An empty cluster is dropped, unless it is a category.
        """
        clusters = self._collect_clusters()
        ids, new_ids = _list_ids(self.clusters), _list_ids(clusters)
        cluster_indices = _remap_indices(self.cluster_indices, ids, new_ids)
        runner_up_indices = _remap_indices(self.runner_up_indices, ids, new_ids)
        root_ids = (cluster.path_ids[0] for cluster in clusters)
        is_own_root = runner_up_indices == _remap_indices(cluster_indices, root_ids, new_ids)
        runner_up_indices[is_own_root] = -1
        run = replace(
            self._original,
            clusters=tuple(clusters),
            cluster_indices=cluster_indices,
            scores=self.scores,
            runner_up_indices=runner_up_indices,
            profile_indices={
                cluster_id: self.profile_indices[cluster_id] for cluster_id in new_ids
            },
            state=self.state,
            classification=self.classification,
        )
        run = update_llm_notes(update_cluster_counts(run))
        record = replace(_build_undo_record(self._original, run, edit), moved_records=moved_records)
        return update_method_files(
            _update_classification(replace(run, history=(*run.history, record)))
        )

    def _collect_clusters(self) -> list[Cluster]:
        assigned_indices = self.cluster_indices[self.cluster_indices >= 0]
        counts = np.bincount(assigned_indices, minlength=len(self.clusters)).tolist()
        sizes: dict[str, int] = {}
        for cluster, count in zip(self.clusters, counts, strict=True):
            for ancestor_id in cluster.path_ids:
                sizes[ancestor_id] = sizes.get(ancestor_id, 0) + count
        # A later cluster replaces an earlier one with the same id.
        clusters = {item.id: replace(item, size=sizes[item.id]) for item in self.clusters}
        return sorted(
            (cluster for cluster in clusters.values() if cluster.size or cluster.is_category),
            key=lambda cluster: parse_cluster_id(cluster.id),
        )


def undo_edit[R: Run](run: R) -> R:
    """Return `run` as it was before its latest edit."""
    if not run.history:
        raise InputError(Message("edit-nothing-to-undo"))
    record = run.history[-1]
    ids, previous_ids = _list_ids(run.clusters), _list_ids(record.clusters)
    cluster_indices = _remap_indices(run.cluster_indices, ids, previous_ids)
    runner_up_indices = _remap_indices(run.runner_up_indices, ids, previous_ids)
    scores = run.scores.copy()
    cluster_indices[record.record_indices] = record.cluster_indices
    runner_up_indices[record.record_indices] = record.runner_up_indices
    scores[record.record_indices] = record.scores
    run = replace(
        run,
        clusters=record.clusters,
        cluster_indices=cluster_indices,
        scores=scores,
        runner_up_indices=runner_up_indices,
        profile_indices=record.profile_indices,
        history=run.history[:-1],
        classification=record.classification,
    )
    return update_method_files(update_llm_notes(run))


def update_method_files[R: Run](run: R, registry: Registry | None = None) -> R:
    """Return `run` with the files of `Method.files` regenerated, if its method is installed."""
    method = (registry or get_registry()).methods.get(run.settings.method)
    return replace(run, files={**run.files, **method.files(run)}) if method else run


def _update_classification[R: Run](run: R) -> R:
    if run.classification is None:
        return run

    def is_moved(row: int) -> bool:
        return any(run.corpus.texts[i] in run.corrected_texts for i in run.get_record_range(row))

    ids = _list_ids(run.clusters)
    return replace(run, classification=run.classification.remove_outdated(ids, is_moved))


def _build_undo_record(before: Run, after: Run, edit: str) -> UndoRecord:
    ids, previous_ids = _list_ids(after.clusters), _list_ids(before.clusters)
    records = np.flatnonzero(
        (_remap_indices(after.cluster_indices, ids, previous_ids) != before.cluster_indices)
        | (_remap_indices(after.runner_up_indices, ids, previous_ids) != before.runner_up_indices)
        | (after.scores != before.scores)
    )
    return UndoRecord(
        edit=edit,
        clusters=before.clusters,
        profile_indices=before.profile_indices,
        record_indices=records,
        cluster_indices=before.cluster_indices[records],
        scores=before.scores[records],
        runner_up_indices=before.runner_up_indices[records],
        classification=before.classification,
    )


def _remap_indices(
    indices: NDArray[np.int32], old_ids: Iterable[str], new_ids: Sequence[str]
) -> NDArray[np.int32]:
    """Turn `indices` into `old_ids` into indices into `new_ids`, or -1. Negative codes stay."""
    index_by_id = {cluster_id: index for index, cluster_id in enumerate(new_ids)}
    table = np.array([*(index_by_id.get(cluster_id, -1) for cluster_id in old_ids), -1], np.int32)
    return np.where(indices >= 0, table[indices.clip(-1)], indices)


def _list_ids(clusters: Iterable[Cluster]) -> list[str]:
    return [cluster.id for cluster in clusters]
