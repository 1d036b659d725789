"""The knowledge that a request may name: the operator's sources and users' uploads."""

import hashlib
import os
import shutil
import tempfile
import threading
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from leiju.cache_scope import use_cache_directory
from leiju.corpus.cells import format_value_list
from leiju.errors import InputError
from leiju.interfaces.method import NO_KNOWLEDGE
from leiju.interfaces.registry import get_installed_item, get_registry, open_knowledge
from leiju.messages import Message, get_error_message, replace_in_message
from leiju_services.caches import clear_memoized_results
from leiju_services.errors import ConflictError, NotFoundError
from leiju_services.knowledge.cache import KnowledgeReference
from leiju_services.knowledge.content import delete_content, describe_content, publish_content
from leiju_services.knowledge.names import build_default_name, check_name, sanitize_file_name
from leiju_services.store import Store
from leiju_services.store.documents import VersionedPointer

_NAMES_KEY_PREFIX = "knowledge/names"


class KnowledgeRegistry:
    """Only `register_source` accepts a path or URL, and no request can call it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._registered_sources: dict[tuple[str, str], KnowledgeReference] = {}
        self._lock = threading.Lock()

    def register_source(self, kind: str, name: str, location: str) -> None:
        """Register a snapshot of the file or directory at `location`, or else a source URL."""
        reference = KnowledgeReference(kind=kind, name=check_name(name), location=location)
        path = Path(os.path.abspath(location))  # noqa: PTH100 (does not resolve symlinks)
        if os.path.exists(path):  # noqa: PTH110 (a URL may exceed the path length limit)
            open_knowledge({kind: path})
            reference = self._publish_source(kind, name, path)
        else:
            open_knowledge({kind: location})
        self._registered_sources[kind, name] = reference

    def store_upload(
        self, kind: str, name: str | None, file_name: str, file: BinaryIO
    ) -> KnowledgeReference:
        """Validate and store `file`, and point `name` at it. Existing jobs are unaffected.

        If `name` is None, it is derived from the content, so no other upload is replaced.
        """
        get_installed_item(get_registry().sources, kind, "kind of knowledge")
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
            path = Path(directory, sanitize_file_name(file_name))
            with path.open("wb") as target:
                shutil.copyfileobj(file, target)
            if name is None:
                name = build_default_name(path.name, describe_content(path).digest)
            if (kind, check_name(name)) in self._registered_sources:
                raise ConflictError(Message("knowledge-name-offered", kind=kind, name=name))
            _validate_upload(kind, path)
            with self._lock:
                reference = self._publish_source(kind, name, path)
                pointer = self._get_pointer(_build_key(kind, name))
                while pointer.read_value(version := pointer.get_version()) != reference:
                    pointer.compare_and_set(version, reference)
        return reference

    def delete_upload(
        self, kind: str, name: str, references_by_job_id: Mapping[str, Sequence[KnowledgeReference]]
    ) -> None:
        """Delete every version of an upload, unless a job in `references_by_job_id` uses one."""
        key = _build_key(kind, name)
        with self._lock:
            if not (versions := self._read_versions(key)):
                if (kind, name) in self._registered_sources:
                    raise ConflictError(Message("knowledge-is-offer", name=name))
                raise NotFoundError(Message("knowledge-unknown-upload", name=f"{name!r:.110}"))
            if job_ids := [
                job_id
                for job_id, references in references_by_job_id.items()
                if set(references) & set(versions)
            ]:
                raise ConflictError(
                    Message("knowledge-in-use", name=name, jobs=format_value_list(job_ids))
                )
            other_keys = set(self._store.list_names(_NAMES_KEY_PREFIX)) - {key}
            other_references = chain(
                self.list_registered_sources(),
                *references_by_job_id.values(),
                *map(self._read_versions, other_keys),
            )
            for digest in {reference.digest for reference in versions} - {
                reference.digest for reference in other_references
            }:
                delete_content(self._store, str(digest))
            # Last, so that an interrupted deletion can be repeated.
            self._store.delete_objects(f"{_NAMES_KEY_PREFIX}/{key}")

    def resolve_names(self, names: Mapping[str, str]) -> list[KnowledgeReference]:
        """Return the current reference of each name. `names` maps a kind to a name."""
        return [self._resolve_name(kind, name) for kind, name in names.items()]

    def list_registered_sources(self) -> list[KnowledgeReference]:
        """Return the sources that the operator registered with `--offer`."""
        return list(self._registered_sources.values())

    def list_uploads(self) -> list[KnowledgeReference]:
        """Return the current version of each upload that no registered source shadows."""
        references = filter(
            None, map(self._read_current_reference, self._store.list_names(_NAMES_KEY_PREFIX))
        )
        return [
            reference
            for reference in references
            if (reference.kind, reference.name) not in self._registered_sources
        ]

    def _resolve_name(self, kind: str, name: str) -> KnowledgeReference:
        get_installed_item(get_registry().sources, kind, "kind of knowledge")
        if _is_disabling_name(kind, name):
            return KnowledgeReference(kind=kind, name=name, location=name)
        reference = self._registered_sources.get(
            (kind, check_name(name))
        ) or self._read_current_reference(_build_key(kind, name))
        if reference is None:
            raise InputError(Message("knowledge-unknown-name", kind=kind, name=name))
        return reference

    def _publish_source(self, kind: str, name: str, path: Path) -> KnowledgeReference:
        if _is_disabling_name(kind, name):
            raise InputError(Message("knowledge-reserved-name", name=name, kind=kind))
        content = publish_content(self._store, path)
        return KnowledgeReference(
            kind=kind, name=name, digest=content.digest, size=content.size_bytes
        )

    def _read_current_reference(self, key: str) -> KnowledgeReference | None:
        pointer = self._get_pointer(key)
        return pointer.read_value(pointer.get_version())

    def _read_versions(self, key: str) -> list[KnowledgeReference]:
        pointer = self._get_pointer(key)
        return list(filter(None, map(pointer.read_value, range(1, pointer.get_version() + 1))))

    def _get_pointer(self, key: str) -> VersionedPointer[KnowledgeReference]:
        return VersionedPointer(self._store, f"{_NAMES_KEY_PREFIX}/{key}", KnowledgeReference)


def _is_disabling_name(kind: str, name: str) -> bool:
    """Return whether `name` is `none`, and some method uses `kind` by default."""
    methods = get_registry().methods.values()
    return name == NO_KNOWLEDGE.fingerprint and any(kind in m.default_knowledge for m in methods)


def _validate_upload(kind: str, path: Path) -> None:
    """Open the file at `path`, and keep nothing that opening it caches."""
    try:
        with (
            tempfile.TemporaryDirectory(dir=path.parent, ignore_cleanup_errors=True) as cache,
            use_cache_directory(Path(cache)),
        ):
            open_knowledge({kind: path})
    except InputError as error:
        message = replace_in_message(get_error_message(error), f"{path.parent}{os.sep}", "")
        raise type(error)(message) from None
    finally:
        clear_memoized_results()


def _build_key(kind: str, name: str) -> str:
    """Return a hash, because file systems differ in valid characters and case sensitivity."""
    return hashlib.sha256(f"{kind}\0{name}".encode()).hexdigest()
