"""The report in a browser. The `page` fixture fails on any console error or external request."""

import pytest
from playwright.sync_api import expect

import leiju
from leiju.report import sample
from leiju.report.data import build_page_data
from tests.harness.browser import PHONE, browser, page

__all__ = ["browser", "page"]


def test_the_tree_map_and_trends_lead_to_a_clusters_card(page, open_report, result_by_date):
    open_report(result_by_date)
    expect(page.locator("#map .disc")).to_have_count(6)
    expect(page.locator("#by figure")).to_have_count(6)
    page.locator("#map text").first.click()
    expect(page.locator("#map .disc")).to_have_count(3)
    page.locator("#sizes .toggle").first.click()
    page.locator("#sizes .children .link").first.click()
    quote = page.locator("[id='card-C1.1'] .row").first
    expect(quote).to_have_text(result_by_date["C1.1"].examples[0])
    expect(quote).to_be_in_viewport()


def test_search_finds_either_script_and_a_row_opens_its_explanation(
    page, open_report, result_by_date
):
    open_report(result_by_date)
    page.get_by_role("searchbox").fill("折价券 满额")
    expect(page.locator("#search mark")).to_have_text(["折價券", "滿額"])
    page.get_by_role("searchbox").fill("#5")
    page.locator("#search .row").click()
    explanation = result_by_date.why(5)
    expect(page.locator("#why .chips").first.locator("li")).to_have_text(list(explanation.words))
    for expected_text in (
        explanation.text,
        explanation.cluster_name,
        explanation.runner_up_name,
        f"{explanation.score:.2f}",
    ):
        expect(page.get_by_role("dialog")).to_contain_text(expected_text)


def test_the_report_switches_to_chinese_and_fits_a_phone_viewport(
    page, open_report, result_by_date
):
    page.set_viewport_size(PHONE)
    open_report(result_by_date)
    page.get_by_role("button", name="中文").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("文本聚类报告")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.locator("#sizes").get_by_role("button", name="未分组").click()
    expect(page.locator("#search .row")).to_have_count(result_by_date.unassigned)
    expect(page.locator("#search")).to_contain_text("文本为空")


def test_markup_in_a_text_a_column_or_a_name_is_rendered_as_text(
    page, open_report, result_with_markup, markup
):
    open_report(result_with_markup)
    page.locator("#search .row").first.click()
    for selector in ("#card-C1 h3", "#by h2", ".notes", "footer", "#why blockquote"):
        expect(page.locator(selector)).to_contain_text(markup)
    expect(page.locator("#by thead")).to_contain_text("=cmd|</script>")
    assert (page.locator("script").count(), page.locator("img").count()) == (3, 0)


def test_a_reason_without_a_translation_is_shown_unchanged(
    page, open_report, result_by_date, monkeypatch
):
    data = build_page_data(result_by_date)
    data["unassigned"][0]["reason"] = reason = "Below_Threshold {count}"
    monkeypatch.setattr("leiju.report.page.build_page_data", lambda result: data)
    open_report(result_by_date)
    page.get_by_role("button", name="中文").click()
    page.locator("#sizes").get_by_role("button", name="未分组").click()
    page.locator("#search .row", has_text=reason).first.click()
    for selector in ("#why dl", "footer"):
        expect(page.locator(selector)).to_contain_text(reason)


def test_a_sampled_report_shows_a_note_and_says_which_rows_it_lacks(
    page, open_report, example_result, monkeypatch
):
    monkeypatch.setattr(sample, "MAX_ROWS", 100)
    open_report(example_result)
    expect(page.locator(".notes")).to_contain_text("a sample of 100")
    row = min(set(range(310)) - set(sample.draw_sample(example_result).records.tolist())) + 1
    page.get_by_role("searchbox").fill(f"#{row}")
    expect(page.get_by_role("status")).to_contain_text(f"Row {row} is not in this")


@pytest.mark.parametrize(
    ("texts", "min_score"),
    [
        (["好"], 0),
        (["好评"] * 5, 0),
        (["你是谁", "。"], 0),
        (["物流太慢", "物流很快", "米饭咸"], 1),
    ],
)
def test_minimal_results_render(page, open_report, texts, min_score):
    open_report(leiju.cluster(texts, 1, min_score=min_score, by=[""] * len(texts)))
    expect(page.locator("#search .row")).to_have_count(len(texts))
