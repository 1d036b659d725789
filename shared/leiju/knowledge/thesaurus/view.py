"""The concepts of each text as a dense view."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

from threadpoolctl import threadpool_limits

from leiju.algorithms.arrays import Floats
from leiju.interfaces.context import JobContext
from leiju.interfaces.view import Explanation, ExplanationContext, SemanticBlock, View
from leiju.knowledge.thesaurus.embedding import LENGTH_POWER, ConceptOperator, Projection
from leiju.knowledge.thesaurus.explanation import explain_concepts
from leiju.knowledge.thesaurus.files import load_builtin_thesaurus
from leiju.knowledge.thesaurus.headings import suggest_headings
from leiju.knowledge.thesaurus.matching import match_concepts
from leiju.knowledge.thesaurus.model import Thesaurus
from leiju.knowledge.thesaurus.relevance import compute_weight
from leiju.text.documents import Documents

# `compute_weight` judges a general thesaurus, but a user's words are chosen for the corpus.
_MIN_WEIGHT_WITH_USER_WORDS = 0.5


class ThesaurusView(View):
    """The state includes the compressed thesaurus, so a stored run does not depend on any file."""

    name = "thesaurus"
    needs = ("thesaurus",)

    def fit(self, documents: Documents, lookup_result: Any, job: JobContext) -> tuple[Floats, Any]:
        thesaurus = cast("Thesaurus", job.knowledge.get("thesaurus") or load_builtin_thesaurus())
        with threadpool_limits(1):
            operator = ConceptOperator.from_documents(thesaurus, documents, LENGTH_POWER)
            projection, rows = Projection.fit(operator)
        weight = compute_weight(documents, match_concepts(thesaurus, documents))
        if thesaurus.fingerprint != load_builtin_thesaurus().fingerprint:
            weight = max(weight, _MIN_WEIGHT_WITH_USER_WORDS)
        # Without columns, the view has no effect and no cost.
        width = rows.shape[1] if weight else 0
        return rows[:, :width] * weight, {
            "weight": weight,
            "length_power": LENGTH_POWER,
            "fingerprint": thesaurus.fingerprint,
            "thesaurus": thesaurus.compress_content(),
            "basis": projection.basis,
            "mean": projection.mean,
            "axes": projection.axes[:, :width],
        }

    def refit(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> tuple[Floats, Any]:
        knowledge = {**job.knowledge, "thesaurus": restore_thesaurus(state)}
        return self.fit(documents, lookup_result, replace(job, knowledge=knowledge))

    def transform(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> Floats:
        operator = _build_operator(documents, state)
        return _restore_projection(state).embed_texts(operator) * float(state["weight"])

    def embed_words(self, words: Documents, state: Any) -> Floats:
        operator = _build_operator(words, state)
        return _restore_projection(state).embed_evidence(operator) * float(state["weight"])

    def build_semantic_blocks(self, documents: Documents, state: Any) -> list[SemanticBlock]:
        from leiju.knowledge.thesaurus.comparison import build_concept_blocks

        return build_concept_blocks(restore_thesaurus(state), documents)

    def explain(self, context: ExplanationContext, job: JobContext) -> Explanation:
        thesaurus = restore_thesaurus(context.task.view_states[self.name])
        matches = match_concepts(thesaurus, context.documents)
        explanation = explain_concepts(matches, context.members)
        return replace(explanation, headings=suggest_headings(matches, context))


def restore_thesaurus(state: Any) -> Thesaurus:
    """Return the thesaurus that the view with `state` was fitted with."""
    if state["fingerprint"] == (builtin := load_builtin_thesaurus()).fingerprint:
        return builtin
    return _decompress_thesaurus(state["thesaurus"].tobytes())


def _build_operator(documents: Documents, state: Any) -> ConceptOperator:
    # A run without the key was fitted with equal weights for all words.
    length_power = state.get("length_power", 0)
    return ConceptOperator.from_documents(restore_thesaurus(state), documents, length_power)


def _restore_projection(state: Any) -> Projection:
    return Projection(state["basis"], state["mean"], state["axes"])


@lru_cache(2)
def _decompress_thesaurus(frame: bytes) -> Thesaurus:
    return Thesaurus.decompress_content(frame)
