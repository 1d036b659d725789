"""Word each response's messages for the language and interface of its request."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from leiju.messages import use_audience
from leiju_services.wording import INTERFACE_HEADER, negotiate_audience


class AudienceMiddleware:
    """Sets the audience while a request is handled, and tells caches that responses vary by it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_vary(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).add_vary_header(
                    f"Accept-Language, {INTERFACE_HEADER}"
                )
            await send(message)

        with use_audience(negotiate_audience(Headers(scope=scope))):
            await self._app(scope, receive, send_with_vary)
