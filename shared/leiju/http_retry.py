"""The retry policy of every HTTP client."""

import contextlib
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime

import httpx
import socksio
import tenacity

from leiju.errors import LocalizedError
from leiju.messages import Message

MAX_ATTEMPTS = 6
MAX_DELAY_SECONDS = 300
# httpx does not wrap the error of a SOCKS proxy that drops the connection.
_TRANSPORT_ERRORS = (httpx.RequestError, socksio.ProtocolError)


class TransientError(LocalizedError, ConnectionError):
    """A service is unavailable or overloaded. The input is valid, so a later attempt may work."""

    response: httpx.Response | None = None
    """The last response, if `send_with_retries` received one."""


def is_retryable_response(response: httpx.Response) -> bool:
    return response.status_code == httpx.codes.TOO_MANY_REQUESTS or response.is_server_error


def send_with_retries(
    send_request: Callable[[], httpx.Response],
    *,
    is_retryable: Callable[[httpx.Response], bool] = is_retryable_response,
    sleep: Callable[[float], object] = time.sleep,
    timeout_seconds: float | None = None,
    max_backoff_seconds: float = MAX_DELAY_SECONDS,
) -> httpx.Response:
    """Return the first response that is not `is_retryable`, or raise `TransientError`.

    A transport error is retried too. The delay is the response's `Retry-After`, or else 1, 2, 4, …
    seconds up to `max_backoff_seconds`. It gives up after `MAX_ATTEMPTS`, or `timeout_seconds`
    if that is set, and when `Retry-After` exceeds `MAX_DELAY_SECONDS`.
    """
    backoff = tenacity.wait_exponential(max=max_backoff_seconds)

    def compute_delay(state: tenacity.RetryCallState) -> float:
        response = _get_response(state)
        retry_after = None if response is None else _parse_retry_after(response)
        return backoff(state) if retry_after is None else retry_after

    def raise_transient_error(state: tenacity.RetryCallState) -> httpx.Response:
        response, error = _get_response(state), state.outcome.exception() if state.outcome else None
        cause = type(error).__name__ if response is None else f"HTTP {response.status_code}"
        delay = compute_delay(state)
        transient_error = TransientError(
            Message(
                "endpoint-last-attempt",
                number=state.attempt_number,
                reason=cause,
                pause=round(delay) if delay > MAX_DELAY_SECONDS else 0,
            )
        )
        transient_error.response = response
        raise transient_error from error

    stop_limit = (
        tenacity.stop_after_attempt(MAX_ATTEMPTS)
        if timeout_seconds is None
        else tenacity.stop_after_delay(timeout_seconds)
    )
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(_TRANSPORT_ERRORS)
        | tenacity.retry_if_result(is_retryable),
        wait=compute_delay,
        stop=lambda state: stop_limit(state) or compute_delay(state) > MAX_DELAY_SECONDS,
        sleep=sleep,  # type: ignore[arg-type]
        retry_error_callback=raise_transient_error,
    )
    return retrying(send_request)


def call_with_retries[T](function: Callable[[], T], *, max_backoff_seconds: float) -> T:
    """Retry `function` while it raises `TransientError`. For clients that are not httpx's."""
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(TransientError),
        wait=tenacity.wait_random_exponential(max=max_backoff_seconds),
        stop=tenacity.stop_after_attempt(MAX_ATTEMPTS),
        reraise=True,
    )
    return retrying(function)


def _get_response(state: tenacity.RetryCallState) -> httpx.Response | None:
    return state.outcome.result() if state.outcome and not state.outcome.failed else None


def _parse_retry_after(response: httpx.Response) -> float | None:
    """Return the seconds of a `Retry-After` header, which is a number or a date."""
    value = response.headers.get("Retry-After", "")
    with contextlib.suppress(ValueError):
        if value.isdigit():
            return int(value)
        return max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
    return None
