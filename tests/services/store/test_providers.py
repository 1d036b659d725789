"""Object stores that differ from Amazon S3, and writes that race."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from leiju import InputError
from leiju_services.store import check_store, open_store
from tests.harness.endpoint import serve_in_thread
from tests.harness.s3 import build_loopback_environment


class ScriptedHandler(BaseHTTPRequestHandler):
    """Answers each PUT with the next (status, code) of `writes`, and repeats the last."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        if "list-type" in self.path:
            self.send_reply(200, "<ListBucketResult/>")
        else:
            self.send_reply(404, "<Error><Code>NoSuchKey</Code></Error>")

    def do_HEAD(self):
        self.send_reply(404, "")

    def do_PUT(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        writes = self.server.writes
        status, code = writes.pop(0) if len(writes) > 1 else writes[0]
        self.send_reply(status, code and f"<Error><Code>{code}</Code></Error>")

    def send_reply(self, status, body):
        self.send_response(status)
        self.send_header(self.server.request_id_header, "1")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with serve_in_thread(ThreadingHTTPServer(("127.0.0.1", 0), ScriptedHandler)) as server:
        server.request_id_header = "x-amz-request-id"
        for name, value in build_loopback_environment(server.server_port).items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.mark.parametrize(
    ("header", "write", "expected"),
    [
        ("x-oss-request-id", (501, "NotImplemented"), "Aliyun OSS"),
        ("x-oss-request-id", (403, "SecondLevelDomainForbidden"), "Aliyun OSS"),
        ("x-cos-request-id", (403, "PathStyleDomainForbidden"), "Tencent COS"),
        ("x-cos-request-id", (200, ""), "Tencent COS"),
        ("x-amz-request-id", (403, "AccessDenied"), "credentials"),
    ],
)
def test_a_store_that_cannot_work_is_named(server, header, write, expected):
    server.request_id_header, server.writes = header, [write]
    with pytest.raises(InputError, match=expected) as raised:
        check_store(open_store("s3://bucket/prefix"))
    assert "hard links" not in str(raised.value)


@pytest.mark.parametrize(
    ("second_write", "is_created"), [((200, ""), True), ((412, "PreconditionFailed"), False)]
)
def test_a_racing_write_is_retried(server, second_write, is_created):
    server.writes = [(409, "ConditionalRequestConflict"), second_write]
    assert open_store("s3://bucket/prefix").create_object("key", b"x") is is_created
