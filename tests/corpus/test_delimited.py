import csv

import pytest

from leiju.errors import InputError
from tests.corpus.files import COLUMNS, HEADER, RECORDS, TEXTS, build_csv, has_note, read_content


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("name", ["in.csv", "in.txt", "stdin"])
@pytest.mark.parametrize("header", [[HEADER], [["甲", "乙", "丙", "丁"]], []])
def test_the_delimiter_is_detected(delimiter, quoting, name, header):
    assert (
        read_content(build_csv([*header, *RECORDS], delimiter, quoting=quoting), name).texts
        == TEXTS
    )


@pytest.mark.parametrize("template", ["sep=;\n{}", "```csv\n{}```\n", "{}\x1a"])
def test_a_sep_line_code_fence_or_ctrl_z_is_ignored(template):
    assert (
        read_content(template.format(build_csv([HEADER, *RECORDS], ";"))).table.columns == COLUMNS
    )


def test_a_space_after_each_comma_is_ignored():
    assert read_content('id, text\n1, "太慢, 太贵"\n2, 不错\n').texts == ["太慢, 太贵", "不错"]


@pytest.mark.parametrize("name", ["in.csv", "stdin"])
def test_quoted_line_breaks_stay_in_their_record(name):
    corpus = read_content('content\r\n"外观：好看\r\n\r\n拍照：清楚"\r\n还行\r\n', name)
    assert corpus.texts == ["外观：好看\n\n拍照：清楚", "还行"]


@pytest.mark.parametrize("name", ["in.csv", "in.txt"])
@pytest.mark.parametrize("header", ["", "评论内容\n"])
def test_one_column_keeps_its_commas_and_stray_quotes(name, header):
    texts = [
        "价格,还算公道",
        '"好吃"是骗人的',
        '"没有结尾的引号',
        "太慢,太贵,不买了",
        '12" 披萨',
        "行",
    ]
    assert read_content(header + "\n".join(texts), name).texts == texts


@pytest.mark.parametrize(
    "texts",
    [
        ["味道不错,下次再来", "送得太慢,饭都凉了", "包装很好,没有洒"],
        ["问题，一直没人管", "送得太慢，饭都凉了", "包装很好，没有洒"],
        ["No, it never came", "Late, cold, and wrong", "Good, thanks"],
        ['"整句都在引号里"', '"另一句', '到这里"'],
        ["[组图]春天来了", "{不是 JSON}", "[1]"],
    ],
)
def test_plain_lines_are_not_parsed_as_csv(texts):
    assert read_content("\n".join(texts), "in.txt").texts == texts


def test_lines_with_a_tab_and_a_label_are_a_table():
    corpus = read_content("".join(f"{text}\t{i % 2}\n" for i, text in enumerate(TEXTS)), "in.txt")
    assert (corpus.text_columns, corpus.texts) == (("column_1",), TEXTS)


@pytest.mark.parametrize("last_cell", ["还行", '"还行,吧"'])
def test_an_unclosed_quote_does_not_merge_rows(last_cell):
    corpus = read_content(f'id,text\n1,"太慢了\n2,不错\n3,{last_cell}\n')
    assert corpus.texts == ['"太慢了', "不错", last_cell.strip('"')]
    assert has_note(corpus, "line 2")


def test_two_stray_quotes_around_complete_records_add_a_note():
    assert has_note(read_content('id,text\n1,"太慢了\n2,不错\n3,披萨 12"\n4,好\n'), "Lines 2 to 4")


def test_an_unclosed_quote_in_a_text_of_several_lines_is_rejected():
    with pytest.raises(InputError, match=r"Line 3 .* not closed"):
        read_content('id,text\n1,好\n2,"第一行\n第二行\n3,不错\n4,行\n')


def test_a_file_of_unclosed_quotes_is_rejected_when_the_reparse_budget_is_exceeded():
    with pytest.raises(InputError, match="not closed"):
        read_content('a","b\n' * 500)


def test_undoubled_quotes_in_a_quoted_cell_are_kept():
    assert read_content('id,text\n"1","说"好"的,不好"\n"2","行"\n').texts == ['说"好"的,不好', "行"]


def test_short_rows_are_padded_with_a_note():
    corpus = read_content("id,text,stars\n1,太慢了\n2,不错,5\n")
    assert corpus.table.columns["stars"] == ["", "5"]
    assert has_note(corpus, "first record 1")


def test_unquoted_commas_in_a_final_text_column_are_rejoined():
    assert read_content("label,review\n0,太慢, 太贵,不买了\n1,不错\n").texts == [
        "太慢, 太贵,不买了",
        "不错",
    ]


def test_unquoted_commas_after_a_number_are_rejoined_with_no_header():
    texts = ["太慢,太贵", "不错,很快,好吃", "凉了,不买了"]
    assert read_content("".join(f"{i},{text}\n" for i, text in enumerate(texts))).texts == texts


def test_extra_cells_elsewhere_are_rejected():
    with pytest.raises(InputError, match=r"Record 2 .* 4 cells.*quotes"):
        read_content("id,text,stars\n1,不错,5\n2,太慢,太贵,1\n")


def test_a_long_article_fits_in_a_cell():
    assert len(read_content(build_csv([["id", "text"], [1, "长" * 200_000]])).texts[0]) == 200_000


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("width", [1, 2])
def test_a_row_with_the_named_column_is_the_header_however_long_its_names(name, width):
    questions = ["1、您对本次服务的整体感受如何？请具体说明。", "2、还有什么想说的吗？（选填）"]
    rows = [questions, ["很好，很快", "没有"], ["太慢了", "快一点"]]
    corpus = read_content(build_csv(row[:width] for row in rows), name, text=questions[:1])
    assert (corpus.texts, corpus.notes) == (["很好，很快", "太慢了"], ())
