"""What the page gives back: downloads, and the assignment of new rows."""

import io
import json
import re

import openpyxl
from playwright.sync_api import expect

from tests.reviews import generate_reviews
from tests.services.page.actions import (
    click_button,
    download_file,
    drop_file,
    open_chinese_page,
    parse_csv,
    run_job,
)
from tests.services.samples import TEXTS


def test_every_downloaded_row_has_the_name_of_each_level(page, harness):
    job_id = run_job(harness, clusters=(3, 2))
    open_chinese_page(page, harness, f"#/jobs/{job_id}")
    names = {"C1": "甲类", "C2": "乙类", "C3": "丙类"}
    for cluster_id, name in names.items():
        page.locator(".tree").get_by_role("button", name=f"{cluster_id} ").click()
        click_button(page, "重命名")
        page.locator("dialog input").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator(".panel h2")).to_have_text(name)
    result = harness.client.result(job_id)
    click_button(page, "归类新文本")
    drop_file(page, "下周.csv", "\n".join(["comment", *TEXTS[:20]]))
    click_button(page, "开始归类")
    assigned_rows = parse_csv(download_file(page, "下载 CSV")[1])
    page.keyboard.press("Escape")
    click_button(page, "下载")
    rows = assigned_rows + parse_csv(download_file(page, "assignments.csv")[1])
    assert sum(not row["cluster"] for row in rows) < 10
    for row in filter(lambda row: row["cluster"], rows):
        expected = (names[row["cluster"][:2]], result[row["cluster"]].name)
        assert (row["level_1_name"], row["level_2_name"]) == expected
    workbook = openpyxl.load_workbook(io.BytesIO(download_file(page, "Excel 工作簿")[1]))
    sheet = next(sheet for sheet in workbook if sheet.max_row == len(TEXTS) + 1)
    for cells, label in zip(list(sheet.values)[1:], result.labels, strict=True):
        assert label is None or {names[label[:2]], result[label].name} <= set(cells)


def test_few_ordinary_reviews_fit_no_theme_of_a_clause_run(page, harness):
    reviews = generate_reviews(700)
    job_id = harness.client.submit(reviews[:400], unit="clause")
    asides = ["今天是我生日", "明天要去出差", "窗外正在下雪"]
    new_reviews = [f"{text}，{asides[index % 3]}" for index, text in enumerate(reviews[400:])]
    open_chinese_page(page, harness, f"#/jobs/{job_id}")
    click_button(page, "归类新文本")
    drop_file(page, "下周.txt", "\n".join([*new_reviews, "量子纠缠与黑洞蒸发"]))
    click_button(page, "开始归类")
    expect(page.locator("dialog .quotes")).to_contain_text("量子纠缠与黑洞蒸发")
    counts = re.search(r"共 301 行，其中 (\d+) 行", page.locator("dialog").inner_text())
    assert 1 <= int(counts[1]) <= 30


def test_each_download_is_described(page, harness, tmp_path):
    entries = {
        "老虎": "老虎是猫科哺乳动物，捕食鹿和野猪，生活在森林。",
        "狮子": "狮子是猫科哺乳动物，捕食羚羊，生活在草原。",
        "豹子": "豹子是猫科哺乳动物，捕食羚羊和鹿，善于爬树。",
        "鲤鱼": "鲤鱼是淡水鱼类，用鳃呼吸，生活在河流和池塘。",
        "草鱼": "草鱼是淡水鱼类，用鳃呼吸，在池塘吃水草。",
        "鲫鱼": "鲫鱼是淡水鱼类，有鳞片和鳃，生活在湖泊。",
    }
    path = tmp_path / "词条.jsonl"
    lines = [json.dumps({"title": title, "text": text}) for title, text in entries.items()]
    path.write_text("\n".join(lines), "utf-8")
    harness.client.upload_knowledge("entries", path, "animals")
    job_id = harness.client.submit(
        list(entries), method="entry-discriminant", clusters=2, knowledge={"entries": "animals"}
    )
    open_chinese_page(page, harness, f"#/jobs/{job_id}")
    click_button(page, "下载")
    expect(page.get_by_role("button", name="draft.ttl")).to_contain_text("本体草稿")
    hints = page.locator(".files button small").all_inner_texts()
    assert len(set(hints)) == len(harness.client.run(job_id).summary().files) + 1
