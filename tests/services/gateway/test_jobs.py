import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest

from leiju_services.errors import ServiceError
from tests.harness.services import wait_until
from tests.services.samples import FEW, submit_scripted_job

JSON_HEADERS = {"Content-Type": "application/json"}


def assert_problem(response, status, expected_detail):
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == status
    assert expected_detail in response.json()["detail"]


def test_a_job_goes_from_202_to_its_files_and_is_deleted(harness, http):
    response = http.post("/v1/jobs", json={"texts": FEW, "clusters": 2})
    assert response.status_code == 202
    job_path, job_id = response.headers["location"], response.json()["id"]
    status = harness.client.wait(job_id)
    assert (status.progress, status.stage, status.error, status.records) == (1, None, None, 4)
    assert len(http.get(f"{job_path}/files/clusters.json").json()["clusters"]) == 2
    assert "sandbox" in http.get(f"{job_path}/files/report.html").headers["content-security-policy"]
    assert_problem(http.get(f"{job_path}/files/manifest.json"), 404, "assignments.csv")
    assert_problem(http.get(f"{job_path}/files/report.html?revision=2"), 404, "revision 2")
    assert_problem(http.post(f"{job_path}/cancel"), 409, "succeeded")
    assert http.delete(job_path).status_code == 204
    assert_problem(http.get(job_path), 404, job_id)
    assert [path.parent.name for path in harness.store.rglob(job_id)] == ["deleted"]


def test_cancel_stops_running_and_queued_jobs_and_frees_the_process(harness, http):
    running, queued = (
        submit_scripted_job(harness, "hold", "never"),
        submit_scripted_job(harness, "hold", "unreached"),
    )
    wait_until(
        lambda: (
            harness.list_run_process_ids("never")
            and harness.client.status(running).stage == "cluster"
        )
    )
    assert harness.client.status(queued).state == "queued"
    assert_problem(http.get(f"/v1/jobs/{running}/files"), 409, "running")
    metrics = http.get("/metrics").text
    assert 'leiju_running_jobs{stage="cluster"} 1.0' in metrics
    assert 'route="/v1/jobs/{id}"' in metrics
    assert [harness.client.cancel(job).state for job in (queued, running, running)] == [
        "cancelled"
    ] * 3
    assert len(harness.client.cluster(FEW, 2).clusters) == 2
    assert harness.client.status(running).state == "cancelled"
    assert harness.list_run_process_ids("unreached") == []


def test_an_idempotency_key_creates_one_job(harness, http):
    def post_job(seed=0):
        body = {"texts": FEW, "seed": seed}
        return http.post("/v1/jobs", json=body, headers={"Idempotency-Key": "once"})

    before = len(list(harness.client.jobs()))
    with ThreadPoolExecutor(6) as pool:
        (job_id,) = {response.json()["id"] for response in pool.map(post_job, [0] * 6)}
    harness.client.wait(job_id)
    assert len(list(harness.client.jobs())) == before + 1
    assert_problem(post_job(seed=1), 422, "another request")
    harness.client.delete(job_id)
    assert_problem(post_job(), 409, "deleted")


def test_pages_cover_every_job_once_newest_first(harness, http):
    job_ids = [harness.client.submit(FEW) for _ in range(5)]
    first = http.get("/v1/jobs?limit=3").json()
    second = http.get("/v1/jobs", params={"limit": 2, "before": first["next"]}).json()
    assert [job["id"] for job in first["jobs"] + second["jobs"]] == job_ids[::-1]
    assert http.get("/v1/jobs?limit=500").json()["next"] is None


@pytest.mark.parametrize(
    ("body", "status", "expected_detail"),
    [
        ({"texts": []}, 422, "no texts"),
        ({"texts": "一句话"}, 422, "list of strings"),
        ({"texts": [["嵌套"]]}, 422, "Text 1"),
        ({"texts": FEW, "clusters": 1001}, 422, "1,000"),
        ({"texts": FEW, "method": "none"}, 422, "fusion"),
        ({"texts": FEW, "options": {"none": 1}}, 422, "no option 'none'"),
        ({"texts": FEW, "k": 2}, 422, "clusters"),
        ({"texts": FEW, "stop_words": "words.txt"}, 422, "stop_words"),
        ({"texts": ["字"] * 2001}, 413, "2,000 records"),
        ({"texts": ["字" * 5001]}, 413, "5,000 characters"),
        ({"texts": ["字" * 4000] * 100}, 413, "1 MB"),
    ],
)
def test_bad_requests_are_rejected_with_the_cause(http, body, status, expected_detail):
    assert_problem(http.post("/v1/jobs", json=body), status, expected_detail)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"{",
        b"\xff\x00\xfe",
        pytest.param(b"[" * 10**5, id="deep"),
        rb'{"texts": ["a"], "method": "\ud83d"}',
        rb'{"texts": ["a"], "\ud83d": 1}',
        rb'{"texts": ["a"], "dictionary": ["\ud83d"]}',
        rb'{"texts": ["a"], "knowledge": {"glossary": "\ud83d"}}',
        b'{"texts": ["a"], "min_score": NaN}',
    ],
)
def test_malformed_json_is_rejected(http, body):
    assert_problem(http.post("/v1/jobs", content=body, headers=JSON_HEADERS), 422, "")


def test_json_from_a_gbk_console_is_read(harness, http):
    body = str({"texts": FEW}).replace("'", '"').encode("gbk")
    job_id = http.post("/v1/jobs", content=body, headers=JSON_HEADERS).json()["id"]
    harness.client.wait(job_id)
    assert harness.client.result(job_id).corpus.texts == FEW


def test_other_bodies_are_rejected(http):
    assert_problem(http.post("/v1/jobs", content="文"), 415, "application/json")
    assert_problem(http.post("/v1/jobs", files={"other": b"x"}), 422, "field `file`")
    chunked_body = (b" " * 2**18 for _ in range(5))
    assert_problem(http.post("/v1/jobs", content=chunked_body, headers=JSON_HEADERS), 413, "1 MB")


def test_a_workbook_whose_uncompressed_size_exceeds_the_limit_is_rejected(http):
    workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    for number in range(500):
        workbook.active.append([f"{number}{'字' * 1000}"])
    workbook.save(buffer)
    assert sum(member.file_size for member in zipfile.ZipFile(buffer).infolist()) > 2**20
    files = {"file": ("big.xlsx", buffer.getvalue())}
    assert_problem(http.post("/v1/jobs", files=files), 413, "unpacked")


def test_logs_name_the_job_and_quote_no_text(harness):
    job_id = submit_scripted_job(harness, "raise", "bug")
    with pytest.raises(ServiceError, match=r"internal error \(KeyError\)"):
        harness.client.wait(job_id)
    log = harness.services[0].read_output()
    assert f"job={job_id} met an error" in log
    assert "股市" not in log


def test_methods_come_with_their_option_schemas(http):
    methods = {method["name"]: method for method in http.get("/v1/methods").json()}
    assert "act" in methods["scripted"]["options"]["properties"]


def test_concurrent_status_requests_each_get_their_own_job(harness, http):
    job_ids = [harness.client.submit(FEW) for _ in range(3)]
    with ThreadPoolExecutor(8) as pool:
        responses = pool.map(
            http.get, [f"/v1/jobs/{job_id}" for job_id in [*job_ids, "0" * 32] * 5]
        )
    assert [response.json().get("id") for response in responses] == [*job_ids, None] * 5
