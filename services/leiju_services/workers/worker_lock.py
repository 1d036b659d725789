"""A reader-writer lock among the processes of one worker."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def acquire_worker_lock(lock_directory: Path, exclusive: bool) -> Iterator[None]:
    """Hold a shared or `exclusive` lock. The kernel releases it if the process dies."""
    # A temporary-file cleaner may have deleted the directory.
    lock_directory.mkdir(mode=0o700, exist_ok=True)
    with (lock_directory / "resource.lock").open("wb") as resource_lock:
        # Hold turnstile_lock while waiting for resource_lock, so that shared holders cannot
        # starve an exclusive one.
        with (lock_directory / "turnstile.lock").open("wb") as turnstile_lock:
            fcntl.flock(turnstile_lock, fcntl.LOCK_EX)
            fcntl.flock(resource_lock, fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH)
        yield
