"""Time the gateway and its workers.

python -m benchmarks.services DATA large|drain|latency|polling

DATA holds suite/news-articles.jsonl and suite/news-titles.jsonl. Each worker has one process and
is pinned to one core, to simulate a separate machine. The gateway and Redis share those cores.
"""

import argparse
import asyncio
import os
import random
import re
import tempfile
import time
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import numpy as np

from benchmarks.process import time_call
from benchmarks.sets import read_set
from tests.harness.services import ServiceHarness, wait_until

CORES = sorted(os.sched_getaffinity(0))
_TASK_LOG_LINE = re.compile(r"^(\S+ \S+) .* job=(\w+) step=(\w+) .* seconds=(\S+)$", re.MULTILINE)


def read_news_titles(data_directory):
    return read_set(data_directory / "suite/news-titles.jsonl").texts


def generate_long_texts(data_directory, text_count=20_000):
    """Return distinct articles, each joined from halves of two real articles of one class."""
    corpus, rng = read_set(data_directory / "suite/news-articles.jsonl"), random.Random(0)
    texts_by_label = {}
    for text, label in zip(corpus.texts, corpus.labels, strict=True):
        texts_by_label.setdefault(label, []).append(text)
    unique_articles = {}
    while len(unique_articles) < text_count:
        first, second = rng.sample(texts_by_label[rng.choice(corpus.labels)], 2)
        unique_articles[first[: len(first) // 2] + second[len(second) // 2 :]] = None
    return list(unique_articles)


@contextmanager
def start_services(data_directory, worker_count):
    """Yield a harness and its workers after four warm-up jobs. With no worker, omit Redis too."""
    with tempfile.TemporaryDirectory() as directory, ServiceHarness(directory) as harness:
        if worker_count:
            harness.start_redis()
        harness.start_gateway()
        workers = [
            harness.start_worker(prefix=["taskset", "-c", core]) for core in CORES[:worker_count]
        ]
        harness.wait_ready()
        texts = read_news_titles(data_directory)[:200]
        for job_id in [harness.client.submit(texts, seed=seed) for seed in range(4)]:
            harness.client.wait(job_id)
        yield harness, workers


def read_logs(workers):
    return "".join(worker.read_output() for worker in workers)


def compute_step_seconds(workers, job_id):
    """Return each step's duration, from its first task's start to its last task's end."""
    times_by_step = {}
    for timestamp, logged_job_id, step, seconds in _TASK_LOG_LINE.findall(read_logs(workers)):
        if logged_job_id == job_id:
            end_time = datetime.fromisoformat(timestamp).timestamp()
            times_by_step.setdefault(step, []).extend([end_time - float(seconds), end_time])
    steps = sorted(times_by_step.items(), key=lambda item: min(item[1]))
    return {step: max(times) - min(times) for step, times in steps}


def measure_large_job(data_directory, run_count=3):
    texts, distinct_outputs = generate_long_texts(data_directory), set()
    print(f"{len(texts):,} articles, {sum(map(len, texts)):,} characters")
    for worker_count in (1, 2):
        with start_services(data_directory, worker_count) as (harness, workers):
            runs = []
            for _ in range(run_count):
                status = harness.client.wait(harness.client.submit(texts, clusters=10))
                distinct_outputs.add(harness.client.files(status.id)["assignments.csv"])
                job_seconds = (status.finished - status.created).total_seconds()
                runs.append(compute_step_seconds(workers, status.id) | {"whole job": job_seconds})
            medians = [f"{step} {np.median([run[step] for run in runs]):.2f} s" for step in runs[0]]
            print(f"{worker_count} workers:", ", ".join(medians), flush=True)
    assert len(distinct_outputs) == 1, "assignments.csv differs between runs"


def measure_throughput(data_directory, job_count=40, texts_per_job=3000):
    titles, rng = read_news_titles(data_directory), random.Random(0)
    batches = [rng.sample(titles, texts_per_job) for _ in range(job_count)]
    for worker_count in (1, 2):
        with start_services(data_directory, worker_count) as (harness, _):
            start_time = time.time()
            job_ids = [harness.client.submit(texts, clusters=10) for texts in batches]
            end_time = max(harness.client.wait(job_id).finished for job_id in job_ids).timestamp()
            print(f"{worker_count} workers: {end_time - start_time:.2f} s", flush=True)


def measure_job_latency(data_directory):
    titles, articles = read_news_titles(data_directory), generate_long_texts(data_directory)
    rng = random.Random(0)

    def time_small_job():
        return time_call(harness.client.cluster, rng.sample(titles, 200), 8)

    def count_finished_shards():
        return read_logs(workers).count(f"job={job_id} step=segment")

    for worker_count in (1, 2):
        with start_services(data_directory, worker_count) as (harness, workers):
            print_latencies(f"{worker_count} workers, idle", [time_small_job() for _ in range(20)])
            job_id, latencies = harness.client.submit(articles, clusters=10), []
            wait_until(count_finished_shards)
            shard_count = len(list(harness.store.glob(f"work/{job_id}/artifacts/texts-*")))
            while count_finished_shards() < shard_count - 2 * worker_count and len(latencies) < 30:
                latencies.append(time_small_job())
            print_latencies(f"{worker_count} workers, during a large job", latencies)


def measure_status_latency(data_directory, client_count=50, interval_seconds=0.1, poll_count=60):
    async def poll_status(port, job_id, offset_seconds):
        """Time each request from its scheduled start.

        A raw socket replaces an HTTP library, because the clients share the gateway's cores.
        """
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        scheduled_time, latencies = time.perf_counter() + 0.2 + offset_seconds, []
        for _ in range(poll_count):
            await asyncio.sleep(scheduled_time - time.perf_counter())
            writer.write(f"GET /v1/jobs/{job_id} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            headers = await reader.readuntil(b"\r\n\r\n")
            assert headers.startswith(b"HTTP/1.1 200")
            await reader.readexactly(int(re.search(rb"content-length: (\d+)", headers)[1]))
            latencies.append(time.perf_counter() - scheduled_time)
            scheduled_time += interval_seconds
        writer.close()
        return latencies

    async def run_clients(port, job_ids):
        clients = [
            poll_status(port, job_id, interval_seconds * index / client_count)
            for index, job_id in enumerate(job_ids)
        ]
        return np.concatenate(await asyncio.gather(*clients))

    texts = read_news_titles(data_directory)
    for worker_count in (0, 2):
        with start_services(data_directory, worker_count) as (harness, _):
            client = harness.client
            job_ids = [client.submit(texts, clusters=10, seed=seed) for seed in range(client_count)]
            latencies = asyncio.run(run_clients(harness.port, job_ids))
            print_latencies(f"{worker_count} workers", latencies)
            is_idle = all(status.is_terminal for status in client.jobs())
            assert not is_idle, "every job finished before the polling ended"


def print_latencies(label, seconds):
    median, p99, maximum = np.percentile(seconds, [50, 99, 100]) * 1000
    summary = f"median {median:.0f} ms, p99 {p99:.0f} ms, max {maximum:.0f} ms"
    print(f"{label}: {summary} of {len(seconds)}", flush=True)


def main():
    parts = {
        "large": measure_large_job,
        "drain": measure_throughput,
        "latency": measure_job_latency,
        "polling": measure_status_latency,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="+", choices=parts)
    arguments = parser.parse_args()
    for name in arguments.parts:
        print(name)
        parts[name](arguments.data)


if __name__ == "__main__":
    main()
