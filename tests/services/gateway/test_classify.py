"""Classifying gives the same result through Python, the command line and REST."""

import pytest
from click.testing import CliRunner

import leiju
from leiju_services.cli import app


def run_cli(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_every_interface_gives_the_same_classification(harness, comments, example_file, tmp_path):
    taxonomy = example_file.with_name("categories.csv")
    expected = leiju.classify(comments, taxonomy)
    assert harness.client.classify(comments, taxonomy).labels == expected.labels
    for name, flags in {"local": [], "remote": ["--server", harness.url]}.items():
        arguments = ["--taxonomy", taxonomy, "--out", tmp_path / name, *flags]
        assert "Empty categories: '招聘'" in run_cli("classify", example_file, *arguments).stdout
        assert leiju.load(tmp_path / name).labels == expected.labels
    run_cli("edit", tmp_path / "local", "move", 1, 2, "C1")
    run_cli("edit", tmp_path / "local", "refit")
    assert leiju.load(tmp_path / "local").labels == expected.move([1, 2], "C1").refit().labels


def test_the_client_sends_labels(harness, comments, topics):
    labels = [*topics[:60], *[None] * (len(topics) - 60)]
    result = harness.client.classify(comments, ["招聘"], label_column=labels)
    assert result.labels == leiju.classify(comments, ["招聘"], label_column=labels).labels


def test_a_job_reports_its_accuracy_and_learns_from_moves(harness, http, example_file):
    job_id = harness.client.wait(harness.client.submit_file(example_file, label_column="topic")).id
    run = harness.client.run(job_id)
    assert run.summary().classification.accuracy > 0.85
    run.move([1, (2, None)], "C1")
    assert run.refit().edits == ["move 1,2 C1", "refit"]
    assert run.why(2).cluster == "C1"
    edit = {"action": "move", "row": 1, "rows": [2], "cluster": "C1"}
    assert http.post(f"/v1/jobs/{job_id}/edits", json=edit).status_code == 422


def test_categories_are_required(harness, example_file, tmp_path):
    outcome = run_cli("classify", example_file, "--out", tmp_path / "run")
    assert outcome.exit_code == 2
    assert "Give --taxonomy, --label-column or both" in outcome.stderr
    with pytest.raises(leiju.InputError, match="no categories"):
        harness.client.classify(["电梯"])
