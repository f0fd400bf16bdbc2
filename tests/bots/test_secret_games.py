"""Rules in Python in which what a bot is asked depends on cards that it cannot see."""

import pytest

from cardwright.api import simulate
from cardwright.engine import blame

BLOCK_IF_ABLE = """
    def setup(self):
        self.stock = Pile(self.cards())
        for seat in [0, 1] * 3:
            yield self.deal(self.stock, seat)
    def turn(self):
        hand, other = self.hands[self.player], 1 - self.player
        if not hand:
            self.best_wins(self.scores)
        hand.remove(card := (yield self.choose("pick", hand.cards)))
        if walls := [held for held in self.hands[other].cards if held.number > 5]:
            if wall := (yield self.may("pick", walls, seat=other)):
                return self.hands[other].remove(wall)
        self.scores[self.player] += card.number * (yield self.choose("pick", [1, 2]))
"""
REACTION = """
    def setup(self):
        yield self.deal(Pile(self.cards()), 1)
    def turn(self):
        if self.hands[1].cards[0].number > 4:
            yield self.may("draw", seat=1)
        yield self.choose("pick", [1, 2])
        self.win(0)
    def bot_first(self, request, random):
        return request.options[0]
"""
PASS_HANDS = """
    def turn(self):
        stock = Pile(self.cards())
        for seat in [0, 1] * 3:
            yield self.deal(stock, seat)
        while self.hands[0]:
            for seat in self.seats:
                card = yield self.choose("pick", self.hands[seat].cards, seat=seat)
                self.hands[seat].remove(card)
                self.scores[seat] += card.number
            self.hands.reverse()
        self.best_wins(self.scores)
"""
SAME_TIME = """
    def turn(self):
        one, other = yield from together(*(self.choose("pick", range(3), seat=seat) for seat in self.seats))
        self.win(*[[], [0], [1]][(one - other) % 3])
"""
SLOW_BOT = """
    def turn(self):
        yield self.choose("pick", [1, 2])
        self.win(0)
    def bot_deep(self, request, random):
        import time
        end = time.monotonic() + 0.8
        while time.monotonic() < end:
            pass
        return 1
"""
CARDS = "A, B, C, D, E, F, G, H"


@pytest.mark.parametrize(
    ("rules", "bots"),
    [(BLOCK_IF_ABLE, ["search-8", "search-8"]), (REACTION, ["first", "random"])],
    ids=["block if able", "reaction"],
)
def test_a_bot_is_asked_what_the_real_game_asks(own_game, rules, bots):
    result = simulate(own_game(rules, CARDS), games=40, bots=bots, jobs=1).result
    assert sum(result.wins) + result.draws == 40


def test_search_plays_well_where_hands_are_passed_on(own_game):
    result = simulate(own_game(PASS_HANDS, CARDS), games=40, bots=["search", "random"], jobs=1).result
    assert result.wins[0] >= 28


def test_choices_made_together_give_even_odds(own_game):
    result = simulate(own_game(SAME_TIME), games=150, bots=["search-6", "search-6"], jobs=1).result
    assert not result.uneven
    assert min(*result.wins, result.draws) > 30


def test_a_bot_may_think_for_longer_than_rules_may(own_game, monkeypatch):
    monkeypatch.setattr(blame, "PATIENCE", 0.2)
    assert simulate(own_game(SLOW_BOT), games=1, bots=["deep", "random"], jobs=1).result.wins == (1, 0)


@pytest.mark.parametrize(
    ("case", "bots"),
    [("block-if-able", "search-8,search-8"), ("reaction", "first,random"), ("pass-hands", "search-2,random")],
)
def test_the_shared_cases_are_played(shared, answer, case, bots):
    found = answer("simulate", shared / "cases/rules" / case, "--bots", bots, "--games", 4, "--jobs", 1)
    assert sum(found["wins"]) + found["draws"] == 4
