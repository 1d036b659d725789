"""A store in an S3 bucket. The endpoint and credentials come from the usual `AWS_*` variables."""

import errno
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import fsspec

from leiju.errors import InputError
from leiju.http_client import is_local_url
from leiju.http_retry import TransientError, call_with_retries
from leiju.messages import Message

_MAX_CONCURRENT_READS = 10  # The size of botocore's connection pool.
_STORAGE_FULL_CODES = ("XMinioStorageFull", "QuotaExceeded", "InsufficientStorage")
# HTTP 409: another write to the key is in progress, and may yet fail.
_CONFLICT_CODES = ("ConditionalRequestConflict", "OperationAborted")
_INCOMPATIBLE_PROVIDERS = {"x-oss-request-id": "Aliyun OSS", "x-cos-request-id": "Tencent COS"}


class S3Store:
    """Creates objects with `If-None-Match: *`, so that only the first write to a key succeeds."""

    def __init__(self, url: str) -> None:
        self.location = url
        self._root = url.removeprefix("s3://").strip("/")
        endpoint = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL", "")
        try:
            self._filesystem = fsspec.filesystem(
                "s3",
                use_listings_cache=False,
                skip_instance_cache=True,
                max_concurrency=1,
                config_kwargs={"proxies": {}} if is_local_url(endpoint) else {},
            )
        except ImportError:
            raise InputError(Message("operator-s3-missing")) from None

    def read_object(self, key: str) -> bytes | None:
        try:
            with _translate_s3_errors():
                return bytes(self._filesystem.cat_file(f"{self._root}/{key}"))
        except FileNotFoundError:
            return None

    def read_objects(self, keys: Sequence[str]) -> list[bytes | None]:
        with ThreadPoolExecutor(_MAX_CONCURRENT_READS) as pool:
            return list(pool.map(self.read_object, keys))

    def create_object(self, key: str, content: bytes | Path, *, durable: bool = True) -> bool:
        def write_object() -> None:
            with _translate_s3_errors():
                if isinstance(content, Path):
                    self._filesystem.put_file(str(content), f"{self._root}/{key}", mode="create")
                else:
                    self._filesystem.pipe_file(f"{self._root}/{key}", content, mode="create")

        try:
            call_with_retries(write_object, max_backoff_seconds=1)
        except FileExistsError:
            return False
        return True

    def find_incompatible_provider(self) -> str | None:
        """Return the name of a provider without `If-None-Match`, from its response headers."""
        try:
            with _translate_s3_errors():
                self._filesystem.cat_file(f"{self._root}/probes/absent")
        except OSError as error:
            headers = _get_response(error).get("ResponseMetadata", {}).get("HTTPHeaders", {})
            return next((v for k, v in _INCOMPATIBLE_PROVIDERS.items() if k in headers), None)
        return None

    def download_object(self, key: str, target: Path) -> None:
        with _translate_s3_errors():
            self._filesystem.get_file(f"{self._root}/{key}", str(target))

    def list_names(self, key_prefix: str) -> list[str]:
        try:
            with _translate_s3_errors():
                paths = self._filesystem.ls(f"{self._root}/{key_prefix}", detail=False)
        except FileNotFoundError:
            return []
        return sorted(
            {path.removeprefix(f"{self._root}/{key_prefix}")[1:] for path in paths} - {""}
        )

    def delete_objects(self, key: str) -> None:
        with _translate_s3_errors():
            if paths := self._filesystem.find(f"{self._root}/{key}"):
                self._filesystem.rm(paths)


def _get_response(error: OSError) -> dict[str, Any]:
    return getattr(error.__cause__, "response", None) or {}


@contextmanager
def _translate_s3_errors() -> Iterator[None]:
    """Convert errors to `OSError`. s3fs does not convert connection and credential errors."""
    try:
        yield
    except OSError as error:
        code = _get_response(error).get("Error", {}).get("Code")
        if code == "PreconditionFailed":
            raise FileExistsError(errno.EEXIST, code) from error
        if code in _CONFLICT_CODES:
            raise TransientError(code) from error
        if code in _STORAGE_FULL_CODES:
            raise OSError(errno.ENOSPC, code) from error
        raise
    except Exception as error:
        raise ConnectionError(f"{type(error).__name__}: {error}") from error
