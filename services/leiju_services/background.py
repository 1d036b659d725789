"""Background threads and periodic tasks."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_log = logging.getLogger(__name__)


@contextmanager
def run_in_background(loop: Callable[[threading.Event], None]) -> Iterator[None]:
    """Run `loop` on a thread. On exit, set the event that it received and join the thread."""
    stopped = threading.Event()
    thread = threading.Thread(target=loop, args=[stopped], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def repeat_until_stopped(
    action: Callable[[], None], interval_seconds: float, stopped: threading.Event
) -> None:
    """Call `action` at once and then periodically. A failure is logged and the loop continues."""
    while not stopped.is_set():
        with log_failure("A periodic task failed"):
            action()
        stopped.wait(interval_seconds)


@contextmanager
def log_failure(message: str) -> Iterator[None]:
    """Log and suppress any exception. An `OSError` is transient, and gets no traceback."""
    try:
        yield
    except OSError as error:
        _log.warning("%s: %s", message, error)
    except Exception:
        _log.exception("%s", message)
