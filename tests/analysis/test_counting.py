"""`list`, `stats` and `odds`."""

import json
import subprocess
import sys
from itertools import combinations

import pytest

LIST = "Title,Qty,Cost,Hit Points,Text\nA,3,1,007,{coin}{coin}\nB,1,10,2,{coin} {heart}\nC,2,2,,\nD,1,X,,\n"


@pytest.fixture
def ask(run, write):
    write("a.csv", LIST)
    return lambda *words: json.loads(run(*words, "--json").stdout)


def test_list_gives_every_field(ask):
    listing = ask("list", "a.csv")
    fields = {
        "name": "A",
        "deck": "cards",
        "count": 3,
        "cost": "1",
        "Hit Points": "007",
        "text": "{coin}{coin}",
    }
    assert (listing["cards"][0], listing["copies"]) == (fields, 7)
    assert ask("list", "chicken-fight", "--only", "wrench")["cards"][0]["effects"] == [{"atk": 2}]


def test_the_run_says_which_column_is_which(run, ask):
    result = run("list", "a.csv", "--hide", "hit points")
    assert '"Title" as name, "Qty" as count' in result.stderr
    assert "Hit Points" not in result.stderr
    assert result.stdout.endswith("4 cards, 7 copies.\n")


@pytest.mark.parametrize("command", ["list", "stats"])
def test_selection(ask, command):
    assert ask(command, "a.csv", "--where", "cost >= 2")["copies"] == 3
    assert ask(command, "a.csv", "--only", "a", "--only", "D")["copies"] == 4
    assert ask(command, "chicken-fight", "--deck", "locations")["copies"] == 13


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (("list", "pig", "--only", "Thre"), "Three"),
        (("list", "pig", "--deck", "dye"), "die"),
        (("list", "pig", "--where", "pipz > 1"), "pips"),
        (("list", "pig", "--hide", "pipz"), "pips"),
        (("stats", "pig", "--by", "pipz"), "pips"),
        (("odds", "pig", "--draw", "8", "--of", "pips"), "7 copies"),
    ],
)
def test_a_wrong_option(run, words, hint):
    result = run(*words)
    assert (result.exit_code, hint in result.stderr, result.stdout) == (2, True, "")


def test_stats_are_weighted_by_copies(ask):
    groups = ask("stats", "a.csv", "--by", "cost")["groups"]
    assert [tuple(group.values()) for group in groups] == [
        ("1", 1, 3),
        ("2", 1, 2),
        ("10", 1, 1),
        ("X", 1, 1),
    ]
    everything = ask("stats", "a.csv")
    assert everything["icons"] == {"coin": 7, "heart": 1}
    assert [(total["sum"], total["left_out"]) for total in everything["totals"]] == [(17, 1), (23, 0)]


def test_stats_draws_bars(run):
    lines = run("stats", "chickens-and-wolves", "--by", "type").stdout.splitlines()
    assert [line.split()[:3] for line in lines[3:]] == [["chicken", "7", "42"], ["wolf", "1", "6"]]
    assert [len(line.split()[-1]) for line in lines[3:]] == [30, 4]


@pytest.mark.parametrize(("draw", "least"), [(0, 1), (1, 1), (3, 2), (6, 3), (7, 3), (2, 3), (2, 0)])
def test_odds_agree_with_counting_every_hand(ask, draw, least):
    hands = list(combinations("AAABCCD", draw))
    expected = sum(hand.count("A") >= least for hand in hands) / len(hands)
    assert (
        ask("odds", "a.csv", "--draw", draw, "--of", "cost == 1", "--at-least", least)["chance"] == expected
    )


def test_odds_of_a_named_card_in_a_selection(run, ask):
    words = ("odds", "a.csv", "--draw", 1, "--of", "A", "--where", "cost < 5", "--at-most", 0)
    assert run(*words).stdout.startswith("40.00%")


@pytest.mark.parametrize("module", ["counting", "refereeing"])
def test_counting_does_not_load_the_press(module):
    code = f"import sys, cardwright.api.{module}; sys.exit('reportlab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_translation_keeps_the_ids(ask):
    (card,) = ask("list", "chickens-and-wolves", "--lang", "es", "--only", "motorcycle")["cards"]
    assert card["name"] == "Moto"


def test_a_misspelt_value_in_a_condition_is_a_warning(run):
    result = run("odds", "chickens-and-wolves", "--draw", 3, "--of", 'type == "wolves"')
    assert (result.exit_code, 'no card has the type "wolves". Did you mean "wolf"?' in result.stderr) == (
        0,
        True,
    )
    assert '"action"?' in run("build", "chicken-fight", "--where", "type == 'actoin'").stderr
    assert run("list", "chicken-fight", "--where", "type == 'action'").stderr == ""


def test_stats_counts_only_the_icons_that_are_printed(ask, write):
    write("b.csv", "name,flavor,text\nAxe {star},A {heart} of iron.,Gain {coin}.\n")
    assert ask("stats", "b.csv")["icons"] == {"coin": 1, "heart": 1}
    assert ask("stats", "b.csv", "--markup", "none")["icons"] == {}
