"""Appending a batch over REST gives a new job with the result that Python gives."""

import pytest

import leiju
from leiju import InputError
from tests.batches import generate_event, generate_topics

OLD = generate_topics(240, seed=0)
NEW = [*generate_topics(160, seed=1), *generate_event(18)]


@pytest.fixture
def job_id(harness):
    return harness.client.wait(harness.client.submit(OLD, clusters=4)).id


def test_the_new_job_has_the_edits_and_outlives_its_base(harness, job_id):
    client = harness.client
    client.run(job_id).rename("C1", "甲")
    appended_id = client.run(job_id).append_records(NEW)
    assert client.run(job_id).summary().records == len(OLD)
    client.delete(job_id)
    status = client.wait(appended_id)
    assert (status.base_job, status.records) == (job_id, len(OLD) + len(NEW))
    expected = leiju.cluster(OLD, 4).rename("C1", "甲").append_records(NEW)
    assert client.result(appended_id).clusters == expected.clusters
    assert client.run(appended_id).summary().clusters[-1].trend == "new"
    assert client.run(appended_id).undo().clusters[0].name != "甲"


def test_a_file_is_appended_twice(harness, job_id, tmp_path):
    (path := tmp_path / "三月.csv").write_text("\n".join(["text", *NEW]), "utf-8")
    for _ in range(2):
        job_id = harness.client.wait(harness.client.run(job_id).append_file(path, period="week")).id
    result = harness.client.result(job_id)
    assert (result["C5"].batch_sizes, result.settings.period) == ((0, 18, 18), "week")
    assert harness.client.status(job_id).name == "三月.csv"


def test_an_idempotency_key_gives_one_job(http, job_id):
    def post_batch(texts):
        headers = {"Idempotency-Key": job_id}
        return http.post(f"/v1/jobs/{job_id}/append", json={"texts": texts}, headers=headers)

    first, second = post_batch(NEW), post_batch(NEW)
    assert (first.status_code, first.json()["id"]) == (202, second.json()["id"])
    assert post_batch(OLD).status_code == 422


@pytest.mark.parametrize(
    ("body", "status_code"),
    [
        ({"texts": []}, 422),
        ({"texts": NEW, "period": "decade"}, 422),
        ({"texts": NEW, "clusters": 3}, 422),
        ({"texts": NEW, "revision": 2}, 409),
        ({"texts": NEW * 10}, 413),
    ],
)
def test_a_bad_request_creates_no_job(harness, http, job_id, body, status_code):
    assert http.post(f"/v1/jobs/{job_id}/append", json=body).status_code == status_code
    assert next(harness.client.jobs()).id == job_id


def test_a_missing_text_column_is_named(harness, job_id, tmp_path):
    (path := tmp_path / "new.csv").write_text("\n".join(["text", *NEW]), "utf-8")
    with pytest.raises(InputError, match="正文"):
        harness.client.run(job_id).append_file(path, text="正文")
