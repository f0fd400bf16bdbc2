"""The search bot: a Monte Carlo tree search over all the games that fit what its seat has seen."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from random import Random
from typing import Any

from cardwright.bots.seat import Seat, lead_of
from cardwright.bots.survey import survey, worth
from cardwright.engine.match import Match
from cardwright.engine.race import Race
from cardwright.engine.requests import Request
from cardwright.engine.rules import Rules, Terms
from cardwright.engine.ruleset import Ruleset

_PLAYOUTS, _PLAYOUTS_FOR_MORE = 48, 64
"""For each choice. With more than two players more is hidden, and each game tells less."""
_LONGEST_PLAYOUT = 2000
_SHORT_GAME = 80
"""A game with no more answers than this is imagined to its end."""
_CURIOSITY = 0.7
_RAREST, _DEEPEST = 1 / 200, 4


class _Node:
    """A line of play as the searching seat would see it, whichever cards are hidden."""

    __slots__ = ("children", "offered", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[Hashable, _Node] = {}
        self.visits = self.offered = 0
        self.total = 0.0
        """What the games through it were worth to whoever made its last move."""

    def child(self, request: Request, answer: Any) -> _Node:
        key = request.seat, request.verb, answer
        return self.children.get(key) or self.children.setdefault(key, _Node())

    def choose(self, request: Request, random: Random) -> Any:
        """An option that is yet to be tried, or else the one with the best upper bound."""
        nodes = {option: self.child(request, option) for option in request.options}
        for node in nodes.values():
            node.offered += 1
        if untried := [option for option, node in nodes.items() if not node.visits]:
            return random.choice(untried)
        return max(nodes, key=lambda option: nodes[option].bound())

    def bound(self) -> float:
        return self.total / self.visits + _CURIOSITY * math.sqrt(math.log(self.offered) / self.visits)


class Search:
    """Tries each option in imagined games, and judges those that are unfinished by the lead in the scores."""

    def __init__(self, ruleset: Ruleset, terms: Terms, playouts: int = 0) -> None:
        self.playouts = playouts or (_PLAYOUTS if len(terms.players) <= 2 else _PLAYOUTS_FOR_MORE)
        self.weighs_odds = False
        self.to_the_end = self.until_scored = False
        if issubclass(ruleset.rules, Race):
            self.slope, self.final_slope = 3 / max(terms.settings["target"], 1), 0.0
            self.weighs_odds = not _deals_hands(ruleset, terms)
        else:
            found = survey(ruleset, terms)
            self.slope, self.final_slope = found.slope, found.final_slope
            self.to_the_end = not found.slope or found.answers <= _SHORT_GAME
            self.until_scored = found.scores_seldom

    def __call__(self, seat: Seat, random: Random) -> Any:
        options, seed = list(dict.fromkeys(seat.request.options)), int(random.random() * 2**48)
        if self.weighs_odds:
            return max(options, key=lambda option: self._expect(seat, [option], 1))
        # The same luck is given to every option, and the worse half is dropped after each heat.
        Random(seed).shuffle(options)
        trees, heats = {option: _Node() for option in options}, math.ceil(math.log2(len(options)))
        while len(options) > 1:
            for _ in range(max(self.playouts // (heats * len(options)), 1)):
                seed += 2**48
                for option in options:
                    self._playout(seat, option, trees[option], seed)
            options.sort(key=lambda option: trees[option].total, reverse=True)
            del options[(len(options) + 1) // 2 :]
        return options[0]

    def _playout(self, seat: Seat, option: Any, tree: _Node, seed: int) -> None:
        luck, me = Random(seed), seat.request.seat
        world = seat.imagine(luck)
        table, path = world.table, [(tree, me)]
        turn, scores = table.turns, table.scores[:]
        last = math.inf if self.to_the_end else turn + (1 if table.in_rounds else len(table.players))
        # After a secret the others cannot know which line they are in, so they play at random.
        node = None if _is_secret(seat.request, option) else tree
        world.answer(option)
        for _ in range(_LONGEST_PLAYOUT):
            if (request := world.request) is None:
                break
            if table.turns != turn:
                if table.turns > last and not (self.until_scored and table.scores == scores):
                    break
                # Options that used up different amounts of luck still meet the same next turn.
                turn = table.turns
                luck.seed(seed + turn)
            answer = request.pick(luck)
            if node and (request.chance or len(request.options) > 1):
                if not request.chance and node.visits >= len(request.options):
                    answer = node.choose(request, luck)
                if _is_secret(request, answer) or not node.visits:
                    node = None
                else:
                    node = node.child(request, answer)
                    path.append((node, me if request.chance else request.seat))
            world.answer(answer)
        for node, mover in path:
            node.visits += 1
            node.total += self._judge(table, mover)

    def _expect(self, seat: Seat, answers: Sequence[Any], chance: float) -> float:
        """In a race a count can be judged as it stands, so every outcome of the next risk is weighed."""
        world, me = seat.imagine(Random(0)), seat.request.seat
        for answer in answers:
            world.answer(answer)
        request, table = world.request, world.table
        if request is None or table.turns != seat.turn or len(answers) > _DEEPEST or chance < _RAREST:
            return self._judge(table, me, table.turns == seat.turn)
        if request.chance:
            return sum(p * self._expect(seat, [*answers, a], chance * p) for a, p in request.outcomes())
        if request.forced or (chance == 1 and request.seat == me):
            return max(self._expect(seat, [*answers, option], chance) for option in request.options)
        return self._judge(table, me, True)

    def _judge(self, table: Rules, seat: int, at_stake: bool = False) -> float:
        if table.ending:
            result = worth(table.ending, seat, len(table.players))
            # Among so few games, the margin tells more than the wins alone.
            margin = 0.5 + 0.5 * math.tanh(self.final_slope * lead_of(table.scores, seat) / 2)
            return (result + margin) / 2 if self.final_slope else result
        scores = table.scores[:]
        if at_stake and isinstance(table, Race):
            scores[table.player] += table.at_stake()
            if scores[seat] >= table.settings["target"]:
                return 0.999
        return 0.5 + 0.49 * math.tanh(self.slope * lead_of(scores, seat) / 2)


def _is_secret(request: Request, answer: Any) -> bool:
    return bool(request.batch or request.secret or request.hides(answer))


def _deals_hands(ruleset: Ruleset, terms: Terms) -> bool:
    match: Match = ruleset.start(terms, checkpoints=False)
    random = Random(0)
    for _ in range(_LONGEST_PLAYOUT):
        if match.play_on(random, answers=1) or any(match.table.hands):
            break
    return any(match.table.hands)
