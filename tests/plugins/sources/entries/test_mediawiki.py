"""Replies were recorded from Debian's MediaWiki 1.39 holding mediawiki_pages.xml (model-written).

To record them again, set RECORD_MEDIAWIKI to that wiki's api.php. docs/entries.md has the setup.
"""

import json
import os
import time
from contextlib import nullcontext
from email.utils import formatdate
from pathlib import Path

import httpx
import pytest

import leiju
from leiju import InputError
from leiju_plugins.sources.entries import open_entries

RECORDED = Path(__file__).with_name("mediawiki_replies.jsonl")
SAMPLES = [f"样例{number}" for number in range(1, 26)]


def get_recorded_reply(query):
    lines = RECORDED.read_text(encoding="utf-8").splitlines()
    for exchange in map(json.loads, lines):
        if exchange["query"] == query:
            return exchange["reply"]
    reply = httpx.get(os.environ["RECORD_MEDIAWIKI"], params=query).json()
    with RECORDED.open("a", encoding="utf-8") as file:
        print(json.dumps({"query": query, "reply": reply}, ensure_ascii=False), file=file)
    return reply


@pytest.fixture
def look_up(server, pacer):
    server.answer = lambda request: get_recorded_reply(request.query)
    return lambda *terms: open_entries(f"mediawiki:{server.url}/api.php").look_up(terms, pacer)


def list_titles(senses):
    return [[entry.title for entry in senses] for senses in senses]


def test_finds_terms_through_script_case_and_redirects(look_up):
    senses = look_up(
        "梨", "微软", "microsoft", "ｄｎａ", "无此条目", "a[b", "梨|桃", "Special:Version", ""
    )
    assert list_titles(senses) == [["梨"], ["微軟"], ["微軟"], ["DNA"], [], [], [], [], []]
    assert senses[0][0].text == "梨是蔷薇科梨属落叶乔木的果实，多汁，是常见的水果。"


def test_senses_are_the_article_and_what_its_disambiguation_page_lists(look_up):
    apple, millet = look_up("蘋果", "小米")
    assert [(entry.title, entry.primary) for entry in apple] == [
        ("苹果", True),
        ("苹果公司", False),
    ]
    assert list_titles([millet]) == [["粟", "小米公司"]]


def test_batches_titles_and_follows_continuation(look_up, server):
    assert list_titles(look_up(*SAMPLES)) == [[sample] for sample in SAMPLES]
    assert ["excontinue" in request.query for request in server.requests] == [False, True]


def test_long_titles_never_make_too_long_a_request(look_up, server):
    server.answer = lambda request: {"query": {"pages": []}}
    assert not any(look_up(*(f"{'长' * 60}{number}" for number in range(30))))
    assert max(len(request.query["titles"].encode()) for request in server.requests) < 7000 / 3


def test_resumes_from_the_cache_which_holds_absent_pages_too(look_up, server):
    first = look_up("梨", "无此条目")
    server.requests.clear()
    assert look_up("无此条目", "桃", "梨")[::-2] == first
    assert [request.query["titles"] for request in server.requests] == ["桃|桃 (消歧义)"]


def test_stale_and_damaged_cache_files_are_fetched_again(look_up, server, tmp_path):
    first = look_up("梨")
    stale, damaged = (tmp_path / "cache" / "entries").rglob("*.json")
    os.utime(stale, (0, 0))
    damaged.write_bytes(b"[{")
    assert look_up("梨") == first
    assert server.requests[0].query == server.requests[1].query


def test_names_its_operator_and_asks_for_maxlag(look_up, server):
    look_up("梨")
    assert "(operator@example.org)" in server.requests[0].headers["User-Agent"]
    assert server.requests[0].query["maxlag"] == "5"


