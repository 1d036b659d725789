"""How the store handles S3 error responses. benchmarks/services_s3.py checks a real server."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from leiju_services.store import is_storage_full, open_store
from tests.harness.s3 import build_loopback_environment

STATUS_BY_ERROR_CODE = {
    "PreconditionFailed": 412,
    "NoSuchKey": 404,
    "AccessDenied": 403,
    "QuotaExceeded": 403,
}


class ErrorHandler(BaseHTTPRequestHandler):
    """Responds with the S3 error code that is the last segment of the object key."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        code = self.path.rpartition("/")[2]
        body = f"<Error><Code>{code}</Code><Message>No</Message></Error>".encode()
        self.send_response(STATUS_BY_ERROR_CODE[code])
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_PUT(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.if_none_match_headers.append(self.headers["If-None-Match"])
        self.do_GET()


def test_write_conflict_missing_key_and_failures_are_distinguished(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), ErrorHandler) as server:
        server.if_none_match_headers = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name, value in build_loopback_environment(server.server_port).items():
            monkeypatch.setenv(name, value)
        store = open_store("s3://bucket/prefix")
        assert store.create_object("PreconditionFailed", b"x") is False
        assert server.if_none_match_headers == ["*"]
        assert store.read_object("NoSuchKey") is None
        with pytest.raises(PermissionError):
            store.read_object("AccessDenied")
        with pytest.raises(OSError, check=is_storage_full):
            store.create_object("QuotaExceeded", b"x")
        server.shutdown()
