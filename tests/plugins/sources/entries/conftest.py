import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A loopback API. `script` holds (status, body, headers) to send before `answer` is asked."""
    api = SimpleNamespace(requests=[], script=[], answer=None)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            query = dict(parse_qsl(url.query))
            request = SimpleNamespace(path=url.path, query=query, headers=self.headers)
            api.requests.append(request)
            scripted = api.script.pop(0) if api.script else None
            status, body, headers = scripted or (200, api.answer(request), {})
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        api.url = f"http://127.0.0.1:{http.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("LEIJU_CACHE_DIR", str(tmp_path / "cache"))
        monkeypatch.setenv("LEIJU_CONTACT", "operator@example.org")
        monkeypatch.setenv("LEIJU_BAIDU_KEY", "secret-key")
        monkeypatch.setenv("LEIJU_BAIDU_URL", api.url)
        monkeypatch.delenv("LEIJU_ENTRIES_PER_MINUTE", raising=False)
        yield api
        http.shutdown()


@pytest.fixture
def pacer():
    """Notes each booking, and makes nobody wait."""
    booked = []
    return SimpleNamespace(
        booked=booked, reserve_slot=lambda _, seconds: booked.append(seconds) or 0
    )
