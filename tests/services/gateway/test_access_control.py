import asyncio

import httpx
import pytest
from starlette.responses import Response

from leiju_services.gateway.access_control import AccessControlMiddleware
from leiju_services.gateway.config import Config
from tests.services.samples import FEW

AUTHORIZATION = {"Authorization": "Bearer secret"}


def get_status_code(headers, path="/v1/jobs", **config):
    middleware = AccessControlMiddleware(Response("ok"), Config(store="", **config))
    client = httpx.AsyncClient(transport=httpx.ASGITransport(middleware))
    return asyncio.run(client.get(f"http://127.0.0.1:8000{path}", headers=headers)).status_code


@pytest.mark.parametrize(
    ("headers", "expected_status"),
    [
        ({}, 200),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Host": "other.example:8000", "Origin": "http://other.example:8000"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}, 403),
    ],
)
def test_cross_origin_requests_are_rejected(headers, expected_status):
    assert get_status_code(headers) == expected_status


def test_a_key_protects_the_api_and_metrics_but_not_health():
    assert (
        get_status_code({}, api_key="secret")
        == get_status_code({}, "/metrics", api_key="secret")
        == 401
    )
    assert get_status_code({"Authorization": "Bearer other"}, api_key="secret") == 401
    assert (
        get_status_code(AUTHORIZATION, api_key="secret")
        == get_status_code({}, "/healthz", api_key="secret")
        == 200
    )


def test_with_a_key_any_host_is_served_unless_some_are_listed():
    headers = AUTHORIZATION | {"Host": "leiju.example"}
    assert get_status_code(headers, api_key="secret") == 200
    assert get_status_code(headers, api_key="secret", allow_host=("leiju.example",)) == 200
    assert get_status_code(headers, api_key="secret", allow_host=("other.example",)) == 403


def test_the_gateway_applies_access_control(http):
    headers = {"Origin": "https://other.example"}
    assert http.post("/v1/jobs", json={"texts": FEW}, headers=headers).status_code == 403


def test_a_non_loopback_address_requires_a_key(harness):
    # The port is in use, so the server cannot listen even if the check fails.
    process = harness.run_command("serve", "--host", "0.0.0.0", "--port", harness.port)
    assert process.returncode == 2
    assert "LEIJU_API_KEY" in process.stderr
