import io
import random
import zipfile
from datetime import datetime

import openpyxl
import pytest

from leiju.corpus import Limits
from leiju.corpus.xlsx_archive import sanitize_xlsx
from leiju.errors import InputError, LimitError
from tests.corpus.files import (
    HEADER,
    RECORDS,
    TEXTS,
    build_workbook,
    build_xls,
    build_xlsx,
    has_note,
    read_content,
    save_workbook,
)

SHEET_MEMBER = "xl/worksheets/sheet1.xml"


def replace_in_member(data: bytes, member_name: str, old: str, new: str) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        members = {name: source.read(name).decode("utf-8") for name in source.namelist()}
    assert old in members.get(member_name, "")
    members[member_name] = members[member_name].replace(old, new) if old else new
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for name, xml in members.items():
            target.writestr(name, xml)
    return buffer.getvalue()


def append_row_xml(data: bytes, xml: str) -> bytes:
    return replace_in_member(data, SHEET_MEMBER, "</sheetData>", xml + "</sheetData>")


def test_formatted_empty_rows_count_towards_no_output_or_limit():
    data = build_xlsx([["id", "text"], *([i, f"第{i}条评论"] for i in range(495))])
    empty_rows = "".join(f'<row r="{i}"><c r="B{i}" s="0"/></row>' for i in range(497, 64_497))
    assert (
        len(
            read_content(
                append_row_xml(data, empty_rows), limits=Limits(rows=495, cells=1000)
            ).texts
        )
        == 495
    )


@pytest.mark.parametrize("build_file", [build_xlsx, build_xls])
def test_numbers_read_as_they_were_typed(build_file):
    row = [TEXTS[0], 7, 13800138000, 0.1 + 0.2, 1.23456789012345e17, True]
    cells = [column[0] for column in read_content(build_file([row])).table.columns.values()]
    assert cells[1:] == ["7", "13800138000", "0.3", "123456789012345000", "TRUE"]


def test_an_18_digit_number_keeps_every_digit():
    data = build_xlsx([["id", "text"], [77, TEXTS[0]]])
    data = replace_in_member(data, SHEET_MEMBER, "<v>77</v>", "<v>110101199003071237</v>")
    assert read_content(data).table.columns["id"] == ["110101199003071237"]


def test_dates_are_written_year_first():
    rows = [["date", "text"], [datetime(2024, 3, 1), "好"], [datetime(2024, 3, 1, 9, 30), "差"]]
    assert read_content(build_xlsx(rows)).table.columns["date"] == [
        "2024-03-01",
        "2024-03-01 09:30:00",
    ]


def test_the_largest_visible_sheet_is_read_and_the_others_are_named():
    workbook = build_workbook(说明=[["填表说明"]], 空=[], 数据=[HEADER, *RECORDS], 底稿=RECORDS * 3)
    workbook["底稿"].sheet_state = "hidden"
    corpus = read_content(save_workbook(workbook))
    assert corpus.texts == TEXTS
    assert has_note(corpus, "'数据', which holds the most text, and not '说明'.")


@pytest.mark.parametrize("reference", ["XFD1048576", "CA1000000", "XFD900", "H40"])
@pytest.mark.parametrize("rows", [[HEADER, *RECORDS], RECORDS, list(zip(TEXTS))])
def test_a_stray_cell_outside_the_table_is_skipped(reference, rows):
    workbook = build_workbook(Sheet1=rows)
    workbook.active[reference] = "误触"
    corpus = read_content(save_workbook(workbook))
    assert corpus.table.columns == read_content(build_xlsx(rows)).table.columns
    assert has_note(corpus, "stray cell '误触'")


def test_a_distant_cell_in_the_row_of_a_record_is_an_unnamed_column():
    workbook = build_workbook(Sheet1=[HEADER, *RECORDS])
    workbook.active["XFD3"] = "误触"
    corpus = read_content(save_workbook(workbook))
    assert (corpus.texts, corpus.table.columns["column_5"][1]) == (TEXTS, "误触")


def test_a_distant_cell_without_a_reference_is_rejected_before_the_sheet_is_built():
    xml = '<row r="1000000">' + "<c/>" * 80 + "<c><v>1</v></c></row>"
    with pytest.raises(LimitError, match="stray cells"):
        read_content(append_row_xml(build_xlsx(RECORDS), xml))


def test_the_unpacked_size_is_limited():
    with pytest.raises(LimitError, match="once unpacked"):
        read_content(
            append_row_xml(build_xlsx(RECORDS), " " * 10**6), limits=Limits(unpacked_bytes=10**5)
        )


def test_a_shared_string_counts_once_for_each_use():
    strings = f"<sst><si><t>{'x' * 10_000}</t></si></sst>"
    data = replace_in_member(build_xlsx([[1]]), "xl/sharedStrings.xml", "", strings)
    referencing_rows = "".join(
        f'<row r="{i}"><c r="A{i}" t="s"><v>0</v></c></row>' for i in range(2, 99)
    )
    with pytest.raises(LimitError, match="once unpacked"):
        read_content(append_row_xml(data, referencing_rows), limits=Limits(unpacked_bytes=10**5))


def test_an_incomplete_word_document_is_rejected():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    with pytest.raises(InputError, match="docx"):
        read_content(buffer.getvalue(), "in.docx")


def test_an_encrypted_workbook_is_rejected():
    interface_header, file_pass = b"\xe1\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\x01\x00"
    with pytest.raises(InputError, match="password"):
        read_content(build_xls(RECORDS).replace(interface_header, file_pass), "in.xls")


@pytest.mark.parametrize("build_file", [build_xlsx, build_xls])
def test_a_workbook_that_is_truncated_is_rejected(build_file):
    with pytest.raises(InputError, match="damaged"):
        read_content(build_file(RECORDS)[:1500], "in.xlsx")


@pytest.mark.parametrize("build_file", [build_xlsx, build_xls])
def test_a_corrupt_byte_raises_only_input_error(build_file):
    data, rng = build_file(RECORDS), random.Random(0)
    messages = []
    for offset in rng.sample(range(len(data)), 100):
        try:
            read_content(data[:offset] + rng.randbytes(1) + data[offset + 1 :], "in.xlsx")
        except InputError as error:
            messages.append(str(error))
    assert {message.partition(": ")[0] for message in messages} == {"in.xlsx"}


def test_the_gap_above_a_stray_cell_is_not_allocated():
    workbook = build_workbook(Sheet1=[["text"], ["配送太慢"]])
    workbook.active["A900000"] = '很远 <c r="A7">'
    compacted = sanitize_xlsx(save_workbook(workbook), Limits())
    assert openpyxl.load_workbook(io.BytesIO(compacted)).active.max_row == 3
    assert read_content(save_workbook(workbook), "a.xlsx").texts == ["配送太慢", '很远 <c r="A7">']
