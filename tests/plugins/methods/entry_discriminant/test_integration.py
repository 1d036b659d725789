"""Integration with wiki packs, ontologies, edits and workers."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import leiju
from leiju_services.cli import app
from tests.harness.services import ServiceHarness

EXAMPLE = Path(__file__).parents[4] / "examples" / "entries"
ENTRIES = EXAMPLE / "entries.jsonl"
PAGES = Path(__file__).parents[2] / "sources" / "entries" / "mediawiki_pages.xml"
FLAGS = [EXAMPLE / "terms.csv", "--method", "entry-discriminant", "--entries", ENTRIES]
FLAGS += ["--set", "classes=class"]


def run_command(*arguments):
    process = CliRunner().invoke(app, list(map(str, arguments)))
    assert process.exit_code == 0, process.output
    return process.output


@pytest.fixture(scope="module")
def run_directory(tmp_path_factory):
    run_directory = tmp_path_factory.mktemp("entries") / "run"
    run_command("cluster", *FLAGS, "--out", run_directory)
    return run_directory


def test_a_wiki_pack_gives_leads_for_the_terms_that_the_entries_lack(tmp_path):
    pack = tmp_path / "pack"
    run_command("wiki", "import", PAGES, "--out", pack, "--workers", 1)
    terms = ["蘋果", "小米", "microsoft", "谷歌", "二胡"]
    wiki_result = leiju.cluster(terms, method="entry-discriminant", wiki=pack)
    assert wiki_result.columns["entry_title"] == ["苹果公司", "小米公司", "微軟", "谷歌", ""]
    combined_result = leiju.cluster(terms, method="entry-discriminant", wiki=pack, entries=ENTRIES)
    assert combined_result.columns["entry_title"] == [
        "苹果（公司）",
        "小米公司",
        "微軟",
        "谷歌",
        "二胡",
    ]


def test_the_draft_loads_as_an_ontology(run_directory):
    output = run_command("ontology", "inspect", run_directory / "draft.ttl")
    assert "水果 (9 concepts)" in output
    assert "箜篌" in output


def test_knowledge_that_it_cannot_use_is_refused(run_directory):
    knowledge = {"entries": ENTRIES, "ontology": run_directory / "draft.ttl"}
    with pytest.raises(leiju.InputError, match="no other knowledge"):
        leiju.cluster(["梨", "桃"], method="entry-discriminant", **knowledge)


def test_the_draft_drives_ontology_layered(run_directory):
    texts = ["买了一斤荔枝", "芒果降价", "今年葡萄丰收", "孩子在学二胡", "想换吉他", "唢呐太响"]
    labels = leiju.cluster(
        texts, 2, method="ontology-layered", ontology=run_directory / "draft.ttl"
    ).labels
    assert len(set(labels[:3])) == len(set(labels[3:])) == 1
    assert labels[0] != labels[3]


def test_the_draft_follows_edits(run_directory):
    draft = leiju.load(run_directory).rename("C4", "飞禽").move(1, "C4").files["draft.ttl"]
    assert 'rdfs:label "飞禽"' in draft
    assert 'rdfs:label "苹果" ;\n    rdfs:subClassOf :C4' in draft


def test_a_split_ignores_known_labels(tmp_path):
    terms = tmp_path / "terms.csv"
    terms.write_text("term,class\n梨,甲\n桃,甲\n二胡,甲\n吉他,甲\n火星,乙\n", "utf-8")
    run_command("cluster", terms, *FLAGS[1:], "--out", tmp_path / "run")
    labels = leiju.load(tmp_path / "run").split("C1", 2, entries=ENTRIES).labels
    assert labels[0] == labels[1] != labels[2] == labels[3]


def test_new_terms_are_assigned_by_their_entries(run_directory):
    result = leiju.load(run_directory)
    predictions = result.assign(["仙鹤", "竹笛", "箜篌", "编钟"], entries=ENTRIES)
    labels = dict(zip(result.corpus.texts, result.labels, strict=True))
    assert predictions.labels == [labels["白鹭"], labels["笛子"], None, None]


def test_seeds_name_a_class():
    terms = ["梨", "桃", "荔枝", "二胡", "吉他", "琵琶"]
    settings = {"method": "entry-discriminant", "entries": ENTRIES, "seeds": {"乐器": ["二胡"]}}
    result = leiju.cluster(terms, 2, **settings)
    assert [result[labels].name == "乐器" for labels in result.labels] == [False] * 3 + [True] * 3


def test_workers_give_the_same_files(run_directory, tmp_path):
    with ServiceHarness(tmp_path) as harness:
        harness.start_redis()
        harness.start_gateway()
        harness.start_worker()
        harness.wait_ready()
        process = harness.run_command("cluster", *FLAGS, "--out", "remote", "--server", harness.url)
    assert process.returncode == 0, process.stderr
    for name in json.loads((run_directory / "clusters.json").read_bytes())["files"]:
        assert (tmp_path / "remote" / name).read_bytes() == (run_directory / name).read_bytes(), (
            name
        )
