"""The published variant's features: a text's words and additions, weighted by TF-IDF."""

from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse

from leiju import Explanation, ExplanationContext, JobContext, View
from leiju.algorithms.arrays import Sparse, build_indicator_matrix
from leiju.knowledge.wiki.linking import Expanded
from leiju.toolkit.algorithms import compute_document_frequency, normalize_rows, scale_columns
from leiju.toolkit.knowledge import (
    Senses,
    Thesaurus,
    WikiView,
    count_titles,
    get_wiki,
    restore_thesaurus,
    select_most_related_concepts,
)
from leiju.toolkit.text import Documents, TokenRole, normalize_texts
from leiju_plugins.methods.metaphor_expansion.sense_view import (
    explain_senses,
    get_thesaurus,
    store_thesaurus,
)


class WordView(View):
    """A text's words and additions, each a whole token weighted by `count * log(N / df)`.

    The paper also divides by the text's length, which normalizing each row makes redundant.
    This class adds nothing: it is the paper's baseline.
    """

    name = "expanded words"

    def fit(self, documents: Documents, lookup_result: Any, job: JobContext) -> tuple[Sparse, Any]:
        state = self._create_state(job)
        counts, tokens = self._count_tokens(documents, lookup_result, state, job)
        names = sorted(set(tokens))
        counts = counts @ _build_column_mapping(tokens, names)
        duplicate_counts = documents.duplicate_counts.astype(np.float32)
        idf = np.log(
            duplicate_counts.sum()
            / np.maximum(compute_document_frequency(counts, duplicate_counts), 1)
        )
        return _apply_idf(counts, idf), state | {"features": names, "idf": idf, "metric": "cosine"}

    def transform(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> Sparse:
        counts, tokens = self._count_tokens(documents, lookup_result, state, job)
        return _apply_idf(counts @ _build_column_mapping(tokens, state["features"]), state["idf"])

    def _create_state(self, job: JobContext) -> dict[str, Any]:
        return {}

    def _count_additions(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> tuple[Sparse, list[str]]:
        return sparse.csr_array((len(documents), 0), dtype=np.float32), []

    def _count_tokens(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> tuple[Sparse, list[str]]:
        """Return the counts of words and of additions, and each column's token."""
        counts, words = documents.count_words_by_role(TokenRole.WORD)
        addition_counts, additions = self._count_additions(documents, lookup_result, state, job)
        return sparse.hstack([counts, addition_counts], format="csr"), [*words, *additions]


class WikiWordView(WordView, WikiView):
    """Adds the titles of the most related pages that link to each sense."""

    def _count_additions(
        self, documents: Documents, lookup_result: Expanded, state: Any, job: JobContext
    ) -> tuple[Sparse, list[str]]:
        counts, titles = count_titles(lookup_result, lookup_result.additions, get_wiki(job).titles)
        return counts, normalize_texts(titles)


class ThesaurusWordView(WordView):
    """Adds the first other words of each sense, which take the role of its redirects."""

    needs = ("thesaurus",)

    def __init__(self, addition_count: int) -> None:
        self._addition_count = addition_count

    def explain(self, context: ExplanationContext, job: JobContext) -> Explanation:
        thesaurus = restore_thesaurus(context.task.view_states[self.name])
        return explain_senses(*self._expand_texts(thesaurus, context.documents), context)

    def _create_state(self, job: JobContext) -> dict[str, Any]:
        return store_thesaurus(get_thesaurus(job))

    def _count_additions(
        self, documents: Documents, lookup_result: Any, state: Any, job: JobContext
    ) -> tuple[Sparse, list[str]]:
        senses, additions = self._expand_texts(restore_thesaurus(state), documents)
        text_indices = np.repeat(senses.text_indices, np.fromiter(map(len, additions), np.intp))
        counts = build_indicator_matrix(text_indices, len(documents)).T.tocsr()
        return counts, list(chain.from_iterable(additions))

    def _expand_texts(
        self, thesaurus: Thesaurus, documents: Documents
    ) -> tuple[Senses, list[list[str]]]:
        """Return the senses of the ambiguous words, and the additions of each."""
        senses = select_most_related_concepts(Senses.find_candidates(thesaurus, documents))
        count = self._addition_count
        first_words = [line.split(maxsplit=count + 1)[: count + 1] for line in thesaurus.word_lines]
        mentions = zip(senses.list_mentions(), senses.concept_indices.tolist(), strict=True)
        return senses, [
            [other for other in first_words[concept] if other != word][:count]
            for (_, word), concept in mentions
        ]


def _apply_idf(counts: Sparse, idf: Any) -> Sparse:
    weighted = scale_columns(counts.sorted_indices(), idf)
    weighted.eliminate_zeros()
    return normalize_rows(weighted)


def _build_column_mapping(tokens: list[str], names: list[str]) -> Sparse:
    """Return the matrix that maps each of `tokens` to its column in `names`, or to none."""
    index = {name: column for column, name in enumerate(names)}
    columns = np.array([index.get(token, len(names)) for token in tokens], np.intp)
    return build_indicator_matrix(columns, len(names) + 1)[:, :-1]
