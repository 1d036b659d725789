"""Classifying and refitting on the Chinese page."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from tests.services.page.actions import (
    attach_file,
    click_button,
    drop_file,
    get_displayed_result,
    get_field,
    open_chinese_page,
    parse_csv,
)
from tests.services.samples import COMMENTS

ROWS = parse_csv(COMMENTS.read_bytes())


@pytest.fixture
def form(page, harness):
    open_chinese_page(page, harness)
    page.get_by_role("radio", name="归入已有类别").check()
    return page


def test_rows_are_classified_into_an_uploaded_taxonomy(form, harness):
    drop_file(form)
    click_button(form, "开始分类")
    expect(form.locator("form .failure")).to_contain_text("「分类体系」")
    taxonomy = COMMENTS.with_name("categories.csv").read_text("utf-8") + "<b>天文,黑洞,\n"
    upload_button = get_field(form, "分类体系").get_by_role("button", name="上传文件")
    attach_file(form, upload_button, "类目.csv", taxonomy)
    form.get_by_label("类别名称").fill("物流")
    click_button(form, "开始分类")
    expect(form.locator("form .failure")).to_contain_text("只能用一个")
    form.get_by_label("类别名称").fill("")
    click_button(form, "开始分类")
    result = get_displayed_result(form, harness)
    roots = [cluster for cluster in result.clusters if cluster.parent is None]
    names = form.locator(".tree li:not(.extra) .name")
    expect(names).to_have_text([cluster.name for cluster in roots if cluster.size])
    expect(form.locator(".rows small").first).to_contain_text(re.compile(r"把握 \d+%"))
    form.get_by_label("空类别").check()
    expect(names.filter(has_text="<b>天文")).to_be_visible()
    form.get_by_role("button", name="移动:").first.click()
    form.get_by_label("输入名称筛选类别").fill("黑洞")
    form.keyboard.press("Enter")
    expect(form.locator("#notice")).to_contain_text("移到“黑洞”")
    form.get_by_role("link", name="调整设置重新运行").click()
    expect(form.get_by_label("分类体系", exact=True)).to_have_value(re.compile("类目"))


def test_labelled_rows_give_an_accuracy_and_rows_to_review(form, harness):
    content = io.StringIO()
    rows = [(row["comment"], row["topic"] * (index % 3 == 0)) for index, row in enumerate(ROWS)]
    csv.writer(content).writerows([("内容", "类别"), *rows])
    drop_file(form, "部分标注.csv", content.getvalue())
    form.get_by_label("已标注类别列").select_option("类别")
    click_button(form, "开始分类")
    report = get_displayed_result(form, harness).classification
    overview = form.locator(".overview")
    expect(overview).to_contain_text(re.compile(rf"用 {report.labelled_rows} 行.*约为 \d+%"))
    expect(overview.locator(".pairs li")).to_have_count(min(len(report.confused_pairs), 5))
    form.get_by_role("button", name="最值得核对").click()
    expected = [re.compile(f"^第 {row} 行") for row in sorted(report.rows_to_label)]
    form.get_by_label("排序").select_option("row")
    expect(form.locator(".rows small")).to_have_text(expected)
    form.get_by_role("button", name="全部行").first.click()
    form.get_by_role("searchbox").fill("#1")
    expect(form.locator(".rows li")).to_have_count(1)
    form.get_by_role("button", name="依据").click()
    expect(form.locator("dialog")).to_contain_text("文件中已标注")


def test_a_refit_follows_the_moves_and_keeps_them_and_the_names(page, harness, job_id):
    harness.client.run(job_id).rename("C5", "我的类别")
    open_chinese_page(page, harness, f"#/jobs/{job_id}/all")
    page.get_by_role("searchbox").fill("退款")
    expect(page.locator(".count")).to_contain_text("找到")
    expect(page.locator(".refit")).to_have_count(0)
    page.get_by_label("选择本页").check()
    click_button(page, "移动所选…")
    page.get_by_label("移到").select_option("C5")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("我的类别")
    moved_texts = harness.client.result(job_id).moved_texts
    click_button(page, "按修改重新归类")
    expect(page.locator("#notice")).to_contain_text("已按你的修改重新归类")
    expect(page.locator(".refit")).to_have_count(0)
    result = harness.client.result(job_id)
    labels = dict(zip(result.corpus.texts, result.labels, strict=True))
    assert {result[labels[text]].name for text in moved_texts} == {"我的类别"}
    assert result.history[-1].edit == "refit"
