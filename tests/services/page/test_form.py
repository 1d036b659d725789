"""The new-job form in Chinese: how it reads input, and how the user recovers from a mistake."""

import io
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.services.page.actions import (
    assert_chinese,
    attach_file,
    click_button,
    count_jobs,
    drop_file,
    get_displayed_result,
    get_field,
    open_chinese_page,
    pop_faults,
)
from tests.services.samples import TEXTS

PICTURE = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256))
TEN_ROWS = "\n".join(["内容", *list(dict.fromkeys(TEXTS))[:10]])
ONTOLOGY = "一级,二级\n物流,快递\n物流,配送\n售后,退款\n售后,客服\n"


@pytest.fixture
def form(page, harness):
    """The page with the bundled comments selected."""
    open_chinese_page(page, harness)
    drop_file(page)
    expect(page.get_by_label("类别数")).to_be_visible()
    return page


def start_and_read_error(page):
    click_button(page, "开始聚类")
    error = page.locator("form .failure")
    expect(error).to_be_in_viewport()
    assert_chinese(error.inner_text())
    return error.inner_text()


def list_knowledge_kinds(page):
    return {select.get_attribute("name") for select in page.locator("#knowledge select").all()}


@pytest.mark.parametrize(("name", "content"), [("照片.png", PICTURE), ("空白.csv", b"")])
def test_a_wrong_file_is_refused_in_chinese(page, harness, name, content):
    open_chinese_page(page, harness)
    drop_file(page, name, content)
    expect(page.get_by_role("alert")).to_contain_text(re.compile(f"{name}.*「选择文件」"))
    assert_chinese(page.get_by_role("alert").inner_text())
    assert "422" in pop_faults(page)
    drop_file(page)
    expect(page.get_by_role("button", name="开始聚类")).to_be_visible()


def test_a_count_above_the_rows_and_an_unknown_row_are_refused_in_the_form(form, harness):
    job_count = count_jobs(harness)
    drop_file(form, "十行.csv", TEN_ROWS)
    expect(form.locator(".drop")).to_contain_text("10 行")
    form.get_by_label("类别数").fill("50")
    assert "「类别数」" in start_and_read_error(form)
    expect(form.get_by_label("类别数")).to_be_focused()
    form.get_by_label("类别数").fill("")
    form.get_by_label("预设类别").fill("物流：#9999")
    assert "#9999" in start_and_read_error(form)
    expect(form.get_by_label("预设类别")).to_be_focused()
    assert count_jobs(harness) == job_count


def test_a_column_is_selected_from_those_of_the_file(form):
    columns = form.locator(".preview th").all_inner_texts()
    form.get_by_label("聚类方法").select_option("entry-discriminant")
    for name in ("by", "date", "count_by", "weight_column", "classes"):
        expect(form.locator(f"select[name={name}] option")).to_have_text(["不使用", *columns])


def test_a_number_out_of_range_is_refused_in_the_pages_language(form):
    form.get_by_text("更多设置").click()
    form.get_by_label("最低得分").fill("3")
    form.get_by_text("更多设置").click()
    assert "0 到 1" in start_and_read_error(form)


def test_a_job_that_its_settings_fail_returns_to_the_form_and_is_deleted(form, harness):
    job_count = count_jobs(harness)
    drop_file(form, "重复.csv", "内容\n" + "快递很慢\n菜很好吃\n" * 10)
    expect(form.locator(".drop")).to_contain_text("20 行")
    form.get_by_label("类别数").fill("5")
    assert "「类别数」" in start_and_read_error(form)
    assert count_jobs(harness) == job_count
    form.get_by_label("类别数").fill("2")
    click_button(form, "开始聚类")
    expect(form.locator(".tree .id")).to_have_count(2)


