import signal

import psutil
import pytest

from leiju_services.errors import QueueFullError, ServiceError
from tests.harness.services import ServiceHarness, wait_until
from tests.services.samples import (
    FEW,
    TEXTS,
    compute_expected_assignments,
    fetch_assignments,
    submit_scripted_job,
)


def test_with_no_broker_jobs_outlive_the_gateway_and_their_process(tmp_path):
    with ServiceHarness(tmp_path, lease_seconds=1) as harness:
        gateway = harness.start_gateway("--concurrency=1", "--max-queue=3").wait_ready()
        blocked_job_id, crashing_job_id = (
            submit_scripted_job(harness, "hold", "go"),
            submit_scripted_job(harness, "kill-process", "poison"),
        )
        queued_job_id = harness.client.submit(TEXTS, clusters=5)
        with pytest.raises(QueueFullError):
            harness.client.submit(FEW)
        child = psutil.Process(wait_until(lambda: harness.list_run_process_ids("go"))[0])
        gateway.process.kill()
        wait_until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
        gateway.start().wait_ready()
        wait_until(lambda: len(harness.list_run_process_ids("go")) == 2)
        gateway.process.send_signal(signal.SIGTERM)
        gateway.process.wait(30)
        assert not list(harness.store.glob(f"work/{blocked_job_id}/attempts/*/*")), (
            "a graceful shutdown must not count as an attempt"
        )
        (harness.signals / "go").touch()
        gateway.start().wait_ready()
        assert harness.client.wait(blocked_job_id).state == "succeeded"
        assert fetch_assignments(harness.client, queued_job_id) == compute_expected_assignments()
        with pytest.raises(ServiceError, match="after 3 attempts"):
            harness.client.wait(crashing_job_id)
        assert len(harness.list_run_process_ids("poison")) == 3
