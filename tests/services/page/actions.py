"""The user actions that the page's tests share."""

import csv
import io
import re

from playwright.sync_api import expect

from tests.services.samples import COMMENTS

API_KEY = "a-test-key"


def open_page(page, harness, fragment=""):
    page.goto(f"{harness.url}/{fragment}")
    page.get_by_label("API key").fill(API_KEY)
    page.keyboard.press("Enter")


def click_button(container, name):
    container.get_by_role("button", name=name, exact=True).first.click()


def attach_file(page, button, name, text):
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def select_input_file(page, name="comments.csv", text=None):
    button = page.get_by_role("button", name="Choose a file")
    attach_file(page, button, name, COMMENTS.read_text("utf-8") if text is None else text)


def submit_edit(page, action, value):
    click_button(page, action)
    page.locator("dialog input").fill(value)
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_have_count(0)


def download_file(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def parse_csv(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def get_displayed_result(page, harness):
    expect(page.locator(".rows li").first).to_be_visible()
    return harness.client.result(page.url.split("/")[-2])


def open_chinese_page(page, harness, fragment=""):
    """Open the page in Chinese, with the API key already entered."""
    page.add_init_script(
        f"""if (window === top) {{
            sessionStorage.setItem("key", "{API_KEY}");
            localStorage.language ??= "zh";
        }}"""
    )
    page.goto(f"{harness.url}/{fragment}")


def drop_file(page, name="comments.csv", content=None):
    """Give the file picker `content`, text or bytes; by default the bundled comments."""
    content = COMMENTS.read_bytes() if content is None else content
    buffer = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": buffer}
    page.locator(".drop input[type=file]").set_input_files(file)


def run_job(harness, path=COMMENTS, **settings):
    job_id = harness.client.submit_file(path, **settings)
    harness.client.wait(job_id)
    return job_id


def count_jobs(harness):
    return len(list(harness.client.jobs()))


def get_field(page, label):
    return page.locator(".field", has=page.get_by_label(label))


def pop_faults(page):
    faults = " ".join(page.faults)
    page.faults.clear()
    return faults


def assert_chinese(text, allowed_words=()):
    """Assert that `text` has no flag, and no run of English words, apart from `allowed_words`."""
    for word in allowed_words:
        text = text.replace(word, "")
    assert re.search("[\u4e00-\u9fff]", text)
    assert not re.search(r"--[a-z]|`|[A-Za-z]+ [a-z]+ [a-z]+", text), text
