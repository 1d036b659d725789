"""Merge a negation with its word, so that 不是很好吃 is one token, distinct from 好吃."""

import re
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from leiju.text.roles import TokenRole
from leiju.text.tokens import Tokens
from leiju.text.words import load_word_lines, load_word_set

_MAX_WORDS_BETWEEN = 4
_MAX_DENIAL_LENGTH = 24
# The look-behinds exclude questions (有没有), double negations (不是没有) and 差点没.
_DENIAL = (
    r"(?:(?<![有不])(?<!不是)(?<!差点)(?<!差点儿)(?<!并非)(?:没有?|未|无)|(?<![会是要])不(?:会|含|怎么|太)?)"
    r"(?:再|有|出现|发现|发生|看到|见到?|吃到|吃出|遇到|过|任何|什么|啥|一点|一根|怎么|明显的?|存在)*\Z"
    r"|\b(?:no|not|never|without)(?: (?:any|a|an|single|at all|very))* \Z"
)


def is_denied(text: str, offset: int) -> bool:
    """Return whether a negation directly governs the word at `offset` of a normalized `text`."""
    return re.search(_DENIAL, text[max(offset - _MAX_DENIAL_LENGTH, 0) : offset]) is not None


def bind_negations(tokens: Tokens, roles: NDArray[np.int8]) -> tuple[Tokens, list[str]]:
    """Return `tokens` with each negated phrase merged, and each new token's canonical form.

    New tokens are appended to the vocabulary. The canonical form of 不是很好吃 is 不好吃.
    """
    prefixes = {word: line[0] for line in load_word_lines("negations") for word in line[1:]}
    starts, ends = _find_negated_spans(tokens, roles, prefixes)
    ids, keep_mask = tokens.ids.copy(), np.ones(len(tokens.ids), bool)
    phrases: dict[str, int] = {}
    canonical_forms = []
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        words = [tokens.vocabulary[token] for token in tokens.ids[start : end + 1].tolist()]
        phrase = "".join(words)
        if phrase not in phrases:
            phrases[phrase] = len(tokens.vocabulary) + len(phrases)
            canonical_forms.append(prefixes[words[0]] + words[-1])
        ids[end] = phrases[phrase]
        keep_mask[start:end] = False
    offsets = tokens.offsets - np.searchsorted(np.flatnonzero(~keep_mask), tokens.offsets)
    return Tokens([*tokens.vocabulary, *phrases], ids[keep_mask], offsets), canonical_forms


def _find_negated_spans(
    tokens: Tokens, roles: NDArray[np.int8], negations: Collection[str]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the positions of each negation and of the word that it negates."""
    degrees = load_word_set("degrees")
    is_negation = np.array([token in negations for token in tokens.vocabulary]) & (
        roles > TokenRole.IGNORED
    )
    is_degree_word = np.array([token in degrees for token in tokens.vocabulary])
    starts = np.flatnonzero(is_negation[tokens.ids])
    ends = starts + 1
    for _ in range(_MAX_WORDS_BETWEEN):
        ends += is_degree_word[tokens.ids[ends]]
    is_negatable = ((roles == TokenRole.WORD) & ~is_negation)[tokens.ids[ends]]
    return starts[is_negatable], ends[is_negatable]
