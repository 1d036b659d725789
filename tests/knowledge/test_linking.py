import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju.knowledge.wiki.additions import find_linking_pages
from leiju.knowledge.wiki.mentions import MAX_MENTIONS
from leiju_plugins.sources.wikipedia.pack import open_pack
from tests.algorithms.test_relatedness import compute_naive_relatedness
from tests.plugins.sources.wikipedia.dumps import (
    build_jsonl_dump,
    explain_mentions,
    import_dump,
    import_example_pack,
    list_article_titles,
)

WATCH = "苹果Apple Watch今年难在瑞士开售：商标被抢注"
variants = pytest.mark.parametrize("variant", ["published", "improved"])


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    return open_pack(import_example_pack(tmp_path_factory.mktemp("wiki")))


@variants
@pytest.mark.parametrize(
    ("text", "word", "sense"),
    [
        (WATCH, "苹果", "苹果公司"),
        ("烟台苹果喜获丰收，果农忙采摘", "苹果", "苹果"),
        ("ＩＰＨＯＮＥ熱賣，蘋果大漲", "蘋果", "苹果公司"),
        ("小米手机首日售罄", "小米", "小米科技"),
        ("陕西小米长势喜人", "小米", "小米"),
        ("网友见面被叫恐龙", "恐龙", "恐龙 (俗语)"),
        ("云南发现恐龙化石", "恐龙", "恐龙"),
    ],
)
def test_context_disambiguates_the_sense(wiki, variant, text, word, sense):
    assert explain_mentions(wiki, text, variant)[word][0] == sense


def test_published_example_expands_to_the_published_titles(wiki):
    additions = ["Apple Computer", "苹果电脑", "苹果计算机"]
    assert explain_mentions(wiki, WATCH, "published") == {"苹果": ("苹果公司", additions)}


def test_only_the_published_variant_resolves_without_context(wiki):
    assert explain_mentions(wiki, "苹果真不错", "published")["苹果"][0] == "苹果"
    assert explain_mentions(wiki, "苹果真不错") == {}


@variants
@pytest.mark.parametrize("text", ["", "。", "\x00\ud800", "https://example.org/苹", "xiphone"])
def test_a_text_without_names_has_no_mentions(wiki, variant, text):
    assert explain_mentions(wiki, text, variant) == {}


def test_stop_words_are_not_resolved(wiki):
    assert list(explain_mentions(wiki, "华为芯片", stop_words=["華為"])) == ["芯片"]


def test_meanings_follow_script_case_redirects_and_senses(wiki):
    assert list_article_titles(wiki, "蘋果") == ["苹果", "苹果公司", "苹果 (电影)"]
    assert list_article_titles(wiki, "apple_computer") == ["苹果公司"]
    assert wiki.meanings("粥") == [("粥", "粥由小米、玉米等谷物加水煮成。")]
    assert wiki.meanings("没有") == wiki.meanings("") == []


def test_mentions_are_whole_words_and_limited_to_max_mentions(tmp_path):
    codes = [f"x{number}" for number in range(MAX_MENTIONS + 5)]
    wiki = import_dump(
        tmp_path, build_jsonl_dump({"title": title} for title in ["和服", "奥迪 A4L", "AI", *codes])
    )
    assert list(explain_mentions(wiki, "产品和服务：奥迪 a4l配AirPods")) == ["奥迪 a4l"]
    assert list(explain_mentions(wiki, " ".join(codes[:2] + codes))) == codes[:MAX_MENTIONS]


def test_anchor_prior_resolves_a_name_without_context(tmp_path):
    pages = [{"title": "小米", "senses": ["小米科技"]}, {"title": "小米科技"}]
    pages += [{"title": "甲", "links": [{"title": "小米科技", "anchor": "小米"}] * 20}]
    assert (
        explain_mentions(import_dump(tmp_path, build_jsonl_dump(pages)), "小米来了")["小米"][0]
        == "小米科技"
    )


def test_a_qualified_title_needs_context_or_links_that_use_its_name(tmp_path):
    title = "詹姆斯 (塞文子爵)"
    pages = [{"title": title, "links": ["温莎"]}, {"title": "温莎", "links": [title]}]
    pages += [{"title": f"p{index}"} for index in range(50)]
    wiki = import_dump(tmp_path, build_jsonl_dump(pages))
    assert explain_mentions(wiki, "詹姆斯暴扣") == {}
    assert explain_mentions(wiki, "詹姆斯回到温莎")["詹姆斯"][0] == title
    pages.append({"title": "甲", "links": [{"title": title, "anchor": "詹姆斯"}] * 2})
    assert "詹姆斯" in explain_mentions(
        import_dump(tmp_path, build_jsonl_dump(pages)), "詹姆斯来了"
    )


@given(
    st.lists(st.sets(st.integers(0, 7)), min_size=8, max_size=8),
    st.lists(st.integers(0, 7), max_size=2),
)
def test_additions_equal_a_naive_reference_implementation(tmp_path_factory, graph, redirects):
    pages = [
        {"title": f"p{i}", "links": [f"p{j}" for j in target]} for i, target in enumerate(graph)
    ]
    pages += [{"title": f"r{i}", "redirect": f"p{target}"} for i, target in enumerate(redirects)]
    wiki = import_dump(tmp_path_factory.getbasetemp(), build_jsonl_dump(pages))
    actual = find_linking_pages(wiki, np.arange(8), 3)
    sources = [
        {i for i, target in enumerate(graph) if page in target} - {page} for page in range(8)
    ]
    for sense in range(8):
        scores = {
            page: compute_naive_relatedness(sources[page], sources[sense], 8)
            for page in sources[sense]
        }
        scores |= {8 + i: 1 for i, target in enumerate(redirects) if target == sense}
        best = sorted((-round(score, 9), page) for page, score in scores.items() if score > 1e-9)
        assert actual[sense].tolist() == [page for _, page in best[:3]]
