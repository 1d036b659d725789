import csv
import json
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import leiju
from leiju import InputError
from leiju.corpus import from_texts
from leiju.domain.settings import Settings
from leiju.pipeline.definition import create_pipeline
from leiju.pipeline.plans import plan_fit
from leiju.pipeline.units import clause as clause_unit
from leiju.result.evaluation import evaluate_run
from leiju.serialization import deserialize_value, serialize_value
from tests.reviews import FILLER, HOT, SLOW, TASTE, THEMES, find_rows_with, generate_reviews

TEXTS = generate_reviews()


@pytest.fixture(scope="module")
def result():
    return leiju.cluster(TEXTS, 3, unit="clause")


def find_theme(result, clause):
    return result[result.labels[result.corpus.texts.index(clause)]]


def test_a_theme_counts_each_row_that_mentions_it_once(result):
    assert result.row_count == len(TEXTS) < len(result)
    for theme in THEMES:
        cluster = find_theme(result, theme[0])
        rows = {row for row, ids in enumerate(result.themes, 1) if cluster.id in ids}
        assert rows == find_rows_with(theme, TEXTS)
        assert cluster.size == len(rows)
        assert set(cluster.examples) <= set(theme)
    sizes = [cluster.size for cluster in result.clusters]
    assert sizes == sorted(sizes, reverse=True)


def test_filler_is_no_theme_and_leaves_its_row_assigned(result):
    reasons = dict(zip(result.corpus.texts, result.reasons, strict=True))
    assert {reasons[clause] for clause in FILLER} == {"filler"}
    assert result.unassigned == 0
    more = leiju.cluster([*TEXTS, "差评，真心失望", ""], 3, unit="clause")
    assert more.unassigned_counts == {"filler": 1, "empty text": 1}


def test_affirmed_and_negated_mentions_are_counted_and_quoted_apart(result):
    mentions = find_theme(result, HOT[0]).mentions
    negated = ["机身不怎么发热", "机身没有发热"]
    assert mentions["negated"] == mentions["praise"] == len(find_rows_with(negated, TEXTS))
    assert mentions["affirmed"] == len(find_rows_with(set(HOT) - set(negated), TEXTS))
    assert set() < set(mentions["negated_quotes"]) <= set(negated)
    assert set() < set(mentions["affirmed_quotes"]) <= set(HOT) - set(negated)


def test_a_complaint_is_not_named_by_praise():
    said = [f"{dish}没有{other}好吃" for dish in "面饭粥饼" for other in ("以前", "店里", "别家")]
    [theme] = leiju.cluster(said, 1, unit="clause").clusters
    assert "好吃" not in [theme.name, *theme.name.split("、"), *theme.keywords]


def test_a_heading_places_its_answer_but_names_nothing():
    camera, battery = ["很好", "拍照清晰", "夜景拍照不错"], ["不错", "电池耐用", "电池续航一天"]
    texts = [f"拍照效果：{a}待机时间：{b}" for a in camera for b in battery]
    result = leiju.cluster(texts, 2, unit="clause")
    assert [cluster.size for cluster in result.clusters] == [len(texts)] * 2
    assert find_theme(result, "拍照效果：很好") is find_theme(result, "拍照效果：拍照清晰")
    assert not any(h in c.name for c in result.clusters for h in ("拍照效果", "待机时间"))


