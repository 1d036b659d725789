"""Idempotent execution of one task of a stored job."""

import json
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache

from leiju.corpus import from_texts
from leiju.domain.settings import Settings
from leiju.errors import InputError
from leiju.http_retry import TransientError
from leiju.interfaces.context import RateLimiter
from leiju.messages import Message, get_error_message
from leiju.pipeline.artifacts import RUN
from leiju.pipeline.definition import Pipeline, create_pipeline
from leiju.pipeline.plans import plan_fit
from leiju.pipeline.runner import ProgressCallback
from leiju.pipeline.step import Step
from leiju.result.append import append_batch
from leiju.result.creation import create_result, deserialize_result, fit_result
from leiju.result.model import Result
from leiju.storage.run_files import render_run_files
from leiju_services.background import repeat_until_stopped
from leiju_services.caches import (
    PURGE_INTERVAL_SECONDS,
    clear_memoized_results,
    purge_directories,
    use_job_cache,
)
from leiju_services.jobs.model import DISK_FULL_OUTCOME, JobOutcome, Manifest
from leiju_services.jobs.repository import JobRepository
from leiju_services.jobs.task_storage import (
    MAX_ATTEMPTS,
    SINGLE_PROCESS_STEP,
    StepCursor,
    TaskStorage,
    UnusableArtifactError,
)
from leiju_services.knowledge.cache import KnowledgeCache
from leiju_services.store import is_storage_full

WorkerLockFactory = Callable[[bool], AbstractContextManager[object]]
"""Returns a lock among a worker's processes. The argument says whether it is exclusive."""

_log = logging.getLogger(__name__)
_MAX_CACHED_JOBS = 4


