"""A job's result files. Each edit writes a new revision and advances the head pointer."""

import uuid
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from leiju.messages import Message
from leiju_services.errors import NotFoundError
from leiju_services.store import Store
from leiju_services.store.documents import Document, VersionedPointer


class Revision(Document):
    """One version of a run directory. `key_prefix` is relative to the job's `result/`."""

    key_prefix: Annotated[str, Field(alias="folder")]
    file_names: Annotated[list[str], Field(alias="files")]
    idempotency_key: Annotated[str | None, Field(alias="idempotency_key")] = None
    """The hash of the `Idempotency-Key` of the edit that created it."""


class RevisionStore:
    """The revisions of one job. Revision 1 is the unedited result."""

    def __init__(self, store: Store, job_id: str) -> None:
        self._store = store
        self._key_prefix = f"jobs/{job_id}/result"
        self._head = VersionedPointer(store, f"{self._key_prefix}/head", Revision)

    def get_current_number(self) -> int:
        """Return the number of the newest revision, or 0."""
        return self._head.get_version()

    def commit_revision(
        self, files: Mapping[str, bytes], expected_revision: int, key: str | None = None
    ) -> bool:
        """Store `files` as revision `expected_revision + 1`. Return False if that exists."""
        revision = Revision(
            key_prefix=uuid.uuid4().hex, file_names=sorted(files), idempotency_key=key
        )
        for name, content in files.items():
            self._store.create_object(f"{self._key_prefix}/{revision.key_prefix}/{name}", content)
        # A write that is retried after a lost response finds its own value, and has succeeded.
        if (
            self._head.compare_and_set(expected_revision, revision)
            or self._head.read_value(expected_revision + 1) == revision
        ):
            return True
        self._store.delete_objects(f"{self._key_prefix}/{revision.key_prefix}")
        return False

    def list_files(self, number: int) -> list[str]:
        """Return the names of a revision's files."""
        return self._read_revision(number).file_names

    def read_file(self, number: int, name: str) -> bytes:
        """Return one file of a revision."""
        revision = self._read_revision(number)
        key = f"{self._key_prefix}/{revision.key_prefix}/{name}"
        if name not in revision.file_names:
            raise NotFoundError(Message("jobs-no-file", names=list(revision.file_names)))
        if (content := self._store.read_object(key)) is None:
            raise NotFoundError(Message("jobs-revision-expired", revision=str(number)))
        return content

    def get_idempotency_key(self, number: int) -> str | None:
        """Return the hashed idempotency key of revision `number`."""
        return self._read_revision(number).idempotency_key

    def delete_files(self, number: int) -> None:
        """Delete the files of revision `number`. The number is not reused."""
        if number > 0 and (revision := self._head.read_value(number)):
            self._store.delete_objects(f"{self._key_prefix}/{revision.key_prefix}")

    def delete_revisions(self) -> None:
        """Remove every revision."""
        self._store.delete_objects(self._key_prefix)

    def _read_revision(self, number: int) -> Revision:
        if (revision := self._head.read_value(number)) is None:
            raise NotFoundError(Message("jobs-no-revision", revision=str(number)))
        return revision
