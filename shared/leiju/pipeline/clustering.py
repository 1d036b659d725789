"""The last step: from features to a named, explained run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from leiju.corpus.table import Corpus
from leiju.domain.cluster import ClusterNode
from leiju.domain.reasons import get_method_reason
from leiju.domain.run import Run
from leiju.domain.state import RunState
from leiju.domain.tags import build_tag_column
from leiju.interfaces.method import Job
from leiju.interfaces.task import Clustering, Task
from leiju.messages import Message
from leiju.pipeline.artifacts import Representation
from leiju.pipeline.counts import update_cluster_counts
from leiju.pipeline.definition import Pipeline
from leiju.pipeline.description import describe_nodes
from leiju.pipeline.list_notes import describe_list_settings
from leiju.pipeline.tasks import compute_reason_codes, create_clustering_task
from leiju.pipeline.tree import assign_leaves, build_tree


def build_run(
    pipeline: Pipeline, corpus: Corpus, passages: list[str], representation: Representation
) -> Run:
    """Cluster the distinct texts of `corpus`, and map the result back to its records."""
    job, method, index = pipeline.job, pipeline.method, representation.index
    settings, setting_notes = method.complete_settings(job, corpus)
    task = create_clustering_task(pipeline, representation, corpus, method.levels(job)[0])
    # BLAS sums in a different order on more threads, which would change the result.
    with threadpool_limits(1):
        categorization = None
        if pipeline.is_classifying:
            from leiju.pipeline.classification.categorization import Categorization

            categorization = Categorization(pipeline, corpus, representation, task)
            nodes = categorization.nodes
        else:
            nodes = _build_nodes(pipeline, corpus, representation, task)
        unit_state = job.unit.fit_state(corpus, settings)
        clusters, explanations = describe_nodes(
            pipeline, representation, task, nodes, passages, unit_state
        )
        leaf_indices, scores = assign_leaves(nodes, len(representation.texts))
        coverage = representation.compute_coverage(pipeline.views)[task.text_indices]
        runner_up_indices = np.full(len(leaf_indices), -1, np.int32)
        statistics, runner_up_indices[task.text_indices] = method.fit_statistics(
            task, nodes, leaf_indices[task.text_indices], coverage
        )
    reason_codes = compute_reason_codes(pipeline, representation, task)
    cluster_indices = np.where(leaf_indices >= 0, leaf_indices, reason_codes).astype(np.int32)
    columns = {name: cells for part in explanations for name, cells in part.columns.items()}
    run = Run(
        settings=settings.model_copy(update={"options": job.options.model_dump(mode="json")}),
        versions=pipeline.get_versions(),
        clusters=clusters,
        corpus=corpus,
        cluster_indices=cluster_indices[index.record_to_text_index],
        scores=scores[index.record_to_text_index],
        runner_up_indices=runner_up_indices[index.record_to_text_index],
        columns={name: index.expand_cells(cells) for name, cells in columns.items()}
        | build_tag_column(settings.tags, corpus),
        method_reason=get_method_reason(method.unusable_reason),
        notes=(
            *corpus.notes,
            *setting_notes,
            *describe_list_settings(settings),
            *(note for part in explanations for note in part.notes),
            *_report_unused_seeds(job, nodes),
        ),
        files={name: text for part in explanations for name, text in part.files.items()},
        state=RunState(
            passages,
            representation.documents.boilerplate,
            representation.view_states,
            statistics,
            unit_state,
        ),
        profile_indices={node.id: [node_index] for node_index, node in enumerate(nodes)},
    )
    run = update_cluster_counts(categorization.complete_run(run) if categorization else run)
    return replace(run, notes=(*run.notes, *method.generate_notes(run, job)))


def _build_nodes(
    pipeline: Pipeline, corpus: Corpus, representation: Representation, task: Task[Any]
) -> list[ClusterNode]:
    job, method = pipeline.job, pipeline.method
    if job.settings.seeds:
        from leiju.pipeline.seed_matching import compute_seed_bias, compute_seed_relatedness
        from leiju.pipeline.seeds import cluster_with_seeds

        seed_bias = compute_seed_bias(
            job,
            representation.texts,
            representation.documents,
            corpus.table.rows,
            representation.index.record_to_text_index,
        )
        clustering, remainder = cluster_with_seeds(
            method,
            task,
            seed_bias[task.text_indices],
            compute_seed_relatedness(pipeline, representation, task),
        )
    else:
        clustering = remainder = method.solve_task(task)
    min_score = _compute_min_score(job, remainder)
    return list(build_tree(method, task, clustering, method.levels(job)[1:], min_score=min_score))


def _compute_min_score(job: Job, clustering: Clustering) -> float:
    """Return `settings.min_score`, or else the unit's default relative to the highest score."""
    if job.settings.min_score or not job.unit.default_min_score or clustering.scores is None:
        return job.settings.min_score
    return job.unit.default_min_score * float(np.max(clustering.scores))


def _report_unused_seeds(job: Job, nodes: Sequence[ClusterNode]) -> list[str]:
    used_names = {node.user_name for node in nodes}
    unused_names = (name for name in job.settings.seeds if name not in used_names)
    return [Message("seed-unused", name=name) for name in unused_names]
