"""Divide one cluster of a run with the run's own method."""

from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from leiju.domain.hierarchy import find_cluster_index, find_subtree_indices
from leiju.domain.llm_details import get_original_name
from leiju.domain.run import Run
from leiju.domain.settings import MAX_CLUSTERS
from leiju.errors import InputError
from leiju.interfaces.registry import KnowledgeLocations
from leiju.messages import Message
from leiju.pipeline.description import describe_nodes
from leiju.pipeline.restore import restore_pipeline
from leiju.pipeline.runner import transform_corpus
from leiju.pipeline.tasks import create_clustering_task
from leiju.pipeline.tree import assign_leaves, build_tree
from leiju.result.builder import RunBuilder


def split_cluster[R: Run](run: R, cluster_id: str, count: int, knowledge: KnowledgeLocations) -> R:
    """Give a cluster `count` children, which replace any that it has."""
    subtree = find_subtree_indices(run.clusters, find_cluster_index(run.clusters, cluster_id))
    parent, *descendants = (run.clusters[index] for index in subtree)
    if not 2 <= count <= MAX_CLUSTERS:
        raise InputError(Message("edit-split-count", limit=MAX_CLUSTERS, count=count))
    if named_ids := [cluster.id for cluster in descendants if cluster.named_by_user]:
        raise InputError(Message("edit-split-named", cluster=parent.id, child=named_ids[0]))
    if not parent.size:
        raise InputError(Message("edit-split-empty", cluster=parent.id))
    pipeline = restore_pipeline(run, knowledge)
    method, records = (
        pipeline.method,
        np.flatnonzero(np.isin(run.cluster_indices, subtree)).tolist(),
    )
    table, texts = run.corpus.table.select_records(records), [run.corpus.texts[i] for i in records]
    corpus = replace(run.corpus, table=table, texts=texts)
    representation = transform_corpus(pipeline, run.state, corpus)
    level = min(parent.depth, len(method.levels(pipeline.job)) - 1)
    task = create_clustering_task(pipeline, representation, corpus, count)
    # Without `texts`, random choices follow row order, so a stored run splits as it always has.
    task = replace(task, level=level, columns={}, texts=())
    with threadpool_limits(1):
        nodes = list(build_tree(method, task, method.solve_task(task), (), f"{parent.id}."))
        if len(nodes) < 2:
            raise InputError(Message("edit-split-failed", method=method.name, cluster=parent.id))
        ancestor_names = [get_original_name(c) for c in run.clusters if c.id in parent.path_ids]
        children, _ = describe_nodes(
            pipeline,
            representation,
            task,
            nodes,
            run.state.passages,
            run.state.unit_state,
            ancestor_names,
        )
    labels, scores = assign_leaves(nodes, len(representation.texts))

    builder, statistics = RunBuilder(run), run.state.statistics
    extended = method.extend_statistics(statistics, task, labels[task.text_indices], len(nodes))
    builder.state = replace(run.state, statistics=extended)
    builder.profile_indices[parent.id] = []
    for profile_index, node in enumerate(nodes, len(statistics.sizes)):
        builder.profile_indices[node.id] = [profile_index]
    # A text that was moved here, and that the method cannot assign, joins the largest child.
    text_indices = representation.index.record_to_text_index
    builder.cluster_indices[records] = len(builder.clusters) + labels[text_indices].clip(0)
    builder.scores[records] = scores[text_indices]
    builder.clusters += children
    return builder.commit_edit(f"split {parent.id} {count}")
