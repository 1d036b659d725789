"""Run jobs while workers, the gateway and Redis are killed, suspended or flushed.

python -m benchmarks.faults [--jobs 100] [--seed 0]

The exit status is 1 if any job is lost, does not finish, or has a wrong result.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from tests.harness.faults import run_fault_test


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a new directory for the store and the logs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary_directory:
        directory = Path(arguments.keep or temporary_directory).resolve()
        report = run_fault_test(directory, arguments.jobs, arguments.seed)
    print(json.dumps(report, indent=2))
    sys.exit(bool(report["wrong"]))


if __name__ == "__main__":
    main()
