"""Bots think in a process of their own, on a copy of the game, so that the table never waits for one."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from functools import cache, partial
from random import Random
from threading import Lock
from typing import NamedTuple

from cardwright.bots.registry import BotRegistry
from cardwright.core.bounded import OwnProcess
from cardwright.core.problems import CardwrightError, Place
from cardwright.engine.race import Race
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset, RulesFiles, load_rules
from cardwright.referee.live_game import Dealing
from cardwright.web.table.dealt_match import DealtMatch, Step

BEST = ""
"""In place of a bot's name: the best one that the game has."""
_MOST_SECONDS = 1800
_NICENESS = 5


class Thought(NamedTuple):
    option: int
    """Its place among the request's options."""
    reasons: str = ""


class BotProcess:
    """The process starts when it is first needed."""

    def __init__(self, ruleset: Ruleset, terms: Terms, dealing: Dealing) -> None:
        self._load: partial[None] | None = partial(_load, ruleset.files, terms, dealing)
        self._process = OwnProcess(Place(ruleset.game.rules), "the bot's thinking", _MOST_SECONDS)
        self._lock = Lock()
        self._thoughts: dict[int, tuple[object, Thought]] = {}

    def think(self, steps: Sequence[Step], seat: int, bot: str, request: object) -> Thought:
        """What a bot would answer for a seat after these steps. It thinks about each request only once."""
        with self._lock:
            if self._load:
                self._process.call(self._load)
                self._load = None
            if seat not in self._thoughts or self._thoughts[seat][0] is not request:
                self._thoughts[seat] = request, self._process.call(partial(_think, steps, seat, bot))
            return self._thoughts[seat][1]

    def stop(self) -> None:
        self._process.stop()


def luck_of(dealing: Dealing, steps: Sequence[Step], seat: int) -> Random:
    """A bot's own chance. It does not depend on how many choices the others have made unseen."""
    return Random(f"{dealing.seed}/{seat}/{sum(step.seat == seat for step in steps)}")


class _Thinker:
    def __init__(self, files: RulesFiles, terms: Terms, dealing: Dealing) -> None:
        self._ruleset, self._dealing = load_rules(terms.game, files), dealing
        self._registry = BotRegistry(self._ruleset, terms)
        self._bot = cache(self._registry.bot)
        self._deal = partial(DealtMatch, self._ruleset, terms, dealing)
        self._dealt = self._deal()

    def think(self, steps: Sequence[Step], seat: int, bot: str) -> Thought:
        if self._dealt.steps != list(steps[: len(self._dealt.taken)]):
            self._dealt = self._deal()
        self._dealt.take(steps[len(self._dealt.taken) :])
        match, luck = self._dealt.match.fork(), luck_of(self._dealing, steps, seat)
        # A bot remembers what it did in earlier turns.
        match.history[:0] = self._dealt.match.history[:-1]
        match.switch(seat)
        assert match.request
        options = list(match.request.options)
        if bot == BEST and issubclass(self._ruleset.rules, Race):
            try:
                return Thought(options.index(self._bot("perfect")(match, luck)), self._registry.hint(match))
            except CardwrightError:
                pass  # This race cannot be solved.
        return Thought(options.index(self._bot(bot or "search")(match, luck)))


_loaded: list[_Thinker] = []


def _load(files: RulesFiles, terms: Terms, dealing: Dealing) -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    _loaded[:] = [_Thinker(files, terms, dealing)]


def _think(steps: Sequence[Step], seat: int, bot: str) -> Thought:
    return _loaded[0].think(steps, seat, bot)
