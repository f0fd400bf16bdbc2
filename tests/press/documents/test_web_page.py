"""A document's web page: one file, safe, and readable in a real browser at a phone's width."""

import shutil
from pathlib import Path

import pytest
from browsing import PHONE
from faces import draw, png_file
from playwright.sync_api import sync_playwright

from cardwright.press.documents import CardFaces
from cardwright.press.documents.web.page import web_page

MARKDOWN = f"""# Rules
<script>alert(1)</script> [x](javascript:alert(1)) [a"b](https://example.com/"onclick="x) {{find("ant").name}}

## Setting up
![A "token" <b>](t.png "right") {"Deal five cards {heart}. " * 60}

![](t.png "wide")

{"|Heading" * 12}
{"|-" * 12}

## Playing
```layout
- part: cards
- {{text: Drawn words, fill: accent}}
```
> [!TIP]
> {"W" * 200}

## Winning
{"More words. " * 200}
"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="there is no chromium on the PATH")
def test_the_page_reads_well_on_a_phone(run, here):
    png_file("t.png", (900, 300))
    Path("rulebook.md").write_text(MARKDOWN)
    draw(None, [{"name": "<i>Ant", "id": "ant"}], game={"title": "Bugs & </title>"})
    assert run("build", ".", "--paper", "a4", "--out", "o").exit_code == 0
    with sync_playwright() as playwright:
        options = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=options)
        page = browser.new_page(viewport=PHONE, offline=True)
        page.goto(shutil.move("o/rulebook.html", here / "alone.html").as_uri())
        assert page.title() == "Bugs & </title>"
        assert "<script>alert(1)</script>" in page.inner_text("main") and "<i>Ant" in page.inner_text("main")
        assert page.locator("script, [onclick], i, b, [href^=javascript]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert page.evaluate("parseFloat(getComputedStyle(document.querySelector('main p')).fontSize)") >= 16
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
        assert page.get_by_alt_text("Drawn words").count() == page.get_by_alt_text("1 × <i>Ant").count() == 1
        page.get_by_label("Contents").click()
        page.get_by_role("link", name="Winning").click()
        assert 0 <= page.locator("#winning").bounding_box()["y"] < 30 and not page.locator("nav").is_visible()
        browser.close()


def test_a_picture_that_is_shown_again_and_again_does_not_swell_the_page(here):
    Path("rulebook.md").write_text('![](card:ant "100%")\n\n' * 900)
    game = draw(None, [{"name": "Ant", "id": "ant"}]).game
    page = web_page(game.documents["rulebook"], CardFaces(game))
    assert page.count("<img") == 900 and len(page) < 2_500_000


def test_the_page_has_the_games_keywords_quotation_marks_language_and_numbered_icons():
    Path("rulebook.md").write_text('# Regeln\n## Gift\nSag "Gift" für {coin:3}.')
    typography = {"language": "de", "quotes": True}
    game = draw(game={"typography": typography, "keywords": {"Gift": "bold small-caps"}}).game
    page = web_page(game.documents["rulebook"], CardFaces(game))
    assert '<html lang="de">' in page and ">Gift</h2>" in page
    assert 'Sag „<span class="small-caps"><strong>Gift</strong></span>“' in page
    assert '<span class="numbered"><img' in page and "<b>3</b></span>" in page
