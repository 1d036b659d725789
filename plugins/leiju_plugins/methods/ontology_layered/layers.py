"""The view of both variants, which is made of named layers."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from leiju import Explanation, ExplanationContext, JobContext, Task
from leiju.algorithms.arrays import Labels, Sparse, build_indicator_matrix
from leiju.toolkit.knowledge import VIEW_NAME, ConceptVectorizer, Matches, Ontology, OntologyView
from leiju.toolkit.ontology import (
    ConceptEvidence,
    find_matches,
    join_matches,
    localize_headings,
    summarize_matches,
)
from leiju.toolkit.text import Documents
from leiju_plugins.methods.ontology_layered.naming import ClusterSubjects
from leiju_plugins.methods.ontology_layered.options import LayeredOptions
from leiju_plugins.methods.ontology_layered.source import (
    copy_source_state,
    create_source_state,
    resolve_high_level_nodes,
    resolve_selected_nodes,
    restore_ontology,
)

type Layers = dict[str, tuple[Sparse, list[str]]]
"""Each layer's rows, and the name of each of its columns."""


class LayeredView(OntologyView):
    """Concatenated blocks of columns (layers), from which each level of the tree selects.

    With `uses_thesaurus`, the state holds the ontology, so matching is not sharded.
    """

    def __init__(self, *, uses_thesaurus: bool) -> None:
        self._uses_thesaurus = uses_thesaurus
        self.needs = ("thesaurus",) if uses_thesaurus else ("ontology",)

    @property
    def has_sharded_work(self) -> bool:
        return not self._uses_thesaurus

    @abstractmethod
    def build_layers(
        self,
        ontology: Ontology,
        documents: Documents,
        matches: Matches,
        state: Any,
        job: JobContext,
    ) -> Layers:
        """Return the layers. A `state` without `widths` is fitted, by adding parameters to it."""

    def fit(
        self, documents: Documents, lookup_result: Matches | None, job: JobContext
    ) -> tuple[Sparse, Any]:
        return self._fit_layers(documents, lookup_result, create_source_state(job), job)

    def refit(
        self, documents: Documents, lookup_result: Matches | None, state: Any, job: JobContext
    ) -> tuple[Sparse, Any]:
        return self._fit_layers(documents, lookup_result, copy_source_state(state), job)

    def transform(
        self, documents: Documents, lookup_result: Matches | None, state: Any, job: JobContext
    ) -> Sparse:
        layers = self._match_and_build_layers(documents, lookup_result, state, job)
        return _concatenate_layers(layers)

    def explain(self, context: ExplanationContext, job: JobContext) -> Explanation:
        state, documents = context.task.view_states[self.name], context.documents
        ontology = restore_ontology(state, job)
        matches = context.lookup_results.get(self.name) or self._match_terms(
            ontology, documents, job
        )
        selected_nodes = resolve_selected_nodes(ontology, job)
        vectorizer = ConceptVectorizer(ontology, documents, matches, state.get("poll"))
        evidence = ConceptEvidence.from_matches(
            ontology, matches, vectorizer, selected_nodes, state.get("min score")
        )
        subjects = ClusterSubjects(ontology, evidence, selected_nodes, context).explain_clusters()
        if self._uses_thesaurus and not self.exact:
            matches = evidence.select_senses(ontology, matches)
        high_level_nodes = resolve_high_level_nodes(ontology, job)
        summary = summarize_matches(ontology, matches, context, high_level_nodes)
        return replace(
            summary,
            columns=subjects.columns | summary.columns,
            names=localize_headings(subjects.names, context.texts)
            if self._uses_thesaurus
            else subjects.names,
            details={
                cluster_id: subjects.details.get(cluster_id, {})
                | summary.details.get(cluster_id, {})
                for cluster_id in context.members
            },
        )

    def _fit_layers(
        self, documents: Documents, matches: Matches | None, state: Any, job: JobContext
    ) -> tuple[Sparse, Any]:
        layers = self._match_and_build_layers(documents, matches, state, job)
        state["widths"] = [[layer, len(names)] for layer, (_, names) in layers.items()]
        state["features"] = [name for _, names in layers.values() for name in names]
        return _concatenate_layers(layers), state

    def _match_and_build_layers(
        self, documents: Documents, matches: Matches | None, state: Any, job: JobContext
    ) -> Layers:
        ontology = restore_ontology(state, job)
        matches = matches or self._match_terms(ontology, documents, job)
        return self.build_layers(ontology, documents, matches, state, job)

    def _match_terms(self, ontology: Ontology, documents: Documents, job: JobContext) -> Matches:
        matches = find_matches(ontology, documents.tokens, job.segmenter, self.exact)
        return join_matches(ontology, [matches], documents, job.settings.stop_words)


def get_layer(task: Task[LayeredOptions], name: str) -> Sparse:
    """Return one layer of a task's rows."""
    names, widths = zip(*task.view_states[VIEW_NAME]["widths"], strict=True)
    start = sum(widths[: names.index(name)])
    return sparse.csr_array(task.views[VIEW_NAME][:, start : start + widths[names.index(name)]])


def reindex_columns(counts: Sparse, nodes: Labels, target_nodes: Labels) -> Sparse:
    """Map the columns of `nodes` to those of the sorted `target_nodes`, dropping the rest."""
    shared_columns = np.flatnonzero(np.isin(nodes, target_nodes))
    mapping = build_indicator_matrix(
        np.searchsorted(target_nodes, nodes[shared_columns]), len(target_nodes)
    )
    return (counts[:, shared_columns] @ mapping).sorted_indices()


def _concatenate_layers(layers: Layers) -> Sparse:
    rows = sparse.hstack([rows for rows, _ in layers.values()], format="csr", dtype=np.float32)
    return sparse.csr_array(rows)
