"""Other layouts of the kinds of export in `test_exports`, with other model-written texts."""

import gzip
import json

import pytest

from leiju.corpus import read_corpus
from leiju.corpus.date_column import get_date_cells
from leiju.errors import InputError
from tests.corpus.documents import build_docx, build_pdf
from tests.corpus.files import build_csv, build_workbook, build_xlsx, read_content, save_workbook

TEXTS = [
    "食堂二楼米饭夹生",
    "图书馆插座太少，电脑没法充电",
    "宿舍热水晚上十点就停",
    "打饭排队要半小时",
    "自习室占座严重",
    "希望宿舍加装洗衣机",
    "早餐品种单一，价格偏贵",
    "借书系统经常崩溃",
    "寝室空调漏水没人修",
    "餐具洗得不干净",
    "周末闭馆时间过早",
    "楼下施工噪音影响休息",
]
NAMES = list(map(str.__add__, "欧林郭何高罗郑梁谢宋唐许", ["阳甲", "乙", "丙丁"] * 4, strict=True))
CITIES = [
    "浙江省杭州市西湖区",
    "四川省成都市武侯区",
    "湖南省长沙市岳麓区",
    "山东省青岛市崂山区",
    "河北省保定市莲池区",
    "云南省昆明市五华区",
]
OPTIONS = [
    "辅导员在班会上的通知",
    "学校的微信公众号推送",
    "同学或者室友的推荐",
    "教学楼里张贴的海报",
]
CHOICES = ["┋".join(o for bit, o in enumerate(OPTIONS) if n >> bit & 1) for n in range(3, 15)]


def build_columns(**columns):
    return build_xlsx([list(columns), *zip(*columns.values(), strict=True)])


def join_lines(template, separator="\n"):
    return separator.join(
        template.format(n=n, text=text, name=NAMES[n % 4], label=["餐饮", "学习", "住宿"][n % 3])
        for n, text in enumerate(TEXTS, 10)
    )


@pytest.mark.parametrize(
    "other_columns",
    [
        {"Q1_获知方式【多选】": CHOICES, "Q2_你来自哪里": CITIES * 2},
        {
            "UA": [
                f"Mozilla/5.0 (Linux; Android {n}) AppleWebKit (KHTML, like Gecko)"
                for n in range(12)
            ],
            "答题者": NAMES,
        },
        {
            "1、单位名称": [
                f"{city}{name}商贸有限公司" for city, name in zip(CITIES * 2, NAMES, strict=True)
            ]
        },
        {"comment_list": [str([f"{text[::-1]}，我也是", "顶一下"]) for text in TEXTS]},
    ],
    ids=["multiple-choice", "user-agent", "employer", "python-list"],
)
def test_a_sparse_open_question_is_selected(other_columns):
    answers = [text if index % 2 else "" for index, text in enumerate(TEXTS)]
    data = build_columns(编号=range(12), **other_columns, Q9_请畅所欲言=answers)
    assert read_content(data).text_columns == ("Q9_请畅所欲言",)


@pytest.mark.parametrize(
    "columns",
    [
        {"学号": range(12), "学生": NAMES, "对食堂的评价": ["满意", "一般", "不满意"] * 4},
        {"序号": range(12), "1.获知方式": CHOICES, "2.生源地": CITIES * 2},
        {"序号": range(12), "1、多久来一次": ["每周都会来三次以上，主要是工作日", "偶尔"] * 6},
    ],
    ids=["names-and-ratings", "choices-and-places", "long-options"],
)
def test_closed_questions_are_not_text(columns):
    with pytest.raises(InputError, match="No column looks like text"):
        read_content(build_columns(**columns))


