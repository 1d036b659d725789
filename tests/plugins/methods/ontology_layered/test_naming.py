"""A concept names a cluster only where most of the cluster's texts are about it."""

import re
from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import leiju
from tests.ontologies import open_ontology_content

FOODS = {
    "乳类": {"液态乳": ["牛奶", "羊奶"], "乳制品": ["奶酪", "奶油"]},
    "水产": {"鱼类": ["鲈鱼", "带鱼"], "虾蟹": ["龙虾", "螃蟹"]},
    "蔬菜": {"叶菜": ["白菜", "菠菜"], "根菜": ["萝卜", "土豆"]},
}
WORD_PATHS = {
    word: f"{group}/{subgroup}"
    for group, subgroups in FOODS.items()
    for subgroup, words in subgroups.items()
    for word in words
}
ROWS = [f"{path.replace('/', ',')},{word}" for word, path in WORD_PATHS.items()]
OTHER_WORDS = ["城市", "学生", "汽车", "电脑", "医生", "音乐"]


def cluster_texts(texts, clusters, **settings):
    ontology = open_ontology_content("\n".join(["一级,二级,三级", *ROWS]), "foods.csv")
    return leiju.cluster(texts, clusters, method="ontology-layered", ontology=ontology, **settings)


def test_a_passing_mention_neither_names_a_cluster_nor_gives_a_path():
    rng = np.random.default_rng(0)
    drink_words = ["鸡尾酒", "朗姆酒", "冰块", "酒杯", "伏特加", "吸管", "薄荷", "苏打水"]
    drinks = ["，".join([*rng.choice(drink_words, 25), "牛奶"]) for _ in range(10)]
    seafood = ["，".join(rng.choice(["鲈鱼", "带鱼", "龙虾", "螃蟹"], 5)) for _ in range(10)]
    result = cluster_texts([*drinks, *seafood], 2)
    assert "concept" not in result[result.labels[0]].details
    assert set(result.columns["concept_path"][:10]) == {""}
    assert result[result.labels[-1]].name == "水产"


def test_a_concept_goes_to_the_cluster_that_fits_it_best_not_to_the_largest():
    fillers = [f"{a}，{b}" for a in OTHER_WORDS for b in OTHER_WORDS if a < b]
    seafood = ["鲈鱼", "龙虾"] * 8
    pure = [f"清蒸，{word}，{filler}" for word, filler in zip(seafood, fillers[:10], strict=False)]
    mixed = [f"打折，{word}，{filler}" for word, filler in zip(seafood, fillers[:7], strict=False)]
    mixed += [f"打折，{filler}" for filler in fillers[7:13]]
    vegetables = [f"凉拌，白菜，{filler}" for filler in fillers]
    texts = [*pure, *mixed, *vegetables]
    groups = ["清蒸"] * len(pure) + ["打折"] * len(mixed) + ["凉拌"] * len(vegetables)
    seeds = {
        name: [f"#{row}" for row, group in enumerate(groups, 1) if group == name]
        for name in set(groups)
    }
    details = {c.name: c.details for c in cluster_texts(texts, 3, seeds=seeds).clusters}
    assert details["清蒸"]["concept"] == "水产 (100%)"
    assert "concept" not in details["打折"]


@settings(max_examples=15)
@given(st.integers(0, 2**32 - 1), st.sampled_from(["improved", "published"]))
def test_each_concept_names_one_cluster_and_occurs_in_most_of_its_texts(seed, variant):
    rng = np.random.default_rng(seed)
    documents = [rng.choice([*WORD_PATHS, *OTHER_WORDS], rng.integers(1, 4)) for _ in range(60)]
    result = cluster_texts(list(map("，".join, documents)), [3, 2], options={"variant": variant})
    text_paths = [
        {path for word in words if (full := WORD_PATHS.get(word)) for path in (full, full[:2])}
        for words in documents
    ]
    path_counts = Counter()
    for cluster in result.clusters:
        rows = [
            i for i, label in enumerate(result.labels) if result[label].is_in_subtree(cluster.id)
        ]
        for path in re.findall(r"(\S+) \(", cluster.details.get("concept", "")):
            assert path.rpartition("/")[2] in cluster.name.split(" + ")
            assert sum(path in text_paths[row] for row in rows) > len(rows) / 2
            path_counts[path] += 1
    assert set(path_counts.values()) == {1}
    for paths, path in zip(text_paths, result.columns["concept_path"], strict=True):
        assert path in paths or len(paths) != 2
