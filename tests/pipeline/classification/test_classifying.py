"""`leiju.classify` from names, a taxonomy and labels, and the run that it returns."""

import json
import random

import numpy as np
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import leiju
from leiju.pipeline.classification import fitting

PARKING = [
    "小区停车位太少",
    "车库停车费又涨了",
    "外来车辆占用车位",
    "停车场道闸坏了",
    "访客停车没有车位",
]
LIFTS = ["电梯又停运了", "电梯经常困人", "电梯按键失灵", "电梯运行有异响", "电梯年检过期"]
WASTE = ["垃圾桶满了没人清运", "楼道垃圾发臭", "垃圾分类点很臭", "装修垃圾没人清运", "垃圾桶招苍蝇"]
TEXTS = PARKING + LIFTS + WASTE


def list_names(result, depth=None):
    return [label and result[result[label].path_ids[:depth][-1]].name for label in result.labels]


def compute_accuracy(predicted, expected):
    return np.mean(
        [first == second for first, second in zip(predicted, expected, strict=True) if second]
    )


def keep_first_labels(topics, count):
    return [topic if topics[:i].count(topic) < count else None for i, topic in enumerate(topics)]


@pytest.fixture(scope="module")
def taxonomy_file(example_file):
    return example_file.with_name("categories.csv")


@pytest.fixture(scope="module")
def tree_result(comments, taxonomy_file):
    return leiju.classify(comments, taxonomy_file)


def test_an_unfitting_category_stays_empty_and_other_rows_become_a_candidate():
    result = leiju.classify(TEXTS, ["停车", "电梯", "天文学"])
    assert list_names(result)[:10] == ["停车"] * 5 + ["电梯"] * 5
    assert [(item.size, item.origin) for item in result.clusters] == [
        (5, "category"),
        (5, "category"),
        (0, "category"),
        (5, "candidate"),
    ]
    assert "垃圾" in result.clusters[3].name
    assert max(result.scores[10:]) < 0.9


def test_one_category_takes_only_its_rows():
    assert [name == "停车" for name in list_names(leiju.classify(TEXTS, ["停车"]))] == [
        text in PARKING for text in TEXTS
    ]


def test_a_taxonomy_of_another_field_takes_few_rows(comments):
    result = leiju.classify(comments, ["航空母舰", "诗歌", "足球", "考古"])
    assert sum(cluster.size for cluster in result.clusters if cluster.is_category) < 15


def test_a_taxonomy_keeps_its_levels_and_names(tree_result, topics):
    roots = {item.name: item.size for item in tree_result.clusters if item.parent is None}
    assert roots.keys() >= {"配送", "商品", "平台", "招聘"}
    assert roots["招聘"] == 0
    assert compute_accuracy(list_names(tree_result), topics) > 0.7
    assert tree_result.classification.accuracy is None


def test_a_row_without_evidence_for_a_subcategory_stays_in_its_parent(tmp_path):
    path = tmp_path / "tree.csv"
    path.write_text("一级,二级\n停车,停车费\n停车,足球\n电梯,天文学\n电梯,股票\n垃圾,\n", "utf-8")
    result = leiju.classify(TEXTS, path)
    assert list_names(result)[1] == "停车费"
    assert list_names(result)[5:] == ["电梯"] * 5 + ["垃圾"] * 5


def test_labels_are_kept_and_evaluated(comments, topics):
    # Codes, so that only the labelled rows can teach.
    codes = [topic and str(sorted(set(topics)).index(topic)) for topic in topics]
    labels = keep_first_labels(codes, 8)
    result = leiju.classify(comments, label_column=labels)
    assert compute_accuracy(list_names(result), labels) == 1
    assert compute_accuracy(list_names(result), codes) > 0.8
    classification = result.classification
    assert classification.labelled_rows == 64
    assert 0.6 < classification.accuracy < 1
    assert all(
        result[first] != result[second] for first, second, _ in classification.confused_pairs
    )
    assert len(classification.rows_to_label) == 20
    assert not any(labels[row - 1] for row in classification.rows_to_label)
    assert result.why(1).labelled
    assert not result.why(classification.rows_to_label[0]).labelled


def test_cross_validation_does_not_see_the_held_out_labels(comments):
    labels = random.Random(0).choices("AB", k=len(comments))
    assert leiju.classify(comments, label_column=labels).classification.accuracy < 0.6


def test_labels_select_categories_by_name_path_or_synonym(taxonomy_file):
    frame = pandas.DataFrame({"text": TEXTS, "类别": None})
    frame.loc[:4, "类别"] = ["口味", "配送 > 包装破损", "闪退", "招聘", "物业"]
    result = leiju.classify(frame, taxonomy_file, label_column="类别", text_columns=["text"])
    assert list_names(result)[:5] == ["口味", "包装破损", "应用故障", "招聘", "物业"]
    assert any("not in the taxonomy" in note and "物业" in note for note in result.notes)


