import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju import InputError
from leiju.messages import LANGUAGES
from leiju_services.client import Client
from leiju_services.wording import negotiate_audience
from tests.harness.services import wait_until
from tests.services.samples import FEW

CHINESE = {"Accept-Language": "zh-CN,zh;q=0.9,en;q=0.8"}
CHINESE_PAGE = CHINESE | {"Leiju-Interface": "page"}


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("zh", "zh"),
        ("ZH-Hant-TW", "zh"),
        ("en-US, zh", "en"),
        ("en;q=0.5, zh ; q=0.6", "zh"),
        ("de, zh;q=0.1", "zh"),
        ("zh;q=0", "en"),
        ("zhuang", "en"),
        ("*", "en"),
    ],
)
def test_the_preferred_supported_language_is_selected(header, expected):
    assert negotiate_audience({"accept-language": header}) == (expected, "rest")


@given(st.text("zhen;q=.,- 019"), st.text())
def test_any_headers_select_an_audience(languages, interface):
    audience = negotiate_audience({"accept-language": languages, "leiju-interface": interface})
    assert audience.language in LANGUAGES
    assert audience.interface in ("rest", interface)


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({}, "Bad value 2 for `min_score`. It must be at most 1."),
        (CHINESE, "`min_score` 的取值 2 无效：不能大于 1。"),
        (CHINESE_PAGE, "「最低得分」的取值 2 无效：不能大于 1。"),
    ],
)
def test_a_problem_is_worded_for_the_request_and_keeps_its_code(http, headers, expected):
    response = http.post("/v1/jobs", json={"texts": FEW, "min_score": 2}, headers=headers)
    assert response.json()["detail"] == expected
    assert response.json()["code"] == "validation-bad-setting"
    assert "Accept-Language" in response.headers["vary"]


def test_refusals_outside_the_routes_are_worded_too(http):
    assert http.get("/v1/nothing", headers=CHINESE).json()["detail"] == "这个地址不存在。"
    problem = http.post("/v1/jobs", content=bytes(2**20 + 1), headers=CHINESE_PAGE).json()
    assert problem["code"] == "gateway-body-too-large"
    assert problem["detail"].endswith("请管理员调高上限。")


def test_a_failed_job_is_worded_for_each_reader(harness, http, monkeypatch):
    body = {"texts": ["！！", "……"]}
    job_path = http.post("/v1/jobs", json=body, headers=CHINESE).headers["location"]
    wait_until(lambda: http.get(job_path).json()["state"] == "failed")
    english, chinese = (http.get(job_path, headers=headers).json() for headers in ({}, CHINESE))
    assert english["error"].startswith("No record can be clustered")
    assert chinese["error"].startswith("没有可以聚类的记录")
    assert english["error_code"] == chinese["error_code"] == "run-only-unusable"

    monkeypatch.setenv("LEIJU_LANG", "zh")
    with Client(harness.url) as client, pytest.raises(InputError, match="没有可以聚类") as raised:
        client.wait(english["id"])
    assert raised.value.code == "run-only-unusable"


@pytest.mark.parametrize("path", ["/v1/settings", "/openapi.json"])
def test_settings_are_described_in_the_language_of_the_request(http, path):
    assert "Words to ignore." in http.get(path).text
    assert "不参与聚类的词。" in http.get(path, headers=CHINESE).text
