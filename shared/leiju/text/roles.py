"""Classify tokens as content words, function words, punctuation or ignored."""

import re
from collections.abc import Collection, Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from leiju.text.tokens import BREAK_TEXT
from leiju.text.words import load_word_set

_LETTER = re.compile(r"[^\W\d_]")
_DIGIT_OR_EMOJI = re.compile("[\\d\u2600-\u27bf\U0001f300-\U0001faff]")


class TokenRole(IntEnum):
    """Token classes, in increasing order of informativeness."""

    IGNORED = 0
    """Spaces, removed passages and the user's stop words."""
    PUNCTUATION = 1
    """Punctuation and particles. A text that contains only these is unusable."""
    FUNCTION = 2
    """Function words, numbers and emoji: weak evidence, and never a keyword."""
    WORD = 3


def compute_roles(vocabulary: Sequence[str], stop_words: Collection[str] = ()) -> NDArray[np.int8]:
    """Return the `TokenRole` of each normalized token in `vocabulary`."""
    listed_roles = (
        dict.fromkeys(load_word_set("function"), TokenRole.FUNCTION)
        | dict.fromkeys(load_word_set("particles"), TokenRole.PUNCTUATION)
        | dict.fromkeys([BREAK_TEXT, *stop_words], TokenRole.IGNORED)
    )
    # Most tokens are alphabetic, and skip the regular expressions.
    roles = np.full(len(vocabulary), TokenRole.WORD, np.int8)
    for token_id, token in enumerate(vocabulary):
        if token in listed_roles:
            roles[token_id] = listed_roles[token]
        elif not token.isalpha():
            roles[token_id] = _classify_token(token)
    return roles


def _classify_token(token: str) -> TokenRole:
    if _LETTER.search(token):
        return TokenRole.WORD
    if _DIGIT_OR_EMOJI.search(token):
        return TokenRole.FUNCTION
    return TokenRole.IGNORED if token.isspace() else TokenRole.PUNCTUATION
