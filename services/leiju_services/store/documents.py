"""JSON documents in a store, and pointers that are updated by conditional writes."""

import json
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field

from leiju.errors import InputError
from leiju.messages import Message
from leiju_services.store.base import Store

FORMAT_VERSION = 1


class Document(BaseModel):
    """A stored JSON object. Each field declares its stored key as an alias.

    Later releases may add fields with defaults. Any other change increments `FORMAT_VERSION`.
    """

    model_config = ConfigDict(frozen=True, validate_by_name=True, serialize_by_alias=True)

    format: Annotated[int, Field(alias="format")] = FORMAT_VERSION

    def to_bytes(self) -> bytes:
        """Serialize to JSON."""
        return self.model_dump_json().encode()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """Invert `to_bytes`, or raise `InputError` if `content` has a later format."""
        fields = json.loads(content)
        if fields["format"] > FORMAT_VERSION:
            raise InputError(Message("storage-later-store", format=fields["format"]))
        return cls.model_validate(fields, by_name=False)

    @classmethod
    def from_store(cls, store: Store, key: str) -> Self | None:
        """Return the document at `key`, or None if it does not exist."""
        content = store.read_object(key)
        return None if content is None else cls.from_bytes(content)


class VersionedPointer[D: Document]:
    """A sequence of write-once versions, of which the highest is current."""

    def __init__(self, store: Store, key_prefix: str, document_type: type[D]) -> None:
        self._store, self._key_prefix, self._document_type = store, key_prefix, document_type

    def get_version(self) -> int:
        """Return the current version, or 0 if there is none."""
        names = self._store.list_names(self._key_prefix)
        return int(names[-1].removesuffix(".json")) if names else 0

    def read_value(self, version: int) -> D | None:
        """Return the value of `version`, or None if it does not exist."""
        return self._document_type.from_store(self._store, self._get_version_key(version))

    def compare_and_set(self, expected_version: int, value: D) -> bool:
        """Make `value` current if `expected_version` still is. Return whether it succeeded."""
        return self._store.create_object(
            self._get_version_key(expected_version + 1), value.to_bytes()
        )

    def _get_version_key(self, version: int) -> str:
        return f"{self._key_prefix}/{version:08}.json"
