"""Submit a job that appends a batch to the result of another."""

from collections.abc import Callable
from dataclasses import dataclass

from leiju.corpus import Corpus, Limits
from leiju.domain.run import Run
from leiju.messages import Message
from leiju.result.append import prepare_batch, replace_period
from leiju.storage.run_files import STATE_FILE, deserialize_run
from leiju_services.errors import ConflictError
from leiju_services.jobs.model import Manifest, generate_job_id
from leiju_services.jobs.service import JobService
from leiju_services.jobs.status import Status

_MAX_NAME_CHARACTERS = 255


@dataclass(frozen=True)
class AppendRequest:
    """A request to append the corpus that `read_batch` returns to the job `base_job_id`."""

    base_job_id: str
    revision: int | None
    period: str | None
    read_batch: Callable[[Run], Corpus]
    digest: str
    name: str | None


def submit_append_job(
    service: JobService, request: AppendRequest, limits: Limits, idempotency_key: str | None
) -> Status:
    """Validate, store and enqueue the job. It holds a copy of the base job's state."""
    if existing_status := service.find_duplicate_submission(idempotency_key, request.digest):
        return existing_status
    revisions = service.get_revisions(request.base_job_id)
    revision = revisions.get_current_number()
    if request.revision not in (None, revision):
        raise ConflictError(
            Message("append-stale-revision", actual=revision, expected=request.revision)
        )
    base_state = revisions.read_file(revision, STATE_FILE)
    run = deserialize_run(base_state)
    settings = replace_period(run.settings, request.period)
    batch = prepare_batch(run, request.read_batch(run))
    row_count = run.row_count + len(batch.texts)
    limits.check_shape(row_count, len(run.corpus.table.columns | batch.table.columns))
    base = service.repository.read_manifest(request.base_job_id)
    manifest = Manifest(
        id=generate_job_id(),
        method=base.method,
        record_count=row_count,
        character_count=base.character_count + sum(map(len, batch.texts)),
        max_shard_characters=base.max_shard_characters,
        knowledge=base.knowledge,
        request_digest=request.digest,
        name=request.name[:_MAX_NAME_CHARACTERS] if request.name else base.name,
        base_job_id=base.id,
    )
    return service.start_job(manifest, settings, batch, idempotency_key, base_state)
