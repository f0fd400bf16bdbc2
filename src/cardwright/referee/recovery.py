"""Picking a game up after a step that cannot be right.

The referee tries the ways in which a log goes wrong (a step too many, too few, miswritten, misplaced or
under the wrong name). Each has a cost, by how unlikely it is, and it goes on with the first repair of the
cheapest series that gets through the lines that follow. So one repair that swallows a later mistake does not
beat two plain ones. This serves only to find later faults: no verdict's scores come from it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from random import Random
from typing import NamedTuple

from cardwright.core.problems import CardwrightError
from cardwright.engine.hindsight import DeadEnd
from cardwright.engine.requests import TABLE, Draw, Excused, Move, Request
from cardwright.game.model import Card
from cardwright.referee.follower import Follower, holds
from cardwright.referee.lookahead import look_ahead
from cardwright.referee.matching import banking_verb
from cardwright.referee.reader import Claim, Item, Step, steps_of
from cardwright.referee.vocabulary import Kind, Unknown, Vocabulary

_REACH = 600
"""How many items each repair is tried on."""
_PLANNED_REACH = 60
"""Fewer, where each must be fitted to a deal."""
MOST_WORK = 1_000_000
"""How many answers may go on picking a log up, so that a log of nonsense is still answered soon."""
_WORK_A_FAULT = 60_000
_WORK_A_PLAN = 200
_FORK = 8
"""Copying the table takes about as long as so many answers."""
_HINDSIGHT = 50
"""And so does a step whose cards must be fitted to a deal."""
_LONGEST_TURN = 3000
_NO_BOUND = 10**9
_MOST_BRANCHES = 10
_FAR_BEHIND = 12

# What each kind of mistake costs.
RESPELLING = 7
_STOP, _CLAIM, _SLIP, _LINE, _RESTART, _SKIPPED_LINE = 4, 4, 10, 11, 14, 6
_MOST_OPTIONS = 60
_MOST_COPIES = 5
_INVENTIONS = 30
_LONGEST_INVENTION = 8


class Repair(NamedTuple):
    """Read the next `drop` items as `put`; with `restart`, in a new turn of that seat."""

    drop: int
    put: tuple[Item, ...] = ()
    restart: int | None = None
    cost: int = _SLIP

    def keeps(self, item: Item) -> bool:
        """Whether an item is still to be judged, if under another name."""
        if isinstance(item, Step):
            return any(isinstance(put, Step) and put._replace(seat=item.seat) == item for put in self.put)
        return item in self.put

    def marked(self, items: Sequence[Item]) -> Repair:
        """This repair of `items`, with each step that the log does not have marked as a guess."""
        written = items[: self.drop]
        put = (p._replace(guessed=True) if isinstance(p, Step) and p not in written else p for p in self.put)
        return self._replace(put=tuple(put))

    def apply(self, follower: Follower) -> None:
        follower.todo[len(follower.todo) - self.drop :] = reversed(self.put)
        if self.restart is not None:
            follower.match.abandon_turn(self.restart)
            follower.mark = follower.match.mark()


@dataclass(order=True)
class _Trial:
    """A series of repairs, followed up to the next step that cannot be right."""

    cost: int
    left: int
    """How many items it did not get to."""
    first: Repair = field(compare=False)
    follower: Follower = field(compare=False)


def _respellings(step: Step, vocabulary: Vocabulary) -> Iterator[Repair]:
    """The step as it may have been meant, if it is a near miss."""
    for text in vocabulary.corrections(step.text)[:3] if isinstance(step.value, Unknown) else ():
        yield Repair(1, steps_of(vocabulary, text, step), cost=RESPELLING)


class Recovery:
    """For a follower that is just after its last good step, with the bad one next."""

    def __init__(self, follower: Follower, vocabulary: Vocabulary) -> None:
        self.follower, self.vocabulary = follower, vocabulary
        self.items = follower.todo[: -(_PLANNED_REACH if follower.plans else _REACH) - 1 : -1]
        assert isinstance(self.items[0], Step)
        self.step = self.items[0]
        self._pace = _HINDSIGHT if follower.plans else 1
        self.work = len(follower.match.played.answers)
        """How many answers it took to get back here, and to try the repairs."""

    def best(self) -> Repair:
        if self.work > _LONGEST_TURN:
            # Each trial would play the whole turn again.
            untried = (
                Repair(1)
                if self.breaks_turn or self.step.seat == TABLE
                else Repair(0, restart=self.step.seat)
            )
            return next(_respellings(self.step, self.vocabulary), untried)
        trials = sorted(self._trials(0, None, _NO_BOUND))
        branched: list[_Trial] = []
        while trials and trials[0].left and len(branched) < _MOST_BRANCHES and self.work < _WORK_A_FAULT:
            if not _is_beaten(trial := trials.pop(0), branched):
                branched.append(trial)
                trial.follower.rewind()
                further = Recovery(trial.follower, self.vocabulary)
                bound = min((other.cost for other in trials if not other.left), default=_NO_BOUND)
                trials = sorted([*trials, *further._trials(trial.cost, trial.first, bound)])
                self.work += further.work
        best = min([*branched, *trials], key=lambda trial: trial.cost + trial.left, default=None)
        return best.first if best else Repair(1)

    def _trials(self, spent: int, first: Repair | None, bound: int) -> Iterator[_Trial]:
        """Each repair that gets past the step for less than `bound`, the cost of getting through all."""
        for repair in self._repairs():
            trial = spent + repair.cost < bound and self._try(repair, spent, first or repair, bound)
            if trial and trial.left <= len(self.items) - max(repair.drop, 1):
                yield trial
                bound = bound if trial.left else trial.cost
            if bound <= spent + _SLIP or self.work > _WORK_A_FAULT:
                return

    @property
    def breaks_turn(self) -> bool:
        """Whether the bad step is part of the turn that is being played, and not a stray before it."""
        match = self.follower.match
        return match.table.in_rounds or self.step.seat in (match.table.player, None)

    def _fork(self) -> Follower:
        source = self.follower
        self.work += len(source.match.played.answers) * self._pace + _FORK * self._pace
        more = source.open_ended or len(source.todo) > len(self.items)
        return source.fork(self.items, more)

    def _try(self, repair: Repair, spent: int, first: Repair, bound: int) -> _Trial | None:
        """Follow the log as far as it goes after a repair, paying for each claim that is then wrong."""
        twin, cost = self._fork(), spent + repair.cost
        try:
            repair.apply(twin)
            if twin.plans:
                self.work += look_ahead(twin, _WORK_A_PLAN, checks_scores=False).work
            while twin.todo and cost < bound:
                item = twin.todo[-1]
                self.work += self._pace
                if isinstance(item, Step) and not twin.take(item):
                    break
                twin.todo.pop()
                if isinstance(item, Claim):
                    twin.settle(at_claim=item.kind == "score")
                    if not holds(item, twin):
                        cost += _CLAIM
                        if item.kind == "score":
                            scores = enumerate(twin.match.table.scores)
                            twin.match.correct([item.value.get(seat, score) for seat, score in scores])
                            twin.mark = twin.match.mark()
        except CardwrightError:
            # The rules need not cope with a turn that was cut short.
            return None
        return _Trial(cost, len(twin.todo), first, twin) if cost < bound else None

    def _requests(self) -> list[Request]:
        """The requests that the bad step might have answered."""
        twin = self._fork()
        last = twin.settle()
        return [*twin.passed[:4], *([last] if last else [])]

    def _repairs(self) -> Iterator[Repair]:
        """The likeliest come first."""
        yield from _respellings(self.step, self.vocabulary)
        step, requests = self.step, self._requests()
        if not requests:
            yield Repair(len(self.items), cost=_RESTART)
            return
        line = tuple(takewhile(lambda item: item.line == step.line and isinstance(item, Step), self.items))
        answers = [
            self._as_step(r, move) for r in requests if not r.forced for move in r.moves[:_MOST_OPTIONS]
        ]
        # A card that the log names further on is the least likely to be the missing one.
        later = {item.value for item in self.follower.todo[-_REACH:] if isinstance(item, Step)}
        answers.sort(key=lambda answer: isinstance(answer.value, Card) and answer.value in later)
        banks = banking_verb(self.follower.match.table)
        stops = [
            answer for answer in answers if banks and answer.verb == banks.word and answer.seat != step.seat
        ]
        yield from (Repair(0, (stop,), cost=_STOP) for stop in stops)
        if self.follower.plans and isinstance(step.value, Card) and step.verb and not step.excused:
            yield from self._misplays(step, step.value)
        yield from (Repair(1), Repair(len(line), cost=_LINE))
        for seat in dict.fromkeys(request.seat for request in requests if request.seat != step.seat):
            yield Repair(
                len(line), tuple(item._replace(seat=seat) for item in line if isinstance(item, Step))
            )
            yield Repair(1, (step._replace(seat=seat),))
        if isinstance(step.value, Card) and any(isinstance(request, Draw) for request in requests):
            yield Repair(1, (step._replace(value=Kind(step.value.type)),))
        for index, item in enumerate(self.items[1:6], 1):
            if isinstance(item, Step) and (item.line == step.line or item.line != self.items[index - 1].line):
                ahead = [other for other in self.items[index:] if other.line == item.line]
                for moved in dict.fromkeys((1, len(ahead))):
                    yield Repair(index + moved, (*ahead[:moved], *self.items[:index]), cost=_LINE)
        yield from (Repair(1, (answer,)) for answer in answers)
        yield from (Repair(0, (answer,)) for answer in answers)
        if step.seat not in (None, TABLE) and not self.follower.match.table.in_rounds:
            yield Repair(0, restart=step.seat, cost=_RESTART)
        for seed in range(_INVENTIONS):
            if self.work < _WORK_A_FAULT:
                yield from self._invention(Random(seed), replacing=seed % 3 == 2)
        if self.breaks_turn:
            yield from self._restarts()

    def _misplays(self, step: Step, card: Card) -> Iterator[Repair]:
        """The card was played though the rules forbid it, or fewer copies of it than the log says."""
        if step.times == 1:
            yield Repair(1, (step._replace(excused=Excused(card, ())),))
        for times in range(min(step.times - 1, _MOST_COPIES), 0, -1):
            yield Repair(1, (step._replace(times=times),))

    def _invention(self, random: Random, replacing: bool) -> Iterator[Repair]:
        """Several missing steps: answers at random, until the log fits again."""
        twin, made = self._fork(), list[Step]()
        following = (item for item in self.items[replacing:] if isinstance(item, Step))
        target = next(following, None)
        for _ in range(_LONGEST_INVENTION * 2):
            self.work += self._pace - 1
            if not (target and len(made) < _LONGEST_INVENTION and (request := twin.settle(target))):
                return
            if made and twin.readings(request, twin.counted(request, target)):
                yield Repair(int(replacing), tuple(made), cost=_LINE + len(made))
                return
            if (answer := request.pick(random)) is not None:
                made.append(self._as_step(request, request.move(answer)))
            try:
                twin.match.answer(answer)
            except (CardwrightError, DeadEnd):
                return

    def _restarts(self) -> Iterator[Repair]:
        """Giving the turn up, and going on from one of the next few lines."""
        table = self.follower.match.table
        firsts = {item.line: index for index, item in reversed(list(enumerate(self.items)))}
        for skipped, index in enumerate(sorted(firsts.values())[:8]):
            item = self.items[index]
            seat = item.seat if isinstance(item, Step) and not table.in_rounds else None
            seat = table.next_player() if seat is None or seat == TABLE else seat
            yield Repair(index, restart=seat, cost=_RESTART + _SKIPPED_LINE * skipped)

    def _as_step(self, request: Request, move: Move) -> Step:
        value = None if move.value is True else move.value
        return Step(self.step.line, request.seat, move.verb, value, 1, self.step.text)


def _is_beaten(trial: _Trial, cheaper: list[_Trial]) -> bool:
    """Whether series that cost no more got much further, or two of them just as far."""
    alike = sum(other.left == trial.left for other in cheaper)
    return alike >= 2 or any(other.left + _FAR_BEHIND < trial.left for other in cheaper)
