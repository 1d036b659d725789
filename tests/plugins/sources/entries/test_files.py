import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju import InputError
from leiju_plugins.sources.entries import open_entries
from leiju_plugins.sources.entries.entry_index import EntryIndex
from leiju_plugins.sources.entries.record import Record

ENTRIES = {"梨": "蔷薇科梨属落叶乔木的果实。", "二胡": "中国的拉弦乐器。", "木星": "最大的行星。"}
PAGE = """<!DOCTYPE html><html><head><meta charset="gbk">
<title>二胡（乐器）_百度百科</title></head>
<body><div class="para_x">导航</div><h1 class="lemmaTitle_a J-lemma-title">二胡</h1>
<div class="lemmaSummary_b J-summary"><div class="para_c summary_d">
<span>中国的<a>拉弦</a>乐器。</span>
<sup> [1]</sup></div></div>
<dl><dt class="basicInfoItem_e itemName_f">别&nbsp;&nbsp;名</dt><dd>南胡<br>嗡子、胡琴等</dd></dl>
<div class="J-lemma-content"><div class="paraTitle_g"><h2>形制</h2><span>播报</span></div>
<div class="para_c content_h">有两根弦。<div class="lemmaPicture_i">图册</div></div></div>
</body></html>
"""


def look_up_texts(source, *terms):
    return [[entry.text for entry in senses] for senses in source.look_up(terms)]


def build_json_lines(shape):
    return "\n".join(json.dumps(shape(term, text)) for term, text in ENTRIES.items())


def build_rows(header, delimiter=","):
    return header + "".join(f"{term}{delimiter}{text}\n" for term, text in ENTRIES.items())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.jsonl",
            build_json_lines(lambda t, x: {"term": t, "text": x, "label": "甲", "summary": "乙"}),
        ),
        (
            "a.jsonl",
            build_json_lines(
                lambda t, x: {"_id": {"$oid": "1"}, "name": t, "desc": x, "cause": "甲"}
            ),
        ),
        (
            "a.jsonl",
            build_json_lines(lambda t, x: {"result": {"lemma_title": t, "abstract_plain": x}}),
        ),
        ("a.json", json.dumps([{"title": t, "detail": x} for t, x in ENTRIES.items()])),
        ("a.json", json.dumps({"data": [{"词条": t, "正文": x} for t, x in ENTRIES.items()]})),
        ("a.json", json.dumps(ENTRIES)),
        ("a.json", json.dumps(ENTRIES | {"标签": "贴在物品上的纸片。"})),
        ("a.json", json.dumps({t: {"summary": x} for t, x in ENTRIES.items()})),
        ("a.csv", build_rows("Term,Text\n")),
        ("a.csv", build_rows("術語;釋義\n", ";")),
        ("a.txt", build_rows("", "\t")),
    ],
)
def test_reads_the_usual_shapes_and_no_other_column(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert look_up_texts(open_entries(str(tmp_path / name)), *ENTRIES) == [
        [x] for x in ENTRIES.values()
    ]


def test_reads_a_workbook_with_aliases_and_redirects(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["名称", "摘要", "正文", "别名", "重定向"])
    book.active.append(["龙眼", "水果。", "味甜。", "桂圆、益智", ""])
    book.active.append(["圆眼", "", "", "", "龙眼"])
    book.save(tmp_path / "a.xlsx")
    source = open_entries(str(tmp_path / "a.xlsx"))
    assert look_up_texts(source, "龙眼", "益智", "圆眼") == [["水果。\n味甜。"]] * 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("term\n梨\n桃\n", "Name them term and text"),
        ("term,label\n梨,水果\n桃,果品\n", "Name them term and text"),
        ("term,产地,note\n梨,河北,好吃\n桃,山东,很甜\n", "Name them term and text"),
        ("term,text\n梨,\n桃,\n", "has any text"),
        ("", "no records"),
    ],
)
def test_a_file_without_entries_is_refused(tmp_path, content, cause):
    (tmp_path / "a.csv").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        open_entries(str(tmp_path / "a.csv"))


