import json

import pytest

import leiju
from leiju import InputError
from leiju_services.client import Client
from leiju_services.errors import ServiceError
from tests.harness.services import find_free_port
from tests.services.samples import (
    COMMENTS,
    FEW,
    TEXTS,
    compute_expected_assignments,
    fetch_assignments,
)


def test_cli_python_and_rest_give_the_same_assignments(harness, http):
    flags = [COMMENTS, "--clusters", "3,2", "--seed", "7"]
    local = harness.run_command("cluster", *flags, "--out", "local")
    remote = harness.run_command("cluster", *flags, "--out", "remote", "--server", harness.url)
    assert (local.returncode, remote.returncode) == (0, 0), remote.stderr
    run_files = [
        {path.name: path.read_bytes() for path in (harness.folder / name).glob("[!.]*")}
        for name in ("local", "remote")
    ]
    assert run_files[0] == run_files[1]
    assert local.stdout == remote.stdout.replace("remote", "local")
    labels = leiju.cluster(TEXTS, (3, 2), seed=7).labels
    assert leiju.load(harness.folder / "remote").labels == labels
    response = http.post("/v1/jobs", json={"texts": TEXTS, "clusters": [3, 2], "seed": 7})
    harness.client.wait(response.json()["id"])
    assert harness.client.result(response.json()["id"]).labels == labels


def test_client_matches_the_library(harness):
    assert (
        fetch_assignments(harness.client, harness.client.submit(TEXTS, clusters=5))
        == compute_expected_assignments()
    )
    texts = [*FEW, None, float("nan"), "半个\ud83d"]
    assert harness.client.cluster(texts, 2).labels == leiju.cluster(texts, 2).labels


def test_form_takes_columns_conditions_and_every_setting(harness, http):
    rows = ["题,文,店", *(f"标题,{text},甲" for text in FEW), "标题,别的,乙"]
    form = {"text": ["题", "文"], "where": "店=甲", "clusters": "2", "stop_words": "今天"}
    form |= {"dictionary": json.dumps(["股市大涨"]), "min_score": "0.01"}
    file = ("评论.csv", "\n".join(rows).encode("gbk"))
    job_id = http.post("/v1/jobs", data=form, files={"file": file}).json()["id"]
    harness.client.wait(job_id)
    result = harness.client.result(job_id)
    assert (len(result), result.corpus.text_columns) == (4, ("题", "文"))
    assert (result.settings.stop_words, result.settings.dictionary) == (("今天",), ("股市大涨",))


def test_client_sends_a_directory_of_text_files(harness, tmp_path):
    (tmp_path / "in").mkdir()
    for number, text in enumerate(FEW):
        (tmp_path / "in" / f"00{number}.txt").write_text(f"{text}\n完", "utf-8")
    job_id = harness.client.submit_file(tmp_path / "in", clusters=2)
    harness.client.wait(job_id)
    harness.client.download(job_id, tmp_path / "run")
    corpus, local = leiju.load(tmp_path / "run").corpus, leiju.corpus.read_corpus(tmp_path / "in")
    assert (corpus.table.columns, corpus.texts) == (local.table.columns, local.texts)


def test_bad_input_found_by_the_run_exits_as_it_does_locally(harness):
    process = harness.run_command(
        "cluster", COMMENTS, "--out", "x", "--clusters", "900", "--server", harness.url
    )
    assert process.returncode == 2
    assert "900 clusters" in process.stderr
    assert not (harness.folder / "x").exists()


def test_client_reports_an_invalid_or_unreachable_url():
    with pytest.raises(InputError, match="http://HOST:PORT"):
        Client("localhost:8000")
    with Client(f"http://127.0.0.1:{find_free_port()}") as client, pytest.raises(ServiceError):
        client.submit(FEW)
