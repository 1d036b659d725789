"""Recognize the files that were read as input, so that no output replaces one.

A fingerprint is a hash, so a stored one does not disclose a path.
"""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from leiju.errors import InputError
from leiju.messages import Message

type Fingerprints = frozenset[str]


def fingerprint_inputs(inputs: Iterable[object]) -> Fingerprints:
    """Return the fingerprints of the values in `inputs` that are paths of existing files.

    A directory contributes its HTML files: no other file type is both read from a directory and
    written as output.
    """
    paths = [Path(value) for value in inputs if isinstance(value, str | Path)]
    pages = [page for path in filter(os.path.isdir, paths) for page in path.rglob("*.html")]
    return frozenset().union(*map(_compute_file_fingerprints, [*paths, *pages]))


def is_input(path: Path, inputs: Fingerprints) -> bool:
    """Return whether `path` is one of `inputs`, under any spelling or link, or since renamed."""
    return not inputs.isdisjoint(_compute_file_fingerprints(path))


def check_not_input(path: Path, inputs: Fingerprints) -> None:
    """Raise InputError if `path` is one of `inputs`."""
    if is_input(path, inputs):
        raise InputError(Message("storage-output-is-input", path=path))


def _compute_file_fingerprints(path: Path) -> set[str]:
    """Hash the resolved path, which survives an edit, and the inode, which survives a rename."""
    if not os.path.isfile(path):  # noqa: PTH113 - never raises
        return set()
    status = path.stat()
    identities: list[object] = [os.path.normcase(path.resolve())]
    if status.st_ino:
        # Size and mtime distinguish the file from a later one that reuses its inode number.
        identities.append((status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns))
    return {hashlib.sha256(ascii(identity).encode()).hexdigest()[:32] for identity in identities}
