"""The application state that routes share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from fastapi import Header, Path, Request

from leiju.corpus import Limits
from leiju_services.caches import purge_directories
from leiju_services.gateway.metrics import Metrics
from leiju_services.gateway.status_batcher import StatusBatcher
from leiju_services.jobs.model import ID_PATTERN
from leiju_services.jobs.service import JobService
from leiju_services.results.service import ResultService

JobId = Annotated[str, Path(pattern=ID_PATTERN, description="The job's id.")]
SubmissionKey = Annotated[
    str | None, Header(max_length=255, description="The same key and request give the same job.")
]


@dataclass(frozen=True)
class Context:
    """The services and thread limiters of one gateway."""

    job_service: JobService
    limits: Limits
    metrics: Metrics
    status_batcher: StatusBatcher
    upload_limiter: CapacityLimiter
    result_service: ResultService
    _query_limiter: CapacityLimiter = field(default_factory=lambda: CapacityLimiter(8))
    _compute_limiter: CapacityLimiter = field(default_factory=lambda: CapacityLimiter(2))

    def purge_caches(self) -> None:
        """Evict the data of deleted jobs and knowledge from the memory and disk caches."""
        self.result_service.evict_deleted_results()
        purge_directories(
            self.job_service.repository.store, "jobs", self.job_service.repository.find_deleted
        )
        self.job_service.knowledge_cache.purge_deleted()

    async def run_upload[T](self, function: Callable[[], T]) -> T:
        """Run `function`, which parses an upload, under `upload_limiter` to bound memory use."""
        return await to_thread.run_sync(function, limiter=self.upload_limiter)

    async def run_query[T](self, function: Callable[[], T]) -> T:
        """Run a short `function` under its own limiter, so that computations cannot delay it."""
        return await to_thread.run_sync(function, limiter=self._query_limiter)

    async def run_computation[T](self, function: Callable[[], T]) -> T:
        """Run a long `function` under its own limiter, so that it cannot delay status requests."""
        return await to_thread.run_sync(function, limiter=self._compute_limiter)


def get_context(request: Request) -> Context:
    """Return the `Context` of the application that received `request`."""
    context: Context = request.app.state.context
    return context
