"""End-to-end tests of the web page in Chromium, against a gateway that requires an API key."""

import io
import json
import re
from pathlib import Path

import httpx
import openpyxl
import pytest
from playwright.sync_api import expect

import leiju_services
from leiju.domain.settings import Settings
from leiju.interfaces.registry import get_registry
from leiju.messages import Message, format_message
from tests.harness.browser import PHONE
from tests.harness.catalogues import check_catalogues
from tests.harness.services import wait_until
from tests.reviews import generate_reviews
from tests.services.page.actions import (
    API_KEY,
    attach_file,
    click_button,
    download_file,
    get_displayed_result,
    open_page,
    parse_csv,
    select_input_file,
    submit_edit,
)
from tests.services.samples import TEXTS

PAGE_DIRECTORY = Path(leiju_services.__file__).with_name("page")
MARKUP = "=cmd</script><script>alert(1)</script><img src=x onerror=alert(1)>"


def test_upload_run_rename_split_and_download(page, harness):
    open_page(page, harness)
    select_input_file(page)
    expect(page.get_by_role("checkbox", name="comment")).to_be_checked()
    page.get_by_label("Number of clusters").fill("6")
    click_button(page, "Find clusters")
    expect(page.locator(".tree .id")).to_have_text([f"C{n}" for n in range(1, 7)])
    submit_edit(page, "Rename", "我的类别")
    expect(page.get_by_role("heading", name="我的类别")).to_be_focused()
    submit_edit(page, "Split", "3")
    expect(page.locator(".tree li li .id")).to_have_text(["C1.1", "C1.2", "C1.3"])
    click_button(page, "Download")
    name, content = download_file(page, "assignments.csv")
    assert (name, len(parse_csv(content))) == ("assignments.csv", len(TEXTS))
    assert {row["cluster"] for row in parse_csv(content)} > {"C1.1", "C1.2", "C1.3", "C6"}
    name, content = download_file(page, "Excel workbook")
    summary = openpyxl.load_workbook(io.BytesIO(content)).worksheets[0]
    assert name == "comments-clusters.xlsx"
    assert any("我的类别" in str(cell.value) for row in summary for cell in row)
    page.keyboard.press("Escape")
    click_button(page, "Report")
    expect(page.frame_locator("iframe").get_by_text("我的类别").first).to_be_visible()


def test_markup_and_formulas_are_rendered_as_text_from_every_source(page, harness):
    file_name = "=cmd<script>alert(1)<b>.json"
    rows = [{"comment": MARKUP + text, MARKUP: MARKUP} for text in TEXTS[:60]]
    open_page(page, harness)
    select_input_file(page, file_name, json.dumps(rows))
    expect(page.get_by_role("checkbox", name=MARKUP)).to_be_visible()
    expect(page.locator(".preview td").nth(1)).to_have_text(MARKUP)
    click_button(page, "Find clusters")
    expect(page.locator(".rows p").first).to_contain_text(MARKUP)
    expect(page.locator("h1")).to_have_text(file_name)
    submit_edit(page, "Rename", MARKUP)
    expect(page.locator(".tree [aria-current] .name")).to_have_text(MARKUP)
    page.get_by_role("button", name="Why").first.click()
    expect(page.locator("dialog details :is(dt, dd)")).to_have_text([MARKUP, MARKUP])
    assert page.locator("body script, main img, dialog img, body b").count() == 0
    page.keyboard.press("Escape")
    click_button(page, "Download")
    assert re.fullmatch(r"[\w-]+\.xlsx", download_file(page, "Excel workbook")[0])
    assert all(
        row["comment"][0] == "'" for row in parse_csv(download_file(page, "assignments.csv")[1])
    )
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Jobs").click()
    expect(page.locator(".jobs a").first).to_have_text(file_name)


