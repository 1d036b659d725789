"""Appending batches to a run."""

import json

import numpy as np
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import leiju
from leiju import InputError
from tests.batches import generate_event, generate_topics
from tests.reviews import generate_reviews

OLD = generate_topics(240, seed=0)
EVENT = generate_event(18)
NEW = [*generate_topics(160, seed=1), *EVENT]


@pytest.fixture(scope="module")
def run():
    return leiju.cluster(OLD, 4)


@pytest.fixture(scope="module")
def appended(run):
    return run.append_records(NEW)


def assert_old_rows_stay(before, after):
    count = len(before)
    assert after.labels[:count] == before.labels
    assert after.corpus.texts[:count] == before.corpus.texts
    assert after.corpus.table.rows[:count] == before.corpus.table.rows
    np.testing.assert_array_equal(after.scores[:count], before.scores)
    for cluster in before.clusters:
        assert (after[cluster.id].name, after[cluster.id].keywords) == (
            cluster.name,
            cluster.keywords,
        )


def assert_counts_add_up(result):
    rows = result.corpus.table.rows
    for cluster in result.clusters:
        members = {
            row
            for row, label in zip(rows, result.labels, strict=True)
            if label and result[label].is_in_subtree(cluster.id)
        }
        assert cluster.size == sum(cluster.batch_sizes) == len(members)


def test_a_new_event_forms_a_new_cluster_and_the_rest_join_old_ones(run, appended):
    assert_old_rows_stay(run, appended)
    assert_counts_add_up(appended)
    assert [cluster.trend for cluster in appended.clusters] == [None] * 4 + ["new"]
    assert appended.labels[-len(EVENT) :] == ["C5"] * len(EVENT)
    assert appended["C5"].batch_sizes == (0, len(EVENT))
    assert any(word in "".join(EVENT) for word in appended["C5"].keywords[:3])
    assert appended.labels[len(OLD) : -len(EVENT)] == run.assign(NEW[: -len(EVENT)]).labels


def test_the_files_have_batch_numbers_and_trends(appended, tmp_path):
    appended.save(tmp_path / "run")
    summary = json.loads((tmp_path / "run" / "clusters.json").read_bytes())
    assert (summary["batch_sizes"], summary["baseline_batches"]) == ([len(OLD), len(NEW)], [1])
    assert [cluster["trend"] for cluster in summary["clusters"]] == [None] * 4 + ["new"]
    table = pandas.read_csv(tmp_path / "run" / "assignments.csv")
    assert table["batch_number"].tolist() == [1] * len(OLD) + [2] * len(NEW)
    assert table["row"].tolist() == list(range(1, len(OLD) + len(NEW) + 1))
    assert leiju.load(tmp_path / "run").clusters == appended.clusters


def test_a_batch_from_the_same_distribution_changes_nothing(run):
    result = run.append_records(generate_topics(200, seed=2))
    assert [cluster.trend for cluster in result.clusters] == [None] * 4


def test_an_old_topic_that_grows_is_increasing_and_not_new(run):
    result = run.append_records(generate_topics(300, seed=3, weights=[8, 2, 2, 0.2]))
    trends = [result[result.assign([text]).labels[0]].trend for text in ("快递包裹", "酒店房间")]
    assert (len(result.clusters), trends) == (4, ["increasing", "decreasing"])


def test_two_unrelated_events_form_two_clusters(run):
    result = run.append_records([*NEW, *generate_event(25, subject=1)])
    assert [cluster.size for cluster in result.clusters if cluster.trend == "new"] == [25, 18]


def test_copies_of_one_new_text_form_a_cluster(run):
    result = run.append_records([*NEW[: -len(EVENT)], *[EVENT[0]] * 20])
    assert (result["C5"].trend, result["C5"].size) == ("new", 20)


def test_a_later_batch_joins_the_cluster_that_an_earlier_one_formed(appended):
    later_event = generate_event(18, seed=1)
    assert set(appended.assign(later_event).labels) == {"C5"}
    result = appended.append_records([*generate_topics(160, seed=4), *later_event])
    assert_old_rows_stay(appended, result)
    assert (len(result.clusters), result["C5"].trend) == (5, None)
    assert result["C5"].batch_sizes == (0, 18, 18)
    assert result.append_records(generate_topics(300, seed=5))["C5"].trend == "decreasing"


def test_edits_stay_and_can_be_undone(run):
    edited = run.rename("C1", "我的名称").merge("C2", "C4").split("C3", 2).move(1, "C3.2")
    result = edited.append_records([OLD[0], *NEW])
    assert result["C1"].name == "我的名称"
    assert (result.labels[len(OLD)], result.why(1).moved) == ("C3.2", True)
    while edited.history:
        edited, result = edited.undo(), result.undo()
        assert_old_rows_stay(edited, result)
        assert_counts_add_up(result)
        assert (result["C5"].trend, result.labels[len(OLD)]) == ("new", edited.labels[0])
    assert result.labels == run.append_records([OLD[0], *NEW]).labels
    assert result.assign(generate_topics(40, seed=9)).labels == (
        run.assign(generate_topics(40, seed=9)).labels
    )


