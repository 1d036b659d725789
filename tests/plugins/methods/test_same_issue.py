import pytest

import leiju
from leiju import InputError
from leiju.corpus import Upload, read_corpus
from leiju.domain.settings import Settings
from leiju.pipeline.definition import create_pipeline
from leiju.result.creation import fit_result
from leiju.testing import MethodConformance

WATER_REPORTS = [
    "朝阳区幸福小区已经停水三天，物业一直没有处理",
    "幸福小区停水三天了，朝阳区这家物业一直不处理",
    "反映朝阳区幸福小区停水三天，物业没有处理",
]
LAMP_REPORTS = [
    "建设路的路灯坏了一个星期，晚上出行很不安全",
    "建设路路灯坏了一星期，晚上出行不安全",
]
UNRELATED_TEXTS = ["咨询公积金提取需要哪些材料", "楼下烧烤店油烟扰民", "公交车司机到站不停车"]
TEXTS = [*WATER_REPORTS, *LAMP_REPORTS, *UNRELATED_TEXTS]


def group_reports(texts, **keywords):
    return leiju.cluster(texts, method="same-issue", **keywords)


class TestSameIssue(MethodConformance):
    method = "same-issue"
    clusters = None
    texts = TEXTS


def test_groups_paraphrases_and_leaves_other_texts_unassigned():
    result = group_reports(TEXTS)
    assert result.labels == ["C1"] * 3 + ["C2"] * 2 + [None] * 3
    assert result.unassigned_counts == {"not repeated": 3}
    assert result["C1"].name in WATER_REPORTS


@pytest.mark.parametrize(
    ("first_name", "second_name"),
    [
        ("朝阳区", "海淀区"),
        ("高新区", "城关镇"),
        ("幸福小区", "阳光小区"),
        ("中山东路", "中山西路"),
        ("3号楼", "13号楼"),
        ("二号线", "五号线"),
        ("iPhone 13", "iPhone 14"),
        ("小米14", "小米13"),
        ("海尔冰箱", "海信冰箱"),
        ("海尔冰箱", "海尔空调"),
    ],
)
@pytest.mark.parametrize(
    "suffix", ["", "，已经多次向有关部门反映情况，至今无人答复，请尽快核实并且给出处理意见"]
)
def test_texts_that_differ_only_in_an_entity_are_not_grouped(first_name, second_name, suffix):
    texts = [
        f"{name}每天夜里噪音很大，严重影响休息{suffix}"
        for name in (first_name, second_name, first_name)
    ]
    texts[2] = f"投诉：{texts[2]}！"
    assert group_reports([*texts, *UNRELATED_TEXTS]).labels[:3] == ["C1", None, "C1"]


def test_digests_of_different_days_stay_apart():
    texts = [f"{day}四大证券报头版头条内容精华摘要" for day in ("5月27日", "8月5日")]
    assert group_reports([*texts, *UNRELATED_TEXTS]).clusters == ()


def test_a_text_without_a_district_does_not_join_two():
    texts = [
        f"{district}幸福小区已经停水三天，物业一直没有处理" for district in ("朝阳区", "海淀区", "")
    ]
    first, second, neither = group_reports([*texts, *UNRELATED_TEXTS]).labels[:3]
    assert first != second
    assert neither in {first, second} - {None}


def test_callers_and_durations_do_not_split_a_group():
    texts = [
        f"{caller}反映幸福小区已经停水{days}天，物业一直没有处理，请尽快恢复供水"
        for caller, days in (("张先生", 3), ("李女士", 5))
    ]
    assert group_reports([*texts, *UNRELATED_TEXTS]).labels[:2] == ["C1", "C1"]


def test_an_issue_that_hundreds_report_is_one_group():
    texts = [f"{WATER_REPORTS[number % 3]}（工单{80000000 + number}）" for number in range(300)]
    assert [cluster.size for cluster in group_reports([*texts, *UNRELATED_TEXTS]).clusters] == [300]


def test_a_result_without_groups_is_valid(tmp_path):
    group_reports(UNRELATED_TEXTS).save(tmp_path / "run")
    result = leiju.load(tmp_path / "run")
    assert (result.clusters, result.notes) == ((), ("No text is reported more than once.",))
    assert result.assign(WATER_REPORTS).labels == [None] * 3
    result.export(tmp_path / "none.xlsx")
    assert group_reports(UNRELATED_TEXTS[:1]).clusters == ()


def test_groups_rank_by_senders_and_show_their_dates():
    senders = ["甲", "甲", "甲", "乙", "丙", "", "", ""]
    days = ["3/9 08:00", "3/10 09:30", "2/27 10:00", *["4/1 12:00"] * 5]
    lines = [
        f"{text},{sender},2025/{day}"
        for text, sender, day in zip(TEXTS, senders, days, strict=True)
    ]
    corpus = read_corpus(Upload("calls.csv", "\n".join(["内容,来电人,时间", *lines]).encode()))
    result = fit_result(create_pipeline(Settings(method="same-issue", count_by="来电人")), corpus)
    actual = [
        (cluster.size, cluster.senders, cluster.first_date, cluster.last_date)
        for cluster in result.clusters
    ]
    assert actual == [(2, 2, "2025-04-01", "2025-04-01"), (3, 1, "2025-02-27", "2025-03-10")]
    [merged] = result.merge("C1", "C2").clusters
    assert (merged.senders, merged.first_date, merged.last_date) == (3, "2025-02-27", "2025-04-01")


def test_new_texts_join_their_group_or_none_and_follow_edits():
    result = group_reports(TEXTS)
    new_texts = [
        "朝阳区幸福小区停水三天，物业一直没处理",
        "海淀区幸福小区停水三天，物业一直没处理",
        "股市大涨",
    ]
    predictions = result.assign(new_texts)
    assert (predictions.labels, predictions.novel) == (["C1", None, None], [False, True, True])
    assert result.merge("C2", "C1").assign(new_texts[:1]).labels == ["C2"]
    assert result.split("C1", 2).assign(new_texts[:1]).labels[0] in {"C1.1", "C1.2"}


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"clusters": 3}, "Leave out `clusters`"),
        ({"seeds": {"水": ["停水"]}}, "Leave out `seeds`"),
        ({"date": ["上周"] * len(TEXTS)}, "holds no dates"),
    ],
)
def test_unsupported_settings_are_rejected(keywords, message):
    with pytest.raises(InputError, match=message):
        group_reports(TEXTS, **keywords)
