"""A store in a local or network directory."""

import contextlib
import os
import shutil
import uuid
from collections.abc import Sequence
from pathlib import Path

from leiju.filesystem.atomic import create_file, sync_directory


class FileSystemStore:
    """Publishes each object with a hard link, which is atomic and fails if the key exists."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self.location = str(root)

    def read_object(self, key: str) -> bytes | None:
        try:
            return (self._root / key).read_bytes()
        except FileNotFoundError:
            return None

    def read_objects(self, keys: Sequence[str]) -> list[bytes | None]:
        return list(map(self.read_object, keys))

    def create_object(self, key: str, content: bytes | Path, *, durable: bool = True) -> bool:
        path = self._root / key
        self._create_directory(path.parent, durable)
        temporary_path = path.with_name(f".{uuid.uuid4().hex}")
        try:
            if isinstance(content, Path):
                _copy_file(content, temporary_path, durable)
            else:
                create_file(temporary_path, content, None, durable=durable)
            os.link(temporary_path, path)
        except FileExistsError:
            return False
        finally:
            temporary_path.unlink(missing_ok=True)
        if durable:
            sync_directory(path.parent)
        return True

    def download_object(self, key: str, target: Path) -> None:
        try:
            os.link(self._root / key, target)
        except OSError:
            shutil.copyfile(self._root / key, target)

    def list_names(self, key_prefix: str) -> list[str]:
        try:
            with os.scandir(self._root / key_prefix) as entries:
                return sorted(entry.name for entry in entries if not entry.name.startswith("."))
        except FileNotFoundError:
            return []

    def delete_objects(self, key: str) -> None:
        path = self._root / key
        if path.is_dir():
            # Other processes may be deleting or writing here. The reconciler deletes the rest.
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)

    def _create_directory(self, directory: Path, durable: bool) -> None:
        if directory.is_dir():
            return
        self._create_directory(directory.parent, durable)
        with contextlib.suppress(FileExistsError):
            directory.mkdir(mode=0o700 if directory == self._root else 0o777)
        if durable:
            sync_directory(directory.parent)


def _copy_file(source: Path, target: Path, durable: bool) -> None:
    shutil.copyfile(source, target)
    if durable:
        with target.open("rb+") as file:
            os.fsync(file.fileno())
