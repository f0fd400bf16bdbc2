import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def page():
    """A browser's tab that reaches no network."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on the PATH")
    with sync_playwright() as playwright:
        options = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=chromium, args=options).new_page(offline=True)
