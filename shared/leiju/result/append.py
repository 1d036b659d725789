"""Append a batch of rows to a run: each joins an old cluster or forms a new one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from threadpoolctl import threadpool_limits

from leiju.algorithms.arrays import Labels, group_rows_by_label
from leiju.algorithms.centroids import compute_centroid_similarity
from leiju.corpus.cells import format_excerpt
from leiju.corpus.concatenation import align_columns, concatenate_corpora, count_repeated_rows
from leiju.corpus.date_column import check_date_columns
from leiju.corpus.table import Corpus
from leiju.domain.batches import BATCH_COLUMN, get_batch_numbers
from leiju.domain.cluster import ClusterNode
from leiju.domain.hierarchy import compute_index_paths
from leiju.domain.numeric_columns import check_numeric_columns
from leiju.domain.run import Run
from leiju.domain.settings import SettingKind, Settings, list_setting_names
from leiju.domain.validation import validate_model
from leiju.errors import InputError
from leiju.interfaces.batch import BatchRecords
from leiju.interfaces.registry import KnowledgeLocations
from leiju.interfaces.task import Task
from leiju.messages import Message
from leiju.naming.names import reserve_name
from leiju.pipeline.artifacts import Representation, read_representation
from leiju.pipeline.definition import Pipeline
from leiju.pipeline.description import describe_nodes
from leiju.pipeline.plans import plan_refit
from leiju.pipeline.runner import ProgressCallback, execute_plan
from leiju.pipeline.tasks import create_clustering_task
from leiju.result.append_history import RecordFeatures, iter_earlier_revisions, recount_clusters
from leiju.result.append_labels import apply_batch_labels
from leiju.result.append_profiles import refit_profiles
from leiju.result.assign import Assigner, Predictions
from leiju.result.builder import update_method_files
from leiju.text.normalization import normalize_text

# A batch that repeats this share of the run's rows is probably a cumulative export.
_MIN_REPEATED_SHARE = 0.8
# A new record that fits one of the user's categories this well does not join a new cluster.
_MIN_CATEGORY_SCORE = 0.7


def append_batch[R: Run](
    run: R,
    batch: Corpus,
    knowledge: KnowledgeLocations,
    *,
    period: str | None = None,
    progress: ProgressCallback | None = None,
) -> R:
    """Return `run` followed by the rows of `batch`. `period` replaces `settings.period`."""
    report_progress = progress or (lambda stage, fraction: None)
    settings = replace_period(run.settings, period)
    batch = prepare_batch(run, batch)
    report_progress("preprocess", 0)
    assigner = Assigner(run, knowledge)
    pipeline, predictions = assigner.pipeline, assigner.assign(batch)
    appended = replace(_concatenate_assignments(run, predictions), settings=settings)
    appended = apply_batch_labels(appended, len(run))
    report_progress("represent", 0.2)
    # The run's vocabulary lacks the words of a new subject, so its views are fitted again.
    steps = plan_refit(pipeline, run.state)
    representation = read_representation(execute_plan(steps, appended.corpus))
    task = create_clustering_task(pipeline, representation, appended.corpus, None)
    features = _relate_records(representation, task, len(run))
    report_progress("cluster", 0.6)
    with threadpool_limits(1):
        appended = _add_new_clusters(run, appended, pipeline, representation, task, features)
        appended = recount_clusters(appended)
        revisions = list(iter_earlier_revisions(run, appended, features))
        appended = refit_profiles(appended, revisions, pipeline, representation, task, len(run))
    notes = (*appended.notes, *batch.notes, *_describe_batch(run, batch))
    return update_method_files(replace(appended, notes=tuple(dict.fromkeys(notes))))


def replace_period(settings: Settings, period: str | None) -> Settings:
    """Return `settings` with `period`, if one is given. Raise `InputError` for an unknown one."""
    if period is None:
        return settings
    return validate_model(Settings, settings.model_dump() | {"period": period})


def prepare_batch(run: Run, batch: Corpus) -> Corpus:
    """Return `batch` under the column names of `run`, or raise `InputError` if it is invalid."""
    if not batch.texts:
        raise InputError(Message("append-no-texts"))
    batch = align_columns(batch, run.corpus)
    absent_columns, names = _list_absent_columns(run, batch), list_setting_names(SettingKind.COLUMN)
    settings = run.settings.model_copy(
        update={name: None for name in names if getattr(run.settings, name) in absent_columns}
    )
    check_date_columns(batch.table, date=settings.date, by=settings.by)
    check_numeric_columns(batch.table, settings)
    return batch


def _list_absent_columns(run: Run, batch: Corpus) -> list[str]:
    """Return the columns that the settings of `run` name, and that `batch` has no values in."""
    columns = batch.table.columns
    return [name for name in run.settings.columns if not any(map(str.strip, columns.get(name, ())))]


def _describe_batch(run: Run, batch: Corpus) -> list[str]:
    numbers = get_batch_numbers(run)
    batch_number = 2 if numbers is None else int(numbers[-1]) + 1
    notes: list[str] = [
        Message("append-absent-column", batch=batch_number, column=format_excerpt(name))
        for name in _list_absent_columns(run, batch)
    ]
    repeated_count = count_repeated_rows(run.corpus.table, batch.table)
    if repeated_count >= _MIN_REPEATED_SHARE * run.row_count:
        notes.append(Message("append-repeated-rows", count=repeated_count, batch=batch_number))
    return notes


def _concatenate_assignments[R: Run](run: R, predictions: Predictions) -> R:
    """Return `run` with the records of `predictions`. Its clusters and state are not updated."""
    old_numbers = run.columns.get(BATCH_COLUMN, ["1"] * len(run))
    new_count = len(predictions)
    columns = {
        name: [*cells, *predictions.columns.get(name, [""] * new_count)]
        for name, cells in run.columns.items()
    }
    columns[BATCH_COLUMN] = [*old_numbers, *[str(int(old_numbers[-1]) + 1)] * new_count]
    return replace(
        run,
        corpus=concatenate_corpora(run.corpus, predictions.corpus),
        cluster_indices=np.concatenate([run.cluster_indices, predictions.cluster_indices]),
        scores=np.concatenate([run.scores, predictions.scores]),
        runner_up_indices=np.append(run.runner_up_indices, np.full(new_count, -1, np.int32)),
        columns=columns,
    )


def _relate_records(
    representation: Representation, task: Task[Any], old_count: int
) -> RecordFeatures:
    text_indices, text_count = representation.index.record_to_text_index, len(representation.texts)
    task_rows, old_records = np.full((2, text_count), -1)
    task_rows[task.text_indices] = np.arange(len(task))
    old_records[text_indices[:old_count]] = np.arange(old_count)
    twin_indices = old_records[text_indices[old_count:]]
    return RecordFeatures(task.matrix, task_rows[text_indices], twin_indices)


def _add_new_clusters[R: Run](
    base: Run,
    run: R,
    pipeline: Pipeline,
    representation: Representation,
    task: Task[Any],
    features: RecordFeatures,
) -> R:
    """Move the new records that form new clusters into those, and fill the method's columns."""
    usable = np.flatnonzero(features.task_rows >= 0)
    twins = features.twin_indices
    is_movable = np.append(
        np.zeros(len(base), bool), (twins < 0) | (run.cluster_indices[twins] < 0)
    )
    is_category = np.array([*(cluster.is_category for cluster in run.clusters), False])
    is_movable &= ~is_category[run.cluster_indices.clip(-1)] | (run.scores < _MIN_CATEGORY_SCORE)
    origin: Literal["candidate"] | None = "candidate" if is_category.any() else None
    row_numbers = np.array(run.corpus.table.rows)
    records = BatchRecords(
        task_rows=features.task_rows[usable],
        row_numbers=row_numbers[usable],
        labels=run.cluster_indices[usable].clip(-1).astype(np.intp),
        is_new=usable >= len(base),
        is_movable=is_movable[usable],
    )
    found = pipeline.method.find_new_clusters(task, records)
    members = np.flatnonzero(found.labels >= 0)
    groups = [members[group] for group in group_rows_by_label(found.labels[members])]
    groups.sort(key=lambda group: -len(set(records.row_numbers[group].tolist())))
    cluster_indices, scores = run.cluster_indices.copy(), run.scores.copy()
    found_scores = np.ones(len(usable)) if found.scores is None else found.scores
    for index, group in enumerate(groups, len(run.clusters)):
        cluster_indices[usable[group]] = index
        scores[usable[group]] = found_scores[group].astype(np.float64).clip(0, 1).round(3)
        twins[usable[group] - len(base)] = -1
    run = replace(run, cluster_indices=cluster_indices, scores=scores)
    new_ids = _allocate_cluster_ids(base, len(groups))
    nodes = _build_nodes(run, new_ids, task, features.task_rows)
    described, explanations = describe_nodes(
        pipeline, representation, task, nodes, run.state.passages, run.state.unit_state
    )
    used_names = {normalize_text(item.name) for item in run.clusters if item.parent is None}
    new_clusters = [
        replace(cluster, name=reserve_name(cluster.name, used_names), origin=origin)
        for cluster in described[len(described) - len(new_ids) :]
    ]
    columns = dict(run.columns)
    for name, cells in (item for part in explanations for item in part.columns.items()):
        if name in columns:
            new_cells = representation.index.expand_cells(cells)[len(base) :]
            columns[name] = [*base.columns[name], *new_cells]
    return replace(run, clusters=(*run.clusters, *new_clusters), columns=columns)


