"""HTTP clients that never send a request for this machine to a proxy."""

import contextlib
import ipaddress
import socket
from typing import Any

import httpx

from leiju.errors import InputError
from leiju.messages import Message


def is_local_url(url: str | httpx.URL) -> bool:
    """Return whether the host of `url` is a loopback or unspecified address, without DNS."""
    host = httpx.URL(url).host.removesuffix(".")
    with contextlib.suppress(OSError):
        host = socket.inet_ntoa(socket.inet_aton(host))  # Expands short forms such as 127.1.
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def create_http_client(url: str | httpx.URL, **options: Any) -> httpx.Client:
    """Return a client for requests to `url`. It uses the environment's proxy for remote hosts."""
    if is_local_url(url):
        # An explicit transport disables the proxy variables and still honours SSL_CERT_FILE.
        return httpx.Client(transport=httpx.HTTPTransport(), **options)
    try:
        return httpx.Client(**options)
    except (ValueError, httpx.InvalidURL) as error:
        # The error's own message may hold the proxy's user name.
        raise InputError(Message("endpoint-invalid-proxy")) from error
