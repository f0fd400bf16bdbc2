import re
from functools import cache
from textwrap import indent

import pytest

from cardwright.api.solving import solve

WOLVES = "chickens-and-wolves"


def wolves_by_hand(chickens, wolves, target):
    """Chickens and Wolves by plain value iteration, with no engine and no graph."""
    decks = [(c, w) for c in range(chickens + 1) for w in range(1, wolves + 1)]
    wins = {(a, b, *deck): 0.5 for a in range(target) for b in range(target) for deck in decks}
    for _ in range(150):

        @cache
        def draw(a, b, c, w, count):
            bust = 1 - (wins[b, a, c, w - 1] if w > 1 else wins[b, a, chickens, wolves])
            if not c:
                return bust
            if a + count + 1 >= target:
                return (c + w * bust) / (c + w)
            best = max(1 - wins[b, a + count + 1, c - 1, w], draw(a, b, c - 1, w, count + 1))
            return (c * best + w * bust) / (c + w)

        wins.update({state: draw(*state, 0) for state in wins})
    return wins[0, 0, chickens, wolves]


@pytest.mark.parametrize(("game", "wins", "stop"), [("pig", 0.530593, 21), (WOLVES, 0.524218, 7)])
def test_the_known_figures(answer, game, wins, stop):
    solved = answer("solve", game)
    assert (round(solved["first_player_wins"], 6), solved["opening_stop"]) == (wins, stop)


def test_it_follows_the_target_and_the_cards(copy_game, run):
    game = copy_game(WOLVES, ("cards.yaml", "type: wolf\n  count: 6", "type: wolf\n  count: 2"))
    few = {f"{name}.count": 0 for name in ("Tractor", "Motorcycle", "Skateboard", "Chef", "Pirate", "Cowboy")}
    solved = solve(game, settings={"target": 5, **few})
    assert solved.first_player_wins == pytest.approx(wolves_by_hand(6, 2, 5), abs=1e-8)
    assert [warning.code for warning in solved.warnings] == ["decklist"] * 2


def test_a_turn_that_can_come_back_to_where_it_was(copy_game):
    # A face that does nothing is rolled again, which is as if the die did not have it.
    game = copy_game(
        "pig",
        (
            "rules.py",
            "            self.count +=",
            "            if face.name == 'Two':\n                continue\n            self.count +=",
        ),
    )
    without = solve("pig", settings={"target": 20, "Two.count": 0}).first_player_wins
    assert solve(game, settings={"target": 20}).first_player_wins == pytest.approx(without, abs=1e-8)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["chicken-fight"], "not a race"),
        (["crazy-eights"], "not a race"),
        (["pig", "--set", "target=5000"], "too many positions"),
        ([WOLVES, "--variant", "wolf-blitz"], "take points away"),
        ([WOLVES, "--variant", "two-in-the-hand", "--set", "target=200"], "too many positions"),
    ],
)
def test_what_cannot_be_solved_is_refused(refused, words, why):
    message = refused("solve", *words)
    assert why in message
    assert "simulate" in message


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        ("self.count += sum(self.scores) // 9", "reads or changes the scores"),
        ("self.count += 100 * (self.count == 57 and self.turns == 5)", "depends on its number"),
        ("self.count += __import__('random').random() < 1e-9", "outside `self`"),
        ("self.count > 15 and self.win(self.player)", "before anyone reaches the target"),
    ],
)
def test_a_turn_that_would_be_solved_wrongly_is_refused(copy_game, refused, answer, edit, why):
    game = copy_game(
        "pig", ("rules.py", "            if (yield stop)", f"            {edit}\n            if (yield stop)")
    )
    assert why in refused("solve", game)
    assert answer("simulate", game, "--games", 5)["games"] == 5


@pytest.mark.parametrize(
    ("hidden", "plain"),
    [
        # Each pair plays alike: by a local variable, a loop or half a sum, and without.
        (
            "n = 0\nwhile n < 3 and (yield self.roll([1, 6])) == 6:\n    n += 1\nreturn 9 if n == 3 else 1",
            "self.n = 0\nwhile self.n < 3 and (yield self.roll([1, 6])) == 6:\n    self.n += 1\n"
            "gain, self.n = 9 if self.n == 3 else 1, 0\nreturn gain",
        ),
        (
            "for _ in range(3):\n    if (yield self.roll([1, 6])) == 1:\n        return 1\nreturn 9",
            "return 9 if (yield self.roll([1] * 7 + [6])) == 6 else 1",
        ),
        (
            "return (yield self.roll([1, 2])) + (yield self.roll([1, 2]))",
            "return (yield self.roll([2, 3, 3, 4]))",
        ),
    ],
)
def test_what_a_turn_holds_off_self_is_solved_exactly(copy_game, answer, hidden, plain):
    def value(body, to):
        folder = copy_game("pig", to=to)
        head = "from cardwright.rules import *\nclass G(Race):\n    effects = 'points', 'bust'\n"
        run = "    verbs = [Verb('roll')]\n    def run(self):\n" + indent(body, " " * 8)
        (folder / "rules.py").write_text(head + run)
        return answer("solve", folder, "--set", "target=12")["first_player_wins"]

    assert value(hidden, "a") == pytest.approx(value(plain, "b"), abs=1e-9)


