"""Model-written reviews with known themes."""

import random

SLOW = [
    "送餐太慢了",
    "等了两个小时",
    "配送速度很慢",
    "迟到了四十分钟",
    "送餐慢得要命",
    "超时一个小时",
]
HOT = ["机身发热严重", "机身不怎么发热", "玩游戏机身发热", "机身没有发热", "充电时机身发热"]
TASTE = ["味道不好吃", "味道不是很好吃", "味道太难吃了", "味道没有以前好吃", "口味太咸难吃"]
FILLER = ["差评", "真心失望", "总体还行吧"]
THEMES = [SLOW, HOT, TASTE]


def generate_reviews(count=150):
    """Return `count` reviews, each with one or two clauses on each of one to three themes."""
    rng = random.Random(0)
    texts = []
    for _ in range(count):
        themes = rng.sample(THEMES, rng.randint(1, 3))
        clauses = [clause for theme in themes for clause in rng.sample(theme, rng.randint(1, 2))]
        texts.append("，".join([*clauses, rng.choice(FILLER)]))
    return texts


def find_rows_with(clauses, texts):
    return {row for row, text in enumerate(texts, 1) if set(text.split("，")) & set(clauses)}
