"""Clauses, tags, same-issue groups and redacted copies, in the workbook and the report."""

import io
import zipfile

import openpyxl
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import leiju
from leiju import InputError
from leiju.corpus import Corpus, Table
from leiju.domain.settings import Settings
from leiju.pipeline.definition import create_pipeline
from leiju.report import data, render_report
from leiju.report.breakdown import compute_breakdown
from leiju.report.sharing import redact_result
from leiju.report.style import ReportStyle
from leiju.report.workbook import render_workbook
from leiju.result.creation import fit_result
from leiju_services.cli import app
from tests.harness.browser import browser, page
from tests.reviews import generate_reviews

__all__ = ["browser", "page"]

TEXTS_WITH_CONTACTS = [
    "送餐太慢了，打我电话13812345678也不说一声",
    "菜里有头发，退款发到zhangwei＠163.com吧",
    "wx13812345678 身份证11010119900307123x 机身发热严重",
    f"{'一直在等待' * 7}13812345678",
    f"{'味道不好吃' * 39}13812345678还是没来",
]
TEXTS = [*generate_reviews(60), *TEXTS_WITH_CONTACTS * 3]
PRIVATE_VALUES = ["1381", "110101199", "zhangwei", "王小明", "姓名", "2031", "名单.csv"]
SETTINGS_VARIANTS = [{}, {"unit": "clause"}, {"method": "same-issue"}]


