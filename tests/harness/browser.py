"""Headless Chromium fixtures. A test module imports both, and its tests request `page`."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 800}

_OFFLINE_ARGUMENTS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


# Module scope: Playwright occupies the thread's event loop, which other modules' tests need.
@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium")
    assert path, "Browser tests need `chromium` on PATH."
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=_OFFLINE_ARGUMENTS)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A page that fails its test on a console error, a dialog or a request to a remote host.

    A test that expects one checks and clears the list `page.faults`.
    """
    context = browser.new_context(viewport=DESKTOP, locale="en-US")
    context.set_default_timeout(15_000)
    page = context.new_page()
    page.faults = faults = []

    def abort_request(route):
        faults.append(f"external request: {route.request.url}")
        route.abort()

    context.route(_is_external_url, abort_request)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: (faults.append(f"dialog: {dialog.message}"), dialog.dismiss()))
    yield page
    context.close()
    assert faults == []


def _is_external_url(url):
    return urlsplit(url).hostname not in (None, "127.0.0.1", "localhost")
