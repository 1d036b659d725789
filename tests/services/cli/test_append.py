"""`leiju append`, and what its summary and workbook show."""

import openpyxl
import pytest
from click.testing import CliRunner

import leiju
from leiju_services.cli import app
from tests.batches import generate_event, generate_topics


@pytest.fixture
def run_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    batches = {
        "old.csv": ("2025-01-06", generate_topics(240, seed=0)),
        "new.csv": ("2025-02-03", [*generate_topics(160, seed=1), *generate_event(18)]),
    }
    for name, (day, texts) in batches.items():
        lines = ["日期,内容", *(f"{day},{text}" for text in texts)]
        (tmp_path / name).write_text("\n".join(lines), "utf-8")

    def invoke_app(command, language="en"):
        return CliRunner().invoke(app, command.split(), env={"LEIJU_LANG": language})

    assert invoke_app("cluster old.csv --clusters 4 --by 日期 --out run").exit_code == 0
    return invoke_app


def test_the_summary_and_the_workbook_show_what_is_new(run_command, tmp_path):
    state = (tmp_path / "run" / "state.npz").read_bytes()
    output = run_command("append run new.csv --period month --out run2").output
    assert "Batch 2 (178 rows), compared with batch 1 (240 rows):\n  New: C5" in output
    assert "0.0% → 10.1% (18 in this batch)" in output
    assert (tmp_path / "run" / "state.npz").read_bytes() == state
    assert "新出现：C5 燃气" in run_command("edit run2 rename C5 燃气", "zh").output
    run_command("export run2 --out run2.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "run2.xlsx")
    changes, breakdown = (list(workbook[n].values) for n in ("变化 Changes", "交叉表 Breakdown"))
    assert changes[1] == ("C5", "燃气", "新出现 New", 0, pytest.approx(18 / 178), 0, 18)
    assert breakdown[0][2:4] == ("2025-01", "2025-02")
    assert breakdown[5][2:] == (0, 18, "新出现 New", "2025-02")


def test_a_run_is_replaced_only_with_force(run_command):
    assert run_command("append run new.csv --out run").exit_code == 2
    assert run_command("append run new.csv --out new.csv --force").exit_code == 2
    assert leiju.load("run").row_count == 240
    assert run_command("append run new.csv --out run --force").exit_code == 0
    assert leiju.load("run").row_count == 418
