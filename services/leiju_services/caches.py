"""Data derived from jobs and knowledge on this machine, partitioned so that it can be deleted."""

import hashlib
import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Literal

from leiju.cache import get_cache_directory
from leiju.cache_scope import use_cache_directory
from leiju_services.store import Store

type OwnerType = Literal["jobs", "knowledge"]

PURGE_INTERVAL_SECONDS = 2


def get_store_cache_directory(store: Store, owner_type: OwnerType) -> Path:
    """Return the directory that has a subdirectory for each job id or content digest."""
    # Several stores may share one cache, and each purges only its own entries.
    store_id = hashlib.sha256(store.location.encode()).hexdigest()[:16]
    with use_cache_directory(None):
        return get_cache_directory("stores") / store_id / owner_type


def use_job_cache(store: Store, job_id: str) -> AbstractContextManager[None]:
    """Cache vectors, fetched entries and the like in a directory that is deleted with the job."""
    return use_cache_directory(get_store_cache_directory(store, "jobs") / job_id)


def purge_directories(
    store: Store, owner_type: OwnerType, find_deleted: Callable[[Sequence[str]], set[str]]
) -> None:
    """Remove the cache directories whose owners `find_deleted` selects."""
    parent = get_store_cache_directory(store, owner_type)
    if owners := [path.name for path in parent.glob("*")]:
        for owner in find_deleted(owners):
            # Another process may be removing or writing it. The next purge removes the remainder.
            shutil.rmtree(parent / owner, ignore_errors=True)


def clear_memoized_results() -> None:
    """Clear the module-level LRU caches of the library and plugins, which are keyed by user data.

    Unbounded caches hold only Leiju's own resources, such as dictionaries, and are kept.
    """
    for name, module in sys.modules.copy().items():
        if name.startswith(("leiju.", "leiju_plugins.")):
            for value in vars(module).copy().values():
                if hasattr(type(value), "cache_clear") and value.cache_info().maxsize:
                    value.cache_clear()
