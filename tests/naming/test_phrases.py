from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import leiju
from leiju.naming.names import combine_names

DISHES = ["米饭", "牛肉", "豆腐", "面条", "饺子", "鸡翅"]
LATE = [f"{when}配送太慢" for when in ("今天", "昨晚", "周末", "中午", "下雨天", "这次")]


def cluster_of_first(texts):
    result = leiju.cluster([*texts, *LATE], 2)
    return result[result.labels[0]], result[result.labels[-1]]


def test_a_name_is_a_phrase_of_its_texts():
    _, late = cluster_of_first([f"{dish}味道一般" for dish in DISHES])
    assert late.name == "配送太慢"


def test_a_complaint_is_not_named_by_its_negated_word():
    forms = ["{}不好吃", "{}不是很好吃", "{}味道一般"]
    bad, _ = cluster_of_first([form.format(dish) for form, dish in product(forms, DISHES)])
    assert "好吃" not in bad.keywords
    assert "好吃" not in bad.name.split("、")
    assert "一般" in bad.keywords
    assert {"不好吃", "不是很好吃"} & set(bad.keywords)


def test_words_are_shown_as_the_user_wrote_them():
    phones, _ = cluster_of_first([f"iPhone 手機電池{fault}" for fault in ("發熱", "鼓包", "耗電")])
    assert {"iPhone", "手機電池"} <= set(phones.keywords)


def test_a_unit_after_a_number_is_no_name():
    prices, _ = cluster_of_first([f"手机售价{price}元" for price in range(1000, 7000, 1000)])
    assert prices.name == "手机售价"


def test_siblings_that_differ_only_in_marks_get_distinct_names():
    names = [cluster.name for cluster in leiju.cluster(["好评", "好评!", "好评。"], 3).clusters]
    assert len(set(names)) == 3


def test_examples_are_members_and_distinct(example_result, comments):
    for cluster in example_result.clusters:
        members = {
            t
            for t, label in zip(comments, example_result.labels, strict=True)
            if label == cluster.id
        }
        assert len(set(cluster.examples) & members) == 5


def test_a_count_or_a_function_word_is_no_name():
    poems, _ = cluster_of_first(
        [f"一首，{kind}，可以" for kind in ("唐诗", "宋词", "民谣", "儿歌")]
    )
    assert not {"一首", "可以"} & set(poems.name.split("、"))


CALLERS = ["王建国", "李秀英", "张志强", "刘桂兰"]
WORDS = st.sampled_from([*DISHES, *CALLERS, "尼玛", "问题", "太慢", "，"])
REPORTS = {
    "parking": ["停车位太少", "车库停车费涨了", "外来车辆占用车位", "停车场道闸坏了"],
    "lifts": ["电梯停运", "电梯经常困人", "电梯按键失灵", "电梯有异响"],
}


def get_names(groups, **options):
    """Return the names of the clusters of `groups` of texts, without the thesaurus."""
    texts = [text for group in groups for text in group]
    result = leiju.cluster(texts, len(groups), thesaurus="none", **options)
    return [result[result.labels[texts.index(group[0])]].name for group in groups]


def test_a_name_has_no_caller_and_no_word_of_every_row():
    groups = [
        [f"{caller}反映{report}" for caller, report in zip(CALLERS, reports, strict=True)]
        for reports in REPORTS.values()
    ]
    names = "".join(get_names(groups))
    assert "电梯" in names
    assert not any(word in names for word in ["反映", *(caller[1:] for caller in CALLERS)])


@pytest.mark.parametrize("person", [*CALLERS, "特朗普", "詹姆斯"])
def test_a_person_in_every_text_is_not_in_the_name(person):
    texts = [f"{person}谈退休金{topic}" for topic in ("调整", "发放", "计算", "上涨", "改革")]
    name, _ = get_names([texts, LATE])
    assert "退休金" in name
    assert person[1:] not in name


def test_a_word_that_only_looks_like_a_person_is_a_name():
    name, _ = get_names([[f"蓝牙，{fault}" for fault in ("断连", "延迟", "搜不到", "杂音")], LATE])
    assert name == "蓝牙"


@pytest.mark.parametrize("swear_word", ["尼玛", "卧槽", "傻逼", "fucking"])
def test_a_swear_word_is_in_no_name_and_no_keyword(swear_word):
    cluster, _ = cluster_of_first([f"{swear_word} {dish}里有头发" for dish in DISHES])
    assert "头发" in cluster.name
    assert swear_word not in "".join([cluster.name, *cluster.keywords])


@pytest.mark.parametrize(
    ("template", "expected"),
    [("把电话发给{}", "电话"), ("{}，两个小时才送到，快递", "快递"), ("幺，联系人，{}", "联系人")],
)
def test_a_fragment_is_no_name(template, expected):
    endings = ["老板", "同事", "房东", "邻居", "司机", "厨师"]
    name, _ = get_names([[template.format(ending) for ending in endings], LATE])
    assert name == expected


def test_the_parts_of_a_split_cluster_do_not_repeat_its_name():
    faults = [*product(["电梯"], ["困人", "异响"], ["一单元", "二单元", "东门", "西门"])]
    texts = ["，".join(words) for words in faults]
    result = leiju.cluster([*texts, *LATE], 2, thesaurus="none")
    parent_id = result.labels[0]
    assert result[parent_id].name == "电梯"
    children = [child for child in result.split(parent_id, 2).clusters if child.parent]
    assert len({child.name for child in children}) == 2
    assert not any("电梯" in child.name for child in children)


def test_a_merged_name_has_each_heading_once():
    assert combine_names(["游戏：手游、皮肤", "游戏：主机", "体育、足球"]) == "游戏、体育"


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.lists(WORDS, min_size=1, max_size=5), max_size=20))
def test_sibling_names_are_distinct_and_have_no_person_or_swear_word(word_lists):
    texts = [" ".join(words) for words in word_lists]
    result = leiju.cluster([*texts, *LATE, *DISHES], 3, thesaurus="none")
    names = [cluster.name for cluster in result.clusters]
    assert len(set(names)) == len(names)
    assert not any(word in "".join(names) for word in [*CALLERS, "尼玛"])


def test_a_word_after_a_comma_is_not_taken_for_a_unit():
    cluster, _ = cluster_of_first([f"{dish}，发票" for dish in DISHES])
    assert cluster.keywords[0] == "发票"


@pytest.mark.parametrize("word", ["尼玛", "王建国"])
def test_a_cluster_without_an_allowed_word_is_named_by_its_id(word):
    cluster, _ = cluster_of_first([word, f"{word}!", f"{word}。"])
    assert cluster.name == cluster.id
