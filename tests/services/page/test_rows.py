"""Searching, selecting and moving rows on the Chinese page."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.reviews import generate_reviews
from tests.services.page.actions import click_button, open_chinese_page, run_job
from tests.services.samples import TEXTS

LONG_TEXT = "𠮷" + "小区物业一直没有人来处理。" * 30 + "夜里施工噪音很大，<b>影响休息"
REPEATED_CLAUSE = "筷子没有给"
SLOW_AND_BAD = ["送餐太慢了，而且菜很难吃", "米饭很难吃，配送也特别慢"]


def write_table(directory, texts):
    path = directory / "留言.csv"
    rows = [(f"BH{7000 + index}", text) for index, text in enumerate(texts)]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("编号", "内容"), *rows])
    return path


@pytest.fixture(scope="module")
def row_job_id(harness, tmp_path_factory):
    texts = [LONG_TEXT, "楼下噪音扰民", *TEXTS]
    path = write_table(tmp_path_factory.mktemp("rows"), texts)
    return run_job(harness, path, clusters=5, tags={"扰民": ["噪音"]})


@pytest.fixture(scope="module")
def clause_job_id(harness, tmp_path_factory):
    reviews = [text for text in generate_reviews(200) if "难吃" not in text]
    texts = [*SLOW_AND_BAD, *(f"{text}，{REPEATED_CLAUSE}" for text in reviews[:34]), *reviews[34:]]
    return run_job(harness, write_table(tmp_path_factory.mktemp("clauses"), texts), unit="clause")


def search_rows(page, query, expected_count):
    page.get_by_role("searchbox").fill(query)
    expect(page.locator(".count")).to_have_text(expected_count)


def list_row_numbers(page):
    captions = page.locator(".rows small").all_inner_texts()
    return [int(re.match(r"第 (\d+) 行", caption)[1]) for caption in captions]


def test_a_search_shows_its_count_on_top_and_highlights_each_hit(page, harness, row_job_id):
    open_chinese_page(page, harness, f"#/jobs/{row_job_id}/all")
    search_rows(page, "噪音", "找到 2 行")
    assert page.locator(".count").bounding_box()["y"] < page.locator(".rows").bounding_box()["y"]
    expect(page.locator(".rows mark")).to_have_text(["噪音", "噪音"])
    search_rows(page, "𠮷，休息", "找到 1 行")
    expect(page.locator(".rows mark")).to_have_text(["𠮷", "休息"])
    expect(page.locator(".rows p")).to_contain_text("<b>影响休息")
    click_button(page, "English")
    expect(page.locator(".count")).to_have_text("Found 1 row")


@pytest.mark.parametrize("query", ["bh7001", "#2"])
def test_a_row_is_found_by_its_id_or_number(page, harness, row_job_id, query):
    open_chinese_page(page, harness, f"#/jobs/{row_job_id}/all")
    search_rows(page, query, "找到 1 行")
    expect(page.locator(".rows p")).to_have_text("楼下噪音扰民")


def test_a_tags_count_lists_its_rows(page, harness, row_job_id):
    open_chinese_page(page, harness, f"#/jobs/{row_job_id}")
    page.get_by_role("button", name="扰民：").click()
    expect(page.locator(".panel h2")).to_have_text("标签「扰民」命中的行")
    expect(page.locator(".rows mark")).to_have_text(["噪音", "噪音"])
    click_button(page, "显示全部行")
    expect(page.locator(".rows li")).to_have_count(20)


def test_the_least_certain_rows_come_first(page, harness, row_job_id):
    result = harness.client.result(row_job_id)
    open_chinese_page(page, harness, f"#/jobs/{row_job_id}/all")
    expect(page.locator(".rows li")).to_have_count(20)
    expected_scores = sorted(result.scores[result.cluster_indices >= 0])[:20]
    assert [result.scores[row - 1] for row in list_row_numbers(page)] == expected_scores


def test_a_search_of_clauses_finds_the_rows_with_both_words(page, harness, clause_job_id):
    result = harness.client.result(clause_job_id)
    open_chinese_page(page, harness, f"#/jobs/{clause_job_id}/all")
    expect(page.locator(".count")).to_have_text(f"{result.row_count} 行中的 {len(result)} 个分句")
    expect(page.locator(".tree .size").first).to_have_text(f"{result.row_count} 行")
    search_rows(page, "慢 难吃", "找到 2 行中的 4 个分句")
    assert set(page.locator(".rows blockquote").all_inner_texts()) == set(SLOW_AND_BAD)


def test_moving_a_clause_says_how_many_copies_moved(page, harness, clause_job_id):
    open_chinese_page(page, harness, f"#/jobs/{clause_job_id}/all")
    search_rows(page, REPEATED_CLAUSE, "找到 34 行中的 34 个分句")
    page.get_by_role("button", name="移动").first.click()
    expect(page.locator("dialog")).to_contain_text("共 34 个分句")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("已把 34 个分句移到")
    click_button(page.locator("#notice"), "撤销")
    expect(page.locator("#notice")).to_contain_text("已撤销")


def test_a_theme_shows_its_unjudged_rows(page, harness, clause_job_id):
    mentions = harness.client.result(clause_job_id)["C1"].mentions
    open_chinese_page(page, harness, f"#/jobs/{clause_job_id}/C1")
    labels = {"complaint": "抱怨", "praise": "称赞", "unjudged": "未判定"}
    expected = [f"{label} {mentions[tone]} 行" for tone, label in labels.items()]
    expect(page.locator(".tones li")).to_have_text(expected)


def test_twenty_rows_move_at_once_and_the_list_and_target_stay(page, harness, job_id):
    open_chinese_page(page, harness, f"#/jobs/{job_id}/C1")
    checkboxes = page.locator(".rows input")
    expect(checkboxes).to_have_count(20)
    rows = list_row_numbers(page)
    checkboxes.first.click()
    checkboxes.last.click(modifiers=["Shift"])
    expect(page.locator(".selection")).to_contain_text("已选 20 行")
    click_button(page, "移动所选…")
    list_top = page.locator(".rows").bounding_box()["y"]
    page.get_by_label("移到").select_option("C4")
    click_button(page.locator("dialog"), "移动")
    expect(page.locator(".rows small").first).not_to_contain_text(f"第 {rows[0]} 行")
    assert page.locator(".rows").bounding_box()["y"] == pytest.approx(list_top, abs=2)
    assert list_top < 0
    result = harness.client.result(job_id)
    assert ({result.labels[row - 1] for row in rows}, len(result.history)) == ({"C4"}, 1)
    page.get_by_role("button", name="移动:").last.click()
    expect(page.get_by_label("移到")).to_have_value("C4")


def test_rows_are_selected_and_moved_by_keyboard(page, harness, job_id):
    open_chinese_page(page, harness, f"#/jobs/{job_id}/C1")
    expect(page.locator(".rows input")).to_have_count(20)
    rows = list_row_numbers(page)
    page.locator(".rows input").first.focus()
    for key in ("Space", "ArrowDown", "ArrowDown", "Shift+ArrowDown", "m", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".rows small").first).to_contain_text(f"第 {rows[1]} 行")
    labels = harness.client.result(job_id).labels
    assert [labels[row - 1] for row in rows[:4]] == ["C3", "C1", "C3", "C3"]
    expect(page.locator(".rows input").nth(3)).to_be_focused()


def test_all_search_hits_move_in_one_edit(page, harness, job_id):
    hit_indices = [index for index, text in enumerate(TEXTS) if "了" in text]
    assert len(hit_indices) > 20
    labels = harness.client.result(job_id).labels
    open_chinese_page(page, harness, f"#/jobs/{job_id}/all")
    search_rows(page, "了", f"找到 {len(hit_indices)} 行")
    page.locator(".rows input").first.press("Control+a")
    page.keyboard.press("m")
    page.get_by_label("移到").select_option("C5")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text(f"已把 {len(hit_indices)} 行移到")
    expected = ["C5" if index in hit_indices else label for index, label in enumerate(labels)]
    result = harness.client.result(job_id)
    assert (result.labels, len(result.history)) == (expected, 1)


def test_why_gives_the_methods_reason_after_a_moved_row_is_split(page, harness, job_id):
    def explain_first_row():
        search_rows(page, "#1", "找到 1 行")
        page.get_by_role("button", name="依据").click()
        explanation = page.locator("dialog dl").first.inner_text()
        page.keyboard.press("Escape")
        return explanation

    open_chinese_page(page, harness, f"#/jobs/{job_id}/all")
    search_rows(page, "#1", "找到 1 行")
    page.get_by_role("button", name="移动").click()
    target_id = page.get_by_label("移到").input_value()
    page.keyboard.press("Enter")
    page.locator(".tree").get_by_role("button", name=target_id).click()
    assert "由人工移入" in explain_first_row()
    click_button(page, "拆分")
    page.keyboard.press("Enter")
    expect(page.locator(".rows small")).to_contain_text(f"{target_id}.")
    assert re.search(r"得分\s+\d\.\d{3}", explain_first_row())


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_double_click_undoes_once(page, harness, job_id, is_slow):
    harness.client.run(job_id).rename("C1", "甲")
    harness.client.run(job_id).rename("C2", "乙")
    open_chinese_page(page, harness, f"#/jobs/{job_id}")
    page.get_by_role("button", name="撤销").click()
    if is_slow:
        expect(page.locator("#notice")).to_contain_text("已撤销")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator("#notice")).to_contain_text("已撤销")
    # Edits are serialized, so this one would follow a second undo.
    assert harness.client.run(job_id).rename("C3", "丙").edits == ["rename C1", "rename C3"]
