"""Decide which words may appear in a cluster's name."""

from functools import lru_cache

from leiju.text.masking.persons import find_person_names
from leiju.text.tagging import get_pos_tag, get_pos_weight, has_uninformative_pos
from leiju.text.words import load_word_set

# Adverbs, time words and segmentation errors weigh less than this.
_MIN_POS_WEIGHT = 0.5
# The tags that the segmenter's dictionary gives to names of people, and `x` for unknown words.
_PERSON_TAG_PREFIXES = ("nr", "ns", "x")
_MIN_TRANSLITERATION_LENGTH = 3
_FULL_NAME_LENGTH = 3
_CACHE_SIZE = 100_000


def is_profane(word: str) -> bool:
    """Return whether the normalized `word` is a swear word or an insult."""
    return word in load_word_set("profanity")


@lru_cache(maxsize=_CACHE_SIZE)
def is_allowed_in_name(word: str) -> bool:
    """Return whether the normalized `word` may be a part of a phrase in a name."""
    return not (is_profane(word) or word in load_word_set("connectors") or is_person_name(word))


@lru_cache(maxsize=_CACHE_SIZE)
def is_subject(word: str) -> bool:
    """Return whether the normalized `word` can be a name by itself: 癫痫, but not 问题 or 幺."""
    return (
        len(word) > 1
        and word not in load_word_set("generic")
        and get_pos_weight(word) > _MIN_POS_WEIGHT
        and not has_uninformative_pos(word)
    )


def has_full_name(phrase: str) -> bool:
    """Return whether the normalized `phrase` has a surname followed by a two-character name."""
    return any(
        end - start == _FULL_NAME_LENGTH and get_pos_tag(phrase[start:end]) == "x"
        for start, end in find_person_names(phrase)
    )


def is_remark(word: str) -> bool:
    """Return whether the normalized `word` is an idiom, or a verdict other than a noun: 完美."""
    tag = get_pos_tag(word)
    return tag == "i" or (word in load_word_set("verdicts") and not tag.startswith("n"))


@lru_cache(maxsize=_CACHE_SIZE)
def is_person_name(word: str, previous_word: str = "") -> bool:
    """Return whether `word` is a person's name, or the rest of one that `previous_word` starts."""
    if len(word) < 2 or word.isascii() or word in load_word_set("not_persons"):
        return False
    tag = get_pos_tag(word)
    if not tag.startswith(_PERSON_TAG_PREFIXES):
        return False
    if tag.startswith("nr") and len(word) >= _MIN_TRANSLITERATION_LENGTH:
        return True
    text = previous_word + word
    return any(start == 0 and end == len(text) for start, end in find_person_names(text))
