"""Reassign the rows of a run after learning from its labelled and its moved rows."""

from dataclasses import replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from leiju.algorithms.arrays import Labels
from leiju.domain.cluster import ClusterNode
from leiju.domain.reasons import FITS_NO_CLUSTER, get_reason_code
from leiju.domain.run import Run
from leiju.errors import InputError
from leiju.interfaces.registry import KnowledgeLocations
from leiju.interfaces.task import Task
from leiju.messages import Message
from leiju.pipeline.artifacts import Representation
from leiju.pipeline.classification.fitting import Supervision, classify_texts
from leiju.pipeline.classification.labels import find_majority_nodes
from leiju.pipeline.classification.outcome import (
    append_label_profiles,
    build_nodes,
    summarize_classification,
)
from leiju.pipeline.classification.predictor import create_vectorizer, find_label_nodes
from leiju.pipeline.classification.tree import CategoryTree
from leiju.pipeline.definition import Pipeline
from leiju.pipeline.description import describe_nodes
from leiju.pipeline.restore import restore_pipeline
from leiju.pipeline.runner import transform_corpus
from leiju.pipeline.tasks import create_clustering_task
from leiju.prediction.statistics import append_profiles
from leiju.result.builder import RunBuilder


def refit_run[R: Run](run: R, knowledge: KnowledgeLocations) -> R:
    """Return `run` with the same ids, names, labels and moves, and the other rows reassigned."""
    if (statistics := run.cluster_statistics) is None:
        raise InputError(Message("edit-refit-unsupported", method=run.settings.method))
    if run.classification is None and not run.corrected_texts:
        raise InputError(Message("edit-refit-no-moves"))
    pipeline, tree = restore_pipeline(run, knowledge), CategoryTree.from_clusters(run.clusters)
    representation = transform_corpus(pipeline, run.state, run.corpus)
    task = create_clustering_task(pipeline, representation, run.corpus, None)
    text_indices, text_count = representation.index.record_to_text_index, len(representation.texts)

    def select_text_nodes(record_nodes: Labels) -> Labels:
        return find_majority_nodes(record_nodes, text_indices, text_count)[task.text_indices]

    is_moved = np.array([text in run.corrected_texts for text in run.corpus.texts])
    current_nodes = run.cluster_indices.clip(-1).astype(np.intp)
    label_nodes = np.where(is_moved, current_nodes, find_label_nodes(run, tree))
    supervision = Supervision(
        select_text_nodes(label_nodes),
        select_text_nodes(np.where(is_moved, 0, -1)) == 0,
        select_text_nodes(current_nodes),
    )
    vectorizer = create_vectorizer(run, statistics, pipeline)
    vectors = vectorizer.wrap_representation(representation, task.text_indices)
    task = task.with_column_factors(statistics.damping, statistics.dense_factors)
    builder, ids = RunBuilder(run), [cluster.id for cluster in run.clusters]
    with threadpool_limits(1):
        classified = classify_texts(tree, vectorizer, vectors, task, supervision)
        paths = classified.paths
        scores = paths.scores.astype(np.float64).round(3)
        # In a clustering, a refit moves rows between clusters, but leaves none out.
        is_assigned = paths.is_supported & (scores >= run.settings.min_score)
        is_assigned |= (supervision.current_nodes >= 0) & ~tree.is_category.any()
        text_nodes = np.where(is_assigned, paths.nodes, -1)
        nodes = build_nodes(tree, ids, task, text_nodes, scores)
        _update_keywords(builder, pipeline, representation, task, nodes)

    row_indices = np.full(text_count, -1)
    row_indices[task.text_indices] = np.arange(len(task))
    row_indices = row_indices[text_indices]
    # A labelled record stays where it is if its duplicates have another label.
    is_consistent = (tree.paths[text_nodes[row_indices]] == label_nodes[:, None]).any(1)
    records = np.flatnonzero((row_indices >= 0) & is_consistent)
    rows = row_indices[records]
    unassigned_code = get_reason_code(FITS_NO_CLUSTER)
    builder.cluster_indices[records] = np.where(is_assigned, text_nodes, unassigned_code)[rows]
    builder.scores[records] = (scores * is_assigned)[rows]
    builder.runner_up_indices[records] = np.where(is_assigned, paths.runner_up_nodes, -1)[rows]

    start, count = len(statistics.sizes), len(ids)
    statistics = append_profiles(statistics, task.features, task.weights, text_nodes, count)
    labels = np.where(supervision.nodes >= 0, text_nodes, -1)
    statistics = append_label_profiles(statistics, task, labels, count)
    builder.state = replace(run.state, statistics=statistics)
    builder.profile_indices = {
        cluster_id: [start + node, start + count + node] for node, cluster_id in enumerate(ids)
    }
    builder.classification = summarize_classification(
        classified, ids, run.corpus, row_indices, tree.depths[label_nodes]
    )
    return builder.commit_edit("refit")


def _update_keywords[R: Run](
    builder: RunBuilder[R],
    pipeline: Pipeline,
    representation: Representation,
    task: Task[Any],
    nodes: list[ClusterNode],
) -> None:
    described, _ = describe_nodes(
        pipeline, representation, task, nodes, builder.state.passages, builder.state.unit_state
    )
    updates = {cluster.id: cluster for cluster in described}
    for index, cluster in enumerate(builder.clusters):
        update = updates.get(cluster.id)
        builder.clusters[index] = replace(
            cluster,
            keywords=update.keywords if update else (),
            examples=update.examples if update else (),
        )
