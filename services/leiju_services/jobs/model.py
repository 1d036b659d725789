"""The stored documents of a job. docs/services.md describes the key layout."""

import secrets
import time
from datetime import UTC, datetime
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue

from leiju.corpus.table import Corpus, Table
from leiju.messages import (
    Message,
    decode_message,
    decode_messages,
    encode_message,
    encode_messages,
    format_stored_text,
)
from leiju.messages.message import StoredMessage
from leiju_services.knowledge.cache import KnowledgeReference
from leiju_services.store.documents import Document

ID_PATTERN = "^[0-9a-f]{32}$"
TerminalState = Literal["succeeded", "failed", "cancelled"]


def generate_job_id() -> str:
    """Return an unguessable id: a 48-bit timestamp in milliseconds, then 80 random bits."""
    return f"{time.time_ns() // 10**6:012x}{secrets.token_hex(10)}"


def get_creation_time(job_id: str) -> datetime:
    """Return the timestamp in `job_id`."""
    return datetime.fromtimestamp(int(job_id[:12], 16) / 1000, UTC)


class Manifest(Document):
    """A job's metadata. The job exists once this is stored. Every status request reads it."""

    id: Annotated[str, Field(alias="id")]
    method: Annotated[str, Field(alias="method")]
    record_count: Annotated[int, Field(alias="records")]
    character_count: Annotated[int, Field(alias="characters")]
    max_shard_characters: Annotated[int, Field(alias="shard_characters")]
    knowledge: Annotated[tuple[KnowledgeReference, ...], Field(alias="knowledge")] = ()
    idempotency_key: Annotated[str | None, Field(alias="idempotency_key")] = None
    """The SHA-256 of the submission's `Idempotency-Key`."""
    request_digest: Annotated[str | None, Field(alias="request_digest")] = None
    name: Annotated[str | None, Field(alias="name")] = None
    base_job_id: Annotated[str | None, Field(alias="base_job")] = None
    """The job whose result this one appends its input to."""


class StoredSettings(Document):
    """A job's settings, as `encode_settings` returns them."""

    settings: Annotated[dict[str, JsonValue], Field(alias="settings")]


class StoredInput(Document):
    """The parsed records, stored so that a later release's parsers cannot change a job."""

    columns: Annotated[list[tuple[str, list[str]]], Field(alias="columns")]
    row_numbers: Annotated[list[int], Field(alias="rows")]
    text_columns: Annotated[tuple[str, ...], Field(alias="text_columns")]
    texts: Annotated[list[str] | None, Field(alias="texts")]
    """None if they equal the first text column."""
    notes: Annotated[tuple[str, ...], Field(alias="notes")]
    note_messages: Annotated[list[StoredMessage | None] | None, Field(alias="note_messages")] = None

    @classmethod
    def from_corpus(cls, corpus: Corpus) -> Self:
        columns = corpus.table.columns
        return cls(
            columns=list(columns.items()),
            row_numbers=corpus.table.rows,
            text_columns=corpus.text_columns,
            texts=None if corpus.texts == columns[corpus.text_columns[0]] else corpus.texts,
            notes=tuple(map(format_stored_text, corpus.notes)),
            note_messages=encode_messages(corpus.notes),
        )

    def to_corpus(self) -> Corpus:
        table = Table(dict(self.columns), self.row_numbers)
        texts = table.columns[self.text_columns[0]] if self.texts is None else self.texts
        notes = decode_messages(self.notes, self.note_messages)
        return Corpus(table, self.text_columns, texts, notes)


class JobOutcome(Document):
    """A job's terminal state. Only the first outcome that is stored takes effect."""

    state: Annotated[TerminalState, Field(alias="state")]
    finished_at: Annotated[datetime | None, Field(alias="finished")]
    error: Annotated[str | None, Field(alias="error")] = None
    error_message: Annotated[StoredMessage | None, Field(alias="error_message")] = None
    """The code and parameters of `error`."""
    is_input_error: Annotated[bool, Field(alias="bad_input")] = False

    @classmethod
    def from_state(
        cls, state: TerminalState, error: str | None = None, *, is_input_error: bool = False
    ) -> Self:
        return cls(
            state=state,
            finished_at=datetime.now(UTC),
            error=error and format_stored_text(error),
            error_message=encode_message(error) if error else None,
            is_input_error=is_input_error,
        )

    def decode_error(self) -> str | None:
        """Return `error` as a `Message`, if it was stored with a code."""
        return self.error and decode_message(self.error, self.error_message)


DISK_FULL_OUTCOME = JobOutcome.from_state("failed", Message("gateway-job-disk-full")).model_copy(
    update={"finished_at": None}
)
"""Stored as an empty file, which can be created on a full disk."""
