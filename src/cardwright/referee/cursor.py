"""A place in a log, with the match as it stands there, and the guesses that led to it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from traceback import walk_stack
from typing import Any, NamedTuple

from cardwright.engine.chance import Show
from cardwright.engine.hindsight import parted
from cardwright.engine.match import Mark, Match
from cardwright.engine.requests import TABLE, Draw, Refusal, Request
from cardwright.engine.rules import Objection
from cardwright.engine.zone_rules import ZoneRules
from cardwright.engine.zones import PUBLIC
from cardwright.game.model import Card
from cardwright.referee.matching import move_of, objection_to, readings, verb_of, verbs_of
from cardwright.referee.phrases import Kind
from cardwright.referee.reader import Item, Step
from cardwright.referee.twins import numbered_cards

Dealer = Callable[[Match], Any]
"""Knows what chance did in secret."""


class Unplanned(Exception):
    """The log can be read in several ways here, and the cursor was not set to look ahead."""


class Point(NamedTuple):
    """A point between two items, to which a cursor can go back."""

    mark: Mark
    passed: tuple[Request, ...]
    step_turn: int
    last: Step | None
    took_whole: bool
    reading: int
    drawn_early: int


class Cursor:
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
        self.has_zones = isinstance(match.table, ZoneRules)
        self.todo = list(reversed(items))
        """The items still to come, the next one last."""
        self.waiting: Step | None = None
        """The step that is being taken, until it has answered a request."""
        self.last: Step | None = None
        self.mark = match.mark()
        """Just after the last step."""
        self.step_turn = 0
        """The turn in which the last step was taken."""
        self.took_whole = False
        """The last step's words were one option, so the parts that were read in them say nothing."""
        self.reading = 0
        """How the last words with several readings were read."""
        self.drawn_early = 0
        """How many of the table's next draws have been made already, in the middle of the line before."""
        self.passed: list[Request] = []
        """The choices that were made or declined in silence since the last step."""
        self.held: Request | None = None
        """An optional choice that stays open past a claim, for the step after it."""
        self.missed: list[Request] | None = None
        """If a step found no room in its player's turn, what the turn offered. The match is rewound."""
        self.objection: Objection | None = None
        """What the rules had against the step, at a choice with its verb that then had to be passed."""
        self.refusal: Refusal | None = None
        """As `objection`, from a request that knows its own conditions."""
        self.plan: list[int] = []
        """The way to take at each guess to come, the next one last."""
        self.guessed: list[tuple[int, int]] = []
        """The way that was taken at each guess, and how many there were."""
        self.card_guesses = 0
        """How many of them were about hidden cards, or about which copy a step means."""
        self.forking_lines: Counter[int] | None = None
        """If it is set, how often each line of the rules has led to such a guess."""
        self.written: set[tuple[int, int]] = set()
        """The answers that steps gave, each by its turn and its place in that."""
        self.clue_lines: list[tuple[int, int]] = []
        """How many clues had been found before each step, and its line."""
        self.numbered = numbered_cards(items if self.has_zones else ())
        if match.guesser:
            match.guesser.choose, match.guesser.coming = self.guess_card, self._about_to_show

    def point(self) -> Point:
        words = self.took_whole, self.reading, self.drawn_early
        return Point(self.match.mark(), tuple(self.passed), self.step_turn, self.last, *words)

    def go_back(self, point: Point) -> None:
        self.match.rewind(point.mark)
        self.take_over(point)

    def take_over(self, point: Point) -> None:
        """Go on from a point, for which the match stands ready."""
        self.mark, self.passed, self.held = self.match.mark(), list(point.passed), None
        self.step_turn, self.last = point.step_turn, point.last
        self.took_whole, self.reading, self.drawn_early = point.took_whole, point.reading, point.drawn_early

    def rewind(self) -> None:
        """Go back to just after the last step."""
        self.match.rewind(self.mark)
        self.mark, self.passed = self.match.mark(), []

    def guess_card(self, ways: int) -> int:
        self.card_guesses += 1
        if self.forking_lines is not None:
            file = str(self.match.table.game.rules)
            lines = (line for frame, line in walk_stack(None) if frame.f_code.co_filename == file)
            self.forking_lines[next(lines, 0)] += 1
        return self.guess(ways)

    def guess(self, ways: int) -> int:
        if not self.plans:
            raise Unplanned
        self.guessed.append((min(self.plan.pop(), ways - 1) if self.plan else 0, ways))
        return self.guessed[-1][0]

    def request_for(self, step: Step | None) -> Request | None:
        """The open request; among those that are made at the same time, that of the step's player."""
        request = self.match.request
        if step and request and request.batch and step.seat is not None:
            self.match.switch(step.seat)
        return self.match.request

    def readings(self, request: Request, step: Step) -> list[Any]:
        return readings(self.match.table, request, self.in_full(step))

    def in_full(self, step: Step) -> Step:
        """In `spend Penny, Shilling` both steps have the verb, unless a bare card is a draw."""
        if step.verb or step.target or not self.last or not self.goes_on_with(step):
            return step
        request, verb = self.match.request, self.last.verb
        repeats = request and (request.optional or step.times > 1) and verb in verbs_of(request)
        is_plain = self.has_zones or not verb_of(self.match.table, "draw")
        return step._replace(verb=verb) if repeats and is_plain else step

    def counted(self, request: Request, step: Step) -> Step:
        """`4` as `4 chickens`, where a bare number counts cards."""
        draws = isinstance(request, Draw) and step.verb in ("", request.verb)
        verb = verb_of(self.match.table, request.verb) if draws and type(step.value) is int else None
        if verb and verb.counts:
            return step._replace(value=Kind(verb.counts), times=step.value)
        return step

    def goes_on_with(self, step: Step) -> bool:
        """Whether the last step was the same player's, on the same line."""
        return bool(self.last and (self.last.line, self.last.seat) == (step.line, step.seat))

    def changes_nothing(self, step: Step) -> bool:
        """Whether a step is an aside, or says a choice with one answer that a claim has counted as made."""
        table = self.match.table
        if step.value is None and step.verb == "shuffle" and not verb_of(table, "shuffle"):
            return table.shuffled
        if step.value is None and step.verb == "pass" and not verb_of(table, "pass"):
            return step.seat not in (None, TABLE) and table.sits_out(step.seat or 0)
        if step.verb == "show" and isinstance(table, ZoneRules) and not isinstance(self.match.request, Show):
            # The rules ask for no card that everyone knows to be there.
            hands = (zone for zone in table.all_zones() if zone.owner == step.seat and zone.viewers != PUBLIC)
            known = (copy for zone in hands for copy in parted(zone.copies)[1] if copy.seen == PUBLIC)
            if any(copy.card is step.value and not copy.zone.ordered for copy in known):
                return True
        return bool(self.passed) and any(one.forced and self.readings(one, step) for one in self.passed)

    def note_refusal(self, request: Request, step: Step) -> None:
        if step.seat is None or (step.verb and step.verb not in verbs_of(request) and not request.chance):
            return
        if step.target and request.optional and not request.moves:
            return
        if not self.refusal and (step.seat == request.seat or request.chance):
            self.refusal = request.refusal(move_of(self.match.table, request, self.in_full(step)))
        if step.verb in verbs_of(request) and (request.optional or request.forced):
            self.objection = self.objection or objection_to(self.match.table, step)

    def _about_to_show(self, seat: int | None) -> list[Card]:
        """The cards that the next steps show, as far as they are this seat's."""
        cards: list[Card] = []
        for item in chain(filter(None, [self.waiting]), reversed(self.todo)):
            if not (isinstance(item, Step) and isinstance(item.value, Card) and seat in (item.seat, None)):
                break
            if item.verb != "show" and (item.verb or not cards):
                break
            cards += [item.value] * min(item.times, item.value.count)
        return cards
