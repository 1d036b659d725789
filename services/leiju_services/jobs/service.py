"""Operations on jobs, independent of HTTP."""

import contextlib
import hashlib
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from leiju.corpus.table import Corpus
from leiju.domain.settings import Settings
from leiju.errors import InputError
from leiju.messages import Message, get_message_code
from leiju.pipeline.definition import Pipeline, create_pipeline
from leiju_services.errors import ConflictError, NotFoundError, QueueFullError
from leiju_services.jobs.dispatcher import Dispatcher, JobProgress
from leiju_services.jobs.model import JobOutcome, Manifest, generate_job_id, get_creation_time
from leiju_services.jobs.repository import JobRepository, create_job_not_found_error
from leiju_services.jobs.revisions import RevisionStore
from leiju_services.jobs.status import Status
from leiju_services.jobs.task_storage import FIRST_STEP
from leiju_services.knowledge.cache import KnowledgeCache
from leiju_services.knowledge.registry import KnowledgeRegistry

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Submission:
    """A request for a job. `load_corpus` is called after the rest has been validated."""

    settings: Settings
    knowledge: Mapping[str, str]
    load_corpus: Callable[[Pipeline], Corpus]
    digest: str
    """A hash of the request, which detects an idempotency key reused for another one."""
    name: str | None = None


