"""The functions of the steps. `plans` declares their inputs and outputs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from typing import Any

from threadpoolctl import threadpool_limits

from leiju.algorithms.arrays import Matrix
from leiju.algorithms.threads import map_in_threads
from leiju.corpus.date_column import check_date_columns
from leiju.corpus.table import Corpus
from leiju.domain.numeric_columns import check_numeric_columns
from leiju.errors import InputError
from leiju.interfaces.view import Shard, View
from leiju.messages import Message
from leiju.pipeline import artifacts
from leiju.pipeline.clustering import build_run
from leiju.pipeline.deduplication import deduplicate_and_shard
from leiju.pipeline.definition import Pipeline
from leiju.pipeline.step import INDEX, StepContext
from leiju.text import tokens
from leiju.text.documents import Documents

_MIN_ENTRIES_FOR_THREADS = 500_000

type ViewFunction = Callable[[View, Documents, Any], tuple[Matrix, Any]]
"""Takes a view, the documents and its lookup result, and returns its matrix and state."""


def enumerate_sharded_views(pipeline: Pipeline) -> Iterator[tuple[int, View]]:
    """Yield each view that has sharded work, with its index among all the views."""
    return ((i, view) for i, view in enumerate(pipeline.views.values()) if view.has_sharded_work)


def split_new_corpus(pipeline: Pipeline, shard_characters: int, context: StepContext) -> None:
    """Validate the corpus, split its rows into text units, and shard those."""
    job, corpus = pipeline.job, _read_corpus(context)
    columns, required_columns = corpus.table.columns, pipeline.method.reads(job)
    if missing := [
        name for name in (*required_columns, *job.settings.columns) if name not in columns
    ]:
        raise InputError(
            Message("run-unknown-column", name=repr(missing[0]), columns=list(columns))
        )
    check_date_columns(corpus.table, date=job.settings.date, by=job.settings.by)
    check_numeric_columns(corpus.table, job.settings)
    row_split = job.unit.split_rows(corpus, job)
    context.write_value(artifacts.ROW_SPLIT, row_split)
    _write_shards(pipeline, (row_split or corpus).texts, shard_characters, context, is_fitting=True)


def shard_records(
    pipeline: Pipeline, shard_characters: int, context: StepContext, *, is_fitting: bool = False
) -> None:
    """Shard a corpus whose records are already text units."""
    _write_shards(
        pipeline, _read_corpus(context).texts, shard_characters, context, is_fitting=is_fitting
    )


def segment_shard(pipeline: Pipeline, context: StepContext) -> None:
    texts = context.read_shard(artifacts.TEXTS, context.shard_index)
    context.write_shard(artifacts.TOKENS, context.shard_index, pipeline.job.tokenizer(texts))


def join_vocabularies(
    pipeline: Pipeline, boilerplate: list[list[str]] | None, context: StepContext
) -> None:
    documents = pipeline.job.unit.build_documents(
        tokens.concatenate_tokens(context.read_all_shards(artifacts.TOKENS)),
        context.read_value(INDEX).duplicate_counts,
        pipeline.job.settings.stop_words,
        boilerplate,
    )
    context.write_value(artifacts.DOCUMENTS, documents)


def resolve_shard(pipeline: Pipeline, view_index: int, view: View, context: StepContext) -> None:
    shard = Shard(
        context.read_shard(artifacts.TEXTS, context.shard_index),
        context.read_shard(artifacts.TOKENS, context.shard_index),
        context.read_shard(artifacts.get_work_artifact(view_index), context.shard_index),
    )
    shard_result = view.resolve_shard(shard, pipeline.job)
    context.write_shard(
        artifacts.get_lookup_artifact(view_index), context.shard_index, shard_result
    )


def compute_views(pipeline: Pipeline, function: ViewFunction, context: StepContext) -> None:
    """Join each view's shard results, and apply `function` to every view."""
    documents = context.read_value(artifacts.DOCUMENTS)
    lookup_results = {
        view.name: view.join_shards(
            context.read_all_shards(artifacts.get_lookup_artifact(index)), documents, pipeline.job
        )
        for index, view in enumerate_sharded_views(pipeline)
    }
    # This also caches `documents.counts`, which every view reads, before the threads start.
    use_threads = documents.counts.nnz > _MIN_ENTRIES_FOR_THREADS
    with threadpool_limits(1) if use_threads else nullcontext():
        outputs = map_in_threads(
            lambda view: function(view, documents, lookup_results.get(view.name)),
            list(pipeline.views.values()),
            use_threads,
        )
    pairs = dict(zip(pipeline.views, outputs, strict=True))
    context.write_value(artifacts.MATRICES, {name: matrix for name, (matrix, _) in pairs.items()})
    context.write_value(artifacts.VIEW_STATES, {name: state for name, (_, state) in pairs.items()})
    context.write_value(artifacts.LOOKUP_RESULTS, lookup_results)


def cluster_corpus(pipeline: Pipeline, context: StepContext) -> None:
    corpus, passages = artifacts.apply_row_split(
        context.read_value(artifacts.CORPUS), context.read_value(artifacts.ROW_SPLIT)
    )
    run = build_run(pipeline, corpus, passages, artifacts.read_representation(context))
    context.write_value(artifacts.RUN, run)


def _read_corpus(context: StepContext) -> Corpus:
    corpus = context.read_value(artifacts.CORPUS)
    if not corpus.texts:
        raise InputError(Message("run-no-texts"))
    return corpus


def _write_shards(
    pipeline: Pipeline,
    record_texts: Sequence[str],
    shard_characters: int,
    context: StepContext,
    *,
    is_fitting: bool,
) -> None:
    shard_cost = max((view.shard_cost for view in pipeline.views.values()), default=1)
    index, shards = deduplicate_and_shard(record_texts, max(shard_characters // shard_cost, 1))
    for shard_index, shard in enumerate(shards):
        context.write_shard(artifacts.TEXTS, shard_index, shard)
    for view_index, view in enumerate_sharded_views(pipeline):
        texts = [text for shard in shards for text in shard]
        work_items = view.partition_work(
            texts, index.duplicate_counts, len(shards), pipeline.job, is_fitting=is_fitting
        )
        for shard_index, work in enumerate(work_items):
            context.write_shard(artifacts.get_work_artifact(view_index), shard_index, work)
    context.write_value(INDEX, index)
