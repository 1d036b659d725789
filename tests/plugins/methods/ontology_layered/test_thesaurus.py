"""ontology-layered without a user's ontology. The headlines are model-written."""

from itertools import combinations

import pytest

import leiju
from leiju import InputError
from leiju.testing import MethodConformance
from tests.harness.services import ServiceHarness
from tests.ontologies import COOKING

WORDS = {
    "体育/足球": ["英超", "梅西", "中超", "点球", "欧冠"],
    "体育/篮球": ["湖人", "扣篮", "篮板", "男篮", "NBA"],
    "教育/高考与志愿": ["高考", "志愿填报", "分数线", "自主招生", "高招"],
    "教育/出国留学": ["留学", "留学中介", "藤校", "留学生", "常春藤"],
}
TEXTS = [f"{a}与{b}" for words in WORDS.values() for a, b in combinations(words, 2)]
PATHS = [path for path in WORDS for _ in range(10)]
both_variants = pytest.mark.parametrize("variant", ["improved", "published"])


class TestImproved(MethodConformance):
    method = "ontology-layered"


class TestPublished(TestImproved):
    options = {"variant": "published"}  # noqa: RUF012


def cluster_texts(texts, clusters, variant="improved", concepts=(), **knowledge):
    options = {"variant": variant, "concepts": list(concepts)}
    return leiju.cluster(texts, clusters, method="ontology-layered", options=options, **knowledge)


def get_name_paths(result):
    return [f"{result[result[label].parent].name}/{result[label].name}" for label in result.labels]


@both_variants
def test_the_tree_follows_domains_and_then_concepts(variant):
    result = cluster_texts(TEXTS, [2, 2], variant)
    assert get_name_paths(result) == list(result.columns["concept_path"]) == PATHS
    assert result[result.labels[0]].details["concept"] == "体育/足球 (100%)"


def test_a_second_level_without_a_count_has_the_subtopics_and_a_remainder():
    others = ["网球温网", "乒乓球乒超", "斯诺克台球", "马拉松田径", "跳水蛙泳", "花滑冰壶"]
    result = cluster_texts([*TEXTS, *others], None, concepts=["体育", "教育"])
    assert get_name_paths(result) == [*PATHS, *["体育/体育（其他）"] * len(others)]
    assert result.columns["concept_path"][len(TEXTS)] == "体育/网球"


def test_one_domain_divides_by_its_concepts():
    result = cluster_texts(TEXTS[:20], None, concepts=["体育"])
    assert {cluster.name for cluster in result.clusters} == {"足球", "篮球"}
    with pytest.raises(InputError, match="no concept named '不存在的概念'"):
        cluster_texts(TEXTS, 2, concepts=["不存在的概念"])


def test_the_context_selects_the_sense_in_a_path():
    result = cluster_texts(["苹果香蕉葡萄", "苹果，华为，三星", *TEXTS], 4)
    domains = [path.partition("/")[0] for path in result.columns["concept_path"][:2]]
    assert domains == ["生鲜食品", "手机数码"]
    first_concepts = [cell.partition(";")[0] for cell in result.columns["concepts"][:2]]
    assert first_concepts == ["苹果 (水果)", "苹果 (手机品牌)"]


@both_variants
def test_a_stored_run_keeps_the_users_words_without_their_file(variant, tmp_path):
    words = {"本店/会员": ["小橙盒", "橙卡", "橙分"], "本店/门店": ["橙屋", "橙柜", "橙站"]}
    path = tmp_path / "words.txt"
    path.write_text("".join(f"{name}: {' '.join(words[name])}\n" for name in words), "utf-8")
    texts = [f"{a}，{b}" for group in words.values() for a, b in combinations(group, 2)]
    cluster_texts(texts, 2, variant, ["本店"], thesaurus=path).save(tmp_path / "run")
    path.unlink()
    result = leiju.load(tmp_path / "run")
    assert list(result.columns["concept_path"]) == ["本店/会员"] * 3 + ["本店/门店"] * 3
    assert [result[label].name for label in result.assign(["橙站", "橙分"]).labels] == [
        "门店",
        "会员",
    ]
    assert "C1.2" in result.split("C1", 2).labels
    assert result.append_records(["橙站，橙站"]).columns["concept_path"][-1] == "本店/门店"


@both_variants
def test_turning_the_thesaurus_off_requires_an_ontology(variant):
    with pytest.raises(InputError, match=r"Without a thesaurus.*ontology"):
        cluster_texts(TEXTS, 2, variant, thesaurus="none")
    result = cluster_texts(["清蒸鲈鱼", "炖牛腩"], 2, variant, thesaurus="none", ontology=COOKING)
    assert "thesaurus" not in result.state.view_states


def test_the_users_ontology_supplies_all_names_and_paths():
    result = cluster_texts(TEXTS, 2, ontology=COOKING)
    assert not {"体育", "教育"} & {cluster.name for cluster in result.clusters}
    assert set(result.columns["concept_path"]) == {""}


def test_workers_give_the_same_result_without_knowledge(tmp_path):
    with ServiceHarness(tmp_path) as harness:
        harness.start_redis()
        harness.start_gateway("--shard-characters=100")
        harness.start_worker()
        harness.wait_ready()
        for variant in ("improved", "published"):
            remote = harness.client.cluster(
                TEXTS, [2, 2], method="ontology-layered", options={"variant": variant}
            )
            local = cluster_texts(TEXTS, [2, 2], variant)
            assert (remote.labels, remote.clusters) == (local.labels, local.clusters)
            assert remote.columns == local.columns


def test_the_first_level_equals_fusion():
    texts = [*TEXTS, *(f"{text}的新闻" for text in TEXTS)]
    assert cluster_texts(texts, 7).labels == leiju.cluster(texts, 7).labels
