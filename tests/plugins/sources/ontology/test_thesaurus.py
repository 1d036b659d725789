"""The thesaurus as an ontology, and the export of any ontology as SKOS."""

import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from leiju.knowledge.ontology.thesaurus import convert_thesaurus
from leiju.knowledge.thesaurus import Thesaurus
from leiju_plugins.sources.ontology.skos import render_skos
from leiju_services.cli import app
from tests.ontologies import PAPER, build_outline, list_term_senses, open_ontology_content

names = st.text('甲乙丙"\\<', min_size=1, max_size=2).map("类{}".format)
words = st.lists(st.text("东南西北", min_size=1, max_size=2), min_size=1, max_size=4)


def run_command(*arguments):
    return CliRunner().invoke(app, ["ontology", *map(str, arguments)])


@given(st.dictionaries(st.tuples(names, st.just("综合") | names), words, min_size=1, max_size=6))
def test_each_sense_survives_conversion_and_export(word_lists):
    word_lists |= {("体育", "综合"): ["比赛"], ("教育", "综合"): ["学校"]}
    paths = ["/".join(key) for key in word_lists]
    ontology = convert_thesaurus(Thesaurus(paths, list(map(" ".join, word_lists.values()))))
    exported = open_ontology_content(render_skos(ontology, "zh"))
    assert build_outline(exported) == {path for path in build_outline(ontology) if path[-1] != "*"}
    for word in set().union(*word_lists.values()):
        expected = {
            path.removesuffix("/综合")
            for path, word_list in zip(paths, word_lists.values(), strict=True)
            if word in word_list
        }
        assert set(list_term_senses(ontology, word)) == {f"{path}/{word}" for path in expected}
        assert set(list_term_senses(exported, word)) == expected


def test_inspect_and_similarity_default_to_the_thesaurus():
    report = json.loads(run_command("inspect", "--json", "--under", "体育/足球").stdout)
    assert (report["format"], report["depth"]) == ("thesaurus", 3)
    assert "英超" in report["tree"]["individual_names"]
    assert "\n  体育 (" in run_command("inspect").stdout
    assert run_command("similarity", "足球", "篮球").stdout == "0.7500\n"
    assert "生鲜食品/水果" in run_command("inspect", "--under", "苹果").stderr


def test_the_users_words_are_inspected_and_exported(tmp_path):
    (words_path := tmp_path / "words.txt").write_text("本店/会员: 小橙盒\n", "utf-8")
    assert (
        "小橙盒" in run_command("inspect", "--thesaurus", words_path, "--under", "本店/会员").stdout
    )
    output_path = tmp_path / "thesaurus.ttl"
    assert run_command("export", "--thesaurus", words_path, "--out", output_path).exit_code == 0
    assert 'skos:altLabel "小橙盒"@zh' in output_path.read_text("utf-8")


def test_a_file_is_exported_with_its_relations_and_no_output_is_replaced(tmp_path):
    (path := tmp_path / "paper.ttl").write_text(PAPER, "utf-8")
    exported = open_ontology_content(run_command("export", path).stdout)
    assert list_term_senses(exported, "西红柿炒蛋") == ["菜肴"]
    assert exported.statistics["relations"] == 1
    assert run_command("export", path, "--out", path).exit_code == 2
    assert path.read_text("utf-8") == PAPER
    assert run_command("export", path, "--out", path, "--force").exit_code == 0
    assert "skos:Concept" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["inspect", "--thesaurus", "none"], "or neither"),
        (["export", "a.ttl", "--thesaurus", "words.txt"], "or neither"),
        (["similarity", "足球"], "two concepts"),
    ],
)
def test_conflicting_or_missing_arguments_are_bad_input(arguments, cause):
    result = run_command(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr
