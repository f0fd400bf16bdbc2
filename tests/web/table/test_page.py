"""The table's page, in a real browser."""

import re
from functools import partial
from itertools import cycle, islice

from browsing import PHONE, Client
from playwright.sync_api import expect

from cardwright.api import referee, table

CARDS = "name,count,text\n<b>Axe</b>,6,Chop.\nBow,6,Shoot.\n"
CORNER = {"x": 8, "y": 30}
PLAYABLE = "#felt .playable, #hand .playable"


def press(page, words):
    page.get_by_role("button", name=words, exact=True).click()


def asked(page):
    """Wait until the page asks for a move or the game is over, and say whether it asks."""
    return "asking" in page.wait_for_selector("#prompt.asking, #prompt.over").get_attribute("class")


def answered(page, move):
    """Make a move, and wait until the page shows what followed."""
    with page.expect_response("**/act"):
        move()
    page.wait_for_selector("#play:not([aria-busy=true])")


def next_to_move(*pages):
    for page in islice(cycle(pages), 2000):
        if page.query_selector(PLAYABLE):
            return page
        page.wait_for_timeout(30)
    raise AssertionError("nobody is asked")


def fits(page):
    return page.evaluate(
        "[document.documentElement, felt, dock].every(box => box.scrollWidth <= box.clientWidth)"
    )


def test_chicken_fight_is_set_up_played_by_keyboard_and_replayed(open_page, closing, here):
    opened = closing(table("chicken-fight", port=0))
    Client(opened.address).ask("/table/pace", {"pace": "instant"})
    page = open_page(opened.address)
    page.get_by_label("Name for seat 1").fill("Ann")
    page.get_by_label("Who plays seat 2").select_option("random")
    page.get_by_text("Variants and settings").click()
    page.fill("[name=rounds]", "0")
    press(page, "Start the game")
    expect(page.locator("#lobby .reason")).to_contain_text("rounds")
    page.fill("[name=rounds]", "3")
    press(page, "Start the game")
    expect(page.locator("#mine h3")).to_contain_text("Ann (Peter)")
    page.keyboard.press("r")
    expect(page.frame_locator("#dialog iframe").get_by_role("heading", name="Attacking")).to_be_attached()
    page.keyboard.press("Escape")
    while asked(page):
        page.evaluate("document.activeElement.blur()")
        page.keyboard.press("ArrowRight")
        answered(page, lambda: page.keyboard.press("Enter"))
    verdict = next(referee([opened.log]))
    assert verdict.standing.finished and not verdict.faults and "rounds: 3" in opened.log.read_text()
    scores = [f"{score} HP" for score in verdict.standing.scores.values()]
    page.locator(".board .card").first.click()
    expect(page.locator("#dialog-title")).to_have_text("The Street")
    page.keyboard.press("Escape")
    press(page, "Replay")
    expect(page.locator("#felt .score")).to_have_text(["12 HP", "12 HP"])
    page.get_by_label("Step", exact=True).press("End")
    expect(page.locator("#felt .score")).to_have_text(scores)
    press(page, "Menu")
    press(page, "Replay a log…")
    page.fill("#dialog textarea", re.sub(r"attack \d", "attack 9", opened.log.read_text(), count=1))
    page.click("#dialog .primary")
    page.get_by_role("button", name="Next of").click()
    expect(page.locator("#history .fault")).to_contain_text("a die shows 1 to 6")


def test_hearts_is_played_on_two_devices(open_table, open_page):
    bots = {"Cy": "random", "Di": "random"}
    opened = open_table("hearts", "Ann,Bo,Cy,Di", bots=bots, settings={"target": "1"}, share=True)
    host = open_page(opened.address)
    expect(host.locator("#dialog .link a")).to_have_text(list(opened.links.values()))
    assert host.get_by_alt_text("The QR code of seat 2").evaluate("image => image.decode().then(() => true)")
    host.keyboard.press("Escape")
    press(host, "I am Ann: show my cards")
    phone, reasons = open_page(opened.links["Bo"], PHONE), set()
    for page in (host, phone):
        expect(page.locator("#hand .playable")).to_have_count(13)
    for number in range(16):
        if number == 5:
            phone.reload()
        first = next_to_move(host, phone)
        for page in (first, phone if first is host else host):
            card = page.locator(PLAYABLE).last
            card.wait_for()
            reasons.update(
                page.eval_on_selector_all(".refused", "all => all.map(card => card.ariaDescription)")
            )
            if page is phone:
                card.tap(position=CORNER)
                answered(page, page.locator("#choices .primary").tap)
            else:
                answered(page, partial(card.click, position=CORNER))
    for page in (host, phone):
        expect(page.locator("#prompt.over")).to_contain_text("win")
    assert any("suit" in reason for reason in reasons) and fits(phone)
    assert not next(referee([opened.log])).faults


