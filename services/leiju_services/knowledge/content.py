"""Content-addressed files and directories in the store, and their local copies."""

import hashlib
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from filelock import FileLock
from pydantic import Field

from leiju.cache import create_cache_directory
from leiju.errors import InputError
from leiju.filesystem.atomic import INTERNAL_PREFIX, populate_directory
from leiju.messages import Message
from leiju_services.caches import get_store_cache_directory
from leiju_services.store import Store
from leiju_services.store.documents import Document


class Content(Document):
    """The index of a file or directory. It keeps names, since a source may depend on a suffix."""

    root: Annotated[str, Field(alias="root")]
    digest_by_path: Annotated[dict[str, str], Field(alias="files")]
    """The SHA-256 of each file, by its path. Every path starts with `root`."""
    size_bytes: Annotated[int, Field(alias="size")]

    @property
    def digest(self) -> str:
        listing = "".join(
            f"{digest} {path}\0" for path, digest in sorted(self.digest_by_path.items())
        )
        return hashlib.sha256(listing.encode()).hexdigest()


def describe_content(path: Path) -> Content:
    """Hash the file at `path`, or every file under it."""
    files = sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]
    digests = {file.relative_to(path.parent).as_posix(): _hash_file(file) for file in files}
    return Content(
        root=path.name,
        digest_by_path=digests,
        size_bytes=sum(file.stat().st_size for file in files),
    )


def publish_content(store: Store, path: Path) -> Content:
    """Copy the file or directory at `path` to the store, skipping files that it already has."""
    content = describe_content(path)
    # An interrupted deletion may have left the index without its files.
    stored_digests = set(store.list_names("knowledge/files"))
    for name, digest in content.digest_by_path.items():
        if digest not in stored_digests:
            store.create_object(f"knowledge/files/{digest}", path.parent / name)
    if store.read_object(_get_index_key(content.digest)) is None:
        store.create_object(_get_index_key(content.digest), content.to_bytes())
    return content


def delete_content(store: Store, digest: str) -> None:
    """Delete the content `digest` and the files that no other content shares. Idempotent."""
    if (content := Content.from_store(store, _get_index_key(digest))) is None:
        return
    other_indexes = store.read_objects(list(map(_get_index_key, _list_digests(store) - {digest})))
    shared_digests = {
        file_digest
        for index in filter(None, other_indexes)
        for file_digest in Content.from_bytes(index).digest_by_path.values()
    }
    for file_digest in set(content.digest_by_path.values()) - shared_digests:
        store.delete_objects(f"knowledge/files/{file_digest}")
    store.delete_objects(_get_index_key(digest))


def find_deleted_contents(store: Store, digests: Sequence[str]) -> set[str]:
    """Return those of `digests` that the store no longer has."""
    return set(digests) - _list_digests(store)


def fetch_content(store: Store, digest: str) -> Path:
    """Return the path of the local copy of `digest`, downloading it once per machine."""
    content = Content.from_store(store, _get_index_key(digest))
    if content is None:
        raise InputError(Message("knowledge-content-missing"))
    directory = get_store_cache_directory(store, "knowledge") / digest / "content"
    create_cache_directory(directory.parent)
    with FileLock(directory.with_suffix(".lock")):
        if not directory.exists():
            for abandoned_download in directory.parent.glob(f"{INTERNAL_PREFIX}*"):
                shutil.rmtree(abandoned_download)
            with populate_directory(directory, content.root) as temporary_directory:
                _download_files(store, content, temporary_directory)
    return directory / content.root


def _download_files(store: Store, content: Content, directory: Path) -> None:
    for name, digest in content.digest_by_path.items():
        target = directory / name
        target.parent.mkdir(parents=True, exist_ok=True)
        store.download_object(f"knowledge/files/{digest}", target)
        if _hash_file(target) != digest:
            raise InputError(Message("knowledge-content-damaged", name=name))


def _list_digests(store: Store) -> set[str]:
    return {name.removesuffix(".json") for name in store.list_names("knowledge/contents")}


def _get_index_key(digest: str) -> str:
    return f"knowledge/contents/{digest}.json"


def _hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
