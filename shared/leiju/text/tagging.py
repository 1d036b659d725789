"""Part-of-speech (POS) tags and weights of single words, from jieba's dictionary."""

import re
from functools import lru_cache

from leiju.text.words import load_word_set

# Keyed by the first letter of the tag. Nouns make better cluster names than verbs.
_POS_WEIGHTS = {"n": 1.0, "j": 1.0, "x": 1.0, "e": 1.0, "a": 0.9, "v": 0.75, "l": 0.8, "i": 0.7}
_DEFAULT_POS_WEIGHT = 0.3
_SINGLE_CHARACTER_POS_WEIGHTS = {"n": 0.5, "a": 0.3}
_NUMBER = re.compile(r"(?![.,]+$)[\d.,%零一二两三四五六七八九十百千万亿半几]+[个多]*|[个多]")


def tag_words(text: str, *, guess: bool = False) -> list[tuple[str, str]]:
    """Return each word of `text` with its POS tag. `guess` enables the HMM for unknown words."""
    import rjieba

    return rjieba.tag(text, guess)


def get_pos_tag(word: str, *, guess: bool = False) -> str:
    """Return the POS tag of `word`. An unknown word gets `x`, unless `guess` enables the HMM."""
    tagged = tag_words(word, guess=guess)
    return tagged[0][1] if len(tagged) == 1 else "x"


@lru_cache(maxsize=100_000)
def get_coarse_pos(word: str) -> str:
    """Return the first letter of the POS tag of `word`."""
    return get_pos_tag(word)[0]


@lru_cache(maxsize=100_000)
def get_pos_weight(word: str) -> float:
    """Return the suitability of `word` for a cluster name, in [0, 1]."""
    if len(word) == 1:
        return _SINGLE_CHARACTER_POS_WEIGHTS.get(get_coarse_pos(word), 0.1)
    # An unknown word with a numeral or function word affix is a segmentation error: 有股, 送得.
    if get_coarse_pos(word) == "x" and not word.isascii() and _has_function_word_affix(word):
        return _DEFAULT_POS_WEIGHT
    return _POS_WEIGHTS.get(get_coarse_pos(word), _DEFAULT_POS_WEIGHT)


def has_uninformative_pos(word: str) -> bool:
    """Return whether `word` is a numeral, conjunction, pronoun or similar: 一首, 可以."""
    return get_coarse_pos(word) in "cmpqru" or (
        len(word) == 1 and get_coarse_pos(word) not in "anx"
    )


def _has_function_word_affix(word: str) -> bool:
    def is_function_character(character: str) -> bool:
        return character in load_word_set("function") or character in load_word_set("particles")

    # A function word before an adjective is informative: 太慢, 很辣.
    return (
        is_number(word[0])
        or is_function_character(word[-1])
        or (is_function_character(word[0]) and get_coarse_pos(word[1:]) != "a")
    )


@lru_cache(maxsize=100_000)
def is_number(word: str) -> bool:
    """Return whether `word` is a numeral, or a numeral's suffix as in 两个多."""
    return _NUMBER.fullmatch(word) is not None
