"""Short texts expanded from a thesaurus or a wiki (Wang Ye, Zuo Wanli and Wang Ying)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import Field

from leiju import (
    Clustering,
    Explanation,
    ExplanationContext,
    InputError,
    Job,
    Message,
    Method,
    Options,
    Task,
    View,
    hookimpl,
)


class ExpansionOptions(Options):
    variant: Literal["improved", "published"] = Field(
        "improved", description="metaphor-variant-help"
    )
    expand: bool = Field(True, description="metaphor-expand-help")
    additions: int = Field(3, ge=0, le=20, description="metaphor-additions-help")
    algorithm: Literal["bisecting", "kmeans"] = Field(
        "bisecting", description="metaphor-algorithm-help"
    )


class MetaphorExpansion(Method[ExpansionOptions]):
    name = "metaphor-expansion"
    summary = "metaphor-summary-help"
    options = ExpansionOptions
    default_knowledge = ("thesaurus",)
    optional_knowledge = ("wiki",)

    def validate_job(self, job: Job) -> None:
        assert isinstance(job.options, ExpansionOptions)
        kinds = job.knowledge.keys() - job.disabled_kinds
        if not job.options.expand:
            # A baseline run takes the same knowledge flags as the run that it is compared with.
            knowledge = {kind: job.knowledge[kind] for kind in kinds - {"thesaurus", "wiki"}}
            job = replace(job, knowledge=knowledge)
        elif "thesaurus" in job.disabled_kinds and "wiki" not in kinds:
            raise InputError(Message("metaphor-no-source"))
        super().validate_job(job)

    def views(self, job: Job) -> Sequence[View]:
        from leiju_plugins.methods.metaphor_expansion.views import select_views

        assert isinstance(job.options, ExpansionOptions)
        return select_views(job.options, job)

    def cluster(self, task: Task[ExpansionOptions]) -> Clustering:
        from leiju_plugins.methods.metaphor_expansion.clustering import cluster_texts

        return cluster_texts(task)

    def explain(self, context: ExplanationContext, job: Job) -> Sequence[Explanation]:
        from leiju_plugins.methods.metaphor_expansion.views import merge_senses

        # The last explanation replaces the columns and details of those before it.
        explanations = super().explain(context, job)
        return [*explanations, merge_senses(explanations)]


@hookimpl
def leiju_methods() -> list[Method[ExpansionOptions]]:
    return [MetaphorExpansion()]
