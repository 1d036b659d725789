"""The Celery task of a worker process.

A process is forked on Linux and spawned on macOS. A spawned one inherits only the Celery
configuration, so the task is defined in a module that it imports.
"""

from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from celery import current_app, shared_task, signals

from leiju_services.jobs.repository import JobRepository
from leiju_services.logs import configure_logging
from leiju_services.store import open_store
from leiju_services.workers.celery_dispatcher import TASK_NAME, CeleryDispatcher
from leiju_services.workers.consumer import TaskConsumer
from leiju_services.workers.leases import TaskNotification
from leiju_services.workers.worker_lock import acquire_worker_lock


@dataclass(frozen=True, repr=False)
class ProcessConfig:
    """The value of the Celery setting `leiju_process`. `broker` may hold a password."""

    store: str
    broker: str
    lease_seconds: float
    stages: tuple[str, ...]
    lock_directory: Path


@shared_task(name=TASK_NAME)
def handle_notification(**fields: Any) -> None:
    _get_consumer().handle_notification(TaskNotification(**fields))


@cache
def _get_consumer() -> TaskConsumer:
    """Create the consumer in the child process, since an S3 connection is not fork-safe."""
    config: ProcessConfig = current_app.conf["leiju_process"]
    return TaskConsumer(
        JobRepository(open_store(config.store)),
        CeleryDispatcher(config.broker, config.lease_seconds),
        config.stages,
        partial(acquire_worker_lock, config.lock_directory),
    )


signals.setup_logging.connect(lambda **_: configure_logging(), weak=False)
# An idle process must also purge what was deleted while its machine was down.
signals.worker_process_init.connect(lambda **_: _get_consumer(), weak=False)
