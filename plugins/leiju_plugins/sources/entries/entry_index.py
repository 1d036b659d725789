"""Entries held in memory, found through script, case, qualifiers, aliases and redirects."""

import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from leiju import InputError, Message, RateLimiter
from leiju.knowledge.entries import Entry
from leiju.toolkit.files import DEFAULT_LIMITS, format_excerpt
from leiju.toolkit.text import normalize_text
from leiju_plugins.sources.entries.directory import PAGE_SUFFIXES, read_directory, read_file
from leiju_plugins.sources.entries.export import read_export
from leiju_plugins.sources.entries.record import Record

_MAX_SENSES = 50
_MAX_REDIRECTS = 4
_IGNORED = re.compile(r"[\s_\u200b-\u200f\u2060]")
_QUALIFIER = re.compile(r"(?<=.)\(.*\)$")
_REDIRECT = re.compile(r"\s*#(?:redirect|重定向|重新導向)\s*+:?\s*+\[\[([^\]|#]+)", re.IGNORECASE)
# How a printed encyclopedia redirects: 见海岛棉。
_CROSS_REFERENCE = re.compile(
    r"(?:[参參详詳]?[见見]|即|同)[“\"「]?([^。，“”\"「」]{1,30}?)[”\"」]?[条條]?。?"
)


class EntryIndex:
    """The entries of a file or a directory."""

    def __init__(self, records: Iterable[Record]) -> None:
        # Sorted, so that row order has no effect.
        self._records = sorted({record for record in records if record.title})
        self._by_name: defaultdict[str, list[Record]] = defaultdict(list)
        for record in self._records:
            names = set(map(_normalize_name, [record.title, *record.aliases]))
            for name in names | {_QUALIFIER.sub("", name) for name in names}:
                self._by_name[name].append(record)

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256()
        for title, text, aliases, redirect in self._records:
            digest.update("\x1f".join([title, text, redirect, *aliases, "\x1e"]).encode())
        return digest.hexdigest()

    def look_up(self, terms: Sequence[str], pacer: RateLimiter | None = None) -> list[list[Entry]]:
        return [self._find_senses(term) for term in terms]

    def _find_senses(self, term: str) -> list[Entry]:
        name = _normalize_name(term)
        records = self._by_name.get(name) or self._by_name.get(_QUALIFIER.sub("", name), [])
        senses: dict[str, Entry] = {}
        for record in sorted(
            records, key=lambda item: (item.title != term, _normalize_name(item.title) != name)
        ):
            if target := self._follow_redirects(record):
                entry = Entry(target.title, target.text, _normalize_name(record.title) == name)
                senses.setdefault(target.text, entry)
        return list(senses.values())[:_MAX_SENSES]

    def _follow_redirects(self, record: Record) -> Record | None:
        """Return the record with the text, or None if there is none at the end of the chain."""
        for _ in range(_MAX_REDIRECTS):
            redirect_match = _REDIRECT.match(record.text)
            reference = redirect_match or _CROSS_REFERENCE.fullmatch(record.text)
            name = _normalize_name(record.redirect or (reference[1] if reference else ""))
            targets = [
                candidate for candidate in self._by_name.get(name, []) if candidate != record
            ]
            if not name or not targets:
                return record if not redirect_match and any(map(str.isalnum, record.text)) else None
            record = min(targets, key=lambda candidate: _normalize_name(candidate.title) != name)
        return None


def read_entry_index(path: Path) -> EntryIndex:
    """Read an export, a directory or one saved page."""
    if os.path.isdir(path):  # noqa: PTH112 - never raises
        records = read_directory(path)
    else:
        records = [read_file(path)] if path.suffix.lower() in PAGE_SUFFIXES else read_export(path)
    longest_record = max(records, key=lambda record: len(record.text))
    if not longest_record.text:
        raise InputError(Message("entries-no-text", path=path))
    DEFAULT_LIMITS.check_limit(
        "text_length",
        len(longest_record.text),
        Message("entries-entry-subject", title=format_excerpt(longest_record.title)),
    )
    return EntryIndex(records)


def _normalize_name(name: str) -> str:
    return _IGNORED.sub("", normalize_text(name))
