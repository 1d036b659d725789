"""The example plugin, installed by pip, works everywhere with no change to Leiju."""

import os
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from leiju.testing import MethodConformance
from tests.harness.services import ServiceHarness

EXAMPLE = Path(__file__).parent.parent / "examples" / "leiju-gsdmm"


@pytest.fixture(scope="module")
def site_directory(tmp_path_factory):
    site_directory = tmp_path_factory.mktemp("site")
    flags = [
        "--quiet",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
        f"--target={site_directory}",
    ]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, EXAMPLE], check=True)
    return str(site_directory)


def test_passes_the_conformance_suite(site_directory):
    process = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", EXAMPLE / "tests"],
        env=os.environ | {"PYTHONPATH": site_directory, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
    )
    assert process.returncode == 0, process.stdout.decode()


def test_is_listed_and_runs_on_the_workers_that_have_it(site_directory, tmp_path):
    with ServiceHarness(tmp_path, PYTHONPATH=site_directory) as harness:
        harness.start_redis()
        harness.start_gateway()
        worker = harness.start_worker()
        harness.wait_ready()
        assert "--set sweeps=15" in harness.run_command("methods").stdout
        methods = httpx.get(f"{harness.url}/v1/methods", trust_env=False).text
        assert "Passes over the texts." in methods
        result = harness.client.cluster(
            MethodConformance.texts, 3, method="gsdmm", options={"beta": 0.2}
        )
        assert (len(result.clusters), result.settings.options["beta"]) == (3, 0.2)

        worker.kill()
        harness.start_worker(PYTHONPATH="").wait_ready()
        with pytest.raises(Exception, match="no method named 'gsdmm'"):
            harness.client.cluster(MethodConformance.texts, 3, method="gsdmm")
