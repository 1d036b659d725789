import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju import InputError
from leiju.corpus import Upload, read_named_lists, read_words

LISTS = {"物流": ["配送", "骑手"], "标签": ["吊牌"]}


def parse_lists(content, name="a.txt"):
    return read_named_lists(Upload(name, content.encode()))


@pytest.mark.parametrize(
    "content",
    [
        "# 种子\n物流: 配送/骑手\n标签: 吊牌",
        "1、物流：“配送”、“骑手”。\n2、标签：吊牌。",
        "物流:\n  - 配送\n  - 骑手\n标签:\n  - 吊牌",
        "物流: 配送,\n  骑手\n标签: [吊牌]",
        "【物流】配送、骑手\n[标签]\n吊牌",
        "物流（配送、骑手）\n标签 -> 吊牌",
        "物流 配送, 骑手\n标签 吊牌",
        '{"物流": ["配送", "骑手"], "标签": "吊牌"}',
        "| 名称 | 词 |\n|---|---|\n| 物流 | 配送、骑手 |\n| 标签 | 吊牌 |",
    ],
)
def test_plain_text_forms_give_the_same_lists(content):
    assert parse_lists(content) == LISTS


@pytest.mark.parametrize(
    "content",
    [
        "物流,配送,骑手\n标签,吊牌,",
        "1,物流,配送,骑手\n2,标签,吊牌,",
        "名称,词1,词2\n物流,配送,骑手\n标签,吊牌,",
        "种子表\n序号,分类,关键词,备注\n1,物流,配送、骑手,很重要\n2,标签,吊牌,",
        "关键词,类别\n配送,物流\n骑手,物流\n吊牌,标签",
    ],
)
def test_sheets_give_the_same_lists(content):
    assert parse_lists(content, "a.csv") == LISTS


def test_spaces_separate_chinese_words_but_not_a_term():
    assert parse_lists("异物: 虫 头发 -虫草 Apple Watch, 奥迪 A4L") == {
        "异物": ["虫", "头发", "-虫草", "Apple Watch", "奥迪 A4L"]
    }


@pytest.mark.parametrize("content", ["", ": 配送", '{"物流": 3}', '["物流"]'])
def test_an_invalid_format_is_rejected_with_an_example(content):
    with pytest.raises(InputError, match="物流: 快递"):
        parse_lists(content)


@given(st.text('物词名称a1 \t\n,:：、|"[]{}#-(', max_size=30), st.sampled_from(["a.txt", "a.csv"]))
def test_any_text_gives_words_or_an_input_error(content, name):
    try:
        words = read_words(Upload(name, content.encode()))
        lists = parse_lists(content, name)
    except InputError as error:
        assert str(error).startswith(name)
    else:
        assert all(map(str.strip, [*words, *lists]))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.json",
            '[{"name": "物流", "words": ["配送", "骑手"]}, {"name": "标签", "words": "吊牌"}]',
        ),
        ("a.json", '{"物流": {"配送": 0.5, "骑手": 0.2}, "标签": [["吊牌", 0.1]]}'),
        ("a.txt", "seeds = {'物流': ['配送', '骑手'], '标签': ['吊牌'],}"),
        ("a.dic", "%\n1\t物流\n2\t标签\n%\n配送\t1\n骑手*\t1\n吊牌\t2"),
        ("a.csv", "# Exported,2025-10-28\n物流,配送,骑手\n标签,吊牌,"),
    ],
)
def test_other_tools_layouts_give_the_same_lists(name, content):
    assert parse_lists(content, name) == LISTS


def test_a_recurring_second_column_holds_the_names():
    lists = parse_lists("配送,物流\n骑手,物流\n吊牌,标签\n标牌,标签", "a.csv")
    assert lists == {"物流": ["配送", "骑手"], "标签": ["吊牌", "标牌"]}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "物流,配送,骑手,备注\n价格,贵,,已核对", "each row or each column"),
        ("a.yaml", "词表:\n  物流: &a [配送]\n  标签: *a", "aliases"),
        ("a.json", '{"物流": ["配送"', "not valid JSON"),
        ("a.dic", "%\n1\t物流\n%\n配送\t2", "category 2"),
    ],
)
def test_an_ambiguous_or_broken_layout_is_rejected_with_the_cause(name, content, cause):
    with pytest.raises(InputError, match=cause):
        parse_lists(content, name)


@pytest.mark.parametrize(
    "content",
    [
        "垃圾房,nz,12\n车库,n,3",
        "垃圾房/nz\n车库/LOC",
        "'la'ji'fang 垃圾房\n'che'ku 车库",
        "---\nname: a\n...\n垃圾房\tla ji fang\t1\n车库\tche ku",
        '{"垃圾房": 12, "车库": 3}',
    ],
)
def test_other_tools_word_lists_give_their_terms(content):
    assert read_words(Upload("a.txt", content.encode())) == ["垃圾房", "车库"]
