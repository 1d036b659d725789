"""The improved variant's expansion from a thesaurus: each word's concept and domain."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, cast

import numpy as np
from scipy import sparse

from leiju import Explanation, ExplanationContext, JobContext, Shard, View
from leiju.algorithms.arrays import Floats, Sparse
from leiju.toolkit.algorithms import fit_idf, normalize_rows, scale_columns
from leiju.toolkit.knowledge import (
    Senses,
    Thesaurus,
    VerifiedWikiView,
    compute_corpus_support,
    load_builtin_thesaurus,
    restore_thesaurus,
    select_supported_senses,
)
from leiju.toolkit.text import Documents, normalize_texts

_MAX_LISTED_SENSES = 5


class SenseView(View):
    """Counts each selected concept and its domain."""

    name = "senses"
    needs = ("thesaurus",)
    weight = 0.5

    def fit(self, documents: Documents, lookup_result: Any, job: JobContext) -> tuple[Sparse, Any]:
        thesaurus = get_thesaurus(job)
        candidates = Senses.find_candidates(thesaurus, documents)
        corpus_support = compute_corpus_support(candidates)
        counts = self._count_features(
            self._select_senses(candidates, documents, lookup_result, corpus_support)
        )
        idf = fit_idf(counts, documents.duplicate_counts.astype(np.float32))
        state = store_thesaurus(thesaurus) | {"corpus_support": corpus_support, "idf": idf}
        return normalize_rows(scale_columns(counts, idf)), state

    def transform(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> Sparse:
        counts = self._count_features(self._restore_senses(documents, lookup_result, state))
        return normalize_rows(scale_columns(counts, state["idf"]))

    def explain(self, context: ExplanationContext, job: JobContext) -> Explanation:
        senses = self._restore_senses(
            context.documents,
            context.lookup_results.get(self.name),
            context.task.view_states[self.name],
        )
        paths = senses.thesaurus.paths
        additions = [[paths[concept]] for concept in senses.concept_indices.tolist()]
        return explain_senses(senses, additions, context)

    def _restore_senses(self, documents: Documents, lookup_result: Any, state: Any) -> Senses:
        candidates = Senses.find_candidates(restore_thesaurus(state), documents)
        return self._select_senses(candidates, documents, lookup_result, state["corpus_support"])

    def _select_senses(
        self, candidates: Senses, documents: Documents, lookup_result: Any, corpus_support: Floats
    ) -> Senses:
        return select_supported_senses(candidates, documents, corpus_support)

    def _count_features(self, senses: Senses) -> Sparse:
        """Return the square roots of the counts of the concepts, followed by the domains."""
        thesaurus = senses.thesaurus
        concepts = sparse.csr_array(
            (np.ones(len(senses), np.float32), (senses.text_indices, senses.concept_indices)),
            shape=(senses.word_counts.shape[0], len(thesaurus.paths)),
        )
        counts = sparse.hstack([concepts, concepts @ thesaurus.domain_indicator], format="csr")
        return counts.sorted_indices().sqrt()


class SupplementarySenseView(SenseView):
    """`SenseView` beside a wiki: an ambiguous word that the wiki resolves gets no concept."""

    def resolve_shard(self, shard: Shard, job: JobContext) -> list[list[str]]:
        resolved = VerifiedWikiView().resolve_shard(shard, job)
        words = iter(normalize_texts(resolved.words))
        return [[next(words) for _ in range(count)] for count in resolved.counts.tolist()]

    def join_shards(
        self, shard_results: Sequence[Any], documents: Documents, job: JobContext
    ) -> list[list[str]]:
        return list(chain.from_iterable(shard_results))

    def _select_senses(
        self, candidates: Senses, documents: Documents, lookup_result: Any, corpus_support: Floats
    ) -> Senses:
        senses = super()._select_senses(candidates, documents, lookup_result, corpus_support)
        is_resolved = [word in lookup_result[index] for index, word in senses.list_mentions()]
        return senses[~(senses.is_ambiguous & np.array(is_resolved, np.bool_))]


def get_thesaurus(job: JobContext) -> Thesaurus:
    return cast("Thesaurus", job.knowledge.get("thesaurus") or load_builtin_thesaurus())


def store_thesaurus(thesaurus: Thesaurus) -> dict[str, Any]:
    """Return the keys of a view's state that `restore_thesaurus` reads."""
    return {"fingerprint": thesaurus.fingerprint, "thesaurus": thesaurus.compress_content()}


def explain_senses(
    senses: Senses, additions: Iterable[Sequence[str]], context: ExplanationContext
) -> Explanation:
    """List the senses of ambiguous words, and `additions`, which has an item for each sense."""
    text_senses: defaultdict[int, list[str]] = defaultdict(list)
    text_additions: defaultdict[int, list[str]] = defaultdict(list)
    for text_index, sense_additions in zip(senses.text_indices.tolist(), additions, strict=True):
        text_additions[text_index] += sense_additions
    ambiguous = senses[senses.is_ambiguous]
    for (text_index, word), concept in zip(
        ambiguous.list_mentions(), ambiguous.concept_indices.tolist(), strict=True
    ):
        text_senses[text_index].append(f"{word} → {senses.thesaurus.paths[concept]}")
    duplicate_counts, details = context.documents.duplicate_counts.tolist(), {}
    for cluster_id, members in context.members.items():
        counts: Counter[str] = Counter()
        for text_index in members.tolist():
            for sense in text_senses.get(text_index, ()):
                counts[sense] += duplicate_counts[text_index]
        if frequent_senses := [sense for sense, _ in counts.most_common(_MAX_LISTED_SENSES)]:
            details[cluster_id] = {"senses": ", ".join(frequent_senses)}
    columns: dict[str, Sequence[str]] = {
        name: ["; ".join(sorted(set(items.get(index, ())))) for index in range(len(context.texts))]
        for name, items in {"senses": text_senses, "additions": text_additions}.items()
    }
    return Explanation(columns=columns, details=details)
