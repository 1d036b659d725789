"""A loopback mock of an OpenAI-compatible service, with the limits and quirks of real ones."""

import contextlib
import json
import threading
import zlib
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np

DROP_CONNECTION = 0


@cache
def _embed_character(character):
    return np.random.default_rng(zlib.crc32(character.encode())).standard_normal(16)


def embed_characters(text):
    return sum(map(_embed_character, text))


def describe_cluster(prompt):
    """Return a valid reply to the parsed `prompt`."""
    return {"name": f"主题{prompt['id']}", "summary": f"摘要{prompt['id']}。", "duplicates": []}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = SimpleNamespace(path=self.path, key=self.headers["Authorization"], body=body)
        server.requests.append(request)
        status, reply = server.intercept(body) or (server.pop_status(), None)
        if status == DROP_CONNECTION:
            return
        if status == 200 and reply is None:
            reply = server.embed_inputs(body) if "input" in body else server.complete_chat(body)
        self.send_response(status)
        self.send_header("Retry-After", server.retry_after)
        self.end_headers()
        self.wfile.write(json.dumps(reply or {"error": {"message": "scripted failure"}}).encode())

    def log_message(self, *_):
        pass


class MockEndpoint(ThreadingHTTPServer):
    """`intercept` may answer a body with (status, reply). `statuses` are sent first, in order."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.location = f"openai:{self.url}#tiny"
        self.requests, self.statuses, self.inputs, self.prompts = [], [], [], []
        self.sign, self.retry_after = 1, "0"
        self.intercept, self.describe = lambda body: None, describe_cluster

    def pop_status(self):
        return self.statuses.pop(0) if self.statuses else 200

    def embed_inputs(self, body):
        self.inputs.extend(body["input"])
        data = [
            {"index": index, "embedding": (self.sign * embed_characters(text)).tolist()}
            for index, text in enumerate(body["input"])
        ]
        return {"data": data[::-1]}

    def complete_chat(self, body):
        self.prompts.append(prompt := json.loads(body["messages"][-1]["content"]))
        reply = self.describe(prompt)
        content = json.dumps(reply, ensure_ascii=False) if isinstance(reply, dict) else reply
        return {"choices": [{"message": {"role": "assistant", "content": content}}]}


@contextlib.contextmanager
def serve_in_thread(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
