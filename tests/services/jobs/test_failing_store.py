import contextlib
from itertools import count

import pytest

from leiju_services.errors import NotFoundError
from leiju_services.store import is_storage_full


def generate_crashed_harnesses(create_job_harness, prepare, action):
    """Yield a restarted harness for each write of `action` at which it can crash."""
    for write_count in count():
        job_harness = create_job_harness()
        prepared = prepare(job_harness)
        job_harness.store.remaining_writes, job_harness.store.is_fatal = write_count, True
        with contextlib.suppress(job_harness.crash_type):
            action(job_harness, prepared)
            assert write_count > 3
            return
        job_harness.store.remaining_writes = float("inf")
        yield job_harness, prepared


def test_a_submission_interrupted_at_any_write_and_retried_creates_one_job(create_job_harness):
    callbacks = lambda job_harness: "key", lambda job_harness, key: job_harness.submit_job(key=key)
    for job_harness, key in generate_crashed_harnesses(create_job_harness, *callbacks):
        job_id = job_harness.submit_job(key=key)
        job_harness.reconciler.reconcile_jobs()
        assert [status.id for status in job_harness.service.list_jobs(9, None)] == [job_id]
        assert job_harness.service.dispatcher.list_active_job_ids() == {job_id}


def test_a_job_interrupted_at_any_write_gives_the_same_result(create_job_harness, job_harness):
    job_harness.run_job(reference_job_id := job_harness.submit_job())
    callbacks = type(job_harness).submit_job, type(job_harness).run_job
    for crashed, job_id in generate_crashed_harnesses(create_job_harness, *callbacks):
        crashed.run_job(job_id)
        assert crashed.read_result_file(job_id) == job_harness.read_result_file(reference_job_id)
        assert all(key.startswith("jobs/") for key in crashed.list_stored_keys())


def test_a_deletion_interrupted_at_any_write_is_atomic(create_job_harness, job_harness):
    callbacks = (
        type(job_harness).submit_job,
        lambda job_harness, job_id: job_harness.service.delete_job(job_id),
    )
    for crashed, job_id in generate_crashed_harnesses(create_job_harness, *callbacks):
        crashed.service.dispatcher.remove_job(job_id)
        crashed.reconciler.reconcile_jobs()
        crashed.run_job(job_id)
        if f"deleted/{job_id}" in crashed.list_stored_keys():
            assert crashed.list_stored_keys() == [f"deleted/{job_id}"]
        else:
            assert crashed.service.get_status(job_id).state == "succeeded"


def test_a_full_disk_rejects_a_job_and_stores_nothing(job_harness):
    job_harness.store.remaining_writes = 2
    with pytest.raises(OSError, check=is_storage_full):
        job_harness.submit_job()
    assert job_harness.list_stored_keys() == []


def test_a_disk_that_fills_at_any_write_fails_the_job_which_can_be_deleted(create_job_harness):
    for write_count in count():
        job_harness = create_job_harness()
        job_id = job_harness.submit_job()
        job_harness.store.remaining_writes = write_count
        job_harness.run_job(job_id)
        if (status := job_harness.service.get_status(job_id)).state == "succeeded":
            break
        assert (status.state, "disk is full" in status.error) == ("failed", True)
        assert len(job_harness.list_stored_keys()) == 4
        job_harness.service.delete_job(job_id)
        with pytest.raises(NotFoundError):
            job_harness.service.get_status(job_id)
    assert write_count > 15
