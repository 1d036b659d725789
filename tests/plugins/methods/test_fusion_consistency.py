"""A given count, small changes to the input, and the weight of an encoder."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

import leiju
from leiju.algorithms.keyed_random import draw_keyed_uniform
from leiju.algorithms.metrics import compute_agreement_metrics

# Model-written complaints about parking, lifts and refuse, in rotation.
COMPLAINTS = """
小区停车位太少，晚上找不到车位 三单元电梯又停运了 垃圾桶满了两天没人清运
地下车库停车费又涨了 电梯经常困人，维保不及时 楼道垃圾堆着发臭
外来车辆占用业主车位 电梯按键失灵没人维修 垃圾分类点臭味很重
停车场道闸坏了，车进不了车库 电梯运行时抖动有异响 装修垃圾堆在门口没人清运
车位被占，停车只能停路边 电梯年检过期还在运行 厨余垃圾桶招苍蝇
车库停车收费不透明 早高峰电梯故障要爬楼梯 垃圾房污水横流有臭味
访客停车没有车位 电梯门夹人，维保不到场 垃圾清运车来得太晚
新能源车位被油车停车占着 货梯故障，电梯维修拖了一周 垃圾桶太少，垃圾袋扔一地
"""


def compute_ari(first, second):
    return compute_agreement_metrics(first, second)["ari"]


def get_root_ids(result):
    return np.array([str(label).split(".")[0] for label in result.labels])


def compute_encoder_gain(result):
    return np.linalg.norm(result.state.statistics.dense_factors["encoder"], axis=0).mean()


def create_vectors(classes, separation):
    rng = np.random.default_rng(0)
    centres = rng.standard_normal((classes.max() + 1, 48))
    return separation * centres[classes] + rng.standard_normal((len(classes), 48))


@pytest.mark.parametrize("count", [None, 3])
@pytest.mark.parametrize("seed", range(3))
def test_small_corpus_has_three_topics_with_and_without_count(count, seed):
    result = leiju.cluster(COMPLAINTS.split(), count, seed=seed)
    assert compute_ari([0, 1, 2] * 8, result.labels) == 1


def test_giving_the_estimated_count_changes_nothing(comments):
    root_ids = get_root_ids(leiju.cluster(comments))
    result = leiju.cluster(comments, len(set(root_ids) - {"None"}))
    assert get_root_ids(result).tolist() == root_ids.tolist()


def test_removing_few_texts_changes_few_labels(comments):
    rows = np.flatnonzero(np.arange(len(comments)) % 50)
    subset_ids = get_root_ids(leiju.cluster([comments[row] for row in rows]))
    assert compute_ari(get_root_ids(leiju.cluster(comments))[rows], subset_ids) > 0.75


@settings(derandomize=True)
@given(st.lists(st.integers(0, 2**32 - 1), min_size=2, max_size=30), st.integers(0, 99))
def test_keyed_draws_do_not_depend_on_other_rows(keys, seed):
    draws = draw_keyed_uniform(np.array(keys), 3, np.random.default_rng(seed))
    assert ((draws > 0) & (draws < 1)).all()
    subset_draws = draw_keyed_uniform(np.array(keys[:0:-1]), 3, np.random.default_rng(seed))
    np.testing.assert_array_equal(subset_draws, draws[:0:-1])


def test_encoder_with_distinct_clusters_decides_also_after_load(comments, tmp_path):
    texts = list(dict.fromkeys(comments))
    classes = np.arange(len(texts)) % 6
    vectors = create_vectors(classes, separation=1)
    result = leiju.cluster(texts, 6, encoder=vectors)
    assert compute_encoder_gain(result) > 10
    rows = np.flatnonzero(result.cluster_indices >= 0)
    assert compute_ari(classes[rows], result.cluster_indices[rows]) > 0.95

    result.save(tmp_path / "run")
    new_texts = [f"{text}。。" for text in texts]
    predictions = leiju.load(tmp_path / "run").assign(new_texts, encoder=vectors)
    assert compute_ari(result.cluster_indices[rows], predictions.cluster_indices[rows]) > 0.95


def test_encoder_without_clusters_does_not_dominate(comments, topics):
    vectors = create_vectors(np.zeros(len(comments), int), separation=0)
    result = leiju.cluster(comments, 8, encoder=vectors)
    assert compute_encoder_gain(result) < 1.5
    encoder_weight, thesaurus_weight = result.state.statistics.dense_weights
    assert encoder_weight < thesaurus_weight
    assert compute_agreement_metrics(topics, result.cluster_indices)["ami"] > 0.5


@pytest.mark.parametrize("has_encoder", [False, True])
def test_sampling_order_prefers_only_encoded_rows(has_encoder):
    is_first_half = np.arange(100) < 50
    views = {
        "words": sparse.eye_array(100, format="csr"),
        "thesaurus": 1.0 * is_first_half[:, None],
    }
    if has_encoder:
        views["encoder"] = 1.0 * ~is_first_half[:, None]
    task = leiju.Task(
        job=None,
        views=views,
        view_weights=dict.fromkeys(views, 1),
        view_states={"encoder": {"component_scales": np.ones(1)}},
        text_indices=np.arange(100),
        copies=np.ones(100, int),
    )
    first_half_count = is_first_half[task.draw_sampling_order(np.random.default_rng(0))[:50]].sum()
    assert first_half_count == 0 if has_encoder else 15 < first_half_count < 35
