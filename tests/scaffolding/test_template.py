import pytest

from cardwright import api
from cardwright.core.files import SHIPPED_GAMES

TEMPLATES = sorted(path.parent.name for path in SHIPPED_GAMES.glob("*/rules.yaml"))
MINE = "Name,Type,Cost,Qty,Coins,Points\nCopper,money,0,40,1,\nEstate,land,2,12,,1\nSmith,action,4,10,,\n"


@pytest.mark.parametrize("name", TEMPLATES)
def test_any_list_gets_a_game_that_prints_whatever_it_lacks(name, write):
    made = api.new("mine", write("mine.csv", MINE), rules=name)
    assert "rules.yaml" in {path.name for path in made.files}
    assert made.warnings
    assert sum(count for _, count in api.build("mine", sheets=api.Sheets(["a4"])).printed) == 62


@pytest.mark.parametrize("name", ["goofspiel", "market-town", "picnic"])
def test_a_list_with_all_that_the_rules_need_plays_at_once(name, write):
    cards = write("theirs.csv", (SHIPPED_GAMES / name / "cards.csv").read_bytes())
    assert [p.message for p in api.new("mine", cards, rules=name).warnings if "rules" in str(p.at)] == []
    assert api.validate("mine").valid


def test_it_says_which_columns_effects_and_cards_are_missing(run, write):
    write("mine.csv", MINE)
    said = run("new", "a", "--from", "mine.csv", "--rules", "hearts").stderr
    assert 'need a column "suit"' in said and 'need a column "strength"' in said
    said = run("new", "b", "--from", "mine.csv", "--rules", "market-town").stderr
    assert 'no card has the effects "cards", "actions"' in said and 'no card is called "penny"' in said
    assert api.list_cards("b").cards[0].amount("coins") == 1


def test_a_wrong_call_makes_nothing(refused, write, here):
    assert 'Did you mean "hearts"?' in refused("new", "a", "--from", write("m.csv", MINE), "--rules", "heart")
    assert "--from hearts" in refused("new", "a", "--rules", "hearts")
    assert not (here / "a").exists()


def test_a_copied_sample_log_says_whose_rules_judged_it(run):
    run("new", "mine", "--from", "goofspiel")
    assert "judged by the shipped Goofspiel" in run("referee", "mine/sample.log").output
    assert "judged by" not in run("referee", "mine/sample.log", "--game", "mine").output
