"""The report as a manager reads it: in Chinese, on a phone, on paper, and for a large run."""

import io
import random
import re
import unicodedata
from dataclasses import replace

import openpyxl
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import leiju
from leiju.report import sample
from leiju.report.data import build_page_data
from leiju.report.sharing import redact_result
from leiju.report.workbook import render_workbook
from tests.batches import generate_event, generate_topics
from tests.harness.browser import PHONE, browser, page
from tests.reviews import generate_reviews

__all__ = ["browser", "page"]

A4_WIDTH_POINTS = 595


def print_pages(page):
    return PdfReader(io.BytesIO(page.pdf(format="A4", print_background=True))).pages


def read_visible_text(pdf_page):
    """Return the text that starts within the paper, without whitespace."""
    parts = []

    def collect_part(text, transform, text_matrix, *_):
        if 0 <= text_matrix[4] * transform[0] + transform[4] < A4_WIDTH_POINTS:
            parts.append(text)

    pdf_page.extract_text(visitor_text=collect_part)
    return "".join(unicodedata.normalize("NFKC", "".join(parts)).split())


@pytest.fixture(scope="module")
def monthly_result():
    """One row in January, then five months in the last two of which deliveries triple."""
    texts, dates = ["酒店的房间的前台的床单"], ["2025-01-15"]
    for month in range(2, 7):
        texts += generate_topics(120, month, weights=[4 if month >= 5 else 1, 1, 1, 1])
        dates += [f"2025-{month:02}-15"] * 120
    result = leiju.cluster(texts, 4, by=dates, period="month")
    return result.rename(result.assign(["快递包裹"]).labels[0], "Delivery")


@pytest.fixture(scope="module")
def large_result():
    return leiju.cluster(generate_topics(4000, seed=0), 4)


def test_every_column_of_a_wide_comparison_is_printed(page, open_report):
    groups = [f"Province{number:02}" for number in range(31)]
    rng = random.Random(0)
    cells = [*groups, *rng.choices(groups, k=900)]
    result = leiju.cluster(generate_topics(len(cells), seed=0), 4, by=cells)
    open_report(result)
    text = "".join(map(read_visible_text, print_pages(page)))
    assert [group for group in groups if f"{group}{cells.count(group)}rows" not in text] == []
    table_text = text[text.index("Province") : text.index("Theclusters")]
    assert table_text.count("%") == len(groups) * len(result.clusters)


def test_a_thin_period_is_marked_and_sets_neither_peak_nor_scale(page, open_report, monthly_result):
    open_report(monthly_result, "zh")
    page.locator("#by-measure").select_option("share")
    expect(page.locator("#by .trends")).not_to_contain_text("100")
    expect(page.locator("#by .columns i.thin")).to_have_count(4)
    expect(page.locator("#by")).to_contain_text("记录太少")
    fractions = page.locator("#by .columns i:not(.thin)").evaluate_all(
        "bars => bars.map((bar) => Number(bar.style.getPropertyValue('--fraction')))"
    )
    assert max(fractions) == 1


def test_a_trend_shows_its_values_and_what_rose_on_a_phone_and_on_paper(
    page, open_report, monthly_result
):
    [delivery] = [cluster for cluster in monthly_result.clusters if cluster.name == "Delivery"]
    june_count = monthly_result.labels[-120:].count(delivery.id)
    page.set_viewport_size(PHONE)
    open_report(monthly_result)
    expect(page.locator("#summary")).to_contain_text("Increasing: “Delivery”")
    expect(page.locator("#by .changes li").first).to_contain_text(re.compile("Delivery.*2025-05"))
    chart = page.locator("#by figure", has_text="Delivery")
    expect(chart.locator(".columns span").last).to_have_text(str(june_count))
    page.get_by_role("button", name="Values for each period").click()
    expect(page.locator("#by .scroll tr", has_text="Delivery").locator("td").last).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    open_report(monthly_result)
    text = "".join(map(read_visible_text, print_pages(page)))
    assert "since2025-05" in text
    assert "2025-06120rows" in text


def test_notes_and_reasons_are_in_the_readers_language_without_flags(page, open_report):
    result = leiju.cluster([*generate_topics(100, 0), ""], 3, date=["2025-01-06"] * 101)
    result = result.append_records(generate_topics(100, 1))
    open_report(result, "zh")
    expect(page.locator(".notes li")).to_have_count(len(result.notes))
    notes = page.locator(".notes").inner_text().replace("date", "")
    assert "第 2 批" in notes
    assert not re.search("[a-z]{2}|--", notes)
    expect(page.locator("footer")).to_contain_text("文本为空")
    page.get_by_role("button", name="English").click()
    expect(page.locator(".notes")).to_contain_text("Batch 2 has no values")
    expect(page.locator(".notes")).not_to_contain_text("--")


def test_a_count_from_a_sample_says_so(page, open_report, large_result, monkeypatch):
    monkeypatch.setattr(sample, "MAX_ROWS", 400)
    open_report(large_result, "zh")
    page.get_by_role("searchbox").fill("快递")
    expect(page.get_by_role("status")).to_have_text(re.compile(r"^样本中有 \d+ 条$"))


def test_every_row_of_a_large_run_shows_its_deciding_words(page, open_report, large_result):
    open_report(large_result)
    word_lists = page.evaluate("rows.number.map((_, row) => findDecidingWords(row)[0])")
    assert len(word_lists) == 4000
    assert all(word_lists)
    row = max(set(range(4000)) - build_page_data(large_result)["rows"]["words"].keys()) + 1
    page.get_by_role("searchbox").fill(f"#{row}")
    page.locator("#search .row").click()
    words = page.locator("#why .chips li").all_inner_texts()
    assert set(words) & set(large_result.why(row).words)
    assert page.locator("#why mark.deciding").count() > 0
    expect(page.locator("#why")).not_to_contain_text("leiju why")


