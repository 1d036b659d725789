"""dev.py selects the interpreter in .python-version, and the project's files agree with it."""

import ast
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import dev

ROOT = dev.ROOT
VERSION = dev.read_required_version()
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
RUNNING_VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
MOCK_VERSION = "3.99"


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n", encoding="utf-8")
    path.chmod(0o755)
    return str(path)


def write_mock_interpreter(path, version=MOCK_VERSION):
    return write_script(path, f"echo {version}; echo '{path}'")


@pytest.fixture(autouse=True)
def isolate_environment(tmp_path, monkeypatch):
    """Give dev.py an empty checkout, PATH and home directory under `tmp_path`."""
    checkout = tmp_path / "checkout"
    checkout.mkdir()
    (checkout / ".python-version").write_text(f"{RUNNING_VERSION}\n", encoding="utf-8")
    monkeypatch.setattr(dev, "ROOT", checkout)
    monkeypatch.setattr(dev, "ENVIRONMENT", checkout / ".venv")
    monkeypatch.setattr(dev, "SCRIPTS", checkout / ".venv" / "bin")
    monkeypatch.setenv("PATH", f"{tmp_path / 'first'}{os.pathsep}{tmp_path / 'second'}")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("PYENV_ROOT", raising=False)


@pytest.mark.parametrize(
    "location",
    ["first/python3.99", "second/python3", "second/python", ".pyenv/versions/3.99.2/bin/python3"],
)
def test_finds_interpreter_on_path_or_in_pyenv(tmp_path, location):
    write_mock_interpreter(tmp_path / "first/python3", "3.100")
    expected = write_mock_interpreter(tmp_path / location)
    assert dev.find_interpreter(MOCK_VERSION) == expected


def test_reads_pyenv_root(tmp_path, monkeypatch):
    monkeypatch.setenv("PYENV_ROOT", str(tmp_path / "custom"))
    expected = write_mock_interpreter(tmp_path / "custom/versions/3.99.0/bin/python3")
    assert dev.find_interpreter(MOCK_VERSION) == expected


def test_skips_failing_shim(tmp_path):
    write_script(tmp_path / "first/python3.99", "exit 127")
    expected = write_mock_interpreter(tmp_path / "second/python3.99")
    assert dev.find_interpreter(MOCK_VERSION) == expected


def test_runs_shim_in_checkout(tmp_path, monkeypatch):
    expected = write_mock_interpreter(tmp_path / "installed/python")
    write_script(tmp_path / "first/python3.99", f"[ -f .python-version ] && exec '{expected}'")
    monkeypatch.chdir(tmp_path)
    assert dev.find_interpreter(MOCK_VERSION) == expected


@pytest.mark.parametrize(
    ("tool", "body"),
    [("uv", "[ $4 = 3.99 ] && echo '{}'"), ("py", "[ $1 = -3.99 ] && exec '{}'")],
)
def test_finds_interpreter_through_tool(tmp_path, tool, body):
    expected = write_mock_interpreter(tmp_path / "installed/python")
    write_script(tmp_path / "first" / tool, body.format(expected))
    assert dev.find_interpreter(MOCK_VERSION) == expected


def test_missing_interpreter_gives_instructions_and_keeps_environment():
    (dev.ROOT / ".python-version").write_text(MOCK_VERSION, encoding="utf-8")
    existing = write_mock_interpreter(dev.SCRIPTS / "python", "3.11")
    with pytest.raises(SystemExit, match=r"(?s)3\.99 was not found.*uv python install 3\.99"):
        dev.create_environment()
    assert Path(existing).exists()


def test_replaces_environment_of_another_version_once():
    write_mock_interpreter(dev.SCRIPTS / "python", "3.11")
    (dev.ENVIRONMENT / "pyvenv.cfg").touch()
    stamp_file = dev.ENVIRONMENT / "stamp"
    stamp_file.touch()
    dev.create_environment()
    assert not stamp_file.exists()
    output = subprocess.check_output([dev.SCRIPTS / "python", "--version"], text=True)
    assert output.startswith(f"Python {RUNNING_VERSION}.")
    stamp_file.touch()
    dev.create_environment()
    assert stamp_file.exists()


def test_lock_upgrades_both_files_for_required_version(tmp_path):
    write_script(tmp_path / "first/uv", 'echo "$@" >> calls')
    dev.lock_requirements()
    dev_call, runtime_call = (dev.ROOT / "calls").read_text(encoding="utf-8").splitlines()
    for call in (dev_call, runtime_call):
        assert {"--upgrade", f"--python-version={RUNNING_VERSION}"} <= set(call.split())
    assert "--constraint=requirements/dev.txt" in runtime_call


def test_script_parses_on_old_python():
    assert ast.parse((ROOT / "dev.py").read_bytes(), feature_version=(3, 9)).body


@pytest.mark.parametrize("lock_name", ["runtime", "dev"])
def test_lock_file_pins_each_dependency_without_urls(lock_name):
    text = (ROOT / "requirements" / f"{lock_name}.txt").read_text(encoding="utf-8")
    assert "://" not in text
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", text, re.MULTILINE))
    for requirement in map(Requirement, PROJECT["dependencies"]):
        assert pins[requirement.name] in requirement.specifier


def test_project_files_name_required_version():
    assert PROJECT["requires-python"] == f">={VERSION}"
    dockerfile = (ROOT / "Dockerfile").read_text(encoding="utf-8")
    assert set(re.findall(r"FROM python:([\d.]+)", dockerfile)) == {VERSION}
