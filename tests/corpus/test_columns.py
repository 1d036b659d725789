import pytest

from leiju.corpus import Upload, read_grid
from tests.corpus.files import (
    COLUMNS,
    HEADER,
    RECORDS,
    TEXTS,
    build_csv,
    build_xls,
    build_xlsx,
    has_note,
    read_content,
)

UNKNOWN_NAMES = ["流水", "哪天", "客人怎么说", "打几分"]

pytestmark = pytest.mark.parametrize("build_file", [build_csv, build_xlsx, build_xls])


@pytest.mark.parametrize("header", [HEADER, UNKNOWN_NAMES])
@pytest.mark.parametrize(
    "title_rows",
    [
        [["三月客户评论"], []],
        [["评论"]],
        [["三月汇总", "", "", ""], ["导出时间", "2024-04-01", "", ""]],
        [["基本", "", "所说", "所给"]],
        [["基本", "", "详情", ""]],
    ],
)
def test_rows_above_the_header_are_skipped(build_file, header, title_rows):
    corpus = read_content(build_file([*title_rows, header, *RECORDS]))
    assert (list(corpus.table.columns), corpus.texts) == (header, TEXTS)
    assert has_note(corpus, "above the header")


def test_a_header_of_unknown_names_adds_a_note(build_file):
    assert has_note(read_content(build_file([UNKNOWN_NAMES, *RECORDS])), "for the header")


def test_a_title_above_one_column_is_skipped(build_file):
    assert read_content(build_file([["三月汇总"], ["评论"], *zip(TEXTS)])).texts == TEXTS


def test_a_file_with_no_header_keeps_its_first_row(build_file):
    wide, narrow = read_content(build_file(RECORDS)), read_content(build_file(zip(TEXTS)))
    assert (wide.text_columns, wide.texts) == (("column_3",), TEXTS)
    assert (narrow.text_columns, narrow.texts) == (("text",), TEXTS)


def test_a_label_that_is_a_known_column_name_is_not_a_header(build_file):
    assert read_content(build_file(zip(["问题", "表扬"] * 3, TEXTS, strict=True))).texts == TEXTS


def test_every_word_of_a_list_is_a_record(build_file):
    words = ["价格", "涨", "内容", "跌停"]
    assert read_content(build_file(zip(words))).texts == words


def test_an_unknown_name_over_one_column_adds_a_note(build_file):
    assert has_note(read_content(build_file(zip(["吐槽", *TEXTS]))), "'吐槽', is a record")


def test_empty_rows_and_columns_are_not_records(build_file):
    rows = [[], HEADER, RECORDS[0], [], [" ", ""], *RECORDS[1:], ["", ""]]
    table = read_content(build_file([["", *row, ""] for row in rows])).table
    assert (table.columns, table.rows) == (COLUMNS, [1, 2, 3, 4, 5, 6])


def test_units_totals_and_repeated_headers_are_not_records(build_file):
    rows = [HEADER, ["", "", "", "(分)"], *RECORDS[:3], HEADER, *RECORDS[3:], ["合计", "", "", 11]]
    corpus = read_content(build_file(rows))
    assert (corpus.table.columns, len(corpus.notes)) == (COLUMNS, 3)


def test_duplicate_and_blank_names_lose_no_column(build_file):
    table = read_content(
        build_file([["", " text ", "id", "id", "id_2"], ["0", TEXTS[0], "1", "2", "3"]])
    ).table
    assert list(table.columns) == ["column_1", "text", "id", "id_3", "id_2"]


def test_ids_are_unchanged(build_file):
    ids = ["007", "110101199003071234", "1e5", "1.10"]
    assert (
        read_content(build_file([["id", "text"], *zip(ids, TEXTS, strict=False)])).table.columns[
            "id"
        ]
        == ids
    )


def test_the_grid_keeps_titles_and_the_header(build_file):
    data = build_file([["分类表", ""], [], ["一级", "二级"], ["", "水果"]])
    upload = Upload("in.csv", data if isinstance(data, bytes) else data.encode("utf-8"))
    assert read_grid(upload).rows == [("分类表", ""), ("一级", "二级"), ("", "水果")]
