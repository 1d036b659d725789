"""Queries on a tree of clusters, given as a sequence with each parent before its children."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Labels, Sparse
from leiju.domain.cluster import Cluster
from leiju.errors import InputError
from leiju.messages import Message

_MAX_LISTED_IDS = 30


def find_cluster_index(clusters: Sequence[Cluster], cluster_id: str) -> int:
    """Return the index of `cluster_id`, ignoring case, or raise `InputError` listing the ids."""
    ids = [cluster.id for cluster in clusters]
    if (normalized_id := cluster_id.strip().upper()) not in ids:
        id_list = ", ".join(ids[:_MAX_LISTED_IDS]) + (", …" if len(ids) > _MAX_LISTED_IDS else "")
        raise InputError(Message("run-unknown-cluster", id=f"{cluster_id!r:.40}", ids=id_list))
    return ids.index(normalized_id)


def find_subtree_indices(clusters: Sequence[Cluster], root_index: int) -> list[int]:
    """Return the indices of a cluster and its descendants."""
    root_id = clusters[root_index].id
    return [index for index, cluster in enumerate(clusters) if cluster.is_in_subtree(root_id)]


def compute_index_paths(clusters: Sequence[Cluster]) -> list[list[int]]:
    """Return, for each cluster, the indices from its first-level ancestor down to itself."""
    paths: dict[str | None, list[int]] = {None: []}
    for index, cluster in enumerate(clusters):
        paths[cluster.id] = [*paths[cluster.parent], index]
    return [paths[cluster.id] for cluster in clusters]


def list_level_names(clusters: Sequence[Cluster]) -> list[list[str]]:
    """Return, for each cluster, the names from its first-level ancestor down to itself."""
    return [[clusters[index].name for index in path] for path in compute_index_paths(clusters)]


def compute_root_indices(clusters: Sequence[Cluster]) -> Labels:
    """Return the index of each cluster's first-level ancestor."""
    return np.array([path[0] for path in compute_index_paths(clusters)], np.intp)


def build_subtree_matrix(clusters: Sequence[Cluster]) -> Sparse:
    """Return a square 0/1 matrix whose row for a cluster marks itself and its descendants."""
    paths = compute_index_paths(clusters)
    ancestors = np.array([index for path in paths for index in path], np.int32)
    descendants = np.repeat(np.arange(len(paths), dtype=np.int32), list(map(len, paths)))
    ones = np.ones(len(ancestors), np.float32)
    return sparse.csr_array((ones, (ancestors, descendants)), shape=(len(paths), len(paths)))
