"""Check the S3 store against SeaweedFS on loopback: the store contract, then the fault test.

python -m benchmarks.services_s3 [--weed PATH]
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

import fsspec

from leiju_services.store import open_store
from tests.harness.faults import run_fault_test
from tests.harness.s3 import build_loopback_environment, check_store_contract
from tests.harness.services import ServiceHarness, find_free_port, wait_until

# s3fs uses a multipart upload above 100 MB.
MULTIPART_FILE_BYTES = 120 * 2**20
# Enough jobs for one fault of each kind.
JOB_COUNT = 14


def start_seaweedfs(harness, executable):
    """Start a server with the empty bucket `leiju`, and return the environment for its clients."""
    port = find_free_port()
    command = [executable, "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"]
    command += ["-master.telemetry=false", "-master.volumeSizeLimitMB=256", "-volume.max=20"]
    command += ["-s3", "-s3.ip.bind=127.0.0.1", f"-s3.port={port}", "-s3.port.iceberg=0"]
    port_options = ["s3.port.grpc"]
    for component in ("master", "volume", "filer"):
        port_options += [f"{component}.port", f"{component}.port.grpc"]
    command += [f"-{option}={find_free_port()}" for option in port_options]
    command += ["-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"]
    environment = build_loopback_environment(port)
    harness.start("seaweedfs", command, "Start Seaweed S3 API", **environment).wait_ready()
    os.environ.update(environment)
    filesystem = fsspec.filesystem("s3")
    filesystem.mkdir("leiju")
    wait_until(lambda: filesystem.exists("leiju"))
    return environment


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weed", default="weed", help="the SeaweedFS executable")
    executable = parser.parse_args().weed
    with (
        tempfile.TemporaryDirectory() as directory,
        ServiceHarness(Path(directory, "server")) as harness,
    ):
        environment = start_seaweedfs(harness, executable) | {"LEIJU_STORE": "s3://leiju/run"}
        store = open_store("s3://leiju/contract")
        check_store_contract(store, Path(directory), MULTIPART_FILE_BYTES)
        print("The store satisfies the contract.")
        report = run_fault_test(Path(directory, "run"), JOB_COUNT, 0, **environment)
    print(json.dumps(report, indent=2))
    sys.exit(bool(report["wrong"]))


if __name__ == "__main__":
    main()
