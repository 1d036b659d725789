"""Dispatch through Celery. Its messages are only notifications, and any of them may be lost."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from celery import Celery

from leiju.pipeline.step import STAGES
from leiju_services.jobs.dispatcher import JobProgress
from leiju_services.jobs.model import Manifest
from leiju_services.workers.connection import (
    TIMEOUT_SECONDS,
    connect_to_redis,
    translate_redis_errors,
)
from leiju_services.workers.leases import LeaseManager, TaskNotification

TASK_NAME = "leiju.work"
# A job of this size takes less time than one shard of a large job, so it has priority.
_MAX_SMALL_JOB_CHARACTERS = 50_000
_PRESENCE_KEY = "leiju:workers:{}"
_PRESENCE_TTL_SECONDS = 20
_VERIFIED_TLS = {"ssl_cert_reqs": "required", "ssl_check_hostname": True}


class CeleryDispatcher:
    """The `Dispatcher` of a gateway that has a broker. Workers send notifications with it too."""

    def __init__(self, url: str, lease_seconds: float) -> None:
        self.redis = connect_to_redis(url)
        self.lease_manager = LeaseManager(self.redis, lease_seconds)
        self.celery = _create_celery_app(url)

    def send_notification(self, notification: TaskNotification | None) -> None:
        """Publish `notification` to the queue of its stage, unless it is None."""
        if notification:
            with translate_redis_errors():
                priority = 0 if notification.is_small_job else 3  # On Redis, 0 is the highest.
                self.celery.send_task(
                    TASK_NAME,
                    kwargs=asdict(notification),
                    queue=notification.stage,
                    priority=priority,
                )

    def start(self) -> None:
        """Do nothing: connections open on first use, since Redis may start later."""

    def stop(self) -> None:
        self.celery.close()
        self.redis.close()

    def enqueue_job(self, manifest: Manifest) -> None:
        self.send_notification(
            self.lease_manager.register_job(
                manifest.id, is_small_job=manifest.character_count <= _MAX_SMALL_JOB_CHARACTERS
            )
        )

    def remove_job(self, job_id: str) -> None:
        self.lease_manager.remove_job(job_id)

    def list_active_job_ids(self) -> set[str]:
        return self.lease_manager.list_active_job_ids()

    def get_progress(self, job_ids: Sequence[str]) -> dict[str, JobProgress]:
        return self.lease_manager.get_progress(job_ids)

    def announce_worker(self, stages: Sequence[str]) -> None:
        """Record that a worker serves `stages`, for `_PRESENCE_TTL_SECONDS`."""
        with translate_redis_errors():
            for stage in stages:
                self.redis.set(_PRESENCE_KEY.format(stage), 1, ex=_PRESENCE_TTL_SECONDS)

    def list_stages_without_worker(self) -> list[str]:
        with translate_redis_errors():
            markers = self.redis.mget(list(map(_PRESENCE_KEY.format, STAGES)))
        return [stage for stage, marker in zip(STAGES, markers, strict=True) if not marker]

    def requeue_stalled_tasks(self, job_ids: Iterable[str]) -> None:
        for job_id in job_ids:
            self.send_notification(self.lease_manager.recover_stalled_task(job_id))


def _create_celery_app(url: str) -> Celery:
    app = Celery("leiju", broker=url, set_as_current=False)
    app.conf.update(
        accept_content=["json"],
        task_serializer="json",
        task_ignore_result=True,
        task_publish_retry_policy={"max_retries": 1, "interval_start": 0},
        # These two settings stop a busy worker from prefetching an idle worker's message.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        # Without TLS options, kombu skips certificate verification. `ssl_*` parameters in `url`
        # replace these, and redis-py's defaults then verify, as they do for the lease client.
        broker_use_ssl=_VERIFIED_TLS if url.startswith("rediss://") else False,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_transport_options={
            "global_keyprefix": "leiju:",
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "socket_timeout": 5 * TIMEOUT_SECONDS,
            "socket_keepalive": True,
            "max_retries": 0,
        },
    )
    return app
