"""Adapt the number of concurrent requests to a service's rate limit."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

MAX_CONCURRENCY = 8
_SUCCESSES_PER_INCREASE = 20


class Throttle:
    """Each retry halves the concurrency and pauses every thread. Successes slowly restore it."""

    def __init__(self) -> None:
        self._condition = threading.Condition()
        self._concurrency: float = MAX_CONCURRENCY
        self._active_count = 0
        self._resume_time = -math.inf

    @contextmanager
    def acquire_slot(self) -> Iterator[None]:
        """Block until a request may be sent."""
        with self._condition:
            while True:
                delay = self._resume_time - time.monotonic()
                if delay <= 0 and self._active_count < int(self._concurrency):
                    break
                self._condition.wait(delay if delay > 0 else None)
            self._active_count += 1
        try:
            yield
        finally:
            with self._condition:
                self._active_count -= 1
                self._condition.notify_all()

    def record_success(self) -> None:
        with self._condition:
            increased = self._concurrency + 1 / _SUCCESSES_PER_INCREASE
            self._concurrency = min(increased, MAX_CONCURRENCY)

    def back_off(self, delay_seconds: float) -> None:
        """Grant no slot for `delay_seconds`, and fewer slots afterwards."""
        with self._condition:
            self._concurrency = max(self._concurrency / 2, 1)
            self._resume_time = max(self._resume_time, time.monotonic() + delay_seconds)
