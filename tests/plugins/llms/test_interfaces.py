"""`--llm` on the command line, over REST, on workers and on the page."""

import httpx
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import leiju
from leiju_services.cli import app
from tests.harness.browser import browser, page
from tests.harness.endpoint import describe_cluster
from tests.harness.services import ServiceHarness

__all__ = ["browser", "page"]


def run_command(*arguments):
    outcome = CliRunner().invoke(app, list(map(str, arguments)))
    assert outcome.exit_code == 0, outcome.output
    return outcome.output


def test_the_command_line_names_a_new_run_and_a_stored_one(endpoint, example_file, tmp_path):
    command = ["cluster", example_file, "--clusters=3", "--out"]
    run_command(*command, tmp_path / "plain")
    edit = ["edit", tmp_path / "plain", "describe", "--llm", endpoint.location]
    assert run_command(*edit, "--dry-run").startswith("Requests: 3,")
    assert endpoint.requests == []
    assert "主题C3" in run_command(*edit)
    assert "主题C3" not in run_command("edit", tmp_path / "plain", "undo")
    assert "主题C3" in run_command(*command, tmp_path / "named", "--llm", endpoint.location)


def test_a_gateway_uses_only_the_operators_llm(endpoint, comments, tmp_path, page):
    summary = "<img src=x onerror=window.injected=1>"
    endpoint.describe = lambda prompt: describe_cluster(prompt) | {"summary": summary}
    with ServiceHarness(tmp_path / "services") as harness:
        harness.start_redis()
        harness.start_gateway(f"--offer=llm:tiny={endpoint.location}")
        harness.start_worker()
        harness.wait_ready()
        client, texts = harness.client, comments[:60]
        client.wait(plain_id := client.submit(texts, clusters=2))
        requests = {
            "jobs": {"texts": texts, "knowledge": {"llm": endpoint.location}},
            f"jobs/{plain_id}/edits": {"action": "describe", "llm": endpoint.location},
        }
        for path, body in requests.items():
            response = httpx.post(f"{harness.url}/v1/{path}", json=body, trust_env=False)
            assert response.status_code == 422
        (tmp_path / "llm.txt").write_text(endpoint.location, "utf-8")
        with pytest.raises(leiju.InputError, match="never a file"):
            client.upload_knowledge("llm", tmp_path / "llm.txt")
        assert endpoint.requests == []

        run = client.run(plain_id)
        assert run.describe_clusters("tiny").clusters[0].name == "主题C1"
        assert "llm_summary" not in run.undo().clusters[0].details

        client.wait(job_id := client.submit(texts, clusters=2, knowledge={"llm": "tiny"}))
        assert client.run(job_id).summary().clusters[0].details["llm_summary"] == summary
        assert client.run(job_id).assign(["配送太慢"]).rows[0].cluster_name.startswith("主题C")
        page.goto(f"{harness.url}/#/jobs/{job_id}/C1")
        expect(page.locator("body")).to_contain_text(f"LLM summary{summary}", timeout=30_000)
        assert page.evaluate("window.injected") is None
        page.goto("about:blank")
