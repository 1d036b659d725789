"""The plans: fit a run to a corpus, or transform texts with, or refit, a stored run's state."""

from collections.abc import Callable
from functools import partial
from typing import Any

from leiju.algorithms.arrays import Matrix
from leiju.domain.state import RunState
from leiju.interfaces.view import View
from leiju.pipeline import steps
from leiju.pipeline.artifacts import (
    CORPUS,
    DOCUMENTS,
    LOOKUP_RESULTS,
    MATRICES,
    REPRESENTATION_ARTIFACTS,
    ROW_SPLIT,
    RUN,
    TEXTS,
    TOKENS,
    VIEW_STATES,
    get_lookup_artifact,
    get_work_artifact,
)
from leiju.pipeline.deduplication import SHARD_CHARACTERS
from leiju.pipeline.definition import Pipeline
from leiju.pipeline.step import INDEX, Step, StepContext
from leiju.text.documents import Documents


def plan_fit(pipeline: Pipeline, shard_characters: int = SHARD_CHARACTERS) -> list[Step]:
    """Return the steps from the artifact `CORPUS` to `RUN`."""

    def fit_view(view: View, documents: Documents, lookup_result: Any) -> tuple[Matrix, Any]:
        return view.fit(documents, lookup_result, pipeline.job)

    split_function = partial(steps.split_new_corpus, pipeline, shard_characters)
    cluster_step = Step(
        name="cluster",
        stage="cluster",
        inputs=(CORPUS, ROW_SPLIT, *REPRESENTATION_ARTIFACTS),
        outputs=(RUN,),
        function=partial(steps.cluster_corpus, pipeline),
    )
    return [*_plan_representation(pipeline, split_function, None, fit_view), cluster_step]


def plan_transform(pipeline: Pipeline, state: RunState) -> list[Step]:
    """Return the steps from a `CORPUS` of text units to their features under `state`."""

    def transform_view(view: View, documents: Documents, lookup_result: Any) -> tuple[Matrix, Any]:
        view_state = state.view_states[view.name]
        return view.transform(documents, lookup_result, view_state, pipeline.job), view_state

    split_function = partial(steps.shard_records, pipeline, SHARD_CHARACTERS)
    return _plan_representation(pipeline, split_function, state.boilerplate, transform_view)


def plan_refit(pipeline: Pipeline, state: RunState) -> list[Step]:
    """Return the steps from a `CORPUS` of text units to refitted features. Boilerplate stays."""

    def refit_view(view: View, documents: Documents, lookup_result: Any) -> tuple[Matrix, Any]:
        return view.refit(documents, lookup_result, state.view_states[view.name], pipeline.job)

    split_function = partial(steps.shard_records, pipeline, SHARD_CHARACTERS, is_fitting=True)
    return _plan_representation(pipeline, split_function, state.boilerplate, refit_view)


def _plan_representation(
    pipeline: Pipeline,
    split_function: Callable[[StepContext], None],
    boilerplate: list[list[str]] | None,
    view_function: steps.ViewFunction,
) -> list[Step]:
    """Return the one path from text to features, which both plans share."""
    sharded_views = dict(steps.enumerate_sharded_views(pipeline))
    resolve_steps = [
        Step(
            name=view.name,
            stage=view.stage,
            inputs=(TEXTS, TOKENS, get_work_artifact(view_index)),
            outputs=(get_lookup_artifact(view_index),),
            function=partial(steps.resolve_shard, pipeline, view_index, view),
            is_sharded=True,
        )
        for view_index, view in sharded_views.items()
    ]
    return [
        Step(
            name="split",
            stage="preprocess",
            inputs=(CORPUS,),
            outputs=(INDEX, ROW_SPLIT, TEXTS, *map(get_work_artifact, sharded_views)),
            function=split_function,
        ),
        Step(
            name="segment",
            stage="preprocess",
            inputs=(TEXTS,),
            outputs=(TOKENS,),
            function=partial(steps.segment_shard, pipeline),
            is_sharded=True,
        ),
        Step(
            name="vocabulary",
            stage="preprocess",
            inputs=(TOKENS,),
            outputs=(DOCUMENTS,),
            function=partial(steps.join_vocabularies, pipeline, boilerplate),
        ),
        *sorted(resolve_steps, key=lambda step: step.stage != "resolve"),
        Step(
            name="represent",
            stage="represent",
            inputs=(DOCUMENTS, *map(get_lookup_artifact, sharded_views)),
            outputs=(MATRICES, VIEW_STATES, LOOKUP_RESULTS),
            function=partial(steps.compute_views, pipeline, view_function),
        ),
    ]
