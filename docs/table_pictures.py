"""Draws the picture in table.md. It needs the dev extra, and chromium on the PATH."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from cardwright.api import Table, table

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
SIZES = ({"width": 1120, "height": 700}, {"width": 360, "height": 700})
SEATING = Table(["Ann", "Bo", "Cy", "Di"], dict.fromkeys(["Bo", "Cy", "Di"], "random"), seed=3)
DRAWN = "[...document.querySelectorAll('#play img')].every((image) => image.complete)"


def screenshot(browser, address, size, moves):
    page = browser.new_page(viewport=size, reduced_motion="reduce")
    page.goto(address)
    for _ in range(moves):
        page.locator("#play:not([aria-busy=true]) #hand .playable").first.press("Enter")
    page.locator("#play:not([aria-busy=true]) #hand .playable").last.focus()
    page.wait_for_function(DRAWN)
    return Image.open(io.BytesIO(page.screenshot()))


def main():
    with (
        tempfile.TemporaryDirectory() as scratch,
        table("hearts", SEATING, log=Path(scratch, "hearts.log"), port=0) as opened,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        desktop, phone = (
            screenshot(browser, opened.address, *pair) for pair in zip(SIZES, (5, 0), strict=True)
        )
    both = Image.new("RGB", (desktop.width + 16 + phone.width, desktop.height), "white")
    both.paste(desktop)
    both.paste(phone, (desktop.width + 16, 0))
    both.save(Path(__file__).parent / "pictures/table.png", optimize=True)


if __name__ == "__main__":
    main()
