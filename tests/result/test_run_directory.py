import csv
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import leiju
from leiju.corpus import Upload, read_corpus
from leiju.domain.settings import Settings
from leiju.pipeline.definition import create_pipeline
from leiju.result.creation import edit_saved_result, fit_result

TABLE = (
    "id,score,=head,text\n"
    "007,-5,a,=cmd|物流太慢\n"
    "110101199003071234,4,b,+物流很快<script>alert(1)</script>\n"
    "8,3,c,@味道不错的一家店真心推荐大家都来尝一尝\n"
    "9,2,d,-味道一般\n"
)


@pytest.fixture
def saved(tmp_path):
    corpus = read_corpus(Upload("a.csv", TABLE.encode()), text=["text"])
    fit_result(create_pipeline(Settings(clusters=2)), corpus).save(tmp_path / "run")
    return tmp_path / "run"


def read_assignment_rows(run_directory):
    with (run_directory / "assignments.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_assignments_open_in_excel_with_ids_unchanged_and_no_formulas(saved):
    rows = read_assignment_rows(saved)
    assert (saved / "assignments.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert list(rows[0])[:8] == [
        *["row", "cluster", "cluster_name", "score"],
        *["id", "input_score", "'=head", "text"],
    ]
    assert [row["id"] for row in rows[:2]] == ["007", "110101199003071234"]
    assert [row["text"][:2] for row in rows] == ["'=", "'+", "'@", "'-"]
    assert rows[0]["input_score"] == "-5"


def test_the_summary_follows_the_contract(saved):
    summary = json.loads((saved / "clusters.json").read_bytes())
    assert (summary["format"], summary["method"], summary["seed"]) == (1, "fusion", 0)
    assert {"leiju", "rjieba"} <= set(summary["versions"])
    assert {"id", "parent", "name", "size", "keywords", "examples"} <= set(summary["clusters"][0])


def test_markup_in_a_text_stays_text_in_the_report(saved):
    assert "<script>alert" not in (saved / "report.html").read_text(encoding="utf-8")


def test_loading_gives_the_exact_cells(saved):
    assert leiju.load(saved).corpus.table.columns["text"][0] == "=cmd|物流太慢"


def test_a_run_is_replaced_only_by_force_and_added_files_survive(saved, example_result):
    (saved / "notes.txt").write_text("mine", encoding="utf-8")
    with pytest.raises(leiju.InputError, match="force=True"):
        example_result.save(saved)
    example_result.save(saved, force=True)
    assert leiju.load(saved).labels == example_result.labels
    assert (saved / "notes.txt").read_text(encoding="utf-8") == "mine"
    assert list(saved.parent.iterdir()) == [saved]


def test_force_never_replaces_a_folder_that_is_no_run(tmp_path, example_result):
    (tmp_path / "thesis.doc").touch()
    with pytest.raises(leiju.InputError, match="not a run directory"):
        example_result.save(tmp_path, force=True)


@pytest.mark.parametrize("name", ["run", "another"])
def test_an_interrupted_write_leaves_nothing_half_done(saved, example_result, monkeypatch, name):
    def raise_interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("os.fsync", raise_interrupt)
    with pytest.raises(KeyboardInterrupt):
        example_result.save(saved.with_name(name), force=True)
    assert list(saved.parent.iterdir()) == [saved]
    assert len(leiju.load(saved)) == 4


def test_a_writer_killed_between_its_two_renames_loses_nothing(saved):
    saved.rename(saved.with_name(".run.leiju-old"))
    assert len(leiju.load(saved)) == 4


def test_edits_at_once_lose_none(tmp_path, example_result):
    example_result.save(tmp_path / "run")
    with ThreadPoolExecutor(8) as pool:
        for number in range(1, 9):
            pool.submit(
                edit_saved_result, tmp_path / "run", lambda r, n=number: r.rename(f"C{n}", f"组{n}")
            )
    assert {row["cluster_name"] for row in read_assignment_rows(tmp_path / "run")} == {
        "",
        *(f"组{number}" for number in range(1, 9)),
    }


def test_a_damaged_run_gets_a_message(saved):
    (saved / "state.npz").write_bytes((saved / "state.npz").read_bytes()[:500])
    with pytest.raises(leiju.InputError, match="damaged"):
        leiju.load(saved)


def test_a_run_of_format_1_opens_whole():
    result = leiju.load(Path(__file__).with_name("fixtures") / "format-1")
    assert result["C1"].name == "我的名字"
    assert result.undo()["C1"].name != "我的名字"
    assert result.assign(["门将扑出点球赢得足球比赛"]).labels == result.labels[:1]
    assert len(result.split("C1", 2).clusters) == len(result.clusters) + 2
