"""Helpers for the tests that write runs."""

import stat

from click.testing import CliRunner

from leiju_services.cli import app

RUN_FILE_NAMES = {"assignments.csv", "clusters.json", "report.html", "state.npz", "tags.csv"}


def run_command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def read_files(directory):
    paths = filter(lambda path: path.is_file(), directory.rglob("*"))
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def list_names(directory):
    """Return the names of the entries in `directory`, except the manifest."""
    return {path.name for path in directory.iterdir()} - {".leiju-manifest.json"}


def append_note(path, note="备注"):
    content = path.read_bytes() + note.encode()
    path.write_bytes(content)
    return content


def get_mode(path):
    return stat.S_IMODE(path.stat().st_mode)
