"""The embeddings client against the limits, quirks and outages of real services."""

import sqlite3
import threading

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import leiju
from leiju.http_retry import TransientError
from leiju.interfaces.registry import open_knowledge
from leiju_plugins.encoders.model import PROBE_TEXT
from leiju_plugins.encoders.prompts import find_prompt
from leiju_plugins.endpoints.throttle import MAX_CONCURRENCY
from tests.harness.endpoint import DROP_CONNECTION, embed_characters

TEXTS = [f"第{index}条评论" for index in range(512)]
LENGTH_REFUSALS = {
    "SiliconFlow": (413, {"code": 20042, "message": "input must have less than 512 tokens"}),
    "vLLM": (400, {"object": "error", "message": "This model's maximum context length is 512"}),
    "llama.cpp": (500, {"error": {"message": "input (700 tokens) is too large to process"}}),
}


def open_encoder(location):
    return open_knowledge({"encoder": location})["encoder"]


def assert_embeds(vectors, texts):
    expected = np.array(list(map(embed_characters, texts)))
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    np.testing.assert_allclose(vectors, expected, atol=1e-3)


@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(1, 70))
def test_the_batch_limit_is_found_from_refusals(endpoint, limit):
    refusal = 400, {"error": {"message": f"batch size should not be larger than {limit}."}}
    endpoint.intercept = lambda body: len(body["input"]) > limit and refusal
    endpoint.requests.clear()
    encoder = open_encoder(f"{endpoint.location}-{limit}")
    assert_embeds(encoder.encode(TEXTS[:80]), TEXTS[:80])
    assert encoder.get_batch_size() == min(limit, 64)
    assert sum(len(request.body["input"]) > limit for request in endpoint.requests) <= 7


def test_a_run_succeeds_with_ten_inputs_for_each_request(endpoint, comments):
    expected = leiju.cluster(comments[:100], 4, encoder=f"{endpoint.location}-unlimited")
    endpoint.intercept = lambda body: len(body["input"]) > 10 and (400, {"message": "at most 10"})
    assert leiju.cluster(comments[:100], 4, encoder=endpoint.location).labels == expected.labels


@pytest.mark.parametrize("service", LENGTH_REFUSALS)
def test_a_passage_with_too_many_tokens_is_split(endpoint, service):
    endpoint.intercept = lambda body: (
        max(map(len, body["input"])) > 512 and LENGTH_REFUSALS[service]
    )
    texts = ["猫", "1," * 700, "狗"]
    assert_embeds(open_encoder(endpoint.location).encode(texts), texts)


def test_a_lower_length_limit_is_found_before_any_text_is_sent(endpoint):
    endpoint.intercept = lambda body: max(map(len, body["input"])) > 256 and (413, None)
    open_encoder(endpoint.location).encode([text * 80 for text in TEXTS[:20]])
    refused = [r for r in endpoint.requests if max(map(len, r.body["input"])) > 256]
    assert (len(refused), len(endpoint.texts)) == (1, 40)


@pytest.mark.parametrize(
    ("status", "reply", "blames_key"),
    [
        (400, {"error": {"message": "Arrearage for secret"}}, False),
        (402, {"message": "Arrearage for secret"}, False),
        (401, [{"error": "Arrearage for secret"}], True),
    ],
)
def test_a_refusal_quotes_the_service(endpoint, monkeypatch, status, reply, blames_key):
    monkeypatch.setenv("LEIJU_ENCODER_API_KEY", "secret")
    endpoint.intercept = lambda body: (status, reply)
    with pytest.raises(leiju.InputError, match=f"HTTP {status}: Arrearage for …") as raised:
        open_encoder(endpoint.location).encode(["猫"])
    assert ("LEIJU_ENCODER_API_KEY" in str(raised.value)) == blames_key
    assert len(endpoint.requests) == 1


def test_a_refused_text_is_reported_with_the_reason(endpoint):
    endpoint.intercept = lambda body: "狗" in body["input"] and (400, {"message": "Inappropriate"})
    with pytest.raises(leiju.InputError, match="Inappropriate"):
        open_encoder(endpoint.location).encode(["猫", "狗"])


def test_index_zero_may_be_omitted(endpoint):
    def omit_zero(body):
        reply = endpoint.embed_inputs(body)
        del reply["data"][-1]["index"]
        return 200, reply

    endpoint.intercept = omit_zero
    assert_embeds(open_encoder(endpoint.location).encode(TEXTS[:5]), TEXTS[:5])


