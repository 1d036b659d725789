import pytest

from leiju_services.client.forms import build_file_form
from tests.corpus.documents import build_docx, build_pdf
from tests.corpus.test_exports import FIXTURES, TOPIC_BY_TEXT
from tests.services.cli.test_commands import read_csv_rows, run_cli

WORKBOOK, TEXTS = FIXTURES / "sheet-per-month.xlsx", list(TOPIC_BY_TEXT)


@pytest.mark.parametrize("is_remote", [False, True])
def test_the_sheet_flag_selects_sheets(harness, tmp_path, is_remote):
    server_flags = ["--server", harness.url] if is_remote else []
    run, out = tmp_path / "run", tmp_path / "new.csv"
    run_cli("cluster", WORKBOOK, "--sheet", "1月", "--sheet", "3月", "--out", run, *server_flags)
    sheets = [row["sheet"] for row in read_csv_rows(run / "assignments.csv")]
    assert sheets == ["1月"] * 8 + ["3月"] * 8
    run_cli("assign", run, WORKBOOK, "--sheet", "2月", "--out", out)
    assert [row["内容"] for row in read_csv_rows(out)] == TEXTS[8:16]


def test_previews_and_assign_take_sheets(harness, tmp_path):
    client = harness.client
    assert client.preview(WORKBOOK, sheets=["2月"])["records"] == 8
    client.wait(job_id := client.submit_file(FIXTURES / "texts.parquet"))
    client.run(job_id).assign_file(WORKBOOK, tmp_path / "new.csv", sheets=["2月"])
    assert [row["内容"] for row in read_csv_rows(tmp_path / "new.csv")] == TEXTS[8:16]


@pytest.mark.parametrize("data", [build_docx(TEXTS), build_pdf([TEXTS])], ids=["docx", "pdf"])
def test_documents_can_be_uploaded(http, data):
    preview = http.post("/v1/preview", files={"file": ("upload", data)}).json()
    assert (preview["records"], preview["text_columns"]) == (24, ["text"])


@pytest.mark.parametrize(("per_line", "record_count"), [(None, 24), (False, 2)])
def test_a_directory_is_uploaded_as_it_is_read_locally(http, tmp_path, per_line, record_count):
    for index in range(2):
        (tmp_path / f"{index}.txt").write_text("\n".join(TEXTS[index::2]), "utf-8")
    form = build_file_form(tmp_path, per_line=per_line)
    assert http.post("/v1/preview", **form).json()["records"] == record_count
