import httpx
import pytest

from leiju.http_retry import MAX_ATTEMPTS, TransientError, send_with_retries


def send_script(*outcomes, **options):
    """Return the final response and the delays, given each attempt's response or error."""
    remaining, delays = list(outcomes), []

    def send_request():
        if isinstance(outcome := remaining.pop(0), Exception):
            raise outcome
        return outcome

    return send_with_retries(send_request, sleep=delays.append, **options), delays


def test_backs_off_exponentially_unless_the_response_names_a_delay():
    throttled = httpx.Response(429, headers={"Retry-After": "7"})
    outcomes = httpx.ReadError("reset"), throttled, httpx.Response(503), httpx.Response(200)
    response, delays = send_script(*outcomes)
    assert (response.status_code, delays) == (200, [1, 7, 4])


def test_a_client_error_is_returned_at_once():
    response, delays = send_script(httpx.Response(400))
    assert (response.status_code, delays) == (400, [])


def test_gives_up_after_the_last_attempt():
    with pytest.raises(TransientError, match=f"attempt {MAX_ATTEMPTS} ended with HTTP 503"):
        send_script(*[httpx.Response(503)] * MAX_ATTEMPTS)


def test_gives_up_when_asked_to_wait_too_long():
    with pytest.raises(TransientError, match="pause of 3,600 s"):
        send_script(httpx.Response(429, headers={"Retry-After": "3600"}))


def test_a_timeout_replaces_the_attempt_limit():
    outcomes = *[httpx.Response(503)] * 20, httpx.Response(200)
    _, delays = send_script(*outcomes, timeout_seconds=60, max_backoff_seconds=0.5)
    assert delays == [0.5] * 20