def test_a_record_keeps_its_label_whatever_its_text():
    texts, labels = [*TEXTS, LIFTS[0], LIFTS[0], ""], [None] * 18
    labels[0], labels[5], labels[15], labels[16], labels[17] = "车", "梯", "梯", "车", "无"
    result = leiju.classify(texts, label_column=labels).refit()
    assert compute_accuracy(list_names(result), labels) == 1
    assert sum(item.size for item in result.clusters) + result.unassigned == 18


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "no categories"),
        ({"taxonomy": []}, "no categories"),
        ({"label_column": [None] * 15}, "is empty"),
        ({"label_column": ["长" * 201] * 15}, "over 200 characters"),
        ({"taxonomy": ["停车"], "clusters": 3}, "`clusters` does not apply"),
        ({"taxonomy": ["停车"], "method": "same-issue"}, "`method` does not apply"),
        ({"label_column": ["甲"] * 15, "unit": "clause"}, "labels whole rows"),
    ],
)
def test_impossible_input_says_why(arguments, cause):
    with pytest.raises(leiju.InputError, match=cause):
        leiju.classify(TEXTS, **arguments)


def test_an_ambiguous_label_lists_its_paths(tmp_path):
    path = tmp_path / "tree.csv"
    path.write_text("一级,二级\n停车,收费\n电梯,收费\n", "utf-8")
    with pytest.raises(leiju.InputError, match=r"停车/收费.*电梯/收费"):
        leiju.classify(TEXTS, path, label_column=["收费"] + [None] * 14)


def test_row_order_does_not_matter(comments, taxonomy_file, tree_result):
    reversed_result = leiju.classify(comments[::-1], taxonomy_file)
    assert reversed_result.labels[::-1] == tree_result.labels


def test_rows_outside_the_sample_are_classified_too(comments, topics, monkeypatch):
    monkeypatch.setattr(fitting, "_MAX_UNLABELLED_ROWS", 100)
    monkeypatch.setattr(fitting, "_MAX_LABELLED_ROWS", 20)
    labels = keep_first_labels(topics, 5)
    names = list_names(leiju.classify(comments, label_column=labels))
    assert compute_accuracy(names, labels) == 1
    assert compute_accuracy(names, topics) > 0.75


def test_clauses_and_precomputed_vectors_work(comments, topics):
    names = sorted(set(topics) - {""})
    by_clause = leiju.classify(comments, names, unit="clause")
    assert max(map(len, by_clause.themes)) > 1
    vectors = np.eye(9)[[[*names, ""].index(topic) for topic in topics]]
    labels = keep_first_labels(topics, 2)
    result = leiju.classify(comments, label_column=labels, encoder=vectors)
    assert compute_accuracy(list_names(result), topics) > 0.97
    assert list_names(result.assign(["这是新的一句话"], encoder=vectors[:1])) == [topics[0]]


def test_a_saved_run_assigns_new_texts_and_reaches_an_empty_category(tree_result, tmp_path):
    tree_result.save(tmp_path / "run")
    summary = json.loads((tmp_path / "run" / "clusters.json").read_bytes())
    assert summary["classification"]["rows_to_label"]
    loaded = leiju.load(tmp_path / "run")
    assert loaded.clusters == tree_result.clusters
    predictions = loaded.assign(
        ["骑手迟到了一个小时", "你们还招聘吗，想投简历应聘", "火箭发射卫星"]
    )
    assert list_names(predictions)[:2] == ["配送慢", "招聘"]
    assert predictions.novel[2]
    loaded.export(tmp_path / "run.xlsx")
    loaded.export(tmp_path / "shared.html", share=True)


def test_probabilities_agree_with_the_scores(tree_result):
    probabilities = tree_result.compute_probabilities()
    rows = np.flatnonzero(tree_result.cluster_indices >= 0)
    is_root = [cluster.parent is None for cluster in tree_result.clusters]
    assert probabilities[rows][:, is_root].sum(1) == pytest.approx(1)
    own = probabilities[rows, tree_result.cluster_indices[rows]]
    assert np.median(abs(own - tree_result.scores[rows])) < 0.01


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(st.sampled_from([*TEXTS, "", "，"]), st.sampled_from([None, "甲", "其他"])),
        max_size=12,
    ),
    st.lists(st.sampled_from(["停车", "其他", "?", "电梯"]), min_size=1, max_size=3),
)
def test_any_small_input_gives_a_consistent_run(rows, names):
    texts, labels = zip((LIFTS[0], None), *rows, strict=True)
    result = leiju.classify(texts, names, label_column=labels)
    for revision in (result, result.refit()):
        assert {item.name for item in revision.clusters} >= {*names}
        assert all(
            name == label for name, label in zip(list_names(revision), labels, strict=True) if label
        )
        assert sum(item.size for item in revision.clusters) + revision.unassigned == len(texts)
        assert ((revision.scores >= 0) & (revision.scores <= 1)).all()
        assert len(revision.assign(["新的电梯"])) == 1