def test_market_town_is_played_at_phone_width(open_table, open_page):
    opened = open_table("market-town", bots={"Bo": "money"})
    page = open_page(opened.address, PHONE)
    for _ in range(2):
        expect(page.locator("#hand .card")).to_have_count(5)
        press(page, "Spend all")
        shilling = page.locator("#middle").get_by_label("Shilling")
        expect(page.locator("#hand").get_by_label("Penny")).to_have_count(0)
        expect(shilling).to_have_class(re.compile("playable"))
        page.locator("#middle").get_by_label("Castle").tap()
        expect(page.locator("#dialog .reason")).to_contain_text("coins")
        page.keyboard.press("Escape")
        assert fits(page)
        shilling.tap()
        answered(page, shilling.tap)
        expect(page.locator("#hand .playable").first).to_be_visible()
    assert len(re.findall("(?m)^Ann: .*buy Shilling", opened.log.read_text())) == 2


def test_people_who_share_a_screen_have_a_cover_between_their_hands(open_table, open_page):
    page = open_page(open_table("crazy-eights").address)
    hand = page.locator("#hand .card")
    press(page, "I am Ann: show my cards")
    expect(hand).to_have_count(7)
    names = hand.evaluate_all("cards => cards.map(card => card.ariaLabel)")
    hand.last.hover()
    press(page, "Draw")
    expect(page.locator("#prompt")).to_contain_text("Pass the screen to Bo")
    assert not any(name in page.content() for name in names)
    press(page, "Undo")
    press(page, "Bo: agree")
    press(page, "I am Ann: show my cards")
    expect(hand).to_have_count(7)
    press(page, "Draw")
    press(page, "I am Bo: show my cards")
    expect(page.get_by_label("Look back one step")).to_be_disabled()
    press(page, "Hint")
    expect(page.locator(".hinted")).to_have_count(1)


def test_a_bare_list_is_played_from_the_preview_with_the_cards_as_last_saved(serve, open_page, write, answer):
    client = serve(write("kit.csv", "name\nOld\n"))
    client.until()
    page = open_page(client.address)
    write("kit.csv", CARDS)
    expect(page.locator(".tile")).to_have_count(2)
    page.check("[value=play]")
    felt = page.frame_locator("#table")
    press(felt, "Remove seat 2")
    press(felt, "Start the game")
    felt.get_by_label("Deck, 12 cards").click()
    for _ in range(3):
        press(felt, "Draw")
    hand = felt.locator("#hand .card:not(.spot)")
    expect(hand).to_have_count(3)
    expect(hand.first).to_have_accessible_name(re.compile("<b>Axe</b>|Bow"))
    hand.last.drag_to(felt.locator("#middle .row"))
    felt.locator("#middle .row .card:not(.spot)").click()
    press(felt, "Flip")
    expect(felt.locator("#middle .row .hidden")).to_have_count(1)
    press(felt, "Undo")
    expect(felt.locator("#middle .row .hidden")).to_have_count(0)
    felt.get_by_label("Deck, 9 cards").click()
    press(felt, "Search")
    felt.locator(".browsed .card").first.click()
    expect(felt.locator(".browsed .card")).to_have_count(8)
    press(felt, "Shuffle and put back")
    page.reload()
    expect(hand).to_have_count(3)
    press(felt, "Dice")
    press(felt, "Roll")
    expect(felt.locator(".die")).to_have_count(1)
    press(felt, "Menu")
    press(felt, "End the game, and enter the result…")
    felt.get_by_label("Player 1 won").check()
    press(felt, "Save the result")
    expect(felt.locator("#prompt")).to_contain_text("Player 1 wins")
    assert answer("playtests", "kit.log")["wins"] == [1]
    assert felt.locator("#history b", has_text="Axe").count() == 0
