"""Cluster texts by an ontology's concepts, coarse to fine."""

from collections.abc import Sequence
from typing import Any

from leiju import (
    Clustering,
    Explanation,
    ExplanationContext,
    InputError,
    Job,
    JobContext,
    Message,
    Method,
    Task,
    View,
    hookimpl,
)
from leiju_plugins.methods.ontology_layered.options import LayeredOptions


class OntologyLayered(Method[LayeredOptions]):
    name = "ontology-layered"
    summary = "ontology-layered-summary-help"
    options = LayeredOptions
    default_knowledge = ("thesaurus",)

    def validate_job(self, job: Job) -> None:
        from leiju.toolkit.knowledge import get_ontology
        from leiju_plugins.methods.ontology_layered.source import resolve_selected_nodes

        if "ontology" not in job.knowledge and "thesaurus" in job.disabled_kinds:
            raise InputError(Message("ontology-source-needed", method=self.name))
        super().validate_job(job)
        if "ontology" in job.knowledge:
            resolve_selected_nodes(get_ontology(job), job)

    def views(self, job: Job) -> Sequence[View]:
        uses_thesaurus = "ontology" not in job.knowledge
        if _is_published(job):
            from leiju_plugins.methods.ontology_layered.published import PublishedView

            lexical_views = [job.available_views[name] for name in ("words", "characters")]
            return [*lexical_views, PublishedView(uses_thesaurus=uses_thesaurus)]
        from leiju_plugins.methods.ontology_layered.improved import ImprovedView

        own_view = ImprovedView(uses_thesaurus=uses_thesaurus)
        return [*(view for view in super().views(job) if view.name != own_view.name), own_view]

    def levels(self, job: Job) -> Sequence[int | None]:
        return job.settings.clusters or [None, None]

    def cluster(self, task: Task[LayeredOptions]) -> Clustering:
        from leiju_plugins.methods.ontology_layered import improved, published

        return (
            published.cluster_texts(task)
            if _is_published(task.job)
            else improved.cluster_texts(task)
        )

    def explain(self, context: ExplanationContext, job: Job) -> Sequence[Explanation]:
        """Drop the thesaurus view's explanation, whose names need not be true of most texts."""
        return [view.explain(context, job) for view in context.views if view.name != "thesaurus"]


def _is_published(job: JobContext) -> bool:
    return LayeredOptions.from_job(job).variant == "published"


@hookimpl
def leiju_methods() -> list[Method[Any]]:
    return [OntologyLayered()]
