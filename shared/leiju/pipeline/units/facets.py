"""The view that the clause unit adds: the facet of a product or service that a clause is about."""

from typing import Any, override

import numpy as np

from leiju.algorithms.arrays import Labels, Sparse, build_indicator_matrix
from leiju.domain.cluster import get_parent_id
from leiju.interfaces.context import JobContext
from leiju.interfaces.view import Explanation, ExplanationContext
from leiju.naming.script import localize_headings
from leiju.pipeline.counted import CountedView
from leiju.text.documents import Documents
from leiju.text.roles import TokenRole
from leiju.text.sentiment import strip_modifiers
from leiju.text.words import load_word_lines

# A facet names a theme if this share of its clauses mention it, and no one word is more than the
# second value of those mentions: such a word is a more specific name.
_MIN_MENTION_SHARE, _MAX_WORD_SHARE = 0.45, 0.6


class FacetView(CountedView):
    """One column for each line of `facets.txt`. 不太贵 counts under the facet of 贵."""

    name = "facets"
    weight = 1.6

    @override
    def count(
        self, documents: Documents, lookup_result: Any, job: JobContext
    ) -> tuple[Sparse, list[str]]:
        facets = load_word_lines("facets")
        counts, facet_indices = _count_facet_words(documents)
        facet_counts = counts @ build_indicator_matrix(facet_indices, len(facets))
        return facet_counts, [first_word for _, first_word, *_ in facets]

    @override
    def explain(self, context: ExplanationContext, job: JobContext) -> Explanation:
        """Prefer a facet's heading as the name of a first-level theme that is about it."""
        names, counter = {}, FacetCounter(context.documents)
        for cluster_id, text_indices in context.members.items():
            if get_parent_id(cluster_id) is None:
                heading, share, word_share = counter.find_main_facet(text_indices)
                if share >= _MIN_MENTION_SHARE and word_share <= _MAX_WORD_SHARE:
                    names[cluster_id] = heading
        return Explanation(names=localize_headings(names, context.texts))


class FacetCounter:
    """Counts the facets of any set of texts in `documents`."""

    def __init__(self, documents: Documents) -> None:
        self._duplicate_counts = documents.duplicate_counts
        self._counts, self._facet_indices = _count_facet_words(documents)
        indicator = build_indicator_matrix(self._facet_indices, len(load_word_lines("facets")))
        self._mentions = (self._counts @ indicator).sign()

    def find_main_facet(self, text_indices: Labels) -> tuple[str, float, float]:
        """Return its heading, its share of the records, and its top word's share of its words."""
        weights = self._duplicate_counts[text_indices]
        shares = weights @ self._mentions[text_indices] / weights.sum()
        index = shares.argmax()
        word_counts = (weights @ self._counts[text_indices])[self._facet_indices == index]
        word_share = word_counts.max(initial=0) / max(word_counts.sum(), 1)
        return load_word_lines("facets")[index][0], float(shares[index]), float(word_share)


def _count_facet_words(documents: Documents) -> tuple[Sparse, Labels]:
    """Return the text-by-word counts of the words that have a facet, and each column's facet."""
    facet_by_word = {
        word: index
        for index, (_, *facet_words) in enumerate(load_word_lines("facets"))
        for word in facet_words
    }

    def find_facet(word: str) -> int:
        return facet_by_word.get(word, facet_by_word.get(strip_modifiers(word.lstrip("不没")), -1))

    counts, words = documents.count_words_by_role(TokenRole.WORD)
    facet_indices = np.array(list(map(find_facet, words)), np.intp)
    columns = np.flatnonzero(facet_indices >= 0)
    return counts[:, columns], facet_indices[columns]
