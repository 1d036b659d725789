import json

import pytest
from click.testing import CliRunner

from leiju.cache import get_cache_directory
from leiju_plugins.sources.ontology import files
from leiju_services.cli import app
from tests.ontologies import COOKING, PAPER, build_outline, open_ontology_content


@pytest.fixture
def run_command(tmp_path):
    (file := tmp_path / "paper.ttl").write_text(PAPER, "utf-8")
    return lambda subcommand, *arguments: CliRunner().invoke(
        app, ["ontology", subcommand, str(file), *arguments]
    )


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("食材", "餐馆", "0.6667"),
        ("食材", "菜肴", "0.8333"),
        ("食材", "禽肉", "0.8611"),
        ("食材", "肉食", "0.9167"),
        ("肉食", "禽肉", "0.9444"),
        ("西红柿炒蛋", "菜肴", "1.0000"),
    ],
)
def test_similarity_prints_the_papers_figures(run_command, first, second, expected):
    assert run_command("similarity", first, second).stdout == f"{expected}\n"


def test_an_unknown_concept_is_bad_input(run_command):
    result = run_command("similarity", "食材", "火星")
    assert result.exit_code == 2
    assert "no concept named '火星'" in result.stderr


def test_inspect_counts_and_shows_the_tree(run_command):
    assert "  食材 (2 concepts, 1 individuals)\n" in run_command("inspect").stdout
    assert run_command("inspect").stdout == run_command("inspect", "--under", "(root)").stdout
    report = json.loads(run_command("inspect", "--json", "--under", "肉食").stdout)
    assert (report["concepts"], report["individuals"], report["depth"]) == (5, 2, 4)
    assert [child["name"] for child in report["tree"]["children"]] == ["禽肉"]


def test_a_missing_file_is_bad_input(tmp_path):
    result = CliRunner().invoke(app, ["ontology", "inspect", str(tmp_path / "none.ttl")])
    assert result.exit_code == 2
    assert "none.ttl" in result.stderr


def test_content_is_compiled_once_and_a_corrupt_cache_is_rebuilt(monkeypatch):
    first = open_ontology_content(COOKING.read_bytes())
    with monkeypatch.context() as patch:
        files._load_memoized_ontology.cache_clear()
        patch.setattr(files, "_compile_file", None)
        assert build_outline(
            open_ontology_content(COOKING.read_bytes(), "renamed.owl")
        ) == build_outline(first)
    (cache_path,) = get_cache_directory("ontologies").glob(f"{first.fingerprint}*.npz")
    cache_path.write_bytes(truncated := cache_path.read_bytes()[:500])
    files._load_memoized_ontology.cache_clear()
    assert build_outline(open_ontology_content(COOKING.read_bytes())) == build_outline(first)
    assert cache_path.read_bytes() != truncated
