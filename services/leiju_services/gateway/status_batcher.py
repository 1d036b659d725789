"""Batch concurrent status requests."""

import asyncio
import contextlib

from fastapi.concurrency import run_in_threadpool

from leiju_services.jobs.service import JobService
from leiju_services.jobs.status import Status


class StatusBatcher:
    """Reads a batch in one thread-pool call and one Redis round trip.

    A batch is read after its last request arrives, so no caller gets a stale status.
    """

    def __init__(self, job_service: JobService) -> None:
        self._job_service = job_service
        self._lock = asyncio.Lock()
        self._pending_job_ids: set[str] = set()
        self._batch: asyncio.Task[dict[str, Status]] | None = None

    async def get_status(self, job_id: str) -> Status:
        """Return a job's status."""
        self._pending_job_ids.add(job_id)
        self._batch = self._batch or asyncio.create_task(self._read_batch())
        statuses = await asyncio.shield(self._batch)
        # Retry a missing or corrupt job alone, so that its error reaches only its own caller.
        if status := statuses.get(job_id):
            return status
        return await run_in_threadpool(self._job_service.get_status, job_id)

    async def _read_batch(self) -> dict[str, Status]:
        async with self._lock:
            job_ids, self._pending_job_ids, self._batch = list(self._pending_job_ids), set(), None
            with contextlib.suppress(Exception):
                return await run_in_threadpool(self._job_service.get_statuses, job_ids)
            return {}