@pytest.mark.parametrize(
    "template",
    [
        "%0 Journal Article\n%A {name} %A 某某\n%+ 示例学院;\n%T 调查{n}\n"
        "%J 学报\n%D 2021\n%K 高校;后勤\n%X {text}\n%W CNKI\n",
        "TY  - JOUR\nT1  - 调查{n}\nAU  - {name}\nKW  - 高校\nKW  - 后勤\nN2  - {text}\nER  - \n",
        "SrcDatabase-来源库: 期刊\nTitle-题名: 调查{n}\nAuthor-作者: {name}\n"
        "Keyword-关键词: 高校;;后勤\nSummary-摘要: {text}\n",
        "{{Reference Type}}: Journal Article\n{{Title}}: 调查{n}\n"
        "{{Keywords}}: 高校;后勤\n{{Abstract}}: {text}\n",
        "PMID- 3{n}\nOWN - NLM\nTI  - 调查{n}\nAB  - {text}\n"
        "FAU - {name}\nOT  - 高校\nOT  - 后勤\n",
        "【来源篇名】调查{n}\n【来源作者】{name}\n【关 键 词】高校/后勤\n【摘要】{text}\n-----\n",
        "题名: 调查{n}\n作者: {name}\n关键词：高校；后勤\n摘要: {text}\n",
    ],
    ids=["endnote", "ris", "cnki", "noteexpress", "pubmed", "cssci", "colon"],
)
def test_tagged_formats(template):
    corpus = read_content(join_lines(template).replace("\n", "\r\n").encode("gbk"), "导出.txt")
    assert corpus.text_columns == ("title", "keywords", "abstract")
    assert corpus.table.columns["abstract"] == TEXTS
    assert all("后勤" in text for text in corpus.texts)


@pytest.mark.parametrize(
    "content",
    [
        "消息记录（此消息记录为文本格式，不支持重新导入）\n\n====\n消息分组:我的群聊\n====\n消息对象:后勤群\n====\n\n"
        + join_lines("2024-09-{n} 8:05:{n} 【管理员】{name}<a{n}@example.com>\n{text}\n"),
        join_lines("{name} 2024/9/{n} 上午 8:{n}\n{text}"),
        join_lines("{name}\n2024年09月{n}日 08:{n}\n{text}\n"),
        join_lines("[{n}/9/24, 8:{n}:05 PM] {name}: {text}"),
        join_lines("{name}: 09-{n} 08:{n}:00\n{text}\n"),
        join_lines("2024-09-{n}T08:00:00 | {name}\n{text}\n"),
    ],
    ids=["qq", "sender-first", "three-lines", "inline", "colon", "iso"],
)
def test_chat_logs(content):
    corpus = read_content(content, "群聊.txt")
    assert corpus.texts == TEXTS
    assert NAMES[2] in corpus.table.columns["sender"][0]


@pytest.mark.parametrize(
    "content",
    [
        "内容,楼号\n" + join_lines("{n},{text},3"),
        "工单号,内容\n" + join_lines("A{n},{text},2024-09-{n},5"),
        "工单号\t渠道\t描述\t状态\n" + join_lines("A{n}\t电话\t{label}\t{text}\t已办结"),
    ],
    ids=["row-names", "after-the-text", "before-the-text"],
)
def test_a_header_with_too_few_names(content):
    corpus = read_content(content)
    assert corpus.texts == TEXTS
    assert corpus.text_columns[0] in ("内容", "描述")


def test_wider_rows_in_the_middle_are_not_joined_to_the_text():
    rows = [[n, *["2024-09-01"] * (4 <= n < 9), text] for n, text in enumerate(TEXTS)]
    with pytest.raises(InputError, match="Records 5–9 all have 3 cells"):
        read_content(build_csv([["id", "content"], *rows]))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.jsonl.gz", gzip.compress(join_lines('{{"id": {n}, "msg": "{text}"}}').encode())),
        (
            "a.docx",
            build_docx(["座谈会意见汇总"], [["发言人", "意见"], *zip(NAMES, TEXTS, strict=True)]),
        ),
        ("a.pdf", build_pdf([[*TEXTS[:6], "- 1 -"], [*TEXTS[6:], "- 2 -"]])),
        (
            "a.xls",
            (
                '<meta charset="gb2312"><TABLE><TR><TH colspan=2>意见表</TH><TR><TH>序号<TH>留言'
                + join_lines("<TR><TD>{n}<TD><span>{text}</span>&nbsp;")
            ).encode("gbk"),
        ),
        (
            "a.xlsx",
            save_workbook(
                build_workbook(
                    汇总=[["校区", "条数"], ["东", 6], ["西", 6]],
                    东校区=[
                        ["东校区意见"],
                        ["姓名", "意见"],
                        *zip(NAMES[:6], TEXTS[:6], strict=True),
                    ],
                    西校区=[["意见", "姓名"], *zip(TEXTS[6:], NAMES[6:], strict=True)],
                )
            ),
        ),
    ],
    ids=["gzip", "word-table", "pdf", "html", "sheets"],
)
def test_other_formats(name, data):
    assert read_content(data, name).texts == TEXTS


