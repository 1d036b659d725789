"""Reconciliation of the dispatcher with the store. Any number of reconcilers may run at once."""

import logging
import threading
import time
from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta
from functools import partial

from leiju_services.background import log_failure, run_in_background
from leiju_services.errors import NotFoundError
from leiju_services.jobs.dispatcher import Dispatcher
from leiju_services.jobs.model import get_creation_time
from leiju_services.jobs.repository import JobRepository

_log = logging.getLogger(__name__)
_CLEANUP_INTERVAL_SECONDS = 600
_MAX_SUBMISSION_DURATION = timedelta(hours=1)


class JobReconciler:
    """Runs in the gateway, because recovery must not depend on the queues that it recovers."""

    def __init__(
        self, repository: JobRepository, dispatcher: Dispatcher, retention: timedelta | None = None
    ) -> None:
        self._repository, self._dispatcher, self._retention = repository, dispatcher, retention

    def run_periodically(self, interval_seconds: float) -> AbstractContextManager[None]:
        """Reconcile every `interval_seconds` on a background thread, until the context exits."""
        return run_in_background(partial(self._run_loop, interval_seconds))

    def reconcile_jobs(self) -> None:
        """Enqueue open jobs that are inactive, remove terminal ones, and requeue stalled tasks."""
        # Read the dispatcher first: a job is marked open before it is enqueued.
        active_job_ids = self._dispatcher.list_active_job_ids()
        open_job_ids = set(self._repository.list_open_job_ids())
        for job_id in active_job_ids - open_job_ids:
            self._dispatcher.remove_job(job_id)
        for job_id in sorted(open_job_ids - active_job_ids):
            with log_failure(f"job={job_id} could not be recovered"):
                self._recover_job(job_id)
        self._dispatcher.requeue_stalled_tasks(sorted(active_job_ids & open_job_ids))

    def delete_expired_jobs(self) -> None:
        """Delete orphaned files, and the jobs that ended more than `retention` ago."""
        self._repository.delete_orphaned_files()
        if self._retention is None:
            return
        cutoff = datetime.now(UTC) - self._retention
        for job_id in self._repository.list_job_ids():
            with log_failure(f"job={job_id} could not be expired"):
                outcome = (
                    self._repository.read_outcome(job_id)
                    if get_creation_time(job_id) < cutoff
                    else None
                )
                if outcome and (outcome.finished_at or get_creation_time(job_id)) < cutoff:
                    self._repository.delete_job(job_id)

    def _recover_job(self, job_id: str) -> None:
        if self._repository.is_terminal(job_id):
            self._repository.clean_up_job(job_id)
            return
        try:
            manifest = self._repository.read_manifest(job_id)
        except NotFoundError:
            if datetime.now(UTC) - get_creation_time(job_id) > _MAX_SUBMISSION_DURATION:
                self._repository.delete_job_files(job_id)
            return
        if self._repository.claim_idempotency_key(manifest):
            self._dispatcher.enqueue_job(manifest)
            _log.info("job=%s queued from the store", job_id)

    def _run_loop(self, interval_seconds: float, stopped: threading.Event) -> None:
        last_cleanup_time = -float("inf")
        while not stopped.is_set():
            with log_failure("Reconciliation failed"):
                if time.monotonic() - last_cleanup_time > _CLEANUP_INTERVAL_SECONDS:
                    last_cleanup_time = time.monotonic()
                    self.delete_expired_jobs()
                self.reconcile_jobs()
            stopped.wait(interval_seconds)
