"""Write the job store fixture, and the responses that a gateway gives from it."""

import socket

from tests.compatibility.generate_runs import EXAMPLES, read_column
from tests.compatibility.snapshots import send_request, serve_store, wait_for_job

EDITS = [
    {"action": "rename", "cluster": "C1", "name": "自定名称"},
    {"action": "split", "cluster": "C2", "count": 2},
    {"action": "merge", "clusters": ["C3", "C4"]},
    {"action": "move", "row": 2, "cluster": "C2.2"},
]
NEW_TEXTS = ["鲈鱼清蒸八分钟", "骑手迟到了一个小时", "苹果发布新手机"]


def build_request(method, url, body=None, idempotency_key=None):
    headers = {"Idempotency-Key": idempotency_key} if idempotency_key else {}
    return {"method": method, "url": url, "json": body, "headers": headers}


def populate_store(store_directory, data_directory):
    """Return the job ids by name, and the requests that were sent with an idempotency key."""
    job_ids, keyed_requests = {}, []
    recipes = {"texts": read_column("cooking/texts.csv", "内容")[:24], "clusters": 4}
    recipes["knowledge"] = {"ontology": "cooking"}

    def send_keyed(url, body, idempotency_key):
        keyed_requests.append(build_request("POST", url, body, idempotency_key))
        return client.request(**keyed_requests[-1]).raise_for_status().json()

    def submit_job(name, body):
        job_ids[name] = send_keyed("/v1/jobs", body, name)["id"]
        return f"/v1/jobs/{job_ids[name]}"

    with serve_store(store_directory, f"--offer=wiki:zh={data_directory}/knowledge/pack") as client:
        files = {"file": ("cooking.ttl", (EXAMPLES / "cooking/cooking.ttl").read_bytes())}
        form = {"kind": "ontology", "name": "cooking"}
        client.post("/v1/knowledge", files=files, data=form).raise_for_status()
        files = {"file": ("headlines.csv", (EXAMPLES / "wiki/headlines.csv").read_bytes())}
        form = {"text": "标题", "clusters": "4", "by": "主题", "knowledge": '{"wiki": "zh"}'}
        response = client.post("/v1/jobs", files=files, data=form).raise_for_status()
        job_ids["file"] = response.json()["id"]
        submit_job("texts", recipes)
        files = {"file": ("vectors.npz", (data_directory / "knowledge/vectors.npz").read_bytes())}
        form = {"kind": "encoder", "name": "vectors"}
        client.post("/v1/knowledge", files=files, data=form).raise_for_status()
        # The uploaded file has no vector for these texts.
        submit_job("failed", recipes | {"knowledge": {"encoder": "vectors"}})
        deleted_url = submit_job("deleted", recipes | {"seed": 1})
        for job_id in job_ids.values():
            wait_for_job(client, job_id)
        client.delete(deleted_url).raise_for_status()
        for index, edit in enumerate(EDITS):
            send_keyed(f"/v1/jobs/{job_ids['texts']}/edits", edit, f"edit-{index}")
        send_keyed(f"/v1/jobs/{job_ids['file']}/edits", EDITS[0] | {"revision": 1}, "edit-file")

    # A bound port that does not listen is an unreachable broker, so these jobs never start.
    with socket.socket() as broker:
        broker.bind(("127.0.0.1", 0))
        broker_option = f"--broker=redis://127.0.0.1:{broker.getsockname()[1]}/0"
        with serve_store(store_directory, broker_option) as client:
            client.post(
                f"{submit_job('cancelled', recipes | {'seed': 2})}/cancel"
            ).raise_for_status()
            queued_url = submit_job("queued", recipes | {"seed": 3})
            assert client.get(queued_url).json()["state"] == "queued"
    return job_ids, keyed_requests


def iter_requests(job_ids, keyed_requests):
    yield build_request("GET", "/v1/knowledge")
    yield build_request("GET", "/v1/jobs")
    for job_id in job_ids.values():
        yield build_request("GET", f"/v1/jobs/{job_id}")
    yield from keyed_requests
    yield keyed_requests[0] | {"json": {"texts": NEW_TEXTS}}
    yield build_request("GET", f"/v1/jobs/{job_ids['queued']}/rows")
    for name in ("texts", "file"):
        url = f"/v1/jobs/{job_ids[name]}"
        for suffix in ("files", "clusters", "rows", "rows/2", "files/assignments.csv"):
            yield build_request("GET", f"{url}/{suffix}")
        yield build_request("GET", f"{url}/files/assignments.csv?revision=1")
        yield build_request("POST", f"{url}/assign", {"texts": NEW_TEXTS})
    url = f"/v1/jobs/{job_ids['texts']}/edits"
    yield build_request("POST", url, EDITS[0] | {"revision": 1})
    # The last undo finds no edit, and is refused.
    for edit in [{"action": "undo"}] * (len(EDITS) + 1) + EDITS:
        yield build_request("POST", url, edit)
    yield build_request("POST", f"/v1/jobs/{job_ids['file']}/edits", EDITS[1])


def remove_variable_fields(body, queued_id):
    """Remove from `body` the values that depend on when the queued job runs."""
    if isinstance(body, dict):
        for status in body.get("jobs", [body]):
            if status.get("id") == queued_id:
                del status["finished"]


def record_exchanges(store_directory, job_ids, keyed_requests):
    """Return each request and its response. The requests modify `store_directory`."""
    exchanges = []
    with serve_store(store_directory) as client:
        wait_for_job(client, job_ids["queued"])
        for request in iter_requests(job_ids, keyed_requests):
            response = send_request(client, request)
            remove_variable_fields(response.get("body"), job_ids["queued"])
            exchanges.append({"request": request, "response": response})
    return exchanges
