"""All contact details here are invented, and model-written."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leiju.text.clauses import ClauseSplitter
from leiju.text.masking.masker import Masker
from leiju.text.masking.persons import find_person_names

DIGIT_SCRIPTS = [
    "0123456789",
    "０１２３４５６７８９",
    "零一二三四五六七八九",
    "零壹贰叁肆伍陆柒捌玖",
    "〇幺二三四五六七八九",
    "⓪①②③④⑤⑥⑦⑧⑨",
    "⓿❶❷❸❹❺❻❼❽❾",
    [f"{digit}\ufe0f\u20e3" for digit in range(10)],
]
SEPARATORS = [*"，,、。·~*+-—_/|. ", "    ", " - ", "\u200b", "\n", "😀"]
CONTACT_DETAILS = [
    *(f"138{separator}1234{separator}5678" for separator in SEPARATORS),
    "13812345678",
    "+86 138 1234 5678",
    "１３８１２３４５６７８",
    "一三八一二三四五六七八",
    "一三八 1234 5678",
    "壹叁捌壹贰叁肆伍陆柒捌",
    "138零零138000",
    "138零零13",
    "138OO138OOO",
    "(010)62345678",
    "0731，8888，6666",
    "62345678",
    "11010119900307123X",
    "110101 19900307 123X",
    "6222，0212，3456，7890，123",
    "Li.Na_88@mail.example.com",
    "lina＠example．com",
    "name#163.com",
    "name(at)163.com",
    "name@163点com",
    "name at example dot com",
    "wxid_abc123",
    "湘A·3F521",
    "粤BD12345",
    "https://weibo.com/u/1234",
    "weibo.com/lina",
]
READABLE_TEXTS = [
    "2025-03-14 10:30 花了12999.50元买S21 Ultra，等了120分钟",
    "800-1500元",
    "1020408元",
    "总价1020408",
    "13,800,000,000元",
    "(2016-2020)",
    "二〇一六—二〇二〇年",
    "2017、2018、2019",
    "GB50096-2011",
    "GB/T 18883-2002",
    "gb50180-93",
    "长政发〔2019〕1234号",
    "20250314",
    "20250314-20250320",
    "2019/7/19 18:19:54",
    "2019.5.18/2019.5.25，就读难",
    "13.00——14.00,22.40——7.00",
    "月薪3000-5000",
    "一座650吨的加油站",
    "101、102、103、104",
    "拨打12345、12319",
    "微信支付了1500元",
    "the line was long, so I sent an email about it",
    "见www.example.com",
]


@st.composite
def draw_mobile_number(draw):
    digits = draw(st.from_regex(r"1[3-9][0-9]{9}", fullmatch=True))
    script, separator = draw(st.sampled_from(DIGIT_SCRIPTS)), draw(st.sampled_from(SEPARATORS))
    cuts = draw(st.sets(st.integers(2, 10), max_size=3))
    return "".join(
        separator * (index in cuts) + script[int(digit)] for index, digit in enumerate(digits)
    )


def mask_text(text):
    return Masker([text]).mask_text(text)


@pytest.mark.parametrize("detail", CONTACT_DETAILS)
def test_a_contact_detail_is_masked_whole(detail):
    assert mask_text(f"有事找{detail}谢谢") == "有事找***谢谢"


@pytest.mark.parametrize(
    "template", ["微信{}", "加我vx：{}，谢谢", "微信号是 {}", "{}（微信）", "WeChat ID: {}"]
)
@pytest.mark.parametrize("account_id", ["abc123", "lina_hello", "zhangwei", "8765432"])
def test_an_account_id_is_masked_beside_its_cue(template, account_id):
    assert mask_text(template.format(account_id)) == template.format("***")


@pytest.mark.parametrize("text", READABLE_TEXTS)
def test_amounts_dates_and_standards_stay_readable(text):
    assert mask_text(text) == text


def test_a_word_that_starts_with_a_numeral_stays_whole():
    assert mask_text("统一13812345678一直打不通") == "统一***一直打不通"


def test_a_stated_name_and_a_door_number_are_masked():
    assert mask_text("我叫王建军，住梧桐苑7栋2单元301室") == "我叫***，住梧桐苑***"
    assert mask_text("我叫了外卖，7栋300户都停水") == "我叫了外卖，7栋300户都停水"


def test_an_account_id_is_masked_where_it_recurs_without_a_cue():
    masker = Masker(["微信lina_88", "发到service@example.com"])
    assert masker.mask_text("找lina_88, bad service") == "找***, bad service"


def test_the_column_name_is_the_cue_of_its_cells():
    masker = Masker()
    assert masker.mask_column("微信号", ["abc123", ""]) == ["***", ""]
    assert masker.mask_column("金额", ["1020408", "13812345678"]) == ["1020408", "***"]
    assert masker.mask_column("日期", ["20250314"]) == ["20250314"]
    assert masker.mask_column("备注", ["1020408"]) == ["***"]


def test_a_fragment_is_masked_unless_the_masked_texts_show_it():
    masker = Masker(
        ["发到zhangwei＠163.com吧", "请拨一三八一二三四五六七八", "QQ群没人，lina#qq.com"]
    )
    fragments = ["zhangwei", "请拨一三八", "lina", "QQ", "发到"]
    assert list(masker.mask_fragments(fragments).values()) == [
        "***",
        "请拨***",
        "***",
        "QQ",
        "发到",
    ]


@pytest.mark.parametrize("detail", CONTACT_DETAILS)
def test_no_clause_holds_a_part_of_a_contact_detail(detail):
    text = f"送餐太慢，有事找{detail}，味道不好"
    masked = "".join(Masker([text]).mask_clauses(text, ClauseSplitter()([text])[0]))
    assert "".join(filter(str.isalnum, masked)) == "送餐太慢有事找味道不好"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("业主王建军反映漏水", "王建军"),
        ("我叫周梓萱，住三楼", "周梓萱"),
        ("投诉黄师傅态度差", "黄师傅"),
        ("找了老李也没用", "老李"),
        ("I spoke to John Smith today", "John Smith"),
    ],
)
def test_a_person_name_is_found(text, name):
    assert any(name in text[start:end] for start, end in find_person_names(text))


def test_ordinary_words_are_no_person_names():
    assert list(find_person_names("高峰期送餐太慢，路灯坏了，谢谢")) == []


@settings(derandomize=True, max_examples=300, deadline=None)
@given(draw_mobile_number(), st.sampled_from(["谢谢", "多谢", "号码", "天天打", ""]))
def test_a_mobile_number_is_masked_in_any_script_and_grouping(number, suffix):
    assert mask_text(f"找{number}{suffix}") == f"找***{suffix}"


@settings(derandomize=True, deadline=None)
@given(st.text("0123456789 -电话"), st.text("0123456789 -x电话元"))
def test_a_mobile_number_is_masked_whatever_surrounds_it(before, after):
    assert "13812345678" not in mask_text(f"{before}13812345678{after}")


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 10**9), st.dates(date(1900, 1, 1), date(2099, 12, 31)))
def test_any_amount_and_date_stay_readable_beside_a_number(amount, day):
    text = f"{day}付了{amount}元，{day:%Y%m%d}退了{amount:,}元，电话"
    assert mask_text(f"{text}13812345678") == f"{text}***"


@settings(derandomize=True, deadline=None)
@given(st.text("138a@.一点微信， \u200b\ufe0f①(+/") | st.text())
def test_spans_are_ordered_and_inside_the_text(text):
    offsets = [offset for span in Masker([text]).find_spans(text) for offset in span]
    assert [0, *offsets, len(text)] == sorted([0, *offsets, len(text)])
