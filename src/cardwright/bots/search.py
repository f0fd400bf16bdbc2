"""The search bot. It needs only the rules, and looks at nothing but its own view of the match."""

from __future__ import annotations

import math
from contextlib import suppress
from random import Random
from statistics import StatisticsError, correlation, linear_regression
from typing import Any

from cardwright.engine.match import Match
from cardwright.engine.race import Race
from cardwright.engine.rules import Ending, Rules, Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.worlds import imagine

PLAYOUTS = 48
_STUDY_GAMES = 100
_LONGEST_PLAYOUT = 2000
_TELLING = 0.2
"""How well a lead must go with winning for a playout to be cut short and judged by it."""
_RAREST, _DEEPEST = 1 / 200, 4


def worth(ending: Ending, seat: int, seats: int) -> float:
    """What a finished game is worth to a seat: 1 for a win, and a share of a shared win or a draw."""
    if ending.winners:
        return 1 / len(ending.winners) if seat in ending.winners else 0
    return 1 / seats if seats > 1 and not ending.lost else 0


def _lead(scores: list[int], seat: int) -> float:
    return scores[seat] - (sum(scores) - scores[seat]) / max(len(scores) - 1, 1)


class Search:
    """Tries each option in imagined games, and judges those that are unfinished by the lead in the scores."""

    def __init__(self, ruleset: Ruleset, terms: Terms, playouts: int = PLAYOUTS) -> None:
        self.playouts = playouts
        race = issubclass(ruleset.rules, Race)
        self.slope = 3 / max(terms.settings["target"], 1) if race else _study(ruleset, terms)
        """How fast the odds of winning grow with the lead; 0 if the scores tell nothing."""

    def __call__(self, match: Match, random: Random) -> Any:
        assert match.request
        seat, options = match.request.seat, list(dict.fromkeys(match.request.options))
        seed = int(random.random() * 2**48)
        if isinstance(match.table, Race) and not any(match.table.hands):
            return max(options, key=lambda option: self._expect(match, option, seat, 1, 0))
        # The same luck is given to every option, and the worse half is dropped after each heat.
        Random(seed).shuffle(options)
        totals, heats = dict.fromkeys(options, 0.0), math.ceil(math.log2(len(options)))
        while len(options) > 1:
            for _ in range(max(self.playouts // (heats * len(options)), 1)):
                seed += 2**48
                for option in options:
                    totals[option] += self._playout(match, option, seat, seed)
            options = sorted(options, key=totals.__getitem__, reverse=True)[: (len(options) + 1) // 2]
        return options[0]

    def _playout(self, match: Match, option: Any, seat: int, seed: int) -> float:
        luck = Random(seed)
        world = imagine(match, luck)
        table = world.table
        turn = table.turns
        last = turn + (1 if table.in_rounds else len(table.players)) if self.slope else math.inf
        world.answer(option)
        for _ in range(_LONGEST_PLAYOUT):
            if world.request is None or table.turns > last:
                break
            if table.turns != turn:
                # Options that used up different amounts of luck still meet the same next turn.
                turn = table.turns
                luck.seed(seed + turn)
            world.answer(world.request.pick(luck))
        return self._judge(table, seat)

    def _expect(self, match: Match, answer: Any, seat: int, chance: float, depth: int) -> float:
        """In a race a count can be judged as it stands, so every outcome of the next risk is weighed."""
        world = match.fork()
        world.answer(answer)
        request, table = world.request, world.table
        if request is None or table.turns != match.table.turns or depth >= _DEEPEST or chance < _RAREST:
            return self._judge(table, seat, table.turns == match.table.turns)
        if request.chance:
            outcomes = request.outcomes()
            return sum(p * self._expect(world, a, seat, chance * p, depth + 1) for a, p in outcomes)
        if request.forced or (chance == 1 and request.seat == seat):
            return max(self._expect(world, option, seat, chance, depth + 1) for option in request.options)
        return self._judge(table, seat, True)

    def _judge(self, table: Rules, seat: int, at_stake: bool = False) -> float:
        if table.ending:
            return worth(table.ending, seat, len(table.players))
        scores = table.scores[:]
        if at_stake and isinstance(table, Race):
            scores[table.player] += table.at_stake()
            if scores[seat] >= table.settings["target"]:
                return 0.999
        return 0.5 + 0.49 * math.tanh(self.slope * _lead(scores, seat) / 2)


def _study(ruleset: Ruleset, terms: Terms) -> float:
    """Learn from random games whether a high score is good, and by how much."""
    random, leads, results = Random(0), list[float](), list[float]()
    for _ in range(_STUDY_GAMES):
        match = ruleset.start(terms, checkpoints=False)
        match.play_out(random)
        ending, seats = match.table.ending, match.table.seats
        assert ending
        for played in match.history[:-1]:
            leads += [_lead(played.scores or [], seat) for seat in seats]
            results += [worth(ending, seat, len(seats)) for seat in seats]
    with suppress(StatisticsError):
        if abs(correlation(leads, results)) > _TELLING:
            return 4 * linear_regression(leads, results).slope
    return 0
