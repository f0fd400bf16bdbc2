from random import Random

import pytest
from toy_games import (
    ALIKE,
    DEALT_RULES,
    DRAFT_RULES,
    OWN_DECK_RULES,
    PYTHON_SHOP_RULES,
    SHOP_CARDS,
    SHOP_RULES,
    toy,
)

from cardwright.api import balance
from cardwright.engine.ruleset import load_rules
from cardwright.game.source import read_game
from cardwright.lab.balance.routes import Route
from cardwright.lab.balance.study import study_of
from cardwright.lab.setup import seats_for, set_up

QUICK = {"effort": 0.2, "jobs": 1}


def flags(found, flag=None):
    return [card.card.name for card in found.cards if card.flag and flag in (None, card.flag)]


def study(game, **settings):
    ruleset = load_rules(read_game(game)[0])
    return study_of(*set_up(ruleset, len(seats_for(ruleset, ())), settings, ()), 1, 1)


@pytest.mark.parametrize(
    ("rules", "cards", "plant"),
    [
        (SHOP_RULES, SHOP_CARDS, "Mill.points=7"),
        (DRAFT_RULES, ALIKE, "C.points=9"),
        (DEALT_RULES, ALIKE, "C.points=9"),
        (OWN_DECK_RULES, ALIKE, "H.points=9"),
    ],
    ids=["bought", "drafted", "dealt", "in no ready deck"],
)
def test_a_plant_is_first_and_the_first_suggestion_removes_its_flag(write, rules, cards, plant):
    game, (key, value), name = toy(write, rules, cards), plant.split("="), plant.split(".")[0]
    found = balance(game, settings={key: value}, **QUICK)
    assert (found.cards[0].card.name, flags(found, "too strong")) == (name, [name])
    mended = {key: value} | dict(pair.split("=") for pair in found.suggestions[0].set)
    again = {card.card.name: card for card in balance(game, settings=mended, **QUICK).cards}
    assert again[name].flag is None
    assert again[name].estimate == found.suggestions[0].edge.estimate


@pytest.mark.parametrize("rules", [DRAFT_RULES, DEALT_RULES, SHOP_RULES], ids=["drafted", "dealt", "bought"])
def test_cards_that_are_alike_get_no_flag(write, rules):
    cards = "name,cost,count,effects\n" + "".join(f"{name},2,12,points 3\n" for name in "ABC")
    found = balance(toy(write, rules, cards), **QUICK)
    assert (len(found.measured), flags(found), found.suggestions) == (3, [], ())
    assert found.verdict == "No card is too strong or too weak for these bots."


def test_a_useless_card_is_too_weak_and_is_given_more(write):
    found = balance(toy(write, DEALT_RULES), settings={"D.points": 0}, effort=0.5, jobs=1)
    assert (found.cards[-1].card.name, flags(found), found.cards[-1].flag) == ("D", ["D"], "too weak")
    assert found.suggestions[0].set in (("D.points=2",), ("D.points=3",))


def test_a_bought_card_that_is_useless_or_out_of_reach_is_too_weak(write):
    settings = {"Mill.points": 0, "Mill.income": 0, "Inn.cost": 99}
    found = balance(toy(write, SHOP_RULES, SHOP_CARDS), settings=settings, **QUICK)
    assert {"Mill", "Inn"} <= set(flags(found, "too weak"))


def test_of_two_cards_that_the_bots_do_not_want_only_the_one_that_is_no_help_is_too_weak(write):
    cards = "name,cost,count,effects\nGem,2,30,points 6\nOre,3,30,points 7\n"
    cards += "Bead,1,30,points 3\nMud,1,30,times 1\n"
    found = balance(toy(write, SHOP_RULES, cards, "balance: {essential: [Gem, Ore]}\n"), effort=0.4, jobs=1)
    assert {card.card.name: card.remark for card in found.measured if card.flag} == {"Mud": "too weak"}
    assert len(found.measured) == 2
    assert "A blank card" in found.evidence(found.cards[-1])


def test_money_that_is_out_of_line_is_brought_back_into_it(write):
    found = balance(toy(write, SHOP_RULES, SHOP_CARDS), settings={"Palace.points": 30}, effort=0.1, jobs=1)
    assert (found.cards[0].card.name, found.cards[0].flag) == ("Palace", "too strong")
    assert found.suggestions[0].card.name == "Palace"