def test_notes_are_in_the_pages_language(form):
    drop_file(form, "无表头.csv", "\n".join(f"{text},{len(text)}" for text in TEXTS[:40]))
    expect(form.locator("ul.note")).to_be_visible()
    assert_chinese(form.locator("ul.note").inner_text())
    form.get_by_label("预设类别").fill("天文：黑洞")
    click_button(form, "开始聚类")
    expect(form.locator("ul.note")).to_contain_text("天文")
    assert_chinese(form.locator("ul.note").inner_text())
    click_button(form, "English")
    expect(form.locator("ul.note")).to_contain_text(re.compile("[a-z]+ [a-z]+ [a-z]+"))
    assert "--" not in form.locator("ul.note").inner_text()


def test_a_count_is_understood_in_any_spelling(form, harness):
    readback = get_field(form, "类别数").locator(".readback")
    form.get_by_label("类别数").fill("七八个")
    assert "「类别数」" in start_and_read_error(form)
    two_levels = "将分成 4 类，每类再分 2 个子类"
    spellings = {"八": "将分成 8 类", "4、2": two_levels, "8个": "将分成 8 类", "4 2": two_levels}
    for text, expected in spellings.items():
        form.get_by_label("类别数").fill(text)
        expect(readback).to_have_text(expected)
    click_button(form, "开始聚类")
    assert get_displayed_result(form, harness).settings.clusters == (4, 2)
    assert "422" in pop_faults(form)


def test_the_form_shows_how_it_read_the_seeds(form, harness):
    chips = get_field(form, "预设类别").locator(".chips li")
    form.get_by_label("预设类别").fill("物流、售后")
    expect(chips).to_have_text(["物流", "售后"])
    form.get_by_label("预设类别").fill("物流：配送，骑手；售后：退款")
    expect(chips).to_have_text(["物流 配送 · 骑手", "售后 退款"])
    click_button(form, "开始聚类")
    seeds = get_displayed_result(form, harness).settings.seeds
    assert seeds == {"物流": ("配送", "骑手"), "售后": ("退款",)}


def test_a_compound_name_alone_is_a_seed(form, harness):
    school_fees = [
        "学校违规收费没有人管",
        "小学的收费太高了，学校不给说明",
        "这所学校每学期都乱收费",
        "学校要求家长缴纳补课费，收费不开票",
        "收费项目不公开，学校拒绝解释",
        "民办学校擅自提高收费标准",
    ]
    drop_file(form, "留言.txt", "\n".join([*school_fees, *TEXTS[:80]]))
    expect(form.locator(".drop")).to_contain_text("留言.txt")
    form.get_by_label("预设类别").fill("学校收费")
    expect(get_field(form, "预设类别").locator(".chips li")).to_have_text(["学校收费"])
    click_button(form, "开始聚类")
    result = get_displayed_result(form, harness)
    assert {result[label].name for label in result.labels[:6]} == {"学校收费"}


def test_changing_the_file_clears_its_row_numbers_and_columns(form, harness):
    form.get_by_label("预设类别").fill("#1, #2\n售后：退款，#3")
    form.get_by_text("按列对比和排序").click()
    form.get_by_label("分组对比列").select_option("channel")
    drop_file(form, "下周.txt", "\n".join(TEXTS[:60]))
    expect(form.locator("form .note")).to_contain_text(re.compile("「预设类别」.*「分组对比列」"))
    expect(form.get_by_label("预设类别")).to_have_value("售后：退款")
    click_button(form, "开始聚类")
    settings = get_displayed_result(form, harness).settings
    assert (settings.seeds, settings.by) == ({"售后": ("退款",)}, None)