def test_a_rule_for_one_seat_is_solved_for_that_seat(copy_game, answer):
    edit = "return self.count", "return self.count + 10 * self.player"
    favoured = answer("solve", copy_game("pig", ("rules.py", *edit)), "--set", "target=12")
    # Any roll but a 1 wins for the second player, so the first must win at once or hope for a 1.
    assert (
        favoured["first_player_wins"]
        < answer("solve", "pig", "--set", "target=12")["first_player_wins"] - 0.05
    )


PIG_AS_DATA = """format: 1
counters: {count: {each-turn: 0}}
turn:
  - repeat: forever
    do:
      - roll 6
      - if: roll == 1
        then: end the turn
      - add roll to count
      - may stop:
        then: [add count to score, end the turn]
ends: score >= target
"""


def test_a_race_written_as_data_has_the_same_value(copy_game, answer, refused):
    folder = copy_game("pig")
    (folder / "rules.py").unlink()
    (folder / "rules.yaml").write_text(PIG_AS_DATA)
    as_data, in_python = (answer("solve", game, "--set", "target=30") for game in (folder, "pig"))
    assert as_data["first_player_wins"] == pytest.approx(in_python["first_player_wins"], abs=1e-8)
    assert as_data["opening_stop"] == in_python["opening_stop"]
    assert (
        answer(
            "simulate", folder, "--bots", "perfect,random", "--set", "target=30", "--games", 60, "--jobs", 1
        )["wins"][0]
        > 35
    )
    for old, new, why in [
        ("add roll to count", "add roll + (score == 17) to count", "reads or changes the scores"),
        ("add roll to count", "add roll + (turn == 9) to count", "depends on its number"),
        ("score >= target", "score >= target or score == 13", "first to reach the target"),
    ]:
        (folder / "rules.yaml").write_text(PIG_AS_DATA.replace(old, new))
        assert why in refused("solve", folder, "--set", "target=20")


def test_the_chart(run, here, refused):
    assert run("solve", "pig", "--chart", "stops.html").exit_code == 0
    rows = re.findall(r'<th scope="row">(\d+)</th>(.*?)</tr>', (here / "stops.html").read_text("utf-8"), re.S)
    chart = {int(score): [int(n) for n in re.findall(r">(\d+)</td>", cells)] for score, cells in rows}
    # Against a score of 95 there is no second chance.
    assert chart[0][0] == 21
    assert chart[0][-1] >= 100
    assert "stops.html" in refused("solve", "pig", "--chart", "stops.pdf")


def test_stop_at_plays_a_race_written_as_data_as_it_plays_one_in_python(copy_game, answer):
    folder = copy_game("pig")
    (folder / "rules.py").unlink()
    (folder / "rules.yaml").write_text(PIG_AS_DATA)
    options = "--bots", "stop-at-20,stop-at-2", "--set", "target=40", "--games", 40, "--jobs", 1
    assert answer("simulate", folder, *options)["wins"][0] >= 26


RARE_RULES = """
from cardwright.rules import *
class G(Race):
    effects = "points", "wing-it-points", "bust"
    verbs = Verb("draw"), Verb("stop")
    def setup(self):
        self.chef, self.pirate = self.game.find("Chef"), self.game.find("Pirate")
        cards = [self.chef, self.pirate, self.game.find("Tractor")] * 2 + [self.game.find("Wolf")]
        self.deck = Pile(cards, alike={alike})
    def run(self):
        self.deck.refill()
        while not (card := (yield self.draw(self.deck))).has("bust"):
            self.count += 1 + 5 * ({rare})
            if (yield self.may("stop")):
                return self.count
        return 0
"""


@pytest.mark.parametrize(
    "rare",
    [
        "self.count == 4 and card is self.pirate",
        "self.count == 2 and self.chef not in self.deck",
        "self.count == 3 and len(self.deck.cards) == 2",
        "self.count == 1 and self.deck.count(self.pirate) == 0",
        "self.count == 1 and len(self.draw(self.deck).options) == 3",
    ],
)
def test_a_rare_rule_about_cards_that_are_called_alike_is_solved_exactly(copy_game, rare):
    folder = copy_game(WOLVES)

    def value(alike, rare):
        (folder / "rules.py").write_text(RARE_RULES.format(alike=alike, rare=rare))
        return solve(folder, settings={"target": 8}).first_player_wins

    true = value(None, rare)
    assert value("lambda card: card.type", rare) == pytest.approx(true, abs=1e-9)
    assert value("lambda card: card.type", False) != pytest.approx(true, abs=1e-6)


def test_a_rare_rule_in_a_large_game_is_refused(copy_game, refused):
    rare = 'self.count += (self.worth(card) or 0) + (self.count == 3 and card.name == "Pirate")'
    game = copy_game(WOLVES, ("rules.py", "self.count += self.worth(card) or 0", rare))
    assert "can tell apart cards" in refused("solve", game, "--set", "target=400")
