import sys

import psutil

from tests.harness.services import ServiceHarness, wait_until
from tests.services.samples import FEW, submit_scripted_job


def test_cancelling_a_job_kills_only_its_process(tmp_path):
    with ServiceHarness(tmp_path) as harness:
        gateway = harness.start_gateway("--concurrency=2").wait_ready()
        job_ids = [submit_scripted_job(harness, "hold", cue) for cue in ("cancelled", "unaffected")]
        [pid] = wait_until(lambda: harness.list_run_process_ids("cancelled"))
        wait_until(lambda: harness.list_run_process_ids("unaffected"))
        status = harness.client.status(job_ids[0])
        assert (status.state, status.stage) == ("running", "cluster")
        assert 0 < status.progress < 1
        harness.client.cancel(job_ids[0])
        assert not psutil.pid_exists(pid)
        assert len(harness.client.cluster(FEW, 2).clusters) == 2
        (harness.signals / "unaffected").touch()
        assert harness.client.wait(job_ids[1]).state == "succeeded"
        assert len(harness.list_run_process_ids("unaffected")) == 1
        descendants = psutil.Process(gateway.process.pid).children(recursive=True)
        gateway.process.terminate()
        gateway.process.wait(30)
        wait_until(lambda: not any(map(is_running, descendants)))
        assert "Traceback" not in gateway.read_output()
        assert "leaked" not in gateway.read_output()


def test_a_file_in_the_working_directory_does_not_shadow_a_module(tmp_path):
    (tmp_path / "multiprocessing.py").write_text("raise SystemExit(1)", "utf-8")
    with ServiceHarness(tmp_path) as harness:
        # As in the `leiju` script, the working directory is not on the module search path.
        script = "import sys; del sys.path[0]; from leiju_services.cli import main; main()"
        command = [sys.executable, "-c", script, "serve", "--port", harness.port, "--concurrency=1"]
        harness.start("gateway", command, "Serving http").wait_ready()
        job_id = harness.client.submit(FEW, clusters=2)
        wait_until(lambda: harness.client.status(job_id).state == "succeeded")


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
