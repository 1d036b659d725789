"""Naming by an LLM, against a mock endpoint."""

import json
import unicodedata
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import leiju
from leiju.interfaces.registry import Registry
from leiju.result.llm.replies import MAX_NAME_CHARACTERS, parse_reply
from leiju.storage.run_files import render_run_files
from tests.harness.endpoint import describe_cluster


def list_names(result):
    return [cluster.name for cluster in result.clusters]


def list_llm_notes(result):
    return [note for note in result.notes if note.startswith("LLM: ")]


def test_an_llm_changes_only_names_and_details(endpoint, comments, example_result, monkeypatch):
    monkeypatch.setenv("LEIJU_LLM_API_KEY", "secret")
    result = leiju.cluster(comments, 8, llm=endpoint.location)
    assert list_names(result) == [f"主题C{number}" for number in range(1, 9)]
    assert result.clusters[0].details == example_result.clusters[0].details | {
        "llm_summary": "摘要C1。",
        "original_name": example_result.clusters[0].name,
    }
    assert (result.labels, result.history) == (example_result.labels, ())
    assert {(r.path, r.key) for r in endpoint.requests} == {
        ("/v1/chat/completions", "Bearer secret")
    }
    assert result.assign(["配送太慢"]).labels == example_result.assign(["配送太慢"]).labels


@pytest.mark.parametrize("row_count", [100, 400])
def test_there_is_one_request_for_each_cluster_and_the_count_is_shown_first(
    endpoint, comments, caplog, row_count
):
    logs_at_request = []
    endpoint.intercept = lambda body: logs_at_request.append(caplog.text)
    result = leiju.cluster(comments[:row_count], [2, 2], llm=endpoint.location)
    assert len(endpoint.requests) == len(result.clusters) == 6
    assert "Requests to the LLM: 6," in logs_at_request[0]
    siblings = {prompt["id"]: [s["id"] for s in prompt["siblings"]] for prompt in endpoint.prompts}
    assert (siblings["C1"], siblings["C2.1"]) == (["C2"], ["C2.2"])


def test_replies_are_cached_for_each_model(endpoint, example_result):
    first = example_result.describe_clusters(endpoint.location)
    assert first.describe_clusters(endpoint.location).clusters == first.clusters
    assert len(endpoint.requests) == 8
    first.describe_clusters(f"{endpoint.location}-other")
    assert len(endpoint.requests) == 16


def test_examples_and_keywords_are_masked(endpoint):
    texts = [f"我叫王建国，快递丢了{i}件，电话13812345678，微信 wxid_abc123" for i in range(9)]
    texts += [f"退款{i}天没到账，邮箱 someone@example.org" for i in range(9)]
    leiju.cluster(texts, 2, llm=endpoint.location)
    sent = json.dumps([request.body for request in endpoint.requests], ensure_ascii=False)
    assert "快递丢了" in sent
    assert [s for s in ("1381234", "abc123", "someone", "王建国") if s in sent] == []


def test_the_edit_keeps_a_users_name_and_can_be_undone(endpoint, example_result, tmp_path):
    renamed = example_result.rename("C2", "主题C1")
    renamed.describe_clusters(endpoint.location).save(tmp_path / "run")
    result = leiju.load(tmp_path / "run")
    first, second = result.clusters[:2]
    assert (second.name, second.details["llm_summary"]) == ("主题C1", "摘要C2。")
    assert first.name == f"主题C1、{first.keywords[0]}"
    assert result.undo().clusters == renamed.clusters


def test_siblings_with_one_name_are_told_apart_and_suggested_for_merging(endpoint, example_result):
    endpoint.describe = lambda prompt: describe_cluster(
        {"id": "C1" if prompt["id"] == "C2" else prompt["id"]}
    )
    result = example_result.describe_clusters(endpoint.location)
    assert len(set(list_names(result))) == 8
    assert result.clusters[0].details["likely_duplicates"] == "C2"
    assert ["C1 C2" in note for note in list_llm_notes(result)] == [True]
    assert list_llm_notes(result.undo()) == []
    merged = result.merge("C2", "C3")
    assert "likely_duplicates" not in merged.clusters[0].details
    assert (list_llm_notes(merged), merged.undo().notes) == ([], result.notes)


