import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import leiju
from leiju.corpus import read_corpus

TEXTS = read_corpus(Path(__file__).parents[2] / "examples" / "comments.csv").texts
NEW_TEXTS = ["客服一直不给退款", "骑手迟到了一个小时", "", TEXTS[0]]


@pytest.fixture(scope="module")
def flat_result():
    return leiju.cluster(TEXTS, 6)


@pytest.fixture(scope="module")
def tree_result():
    return leiju.cluster(TEXTS, [3, 2])


def assert_consistent(assignments, probabilities):
    clusters = assignments.clusters
    assert probabilities.shape == (len(assignments), len(clusters))
    assert probabilities.min() >= 0
    rows = np.flatnonzero(assignments.cluster_indices >= 0)
    ids = np.array([cluster.id for cluster in clusters])
    for parent_id in {cluster.parent for cluster in clusters}:
        is_child = np.array([cluster.parent == parent_id for cluster in clusters])
        children = probabilities[rows][:, is_child]
        expected = probabilities[rows][:, ids == parent_id][:, 0] if parent_id else 1
        np.testing.assert_allclose(children.sum(1), expected, atol=1e-5)
        for row, best_id in zip(rows, ids[is_child][children.argmax(1)], strict=True):
            path_ids = clusters[assignments.cluster_indices[row]].path_ids
            assert best_id in path_ids or (parent_id and parent_id not in path_ids)


def test_label_probability_equals_score(flat_result):
    for assignments in (flat_result, flat_result.assign(NEW_TEXTS)):
        probabilities = assignments.compute_probabilities()
        assert_consistent(assignments, probabilities)
        np.testing.assert_allclose(probabilities.max(1), assignments.scores, atol=1e-3)


def test_text_without_words_has_zero_row(tree_result):
    assert not tree_result.assign(["", "。"]).compute_probabilities().any()


def test_loaded_run_has_same_probabilities(tree_result, tmp_path):
    tree_result.save(tmp_path / "run")
    np.testing.assert_array_equal(
        leiju.load(tmp_path / "run").compute_probabilities(), tree_result.compute_probabilities()
    )


def test_predictions_can_be_pickled(flat_result):
    predictions = flat_result.assign(NEW_TEXTS)
    np.testing.assert_array_equal(
        pickle.loads(pickle.dumps(predictions)).compute_probabilities(),
        predictions.compute_probabilities(),
    )


def test_moved_row_has_probability_one(flat_result):
    target_id = "C2" if flat_result.labels[0] == "C1" else "C1"
    probabilities = flat_result.move(1, target_id).compute_probabilities()
    assert probabilities[0, int(target_id[1:]) - 1] == 1


@settings(max_examples=8, deadline=None, derandomize=True)
@given(data=st.data())
def test_probabilities_follow_edits(tree_result, data):
    leaf_ids = st.sampled_from(sorted(set(tree_result.labels) - {None}))
    first_id, second_id = data.draw(st.lists(leaf_ids, min_size=2, max_size=2, unique=True))
    edited = tree_result.move(data.draw(st.integers(1, len(TEXTS))), first_id)
    edited = edited.merge(first_id, second_id)
    if data.draw(st.booleans()):
        edited = edited.split(first_id, 2)
    for assignments in (edited, edited.assign(NEW_TEXTS)):
        assert_consistent(assignments, assignments.compute_probabilities())


def test_method_without_model_raises():
    with pytest.raises(leiju.InputError, match="same-issue has no probability model"):
        leiju.cluster(TEXTS, method="same-issue").compute_probabilities()


def test_predict_proba_agrees_with_predict():
    model = leiju.TextClusterer().fit(TEXTS)
    texts = [text for text in NEW_TEXTS if text]
    probabilities = model.predict_proba(texts)
    assert probabilities.shape == (len(texts), len(model.names_))
    np.testing.assert_allclose(probabilities.sum(1), 1, atol=1e-5)
    assert probabilities.argmax(1).tolist() == model.predict(texts).tolist()
