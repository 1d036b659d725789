"""Requests for this machine bypass the environment's proxy, in every HTTP client."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from leiju import InputError
from leiju.http_client import create_http_client, is_local_url
from leiju.interfaces.registry import open_knowledge
from leiju_services.client import Client
from leiju_services.store import open_store
from tests.harness.s3 import build_loopback_environment


class RecordingHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.paths.append(self.path)
        self.send_error(403)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def start_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), RecordingHandler) as server:
        server.paths, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def servers(monkeypatch):
    with start_server() as target, start_server() as proxy:
        variables = build_loopback_environment(target.server_port) | {
            "LEIJU_CONTACT": "a@example.org"
        }
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        for name, value in [("http_proxy", proxy.url), ("all_proxy", proxy.url), ("no_proxy", "")]:
            monkeypatch.setenv(name, value)
            monkeypatch.setenv(name.upper(), value)
        yield target, proxy


REQUESTS = {
    "encoder": lambda url: open_knowledge({"encoder": f"openai:{url}#m"})["encoder"].encode(["猫"]),
    "llm": lambda url: open_knowledge({"llm": f"openai:{url}#m"})["llm"].generate_reply("", "", {}),
    "entries": lambda url: open_knowledge({"entries": f"mediawiki:{url}"})["entries"].look_up(
        ["猫"]
    ),
    "gateway": lambda url: Client(url).knowledge(),
    "s3": lambda _: open_store("s3://bucket/prefix").read_object("key"),
}


@pytest.mark.parametrize("client_name", REQUESTS)
def test_a_loopback_request_bypasses_the_proxy(servers, client_name):
    target, proxy = servers
    with pytest.raises((InputError, OSError)):
        REQUESTS[client_name](target.url)
    assert target.paths
    assert proxy.paths == []


def test_a_client_for_a_remote_host_uses_the_proxy(servers):
    target, proxy = servers
    with create_http_client("http://example.invalid") as client:
        client.get(target.url)
    assert (len(proxy.paths), target.paths) == (1, [])


def test_local_hosts_are_recognized_in_every_spelling():
    local = [
        "127.0.0.2",
        "127.1",
        "[::1]",
        "[::ffff:127.0.0.1]",
        "LOCALHOST.",
        "a.localhost",
        "0.0.0.0",
    ]
    remote = ["192.0.2.1", "localhost.example.org", "127.0.0.1.example.org", "[2001:db8::1]"]
    assert [host for host in local + remote if is_local_url(f"http://{host}:80/v1")] == local


class SocksHandler(RecordingHandler):
    """Accepts a SOCKS5 connection, and then answers the HTTP request itself."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        self.server.paths.append(self.rfile.read(self.rfile.read(5)[4] + 2)[:-2].decode())
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        super().handle()


def test_a_socks_proxy_carries_remote_requests(servers, monkeypatch):
    _, proxy = servers
    proxy.RequestHandlerClass = SocksHandler
    monkeypatch.setenv("http_proxy", proxy.url.replace("http", "socks5"))
    with pytest.raises(InputError, match="HTTP 403"):
        REQUESTS["encoder"]("http://example.invalid/v1")
    assert proxy.paths == ["example.invalid", "/v1/embeddings"]


def test_an_unsupported_proxy_is_named(servers, monkeypatch):
    monkeypatch.setenv("all_proxy", servers[1].url.replace("http", "socks4"))
    with pytest.raises(InputError, match="ALL_PROXY"):
        create_http_client("http://example.invalid")
