"""Job persistence. Every operation is idempotent and safe to interrupt."""

import logging
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from leiju.corpus.table import Corpus
from leiju.domain.settings import Settings
from leiju.errors import InputError
from leiju.messages import Message
from leiju.storage.schema import SETTINGS_KEYS, decode_settings, encode_settings
from leiju_services.errors import NotFoundError
from leiju_services.jobs.model import (
    DISK_FULL_OUTCOME,
    JobOutcome,
    Manifest,
    StoredInput,
    StoredSettings,
)
from leiju_services.jobs.revisions import RevisionStore
from leiju_services.store import Store, is_storage_full
from leiju_services.store.documents import Document

_log = logging.getLogger(__name__)
# Above this count, one listing of `deleted/` replaces a read for each job.
_MAX_MARKER_READS = 16


class IdempotencyRecord(Document):
    """The job that was created with an idempotency key."""

    job_id: Annotated[str, Field(alias="id")]
    request_digest: Annotated[str | None, Field(alias="request_digest")]


class JobRepository:
    """Reads and writes jobs. `open/` indexes the unfinished ones, to avoid a scan of all jobs."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def add_job(
        self,
        manifest: Manifest,
        settings: Settings,
        corpus: Corpus,
        base_state: bytes | None = None,
    ) -> None:
        """Store a job. The manifest is written last, so that the job is complete or absent."""
        documents = {
            "input": StoredInput.from_corpus(corpus),
            "settings": StoredSettings(settings=encode_settings(settings)),
            "manifest": manifest,
        }
        try:
            self.store.create_object(f"open/{manifest.id}", b"")
            if base_state:
                self.store.create_object(f"jobs/{manifest.id}/base.npz", base_state)
            for name, document in documents.items():
                self.store.create_object(f"jobs/{manifest.id}/{name}.json", document.to_bytes())
        except OSError:
            self.delete_job_files(manifest.id)
            raise

    def claim_idempotency_key(self, manifest: Manifest) -> bool:
        """Bind the job to its idempotency key. If another job has it, delete this one's files.

        Return whether this job still exists.
        """
        if key := manifest.idempotency_key:
            record = IdempotencyRecord(job_id=manifest.id, request_digest=manifest.request_digest)
            if (
                not self.store.create_object(f"keys/{key}", record.to_bytes())
                and self.read_idempotency_record(key) != record
            ):
                self.delete_job_files(manifest.id)
                return False
        return True

    def read_idempotency_record(self, key: str) -> IdempotencyRecord | None:
        return IdempotencyRecord.from_store(self.store, f"keys/{key}")

    def read_manifest(self, job_id: str) -> Manifest:
        return self._read_document(Manifest, job_id, "manifest")

    def read_settings(self, job_id: str) -> Settings:
        document = self._read_document(StoredSettings, job_id, "settings").settings
        if unknown_keys := sorted(document.keys() - SETTINGS_KEYS.keys()):
            raise InputError(Message("jobs-unknown-settings", names=str(unknown_keys)))
        return decode_settings(document)

    def read_corpus(self, job_id: str) -> Corpus:
        return self._read_document(StoredInput, job_id, "input").to_corpus()

    def read_base_state(self, job_id: str) -> bytes:
        """Return the state file of the run that the job appends to."""
        if (content := self.store.read_object(f"jobs/{job_id}/base.npz")) is None:
            raise create_job_not_found_error(job_id)
        return content

    def get_revisions(self, job_id: str) -> RevisionStore:
        return RevisionStore(self.store, job_id)

    def read_outcome(self, job_id: str) -> JobOutcome | None:
        return _decode_outcome(self.store.read_object(f"jobs/{job_id}/outcome.json"))

    def read_jobs(self, job_ids: Sequence[str]) -> list[tuple[Manifest, JobOutcome | None]]:
        """Return the manifest and outcome of each job in `job_ids` that exists."""
        # Read the outcomes first, so that a job that is being deleted never appears unfinished.
        outcomes = self.store.read_objects([f"jobs/{job_id}/outcome.json" for job_id in job_ids])
        manifests = self.store.read_objects([f"jobs/{job_id}/manifest.json" for job_id in job_ids])
        pairs = zip(manifests, outcomes, strict=True)
        return [
            (Manifest.from_bytes(manifest), _decode_outcome(outcome))
            for manifest, outcome in pairs
            if manifest is not None
        ]

    def is_terminal(self, job_id: str) -> bool:
        """Return whether the job has an outcome or has been deleted."""
        return self.read_outcome(job_id) is not None or self._is_deleted(job_id)

    def find_deleted(self, job_ids: Sequence[str]) -> set[str]:
        """Return those of `job_ids` that have been deleted."""
        if len(job_ids) > _MAX_MARKER_READS:
            return set(job_ids).intersection(self.store.list_names("deleted"))
        return set(filter(self._is_deleted, job_ids))

    def find_manifests(self) -> list[Manifest]:
        """Return the manifest of every job."""
        contents = self.store.read_objects(
            [f"jobs/{job_id}/manifest.json" for job_id in self.list_job_ids()]
        )
        return [Manifest.from_bytes(content) for content in contents if content is not None]

    def list_job_ids(self) -> list[str]:
        return self.store.list_names("jobs")

    def list_open_job_ids(self) -> list[str]:
        return self.store.list_names("open")

    def record_outcome(self, job_id: str, outcome: JobOutcome) -> None:
        """Store `outcome`, unless the job already has one."""
        key = f"jobs/{job_id}/outcome.json"
        try:
            is_created = self.store.create_object(
                key, b"" if outcome is DISK_FULL_OUTCOME else outcome.to_bytes()
            )
        except OSError as error:
            if not is_storage_full(error):
                raise
            outcome, is_created = DISK_FULL_OUTCOME, self.store.create_object(key, b"")
        if is_created:
            _log.info("job=%s %s", job_id, outcome.state)
        self.clean_up_job(job_id)

    def delete_job(self, job_id: str) -> None:
        """Delete the job. A tombstone remains, so that a late writer cannot recreate it."""
        self.store.create_object(f"open/{job_id}", b"")
        self.store.create_object(f"deleted/{job_id}", b"")
        self.delete_job_files(job_id)
        _log.info("job=%s deleted", job_id)

    def clean_up_job(self, job_id: str) -> None:
        """If the job is terminal, delete the files that it no longer needs."""
        if self._is_deleted(job_id):
            self.delete_job_files(job_id)
        elif outcome := self.read_outcome(job_id):
            if outcome.state != "succeeded":
                self.get_revisions(job_id).delete_revisions()
            self.store.delete_objects(f"work/{job_id}")
            self.store.delete_objects(f"open/{job_id}")

    def delete_job_files(self, job_id: str) -> None:
        """Remove all of a job's files, the manifest first."""
        self.store.delete_objects(f"jobs/{job_id}/manifest.json")
        for key_prefix in ("jobs", "work", "open"):
            self.store.delete_objects(f"{key_prefix}/{job_id}")

    def delete_orphaned_files(self) -> None:
        """Delete files that a worker wrote for a terminal job and died before cleaning up."""
        orphaned_job_ids = set(self.store.list_names("work")) - set(self.list_open_job_ids())
        for job_id in orphaned_job_ids | (
            set(self.list_job_ids()) & set(self.store.list_names("deleted"))
        ):
            self.clean_up_job(job_id)

    def _is_deleted(self, job_id: str) -> bool:
        return self.store.read_object(f"deleted/{job_id}") is not None

    def _read_document[D: Document](self, document_type: type[D], job_id: str, name: str) -> D:
        if (document := document_type.from_store(self.store, f"jobs/{job_id}/{name}.json")) is None:
            raise create_job_not_found_error(job_id)
        return document


def create_job_not_found_error(job_id: str) -> NotFoundError:
    """Return the error for a `job_id` that is not in the store."""
    return NotFoundError(Message("jobs-not-found", id=job_id))


def _decode_outcome(content: bytes | None) -> JobOutcome | None:
    if content is None:
        return None
    return JobOutcome.from_bytes(content) if content else DISK_FULL_OUTCOME
