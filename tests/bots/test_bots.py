from random import Random

import pytest
from refereeing import rules_of

from cardwright.api.simulating import simulate
from cardwright.bots.registry import BotRegistry


@pytest.mark.parametrize(
    ("game", "bots", "games", "least"),
    [
        ("chicken-fight", ["search-24", "random"], 70, 0.5),
        ("crazy-eights", ["random", "search-8"], 25, 0.5),
        ("pig", ["search", "perfect"], 120, 0.35),
    ],
)
def test_the_search_bot_is_strong(game, bots, games, least):
    result = simulate(game, games=games, bots=bots, jobs=1).result
    seat = next(seat for seat, name in enumerate(bots) if name.startswith("search"))
    assert list(result.win_rates.values())[seat].low > least


def test_search_plays_to_the_end_where_scores_tell_nothing(own_game):
    game = own_game("""
    left = 7
    def turn(self):
        self.left -= yield self.choose("pick", [1, 2])
        if self.left <= 0:
            self.win(self.player)
""")
    assert simulate(game, games=30, bots=["search", "random"], jobs=1).result.wins[0] >= 27


def test_search_cannot_see_the_other_hand():
    ruleset = rules_of("crazy-eights")
    terms = ruleset.terms(["Ann", "Bo"])
    bot, answers = BotRegistry(ruleset, terms).bot("search-6"), set()
    cards = Random(3).sample(ruleset.game.cards, 52)
    mine = [card for card in cards if card.fields["suit"] == "hearts"][:7]
    top = next(card for card in cards if card.fields["suit"] == "hearts" and card not in mine)
    rest = [card for card in cards if card not in (*mine, top)]
    for theirs in (rest[:7], rest[7:14], rest[14:21]):
        match = ruleset.start(terms)
        for card in (*mine, *theirs, top):
            match.answer(card)
        answers.add(tuple(bot(match, Random(seed)) for seed in range(8)))
    assert len(answers) == 1
    assert len(set(*answers)) > 1


def test_stop_at_n_stops_at_n_or_to_win_and_never_otherwise():
    ruleset = rules_of("chickens-and-wolves")
    terms = ruleset.terms(["Ann", "Bo"], variants=["wing-it", "before-they-hatch"])
    bot, stops = BotRegistry(ruleset, terms).bot("stop-at-6"), set()

    def watched(match, random):
        table, answer = match.table, bot(match, random)
        due = table.count >= 6 or table.scores[table.player] + table.count >= 50
        assert answer is (True if due and match.request.verb == "stop" else None)
        stops.add(answer and table.count)
        return answer

    for seed in range(10):
        ruleset.start(terms).play_out(Random(seed), [watched, watched])
    assert {6, 7} < stops - {None}


def test_stop_at_6_against_perfect_play():
    result = simulate("chickens-and-wolves", games=1500, bots=["stop-at-6", "perfect"], jobs=1).result
    assert not result.win_rates["Player 1"].excludes(0.3743)