def _allocate_cluster_ids(run: Run, count: int) -> list[str]:
    """Return first-level ids that no revision of `run` has used."""
    revisions = [run.clusters, *(record.clusters for record in run.history)]
    numbers = (int(cluster.path_ids[0][1:]) for clusters in revisions for cluster in clusters)
    first_number = max(numbers, default=0) + 1
    return [f"C{number}" for number in range(first_number, first_number + count)]


def _build_nodes(
    run: Run,
    new_ids: Sequence[str],
    task: Task[Any],
    task_rows: Labels,
) -> list[ClusterNode]:
    """Return a node for each first-level cluster with usable texts, those of `new_ids` last."""
    ids = [*(cluster.id for cluster in run.clusters), *new_ids]
    roots = [path[0] for path in compute_index_paths(run.clusters)]
    root_indices = np.array([*roots, *range(len(roots), len(ids))], np.intp)
    records = np.flatnonzero((run.cluster_indices >= 0) & (task_rows >= 0))
    labels, scores = np.full(len(task), -1), np.zeros(len(task))
    labels[task_rows[records]] = root_indices[run.cluster_indices[records]]
    scores[task_rows[records]] = run.scores[records]
    rows = np.flatnonzero(labels >= 0)
    if not len(rows):
        return []
    similarities = np.zeros(len(task))
    similarities[rows] = compute_centroid_similarity(
        task.matrix[rows], labels[rows], task.weights[rows]
    )
    names = {index: item.name for index, item in enumerate(run.clusters)}
    return [
        ClusterNode(
            ids[label := int(labels[group[0]])],
            task.text_indices[group],
            scores[group],
            similarities[group],
            names.get(label),
        )
        for group in (rows[members] for members in group_rows_by_label(labels[rows]))
    ]
