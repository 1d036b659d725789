"""Load and cache the results of finished jobs, and store their edits."""

import hashlib
import json
import threading
from collections import OrderedDict
from functools import partial
from typing import cast
from weakref import WeakValueDictionary

from pydantic import ConfigDict, Field

from leiju.errors import InputError
from leiju.interfaces.language_model import LLM_KIND, LanguageModel
from leiju.messages import Audience, Message, format_stored_text, get_audience
from leiju.result.creation import deserialize_result
from leiju.storage.run_files import STATE_FILE, SUMMARY_FILE, render_run_files
from leiju_services.caches import clear_memoized_results, use_job_cache
from leiju_services.errors import ConflictError
from leiju_services.jobs.revisions import RevisionStore
from leiju_services.jobs.service import JobService
from leiju_services.results.edits import Edit
from leiju_services.results.loaded_result import LoadedResult
from leiju_services.results.schemas import Summary
from leiju_services.store.documents import Document

_MAX_CACHED_RESULTS, _MAX_CACHED_BYTES = 16, 256 * 2**20
_DEFAULT_AUDIENCE = Audience("en", "rest")
MAX_RETAINED_REVISIONS = 10
"""Older revisions only serve downloads that began before an edit; undo does not read them."""


class EditKey(Document):
    """The first use of an idempotency key."""

    model_config = ConfigDict(serialize_by_alias=True)

    edit_digest: str
    base_revision: int = Field(alias="seen")
    """The revision that was current at the first use."""


class ResultService:
    """Reads the current revision number from the store on each call, so all gateways agree."""

    def __init__(self, job_service: JobService) -> None:
        self._job_service = job_service
        self._cache: OrderedDict[str, LoadedResult] = OrderedDict()
        self._job_locks: WeakValueDictionary[tuple[str, str], threading.Lock] = (
            WeakValueDictionary()
        )
        self._lock = threading.Lock()

    def read_summary(self, job_id: str, revision: int | None = None) -> Summary:
        """Return the summary of `revision` (default: current), with notes for the audience."""
        revisions = self._job_service.get_revisions(job_id)
        revision = revision or revisions.get_current_number()
        fields = json.loads(revisions.read_file(revision, SUMMARY_FILE))
        # The file has only the English wording. The codes are in the state, which is slow to load.
        if fields["notes"] and get_audience() != _DEFAULT_AUDIENCE:
            notes = self.open_result(job_id).result.notes
            messages_by_text = {format_stored_text(note): note for note in notes}
            fields["notes"] = [messages_by_text.get(text, text) for text in fields["notes"]]
        return Summary(revision=revision, **fields)

    def open_result(self, job_id: str) -> LoadedResult:
        """Return the current revision."""
        # A cache hit costs one store read. A deleted job has revision 0, so it always misses.
        revision = self._job_service.repository.get_revisions(job_id).get_current_number()
        with self._get_job_lock(job_id, "open"):
            loaded = self._cache.get(job_id)
            if loaded is None or not 0 < revision <= loaded.revision:
                self.evict_result(job_id)
                loaded = self._load_result(job_id)
            self._cache_result(job_id, loaded)
        return loaded

    def edit_result(self, job_id: str, edit: Edit, idempotency_key: str | None = None) -> Summary:
        """Commit `edit`. If another gateway commits first, retry on the new revision."""
        revisions = self._job_service.get_revisions(job_id)
        key_digest = _hash_text(idempotency_key) if idempotency_key else None
        with (
            self._get_job_lock(job_id, "edit"),
            use_job_cache(self._job_service.repository.store, job_id),
        ):
            while True:
                loaded = self.open_result(job_id)
                if key_digest and (
                    duplicate_revision := self._find_duplicate_edit(
                        job_id, revisions, key_digest, edit, loaded.revision
                    )
                ):
                    return self.read_summary(job_id, duplicate_revision)
                if self._commit_edit(job_id, revisions, loaded, edit, key_digest):
                    return self.read_summary(job_id, loaded.revision + 1)

    def evict_result(self, job_id: str) -> None:
        """Remove a job's result and memoized texts from memory."""
        with self._lock:
            if self._cache.pop(job_id, None):
                clear_memoized_results()

    def evict_deleted_results(self) -> None:
        """Evict the results of jobs that any gateway or the retention policy has deleted."""
        with self._lock:
            job_ids = list(self._cache)
        for job_id in self._job_service.repository.find_deleted(job_ids):
            self.evict_result(job_id)

    def _load_result(self, job_id: str) -> LoadedResult:
        revisions = self._job_service.get_revisions(job_id)
        state = revisions.read_file(revision := revisions.get_current_number(), STATE_FILE)
        knowledge = partial(
            self._job_service.knowledge_cache.open_references,
            self._job_service.repository.read_manifest(job_id).knowledge,
        )
        return LoadedResult(
            revision, deserialize_result(state), knowledge, self._open_llm, len(state)
        )

    def _open_llm(self, name: str) -> LanguageModel:
        references = self._job_service.knowledge_registry.resolve_names({LLM_KIND: name})
        knowledge = self._job_service.knowledge_cache.open_references(references)
        return cast("LanguageModel", knowledge[LLM_KIND])

    def _commit_edit(
        self,
        job_id: str,
        revisions: RevisionStore,
        loaded: LoadedResult,
        edit: Edit,
        key_digest: str | None,
    ) -> bool:
        if edit.revision not in (None, loaded.revision):
            raise ConflictError(
                Message(
                    "results-stale-revision", current=loaded.revision, expected=edit.revision or 0
                )
            )
        result = edit.apply_edit(loaded)
        files = render_run_files(result)
        is_committed = revisions.commit_revision(files, loaded.revision, key_digest)
        # Remove the new files if the job was deleted concurrently.
        self._job_service.repository.clean_up_job(job_id)
        if is_committed:
            self._cache_result(job_id, loaded.create_next_revision(result, len(files[STATE_FILE])))
            revisions.delete_files(loaded.revision + 1 - MAX_RETAINED_REVISIONS)
        return is_committed

    def _find_duplicate_edit(
        self,
        job_id: str,
        revisions: RevisionStore,
        key_digest: str,
        edit: Edit,
        current_revision: int,
    ) -> int | None:
        """Return the revision that an earlier request with `key_digest` created, if any."""
        store = self._job_service.repository.store
        object_key = f"jobs/{job_id}/edit-keys/{key_digest}"
        new_record = EditKey(
            edit_digest=_hash_text(json.dumps(edit.model_dump())), seen=current_revision
        )
        if store.create_object(object_key, new_record.to_bytes()):
            return None
        first_record = EditKey.from_store(store, object_key) or new_record
        if first_record.edit_digest != new_record.edit_digest:
            raise InputError(Message("results-key-reused"))
        later_revisions = range(first_record.base_revision + 1, current_revision + 1)
        return next(
            (
                number
                for number in later_revisions
                if revisions.get_idempotency_key(number) == key_digest
            ),
            None,
        )

    def _cache_result(self, job_id: str, loaded: LoadedResult) -> None:
        with self._lock:
            self._cache[job_id] = loaded
            self._cache.move_to_end(job_id)
            while len(self._cache) > _MAX_CACHED_RESULTS or (
                len(self._cache) > 1
                and sum(cached.size_bytes for cached in self._cache.values()) > _MAX_CACHED_BYTES
            ):
                self._cache.popitem(last=False)
                clear_memoized_results()

    def _get_job_lock(self, job_id: str, purpose: str) -> threading.Lock:
        with self._lock:
            return self._job_locks.setdefault((job_id, purpose), threading.Lock())


def _hash_text(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
