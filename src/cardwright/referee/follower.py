"""Following a log: each step answers the rules' next request, once the choices left unwritten are made."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from cardwright.core.words import fold
from cardwright.engine.match import Match
from cardwright.engine.requests import TABLE, Draw, Move, Request
from cardwright.engine.rules import Objection, Rules, Verb
from cardwright.game.model import Card
from cardwright.referee.reader import Claim, Item, Step
from cardwright.referee.vocabulary import Kind, Unknown

_MOST_UNWRITTEN = 2000

Dealer = Callable[[Match], Card]
"""Knows the cards that are dealt face down."""


def verbs_of(request: Request) -> list[str]:
    return [request.verb] if request.verb else list(dict.fromkeys(move.verb for move in request.options))


def verb_of(table: Rules, word: str) -> Verb | None:
    return next((verb for verb in table.verbs if verb.word == word), None)


def says(step: Step, value: Any) -> bool:
    """Whether a step's argument is this one."""
    if value is step.value:
        return value is not None
    if value is True:
        return bool(step.verb) and (step.value is None or (step.verb, step.value) == ("draw", 1))
    if isinstance(step.value, Unknown):
        return not step.value.doubt and fold(step.value.text) == fold(str(value))
    if isinstance(value, str) and step.value is not None:
        # A word that the rules offer may also be the name of a card or of a type.
        return fold(str(getattr(step.value, "name", step.value))) == fold(value)
    return value is not None and bool(step.value == value)


def _undivided(request: Request, step: Step) -> Step:
    """The step with all its words as one argument, if that is how the rules offer them: `go to market`."""
    whole = step._replace(value=Unknown(step.whole), times=1, mention=None, whole="")
    return whole if readings(request, whole) else step


def readings(request: Request, step: Step) -> list[Any]:
    """The answers to `request` that `step` can mean."""
    step = _undivided(request, step) if step.whole else step
    if step.seat not in (request.seat, None) or (request.optional and not step.verb):
        return []
    if step.times != 1 and not isinstance(request, Draw):
        return []
    if not request.verb:
        return [move for move in request.options if step.verb in ("", move.verb) and says(step, move.value)]
    if step.verb not in ("", request.verb):
        return []
    if isinstance(step.value, Card) and step.value in request.options:
        return [step.value]
    if isinstance(request, Draw) and isinstance(step.value, Kind):
        return [answer] if (answer := request.of_type(step.value.name)) else []
    return [option for option in dict.fromkeys(request.options) if option is not None and says(step, option)]


