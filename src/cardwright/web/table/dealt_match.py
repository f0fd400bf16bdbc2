"""A match whose chance comes from a seed, so that its header and its steps are enough to play it again."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from cardwright.engine.blame import watching
from cardwright.engine.match import LONGEST_GAME, Match
from cardwright.engine.picks import card_of
from cardwright.engine.requests import TABLE, Request
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.together import Switch
from cardwright.engine.zone_rules import ZoneRules
from cardwright.engine.zones import PUBLIC, Copy, Zone
from cardwright.referee.live_game import Dealing


class Step(NamedTuple):
    seat: int
    option: int | None
    """Its place among the request's options; None for chance."""


class Taken(NamedTuple):
    step: Step
    chosen: bool
    """A person chose it."""
    reveals: bool
    """Someone has learnt something by it."""


class DealtMatch:
    def __init__(
        self,
        ruleset: Ruleset,
        terms: Terms,
        dealing: Dealing,
        note: Callable[[Match], None] = lambda match: None,
    ) -> None:
        """`note` is called after each answer."""
        self._rules_file, self._dealing, self._note = ruleset.game.rules, dealing, note
        self.taken: list[Taken] = []
        self.has_secrets = False
        """Whether one player has known what another has not."""
        with watching(self._rules_file):
            self.match = ruleset.start(terms, narrate=True)
            self._take_unseen_steps()

    @property
    def steps(self) -> list[Step]:
        return [taken.step for taken in self.taken]

    def is_asked(self, request: Request) -> bool:
        """Whether a person answers. Among secrets, to skip a forced move would tell that it was forced."""
        by_person = not request.chance and request.seat != TABLE and request.seat not in self._dealing.bots
        return by_person and (self.has_secrets or not request.forced)

    def take(self, steps: Sequence[Step]) -> None:
        with watching(self._rules_file):
            for step in steps:
                self._take(step)

    def _take(self, step: Step) -> None:
        match, known = self.match, _knowledge(self.match)
        match.switch(step.seat)
        request = match.open_requests()[step.seat]
        chosen, from_hand = self.is_asked(request), any(match.table.hands)
        answer = self._dealing.deal(match) if step.option is None else request.options[step.option]
        self._answer(answer)
        reveals = self._take_unseen_steps() or request.chance
        reveals |= from_hand and answer is not None and card_of(request.move(answer).value) is not None
        reveals |= any(seen & ~known.get(copy, seen) for copy, seen in _knowledge(match).items())
        self.taken.append(Taken(step, chosen, reveals))

    def _answer(self, answer: Any) -> None:
        self.match.answer(answer)
        self._note(self.match)

    def _take_unseen_steps(self) -> bool:
        """Shuffle and deal, which nobody need wait for. Returns whether there was any such chance."""
        match, dealt = self.match, False
        for _ in range(LONGEST_GAME):
            request = match.request
            if not (request and _is_unseen(request)):
                self.has_secrets = self.has_secrets or _has_secrets(match)
                return dealt
            self._answer(self._dealing.deal(match))
            dealt |= request.chance
        raise match.endless(True)


def steps_of(match: Match) -> Iterator[Step]:
    """The steps that lead to a match that was dealt from a seed."""
    for played in match.history:
        for request, answer in played.answers:
            if not _is_unseen(request) and type(answer) is not Switch:
                yield Step(int(request.seat), None if request.chance else list(request.options).index(answer))


def _is_unseen(request: Request) -> bool:
    return request.secret and (request.chance or request.seat == TABLE)


def _zones(match: Match) -> Iterable[Zone]:
    return match.table.all_zones() if isinstance(match.table, ZoneRules) else ()


def _knowledge(match: Match) -> dict[Copy, int]:
    return {copy: copy.seen for zone in _zones(match) for copy in zone.copies}


def _has_secrets(match: Match) -> bool:
    if any(match.table.hands) or (match.request and (match.request.secret or match.request.batch)):
        return True
    seats = [*(zone.viewers for zone in _zones(match)), *_knowledge(match).values()]
    return any(some not in (0, PUBLIC) for some in seats)
