"""The base of live sources: rate-limited requests, and a disk cache that lets a run resume."""

import contextlib
import hashlib
import json
import math
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx

from leiju import InputError, Message, RateLimiter
from leiju.toolkit.files import get_cache_directory, replace_surrogates, write_cache_file
from leiju.toolkit.http import (
    TransientError,
    create_http_client,
    is_retryable_response,
    send_with_retries,
)
from leiju_plugins.sources.entries.rate_limiter import FileRateLimiter

_CACHE_FORMAT = 1
_CACHE_TTL_SECONDS = 30 * 24 * 3600
_TIMEOUT_SECONDS = 30


@dataclass(frozen=True, repr=False)
class Service:
    """An external API. Its headers hold secrets, which no message may show."""

    url: str
    interval_seconds: float
    """The default number of seconds between requests."""
    headers: Mapping[str, str]
    secret: str
    is_busy: Callable[[Any], bool] = field(default=lambda reply: False)
    """Whether a parsed response body asks for a retry."""

    def __post_init__(self) -> None:
        with contextlib.suppress(httpx.InvalidURL):
            url = httpx.URL(self.url)
            if url.scheme in ("http", "https") and url.host and not (url.userinfo or url.query):
                return
        raise InputError(Message("entries-invalid-address"))

    @property
    def host(self) -> str:
        return httpx.URL(self.url).host

    @property
    def fingerprint(self) -> str:
        return _compute_digest(self.url)

    def create_error(self, reason: str, remedy: str) -> InputError:
        """Return an error that quotes the service, which may have quoted our headers."""
        quoted = " ".join(str(reason).replace(self.secret, "…").split())[:200]
        if quoted == reason:
            # Keep the code of a `Message`.
            quoted = reason
        return InputError(Message("entries-refused", host=self.host, reason=quoted, remedy=remedy))

    @contextlib.contextmanager
    def open_session(self, rate_limiter: RateLimiter | None) -> Iterator[Session]:
        with create_http_client(self.url, headers=self.headers, timeout=_TIMEOUT_SECONDS) as client:
            try:
                yield Session(self, client, rate_limiter or FileRateLimiter())
            except LookupError, TypeError, AttributeError:
                raise self.create_error(
                    Message("entries-unknown-reply"), Message("entries-check-address")
                ) from None


class Session:
    """One process's connection to a service."""

    def __init__(self, service: Service, client: httpx.Client, rate_limiter: RateLimiter) -> None:
        self._service, self._client, self._rate_limiter = service, client, rate_limiter
        self._interval_seconds = _get_request_interval(service.interval_seconds)

    def get_json(self, path: str, query: Mapping[str, str]) -> tuple[int, Any]:
        """Return the status and JSON body of the first response that is not retryable."""
        host = self._service.host
        host_key = _compute_digest(host)

        def send_once() -> httpx.Response:
            time.sleep(self._rate_limiter.reserve_slot(host_key, self._interval_seconds))
            return self._client.get(self._service.url + path, params=query)

        try:
            response = send_with_retries(
                send_once,
                is_retryable=lambda response: (
                    is_retryable_response(response) or self._service.is_busy(_parse_body(response))
                ),
                # Reserving the delay, instead of sleeping, also holds back every other worker.
                sleep=lambda seconds: self._rate_limiter.reserve_slot(host_key, float(seconds)),
            )
        except TransientError as error:
            raise TransientError(Message("entries-unavailable", host=host, reason=error)) from None
        return response.status_code, _parse_body(response)

    def fetch_with_cache(
        self,
        kind: str,
        keys: Iterable[str],
        fetch: Callable[[list[str]], list[Any]],
        batch_size: int,
    ) -> dict[str, Any]:
        """Return the value of each of `keys`, calling `fetch` on batches of those not cached."""
        directory = (
            get_cache_directory("entries") / f"{self._service.fingerprint}-{kind}-{_CACHE_FORMAT}"
        )
        paths = {key: directory / f"{_compute_digest(key)}.json" for key in keys}
        values = {
            key: entry[0] for key, path in paths.items() if (entry := _read_cache_entry(path))
        }
        missing_keys = [key for key in paths if key not in values]
        for start in range(0, len(missing_keys), batch_size):
            batch_keys = missing_keys[start : start + batch_size]
            for key, value in zip(batch_keys, fetch(batch_keys), strict=True):
                document = replace_surrogates(json.dumps([value], ensure_ascii=False))
                write_cache_file(paths[key], document.encode())
                values[key] = json.loads(document)[0]
        return values


def _read_cache_entry(path: Path) -> Any:
    with contextlib.suppress(OSError, ValueError):
        if time.time() - path.stat().st_mtime < _CACHE_TTL_SECONDS:
            return json.loads(path.read_bytes())
    return None


def _get_request_interval(default_seconds: float) -> float:
    if not (setting := os.environ.get("LEIJU_ENTRIES_PER_MINUTE")):
        return default_seconds
    with contextlib.suppress(ValueError):
        if 1 <= float(setting) < math.inf:
            return 60 / float(setting)
    raise InputError(Message("entries-invalid-rate"))


def _parse_body(response: httpx.Response) -> Any:
    with contextlib.suppress(ValueError):
        return response.json()
    return None


def _compute_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