class Follower:
    def __init__(
        self,
        match: Match,
        items: Sequence[Item],
        stops_implied: bool = False,
        dealer: Dealer | None = None,
        open_ended: bool = False,
    ) -> None:
        """With `open_ended` more is to come, so the end of the items declines nothing."""
        self.match, self.dealer = match, dealer
        self.stops_implied, self.open_ended = stops_implied, open_ended
        self.todo = list(reversed(items))
        """The items still to come, the next one last."""
        self.passed: list[Request] = []
        """The choices that were made or declined in silence since the last step."""
        self.objection: Objection | None = None
        """What the rules had against the step, at a choice with its verb that then had to be passed."""
        self.mark = match.mark()
        """Just after the last step."""
        self.step_turn = 0
        """The turn in which the last step was taken."""
        self.asked: Request | None = None
        """The request that the last step answered; None if it changed nothing."""
        self._held: Request | None = None
        self._took_whole = False
        """The last step's words were one option, so the parts that were read in them say nothing."""

    def take(self, step: Step) -> bool:
        """Play a step, or leave the match at the request that refuses it."""
        self.objection = self.asked = None
        if step.continues and self._took_whole:
            return True
        self._took_whole = False
        if self._changes_nothing(step):
            self.passed = [request for request in self.passed if not readings(request, step)]
            return True
        taken = 0
        while taken < max(step.times, 1):
            request = self.settle(step)
            if request is None:
                return False
            if step.whole and not (step := _undivided(request, step)).whole:
                self._took_whole = True
            step = self.counted(request, step)
            if step.times == 0 and isinstance(request, Draw) and step.seat == request.seat:
                return True
            countable = step.times == 1 or 0 < step.times <= self.match.table.game.copies
            found = readings(request, step) if countable else []
            if len(found) != 1:
                return self._changes_nothing(step)
            if step.mention is not None and step.mention not in mentionable(self.match, request, found[0]):
                return False
            self.step_turn, self.passed, self.asked = self.match.table.turns, [], request
            self.match.answer(found[0])
            taken += 1
        self.mark = self.match.mark()
        return True

    def counted(self, request: Request, step: Step) -> Step:
        """`4` as `4 chickens`, where a bare number counts cards."""
        draws = isinstance(request, Draw) and step.verb in ("", request.verb)
        verb = verb_of(self.match.table, request.verb) if draws and type(step.value) is int else None
        if verb and verb.counts:
            return step._replace(value=Kind(verb.counts), times=step.value)
        return step

    def settle(self, step: Step | None = None, at_claim: bool = False) -> Request | None:
        """Make the choices that the log leaves out before a step, a claim or its end."""
        match, before = self.match, len(self.passed)
        while (request := match.request) is not None:
            if request.secret:
                match.answer(self.dealer(match) if self.dealer else None)
                continue
            if not (request.optional or request.forced) or (step and readings(request, step)):
                return request
            coming = self._coming(request) if at_claim and request.optional else step
            if (
                request.optional
                and not step
                and (request is self._held or (self.open_ended and not self.todo))
            ):
                return request
            if len(self.passed) - before > _MOST_UNWRITTEN:
                if not any(passed.optional for passed in self.passed):
                    raise match.endless(len(match.played.answers) > _MOST_UNWRITTEN // 2)
                # Everyone may decline for ever, so the log is waiting for the first who did not.
                self.rewind()
                return match.request
            if step and step.verb in verbs_of(request) and step.seat is not None:
                self.objection = self.objection or objection_to(match, step)
            stopped = (
                self.stops_implied
                and request.verb == "stop"
                and not (coming and coming.seat in (request.seat, None))
            )
            self.passed.append(request)
            match.answer(request.options[-1] if stopped else request.options[0])
        return None

    def rewind(self) -> None:
        """Go back to just after the last step."""
        self.match.rewind(self.mark)
        self.mark, self.passed = self.match.mark(), []

    def _coming(self, request: Request) -> Step | None:
        """The step after a claim about scores, which may yet take the optional choice that is open."""
        if request is self._held:
            return None
        for item in reversed(self.todo):
            if isinstance(item, Claim) and item.kind != "score":
                return None
            if isinstance(item, Step) and not self._changes_nothing(item):
                # A misspelt step may be this very choice.
                if readings(request, item) or isinstance(item.value, Unknown):
                    self._held = request
                return item
        if self.open_ended:
            self._held = request
        return None

    def _changes_nothing(self, step: Step) -> bool:
        """Whether a step is an aside, or says a choice with one answer that a claim has counted as made."""
        table = self.match.table
        if step.value is None and step.verb == "shuffle" and not verb_of(table, "shuffle"):
            return table.shuffled
        if step.value is None and step.verb == "pass" and not verb_of(table, "pass"):
            return step.seat not in (None, TABLE) and table.sits_out(step.seat or 0)
        return any(request.forced and readings(request, step) for request in self.passed)


def mentionable(match: Match, request: Request, answer: Any) -> Sequence[Card | int]:
    return match.table.mentions(request.seat, request.move(answer).verb)


def is_offered(follower: Follower, step: Step) -> bool:
    """Whether a step's argument is among the options that were open, to whomever."""
    requests = [*follower.passed, *filter(None, [follower.match.request])]
    return any(says(step, move.value) for request in requests for move in request.moves)


def objection_to(match: Match, step: Step) -> Objection | None:
    value = step.value.text if isinstance(step.value, Unknown) else step.value
    if step.seat is None or not step.verb:
        return None
    return match.table.objection(step.seat, Move(step.verb, True if value is None else value))
