"""The bot that plays the solver's moves. A game that can be solved has no secrets to keep from it."""

from __future__ import annotations

from random import Random
from typing import Any

from cardwright.bots.races import Unsolvable
from cardwright.bots.solver import Solution
from cardwright.bots.turn_graph import Cursor
from cardwright.engine.match import Match


class Perfect:
    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self._cursor: Cursor | None = None

    def __call__(self, match: Match, random: Random) -> Any:
        cursor, table = self._cursor, match.table  # Read once: a cluster's threads share the bot.
        if cursor is None or cursor.match is not match:
            cursor = self._cursor = Cursor(self.solution.graph, match)
        if (node := cursor.catch_up()) is None:
            why = Unsolvable("a player went on far past a count that would have won")
            raise why.refusal(table.game)
        return self.solution.best(node, table.scores[table.player], table.scores[1 - table.player])
