import json
import subprocess

import pytest

import leiju
from leiju.corpus import read_corpus
from tests.harness.services import LEIJU, ServiceHarness
from tests.plugins.sources.wikipedia.dumps import EXAMPLE

TEXTS = read_corpus(EXAMPLE / "headlines.csv", text=["标题"]).texts


def run_wiki_command(*arguments):
    command = [*LEIJU, "wiki", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    pack_directory = tmp_path_factory.mktemp("wiki") / "pack"
    process = run_wiki_command("import", EXAMPLE / "wiki.xml", "--out", pack_directory)
    assert "48 articles" in process.stdout
    assert "read" in process.stderr
    return pack_directory


def test_explain_prints_senses_and_expansions(pack):
    output = run_wiki_command(
        "explain", pack, "蘋果發布會", "--variant", "published", "--json"
    ).stdout
    expansions = ["Apple Computer", "苹果电脑", "苹果计算机"]
    assert json.loads(output) == {
        "mentions": [{"text": "蘋果", "sense": "苹果公司", "expansions": expansions}]
    }
    assert run_wiki_command("explain", pack, "小米手机").stdout.startswith("小米 → 小米科技  + ")


def test_a_missing_part_stops_the_import_unless_it_is_allowed(tmp_path):
    part = tmp_path / "zhwiki-2027-01-01-p90001p99999.xml"
    part.write_bytes((EXAMPLE / "wiki.xml").read_bytes())
    arguments = "import", part, "--out", tmp_path / "pack"
    assert "page ids 1 to 90000" in run_wiki_command(*arguments).stderr
    assert "48 articles" in run_wiki_command(*arguments, "--partial").stdout


def test_bad_input_exits_with_2_and_one_message(tmp_path):
    process = run_wiki_command("explain", tmp_path, "苹果")
    assert (process.returncode, process.stderr.count("\n")) == (2, 1)


@pytest.mark.parametrize("has_workers", [False, True])
def test_a_server_with_a_pack_gives_the_same_result_as_a_local_run(pack, has_workers, tmp_path):
    with ServiceHarness(tmp_path) as harness:
        if has_workers:
            harness.start_redis()
            harness.start_worker()
        harness.start_gateway(f"--offer=wiki:zh={pack}", "--concurrency=1")
        harness.wait_ready()
        for method, has_wiki in [
            ("metaphor-expansion", True),
            ("metaphor-expansion", False),
            ("fusion", True),
        ]:
            knowledge = {"wiki": "zh"} if has_wiki else {}
            job = harness.client.submit(TEXTS, clusters=4, method=method, knowledge=knowledge)
            harness.client.wait(job)
            server_result = harness.client.result(job)
            local_result = leiju.cluster(TEXTS, 4, method=method, wiki=pack if has_wiki else None)
            assert (server_result.labels, server_result.clusters) == (
                local_result.labels,
                local_result.clusters,
            )
            assert server_result.columns["senses"] == local_result.columns["senses"]
