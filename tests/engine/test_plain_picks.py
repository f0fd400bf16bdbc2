"""The quick way to choose a card gives the game that the general way gives."""

from random import Random

import pytest
from refereeing import rules_of

from cardwright.engine import plain_picks
from cardwright.engine.choices import Conditions
from cardwright.engine.picks import Pick


def course(name, seats, watched):
    """Each request of some games, with where every copy lies and who knows it."""
    ruleset, seen = rules_of(name), []
    for seed in range(3):
        match, random = (
            ruleset.start(ruleset.terms("ABCD"[:seats]), checkpoints=watched, recorded=watched),
            Random(seed),
        )
        while match.request and match.table.turns < 16:
            request = match.request
            places = [[(copy.card, copy.seen) for copy in zone.copies] for zone in match.table.all_zones()]
            fields = [
                getattr(request, field, None) for field in ("seat", "verb", "rule", "secret", "written")
            ]
            seen.append((fields, list(request.options), places, match.table.scores[:]))
            match.answer(request.pick(random))
    return seen


@pytest.mark.parametrize("watched", [False, True])
@pytest.mark.parametrize(
    ("name", "seats"), [("hearts", 4), ("market-town", 3), ("picnic", 3), ("duel", 2), ("courtiers", 3)]
)
def test_a_game_is_the_same_without_plain_picks(name, seats, watched, monkeypatch):
    quick = course(name, seats, watched)
    made = []

    def general(table, choice, seat, source, conditions, reasons, even_unasked=False, pick=None):
        made.append(choice)
        return Pick(table, choice, seat, source, Conditions(conditions.tests, conditions.wishes), reasons)

    monkeypatch.setitem(rules_of(name).rules.sections.parts["turn"].__globals__, "pick_card", general)
    monkeypatch.setattr(plain_picks, "pick_card", general)
    assert course(name, seats, watched) == quick
    assert made


def test_of_two_alike_the_one_that_all_have_seen_is_taken_to_be_played():
    ruleset = rules_of("market-town")
    match = ruleset.start(ruleset.terms("AB"), checkpoints=False)
    match.play_on(Random(1), answers=2)
    hand, penny = match.table.zone("hand"), match.request.options[-1]
    hand.copies[hand.cards.index(penny)].seen = -1
    assert hand.cards.count(penny) > 1
    match.answer(penny)
    assert [copy for copy in hand if copy.seen == -1] == []
