import numpy as np

import leiju
from leiju.corpus import from_texts
from leiju.result.assign import Assigner
from tests.reviews import generate_reviews


def test_a_loaded_run_gives_its_own_texts_their_clusters(example_result, comments, tmp_path):
    example_result.save(tmp_path / "run")
    assert leiju.load(tmp_path / "run").assign(comments).labels == example_result.labels


def test_the_saved_model_mostly_agrees_without_the_lookup(example_result, comments):
    anew = Assigner(example_result).assign(from_texts(comments), lookup=False)
    assert np.mean(anew.cluster_indices == example_result.cluster_indices) > 0.9


def test_new_texts_join_their_theme_or_are_flagged(example_result):
    assigned = example_result.assign(["申请退款客服一直不理人", "量子纠缠与黑洞辐射", "", "。。"])
    assert "客服" in assigned[assigned.labels[0]].keywords
    assert assigned.novel == [False, True, False, False]
    assert assigned.reasons[2:] == ["empty text", "no usable words"]


def test_new_texts_follow_a_merge(example_result):
    text = ["申请退款客服一直不理人"]
    [old] = example_result.assign(text).labels
    other = "C1" if old != "C1" else "C2"
    assert example_result.merge(other, old).assign(text).labels == [other]


def test_no_texts_give_no_rows(example_result):
    assert example_result.assign([]).labels == []


def test_a_frame_has_numbers_and_gaps(example_result):
    frame = example_result.to_pandas()
    assert frame["row"].tolist() == list(range(1, len(example_result) + 1))
    assert frame["cluster"].isna().sum() == frame["score"].isna().sum() == 2


def test_a_stray_clause_does_not_flag_a_row_that_has_a_theme():
    run = leiju.cluster(generate_reviews(150), 3, unit="clause")
    clause, stray_clause = run["C1"].examples[0], "央行宣布降低存款准备金率"
    assert run.assign([f"{clause}。{stray_clause}", stray_clause]).novel == [False, False, True]


def test_each_assigned_row_has_the_name_of_every_level(comments):
    run = leiju.cluster(comments, [3, 2]).rename("C1", "甲类")
    for frame in (run.to_pandas(), run.assign([text + "了" for text in comments]).to_pandas()):
        frame = frame.dropna(subset="cluster")
        assert frame["level_1_name"].tolist() == [run[id_].name for id_ in frame["level_1"]]
        assert frame["level_2_name"].tolist() == frame["cluster_name"].tolist()
        assert "甲类" in set(frame["level_1_name"])
