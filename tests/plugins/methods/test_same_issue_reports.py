"""same-issue on different people's reports: subjects, locations and weights."""

import re

import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import leiju
from leiju import InputError
from leiju_plugins.methods.same_issue.subjects import find_subject, format_subject

SALUTATION = "尊敬的王书记：您好！"
PLEA = (
    "我们已经多次向有关部门反映，至今无人处理，严重影响居民正常生活，"
    "恳请领导在百忙之中尽快解决，万分感谢！"
)
MESSAGES = [
    ("关于朝阳区金色港湾小区停水的投诉", "金色港湾从周一起就没水了，做饭洗澡都很困难。"),
    ("金色港湾断水三天", "水龙头里一滴水都没有，只能买桶装水。"),
    ("什么时候能恢复供水", "我是朝阳区金色港湾小区的业主，家里停水好几天了。"),
    ("金色港湾小区电梯困人", "昨天又有老人被关在电梯里半个小时。"),
    ("金色港湾的电梯总是故障", "按钮失灵，电梯经常突然下坠。"),
    ("海淀区枫林绿洲小区停水", "从周一起就没水了，做饭洗澡都很困难。"),
    ("咨询公积金提取", "租房提取公积金需要哪些材料？"),
    ("金色港湾小区快递柜收费", "超过半天就要一块钱。"),
]
EXPECTED_LABELS = ["C1"] * 3 + ["C2"] * 2 + [None] * 3
FRAGMENTS = re.split(" ", "投诉 朝阳区 幸福 小区 路 停水 的 ， 3号楼 A市 二期 您好 \n")
TEXTS = [f"{subject}\n{SALUTATION}{body}{PLEA}" for subject, body in MESSAGES]


def group_reports(texts, **keywords):
    return leiju.cluster(texts, method="same-issue", **keywords)


@pytest.fixture(scope="module")
def result():
    return group_reports(TEXTS)


def test_one_problem_at_one_location_is_a_group(result):
    assert result.labels == EXPECTED_LABELS
    assert [cluster.location for cluster in result.clusters] == ["朝阳区金色港湾", "金色港湾"]


def test_a_group_is_named_by_a_subject_with_its_location(result):
    assert result["C1"].name in {"朝阳区金色港湾小区停水", "金色港湾断水三天"}


def test_the_subject_may_be_the_last_column():
    texts = [f"{SALUTATION}{body}{PLEA}\n{subject}" for subject, body in MESSAGES]
    assert group_reports(texts).labels == EXPECTED_LABELS


def test_reports_without_a_subject_are_grouped_and_named_without_the_salutation():
    result = group_reports([f"{SALUTATION}{subject}，{body}{PLEA}" for subject, body in MESSAGES])
    assert result.labels == EXPECTED_LABELS
    assert all(
        "金色港湾" in cluster.name and "您好" not in cluster.name for cluster in result.clusters
    )


def test_a_stored_run_assigns_by_problem_and_location(result, tmp_path):
    result.save(tmp_path / "run")
    new_texts = [
        f"{subject}\n已经两天了。{PLEA}"
        for subject in ("金色港湾又停水", "丰台区怡海花园停水", "金色港湾路灯不亮")
    ]
    assert leiju.load(tmp_path / "run").assign(new_texts).labels == ["C1", None, None]


def test_the_location_follows_edits(result):
    assert result.merge("C2", "C1")["C2"].location == "朝阳区金色港湾"
    assert {cluster.location for cluster in result.split("C1", 2).clusters[:3]} == {
        "朝阳区金色港湾"
    }


def test_groups_rank_by_weight_and_a_heavy_single_report_is_a_group():
    frame = pandas.DataFrame(
        {"text": TEXTS, "likes": ["1", "", "2", "1,000", "5", "3", "0", "1.2万"]}
    )
    result = group_reports(frame, text_columns=["text"], weight_column="likes")
    assert [(cluster.size, cluster.weight) for cluster in result.clusters] == [
        (1, 12000),
        (2, 1005),
        (3, 3),
    ]
    assert result.merge("C2", "C3")["C2"].weight == 1008


def test_a_weight_that_is_no_number_names_its_row():
    with pytest.raises(InputError, match=r"很多.* in row 2"):
        group_reports(TEXTS[:2], weight_column=[1, "很多"])


def test_headlines_are_compared_as_near_copies():
    texts = [
        "央行今日宣布下调存款准备金率",
        "快讯：央行宣布今日下调存款准备金率",
        "国足热身赛两球取胜",
    ]
    result = group_reports(texts)
    assert (result.labels, result["C1"].location) == (["C1", "C1", None], None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("关于幸福小区捆绑销售车位的投诉\n正文", "幸福小区捆绑销售车位"),
        ("再次反映：幸福小区停水！！\n正文", "幸福小区停水"),
        (
            "张县长：\n您好！幸福小区已经停水三天，没有人管。我们很着急。",
            "幸福小区已经停水三天，没有人管",
        ),
        ("投诉\n幸福小区已经停水三天", "幸福小区已经停水三天"),
    ],
)
def test_formats_a_subject(text, expected):
    assert format_subject(text, "first") == expected


@given(
    st.text("尊敬的领导您好：，。\n 停水小区a1", max_size=80),
    st.sampled_from(["first", "last", "none"]),
)
def test_a_subject_lies_within_its_text(text, line):
    start, end = find_subject(text, line)
    assert 0 <= start <= end <= len(text)


@settings(max_examples=25, deadline=None)
@given(st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=8).map("".join), max_size=6))
def test_the_order_of_reports_does_not_change_their_groups(fragments):
    texts = [*fragments, *TEXTS[:3]]
    assert group_reports(texts).labels == group_reports(texts[::-1]).labels[::-1]
