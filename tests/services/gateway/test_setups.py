"""A job's title, stored settings and rerun, and the move of all matching rows."""

import pytest

from tests.services.samples import COMMENTS, FEW, TEXTS


@pytest.fixture
def job_id(harness):
    job_id = harness.client.submit_file(COMMENTS, clusters=5, knowledge={"glossary": "live"})
    harness.client.wait(job_id)
    return job_id


def test_the_latest_title_is_shown_and_is_deleted_with_the_job(harness, http, job_id):
    for title, expected in (("甲", "甲"), ("", None), (" 乙\n方案 ", "乙 方案")):
        assert http.put(f"/v1/jobs/{job_id}/title", json={"title": title}).status_code == 204
        assert http.get(f"/v1/jobs/{job_id}/setup").json() == {
            "title": expected,
            "settings": {"clusters": [5]},
            "knowledge": {"glossary": "live"},
        }
    harness.client.delete(job_id)
    assert http.put(f"/v1/jobs/{job_id}/title", json={"title": "丙"}).status_code == 404
    assert not (harness.store / "jobs" / job_id).exists()


def test_a_rerun_equals_a_new_upload_and_starts_once(harness, http, job_id):
    request = {
        "json": {"clusters": 3, "where": ["channel=App"]},
        "headers": {"Idempotency-Key": job_id},
    }
    [rerun_id] = {http.post(f"/v1/jobs/{job_id}/reruns", **request).json()["id"] for _ in range(2)}
    upload_id = harness.client.submit_file(COMMENTS, clusters=3, where=[("channel", "App")])
    for new_job_id in (rerun_id, upload_id):
        harness.client.wait(new_job_id)
    files = [harness.client.files(new_job_id) for new_job_id in (rerun_id, upload_id)]
    assert files[0]["assignments.csv"] == files[1]["assignments.csv"]


def test_an_appended_job_is_not_rerun_on_its_last_batch_alone(harness, http, job_id):
    appended_id = harness.client.run(job_id).append_records(FEW)
    assert http.post(f"/v1/jobs/{appended_id}/reruns", json={}).status_code == 409
    assert http.get(f"/v1/jobs/{appended_id}/preview").status_code == 409


def test_a_move_takes_the_rows_that_a_filter_lists(harness, http, job_id):
    def move_rows(**fields):
        edit = {"action": "move", "cluster": "C5", **fields}
        return http.post(f"/v1/jobs/{job_id}/edits", json=edit).status_code

    labels = harness.client.result(job_id).labels
    assert move_rows(matching={"serach": "退款"}) == 422
    assert move_rows(matching={"search": "量子纠缠"}) == 422
    assert move_rows(matching={"search": "退款"}, row=1) == 422
    assert move_rows(matching={"search": "退款"}) == 200
    expected = [
        "C5" if "退款" in text else label for text, label in zip(TEXTS, labels, strict=True)
    ]
    assert harness.client.result(job_id).labels == expected
