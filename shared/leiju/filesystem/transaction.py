"""Replace a set of generated files in place, so that a crash at any point loses nothing.

The new files are written to a staging directory, followed by a journal. Renaming the commit file
out of staging commits the transaction. Recovery then installs the remaining files, or discards
them if the commit file is still staged.
"""

import itertools
import json
import logging
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from leiju.errors import InputError
from leiju.filesystem.atomic import (
    INTERNAL_PREFIX,
    check_replaceable,
    create_file,
    replace_file,
    sync_directory,
    write_atomically,
)
from leiju.filesystem.inputs import Fingerprints, check_not_input, is_input
from leiju.filesystem.manifest import (
    MANIFEST_NAME,
    Manifest,
    compute_checksum,
    compute_file_checksum,
    is_file_name,
)
from leiju.filesystem.permissions import apply_permissions, intersect_permissions, read_permissions
from leiju.messages import Message

_STAGING_NAME = f"{INTERNAL_PREFIX}staging"
_JOURNAL_NAME = f"{INTERNAL_PREFIX}journal.json"
_LOCK_NAME = f"{INTERNAL_PREFIX}lock"
_logger = logging.getLogger(__name__)


@contextmanager
def acquire_lock(lock_path: Path, mode: int = 0o600) -> Iterator[None]:
    """Hold an exclusive lock on `lock_path`, and delete that file afterwards."""
    from filelock import FileLock

    with FileLock(lock_path, mode=mode):
        try:
            yield
        finally:
            # A waiting process detects that its lock file was deleted, and creates another.
            with suppress(OSError):
                lock_path.unlink()


@contextmanager
def lock_directory(directory: Path, commit_name: str) -> Iterator[None]:
    """Exclude other writers of `directory`, and first recover an interrupted transaction."""
    permissions = read_permissions(directory / commit_name)
    with acquire_lock(directory / _LOCK_NAME, 0o600 | (permissions.mode if permissions else 0)):
        _finish_transaction(directory, commit_name)
        yield


def has_pending_transaction(directory: Path) -> bool:
    """Return whether a transaction in `directory` is running or was interrupted."""
    return (directory / _STAGING_NAME).exists()


def add_manifest(files: Mapping[str, bytes], inputs: Fingerprints) -> dict[str, bytes]:
    """Return `files` together with their manifest."""
    checksums = {name: compute_checksum(content) for name, content in files.items()}
    return {**files, MANIFEST_NAME: Manifest(checksums, inputs).to_json()}


def replace_files(
    directory: Path,
    files: Mapping[str, bytes],
    *,
    commit_name: str,
    previous_checksums: Mapping[str, str],
    inputs: Fingerprints,
) -> None:
    """Write `files` into `directory`, whose lock the caller holds.

    `previous_checksums` identifies the generated files that are there now. Any other content is
    the user's: it is copied before it is replaced, and is never deleted.
    """
    obsolete_names = [
        name
        for name in previous_checksums
        if name not in files and not is_input(directory / name, inputs)
    ]
    files = add_manifest(files, inputs)
    for name in files:
        check_not_input(directory / name, inputs)
        if (directory / name).exists() and not (directory / name).is_file():
            raise InputError(Message("storage-not-a-file", path=directory / name))
    for name in [*files, *obsolete_names]:
        check_replaceable(directory / name)
    staged_names = sorted(files, key=lambda name: name != commit_name)
    default_permissions = intersect_permissions(
        directory / name for name in [*staged_names, *obsolete_names] if name != MANIFEST_NAME
    )
    journal = {
        "staged": staged_names,
        "obsolete": obsolete_names,
        "sha256": dict(previous_checksums),
    }
    staging_directory = directory / _STAGING_NAME
    try:
        staging_directory.mkdir(mode=0o700)
        if directory_permissions := read_permissions(directory):
            apply_permissions(staging_directory, directory_permissions)
        for name in staged_names:
            # `chmod 600 RUN/*` skips the hidden manifest, so it takes the other files' mode.
            permissions = None if name == MANIFEST_NAME else read_permissions(directory / name)
            create_file(staging_directory / name, files[name], permissions or default_permissions)
        sync_directory(staging_directory)
        write_atomically(
            staging_directory / _JOURNAL_NAME, json.dumps(journal).encode(), default_permissions
        )
        _install_file(directory, commit_name, previous_checksums)
        sync_directory(directory)
    finally:
        _finish_transaction(directory, commit_name)


def find_backup_path(path: Path, checksum: str | None) -> Path:
    """Return the first `STEM.edited-N.SUFFIX` next to `path` that is free or has `checksum`."""
    candidates = (path.with_stem(f"{path.stem}.edited-{number}") for number in itertools.count(1))
    return next(
        candidate
        for candidate in candidates
        if not os.path.lexists(candidate)
        or (
            checksum and not candidate.is_symlink() and compute_file_checksum(candidate) == checksum
        )
    )


def _finish_transaction(directory: Path, commit_name: str) -> None:
    """Complete a committed transaction, or discard an uncommitted one. It is idempotent."""
    staging_directory = directory / _STAGING_NAME
    if staging_directory.is_symlink() or not staging_directory.exists():
        return
    journal_path = staging_directory / _JOURNAL_NAME
    if journal_path.exists() and not (staging_directory / commit_name).exists():
        try:
            _apply_journal(directory, journal_path)
        except OSError as error:
            raise type(error)(
                Message(
                    "storage-partly-written", cause=error, file=commit_name, directory=directory
                )
            ) from error
    # Delete the journal first: without the staged commit file, it would indicate a commit.
    journal_path.unlink(missing_ok=True)
    shutil.rmtree(staging_directory)


def _apply_journal(directory: Path, journal_path: Path) -> None:
    journal = json.loads(journal_path.read_bytes())
    for name in filter(is_file_name, journal["staged"]):
        if journal_path.with_name(name).exists():
            _install_file(directory, name, journal["sha256"])
    for name in filter(is_file_name, journal["obsolete"]):
        if compute_file_checksum(directory / name) == journal["sha256"][name]:
            (directory / name).unlink()
    sync_directory(directory)


def _install_file(directory: Path, name: str, previous_checksums: Mapping[str, str]) -> None:
    """Move a staged file into `directory`, after copying a user's version that it replaces."""
    path, staged_path = directory / name, directory / _STAGING_NAME / name
    checksum = None if name == MANIFEST_NAME else compute_file_checksum(path)
    is_modified = checksum not in (None, previous_checksums.get(name))
    if is_modified and checksum != compute_file_checksum(staged_path):
        backup_path = find_backup_path(path, checksum)
        if not backup_path.exists():
            content, permissions = path.read_bytes(), read_permissions(path)
            write_atomically(
                backup_path, content, permissions, temporary_directory=staged_path.parent
            )
        _logger.warning(
            "%s was changed outside Leiju. That version is kept as %s", path, backup_path
        )
    replace_file(staged_path, path)
