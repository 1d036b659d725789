"""The view that gives an ontology's concept features to any method that accepts extra views."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from leiju import Explanation, ExplanationContext, JobContext, Message
from leiju.algorithms.arrays import Sparse
from leiju.messages import join_messages
from leiju.toolkit.knowledge import (
    ConceptVectorizer,
    Matches,
    OntologyView,
    compute_view_weight,
    get_ontology,
)
from leiju.toolkit.text import Documents
from leiju_plugins.sources.ontology.relevance import compute_relevance


class ConceptView(OntologyView):
    """Concept features scaled by the ontology's relevance. At weight 0 there are no columns."""

    def fit(
        self, documents: Documents, lookup_result: Matches, job: JobContext
    ) -> tuple[Sparse, Any]:
        ontology = get_ontology(job)
        vectorizer = ConceptVectorizer(ontology, documents, lookup_result)
        relevance = compute_relevance(ontology, documents, lookup_result, vectorizer.words)
        weight = relevance * compute_view_weight(documents)
        if not weight:
            return _create_empty_matrix(documents), {"weight": 0.0, "features": []}
        features = [ontology.names[concept] for concept in vectorizer.state["concepts"].tolist()]
        state = {"weight": weight, "features": features, "poll": vectorizer.state}
        return vectorizer.build_matrix() * np.float32(weight), state

    def transform(
        self, documents: Documents, lookup_result: Matches, state: Any, job: JobContext
    ) -> Sparse:
        if not state["weight"]:
            return _create_empty_matrix(documents)
        vectorizer = ConceptVectorizer(get_ontology(job), documents, lookup_result, state["poll"])
        return vectorizer.build_matrix() * np.float32(state["weight"])

    def explain(self, context: ExplanationContext, job: JobContext) -> Explanation:
        explanation = super().explain(context, job)
        weight_note = (
            Message("ontology-view-weight", weight=f"{weight:.2f}")
            if (weight := context.task.view_states[self.name]["weight"])
            else Message("ontology-view-unrelated")
        )
        return replace(
            explanation,
            notes=[join_messages([explanation.notes[0], weight_note]), *explanation.notes[1:]],
        )


def _create_empty_matrix(documents: Documents) -> Sparse:
    return sparse.csr_array((len(documents), 0), dtype=np.float32)
