"""Find the names of estates, institutions and roads, without a gazetteer.

A name is learned where an ending or a cue marks it (魅力之城小区), and is then found in every text,
also without the cue (魅力之城商铺).
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from leiju.toolkit.text import get_pos_tag
from leiju_plugins.methods.same_issue.vocabulary import LocationKind, load_report_vocabulary

_MIN_STEM_LENGTH, _MAX_DOUBTFUL_STEM_LENGTH, _MAX_STEM_LENGTH = 2, 6, 12
_MAX_REGION_STEM_LENGTH = 3
_MIN_BARE_NAME_LENGTH = 4
# A name in mid-sentence is accepted if this share of the uses of one of its words lie within it.
_MIN_BOUND_SHARE = 0.5
# An ending or a cue must mark this share of the occurrences of a name.
_MIN_MARKED_SHARE = 0.2
_NAME_TOKEN = re.compile(r"[\u3400-\u9fffa-z\d]+")
# Some publishers replace a region's name with a code: A3区.
_CODED_REGION = re.compile(r"(?<![a-z\d])[a-z]\d{0,2}[市区县]+")
_ROUTE = re.compile(
    r"(?<![a-z\d.])(?:[a-z]?\d{1,3}(?:路(?![口段边灯面])|(?=公交|的?线路))|(?:\d{1,2}|[一二三四五六七八九十])号线)"
)
_DIGITS = str.maketrans("一二三四五六七八九", "123456789")
_FUNCTION_TAGS = ("c", "d", "p", "r", "u", "y", "e")
_NAME_TAGS = ("ns", "nz", "nr")
_NON_INITIAL_WORDS = frozenset("市区县我与和及跟到至在从向往对为请给把被于由")


class _Suitability(Enum):
    NEVER = auto()
    VERB = auto()
    DOUBTFUL = auto()
    SUITABLE = auto()


class Location(NamedTuple):
    start: int
    end: int
    kind: int
    name: str


class _Candidate(NamedTuple):
    name: str
    kind: LocationKind
    stem_words: Sequence[str]
    is_anchored: bool
    """Whether it follows a region or starts the text, as an address does."""


def learn_locations(
    word_lists: Sequence[Sequence[str]], known_names: Iterable[str] = ()
) -> dict[str, int]:
    """Return the `LocationKind` of each name that the segmented texts have, sorted by name."""
    word_counts = Counter(word for words in word_lists for word in words)
    occurrences: dict[str, list[_Candidate]] = {}
    for words in word_lists:
        for candidate in _iter_candidates(words):
            occurrences.setdefault(candidate.name, []).append(candidate)
    names = sorted(occurrences.keys() - set(known_names))
    matcher = AhoCorasick(names)
    name_counts = Counter(
        name
        for words in word_lists
        for name in matcher.find_matches_as_strings("".join(words), overlapping=True)
    )
    kinds = {}
    for name in names:
        first, *_ = candidates = occurrences[name]
        anchored_count = sum(candidate.is_anchored for candidate in candidates)
        bound_share = name_counts[name] / min(word_counts[word] for word in first.stem_words)
        if anchored_count >= _MIN_MARKED_SHARE * name_counts[name] or (
            bound_share >= _MIN_BOUND_SHARE
            and len(candidates) >= _MIN_MARKED_SHARE * name_counts[name]
        ):
            kinds[name] = int(min(candidate.kind for candidate in candidates))
    return kinds


class LocationFinder:
    """Finds known names, routes and coded regions. Names may overlap."""

    def __init__(self, kinds: dict[str, int]) -> None:
        self._names, self._kinds = list(kinds), list(kinds.values())
        self._matcher = AhoCorasick(self._names)

    def find_locations(self, text: str) -> list[Location]:
        locations = [
            Location(start, end, self._kinds[index], self._names[index])
            for index, start, end in self._matcher.find_matches_as_indexes(text, overlapping=True)
        ]
        for match in _ROUTE.finditer(text):
            name = match[0].translate(_DIGITS) + "路" * match[0][-1].isdigit()
            # A metro line crosses the city, so it locates no better than a town does.
            kind = LocationKind.TOWN if name.endswith("线") else LocationKind.ROAD
            locations.append(Location(*match.span(), kind, name))
        for match in _CODED_REGION.finditer(text):
            locations.append(Location(*match.span(), LocationKind.REGION, match[0]))
        return sorted(locations)


def select_main_locations(locations: Sequence[Location]) -> list[Location]:
    """Return the locations of the most specific kind that lie within no other. No region does."""
    outermost = [
        inner
        for inner in locations
        if inner.kind != LocationKind.REGION
        and not any(
            outer != inner and outer.start <= inner.start and inner.end <= outer.end
            for outer in locations
        )
    ]
    best_kind = min((location.kind for location in outermost), default=None)
    return [location for location in outermost if location.kind == best_kind]


def list_regions(locations: Sequence[Location]) -> list[tuple[str, str]]:
    """Return the level and the stem of each region. Only regions of one level exclude each other.

    A town counts as a district if nothing more specific is named.
    """
    towns = [item for item in select_main_locations(locations) if item.kind == LocationKind.TOWN]
    regions = [item for item in locations if item.kind == LocationKind.REGION]
    return [
        (item.name[-1] if item.name[-1] in "省市" else "district", item.name[:-1])
        for item in (*regions, *towns)
        if not item.name[0].isascii()
    ]


def _iter_candidates(words: Sequence[str]) -> Iterator[_Candidate]:
    """Yield the name that precedes each ending or cue."""
    vocabulary, text = load_report_vocabulary(), "".join(words)
    offsets = [0, *accumulate(map(len, words))]
    anchors = {0, *(match.end() for match in _CODED_REGION.finditer(text))}
    for index, word in enumerate(words):
        ending = _find_ending(word)
        if word == "\n" or (offsets[index] in anchors and word in vocabulary.generic_words):
            anchors.add(offsets[index + 1])
        if not ending or offsets[index + 1] in anchors:
            continue
        stem_end, last = offsets[index + 1] - len(ending), index - (word == ending)
        first, start = _find_stem_start(words, offsets, anchors, last, stem_end)
        kind = vocabulary.kind_by_ending.get(ending, LocationKind.SITE)
        if kind == LocationKind.REGION and stem_end - start > _MAX_REGION_STEM_LENGTH:
            first, start = last, offsets[last]
        stem = text[start:stem_end]
        is_anchored = start in anchors
        if not _MIN_STEM_LENGTH <= len(stem) <= _MAX_STEM_LENGTH or stem.isdigit():
            continue
        is_bare = ending not in vocabulary.kind_by_ending and (
            len(stem) >= _MIN_BARE_NAME_LENGTH or (len(stem) > 2 and bool(_find_ending(stem)))
        )
        name = stem if is_bare else stem + ending
        if (
            name in vocabulary.not_locations
            or (kind == LocationKind.ROAD and name[-2:] in vocabulary.problem_by_word)
            # 天通苑北一区 is a part of a site.
            or (kind == LocationKind.REGION and stem.translate(_DIGITS)[-1].isdigit())
            or (ending in vocabulary.weak_cues and not (is_bare and is_anchored))
            or (name == word and not is_anchored and get_pos_tag(word) not in _NAME_TAGS)
        ):
            continue
        yield _Candidate(name, kind, words[first : last + 1], is_anchored)
        if kind != LocationKind.SITE:
            anchors.add(offsets[index + 1])


def _find_stem_start(
    words: Sequence[str], offsets: Sequence[int], anchors: set[int], last: int, stem_end: int
) -> tuple[int, int]:
    """Return the word index and the offset at which the stem that ends in `words[last]` starts.

    A stem that reaches back to an anchor may have doubtful words, as 望 in 朝阳区望兴家园.
    """
    certain_first, first = None, last + 1
    while first and stem_end - offsets[first] < _MAX_STEM_LENGTH:
        word, start, end = words[first - 1], offsets[first - 1], min(offsets[first], stem_end)
        anchor = max(anchors.intersection(range(start, end)), default=None)
        suitability = _rate_word(word[(anchor or start) - start : end - start])
        # The dictionary has 高新区 as a name, but 高新 as an adverb.
        if end < offsets[first] and get_pos_tag(word) in _NAME_TAGS:
            suitability = _Suitability.SUITABLE
        # A verb may be a whole stem, as in 建设路, but is no part of a longer one.
        is_stray_verb = suitability == _Suitability.VERB and first <= last
        if end in anchors or suitability == _Suitability.NEVER or is_stray_verb:
            break
        if suitability != _Suitability.SUITABLE and certain_first is None:
            certain_first = first
        first -= 1
        if anchor is not None:
            is_short = stem_end - anchor <= _MAX_DOUBTFUL_STEM_LENGTH
            if certain_first is None or (is_short and word not in _NON_INITIAL_WORDS):
                return first, anchor
            break
    first = first if certain_first is None else certain_first
    return first, min(offsets[first], stem_end)


@lru_cache(maxsize=200_000)
def _find_ending(word: str) -> str | None:
    """Return the longest ending or cue that `word` ends with."""
    vocabulary, endings = load_report_vocabulary(), _load_endings()
    if word not in endings and (
        word in vocabulary.not_locations or word in vocabulary.generic_words
    ):
        return None
    return next((word[i:] for i in range(len(word)) if word[i:] in endings), None)


@cache
def _load_endings() -> frozenset[str]:
    vocabulary = load_report_vocabulary()
    return vocabulary.strong_cues | vocabulary.weak_cues | vocabulary.kind_by_ending.keys()


@lru_cache(maxsize=200_000)
def _rate_word(word: str) -> _Suitability:
    """Return whether `word` can be a part of a name's stem."""
    vocabulary = load_report_vocabulary()
    if (
        not _NAME_TOKEN.fullmatch(word)
        or word in vocabulary.generic_words
        or word in vocabulary.problem_by_word
        or word in vocabulary.weak_cues
        or word in "的了是"
    ):
        return _Suitability.NEVER
    tag = get_pos_tag(word)
    is_function_word = word in vocabulary.modifiers or tag.startswith(_FUNCTION_TAGS)
    if is_function_word and len(word) > 1:
        return _Suitability.NEVER
    if is_function_word and word != "之":
        return _Suitability.DOUBTFUL
    return _Suitability.VERB if tag == "v" and len(word) > 1 else _Suitability.SUITABLE
