"""Negation, filler and sentiment of single words. `sentiment_rules` judges whole clauses."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from leiju.text.documents import Documents
from leiju.text.roles import TokenRole
from leiju.text.words import load_word_lines, load_word_set

# An A-not-A question such as 是不是 or 有没有 is not a negation.
_NEGATION = re.compile(r"(?!.*(.)[不没]\1).*[不没]|未|无法|毫无|(?:not?|never|cannot|t|without)$")
_DEGREE = re.compile(r"(?:很|太|超|真|挺|巨|好|特|较|偏|有点)?(.+?)[了的啊]?")


def find_negated_texts(documents: Documents) -> NDArray[np.bool_]:
    """Return a mask of the texts with a negation: 不怎么发热, but neither 不错 nor 是不是."""
    is_negation = np.array(list(map(_is_negation, documents.words)))[documents.token_to_word_index]
    positions = np.flatnonzero(is_negation[documents.tokens.ids])
    return np.bincount(documents.tokens.find_text_indices(positions), minlength=len(documents)) > 0


def get_word_sentiment(word: str) -> int:
    """Return the sentiment of a normalized `word`: 1 (positive), -1 (negative) or 0."""
    lexicon = load_sentiment_lexicon()
    if word in lexicon or len(word) < 2:
        return lexicon.get(word, 0)
    if word[0] in "不没":
        return -get_word_sentiment(word[1:])
    return 0 if word in load_word_set("chatter") else lexicon.get(strip_modifiers(word), 0)


def strip_modifiers(word: str) -> str:
    """Return `word` without a leading degree adverb or trailing particle: 贵 for 太贵了."""
    match = _DEGREE.fullmatch(word)
    return match[1] if match else word


def demote_filler_words(documents: Documents) -> Documents:
    """Demote generic sentiment and filler words (差评, 真心不错) to function words.

    This keeps them from forming a cluster.
    """
    filler_words = load_word_set("verdicts") | load_word_set("chatter")
    is_filler = [
        not filler_words.isdisjoint([word, word.lstrip("不没")])
        or strip_modifiers(word) in load_word_set("verdicts")
        for word in documents.words
    ]
    roles = np.where(is_filler, documents.roles.clip(max=TokenRole.FUNCTION), documents.roles)
    return replace(documents, roles=roles.astype(np.int8))


@cache
def load_sentiment_lexicon() -> dict[str, int]:
    """Return a mapping from each lexicon word to 1 (positive) or -1 (negative)."""
    lines = [*load_word_lines("verdicts"), *load_word_lines("qualities")]
    return {word: int(f"{sign}1") for sign, *words in lines for word in words}


def _is_negation(word: str) -> bool:
    return word not in load_word_set("not_negations") and _NEGATION.match(word) is not None
