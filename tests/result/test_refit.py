"""Moving several rows, and learning from moves."""

import numpy as np
import pytest

import leiju

COUPON_TEXT = "新人优惠券怎么用不了"


@pytest.fixture(scope="module", params=["clustered", "classified"])
def result(request, example_result, comments, topics):
    if request.param == "clustered":
        return example_result
    return leiju.classify(comments, [*sorted(set(topics) - {""}), "招聘"])


def find_rows(result, word):
    return [row for row, text in enumerate(result.corpus.texts, 1) if word in text]


def assert_same_run(first, second):
    assert (first.clusters, first.labels) == (second.clusters, second.labels)
    assert np.array_equal(first.scores, second.scores)
    assert first.classification is second.classification


def test_a_refit_keeps_names_and_moves_and_similar_rows_follow(result, tmp_path):
    rows = find_rows(result, "券")
    target = result.labels[find_rows(result, "闪退")[0] - 1]
    edited = result.rename(target, "技术与活动").move(rows[::3], target)
    edited.refit().save(tmp_path / "run")
    refitted = leiju.load(tmp_path / "run")
    assert {c.id: c.name for c in refitted.clusters} == {c.id: c.name for c in edited.clusters}
    assert all(refitted.why(row).moved and refitted.labels[row - 1] == target for row in rows[::3])
    assert np.mean([refitted.labels[row - 1] == target for row in rows]) > 0.75
    others = [row for row in range(len(result)) if result.labels[row] != result.labels[rows[0] - 1]]
    assert np.mean([refitted.labels[row] == result.labels[row] for row in others]) > 0.9
    assert edited.assign([COUPON_TEXT]).labels != [target]
    assert refitted.assign([COUPON_TEXT]).labels == [target]
    assert refitted.undo().assign([COUPON_TEXT]).labels != [target]
    assert_same_run(edited.refit().undo(), edited)


def test_several_rows_move_as_one_edit(result):
    moved = result.move([1, 2, (3, None), *range(10, 20)], "C5")
    assert [record.edit for record in moved.history] == ["move 1,2,3,10,11,… C5"]
    assert {moved.labels[row - 1] for row in (1, 2, 3, 19)} == {"C5"}
    assert moved.why(19).moved
    assert_same_run(moved.undo(), result)
    with pytest.raises(leiju.InputError, match="no row 999"):
        result.move([1, 999], "C5")


def test_a_split_replaces_a_move_as_the_reason(result):
    moved = result.move(1, "C1").move(2, "C2")
    split = moved.split("C1", 2)
    assert (split.why(1).moved, split.why(2).moved) == (False, True)
    assert split.undo().why(1).moved
    assert split.refit().labels[0].startswith("C1.")


def test_edits_and_appending_keep_a_classification_usable(comments, example_file):
    result = leiju.classify(comments[:250], example_file.with_name("categories.csv"))
    ids = {cluster.name: cluster.id for cluster in result.clusters}
    moved = result.move(1, ids["招聘"]).move(2, ids["商品"])
    assert moved.refit().labels[:2] == [ids["招聘"], ids["商品"]]
    assert moved.move(1, ids["口味"])[ids["招聘"]].size == 0
    merged = result.merge(ids["口味"], ids["新鲜度"], ids["招聘"])
    assert not {"新鲜度", "招聘"} & {cluster.name for cluster in merged.clusters}
    assert merged.assign(["牛奶过期变质了"]).labels == [ids["口味"]]
    appended = merged.refit().append_records(comments[250:])
    assert appended.refit().assign(["牛奶过期变质了"]).labels == [ids["口味"]]
    assert appended.undo().undo()[ids["招聘"]].size == 0
    with pytest.raises(leiju.InputError, match="no rows to split"):
        result.split(ids["招聘"], 2)


def test_a_refit_needs_moves_and_a_model(example_result, comments):
    with pytest.raises(leiju.InputError, match="Move some rows"):
        example_result.refit()
    with pytest.raises(leiju.InputError, match="same-issue has no model"):
        leiju.cluster(comments, method="same-issue").refit()


def test_an_appended_batch_keeps_its_labels_and_brings_candidates(comments, topics):
    result = leiju.classify(comments, label_column=topics)
    subjects = ["火箭发射", "卫星入轨", "飞船对接", "探测器着陆", "航天员出舱"]
    news = [f"第{number}次{subject}任务成功" for subject in subjects for number in "一二三四五六"]
    labels = ["口味", "天文", *[None] * len(news)]
    appended = result.append_records(["骑手迟到了", "骑手又迟到", *news], label_column=labels)
    first_row = len(comments) + 1
    assert (appended.why(first_row).cluster_name, appended.why(first_row).labelled) == (
        "口味",
        True,
    )
    assert appended.refit().why(first_row).cluster_name == "口味"
    assert any("天文" in note for note in appended.notes)
    assert appended[appended.labels[-1]].origin == "candidate"
    assert appended.assign(["第七次火箭发射任务成功"]).labels[0] in appended.labels[-len(news) :]
