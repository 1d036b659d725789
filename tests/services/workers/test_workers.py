import os
import re
import signal
import sys

import psutil
import pytest

import leiju
from leiju_services.errors import ServiceError
from tests.harness.services import ServiceHarness, wait_until
from tests.services.samples import (
    FEW,
    TEXTS,
    compute_expected_assignments,
    fetch_assignments,
    submit_scripted_job,
)


@pytest.fixture(scope="module")
def harness(tmp_path_factory):
    """Two workers with different stages, and shards of a few texts."""
    with ServiceHarness(tmp_path_factory.mktemp("workers"), lease_seconds=1) as harness:
        harness.start_redis()
        harness.start_gateway("--shard-characters=500")
        harness.early_stage_worker = harness.start_worker(
            "--stage=preprocess", "--stage=resolve", concurrency=2
        )
        harness.late_stage_worker = harness.start_worker(
            "--stage=represent", "--stage=cluster", concurrency=2
        )
        harness.wait_ready()
        yield harness


def list_logged_steps(worker, job_id):
    lines = [line for line in worker.read_output().splitlines() if f"job={job_id} step=" in line]
    return [line.split("step=")[1].split()[0] for line in lines]


def test_workers_give_the_runners_result_and_run_only_their_stages(harness):
    job_id = harness.client.submit(TEXTS, clusters=5)
    assert fetch_assignments(harness.client, job_id) == compute_expected_assignments()
    assert list_logged_steps(harness.early_stage_worker, job_id).count("segment") > 10
    assert "cluster" not in list_logged_steps(harness.early_stage_worker, job_id)
    assert "segment" not in list_logged_steps(harness.late_stage_worker, job_id)
    wait_until(
        lambda: not any((harness.store / prefix / job_id).exists() for prefix in ("work", "open"))
    )


def test_a_process_opens_knowledge_once_from_its_own_copy(harness, tmp_path):
    (tmp_path / "a.terms").write_text("快递 客服", "utf-8")
    knowledge = {"glossary": tmp_path / "a.terms"}
    results = [harness.client.cluster(TEXTS, 5, knowledge=knowledge) for _ in range(3)]
    assert ["快递" in cell for cell in results[2].columns["terms"]] == ["快递" in t for t in TEXTS]
    openings = [
        line.split() for line in (harness.signals / "opened").read_text("utf-8").splitlines()
    ]
    worker_pids = [
        pid for pid, path in openings if "/worker-" in path.removeprefix(str(harness.folder))
    ]
    assert 2 <= len(worker_pids) == len(set(worker_pids))


def test_a_task_longer_than_its_lease_runs_once_and_cancel_stops_it(harness):
    job_id = submit_scripted_job(harness, "hold", "long")
    process = psutil.Process(wait_until(lambda: harness.list_run_process_ids("long"))[0])
    with pytest.raises(TimeoutError):
        wait_until(lambda: len(harness.list_run_process_ids("long")) > 1, 1.5)
    status = harness.client.status(job_id)
    assert (status.state, status.stage) == ("running", "cluster")
    assert harness.client.cancel(job_id).state == "cancelled"
    wait_until(lambda: not process.is_running())


def test_a_frozen_process_is_replaced_and_cannot_recreate_a_deleted_job(harness):
    job_id = submit_scripted_job(harness, "hold", "frozen")
    (frozen_pid,) = wait_until(lambda: harness.list_run_process_ids("frozen"))
    os.kill(frozen_pid, signal.SIGSTOP)
    (harness.signals / "frozen").touch()
    harness.client.wait(job_id)
    harness.client.delete(job_id)
    os.kill(frozen_pid, signal.SIGCONT)
    # The resumed process either finishes its task or is stopped by its heartbeat.
    pattern = rf"\[{frozen_pid}\] job={job_id} (step=cluster|is terminal)"
    wait_until(lambda: re.search(pattern, harness.late_stage_worker.read_output()))
    wait_until(
        lambda: [path.parent.name for path in harness.store.glob(f"*/{job_id}")] == ["deleted"]
    )


def test_a_job_that_kills_its_process_fails_after_three_attempts(harness):
    poison_job_id = submit_scripted_job(harness, "kill-process", "poison")
    assert (
        fetch_assignments(harness.client, harness.client.submit(TEXTS, clusters=5))
        == compute_expected_assignments()
    )
    with pytest.raises(ServiceError, match="after 3 attempts"):
        harness.client.wait(poison_job_id)
    assert len(harness.list_run_process_ids("poison")) == 3


def test_jobs_share_one_rate_limiter(harness):
    for _ in range(2):
        harness.client.wait(submit_scripted_job(harness, "reserve-slot", "delays"))
    first, second = map(float, (harness.signals / "delays").read_text("utf-8").split())
    assert first == 0
    assert 40 < second < 100


def test_no_text_reaches_redis_or_the_logs(harness):
    with pytest.raises(ServiceError, match="KeyError"):
        harness.client.wait(submit_scripted_job(harness, "raise", "bug"))
    assert len(harness.client.cluster(FEW, 2).clusters) == 2
    assert not any("股市" in service.read_output() for service in harness.services)
    assert not any("股市".encode() in path.read_bytes() for path in harness.folder.rglob("*.aof"))


def test_a_worker_that_spawns_its_processes_runs_jobs(tmp_path):
    """billiard spawns on macOS, so a process inherits no closure."""
    script = (
        "import billiard; billiard.set_start_method('spawn'); "
        "from leiju_services.cli import main; main()"
    )
    with ServiceHarness(tmp_path) as harness:
        harness.start_redis()
        harness.start_gateway()
        command = [sys.executable, "-c", script, "worker", "--concurrency=1"]
        worker = harness.start("worker", command, "Serving ")
        harness.wait_ready()
        job_id = harness.client.submit(TEXTS, clusters=5)
        wait_until(lambda: "step=" in (log := worker.read_output()) or "NotRegistered" in log)
        assert "NotRegistered" not in worker.read_output()
        assert fetch_assignments(harness.client, job_id) == compute_expected_assignments()
        children = psutil.Process(worker.process.pid).children()
        assert any("billiard.spawn" in " ".join(child.cmdline()) for child in children)


def test_the_workers_append_a_batch(harness):
    base_id = harness.client.wait(harness.client.submit(TEXTS[:200], clusters=5)).id
    job_id = harness.client.wait(harness.client.run(base_id).append_records(TEXTS[200:])).id
    assert harness.client.run(job_id).summary().batch_sizes == [200, len(TEXTS) - 200]


def test_workers_classify_as_the_runner_does(harness, comments, topics, example_file):
    taxonomy = example_file.with_name("categories.csv")
    labels = [*topics[:40], *[None] * (len(topics) - 40)]
    result = harness.client.classify(comments, taxonomy, label_column=labels)
    assert result.labels == leiju.classify(comments, taxonomy, label_column=labels).labels