def test_trends_follow_later_edits(appended):
    assert appended.rename("C5", "燃气")["C5"].trend == "new"
    merged = appended.merge("C1", "C5")
    assert merged["C1"].batch_sizes[1] == appended["C1"].batch_sizes[1] + len(EVENT)
    assert merged.undo().clusters == appended.clusters
    assert_counts_add_up(appended.split("C5", 2))


def test_a_run_on_clauses_counts_rows():
    run = leiju.cluster(generate_reviews(150), 3, unit="clause")
    result = run.append_records([*generate_reviews(150)[:100], *EVENT])
    assert_old_rows_stay(run, result)
    assert_counts_add_up(result)
    assert {result[theme].trend for themes in result.themes[-18:] for theme in themes} >= {"new"}
    assert set(map(len, result.columns.values())) == {len(result)}


def test_same_issue_matches_old_groups_and_groups_the_rest():
    old_report = "西湖区文三路地铁站施工噪音太大夜里无法休息"
    new_report = "滨江区江南大道燃气管道泄漏气味很重请尽快处理"
    run = leiju.cluster([old_report, old_report + "了", *OLD[:20]], method="same-issue")
    result = run.append_records([old_report + "啊", *[new_report] * 12, "今天天气很好"])
    assert_old_rows_stay(run, result)
    assert result.labels[len(run)] == run.labels[0]
    assert (result[result.labels[-2]].trend, result[result.labels[-2]].size) == ("new", 12)
    assert result.reasons[-1] == "not repeated"
    assert result.assign([new_report + "吧"]).labels == [result.labels[-2]]


def test_a_frame_keeps_its_columns_and_index():
    old = pandas.DataFrame({"内容": OLD, "日期": "2025-01-06", "备注": "旧"}, index=range(500, 740))
    new = pandas.DataFrame({"正文": NEW, "日期": "2025-03-03", "门店": "东"}, index=range(178))
    run = leiju.cluster(old, 4, text_columns=["内容"], by="日期")
    result = run.append_records(new, text_columns=["正文"], period="month")
    frame = result.to_pandas()
    assert frame.index.tolist() == [*old.index, *new.index]
    assert frame["内容"].tolist() == [*OLD, *NEW]
    assert (set(frame["备注"]), set(frame["门店"])) == ({"旧", ""}, {"", "东"})
    assert result.settings.period == "month"


def test_values_for_a_column_setting_are_passed_by_keyword_or_noted_as_absent(run):
    dated = leiju.cluster(OLD, 4, date=["2025-01-06"] * len(OLD))
    assert dated.append_records(NEW, date=["2025-02-03"] * len(NEW))["C1"].last_date == "2025-02-03"
    assert "Batch 2 has no values in the column 'date'" in dated.append_records(NEW).notes[-1]
    with pytest.raises(InputError, match="made without"):
        run.append_records(NEW, date=["2025-02-03"] * len(NEW))


def test_a_cumulative_export_gets_a_note(run):
    assert "240 rows of batch 2 equal earlier rows" in run.append_records([*OLD, *NEW]).notes[-1]


def test_precomputed_vectors_cover_the_old_and_the_new_rows():
    vectors = np.random.default_rng(0).normal(size=(len(OLD) + len(NEW), 8))
    run = leiju.cluster(OLD, 4, encoder=vectors[: len(OLD)])
    assert_old_rows_stay(run, run.append_records(NEW, encoder=vectors))
    with pytest.raises(InputError, match="418"):
        run.append_records(NEW, encoder=vectors[len(OLD) :])


@pytest.mark.parametrize(
    ("texts", "arguments", "message"),
    [([], {}, "no texts"), (NEW, {"period": "decade"}, "period"), ("一条", {}, "list of texts")],
)
def test_bad_input_is_rejected(run, texts, arguments, message):
    with pytest.raises(InputError, match=message):
        run.append_records(texts, **arguments)


FRAGMENTS = st.sampled_from(
    ["物流", "太慢", "不", "好吃", "Qt", "你是谁", "。", "，", "😀", "燃气"]
)
TEXT_LISTS = st.lists(st.lists(FRAGMENTS, max_size=4).map("".join), min_size=1, max_size=12)


@settings(max_examples=25)
@given(TEXT_LISTS, TEXT_LISTS, st.sampled_from([{}, {"unit": "clause"}, {"method": "same-issue"}]))
def test_any_small_batch_can_be_appended_twice(first, second, arguments):
    run = leiju.cluster(["快递包裹破损", *first], **arguments)
    result = run.append_records(second).append_records(first)
    assert_old_rows_stay(run, result)
    assert_counts_add_up(result)
    assert result.row_count == 1 + 2 * len(first) + len(second)


def test_a_large_new_cluster_does_not_make_the_others_decrease(run):
    result = run.append_records([*generate_topics(240, seed=1), *generate_event(300)])
    assert [cluster.trend for cluster in result.clusters] == [None] * 4 + ["new"]


def test_new_rows_outside_the_searched_sample_join_the_new_cluster(run, monkeypatch):
    monkeypatch.setattr("leiju.algorithms.emergence._MAX_SAMPLE_RECORDS", 150)
    result = run.append_records([*generate_topics(400, seed=1), *generate_event(100)])
    assert (result["C5"].trend, result.labels[-100:]) == ("new", ["C5"] * 100)
    assert result["C5"].size == 100
