import json
import os
import shutil
from pathlib import Path

import pytest

import leiju
from leiju.result.creation import edit_saved_result
from tests.storage.directories import (
    RUN_FILE_NAMES,
    append_note,
    list_names,
    read_files,
    run_command,
)
from tests.storage.operations import rename_first_cluster


def test_unchanged_files_leave_no_copies(run):
    for name in ("配送", "物流"):
        assert run_command("edit", run, "rename", "C1", name).exit_code == 0
        assert list_names(run) == RUN_FILE_NAMES
    assert list(run.parent.iterdir()) == [run]


@pytest.mark.parametrize("name", sorted(RUN_FILE_NAMES - {"state.npz"}))
def test_a_changed_file_is_kept_as_a_named_copy(run, name, caplog):
    expected = append_note(run / name)
    assert run_command("edit", run, "rename", "C1", "配送").exit_code == 0
    backup_name = name.replace(".", ".edited-1.")
    assert list_names(run) == {*RUN_FILE_NAMES, backup_name}
    assert (run / backup_name).read_bytes() == expected
    assert backup_name in caplog.text
    assert "配送" in (run / "assignments.csv").read_text("utf-8")


@pytest.mark.parametrize(("old", "new"), [("<p><b>C1 ", "<p><b>C1 改"), ('"name":"', '"name":"改')])
def test_a_name_changed_in_a_legacy_report_is_kept(legacy_run, old, new):
    content = (legacy_run / "report.html").read_bytes()
    head, separator, tail = content.rpartition(old.encode())
    assert separator
    (legacy_run / "report.html").write_bytes(expected := head + new.encode() + tail)
    edit_saved_result(legacy_run, rename_first_cluster)
    assert (legacy_run / "report.edited-1.html").read_bytes() == expected


def test_a_legacy_report_leaves_no_copy_when_the_template_has_changed(legacy_run, monkeypatch):
    monkeypatch.setattr("leiju.report.page._compute_csp_hash", lambda source: "another")
    monkeypatch.setattr(
        "leiju.report.page._load_static_parts", leiju.report.page._load_static_parts.__wrapped__
    )
    edit_saved_result(legacy_run, rename_first_cluster)
    assert list_names(legacy_run) == RUN_FILE_NAMES


def test_a_second_copy_does_not_replace_the_first(run, small_result):
    first = append_note(run / "assignments.csv", "一")
    edit_saved_result(run, rename_first_cluster)
    second = append_note(run / "assignments.csv", "二")
    small_result.save(run, force=True)
    assert [path.read_bytes() for path in sorted(run.glob("*.edited-*"))] == [first, second]


def test_a_changed_draft_ontology_is_kept_and_is_not_replaced_as_an_input(tmp_path, example_file):
    run, examples = tmp_path / "run", example_file.parent
    entries = ["--method", "entry-discriminant", "--entries", examples / "entries/entries.jsonl"]
    run_command("cluster", examples / "entries/terms.csv", *entries, "--out", run)
    expected = append_note(run / "draft.ttl", "# 备注\n")
    run_command("edit", run, "rename", "C1", "配送")
    assert (run / "draft.edited-1.ttl").read_bytes() == expected
    draft = (run / "draft.ttl").read_bytes()
    options = ["--ontology", run / "draft.ttl", "--out", run, "--force"]
    assert run_command("cluster", examples / "entries/terms.csv", *options).exit_code == 0
    assert (run / "draft.ttl").read_bytes() == draft


@pytest.mark.parametrize("is_modified", [False, True])
def test_force_deletes_an_obsolete_file_only_if_it_is_unchanged(run, example_result, is_modified):
    if is_modified:
        append_note(run / "tags.csv")
    example_result.save(run, force=True)
    assert (run / "tags.csv").exists() == is_modified


def test_a_user_file_with_the_name_of_a_new_output_is_kept(tmp_path, example_result, small_result):
    example_result.save(tmp_path)
    (tmp_path / "tags.csv").write_bytes(b"mine")
    small_result.save(tmp_path, force=True)
    assert (tmp_path / "tags.edited-1.csv").read_bytes() == b"mine"


def test_names_added_to_the_summary_or_manifest_delete_nothing(current_run, example_result):
    paths = [current_run / "thesis.doc", current_run.parent / "outside.doc"]
    for path in paths:
        shutil.copyfile(current_run / "tags.csv", path)
    (current_run / "clusters.json").write_text(json.dumps({"files": ["thesis.doc"]}))
    manifest = json.loads((current_run / ".leiju-manifest.json").read_bytes())
    manifest["sha256"]["../outside.doc"] = manifest["sha256"]["tags.csv"]
    (current_run / ".leiju-manifest.json").write_text(json.dumps(manifest))
    example_result.save(current_run, force=True)
    assert all(map(Path.exists, paths))


@pytest.mark.parametrize("other_name", ["data.csv", "state.npz"])
def test_force_rejects_a_foreign_directory_with_a_summary(tmp_path, example_file, other_name):
    (tmp_path / other_name).write_bytes(b"mine")
    (tmp_path / "clusters.json").write_text(json.dumps({"files": [other_name]}))
    before = read_files(tmp_path)
    cli_result = run_command("cluster", example_file, "--out", tmp_path, "--force")
    assert (cli_result.exit_code, "not a run" in cli_result.stderr) == (2, True)
    assert read_files(tmp_path) == before


