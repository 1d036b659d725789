"""Tests of the web page with concurrent users, slow uploads and lost responses."""

import re

import pytest
from playwright.sync_api import expect

from tests.services.page.actions import (
    attach_file,
    click_button,
    get_displayed_result,
    open_page,
    pop_faults,
    select_input_file,
    submit_edit,
)
from tests.services.samples import FEW


def open_form(page, harness):
    open_page(page, harness)
    select_input_file(page, "few.txt", "\n".join(FEW))
    page.get_by_text("Knowledge", exact=True).click()


def get_glossary_field(page):
    return page.locator(".field").filter(has=page.get_by_label("glossary"))


def upload_glossary(page, text, name="类目.terms"):
    attach_file(
        page, get_glossary_field(page).get_by_role("button", name="Upload a file"), name, text
    )


def drop_next_response(page, pattern):
    def drop_response(route):
        route.fetch()
        route.abort()

    page.route(pattern, drop_response, times=1)


def intercept_requests(page, pattern):
    routes = []
    page.route(pattern, lambda route: routes.append(route))
    return routes


def test_two_users_uploads_with_one_file_name_stay_separate(page, browser, harness):
    with browser.new_context(locale="en-US") as context:
        terms = {page: "股市", context.new_page(): "球队"}
        for user_page in terms:
            open_form(user_page, harness)
        for user_page, term in terms.items():
            upload_glossary(user_page, term)
            expect(user_page.get_by_label("glossary")).to_have_value(re.compile("类目"))
        for user_page, term in terms.items():
            click_button(user_page, "Find clusters")
            assert set(get_displayed_result(user_page, harness).columns["terms"]) == {term, ""}


def test_an_upload_is_deleted_once_no_job_uses_it(page, harness):
    open_form(page, harness)
    upload_glossary(page, "客户名单", "误传.terms")
    expect(page.get_by_label("glossary")).to_have_value(re.compile("误传"))
    name = page.get_by_label("glossary").input_value()
    job_id = harness.client.submit(FEW, knowledge={"glossary": name})
    click_button(page, "Delete this upload")
    click_button(page.locator("dialog"), "Delete")
    expect(page.locator("dialog .failure")).to_contain_text(job_id[-6:])
    assert "409" in pop_faults(page)
    harness.client.delete(job_id)
    click_button(page.locator("dialog"), "Delete")
    expect(page.get_by_label("glossary")).to_have_value("")
    assert name not in [entry["name"] for entry in harness.client.knowledge()]
    page.get_by_label("glossary").select_option("live")
    expect(page.get_by_role("button", name="Delete this upload")).to_have_count(0)


def test_an_edit_from_a_stale_tab_is_refused(page, harness, job_id):
    harness.client.run(job_id).split("C2", 2)
    open_page(page, harness, f"#/jobs/{job_id}/C2.2")
    expect(page.locator(".rows li").first).to_be_visible()
    harness.client.run(job_id).split("C2", 3)
    submit_edit(page, "Rename", "甲")
    expect(page.locator("#notice")).to_contain_text("Not applied")
    expect(page.locator(".tree li li .id")).to_have_count(3)
    assert harness.client.run(job_id).summary().revision == 3
    assert "409" in pop_faults(page)


@pytest.mark.parametrize("action", ["Move", "Merge"])
def test_an_edit_retried_after_a_lost_response_applies_once(page, harness, job_id, action):
    open_page(page, harness, f"#/jobs/{job_id}")
    page.get_by_role("button", name=action).first.click()
    if action == "Merge":
        page.locator("dialog input").first.check()
    drop_next_response(page, "**/edits")
    click_button(page.locator("dialog"), action)
    expect(page.locator("dialog .failure")).to_contain_text("cannot be reached")
    click_button(page.locator("dialog"), action)
    expect(page.locator("#notice")).to_contain_text(f"{action}d")
    assert harness.client.run(job_id).summary().revision == 2
    assert "409" not in pop_faults(page)


def test_a_retried_submission_reuses_its_idempotency_key(page, harness):
    open_form(page, harness)
    job_count = len(list(harness.client.jobs()))
    keys = []
    page.on("request", lambda request: keys.append(request.headers.get("idempotency-key")))
    page.route("**/v1/jobs", lambda route: route.abort(), times=1)
    click_button(page, "Find clusters")
    expect(page.locator("form .failure")).to_contain_text("could not be sent")
    click_button(page, "Find clusters")
    get_displayed_result(page, harness)
    first_key, second_key = filter(None, keys)
    assert first_key == second_key
    assert len(list(harness.client.jobs())) == job_count + 1
    assert "ERR_FAILED" in pop_faults(page)


def test_start_waits_for_knowledge_and_a_new_file(page, harness):
    open_form(page, harness)
    pending_routes = [
        intercept_requests(page, f"**/v1/{path}") for path in ("preview", "knowledge")
    ]
    upload_glossary(page, "快递")
    attach_file(
        page, page.get_by_role("button", name="Change"), "new.txt", "快递很慢\n快递很快\n菜很好吃"
    )
    click_button(page, "Find clusters")
    expect(page.get_by_role("button", name="Find clusters")).to_have_attribute("aria-busy", "true")
    pending_routes[0][0].continue_()
    expect(page.locator(".drop")).to_contain_text("new.txt")
    pending_routes[1][0].continue_()
    assert get_displayed_result(page, harness).columns["terms"] == ["快递", "快递", ""]


def test_no_job_starts_if_the_awaited_upload_fails(page, harness):
    open_form(page, harness)
    job_count = len(list(harness.client.jobs()))
    pending_routes = intercept_requests(page, "**/v1/knowledge")
    upload_glossary(page, "快递", "wrong.txt")
    click_button(page, "Find clusters")
    expect(page.get_by_role("button", name="Find clusters")).to_have_attribute("aria-busy", "true")
    pending_routes[0].continue_()
    expect(page.locator("form .failure")).to_contain_text("Not started")
    assert len(list(harness.client.jobs())) == job_count
    assert "422" in pop_faults(page)
