"""A verdict tells as fact only what the log says."""

import json
import re

import pytest
from click.testing import CliRunner
from refereeing import judge

from cardwright.cli.commands.referee import command
from cardwright.reports.verdicts import render_report

FIRST_ROUND = "Peter: Car Door", "Chicken: Wrench, attack 5 vs 4", "Peter: attack 4 vs 2, Crane north"
LAST_ROUND = "Peter: Big Burger", "Chicken: Trash Can Lid, attack 1 vs 1"


def told(tmp_path, *lines, options=()):
    (log := tmp_path / "game.log").write_text("\n".join(lines))
    return CliRunner().invoke(command, [str(log), *options]).stdout


def guesses(verdict):
    return [(deed.who, deed.verb) for turn in verdict.turns for deed in turn.deeds if deed.guessed]


@pytest.mark.parametrize(
    ("second_round", "guess"),
    [
        (("Peter: Violin", "Chicken: Pawtucket Beer, attack 7 vs 4"), ("Chicken", "attack")),
        (("Peter: draw Flamethrower", "Chicken: Pawtucket Beer, attack 1 vs 4"), ("Peter", "draw")),
        (("Peter: draw Viollin", "Chicken: Pawtucket Beer, attack 1 vs 4"), ("Peter", "draw")),
    ],
)
def test_what_stands_in_for_a_bad_step_is_marked(tmp_path, second_round, guess):
    lines = "game: chicken-fight", *FIRST_ROUND, *second_round, "Peter: attack 6 vs 1"
    verdict = judge("chicken-fight", *lines)
    assert guesses(verdict) == [guess]
    _, sure, unsure = verdict.turns[:3]
    assert sure.story and not sure.caveat
    assert not unsure.story and f"guess at line {verdict.cut_at}" in unsure.caveat

    text = told(tmp_path, *lines)
    assert text.count(f"[the referee's guess: {guess[1]} ") == 1
    assert "Round 1\n" in text and "Round 2 (provisional" in text and "HP, if the guess is right" in text

    page = render_report([verdict])
    assert page.count(f"the referee’s guess: {guess[1]} ") == 1
    # The chart's firm lines end after round 1.
    assert [len(points.split()) for points in re.findall(r'<polyline points="(.*?)"', page)] == [2, 2]
    assert page.count('<polyline class="guessed"') == 2


def test_a_missing_stop_and_a_misspelt_name_are_guesses():
    start = "players: Ann, Bo"
    unstopped = judge("chickens-and-wolves", start, "Ann: 2 chickens", "Bo: wolf", "score: Ann 2")
    assert guesses(unstopped) == [("Ann", "stop")]
    misspelt = judge("chickens-and-wolves", start, "Ann: wolf", "Bo: wolf", "Anne: wolf")
    assert guesses(misspelt) == [("Ann", "draw")]
    assert [turn.guessed_after for turn in misspelt.turns[1:]] == [None, None, 4]


def test_a_game_under_an_unknown_variant_is_provisional_throughout():
    verdict = judge("chickens-and-wolves", "players: Ann, Bo", "variants: flying", "Ann: wolf")
    assert verdict.turns[1].guessed_after == 2


def test_a_wrong_claim_makes_no_guess():
    verdict = judge("chicken-fight", *FIRST_ROUND, "score: Peter 1", *LAST_ROUND)
    assert verdict.faults and "guess" not in render_report([verdict]).partition("</style>")[2]


def test_the_verdict_names_the_people_and_its_json_the_roles(tmp_path):
    lines = [
        *("game: chicken-fight", "players: Ann as Peter, Bo as Chicken", "rounds: 1"),
        *("Ann: Wrench", "Bo: Violin, attack 1 vs 1", "Ann: attack 6 vs 1"),
    ]
    assert re.search(
        r"legal\. Ann \(Peter\) wins.* Ann \(Peter\) \d+, Bo \(Chicken\) \d+", told(tmp_path, *lines)
    )
    assert "Ann (Peter) wins" in render_report([judge("chicken-fight", *lines)])
    found = json.loads(told(tmp_path, *lines, options=["--json"]))
    assert (found["winners"], list(found["scores"])) == (["Peter"], ["Peter", "Chicken"])
    assert found["people"] == {"Peter": "Ann", "Chicken": "Bo"}
