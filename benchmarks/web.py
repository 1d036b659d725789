"""Time reading, editing and assigning over REST, and send concurrent edits to two gateways.

python -m benchmarks.web DATA [--rows N] [--weed PATH]
"""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import numpy as np
import psutil

from benchmarks.process import time_call
from benchmarks.scale import read_titles
from benchmarks.services_s3 import start_seaweedfs
from leiju_services.client import Client
from tests.harness.services import ServiceHarness, find_free_port

MAX_BULK_TEXT_COUNT = 100_000
CONCURRENT_EDIT_COUNT = 8


def format_percentiles(seconds):
    return "median {:.1f} ms, p95 {:.1f}, p99 {:.1f}, max {:.0f}".format(
        *1000 * np.percentile(seconds, [50, 95, 99, 100])
    )


def measure_requests(harness, job_id, new_texts, output_directory):
    run = harness.client.run(job_id)
    print(f"first text, cold: {1000 * time_call(run.assign, new_texts[:1]):.0f} ms")
    latencies = [time_call(run.assign, [text]) for text in new_texts[:300]]
    print("one new text:", format_percentiles(latencies))
    with httpx.Client(base_url=f"{harness.url}/v1/jobs/{job_id}/", trust_env=False) as http:

        def fetch_path(path):
            http.get(path).raise_for_status()

        def assign_in_bulk():
            http.post("assign", json={"texts": new_texts}, timeout=600).raise_for_status()

        for path in ("rows?cluster=C1&order=lowest", "rows?search=中国", "rows/5"):
            milliseconds = [1000 * time_call(fetch_path, path) for _ in range(9)]
            print(f"{path}: median {np.median(milliseconds):.1f} ms, first {milliseconds[0]:.0f}")
        operations = {
            f"assign {len(new_texts):,}": assign_in_bulk,
            "rename": lambda: run.rename("C1", "新名称"),
            "split": lambda: run.split("C1", 3),
            "workbook": lambda: run.export(output_directory / "run.xlsx"),
        }
        for name, operation in operations.items():
            with ThreadPoolExecutor(1) as pool:
                future, latencies = pool.submit(time_call, operation), []
                while not latencies or not future.done():
                    latencies.append(time_call(harness.client.status, job_id))
                    time.sleep(0.02)
            percentiles = format_percentiles(latencies)
            print(f"{name}: {future.result():.2f} s; concurrent status calls: {percentiles}")


def send_concurrent_edits(harness, job_id):
    port = find_free_port()
    harness.start_gateway(port=port).wait_ready()
    with (
        Client(f"http://127.0.0.1:{port}") as second_client,
        ThreadPoolExecutor(CONCURRENT_EDIT_COUNT) as pool,
    ):
        runs = [harness.client.run(job_id), second_client.run(job_id)]

        def rename_cluster(number):
            runs[number % 2].rename(f"C{number}", f"名称{number}")

        list(pool.map(rename_cluster, range(1, CONCURRENT_EDIT_COUNT + 1)))
        applied_count = sum("名称" in cluster.name for cluster in runs[1].summary().clusters)
    print(f"{CONCURRENT_EDIT_COUNT} concurrent edits through two gateways: {applied_count} applied")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds scale/")
    parser.add_argument("--rows", type=int, default=10_000, help="the number of titles to cluster")
    parser.add_argument("--weed", help="use an S3 store, served by this SeaweedFS executable")
    arguments = parser.parse_args()
    titles = read_titles(arguments.data)
    with tempfile.TemporaryDirectory() as directory, ServiceHarness(directory) as harness:
        if arguments.weed:
            harness.environment |= start_seaweedfs(harness, arguments.weed)
            harness.environment["LEIJU_STORE"] = "s3://leiju/web"
        gateway = harness.start_gateway().wait_ready()
        job_id = harness.client.submit(titles[: arguments.rows], clusters=10)
        harness.client.wait(job_id)
        new_texts = titles[arguments.rows :][:MAX_BULK_TEXT_COUNT]
        measure_requests(harness, job_id, new_texts, Path(directory))
        print(f"gateway: {psutil.Process(gateway.process.pid).memory_info().rss / 2**20:.0f} MB")
        if arguments.rows <= 10_000:
            send_concurrent_edits(harness, job_id)


if __name__ == "__main__":
    main()
