import csv
import json
import os
import pty
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

import leiju
from leiju_services.cli import app

LEIJU = [sys.executable, "-m", "leiju_services"]


def run_cli(*arguments, **keywords):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **keywords)


def read_csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def run_directory(tmp_path, example_file):
    outcome = run_cli("cluster", example_file, "--clusters", 8, "--out", tmp_path / "run")
    assert "310 records; text from comment." in outcome.stdout
    assert "cluster" in outcome.stderr
    return tmp_path / "run"


def test_the_command_matches_the_python_api(run_directory, example_result):
    assert [
        row["cluster"] or None for row in read_csv_rows(run_directory / "assignments.csv")
    ] == example_result.labels


def test_where_keeps_row_numbers(tmp_path, example_file, topics):
    run_cli("cluster", example_file, "--where", f"topic={topics[5]}", "--out", tmp_path / "run")
    assert [int(row["row"]) for row in read_csv_rows(tmp_path / "run/assignments.csv")] == [
        row for row, topic in enumerate(topics, 1) if topic == topics[5]
    ]


def test_reads_standard_input_and_shows_markup_as_text(tmp_path):
    outcome = run_cli(
        "cluster", "-", "--out", tmp_path / "run", input="[/red]股市大涨\n[/red]股市大跌\n"
    )
    assert (outcome.exit_code, len(leiju.load(tmp_path / "run"))) == (0, 2)


def test_evaluate_prints_every_metric(run_directory):
    metrics = json.loads(run_cli("evaluate", run_directory, "--label", "topic", "--json").stdout)
    assert metrics["nmi"] > 0.5
    assert (metrics["records"], metrics["classes"], len(metrics)) == (308, 8, 14)


def test_methods_lists_fusion_with_a_schema():
    assert "fusion" in run_cli("methods").stdout
    methods = {method["name"]: method for method in json.loads(run_cli("methods", "--json").stdout)}
    assert methods["fusion"]["options"]["type"] == "object"


def test_edits_update_every_file_and_can_be_undone(run_directory):
    before = (run_directory / "assignments.csv").read_bytes()
    edits = [
        ("rename", "C1", "-我的"),
        ("merge", "C2", "C3"),
        ("split", "C4", 2),
        ("move", 1, "C1"),
    ]
    assert [run_cli("edit", run_directory, *edit).exit_code for edit in edits] == [0] * 4
    assert read_csv_rows(run_directory / "assignments.csv")[0]["cluster_name"] == "'-我的"
    assert "-我的" in (run_directory / "clusters.json").read_text(encoding="utf-8")
    for _ in edits:
        run_cli("edit", run_directory, "undo")
    assert (run_directory / "assignments.csv").read_bytes() == before


def test_assign_writes_the_new_rows_with_their_own_columns(run_directory, tmp_path):
    (tmp_path / "new.csv").write_text(
        "id,comment\n007,客服不给退款\n008,黑洞辐射\n", encoding="utf-8"
    )
    run_cli("assign", run_directory, tmp_path / "new.csv", "--out", tmp_path / "out.csv")
    first, second = read_csv_rows(tmp_path / "out.csv")
    assert (first["id"], first["novel"], second["novel"]) == ("007", "", "yes")
    assert "客服" in first["cluster_name"]


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (["cluster", "missing.csv", "--out", "new"], "No such file"),
        (["cluster", "run/assignments.csv", "--out", "run"], "--force"),
        (["cluster", "run/assignments.csv", "--out", "new", "--clusters", "0"], "clusters"),
        (["cluster", "run/assignments.csv", "--out", "new", "--text", "body"], "comment"),
        (["evaluate", "run", "--label", "class"], "topic"),
        (["evaluate", "new", "--label", "class"], "not a run directory"),
        (["edit", "new", "undo"], "not a run directory"),
        (["assign", "run", "run/assignments.csv", "--out", "run/assignments.csv"], "input"),
    ],
)
def test_bad_input_exits_with_2_and_the_cause(
    run_directory, monkeypatch, arguments, expected_message
):
    monkeypatch.chdir(run_directory.parent)
    outcome = run_cli(*arguments)
    assert (outcome.exit_code, expected_message in outcome.stderr) == (2, True)
    assert list(run_directory.parent.iterdir()) == [run_directory]


def test_works_where_the_locale_is_not_unicode(tmp_path, example_file):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [*LEIJU, "cluster", example_file, "--out", tmp_path / "run"]
    subprocess.run(command, env=os.environ | ascii_only, check=True, capture_output=True)
    assert len(leiju.load(tmp_path / "run")) == 310


def test_a_terminal_shows_a_progress_bar_and_ctrl_c_writes_no_files(tmp_path, comments):
    lines = (f"{comments[row % 300]}{row}\n" for row in range(100_000))
    (tmp_path / "many.txt").write_text("".join(lines), encoding="utf-8")
    master_fd, slave_fd = pty.openpty()
    with subprocess.Popen(
        [*LEIJU, "cluster", tmp_path / "many.txt", "--out", tmp_path / "run"],
        stderr=slave_fd,
        env=os.environ | {"TERM": "xterm"},
        # A background test run ignores SIGINT, and the child would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(slave_fd)
        output = b""
        while b"preprocess" not in output:
            output += os.read(master_fd, 4096)
        process.send_signal(signal.SIGINT)
    os.close(master_fd)
    assert (process.returncode, "━".encode() in output) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["many.txt"]
