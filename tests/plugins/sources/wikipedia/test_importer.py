import bz2
import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju import InputError
from leiju.errors import LimitError
from leiju.knowledge.wiki.keys import hash_names
from leiju_plugins.sources.wikipedia import names, streams
from leiju_plugins.sources.wikipedia.importer import import_pack
from leiju_plugins.sources.wikipedia.pack import open_pack
from tests.plugins.sources.wikipedia.dumps import (
    EXAMPLE,
    HEADER,
    build_jsonl_dump,
    build_xml_dump,
    import_dump,
    import_example_pack,
    index_by_title,
    list_article_titles,
)

DUMP = (EXAMPLE / "wiki.xml").read_bytes()
STREAMS = [bz2.compress(DUMP[start : start + 999]) for start in range(0, len(DUMP), 999)]


@pytest.fixture(scope="module")
def fingerprint(tmp_path_factory):
    return import_dump(tmp_path_factory.mktemp("plain"), DUMP).fingerprint


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(streams, "BLOCK_BYTES", 3000)
    monkeypatch.setattr(streams, "_COMPRESSED_BLOCK_BYTES", 300)
    monkeypatch.setattr(names, "_MIN_PENDING_ENTRIES", 10)


DUMP_VARIANTS = {
    "plain": DUMP,
    "bz2": bz2.compress(DUMP),
    "multistream": b"".join(STREAMS),
    "short then long streams": bz2.compress(DUMP[:99]) + bz2.compress(DUMP[99:]),
    "gzip": gzip.compress(DUMP),
    "windows": b'\xef\xbb\xbf<?xml version="1.0"?>' + DUMP.replace(b"\n", b"\r\n"),
}


@pytest.mark.parametrize("variant", DUMP_VARIANTS)
def test_every_encoding_of_a_dump_gives_the_same_pack(variant, fingerprint, small_blocks, tmp_path):
    assert import_dump(tmp_path, DUMP_VARIANTS[variant]).fingerprint == fingerprint


def test_parts_in_any_order_on_several_cores_give_the_same_pack(
    fingerprint, small_blocks, tmp_path
):
    header, *pages = DUMP.removesuffix(b"</mediawiki>\n").split(b"<page>")
    parts = [b"<page>".join([header, *pages[i::3]]) + b"</mediawiki>" for i in (2, 0, 1, 0)]
    assert import_dump(tmp_path, *parts, workers=2).fingerprint == fingerprint


def test_other_content_gives_another_fingerprint(fingerprint, tmp_path):
    changed = DUMP.replace("耐旱".encode(), "耐寒".encode())
    assert import_dump(tmp_path, changed).fingerprint != fingerprint


INVALID_DUMPS = {
    "truncated in a page": (DUMP[:9000], "truncated"),
    "truncated between pages": (DUMP.rpartition(b"<page>")[0], "truncated"),
    "truncated in the header": (DUMP[:200], "truncated"),
    "truncated in a stream": (b"".join(STREAMS)[:-20], "truncated"),
    "truncated between streams": (b"".join(STREAMS[:-1]), "truncated"),
    "truncated gzip": (gzip.compress(DUMP)[:-50], "truncated"),
    "bad stream start": (b"".join([*STREAMS[:5], b"X", *STREAMS[5:]]), "damaged"),
    "bad block": (
        DUMP_VARIANTS["multistream"][:-99] + b"XXXX" + DUMP_VARIANTS["multistream"][-95:],
        "damaged",
    ),
    "bad XML": (DUMP.replace(b"<id>30</id>", b"<id>30", 1), "damaged"),
    "entity": (b'<!DOCTYPE x [<!ENTITY e "v">]>' + DUMP.replace(b"<id>9<", b"<id>&e;<"), "damaged"),
    "GBK": (DUMP.decode().encode("gbk"), "UTF-8"),
    "UTF-16": (DUMP.decode().encode("utf-16"), "UTF-8"),
    "web page": (b"<html>404</html>", "not a MediaWiki export"),
    "7z": (b"7z\xbc\xaf'\x1c", "Extract it"),
    "index": (bz2.compress("600:1:苹果\n".encode()), "Line 1 is not a page"),
    "empty": (b"", "empty"),
    "no articles": (build_xml_dump({"Talk:甲": "话"}), "no article"),
    "untitled": (
        build_jsonl_dump([{"title": "甲"}, {"title": " ", "text": "文"}]),
        "Line 2 .*title",
    ),
    "links not a list": (
        build_jsonl_dump([{"title": "甲"}] * 999 + [{"title": "乙", "links": "甲"}]),
        "1,000",
    ),
}


