"""The rules, the learned model, and how both reach counts, names and tags."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import leiju
from leiju import InputError
from leiju.corpus.table import Table
from leiju.domain.numeric_columns import read_ratings, read_weights
from leiju.pipeline.units.neutral_names import reword_name
from leiju.text.sentiment_model import fit_sentiment_model, judge_clauses
from leiju.text.sentiment_rules import judge_clause

CLAUSES_BY_SIGN = {
    -1: """
        没给筷子 菜里有头发 等了两小时 等了快两个小时 一点半才送到 要的米饭送成了面条
        电话打不通 再也不来了 价格高 性价比低 量很小 油太大 掉电快 待机时间短 噪音大
        有点甜 好慢 速度慢 不是很新鲜 没有以前好吃 从没吃过这么难吃的 不能再慢了
        没有发票 好吃不到哪去 味道不错就是太贵 it_wasn't_very_fresh""",
    1: """
        价格不高 性价比高 量很大 掉电慢 待机时间长 续航十个小时很满意 噪音小
        二十分钟就到了 提前了半小时 没有头发 不油腻 不咸不淡 还不错 好吃得不行
        没吃过这么好吃的 不用排队 下次还会来 not_bad""",
    0: """
        点了一份凉皮 快递员姓王 香菜和酸菜 希望下次能快点 再软点就更好了 虽然晚了点
        这么冷的天 是不是周末 chocolate""",
}


@pytest.mark.parametrize(
    ("clause", "sign"),
    [(clause, sign) for sign, clauses in CLAUSES_BY_SIGN.items() for clause in clauses.split()],
)
def test_judges_a_clause(clause, sign):
    assert judge_clause(clause.replace("_", " ")) == sign


@given(st.text("不没有太好慢快量大就是但,a 1小时了", max_size=20))
def test_any_text_gets_a_sign(text):
    assert judge_clause(text) in (-1, 0, 1)


def generate_rows(*, has_verdicts):
    """Return rows of clauses with slang that no list has, and each row's stars."""
    rng, rows = random.Random(0), []
    dishes = [first + second for first in "鸡鸭鱼虾蟹羊猪豆" for second in "排块丝片丁卷串煲丸饼"]
    for index in range(600):
        slang, verdict, stars = (("绝绝子", "好吃", 5), ("拉大胯", "难吃", 1))[index % 2]
        clauses = [rng.choice(dishes) + slang, f"点了{rng.choice(dishes)}"]
        rows.append((clauses + [rng.choice(dishes) + verdict] * has_verdicts, stars))
    return rows


def fit_rows(rows, *, use_ratings):
    texts = [clause for clauses, _ in rows for clause in clauses]
    row_indices = np.repeat(np.arange(len(rows)), [len(clauses) for clauses, _ in rows])
    ratings = np.array([stars for _, stars in rows], float)[row_indices]
    return fit_sentiment_model(texts, row_indices, ratings if use_ratings else None)


def test_learns_slang_from_the_other_clauses_of_its_rows():
    rows = generate_rows(has_verdicts=True)
    model = fit_rows(rows, use_ratings=False)
    assert judge_clauses(["面条绝绝子", "面条拉大胯", "点了面条"], model).tolist() == [1, -1, 0]
    assert np.array_equal(fit_rows(rows[::-1], use_ratings=False)["weights"], model["weights"])


def test_a_run_learns_from_ratings_and_keeps_the_model_for_new_rows(tmp_path):
    rows = generate_rows(has_verdicts=False)
    texts, stars = ["，".join(clauses) for clauses, _ in rows], [f"{n}星" for _, n in rows]
    assert set(leiju.cluster(texts, 2, unit="clause").columns["tone"]) == {""}
    leiju.cluster(texts, 2, unit="clause", rating_column=stars).save(tmp_path / "run")
    predictions = leiju.load(tmp_path / "run").assign(["面条绝绝子，面条拉大胯"])
    assert predictions.columns["tone"] == ["praise", "complaint"]


def test_ratings_need_clauses():
    with pytest.raises(InputError, match="to clause"):
        leiju.cluster(["太慢了"], rating_column=[1])


def test_reads_ratings_and_weights_as_people_write_them():
    table = Table({"a": ["★★★☆☆", "4.5分", "五星", "差評", "8/10", " "]}, [1, 2, 3, 4, 5, 6])
    assert np.array_equal(read_ratings(table, "a"), [3, 4.5, 5, 1, 8, np.nan], equal_nan=True)
    table = Table({"a": ["1,200", "1.5万", "10w+", "３", "-2", ""]}, [1, 2, 3, 4, 5, 6])
    assert read_weights(table, "a").tolist() == [1200, 15_000, 100_000, 3, -2, 0]


def test_every_row_of_a_theme_is_a_complaint_praise_or_unjudged():
    texts = ["屏幕很清晰", "屏幕模糊", "屏幕是直屏", "屏幕是直屏，屏幕很清晰"]
    [theme] = leiju.cluster(texts, 1, unit="clause").clusters
    assert [theme.mentions[key] for key in ("complaint", "praise", "unjudged")] == [1, 2, 1]


def test_a_theme_with_praise_is_not_named_by_a_complaint():
    complaints = [f"{part}发热{degree}" for part in ("机身", "后盖", "边框") for degree in "了啊呢"]
    assert "发热" in leiju.cluster(complaints, 1, unit="clause")["C1"].name
    assert leiju.cluster([*complaints, "一点都不发热"], 1, unit="clause")["C1"].name == "散热"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("太慢、送餐", "是否太慢、送餐"),
        ("两个小时、迟到", "是否迟到"),
        ("发票、不新鲜、头发", "发票、是否新鲜"),
        ("头发", "有无头发"),
        ("delivery, late", "delivery, late or not"),
    ],
)
def test_rewords_a_complaint_as_a_question(name, expected):
    assert reword_name(name) == expected


def test_a_tag_skips_a_denied_defect_but_not_a_missing_item():
    texts = [
        *("菜里没有头发", "没发现任何头发，但是有钢丝球", "有没有头发？", "没想到有头发"),
        *("没有钢丝球", "不少头发", "没有筷子", "一直不退款", "No hair at all"),
    ]
    tags = {"异物": ["头发", "钢丝球", "hair"], "餐具": ["筷子"], "售后": ["退款", "投诉"]}
    result = leiju.cluster(texts, 1, tags=tags)
    assert [tag.found for tag in result.tags] == [
        {2: ("钢丝球",), 3: ("头发",), 4: ("头发",), 6: ("头发",)},
        {7: ("筷子",)},
        {8: ("退款",)},
    ]
