"""Rulings in Hearts."""

import pytest
from refereeing import faults, judge, refused, scores

NAMES = ("Ann", "Bo", "Cy", "Di")
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
FIRST_TRICK = ("Ann: 2C", "Bo: 3C", "Cy: 4C", "Di: AC")


def hand(*lines, **settings):
    header = [f"{key}: {value}" for key, value in settings.items()]
    return judge("hearts", "players: Ann, Bo, Cy, Di", *header, *lines)


@pytest.mark.parametrize(
    "written", ["10H", "TH", "th", "10♥", "T♥", "10♡", "♥10", "ten of hearts", "10 of hearts", "ten hearts"]
)
def test_a_card_is_written_as_in_crazy_eights(written):
    trick = ("Di: 5C", f"Ann: play {written}", "Bo: 6C", "Cy: 7C")
    # It was read as the ten of hearts, if that cannot be played again.
    assert faults(hand(*FIRST_TRICK, *trick, "Cy: 8C", "Di: 10H")) == [(11, "proved-illegal")]


def test_the_two_of_clubs_is_led_first():
    assert not hand("Cy: play 2C").faults
    assert refused(hand("Cy: play 3C"), "lead the two of clubs")


def test_a_later_card_proves_that_suit_was_not_followed():
    verdict = hand("Ann: 2C", "Bo: 3D", "Cy: 4C", "Di: AC", "Di: 5C", "Ann: 6C", "Bo: 7C")
    assert faults(verdict) == [(8, "proved-illegal")]
    assert refused(verdict, "Bo played 3D on line 3, though the rule is: follow suit")


def test_points_in_the_first_trick_are_for_a_hand_of_nothing_else():
    start = ("Ann: 2C", "Bo: QS", "Cy: 4C", "Di: AC", "Di: 5D", "Ann: 6D")
    assert not hand(*start, "Bo: 2H").faults
    assert refused(hand(*start, "Bo: 7D"), "not the queen of spades in the first trick")


def test_hearts_are_not_led_until_they_are_broken():
    assert refused(
        hand(*FIRST_TRICK, "Di: AH", "Ann: 2H", "Bo: 3D", "Cy: 4D", "Di: 5D"), "until hearts are broken"
    )
    queen = ("Di: AS", "Ann: QS", "Bo: 3S", "Cy: 4S")
    assert not hand(*FIRST_TRICK, *queen, "Di: AH", "Ann: 2H", "Bo: 3H", "Cy: 4H", "Di: 5D").faults


@pytest.mark.parametrize(("way", "holder"), [("rotate", "Bo"), ("right", "Di"), ("across", "Cy")])
def test_a_written_pass_says_who_holds_the_cards(way, holder):
    assert not hand("Ann: pass 2C QS AH", f"{holder}: play 2C", passing=way).faults
    assert hand("Ann: pass 2C QS AH", "Ann: play 2C", passing=way).faults


def test_without_a_verb_a_lone_card_is_played_and_three_are_passed():
    assert refused(hand("Ann: 3C"), "lead the two of clubs")
    assert not hand("Ann: 2C QS AH", "Bo: 2C").faults


def test_whoever_takes_everything_shoots_the_moon():
    lines = [f"{name}: {rank}{suit}" for rank in RANKS for name, suit in zip(NAMES, "CDSH", strict=True)]
    verdict = hand(*lines, target=1)
    assert scores(verdict) == (0, 26, 26, 26)
    assert verdict.standing.winners == ("Ann",)
    assert not hand(*lines).standing.finished
