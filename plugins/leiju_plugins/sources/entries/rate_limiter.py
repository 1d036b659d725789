"""One rate limit for all the processes of a machine."""

import contextlib
import time

from filelock import FileLock

from leiju import InputError, Message
from leiju.toolkit.files import create_cache_directory, get_cache_directory, use_cache_directory

# A reservation this far ahead means that the clock was set back.
_STALE_SECONDS = 3600


class FileRateLimiter:
    """Keeps the time at which each service is next free in a locked file."""

    def reserve_slot(self, service: str, interval_seconds: float) -> float:
        """Reserve the next free interval for `service`, and return the seconds until it starts."""
        with use_cache_directory(None):  # All jobs share one rate limit.
            path = get_cache_directory("pacing") / service
        try:
            create_cache_directory(path.parent)
            with FileLock(f"{path}.lock"):
                now, delay = time.time(), 0.0
                with contextlib.suppress(FileNotFoundError, ValueError):
                    delay = float(path.read_text("ascii")) - now
                delay = delay if 0 < delay < _STALE_SECONDS else 0
                path.write_text(repr(now + delay + interval_seconds), "ascii")
        except OSError as error:
            raise InputError(
                Message("entries-cache-unwritable", path=path.parent, reason=str(error.strerror))
            ) from None
        return delay