def test_search_move_merge_and_undo_by_keyboard_on_a_phone(page, harness, job_id):
    def press_enter(name):
        page.get_by_role("button", name=name).first.press("Enter")

    page.set_viewport_size(PHONE)
    open_page(page, harness, f"#/jobs/{job_id}/C2")
    page.locator(".tree [aria-current]").focus()
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    page.get_by_label("Search these rows").fill(TEXTS[0])
    expect(page.locator(".rows p")).to_have_text([TEXTS[0]])
    press_enter("Move")
    target = page.get_by_label("Move to").input_value()
    page.locator("dialog .primary").press("Enter")
    expect(page.locator(".rows small")).to_contain_text(target)
    press_enter("C1")
    press_enter("Merge")
    for key in ("Space", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".tree .id")).to_have_text(["C1", "C3", "C4", "C5"])
    press_enter("Undo")
    expect(page.locator(".tree .id")).to_have_count(5)
    assert harness.client.run(job_id).summary().edits == [f"move 1 {target}"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_errors_are_shown_and_a_concurrent_edit_blocks_undo(page, harness, job_id):
    open_page(page, harness, f"#/jobs/{job_id}")
    submit_edit(page, "Rename", "甲")
    expect(page.locator(".rows li").first).to_be_visible()
    harness.client.run(job_id).rename("C2", "乙")
    click_button(page, "Undo")
    expect(page.locator("#notice")).to_contain_text("Nothing was undone")
    click_button(page, "Rename")
    page.locator("dialog input").fill("乙")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .failure")).to_contain_text("already named 乙")
    assert [re.search(r"4\d\d", fault)[0] for fault in page.faults] == ["409", "422"]
    page.faults.clear()


def test_a_dropped_file_is_assigned_to_a_reopened_job(page, harness, job_id):
    open_page(page, harness, "#/jobs")
    page.locator(".jobs a").first.click()
    click_button(page, "Assign texts")
    data_transfer = page.evaluate_handle(
        """text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "下周.csv"));
            return transfer;
        }""",
        f"comment\n{TEXTS[0]}\n量子纠缠与黑洞蒸发\n",
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": data_transfer})
    click_button(page, "Assign")
    expect(page.locator("dialog .quotes li")).to_have_text(["量子纠缠与黑洞蒸发"])
    name, content = download_file(page, "Download as CSV")
    assert name == "下周-assigned.csv"
    assert parse_csv(content)[0]["cluster"] == harness.client.result(job_id).labels[0]


def test_every_setting_has_a_field_and_survives_a_change_of_language(page, harness):
    open_page(page, harness)
    select_input_file(page)
    page.get_by_label("Rows to use").select_option("channel=App")
    page.get_by_label("Preset clusters").fill("售后：退款，退货")
    page.locator("summary", has_text="Knowledge").click()
    glossary = page.locator(".field", has=page.get_by_label("glossary"))
    expect(glossary.locator("option").nth(1)).to_have_text("live")
    attach_file(page, glossary.get_by_role("button"), "我的 词表.terms", "退款")
    expect(page.get_by_label("glossary")).to_have_value(re.compile(r"^我的_词表-\w{16}$"))
    control_names = set()
    for task in ("Classify", "Discover clusters"):
        page.get_by_role("radio", name=task).check()
        controls = page.locator("form [name]").all()
        control_names |= {control.get_attribute("name") for control in controls}
    assert Settings.model_fields.keys() - control_names == {"options"}
    page.get_by_text("More settings").click()
    page.get_by_label("Random seed").fill("7")
    stop_words_field = page.locator(".field", has=page.get_by_label("Stop words"))
    attach_file(page, stop_words_field.get_by_role("button"), "a.txt", "东西\r\n今天\r\n")
    expect(page.get_by_label("Stop words")).to_have_value("东西\n今天")
    click_button(page, "中文")
    click_button(page, "开始聚类")
    result = get_displayed_result(page, harness)
    settings = result.settings
    assert (settings.seed, settings.stop_words) == (7, ("东西", "今天"))
    assert (settings.seeds, "glossary" in result.versions) == ({"售后": ("退款", "退货")}, True)
    assert set(result.corpus.table.columns["channel"]) == {"App"}


def test_a_plugins_job_gets_its_options_shows_progress_and_is_cancelled(page, harness):
    open_page(page, harness)
    select_input_file(page)
    page.get_by_label("Method", exact=True).select_option("scripted")
    page.get_by_text("Options of this method").click()
    expect(page.get_by_label("Act", exact=True)).to_have_value("hold")
    page.get_by_label("Cue", exact=True).fill("from-page")
    click_button(page, "Find clusters")
    expect(page.locator(".stages [aria-current]")).to_have_text("Clusters")
    wait_until(lambda: harness.list_run_process_ids("from-page"))
    click_button(page, "Cancel the job")
    expect(page.get_by_text("The job was cancelled.")).to_be_visible()
    page.get_by_role("link", name="Back to the settings").click()
    expect(page.get_by_label("Cue", exact=True)).to_have_value("from-page")
    job_count = len(list(harness.client.jobs()))
    page.get_by_role("link", name="Jobs").click()
    click_button(page, "Delete")
    click_button(page.locator("dialog"), "Delete")
    expect(page.locator(".jobs > li")).to_have_count(min(job_count, 20) - 1)
    assert len(list(harness.client.jobs())) == job_count - 1


def test_a_wrong_key_and_a_bad_file_are_explained(page, harness):
    page.goto(harness.url)
    page.get_by_label("API key").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .failure")).to_contain_text("not this server's key")
    page.get_by_label("API key").fill(API_KEY)
    page.keyboard.press("Enter")
    select_input_file(page, "empty.csv", "")
    expect(page.get_by_role("alert")).to_contain_text("empty.csv: The file holds no records")
    assert [re.search(r"4\d\d", fault)[0] for fault in page.faults] == ["401", "422"]
    page.faults.clear()


def test_the_page_allows_no_inline_script_and_serves_only_its_own_files(harness):
    with httpx.Client(base_url=harness.url, trust_env=False) as http:
        policy = http.get("/").headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
        viewer = http.get("/page/viewer.html").headers["content-security-policy"]
        assert viewer.startswith("sandbox")
        assert "allow-same-origin" not in viewer
        assert http.get("/page/common/dom.js").headers["content-security-policy"] == policy
        for name in ("errors.py", "common/report.html", "common/%2E%2E/report.html"):
            assert http.get(f"/page/{name}").status_code == 404


def test_every_message_exists_in_both_languages():
    for catalogue in check_catalogues(PAGE_DIRECTORY):
        assert [text for text in catalogue.values() if re.search(r"--[a-z]|\bleiju ", text)] == []


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_servers_messages_name_each_control_by_its_label(language):
    labels = json.loads((PAGE_DIRECTORY / f"{language}.json").read_bytes())
    keys = {name: f"setting.{name}" for name in Settings.model_fields} | {
        "method": "method",
        "options": "options",
        "where": "where",
    }
    keys |= {kind: f"kind.{kind}" for kind in get_registry().sources}
    for name, key in keys.items():
        code = f"setting-{name.replace('_', '-')}"
        assert labels[key] == format_message(Message(code), language, "page")


def test_cluster_clauses_with_tags_then_move_one_and_share(page, harness):
    open_page(page, harness)
    lines = [
        f"{text},王小明,东城店" for text in [*generate_reviews(60), "菜里有头发，回电13812345678"]
    ]
    select_input_file(page, text="\n".join(["评价内容,姓名,门店", *lines]))
    page.get_by_label("Unit").select_option("clause")
    page.get_by_label("Tags").fill("食品安全: 头发")
    click_button(page, "Find clusters")
    expect(page.locator(".panel")).to_contain_text(re.compile(r"Mentioned in \d+ of 61 rows"))
    expect(page.get_by_text("食品安全: 1 of 61 rows")).to_be_visible()
    page.get_by_role("button", name="Move").first.click()
    click_button(page.locator("dialog"), "Move")
    expect(page.get_by_role("button", name="Undo").first).to_be_enabled()
    click_button(page, "Share")
    page.get_by_label("门店").check()
    with page.expect_download() as download:
        click_button(page.locator("dialog"), "Download")
    workbook = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes()))
    cells = " ".join(str(cell) for row in workbook["明细 Rows"].values for cell in row)
    assert [value in cells for value in ("东城店", "王小明", "1381")] == [True, False, False]