def test_a_shared_copy_has_deciding_words_but_not_the_vocabulary(large_result):
    data = build_page_data(redact_result(large_result))
    assert (len(data["rows"]["words"]), data["clusterWords"]) == (4000, [])


def test_names_wrap_and_labels_are_legible_on_a_phone(page, open_report, comments):
    name = "配送超时以后骑手没有打电话而且客服一直不处理退款申请"
    result = leiju.cluster(comments, [8, 2, 2]).rename("C1.1.1", name).rename("C1.1", name[1:])
    page.set_viewport_size(PHONE)
    open_report(result, "zh")
    page.locator("#sizes .toggle").first.click()
    page.locator("#sizes .children .toggle").first.click()
    link = page.locator("#sizes").get_by_role("button", name=name)
    assert link.evaluate("link => link.scrollWidth <= link.clientWidth && link.clientHeight > 30")
    assert link.bounding_box()["width"] > 120
    label_sizes = page.locator("#map text").evaluate_all(
        "labels => labels.map((label) => label.getAttribute('font-size') * label.getScreenCTM().a)"
    )
    assert len(label_sizes) == 8
    assert min(label_sizes) >= 10.5
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_run_of_many_groups_prints_on_a_few_pages_with_no_stranded_heading(page, open_report):
    rng = random.Random(0)
    issues = ["".join(chr(rng.randrange(0x4E00, 0x6000)) for _ in range(20)) for _ in range(200)]
    dates = [f"2025-{rng.randint(1, 12):02}-15" for _ in range(600)]
    result = leiju.cluster(issues * 3, method="same-issue", by=dates)
    assert len(result.clusters) > 150
    open_report(result)
    headings = ["".join(text.split()) for text in page.locator("h2, h4").all_text_contents()]
    texts = list(map(read_visible_text, print_pages(page)))
    assert len(texts) <= 8
    assert [text[-30:] for text in texts if text.endswith(tuple(headings))] == []
    assert f"Thefirst30of{len(result.clusters)}areprinted" in "".join(texts)


def test_a_search_and_a_view_survive_a_change_of_language(page, open_report, monthly_result):
    open_report(monthly_result)
    page.get_by_role("searchbox").fill("快递")
    page.locator("#search-scope").select_option("0")
    page.locator("#by-measure").select_option("share")
    count = page.get_by_role("status").inner_text().split()[0]
    page.get_by_role("button", name="中文").click()
    expect(page.get_by_role("searchbox")).to_have_value("快递")
    expect(page.get_by_role("status")).to_have_text(f"{count} 条")
    expect(page.locator("#by-measure")).to_have_value("share")


def test_the_report_opens_with_the_largest_clusters_and_what_changed(page, open_report, markup):
    run = leiju.cluster(generate_topics(240, seed=0), 4)
    result = run.append_records([*generate_topics(160, seed=1), *generate_event(18)])
    open_report(result.rename("C5", markup), "zh")
    largest = max(result.clusters, key=lambda cluster: cluster.size)
    expect(page.locator("#summary")).to_contain_text(f"最大的类别是「{largest.name}」")
    expect(page.locator("#summary")).to_contain_text(f"新出现了「{markup[:36]}…」")
    expect(page.locator(".changes li")).to_contain_text([re.compile("新出现.*0.0% → 10.1%.*18 条")])
    page.locator(".changes .name").click()
    expect(page.locator("#card-C5 .trend-new")).to_be_in_viewport()
    page.goto("about:blank")
    open_report(redact_result(run.append_records(generate_topics(99, 2)), include_quotes=False))
    expect(page.locator("#summary")).to_contain_text("No cluster’s share changed")


def test_weights_locations_and_unjudged_counts_are_shown(page, open_report):
    result = leiju.cluster(generate_reviews(90), 3, unit="clause", weight_column=[1000] * 90)
    first = replace(result.clusters[0], location="滨河苑")
    open_report(replace(result, clusters=(first, *result.clusters[1:])), "zh")
    for text in (f"{first.weight:,}", "滨河苑", f"{first.mentions['unjudged']} 条未判定"):
        expect(page.locator("#card-C1")).to_contain_text(text)
    expect(page.locator("#summary")).to_contain_text("抱怨最多的是")


def test_a_classification_shows_its_accuracy_and_folds_empty_categories(page, open_report):
    texts = generate_topics(200, seed=0)
    names = {"快递": "物流", "手机": "数码", "米饭": "餐饮", "酒店": "住宿"}
    labels = [next((name for word, name in names.items() if word in text), "") for text in texts]
    categories = {name: [] for name in [*names.values(), "航天"]}
    result = leiju.classify(texts, categories, label_column=labels)
    open_report(result, "zh")
    expect(page.locator("#classification")).to_contain_text(
        f"根据 {sum(map(bool, labels))} 条已标注记录学习"
    )
    expect(page.locator("#classification")).to_contain_text(f"{result.classification.accuracy:.0%}")
    expect(page.locator("#clusters .card")).to_have_count(4)
    page.get_by_text("1 个类别没有记录").click()
    expect(page.locator(".empty li")).to_have_text(["航天"])
    page.locator("#classification .chips button").first.click()
    expect(page.locator("#search .row")).to_have_count(1)
    workbook = openpyxl.load_workbook(io.BytesIO(render_workbook(result)))
    assert next(workbook["分类质量 Classification"].iter_rows(2, values_only=True))[0] == sum(
        map(bool, labels)
    )
