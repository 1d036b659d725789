import pytest

from leiju import InputError
from leiju.knowledge.entries import Entry
from leiju_plugins.sources.entries import open_entries

SENSES = {
    "苹果": [
        {"lemma_id": 2, "lemma_title": "苹果", "lemma_desc": "公司", "is_default": 0},
        {"lemma_id": 1, "lemma_title": "苹果", "lemma_desc": "水果", "is_default": 1},
    ],
    "梨": {"lemma_list": [{"lemma_id": 3, "lemma_title": "梨", "is_default": True}]},
}
CONTENT = {
    "1": {"abstract_plain": "一种水果。", "summary": "水果"},
    "2": {"summary": "一家公司。"},
    "3": {"summary": "多汁的水果。"},
}


def build_reply(request):
    if request.path == "/get_content":
        return {"request_id": "1", "result": CONTENT[request.query["search_key"]]}
    return {"code": "0", "result": SENSES.get(request.query["lemma_title"], [])}


@pytest.fixture
def look_up(server, pacer):
    server.answer = build_reply
    return lambda *terms: open_entries("baidu:").look_up(terms, pacer)


def test_gives_each_sense_its_abstract_with_the_usual_one_first(look_up, server):
    assert look_up("蘋果", "梨", "箜篌") == [
        [Entry("苹果（水果）", "一种水果。", True), Entry("苹果（公司）", "一家公司。", False)],
        [Entry("梨", "多汁的水果。", True)],
        [],
    ]
    assert {senses.headers["Authorization"] for senses in server.requests} == {"Bearer secret-key"}


def test_no_call_is_paid_for_twice_after_the_quota_runs_out(look_up, server):
    server.script += [None, None, (429, {"code": 18}, {"Retry-After": "86400"})]
    with pytest.raises(ConnectionError, match="86,400 s"):
        look_up("苹果")
    server.requests.clear()
    assert len(look_up("苹果")[0]) == 2
    assert [request.query["search_key"] for request in server.requests] == ["2"]


def test_a_not_found_code_is_no_entry(look_up, server):
    server.script.append((404, {"code": "1", "message": "Lemma not found"}, {}))
    assert look_up("梨") == [[]]


@pytest.mark.parametrize("status", [200, 401])
def test_any_other_error_stops_the_run_and_hides_the_key(look_up, server, status):
    server.script.append((status, {"code": 216003, "message": "key secret-key not found"}, {}))
    with pytest.raises(InputError, match="216003") as raised:
        look_up("梨")
    assert "secret-key" not in str(raised.value)


@pytest.mark.parametrize("key", ["", "two words", "密钥"])
def test_needs_a_key_that_fits_a_header(server, monkeypatch, key):
    monkeypatch.setenv("LEIJU_BAIDU_KEY", key)
    with pytest.raises(InputError, match="LEIJU_BAIDU_KEY"):
        open_entries("baidu:")


def test_the_location_cannot_say_where_the_key_goes(server):
    with pytest.raises(InputError, match="nothing after it"):
        open_entries(f"baidu:{server.url}")


def test_the_rate_can_be_set(look_up, pacer, monkeypatch):
    monkeypatch.setenv("LEIJU_ENTRIES_PER_MINUTE", "30")
    look_up("箜篌")
    assert pacer.booked == [2]
    monkeypatch.setenv("LEIJU_ENTRIES_PER_MINUTE", "fast")
    with pytest.raises(InputError, match="LEIJU_ENTRIES_PER_MINUTE"):
        look_up("梨")


def test_an_errno_with_http_200_is_an_error_and_is_not_cached(look_up, server):
    server.script.append((200, {"errno": 110, "errmsg": "Access token invalid"}, {}))
    with pytest.raises(InputError, match="110: Access token invalid"):
        look_up("梨")
    assert look_up("梨") == [[Entry("梨", "多汁的水果。", True)]]


def test_an_errno_for_the_rate_limit_is_retried(look_up, server):
    server.script.append((200, {"errno": 18, "errmsg": "Open api qps request limit reached"}, {}))
    assert look_up("梨") == [[Entry("梨", "多汁的水果。", True)]]
