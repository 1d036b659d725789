"""Check the headings that a view suggests against a cluster's keywords."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from leiju.naming.keywords import Keyword
from leiju.naming.sample import TextSample
from leiju.naming.vocabulary import is_subject

# A weak heading needs this share of the total score of the top keywords.
_KEYWORD_COUNT, _MIN_SCORE_SHARE = 15, 0.2
# A keyword in this share of the records says more than a pair of headings.
_MIN_DOMINANT_SHARE = 0.6


class HeadingSupport(Enum):
    """How well a cluster's texts support a heading."""

    STRONG = auto()
    WEAK = auto()
    """It fits enough texts, but possibly by chance, so the keywords must confirm it."""
    PARTIAL = auto()
    """It fits too few texts to be a name by itself."""


class Heading(NamedTuple):
    """A general name for a cluster, and the normalized words of its texts that suggest it."""

    name: str
    words: frozenset[str]
    support: HeadingSupport


def compose_heading(
    headings: Sequence[Heading], keywords: Sequence[Keyword], sample: TextSample
) -> str | None:
    """Return the joined names of the `headings` that `keywords` confirm, if any.

    If the texts share a label, such as 【求助】, partial headings may follow it.
    """
    if not headings or not keywords:
        return None
    top_index = keywords[0].word_index
    is_labelled = sample.is_label(top_index)
    # A label's own sense is incidental: 情報 in a forum is not about 軍事.
    name = "、".join(_confirm_headings(headings, keywords[is_labelled:], sample))
    if headings[0].support is HeadingSupport.PARTIAL:
        return f"{sample.find_word_spelling(top_index)}：{name}" if is_labelled and name else None
    if "、" in name and not is_labelled and _is_dominant(top_index, sample):
        return None
    return name or None


def _confirm_headings(
    headings: Sequence[Heading], keywords: Sequence[Keyword], sample: TextSample
) -> list[str]:
    words, keywords = sample.documents.words, keywords[:_KEYWORD_COUNT]
    min_score = _MIN_SCORE_SHARE * sum(keyword.score for keyword in keywords) / len(headings)
    return [
        heading.name
        for heading in headings
        if heading.support is HeadingSupport.STRONG
        or sum(score for index, score in keywords if _is_evidence(words[index], heading))
        > min_score
    ]


def _is_evidence(keyword: str, heading: Heading) -> bool:
    # A heading's word may span several tokens.
    return keyword in heading.words or (
        len(keyword) > 1 and any(keyword in word for word in heading.words)
    )


def _is_dominant(word_index: int, sample: TextSample) -> bool:
    share = sample.compute_record_share(sample.find_containing_texts(word_index))
    return share >= _MIN_DOMINANT_SHARE and is_subject(sample.documents.words[word_index])
