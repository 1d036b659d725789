"""The method without a wiki, on the built-in thesaurus."""

from collections import Counter

import numpy as np
import pytest

import leiju
from leiju.algorithms.metrics import compute_agreement_metrics
from leiju.testing import MethodConformance

METHOD = "metaphor-expansion"
TOPICS = {
    "phones": ["苹果发布新款手机", "华为旗舰机降价", "三星折叠屏开售", "魅族骁龙新机跑分"],
    "fruit": ["苹果和香蕉榨汁", "草莓樱桃很新鲜", "芒果菠萝熟透了", "荔枝龙眼真甜"],
    "basketball": ["火箭击败湖人", "库里命中三分球", "凯尔特人晋级季后赛", "姚明盖帽扣篮"],
}
TEXTS = [text for texts in TOPICS.values() for text in texts]
variants = pytest.mark.parametrize("variant", ["published", "improved"])


def cluster_texts(texts=TEXTS, thesaurus=None, **options):
    return leiju.cluster(texts, 3, method=METHOD, thesaurus=thesaurus, options=options)


class TestImproved(MethodConformance):
    method = METHOD


class TestPublished(MethodConformance):
    method = METHOD
    options = {"variant": "published"}  # noqa: RUF012


def test_expansion_joins_texts_that_share_no_word():
    labels = [topic for topic, texts in TOPICS.items() for _ in texts]
    assert compute_agreement_metrics(labels, cluster_texts().labels)["accuracy"] == 1
    assert compute_agreement_metrics(labels, cluster_texts(expand=False).labels)["accuracy"] < 0.8


@variants
def test_rows_and_clusters_show_their_senses(variant):
    result = cluster_texts(variant=variant)
    assert "苹果 → 手机数码/手机品牌" in result.columns["senses"][0]
    assert "苹果 → 生鲜食品/水果" in result.columns["senses"][4]
    assert "火箭 → 体育/篮球" in result.columns["senses"][8]
    assert any(
        "火箭 → 体育/篮球" in cluster.details.get("senses", "") for cluster in result.clusters
    )


@variants
def test_a_saved_run_assigns_and_splits_without_its_thesaurus_file(variant, tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("乐队/成员: 苹果 贝斯手 吉他手 鼓手 主唱\n生鲜食品/水果: 苹果\n", "utf-8")
    texts = ["鼓手苹果和主唱", *TEXTS]
    cluster_texts(texts, path, variant=variant).save(tmp_path / "run")
    path.unlink()
    result = leiju.load(tmp_path / "run")
    assert "苹果 → 乐队/成员" in result.columns["senses"][0]
    assert result.assign([texts[0] + "！"]).labels == result.labels[:1]
    assert len(set(result.split("C1", 2).labels)) == 4


def test_published_adds_the_first_other_words_of_the_sense(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("甲/一: aa, bb, cc, dd, ee\n乙/二: aa, xx, yy\n", "utf-8")
    result = cluster_texts(["aa ee", "aa yy", "ee yy"], path, variant="published")
    assert list(result.columns["additions"]) == ["bb; cc; dd", "xx; yy", ""]


def test_published_does_not_collapse_on_texts_that_are_almost_orthogonal():
    rng = np.random.default_rng(0)
    probabilities = 1 / np.arange(10, 3010)
    words = rng.choice(3000, (600, 5), p=probabilities / probabilities.sum())
    texts = [" ".join(f"w{word}" for word in row) for row in words]
    sizes = Counter(cluster_texts(texts, variant="published", expand=False).labels)
    assert max(sizes.values()) <= 0.6 * len(texts)


@variants
def test_expansion_needs_a_source_of_senses(variant):
    with pytest.raises(leiju.InputError, match="no source of senses"):
        cluster_texts(thesaurus="none", variant=variant)
    assert "senses" not in cluster_texts(thesaurus="none", variant=variant, expand=False).columns
