"""Runs and wiki packs in format 1 open, assign, edit and undo as in the release that wrote them."""

import json
import shutil

import pytest

import leiju
from leiju.filesystem.legacy import remove_added_columns
from tests.compatibility.snapshots import (
    FIXTURES,
    apply_edit,
    assert_matches,
    read_json,
    resolve_knowledge,
    run_cli,
    snapshot_assignment,
    snapshot_explanation,
    snapshot_result,
)

RUN_NAMES = [
    *("rows", "rows-tree", "rows-jieba", "clauses", "groups", "encoder"),
    *(
        f"{kind}-{variant}"
        for kind in ("ontology", "wiki", "entries")
        for variant in ("fusion", "improved", "published")
    ),
]


@pytest.fixture(params=RUN_NAMES)
def run_directory(request, data_directory, tmp_path):
    return shutil.copytree(data_directory / "runs" / request.param, tmp_path / request.param)


@pytest.fixture
def expected(run_directory, data_directory):
    snapshot = read_json(FIXTURES / "runs" / f"{run_directory.name}.json")
    return snapshot | {"knowledge": resolve_knowledge(snapshot["knowledge"], data_directory)}


def assert_state(result, expected_state, expected):
    assert_matches(snapshot_result(result), expected_state["result"])
    assert_assignment(result, expected_state, expected)


def assert_assignment(result, expected_state, expected):
    assignment = snapshot_assignment(result, expected["new_texts"], expected["knowledge"])
    rows = result.assign(expected["new_texts"], **expected["knowledge"]).corpus.table.rows
    assert_matches(assignment, unflag_fitting_rows(expected_state["assignment"], rows))


def unflag_fitting_rows(assignment, rows):
    """The snapshots flag each stray clause. Now none is flagged if another of its row fits."""
    records = list(zip(rows, assignment["labels"], assignment["novel"], strict=True))
    fitting_rows = {row for row, label, is_novel in records if label and not is_novel}
    return assignment | {"novel": [flag and row not in fitting_rows for row, _, flag in records]}


def test_run_opens_assigns_and_explains(run_directory, expected):
    result = leiju.load(run_directory)
    assert_state(result, expected, expected)
    for explanation in expected["explanations"]:
        actual = snapshot_explanation(result, explanation["row"], expected["clause"])
        assert_matches(actual, explanation)


def test_each_stored_edit_is_undone(run_directory, expected):
    result = leiju.load(run_directory)
    for expected_state in expected["undos"]:
        result = result.undo()
        assert_state(result, expected_state, expected)
    with pytest.raises(leiju.InputError):
        result.undo()


def omit_child_names(snapshot, parent_id):
    """Reduce the new children of `parent_id` to ids and sizes, since today's code names them."""
    rows = [line.split(" | ") for line in snapshot["clusters"]]
    clusters = [row[::2] if row[0].startswith(f"{parent_id}.") else row for row in rows]
    return {key: snapshot[key] for key in ("labels", "score_sum", "tags")} | {"clusters": clusters}


def test_further_edits_apply_and_are_undone(run_directory, expected):
    result = leiju.load(run_directory)
    for expected_state in expected["edits"]:
        edited = apply_edit(result, expected_state["edit"], expected["knowledge"])
        if expected_state["edit"][0] == "split":
            parent_id = expected_state["edit"][1]
            assert_matches(
                omit_child_names(snapshot_result(edited), parent_id),
                omit_child_names(expected_state["result"], parent_id),
            )
            assert_assignment(edited, expected_state, expected)
        else:
            assert_state(edited, expected_state, expected)
        assert_matches(snapshot_result(edited.undo()), expected["result"])


def test_saving_reproduces_stored_files(run_directory, expected, tmp_path):
    output_directory = tmp_path / "saved"
    leiju.load(run_directory).save(output_directory)
    for path in [*run_directory.glob("*.csv"), *run_directory.glob("*.ttl")]:
        content = (output_directory / path.name).read_bytes()
        content = remove_added_columns(content) if path.suffix == ".csv" else content
        assert content == path.read_bytes(), path.name
    summary = read_json(run_directory / "clusters.json")
    del summary["format"]
    assert_matches(read_json(output_directory / "clusters.json"), summary)
    assert_state(leiju.load(output_directory).undo(), expected["undos"][0], expected)


def test_cli_edits_stored_directory_in_place(run_directory, expected):
    original_names = {path.name for path in run_directory.iterdir()}
    run_cli("edit", run_directory, "undo")
    assert_state(leiju.load(run_directory), expected["undos"][0], expected)
    assert {path.name for path in run_directory.iterdir()} >= original_names


@pytest.mark.parametrize("name", ["rows-tree", "clauses"])
def test_an_edit_makes_no_backup_of_unmodified_files(name, data_directory, tmp_path):
    directory = shutil.copytree(data_directory / "runs" / name, tmp_path / name)
    visible_names = {path.name for path in directory.glob("[!.]*")}
    run_cli("edit", directory, "rename", "C1", "甲")
    assert {path.name for path in directory.glob("[!.]*")} == visible_names


def test_pack_resolves_texts(data_directory):
    for text, explanation in read_json(FIXTURES / "pack.json").items():
        output = run_cli("wiki", "explain", data_directory / "knowledge/pack", text, "--json")
        assert_matches(json.loads(output), explanation)


@pytest.mark.parametrize(
    ("actual", "snapshot"),
    [({}, {"a": None}), ([1, 2], [1]), ({"a": [0.5]}, {"a": [0.51]}), ("C1", "C2")],
)
def test_comparison_detects_difference(actual, snapshot):
    with pytest.raises(AssertionError):
        assert_matches(actual, snapshot)


def test_a_batch_is_appended_and_the_stored_edits_are_still_undone(run_directory, expected):
    run, texts = leiju.load(run_directory), expected["new_texts"]
    result = run.append_records(texts, **expected["knowledge"])
    result.save(run_directory.with_name("appended"))
    result = leiju.load(run_directory.with_name("appended"))
    assert result.row_count == run.row_count + len(texts)
    assert result.assign(texts, **expected["knowledge"]).labels == result.labels[len(run) :]
    while True:
        assert result.labels[: len(run)] == run.labels
        assert [result[item.id].name for item in run.clusters] == [c.name for c in run.clusters]
        if not run.history:
            break
        run, result = run.undo(), result.undo()
