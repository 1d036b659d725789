"""The job list, reopening a job's settings, and a job that cannot start."""

import httpx
from playwright.sync_api import expect

from tests.harness.services import ServiceHarness, wait_until
from tests.services.page.actions import (
    assert_chinese,
    click_button,
    drop_file,
    get_displayed_result,
    open_chinese_page,
    run_job,
)
from tests.services.samples import COMMENTS, FEW


def test_jobs_of_one_file_are_told_apart_by_settings_and_titles(page, harness):
    for count in range(2, 11):
        harness.client.cancel(
            harness.client.submit_file(COMMENTS, clusters=count, method="scripted")
        )
    open_chinese_page(page, harness, "#/jobs")
    items = page.locator(".jobs > li")
    for index, count in enumerate(range(10, 1, -1)):
        expect(items.nth(index).locator(".chips li")).to_have_text([f"类别数：{count}"])
    click_button(items.nth(1), "重命名")
    page.get_by_label("任务名称").last.fill("<i>九类方案")
    page.keyboard.press("Enter")
    expect(items.nth(1).get_by_role("link")).to_have_text("<i>九类方案")
    page.reload()
    expect(items.nth(1).get_by_role("link")).to_have_text("<i>九类方案")
    expect(items.nth(1)).to_contain_text("comments.csv")


def test_an_older_job_returns_to_its_own_settings_and_rows(page, harness):
    settings = {
        "seeds": {"售后": ("退款", "#3")},
        "by": "channel",
        "seed": 7,
        "stop_words": ("东西",),
    }
    older_job_id = run_job(harness, clusters=(4, 2), knowledge={"glossary": "live"}, **settings)
    open_chinese_page(page, harness)
    drop_file(page, "别的.txt", "\n".join(FEW))
    page.get_by_label("类别数").fill("2")
    page.get_by_label("任务名称").fill("第二次")
    click_button(page, "开始聚类")
    expect(page.locator("h1")).to_have_text("第二次")
    page.goto(f"{harness.url}/#/jobs/{older_job_id}")
    page.get_by_role("link", name="调整设置重新运行").click()
    expect(page.get_by_label("类别数")).to_have_value("4,2")
    expect(page.locator(".drop")).to_contain_text("comments.csv")
    page.get_by_label("类别数").fill("3")
    click_button(page, "开始聚类")
    result, older_result = get_displayed_result(page, harness), harness.client.result(older_job_id)
    assert result.settings == older_result.settings.model_copy(update={"clusters": (3,)})
    assert (result.corpus, result.versions) == (older_result.corpus, older_result.versions)


def test_a_failed_job_of_another_client_stays_and_is_explained_in_chinese(page, harness):
    job_id = harness.client.submit(FEW, clusters=50)
    open_chinese_page(page, harness, f"#/jobs/{job_id}")
    expect(page.locator("main .failure")).to_contain_text("「类别数」")
    assert_chinese(page.locator("main .failure").inner_text())
    page.get_by_role("link", name="返回设置").click()
    expect(page.get_by_label("类别数")).to_have_value("50")
    assert harness.client.status(job_id).state == "failed"


def test_the_status_names_the_stage_that_has_no_worker(page, tmp_path):
    with ServiceHarness(tmp_path) as harness:
        harness.start_redis()
        harness.start_gateway().wait_ready()

        def get_health():
            return httpx.get(f"{harness.url}/healthz", trust_env=False).json()

        job_id = harness.client.submit(FEW, clusters=2)
        open_chinese_page(page, harness, f"#/jobs/{job_id}")
        expect(page.locator("main .note")).to_contain_text("「分词」阶段（preprocess）")
        harness.start_worker("--stage=preprocess", "--stage=resolve", "--stage=represent")
        expect(page.locator("main .note")).to_contain_text("（cluster）", timeout=90_000)
        assert harness.client.status(job_id).stage_without_worker == "cluster"
        assert get_health() == {"status": "degraded", "stages_without_worker": ["cluster"]}
        harness.start_worker("--stage=cluster")
        wait_until(lambda: get_health() == {"status": "ok"})
        expect(page.locator(".rows li").first).to_be_visible()