@pytest.mark.parametrize("case", INVALID_DUMPS)
def test_an_invalid_dump_raises_its_cause_and_leaves_no_files(case, small_blocks, tmp_path):
    content, cause = INVALID_DUMPS[case]
    (tmp_path / "dump").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        import_pack([tmp_path / "dump"], tmp_path / "pack", 1)
    assert [path.name for path in tmp_path.iterdir()] == ["dump"]


def test_a_worker_names_the_corrupt_part(small_blocks, tmp_path):
    with pytest.raises(InputError, match="part1: The XML is damaged"):
        import_dump(tmp_path, DUMP, INVALID_DUMPS["bad XML"][0], workers=2)


def test_a_missing_part_is_reported_before_any_is_read(tmp_path):
    (tmp_path / "truncated").write_bytes(DUMP[:200])
    with pytest.raises(InputError, match="absent"):
        import_pack([tmp_path / "truncated", tmp_path / "absent"], tmp_path / "pack")


def test_an_oversized_page_is_rejected(small_blocks, monkeypatch, tmp_path):
    monkeypatch.setattr(streams, "MAX_PAGE_BYTES", 10_000)
    with pytest.raises(LimitError, match="history"):
        import_dump(tmp_path, bz2.compress(build_xml_dump({"甲": "字" * 100_000})))


def test_an_existing_output_path_is_not_overwritten(tmp_path):
    (tmp_path / "pack").mkdir()
    pack = import_example_pack(tmp_path)
    for existing_path in (pack, pack / "wiki.json"):
        with pytest.raises(InputError, match="exists"):
            import_pack([EXAMPLE / "wiki.xml"], existing_path)
    assert open_pack(pack).articles == 48


def test_an_invalid_pack_raises_its_cause(tmp_path):
    with pytest.raises(InputError, match="leiju wiki import"):
        open_pack(EXAMPLE / "wiki.xml")
    pack = import_example_pack(tmp_path)
    links = pack / "in_links.values.npy"
    links.write_bytes(links.read_bytes()[:-8])
    with pytest.raises(InputError, match="damaged"):
        open_pack(pack)
    (pack / "wiki.json").write_text(json.dumps({"format": 2}), "utf-8")
    with pytest.raises(InputError, match="newer"):
        open_pack(pack)


def test_stored_keys_never_change():
    base = 0x9E3779B97F4A7C15
    assert hash_names(["蘋果", "Ａ"]).tolist() == [(ord("苹") + ord("果") * base) % 2**64, ord("a")]


def test_links_reach_pages_through_script_spelling_and_redirects(tmp_path):
    pages = {"发展": "", "發展": "", "蘋果": "", "Big apple": "", "别名": "#REDIRECT [[中转]]"}
    pages |= {"中转": "#REDIRECT [[蘋果]]", "环": "#REDIRECT [[环]]", "断": "#REDIRECT [[无]]"}
    pages |= {"甲": "[[發展]][[苹果]][[ big__apple ]][[甲]]", "乙": "[[别名]][[蘋果]][[环]][[断]]"}
    pages |= {"丙": "[[Big&nbsp;apple]][[%E8%98%8B%E6%9E%9C]]", "丁": "[[Big Apple]]"}
    wiki = import_dump(tmp_path, build_xml_dump(pages | {"Talk:甲": "[[甲]]"}))
    assert index_by_title(wiki, wiki.in_links) == {
        "發展": ["甲"],
        "蘋果": ["丙", "乙", "甲"],
        "Big apple": ["丙", "甲"],
    }
    assert index_by_title(wiki, wiki.redirects) == {"蘋果": ["中转", "别名"]}
    assert wiki.articles == 8


@given(st.lists(st.lists(st.integers(0, 9), max_size=6), min_size=1, max_size=8))
def test_links_match_a_naive_implementation(tmp_path_factory, graph):
    pages = {f"P{i}": "".join(f"[[p{j}]]" for j in links) for i, links in enumerate(graph)}
    wiki = import_dump(tmp_path_factory.getbasetemp(), build_xml_dump(pages))
    for page, links in enumerate(graph):
        expected_sources = [
            source for source, targets in enumerate(graph) if page in targets and source != page
        ]
        assert wiki.in_links[page].tolist() == expected_sources
        assert wiki.mutual_links[page].tolist() == [
            source for source in expected_sources if source in links
        ]


