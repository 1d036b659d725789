"""The default unit: each input row is one record."""

import zlib
from collections.abc import Sequence
from typing import override

import numpy as np
from numpy.typing import NDArray

from leiju.domain.assignments import Assignments
from leiju.domain.settings import Settings
from leiju.errors import InputError
from leiju.interfaces.unit import TextUnit
from leiju.messages import Message
from leiju.text.clauses import ClauseSplitter
from leiju.text.documents import Documents, build_documents
from leiju.text.sentiment import load_sentiment_lexicon
from leiju.text.tokens import Tokens

_MAX_SAMPLE_SIZE = 200
_MIN_SAMPLE_SIZE = 20
_MAX_REVIEW_LENGTH = 150
_MAX_KEYWORD_RANK = 6
_MIN_OPINION_SHARE = 0.3
_MIN_MULTI_THEME_SHARE = 0.2


class RowUnit(TextUnit):
    name = "row"

    @override
    def validate_settings(self, settings: Settings) -> None:
        if settings.rating_column:
            raise InputError(Message("feedback-rating-needs-clauses"))

    @override
    def build_documents(
        self,
        tokens: Tokens,
        duplicate_counts: NDArray[np.int64],
        stop_words: Sequence[str],
        boilerplate: list[list[str]] | None,
    ) -> Documents:
        return build_documents(tokens, duplicate_counts, stop_words, boilerplate)

    @override
    def find_unusable(self, documents: Documents) -> NDArray[np.bool_]:
        return np.zeros(len(documents), np.bool_)

    @override
    def generate_notes(self, assignments: Assignments) -> Sequence[str]:
        if (share := _estimate_multi_theme_share(assignments)) < _MIN_MULTI_THEME_SHARE:
            return ()
        return [Message("feedback-several-themes", share=f"{round(share, 1):.0%}")]


def _estimate_multi_theme_share(assignments: Assignments) -> float:
    """Return the share of reviews whose clauses contain keywords of different clusters.

    Return 0 if the texts are not reviews: too few are short and contain a sentiment word.
    """
    texts = assignments.corpus.texts
    # Sampling by hash selects the same texts in any row order.
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, texts)), np.int64, len(texts))
    sample = [texts[i] for i in np.unique(hashes, return_index=True)[1][:_MAX_SAMPLE_SIZE]]
    reviews = [text for text in sample if len(text) <= _MAX_REVIEW_LENGTH]
    sentiment_words = [
        word for word in load_sentiment_lexicon() if len(word) > 1 and not word.isascii()
    ]
    opinion_count = sum(any(word in text for word in sentiment_words) for text in reviews)
    if len(sample) < _MIN_SAMPLE_SIZE or opinion_count < _MIN_OPINION_SHARE * len(sample):
        return 0
    roots = [cluster for cluster in assignments.clusters if cluster.parent is None]
    ranked_keywords = [
        (word, root.id)
        for rank in range(_MAX_KEYWORD_RANK)
        for root in roots
        for word in root.keywords[rank : rank + 1]
    ]

    def find_theme(clause: str) -> str | None:
        return next((root_id for word, root_id in ranked_keywords if word in clause), None)

    themes = [set(map(find_theme, clauses)) - {None} for clauses in ClauseSplitter()(reviews)]
    return sum(len(theme_ids) > 1 for theme_ids in themes) / len(sample)