def test_force_replaces_a_damaged_run(run, small_result):
    (run / "state.npz").write_bytes(b"damaged")
    small_result.save(run, force=True)
    assert leiju.load(run).labels == small_result.labels


def test_editing_the_working_directory_keeps_that_directory(run, monkeypatch):
    (run / "notes.txt").write_bytes(b"notes")
    inodes = [path.stat().st_ino for path in (run, run / "notes.txt")]
    monkeypatch.chdir(run)
    assert run_command("edit", ".", "rename", "C1", "配送").exit_code == 0
    assert leiju.load(".")["C1"].name == "配送"
    assert [Path(name).stat().st_ino for name in (".", "notes.txt")] == inodes


@pytest.mark.parametrize("command", ["cluster", "wiki"])
def test_an_empty_mount_point_is_written_in_place(tmp_path, example_file, monkeypatch, command):
    (mount_point := tmp_path / "mount").mkdir(mode=0o700)
    (mount_point / "lost+found").mkdir()
    status, parent_time = mount_point.stat(), tmp_path.stat().st_mtime_ns
    monkeypatch.chdir(mount_point)
    arguments = {
        "cluster": [example_file],
        "wiki": ["import", example_file.parent / "wiki/wiki.xml"],
    }
    assert run_command(command, *arguments[command], "--out", ".").exit_code == 0
    assert (mount_point.stat().st_ino, mount_point.stat().st_mode) == (
        status.st_ino,
        status.st_mode,
    )
    assert tmp_path.stat().st_mtime_ns == parent_time
    assert list_names(mount_point) & {"state.npz", "wiki.json"}
    assert not any(name.startswith(".") for name in list_names(mount_point))


def simulate_open_file(monkeypatch, name, is_locked=lambda source, target: True):
    """Fail as Windows does to rename or replace a file that Excel holds open."""
    replace = os.replace

    def replace_unless_open(source, target):
        if Path(target).name == name and is_locked(source, target):
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", replace_unless_open)


def test_a_file_open_in_excel_is_named_and_nothing_changes(run, monkeypatch):
    before = read_files(run)
    simulate_open_file(monkeypatch, "assignments.csv")
    cli_result = run_command("edit", run, "rename", "C1", "配送")
    assert cli_result.exit_code == 1
    assert f"{run / 'assignments.csv'}: it is open in another program" in cli_result.stderr
    assert read_files(run) == before


def test_a_file_opened_during_the_commit_is_updated_by_the_next_command(run, monkeypatch):
    with monkeypatch.context() as patch:
        simulate_open_file(patch, "assignments.csv", lambda source, target: source != target)
        cli_result = run_command("edit", run, "rename", "C1", "配送")
        assert "assignments.csv: it is open" in cli_result.stderr
        assert "do not repeat" in cli_result.stderr
        assert leiju.load(run)["C1"].name == "配送"
    leiju.load(run)
    assert "配送" in (run / "assignments.csv").read_text("utf-8")
    assert list_names(run) == RUN_FILE_NAMES


def test_an_export_open_in_excel_is_named(tmp_path, small_result, monkeypatch):
    small_result.export(tmp_path / "rows.xlsx")
    simulate_open_file(monkeypatch, "rows.xlsx")
    with pytest.raises(PermissionError, match=r"rows\.xlsx: it is open"):
        small_result.export(tmp_path / "rows.xlsx", force=True)
    assert list_names(tmp_path) == {"rows.xlsx"}


def test_a_legacy_swap_killed_after_its_commit_loses_nothing(legacy_run, small_result):
    expected = append_note(legacy_run / "assignments.csv")
    for name in ("notes.txt", "plan.txt"):
        (legacy_run / name).write_bytes(b"old")
    legacy_run.rename(legacy_run.with_name(".run.leiju-old"))
    rename_first_cluster(small_result).save(legacy_run.with_name("new"))
    legacy_run.with_name("new").rename(legacy_run)
    (legacy_run / "plan.txt").write_bytes(b"new")
    assert leiju.load(legacy_run)["C1"].name == "配送"
    files = read_files(legacy_run)
    assert {name: files[name] for name in list_names(legacy_run) - RUN_FILE_NAMES} == {
        "assignments.edited-1.csv": expected,
        "notes.txt": b"old",
        "plan.txt": b"new",
        "plan.edited-1.txt": b"old",
    }
    assert list(legacy_run.parent.iterdir()) == [legacy_run]


def test_a_legacy_swap_killed_before_its_commit_is_still_a_run(legacy_run, example_result):
    before = read_files(legacy_run)
    shutil.copytree(legacy_run, legacy_run.with_name(".run.leiju-new"))
    legacy_run.rename(legacy_run.with_name(".run.leiju-old"))
    with pytest.raises(leiju.InputError, match="already holds a run"):
        example_result.save(legacy_run)
    assert read_files(legacy_run) == before
    assert list(legacy_run.parent.iterdir()) == [legacy_run]


def test_a_leftover_of_a_different_run_keeps_its_state(legacy_run, example_result):
    expected = (legacy_run / "state.npz").read_bytes()
    legacy_run.rename(legacy_run.with_name(".run.leiju-old"))
    example_result.save(legacy_run.with_name("new"))
    legacy_run.with_name("new").rename(legacy_run)
    assert leiju.load(legacy_run).labels == example_result.labels
    assert (legacy_run / "state.edited-1.npz").read_bytes() == expected