def test_the_form_offers_and_sends_only_the_knowledge_that_the_method_uses(form, harness):
    form.get_by_label("聚类方法").select_option("ontology-layered")
    form.get_by_text("领域知识").click()
    upload_button = get_field(form, "本体").get_by_role("button", name="上传文件")
    attach_file(form, upload_button, "类目.csv", ONTOLOGY)
    expect(form.get_by_label("本体")).to_have_value(re.compile("类目"))
    click_button(form, "开始聚类")
    assert "ontology" in get_displayed_result(form, harness).versions
    form.get_by_role("link", name="新建任务").click()
    form.get_by_label("类别数").fill("3")
    form.get_by_label("聚类方法").select_option("entry-discriminant")
    assert list_knowledge_kinds(form) == {"entries", "wiki"}
    expect(form.get_by_label("百科词条")).to_be_visible()
    assert "「百科词条」" in start_and_read_error(form)
    form.get_by_label("聚类方法").select_option("same-issue")
    assert list_knowledge_kinds(form) == set()
    expect(form.get_by_label("类别数")).to_have_count(0)
    click_button(form, "开始聚类")
    form.wait_for_url("**/#/jobs/*/*")
    assert "ontology" not in harness.client.result(form.url.split("/")[-2]).versions


def test_a_wiki_pack_is_not_offered_for_upload(form):
    form.get_by_label("聚类方法").select_option("entry-discriminant")
    field = get_field(form, "维基百科知识包")
    expect(field).to_contain_text("请联系管理员")
    expect(field.get_by_role("button")).to_have_count(0)


def test_the_thesaurus_is_built_in_turned_off_or_uploaded(form, harness):
    def run_with_thesaurus():
        click_button(form, "开始聚类")
        result = get_displayed_result(form, harness)
        form.get_by_role("link", name="新建任务").click()
        return result

    form.get_by_text("领域知识").click()
    select = form.get_by_label("主题词表")
    expect(select.locator("option:checked")).to_have_text("内置")
    select.select_option(label="不使用")
    result = run_with_thesaurus()
    assert result.versions["thesaurus"] == "none"
    assert not any("thesaurus_concepts" in cluster.details for cluster in result.clusters)
    upload_button = get_field(form, "主题词表").get_by_role("button", name="上传文件")
    attach_file(form, upload_button, "我的词表.txt", "电商/我的概念: 快递 配送 物流 包裹\n")
    expect(select).to_have_value(re.compile("我的词表"))
    assert run_with_thesaurus().versions["thesaurus"] != "none"


def test_the_sheets_of_a_workbook_are_selected(form, harness):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    sheets = {"一月": TEXTS[:30], "二月": TEXTS[30:50], "<b>说明": ["仅供内部使用"]}
    for name, texts in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.append(["序号", "说明" if len(texts) == 1 else "内容"])
        for row in enumerate(texts, 1):
            sheet.append(row)
    workbook.save(content)
    drop_file(form, "季度.xlsx", content.getvalue())
    expect(form.locator(".sheets label")).to_have_text(list(sheets))
    expect(form.locator(".sheets label:has(:checked)")).to_have_text(["一月", "二月"])
    expect(form.locator(".drop")).to_contain_text("50 行")
    form.get_by_label("一月").click()
    expect(form.locator(".drop")).to_contain_text("20 行")
    form.get_by_label("二月").click()
    expect(form.get_by_role("alert").first).to_contain_text("至少勾选一个工作表")
    click_button(form, "开始聚类")
    assert get_displayed_result(form, harness).corpus.texts == sheets["二月"]


def test_a_setting_is_shown_and_sent_only_when_it_applies(form, harness):
    lines = [f"{text},{1 + index % 5},{index}" for index, text in enumerate(TEXTS[:60])]
    drop_file(form, "评价.csv", "\n".join(["内容,星级,点赞数", *lines]))
    expect(form.locator(".drop")).to_contain_text("评价.csv")
    expect(form.get_by_label("评分列")).to_be_hidden()
    form.get_by_label("计数单位").select_option("clause")
    form.get_by_label("评分列").select_option("星级")
    form.get_by_label("计数单位").select_option("row")
    form.get_by_text("按列对比和排序").click()
    expect(form.get_by_label("时间粒度")).to_be_hidden()
    form.get_by_label("权重列").select_option("点赞数")
    click_button(form, "开始聚类")
    result = get_displayed_result(form, harness)
    assert (result.settings.rating_column, result.settings.weight_column) == (None, "点赞数")
    expect(form.locator(".panel")).to_contain_text(f"点赞数：{result.clusters[0].weight:,.0f}")
