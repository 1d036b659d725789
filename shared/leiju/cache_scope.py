"""Redirect the cache, so that a caller can later delete everything that one task cached."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

scoped_directory: ContextVar[Path | None] = ContextVar("scoped_directory", default=None)


@contextmanager
def use_cache_directory(directory: Path | None) -> Iterator[None]:
    """Cache under `directory` in the current thread. None selects the user's cache directory."""
    token = scoped_directory.set(directory)
    try:
        yield
    finally:
        scoped_directory.reset(token)
