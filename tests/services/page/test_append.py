"""Appending a batch on the Chinese page, and its trends."""

from playwright.sync_api import expect

from tests.services.page.actions import (
    click_button,
    drop_file,
    get_displayed_result,
    open_chinese_page,
)
from tests.services.samples import TEXTS

STORM_REPORTS = [
    f"{district}台风登陆，{damage}"
    for district in ("东城", "西城", "南城", "北城", "江边", "码头")
    for damage in ("暴雨淹了车库", "大树被台风刮倒", "暴雨积水严重", "台风刮掉广告牌", "暴雨不停")
]


def test_an_appended_batch_becomes_a_job_that_shows_what_changed(page, harness, job_id):
    harness.client.run(job_id).rename("C1", "<b>我的类别")
    open_chinese_page(page, harness, f"#/jobs/{job_id}")
    click_button(page, "追加数据")
    drop_file(page, "下月.txt", "\n".join([*TEXTS[::2], *STORM_REPORTS]))
    click_button(page, "开始追加")
    expect(page.locator("h1")).to_have_text("comments.csv · 第 2 批")
    result = get_displayed_result(page, harness)
    new_cluster = result[result.labels[-1]]
    expect(page.locator(".tree .name").nth(1)).to_have_text("<b>我的类别")
    expect(page.locator(".tree button:has(.trend-new) .name")).to_have_text([new_cluster.name])
    click_button(page.locator(".changes"), new_cluster.name)
    expect(page.locator(".panel h2")).to_have_text(new_cluster.name)
    expect(page.locator(".batches li")).to_have_count(2)
    page.get_by_role("link", name="查看追加前的任务").click()
    expect(page.locator("h1")).to_have_text("comments.csv")
    expect(page.locator(".changes")).to_have_count(0)
