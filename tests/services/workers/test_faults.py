from tests.harness import faults


def test_no_job_is_lost_stuck_or_changed_by_one_of_each_fault(tmp_path):
    report = faults.run_fault_test(tmp_path, job_count=14, seed=0)
    assert report["wrong"] == []
    assert report["faults"].keys() == set(faults.FAULT_NAMES)
    assert report["endings"].keys() >= {"succeeded", "deleted", "failed"}