def test_a_directory_with_a_text_on_each_line(tmp_path):
    for name, texts in {"上午.txt": TEXTS[:6], "下午.txt": TEXTS[6:]}.items():
        (tmp_path / name).write_text("\n".join(texts), "gbk")
    assert read_corpus(tmp_path).texts == TEXTS


@pytest.mark.parametrize(
    ("name", "cell"),
    [("ctime", "1725206400"), ("发布时间戳", "1725206400.25"), ("add_ts", "1725206400000000")],
)
def test_unix_times_are_dates_in_china(name, cell):
    table = read_content(build_csv([["text", name], *([text, cell] for text in TEXTS)])).table
    assert set(get_date_cells(table, name)) == {"2024-09-02"}


@pytest.mark.parametrize(
    "template",
    [
        "{label}|||{text}",
        "{n}\x01{text}\x01{label}",
        "__label__{label} {text}",
        "{label} {text}",
        "{n}#{label}#{text}",
        "{text} +++$+++ {label}",
        "{label}：{text}",
        "{n}_{label}_{text}",
        "{n} {label} {text}",
    ],
)
def test_labels_inside_the_line(template):
    assert read_content(join_lines(template), "train.txt").texts == TEXTS


@pytest.mark.parametrize(
    "dump_page",
    [
        lambda texts: json.dumps([{"评论": text} for text in texts], indent=2) + ",\n",
        lambda texts: json.dumps({"msg": "ok", "data": {"list": [{"text": t} for t in texts]}}),
        lambda texts: json.dumps(texts, ensure_ascii=False),
    ],
    ids=["commas", "responses", "strings"],
)
def test_appended_json_pages(dump_page):
    pages = [TEXTS[:4], [], TEXTS[4:8], TEXTS[8:]]
    assert read_content("".join(map(dump_page, pages)), "a.json").texts == TEXTS


@pytest.mark.parametrize(
    "template",
    [
        "#{label}#{text}",
        "{text}#{label}#",
        "{text}~",
        "{n}. **{label}** {text}",
        "2024-09-{n} 08:{n} {text}",
        "{text} 下午3:{n}",
        "TI {text}",
        "08:{n} {text}",
    ],
)
def test_plain_lines_that_resemble_an_export_are_unchanged(template):
    content = join_lines(template)
    assert read_content(content, "in.txt").texts == content.split("\n")


def test_terms_are_not_mistaken_for_names():
    terms = ["白芷", "黄连", "马兰", "金银花", "石斛", "杜仲"]
    assert read_content(build_columns(id=range(6), 名称=terms)).texts == terms


def test_replies_do_not_displace_the_comment():
    replies = [f"{text[::-1]}的问题，{text[::2]}我们会尽快处理{text[1::2]}" for text in TEXTS]
    assert read_content(build_columns(评论=TEXTS, 商家回复内容=replies)).text_columns == ("评论",)


def test_ids_with_the_digits_of_unix_times_are_not_dates():
    ids = [str(1725206400 + index) for index in range(12)]
    table = read_content(build_columns(text=TEXTS, user_id=ids)).table
    assert get_date_cells(table, "user_id") == ids


def test_records_with_their_own_text_are_not_pages():
    lines = [json.dumps({"原话": text, "replies": [{"text": "同意"}]}) for text in TEXTS]
    assert read_content("\n".join(lines), "a.jsonl").texts == TEXTS


def test_a_profile_description_does_not_displace_the_text():
    records = [{"user": {"description": f"{t[::-1]}，{t[::2]}的{t}"}, "text": t} for t in TEXTS]
    assert read_content(json.dumps(records), "a.json").text_columns == ("text",)


def test_conversations_in_cells_stay_whole():
    conversation = "开始\n" + join_lines("{name} 2024/9/{n} 8:{n}\n{text}")
    content = build_csv([["id", "内容"], [1, conversation], [2, conversation]])
    assert read_content(content, "upload").texts == [conversation] * 2


def test_python_literals_are_read_as_json_lines():
    content = join_lines("{{'id': {n}, 'content': '{text}', 'reply': None}}")
    assert read_content(content, "a.txt").texts == TEXTS
    with pytest.raises(InputError, match=r"Line 13 .* Python literal"):
        read_content(content + "\n{'id': datetime(2024, 9, 1)}", "a.txt")


def test_bibtex_is_rejected_by_name():
    with pytest.raises(InputError, match="BibTeX"):
        read_content(join_lines("@article{{k{n},\n  title = {{{text}}}\n}}"), "a.bib")
