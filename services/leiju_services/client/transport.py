"""HTTP requests that outlast a gateway restart, and raise its problem documents as errors."""

from typing import Any

import httpx

from leiju.errors import InputError, LimitError, LocalizedError
from leiju.http_client import create_http_client
from leiju.http_retry import TransientError, send_with_retries
from leiju.messages import Message
from leiju_services.errors import ConflictError, NotFoundError, QueueFullError, ServiceError
from leiju_services.wording import build_audience_headers

_ERROR_TYPE_BY_STATUS: dict[int, type[LocalizedError]] = {
    404: NotFoundError,
    409: ConflictError,
    413: LimitError,
    429: QueueFullError,
}
RETRYABLE_STATUS_CODES = (502, 503, 504)
_MAX_BACKOFF_SECONDS = 0.5


class Transport:
    """Every request that goes through it must be idempotent."""

    def __init__(self, url: str, api_key: str | None, retry_timeout_seconds: float) -> None:
        try:
            address = httpx.URL(url.rstrip("/") + "/v1/")
        except httpx.InvalidURL:
            address = httpx.URL()
        if address.scheme not in ("http", "https") or not address.host:
            raise InputError(Message("cli-invalid-server", url=url))
        self._retry_timeout_seconds, self._has_responded = retry_timeout_seconds, False
        self.http = create_http_client(
            address,
            base_url=address,
            headers={b"Authorization": f"Bearer {api_key.strip()}".encode()} if api_key else {},
            timeout=httpx.Timeout(600, connect=10),
        )
        self.http.headers.update(build_audience_headers())

    def send_request(self, method: str, path: str, **arguments: Any) -> httpx.Response:
        """Return a successful response, retrying for up to `retry_timeout_seconds`."""

        def send_once() -> httpx.Response:
            try:
                response = self.http.request(method, path, **arguments)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                # An address that has never responded is more likely mistyped than restarting.
                if not self._has_responded:
                    raise TransientError(str(error)) from error
                raise
            self._has_responded = True
            return response

        try:
            response = send_with_retries(
                send_once,
                is_retryable=lambda response: response.status_code in RETRYABLE_STATUS_CODES,
                timeout_seconds=self._retry_timeout_seconds,
                max_backoff_seconds=_MAX_BACKOFF_SECONDS,
            )
        except TransientError as error:
            raise ServiceError(
                Message(
                    "cli-server-unreachable", host=self.http.base_url.netloc.decode(), reason=error
                )
            ) from error
        return _raise_for_problem(response)


def _raise_for_problem(response: httpx.Response) -> httpx.Response:
    if response.is_success:
        return response
    if response.headers.get("content-type") != "application/problem+json":
        raise ServiceError(Message("cli-not-a-gateway", status=response.status_code))
    error_type = _ERROR_TYPE_BY_STATUS.get(
        response.status_code, InputError if response.is_client_error else ServiceError
    )
    problem = response.json()
    raise error_type.from_worded_text(problem["detail"], problem.get("code"))
