from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import leiju
from leiju.result.creation import deserialize_result
from leiju.storage.run_files import render_run_files

SPORTS = {"足球": ["射门", "点球", "角球", "任意球"], "篮球": ["扣篮", "篮板", "盖帽", "罚篮"]}


@pytest.fixture(scope="module")
def tree(comments):
    return leiju.cluster(comments, [4, 2]).split("C1.1", 2).merge("C4.1", "C4.2")


def list_members(result, cluster_id):
    return [row for row, label in enumerate(result.labels) if label == cluster_id]


def test_a_split_leaves_the_others_alone():
    sports = [
        f"{sport}比赛{a}{b}" for sport, acts in SPORTS.items() for a, b in product(acts, acts)
    ]
    money = [a + b for a, b in product(["股票", "基金", "大盘", "股市"], ["股价涨", "股价跌"])]
    before = leiju.cluster([*sports, *money], 3).merge("C1", "C2").rename("C3", "财经")
    after = before.rename("C1", "体育").split("C1", 2)
    assert (after["C3"], list_members(after, "C3")) == (before["C3"], list_members(before, "C3"))
    assert after["C1"].name == "体育"
    assert sorted([list_members(after, "C1.1"), list_members(after, "C1.2")]) == [
        list(range(16)),
        list(range(16, 32)),
    ]
    assert after.assign(["他在篮球比赛里连续扣篮"]).labels == [after.labels[16]]


def test_a_merge_keeps_the_first_id_and_a_given_name(example_result):
    merged = example_result.rename("C5", "售后").merge("C2", "C5")
    assert merged["C2"].name == "售后"
    assert list_members(merged, "C2") == sorted(
        list_members(example_result, "C2") + list_members(example_result, "C5")
    )
    assert merged["C6"] == example_result["C6"]
    assert "C5" not in merged.labels


def test_merged_parents_pool_their_children(tree):
    merged = tree.merge("C2", "C3")
    assert list_members(merged, "C2.3") == list_members(tree, "C3.1")
    assert merged["C2"].size == tree["C2"].size + tree["C3"].size


def test_a_move_takes_the_copies(comments):
    result = leiju.cluster([*comments, comments[0]], 8)
    target = next(item.id for item in result.clusters if item.id != result.labels[0])
    moved = result.move(1, target)
    assert moved.labels[0] == moved.labels[-1] == target
    assert moved[target].size == result[target].size + 2
    assert moved.assign(comments[:1]).labels == [target]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda r: r.rename("C99", "x"), "no cluster 'C99'"),
        (lambda r: r.rename("C1", " "), "from 1 to"),
        (lambda r: r.rename("C1", r["C2"].name), "already named"),
        (lambda r: r.merge("C1", "C1"), "two different"),
        (lambda r: r.merge("C1", "C1.2"), "already part of"),
        (lambda r: r.move(1, "C1"), "C1.1, C1.2"),
        (lambda r: r.move(999, "C1.2"), "no row 999"),
        (lambda r: r.split("C1.2", 500), "500 clusters were asked for"),
        (lambda r: r.rename("C2.1", "我的").split("C2", 3), "lose the name"),
        (lambda r: r.undo().undo().undo(), "no edit to undo"),
    ],
)
def test_an_impossible_edit_says_why(tree, edit, cause):
    with pytest.raises(leiju.InputError, match=cause):
        edit(tree)


@given(st.data())
def test_any_edits_keep_a_sound_tree_and_can_be_undone(tree, data):
    revisions = [tree]
    for _ in range(5):
        result = revisions[-1]
        one, other = (data.draw(st.sampled_from(result.clusters)).id for _ in range(2))
        edits = [
            ("rename", one, data.draw(st.sampled_from(["甲", "乙"]))),
            ("merge", one, other),
            ("split", one, 2),
            ("move", data.draw(st.integers(1, len(result))), one),
        ]
        name, *arguments = data.draw(st.sampled_from(edits))
        try:
            revisions.append(getattr(result, name)(*arguments))
        except leiju.InputError:
            continue
        assert_sound(revisions[-1])
    result = deserialize_result(render_run_files(revisions.pop())["state.npz"])
    for earlier in reversed(revisions):
        result = result.undo()
        assert (result.clusters, result.labels) == (earlier.clusters, earlier.labels)
        assert result.scores.tolist() == earlier.scores.tolist()
        assert result.runner_up_indices.tolist() == earlier.runner_up_indices.tolist()


def assert_sound(result):
    counts = Counter(filter(None, result.labels))
    parents = {item.parent for item in result.clusters} - {None}
    assert parents | set(counts) == {item.id for item in result.clusters}
    assert not parents & set(counts)
    for cluster in result.clusters:
        assert cluster.size == sum(
            n for leaf, n in counts.items() if result[leaf].is_in_subtree(cluster.id)
        )
    assert len({(item.parent, item.name) for item in result.clusters}) == len(result.clusters)
    assert result.assign(["配送太慢，等了很久"]).labels[0] in counts
