"""The code that runs in a child process of `LocalDispatcher`."""

import ctypes
import logging
import multiprocessing
import os
import signal
import threading

from leiju.pipeline.step import STAGES
from leiju_services.jobs.executor import Executor, preload_dependencies
from leiju_services.jobs.repository import JobRepository
from leiju_services.jobs.task_storage import SINGLE_PROCESS_STEP
from leiju_services.logs import configure_logging
from leiju_services.store import open_store

type SharedProgress = ctypes.Array[ctypes.c_double]
"""Shared memory that holds an index into `STAGES` and the completed fraction of the job."""

_log = logging.getLogger(__name__)
_NICENESS = 5  # The gateway's request handling has priority when the cores are busy.
_executor: Executor
_progress: SharedProgress


def initialize_process(store_location: str, progress: SharedProgress) -> None:
    """Prepare this process to run jobs from `store_location` and to report to `progress`."""
    global _executor, _progress
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C, the gateway kills this process.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if os.name == "posix":
        os.nice(_NICENESS)
    configure_logging()
    _executor, _progress = Executor(JobRepository(open_store(store_location))), progress
    preload_dependencies()
    _executor.start_purging()


def execute_job(job_id: str) -> None:
    """Run every step of the job. After an exception the job stays open, and is retried."""
    try:
        _executor.execute_task(job_id, SINGLE_PROCESS_STEP.step, progress=_report_progress)
    except Exception:
        _log.exception("job=%s will be retried", job_id)


def _report_progress(stage: str, fraction: float) -> None:
    _progress[:] = [STAGES.index(stage), fraction]


def _exit_with_parent() -> None:
    """Exit when the gateway is killed, since the next gateway runs the job again."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
