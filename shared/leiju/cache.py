"""The user's private cache directory. Anything in it can be regenerated."""

import contextlib
import os
from pathlib import Path

from platformdirs import user_cache_path

from leiju.cache_scope import scoped_directory
from leiju.filesystem.atomic import write_atomically
from leiju.filesystem.permissions import PRIVATE_FILE


def get_cache_directory(name: str) -> Path:
    """Return the directory for one kind of cached data. It may not exist yet."""
    return (scoped_directory.get() or _get_cache_root()) / name


def create_cache_directory(directory: Path) -> None:
    """Create `directory` and its parents with mode 0700, and restrict those inside the cache."""
    root = _get_cache_root()
    for path in [*reversed(directory.parents), directory]:
        if not path.is_dir():
            path.mkdir(mode=0o700, exist_ok=True)
        elif root in path.parents and path.stat().st_mode & 0o077:
            with contextlib.suppress(OSError):
                path.chmod(0o700)


def write_cache_file(path: Path, content: bytes) -> None:
    """Write `path` atomically with mode 0600. OSError is ignored, since the cache is optional."""
    with contextlib.suppress(OSError):
        create_cache_directory(path.parent)
        write_atomically(path, content, PRIVATE_FILE, durable=False)


def _get_cache_root() -> Path:
    return Path(os.environ.get("LEIJU_CACHE_DIR") or user_cache_path("leiju"))
