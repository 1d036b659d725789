"""The handling of task notifications in one worker process."""

import contextlib
import logging
import os
import threading
from collections.abc import Collection
from functools import partial

from leiju_services.background import run_in_background
from leiju_services.jobs.executor import Executor, WorkerLockFactory
from leiju_services.jobs.repository import JobRepository
from leiju_services.logs import summarize_error
from leiju_services.workers.celery_dispatcher import CeleryDispatcher
from leiju_services.workers.leases import Lease, TaskNotification
from leiju_services.workers.rate_limiter import RedisRateLimiter

_log = logging.getLogger(__name__)
_RENEWALS_PER_LEASE = 5
_MAX_HEARTBEAT_SECONDS = 1


class TaskConsumer:
    """Claims a task, runs it while renewing its lease, and reports its completion."""

    def __init__(
        self,
        repository: JobRepository,
        dispatcher: CeleryDispatcher,
        stages: Collection[str],
        lock_factory: WorkerLockFactory,
    ) -> None:
        self._repository, self._dispatcher, self._stages = repository, dispatcher, stages
        self._lease_manager = dispatcher.lease_manager
        self._executor = Executor(repository, RedisRateLimiter(dispatcher.redis), lock_factory)
        self._executor.start_purging()

    def handle_notification(self, notification: TaskNotification) -> None:
        """Run the task, and the job's next steps while this worker serves their stages.

        A small job therefore waits in a queue only once.
        """
        pending: TaskNotification | None = notification
        try:
            while pending and pending.stage in self._stages:
                pending = self._process_task(pending)
            self._dispatcher.send_notification(pending)
        except OSError as error:
            _log.warning("job=%s will be retried: %s", notification.job_id, summarize_error(error))
        except Exception:
            _log.exception("job=%s will be retried", notification.job_id)

    def _process_task(self, notification: TaskNotification) -> TaskNotification | None:
        lease, next_notification = self._lease_manager.claim_task(notification)
        if lease is None:
            return None
        with run_in_background(partial(self._run_heartbeat, lease)):
            with contextlib.suppress(OSError):  # The reconciler will resend it.
                self._dispatcher.send_notification(next_notification)
            next_step = self._executor.execute_task(
                lease.job_id, lease.step_index, lease.shard_index
            )
        if next_step is None:
            self._lease_manager.remove_job(lease.job_id)
            return None
        return self._lease_manager.complete_task(lease, next_step)

    def _run_heartbeat(self, lease: Lease, finished: threading.Event) -> None:
        """Renew `lease` until `finished` is set, and exit the process if the job is terminal.

        If renewal fails for another reason, the task continues, because its writes are idempotent.
        """
        interval_seconds = min(
            self._lease_manager.lease_seconds / _RENEWALS_PER_LEASE, _MAX_HEARTBEAT_SECONDS
        )
        while not finished.wait(interval_seconds):
            with contextlib.suppress(OSError):
                if self._lease_manager.renew_lease(lease) or not self._repository.is_terminal(
                    lease.job_id
                ):
                    continue
                if not finished.wait(interval_seconds):
                    # Only exiting interrupts native code. The pool forks a replacement process.
                    _log.info("job=%s is terminal, so its process exits", lease.job_id)
                    self._repository.clean_up_job(lease.job_id)
                    os._exit(0)
