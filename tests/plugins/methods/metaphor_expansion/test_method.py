from math import log

import numpy as np
import pytest

import leiju
from leiju.algorithms.metrics import compute_agreement_metrics
from leiju.corpus import from_texts, read_corpus
from leiju.pipeline.artifacts import read_representation
from leiju.pipeline.plans import plan_fit
from leiju.pipeline.runner import execute_plan
from leiju.testing import MethodConformance
from tests.plugins.sources.wikipedia.dumps import EXAMPLE, import_example_pack

HEADLINES = read_corpus(EXAMPLE / "headlines.csv", text=["标题"])
METHOD = "metaphor-expansion"


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return import_example_pack(tmp_path_factory.mktemp("wiki"))


class WikiConformance(MethodConformance):
    method = METHOD
    texts = HEADLINES.texts

    @pytest.fixture(autouse=True)
    def set_wiki_pack(self, pack):
        self.knowledge = {"wiki": pack}


class TestImproved(WikiConformance):
    pass


class TestFusionWithWiki(WikiConformance):
    method = "fusion"


class TestPublished(WikiConformance):
    options = {"variant": "published"}  # noqa: RUF012

    def test_weighs_words_and_additions_as_the_paper_does(self):
        pipeline, texts = self.create_pipeline(2), ["小米，手机，手机，红米", "手机，芯片", "化石"]
        representation = read_representation(
            execute_plan(plan_fit(pipeline)[:-1], from_texts(texts))
        )
        names, row = (
            representation.view_states["expanded words"]["features"],
            sorted(texts).index(texts[0]),
        )
        weights = representation.matrices["expanded words"].toarray()[row]
        # 小米 adds 小米公司, 智慧型手機 and 红米, which the text already has once.
        expected = dict.fromkeys(["小米", "小米公司", "智慧型手机"], log(3))
        expected |= {"红米": 2 * log(3), "手机": 2 * log(3 / 2)}
        norm = np.linalg.norm(list(expected.values()))
        actual = {
            name: norm * weight for name, weight in zip(names, weights, strict=True) if weight
        }
        assert actual == pytest.approx(expected, rel=1e-5)


def test_expansion_joins_headlines_that_share_no_word(pack):
    def compute_accuracy(expand):
        options = {"expand": expand}
        result = leiju.cluster(
            HEADLINES.texts, 4, method=METHOD, wiki=pack, thesaurus="none", options=options
        )
        return compute_agreement_metrics(HEADLINES.table.columns["主题"], result.labels)["accuracy"]

    assert compute_accuracy(True) >= compute_accuracy(False) + 0.15


@pytest.mark.parametrize("method", [METHOD, "fusion"])
def test_rows_and_clusters_show_their_senses(pack, method):
    result = leiju.cluster(HEADLINES.texts, 4, method=method, wiki=pack)
    assert result.columns["senses"][0].startswith("苹果 → 苹果公司; ")
    assert "IPhone" in result.columns["additions"][0]
    assert all(cluster.details["senses"] for cluster in result.clusters)


def test_a_wiki_that_fits_almost_no_text_changes_nothing(pack):
    texts = [f"{text} {number}号" for text in MethodConformance.texts for number in range(4)]
    texts += ["苹果和库克", "智能手机", "手机"]
    expanded, baseline = (
        leiju.cluster(
            texts, 3, method=METHOD, wiki=pack, thesaurus="none", options={"expand": expand}
        )
        for expand in (True, False)
    )
    assert any(expanded.columns["senses"])
    assert any("add no features" in note for note in expanded.notes)
    np.testing.assert_array_equal(expanded.scores, baseline.scores)


def test_a_feature_that_only_repeats_a_word_is_dropped(pack):
    texts = ["瑞士", "瑞士人口", "手机", "智能手机", "苹果和库克", "果园的苹果"]
    features = leiju.cluster(texts, 2, wiki=pack).state.view_states["wiki"]["features"]
    assert {"智慧型手機", "苹果公司", "苹果"} <= set(features)
    assert "瑞士" not in features


@pytest.mark.parametrize("algorithm", ["bisecting", "kmeans"])
@pytest.mark.parametrize("variant", ["published", "improved"])
def test_texts_that_the_wiki_does_not_know_still_cluster(pack, variant, algorithm):
    options = {"variant": variant, "algorithm": algorithm}
    result = leiju.cluster(
        MethodConformance.texts, 3, method=METHOD, wiki=pack, thesaurus="none", options=options
    )
    assert len(result.clusters) == 3
    assert set(result.columns["senses"]) == {""}


@pytest.mark.parametrize("variant", ["published", "improved"])
def test_a_run_assigns_and_splits(pack, variant):
    result = leiju.cluster(
        HEADLINES.texts, 4, method=METHOD, wiki=pack, options={"variant": variant}
    )
    [label] = result.assign([HEADLINES.texts[0] + "！"], wiki=pack).labels
    assert label == result.labels[0]
    assert len(set(result.split("C1", 2, wiki=pack).labels)) == 5


def test_the_wiki_takes_the_lead_and_the_thesaurus_resolves_the_rest(pack):
    texts = ["库克说苹果的果汁很甜", "火箭点火升空，卫星入轨", *HEADLINES.texts]
    assert "苹果 → 生鲜食品/水果" in leiju.cluster(texts, 4, method=METHOD).columns["senses"][0]
    senses = leiju.cluster(texts, 4, method=METHOD, wiki=pack).columns["senses"]
    assert "苹果 → 苹果公司" in senses[0]
    assert senses[0].count("苹果 → ") == 1
    assert "火箭 → 天文与航天/火箭与发射" in senses[1]
