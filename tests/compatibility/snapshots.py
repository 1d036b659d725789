"""JSON snapshots of stored data, taken through documented interfaces only.

The fixture generator and the tests call the same functions, each with its own release of Leiju.
"""

import hashlib
import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

FIXTURES = Path(__file__).with_name("fixtures") / "format-1"
EXECUTABLE = Path(sys.executable).with_name("leiju")
TIMEOUT_SECONDS = 120
CLUSTER_FIELDS = (
    *("parent", "examples", "details", "named_by_user"),
    *("senders", "first_date", "last_date", "mentions"),
)
MENTION_KEYS = ("affirmed", "negated", "complaint", "praise", "affirmed_quotes", "negated_quotes")
EXPLANATION_FIELDS = (
    *("row", "text", "cluster", "cluster_name", "score", "runner_up", "runner_up_name"),
    *("words", "runner_up_words", "evidence", "moved", "reason"),
)


def read_json(path):
    return json.loads(path.read_bytes())


def assert_matches(actual, expected, path="snapshot"):
    """Assert equality, except that floats have a tolerance and mappings may have gained keys."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert key in actual, f"{path} has no key {key!r}"
            assert_matches(actual[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), f"{path} is {actual!r}, expected {expected!r}"
        for index, value in enumerate(expected):
            assert_matches(actual[index], value, f"{path}[{index}]")
    else:
        value = pytest.approx(expected, abs=1e-3) if isinstance(expected, float) else expected
        assert actual == value, f"{path} is {actual!r}, expected {expected!r}"


def compute_digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def snapshot_result(result):
    # The last digits of a recomputed score depend on the CPU, so scores enter no digest.
    table = result.to_pandas().drop(columns="score")
    # A table may gain columns. The names of the levels are those in `clusters` below.
    table = table.drop(columns=table.filter(regex=r"^level_\d+_name$").columns)
    details = [[getattr(cluster, name) for name in CLUSTER_FIELDS] for cluster in result.clusters]
    for fields in details:
        # `mentions` may gain keys, as any mapping in `assert_matches` may.
        fields[-1] = fields[-1] and {key: fields[-1][key] for key in MENTION_KEYS}
    return {
        "labels": " ".join(label or "-" for label in result.labels),
        "score_sum": sum(
            float(score) for score, label in zip(result.scores, result.labels, strict=True) if label
        ),
        "clusters": [
            f"{cluster.id} | {cluster.name} | {cluster.size} | {' '.join(cluster.keywords)}"
            for cluster in result.clusters
        ],
        "cluster_details_digest": compute_digest(details),
        "csv_digest": compute_digest(table.to_csv(index=False, lineterminator="\n")),
        "tags": [f"{tag.name} {sorted(tag.found)}" for tag in result.tags],
    }


def snapshot_assignment(result, texts, knowledge):
    assigned = result.assign(texts, **knowledge)
    return {
        "labels": assigned.labels,
        "scores": [
            float(score) if label else None
            for score, label in zip(assigned.scores, assigned.labels, strict=True)
        ],
        "novel": [bool(is_novel) for is_novel in assigned.novel],
        "reasons": assigned.reasons,
    }


def snapshot_explanation(result, row, clause):
    explanation = result.why(row, clause)
    return {name: getattr(explanation, name) for name in EXPLANATION_FIELDS}


def apply_edit(result, edit, knowledge):
    """Apply `edit`, a list of a `Result` method's name and its positional arguments."""
    action, *arguments = edit
    return getattr(result, action)(*arguments, **(knowledge if action == "split" else {}))


def resolve_knowledge(filenames, data_directory):
    return {kind: data_directory / "knowledge" / name for kind, name in filenames.items()}


def run_cli(*arguments):
    """Run `leiju` and return its standard output."""
    process = subprocess.run(
        [EXECUTABLE, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=TIMEOUT_SECONDS,
    )
    assert process.returncode == 0, process.stderr
    return process.stdout


def wait_until(predicate):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not predicate():
        assert time.monotonic() < deadline, f"Timed out after {TIMEOUT_SECONDS} s"
        time.sleep(0.05)


def wait_for_job(client, job_id):
    wait_until(
        lambda: client.get(f"/v1/jobs/{job_id}").json()["state"] not in ("queued", "running")
    )


@contextmanager
def serve_store(store_directory, *options):
    """Run `leiju serve` on a free loopback port, and yield an HTTP client for it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [EXECUTABLE, "serve", f"--store={store_directory}", f"--port={port}", *options]
    url = f"http://127.0.0.1:{port}"

    def is_ready():
        assert process.poll() is None, "leiju serve exited"
        with suppress(httpx.TransportError):
            return client.get("/healthz").is_success

    with (
        subprocess.Popen([*command, "--concurrency=1"]) as process,
        httpx.Client(base_url=url, trust_env=False, timeout=TIMEOUT_SECONDS) as client,
    ):
        try:
            wait_until(is_ready)
            yield client
        finally:
            process.terminate()


def send_request(client, request):
    """Send `request`, the keywords of `httpx.Client.request`, and snapshot the response."""
    response = client.request(**request)
    if response.is_error:
        return {"status": response.status_code}
    is_json = response.headers["content-type"].startswith("application/json")
    body = response.json() if is_json else hashlib.sha256(response.content).hexdigest()
    return {"status": response.status_code, "body": body}
