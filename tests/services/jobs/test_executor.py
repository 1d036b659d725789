import pytest

from leiju_services.jobs.task_storage import SINGLE_PROCESS_STEP
from tests.services.samples import TEXTS, compute_expected_assignments


@pytest.mark.parametrize("shard_characters", [1, 700, 10**6])
def test_stored_steps_give_the_runners_result_at_any_shard_size(
    create_job_harness, shard_characters
):
    job_harness = create_job_harness(shard_characters)
    job_id = job_harness.submit_job(TEXTS, 5)
    job_harness.run_job(job_id)
    assert job_harness.read_result_file(job_id) == compute_expected_assignments()
    assert all(key.startswith("jobs/") for key in job_harness.list_stored_keys())


def test_a_job_that_restarts_skips_completed_tasks(job_harness):
    job_id = job_harness.submit_job()
    cursor = job_harness.run_job(job_id, max_steps=3)
    keys_before = job_harness.list_stored_keys()
    assert job_harness.run_job(job_id, max_steps=3) == cursor
    assert job_harness.list_stored_keys() == keys_before


def test_corrupt_artifacts_are_recomputed(job_harness):
    job_id = job_harness.submit_job(TEXTS, 5)
    cursor = job_harness.run_job(job_id, max_steps=3)
    artifact_path = job_harness.root / "work" / job_id / "artifacts" / "documents"
    artifact_path.write_bytes(artifact_path.read_bytes()[:100])
    job_harness.run_job(job_id, cursor)
    assert job_harness.read_result_file(job_id) == compute_expected_assignments()


def test_another_releases_artifacts_are_not_used(job_harness, monkeypatch):
    job_id = job_harness.submit_job(TEXTS, 5)
    cursor = job_harness.run_job(job_id, max_steps=2)
    monkeypatch.setattr("leiju.pipeline.definition.VERSION", "99")
    assert job_harness.run_job(job_id, cursor, max_steps=1) == SINGLE_PROCESS_STEP
    job_harness.run_job(job_id, SINGLE_PROCESS_STEP)
    assert job_harness.read_result_file(job_id) == compute_expected_assignments()


def test_a_worker_that_lacks_the_method_reports_it(job_harness):
    job_id = job_harness.submit_job()
    settings = job_harness.root / "jobs" / job_id / "settings.json"
    settings.write_bytes(settings.read_bytes().replace(b"fusion", b"absent"))
    job_harness.run_job(job_id)
    assert "no method named 'absent'" in job_harness.service.get_status(job_id).error


def test_a_worker_on_another_store_leaves_the_job_to_others(
    create_job_harness, job_harness, caplog
):
    with pytest.raises(FileNotFoundError):
        job_harness.run_job(create_job_harness().submit_job())
    assert "--store" in caplog.text
    assert job_harness.list_stored_keys() == []
