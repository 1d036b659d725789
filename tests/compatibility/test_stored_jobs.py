"""A gateway on a job store in format 1 responds as in the release that wrote the store."""

import copy
import shutil

import pytest

from tests.compatibility.snapshots import (
    FIXTURES,
    assert_matches,
    read_json,
    send_request,
    serve_store,
    wait_for_job,
)

EXPECTED = read_json(FIXTURES / "store.json")
JOB_IDS = EXPECTED["job_ids"]
FIRST_NEW_SPLIT = 41
"""The index of the first exchange that splits C2 anew, instead of replaying a stored split."""


@pytest.fixture
def client(data_directory, tmp_path):
    shutil.copytree(data_directory / "store", tmp_path / "store")
    with serve_store(tmp_path / "store") as client:
        wait_for_job(client, JOB_IDS["queued"])
        yield client


def omit_recomputed_values(exchange):
    """Return the recorded response without what today's clustering and naming determine."""
    request, response = exchange["request"], copy.deepcopy(exchange["response"])
    if request["url"] == f"/v1/jobs/{JOB_IDS['queued']}/rows":
        rows = response["body"]["rows"]
        rows[:] = [{"row": row["row"], "text": row["text"]} for row in rows]
    elif request["url"].endswith("/edits") and exchange in EXPECTED["exchanges"][FIRST_NEW_SPLIT:]:
        for cluster in response["body"]["clusters"]:
            if cluster["parent"] == "C2":
                del cluster["name"], cluster["keywords"]
    return response


def test_recorded_requests_get_recorded_responses(client):
    """Cover statuses, files, rows, idempotency keys, assigning, undoing and further edits."""
    states = {job["id"]: job["state"] for job in client.get("/v1/jobs").json()["jobs"]}
    assert {name: states.get(job_id) for name, job_id in JOB_IDS.items()} == {
        "file": "succeeded",
        "texts": "succeeded",
        "queued": "succeeded",
        "failed": "failed",
        "cancelled": "cancelled",
        "deleted": None,
    }
    for index, exchange in enumerate(EXPECTED["exchanges"]):
        request = exchange["request"]
        description = f"exchange {index} ({request['method']} {request['url']})"
        assert_matches(send_request(client, request), omit_recomputed_values(exchange), description)


def test_stored_job_exports_and_is_deleted(client):
    url = f"/v1/jobs/{JOB_IDS['texts']}"
    assert client.get(f"{url}/workbook").content.startswith(b"PK")
    assert "自定名称" in client.get(f"{url}/files/report.html").text
    assert client.delete(url).is_success
    assert client.get(url).status_code == 404
