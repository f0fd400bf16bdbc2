"""Rulings in Courtiers, and the lies that later cards prove."""

import pytest
from refereeing import faults, judge, refused, scores


def three(*lines):
    """The first of these is line 2."""
    return judge("courtiers", "players: Ann, Bo, Cy", *lines)


def test_a_right_guess_and_a_lost_comparison_leave_one_player_with_a_favour():
    verdict = three(
        "Ann: Gossip on Bo, guess Envoy", "Bo: discard Envoy", "Cy: play Fencer on Ann", "Ann: discard Valet"
    )
    assert scores(verdict) == (0, 0, 1)


def test_the_loser_of_a_comparison_is_whoever_the_log_says_discarded():
    start = ("Ann: play Heir, discard Gossip", "Bo: play Fencer on Cy")
    assert scores(three(*start, "Bo: discard Valet")) == (0, 0, 1)
    assert scores(three(*start, "Cy: discard Valet")) == (0, 1, 0)


def test_the_winner_of_a_round_starts_the_next_with_everyone_back_in():
    start = ("Ann: play Heir, discard Valet", "Bo: play Judge on Cy", "Cy: discard Envoy")
    won = (*start, "Cy: play Fencer on Bo", "Bo: discard Gossip")
    assert scores(three(*won, "Cy: play Valet on Ann", "Ann: play Heir, discard Judge")) == (0, 0, 1)
    assert faults(three(*won, "Ann: play Abbess")) == [(7, "out-of-turn")]


def test_whoever_is_made_to_discard_the_heir_is_out():
    start = ("Ann: play Judge on Bo", "Bo: discard Heir")
    assert scores(three(*start, "Cy: play Abbess")) == (0, 0, 0)
    assert faults(three(*start, "Bo: play Abbess")) == [(4, "out-of-turn")]


def test_the_abbess_protects_until_her_players_next_turn():
    assert refused(three("Ann: play Abbess", "Bo: play Valet on Ann"), "Ann is protected")
    later = ("Bo: play Valet on Cy", "Cy: play Dowager", "Ann: play Valet on Bo", "Bo: play Envoy on Ann")
    assert not three("Ann: play Abbess", *later).faults


def test_with_every_rival_protected_a_gossip_does_nothing_and_the_judge_turns_on_his_player():
    start = ("Ann: play Abbess", "Bo: play Abbess")
    assert not three(*start, "Cy: play Gossip", "Ann: play Dowager").faults
    assert not three(*start, "Cy: play Judge, discard Valet", "Ann: play Dowager").faults
    assert faults(three(*start, "Cy: play Judge", "Ann: play Dowager"))[0] == (5, "out-of-turn")


def test_a_rival_is_someone_else_who_is_still_in():
    assert refused(three("Ann: play Valet on Ann"), "Ann cannot be chosen here. Ann must target Bo or Cy")
    assert refused(three("Ann: play Heir, discard Judge", "Bo: play Valet on Ann"), "Ann is out")


def test_the_gossip_cannot_name_herself():
    assert refused(three("Ann: play Gossip on Bo naming Gossip"), "any courtier but the Gossip")


def test_two_players_turn_three_cards_up_which_nobody_can_then_hold():
    start = ("players: Ann, Bo", "table: draw Heir, Gossip, Judge")
    assert not judge("courtiers", *start, "Ann: play Dowager").faults
    assert faults(judge("courtiers", *start, "Ann: play Heir"))[0] == (3, "proved-illegal")


LIES = {
    "a right guess denied": (
        3,
        "Ann: play Valet on Bo / Bo: play Gossip on Ann naming Envoy / Cy: Judge on Ann / Ann: discard Envoy",
    ),
    "a denied card that was swapped away": (
        2,
        "Ann: Gossip on Cy naming Heir / Bo: play Envoy on Cy / Cy: play Judge on Bo / Bo: discard Heir",
    ),
    "a wrong guess admitted": (2, "Ann: play Gossip on Bo naming Judge / Bo: discard Valet"),
    "the highest rank loses": (2, "Ann: play Fencer on Bo / Bo: discard Heir"),
    "the winner held less": (
        2,
        "Ann: play Fencer on Bo / Bo: discard Dowager / Cy: play Judge on Ann / Ann: discard Valet",
    ),
    "a tie with a card that has no twin": (
        2,
        "Ann: play Fencer on Bo / Bo: play Valet on Ann / Cy: play Judge on Ann / Ann: discard Envoy",
    ),
    "an earlier winner held less": (
        3,
        "Ann: Valet on Bo / Bo: Fencer on Cy / Cy: discard Envoy / Ann: Fencer on Bo / Bo: discard Abbess",
    ),
    "the Dowager kept back": (2, "Ann: play Judge on Ann / Ann: discard Dowager"),
}


@pytest.mark.parametrize(("earlier", "log"), LIES.values(), ids=LIES)
def test_a_lie_is_found_at_the_card_that_proves_it_and_both_lines_are_named(earlier, log):
    lines = log.split(" / ")
    verdict = three(*lines)
    assert faults(verdict) == [(len(lines) + 1, "proved-illegal")]
    assert f"line {earlier}" in verdict.faults[0].message
    assert f"line {len(lines) + 1}" in verdict.faults[0].message


def test_a_denied_card_may_have_been_drawn_since():
    assert not three("Ann: play Gossip on Bo naming Envoy", "Bo: play Envoy on Cy").faults


def test_nobody_is_out_until_the_log_shows_their_card():
    assert faults(three("Ann: play Fencer on Bo", "Cy: play Abbess")) == [(3, "out-of-turn")]
