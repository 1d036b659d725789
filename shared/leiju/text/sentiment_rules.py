"""Judge one clause by word lists and rules, with no knowledge of its corpus."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import rjieba
from ahocorasick_rs import AhoCorasick, MatchKind

from leiju.text.sentiment import load_sentiment_lexicon
from leiju.text.words import load_word_set

# A clause with praise and a complaint is mostly written for the complaint.
_COMPLAINT_WEIGHT = 1.25
_CONTRAST_FACTOR = 0.3
# The most characters between a term and what it modifies.
_MAX_NEGATION_GAP, _MAX_COMPARISON_GAP, _MAX_ENGLISH_GAP, _MAX_ASPECT_GAP = 4, 8, 14, 8
_MAX_EXCESS_GAP = 1
# A term of one character may share its token with these only.
_MODIFIERS = frozenset("很太超真挺巨好特较偏有点不没更最极略稍还也都又再就够蛮了的得啊啦呀死些儿")
_DEGREE_CHARACTERS = frozenset("很太超真挺蛮较还不没有常别都也更最么大点算够")
_CLAUSE_END = re.compile(r"[的了吧啊哦呀啦般]*(?:\W|$)")
_QUESTION = re.compile(r"(\w)[不没]\1")
# 没吃过这么难吃的 and 不能再慢了 intensify, and punctuation ends the scope of a negation.
_NEGATION_BARRIER = re.compile(r"这么|如此|这样|过那么|再$|更$|比|[就还又而且,.:、]")
_SUGGESTION = re.compile(
    r"就(?:更|比较)?(?:好|完美|行)了?\W*$|会更|能再|[快早热多]一?点[吧啊吗]?\W*$"
)
_INTENSIFIER = re.compile(r"[得的到](?:不行|不得了|要命|不要不要)")
# 虽然晚了点 concedes what the next clause excuses.
_CONCESSION = re.compile(r"虽然|虽说|尽管|although")
_TRAILING_NEGATION = re.compile(r"不(?:了|到哪|起来)")
# 快 before a quantity or a state means almost: 快两个小时, 快饿死了.
_ALMOST = re.compile(r"[\d一二两俩三四五半饿凉冷吃没下把被]")


@dataclass
class _Entry:
    """What the word lists say of a term."""

    sign: int = 0
    kind: str = ""
    """The list in `sentiment.toml` that gives it a function other than its sign, if any."""
    is_expected: bool = False
    directions: dict[str, int] = field(default_factory=dict)
    """If it names an aspect: the sign of each adjective."""


class _Term(NamedTuple):
    start: int
    end: int
    word: str
    entry: _Entry


@dataclass(frozen=True)
class _Lexicon:
    entries: dict[str, _Entry]
    words: list[str]
    matcher: AhoCorasick
    patterns: dict[int, re.Pattern[str]]


@lru_cache(maxsize=100_000)
def judge_clause(text: str) -> int:
    """Return 1 if the normalized `text` is praise, -1 if it is a complaint, and otherwise 0."""
    text = _INTENSIFIER.sub("极", text)
    terms = _find_terms(text)
    if _CONCESSION.match(text) and not any(term.entry.kind == "contrasts" for term in terms):
        return 0
    wish_start = min(
        (term.start for term in terms if term.entry.kind == "wishes"), default=len(text)
    )
    if _SUGGESTION.search(text):
        wish_start = -1
    contrast_start = max(
        (term.start for term in terms if term.entry.kind == "contrasts"), default=-1
    )
    score = 0.0
    for start, sign in _iter_judgements(text, terms):
        if sign > 0 and start > wish_start and not wish_start < contrast_start < start:
            continue
        weight = _CONTRAST_FACTOR if start < contrast_start else 1
        score += sign * weight * (_COMPLAINT_WEIGHT if sign < 0 else 1)
    return (score > 0) - (score < 0)


def is_defect(word: str) -> bool:
    """Return whether the normalized `word` is a thing that should not be there: 头发."""
    entry = _load_lexicon().entries.get(word)
    return entry is not None and entry.kind == "defects"


def is_expected_item(word: str) -> bool:
    """Return whether the absence of the normalized `word` is a complaint: 筷子, 退款."""
    entry = _load_lexicon().entries.get(word)
    return entry is not None and (entry.is_expected or entry.sign > 0)


def _iter_judgements(text: str, terms: Sequence[_Term]) -> Iterator[tuple[int, int]]:
    """Yield the offset and the sign of each judgement. A pattern overrides the terms within it."""
    pattern_offsets: set[int] = set()
    is_about_endurance = any(term.entry.directions.get("久", 0) > 0 for term in terms)
    for sign, pattern in _load_lexicon().patterns.items():
        for match in pattern.finditer(text):
            # Hours of battery life are no wait.
            if pattern_offsets.isdisjoint(range(*match.span())) and not is_about_endurance:
                pattern_offsets.update(range(*match.span()))
                yield match.start(), sign
    negations: list[_Term] = []
    for index, term in enumerate(terms):
        if term.start in pattern_offsets:
            continue
        if term.entry.kind == "negations":
            negations = [*_filter_in_scope(negations, term, text), term]
            continue
        is_negated = len(_filter_in_scope(negations, term, text)) % 2 == 1
        if sign := _get_term_sign(text, terms, index):
            is_reversed = is_negated != bool(_TRAILING_NEGATION.match(text, term.end))
            yield term.start, -sign if is_reversed else sign
            negations = []
        elif is_negated and term.entry.is_expected and not _has_sign_after(text, terms, index):
            yield term.start, -1
            negations = []


def _has_sign_after(text: str, terms: Sequence[_Term], index: int) -> bool:
    """Return whether the next term is a judgement that continues this one: 没有服务问题."""
    is_adjacent = index + 1 < len(terms) and terms[index + 1].start == terms[index].end
    return is_adjacent and _get_term_sign(text, terms, index + 1) != 0


def _filter_in_scope(negations: Sequence[_Term], term: _Term, text: str) -> Sequence[_Term]:
    """Return `negations` if the last of them applies to `term`, and otherwise none."""
    if not negations:
        return ()
    negation = negations[-1]
    gap = text[negation.end : term.start]
    max_gap = _MAX_NEGATION_GAP
    if negation.word.isascii():
        max_gap = _MAX_ENGLISH_GAP
    elif negation.word[0] == "没" and term.entry.sign > 0:
        max_gap = _MAX_COMPARISON_GAP
    # Only 不是不好 is a double negation. 不咸不淡 and 没有筷子没有勺 are two single ones.
    if term.entry.kind == "negations":
        max_gap = 0
    return negations if len(gap) <= max_gap and not _NEGATION_BARRIER.search(gap) else ()


def _get_term_sign(text: str, terms: Sequence[_Term], index: int) -> int:
    """Return the sign of `terms[index]` before any negation."""
    term, following = terms[index], terms[index + 1 : index + 2]
    is_before_adjective = any(
        other.start == term.end and (other.entry.sign or other.entry.kind == "scales")
        for other in following
    )
    if (term.word == "好" and is_before_adjective) or (
        term.word == "快" and _ALMOST.match(text, term.end)
    ):
        return 0
    if term.entry.kind == "predicates" and not (
        text[term.start - 1 : term.start] in _DEGREE_CHARACTERS or _CLAUSE_END.match(text, term.end)
    ):
        return 0
    # The adjective gives the sign of 噪音小 and 掉电慢.
    if any(
        other.word in term.entry.directions and other.start - term.end <= _MAX_ASPECT_GAP
        for other in terms[index + 1 :]
    ):
        return 0
    if term.entry.kind != "scales":
        return term.entry.sign
    preceding = [
        other for other in reversed(terms[:index]) if term.start - other.end <= _MAX_ASPECT_GAP
    ]
    for other in preceding:
        if term.word in other.entry.directions:
            return other.entry.directions[term.word]
    is_excessive = any(
        other.entry.kind == "excesses" and term.start - other.end <= _MAX_EXCESS_GAP
        for other in preceding
    )
    return term.entry.sign or -is_excessive


def _find_terms(text: str) -> list[_Term]:
    """Return the terms of `text`, except those within an unrelated word or a question's 是不是."""
    lexicon = _load_lexicon()
    terms = [
        _Term(start, end, word := lexicon.words[index], lexicon.entries[word])
        for index, start, end in lexicon.matcher.find_matches_as_indexes(text)
    ]
    has_single_character = any(
        len(term.word) == 1 and term.entry.kind != "negations" for term in terms
    )
    opaque_offsets = _find_opaque_offsets(text, terms) if has_single_character else set()
    question_offsets = {match.start() + 1 for match in _QUESTION.finditer(text)}

    def is_whole(term: _Term) -> bool:
        if term.word.isascii():
            before = text[term.start - 1 : term.start] if term.word != "n't" else ""
            return not any(
                c.isascii() and c.isalpha() for c in before + text[term.end : term.end + 1]
            )
        if term.entry.kind == "negations":
            return term.start not in question_offsets
        return len(term.word) > 1 or term.start not in opaque_offsets

    return list(filter(is_whole, terms))


