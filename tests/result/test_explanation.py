import json
from dataclasses import asdict, replace

import pytest

import leiju
from leiju import InputError
from leiju.corpus import read_corpus
from leiju.domain.settings import Settings
from leiju.pipeline.definition import create_pipeline
from leiju.result.creation import fit_result

PHONES = ["今天手机电池发热", "手机电池不耐用", "iphone电池鼓包", "iphone手机发热"] * 3
FOOD = ["今天米饭不好吃", "面条不好吃太咸", "米饭太咸", "面条米饭都凉了"] * 3


def test_a_row_gets_its_score_runner_up_and_words_as_they_were_written():
    result = leiju.cluster(["今天iPhone手機電池發熱", *PHONES, *FOOD], 2)
    why = result.why(1)
    assert (why.cluster, why.score) == (result.labels[0], result.scores[0])
    assert why.runner_up == result.labels[-1] != why.cluster
    assert {"iPhone", "發熱"} <= set(why.words)
    assert "今天" not in why.words
    assert json.loads(json.dumps(asdict(why)))["text"] == "今天iPhone手機電池發熱"


def test_a_word_of_another_cluster_counts_for_the_runner_up():
    why = leiju.cluster(["iphone手机电池发热鼓包，米饭", *PHONES, *FOOD], 2).why(1)
    assert why.runner_up_words == ("米饭",)


def test_a_negated_word_keeps_its_negation_and_a_stop_word_decides_nothing():
    why = leiju.cluster(["米饭面条不是很好吃", *PHONES, *FOOD], 2, stop_words=["米饭"]).why(1)
    assert set(why.words) == {"面条", "不是很好吃"}


def test_a_word_that_no_other_text_has_decides_only_through_its_concept():
    texts = ["手机蓝屏", *PHONES, *FOOD]
    assert leiju.cluster(texts, 2, thesaurus="none").why(1).words == ("手机",)
    assert leiju.cluster(texts, 2).why(1).words == ("手机", "蓝屏")


def test_an_unassigned_row_gets_its_reason():
    why = leiju.cluster(["。。。", *PHONES], 1).why(1)
    assert (why.cluster, why.score, why.words, why.reason) == (None, None, (), "no usable words")


def test_a_moved_row_and_its_copies_say_so_until_the_move_is_undone():
    result = leiju.cluster([*PHONES, *FOOD], 2)
    moved = result.move(1, result.labels[-1])
    assert [moved.why(row).moved for row in (1, 2, 5)] == [True, False, True]
    assert moved.undo().why(1) == result.why(1)


def test_what_the_method_found_is_the_evidence(example_result):
    result = replace(
        example_result, columns={"concepts": ["包装", *[""] * (len(example_result) - 1)]}
    )
    assert (result.why(1).evidence, result.why(2).evidence) == ({"concepts": "包装"}, {})


def test_rows_are_known_by_their_number_in_the_file(example_file):
    corpus = read_corpus(example_file, where=[("channel", "App")])
    result = fit_result(create_pipeline(Settings(clusters=3)), corpus)
    assert result.why(corpus.table.rows[4]).text == corpus.texts[4]
    with pytest.raises(InputError, match="no row 1"):
        result.why(1)


def test_a_saved_run_gives_the_same_answers(example_result, tmp_path):
    example_result.save(tmp_path / "run")
    assert leiju.load(tmp_path / "run").why(7) == example_result.why(7)
