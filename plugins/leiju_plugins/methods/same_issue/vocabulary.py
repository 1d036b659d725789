"""The word lists of `reports.toml`."""

import tomllib
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path


class LocationKind(IntEnum):
    """From the most specific kind to the least."""

    SITE = 0
    ROAD = 1
    TOWN = 2
    REGION = 3


@dataclass(frozen=True)
class ReportVocabulary:
    generic_words: frozenset[str]
    modifiers: frozenset[str]
    not_locations: frozenset[str]
    kind_by_ending: dict[str, LocationKind]
    strong_cues: frozenset[str]
    weak_cues: frozenset[str]
    problem_by_word: dict[str, str]
    """The first word of each word's line of synonyms."""
    topics: list[str]
    """The first word of each line that names a problem, not a circumstance."""


@cache
def load_report_vocabulary() -> ReportVocabulary:
    lists = tomllib.loads(Path(__file__).with_name("reports.toml").read_text(encoding="utf-8"))
    problems, circumstances = (
        list(map(str.split, lists["problems"][name].splitlines()))
        for name in ("synonyms", "circumstances")
    )
    return ReportVocabulary(
        generic_words=frozenset(lists["generic"].split()),
        modifiers=frozenset(lists["modifiers"].split()),
        not_locations=frozenset(lists["not_locations"].split()),
        kind_by_ending={
            ending: LocationKind[kind.upper()]
            for kind, endings in lists["endings"].items()
            for ending in endings.split()
        },
        strong_cues=frozenset(lists["cues"]["strong"].split()),
        weak_cues=frozenset(lists["cues"]["weak"].split()),
        problem_by_word={word: words[0] for words in problems + circumstances for word in words},
        topics=sorted(words[0] for words in problems),
    )
