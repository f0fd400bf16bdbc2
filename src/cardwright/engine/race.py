"""Races, in which each turn builds up a count that the player may stop and collect."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from cardwright.engine.pieces import RulesError
from cardwright.engine.requests import Steps
from cardwright.engine.rules import Rules
from cardwright.game.model import Card

RACE_WON = "reaching the target"


class Race(Rules):
    """A game in which each turn builds up a count, and the first to collect the setting `target` wins.

    Write `run` in place of `turn`. If it reads no score and keeps on `self` all that matters whenever it
    yields, the game can be solved.
    """

    count: int = 0

    def run(self) -> Steps[int]:
        """Play one turn, and return the points that it gains."""
        raise RulesError(f"{type(self).__name__} has no `run` method. Add one.")

    def at_stake(self) -> int:
        """What stopping now would collect."""
        return self.count

    def turn(self) -> Steps[None]:
        self.count = 0
        gained = yield from self.run()
        self.count = 0
        if not isinstance(gained, int):
            raise RulesError(f"`run` returned {gained!r}. Return the whole number of points gained, or 0.")
        self.scores[self.player] += gained
        if self.scores[self.player] >= self.settings["target"]:
            self.win(self.player, how=RACE_WON)

    def mentions(self, seat: int, verb: str) -> Sequence[Card | int]:
        return (self.at_stake(), self.count, self.scores[seat] + self.at_stake()) if verb == "stop" else ()

    def show_position(self) -> Iterable[str]:
        yield f"The target is {self.settings['target']}."
        if self.count:
            yield f"{self.name} has a count of {self.count}, not yet collected."