def test_books_every_pause_that_the_server_asks_for(look_up, server, pacer):
    lagged = get_recorded_reply(
        {"action": "query", "format": "json", "formatversion": "2", "maxlag": "-2"}
    )
    later = formatdate(time.time() + 100, usegmt=True)
    server.script += [(200, lagged, {"Retry-After": "5"}), (429, b"", {"Retry-After": later})]
    server.script += [(503, b"down", {})]
    assert list_titles(look_up("梨")) == [["梨"]]
    assert pacer.booked[1::2] == pytest.approx([5, 100, 4], rel=0.1)
    assert pacer.booked[::2] == pytest.approx([1 / 3] * 4)


@pytest.mark.parametrize("script", [[(503, b"", {})] * 6, [(429, b"", {"Retry-After": "3600"})]])
def test_gives_up_on_an_outage_and_caches_nothing_of_it(look_up, server, script):
    server.script += script
    with pytest.raises(ConnectionError, match="again later"):
        look_up("梨")
    assert list_titles(look_up("梨")) == [["梨"]]


@pytest.mark.parametrize(
    ("reply", "remedy"),
    [
        ((200, b"<html>", {}), "api.php"),
        ((301, b"", {"Location": "/elsewhere"}), "api.php"),
        ((200, {"unexpected": 1}, {}), "Check the address"),
        ((200, {"error": {"code": "readapidenied", "info": "operator@example.org"}}, {}), "log"),
    ],
)
def test_a_wrong_address_gets_a_remedy_without_the_contact(look_up, server, reply, remedy):
    server.script.append(reply)
    with pytest.raises(InputError, match=remedy) as raised:
        look_up("梨")
    assert "operator" not in str(raised.value)
    assert len(server.requests) == 1


def test_a_wiki_without_text_extracts_is_named(look_up, server):
    unknown = get_recorded_reply(
        {"action": "query", "format": "json", "formatversion": "2", "prop": "nil"}
    )
    server.script.append((200, json.dumps(unknown).replace("nil", "extracts").encode(), {}))
    with pytest.raises(InputError, match="TextExtracts"):
        look_up("梨")


def test_needs_a_contact(server, monkeypatch):
    monkeypatch.delenv("LEIJU_CONTACT")
    with pytest.raises(InputError, match="LEIJU_CONTACT"):
        open_entries(f"mediawiki:{server.url}")


def test_refuses_an_address_that_is_malformed_or_holds_a_password(server):
    for address in ("", "api.php", server.url.replace("//", "//me:hunter2@"), f"{server.url}?a=b"):
        with pytest.raises(InputError, match="HOST/PATH") as raised:
            open_entries(f"mediawiki:{address}")
        assert "hunter2" not in str(raised.value)


def test_a_run_picks_the_senses_that_fit_and_keeps_no_contact(server, tmp_path, monkeypatch):
    monkeypatch.setenv("LEIJU_ENTRIES_PER_MINUTE", "60000")
    server.answer = lambda request: get_recorded_reply(request.query)
    terms = ["苹果", "小米", "谷歌", "微软"]
    result = leiju.cluster(terms, method="entry-discriminant", entries=f"mediawiki:{server.url}")
    assert result.columns["entry_title"] == ["苹果公司", "小米公司", "谷歌", "微軟"]
    result.save(tmp_path / "run")
    assert not any(b"operator@" in p.read_bytes() for p in tmp_path.rglob("*") if p.is_file())


@pytest.mark.parametrize(
    ("contact", "is_valid"),
    [
        ("张三", False),
        ("me", False),
        ("@me", False),
        ("me@localhost", False),
        ("张三 <a@example.org>", True),
        ("https://example.org/me", True),
    ],
)
def test_the_contact_must_be_an_email_address_or_a_url(server, monkeypatch, contact, is_valid):
    monkeypatch.setenv("LEIJU_CONTACT", contact)
    with nullcontext() if is_valid else pytest.raises(InputError, match="LEIJU_CONTACT"):
        assert open_entries(f"mediawiki:{server.url}").fingerprint