class Executor:
    """Runs tasks in one process, and caches the pipelines and knowledge of recent jobs."""

    def __init__(
        self,
        repository: JobRepository,
        rate_limiter: RateLimiter | None = None,
        lock_factory: WorkerLockFactory = nullcontext,
    ) -> None:
        self._repository = repository
        self._rate_limiter = rate_limiter
        self._lock_factory = lock_factory
        self._knowledge_cache = KnowledgeCache(repository.store)
        self._get_prepared_job = lru_cache(_MAX_CACHED_JOBS)(self._prepare_job)
        self._job_ids: set[str] = set()
        """The jobs whose data may be in this process's memory."""

    def start_purging(self) -> None:
        """Purge the caches periodically until the process exits."""
        arguments = self.purge_caches, PURGE_INTERVAL_SECONDS, threading.Event()
        threading.Thread(target=repeat_until_stopped, args=arguments, daemon=True).start()

    def purge_caches(self) -> None:
        """Evict finished jobs from memory, and deleted jobs and knowledge from the disk too."""
        if (job_ids := self._job_ids.copy()) and (
            ended_job_ids := job_ids - set(self._repository.list_open_job_ids())
        ):
            self._job_ids -= ended_job_ids
            self._get_prepared_job.cache_clear()
            clear_memoized_results()
        purge_directories(self._repository.store, "jobs", self._repository.find_deleted)
        self._knowledge_cache.purge_deleted()

    def execute_task(
        self,
        job_id: str,
        step_index: int,
        shard_index: int = 0,
        progress: ProgressCallback | None = None,
    ) -> StepCursor | None:
        """Run one shard of a step. Return the next step, or None if the job is terminal.

        `OSError` and `MemoryError` propagate, so that the caller can retry the task.
        """
        next_step = None
        # Read the manifest first: deletion writes its marker before it removes the manifest.
        is_stored = bool(self._repository.read_jobs([job_id]))
        if not self._repository.is_terminal(job_id):
            if not is_stored:
                _log.error("job=%s is not in this store. Pass the gateway's --store.", job_id)
                raise FileNotFoundError(job_id)
            try:
                with use_job_cache(self._repository.store, job_id):
                    next_step = self._attempt_task(job_id, step_index, shard_index, progress)
            except Exception as error:
                if not self._repository.is_terminal(job_id):
                    self._repository.record_outcome(
                        job_id, _convert_error_to_outcome(job_id, error)
                    )
            finally:
                self._job_ids.add(job_id)
        if next_step is None or self._repository.is_terminal(job_id):
            self._repository.clean_up_job(job_id)
            return None
        return next_step

    def _attempt_task(
        self, job_id: str, step_index: int, shard_index: int, progress: ProgressCallback | None
    ) -> StepCursor | None:
        storage = TaskStorage(self._repository, job_id, step_index, shard_index)
        if next_step := storage.read_next_step():
            return next_step
        if (attempt := storage.read_attempt_count() + 1) > MAX_ATTEMPTS:
            self._repository.record_outcome(
                job_id,
                JobOutcome.from_state(
                    "failed", Message("jobs-attempts-exhausted", count=MAX_ATTEMPTS)
                ),
            )
            return None
        # The last attempt is exclusive, so that another task's crash cannot consume it.
        with self._lock_factory(attempt == MAX_ATTEMPTS), self._report_outage(job_id, attempt):
            storage.record_attempt(attempt)
            start_time = time.perf_counter()
            if (manifest := self._repository.read_manifest(job_id)).base_job_id:
                # Appending is one task, which the workers of the last stage run.
                if step_index != SINGLE_PROCESS_STEP.step:
                    return SINGLE_PROCESS_STEP
                self._record_success(job_id, self._append_batch(manifest, progress))
                return None
            pipeline, steps = self._get_prepared_job(job_id)
            if step_index == SINGLE_PROCESS_STEP.step:
                self._record_success(
                    job_id, fit_result(pipeline, self._repository.read_corpus(job_id), progress)
                )
                return None
            try:
                next_step = self._run_step(job_id, step_index, shard_index, storage)
            except UnusableArtifactError:
                _log.warning("job=%s has unusable artifacts, and restarts", job_id)
                return SINGLE_PROCESS_STEP
        message = "job=%s step=%s shard=%d attempt=%d seconds=%.3f"
        _log.info(
            message,
            job_id,
            steps[step_index].name,
            shard_index,
            attempt,
            time.perf_counter() - start_time,
        )
        return next_step

    @contextmanager
    def _report_outage(self, job_id: str, attempt: int) -> Iterator[None]:
        """Fail the job with the service's own reason if an outage ends its last attempt."""
        try:
            yield
        except TransientError as error:
            if attempt == MAX_ATTEMPTS:
                message = Message("jobs-outage", count=MAX_ATTEMPTS, cause=error)
                self._repository.record_outcome(job_id, JobOutcome.from_state("failed", message))
            raise

    def _run_step(
        self, job_id: str, step_index: int, shard_index: int, storage: TaskStorage
    ) -> StepCursor | None:
        pipeline, steps = self._get_prepared_job(job_id)
        build = [pipeline.get_versions(), list(pipeline.views), [step.name for step in steps]]
        storage.check_build(json.dumps(build))
        artifacts = steps[step_index].execute_task(storage, shard_index)
        if RUN.name in artifacts:
            self._record_success(job_id, create_result(pipeline, artifacts[RUN.name]))
            return None
        storage.save_artifacts(artifacts)
        step_index += 1
        shard_count = steps[step_index].count_tasks(storage)
        progress_range = step_index / len(steps), (step_index + 1) / len(steps)
        next_step = StepCursor(step_index, steps[step_index].stage, shard_count, *progress_range)
        storage.mark_done(next_step)
        return next_step

    def _prepare_job(self, job_id: str) -> tuple[Pipeline, list[Step]]:
        manifest = self._repository.read_manifest(job_id)
        knowledge = self._knowledge_cache.open_references(manifest.knowledge)
        pipeline = create_pipeline(
            self._repository.read_settings(job_id), knowledge, rate_limiter=self._rate_limiter
        )
        return pipeline, plan_fit(pipeline, manifest.max_shard_characters)

    def _append_batch(self, manifest: Manifest, progress: ProgressCallback | None) -> Result:
        return append_batch(
            deserialize_result(self._repository.read_base_state(manifest.id)),
            self._repository.read_corpus(manifest.id),
            self._knowledge_cache.open_references(manifest.knowledge),
            period=self._repository.read_settings(manifest.id).period,
            progress=progress,
        )

    def _record_success(self, job_id: str, result: Result) -> None:
        self._repository.get_revisions(job_id).commit_revision(
            render_run_files(result), expected_revision=0
        )
        self._repository.record_outcome(job_id, JobOutcome.from_state("succeeded"))


def preload_dependencies() -> None:
    """Load the code and dictionaries that nearly every job needs."""
    texts = ["今天股市大涨", "今天股市大跌", "球队赢得比赛", "球队输掉比赛"]
    render_run_files(fit_result(create_pipeline(Settings.model_validate({})), from_texts(texts)))


def _convert_error_to_outcome(job_id: str, error: Exception) -> JobOutcome:
    """Return the outcome that `error` gives the job, or raise `error` if it is transient."""
    if isinstance(error, InputError):
        return JobOutcome.from_state("failed", get_error_message(error), is_input_error=True)
    if isinstance(error, OSError | MemoryError) and not is_storage_full(error):
        raise error
    _log.error("job=%s met an error", job_id, exc_info=error)
    if is_storage_full(error):
        return DISK_FULL_OUTCOME
    return JobOutcome.from_state(
        "failed",
        Message("jobs-internal-error", type=type(error).__name__),
    )
