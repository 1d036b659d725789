import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju_plugins.sources.wikipedia.conversion import resolve_variants
from leiju_plugins.sources.wikipedia.page import DISAMBIGUATION
from leiju_plugins.sources.wikipedia.wikitext import WikitextReader

parse_article = WikitextReader("Category", "File").parse_article


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("-{電腦}-", "電腦"),
        ("-{zh-tw:軟體;zh-cn:软件;}-", "软件"),
        ("-{zh-hans:甲;zh-hant:乙}-", "甲"),
        ("-{A|zh-cn:甲;zh-tw:乙}-", "甲"),
        ("-{H|乙=>zh-cn:甲}--{T|题}--{-|zh-cn:甲}-", ""),
        ("-{R|zh-cn:甲}-", "zh-cn:甲"),
        ("-{zh;zh-hans;zh-hant|軟體}-", "軟體"),
        ("电-{}-脑", "电脑"),
        ("-{a:b}-", "a:b"),
        ("-{zh-tw:軟體}-", "軟體"),
        ("-{zh-cn:-{甲}-;zh-tw:乙}-", "甲"),
        ("-{未完", "-{未完"),
    ],
)
def test_conversion_markup_gives_the_mainland_text(markup, expected):
    assert resolve_variants(markup) == expected


def test_the_lead_is_plain_text():
    page = parse_article(
        "梨",
        "{{NoteTA|1=zh-cn:甲;zh-tw:乙}}{{Infobox|a={{b|{{{c}}}}}|d=[[花]]}}<!-- 注 -->\n"
        "[[File:梨.jpg|thumb|一只[[梨]]]]\n{|\n|表\n|}\n"
        "'''梨'''（{{IPA|li}}）是[[水果|果品]]<ref name=a/>，"
        "英文{{lang|en|pear}}<ref>[[书]]</ref>，"
        "见[https://example.org 图&amp;谱]和-{zh-cn:软件;zh-tw:軟體}-。__NOTOC__[[en:Pear]]\n"
        "== 产地 ==\n河北",
    )
    assert page.lead == "梨是果品，英文pear，见图&谱和软件。"


def test_links_are_found_wherever_mediawiki_would_show_them():
    text = (
        "[[甲#节|锚]] [[:乙]] {{框|x=[[丙]]}} [[File:a.png|图[[丁]]]] [[#本页]] <nowiki/>[[戊]] "
        "<!--[[不]]--> <nowiki>[[不]]</nowiki> <math>[[不]]</math> [[不\n行]]"
    )
    assert parse_article("页", text).links == [
        ("甲", "锚"),
        ("乙", ""),
        ("丙", ""),
        ("丁", ""),
        ("戊", ""),
    ]


def test_a_link_to_a_category_does_not_add_the_page_to_it():
    text = "[[Category:甲|排序]][[分類:乙]][[category: 丙]][[:Category:不]]"
    assert [name.strip() for name in parse_article("页", text).categories] == ["甲", "乙", "丙"]


@pytest.mark.parametrize("keyword", ["#REDIRECT ", " #redirect:", "#重定向", "#重新導向 "])
def test_redirects_are_read_from_the_text(keyword):
    assert parse_article("页", keyword + "[[目标#节|字]]").redirect == "目标"


@pytest.mark.parametrize(
    ("hatnote", "senses"),
    [
        ("{{Otheruses|subject=谷物|other=小米科技}}", [("小米", "小米科技")]),
        ("{{條目消歧義|other=[[北京]]的公司|小米科技}}", [("小米", "小米科技")]),
        ("{{About|谷物|[[北京|京]]企|甲#节|人|乙{{!}}字}}", [("小米", "甲"), ("小米", "乙")]),
        ("{{for|公司|甲|乙}}", [("小米", "甲"), ("小米", "乙")]),
        ("{{Redirect|粟|姓氏|粟姓}}", [("粟", "粟姓")]),
        ("{{dablink|公司见[[甲|此]]。}}", [("小米", "甲")]),
        ("{{Main|甲}}{{Distinguish|乙}}{{about}}", []),
        ("正文\n== 节 ==\n{{for|公司|甲}}", []),
    ],
)
def test_hatnotes_name_other_uses(hatnote, senses):
    assert parse_article("小米", hatnote).hatnotes == senses


def test_each_line_of_a_disambiguation_page_gives_one_sense():
    page = parse_article(
        "苹果",
        "'''[[苹果 (水果)]]'''是[[水果]]，也指：\n* [[美国]]的[[蘋果公司]]\n** [[黄某]]，[[演员]]\n"
        "# {{tsl|en|Apple Corps|苹果唱片}}\n== 參見 ==\n* [[梨]]\n{{消歧義|cat=二字}}",
    )
    assert page.listed_senses == ["苹果 (水果)", "蘋果公司", "黄某", "苹果唱片"]
    assert page.templates == [DISAMBIGUATION]


MARKUP = ["{{", "}}", "[[", "]]", "|", "-{", "}-", "<ref>", "</ref>", "<!--", "\n", "=", "*", "甲"]


@given(st.lists(st.sampled_from([*MARKUP, "about", "{{dab}}", "&#10;", ":"]), max_size=40))
def test_any_markup_gives_titles_of_one_line(fragments):
    page = parse_article("页", "".join(fragments))
    titles = [target for target, _ in page.links] + [target for _, target in page.hatnotes]
    assert not any(
        "\n" in text for text in [page.lead, *titles, *page.listed_senses, *page.categories]
    )


@pytest.mark.parametrize("opening", ["{{", "[[", "[[a|", "[[File:", "-{", "<ref>", "<pre>", "("])
def test_unclosed_markup_does_not_hide_later_links(opening):
    assert ("甲", "") in parse_article("页", opening * 20_000 + "\n[[甲]]").links


def test_a_redirect_keyword_without_a_target_is_an_article():
    assert not parse_article("页", "#REDIRECT" + " " * 500_000).redirect
