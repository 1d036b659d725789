"""The data that the report embeds."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import leiju
from leiju.report import render_report, sample
from leiju.report.data import build_page_data
from tests.harness.catalogues import REPORT_ASSET_DIRECTORY, check_catalogues


def test_a_small_run_embeds_every_row_with_its_deciding_words(result_by_date):
    rows = build_page_data(result_by_date)["rows"]
    assert (rows["text"], rows["cutAt"]) == (result_by_date.corpus.texts, None)
    for row in range(0, len(result_by_date), 30):
        explanation = result_by_date.why(row + 1)
        assert rows["words"][row] == (list(explanation.words), list(explanation.runner_up_words))


def test_quotes_are_a_clusters_examples_and_its_lowest_scoring_other_rows(example_result):
    data = build_page_data(example_result)
    for cluster_index, (cluster, entry) in enumerate(
        zip(example_result.clusters, data["clusters"], strict=True)
    ):
        assert tuple(data["rows"]["text"][row] for row in entry["typical"]) == cluster.examples
        other_rows = np.setdiff1d(
            np.flatnonzero(example_result.cluster_indices == cluster_index), entry["typical"]
        )
        lowest_score = example_result.scores[other_rows].min()
        expected_scores = [lowest_score] if lowest_score < sample._MAX_BORDERLINE_SCORE else []
        assert example_result.scores[entry["borderline"][:1]].tolist() == expected_scores
    assert any(entry["borderline"] for entry in data["clusters"])


def test_a_large_run_is_sampled_and_every_cluster_keeps_its_quotes(example_result, monkeypatch):
    monkeypatch.setattr(sample, "MAX_ROWS", 100)
    monkeypatch.setattr(sample, "MAX_ATTRIBUTED_CHARACTERS", 500)
    data = build_page_data(example_result)
    rows = data["rows"]
    assert (data["records"], len(rows["text"])) == (len(example_result), 100)
    assert 0 < sum(len(rows["text"][row]) for row in rows["words"]) <= 500
    for cluster_index, cluster in enumerate(data["clusters"]):
        assert {rows["place"][row] for row in cluster["typical"] + cluster["borderline"]} == {
            cluster_index
        }


def test_long_texts_become_excerpts_when_they_do_not_all_fit(comments, monkeypatch):
    monkeypatch.setattr(sample, "MAX_CHARACTERS", 10_000)
    rows = build_page_data(leiju.cluster([text * 60 for text in comments[:30]], 2))["rows"]
    assert len(rows["text"]) == 30
    assert 200 <= max(map(len, rows["text"])) == rows["cutAt"] <= 10_000 / 30


def test_similar_clusters_start_close_on_the_map():
    texts = ["足球比赛进球", "篮球比赛得分", "股票市场上涨", "基金市场下跌"]
    data = build_page_data(result := leiju.cluster(texts * 2, 4))
    entries = [data["clusters"][cluster_index] for cluster_index in result.cluster_indices[:4]]
    assert [entry["nearest"] for entry in entries] == result.cluster_indices[[1, 0, 3, 2]].tolist()
    assert abs(entries[0]["x"] - entries[1]["x"]) < abs(entries[0]["x"] - entries[2]["x"])


def test_edits_show_and_undoing_them_gives_the_same_page(result_by_date):
    edited = result_by_date.merge("C1", "C2").split("C3.1", 2).move(1, "C4.1")
    data = build_page_data(edited)
    assert [entry["id"] for entry in data["clusters"]] == [
        cluster.id for cluster in edited.clusters
    ]
    assert (data["edits"], data["rows"]["moved"]) == (3, [0])
    assert render_report(edited.undo().undo().undo()) == render_report(result_by_date)


TEXT_FRAGMENTS = st.sampled_from(
    ["物流", "太慢", "不", "好吃", "how to", "Qt", "你是谁", "。", "😀", "7", "手機"]
)


@given(
    st.lists(st.lists(TEXT_FRAGMENTS, max_size=4).map("".join), max_size=8),
    st.sampled_from([None, 1]),
)
def test_any_small_run_embeds_the_deciding_words_of_every_row(texts, cluster_count):
    result = leiju.cluster(["Qt", *texts], cluster_count)
    words = build_page_data(result)["rows"]["words"]
    for record, text in enumerate(result.corpus.texts):
        assert list(result.why(record + 1).words) == words[record][0]
        assert all(word in text for word in words[record][0])


def test_every_message_exists_in_both_languages():
    chinese, english = check_catalogues(REPORT_ASSET_DIRECTORY)
    # Reasons and field names are already in English, so only Chinese has messages for them.
    assert {key.split(".")[0] for key in chinese.keys() - english.keys()} == {"reason", "field"}


@pytest.mark.parametrize("text", ["</script>", "<!--", "<img"])
def test_markup_is_escaped_in_the_file(result_with_markup, example_result, text):
    assert render_report(result_with_markup).count(text) == render_report(example_result).count(
        text
    )
