"""Class names, and the features from head nouns. The entries are model-written."""

import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from leiju.knowledge.entries import heads
from tests.plugins.methods.entry_discriminant.test_method import cluster_terms

EFFECTS = {
    "止血": ["凉血止血", "收敛止血", "止血，消肿", "化瘀止血", "温经止血", "止血，生肌"],
    "祛风湿": ["祛风湿", "祛除风湿", "祛风湿，通络", "祛风除湿", "祛风湿，止痛", "祛除风湿"],
    "安神": ["养心安神", "宁心安神", "安神，定志", "重镇安神", "安神，解郁", "镇惊安神"],
}
USES = {"止血": "吐血便血", "祛风湿": "关节麻木", "安神": "心悸失眠"}


def write_entries(path, entries):
    path.write_text(json.dumps(entries, ensure_ascii=False), "utf-8")
    return path


def test_a_class_is_named_by_what_its_entries_share_in_the_draft_too(tmp_path):
    entries, expected_names = {}, []
    for name, effects in EFFECTS.items():
        for index, effect in enumerate(effects):
            part = ["全草", "果实", "种子"][index % 3]
            entries[f"herb {len(entries)}"] = f"植物的{part}。\n{effect}。\n用于{USES[name]}。"
            expected_names.append(name)
    result = cluster_terms(list(entries), 3, entries=write_entries(tmp_path / "a.json", entries))
    assert [result[label].name for label in result.labels] == expected_names
    result.save(tmp_path / "run")
    assert 'rdfs:label "祛风湿"' in (tmp_path / "run" / "draft.ttl").read_text("utf-8")


@pytest.mark.parametrize("is_head_informative", [True, False])
def test_the_head_of_a_title_counts_only_if_similar_entries_share_it(is_head_informative, tmp_path):
    descriptions = ["甲壳 螯足 步足 溪流 横行", "翅膀 触角 花蜜 巢穴 飞行"]
    rng, entries = np.random.default_rng(0), {}
    for index, (group, modifier) in enumerate(product(range(2), "甲乙丙丁戊己庚辛壬癸")):
        head = "蟹蜂"[group if is_head_informative else index % 2]
        words = rng.choice(descriptions[group].split(), 6)
        entries[f"{modifier}{'子丑'[index // 10]}{head}"] = "，".join(words)
    result = cluster_terms(list(entries), 2, entries=write_entries(tmp_path / "a.json", entries))
    assert (result.state.view_states["entries"]["block weights"][3] > 0) == is_head_informative
    assert len(set(result.labels[:10])) == len(set(result.labels[10:])) == 1


def test_heads_are_the_ends_of_titles_and_of_definitions():
    assert heads.list_title_heads(["梭子蟹（动物）", "蝦", "DNA"]) == [["蟹"], ["虾"], []]
    texts = ["以瘙痒为特征的皮肤病。多见于夏季", "A kind of crab."]
    assert heads.list_genus_heads(texts) == [["皮肤病", "肤病"], []]


@given(st.lists(st.integers(0, 2), min_size=6, max_size=30).filter(lambda x: len(set(x)) == 3))
def test_coherence_is_one_for_the_true_groups_and_zero_without_shared_features(groups):
    words = sparse.csr_array(np.eye(3, dtype=np.float32)[groups * 2])
    unique_features = sparse.eye_array(words.shape[0], format="csr")
    assert heads.compute_coherences([words, unique_features], words) == pytest.approx(
        [1, 0], abs=1e-3
    )
