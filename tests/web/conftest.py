import shutil
from urllib.parse import urlsplit

import pytest
from browsing import DESKTOP
from playwright.sync_api import expect, sync_playwright

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*OFFLINE, "--disable-gpu"])


@pytest.fixture
def open_page(browser):
    """Open an address in a new profile. An error in a script, or a request to elsewhere, fails the test."""
    pages, faults = [], []

    def open_page(address, size=DESKTOP):
        pages.append(page := browser.new_page(viewport=size, reduced_motion="reduce"))
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request", lambda request: urlsplit(address).netloc in request.url or faults.append(request.url)
        )
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults
