import io
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from leiju import InputError
from leiju.report import sheets
from leiju.report.sheets import Column, write_sheets
from leiju.report.workbook import render_workbook


def read_sheets(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return [
        book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    ]


def write_and_read(*columns):
    write_sheets({"Rows": columns}, buffer := io.BytesIO())
    return read_sheets(buffer.getvalue())


def test_the_summary_has_names_counts_shares_and_three_quotes(example_result):
    (header, first, *rest), rows = read_sheets(render_workbook(example_result))
    cluster = example_result["C1"]
    assert first[:4] == ["C1", cluster.name, cluster.size, pytest.approx(cluster.size / 310)]
    assert (header[5], first[5:8]) == ("原话 Quote 1", list(cluster.examples[:3]))
    assert sum(line[2] for line in [first, *rest]) == len(rows) - 1 == len(example_result)


def test_every_sheet_has_filters_a_frozen_header_and_widths_that_fit(result_by_date):
    book = openpyxl.load_workbook(io.BytesIO(render_workbook(result_by_date)))
    assert len(book.worksheets) == 3
    for sheet in book:
        assert (sheet.auto_filter.ref, sheet.freeze_panes) == (sheet.dimensions, "A2")
    rows = book.worksheets[1]
    letter = {cell.value: cell.column_letter for cell in rows[1]}
    assert (
        rows.column_dimensions["A"].width
        < 10
        < 30
        < rows.column_dimensions[letter["comment"]].width
    )
    assert (rows["A2"].value, rows["D2"].value) == (1, result_by_date.scores[0])
    assert (rows["A1"].font.bold, book.worksheets[0]["E2"].number_format) == (True, "0.0%")
    assert rows[f"{letter['id']}2"].value == "0001"


def test_formulas_and_markup_stay_exact_text(result_with_markup, markup):
    book = openpyxl.load_workbook(io.BytesIO(render_workbook(result_with_markup)))
    cells = [cell for sheet in book for row in sheet for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert {markup, f"{markup} group", f"{markup}物流太慢"} <= {cell.value for cell in cells}


def test_a_methods_facts_join_the_summary(example_result):
    first = replace(example_result.clusters[0], details={"Concepts": "包装"})
    summary = read_sheets(
        render_workbook(replace(example_result, clusters=(first, *example_result.clusters[1:])))
    )[0]
    column_index = summary[0].index("Concepts")
    assert [line[column_index] for line in summary[:3]] == ["Concepts", "包装", ""]


@given(st.lists(st.text(min_size=1), min_size=1, max_size=20))
@example(["<r>&<t></r>", "<r>\x01_x0041_</r>", "a\x00\x0b\r\nb", " 007 ", "_x000D_", "\uffff"])
@example(["_x0041_x0042_", "{=1+1}", "http://example.org", "1" * 18, "\r"])
def test_any_text_comes_back_exactly(texts):
    [rows] = write_and_read(Column("text", texts))
    assert [row[0] for row in rows[1:]] == texts


def test_a_control_character_does_not_complete_an_escape():
    assert write_and_read(Column("text", ["_x0041\x01"])) == [[["text"], ["_x0041\u2060\x01"]]]


def test_repeated_headings_mixed_types_and_empty_tables_are_kept():
    columns = Column("a", ["", 1.5, "007"]), Column("a", [2, "", "x"])
    assert write_and_read(*columns) == [[["a", "a "], ["", 2], [1.5, ""], ["007", "x"]]]
    assert write_and_read(Column("a", []))[0][0] == ["a"]


def test_a_text_too_long_for_a_cell_goes_on_in_the_next():
    text = "长" * 32_766 + "😀" * 20_000
    [[header, long, short]] = write_and_read(Column("text", [text, "短"]), Column("id", ["1", "2"]))
    assert (header, short) == (["text", "text (2)", "text (3)", "id"], ["短", "", "", "2"])
    assert "".join(long[:3]) == text
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in long) <= sheets.MAX_CELL_LENGTH


def test_rows_past_a_sheets_limit_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(sheets, "MAX_ROWS", 2)
    assert write_and_read(Column("n", ["a", "b", "c"])) == [[["n"], ["a"], ["b"]], [["n"], ["c"]]]


def test_export_replaces_nothing_unless_told_to(example_result, tmp_path):
    (path := tmp_path / "a.xlsx").write_bytes(b"mine")
    with pytest.raises(InputError, match="already exists"):
        example_result.export(path)
    with pytest.raises(InputError, match=r"must end in \.xlsx"):
        example_result.export(tmp_path / "a.csv")
    assert path.read_bytes() == b"mine"
    example_result.export(path, force=True)
    assert len(read_sheets(path.read_bytes())) == 2
