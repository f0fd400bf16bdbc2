"""The page, in a real browser."""

import re

import pytest
from browsing import DESKTOP, PHONE, Client
from openpyxl import Workbook
from playwright.sync_api import expect

from cardwright.game.selection import Selection
from cardwright.press.imposition.options import Sheets
from cardwright.preview import preview

PIG_LOG = "game: pig\nplayers: Ann, Bo\nAnn: roll 4, stop\n"


@pytest.fixture
def visit(open_page, serve):
    """Start a game's preview, and open it."""
    return lambda game, size=DESKTOP, **options: loaded(open_page(serve(game, **options).address, size))


@pytest.fixture(scope="module")
def long_list(tmp_path_factory):
    """The address of a preview that no test changes: two decks of two sizes, and a rulebook."""
    folder = tmp_path_factory.mktemp("long")
    files = {
        "game.yaml": "format: 1\ntitle: Long\n"
        "effects: {atk: {type: integer, phrase: 'Power {signed(value)}'}}\n"
        "decks: {big: {cards: cards.yaml}, small: {cards: small.csv, size: mini}}\n",
        "cards.yaml": cards(40, c3="King’s ransom", c4="Éclair")
        + "- {name: Up, effects: [atk: 2]}\n- {name: Down, effects: [atk: -2]}\n",
        "small.csv": "Name,Qty\nChip,3\n",
        "rulebook.md": "# Long\n\n" + "Draw a card, and then play one of those that you hold.\n\n" * 140,
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    with preview(folder, port=0) as address:
        Client(address).until()
        yield address


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def size(request):
    return request.param


@pytest.fixture
def page(open_page, long_list, size):
    return loaded(open_page(long_list, size))


def loaded(page):
    page.wait_for_selector("body:not(.checking) :is(.tile img[src], #empty:not([hidden]))")
    if page.is_visible("#more"):
        page.click("#more")
    return page


def scroll_to(page, name):
    """Bring a card to the middle of the window, and wait until the page has noted the place."""
    tile(page, name).evaluate("tile => tile.scrollIntoView({block: 'center'})")
    while not page.evaluate("history.state?.cards?.length"):
        page.wait_for_timeout(30)
    return below_bar(page, name)


def below_bar(page, name):
    return round(tile(page, name).bounding_box()["y"] - page.locator("#top").bounding_box()["height"])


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
    while "New" in str(noted := page.evaluate("history.state?.cards")) or not noted:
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


def test_search_finds_what_is_printed_and_escape_keeps_box_and_cards_alike(page):
    names = page.locator(".tile b")
    for typed, found in [
        ("power +2", "Up"),
        ("POWER -2", "Down"),
        ("king's", "Card 3"),
        ("eclair", "Card 4"),
    ]:
        page.fill("[name=search]", typed)
        expect(names).to_have_text([found])
    page.keyboard.press("Escape")
    expect(page.locator("[name=search]")).to_have_value("eclair")
    expect(names).to_have_text(["Card 4"])
    page.fill("[name=search]", "")
    for typed, hint in [
        ("type == beast", 'type == "beast"'),
        ('type == "Spell"', "case"),
        ("Qty > 2", "count > 2"),
    ]:
        page.fill("[name=where]", typed)
        expect(page.locator("#notice")).to_contain_text(hint)
    page.fill("[name=where]", "count > 2")
    page.keyboard.press("Escape")
    expect(names).to_have_text(["Chip"])
    expect(page.locator("[name=where]")).to_have_value("count > 2")


def test_the_cards_stay_through_typing_and_a_reload_under_where(page):
    page.fill("[name=where]", 'type == "beast"')
    expect(page.locator(".tile")).to_have_count(20)
    place = scroll_to(page, "Card 24")
    page.keyboard.type("   ")
    for key in ("Tab", "Shift+Tab", "Shift+Tab"):
        page.keyboard.press(key)
    assert below_bar(page, "Card 24") == place
    tile(page, "Card 24").click()
    page.reload()
    expect(page.locator("#closeup[open] h2#closeup-name")).to_have_text("Card 24")
    page.keyboard.press("Escape")
    expect(page.locator(".tile")).to_have_count(20)
    assert below_bar(page, "Card 24") == pytest.approx(place, abs=1)


def test_back_and_bookmarks_go_to_their_views(page, long_list):
    place = scroll_to(page, "Card 20")
    page.check("[value=rulebook]")
    expect(tile(page, "Page 1")).to_be_visible()
    page.go_back()
    expect(page.locator("[value=cards]")).to_be_checked()
    assert below_bar(page, "Card 20") == pytest.approx(place, abs=1)
    page.goto(f"{long_list}#where=cost%3D%3D7&side=back")
    expect(page.locator(".tile b")).to_have_text(["Card 7"])
    expect(page.get_by_alt_text("The back of Card 7")).to_be_visible()


def test_the_closeup_keeps_its_buttons_and_starts_each_page_at_its_top(page):
    tile(page, "Down").click()
    button = page.get_by_label("Next", exact=True)
    before = button.bounding_box()
    button.click()
    expect(page.locator("#closeup-name")).to_contain_text("Chip")
    assert button.bounding_box() == before
    page.keyboard.press("Escape")
    page.check("[value=rulebook]")
    with page.expect_popup() as opened:
        page.get_by_text("Read it as a web page").click()
    expect(opened.value.get_by_text("Draw a card").first).to_be_visible()
    opened.value.close()
    tile(page, "Page 1").click()
    # A4 is 595 points wide, so 10-point text is at least 12 pixels high.
    assert page.locator("#closeup .face").bounding_box()["width"] >= 1.2 * 595
    body = page.locator("#closeup .body")
    assert body.evaluate("body => (body.scrollTop = 9999, body.scrollTop)") > 0
    button.click()
    expect(page.locator("#closeup-name")).to_have_text("Page 2")
    assert body.evaluate("body => body.scrollTop") == 0


def test_every_step_of_the_zoom_shows(page):
    for view in ("cards", "rulebook"):
        page.check(f"[value={view}]")
        widths = page.locator("[name=zoom]").evaluate(
            """slider => Array.from({length: 27}, (_, step) => {
                slider.value = 40 + 10 * step;
                slider.dispatchEvent(new Event("input", {bubbles: true}));
                return document.querySelector(".face").offsetWidth;
            })"""
        )
        assert widths == sorted(set(widths))
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_restart_keeps_the_place_paper_and_backs_and_a_rename_the_closeup(open_page, write, size):
    game = write("cards.yaml", cards(30))
    with preview(game, sheets=Sheets(["a5"]), port=0) as address:
        page = loaded(open_page(f"{address}#view=sheets&where=cost>9", size))
        page.evaluate(
            """() => [["paper", "letter"], ["backs", "none"]].forEach(([id, value]) =>
                Object.assign(document.getElementById(id), {value})
                    .dispatchEvent(new Event("input", {bubbles: true})))"""
        )
        Client(address).until(lambda state: (state["paper"], state["backs"]) == ("letter", "none"))
        expect(page.locator("#paper option")).to_have_text(["A4", "Letter", "A5"])
        page.click("summary")
        expect(page.locator("#files")).to_contain_text("Backs: no backs")
        page.keyboard.press("Escape")
        page.check("[value=cards]")
        place = scroll_to(page, "Card 24")
    expect(page.locator("#stopped")).to_contain_text("this view is old")
    expect(tile(page, "Card 24")).to_have_css("opacity", "0.5")
    with preview(game, port=Client(address).port):
        Client(address).until(lambda state: (state["paper"], state["backs"]) == ("letter", "none"))
        expect(page.locator("#stopped")).to_be_hidden()
        assert below_bar(page, "Card 24") == pytest.approx(place, abs=1)
        tile(page, "Card 24").click()
        write("cards.yaml", cards(30).replace("Card 24", "Renamed"))
        expect(page.locator("#closeup[open] #closeup-name")).to_have_text("Renamed")


def test_show_the_card_brings_it_out_from_behind_the_problems(visit, write, size):
    page = visit(write("cards.yaml", cards(30).replace("cost: 25\n", "cost: 25\n  art: gone.png\n")), size)
    page.get_by_text("Show the card").click()
    card = page.locator(".tile[data-flag=error]")
    assert card.evaluate(
        """tile => [0.02, 0.98].every((part) => {
            const box = tile.getBoundingClientRect();
            return tile.contains(document.elementFromPoint(box.right - 9, box.top + part * box.height));
        })"""
    )


def test_a_log_outlives_a_reload_and_a_broken_document_is_called_old(visit, copy_game, size):
    folder = copy_game("pig")
    page = visit(folder, size, run_rules=True)
    page.check("[value=referee]")
    page.fill("#log", PIG_LOG)
    page.reload()
    expect(page.locator("#log")).to_have_value(PIG_LOG)
    expect(page.locator("#verdict")).to_contain_text("Legal")
    page.fill("#log", PIG_LOG.replace("pig", "crazy-eights"))
    expect(page.locator("#verdict")).to_contain_text('This is a log of "crazy-eights"')
    page.check("[value=rulebook]")
    (folder / "rulebook.md").write_text("# Pig\n\n{game.titel}\n")
    expect(page.locator("#gallery")).to_contain_text("These pages are old")
    expect(tile(page, "Page 1")).to_have_css("opacity", "0.5")


def test_a_workbook_names_its_tab_and_an_empty_choice_says_so(visit, here, size):
    book = Workbook()
    book.active.title = "Beasts"
    for row in (["name", "cost"], ["Ant", 1]):
        book.active.append(row)
    book.save(here / "cards.xlsx")
    page = visit(here / "cards.xlsx", size)
    tile(page, "Ant").click()
    expect(page.locator("#closeup dd").last).to_have_text('cards.xlsx, tab "Beasts", row 2')
    page = visit(here / "cards.xlsx", size, selection=Selection(where="cost > 5"))
    expect(page.locator("#empty")).to_contain_text("No card matches")
