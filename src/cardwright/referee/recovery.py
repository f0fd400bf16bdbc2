"""Picking a game up after a step that cannot be right.

The referee tries the `repairs`, and goes on with the first of the cheapest series that gets through the
lines that follow. So one repair that swallows a later mistake does not beat two plain ones. This serves only
to find later faults: no verdict's scores come from it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from cardwright.core.problems import CardwrightError
from cardwright.engine.hindsight import DeadEnd
from cardwright.engine.requests import TABLE, Request
from cardwright.referee.claims import holds
from cardwright.referee.explain import missing_verb
from cardwright.referee.follower import Follower
from cardwright.referee.lookahead import look_ahead
from cardwright.referee.reader import Claim, Item, Step
from cardwright.referee.repairs import (
    CLAIM,
    LINE,
    RESPELLING,
    RESTART,
    SLIP,
    Repair,
    as_played,
    as_step,
    edits,
    respellings,
    restarts,
)
from cardwright.referee.trail import Trail, retake
from cardwright.referee.vocabulary import Vocabulary

_REACH = 600
"""How many items each repair is tried on."""
_PLANNED_REACH = 60
"""Fewer, where each must be fitted to a deal."""
_WORK_A_PLAN, _WORK_A_NEW_PLAN = 200, 2000
_NEW_PLANS = 4
_FORK = 8
"""Copying the table takes about as long as so many answers."""
_HINDSIGHT = 50
"""And so does a step whose cards must be fitted to a deal."""
_LONGEST_TURN = 3000
_NO_BOUND = 10**9
_MOST_BRANCHES = 10
_FAR_BEHIND = 12
_INVENTIONS, _PLANNED_INVENTIONS = 30, 6
_LONGEST_INVENTION = 8
_NO_REPAIR = Repair(0)


@dataclass(order=True)
class _Trial:
    """A series of repairs, followed up to the next step that cannot be right."""

    cost: int
    left: int
    """How many items it did not get to."""
    first: Repair = field(compare=False)
    follower: Follower = field(compare=False)


class Recovery:
    """For a follower that has just refused a step, its next item. It is taken back to before that."""

    def __init__(self, follower: Follower, vocabulary: Vocabulary, most_work: int, trail: Trail) -> None:
        self.follower, self.vocabulary, self._most_work, self._trail = follower, vocabulary, most_work, trail
        self.items = follower.todo[: -(_PLANNED_REACH if follower.plans else _REACH) - 1 : -1]
        assert isinstance(self.items[0], Step)
        self.step = self.items[0]
        self._as_played = list(as_played(follower, self.step))
        follower.rewind()
        self._pace = _HINDSIGHT if follower.plans else 1
        self.work = len(follower.match.played.answers)
        """How many answers it took to get back here, and to try the repairs."""
        self.is_lost = False
        """No series of repairs was found that gets through."""

    def best(self) -> Repair:
        if self.work > _LONGEST_TURN:
            # Each trial would play the whole turn again.
            is_stray = not self.breaks_turn and self.step.seat != TABLE
            untried = Repair(0, restart=self.step.seat) if is_stray else Repair(1)
            return next(respellings(self.step, self.vocabulary), untried)
        trials = sorted(self._trials(0, None, _NO_BOUND))
        if trials and trials[0].left:
            trials = sorted([*self._with_other_guesses(trials), *trials])
        branched: list[_Trial] = []
        while trials and trials[0].left and len(branched) < _MOST_BRANCHES and self.work < self._most_work:
            if not _is_beaten(trial := trials.pop(0), branched):
                branched.append(trial)
                further = Recovery(trial.follower, self.vocabulary, self._most_work, Trail())
                bound = min((other.cost for other in trials if not other.left), default=_NO_BOUND)
                trials = sorted([*trials, *further._trials(trial.cost, trial.first, bound)])
                self.work += further.work
        best = min([*branched, *trials], key=lambda trial: trial.cost + trial.left, default=None)
        self.is_lost = best is None or best.left > 0
        return best.first if best else Repair(1)

    @property
    def _ahead(self) -> list[Item]:
        return self.follower.todo[: -_REACH - 1 : -1]

    def _with_other_guesses(self, trials: list[_Trial]) -> Iterator[_Trial]:
        """The guesses before the bad step had only to fit up to it. Others may take a good repair further."""
        for trial in sorted(trials, key=lambda trial: trial.left)[:_NEW_PLANS]:
            repair = trial.first._replace(again=self._trail.since_guessing - trial.first.back)
            if repair.again > 0 and repair.restart is None:
                further = self._try(repair, 0, repair, _NO_BOUND)
                if further and further.left < trial.left:
                    yield further
                    if not further.left:
                        return

    @property
    def breaks_turn(self) -> bool:
        """Whether the bad step is part of the turn that is being played, and not a stray before it."""
        match = self.follower.match
        return match.table.in_rounds or self.step.seat in (match.table.player, None)

    def _trials(self, spent: int, first: Repair | None, bound: int) -> Iterator[_Trial]:
        """Each repair that gets past the step for less than `bound`, the cost of getting through all."""
        for repair in self._repairs():
            trial = spent + repair.cost < bound and self._try(repair, spent, first or repair, bound)
            if trial and trial.left <= len(self.items) - max(repair.drop - repair.back, 1):
                yield trial
                bound = bound if trial.left else trial.cost
            if bound <= spent + SLIP or self.work > self._most_work:
                return

    def _fork(self, repair: Repair = _NO_REPAIR) -> Follower:
        source, again = self.follower, self._trail.last(repair.back + repair.again)
        self.work += (len(source.match.played.answers) + _FORK) * self._pace
        more = source.open_ended or len(source.todo) > len(self.items)
        twin = source.fork(self.items, more, again[0].before if again else None)
        retake(twin, again, repair.again)
        return twin

    def _try(self, repair: Repair, spent: int, first: Repair, bound: int) -> _Trial | None:
        """Follow the log as far as it goes after a repair, paying for each claim that is then wrong."""
        twin, cost = self._fork(repair), spent + repair.cost
        try:
            repair.apply(twin)
            if twin.plans:
                plan = look_ahead(twin, _WORK_A_NEW_PLAN if repair.again else _WORK_A_PLAN)
                self.work += plan.work
                if plan.left >= len(self.items) and isinstance(twin.todo[plan.left - 1], Step):
                    return None
            while twin.todo and cost < bound:
                item = twin.todo[-1]
                self.work += self._pace
                if isinstance(item, Step) and not twin.take(item):
                    twin.todo[-1] = item.read_as(twin.reading)
                    break
                twin.todo.pop()
                if isinstance(item, Claim):
                    cost += self._cost_of(item, twin)
        except CardwrightError:
            # The rules need not cope with a turn that was cut short.
            return None
        return _Trial(cost, len(twin.todo), first, twin) if cost < bound else None

    @staticmethod
    def _cost_of(claim: Claim, twin: Follower) -> int:
        twin.settle(at_claim=claim.kind == "score")
        if holds(claim, twin):
            return 0
        if claim.kind == "score":
            scores = enumerate(twin.match.table.scores)
            twin.match.correct([claim.value.get(seat, score) for seat, score in scores])
            twin.mark = twin.match.mark()
        return CLAIM

    def _requests(self) -> list[Request]:
        """The requests that the bad step might have answered."""
        twin = self._fork()
        last = twin.settle()
        return [*twin.passed[:4], *([last] if last else [])]

    def _repairs(self) -> Iterator[Repair]:
        """The likeliest come first."""
        step, table = self.step, self.follower.match.table
        yield from self._as_played
        yield from respellings(step, self.vocabulary)
        if verb := missing_verb(self.follower, step, self.vocabulary):
            yield Repair(1, (step._replace(verb=verb),), cost=RESPELLING)
        if not (requests := self._requests()):
            yield Repair(len(self.items), cost=RESTART)
            return
        yield from edits(table, self._ahead, requests, self._trail.suspects(step.line))
        for seed in range(_PLANNED_INVENTIONS if self.follower.has_zones else _INVENTIONS):
            if self.work < self._most_work:
                yield from self._invention(Random(seed), replacing=seed % 3 == 2)
        if self.breaks_turn:
            yield from restarts(table, self.items)

    def _invention(self, random: Random, replacing: bool) -> Iterator[Repair]:
        """Several missing steps: answers at random, until the log fits again."""
        twin, made = self._fork(), list[Step]()
        following = (item for item in self.items[replacing:] if isinstance(item, Step))
        target = next(following, None)
        for _ in range(_LONGEST_INVENTION * 2):
            self.work += self._pace - 1
            if not (target and len(made) < _LONGEST_INVENTION and (request := twin.settle(target))):
                return
            if twin.missed is not None:
                return
            if made and twin.readings(request, twin.counted(request, target)):
                yield Repair(int(replacing), tuple(made), cost=LINE + len(made))
                return
            if (answer := request.pick(random)) is not None:
                made.append(as_step(self.step, request, request.move(answer)))
            try:
                twin.match.answer(answer)
            except (CardwrightError, DeadEnd):
                return


def _is_beaten(trial: _Trial, cheaper: list[_Trial]) -> bool:
    """Whether series that cost no more got much further, or two of them just as far."""
    alike = sum(other.left == trial.left for other in cheaper)
    return alike >= 2 or any(other.left + _FAR_BEHIND < trial.left for other in cheaper)
