"""What a shared workbook or report holds. The texts are model-written."""

import io
import json
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leiju.corpus import Corpus, Table
from leiju.domain.settings import Settings
from leiju.naming.names import split_name
from leiju.pipeline.definition import create_pipeline
from leiju.report.data import build_page_data
from leiju.report.sharing import redact_result
from leiju.report.workbook import render_workbook
from leiju.result.creation import fit_result
from tests.reviews import generate_reviews

RUN_SETTINGS = [
    {"clusters": 4},
    {"clusters": 4, "unit": "clause"},
    {"method": "same-issue"},
    {"method": "same-issue", "unit": "clause"},
]
CONTACT_TEXTS = [
    "退款没到账，电话137，9246，8051，等回复",
    "退款没到账，请打壹叁柒玖贰肆陆捌零伍壹",
    "退款没到账，邮箱qiaomu#163.com",
    "退款没到账，发到lanshan@163点com",
    "退款没到账，发到heyun(at)163.com",
    "退款没到账，微信 wxid_kq7731，或者加微信tangtang",
    "退款没到账，车牌湘A3F521，主页weibo.com/xiaoxi",
]
CONTACT_FRAGMENTS = [
    *("9246", "8051", "壹叁", "玖贰", "qiaomu", "lanshan", "heyun"),
    *("wxid", "kq7731", "tangtang", "3f521", "xiaoxi"),
]
PRIVATE_TEXTS = [
    "我叫王建军，住在梧桐苑7栋，确诊糖尿病后医保一直不给报销",
    "王建军住在梧桐苑7栋，确诊糖尿病，医保一直不给报销",
    "王建军，梧桐苑7栋，确诊糖尿病以后医保一直不给报销啊",
]
ENDINGS = ["请处理", "请尽快处理", "请回复", "望解决", "请核实", "盼回复"]
COMMON_TEXTS = [f"物业经理刘志强乱收停车费，业主意见很大，{ending}" for ending in ENDINGS]


def cluster_texts(texts, columns=None, **options):
    table = Table({"内容": texts, **(columns or {})}, list(range(1, len(texts) + 1)))
    return fit_result(create_pipeline(Settings(**options)), Corpus(table, ("内容",), texts))


def collect_strings(value):
    if isinstance(value, dict):
        return collect_strings([*value, *value.values()])
    if isinstance(value, list | tuple):
        return [string for item in value for string in collect_strings(item)]
    return [value] if isinstance(value, str) else []


def read_content(shared):
    """Return every string of the workbook and of the page's data, in lower case."""
    book = openpyxl.load_workbook(io.BytesIO(render_workbook(shared)))
    cells = [list(sheet.values) for sheet in book]
    return "\n".join(
        collect_strings([cells, json.loads(json.dumps(build_page_data(shared)))])
    ).lower()


@pytest.mark.parametrize("options", RUN_SETTINGS)
@pytest.mark.parametrize("quotes", [True, False])
def test_no_fragment_of_a_contact_detail_is_shared(options, quotes):
    texts = [
        *generate_reviews(30),
        *(f"{text}，{end}" for text in CONTACT_TEXTS for end in ENDINGS),
    ]
    result = cluster_texts(texts, tags={"退款": ["退款", "qiaomu"]}, **options)
    assert all(fragment in read_content(result) for fragment in CONTACT_FRAGMENTS)
    content = read_content(redact_result(result, include_quotes=quotes))
    assert [fragment for fragment in CONTACT_FRAGMENTS if fragment in content] == []
    assert "退款" in content


@pytest.mark.parametrize("options", RUN_SETTINGS[:3])
def test_amounts_standards_and_dates_are_shared(options):
    quantities = ["800-1500元", "1020408元", "(2016-2020)", "gb50096-2011"]
    texts = [*generate_reviews(30), *(f"按照{quantity}来算" for quantity in quantities)]
    result = cluster_texts(texts, {"日期": ["20250314"] * len(texts)}, **options)
    content = read_content(redact_result(result, ["日期"]))
    assert [item for item in [*quantities, "20250314"] if item not in content] == []
    assert "***" not in content


def test_columns_whose_names_are_masked_stay_distinct():
    columns = {"13812345678": ["甲"] * 30, "13912345678": ["乙"] * 30}
    shared = redact_result(
        cluster_texts(generate_reviews(30), columns, by="13912345678"), list(columns)
    )
    assert list(shared.corpus.table.columns) == ["内容", "***", "*** (3)"]
    assert build_page_data(shared)["by"]["labels"] == ["乙"]


@pytest.mark.parametrize("options", RUN_SETTINGS)
@pytest.mark.parametrize("has_senders", [True, False])
def test_without_quotes_rare_words_and_person_names_are_dropped(options, has_senders):
    # One sender writes many texts. Without senders, copies of a text count once.
    private = [text + end * has_senders for text in PRIVATE_TEXTS for end in ENDINGS]
    others = [*generate_reviews(30), *COMMON_TEXTS]
    senders = [*["u"] * len(private), *map(str, range(len(others)))]
    count_by = "来电人" if has_senders else None
    result = cluster_texts([*private, *others], {"来电人": senders}, count_by=count_by, **options)
    content = read_content(redact_result(result, include_quotes=False))
    words = ["王建", "建军", "梧桐", "糖尿病", "医保", "确诊", "刘志", "志强"]
    assert [word for word in words if word in content] == []
    assert "停车费" in content


def test_without_quotes_a_name_that_the_user_typed_stays():
    result = cluster_texts(PRIVATE_TEXTS * 2, method="same-issue").rename("C1", "王建军的医保")
    assert redact_result(result, include_quotes=False)["C1"].name == "王建军的医保"


def test_without_quotes_a_name_from_a_knowledge_source_stays():
    result = cluster_texts(COMMON_TEXTS + generate_reviews(30), clusters=2)
    renamed = tuple(replace(cluster, name="公共服务") for cluster in result.clusters)
    assert (
        redact_result(replace(result, clusters=renamed), include_quotes=False)["C1"].name
        == "公共服务"
    )


def test_without_quotes_a_row_does_not_show_a_rare_tag_word():
    result = cluster_texts(PRIVATE_TEXTS + COMMON_TEXTS, tags={"关注": ["糖尿病", "停车费"]})
    (tag,) = redact_result(result, include_quotes=False).tags
    assert list(tag.found.values()) == [()] * 3 + [("停车费",)] * 6


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(st.integers(0, 9), min_size=42, max_size=42), st.sampled_from(RUN_SETTINGS))
def test_without_quotes_five_senders_of_a_cluster_wrote_each_of_its_terms(senders, options):
    texts = [*generate_reviews(30), *COMMON_TEXTS, *PRIVATE_TEXTS * 2]
    result = cluster_texts(texts, {"来电人": list(map(str, senders))}, count_by="来电人", **options)
    records = list(zip(result.corpus.table.rows, result.corpus.texts, result.labels, strict=True))
    for cluster in redact_result(result, include_quotes=False).clusters:
        phrases = split_name(cluster.name.split(" (")[0])
        # A built-in heading is in no text, so it quotes no one.
        quoted_phrases = {phrase for phrase in phrases if any(phrase in text for text in texts)}
        for term in {*quoted_phrases, *cluster.keywords} - {cluster.id}:
            writers = {
                senders[row - 1]
                for row, text, label in records
                if label and result[label].is_in_subtree(cluster.id) and term in text
            }
            assert len(writers) >= 5, term
