"""Run jobs while each part of the service is killed, suspended or wiped, and check the outcomes."""

import contextlib
import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

import leiju
from leiju.corpus import read_corpus
from leiju.storage.run_files import render_run_files
from leiju_services.errors import ConflictError
from tests.harness.services import ServiceHarness, wait_until

TEXTS = read_corpus(Path(__file__).parents[2] / "examples" / "comments.csv").texts
LEASE_SECONDS = 1.5
JOBS_PER_FAULT = 2
POISON_REQUEST = {"method": "scripted", "options": {"act": "kill-worker", "cue": "poison"}}


class FaultInjector:
    """Starts Redis, a gateway and two workers of two processes, and injects faults into them."""

    def __init__(self, harness, rng):
        self.harness, self.rng, self.duplicate_count = harness, rng, 0
        self.redis = harness.start_redis()
        self.gateway = harness.start_gateway("--shard-characters=3000")
        self.workers = [harness.start_worker(concurrency=2) for _ in range(2)]
        harness.wait_ready()

    def kill_child(self):
        with contextlib.suppress(psutil.NoSuchProcess, ValueError):
            children = psutil.Process(self._choose_worker().process.pid).children()
            max(children, key=lambda child: child.status() == psutil.STATUS_RUNNING).kill()

    def kill_worker(self):
        self._choose_worker().kill().start()

    def kill_gateway(self):
        self.gateway.kill().start().wait_ready()

    def restart_redis(self):
        self.redis.kill()
        time.sleep(self.rng.uniform(0, LEASE_SECONDS))
        self.redis.start().wait_ready()

    def wipe_redis(self):
        self.harness.redis.flushall()

    def duplicate_messages(self):
        deadline = time.monotonic() + 0.3
        while time.monotonic() < deadline:
            for queue in self.harness.redis.scan_iter("leiju:*", _type="list"):
                if messages := self.harness.redis.lrange(queue, 0, 9):
                    self.harness.redis.lpush(queue, *messages)
                    self.duplicate_count += len(messages)
            time.sleep(0.03)

    def freeze_worker(self):
        worker = self._choose_worker()
        worker.signal(signal.SIGSTOP)
        time.sleep(1.5 * LEASE_SECONDS)
        worker.signal(signal.SIGCONT)

    def inject_fault(self, fault_name):
        """Inject the fault once a task is running, since a fault on idle workers tests nothing."""
        self.restart_dead_workers()
        with contextlib.suppress(TimeoutError):
            wait_until(lambda: self.harness.redis.keys("leiju:leases:*"), 3)
        time.sleep(self.rng.uniform(0, 0.1))
        getattr(self, fault_name)()

    def restart_dead_workers(self):
        for worker in self.workers:
            if not worker.is_alive():
                worker.kill().start()

    def _choose_worker(self):
        self.restart_dead_workers()
        return self.rng.choice(
            [worker for worker in self.workers if worker.is_ready()] or self.workers
        )


FAULT_NAMES = [
    "kill_child",
    "kill_worker",
    "kill_gateway",
    "restart_redis",
    "wipe_redis",
    "duplicate_messages",
    "freeze_worker",
]


def generate_texts(rng, count):
    return ["".join(rng.sample(TEXTS, 2)) for _ in range(count)]


def submit_job(client, request, expected_state):
    """Return the job's id and the state that it must end in."""
    job_id = client.submit(**request)
    if expected_state == "deleted":
        client.delete(job_id)
    elif expected_state == "cancelled":
        try:
            client.cancel(job_id)
        except ConflictError:
            expected_state = "succeeded"
    return job_id, expected_state


def run_fault_test(directory, job_count, seed, **variables):
    """Return a report. Its key `wrong` lists each job that was lost, stuck or changed."""
    rng = random.Random(seed)
    requests = [
        {"texts": generate_texts(rng, rng.randint(100, 1500)), "clusters": 4, "seed": number}
        for number in range(job_count)
    ]
    expected_states = [
        {3: "cancelled", 7: "deleted"}.get(n % 10, "succeeded") for n in range(job_count)
    ]
    with (
        ServiceHarness(directory, LEASE_SECONDS, **variables) as harness,
        ThreadPoolExecutor(JOBS_PER_FAULT) as executor,
    ):
        injector, client = FaultInjector(harness, rng), harness.client
        client.knowledge()
        futures, fault_counts, pending_faults = [], Counter(), []
        for number, (request, expected_state) in enumerate(
            zip(requests, expected_states, strict=True), 1
        ):
            futures.append(executor.submit(submit_job, client, request, expected_state))
            if number % JOBS_PER_FAULT == 0:
                pending_faults = pending_faults or rng.sample(FAULT_NAMES, len(FAULT_NAMES))
                fault_counts[pending_faults[-1]] += 1
                injector.inject_fault(pending_faults.pop())
            if number == job_count // 2:
                poison_future = executor.submit(
                    submit_job, client, requests[0] | POISON_REQUEST, "failed"
                )
        expected_outcomes = [future.result() for future in futures] + [poison_future.result()]
        with contextlib.suppress(TimeoutError):
            wait_until(
                lambda: (
                    injector.restart_dead_workers() or all(job.is_terminal for job in client.jobs())
                ),
                120,
                0.3,
            )
        injector.wipe_redis()
        time.sleep(LEASE_SECONDS / 2)
        return {
            "endings": Counter(expected_state for _, expected_state in expected_outcomes),
            "faults": fault_counts,
            "messages duplicated": injector.duplicate_count,
            "tasks run again": sum(
                worker.read_output().count(f"attempt={n}")
                for worker in injector.workers
                for n in (2, 3)
            ),
            "runs of the job that kills its worker": len(harness.list_run_process_ids("poison")),
            "wrong": find_violations(client, expected_outcomes, requests),
        }


def find_violations(client, expected_outcomes, requests):
    status_by_id = {status.id: status for status in client.jobs()}
    violations = [
        f"{job_id} was never accepted"
        for job_id in status_by_id.keys() - dict(expected_outcomes).keys()
    ]
    for number, (job_id, expected_state) in enumerate(expected_outcomes):
        status = status_by_id.get(job_id)
        if (status.state if status else "deleted") != expected_state:
            violations.append(f"{job_id} should be {expected_state}: {status}")
        elif expected_state == "failed" and "after 3 attempts" not in status.error:
            violations.append(f"{job_id} failed for another reason: {status.error}")
        elif expected_state == "succeeded":
            expected_files, actual_files = (
                render_run_files(leiju.cluster(**requests[number])),
                client.files(job_id),
            )
            if any(
                expected_files[name] != actual_files[name]
                for name in ("assignments.csv", "clusters.json")
            ):
                violations.append(f"{job_id} has a different result")
    return violations
