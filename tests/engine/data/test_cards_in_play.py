"""Cards in play: telling copies apart, attaching them, and bots that may aim at a card or a player."""

from random import Random
from textwrap import dedent

import pytest
from refereeing import judge, rules_of, scores

from cardwright.core.problems import CardwrightError

ZONES = """format: 1
zones:
  field: {each: player, in-play: yes, starts-with: all}
  gone: {}
"""


@pytest.fixture
def game(write):
    def game(rules):
        write("g/cards.csv", "name,type,count,rank\nAnt,bug,4,1\nCat,pet,2,3\n")
        write("g/game.yaml", "format: 1\nplayers: 2\ndecks: {cards: {cards: cards.csv}}\n")
        return write("g/rules.yaml", ZONES + dedent(rules)).parent

    return game


def test_a_like_copy_is_offered_when_the_first_is_ruled_out(game):
    rules = """
    turn:
      - must use: a card from field
        as: user
        then:
          must target: a card from field to gone
          where: card != user
    when:
      enters gone:
        then: add 1 to active.score
    ends: no
    """
    assert scores(judge(game(rules), "players: Ann, Bo", "Ann: use 1st Ant on Ant")) == (1, 0)


def test_a_card_cannot_be_attached_to_itself(game):
    rules = rules_of(game("turn:\n- must use: a card from field\n- attach card to card\nends: turn > 1"))
    with pytest.raises(CardwrightError, match="attached to itself"):
        rules.start(rules.terms(["Ann", "Bo"])).play_out(Random(1))


@pytest.mark.parametrize(
    ("preferences", "points"),
    [
        ("a rival", 10),
        ("Cat", 3),
        ("type == 'pet'", 3),
        ("[lowest rank, a rival]", 1),
        ("[a rival if score > 0, highest rank]", 3),
        ("[rank > 3, lowest score]", 10),
    ],
)
def test_a_bot_follows_its_preferences_across_players_and_cards(game, preferences, points):
    rules = f"""
    turn:
      one of:
        - must target: a rival
          then: add 10 to score
        - must target: a card from rivals.field
          then: add card.rank to score
    ends: yes
    bots:
      own:
        target: {preferences}
    """
    ruleset = rules_of(game(rules))
    for seed in range(4):
        match = ruleset.start(ruleset.terms(["Ann", "Bo"]))
        match.play_out(Random(seed), [ruleset.bots["own"]] * 2)
        assert match.table.scores == [points, 0]
