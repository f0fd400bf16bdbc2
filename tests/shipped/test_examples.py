from functools import partial

import pytest
from refereeing import faults, judge, refused, scores

pig = partial(judge, "pig", "players: Ann, Bo")
eights = partial(judge, "crazy-eights", "players: Ann, Bo")


def test_pig_adds_rolls_and_loses_them_to_a_one():
    assert scores(pig("Ann: roll 6, 5, rolls four, stop", "Bo: roll 6, roll 1", "Ann: 2")) == (15, 0)
    assert pig("target: 6", "Ann: roll 6, hold").standing.winners == ("Ann",)


@pytest.mark.parametrize("step", ["roll 7", "roll 0", "roll -2", "stop", "roll", "roll 2 7", "How to Play"])
def test_pig_refuses(step):
    assert [line for line, _ in faults(pig(f"Ann: {step}"))] == [2]


@pytest.mark.parametrize("card", ["8H", "8♥", "8♥️", "eight of hearts", "the 8 of Hearts", "8 h"])
def test_eights_cards_may_be_written_many_ways(card):
    assert refused(eights("table: draw 8H", f"Ann: play {card}"), "already on the pile")


def test_eights_deals_seven_to_two_and_five_to_more():
    assert scores(eights("table: 5H")) == (7, 7)
    assert scores(judge("crazy-eights", "players: Ann, Bo, Cy", "table: 5H", "Ann: draw")) == (6, 5, 5)


def test_eights_follow_suit_rank_or_the_call():
    assert scores(
        eights("table: 5H", "Ann: AH", "Bo: play A of spades", "Ann: 8D, call clubs", "Bo: 2C")
    ) == (5, 5)
    assert refused(eights("table: 5H", "Ann: 6S"), "neither of hearts")
    assert refused(eights("table: 5H", "Ann: play 8D clubs", "Bo: 2D"), "neither of clubs")
    assert refused(eights("table: 5H", "Ann: 8D", "Bo: 2D"), "Ann must call")


def test_any_card_may_follow_a_first_eight():
    assert scores(eights("table: 8H", "Ann: 2C")) == (6, 7)


@pytest.mark.parametrize("last", ["8H", "8H, call clubs"])
def test_a_last_eight_wins_with_or_without_its_call(last):
    verdict = eights("hand: 1", "table: 5H", f"Ann: {last}", "winner: Ann")
    assert (verdict.faults, verdict.standing.winners) == ((), ("Ann",))


DRAWN_OUT = ("table: 5H", *(f"{name}: draw" for name in ["Ann", "Bo"] * 18), "Ann: draws a card")


def test_passing_needs_an_empty_stock_and_drawing_a_card():
    assert refused(eights(*DRAWN_OUT[:-1], "Ann: pass"), "(1 left)")
    assert refused(eights(*DRAWN_OUT, "Bo: draw"), "no card is left")


def test_when_all_pass_fewest_cards_wins_and_equal_counts_draw():
    assert eights(*DRAWN_OUT, "Bo: pass", "Ann: pass").standing.winners == ("Bo",)
    assert not eights(*DRAWN_OUT, "Bo: pass", "Ann: 6H", "Bo: pass", "Ann: pass", "winner: draw").faults
