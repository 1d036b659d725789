from datetime import timedelta

from leiju_services.jobs.model import generate_job_id
from leiju_services.jobs.reconciler import JobReconciler


def test_only_unfinished_jobs_are_enqueued_after_the_dispatcher_loses_its_state(job_harness):
    queued, cancelled, deleted, succeeded = (job_harness.submit_job() for _ in range(4))
    job_harness.service.cancel_job(cancelled)
    job_harness.service.delete_job(deleted)
    job_harness.run_job(succeeded)
    job_harness.service.dispatcher.remove_job(queued)
    job_harness.reconciler.reconcile_jobs()
    assert job_harness.service.dispatcher.list_active_job_ids() == {queued}


def test_one_unreadable_job_does_not_block_the_others(job_harness):
    damaged, valid = job_harness.submit_job(), job_harness.submit_job()
    (job_harness.root / "jobs" / damaged / "manifest.json").write_bytes(b"{")
    job_harness.service.dispatcher.stop()
    job_harness.reconciler.reconcile_jobs()
    assert job_harness.service.dispatcher.list_active_job_ids() == {valid}


def test_an_incomplete_submission_is_deleted_only_after_a_timeout(job_harness):
    recent, abandoned = generate_job_id(), "0" * 32
    for job_id in (recent, abandoned):
        job_harness.store.create_object(f"open/{job_id}", b"")
    job_harness.reconciler.reconcile_jobs()
    assert job_harness.repository.list_open_job_ids() == [recent]


def test_jobs_stay_unless_they_ended_before_the_retention_time(job_harness):
    queued, succeeded = job_harness.submit_job(), job_harness.submit_job()
    job_harness.run_job(succeeded)
    for retention, expected_count in [(None, 2), (timedelta(days=1), 2), (timedelta(0), 1)]:
        JobReconciler(
            job_harness.repository, job_harness.service.dispatcher, retention
        ).delete_expired_jobs()
        assert len(job_harness.repository.list_job_ids()) == expected_count
    assert job_harness.repository.list_job_ids() == [queued]


def test_files_written_after_a_deletion_are_deleted(job_harness):
    job_harness.service.delete_job(job_id := job_harness.submit_job())
    job_harness.store.create_object(f"work/{job_id}/artifacts/texts-0", b"late")
    job_harness.store.create_object(f"jobs/{job_id}/result/late/assignments.csv", b"late")
    job_harness.reconciler.delete_expired_jobs()
    assert job_harness.list_stored_keys() == [f"deleted/{job_id}"]