@given(st.lists(st.tuples(st.sampled_from("msvu"), st.integers(0, 99)), max_size=4))
def test_sizes_stay_distinct_rows_through_edits(result, edits):
    for kind, pick in edits:
        ids = sorted(set(filter(None, result.labels)))
        one, other = ids[pick % len(ids)], ids[pick // 7 % len(ids)]
        if kind == "m" and one != other:
            result = result.merge(one, other)
        elif kind == "s" and len(result[one].examples) > 3 and "." not in one:
            result = result.split(one, 2)
        elif kind == "v":
            result = result.move(pick + 1, one, clause=1)
        elif kind == "u" and result.history:
            result = result.undo()
    for cluster in result.clusters:
        holds = [
            any(result[item].is_in_subtree(cluster.id) for item in ids) for ids in result.themes
        ]
        assert cluster.size == sum(holds)
        assert cluster.size <= cluster.mentions["affirmed"] + cluster.mentions["negated"]


def test_moving_a_row_asks_which_clause(result):
    with pytest.raises(InputError, match="Choose a clause of row 1 with `clause`: 1 "):
        result.move(1, "C1")
    filler = len(TEXTS[0].split("，"))
    moved = result.move(1, "C1", filler).why(1, filler)
    assert (moved.cluster, moved.moved) == ("C1", True)


def test_a_new_row_gives_its_clauses(result):
    placed = result.assign(["机身并不发热，等了三个小时，差评", ""])
    assert placed.corpus.table.rows == [1, 1, 1, 2]
    assert placed.themes == [[find_theme(result, HOT[0]).id, find_theme(result, SLOW[0]).id], []]
    assert placed.columns["polarity"][:2] == ["negated", "affirmed"]
    assert result.assign(TEXTS).labels == result.labels


def test_seeds_name_themes():
    result = leiju.cluster(TEXTS, 3, unit="clause", seeds={"口味": ["味道", "难吃"]})
    assert find_theme(result, TASTE[0]).name == "口味"


def test_evaluate_scores_rows(result):
    assert evaluate_run(result, "text")["records"] == len(TEXTS)


def test_row_order_shards_and_packing_change_nothing(result):
    pipeline = create_pipeline(Settings(clusters=3, unit="clause"))
    artifacts = {"corpus": from_texts(random.Random(1).sample(TEXTS, len(TEXTS)))}
    for step in plan_fit(pipeline, 20):
        for shard in range(step.count_tasks(artifacts)):
            outputs = step.execute_task(artifacts, shard)
            artifacts |= (
                outputs if "run" in outputs else deserialize_value(serialize_value(outputs))
            )
    assert artifacts["run"].clusters == result.clusters


def test_the_folder_has_a_line_for_each_clause_and_reopens(result, tmp_path):
    result.save(tmp_path / "run")
    with (tmp_path / "run/assignments.csv").open(encoding="utf-8-sig", newline="") as file:
        lines = [line for line in csv.DictReader(file) if line["row"] == "1"]
    assert [line["clause"] for line in lines] == TEXTS[0].split("，")
    assert {line["text"] for line in lines} == {TEXTS[0]}
    summary = json.loads((tmp_path / "run/clusters.json").read_bytes())
    assert (summary["records"], summary["clauses"]) == (len(TEXTS), len(result))
    reopened = leiju.load(tmp_path / "run")
    assert (reopened.clusters, reopened.corpus) == (result.clusters, result.corpus)


def test_a_long_cell_is_written_in_full_once(tmp_path):
    article = "，".join(TEXTS[:40])
    leiju.cluster([article, *TEXTS], 3, unit="clause").save(tmp_path / "run")
    with (tmp_path / "run/assignments.csv").open(encoding="utf-8-sig", newline="") as file:
        first, *others = (line["text"] for line in csv.DictReader(file) if line["row"] == "1")
    assert (first, set(others)) == (article, {article[:19] + "…"})
    assert leiju.load(tmp_path / "run").corpus.table.columns["text"][1] == article


def test_whole_rows_suggest_clauses_only_when_mixed(example_result):
    assert any("several themes" in note for note in leiju.cluster(TEXTS, 3).notes)
    assert not any("several themes" in note for note in example_result.notes)


def test_what_cannot_work_is_refused(monkeypatch):
    with pytest.raises(InputError, match="whole rows"):
        leiju.cluster(TEXTS, unit="clause", encoder=np.ones((len(TEXTS), 4)))
    with pytest.raises(InputError, match="No clause says"):
        leiju.cluster(FILLER, unit="clause")
    monkeypatch.setattr(clause_unit, "MAX_CLAUSES", 10)
    with pytest.raises(InputError, match="Select fewer rows"):
        leiju.cluster(TEXTS, unit="clause")


@pytest.mark.parametrize("texts", [["股市大涨"], ["球队赢了，股市跌了", "猫"], ["太慢了"] * 9])
def test_tiny_input_gives_a_result(texts):
    assert all(leiju.cluster(texts, unit="clause").themes)
