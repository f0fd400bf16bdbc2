"""The page, in a real browser."""

import re
import shutil

import pytest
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
def visit(browser, serve):
    """Open a game's page. An error in a script, or a request to anywhere else, fails the test."""
    page, faults = browser.new_page(viewport={"width": 1100, "height": 700}), []
    page.on("pageerror", lambda error: faults.append(error))

    def visit(game, **options):
        address = serve(game, **options).address
        page.on("request", lambda request: address in request.url or faults.append(request.url))
        page.goto(address)
        page.wait_for_selector("body:not(.checking) .tile img[src]")
        return page

    yield visit
    page.close()
    assert not faults


def cards(count=60, **texts):
    kinds = ("beast", "spell")
    return "".join(
        f"- name: Card {n}\n  type: {kinds[n % 2]}\n  cost: {n}\n  text: {texts.get(f'c{n}', 'Draw.')}\n"
        for n in range(count)
    )


def tile(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_edit_break_and_mend(visit, write):
    page = visit(write("cards.yaml", cards()))
    card = tile(page, "Card 30")
    card.scroll_into_view_if_needed()
    picture = card.locator("img")
    expect(picture).to_have_attribute("src", re.compile("proof"))
    seen = set(page.eval_on_selector_all(".face", "faces => faces.map((face) => face.proof.key)"))
    first, pixels, place, fetched = (
        picture.get_attribute("src"),
        picture.screenshot(),
        card.bounding_box(),
        [],
    )
    page.on("request", lambda request: "/proof/" in request.url and fetched.append(request.url.split("/")[4]))

    write("cards.yaml", cards(c30="Win the game."))
    expect(picture).not_to_have_attribute("src", first)
    second = picture.get_attribute("src")
    assert picture.screenshot() != pixels

    write("cards.yaml", cards(c30="Win: the: game"))
    problems = page.locator("#problems")
    expect(problems).to_contain_text("last good view")
    expect(problems).to_contain_text("cards.yaml:124")
    expect(problems.locator("pre")).to_contain_text("text: Win: the: game")
    assert picture.get_attribute("src") == second
    assert [key for key in fetched if key not in seen] == [second.split("/")[2]]

    write("cards.yaml", cards())
    expect(problems).to_be_hidden()
    expect(picture).to_have_attribute("src", first)
    assert card.bounding_box() == place


def test_the_page_keeps_its_place_through_new_cards_and_a_reload(visit, write):
    page = visit(write("cards.yaml", cards()))
    page.check("[value=both]")
    card = tile(page, "Card 30")
    card.scroll_into_view_if_needed()
    top = card.bounding_box()["y"]
    write("cards.yaml", "".join(f"- name: New {n}\n" for n in range(12)) + cards())
    expect(page.locator(".tile")).to_have_count(72)
    assert card.bounding_box()["y"] == pytest.approx(top, abs=1.5)
    while page.evaluate("history.state?.cards !== scrollY"):
        page.wait_for_timeout(50)
    page.reload()
    expect(card.locator("img")).to_have_count(2)
    assert card.bounding_box()["y"] == pytest.approx(top, abs=1.5)


def test_search_filters_and_views_by_keyboard(visit, write):
    page = visit(write("cards.yaml", cards(12, c3="Éclair", c4="An eclair")))
    names, press = page.locator(".tile b"), page.keyboard.press
    press("/")
    page.keyboard.type("ECLAIR")
    expect(names).to_have_text(["Card 3", "Card 4"])
    page.select_option("[name=type]", "spell")
    expect(names).to_have_text(["Card 3"])
    page.fill("[name=search]", "")
    page.fill("[name=where]", "cost > 6")
    expect(names).to_have_text(["Card 7", "Card 9", "Card 11"])
    press("Escape")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        press(key)
    expect(page.locator("#closeup-name")).to_have_text("Card 9")
    press("ArrowRight")
    press("Escape")
    expect(tile(page, "Card 11")).to_be_focused()
    press("f")
    expect(page.locator(".tile img").first).to_have_attribute("alt", "The back of Card 7")
    press("g")
    expect(page.locator(".tile .safe")).to_have_count(3)
    width = tile(page, "Card 7").bounding_box()["width"]
    press("+")
    press("+")
    assert tile(page, "Card 7").bounding_box()["width"] > width
    press("2")
    expect(names).to_have_text(["Sheet 1", "Sheet 1", "Sheet 2", "Sheet 2"])
    page.select_option("#backs", "none")
    expect(names).to_have_text(["Sheet 1", "Sheet 2"])


def test_a_narrow_window_has_the_rulebook_downloads_and_verdicts(visit, copy_game):
    folder = copy_game("pig")
    page = visit(folder, run_rules=True)
    page.set_viewport_size({"width": 340, "height": 640})
    for view in ("cards", "sheets", "rulebook"):
        page.check(f"[value={view}]")
        expect(page.locator(".tile img[src]").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.click("summary")
    with page.expect_download() as download:
        page.get_by_label("Rulebook for Letter").click()
    assert download.value.suggested_filename == "rulebook-letter.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF")
    page.keyboard.press("Escape")
    page.check("[value=referee]")
    page.fill("#log", "game: pig\nplayers: Ann, Bo\nAnn: roll 4, stop\nAnn: roll 5\n")
    expect(page.locator("#verdict")).to_contain_text(re.compile("Illegal.*Line 4"))
    (folder / "rules.py").write_text("def (")
    expect(page.locator("#verdict")).to_contain_text("not valid Python")


def test_card_text_stays_text_and_a_refused_download_says_why(visit, write):
    name = "<img src=x onerror=alert(1)>"
    page = visit(write("cards.csv", f"name,art\n{name},<b>gone</b>.png\n"))
    expect(page.locator(".tile b")).to_have_text(name)
    expect(page.locator("#problems pre")).to_contain_text("<b>gone</b>")
    page.click("summary")
    page.get_by_label("Card sheets for A4").click()
    expect(page.locator("#files")).to_contain_text("there is no picture")
    page.get_by_text("Show the card").click()
    page.keyboard.press("Enter")
    expect(page.locator("#closeup dd").first).to_have_text(name)
    assert page.locator("img[src=x]").count() == 0
    page.get_by_label("Hide the problems").click()  # It lies over the close-up too.
