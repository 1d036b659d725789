"""Run directories written by release 0.1.0, which had no manifest and swapped directories."""

import csv
import io
import json
import logging
import os
import re
import shutil
import stat
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from itertools import compress
from pathlib import Path

from leiju.filesystem.manifest import compute_checksum, compute_file_checksum
from leiju.filesystem.transaction import acquire_lock, find_backup_path

# The run-specific parts of a report, and the checksum of the 0.1.0 template without them.
_REPORT_DATA = re.compile(rb'(?<=id="data">).*?(?=</script>)', re.DOTALL)
_REPORT_OUTLINE = re.compile(rb"^<p><b>C\d.*\n", re.MULTILINE)
_REPORT_TEMPLATE_CHECKSUM = "40fc5567d69bef5feec1ca2e5a72d069ea948a2ee12a3d3411c35cc988b0e52a"
# Report data that is derived differently since 0.1.0, and table columns that 0.1.0 lacks.
_REVISED_REPORT_KEYS = frozenset(["by", "notes", "words"])
_ADDED_COLUMN = re.compile(r"level_\d+_name")
_logger = logging.getLogger(__name__)


def find_unmodified_files(directory: Path, regenerated: Mapping[str, bytes]) -> dict[str, str]:
    """Return the checksums of the files in `directory` that match their `regenerated` content."""
    paths = [directory / name for name in regenerated]
    stored = {path.name: path.read_bytes() for path in paths if path.is_file()}
    return {
        name: compute_checksum(content)
        for name, content in stored.items()
        if content == regenerated[name]
        or _is_legacy_report(content, regenerated[name])
        or (name.endswith(".csv") and content == remove_added_columns(regenerated[name]))
    }


def remove_added_columns(table: bytes) -> bytes:
    """Return a generated CSV `table` as 0.1.0 wrote it."""
    text = table.decode("utf-8-sig")
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    rows = list(csv.reader(io.StringIO(text, newline="")))
    is_kept = [not _ADDED_COLUMN.fullmatch(name) for header in rows[:1] for name in header]
    buffer = io.StringIO()
    csv.writer(buffer).writerows(compress(row, is_kept) for row in rows)
    return buffer.getvalue().encode("utf-8-sig")


def _is_legacy_report(content: bytes, regenerated: bytes) -> bool:
    """Return whether `content` is the 0.1.0 template filled with the data in `regenerated`."""
    stored_data, current_data = _REPORT_DATA.search(content), _REPORT_DATA.search(regenerated)
    if not stored_data or not current_data:
        return False
    template = _REPORT_OUTLINE.sub(b"", _REPORT_DATA.sub(b"", content, count=1))
    try:
        return (
            compute_checksum(template) == _REPORT_TEMPLATE_CHECKSUM
            and all(line in regenerated for line in _REPORT_OUTLINE.findall(content))
            and _is_subset(json.loads(stored_data[0]), json.loads(current_data[0]))
        )
    except ValueError:
        return False


def _is_subset(stored: object, current: object) -> bool:
    """Compare two JSON values, and ignore the keys that only `current` has."""
    if isinstance(stored, dict) and isinstance(current, dict):
        keys = stored.keys() - _REVISED_REPORT_KEYS
        return all(key in current and _is_subset(stored[key], current[key]) for key in keys)
    if isinstance(stored, list) and isinstance(current, list):
        return len(stored) == len(current) and all(map(_is_subset, stored, current, strict=True))
    return stored == current


def recover_directory_swap(
    directory: Path, commit_name: str, list_superseded: Callable[[Path], Collection[str]]
) -> None:
    """Move back what an interrupted swap left in `.NAME.leiju-old`, next to `directory`.

    `list_superseded` returns the names in that directory that may be deleted.
    """
    directory = directory.resolve()
    old_directory, new_directory, lock_path = (
        directory.parent / f".{directory.name}.leiju-{suffix}" for suffix in ("old", "new", "lock")
    )
    if not os.path.isdir(old_directory) and not os.path.isdir(new_directory):  # noqa: PTH112 - never raises
        return
    with acquire_lock(lock_path):
        shutil.rmtree(new_directory, ignore_errors=True)
        if old_directory.is_symlink() or not old_directory.exists():
            return
        if not directory.exists():
            old_directory.rename(directory)
            return
        # The swap reset the mode, and the user's files must not become more widely readable.
        with suppress(OSError):
            directory.chmod(
                stat.S_IMODE(directory.stat().st_mode & (old_directory.stat().st_mode | ~0o77))
            )
        superseded_names = list_superseded(old_directory)
        # Move `commit_name` last: a repeated recovery needs it to classify the other files.
        for path in sorted(old_directory.iterdir(), key=lambda path: path.name == commit_name):
            if path.name in superseded_names:
                path.unlink()
                continue
            target = directory / path.name
            if os.path.lexists(target):
                target = find_backup_path(target, compute_file_checksum(path))
            path.rename(target)
            _logger.warning("%s was left by an interrupted write. It is now %s", path, target)
        old_directory.rmdir()
