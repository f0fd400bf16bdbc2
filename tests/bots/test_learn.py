from random import Random

import pytest
from refereeing import rules_of
from toy_games import SHOP_CARDS, SHOP_RULES, toy

from cardwright.api import simulate
from cardwright.bots.learning import learn
from cardwright.bots.policy import Learnt
from cardwright.bots.seat import Seat, Seated
from cardwright.bots.survey import survey, worth
from cardwright.engine import memory
from cardwright.engine.match import random_bot


def test_it_teaches_itself_a_game_and_tells_of_its_progress(write):
    game, told = toy(write, SHOP_RULES, SHOP_CARDS), []
    found = simulate(game, games=100, bots=["random", "learn"], jobs=2, learning=lambda *at: told.append(at))
    assert found.result.wins[1] >= 90
    assert told == sorted(told)
    assert told[0][0] < told[-1][0] == told[-1][1]


@pytest.mark.parametrize(("game", "least"), [("goofspiel", 0.62), ("chicken-fight", 0.55)])
def test_it_goes_by_the_prize_and_by_its_own_role(game, least):
    ruleset = rules_of(game)
    terms = ruleset.terms(ruleset.roles or ["Ann", "Bo"])
    bot, won = Seated(Learnt(learn(ruleset, terms, survey(ruleset, terms), 1, 1000))), 0
    for number in range(400):
        match, own = ruleset.start(terms, checkpoints=False), number % 2
        match.play_out(Random(number), [bot if seat == own else random_bot for seat in range(2)])
        won += worth(match.table.ending, own, 2)
    assert won / 400 > least


def test_a_seed_gives_the_same_bot():
    ruleset = rules_of("pig")
    terms = ruleset.terms(["Ann", "Bo"], {"target": 20})
    policies = (learn(ruleset, terms, survey(ruleset, terms), seed, 60) for seed in (1, 1, 2))
    one, same, other = ({name: list(row) for name, row in p.weights.items()} for p in policies)
    assert one == same != other


@pytest.mark.parametrize("game", ["market-town", "picnic", "duel", "courtiers", "goofspiel"])
def test_a_seat_tells_nothing_that_its_player_cannot_know(game):
    ruleset, random = rules_of(game), Random(1)
    match = ruleset.start(ruleset.terms(["Ann", "Bo"]))

    def known():
        seat = Seat(match)
        tops = [seat.shown(name) for name in match.table.zones]
        return seat.figures(), seat.laid_out(), seat.others_options(), dict(seat.done()), tops

    while not match.play_on(random, answers=7) and match.table.turns < 12:
        if not match.request.chance and match.request.seat >= 0:
            before = known()
            memory.redeal(match.table.all_zones(), match.request.seat, random)
            assert known() == before


def test_a_seat_forgets_moves_that_are_taken_back():
    ruleset, random = rules_of("market-town"), Random(1)
    match = ruleset.start(ruleset.terms(["Ann", "Bo"]))
    match.play_on(random, answers=40)
    seat, mark = Seat(match), match.mark()
    before = dict(seat.done())
    match.play_on(random, answers=60)
    assert dict(seat.done()) == dict(Seat(match).done()) != before
    match.rewind(mark)
    assert dict(seat.done()) == before
