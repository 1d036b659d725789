from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from leiju.corpus import Limits, from_texts, read_corpus
from leiju.errors import InputError, LimitError
from tests.corpus.files import TEXTS, build_csv, has_note, read_content

TITLES = ["送得慢", "包装破损", "好吃", "客服不理人", "券用不了", "闪退"]


def build_table_csv(**columns) -> str:
    return build_csv([list(columns), *zip(*columns.values(), strict=True)])


@pytest.mark.parametrize("name", ["评论内容", "reviewText", "客人怎么说"])
@pytest.mark.parametrize(
    "other_column",
    [
        {"评论ID": [f"3f2504e0-4f89-11d3-9a0c-0305e82c330{i}" for i in range(6)]},
        {"哪天": [f"2024年3月{i}日 12:30:45" for i in range(1, 7)]},
        {"哪天": [f"September {i}, 2024" for i in range(1, 7)]},
        {"出处": [f"https://shop.example/reviews/2024/03/{i}?from=share" for i in range(6)]},
        {"评价": ["好评", "差评"] * 3},
        {"问题类型": [f"物流配送与售后服务相关问题之{i}" for i in "甲乙丙丁戊己"]},
    ],
)
def test_ids_dates_urls_and_labels_are_never_selected(name, other_column):
    assert read_content(build_table_csv(**other_column, **{name: TEXTS})).text_columns == (name,)


def test_a_subject_and_a_body_are_joined():
    corpus = read_content(build_table_csv(留言主题=TITLES, 留言详情=["", *TEXTS[1:]]))
    assert corpus.text_columns == ("留言主题", "留言详情")
    assert corpus.texts[:2] == [TITLES[0], f"{TITLES[1]}\n{TEXTS[1]}"]


def test_a_repeated_product_title_is_not_joined():
    titles = ["当季新鲜红富士苹果五斤装整箱包邮"] * 6
    assert read_content(build_table_csv(商品标题=titles, 评论=TEXTS)).text_columns == ("评论",)


def test_a_second_column_of_text_adds_a_note():
    corpus = read_content(
        build_table_csv(comment=TEXTS, reply=[f"很抱歉，{text}" for text in TEXTS])
    )
    assert has_note(corpus, "text_columns=['comment', 'reply']")


def test_many_duplicates_do_not_make_a_text_a_label():
    texts = ["好评"] * 200 + [f"第{i}次买，还行" for i in range(50)]
    assert read_content(build_csv(enumerate(texts))).texts == texts


def test_the_last_level_of_a_taxonomy_is_its_text():
    content = build_table_csv(
        一级分类=["城建", "教育"] * 15, 二级分类=[f"事项之{i}" for i in range(30)]
    )
    assert read_content(content).text_columns == ("二级分类",)


@pytest.mark.parametrize("columns", [{"优点": TEXTS, "缺点": TEXTS[::-1]}, {"label": TITLES}])
def test_an_ambiguous_text_column_lists_the_columns(columns):
    with pytest.raises(InputError, match=f"`text_columns`, from 'id', '{next(iter(columns))}'"):
        read_content(build_table_csv(id=range(6), **columns))


def test_named_columns_are_joined_in_the_order_given():
    corpus = read_content(build_table_csv(Title=TITLES, body=TEXTS), text=["body", "title"])
    assert (corpus.text_columns, corpus.texts[0]) == (("body", "Title"), f"{TEXTS[0]}\n{TITLES[0]}")


@pytest.mark.parametrize("option", [{"text": ["内容"]}, {"where": [("内容", "好")]}])
def test_an_unknown_column_lists_those_that_exist(option):
    with pytest.raises(InputError, match=r"no column '内容'.*'id', 'text'"):
        read_content(build_table_csv(id=range(6), text=TEXTS), **option)


def test_where_keeps_row_numbers():
    content = build_table_csv(
        text=TEXTS, stars=[1, 2, 5, 1, 2, 5], channel=["App"] * 4 + ["电话"] * 2
    )
    corpus = read_content(content, where=[("stars", "1"), ("channel", "App"), ("stars", "2")])
    assert (corpus.table.rows, corpus.texts) == ([1, 2, 4], [TEXTS[0], TEXTS[1], TEXTS[3]])


def test_where_rejects_each_value_that_no_row_has():
    content = build_table_csv(text=TEXTS, channel=["App", "小程序"] * 3)
    with pytest.raises(
        InputError, match=r"has '小程续' in 'channel'\. Choose from 'App', '小程序'"
    ):
        read_content(content, where=[("channel", "App"), ("channel", "小程续")])


def test_where_accepts_a_value_that_only_another_condition_excludes():
    content = build_table_csv(text=TEXTS, stars=[1, 5] * 3, channel=["App", "电话"] * 3)
    corpus = read_content(content, where=[("stars", "1"), ("channel", "App"), ("channel", "电话")])
    assert corpus.table.rows == [1, 3, 5]


def test_where_without_a_match_lists_the_values():
    with pytest.raises(InputError, match=r"'3' in 'stars'.*'1', '5'"):
        read_content(build_table_csv(text=TEXTS, stars=[1, 5] * 3), where=[("stars", "3")])


@pytest.mark.parametrize(
    "container_type", [list, iter, pd.Series, lambda x: np.array(x, dtype=object)]
)
def test_every_item_stays_a_record(container_type):
    corpus = from_texts(container_type(["好", None, np.nan, pd.NA, "", 666, "半个\ud83d"]))
    assert corpus.texts == ["好", "", "", "", "", "666", "半个\ufffd"]
    assert (corpus.table.rows, corpus.text_columns) == ([1, 2, 3, 4, 5, 6, 7], ("text",))


@pytest.mark.parametrize(
    "texts", ["好吃", b"x", {"text": TEXTS}, pd.DataFrame({"text": TEXTS}), None, [["好", "吃"]]]
)
def test_a_value_that_is_not_a_list_of_texts_is_rejected(texts):
    with pytest.raises(InputError, match="Pass "):
        from_texts(texts)


def test_an_infinite_iterable_exceeds_the_row_limit():
    with pytest.raises(LimitError):
        from_texts(iter(lambda: "好", None), limits=Limits(rows=10))


def test_the_bundled_example_needs_no_options():
    corpus = read_corpus(Path(__file__).parents[2] / "examples" / "comments.csv")
    assert (corpus.text_columns, corpus.notes) == (("comment",), ())