def fit_example(by="门店", **settings):
    columns = {
        "内容": TEXTS,
        "姓名": ["王小明"] * len(TEXTS),
        "门店": ["东城店", "西城店 13812345678", "东城店"] * (len(TEXTS) // 3),
        "日期": ["2031-05-06"] * len(TEXTS),
    }
    table = Table(columns, list(range(1, len(TEXTS) + 1)))
    corpus = Corpus(table, ("内容",), TEXTS, notes=("名单.csv also has 姓名.",))
    tags = {"食品安全": ["头发", "13812345678"]}
    return fit_result(
        create_pipeline(Settings(by=by, count_by="姓名", date="日期", tags=tags, **settings)),
        corpus,
    )


def read_all_text(path):
    if path.suffix == ".html":
        return path.read_text(encoding="utf-8")
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


@pytest.fixture(scope="module")
def clause_result():
    return fit_example(unit="clause", clusters=3)


@pytest.mark.parametrize("settings", SETTINGS_VARIANTS)
@pytest.mark.parametrize("name", ["copy.xlsx", "copy.html"])
def test_a_redacted_copy_has_no_excluded_or_masked_value(settings, name, tmp_path):
    result = fit_example(by="姓名", **settings)
    result.export(path := tmp_path / name)
    assert "1381" in read_all_text(path)
    result.export(path, columns=["门店"], force=True)
    content = read_all_text(path)
    assert [value for value in PRIVATE_VALUES if value in content] == []
    assert "打我电话***" in content
    assert "may remain" in content


@pytest.mark.parametrize("settings", SETTINGS_VARIANTS)
@pytest.mark.parametrize("name", ["copy.xlsx", "copy.html"])
def test_a_copy_without_quotes_has_no_text(settings, name, tmp_path):
    fit_example(**settings).export(path := tmp_path / name, quotes=False)
    content = read_all_text(path)
    # Names and keywords are phrases of the texts, but never cross a comma.
    texts = [text[:10] for text in TEXTS if "，" in text[:10]]
    assert [value for value in [*PRIVATE_VALUES, *texts, "东城店"] if value in content] == []


def test_the_command_exports_selected_columns_and_rejects_others(clause_result, tmp_path):
    clause_result.save(tmp_path / "run")
    command = ["export", str(tmp_path / "run"), "--out", str(output_path := tmp_path / "copy.xlsx")]
    assert "Names may remain" in CliRunner().invoke(app, [*command, "--column", "门店"]).output
    header = next(openpyxl.load_workbook(output_path)["明细 Rows"].values)
    assert {"内容", "门店", "姓名", "日期"} & set(header) == {"内容", "门店"}
    with pytest.raises(InputError, match="no column '电话'"):
        redact_result(clause_result, ["电话"])
    with pytest.raises(InputError, match="holds the texts"):
        redact_result(clause_result, ["内容"], include_quotes=False)


def test_the_workbook_and_breakdown_count_rows_and_not_clauses(clause_result):
    workbook = openpyxl.load_workbook(io.BytesIO(render_workbook(clause_result)))
    first_row = dict(zip(*list(workbook["摘要 Summary"].values)[:2], strict=True))
    assert first_row["提及条数 Rows that mention it"] == clause_result["C1"].size
    assert first_row["占比 Share"] == pytest.approx(
        clause_result["C1"].size / first_row["总条数 Of rows"]
    )
    assert first_row["否定句 Negated"] == clause_result["C1"].mentions["negated"]
    assert workbook["标签明细 Tagged rows"].max_row - 1 == clause_result.tags[0].size == 15
    breakdown = compute_breakdown(clause_result)
    assert list(map(sum, breakdown.counts)) == [cluster.size for cluster in clause_result.clusters]
    assert sum(breakdown.totals) == len(TEXTS)


def test_the_report_shows_mention_counts_and_groups_quotes_by_polarity(page, clause_result):
    page.set_content(render_report(clause_result))
    overheating_cluster = next(
        cluster for cluster in clause_result.clusters if "发热" in cluster.keywords
    )
    card = page.locator(f"#card-{overheating_cluster.id}")
    expect(card).to_contain_text(f"Mentioned in {overheating_cluster.size} of {len(TEXTS)} rows")
    expect(card.locator(".quotes > div", has_text="Negated")).to_contain_text("不怎么发热")
    expect(card.locator(".quotes > div", has_text="Affirmed")).not_to_contain_text("不怎么发热")
    expect(page.locator("#tags")).to_contain_text("菜里有头发")


@pytest.mark.parametrize("settings", SETTINGS_VARIANTS)
def test_the_report_without_quotes_still_shows_the_counts(page, settings):
    result = fit_example(**settings)
    page.set_content(render_report(redact_result(result, ["门店"], include_quotes=False)))
    expect(page.locator(".notes")).to_contain_text("holds no texts")
    expect(page.locator("#clusters .card")).to_have_count(
        sum(not cluster.parent for cluster in result.clusters)
    )
    expect(page.locator("#search, .row")).to_have_count(0)


@pytest.mark.parametrize("include_quotes", [True, False])
def test_the_report_has_the_same_sharing_notice_as_the_workbook(
    page, clause_result, include_quotes
):
    redacted = redact_result(clause_result, [], include_quotes=include_quotes)
    workbook = openpyxl.load_workbook(io.BytesIO(render_workbook(redacted)))
    cells = [cell for sheet in workbook for row in sheet.values for cell in row]
    page.set_content(render_report(redacted))
    english_notice = page.locator(".notes li").first.text_content()
    page.get_by_role("button", name="中文").click()
    chinese_notice = page.locator(".notes li").first.text_content()
    assert english_notice != chinese_notice
    assert english_notice in cells
    assert chinese_notice in cells


def test_the_report_truncates_many_groups_and_notes_when_there_are_none(page, monkeypatch):
    monkeypatch.setattr(data, "get_report_style", lambda run: ReportStyle(max_roots=2))
    result = fit_example(method="same-issue")
    page.set_content(render_report(result))
    expect(page.locator(".notes")).to_contain_text(f"the first 2 of {len(result.clusters)} issues")
    expect(page.locator("#card-C1")).to_contain_text("2031-05-06")
    page.goto("about:blank")
    page.set_content(render_report(leiju.cluster(["股市大涨", "球队赢了"], method="same-issue")))
    expect(page.locator(".notes")).to_contain_text("No text is reported more than once")
