"""Measure the wall time and peak memory of subprocesses, and the wall time of calls."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

LEIJU = (sys.executable, "-m", "leiju_services")


@dataclass(frozen=True, order=True)
class ResourceUsage:
    seconds: float
    megabytes: int


def time_call(function: Callable[..., object], *arguments: object) -> float:
    """Return the wall time of `function(*arguments)` in seconds."""
    start_time = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start_time


def measure_command(
    command: Sequence[object], run_count: int = 1, environment: Mapping[str, str] | None = None
) -> ResourceUsage:
    """Run `command` `run_count` times, and return the usage of the run with the median time."""
    usages = [_run_command(list(map(str, command)), environment or {}) for _ in range(run_count)]
    return sorted(usages)[run_count // 2]


def _run_command(command: list[str], environment: Mapping[str, str]) -> ResourceUsage:
    start_time = time.perf_counter()
    with subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env={**os.environ, **environment},
        cwd=Path(__file__).parent.parent,
    ) as process:
        stderr = process.stderr.read()
        _, wait_status, usage = os.wait4(process.pid, 0)
    if wait_status:
        raise SystemExit(f"{' '.join(command)} failed:\n{stderr.decode(errors='replace')}")
    return ResourceUsage(time.perf_counter() - start_time, usage.ru_maxrss // 1024)
