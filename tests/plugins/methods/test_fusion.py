from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import leiju
from leiju.algorithms.metrics import compute_agreement_metrics
from leiju.testing import MethodConformance


class TestFusion(MethodConformance):
    method = "fusion"


def compute_ami(classes, result):
    return compute_agreement_metrics(classes, result.cluster_indices)["ami"]


def test_finds_the_themes_of_the_example(example_result, topics):
    assert compute_ami(topics, example_result) > 0.55


def test_estimates_the_cluster_count(comments, topics):
    result = leiju.cluster(comments)
    assert 5 <= len(result.clusters) <= 12
    assert compute_ami(topics, result) > 0.5


def test_clusters_english():
    themes = [
        (["The striker", "Our keeper", "A coach"], ["won the football match", "lost a match"]),
        (["Bank shares", "The index", "Tech stocks"], ["fell in the market", "led a market rally"]),
    ]
    labels = leiju.cluster(
        [f"{subject} {predicate}" for theme in themes for subject, predicate in product(*theme)], 2
    ).labels
    assert len(set(labels[:6])) == len(set(labels[6:])) == 1
    assert labels[0] != labels[6]


def test_duplicates_are_counted_without_dominating_other_texts(comments, topics):
    selected_topics = list(dict.fromkeys(topics))[:2]
    rows = [
        row
        for topic in selected_topics
        for row in [i for i, label in enumerate(topics) if label == topic][:25]
    ]
    result = leiju.cluster(["好评"] * 200 + [comments[row] for row in rows], 3)
    largest = result.clusters[0]
    assert set(result.labels[:200]) == {largest.id}
    assert (largest.name, largest.size < 210) == ("好评", True)
    assert len(set(largest.examples)) == len(largest.examples)
    metrics = compute_agreement_metrics([topics[row] for row in rows], result.cluster_indices[200:])
    assert metrics["ami"] > 0.4


@pytest.mark.parametrize("count", [2, 3, 6])
def test_gives_exactly_the_count_asked_for(count):
    assert len(leiju.cluster(["猫", "狗", "车", "山", "河", "花"], count).clusters) == count


def test_later_counts_are_per_parent(comments):
    result = leiju.cluster(comments, [3, 2])
    assert [cluster.id for cluster in result.clusters] == [
        f"C{parent}{child}" for parent in (1, 2, 3) for child in ("", ".1", ".2")
    ]


def test_a_model_fitted_on_a_sample_assigns_all_texts(monkeypatch):
    monkeypatch.setattr("leiju.algorithms.sampling.MAX_FIT_CELLS", 1)
    themes = [["球队", "进球", "联赛"], ["股票", "基金", "大盘"], ["酱油", "豆腐", "翻炒"]]
    texts = [f"{themes[i % 3][i // 3 % 3]}{themes[i % 3][i // 9 % 3]} {i}" for i in range(2400)]
    assert compute_ami([i % 3 for i in range(2400)], leiju.cluster(texts, 3)) == pytest.approx(1)


@given(
    st.lists(st.text("猫狗车好不的 a1。", max_size=6), max_size=12), st.none() | st.integers(1, 5)
)
def test_any_small_input_gives_a_result_or_a_message(texts, count):
    try:
        result = leiju.cluster(texts, count)
    except leiju.InputError:
        assert len({text.strip() for text in texts if "猫" in text}) < (count or 1)
        return
    assert sum(cluster.size for cluster in result.clusters) + result.unassigned == len(texts)
    assert len(result.clusters) == (count or len(result.clusters))
    assert all(cluster.name.strip() for cluster in result.clusters)


@pytest.mark.parametrize("count", [2, None])
def test_a_small_corpus_is_grouped_by_shared_words(count):
    labels = leiju.cluster(["苹果很甜", "手机很快", "苹果好吃", "手机屏幕"], count).labels
    assert labels[0] == labels[2] != labels[1] == labels[3]
