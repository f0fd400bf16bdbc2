"""The bot that plays the solver's moves."""

from __future__ import annotations

from random import Random
from typing import Any

from cardwright.bots.cursor import Cursor
from cardwright.bots.races import Unsolvable
from cardwright.bots.seat import Seat
from cardwright.bots.solver import Solution
from cardwright.game.model import Game


class Perfect:
    def __init__(self, solution: Solution, game: Game) -> None:
        self.solution, self._game = solution, game
        self._following: tuple[Seat, Cursor] | None = None

    def __call__(self, seat: Seat, random: Random) -> Any:
        following = self._following  # Read once: a cluster's threads share the bot.
        if following is None or following[0] is not seat:
            following = self._following = seat, Cursor(self.solution.graph, seat.answers_in)
        if (node := following[1].catch_up()) is None:
            raise Unsolvable("a player went on far past a count that would have won").refusal(self._game)
        scores, me = seat.scores, seat.request.seat
        return self.solution.best(node, scores[me], scores[1 - me])
