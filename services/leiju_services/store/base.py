"""The store interface. Objects are never overwritten, so writers need no locks."""

import errno
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol


class Store(Protocol):
    """Objects under slash-separated keys. Every failure raises `OSError`."""

    location: str

    def read_object(self, key: str) -> bytes | None:
        """Return the content of `key`, or None if it does not exist."""

    def read_objects(self, keys: Sequence[str]) -> list[bytes | None]:
        """Call `read_object` for each of `keys`, concurrently where that is faster."""

    def create_object(self, key: str, content: bytes | Path, *, durable: bool = True) -> bool:
        """Create `key` atomically. Return False if it already exists."""

    def download_object(self, key: str, target: Path) -> None:
        """Copy `key` to the local file `target` without loading it into memory."""

    def list_names(self, key_prefix: str) -> list[str]:
        """Return the sorted names directly under `key_prefix`."""

    def delete_objects(self, key: str) -> None:
        """Delete `key` and every object under it. A missing key is not an error."""


def is_storage_full(error: BaseException) -> bool:
    """Return whether `error` reports a full disk, an exceeded quota or a file size limit."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
