"""Send requests to one route of an OpenAI-compatible endpoint."""

import contextlib
import hashlib
import os
import re
import threading
import weakref
from collections.abc import Mapping
from typing import Any

import httpx

from leiju import InputError
from leiju.messages import Message
from leiju.toolkit.files import replace_surrogates
from leiju.toolkit.http import (
    TransientError,
    create_http_client,
    is_retryable_response,
    send_with_retries,
)
from leiju_plugins.endpoints.throttle import Throttle

# A server on a CPU queues concurrent requests, and answers the last one after minutes.
_TIMEOUT = httpx.Timeout(300, connect=15)
_MAX_REASON_LENGTH = 300
_REJECTION_STATUSES = (400, 413, 422)
# llama.cpp and Ollama report an oversized input with status 500.
_OVERSIZED_INPUT = re.compile(r"input.{0,40}(?:too (?:large|long)|exceeds)", re.IGNORECASE)
_MESSAGE_KEYS = ("error", "message", "detail", "msg")


class RejectedRequestError(InputError):
    """The service rejected the request body. A smaller or simpler one may be accepted."""


class EndpointClient:
    """A thread-safe client for `route` of the endpoint that `location` names as `URL#MODEL`."""

    def __init__(self, location: str, route: str, label_code: str, key_variable: str) -> None:
        address, _, self.model_name = location.partition("#")
        base_url, separator, query = address.partition("?")
        self._url = base_url.rstrip("/").removesuffix(route) + route + separator + query
        if not (self.model_name and _is_http_url(self._url)):
            raise InputError(Message("endpoint-invalid-location", label=Message(label_code)))
        self.fingerprint = hashlib.sha256(f"{self._url}#{self.model_name}".encode()).hexdigest()
        self._label_code, self._key_variable = label_code, key_variable
        self._key = os.environ.get(key_variable, "").strip()
        if not re.fullmatch(r"[!-~]*", self._key):
            raise InputError(Message("endpoint-invalid-key", variable=key_variable))
        self._throttle = Throttle()
        self._has_responded = False
        self._http_client: httpx.Client | None = None
        self._lock = threading.Lock()

    def post_json(self, body: Mapping[str, Any]) -> bytes:
        """Send `body` with the model's name, and return the content of a successful response.

        Raise `TransientError` for an outage, and `InputError` for a refusal.
        """
        try:
            response = send_with_retries(
                lambda: self._send_request(body),
                is_retryable=lambda response: (
                    is_retryable_response(response) and not _is_rejection(response)
                ),
                sleep=self._throttle.back_off,
            )
        except TransientError as error:
            reason = self._quote_reason(error.response) if error.response is not None else ""
            raise TransientError(
                Message(
                    "endpoint-unavailable",
                    label=Message(self._label_code),
                    attempt=error,
                    reason=reason,
                    has_responded=self._has_responded,
                )
            ) from None
        if response.is_success:
            self._throttle.record_success()
            return response.content
        status = response.status_code
        remedy = "key" if status in (401, 403) else "none"
        if status in (404, 405) or response.is_redirect:
            remedy = "url"
        message = Message(
            "endpoint-refused",
            label=Message(self._label_code),
            status=status,
            reason=self._quote_reason(response),
            remedy=remedy,
            variable=self._key_variable,
        )
        raise (RejectedRequestError if _is_rejection(response) else InputError)(message)

    def _send_request(self, body: Mapping[str, Any]) -> httpx.Response:
        client = self._get_http_client()
        with self._throttle.acquire_slot():
            try:
                response = client.post(self._url, json={"model": self.model_name, **body})
            except httpx.ConnectError as error:
                # An endpoint that has never responded is more likely mistyped than restarting.
                if not self._has_responded:
                    raise TransientError(Message("endpoint-cannot-connect", reason=error)) from None
                raise
        self._has_responded = True
        return response

    def _get_http_client(self) -> httpx.Client:
        with self._lock:
            if self._http_client is None:
                headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
                self._http_client = create_http_client(self._url, headers=headers, timeout=_TIMEOUT)
                weakref.finalize(self, self._http_client.close)
            return self._http_client

    def _quote_reason(self, response: httpx.Response) -> str:
        """Return `: ` and the service's own message on one line, without the key."""
        reason: Any = response.text
        with contextlib.suppress(ValueError):
            reason = _find_message(response.json())
        text = replace_surrogates(str(reason))
        text = text.replace(self._key, "…") if self._key else text
        text = "".join(filter(str.isprintable, " ".join(text.split())))[:_MAX_REASON_LENGTH]
        return f": {text}" if text else ""


def _find_message(body: Any) -> Any:
    """Return the innermost value under `_MESSAGE_KEYS`, since each service nests it differently."""
    if isinstance(body, list) and body:
        return _find_message(body[0])
    if isinstance(body, dict):
        return next((_find_message(body[key]) for key in _MESSAGE_KEYS if body.get(key)), body)
    return body


def _is_rejection(response: httpx.Response) -> bool:
    return response.status_code in _REJECTION_STATUSES or (
        response.status_code == 500 and _OVERSIZED_INPUT.search(response.text) is not None
    )


def _is_http_url(url: str) -> bool:
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL:
        return False
    return parsed.scheme in ("http", "https") and bool(parsed.host)
