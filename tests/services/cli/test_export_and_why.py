import json

import openpyxl
import pytest
from click.testing import CliRunner

from leiju_services.cli import app


def run_cli(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture(scope="module")
def run_directory(example_file, tmp_path_factory):
    directory = tmp_path_factory.mktemp("reading") / "run"
    assert run_cli("cluster", example_file, "--by", "channel", "--out", directory).exit_code == 0
    return directory


def test_export_writes_the_breakdown_by_column(run_directory, tmp_path):
    assert run_cli("export", run_directory, "--out", tmp_path / "a.xlsx").exit_code == 0
    breakdown_sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").worksheets[2]
    assert {"App", "小程序"} <= {cell.value for cell in breakdown_sheet[1]}
    assert run_cli("export", run_directory, "--out", tmp_path / "a.xlsx").exit_code == 2


def test_an_unknown_by_column_is_rejected_before_the_run(example_file, tmp_path):
    outcome = run_cli("cluster", example_file, "--by", "shop", "--out", tmp_path / "run")
    assert outcome.exit_code == 2
    assert "no column 'shop'. Columns: id, date, channel" in outcome.stderr
    assert "represent" not in outcome.stderr


@pytest.mark.parametrize(
    ("flag", "expected"),
    [("--share", "Contact details are masked."), ("--no-quotes", "It holds no texts")],
)
def test_export_describes_the_redaction(run_directory, tmp_path, flag, expected):
    outcome = run_cli("export", run_directory, "--out", tmp_path / "a.html", flag)
    assert outcome.stdout.splitlines()[-1].startswith(expected)


def test_why_prints_lines_or_json(run_directory):
    explanation = json.loads(run_cli("why", run_directory, 5, "--json").stdout)
    assert f"Deciding words: {explanation['words'][0]}" in run_cli("why", run_directory, 5).stdout
    assert run_cli("why", run_directory, 999).exit_code == 2
