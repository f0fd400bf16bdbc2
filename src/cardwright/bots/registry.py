"""Bots, by the names that users give them. Those that are slow to load do so when they are asked for."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from cardwright.bots.search import Search
from cardwright.bots.seat import Seat, Seated
from cardwright.bots.survey import survey
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import CardwrightError, wrong_call
from cardwright.engine.match import Bot, Match
from cardwright.engine.race import Race
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.referee.language import vocabulary_of

if TYPE_CHECKING:
    from cardwright.bots.policy import Policy
    from cardwright.bots.solver import Solution

_STOP_AT = re.compile(r"stop-at-(\d{1,9})")
_SEARCH = re.compile(r"search(?:-([1-9]\d{0,5}))?")


@dataclass(frozen=True)
class StopAt:
    """Stops when its count is `enough` or would win, and never otherwise. It declines all that it may."""

    enough: int
    target: int

    def __call__(self, seat: Seat, random: Random) -> Any:
        request, (count, at_stake) = seat.request, seat.race or _if_stopped(seat, random)
        done = count >= self.enough or seat.scores[request.seat] + at_stake >= self.target
        if request.optional:
            return request.options[-1] if done and request.verb == "stop" else None
        fitting = [option for option in request.options if (request.move(option).verb == "stop") == done]
        return random.choice(fitting or request.options)


def _if_stopped(seat: Seat, random: Random) -> tuple[int, int]:
    """Rules as data name no count, so it is found by stopping in an imagined game."""
    request = seat.request
    stops = [
        option for option in request.options if option is not None and request.move(option).verb == "stop"
    ]
    if not stops:
        return 0, 0
    world = seat.imagine(random)
    world.answer(stops[0])
    gained = world.table.scores[request.seat] - seat.scores[request.seat]
    return gained, gained


def looks_at_table(bot: Bot) -> bool:
    """Whether a bot imagines what it cannot see, for which the match must keep checkpoints."""
    return getattr(bot, "looks", False)


class BotRegistry:
    """The bots for one game on given terms. A bot of the designer's own comes before ours of that name."""

    def __init__(self, ruleset: Ruleset, terms: Terms, policy: Policy | None = None) -> None:
        """`policy` is what `learn` has learnt already. Without one it learns when it is first needed."""
        self.ruleset, self.terms, self._policy = ruleset, terms, policy

    @property
    def names(self) -> list[str]:
        """The bots to offer for this game."""
        ours = ["search", "learn", *(["perfect", "stop-at-20"] if self._stops else [])]
        return list(dict.fromkeys([*self.ruleset.bots, *ours]))

    @property
    def _stops(self) -> bool:
        """Whether it is a race in which a player may stop."""
        rules = self.ruleset.rules
        is_race = issubclass(rules, Race) or (self.ruleset.has_zones and "target" in self.terms.settings)
        return is_race and any(verb.word == "stop" for verb in rules.verbs)

    def policy(self, seed: int = 1, progress: Callable[[int, int], None] | None = None) -> Policy:
        from cardwright.bots.learning import learn_afresh

        if self._policy is None:
            found = survey(self.ruleset, self.terms)
            self._policy = learn_afresh(self.ruleset, self.terms, found, seed, progress=progress)
        return self._policy

    def _learnt(self) -> Bot:
        from cardwright.bots.policy import Learnt

        return Seated(Learnt(self.policy()))

    def _perfect(self) -> Bot:
        from cardwright.bots.perfect import Perfect

        return Seated(Perfect(self.solution, self.ruleset.game))

    @cached_property
    def solution(self) -> Solution:
        from cardwright.bots.solver import solve

        return solve(self.ruleset, self.terms)

    def bot(self, name: str) -> Bot:
        return self.maker(name)()

    def hint(self, match: Match) -> str:
        from cardwright.bots.coach import hint

        try:
            return hint(self.solution, match, vocabulary_of(self.ruleset))
        except CardwrightError as error:
            return f"There is no hint. {error.problems[0].message}"

    def maker(self, name: str) -> Callable[[], Bot]:
        """Checks the name at once, and leaves the slow part for the call."""
        ruleset = self.ruleset
        if name in ruleset.bots:
            return lambda: ruleset.bots[name]
        if name == "perfect":
            return self._perfect
        if name == "learn":
            return self._learnt
        if search := _SEARCH.fullmatch(name):
            return lambda: Seated(Search(ruleset, self.terms, int(search[1] or 0)), looks=True)
        stop = _STOP_AT.fullmatch(name)
        if stop and self._stops:
            return lambda: Seated(
                StopAt(int(stop[1]), self.terms.settings["target"]), looks=ruleset.has_zones
            )
        why = (
            f"needs a race with the verb `stop`, which {ruleset.game.title} is not"
            if stop
            else "does not exist"
        )
        raise wrong_call(f"the bot {quote(name)} {why}. {suggest(name, self.names)}")
