"""A log is legal if some deal makes every step legal; else the fault names the lines that clash."""

import re
from random import Random

import pytest
from refereeing import faults, judge, rules_of, scores

from cardwright import api
from cardwright.referee.writing import write_log

PLAYERS = "players: Ann, Bo"
HEARTS = "players: Ann, Bo, Cy, Di", "passing: none"
FIRST_TRICK = "Ann: play 2C", "Bo: play 4D", "Cy: play AC", "Di: play 3C"


@pytest.fixture
def openspiel():
    pytest.importorskip("pyspiel")
    import openspiel_logs

    return openspiel_logs


@pytest.mark.parametrize("seed", range(12))
def test_openspiels_games_are_legal_with_the_same_scores(openspiel, seed):
    header, passes, plays, points = openspiel.hearts(Random(seed))
    log, won = openspiel.goofspiel(Random(seed))
    some = [step for step in passes if step[0] % 2][::-1]
    logs = [*(openspiel.hearts_log(header, written, plays) for written in (passes, [], some)), log]
    verdicts = list(api.referee(map(api.Log, logs), tell=False))
    assert [(v.faults, v.problems, v.standing.finished) for v in verdicts] == [((), (), True)] * 4
    assert [verdict.standing.scores for verdict in verdicts] == [points, points, points, won]


@pytest.mark.parametrize("seed", range(10))
def test_a_planted_revoke_is_found_and_its_line_is_named(openspiel, seed):
    random = Random(seed)
    header, passes, plays, _ = openspiel.hearts(random)
    passes = passes if seed % 2 else []
    swapped, early, _ = openspiel.revoked(plays, random)
    (verdict,) = api.referee([api.Log(openspiel.hearts_log(header, passes, swapped))], tell=False)
    assert str(len(header) + len(passes) + early + 1) in re.findall(r"\b\d+\b", verdict.faults[0].message)


def test_a_revoke_is_told_in_the_games_words_and_only_once():
    later = "Cy: play KC", "Di: play 5C", "Ann: play 6C", "Bo: play 9C"
    again = "Cy: play QC", "Di: play 7C", "Ann: play 8C", "Bo: play JC"
    verdict = judge("hearts", *HEARTS, *FIRST_TRICK, *later, *again)
    assert faults(verdict) == [(10, "proved-illegal")]
    assert verdict.faults[0].message == (
        "Bo played 4D on line 4, though the rule is: follow suit, and clubs were led. "
        "But Bo then held the 9C that Bo plays on line 10."
    )


def test_a_passed_card_proves_a_revoke_at_once():
    verdict = judge("hearts", HEARTS[0], "Ann: pass 9C, 5H, 6H", *FIRST_TRICK)
    assert faults(verdict) == [(4, "proved-illegal")]
    assert "9C" in verdict.faults[0].message and "line 2" in verdict.faults[0].message


def test_three_players_cannot_all_lack_a_suit_that_the_fourth_cannot_hold():
    # Ann would need all thirteen clubs, but passed a card that was none and cannot have got it back.
    lines = "Di: pass 5H, 6H, 7H", "Ann: play 2C", "Bo: play 4D", "Cy: play 5D", "Di: play 6D"
    assert faults(judge("hearts", HEARTS[0], *lines)) == [(6, "proved-illegal")]
    assert not judge("hearts", *HEARTS, *lines[1:]).faults


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        (["Ann: play 3C"], 3),
        (["Cy: play 2C", "Di: play 2C"], 4),
        ([*FIRST_TRICK, "Ann: play 5D"], 7),
        ([*FIRST_TRICK, "Cy: play 5H", "Di: play 6H", "Ann: play 2H", "Bo: play 3H", "Di: play 9S"], 9),
        (
            [
                "Ann: play 2C",
                "Bo: play QS",
                "Cy: play AC",
                "Di: play 3C",
                "Cy: play 5D",
                "Di: 6D",
                "Ann: 7D",
                "Bo: 8D",
            ],
            10,
        ),
    ],
)
def test_hearts_rulings(lines, line):
    assert [at for at, _ in faults(judge("hearts", *HEARTS, *lines))][:1] == [line]


def test_an_eighth_penny_names_the_line_that_showed_the_others():
    verdict = judge("market-town", PLAYERS, "Ann: spend 5 Penny", "Bo: spend 2 Penny", "Ann: spend Penny x3")
    assert faults(verdict) == [(4, "proved-illegal")]
    assert "no Penny can be in Ann's hand" in verdict.faults[0].message
    assert "lines 2 and 4" in verdict.faults[0].message