def _find_opaque_offsets(text: str, terms: Sequence[_Term]) -> set[int]:
    """Return the offsets of the words, such as 香水, that are more than a term and a modifier."""
    explained = {offset for term in terms for offset in range(term.start, term.end)}
    tokens = rjieba.cut(text, False)
    opaque_offsets: set[int] = set()
    for token, end in zip(tokens, accumulate(map(len, tokens)), strict=True):
        offsets = end - 2, end - 1
        # A longer token is a phrase, as 速度慢 is.
        if len(token) == 2 and not all(i in explained or text[i] in _MODIFIERS for i in offsets):
            opaque_offsets.update(offsets)
    return opaque_offsets


@cache
def _load_lexicon() -> _Lexicon:
    path = Path(__file__).with_name("words") / "sentiment.toml"
    lists = tomllib.loads(path.read_text(encoding="utf-8"))
    entries: dict[str, _Entry] = {}

    def get_entries(words: str) -> list[_Entry]:
        return [entries.setdefault(word, _Entry()) for word in words.split()]

    # 太慢 and 不好 are left to the rules, which also read 不太慢 and 不好吃.
    for word, sign in load_sentiment_lexicon().items():
        if len(word) != 2 or word[0] not in "太很超真挺巨较偏不" or word in lists["whole"].split():
            entries[word] = _Entry(sign)
    # 还不错 would hide 不错.
    get_entries(
        " ".join(word for word in load_word_set("not_negations") if word[1:] not in entries)
    )
    for name, sign in (("praise", 1), ("complaint", -1), ("defects", -1), ("neutral", 0)):
        for entry in get_entries(lists[name]):
            entry.sign = sign
    for name, sign in (("praise", 1), ("complaint", -1), ("neutral", 0)):
        for entry in get_entries(lists["scales"][name]):
            entry.sign, entry.kind = sign, "scales"
    for kind in ("defects", "predicates", "negations", "wishes", "contrasts", "excesses"):
        for entry in get_entries(lists[kind]):
            entry.kind = kind
    for entry in get_entries(lists["expectations"]):
        entry.is_expected = True
    for nouns, praise, complaint in lists["aspects"].values():
        for entry in get_entries(nouns):
            entry.directions |= dict.fromkeys(praise.split(), 1) | dict.fromkeys(
                complaint.split(), -1
            )
    patterns = {
        sign: re.compile("|".join(lists["patterns"][name]))
        for name, sign in (("praise", 1), ("complaint", -1))
    }
    words = list(entries)
    return _Lexicon(entries, words, AhoCorasick(words, MatchKind.LeftmostLongest), patterns)
