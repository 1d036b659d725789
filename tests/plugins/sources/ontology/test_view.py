import csv
import io

import pytest

import leiju
from leiju.algorithms.metrics import compute_agreement_metrics
from leiju.testing import MethodConformance
from tests.ontologies import COOKING, open_ontology_content

CATEGORIES = {
    "水果": ["荔枝", "菠萝", "樱桃", "葡萄", "芒果", "柠檬", "石榴", "枇杷"],
    "乐器": ["琵琶", "古筝", "唢呐", "钢琴", "二胡", "笛子", "吉他", "竖琴"],
}
SHEET = "类别,词语\n" + "".join(
    f"{category},{word}\n" for category, words in CATEGORIES.items() for word in words
)


class TestFusionWithAnOntology(MethodConformance):
    method = "fusion"
    knowledge = {"ontology": COOKING}  # noqa: RUF012


def test_concepts_join_texts_that_share_no_word():
    texts = [f"我想买{word}" for words in CATEGORIES.values() for word in words]
    expected_labels = [category for category, words in CATEGORIES.items() for _ in words]
    ontology = open_ontology_content(SHEET, "a.csv")
    result = leiju.cluster(texts, 2, ontology=ontology, thesaurus="none")
    assert compute_agreement_metrics(expected_labels, result.labels)["accuracy"] == 1
    baseline = leiju.cluster(texts, 2, thesaurus="none")
    assert compute_agreement_metrics(expected_labels, baseline.labels)["accuracy"] < 1
    assert result.columns["concepts"][0] == "荔枝 (水果)"
    assert {cluster.details["make-up"] for cluster in result.clusters} == set(CATEGORIES)


def test_an_unrelated_ontology_changes_nothing_and_says_so(comments, example_result):
    result = leiju.cluster(
        comments, 8, ontology=open_ontology_content("类别,词语\n星体,火星\n乐器,唢呐\n", "a.csv")
    )
    assert result.labels == example_result.labels
    assert "No text names any term" in result.notes[0]
    assert "did not change the clusters" in result.notes[0]


def test_a_run_reports_coverage_and_frequent_unmatched_nouns():
    texts = ["荔枝和榴莲", "榴莲配菠萝", "榴莲配菠萝", "喜欢榴莲", "喜欢钢琴和榴莲"]
    result = leiju.cluster(texts, 2, ontology=open_ontology_content(SHEET, "a.csv"))
    assert "matched 80% of the records" in result.notes[0]
    table = io.StringIO(result.files["ontology_candidates.csv"].lstrip("\ufeff"))
    assert list(csv.reader(table)) == [["word", "records"], ["榴莲", "5"]]


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        ("產品和服務很好，和服也好", {}, "和服 (服装)"),
        ("产品和服务很好", {}, ""),
        ("买了ＡＩ音箱和奥迪 A4L", {}, "AI (科技); 奥迪 A4L (汽车)"),
        ("买了AirPods", {}, ""),
        ("买了和服", {"stop_words": ["和服"]}, ""),
    ],
)
def test_terms_match_only_as_words(text, settings, expected):
    ontology = open_ontology_content("类别,词语\n服装,和服\n科技,AI\n汽车,奥迪 A4L\n", "a.csv")
    assert leiju.cluster([text], ontology=ontology, **settings).columns["concepts"] == [expected]


def test_terms_in_a_footer_do_not_count(comments):
    texts = [f"{text}。欢迎关注钢琴之家的官方账号，获取更多精彩内容" for text in comments[:100]]
    result = leiju.cluster(
        [*texts, "钢琴很好听"], 3, ontology=open_ontology_content(SHEET, "a.csv")
    )
    assert [i for i, cell in enumerate(result.columns["concepts"]) if "钢琴" in cell] == [100]