@pytest.mark.parametrize("path", ["", "/", "/embeddings"])
def test_the_query_of_the_url_is_kept(endpoint, path):
    open_encoder(f"openai:{endpoint.url}{path}?api-version=2024-02-01#tiny").encode(["猫"])
    assert {r.path for r in endpoint.requests} == {"/v1/embeddings?api-version=2024-02-01"}


def test_a_dropped_connection_is_retried(endpoint):
    endpoint.statuses = [DROP_CONNECTION]
    assert_embeds(open_encoder(endpoint.location).encode(["猫"]), ["猫"])


def test_an_outage_is_transient_and_the_next_run_resumes_from_the_cache(endpoint):
    endpoint.intercept = lambda body: (
        TEXTS[-1] in body["input"] and (503, {"message": "Overloaded"})
    )
    with pytest.raises(TransientError, match="HTTP 503: Overloaded"):
        open_encoder(endpoint.location).encode(TEXTS)
    assert len(endpoint.texts) > 0
    endpoint.intercept = lambda body: None
    assert_embeds(open_encoder(endpoint.location).encode(TEXTS), TEXTS)
    assert sorted(endpoint.texts) == sorted(TEXTS)


def test_requests_are_concurrent(endpoint):
    barrier = threading.Barrier(MAX_CONCURRENCY, timeout=60)

    def wait_for_all(body):
        if PROBE_TEXT not in body["input"][0]:
            barrier.wait()

    endpoint.intercept = wait_for_all
    assert_embeds(open_encoder(endpoint.location).encode(TEXTS), TEXTS)


def test_the_client_slows_down_to_a_rate_limit(endpoint):
    slot, refusals = threading.Lock(), []

    def allow_one_request(body):
        if not slot.acquire(blocking=False):
            refusals.append(body)
            return 429, None
        threading.Event().wait(0.02)
        slot.release()

    endpoint.intercept = allow_one_request
    texts = [text + suffix for text in TEXTS for suffix in "甲乙"]
    assert_embeds(open_encoder(endpoint.location).encode(texts), texts)
    assert 0 < len(refusals) < 2 * MAX_CONCURRENCY


def test_nan_is_refused_and_never_cached(endpoint):
    nan_reply = 200, {"data": [{"index": 0, "embedding": [float("nan")] * 16}]}
    endpoint.intercept = lambda body: body["input"] == ["猫"] and nan_reply
    with pytest.raises(leiju.InputError, match="NaN"):
        open_encoder(endpoint.location).encode(["猫"])
    endpoint.intercept = lambda body: None
    assert_embeds(open_encoder(endpoint.location).encode(["猫"]), ["猫"])


def test_nan_that_is_already_cached_is_encoded_again(endpoint, tmp_path):
    open_encoder(endpoint.location).encode(["猫"])
    [path] = (tmp_path / "cache" / "vectors").glob("*.sqlite")
    cache = sqlite3.connect(path, autocommit=True)
    vector = np.full(16, np.nan, "<f2").tobytes()
    cache.execute("UPDATE vectors SET vector = ? WHERE length(key) = 16", [vector])
    cache.close()
    assert_embeds(open_encoder(endpoint.location).encode(["猫"]), ["猫"])


@pytest.mark.parametrize(
    ("name", "prefix"),
    [
        ("intfloat/multilingual-e5-large", "query: "),
        ("intfloat/e5-small-v2", "query: "),
        ("multilingual-e5-large-instruct", "Instruct: "),
        ("nomic-embed-text:latest", "clustering: "),
    ],
)
def test_a_model_receives_its_prompt(endpoint, name, prefix):
    open_encoder(f"openai:{endpoint.url}#{name}").encode(["猫"])
    assert endpoint.texts == [find_prompt(name) + "猫"]
    assert endpoint.texts[0].startswith(prefix)


def test_a_run_fitted_without_a_prompt_is_assigned_without_it(endpoint, comments, monkeypatch):
    location = f"openai:{endpoint.url}#e5-small"
    with monkeypatch.context() as patch:
        patch.setattr("leiju_plugins.encoders.endpoint.find_prompt", lambda name: "")
        result = leiju.cluster(comments[:30], 3, encoder=location)
    result.assign(["配送实在太慢"], encoder=location)
    assert endpoint.texts[-1] == "配送实在太慢"