def test_custom_namespaces_templates_case_sensitivity_and_revisions_are_supported(tmp_path):
    pages = {
        "ERP": "* [[erp]]\n* [[计划]]\n{{多义}}",
        "Template:多义": "#REDIRECT [[Template:多义词]]",
        "Template:多义词": "<includeonly>__DISAMBIG__</includeonly>",
        "erp": "旧文[[计划]]||新文[[Kategorie:系統]]",
        "计划": "[[erp]][[Kategorie:系统]]",
    }
    dump = build_xml_dump(pages, HEADER.replace("first-letter", "case-sensitive"))
    wiki = import_dump(tmp_path, dump.replace(b"||", b"</text></revision><revision><text>"))
    assert wiki.meanings("Erp") == [("erp", "新文"), ("计划", "erp")]
    assert index_by_title(wiki, wiki.in_links) == {"erp": ["ERP", "计划"], "计划": ["ERP"]}
    assert len(wiki.category_titles) == 1
    assert index_by_title(wiki, wiki.categories).keys() == {"erp", "计划"}


def test_a_redirect_inherits_only_the_senses_that_contain_its_name(tmp_path):
    pages = {"粟": "{{for|公司|小米科技}}", "小米科技": ""}
    wiki = import_dump(
        tmp_path, build_xml_dump(pages | dict.fromkeys(["小米", "谷子"], "#REDIRECT [[粟]]"))
    )
    assert (list_article_titles(wiki, "小米"), list_article_titles(wiki, "谷子")) == (
        ["粟", "小米科技"],
        ["粟"],
    )


def test_anchor_texts_are_counted_for_each_article(tmp_path):
    text = "[[苹果]][[苹果|蘋果]][[苹果公司|'''苹果''']][[苹果电脑|-{苹果}-]][[苹果公司|苹果]]"
    pages = {"苹果": "", "苹果公司": "", "苹果电脑": "#REDIRECT [[苹果公司]]", "甲": text}
    wiki = import_dump(tmp_path, build_xml_dump(pages))
    entries, _ = wiki.names.find_entries(hash_names(["苹果"]))
    assert list(map(wiki.titles.get_text, wiki.names.pages[entries])) == ["苹果", "苹果公司"]
    assert wiki.names.counts[entries].tolist() == [2, 3]


PAGES = [
    {
        "title": "苹果",
        "text": "一种\n水果",
        "senses": ["苹果公司"],
        "categories": ["水果"],
        "id": 7,
    },
    {"title": "苹果公司", "links": ["苹果", {"title": "C#", "anchor": "语言"}, {"title": None}]},
    {"title": "Apple", "redirect": "苹果公司"},
    {"title": "平果", "disambiguation": True, "senses": ["苹果", "Apple"]},
    {"title": "C#", "text": None},
    {"title": None, "text": ""},
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_json_lines_give_senses_links_and_categories(encoding, tmp_path):
    wiki = import_dump(
        tmp_path, build_jsonl_dump(PAGES).decode().replace("\n", "\r\n\r\n").encode(encoding)
    )
    assert wiki.meanings("蘋果") == [("苹果", "一种 水果"), ("苹果公司", "")]
    assert (list_article_titles(wiki, "平果"), list_article_titles(wiki, "APPLE")) == (
        ["苹果", "苹果公司"],
        ["苹果公司"],
    )
    assert index_by_title(wiki, wiki.in_links) == {"C#": ["苹果公司"], "苹果": ["苹果公司"]}
    assert index_by_title(wiki, wiki.categories, wiki.category_titles) == {"苹果": ["水果"]}


def test_a_decomposed_title_is_found_by_its_composed_form(tmp_path):
    assert list_article_titles(
        import_dump(tmp_path, build_jsonl_dump([{"title": "Cafe\u0301"}])), "café"
    ) == ["Café"]


def test_a_pack_of_the_first_format_still_opens():
    wiki = open_pack(Path(__file__).with_name("fixtures") / "format-1")
    assert wiki.meanings("蘋果") == [("苹果", "一种 水果"), ("苹果公司", "")]
    assert index_by_title(wiki, wiki.in_links) == {"C#": ["苹果公司"], "苹果": ["苹果公司"]}
    assert index_by_title(wiki, wiki.redirects) == {"苹果公司": ["Apple"]}
