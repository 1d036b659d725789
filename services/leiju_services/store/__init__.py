"""The object store for jobs and knowledge: a directory or an S3 bucket."""

import uuid
from pathlib import Path

from leiju.errors import InputError
from leiju.messages import Message
from leiju_services.store.base import Store, is_storage_full
from leiju_services.store.filesystem import FileSystemStore

__all__ = ["Store", "check_store", "is_storage_full", "open_store"]


def open_store(location: str) -> Store:
    """Return the store at a path or an `s3://bucket/prefix` URL."""
    if location.startswith("s3://"):
        from leiju_services.store.s3 import S3Store

        return S3Store(location)
    if "://" in location:
        raise InputError(Message("operator-invalid-store", location=location))
    return FileSystemStore(Path(location).expanduser().resolve())


def check_store(store: Store) -> None:
    """Raise `InputError` unless `store` is writable and rejects a second write to a key."""
    key = f"probes/{uuid.uuid4().hex}"
    try:
        created = [store.create_object(key, b"probe") for _ in range(2)]
        store.delete_objects(key)
    except OSError as error:
        if is_storage_full(error):
            return  # The gateway must start, so that users can delete jobs to free space.
        raise _create_store_error(
            store, Message("operator-store-not-writable", reason=error)
        ) from error
    if created != [True, False]:
        raise _create_store_error(store, Message("operator-store-unconditional"))


def _create_store_error(store: Store, problem: str) -> InputError:
    remedy = Message("operator-check-directory")
    if store.location.startswith("s3://"):
        from leiju_services.store.s3 import S3Store

        remedy = Message("operator-check-bucket")
        if isinstance(store, S3Store) and (provider := store.find_incompatible_provider()):
            remedy = Message("operator-incompatible-provider", provider=provider)
    return InputError(
        Message("operator-unusable-store", location=store.location, problem=problem, remedy=remedy)
    )
