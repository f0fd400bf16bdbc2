"""Rulings in Picnic, each as a game of one round."""

import pytest
from refereeing import faults, judge, refused, scores

NAMES = ("Ann", "Bo", "Cy")


def played(*blankets, rounds=1):
    """Each blanket is what one player picks, in order."""
    turns = zip(*(blanket.split() for blanket in blankets), strict=True)
    lines = [f"{name}: pick {card}" for turn in turns for name, card in zip(NAMES, turn, strict=False)]
    return judge("picnic", f"players: {', '.join(NAMES[: len(blankets)])}", f"rounds: {rounds}", *lines)


def test_only_whole_sets_score_and_cherries_stop_at_five():
    verdict = played("Sandwich " * 5 + "Strawberry " * 5, "Cherries " * 7 + "Strawberry " * 2 + "Sandwich")
    assert scores(verdict) == (5 + 5 + 10, 15)
    assert verdict.standing.winners == ("Ann",)


def test_a_cracker_holds_the_next_cheese_and_no_earlier_or_later_one():
    ann = "Stilton Cracker Cracker Curds Cheddar Stilton Cracker Sandwich Tongs Tongs"
    assert scores(played(ann, "Cherries " * 10))[0] == 3 + 1 * 3 + 2 * 3 + 3


@pytest.mark.parametrize(
    ("drinks", "prizes"),
    [
        (("Jug", "Bottle", "Glass"), (6, 3, 0)),
        (("Jug", "Jug", "Glass"), (3, 3, 0)),
        (("Jug", "Glass", "Glass"), (6, 1, 1)),
        (("Glass", "Cracker", "Cracker"), (6, 0, 0)),
        (("Cracker", "Cracker", "Cracker"), (0, 0, 0)),
    ],
)
def test_lemonade_rewards_the_most_sips_and_the_next_most(drinks, prizes):
    rest = " Sandwich" * 4 + " Cherries" * 4
    assert scores(played(*(drink + rest for drink in drinks))) == tuple(20 + prize for prize in prizes)


@pytest.mark.parametrize(
    ("cakes", "prizes"),
    [((2, 1, 0), (6, 0, -6)), ((2, 2, 0), (3, 3, -6)), ((1, 0, 0), (6, -3, -3)), ((1, 1, 1), (0, 0, 0))],
)
def test_cake_rewards_the_most_and_costs_the_fewest(cakes, prizes):
    rest = "Sandwich " * 4 + "Cherries " * 3
    blankets = (rest + "Cake " * count + "Strawberry " * (2 - count) for count in cakes)
    assert scores(played(*blankets)) == tuple(16 + prize for prize in prizes)


def test_of_two_players_neither_loses_by_cake_and_cake_breaks_a_tie():
    verdict = played("Cherries " * 9 + "Cake", "Cherries " * 5 + "Stilton " * 2 + "Cracker " * 3)
    assert scores(verdict) == (21, 21)
    assert verdict.standing.winners == ("Ann",)


def test_cake_waits_for_the_last_round():
    verdict = played("Cherries " * 9 + "Cake", "Sandwich " * 10, rounds=2)
    assert scores(verdict) == (15, 25)
    assert not verdict.standing.finished


def test_tongs_take_a_second_card_but_not_in_the_turn_that_they_are_picked():
    start = ("players: Ann, Bo", "Ann: pick Tongs", "Bo: pick Jug")
    assert refused(judge("picnic", *start, "Ann: take Cake"), "it takes Tongs from an earlier turn")
    used = (*start, "Bo: pick Cake", "Ann: pick Cake", "Ann: take Cake")
    assert not judge("picnic", *used, "Bo: pick Tongs", "Ann: pick Jug").faults
    assert faults(judge("picnic", *used, "Ann: pick Jug", "Bo: pick Jug", "Ann: take Cake"))[0][0] == 9


def test_a_sixth_stilton_cannot_be():
    verdict = played("Stilton " * 3, "Stilton " * 3)
    assert faults(verdict)[0] == (8, "proved-illegal")
