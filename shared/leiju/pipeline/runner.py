"""Execute a plan in this process."""

from collections.abc import Callable, Sequence
from typing import Any

from leiju.corpus.table import Corpus
from leiju.domain.run import Run
from leiju.domain.state import RunState
from leiju.pipeline.artifacts import CORPUS, RUN, Representation, read_representation
from leiju.pipeline.deduplication import SHARD_CHARACTERS
from leiju.pipeline.definition import Pipeline
from leiju.pipeline.plans import plan_fit, plan_transform
from leiju.pipeline.step import ArtifactReader, Step

type ProgressCallback = Callable[[str, float], None]
"""Takes the current stage and the completed share of the job."""


def fit_run(
    pipeline: Pipeline,
    corpus: Corpus,
    progress: ProgressCallback | None = None,
    shard_characters: int = SHARD_CHARACTERS,
) -> Run:
    """Cluster `corpus`."""
    return execute_plan(plan_fit(pipeline, shard_characters), corpus, progress).read_value(RUN)


def transform_corpus(pipeline: Pipeline, state: RunState, corpus: Corpus) -> Representation:
    """Return the features of `corpus`, whose records are text units, under a run's `state`."""
    return read_representation(execute_plan(plan_transform(pipeline, state), corpus))


def execute_plan(
    steps: Sequence[Step], corpus: Corpus, progress: ProgressCallback | None = None
) -> ArtifactReader:
    """Run `steps` in order on `corpus`, and return all their artifacts."""
    values: dict[str, Any] = {CORPUS.name: corpus}
    for step_index, step in enumerate(steps):
        task_count = step.count_tasks(values)
        for shard_index in range(task_count):
            if progress:
                progress(step.stage, (step_index + shard_index / task_count) / len(steps))
            values |= step.execute_task(values, shard_index)
    return ArtifactReader(values)