def test_a_missing_file_an_empty_folder_and_a_web_page_are_refused(tmp_path, server):
    for location, cause in [
        (tmp_path / "no", "path"),
        (tmp_path, "no .txt"),
        (server.url, "scrap"),
    ]:
        with pytest.raises(InputError, match=cause):
            open_entries(str(location))


def test_a_file_cannot_turn_on_a_live_source_or_name_another_file(tmp_path, server):
    (tmp_path / "other.txt").write_text("别的文件", encoding="utf-8")
    said = {"梨": f"mediawiki:{server.url}", "桃": "baidu:", "杏": str(tmp_path / "other.txt")}
    records = [{"term": term, "text": text, "redirect": text} for term, text in said.items()]
    (tmp_path / "a.json").write_text(json.dumps(records), encoding="utf-8")
    assert look_up_texts(open_entries(str(tmp_path / "a.json")), *said) == [
        [x] for x in said.values()
    ]
    assert not server.requests


def test_reads_a_folder_of_texts_and_saved_pages(tmp_path):
    files = {
        "果/梨.txt": ENTRIES["梨"].encode("gb18030"),
        "%E6%9C%A8%E6%98%9F.md": ENTRIES["木星"].encode(),
        "saved.html": PAGE.encode(),
        "saved_files/梨.html": PAGE.encode(),
        "._梨.txt": b"\x00\x05\x16\x07\xff",
        "昆曲.html": "<title>昆曲_百度百科</title><meta name=description content=戏曲>".encode(),
        "少林功夫.html": "<title>百度安全验证</title><div>请完成下方验证</div>".encode(),
        "空.html": b"",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    source = open_entries(str(tmp_path))
    assert look_up_texts(source, "梨", "木星") == [[ENTRIES["梨"]], [ENTRIES["木星"]]]
    assert look_up_texts(source, "二胡", "嗡子", "胡琴") == [["中国的拉弦乐器。\n有两根弦。"]] * 3
    assert look_up_texts(source, "昆曲", "少林功夫", "百度安全验证", "空") == [[]] * 4


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("手機", ["电话。"]),
        ("ＡＩ 芯片", ["处理器。"]),
        ("行動電話", ["电话。"]),
        ("大哥大", ["电话。"]),
        ("移动电话", ["电话。"]),
        ("苹果", ["果实。", "企业。"]),
        ("苹果 (公司)", ["企业。"]),
        ("手机（通信）", ["电话。"]),
        ("麻雀", ["见于各地。"]),
        ("断链", []),
        ("甲", []),
        ("手", []),
    ],
)
def test_terms_match_through_script_case_aliases_and_redirects(term, expected):
    records = [
        Record("手机", "电话。", ("行动电话",)),
        Record("ai芯片", "处理器。"),
        Record("移动电话", "见手机。"),
        Record("大哥大", "#REDIRECT [[移动电话#历史]]"),
        Record("苹果（公司）", "企业。"),
        Record("苹果", "果实。"),
        Record("麻雀", "见于各地。"),
        Record("断链", "#重定向 [[无]]"),
        Record("甲", "", redirect="乙"),
        Record("乙", "", redirect="甲"),
    ]
    assert look_up_texts(EntryIndex(records), term) == [expected]


NAMES = st.text("甲乙Aa（） 见。", max_size=4)


@given(st.lists(st.builds(Record, NAMES, NAMES, st.tuples(NAMES), NAMES)), st.randoms(), NAMES)
def test_the_order_of_a_files_rows_decides_nothing(records, random, term):
    first, second = EntryIndex(records), EntryIndex(random.sample(records, len(records)))
    assert first.look_up([term]) == second.look_up([term])
    assert first.fingerprint == second.fingerprint
    assert EntryIndex([*records, Record("丙", "新")]).fingerprint != first.fingerprint
