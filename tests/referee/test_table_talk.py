"""Logs of games with zones, as people at a table write them."""

import pytest
from refereeing import faults, judge, refused, scores

TWO = "players: Ann, Bo"
THREE = "players: Ann, Bo, Cy"


@pytest.mark.parametrize(
    ("line", "life"),
    [
        ("play Hare, attack Bo with Hare", 14),
        ("play Hare, Hare attacks Bo", 14),
        ("plays Hare. Hare attacks Bo", 14),
        ("play Hare, attacks Bo using her Hare, end turn", 14),
        ("play 2 Hares, attack Bo with both Hares", 13),
        ("play 2 Hares, Hare and Hare attack Bo", 13),
        ("play 2 Hares, attack Hare vs Bo, attack Hare on Bo again", 13),
        ("play Lightning (on Bo)", 12),
        ("nothing", 15),
    ],
)
def test_everyday_ways_to_attack(line, life):
    assert scores(judge("duel", TWO, f"Ann: {line}", "Bo: play Squire")) == (15, life)


def test_with_names_the_attacker_and_not_the_target():
    start = TWO, "Ann: play Wolf", "Bo: play Pikeman"
    assert "Bo's discard: Pikeman" in " ".join(
        judge("duel", *start, "Ann: attack Pikeman with Wolf").standing.position
    )
    assert refused(judge("duel", TWO, "Ann: play Wolf, attack Bo with Wolf"), "a tired creature")


def test_a_bare_name_may_be_the_later_of_two_like_copies():
    lines = "Ann: play 2 Hares", "Bo: pass", "Ann: play Claws on Hare, attack 2nd Hare on Bo"
    assert scores(judge("duel", TWO, *lines, "score: Bo 12")) == (15, 12)
    assert scores(judge("duel", TWO, *lines, "score: Bo 14")) == (15, 14)
    assert scores(judge("duel", TWO, lines[0] + ", attack Hare on Bo, attack 1st Hare on Bo")) == (15, 13)


@pytest.mark.parametrize(
    "line", ["buy Manor with 5 Pennies", "buy a Manor for 5 Pennies", "spend 5 Pennies to buy a Manor"]
)
def test_everyday_ways_to_pay(line):
    assert scores(judge("market-town", TWO, f"Ann: {line}", "Bo: spend Penny")) == (6, 3)
    assert refused(
        judge("market-town", TWO, f"Ann: {line.replace('5', '4')}"), "it costs 5 coins, and Ann has 4"
    )


def test_a_target_is_shared_by_several_cards():
    lines = "table: turn up Troll", "Ann: play Torch and Candle on Troll", "lamps: 6"
    assert "Troll (fright 6)" in " ".join(judge("night-watch", TWO, *lines).standing.position)


def test_a_trick_on_one_line():
    verdict = judge("hearts", "players: Ann, Bo, Cy, Di", "Cy: 2C, Di: 10C, Ann: AC, Bo: 5C")
    assert not verdict.faults and verdict.standing.next.startswith("Ann must play")


@pytest.mark.parametrize(
    ("game", "lines", "words"),
    [
        ("duel", ["Ann: Wolf"], "Write `play Wolf`"),
        ("duel", ["Ann: play Wolf", "Bo: Sentry on Ann"], "Write `play Sentry on Ann`"),
        ("duel", ["Ann: draw, play Wolf"], "drawn into a hand is not written"),
        ("duel", ["Ann: play Wolf", "Bo: pass", "Ann: attack Bo"], "`attack CARD on Bo`. Ann may"),
        ("picnic", ["Ann: Cracker", "Bo: Cake", "Bo: Cake", "Ann: Stilton on Cracker"], "leave out Cracker"),
    ],
)
def test_a_refusal_says_what_to_write(game, lines, words):
    assert refused(judge(game, TWO, *lines), words)


def test_a_guess_that_is_denied_and_then_admitted_names_the_denial():
    guess = "play Gossip on Cy naming Envoy"
    verdict = judge("courtiers", THREE, f"Ann: {guess}", f"Bo: {guess}", "Cy: discard Envoy")
    assert faults(verdict) == [(4, "proved-illegal")] and "line 2" in verdict.faults[0].message


def test_a_missing_play_is_one_fault_however_often_the_card_is_used():
    lines = "Ann: play Wolf", "Bo: pass", *["Ann: attack Owl on Bo", "Bo: pass"] * 3
    assert faults(judge("duel", TWO, *lines)) == [(4, "not-allowed")]


def test_a_step_too_many_is_one_fault_though_only_the_next_is_refused():
    start = "Ann: pass", "Bo: play Squire", "Ann: pass", "Bo: play Sword on Squire, play Pikeman"
    later = "Ann: pass", "Bo: attack Squire on Ann, attack Pikeman on Ann", "score: Ann 12", "score: Ann 11"
    assert faults(judge("duel", TWO, *start, *later)) == [(5, "not-allowed"), (9, "wrong-score")]
