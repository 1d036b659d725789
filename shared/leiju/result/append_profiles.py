"""Rebuild the statistics of an appended run in the columns of its refitted views."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Labels
from leiju.domain.cluster import Cluster, ClusterNode
from leiju.domain.run import Run, UndoRecord
from leiju.interfaces.task import Task
from leiju.pipeline.artifacts import Representation
from leiju.pipeline.definition import Pipeline

type Revision = tuple[UndoRecord, NDArray[np.int32]]
"""An undo record, and the label of every record once it is applied."""


def refit_profiles[R: Run](
    run: R,
    revisions: Sequence[Revision],
    pipeline: Pipeline,
    representation: Representation,
    task: Task[Any],
    old_count: int,
) -> R:
    """Return `run` with new statistics, and with the history of `revisions` (the latest first).

    A profile holds the texts that share a cluster in every revision, so that each cluster of each
    revision is a union of profiles. The records from `old_count` on get their runners-up.
    """
    text_indices = representation.index.record_to_text_index
    last_records = np.zeros(len(representation.texts), np.intp)
    last_records[text_indices] = np.arange(len(run))
    records = last_records[task.text_indices]
    labels = run.cluster_indices[records].astype(np.intp)
    assigned = np.flatnonzero(labels >= 0)
    keys = labels[assigned]
    for _, earlier_labels in revisions:
        earlier = earlier_labels[records[assigned]].clip(-1).astype(np.intp) + 1
        keys = np.unique(keys * (earlier.max(initial=0) + 1) + earlier, return_inverse=True)[1]
    _, first_rows, keys = np.unique(keys, return_index=True, return_inverse=True)
    profile_records = records[assigned[first_rows]]

    # Each cluster has a node, which an empty one follows for each of its profiles.
    profile_clusters = run.cluster_indices[profile_records].astype(np.intp)
    profiles = np.arange(len(profile_clusters)) + profile_clusters + 1
    node_clusters = np.sort(np.append(np.arange(len(run.clusters)), profile_clusters))
    ids = [run.clusters[index].id for index in node_clusters.tolist()]
    for profile in profiles.tolist():
        ids[profile] += ".0"
    labels[assigned] = profiles[keys]
    nodes = [ClusterNode(id_, labels[:0], np.zeros(0), np.zeros(0), None) for id_ in ids]
    coverage = representation.compute_coverage(pipeline.views)[task.text_indices]
    statistics, runner_up_nodes = pipeline.method.fit_statistics(
        task, nodes, labels.clip(-1), coverage
    )
    runners_up = np.full(len(representation.texts), -1, np.int32)
    runners_up[task.text_indices] = np.append(node_clusters, -1)[runner_up_nodes]
    history = (
        replace(
            record,
            profile_indices=_group_profiles(record.clusters, profiles, earlier[profile_records]),
        )
        for record, earlier in reversed(revisions)
    )
    return replace(
        run,
        state=replace(run.state, view_states=representation.view_states, statistics=statistics),
        profile_indices=_group_profiles(run.clusters, profiles, profile_clusters),
        runner_up_indices=np.append(
            run.runner_up_indices[:old_count], runners_up[text_indices[old_count:]]
        ),
        history=tuple(history),
    )


def _group_profiles(
    clusters: Sequence[Cluster], profiles: Labels, cluster_indices: NDArray[np.integer[Any]]
) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {cluster.id: [] for cluster in clusters}
    for profile, index in zip(profiles.tolist(), cluster_indices.tolist(), strict=True):
        if index >= 0:
            groups[clusters[index].id].append(profile)
    return groups
