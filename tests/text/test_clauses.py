import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju.domain.settings import Settings
from leiju.pipeline.definition import create_pipeline
from leiju.text.clauses import ClauseSplitter
from leiju.text.documents import build_documents


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("送餐太慢了，菜都凉了！！", ["送餐太慢了", "菜都凉了"]),
        ("屏幕很清晰 电池不耐用", ["屏幕很清晰", "电池不耐用"]),
        ("我的 Apple Watch 发热", ["我的 Apple Watch 发热"]),
        ("11:30下的单,花了1,200.5元", ["11:30下的单", "花了1,200.5元"]),
        ("外观，黑色很好看。唉", ["外观，黑色很好看。唉"]),
        ("难吃，送得也慢", ["难吃", "送得也慢"]),
        ("味道不错但是送得慢", ["味道不错", "但是送得慢"]),
        ("这家店不但贵还难吃", ["这家店不但贵还难吃"]),
        ("手機 電池 很 不 耐用", ["手機 電池 很 不 耐用"]),
        ("Food was cold. The driver was rude", ["Food was cold", "The driver was rude"]),
        ("屏幕碎了&hellip;见 https://a.cn/x?y=1,快退款", ["屏幕碎了", "见 ,快退款"]),
        ("", [""]),
        ("。。。", ["。。。"]),
    ],
)
def test_splits_at_clause_boundaries(text, clauses):
    assert ClauseSplitter()([text]) == [clauses]


def test_a_heading_starts_a_clause_and_a_footer_is_dropped():
    splitter = ClauseSplitter(["拍照效果:", "待机时间:", "来自京东手机客户端"])
    text = "拍照效果：很清晰待机时间： 一天一充 来自京东手机客户端"
    assert splitter([text]) == [["拍照效果：很清晰", "待机时间： 一天一充"]]


@given(st.text("好慢屏幕但是a1，。,. \n!", max_size=40))
def test_no_letter_is_lost_or_repeated(text):
    [clauses] = ClauseSplitter()([text])
    assert [c for c in "".join(clauses) if c.isalnum()] == [c for c in text if c.isalnum()]


@pytest.mark.parametrize(
    ("clause", "polarity", "tone"),
    [
        ("发热严重", "affirmed", "complaint"),
        ("不怎么发热", "negated", "praise"),
        ("没有出现发热", "negated", "praise"),
        ("不是很好吃", "negated", "complaint"),
        ("没有以前好吃", "negated", "complaint"),
        ("味道不错", "affirmed", "praise"),
        ("送得好慢", "affirmed", "complaint"),
        ("电话打不通", "negated", "complaint"),
        ("是不是送错了", "affirmed", "complaint"),
        ("the room was not clean", "negated", "complaint"),
    ],
)
def test_detects_negation_and_sentiment(clause, polarity, tone):
    job, texts = create_pipeline(Settings(unit="clause")).job, ["没有", clause]
    documents = build_documents(job.tokenizer(texts), np.ones(2, int))
    columns = job.unit.build_columns(texts, documents, None)
    assert (columns["polarity"][1], columns["tone"][1]) == (polarity, tone)
