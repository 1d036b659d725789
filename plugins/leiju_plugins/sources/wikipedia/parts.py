"""Detect the missing parts of a Wikimedia dump, from its checksum list or its file names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from leiju import InputError, Message
from leiju.toolkit.files import prefix_errors

_CHECKSUM_FILE_NAME = "SHA256SUMS"
# zhwiki-2027-01-01-p1p187712.xml.bz2, or zhwiki-20260101-pages-articles1.xml-p1p187712.bz2
_PART_NAME = re.compile(
    r"(?P<export>\w+-(?:\d{4}-\d\d-\d\d|(?:\d{8}|latest)-[a-z-]+))(?:\d+\.xml)?"
    r"-p(?P<first_id>\d+)(?:p(?P<last_id>\d+)|r\d+r\d+)"
)
# Deleted pages leave smaller gaps between the ranges of consecutive parts.
_MIN_MISSING_PAGE_IDS = 10_000


def check_parts_complete(dumps: Sequence[Path]) -> None:
    """Raise `InputError` if `dumps` lack a part of an export. Other file names are ignored."""
    exports = defaultdict(list)
    for dump in dumps:
        if part := _PART_NAME.match(dump.name):
            exports[part["export"]].append((dump.parent / _CHECKSUM_FILE_NAME, part))
    for export, entries in exports.items():
        checksum_paths, parts = zip(*entries, strict=True)
        if listed_parts := _read_listed_parts(sorted(set(checksum_paths)), export):
            if missing_names := sorted(listed_parts - {part[0] for part in parts}):
                raise InputError(
                    Message(
                        "wiki-cli-missing-parts",
                        missing_count=len(missing_names),
                        count=len(listed_parts),
                        name=missing_names[0],
                    )
                )
        else:
            _check_page_ranges(export, parts)


def _read_listed_parts(checksum_paths: Sequence[Path], export: str) -> set[str]:
    """Return the names, without extensions, of the parts of `export` in `checksum_paths`."""
    names: set[str] = set()
    for path in filter(Path.is_file, checksum_paths):
        with prefix_errors(path):
            parts = _PART_NAME.finditer(path.read_text("utf-8", "replace"))
        names.update(part[0] for part in parts if part["export"] == export)
    return names


def _check_page_ranges(export: str, parts: Sequence[re.Match[str]]) -> None:
    ranges = [(int(part["first_id"]), int(part["last_id"] or part["first_id"])) for part in parts]
    next_id = 1
    for first_id, last_id in sorted(ranges):
        if first_id - next_id >= _MIN_MISSING_PAGE_IDS:
            raise InputError(
                Message(
                    "wiki-cli-missing-pages",
                    name=export,
                    first=str(next_id),
                    last=str(first_id - 1),
                )
            )
        next_id = max(next_id, last_id + 1)
