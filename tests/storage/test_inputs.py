import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import leiju
from tests.storage.directories import read_files, run_command


def assert_rejected(directory, *arguments, cause="an input"):
    before = read_files(directory)
    result = run_command(*arguments, "--force")
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert read_files(directory) == before


def write_workbook(path, cells):
    workbook = openpyxl.Workbook()
    for cell in cells:
        workbook.active.append([cell])
    workbook.save(path)
    return path


def create_alias(path, kind, directory):
    """Return another path of the same file."""
    alias = directory / f"alias{path.suffix}"
    if kind == "symlink":
        alias.symlink_to(path)
    elif kind == "hard link":
        alias.hardlink_to(path)
    else:
        alias = path.parent / ".." / path.parent.name / path.name
    return alias


@pytest.mark.parametrize(
    "flag", ["--tags", "--seeds", "--stop-words", "--dictionary", "--ontology"]
)
def test_a_run_never_replaces_a_list_or_knowledge_file(run, example_file, flag):
    assert_rejected(run, "cluster", example_file, flag, run / "assignments.csv", "--out", run)


@pytest.mark.parametrize("kind", ["symlink", "hard link", "spelling"])
def test_an_input_is_recognized_under_another_path(current_run, tmp_path, example_file, kind):
    tags = create_alias(current_run / "tags.csv", kind, tmp_path)
    assert_rejected(tmp_path, "cluster", example_file, "--tags", tags, "--out", current_run)
    (tmp_path / "new").mkdir()
    (source := tmp_path / "new/in.csv").write_text("comment\n量子纠缠\n", "utf-8")
    alias = create_alias(source, kind, source.parent)
    assert_rejected(tmp_path, "assign", current_run, source, "--out", alias)
    assert_rejected(tmp_path, "assign", current_run, alias, "--out", source)


def test_a_run_never_replaces_its_corpus(run):
    assert_rejected(run, "cluster", run / "assignments.csv", "--out", run)


def test_standard_input_redirected_from_the_output_is_rejected(current_run, tmp_path):
    (source := tmp_path / "in.csv").write_text("comment\n量子纠缠\n", "utf-8")
    command = [sys.executable, "-m", "leiju_services", "assign", current_run, "-"]
    with source.open("rb") as file:
        process = subprocess.run([*command, "--out", source, "--force"], stdin=file, check=False)
    assert (process.returncode, source.read_text("utf-8")) == (2, "comment\n量子纠缠\n")


def test_assign_and_export_never_replace_a_file_of_the_run(run, example_file):
    cause = "own file"
    assert_rejected(run, "assign", run, example_file, "--out", run / "assignments.csv", cause=cause)
    assert_rejected(run, "export", run, "--out", run / "report.html", cause=cause)


def test_export_never_replaces_an_input_even_after_an_edit_or_a_rename(tmp_path, comments):
    source = write_workbook(tmp_path / "source.xlsx", ["comment", *comments[:40]])
    words, run = write_workbook(tmp_path / "words.xlsx", ["骑手", "客服"]), tmp_path / "run"
    run_command("cluster", source, "--stop-words", words, "--out", run)
    run_command("edit", run, "rename", "C1", "配送")
    assert_rejected(tmp_path, "export", run, "--out", source)
    assert_rejected(tmp_path, "export", run, "--out", words.rename(tmp_path / "renamed.xlsx"))
    assert_rejected(tmp_path, "export", run, "--out", write_workbook(source, ["rewritten"]))
    assert not any(str(tmp_path).encode() in content for content in read_files(run).values())


def test_an_unrecorded_source_is_recognized_by_its_texts(run, tmp_path, comments, example_file):
    source = write_workbook(tmp_path / "source.xlsx", ["comment", *comments[:40]])
    assert_rejected(tmp_path, "export", run, "--out", source)
    source = shutil.copyfile(example_file, tmp_path / "source.csv")
    assert_rejected(tmp_path, "assign", run, example_file, "--out", source)


def test_python_never_replaces_an_input(current_run, tmp_path, comments):
    source = write_workbook(tmp_path / "source.xlsx", ["comment", *comments[:40]])
    words = write_workbook(tmp_path / "words.xlsx", ["骑手", "客服"])
    (tags := current_run / "tags.csv").write_text("物流,配送,骑手\n", "utf-8")
    before = read_files(tmp_path)
    result = leiju.cluster(comments[:40], 3, tags=tags, stop_words=words).rename("C1", "配送")
    for path in (source, words):
        with pytest.raises(leiju.InputError, match="an input"):
            result.export(path, force=True)
    with pytest.raises(leiju.InputError, match="an input"):
        result.save(current_run, force=True)
    assert read_files(tmp_path) == before


def test_force_replaces_an_earlier_output_or_an_unrelated_file(run, tmp_path, example_file):
    write_workbook(tmp_path / "rows.xlsx", ["unrelated"])
    for _ in range(2):
        assert run_command("export", run, "--out", tmp_path / "rows.xlsx", "--force").exit_code == 0
        arguments = ["assign", run, example_file, "--out", run / "new.csv", "--force"]
        assert run_command(*arguments).exit_code == 0


def test_a_run_moved_to_the_path_of_its_input_can_be_edited(current_run, tmp_path):
    run_command("cluster", current_run / "assignments.csv", "--out", tmp_path / "second")
    shutil.rmtree(current_run)
    Path(tmp_path / "second").rename(current_run)
    assert run_command("edit", current_run, "rename", "C1", "配送").exit_code == 0
