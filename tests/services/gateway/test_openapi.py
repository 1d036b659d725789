import re
import subprocess
import sys
from pathlib import Path

from leiju.domain.settings import Settings
from tests.services.samples import FEW


def test_both_kinds_of_request_list_every_setting(http):
    schemas = http.get("/openapi.json").json()["components"]["schemas"]
    for name in ("TextsRequest", "FileRequest"):
        assert schemas[name]["properties"].keys() > Settings.model_fields.keys()


def test_schemathesis_finds_no_server_error_and_no_undocumented_response(harness):
    harness.client.cluster(FEW)
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{harness.url}/openapi.json"]
    command += ["--checks", checks, "--phases=examples,fuzzing", "--max-examples=8", "--seed=1"]
    process = subprocess.run(
        command, cwd=harness.folder, capture_output=True, encoding="utf-8", timeout=200
    )
    assert process.returncode == 0, process.stdout + process.stderr
    assert "passed" in process.stdout


def test_every_route_is_documented(http):
    table = (Path(__file__).parents[3] / "docs" / "rest.md").read_text("utf-8")
    documented = set(re.findall(r"`(GET|POST|PUT|PATCH|DELETE) (/[^`?]*)", table))
    paths = http.get("/openapi.json").json()["paths"]
    routes = {
        (method.upper(), path.removeprefix("/v1")) for path in paths for method in paths[path]
    }
    assert documented == routes
