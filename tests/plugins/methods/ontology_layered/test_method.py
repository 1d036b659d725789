from pathlib import Path

import pytest

import leiju
from leiju import InputError
from leiju.algorithms.metrics import compute_agreement_metrics
from leiju.corpus import read_corpus
from leiju.result.assign import Assigner
from leiju.testing import MethodConformance
from tests.harness.services import ServiceHarness
from tests.ontologies import COOKING, EXAMPLE

CORPUS = read_corpus(EXAMPLE / "texts.csv")
TEXTS, KINDS = CORPUS.texts, CORPUS.table.columns["类型"]
RECIPES = [text for text, kind in zip(TEXTS, KINDS, strict=True) if kind == "菜谱"]
both_variants = pytest.mark.parametrize("variant", ["improved", "published"])


class TestImproved(MethodConformance):
    method = "ontology-layered"
    knowledge = {"ontology": COOKING}  # noqa: RUF012


class TestPublished(TestImproved):
    options = {"variant": "published"}  # noqa: RUF012
    texts = tuple(dict.fromkeys(read_corpus(Path(COOKING).with_name("texts.csv")).texts))


def cluster_texts(texts, clusters, seeds=None, **options):
    return leiju.cluster(
        texts, clusters, method="ontology-layered", options=options, seeds=seeds, ontology=COOKING
    )


def get_cluster_names(result):
    return [result[label].name for label in result.labels]


@both_variants
def test_the_example_gives_a_tree_named_in_concepts(variant):
    result = cluster_texts(TEXTS, (4, 2, 3), variant=variant)
    assert (
        compute_agreement_metrics(KINDS, [label[:2] for label in result.labels])["accuracy"] > 0.9
    )
    assert {result[label].depth for label in result.labels} == {3}
    assert "技法" in result["C1"].name
    assert set(result["C1"].details["make-up"].split(" + ")) == {"技法", "调味品", "食材"}


@both_variants
def test_the_same_recipes_divide_by_technique_or_by_ingredient(variant):
    by_technique = get_cluster_names(
        cluster_texts(RECIPES, 3, variant=variant, concepts="油烹，水烹,汽烹")
    )
    by_ingredient = get_cluster_names(
        cluster_texts(RECIPES, 3, variant=variant, concepts=["肉食", "水产", "蔬菜"])
    )
    fish = next(i for i, text in enumerate(RECIPES) if text.startswith("鲈鱼"))
    assert (by_technique[fish], by_ingredient[fish]) == ("汽烹", "水产")
    assert sorted(map(by_technique.count, set(by_technique))) == [8, 8, 8]
    assert compute_agreement_metrics(by_technique, by_ingredient)["nmi"] < 0.1


def test_one_chosen_concept_divides_by_its_children_with_no_count():
    assert set(get_cluster_names(cluster_texts(RECIPES, None, concepts="技法"))) == {
        "油烹",
        "水烹",
        "汽烹",
    }
    assert set(get_cluster_names(cluster_texts(["清蒸最好", "粉蒸也好"], None, concepts="蒸"))) == {
        "清蒸",
        "粉蒸",
    }


@pytest.mark.parametrize("options", [{}, {"alpha": 1}, {"concepts": "餐馆,技法,名人,营养"}])
def test_a_text_with_no_concept_joins_the_texts_that_share_its_words(options):
    result = cluster_texts([*TEXTS, "游客周末要排队，记得提前订位"], 4, **options)
    assert result.columns["concepts"][-1] == ""
    assert result.labels[-1] == result.labels[KINDS.index("美食攻略")]


@both_variants
def test_a_run_assigns_splits_and_takes_seeds(variant):
    result = cluster_texts(TEXTS, 4, variant=variant)
    predictions = Assigner(result, {"ontology": COOKING}).assign(result.corpus, lookup=False)
    assert predictions.labels == result.labels
    new_predictions = result.assign(["扬州的茶楼人均四十", "今天天气不错"], ontology=COOKING)
    assert new_predictions.labels[0] == result.labels[KINDS.index("美食攻略")]
    assert {"C1.1", "C1.2"} <= set(result.split("C1", 2, ontology=COOKING).labels)
    seeded = cluster_texts(TEXTS, 4, {"故事": ["相传", "传说"]}, variant=variant)
    assert get_cluster_names(seeded)[KINDS.index("美食故事")] == "故事"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"concepts": "火星"}, "no concept named"),
        ({"concepts": "蒸", "variant": "published"}, "fewer than two concepts"),
        ({"concepts": "帝王,文人"}, "No text names any of the chosen"),
        ({"alpha": 2}, "alpha"),
    ],
)
def test_invalid_options_are_rejected(options, cause):
    with pytest.raises(InputError, match=cause):
        cluster_texts(RECIPES, 2, **options)


def test_an_uploaded_ontology_is_matched_on_the_resolve_workers_with_the_same_result(tmp_path):
    with ServiceHarness(tmp_path) as harness:
        harness.start_redis()
        harness.start_gateway("--shard-characters=1000")
        resolver = harness.start_worker("--stage=resolve")
        harness.start_worker("--stage=preprocess", "--stage=represent", "--stage=cluster")
        harness.wait_ready()
        harness.client.upload_knowledge("ontology", COOKING, "烹饪")
        for settings in (
            {"method": "fusion"},
            {"method": "ontology-layered"},
            {"method": "ontology-layered", "options": {"variant": "published"}},
        ):
            remote = harness.client.cluster(
                TEXTS, [4, 2], knowledge={"ontology": "烹饪"}, **settings
            )
            local = leiju.cluster(TEXTS, [4, 2], ontology=COOKING, **settings)
            assert (remote.labels, remote.clusters) == (local.labels, local.clusters)
            assert (remote.columns, remote.files) == (local.columns, local.files)
        assert resolver.read_output().count("step=concepts") >= 9


def test_the_first_level_equals_fusion_with_a_relevant_ontology():
    fusion_labels = leiju.cluster(TEXTS, 7, ontology=COOKING).labels
    assert cluster_texts(TEXTS, 7).labels == fusion_labels
