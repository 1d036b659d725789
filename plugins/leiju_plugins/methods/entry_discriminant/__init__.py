"""Terms grouped by their encyclopedia entries, to propose an ontology."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from leiju import Clustering, Explanation, InputError, Job, Message, Method, Task, View, hookimpl
from leiju.knowledge.entries import get_column_names
from leiju_plugins.methods.entry_discriminant.options import EntryOptions, get_options

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from leiju import ExplanationContext, Run
    from leiju.toolkit.text import Documents


class EntryDiscriminant(Method[EntryOptions]):
    name = "entry-discriminant"
    summary = "entries-method-summary-help"
    options = EntryOptions
    needs_one_of = ("entries", "wiki")
    optional_knowledge = ()
    text_columns = get_column_names("term")
    unusable_reason = "no entry"

    def validate_job(self, job: Job) -> None:
        if not job.knowledge or job.knowledge.keys() - {"entries", "wiki"}:
            raise InputError(Message("entries-source-needed", method=self.name))
        if job.settings.seeds and get_options(job).classes:
            raise InputError(Message("entries-seeds-with-classes"))

    def reads(self, job: Job) -> Sequence[str]:
        return [column] if (column := get_options(job).classes) else []

    def usable(self, documents: Documents, lookup_results: Mapping[str, Any]) -> NDArray[np.bool_]:
        has_entry: NDArray[np.bool_] = lookup_results["entries"].sense_counts > 0
        return has_entry

    def views(self, job: Job) -> Sequence[View]:
        from leiju_plugins.methods.entry_discriminant.steps import create_entry_view

        return [create_entry_view(get_options(job))]

    def cluster(self, task: Task[EntryOptions]) -> Clustering:
        from leiju_plugins.methods.entry_discriminant.steps import cluster_terms

        return cluster_terms(task)

    def explain(self, context: ExplanationContext, job: Job) -> Sequence[Explanation]:
        from leiju_plugins.methods.entry_discriminant.known_labels import explain_known_labels
        from leiju_plugins.methods.entry_discriminant.naming import explain_names
        from leiju_plugins.methods.entry_discriminant.relations import explain_distances

        explanations = (
            explain(context) for explain in (explain_known_labels, explain_names, explain_distances)
        )
        return [*super().explain(context, job), *explanations]

    def files(self, result: Run) -> dict[str, str]:
        from leiju_plugins.methods.entry_discriminant.draft import render_draft_ontology
        from leiju_plugins.methods.entry_discriminant.edited_tables import update_tables

        return {"draft.ttl": render_draft_ontology(result), **update_tables(result)}


@hookimpl
def leiju_methods() -> list[Method[EntryOptions]]:
    return [EntryDiscriminant()]
