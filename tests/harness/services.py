"""Real Redis, gateway and worker processes on loopback, for tests and benchmarks."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import redis

from leiju_services.client import Client

LEIJU = [sys.executable, "-m", "leiju_services"]


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60, interval=0.02):
    """Poll `condition` and return its first true value, or raise `TimeoutError` after `seconds`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting after {seconds} s")
        time.sleep(interval)
    return value


class Service:
    """A process and its children, as one process group."""

    def __init__(self, command, environment, log, ready_message):
        self.command, self.environment, self.log, self.ready_message = (
            command,
            environment,
            log,
            ready_message,
        )
        self.start()

    def start(self):
        self.ready_count = self.read_output().count(self.ready_message)
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                list(map(str, self.command)),
                env=self.environment,
                cwd=self.log.parent,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def wait_ready(self):
        wait_until(lambda: self.is_ready() or not self.is_alive())
        if not self.is_ready():
            raise RuntimeError(f"{self.command} stopped:\n{self.read_output()}")
        return self

    def is_ready(self):
        return self.read_output().count(self.ready_message) > self.ready_count

    def is_alive(self):
        return self.process.poll() is None

    def read_output(self):
        return self.log.read_text("utf-8", "replace") if self.log.exists() else ""

    def signal(self, signal_number):
        if self.process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal_number)

    def kill(self):
        self.signal(signal.SIGKILL)
        self.process.wait()
        return self


class ServiceHarness:
    """Starts services under `directory`, and kills them when the context exits."""

    def __init__(self, directory, lease_seconds=30, **variables):
        self.folder = Path(directory)
        self.store, self.signals = self.folder / "store", self.folder / "signals"
        self.signals.mkdir(parents=True)
        (self.folder / "tmp").mkdir()
        self.port, self.services = find_free_port(), []
        self.url = f"http://127.0.0.1:{self.port}"
        self.client = Client(self.url, variables.get("LEIJU_API_KEY"))
        inherited_environment = {
            k: v for k, v in os.environ.items() if not k.startswith(("LEIJU_", "AWS_"))
        }
        search_paths = [str(self._install_plugin()), os.environ.get("PYTHONPATH")]
        self.environment = inherited_environment | {
            "LEIJU_STORE": str(self.store),
            "LEIJU_LEASE_SECONDS": str(lease_seconds),
            "PYTHONPATH": os.pathsep.join(filter(None, search_paths)),
            "HARNESS_SIGNALS": str(self.signals),
            "TMPDIR": str(self.folder / "tmp"),
            **variables,
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for service in self.services:
            service.kill()
        self.client.__exit__()

    def start(self, name, command, ready_message, **variables):
        name = f"{name}-{len(self.services)}"
        environment = self.environment | {"LEIJU_CACHE_DIR": str(self.folder / name)} | variables
        self.services.append(
            Service(command, environment, self.folder / f"{name}.log", ready_message)
        )
        return self.services[-1]

    def start_redis(self, *flags):
        port = find_free_port()
        self.environment["LEIJU_BROKER"] = url = f"redis://127.0.0.1:{port}/0"
        self.redis = redis.Redis.from_url(url)
        command = ["redis-server", *(flags or ["--appendonly", "yes", "--save", ""])]
        command += ["--bind", "127.0.0.1", "--port", port, "--dir", self.folder]
        return self.start("redis", command, "Ready to accept connections").wait_ready()

    def start_gateway(self, *flags, port=None, prefix=()):
        command = [*prefix, *LEIJU, "serve", "--port", port or self.port, *flags]
        return self.start("gateway", command, "Serving http")

    def start_worker(self, *flags, concurrency=1, prefix=(), **variables):
        command = [*prefix, *LEIJU, "worker", "--concurrency", concurrency, *flags]
        return self.start("worker", command, "Serving ", **variables)

    def wait_ready(self):
        for service in self.services:
            service.wait_ready()

    def run_command(self, *arguments, **variables):
        """Run `leiju` with `arguments`, and return the completed process."""
        return subprocess.run(
            [*LEIJU, *map(str, arguments)],
            env=self.environment | {"LEIJU_CACHE_DIR": str(self.folder / "cli")} | variables,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def list_run_process_ids(self, cue):
        """Return the process id of each attempt at the scripted jobs that have the option `cue`."""
        path = self.signals / f"{cue}.runs"
        return list(map(int, path.read_text("utf-8").split())) if path.exists() else []

    def _install_plugin(self):
        site = self.folder / "site"
        metadata = site / "services_plugin-1.dist-info"
        metadata.mkdir(parents=True)
        (metadata / "METADATA").write_text("Name: services-plugin\nVersion: 1\n", "utf-8")
        (metadata / "entry_points.txt").write_text("[leiju]\nharness = services_plugin\n", "utf-8")
        shutil.copy(Path(__file__).with_name("services_plugin.py"), site)
        return site
