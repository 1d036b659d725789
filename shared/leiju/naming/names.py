"""Compose a cluster's name from its phrases, unique among its siblings."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, count

from leiju.naming.keywords import Keyword
from leiju.naming.phrases import PhraseFinder
from leiju.naming.vocabulary import is_remark
from leiju.text.normalization import normalize_text
from leiju.text.tagging import get_pos_tag

_MAX_KEYWORDS = 12
_MAX_PHRASES = 3
_MAX_QUALIFIER_PHRASES = 2
_SUFFICIENT_NAME_LENGTH = 10
# A further phrase needs this score relative to the first phrase's.
_MIN_RELATIVE_SCORE = 0.22
# Once the phrases cover this share of the records, a further one must add the second value
# times their coverage.
_SUFFICIENT_COVERAGE, _MIN_COVERAGE_GAIN = 0.35, 0.35
# Phrases that cover this share of the records are a complete name.
_COMPLETE_COVERAGE = 0.5
_BASE_GAIN = 0.3
_REMARK_WEIGHT = 0.4
_PHRASE_SEPARATOR = re.compile("、|, |：")


def generate_names(
    keywords: Sequence[Keyword], finder: PhraseFinder, ancestor_names: Iterable[str] = ()
) -> Iterator[str]:
    """Yield the best name, then longer ones in case a sibling already has it.

    No phrase of `ancestor_names` is repeated.
    """
    excluded = {normalize_text(part) for name in ancestor_names for part in split_name(name)}
    phrases: list[str] = []
    first_score = previous_coverage = 0.0
    for phrase, score, coverage in _select_phrases(keywords[:_MAX_KEYWORDS], finder, excluded):
        is_redundant = previous_coverage >= _COMPLETE_COVERAGE or (
            previous_coverage >= _SUFFICIENT_COVERAGE
            and coverage - previous_coverage < _MIN_COVERAGE_GAIN * previous_coverage
        )
        if is_redundant or score < _MIN_RELATIVE_SCORE * first_score:
            yield _join_phrases(phrases)
        phrases.append(phrase)
        first_score, previous_coverage = first_score or score, coverage
        name = _join_phrases(phrases)
        if len(phrases) >= _MAX_PHRASES or len(name) >= _SUFFICIENT_NAME_LENGTH:
            yield name
    if phrases:
        yield _join_phrases(phrases)


def qualify_heading(heading: str, names: Iterable[str]) -> Iterator[str]:
    """Yield `heading` followed by the first phrases of each of `names`: 游戏：王者荣耀."""
    for name in names:
        phrases = [phrase for phrase in split_name(name) if phrase not in heading]
        if phrases:
            yield f"{heading}：{_join_phrases(phrases[:_MAX_QUALIFIER_PHRASES])}"


def split_name(name: str) -> list[str]:
    """Return the headings and phrases of a generated `name`."""
    return _PHRASE_SEPARATOR.split(name)


def find_unused_name(candidates: Iterable[str], used_names: Collection[str]) -> str | None:
    """Return the first of `candidates` whose normalized form is not in `used_names`."""
    return next((name for name in candidates if normalize_text(name) not in used_names), None)


def reserve_name(fallback: str, used_names: set[str], candidates: Iterable[str] = ()) -> str:
    """Return the first unused of `candidates`, `fallback` and `fallback (2)`, `(3)`, ….

    `used_names` holds normalized names, and the returned name is added to it.
    """
    numbered_names = (f"{fallback} ({number})" for number in count(2))
    name = find_unused_name(chain(candidates, [fallback], numbered_names), used_names) or fallback
    used_names.add(normalize_text(name))
    return name


def combine_names(names: Sequence[str]) -> str:
    """Return a name for merged clusters: the first phrase of each of the first few `names`."""
    first_phrases = dict.fromkeys(split_name(name)[0] for name in names)
    return _join_phrases(list(first_phrases)[:_MAX_PHRASES])


def _select_phrases(
    keywords: Sequence[Keyword], finder: PhraseFinder, excluded: Collection[str]
) -> Iterator[tuple[str, float, float]]:
    """Yield phrases greedily, favouring texts not yet covered.

    Each comes with its keyword's score, and the share of the records that are covered so far.
    """
    sample, words = finder.sample, finder.sample.documents.words
    texts_by_keyword = {key: sample.find_containing_texts(key.word_index) for key in keywords}
    remaining = [keyword for keyword in keywords if texts_by_keyword[keyword]]
    covered_texts: frozenset[int] = frozenset()
    selected_phrases: list[str] = []

    def compute_gain(keyword: Keyword) -> float:
        texts = texts_by_keyword[keyword]
        weight = _REMARK_WEIGHT if is_remark(words[keyword.word_index]) else 1
        return weight * keyword.score * (_BASE_GAIN + len(texts - covered_texts) / len(texts))

    while remaining:
        remaining.remove(best := max(remaining, key=compute_gain))
        phrase = finder.find_phrase(best.word_index)
        if phrase is None or (normalized := normalize_text(phrase.text)) in excluded:
            continue
        if selected_phrases and is_remark(normalized):
            continue
        # In 火车、上海 the place is incidental, and in 美国、伊朗 it is the subject.
        if selected_phrases and _is_place(normalized) and not _is_place(selected_phrases[0]):
            continue
        if not any(_is_redundant(normalized, earlier) for earlier in selected_phrases):
            selected_phrases.append(normalized)
            # 邮件 also covers the texts that have 新邮件.
            for keyword, texts in texts_by_keyword.items():
                if words[best.word_index] in words[keyword.word_index]:
                    covered_texts |= texts
            remaining = [key for key in remaining if key.word_index not in phrase.word_indices]
            yield phrase.text, best.score, sample.compute_record_share(covered_texts)


def _is_place(phrase: str) -> bool:
    return get_pos_tag(phrase) == "ns"


def _is_redundant(phrase: str, other: str) -> bool:
    """Return whether one phrase contains the other, or they are likely synonyms: 英语 and 英文."""
    is_synonym = len(phrase) == len(other) == 2 and phrase[0] == other[0] and not phrase.isascii()
    return is_synonym or phrase in other or other in phrase


def _join_phrases(phrases: Sequence[str]) -> str:
    return (", " if "".join(phrases).isascii() else "、").join(phrases)
