"""Create a virtual environment in .venv, then run a task in it.

python3 dev.py example        cluster the bundled example into runs/example
python3 dev.py test [ARG]...  lint, check types and imports, and run the tests
python3 dev.py lock           pin the latest release of each dependency (needs uv)
"""

# This script runs on Python 3.9 or later, and finds the version in .python-version itself.
from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
# The programs that tests start, by their Debian package.
TEST_PROGRAMS = {"redis-server": "redis-server", "chromium": "chromium"}
# Prints the version, then the executable outside any virtual environment. The suffix "t" keeps a
# free-threaded build, for which some dependencies have no wheel, from matching.
VERSION_PROBE = """
import os, sys, sysconfig
suffix = "t" if sysconfig.get_config_var("Py_GIL_DISABLED") else ""
print("%d.%d" % sys.version_info[:2] + suffix, flush=True)
sys.stdout.buffer.write(os.fsencode(sys._base_executable))
"""


def read_required_version() -> str:
    return (ROOT / ".python-version").read_text(encoding="utf-8").strip()


def read_output_lines(*command: str | Path) -> list[str]:
    """Return the lines of `command`'s standard output, or none if it is missing or fails."""
    try:
        # A pyenv shim selects its version from the working directory.
        process = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return []
    return [] if process.returncode else os.fsdecode(process.stdout).splitlines()


def probe_interpreter(version: str, *command: str | Path) -> str | None:
    """Return the base executable of the interpreter that `command` starts, if it is `version`."""
    lines = read_output_lines(*command, "-I", "-c", VERSION_PROBE)
    return lines[1] if lines[:1] == [version] else None


def iter_interpreter_commands(version: str) -> Iterator[list[str | Path]]:
    """Yield the commands that may start Python `version`, in order of preference."""
    yield [sys.executable]
    for name in (f"python{version}", "python3", "python"):
        for directory in os.get_exec_path():
            if executable := shutil.which(name, path=directory):
                yield [executable]
    default_root = Path.home() / (".pyenv/pyenv-win" if os.name == "nt" else ".pyenv")
    pyenv_root = Path(os.environ.get("PYENV_ROOT") or default_root)
    for directory in sorted(pyenv_root.glob(f"versions/{version}*")):
        yield [directory / ("python.exe" if os.name == "nt" else "bin/python3")]
    for executable in read_output_lines("uv", "python", "find", "--no-project", version):
        yield [executable]
    yield ["py", f"-{version}"]


def find_interpreter(version: str) -> str:
    for command in iter_interpreter_commands(version):
        if executable := probe_interpreter(version, *command):
            return executable
    sys.exit(
        f"Python {version} was not found. Install it in one of these ways, then run this again:\n"
        f"  uv python install {version}\n"
        f"  pyenv install {version}\n"
        "  https://www.python.org/downloads/"
    )


def run_command(*command: str | Path) -> None:
    path = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"
    program = shutil.which(str(command[0]), path=path) or command[0]
    process = subprocess.run([program, *command[1:]], cwd=ROOT, env=os.environ | {"PATH": path})
    if process.returncode:
        sys.exit(process.returncode)


def create_environment() -> None:
    """Create ENVIRONMENT, or replace it if its Python is not the required version."""
    version = read_required_version()
    if probe_interpreter(version, SCRIPTS / "python"):
        return
    interpreter = find_interpreter(version)
    is_outdated = (ENVIRONMENT / "pyvenv.cfg").exists()
    action = "Replacing" if is_outdated else "Creating"
    print(f"{action} .venv with Python {version} ({interpreter})", flush=True)
    run_command(interpreter, "-m", "venv", *(["--clear"] if is_outdated else []), ENVIRONMENT)


def install_requirements(lock_name: str) -> None:
    create_environment()
    lock_file = ROOT / "requirements" / f"{lock_name}.txt"
    digest = hashlib.sha256(lock_file.read_bytes() + (ROOT / "pyproject.toml").read_bytes())
    stamp_file = ENVIRONMENT / f"{lock_name}-{digest.hexdigest()[:16]}"
    if stamp_file.exists():
        return
    if not shutil.which("pip3", path=SCRIPTS):
        run_command("python", "-m", "ensurepip")
    run_command("python", "-m", "pip", "install", "--quiet", "--requirement", lock_file)
    run_command("python", "-m", "pip", "install", "--quiet", "--no-deps", "--editable", ".")
    stamp_file.touch()


def install_test_programs() -> None:
    missing = [package for package, program in TEST_PROGRAMS.items() if not shutil.which(program)]
    if not missing:
        return
    if not shutil.which("apt-get"):
        sys.exit(f"The tests need {' and '.join(missing)} on PATH. Install that and run again.")
    apt = ["apt-get", "-qq"] if os.geteuid() == 0 else ["sudo", "apt-get", "-qq"]
    run_command(*apt, "update")
    run_command(*apt, "install", "--yes", "--no-install-recommends", *missing)


def run_example() -> None:
    install_requirements("runtime")
    options = ["--by=date", "--out=runs/example", "--force"]
    run_command("leiju", "cluster", "examples/comments.csv", *options)


def run_checks(*pytest_arguments: str) -> None:
    install_requirements("dev")
    install_test_programs()
    run_command("ruff", "check")
    run_command("ruff", "format", "--check")
    run_command("mypy")
    run_command("lint-imports", "--no-cache")
    run_command("pytest", *pytest_arguments)


def lock_requirements() -> None:
    if not shutil.which("uv"):
        sys.exit("`dev.py lock` needs uv on PATH: https://docs.astral.sh/uv/")
    command = ["uv", "pip", "compile", "pyproject.toml", "--quiet", "--upgrade", "--universal"]
    command += ["--no-header", "--no-annotate", "--no-emit-index-url", "--no-emit-find-links"]
    command += [f"--python-version={read_required_version()}", "--extra=s3"]
    dev_lock_file = "requirements/dev.txt"
    run_command(*command, "--extra=dev", f"--output-file={dev_lock_file}")
    run_command(*command, f"--constraint={dev_lock_file}", "--output-file=requirements/runtime.txt")


if __name__ == "__main__":
    tasks = {"example": run_example, "test": run_checks, "lock": lock_requirements}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    tasks[sys.argv[1]](*sys.argv[2:])
