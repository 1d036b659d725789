"""The interface between the gateway and the processes that execute jobs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from leiju_services.jobs.model import Manifest


@dataclass(frozen=True)
class JobProgress:
    """The current stage of a started job, and its completed fraction from 0 to 1."""

    stage: str
    progress: float


class Dispatcher(Protocol):
    """Schedules jobs. It may lose its state at any time, and raises `OSError` if unreachable."""

    def start(self) -> None:
        """Start accepting jobs."""

    def stop(self) -> None:
        """Release processes and connections."""

    def enqueue_job(self, manifest: Manifest) -> None:
        """Schedule the job, unless it is already active."""

    def remove_job(self, job_id: str) -> None:
        """Remove the job from the schedule, and stop its running tasks."""

    def list_active_job_ids(self) -> set[str]:
        """Return the ids of the queued and running jobs."""

    def get_progress(self, job_ids: Sequence[str]) -> dict[str, JobProgress]:
        """Return the progress of those of `job_ids` that have started."""

    def list_stages_without_worker(self) -> list[str]:
        """Return the stages whose tasks no live process would run."""

    def requeue_stalled_tasks(self, job_ids: Iterable[str]) -> None:
        """Redeliver the tasks of `job_ids` whose lease or notification has timed out."""
