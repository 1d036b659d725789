"""The dispatcher of a gateway that has no broker. It runs jobs in child processes."""

import logging
import os
import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any

from leiju.pipeline.step import STAGES
from leiju_services.background import log_failure
from leiju_services.jobs.child import execute_job, initialize_process
from leiju_services.jobs.dispatcher import JobProgress
from leiju_services.jobs.model import Manifest
from leiju_services.jobs.repository import JobRepository
from leiju_services.jobs.task_storage import SINGLE_PROCESS_STEP, TaskStorage

_log = logging.getLogger(__name__)


class _ChildContext(SpawnContext):
    """A pool of one process, and its multiprocessing context.

    A `ProcessPoolExecutor` fails all of its tasks when one process dies, so each process has its
    own. The pool does not expose its process, so the context records it.
    """

    def __init__(self, store_location: str) -> None:
        self.progress = self.RawArray("d", 2)
        self.pool = ProcessPoolExecutor(
            1, self, initialize_process, (store_location, self.progress)
        )
        self.pool.submit(os.getpid)  # Start the process now, so that no job waits for imports.

    def Process(self, *args: Any, **kwargs: Any) -> SpawnProcess:  # type: ignore[override]
        self.process = SpawnProcess(*args, **kwargs)
        return self.process

    def close(self) -> None:
        self.process.kill()
        self.pool.shutdown()


class LocalDispatcher:
    """A job whose process dies becomes inactive, and `JobReconciler` enqueues it again."""

    def __init__(self, repository: JobRepository, concurrency: int) -> None:
        self._repository, self._concurrency = repository, concurrency
        self._lock = threading.Lock()
        self._active_job_ids: set[str] = set()
        self._idle_children: list[_ChildContext] = []
        self._child_by_job_id: dict[str, _ChildContext] = {}
        self._threads: ThreadPoolExecutor | None = None

    def start(self) -> None:
        # Otherwise a file in the working directory shadows a standard module while a child starts.
        os.environ["PYTHONSAFEPATH"] = "1"
        location = self._repository.store.location
        self._idle_children = [_ChildContext(location) for _ in range(self._concurrency)]
        self._active_job_ids.clear()
        self._threads = ThreadPoolExecutor(self._concurrency)

    def stop(self) -> None:
        with self._lock:
            threads, self._threads = self._threads, None
            self._active_job_ids.clear()
            interrupted_job_ids = list(self._child_by_job_id)
            for child in self._child_by_job_id.values():
                child.process.kill()
        if threads:
            threads.shutdown(cancel_futures=True)
        while self._idle_children:
            self._idle_children.pop().close()
        for job_id in interrupted_job_ids:
            TaskStorage(self._repository, job_id, SINGLE_PROCESS_STEP.step, 0).reset_attempt_count()

    def enqueue_job(self, manifest: Manifest) -> None:
        with self._lock:
            if self._threads and manifest.id not in self._active_job_ids:
                self._threads.submit(self._run_job, manifest.id)
            self._active_job_ids.add(manifest.id)

    def remove_job(self, job_id: str) -> None:
        with self._lock:
            self._active_job_ids.discard(job_id)
            if child := self._child_by_job_id.get(job_id):
                child.process.kill()
                child.process.join()

    def list_active_job_ids(self) -> set[str]:
        with self._lock:
            return set(self._active_job_ids)

    def get_progress(self, job_ids: Sequence[str]) -> dict[str, JobProgress]:
        return {
            job_id: JobProgress(STAGES[int(child.progress[0])], child.progress[1])
            for job_id in job_ids
            if (child := self._child_by_job_id.get(job_id))
        }

    def list_stages_without_worker(self) -> list[str]:
        return []

    def requeue_stalled_tasks(self, job_ids: Iterable[str]) -> None:
        """Do nothing: this dispatcher has no messages that can be lost."""

    def _run_job(self, job_id: str) -> None:
        with self._lock:
            if job_id not in self._active_job_ids or job_id in self._child_by_job_id:
                return
            with log_failure(f"job={job_id} could not start a process"):
                self._child_by_job_id[job_id] = self._acquire_child()
            if (child := self._child_by_job_id.get(job_id)) is None:
                self._active_job_ids.discard(job_id)
                return
        try:
            child.pool.submit(execute_job, job_id).result()
        except BrokenExecutor:
            child.close()
            _log.info("job=%s process exited with status %s", job_id, child.process.exitcode)
        finally:
            with self._lock:
                self._active_job_ids.discard(job_id)
                self._idle_children.append(self._child_by_job_id.pop(job_id))

    def _acquire_child(self) -> _ChildContext:
        """Take a live idle child, or else start a new one."""
        while self._idle_children:
            child = self._idle_children.pop()
            if child.process.is_alive():
                child.progress[:] = [0, 0]
                return child
            child.close()
        return _ChildContext(self._repository.store.location)
