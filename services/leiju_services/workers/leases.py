"""Task leases in Redis. leases.lua implements the state transitions."""

import json
import uuid
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, cast

from redis import Redis

from leiju_services.jobs.dispatcher import JobProgress
from leiju_services.jobs.task_storage import FIRST_STEP, SINGLE_PROCESS_STEP, StepCursor
from leiju_services.workers.connection import translate_redis_errors

_JOB_INDEX_KEY = "leiju:jobs"


@dataclass(frozen=True)
class TaskNotification:
    """A message that `job_id` has an available task in `stage`."""

    job_id: str
    sequence_number: int
    stage: str
    is_small_job: bool


@dataclass(frozen=True)
class Lease:
    """A time-limited claim on one task. Only the holder of `token` can complete the task."""

    job_id: str
    step_index: int
    shard_index: int
    token: str


class LeaseManager:
    """The caller must send each `TaskNotification` that a method returns."""

    def __init__(self, redis: Redis, lease_seconds: float) -> None:
        self._redis, self.lease_seconds = redis, lease_seconds
        source = Path(__file__).with_suffix(".lua").read_text(encoding="utf-8")
        self._script = redis.register_script(source)

    def register_job(self, job_id: str, *, is_small_job: bool) -> TaskNotification | None:
        """Start the job at `FIRST_STEP`, unless it is already registered."""
        return _parse_notification(
            self._run_script(
                "register", job_id, is_small_job=is_small_job, cursor=asdict(FIRST_STEP)
            )
        )

    def claim_task(
        self, notification: TaskNotification
    ) -> tuple[Lease | None, TaskNotification | None]:
        """Claim a task if `notification` is valid. Also return the next notification, if any."""
        token = uuid.uuid4().hex
        reply = self._run_script(
            "claim",
            notification.job_id,
            sequence_number=notification.sequence_number,
            stage=notification.stage,
            token=token,
        )
        lease = (
            Lease(notification.job_id, reply["step_index"], reply["shard_index"], token)
            if reply
            else None
        )
        return lease, _parse_notification(reply)

    def renew_lease(self, lease: Lease) -> bool:
        """Extend `lease`. Return False if it was reassigned or the job was removed."""
        return bool(
            self._run_script(
                "renew", lease.job_id, shard_index=lease.shard_index, token=lease.token
            )
        )

    def complete_task(self, lease: Lease, next_step: StepCursor) -> TaskNotification | None:
        """Mark the task as complete. The step's last task advances the job to `next_step`."""
        transition = {"cursor": asdict(next_step), "restart": next_step == SINGLE_PROCESS_STEP}
        holder = {"shard_index": lease.shard_index, "token": lease.token}
        return _parse_notification(
            self._run_script("complete", lease.job_id, **holder, **transition)
        )

    def recover_stalled_task(self, job_id: str) -> TaskNotification | None:
        """Return a notification if a lease has expired or the last notification timed out."""
        return _parse_notification(self._run_script("recover", job_id))

    def remove_job(self, job_id: str) -> None:
        self._run_script("remove", job_id)

    def list_active_job_ids(self) -> set[str]:
        with translate_redis_errors():
            return cast("set[str]", self._redis.smembers(_JOB_INDEX_KEY))

    def get_progress(self, job_ids: Sequence[str]) -> dict[str, JobProgress]:
        with translate_redis_errors(), self._redis.pipeline(transaction=False) as pipeline:
            for job_id in job_ids:
                pipeline.hmget(f"leiju:job:{job_id}", ["started", "stage", "progress"])
            replies = pipeline.execute()
        return {
            job_id: JobProgress(stage, float(progress))
            for job_id, (started, stage, progress) in zip(job_ids, replies, strict=True)
            if started
        }

    def _run_script(self, action: str, job_id: str, **arguments: object) -> dict[str, Any]:
        keys = [f"leiju:job:{job_id}", f"leiju:leases:{job_id}", _JOB_INDEX_KEY]
        lease_milliseconds = round(self.lease_seconds * 1000)
        with translate_redis_errors():
            reply = self._script(keys, [action, job_id, lease_milliseconds, json.dumps(arguments)])
        return dict(json.loads(reply))


def _parse_notification(reply: dict[str, Any]) -> TaskNotification | None:
    return TaskNotification(**reply["notification"]) if "notification" in reply else None
