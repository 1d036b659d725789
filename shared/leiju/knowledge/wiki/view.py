"""A view that represents texts by their linked wiki articles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, cast

import numpy as np
from scipy import sparse

from leiju.algorithms.arrays import Floats, Sparse
from leiju.algorithms.ragged import Integers, Ragged
from leiju.algorithms.weighting import compute_document_frequency, normalize_rows, scale_rows
from leiju.interfaces.context import JobContext
from leiju.interfaces.view import Explanation, ExplanationContext, Shard
from leiju.knowledge.wiki import Wiki, linking
from leiju.knowledge.wiki.linking import Expanded, Resolved
from leiju.messages import Message
from leiju.pipeline.counted import CountedView
from leiju.text.documents import Documents
from leiju.text.normalization import normalize_texts
from leiju.text.roles import TokenRole

_MAX_LISTED_SENSES = 5
_MIN_EXPANDED_FRACTION = 0.05


class WikiView(CountedView):
    """Counts the articles that a text's mentions resolve to, their additions and categories."""

    name = "wiki"
    needs = ("wiki",)

    def __init__(
        self, variant: str = "improved", additions: int = linking.ADDITIONS, weight: float = 0.5
    ) -> None:
        self.weight = weight
        self._variant = linking.VARIANTS[variant]
        self._additions = additions

    def resolve_shard(self, shard: Shard, job: JobContext) -> Resolved:
        stop_words = job.settings.stop_words
        return linking.resolve(get_wiki(job), shard.texts, self._variant, job.segmenter, stop_words)

    def join_shards(
        self, shard_results: Sequence[Any], documents: Documents, job: JobContext
    ) -> Expanded:
        return linking.expand(
            get_wiki(job),
            Resolved.concatenate_shards(shard_results),
            self._variant,
            self._additions,
        )

    def count(
        self, documents: Documents, lookup_result: Expanded, job: JobContext
    ) -> tuple[Sparse, list[str]]:
        wiki, senses = get_wiki(job), lookup_result.senses
        rows = np.hstack([np.arange(len(senses)), lookup_result.additions.compute_row_indices()])
        pages = Ragged.from_unique_pairs(
            rows, np.hstack([senses, lookup_result.additions.values]), len(senses)
        )
        article_counts, titles = count_titles(lookup_result, pages, wiki.titles)
        categories = wiki.categories.select_rows(senses)
        category_counts, names = count_titles(lookup_result, categories, wiki.category_titles)
        features = [*titles, *(f"Category:{name}" for name in names)]
        return sparse.hstack([article_counts, category_counts], format="csr"), features

    def fit(self, documents: Documents, lookup_result: Any, job: JobContext) -> tuple[Sparse, Any]:
        rows, state = super().fit(documents, lookup_result, job)
        # A feature that comes from one unambiguous word only duplicates that word, so drop it.
        word_senses, sense_counts = _list_word_senses(lookup_result)
        feature_counts, names = self.count(documents, word_senses, job)
        informative = set(
            compress(names, compute_document_frequency(feature_counts, sense_counts) >= 2)
        )
        columns = np.flatnonzero([name in informative for name in state["features"]])
        # A wiki that knows almost none of the texts would only perturb the result.
        if np.mean(np.diff(rows[:, columns].indptr) > 0) < _MIN_EXPANDED_FRACTION:
            columns = columns[:0]
        state = {"features": [state["features"][i] for i in columns], "idf": state["idf"][columns]}
        return _scale_by_coverage(normalize_rows(rows[:, columns]), documents, lookup_result), state

    def transform(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> Sparse:
        return _scale_by_coverage(
            super().transform(documents, lookup_result, state, job), documents, lookup_result
        )

    def explain(self, context: ExplanationContext, job: JobContext) -> Explanation:
        wiki, expanded = get_wiki(job), context.lookup_results[self.name]
        text_mentions = linking.spell_out(wiki, expanded)
        senses = [
            "; ".join(f"{word} → {sense}" for word, sense, _ in mentions)
            for mentions in text_mentions
        ]
        additions = [
            "; ".join(dict.fromkeys(title for *_, titles in mentions for title in titles))
            for mentions in text_mentions
        ]
        duplicate_counts = context.documents.duplicate_counts
        coverage = (
            duplicate_counts[np.diff(expanded.mentions.offsets) > 0].sum() / duplicate_counts.sum()
        )
        notes = [Message("wiki-coverage", share=f"{coverage:.0%}")]
        if coverage and not context.task.views[self.name].shape[1]:
            notes.append(Message("wiki-unused"))
        return Explanation(
            columns={"senses": senses, "additions": additions},
            details={
                cluster: {"senses": ", ".join(titles)}
                for cluster, text_indices in context.members.items()
                if (titles := _list_frequent_senses(wiki, expanded, text_indices, duplicate_counts))
            },
            notes=notes,
        )


def get_wiki(job: JobContext) -> Wiki:
    return cast("Wiki", job.knowledge["wiki"])


def count_titles(
    expanded: Expanded, sense_features: Ragged, titles: Ragged
) -> tuple[Sparse, list[str]]:
    """Count the `sense_features` of each text's senses, and name the columns from `titles`."""
    unique_features, columns = np.unique(sense_features.values, return_inverse=True)
    text_senses = _build_binary_matrix(expanded.mentions, len(expanded.senses))
    counts = text_senses @ _build_binary_matrix(
        Ragged(sense_features.offsets, columns), len(unique_features)
    )
    return counts, list(map(titles.get_text, unique_features.tolist()))


def _list_word_senses(expanded: Expanded) -> tuple[Expanded, Floats]:
    """Return each unique (word, sense) pair as its own text, and the word's sense count."""
    pairs = sorted(
        set(zip(normalize_texts(expanded.words), expanded.mentions.values.tolist(), strict=True))
    )
    words, sense_indices = (
        [word for word, _ in pairs],
        np.array([sense_index for _, sense_index in pairs], np.intp),
    )
    sense_counts = Counter(words)
    word_senses = replace(
        expanded, words=words, mentions=Ragged(np.arange(len(pairs) + 1), sense_indices)
    )
    return word_senses, np.array([sense_counts[word] for word in words], np.float32)


def _scale_by_coverage(rows: Sparse, documents: Documents, expanded: Expanded) -> Sparse:
    """Scale each row by `sqrt(mentions / words)`, so that a lone mention does not dominate."""
    word_counts = documents.counts @ (documents.roles == TokenRole.WORD).astype(np.float32)
    coverage = np.diff(expanded.mentions.offsets) / np.maximum(word_counts, 1)
    return scale_rows(rows, np.sqrt(np.minimum(coverage, 1), dtype=np.float32))


def _build_binary_matrix(rows: Ragged, column_count: int) -> Sparse:
    shard_results = np.ones(len(rows.values), np.float32), rows.values.astype(np.int32)
    return sparse.csr_array(
        (*shard_results, rows.offsets.astype(np.int32)), shape=(len(rows), column_count)
    )


def _list_frequent_senses(
    wiki: Wiki, expanded: Expanded, text_indices: Integers, duplicate_counts: Integers
) -> list[str]:
    mentions = expanded.mentions.select_rows(text_indices)
    counts = np.bincount(
        mentions.values, duplicate_counts[text_indices][mentions.compute_row_indices()]
    )
    top = np.argsort(-counts, kind="stable")[:_MAX_LISTED_SENSES]
    return list(map(wiki.titles.get_text, expanded.senses[top[counts[top] > 0]].tolist()))
