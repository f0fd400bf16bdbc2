"""Following a log: each step answers the rules' next request, once the choices left unwritten are made."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from cardwright.engine.chance import Show
from cardwright.engine.hindsight import DeadEnd
from cardwright.engine.match import Mark, Match
from cardwright.engine.picks import card_of
from cardwright.engine.requests import TABLE, Draw, Move, Refusal, Request
from cardwright.engine.rules import Objection
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Card
from cardwright.referee.matching import (
    banking_verb,
    face_down,
    move_of,
    readings,
    says,
    undivided,
    verb_of,
    verbs_of,
)
from cardwright.referee.reader import Claim, Item, Step
from cardwright.referee.vocabulary import Kind, Unknown

_MOST_UNWRITTEN = 2000
_MOST_SILENT_TURNS = 15
"""How many turns in a row of each player's a log may leave out, where nobody had a choice."""

Dealer = Callable[[Match], Any]
"""Knows what chance did in secret."""


class Unplanned(Exception):
    """The log can be read in several ways here, and the follower was not set to look ahead."""


class Point(NamedTuple):
    """A point between two items, to which a follower can go back."""

    mark: Mark
    passed: tuple[Request, ...]
    step_turn: int
    last: Step | None
    took_whole: bool


class Follower:
    def __init__(
        self,
        match: Match,
        items: Sequence[Item],
        stops_implied: bool = False,
        dealer: Dealer | None = None,
        open_ended: bool = False,
        plans: bool = False,
    ) -> None:
        """With `open_ended` more is to come, so the end of the items declines nothing."""
        self.match, self.dealer = match, dealer
        self.stops_implied, self.open_ended, self.plans = stops_implied, open_ended, plans
        self.todo = list(reversed(items))
        """The items still to come, the next one last."""
        self.passed: list[Request] = []
        """The choices that were made or declined in silence since the last step."""
        self.objection: Objection | None = None
        """What the rules had against the step, at a choice with its verb that then had to be passed."""
        self.refusal: Refusal | None = None
        """As `objection`, from a request that knows its own conditions."""
        self.mark = match.mark()
        """Just after the last step."""
        self.step_turn = 0
        """The turn in which the last step was taken."""
        self.asked: Request | None = None
        """The request that the last step answered; None if it changed nothing."""
        self.plan: list[int] = []
        """The way to take at each guess to come, the next one last."""
        self.guessed: list[tuple[int, int]] = []
        """The way that was taken at each guess, and how many there were."""
        self.clue_lines: list[tuple[int, int]] = []
        """How many clues had been found before each step, and its line."""
        self._last: Step | None = None
        self._held: Request | None = None
        self._waiting: Step | None = None
        """The step that is being taken, until it has answered a request."""
        self._took_whole = False
        """The last step's words were one option, so the parts that were read in them say nothing."""
        self._is_stuck = False
        """The step found no room in its turn, and the match was taken back to before it."""
        self.unsure_claims = False
        """There were too many guesses to find out whether some make a claim of the scores right."""
        self._has_zones = isinstance(match.table, ZoneRules)
        if match.guesser:
            match.guesser.choose, match.guesser.coming = self._guess, self._about_to_show

    def fork(self, items: Sequence[Item], open_ended: bool) -> Follower:
        twin = Follower(self.match.fork(), items, self.stops_implied, self.dealer, open_ended, self.plans)
        if self.plans:
            twin.step_turn, twin._last, twin.passed = self.step_turn, self._last, self.passed[:]
        return twin

    def point(self) -> Point:
        return Point(self.match.mark(), tuple(self.passed), self.step_turn, self._last, self._took_whole)

    def go_back(self, point: Point) -> None:
        self.match.rewind(point.mark)
        self.mark, self.passed, self._held = self.match.mark(), list(point.passed), None
        self.step_turn, self._last, self._took_whole = point.step_turn, point.last, point.took_whole

    def rewind(self) -> None:
        """Go back to just after the last step."""
        self.match.rewind(self.mark)
        self.mark, self.passed = self.match.mark(), []

    def take(self, step: Step) -> bool:
        """Play a step, or leave the match at the request that refuses it."""
        self._waiting = step
        try:
            return self._take(step)
        except DeadEnd as end:
            self.rewind()
            self.refusal = end.refusal or self.refusal
            return False
        finally:
            self._waiting = None

    def _take(self, step: Step) -> bool:
        self.objection = self.refusal = self.asked = None
        if step.continues and self._took_whole:
            return True
        self._took_whole = False
        if self._changes_nothing(step):
            self.passed = [request for request in self.passed if not self.readings(request, step)]
            return True
        if (
            self._has_zones
            and (step.verb, step.value) == ("pass", None)
            and not verb_of(self.match.table, "pass")
        ):
            return self._pass(step)
        taken, step = 0, face_down(step) if self._has_zones and not self.dealer else step
        while taken < max(step.times, 1):
            request = self._settle(step)
            if request is None:
                return False
            if step.whole and not (step := undivided(self.match.table, request, step)).whole:
                self._took_whole = True
            step = self.counted(request, step)
            if step.times == 0 and isinstance(request, Draw) and step.seat == request.seat:
                return True
            countable = step.times == 1 or 0 < step.times <= self.match.table.game.copies
            found = self.readings(request, step) if countable and not self._is_stuck else []
            if len(found) > 1 and self._are_twins(request, found):
                found = [found[self._guess(len(found))]]
            if not found and not self._is_stuck and self._turns_up(request, step):
                step = step._replace(verb="")
                continue
            if len(found) != 1:
                self._note_refusal(request, step)
                return self._changes_nothing(step)
            if step.mention is not None and step.mention not in mentionable(self.match, request, found[0]):
                return False
            self._answer(request, found[0], step)
            taken += 1
        self.mark = self.match.mark()
        return True

    def _turns_up(self, request: Request, step: Step) -> bool:
        """Take the verb of `hit 9H` by itself, if it has no object and a card is turned up next."""
        if not (self._has_zones and step.verb and isinstance(step.value, Card) and step.times == 1):
            return False
        found = self.readings(request, step._replace(value=None))
        if len(found) != 1 or request.move(found[0]).value is not True:
            return False
        point = self.point()
        self._answer(request, found[0], step)
        if not (shows := isinstance(self.match.request, Show)):
            self.go_back(point)
        return shows

    def _answer(self, request: Request, answer: Any, step: Step) -> None:
        table, self._waiting = self.match.table, None
        self.step_turn, self.passed, self.asked, self.refusal = table.turns, [], request, None
        self._last = step if step.verb or step.target else step._replace(verb=request.move(answer).verb)
        if isinstance(table, ZoneRules) and table.hindsight:
            self.clue_lines.append((table.hindsight.clues, step.line))
        self.match.answer(answer)

    def readings(self, request: Request, step: Step) -> list[Any]:
        return readings(self.match.table, request, self.in_full(step))

    def in_full(self, step: Step) -> Step:
        """In `spend Penny, Shilling` both steps have the verb, unless a bare card is a draw."""
        last, table = self._last, self.match.table
        if step.verb or step.target or not last or (last.line, last.seat) != (step.line, step.seat):
            return step
        request = self.match.request
        repeats = request and (request.optional or step.times > 1) and last.verb in verbs_of(request)
        return (
            step._replace(verb=last.verb)
            if repeats and (self._has_zones or not verb_of(table, "draw"))
            else step
        )

    def counted(self, request: Request, step: Step) -> Step:
        """`4` as `4 chickens`, where a bare number counts cards."""
        draws = isinstance(request, Draw) and step.verb in ("", request.verb)
        verb = verb_of(self.match.table, request.verb) if draws and type(step.value) is int else None
        if verb and verb.counts:
            return step._replace(value=Kind(verb.counts), times=step.value)
        return step

    def settle(self, step: Step | None = None, at_claim: bool = False) -> Request | None:
        """Make the choices that the log leaves out before a step, a claim or its end."""
        try:
            return self._settle(step, at_claim)
        except DeadEnd:
            self.rewind()
            return self.match.request

    def _settle(self, step: Step | None, at_claim: bool = False) -> Request | None:
        match, before, self._is_stuck = self.match, len(self.passed), False
        own_turn = declined_in = None
        first_turn = match.table.turns
        while (request := self._request_for(step)) is not None:
            table = match.table
            if request.secret and (request.chance or request.seat == TABLE):
                match.answer(self.dealer(match) if self.dealer else request.unwritten()[0])
                continue
            if step and (own_turn not in (None, table.turns) or declined_in not in (None, table.turns)):
                return self._give_up()
            unwritten = [] if self.dealer else request.unwritten()
            may_pass = request.optional or request.forced or unwritten
            if not may_pass:
                return request
            if step and self.readings(request, step) and not (unwritten and self._stands_bare(step)):
                # The step may be meant for a later choice of the same turn.
                if not (self._has_zones and request.optional and self._guess(2)):
                    return request
                # A new line may also be meant for the player's next turn, if they have acted in this one.
                is_new = table.turns == self.step_turn and self._last and self._last.line != step.line
                declined_in = None if is_new else table.turns
            elif step:
                self._note_refusal(request, step)
            coming = self._coming(request) if at_claim and request.optional else step
            waits = request is self._held or (self.open_ended and not self.todo)
            if not step and waits and not request.forced:
                return request
            if self._has_zones and table.turns > first_turn + _MOST_SILENT_TURNS * len(table.players):
                return self._give_up()
            if len(self.passed) - before > _MOST_UNWRITTEN:
                if not any(passed.optional for passed in self.passed):
                    raise match.endless(len(match.played.answers) > _MOST_UNWRITTEN // 2)
                # Everyone may decline for ever, so the log is waiting for the first who did not.
                self.rewind()
                return match.request
            if self._has_zones and request.optional and table.turns != self.step_turn:
                if not step or self._leaves_its_line(step):
                    if step:
                        return self._give_up()
                    if self._is_real_choice(request):
                        return request
                own_turn = (
                    table.turns if step and step.seat == table.player and not table.in_rounds else own_turn
                )
            self.passed.append(request)
            match.answer(self._silent_answer(request, unwritten, coming))
        return None

    def _stands_bare(self, step: Step) -> bool:
        """A card alone on its line, with no verb, is what the table saw, and not a secret step."""
        beside = (self._last, self.todo[-1] if self.todo else None)
        return not step.verb and not any(item and item.line == step.line for item in beside)

    def _silent_answer(self, request: Request, unwritten: Sequence[Any], coming: Step | None) -> Any:
        # A log that writes some of a player's face-down cards has written them all.
        if unwritten and request.optional and getattr(request, "chosen", ()) and self.passed == [request]:
            return None
        if unwritten:
            ways = [*unwritten, *[None] * request.optional]
            return ways[self._guess(len(ways)) if len(ways) > 1 else 0]
        banks = self.stops_implied and (verb := banking_verb(self.match.table)) and request.verb == verb.word
        stopped = banks and not (coming and coming.seat in (request.seat, None))
        return request.options[-1] if stopped else request.options[0]

    def _is_real_choice(self, request: Request) -> bool:
        """At a claim or the log's end, a turn that has not begun is not passed over: the log stops there."""
        table = self.match.table
        return len(request.options) > 1 and (request.seat == table.player or table.in_rounds)

    def _request_for(self, step: Step | None) -> Request | None:
        """The open request; among those that are made at the same time, that of the step's player."""
        request = self.match.request
        if step and request and request.batch and step.seat is not None:
            self.match.switch(step.seat)
        return self.match.request

    def _leaves_its_line(self, step: Step) -> bool:
        """Whether another player's turn would pass in silence between two steps of one line."""
        last, table = self._last, self.match.table
        return bool(last and (last.line, last.seat) == (step.line, step.seat) and table.player != step.seat)

    def _give_up(self) -> Request | None:
        """A step that its player's turn has no room for is not saved for their next."""
        self.rewind()
        self._is_stuck = True
        return self.match.request

    def _pass(self, step: Step) -> bool:
        """Decline what this player may do next: a reaction, or the rest of their turn."""
        match = self.match
        for _ in range(_MOST_UNWRITTEN):
            request, turn = self._request_for(step), match.table.turns
            if request is None or (request.seat != step.seat and self._leaves_its_line(step)):
                return bool(self._last and self._last.line == step.line)
            if request.secret and (request.chance or request.seat == TABLE):
                match.answer(self.dealer(match) if self.dealer else request.unwritten()[0])
            elif not (request.optional or request.forced or (request.unwritten() and not self.dealer)):
                return False
            elif request.seat != step.seat or not request.optional:
                match.answer(self._silent_answer(request, [] if self.dealer else request.unwritten(), step))
            else:
                self._answer(request, None, step)
                while (
                    step.seat == match.table.player and turn == match.table.turns and self._may_decline(step)
                ):
                    match.answer(None)
                self.mark = match.mark()
                return True
        return False

    def _may_decline(self, step: Step) -> bool:
        request = self.match.request
        return bool(request and request.optional and request.seat == step.seat and not request.secret)

    def _note_refusal(self, request: Request, step: Step) -> None:
        if step.seat is None or (step.verb and step.verb not in verbs_of(request) and not request.chance):
            return
        if step.seat == request.seat or request.chance:
            self.refusal = self.refusal or request.refusal(
                move_of(self.match.table, request, self.in_full(step))
            )
        if step.verb in verbs_of(request) and (request.optional or request.forced):
            self.objection = self.objection or objection_to(self.match, step)

    def _are_twins(self, request: Request, answers: Sequence[Any]) -> bool:
        """Whether the answers differ only in which copy they mean, which later lines may settle."""
        moves = [request.move(answer) for answer in answers]
        return (
            self._has_zones
            and len({move.verb for move in moves}) == 1
            and all(card_of(m.value) for m in moves)
        )

    def _guess(self, ways: int) -> int:
        if not self.plans:
            raise Unplanned
        self.guessed.append((min(self.plan.pop(), ways - 1) if self.plan else 0, ways))
        return self.guessed[-1][0]

    def _about_to_show(self, seat: int | None) -> list[Card]:
        """The cards that the next steps show, as far as they are this seat's."""
        cards = list[Card]()
        for item in chain(filter(None, [self._waiting]), reversed(self.todo)):
            if not (isinstance(item, Step) and isinstance(item.value, Card) and seat in (item.seat, None)):
                break
            if item.verb != "show" and (item.verb or not cards):
                break
            cards += [item.value] * min(item.times, item.value.count)
        return cards

    def _coming(self, request: Request) -> Step | None:
        """The step after a claim about scores, which may yet take the optional choice that is open."""
        if request is self._held:
            return None
        for item in reversed(self.todo):
            if isinstance(item, Claim) and item.kind != "score":
                return None
            if isinstance(item, Step) and not self._changes_nothing(item):
                # A misspelt step may be this very choice.
                if self.readings(request, item) or isinstance(item.value, Unknown):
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
        return any(request.forced and self.readings(request, step) for request in self.passed)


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


def holds(claim: Claim, follower: Follower) -> bool:
    """Whether a claim is right, once the follower has settled."""
    table = follower.match.table
    if claim.kind == "score":
        moments, history = [table.scores], follower.match.history
        # A turn may begin by changing a score, with no step to show whether the claim comes before that.
        if isinstance(table, ZoneRules) and table.turns == follower.step_turn + 1 and len(history) > 1:
            moments.append(history[-2].scores or table.scores)
        return any(all(scores[seat] == n for seat, n in claim.value.items()) for scores in moments)
    if claim.kind == "winner":
        return table.ending is not None and tuple(sorted(table.ending.winners)) == claim.value
    starts = table.ending is None and follower.step_turn < table.turns
    return starts and table.turns == claim.value