def test_a_merge_is_suggested_only_if_both_replies_agree(endpoint, example_result):
    duplicates = {"C1": ["C2", "C3", "C99"], "C2": ["C1"]}
    endpoint.describe = lambda prompt: (
        describe_cluster(prompt) | {"duplicates": duplicates.get(prompt["id"])}
    )
    clusters = example_result.describe_clusters(endpoint.location).clusters
    assert [c.details.get("likely_duplicates") for c in clusters[:3]] == ["C2", "C1", None]


@pytest.mark.parametrize(
    "reply",
    [
        None,
        "",
        "配送",
        '{"name": "配送"',
        {"name": " ", "summary": "慢"},
        {"name": 1, "summary": "慢"},
        {"name": "C1", "summary": "慢"},
        {"name": "长" * 61, "summary": "慢"},
    ],
)
def test_an_invalid_reply_leaves_the_name_and_is_not_cached(endpoint, example_result, reply):
    endpoint.describe = lambda prompt: reply if prompt["id"] == "C1" else describe_cluster(prompt)
    result = example_result.describe_clusters(endpoint.location)
    assert list_names(result)[:2] == [example_result.clusters[0].name, "主题C2"]
    [note] = list_llm_notes(result)
    assert "C1" in note
    assert "empty or malformed" in note
    endpoint.describe = describe_cluster
    repeated = result.describe_clusters(endpoint.location)
    assert (list_names(repeated)[0], list_llm_notes(repeated)) == ("主题C1", [])
    assert len(endpoint.requests) == 9


@pytest.mark.parametrize("status", [400, 401, 503])
def test_a_failed_request_leaves_the_names_and_quotes_the_service(
    endpoint, comments, example_result, status
):
    endpoint.intercept = lambda body: (status, {"error": {"message": "Account in arrears"}})
    result = leiju.cluster(comments, 8, llm=endpoint.location)
    assert list_names(result) == list_names(example_result)
    assert ["Account in arrears" in note for note in list_llm_notes(result)] == [True]


def test_optional_parameters_are_dropped_if_the_service_refuses_them(endpoint, example_result):
    endpoint.intercept = lambda body: "response_format" in body and (400, None)
    endpoint.describe = lambda prompt: (
        f"<think>{{}}</think>```json\n{json.dumps(describe_cluster(prompt))}\n```"
    )
    assert list_names(example_result.describe_clusters(endpoint.location))[7] == "主题C8"


def test_only_the_largest_clusters_are_sent(endpoint, example_result, monkeypatch):
    monkeypatch.setattr("leiju.result.llm.prompts.MAX_REQUESTS", 2)
    result = example_result.describe_clusters(endpoint.location)
    assert list_names(result) == ["主题C1", "主题C2", *list_names(example_result)[2:]]
    assert "largest clusters" in list_llm_notes(result)[0]


def test_a_plugin_can_add_a_provider(endpoint, example_result, monkeypatch):
    class Plugin:
        @leiju.hookimpl
        def leiju_llms(self):
            return [leiju.Source("fixed", "Always gives one name.", open_model)]

    def open_model(name):
        reply = json.dumps({"name": name, "summary": "摘要"})
        return SimpleNamespace(fingerprint=name, generate_reply=lambda *_: reply)

    monkeypatch.setattr("leiju_plugins.llms.get_registry", lambda: Registry(Plugin()))
    result = example_result.describe_clusters("fixed:名称")
    assert json.loads(render_run_files(result)["clusters.json"])["clusters"][0]["name"] == "名称"


@pytest.mark.parametrize("location", ["gpt", "other:x", "openai:", "openai:http://127.0.0.1/v1"])
def test_a_malformed_location_is_refused(location):
    with pytest.raises(leiju.InputError, match="openai:URL#MODEL"):
        leiju.cluster(["猫", "狗"], llm=location)


@given(st.text(), st.text())
def test_a_parsed_reply_is_one_visible_line(name, noise):
    parse_reply(noise)
    if reply := parse_reply(json.dumps({"name": name, "summary": f"摘要{noise}"})):
        assert 0 < len(reply.name) <= MAX_NAME_CHARACTERS
        categories = set(map(unicodedata.category, reply.name + reply.summary))
        assert not categories & {"Cc", "Cf", "Cs", "Zl", "Zp"}