@pytest.mark.parametrize(
    ("third", "legal"),
    [("play Forge", True), ("spend 5 Penny", True), ("spend Shilling", False), ("spend 6 Penny", False)],
)
def test_a_bought_card_comes_only_after_the_shuffle(third, legal):
    start = "Ann: spend 4 Penny, buy Forge", "Bo: pass", "Ann: spend 3 Penny", "Bo: pass"
    assert faults(judge("market-town", PLAYERS, *start[:2], "Ann: play Forge"))[0][0] == 4
    assert [at for at, _ in faults(judge("market-town", PLAYERS, *start, f"Ann: {third}"))] == [6] * (
        not legal
    )


def test_cards_left_in_the_deck_at_a_shuffle_are_counted_across_it():
    # Of twelve cards, two stay in the deck and join the fifth hand. Both Shillings were seen before that.
    turns = ["spend 4 Penny, buy Shilling", "spend 3 Penny, buy Shilling", "spend 2 Shilling", "pass"]
    lines = [line for turn in turns for line in (f"Ann: {turn}", "Bo: pass")]
    assert not judge("market-town", PLAYERS, *lines, "Ann: spend 2 Shilling, spend 3 Penny").faults
    again = judge("market-town", PLAYERS, *lines, "Ann: spend 2 Shilling", "Bo: pass", "Ann: spend Shilling")
    assert faults(again) == [(12, "proved-illegal")]


def test_separate_mistakes_are_each_found_once():
    verdict = judge(
        "market-town",
        PLAYERS,
        *(
            "Ann: spend 3 Penny, buy Castle",
            "Bo: spend 3 Penny, buy Shilling",
            "Ann: spend 4 Penny, buy Forge",
        ),
        *(
            "Bo: spend 4 Penny, buy Forge, buy Penny",
            "Ann: spend 2 Penny",
            "Bo: spend Crown",
            "Ann: spend Penny",
        ),
    )
    assert [at for at, _ in faults(verdict)] == [2, 5, 7]
    assert "it costs 8 coins, and Ann has 3" in verdict.faults[0].message


def test_choices_made_together_come_in_any_order():
    assert scores(judge("goofspiel", PLAYERS, "table: draw 9", "Bo: bid 4", "Ann: bid 3")) == (0, 9)
    twice = judge("goofspiel", PLAYERS, "table: draw 9", "Bo: bid 4", "Bo: bid 5", "Ann: bid 3")
    assert faults(twice) == [(4, "out-of-turn")]
    assert faults(judge("goofspiel", PLAYERS, "table: 9", "Bo: 4", "Ann: 3", "table: draw 9"))[0][0] == 5


def test_rules_that_cannot_discard_unseen_get_an_answer(shared):
    folder = shared / "cases/rules/hidden-discard"
    (verdict,) = api.referee([folder / "slow.log"], folder)
    assert verdict.verdict == "unreadable" and verdict.problems[0].at.file.name == "rules.py"


def test_a_card_bought_without_the_coins_may_be_played_later():
    ruleset = rules_of("market-town")
    match = ruleset.start(ruleset.terms(["Ann", "Bo"]), checkpoints=False)
    match.play_out(Random(1), [ruleset.bots["money"]] * 2)
    lines = write_log(ruleset, match).split("\n")
    early = next(n for n, line in enumerate(lines) if "spend" in line and "buy Shilling" in line)
    lines[early] = re.sub(r"spend.*buy", "buy", lines[early])
    (verdict,) = api.referee([api.Log("\n".join(lines))], tell=False)
    assert faults(verdict) == [(early + 1, "not-allowed")]


@pytest.mark.parametrize("seed", range(2))
def test_a_miswritten_lead_is_one_fault_though_its_trick_looks_right(seed):
    ruleset = rules_of("hearts")
    match = ruleset.start(ruleset.terms(["Ann", "Bo", "Cy", "Di"], {"target": 1}), checkpoints=False)
    match.play_out(Random(seed))
    lines = write_log(ruleset, match, secrets=False).splitlines()
    lead = [at for at, line in enumerate(lines) if ": play" in line][8]
    other = next(line for line in lines[-6:-2] if line[-1] not in (lines[lead][-1], "H"))
    lines[lead] = f"{lines[lead].rpartition(' ')[0]} {other.split()[-1]}"
    assert len(judge("hearts", *lines).faults) == 1
