import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from browsing import DESKTOP, PHONE, Seat
from playwright.sync_api import expect, sync_playwright

from cardwright.api import Table, table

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
        pages.append(
            page := browser.new_page(viewport=size, has_touch=size == PHONE, reduced_motion="reduce")
        )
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


@pytest.fixture
def closing():
    """Keep a table or a seat open until the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def open_table(here, closing):
    """Start a game that lasts for the test, in which bots do not wait. Guests are served on loopback only."""

    def open_table(game, players="Ann,Bo", *, seed=1, share=False, bots=None, settings=None, **options):
        seating = Table(players.split(","), bots or {}, settings or {}, seed=seed)
        opened = closing(table(game, seating, port=0, share=share and "127.0.0.1", **options))
        with Seat(opened.address) as host:
            host.until()
            host.post("pace", pace="instant")
        return opened

    return open_table
