import pytest

from leiju.corpus import Upload, read_grid
from leiju.errors import InputError
from tests.corpus.files import (
    COLUMNS,
    HEADER,
    RECORDS,
    TEXTS,
    build_workbook,
    has_note,
    read_content,
    save_workbook,
)


@pytest.fixture
def workbook():
    workbook = build_workbook(
        说明=[["填表说明"]],
        Jan=[HEADER, *RECORDS[:2]],
        Feb=[[name.upper() for name in HEADER[::-1]], *(row[::-1] for row in RECORDS[2:])],
        草稿=[["comment", "channel"], ["未发布", "App"]],
    )
    workbook["草稿"].sheet_state = "hidden"
    return save_workbook(workbook)


def test_sheets_with_the_same_header_are_concatenated(workbook):
    corpus = read_content(workbook)
    assert corpus.table.columns == COLUMNS | {"sheet": ["Jan"] * 2 + ["Feb"] * 4}
    assert corpus.table.rows == [1, 2, 3, 4, 5, 6]
    assert has_note(corpus, "'Jan', 'Feb', which have the same header, and not '说明'")


def test_requested_sheets_are_read_in_the_given_order(workbook):
    assert read_content(workbook, sheets=["jan"]).texts == TEXTS[:2]
    corpus = read_content(workbook, sheets=["草稿", "Jan"])
    assert corpus.texts == ["未发布", *TEXTS[:2]]
    assert corpus.table.columns["channel"] == ["App", "", ""]


def test_an_unknown_sheet_lists_those_that_exist(workbook):
    with pytest.raises(InputError, match=r"no sheet 'Mar'.*'Jan', 'Feb'"):
        read_content(workbook, sheets=["Mar"])


@pytest.mark.parametrize("option", [{"sheets": ["Jan"]}, {"per_line": True}])
def test_an_option_for_another_kind_of_input_is_rejected(option):
    with pytest.raises(InputError, match="Omit"):
        read_content("text\n配送太慢\n", **option)


def test_an_unknown_name_above_every_sheet_is_a_header():
    workbook = build_workbook(a=zip(["吐槽", *TEXTS[:3]]), b=zip(["吐槽", *TEXTS[3:]]))
    assert read_content(save_workbook(workbook)).texts == TEXTS


def test_a_grid_is_the_largest_sheet(workbook):
    assert len(read_grid(Upload("a.xlsx", workbook)).rows) == 5
