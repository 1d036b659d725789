"""Atomic creation of files and directories."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from leiju.filesystem.permissions import Permissions, apply_permissions
from leiju.messages import Message

INTERNAL_PREFIX = ".leiju-"
"""The start of the name of every temporary, lock and manifest file."""
_SYSTEM_NAMES = frozenset({"lost+found", ".DS_Store"})


def write_atomically(
    path: Path,
    content: bytes,
    permissions: Permissions | None,
    *,
    durable: bool = True,
    temporary_directory: Path | None = None,
) -> None:
    """Create or replace `path` in one step. `permissions=None` leaves the mode to the umask."""
    temporary_path = _generate_temporary_path(temporary_directory or path.parent)
    try:
        create_file(temporary_path, content, permissions, durable=durable)
        replace_file(temporary_path, path)
    finally:
        temporary_path.unlink(missing_ok=True)
    if durable:
        sync_directory(path.parent)


def create_file(
    path: Path, content: bytes, permissions: Permissions | None, *, durable: bool = True
) -> None:
    """Write a new file that is at no time more widely readable than `permissions` allow."""
    mode = 0o600 if permissions else 0o666
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if permissions:
            apply_permissions(path, permissions)
        file.write(content)
        if durable:
            file.flush()
            os.fsync(file.fileno())


def replace_file(source: Path, target: Path) -> None:
    """Rename `source` to `target`, or raise a PermissionError that names the locked `target`."""
    try:
        source.replace(target)
    except PermissionError as error:
        raise PermissionError(Message("storage-file-in-use", path=target)) from error


def check_replaceable(path: Path) -> None:
    """Raise PermissionError if `path` is locked: Windows refuses to rename an open file."""
    if path.exists():
        replace_file(path, path)


def sync_directory(directory: Path) -> None:
    """Make the entries of `directory` survive a power failure, where the platform can."""
    try:
        descriptor = os.open(directory, os.O_RDONLY)
    except PermissionError:  # Windows cannot open a directory, nor POSIX a write-only one.
        return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EBADF):
            raise
    finally:
        os.close(descriptor)


def is_empty_directory(path: Path) -> bool:
    """Return whether `path` is a directory with nothing but system and internal entries."""
    return path.is_dir() and all(
        entry.name in _SYSTEM_NAMES or entry.name.startswith(INTERNAL_PREFIX)
        for entry in path.iterdir()
    )


@contextmanager
def populate_directory(directory: Path, commit_name: str) -> Iterator[Path]:
    """Yield a temporary directory whose files become those of a new or empty `directory`.

    A new directory appears in one step. An existing one keeps its inode and permissions, and
    receives the file `commit_name` last.
    """
    directory = directory.resolve()
    exists = directory.exists()
    temporary_directory = _generate_temporary_path(directory if exists else directory.parent)
    try:
        temporary_directory.mkdir(parents=True)
        yield temporary_directory
        if not exists:
            temporary_directory.rename(directory)
            sync_directory(directory.parent)
            return
        if not is_empty_directory(directory):
            raise FileExistsError(Message("storage-directory-not-empty", directory=directory))
        for path in sorted(temporary_directory.iterdir(), key=lambda p: p.name == commit_name):
            path.rename(directory / path.name)
        sync_directory(directory)
    finally:
        shutil.rmtree(temporary_directory, ignore_errors=True)


def _generate_temporary_path(directory: Path) -> Path:
    return directory / f"{INTERNAL_PREFIX}{uuid.uuid4().hex}"
