from collections import Counter
from random import Random

import pytest
from refereeing import faults, judge, refused, rules_of, scores

from cardwright.api.refereeing import referee
from cardwright.core.problems import CardwrightError
from cardwright.engine import blame
from cardwright.engine.worlds import imagine, table_seen_by
from cardwright.referee.log_files import Log, open_rules

HEAD = """\
from cardwright.rules import *
class Mine(Rules):
    effects = ("points", "bust")
    verbs = [Verb("roll"), Verb("keep"), Verb("give")]
    def turn(self):
"""


@pytest.fixture
def own(copy_game):
    """A game with Pig's cards, whose `turn` is these lines. The first is line 6."""

    def own(*lines):
        folder = copy_game("pig")
        (folder / "rules.py").write_text(HEAD + "".join(f"        {line}\n" for line in lines))
        return folder

    return own


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        (["yield self.roll([4])", "1 / 0"], 7, "ZeroDivisionError"),
        (["yield self.roll([4])", "yield self.choose('keep', [])"], 7, "no options"),
        (["yield self.roll([4])", "yield self.draw(Pile(), verb='roll')"], 7, "empty pile"),
        (["yield self.roll([4])", "while True: yield self.choose('keep', [1])"], 7, "turn never ends"),
        (["yield self.roll([4])", "while True: self.x = 1"], 7, "never end"),
        (["yield self.roll([4])", "yield 5"], 7, "Yield a request"),
        (["yield self.roll([4])", "yield self.turn()"], 7, "yield from"),
        (["yield self.roll([4])", "raise SystemExit"], 7, "SystemExit"),
        (["yield self.may('fly')"], 6, "not in `verbs`"),
        (["yield self.roll([4], seat=7)"], 6, "not a seat"),
        (["yield self.roll([4])", "self.roll([4])"], 7, "never yielded"),
        (["yield self.roll([4])", "self.turn()"], 7, "Write `yield from self.turn(...)`"),
        (["yield self.roll([4])", "if self.may('keep'): pass"], 7, "never yielded"),
        (["yield self.roll([4])", "a, b = self.decide({'keep': True})"], 7, "never yielded"),
        (["yield self.roll([4])", "n = self.roll([4])", "self.scores[0] += n"], 7, "never yielded"),
        (["yield self.roll([4])", "self.cards = []"], 7, "Pick another"),
        (["yield self.roll([4])", "self.players = 2"], 7, "Pick another"),
        (["yield self.roll([4])", "self.scores = {'Ann': 0}"], 7, "a number for each seat"),
        (["self.scores = {'Ann': 0}", "yield self.roll([4])"], 6, "a number for each seat"),
        (["yield self.roll([4])", "self.scores[0] = 'x'"], 7, "a number for each seat"),
        (["yield self.roll([4])", "self.cards()[0].amount('Pips')"], 7, 'card.fields["pips"]'),
        (["yield self.roll([4])", "self.cards()[0].has('bsut')"], 7, 'Did you mean "bust"?'),
        (["yield self.roll([4])", "self.cards()[0].fields['Pips']"], 7, 'Did you mean "pips"?'),
        (["yield self.roll([4])", "self.cards('Face')"], 7, 'Did you mean "face"?'),
        (["yield self.roll([4])\n    def __init__(self): pass"], 7, "def setup"),
        (["yield self.roll([4])\n    def draw(self): pass"], 7, "Pick another"),
        (["yield self.roll([4])\n    def objection(self): pass"], 7, "def objection(self, seat, move)"),
        (["pass"], 5, "never ends"),
        (["yield self.roll(", "pass"], 6, "not valid Python"),
    ],
)
def test_a_mistake_in_the_rules_is_reported_at_its_line(own, monkeypatch, lines, line, words):
    monkeypatch.setattr(blame, "PATIENCE", 0.6)
    (verdict,) = referee([Log("players: Ann, Bo\nAnn: roll 4")], own(*lines))
    (problem,) = verdict.problems
    assert (verdict.verdict, problem.at.file.name, problem.at.line) == ("unreadable", "rules.py", line)
    assert words in problem.message


def test_natural_names_and_requests_kept_for_later_are_no_mistakes(own):
    game = own(
        "self.board, self.position, self.roles, self.idle = [], [0, 0], {}, 0",
        "roll, keep = self.roll(range(1, 7)), self.may('keep')",
        "again = self.roll(range(1, 7))",
        "self.scores[self.player] += (yield roll) + (yield again if self.board == [] else keep)",
    )
    assert scores(judge(game, "players: Ann, Bo", "Ann: roll 3 4")) == (7, 0)


