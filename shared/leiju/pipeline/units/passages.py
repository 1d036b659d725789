"""The headings and footers of a review form, and how they constrain the names of themes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from leiju.algorithms.arrays import Labels
from leiju.naming.phrases import PhraseFilter, PhraseFilterFactory
from leiju.text import tokens
from leiju.text.boilerplate import find_boilerplate, find_markers
from leiju.text.documents import Documents
from leiju.text.roles import TokenRole, compute_roles
from leiju.text.segment import Tokenizer
from leiju.text.sentiment import get_word_sentiment

_MAX_SAMPLE_SIZE = 2000
# A footer lies within this many characters of an end, in this share of the texts that have it.
_MAX_FOOTER_MARGIN, _MIN_FOOTER_END_SHARE = 4, 0.9


def find_passages(distinct_texts: Sequence[str], tokenizer: Tokenizer) -> list[str]:
    """Return the normalized headings, which end in a colon, footers and markers.

    A stock complaint recurs as a footer does, but is not returned, because it must be counted.
    """
    stride = len(distinct_texts) // _MAX_SAMPLE_SIZE + 1
    sample = tokens.concatenate_tokens([tokenizer(distinct_texts[::stride])])
    roles = compute_roles(sample.vocabulary)
    candidates = find_boilerplate(sample, roles)
    texts = (
        ["".join(sample.get_tokens(index)) for index in range(len(sample))] if candidates else []
    )

    def is_footer(words: list[str]) -> bool:
        passage = "".join(words)
        contexts = [text.partition(passage)[::2] for text in texts if passage in text]
        end_count = sum(min(map(len, sides)) <= _MAX_FOOTER_MARGIN for sides in contexts)
        return (
            end_count >= _MIN_FOOTER_END_SHARE * len(contexts)
            and min(map(get_word_sentiment, words)) >= 0
        )

    passages = [words for words in candidates if words[-1] == ":" or is_footer(words)]
    return sorted(map("".join, [*passages, *find_markers(sample, roles)]))


def build_theme_filters(
    documents: Documents, passages: Sequence[str], tones: NDArray[np.str_]
) -> PhraseFilterFactory:
    """Exclude headings from every theme's name, and praise from the name of a complaint."""
    sentiments = (
        np.select([tones == "praise", tones == "complaint"], [1, -1]) * documents.duplicate_counts
    )
    headings = [passage[:-1] for passage in passages if passage.endswith(":")]
    # 屏幕 may name a theme, but 屏幕、音效 would repeat the heading, so only one word of it may.
    secondary_words = {word for heading in headings for word in _rank_words(heading, documents)[1:]}

    def create_filter(text_indices: Labels) -> PhraseFilter:
        is_complaint = sentiments[text_indices].sum() < 0

        def is_allowed(words: Sequence[str]) -> bool:
            if is_complaint and any(get_word_sentiment(word) > 0 for word in words):
                return False
            if len(words) == 1 and words[0] in secondary_words:
                return False
            return not any(heading in "".join(words) for heading in headings)

        return is_allowed

    return create_filter


def _rank_words(heading: str, documents: Documents) -> list[str]:
    """Return the content words within `heading`, the most frequent in `documents` first."""
    counts, words = documents.count_words_by_role(TokenRole.WORD)
    totals = {word: n for word, n in zip(words, counts.sum(0), strict=True) if word in heading}
    return sorted((word for word in totals if len(word) > 1), key=lambda word: -totals[word])
