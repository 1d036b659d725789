"""A Celery worker with one `TaskConsumer` in each process."""

import contextlib
import gc
import logging
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from celery import bootsteps, signals

from leiju_services.jobs.executor import preload_dependencies
from leiju_services.store import check_store, open_store
from leiju_services.workers import process
from leiju_services.workers.celery_dispatcher import CeleryDispatcher

_log = logging.getLogger(__name__)
_LIVENESS_INTERVAL_SECONDS = 5
_PROCESS_START_TIMEOUT_SECONDS = 120


def run_worker(
    *,
    store: str,
    broker: str,
    stages: Sequence[str],
    concurrency: int | None,
    lease_seconds: float,
    task_seconds: int,
    alive_file: Path | None,
) -> int:
    """Consume the queues of `stages` until stopped, and return the exit status."""
    dispatcher = CeleryDispatcher(broker, lease_seconds)
    check_store(open_store(store))
    # Load before the fork, so that all processes, including replacements, share the dictionaries.
    preload_dependencies()
    gc.freeze()
    signals.worker_ready.connect(lambda **_: _log.info("Serving %s", ", ".join(stages)), weak=False)

    def report_liveness() -> None:
        if alive_file:
            alive_file.touch()
        with contextlib.suppress(OSError):  # The next call repeats it.
            dispatcher.announce_worker(stages)

    dispatcher.celery.steps["consumer"].add(_create_liveness_step(report_liveness))
    with tempfile.TemporaryDirectory(prefix="leiju-worker-") as lock_directory:
        dispatcher.celery.conf.update(
            imports=[process.__name__],
            task_time_limit=task_seconds,
            # A spawned process imports the library before it reports that it is alive.
            worker_proc_alive_timeout=_PROCESS_START_TIMEOUT_SECONDS,
            leiju_process=process.ProcessConfig(
                store, broker, lease_seconds, tuple(stages), Path(lock_directory)
            ),
        )
        worker = dispatcher.celery.Worker(
            queues=list(stages),
            concurrency=concurrency,
            pool_cls="prefork",
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        worker.start()
    return int(worker.exitcode or 0)


def _create_liveness_step(report_liveness: Callable[[], None]) -> type[bootsteps.StartStopStep]:
    class LivenessStep(bootsteps.StartStopStep):
        """Calls `report_liveness` while the worker is connected and its event loop is running."""

        requires = ("celery.worker.consumer.tasks:Tasks",)

        def start(self, parent: Any) -> None:
            report_liveness()
            self.timer = parent.timer.call_repeatedly(_LIVENESS_INTERVAL_SECONDS, report_liveness)

        def stop(self, parent: Any) -> None:
            if timer := getattr(self, "timer", None):
                timer.cancel()

    return LivenessStep
