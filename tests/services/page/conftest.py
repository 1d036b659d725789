"""One gateway for all the page's tests. It requires an API key."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import browser, page  # noqa: F401
from tests.harness.services import ServiceHarness
from tests.services.page.actions import API_KEY, run_job

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def harness(tmp_path_factory):
    with ServiceHarness(tmp_path_factory.mktemp("page"), LEIJU_API_KEY=API_KEY) as harness:
        harness.start_gateway("--offer=glossary:live=inline:快递", "--concurrency=1").wait_ready()
        yield harness


@pytest.fixture
def job_id(harness):
    """A finished job of five clusters, which the test may edit."""
    return run_job(harness, clusters=5)
