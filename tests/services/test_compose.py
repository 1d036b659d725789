import subprocess
import sys
from pathlib import Path

import yaml

from leiju.pipeline.step import STAGES
from tests.harness.services import LEIJU, ServiceHarness
from tests.services.samples import FEW

COMPOSE = Path(__file__).parents[2] / "docker-compose.yml"
SERVICES = yaml.safe_load(COMPOSE.read_text("utf-8"))["services"]


def is_healthy(name, service):
    _, program, *arguments = SERVICES[name]["healthcheck"]["test"]
    command = [sys.executable if program == "python" else program]
    command += [argument.replace("$$", "$") for argument in arguments]
    return subprocess.run(command, env=service.environment, capture_output=True).returncode == 0


def test_only_the_gateway_is_published_and_workers_can_scale():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["gateway"]
    assert SERVICES.keys() == {"redis", "gateway", *STAGES}
    assert not any("container_name" in service for service in SERVICES.values())


def test_its_commands_and_health_checks_work_as_local_processes(tmp_path):
    with ServiceHarness(tmp_path, LEIJU_API_KEY="secret") as harness:
        harness.start_redis(*SERVICES["redis"]["command"][1:])
        local_environment = harness.environment | {
            "LEIJU_HOST": "127.0.0.1",
            "LEIJU_PORT": str(harness.port),
        }
        services = {}
        for name in ("gateway", *STAGES):
            local_environment |= {
                "LEIJU_CONCURRENCY": "1",
                "LEIJU_ALIVE_FILE": str(tmp_path / name / "alive"),
            }
            (tmp_path / name).mkdir()
            variables = {
                key: local_environment[key]
                for key, value in SERVICES[name]["environment"].items()
                if value
            }
            command = [*LEIJU, *SERVICES[name]["command"][1:]]
            services[name] = harness.start(name, command, "Serving", **variables)
        harness.wait_ready()
        (tmp_path / "a.terms").write_text("股市", "utf-8")
        result = harness.client.cluster(FEW, 2, knowledge={"glossary": tmp_path / "a.terms"})
        assert [cluster.size for cluster in result.clusters] == [2, 2]
        assert all("job=" in service.read_output() for service in services.values())
        assert all(is_healthy(name, service) for name, service in services.items())
        services["gateway"].kill()
        assert not is_healthy("gateway", services["gateway"])
