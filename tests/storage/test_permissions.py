import os
import struct

import pytest

from leiju.cache import get_cache_directory, write_cache_file
from leiju.filesystem.atomic import write_atomically
from leiju.filesystem.permissions import Permissions, read_permissions
from leiju.result.creation import edit_saved_result
from tests.storage.directories import append_note, get_mode, run_command
from tests.storage.operations import rename_first_cluster


def test_a_private_run_stays_private(run, example_result, small_result):
    append_note(run / "assignments.csv")
    run.chmod(0o700)
    for path in run.glob("[!.]*"):
        path.chmod(0o600)
    edit_saved_result(run, rename_first_cluster)
    example_result.save(run, force=True)
    small_result.save(run, force=True)
    small_result.export(run / "rows.xlsx")
    assert get_mode(run) == 0o700
    assert {get_mode(path) for path in run.iterdir()} == {0o600}


def test_each_file_keeps_its_own_mode_and_group(run):
    group_id = 4242 if os.geteuid() == 0 else max([os.getegid(), *os.getgroups()])
    modes = {"report.html": 0o664, "state.npz": 0o600, "assignments.csv": 0o440}
    for name, mode in modes.items():
        os.chown(run / name, -1, group_id)
        (run / name).chmod(mode)
    edit_saved_result(run, rename_first_cluster)
    assert {name: get_mode(run / name) for name in modes} == modes
    assert {(run / name).stat().st_gid for name in modes} == {group_id}


def test_a_new_run_follows_the_umask(tmp_path, small_result):
    os.umask(0o027)
    small_result.save(run := tmp_path / "run")
    assert (get_mode(run), {get_mode(path) for path in run.iterdir()}) == (0o750, {0o640})


@pytest.mark.parametrize("name", ["rows.xlsx", "page.html", "new.csv"])
def test_force_keeps_the_mode_of_the_file_it_replaces(current_run, tmp_path, example_file, name):
    (path := tmp_path / name).touch(0o600)
    command = (
        ["assign", current_run, example_file] if name == "new.csv" else ["export", current_run]
    )
    assert run_command(*command, "--out", path, "--force").exit_code == 0
    assert (get_mode(path), path.stat().st_size > 0) == (0o600, True)


@pytest.mark.parametrize(("mode", "expected"), [(0o640, 0o600), (0o664, 0o644), (0o604, 0o600)])
def test_another_group_gains_no_access(tmp_path, monkeypatch, mode, expected):
    def raise_permission_error(*arguments):
        raise PermissionError

    monkeypatch.setattr(os, "chown", raise_permission_error)
    write_atomically(tmp_path / "file", b"", Permissions(mode, 1, 1))
    assert get_mode(tmp_path / "file") == expected


def test_an_acl_mask_does_not_become_group_access(tmp_path):
    # Owner rw, user 4242 r, group none, mask r, others none: the mode reads 0640.
    entries = [(1, 6, -1), (2, 4, 4242), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    write_atomically(tmp_path / "file", b"", Permissions(0o640, acl=acl))
    permissions = read_permissions(tmp_path / "file")
    # A file system without ACLs leaves the file private.
    assert (permissions.mode, permissions.acl) in [(0o640, acl), (0o600, None)]


def test_the_cache_is_private(tmp_path, monkeypatch):
    monkeypatch.setenv("LEIJU_CACHE_DIR", str(root := tmp_path / "cache"))
    path = get_cache_directory("entries") / "service" / "key.json"
    write_cache_file(path, b"first")
    assert [get_mode(entry) for entry in (root, *root.rglob("*"))] == [0o700] * 3 + [0o600]
    path.chmod(0o644)
    get_cache_directory("entries").chmod(0o755)
    write_cache_file(path, b"second")
    assert [get_mode(entry) for entry in root.rglob("*")] == [0o700] * 2 + [0o600]
