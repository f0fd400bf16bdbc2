"""Duel's rulings, each shown by a small log."""

import pytest
from refereeing import faults, judge, refused, scores

from cardwright import api

TWO_EACH = "Ann: play Wolf", "Bo: play Sentry on Ann", "Ann: play Hare, play Wolf", "Bo: play Sentry on Ann"


def duel(*lines):
    return judge("duel", "players: Ann, Bo", "life: 15", *lines)


def lying(verdict):
    assert not verdict.faults
    return " ".join(verdict.standing.position)


def test_a_log_can_say_which_of_two_like_copies_it_means():
    assert "Sentry, Sentry (damage 1)" in lying(duel(*TWO_EACH, "Ann: attack Hare on Bo's 2nd Sentry"))
    assert "Sentry (damage 1), Sentry." in lying(duel(*TWO_EACH, "Ann: attack Hare on Sentry"))


def test_a_later_score_settles_which_copy_was_meant():
    lines = *TWO_EACH, "Ann: play Claws on 2nd Wolf, attack Wolf on Bo"
    assert scores(duel(*lines, "score: Bo 10")) == (13, 10)
    assert scores(duel(*lines, "score: Bo 12")) == (13, 12)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("attack Hare on Bo's 3rd Sentry", "3rd Sentry is not in Bo's field"),
        ("attack Hare on my Sentry", "Ann's Sentry is not in Bo's field"),
        ("attack 2nd Hare on Bo", "2nd Hare is not in Ann's field"),
        ("attack 2nd Wolf on Bo, attack 2nd Wolf on Bo", "a tired creature cannot attack"),
        ("play Owl, attack Owl on Bo", "a tired creature cannot attack"),
        ("play Bear", "it costs 5 energy, and Ann has 4"),
        ("play Knight", "no Knight can be in Ann's hand"),
        ("play Wolf", "after what was shown on lines 3 and 5"),
    ],
)
def test_what_is_refused(line, words):
    assert refused(duel(*TWO_EACH, f"Ann: {line}"), words)


def test_gear_needs_a_bearer():
    assert refused(duel("Ann: play Claws"), "gear needs a creature")


def test_a_guard_stops_attacks_and_not_spells():
    start = "Ann: play Wolf", "Bo: play Pikeman"
    assert refused(duel(*start, "Ann: attack Wolf on Bo"), "guards must be attacked first")
    assert scores(duel(*start, "Ann: play Lightning on Bo")) == (15, 12)


def test_damage_stays_and_gear_falls_with_its_bearer():
    start = "Ann: play Wolf", "Bo: play Squire, play Shield on Squire", "Ann: attack Wolf on Squire"
    assert "Squire (damage 3). Bo's gear: Shield (on Squire)." in lying(duel(*start))
    after = lying(duel(*start, "Bo: pass", "Ann: attack Wolf on Squire"))
    assert "Bo's discard: Squire, Shield." in after and "Ann's discard: Wolf." in after


def test_a_leader_strengthens_only_its_owners_others_and_only_while_in_play():
    start = "Ann: play Wolf", "Bo: play Squire", "Ann: pass", "Bo: pass"
    start += "Ann: play Stag, attack Wolf on Bo", "Bo: attack Squire on Ann"
    assert scores(duel(*start)) == (14, 11)
    assert scores(duel(*start, "Ann: attack Stag on Bo")) == (14, 8)
    fallen = "Ann: pass", "Bo: play Knight", "Ann: attack Stag on Knight, attack Wolf on Bo"
    assert scores(duel(*start, *fallen)) == (14, 8)


def test_triggers_wait_for_their_owners_turn():
    start = "Ann: play Adder", "Bo: pass", "Ann: pass", "Bo: play Herbalist"
    assert scores(duel(*start, "Ann: attack Adder on Bo")) == (15, 13)
    assert scores(duel(*start, "Ann: pass", "Bo: play Catapult", "Ann: pass", "Bo: pass")) == (13, 18)


def test_a_score_between_turns_may_come_before_or_after_the_next_turns_trigger():
    start = (
        "Ann: pass",
        "Bo: pass",
        "Ann: pass",
        "Bo: pass",
        "Ann: pass",
        "Bo: play Catapult",
        "Ann: play Wolf",
    )
    for life in (15, 13):
        assert scores(duel(*start, f"score: Ann {life}", "Bo: pass")) == (13, 15)
    assert refused(duel(*start, "score: Ann 14"), "not 14")
    assert refused(duel(*start, "Bo: play Squire", "score: Ann 15"), "not 15")


def test_a_misspelt_card_that_opens_a_turn_gets_a_suggestion():
    verdict = duel("Ann: play Wolf", "Bo: play Knight", "Ann: play Baor")
    assert refused(verdict, "play Boar") and "may ." not in verdict.faults[0].message


def test_a_knockout_ends_the_game_at_once():
    lines = "players: Ann, Bo", "life: 3", "Ann: play Lightning on Bo"
    assert judge("duel", *lines, "winner: Ann").standing.winners == ("Ann",)
    assert faults(judge("duel", *lines, "Bo: play Squire")) == [(4, "game-over")]


def test_whoever_cannot_draw_loses():
    passes = ["Ann: pass", "Bo: pass"] * 17
    assert not duel(*passes[:-2]).standing.finished
    assert duel(*passes, "Ann: pass").standing.winners == ("Ann",)


def test_a_log_plays_with_the_players_own_decks(write):
    def verdict(deck, step):
        write("ann.txt", deck)
        log = f"game: duel\nplayers: Ann, Bo\ndeck: Ann ann.txt\ndeck: Bo ann.txt\nAnn: {step}\n"
        return next(api.referee([write("a.log", log)]))

    deck = "".join(f"3 {name}\n" for name in ("Squire", "Wolf", "Owl", "Bear", "Knight", "Sword", "Boar"))
    assert verdict(deck, "play Squire").verdict == "legal"
    assert refused(verdict(deck, "play Hare"), "no Hare can be in Ann's hand")
    assert faults(verdict(deck + "4 Hare", "play Hare")) == [(3, "bad-deck"), (4, "bad-deck")]
