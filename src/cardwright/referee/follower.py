"""Following a log: each step answers the rules' next request, once the choices left unwritten are made."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import dropwhile, islice, takewhile
from typing import Any

from cardwright.engine.chance import Show
from cardwright.engine.hindsight import DeadEnd
from cardwright.engine.requests import TABLE, Draw, Request
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Card
from cardwright.referee import unwritten
from cardwright.referee.cursor import Cursor, Point
from cardwright.referee.matching import face_down, mentionable, undivided, verb_of
from cardwright.referee.reader import Item, Step
from cardwright.referee.twins import are_twins, worth_trying


class Follower(Cursor):
    asked: Request | None = None
    """The request that the last step answered; None if it changed nothing."""
    unsure_claims = False
    """There were too many guesses to find out whether some make a claim of the scores right."""

    @property
    def is_discreet(self) -> bool:
        """Whether cardwright deals cards that not everyone may see."""
        if self.dealer is None:
            return False
        from cardwright.engine.views import (
            has_secrets,  # A written log needs no views, which are slow to load.
        )

        return has_secrets(self.match.table)

    def fork(self, items: Sequence[Item], open_ended: bool, point: Point | None = None) -> Follower:
        """A follower of its own for these items, from here or from an earlier point."""
        point = point or self.point()
        match = self.match.fork(mark=point.mark)
        twin = Follower(match, items, self.stops_implied, self.dealer, open_ended, self.plans)
        if self.plans:
            twin.take_over(point)
        return twin

    def would_answer(self, step: Step) -> Request | None:
        """The request that a step would answer if it came just after the last one."""
        twin = self.fork((), open_ended=True, point=self.point()._replace(mark=self.mark, passed=()))
        twin.plans = True
        return twin.asked if twin.take(step) else None

    def settle(self, step: Step | None = None, at_claim: bool = False) -> Request | None:
        """Make the choices that the log leaves out before a step, a claim or its end."""
        try:
            return unwritten.settle(self, step, at_claim)
        except DeadEnd:
            self.rewind()
            return self.match.request

    def take(self, step: Step) -> bool:
        """Play a step, or leave the match at the request that refuses it."""
        self.objection = self.refusal = self.asked = self.missed = None
        if step.continues and self.took_whole:
            return True
        if step.opens:
            self.reading = self.guess(len(step.others) + 1)
        self.took_whole, self.waiting = False, step.read_as(self.reading)
        try:
            return self.waiting.is_empty or self._take(self.waiting)
        except DeadEnd as end:
            self.rewind()
            self.refusal = end.refusal or self.refusal
            return False
        finally:
            self.waiting = None

    def _take(self, step: Step) -> bool:
        if self.changes_nothing(step):
            self.passed = [request for request in self.passed if not self.readings(request, step)]
            return True
        is_pass = (step.verb, step.value) == ("pass", None) and not verb_of(self.match.table, "pass")
        if self.has_zones and is_pass:
            return self._pass(step)
        step = face_down(step) if self.has_zones and not self.dealer else step
        taken = min(self.drawn_early, step.times) if step.seat == TABLE else 0
        self.drawn_early -= taken
        while taken < max(step.times, 1):
            request = unwritten.settle(self, step)
            if request is None:
                return False
            if step.whole and not (step := undivided(self.match.table, request, step)).whole:
                self.took_whole = True
            step = self.counted(request, step)
            if step.times == 0 and isinstance(request, Draw) and step.seat == request.seat:
                return True
            found = self._answers(request, step)
            if not found and self.missed is None and self._turns_up(request, step):
                step = step._replace(verb="")
                continue
            if not found and self._draws_early(request, step):
                continue
            if len(found) != 1:
                self.note_refusal(request, step)
                return self.changes_nothing(step)
            if step.mention is not None and step.mention not in mentionable(
                self.match.table, request, found[0]
            ):
                return False
            self._answer(request, found[0], step)
            taken += 1
        self.mark = self.match.mark()
        return True

    def _answers(self, request: Request, step: Step) -> list[Any]:
        """What a step can mean here. Which of several copies it means is for later lines to settle."""
        if self.missed is not None or not (step.times == 1 or 0 < step.times <= self.match.table.game.copies):
            return []
        found = self.readings(request, step)
        if not (self.has_zones and are_twins(request, found)):
            return found
        found = worth_trying(request, found, self.numbered)
        return [found[self.guess_card(len(found))]] if len(found) > 1 else found

    def _turns_up(self, request: Request, step: Step) -> bool:
        """Take the verb of `hit 9H` by itself, if it has no object and a card is turned up next."""
        if not (self.has_zones and step.verb and isinstance(step.value, Card) and step.times == 1):
            return False
        found = self.readings(request, step._replace(value=None))
        if len(found) != 1 or request.move(found[0]).value is not True:
            return False
        point = self.point()
        self._answer(request, found[0], step)
        if not (shows := isinstance(self.match.request, Show)):
            self.go_back(point)
        return shows

    def _draws_early(self, request: Request, step: Step) -> bool:
        """Take a draw that the table makes in the middle of a player's line from the lines after it."""
        is_due = isinstance(request, Show) and request.seat == TABLE != step.seat and self.missed is None
        if not (is_due and self.goes_on_with(step) and self.match.table.turns == self.step_turn):
            return False
        later = dropwhile(lambda item: item.line == step.line, reversed(self.todo))
        lines = takewhile(lambda item: isinstance(item, Step) and item.seat == TABLE, later)
        draws = (one for one in lines if isinstance(one, Step) for _ in range(one.times))
        draw = next(islice(draws, self.drawn_early, None), None)
        if draw is None or len(found := self.readings(request, draw)) != 1:
            return False
        last = self.last
        self._answer(request, found[0], draw)
        self.last, self.mark, self.asked = last, self.match.mark(), None
        self.drawn_early += 1
        return True

    def _answer(self, request: Request, answer: Any, step: Step) -> None:
        table, self.waiting = self.match.table, None
        self.step_turn, self.passed, self.asked, self.refusal = table.turns, [], request, None
        self.last = step if step.verb or step.target else step._replace(verb=request.move(answer).verb)
        if isinstance(table, ZoneRules) and table.hindsight:
            self.clue_lines.append((table.hindsight.clues, step.line))
            table.hindsight.denied = ()
        if self.has_zones:
            self.written.add((self.match.played.number, len(self.match.played.answers)))
        self.match.answer(answer)

    def _pass(self, step: Step) -> bool:
        """Decline what this player may do next: a reaction, or the rest of their turn."""
        match = self.match
        for _ in range(unwritten.MOST_UNWRITTEN):
            request, turn = unwritten.next_request(self, step), match.table.turns
            if request is None or (request.seat != step.seat and unwritten.leaves_its_line(self, step)):
                return bool(self.last and self.last.line == step.line)
            secrets = unwritten.secret_answers(self, request)
            if not (request.optional or request.forced or secrets):
                return False
            if request.seat != step.seat or not request.optional:
                match.answer(unwritten.silent_answer(self, request, secrets, step))
                continue
            self._answer(request, None, step)
            while step.seat == match.table.player and turn == match.table.turns and self._may_decline(step):
                match.answer(None)
            self.mark = match.mark()
            return True
        return False

    def _may_decline(self, step: Step) -> bool:
        request = self.match.request
        return bool(request and request.optional and request.seat == step.seat and not request.secret)
