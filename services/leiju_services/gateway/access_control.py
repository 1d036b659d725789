"""Check each request's API key, host, origin and body size."""

import hmac
import ipaddress
import re

from fastapi import Response
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as AsgiMessage

from leiju.messages import Message
from leiju_services.gateway.config import Config
from leiju_services.gateway.problems import create_problem_response

_PROTECTED_PATH_PREFIXES = ("/v1/", "/metrics")


def is_loopback(host: str) -> bool:
    """Return whether `host` is a loopback address or `localhost`."""
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


class AccessControlMiddleware:
    """Rejects a request by its headers, and limits the body size while it is read."""

    def __init__(self, app: ASGIApp, config: Config) -> None:
        self._app, self._api_key = app, config.api_key
        self._allowed_hosts = {host.lower() for host in config.allow_host}
        self._max_bytes = config.max_upload_mb * 2**20
        self._too_large_message = Message("gateway-body-too-large", limit=config.max_upload_mb)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif error_response := self._check_request(scope["path"], Headers(scope=scope)):
            await error_response(scope, receive, send)
        else:
            await self._app(scope, self._limit_body_size(receive), send)

    def _check_request(self, path: str, headers: Headers) -> Response | None:
        host = headers.get("host", "").lower()
        if not self._is_allowed_host(re.sub(r":\d+$", "", host)):
            return create_problem_response(403, Message("gateway-host-not-allowed"))
        if _is_cross_origin(headers, host):
            return create_problem_response(403, Message("gateway-cross-origin"))
        if (
            self._api_key
            and path.startswith(_PROTECTED_PATH_PREFIXES)
            and not _has_valid_key(headers, self._api_key)
        ):
            detail = Message("gateway-unauthorized")
            return create_problem_response(401, detail, {"WWW-Authenticate": "Bearer"})
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > self._max_bytes:
            return create_problem_response(413, self._too_large_message)
        return None

    def _is_allowed_host(self, name: str) -> bool:
        # The Host check prevents DNS rebinding. An API key does too, so with a key and no --allow-
        # host, any host is accepted.
        return (
            is_loopback(name)
            or name in self._allowed_hosts
            or bool(self._api_key and not self._allowed_hosts)
        )

    def _limit_body_size(self, receive: Receive) -> Receive:
        received_bytes = 0

        async def receive_with_limit() -> AsgiMessage:
            nonlocal received_bytes
            message = await receive()
            received_bytes += len(message.get("body", b""))
            if received_bytes > self._max_bytes:
                raise HTTPException(413, self._too_large_message)
            return message

        return receive_with_limit


def _is_cross_origin(headers: Headers, host: str) -> bool:
    if origin := headers.get("origin"):
        return origin.lower() not in (f"http://{host}", f"https://{host}")
    # Requests for images, scripts and frames have no Origin. Top-level navigation is allowed.
    is_cross_site = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return is_cross_site and headers.get("sec-fetch-dest") != "document"


def _has_valid_key(headers: Headers, key: str) -> bool:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(token.strip().encode(), key.encode())
