import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju.text.noise.lexicon import get_words
from leiju.text.noise.non_answers import is_non_answer
from leiju.text.noise.prefilter import find_texts_to_clean
from leiju.text.normalization import (
    normalize_term,
    normalize_text,
    strip_markup,
    strip_markup_from_texts,
)


@pytest.mark.parametrize(
    "text",
    [
        "无",
        "（空）",
        "暫無",
        "N/A",
        "暂时没有其他意见了，谢谢！",
        "没啥想说的",
        "该用户未及时主动评价",
        "无\n无",
    ],
)
def test_non_answers_are_detected(text):
    assert is_non_answer(normalize_text(text))


@pytest.mark.parametrize(
    "text",
    [
        *[
            "太慢",
            "没有热水",
            "好",
            "好评",
            "没用",
            "无语",
            "没有回复",
            "没问题",
            "没有好的",
            "空调",
        ],
        *["不知道怎么退款", "无法评价", "没有内容", "略贵", "无\n电梯坏了", "5", "……", ""],
    ],
)
def test_short_answers_are_not_non_answers(text):
    assert not is_non_answer(normalize_text(text))


@pytest.mark.parametrize(
    "text",
    [
        *[
            "网页链接打不开",
            "无法展开全文",
            "和原图不符",
            "原图",
            "他拍了拍我的肩膀",
            "[问卦] 有没有八卦",
        ],
        *["a[i][i] 越界", "单位/kg 长度/cm", "输入/output", r"C:\new\temp 和 \theta", "R&D; AT&T"],
        *[
            "业主反映电梯坏了",
            "高层反映水压低",
            "张三丰投诉主办方",
            "李小姐说不行",
            "王毅表示欢迎",
            "黄金周投诉多",
            "我 想 订 机票",
        ],
    ],
)
def test_authors_own_wording_is_kept(text):
    assert strip_markup(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("回复@小明:电梯坏了//@小红:别的事", "电梯坏了"),
        ("<msg><appmsg><title>电梯坏了</title><type>57</type></appmsg></msg>", "电梯坏了"),
        ("市民陈先生来电反映：电梯坏了", "电梯坏了"),
        (r"\u7535\u68af\xe5\x9d\x8f了_x000D_", "电梯坏了"),
        ("&amp;amp;lt;p&amp;amp;gt;电梯坏了", "电梯坏了"),
        ("电梯_NN 坏_VV 了_AS", "电梯坏了"),
        ("A P P 闪 退 了", "APP闪退了"),
    ],
)
def test_noise_is_removed(text, expected):
    assert strip_markup(text).strip() == expected


def test_every_system_message_is_removed():
    for template in get_words("system_messages"):
        assert strip_markup(template.replace("*", "张三").replace("#", "01:30")) == ""


def test_a_term_may_be_a_platforms_wording():
    assert list(map(normalize_term, ["转发微博", "[捂脸]", "⻋位"])) == [
        "转发微博",
        "[捂脸]",
        "车位",
    ]


_PARTS = [
    "电",
    "梯",
    " ",
    "\n",
    "/n",
    "[赞]",
    "&amp;",
    "原图",
    "网页链接",
    "www",
    ".",
    "王",
    "反映",
]
_PARTS += ["\\", "u3000", "⻋", "<msg>", "@", "\ud800", "\0", "a"]


@given(st.lists(st.lists(st.sampled_from(_PARTS), max_size=8).map("".join), max_size=6))
def test_a_batch_is_cleaned_as_its_texts_are(texts):
    stripped = strip_markup_from_texts(texts)
    assert stripped == list(map(strip_markup, texts))
    assert "\0" not in "".join(stripped)


def test_the_prefilter_passes_over_only_characters_that_nfc_keeps():
    characters = list(map(chr, range(0x20000)))
    skipped = set(characters) - {characters[index] for index in find_texts_to_clean(characters)}
    assert "电" in skipped
    assert not any(map(unicodedata.combining, skipped))
    assert all(unicodedata.is_normalized("NFC", f"a{character}") for character in skipped)
