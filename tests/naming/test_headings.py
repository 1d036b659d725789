"""Headings from the thesaurus and from review facets."""

from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest

import leiju
from leiju.domain.cluster import ClusterNode
from leiju.domain.settings import Settings
from leiju.interfaces.registry import get_registry
from leiju.knowledge.thesaurus import Thesaurus, match_concepts
from leiju.knowledge.thesaurus.headings import suggest_headings
from leiju.naming.clusters import NamingInput, describe_clusters
from leiju.naming.script import localize_headings
from leiju.text.documents import build_documents
from leiju.text.segment import Tokenizer
from leiju.text.tokens import concatenate_tokens

WORDS = {
    "军事/海军": "航母 潜艇 军舰 舰队 鱼雷 护卫舰",
    "军事/空军": "战机 轰炸机 飞行员 空战 预警机 歼击机",
    "汽车/动力": "油耗 变速箱 涡轮 排量 机油 油门",
    "汽车/内饰": "座椅 天窗 仪表盘 后备箱 方向盘 内饰",
    "农业/林业": "森林 苗木 造林 林场 伐木 树苗",
    "物理/声学": "噪音 共振 振动 声波 回声 分贝",
    "疾病/神经疾病": "癫痫 抽搐 头痛 中风 偏瘫 昏迷",
}
THESAURUS = Thesaurus(list(WORDS), list(WORDS.values()))


def generate_texts(*paths):
    """Return a text for each pair of the words of each concept in `paths`."""
    return ["，".join(pair) for path in paths for pair in combinations(WORDS[path].split(), 2)]


def name_groups(groups, thesaurus=THESAURUS):
    """Return the name of each cluster in `groups`, which maps ids to texts, parents first."""
    texts = sorted({text for group in groups.values() for text in group})
    tokens = concatenate_tokens([Tokenizer(get_registry().segmenters[Settings().segmenter])(texts)])
    documents = build_documents(tokens, np.ones(len(texts), np.int64), boilerplate=[])
    members = {key: np.array(sorted(map(texts.index, group))) for key, group in groups.items()}
    context = SimpleNamespace(texts=texts, members=members)
    headings = suggest_headings(match_concepts(thesaurus, documents), context)
    nodes = [
        ClusterNode(key, indices, np.ones(len(indices)), np.ones(len(indices)), None)
        for key, indices in members.items()
    ]
    naming = NamingInput(nodes, texts, texts, documents, {}, {}, lambda _: bool, (), headings)
    return {cluster.id: cluster.name for cluster in describe_clusters(naming)}


NAVY, AIR_FORCE = generate_texts("军事/海军"), generate_texts("军事/空军")
CARS = generate_texts("汽车/动力", "汽车/内饰")


def test_a_domain_names_a_cluster_of_several_concepts_and_concepts_name_its_children():
    names = name_groups({"C1": NAVY + AIR_FORCE, "C1.1": NAVY, "C1.2": AIR_FORCE, "C2": CARS})
    assert names == {"C1": "军事", "C1.1": "海军", "C1.2": "空军", "C2": "汽车"}


def test_a_cluster_of_two_domains_has_both_headings():
    names = name_groups({"C1": CARS, "C2": NAVY + generate_texts("农业/林业")})
    assert set(names["C2"].split("、")) == {"军事", "农业"}


def test_a_mixed_cluster_gets_a_minor_domain_as_its_second_heading():
    remarks = [f"问候{number}" for number in range(13)]
    mixed = NAVY + generate_texts("农业/林业")[::3] + remarks
    others = [f"再见{number}" for number in range(60)]
    assert name_groups({"C1": others, "C2": mixed})["C2"] == "海军、农业"


def test_a_first_level_cluster_without_a_subject_is_miscellaneous_if_its_siblings_have_headings():
    words = (
        "雨伞 邮票 钥匙 灯笼 枕头 蜡烛 风筝 镜子 地毯 铅笔 剪刀 毛巾 "
        "水壶 帽子 围巾 手套 书包 窗帘 花瓶 扫帚 梯子 篮子 绳子 盘子"
    )
    texts = words.split()
    assert name_groups({"C1": CARS, "C2": NAVY, "C3": texts})["C3"] == "其他"
    assert "其他" not in name_groups({"C1": texts, "C2": ["问候"]}).values()


def test_a_word_in_every_text_is_a_better_name_than_its_concept():
    texts = [f"癫痫，{word}" for word in WORDS["疾病/神经疾病"].split()[1:]]
    assert name_groups({"C1": CARS, "C2": texts})["C2"] == "癫痫"


def test_a_label_at_the_start_of_the_texts_is_followed_by_their_main_domain():
    texts = [*CARS[:12], *map(str, range(45))]
    labelled = [f"求助：{text}，我的这个是不是也可以呢" for text in texts]
    assert name_groups({"C1": labelled, "C2": NAVY + AIR_FORCE})["C1"] == "求助：汽车"


def test_a_heading_that_may_be_chance_needs_a_keyword():
    small = [f"{word}，包装，赠品，发票，客服" for word in WORDS["汽车/内饰"].split()[:4]]
    small += [f"包装，赠品，发票，客服{number}" for number in range(4)]
    others = [*CARS[15:], *(f"问候{number}" for number in range(70))]
    assert name_groups({"C1": others, "C2": small})["C2"] not in ("汽车", "内饰")


def test_one_word_does_not_carry_a_heading():
    texts = [f"森林人{remark}" for remark in ("提车", "作业", "落地价", "怎么样", "改装")]
    assert name_groups({"C1": CARS, "C2": texts})["C2"] == "森林人"


def test_weak_evidence_gives_no_heading_from_outside_the_field_of_the_corpus():
    noise = [*WORDS["物理/声学"].split()[:4], *(f"异响{number}" for number in range(6))]
    assert name_groups({"C1": noise, "C2": [f"问候{i}" for i in range(30)]})["C1"] == "声学"
    assert "声学" not in name_groups({"C1": noise, "C2": CARS})["C1"]


def test_siblings_with_one_heading_are_told_apart_by_a_phrase():
    first = [f"{text}，南海" for text in NAVY]
    second = [f"{text}，演习" for text in NAVY]
    others = [f"问候{number}" for number in range(150)]
    names = name_groups({"C1": others, "C2": first, "C3": second})
    assert (names["C2"], names["C3"]) == ("海军：南海", "海军：演习")


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["这个软件经常闪退"], {"C1": "软件开发"}),
        (["這個軟體經常閃退"], {"C1": "軟體開發"}),
        (["The NBA finals start tonight", "An iPhone review by 小王"], {}),
    ],
)
def test_headings_follow_the_script_of_the_corpus(texts, expected):
    assert localize_headings({"C1": "软件开发"}, texts) == expected


def test_the_default_method_names_clusters_by_the_builtin_thesaurus():
    result = leiju.cluster(NAVY + AIR_FORCE + CARS, 2)
    assert {cluster.name for cluster in result.clusters} == {"军事", "汽车"}


def test_a_facet_names_a_theme_of_clauses():
    portions = ["分量太少", "量好少", "菜量不够", "份量很小", "根本吃不饱", "分量不够"]
    delays = ["送得太慢", "迟到半天", "超时很久", "迟迟不来", "延误好久", "耽误上班"]
    texts = [f"{portion}，{delay}" for portion in portions for delay in delays]
    result = leiju.cluster(texts, 2, unit="clause")
    assert {cluster.name for cluster in result.clusters} == {"分量", "速度与时效"}