def test_a_game_that_the_bots_leave_stuck_is_drawn(write):
    stuck = study(
        toy(write, SHOP_RULES.replace("turn >= 10", "turn >= 10 and any(players.town)"), SHOP_CARDS)
    )
    with stuck.opened() as opened:
        score = opened.play(*[lambda match, random: None] * 2, 2, Random(1))
    assert score.share.value == 0.5


def test_a_card_that_only_feeds_the_broken_one_is_not_flagged(write):
    game = toy(write, DRAFT_RULES, ALIKE + "Lens,3,times 1\n")
    found = balance(game, settings={"A.points": 40, "A.count": 7}, effort=0.4, jobs=1)
    assert flags(found, "too strong") == ["A"]
    assert "Lens looked too strong only because it feeds, or wards off, A." in found.notes


def test_it_says_so_when_no_edit_works(write):
    game = toy(write, DEALT_RULES, ALIKE + "Z,3,points 12; income 1\n", "balance: {change: [income]}\n")
    found = balance(game, effort=0.1, jobs=1)
    assert (flags(found), found.suggestions) == (["Z"], ())
    assert any("No edit was found" in finding for finding in found.findings)


@pytest.mark.parametrize(
    ("game", "routes"),
    [
        ("market-town", {"Forge": Route.BOUGHT, "Echo": Route.BOUGHT, "Croft": Route.BOUGHT}),
        ("picnic", {"Stilton": Route.PICKED}),
        ("duel", {"Wolf": Route.DEALT}),
        ("courtiers", {"Heir": Route.DEALT}),
    ],
)
def test_how_a_card_reaches_a_player_is_seen_in_play(game, routes):
    found = study(game)
    assert {
        name: route
        for route in Route
        for card in found.cards(route, all_of_them=True).values()
        if (name := card.name) in routes
    } == routes


def test_buying_is_seen_in_python_rules_too(write):
    assert len(study(toy(write, PYTHON_SHOP_RULES, SHOP_CARDS)).cards(Route.BOUGHT)) == 3


def test_money_and_points_are_essential_unless_they_are_out_of_line(write):
    game = toy(write, SHOP_RULES, SHOP_CARDS)
    staples = {"cards/Copper", "cards/Silver", "cards/Hut", "cards/Palace"}
    assert set(study(game).essentials) == staples
    assert set(study(game, **{"Hut.points": 5}).essentials) == staples - {"cards/Hut"}
    toy(write, SHOP_RULES, SHOP_CARDS, "balance: {essential: [land, Mint]}\n")
    assert set(study(game).essentials) == {"cards/Hut", "cards/Palace", "cards/Mint"}


def test_the_command_its_json_and_its_report(write, run, answer, here):
    game = toy(write, DEALT_RULES, ALIKE + "<b>Big one,3,points 12\n")
    found = answer("balance", game, "--effort", 0.1, "--jobs", 1)
    assert found == answer("balance", game, "--effort", 0.1, "--jobs", 2)
    edges = [card["edge"] for card in found["cards"]]
    assert all(edge["low"] < edge["value"] < edge["high"] for edge in edges)
    assert edges == sorted(edges, key=lambda edge: -edge["value"])
    assert found["suggestions"][0]["set"][0].startswith("<b>Big one.points=")
    result = run("balance", game, "--effort", 0.1, "--jobs", 1, "--report", "page.html")
    assert '--set "<b>Big one.points=' in result.stdout
    page = (here / "page.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Big one is too strong" in page
    assert "<b>Big" not in page
    assert "data:image/webp" in page


@pytest.mark.parametrize(
    ("more", "words", "said"),
    [
        ("", ["--effort", 0], "--effort"),
        ("", ["--effort", "nan"], "--effort"),
        ("", ["--players", 9], "takes 2 to 3"),
        ("", ["--set", "A.pionts=1"], '"points"'),
        ("", ["--decks", "a.txt,b.txt"], "no decks of their own"),
        ("balance: {essential: [Q]}\n", [], "game.yaml:9"),
        ("balance: {change: [pionts]}\n", [], '"points"'),
        ("balance: {price: gold}\n", [], "gold"),
    ],
)
def test_a_wrong_call_is_refused(write, run, more, words, said):
    result = run("balance", toy(write, DEALT_RULES, more=more), *words)
    assert result.exit_code
    assert said in result.stderr
