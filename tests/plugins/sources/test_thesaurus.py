from itertools import permutations

import numpy as np
import pytest

import leiju
from leiju.knowledge.thesaurus import Thesaurus, view
from leiju.testing import MethodConformance

# No two texts share a character, so only the thesaurus relates them.
SPORTS = ["英超", "梅西", "越位", "门将", "点球", "皇马"]
FRUITS = ["香蕉", "荔枝", "榴莲", "葡萄", "芒果", "樱桃"]
CODES = [f"zq{letter}" for letter in "abcdefghijkl"]


def get_partition(texts, labels):
    pairs = list(zip(texts, labels, strict=True))
    return {frozenset(text for text, label in pairs if label == other) for other in labels}


@pytest.fixture
def user_file(tmp_path):
    path = tmp_path / "codes.txt"
    lines = [f"甲类/奇数: {' '.join(CODES[1::2])} zqx", f"乙类/偶数: {' '.join(CODES[::2])} zqy"]
    path.write_text("\n".join(lines), "utf-8")
    return path


class TestFusionWithoutTheThesaurus(MethodConformance):
    method = "fusion"
    knowledge = {"thesaurus": "none"}  # noqa: RUF012


def test_texts_without_shared_words_cluster_by_concept_and_say_so():
    result = leiju.cluster(SPORTS + FRUITS, 2)
    assert get_partition(SPORTS + FRUITS, result.labels) == {frozenset(SPORTS), frozenset(FRUITS)}
    assert result.columns["thesaurus_concepts"] == ["足球"] * 6 + ["水果"] * 6
    assert {cluster.details["thesaurus_concepts"] for cluster in result.clusters} == {
        "足球",
        "水果",
    }
    explanation = result.why(1)
    assert explanation.words == ("英超",)
    assert explanation.evidence == {"thesaurus_concepts": "足球"}
    assert result.assign(["欧冠", "菠萝"]).labels == [result.labels[0], result.labels[-1]]


def test_none_leaves_only_the_lexical_views(comments, example_result):
    result = leiju.cluster(comments, 8, thesaurus="none")
    assert list(result.state.view_states) == ["words", "characters", "function words"]
    assert "thesaurus" in example_result.state.view_states
    assert not result.columns
    assert result.assign(["快递太慢了"]).labels != [None]


def test_other_methods_accept_none_and_reject_a_file(user_file):
    result = leiju.cluster(SPORTS * 2, method="same-issue", thesaurus="none")
    assert "thesaurus" not in result.state.view_states
    with pytest.raises(leiju.InputError, match="does not use `thesaurus`"):
        leiju.cluster(SPORTS, method="same-issue", thesaurus=user_file)


def test_a_stored_run_assigns_and_splits_after_the_users_file_is_deleted(user_file, tmp_path):
    leiju.cluster(CODES, 2, thesaurus=user_file).save(tmp_path / "run")
    user_file.unlink()
    result = leiju.load(tmp_path / "run")
    assert get_partition(CODES, result.labels) == {frozenset(CODES[::2]), frozenset(CODES[1::2])}
    assert result.assign(["zqy", "zqx"]).labels == result.labels[:2]
    assert result.why(2).words == ("zqb",)
    assert len(result.split("C1", 2).clusters) == 4


def test_a_stored_run_predicts_the_same_after_the_builtin_thesaurus_changes(
    example_result, monkeypatch, tmp_path
):
    texts = ["骑手迟到了", "荔枝不新鲜", "屏幕碎了", "退款没到账"]
    example_result.save(tmp_path / "run")
    expected = leiju.load(tmp_path / "run").assign(texts)
    monkeypatch.setattr(view, "load_builtin_thesaurus", lambda: Thesaurus(["甲/乙"], ["骑手"]))
    actual = leiju.load(tmp_path / "run").assign(texts)
    assert actual.labels == expected.labels
    np.testing.assert_array_equal(actual.scores, expected.scores)


def test_the_weight_is_zero_for_one_field_whose_words_recur(user_file):
    texts = ["，".join(words) for words in permutations(FRUITS, 3)]
    result = leiju.cluster(texts, 3)
    assert result.state.view_states["thesaurus"]["weight"] == 0
    assert result.labels == leiju.cluster(texts, 3, thesaurus="none").labels
    assert leiju.cluster(texts, 3, thesaurus=user_file).state.view_states["thesaurus"]["weight"] > 0
    assert leiju.cluster(FRUITS, 2).state.view_states["thesaurus"]["weight"] == 1


def test_texts_that_the_thesaurus_does_not_know_cluster_as_without_it():
    texts = [f"{CODES[index % 3]} {CODES[3 + index % 3]} zz{index}" for index in range(60)]
    result = leiju.cluster(texts, 3)
    assert result.labels == leiju.cluster(texts, 3, thesaurus="none").labels
    assert not any(result.columns["thesaurus_concepts"])


def test_stored_view_without_length_power_weights_all_words_equally(comments):
    def assign_texts(update_state):
        result = leiju.cluster(comments[:40], 3)
        update_state(result.state.view_states["thesaurus"])
        return result.assign(comments[40:80]).scores.tolist()

    scores = assign_texts(lambda state: state.pop("length_power"))
    assert scores == assign_texts(lambda state: state.update(length_power=0))
    assert scores != assign_texts(lambda state: None)