def test_a_game_without_rules_says_how_to_add_them(copy_game):
    (copy_game("pig") / "rules.py").unlink()
    with pytest.raises(CardwrightError, match=r"Add a rules\.py"):
        open_rules("./copy")


def test_an_effect_that_the_rules_do_not_run_fails_at_its_declaration(copy_game):
    game = copy_game("pig", ("game.yaml", "effects:\n", "effects:\n  fly: {phrase: Fly.}\n"))
    with pytest.raises(CardwrightError, match=r'game\.yaml:\d+:3: error: the rules do not run "fly"'):
        open_rules(game)


def test_options_may_be_any_words_and_several_readings_are_listed(own):
    game = own(
        "verb, name = yield self.decide({'keep': ['gold ring', 'Bo'], 'give': ['Bo']})",
        "self.scores[self.player] += len(name)",
    )
    assert scores(judge(game, "players: Ann, Bo", "Ann: a Gold-Ring", "Bo: gives bo")) == (9, 2)
    assert refused(judge(game, "players: Ann, Bo", "Ann: Bo"), "`keep Bo` or `give Bo`")


def test_a_game_in_which_all_may_decline_for_ever_still_gets_a_verdict(own):
    game = own("if (yield self.may('keep')): self.scores[self.player] += 1")
    assert scores(judge(game, "players: Ann, Bo", "Bo: keep", "Bo: keep")) == (0, 2)
    assert faults(judge(game, "players: Ann, Bo", "Bo: give")) == [(2, "out-of-turn")]


def started(game, *players):
    ruleset = rules_of(game)
    return ruleset.start(ruleset.terms(ruleset.roles or players or ("Ann", "Bo")))


def test_chance_has_weights(own):
    request = started(own("yield self.roll({'heads': 3, 'tails': 1})")).request
    assert request.outcomes() == [("heads", 0.75), ("tails", 0.25)]
    random = Random(1)
    assert Counter(request.pick(random) for _ in range(2000))["heads"] == pytest.approx(1500, abs=80)


def test_cards_that_play_alike_are_one_outcome():
    match = started("chickens-and-wolves")
    assert [chance for _, chance in match.request.outcomes()] == [42 / 48, 6 / 48]


def advance(match, steps, random):
    for _ in range(steps):
        match.answer(match.request.pick(random))
    return match


def test_a_fork_plays_on_apart_and_a_match_can_be_rewound():
    match = advance(started("chicken-fight"), 4, Random(2))
    mark, before = match.mark(), (match.table.key(), match.table.scores[:])
    twin = match.fork()
    twin.play_out(Random(5))
    assert (match.table.key(), match.table.scores) == before
    match.play_out(Random(5))
    assert match.table.key() == twin.table.key() != before[0]
    match.rewind(mark)
    assert (match.table.key(), match.table.scores) == before


@pytest.mark.parametrize("steps", [16, 23, 30])
def test_a_view_holds_no_hidden_card_and_can_be_dealt_anew(steps):
    match = advance(started("crazy-eights", "Ann", "Bo", "Cy"), steps, Random(3))
    seat, real = match.request.seat, match.table
    others = [other for other in real.seats if other != seat]
    seen = table_seen_by(match, seat)
    assert [seen.hands[s].known for s in (seat, *others)] == [real.hands[seat].known, [], []]
    assert [len(hand) for hand in seen.hands] == [len(hand) for hand in real.hands]
    assert set(seen.stock.unseen) == set(real.cards()) - {*real.hands[seat].known, *real.pile}
    world = imagine(match, Random(4)).table
    everywhere = [card for hand in world.hands for card in hand.known] + world.stock.cards + real.pile
    assert Counter(everywhere) == Counter(real.cards())
    assert world.hands[seat].known == real.hands[seat].known
    assert world.hands[others[0]].known != real.hands[others[0]].known


def test_a_designers_bot_sees_only_its_own_hand(copy_game):
    bot = """    def bot_nosy_one(self, request, random):
        assert self.hands[request.seat].known or not self.hands[request.seat]
        assert not self.hands[1 - request.seat].known
        return request.options[0]

    def lay("""
    game = copy_game("crazy-eights", ("rules.py", "    def lay(", bot))
    match = started(game)
    match.play_out(Random(1), [rules_of(game).bots["nosy-one"]] * 2)
    assert match.table.ending
