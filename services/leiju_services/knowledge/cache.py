"""An LRU cache of opened knowledge sources."""

import threading
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Annotated

from pydantic import Field

from leiju.cache_scope import use_cache_directory
from leiju.interfaces.context import Knowledge
from leiju.interfaces.registry import open_knowledge
from leiju_services.caches import (
    clear_memoized_results,
    get_store_cache_directory,
    purge_directories,
)
from leiju_services.knowledge.content import fetch_content, find_deleted_contents
from leiju_services.store import Store
from leiju_services.store.documents import Document

_MAX_CACHED_SOURCES = 8


class KnowledgeReference(Document):
    """A knowledge name resolved to a digest or URL. A job keeps it even if the name changes."""

    kind: Annotated[str, Field(alias="kind")]
    name: Annotated[str, Field(alias="name")]
    digest: Annotated[str | None, Field(alias="digest")] = None
    size: Annotated[int | None, Field(alias="size")] = None
    location: Annotated[str | None, Field(alias="location")] = None
    """The URL that the operator registered, if `digest` is None."""


class KnowledgeCache:
    """Opens each source once per process."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._open_cached_source = lru_cache(_MAX_CACHED_SOURCES)(self._open_source)
        self._locks: dict[str | None, threading.Lock] = {}
        self._opened_digests: set[str] = set()

    def open_references(self, references: Iterable[KnowledgeReference]) -> dict[str, Knowledge]:
        """Return the knowledge by kind, as `create_pipeline` takes it."""
        knowledge = {}
        for reference in references:
            with self._locks.setdefault(reference.digest, threading.Lock()):
                knowledge[reference.kind] = self._open_cached_source(
                    reference.kind, reference.digest, reference.location
                )
            if reference.digest:
                self._opened_digests.add(reference.digest)
        return knowledge

    def purge_deleted(self) -> None:
        """Remove deleted knowledge from this process's memory and this machine's disk."""
        find_deleted = partial(find_deleted_contents, self._store)
        if (digests := list(self._opened_digests)) and (deleted := find_deleted(digests)):
            self._opened_digests -= deleted
            self._open_cached_source.cache_clear()
            clear_memoized_results()
        purge_directories(self._store, "knowledge", find_deleted)

    def _open_source(self, kind: str, digest: str | None, location: str | None) -> Knowledge:
        if digest is None:
            return open_knowledge({kind: str(location)})[kind]
        path = fetch_content(self._store, digest)
        with use_cache_directory(
            get_store_cache_directory(self._store, "knowledge") / digest / "derived"
        ):
            return open_knowledge({kind: path})[kind]