class JobService:
    """Reads job state from the store, so that it keeps working while the dispatcher is down."""

    def __init__(
        self,
        repository: JobRepository,
        dispatcher: Dispatcher,
        max_queue: int,
        shard_characters: int,
    ) -> None:
        self.repository, self.dispatcher = repository, dispatcher
        self.knowledge_registry = KnowledgeRegistry(repository.store)
        self.knowledge_cache = KnowledgeCache(repository.store)
        self._max_queue, self._max_shard_characters = max_queue, shard_characters

    def check_queue_capacity(self, idempotency_key: str | None) -> None:
        """Raise `QueueFullError` at `max_queue` open jobs, unless `idempotency_key` has a job."""
        if len(self.repository.list_open_job_ids()) < self._max_queue:
            return
        if not (
            idempotency_key and self.repository.read_idempotency_record(_hash_key(idempotency_key))
        ):
            raise QueueFullError(Message("jobs-queue-full", count=self._max_queue))

    def submit_job(self, submission: Submission, idempotency_key: str | None = None) -> Status:
        """Validate, durably store and enqueue a job."""
        if existing_status := self.find_duplicate_submission(idempotency_key, submission.digest):
            return existing_status
        references = self.knowledge_registry.resolve_names(submission.knowledge)
        corpus = submission.load_corpus(
            create_pipeline(submission.settings, self.knowledge_cache.open_references(references))
        )
        if not corpus.texts:
            raise InputError(Message("jobs-no-texts"))
        manifest = Manifest(
            id=generate_job_id(),
            method=submission.settings.method,
            record_count=len(corpus.texts),
            character_count=sum(map(len, corpus.texts)),
            max_shard_characters=self._max_shard_characters,
            knowledge=tuple(references),
            request_digest=submission.digest,
            name=submission.name,
        )
        return self.start_job(manifest, submission.settings, corpus, idempotency_key)

    def start_job(
        self,
        manifest: Manifest,
        settings: Settings,
        corpus: Corpus,
        idempotency_key: str | None,
        base_state: bytes | None = None,
    ) -> Status:
        """Store and enqueue a validated job, unless another has claimed `idempotency_key`."""
        if idempotency_key:
            manifest = manifest.model_copy(update={"idempotency_key": _hash_key(idempotency_key)})
        self.repository.add_job(manifest, settings, corpus, base_state)
        if not self.repository.claim_idempotency_key(manifest) and (
            existing_status := self.find_duplicate_submission(
                idempotency_key, manifest.request_digest
            )
        ):
            return existing_status
        _log.info("job=%s accepted records=%d", manifest.id, manifest.record_count)
        with contextlib.suppress(OSError):  # The reconciler will enqueue it.
            self.dispatcher.enqueue_job(manifest)
        return _build_status(manifest, None, None)

    def get_status(self, job_id: str) -> Status:
        if status := self.get_statuses([job_id]).get(job_id):
            return status
        raise create_job_not_found_error(job_id)

    def get_statuses(self, job_ids: Sequence[str]) -> dict[str, Status]:
        """Return the status of each job in `job_ids` that exists."""
        # Read the dispatcher first, so that a job that ends in between never appears queued.
        progress_by_job_id: dict[str, JobProgress] = {}
        stages_without_worker: list[str] = []
        with contextlib.suppress(OSError):
            progress_by_job_id = self.dispatcher.get_progress(job_ids)
            stages_without_worker = self.dispatcher.list_stages_without_worker()
        return {
            manifest.id: _build_status(
                manifest, outcome, progress_by_job_id.get(manifest.id), stages_without_worker
            )
            for manifest, outcome in self.repository.read_jobs(job_ids)
        }

    def list_jobs(self, limit: int, before: str | None) -> list[Status]:
        """Return up to `limit` jobs with an id below `before`, newest first."""
        older_job_ids = (
            job_id
            for job_id in reversed(self.repository.list_job_ids())
            if before is None or job_id < before
        )
        page: list[Status] = []
        while job_ids := list(islice(older_job_ids, limit - len(page))):
            page += self.get_statuses(job_ids).values()
        return page

    def get_revisions(self, job_id: str) -> RevisionStore:
        """Return the job's revisions, or raise `ConflictError` unless it has succeeded."""
        status = self.get_status(job_id)
        if status.state != "succeeded":
            advice = status.error or (
                Message("jobs-resubmit") if status.is_terminal else Message("jobs-wait")
            )
            raise ConflictError(Message("jobs-no-result", state=status.state, advice=advice))
        return self.repository.get_revisions(job_id)

    def cancel_job(self, job_id: str) -> Status:
        if not self.get_status(job_id).is_terminal:
            self.repository.record_outcome(job_id, JobOutcome.from_state("cancelled"))
            self._stop_job(job_id)
        status = self.get_status(job_id)
        if status.state != "cancelled":
            raise ConflictError(Message("jobs-already-ended", state=status.state))
        return status

    def delete_job(self, job_id: str) -> None:
        self.repository.read_manifest(job_id)
        self.repository.delete_job(job_id)
        self._stop_job(job_id)

    def delete_knowledge(self, kind: str, name: str) -> None:
        """Remove an upload that no job uses."""
        references_by_job_id = {
            manifest.id: manifest.knowledge for manifest in self.repository.find_manifests()
        }
        self.knowledge_registry.delete_upload(kind, name, references_by_job_id)

    def _stop_job(self, job_id: str) -> None:
        with contextlib.suppress(OSError):  # The reconciler will remove it.
            self.dispatcher.remove_job(job_id)
        self.repository.clean_up_job(job_id)

    def find_duplicate_submission(
        self, idempotency_key: str | None, digest: str | None
    ) -> Status | None:
        """Return the status of the job that `idempotency_key` has created, if any."""
        key_hash = _hash_key(idempotency_key) if idempotency_key else None
        record = self.repository.read_idempotency_record(key_hash) if key_hash else None
        if record is None:
            return None
        if record.request_digest != digest:
            raise InputError(Message("jobs-key-reused"))
        try:
            return self.get_status(record.job_id)
        except NotFoundError:
            raise ConflictError(Message("jobs-key-deleted")) from None


def _hash_key(idempotency_key: str) -> str:
    return hashlib.sha256(idempotency_key.encode()).hexdigest()


def _build_status(
    manifest: Manifest,
    outcome: JobOutcome | None,
    progress: JobProgress | None,
    stages_without_worker: Sequence[str] = (),
) -> Status:
    current_stage = progress.stage if progress else FIRST_STEP.stage
    is_blocked = outcome is None and current_stage in stages_without_worker
    active_progress = progress if outcome is None else None
    succeeded = outcome is not None and outcome.state == "succeeded"
    error = outcome.decode_error() if outcome else None
    return Status(
        id=manifest.id,
        state=outcome.state if outcome else "running" if active_progress else "queued",
        stage=active_progress.stage if active_progress else None,
        stage_without_worker=current_stage if is_blocked else None,
        progress=round(active_progress.progress, 3) if active_progress else float(succeeded),
        error=error,
        error_code=get_message_code(error) if error else None,
        bad_input=outcome.is_input_error if outcome else False,
        name=manifest.name,
        base_job=manifest.base_job_id,
        method=manifest.method,
        records=manifest.record_count,
        created=get_creation_time(manifest.id),
        finished=outcome.finished_at if outcome else None,
    )
