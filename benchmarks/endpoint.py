"""Wall time of `leiju cluster` with an encoder behind a loopback mock that adds latency."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.sets import print_table
from leiju.corpus import read_corpus
from tests.harness.endpoint import MockEndpoint, serve_in_thread

EXAMPLE_PATH = Path(__file__).parent.parent / "examples" / "comments.csv"


def generate_texts(count: int) -> list[str]:
    """Return `count` distinct pairs of the example comments."""
    comments, rng = read_corpus(EXAMPLE_PATH).texts, random.Random(0)
    texts: set[str] = set()
    while len(texts) < count:
        texts.add(" ".join("，".join(rng.sample(comments, 2)).split()))
    return sorted(texts)


def measure_checkout(checkout: Path, texts: list[str], latency_seconds: float) -> list:
    """Return the request count, the seconds from first request to last reply, and the total."""
    request_times = []

    def delay_reply(body: dict) -> None:
        request_times.append(time.perf_counter())
        time.sleep(latency_seconds)

    paths = [str(checkout.resolve() / name) for name in ("shared", "plugins", "services")]
    with serve_in_thread(MockEndpoint()) as endpoint, tempfile.TemporaryDirectory() as directory:
        endpoint.intercept = delay_reply
        Path(directory, "texts.txt").write_text("\n".join(texts), "utf-8")
        command = [sys.executable, "-m", "leiju_services", "cluster", "texts.txt", "--out=run"]
        command += ["--clusters=8", f"--encoder={endpoint.location}"]
        variables = {"PYTHONPATH": os.pathsep.join(paths), "LEIJU_CACHE_DIR": f"{directory}/cache"}
        start_time = time.perf_counter()
        subprocess.run(
            command, cwd=directory, env=os.environ | variables, capture_output=True, check=True
        )
        total_seconds = time.perf_counter() - start_time
    encoding_seconds = max(request_times) - min(request_times) + latency_seconds
    return [len(request_times), encoding_seconds, total_seconds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="*", type=Path, default=[Path()])
    parser.add_argument("--texts", type=int, default=5000)
    parser.add_argument("--latency", type=float, default=0.2, help="In seconds.")
    arguments = parser.parse_args()
    texts = generate_texts(arguments.texts)
    rows = (
        [str(checkout), *measure_checkout(checkout, texts, arguments.latency)]
        for checkout in arguments.checkouts
    )
    print_table(["checkout", "requests", "encoding seconds", "total seconds"], rows)


if __name__ == "__main__":
    main()
