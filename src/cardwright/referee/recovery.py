"""Picking a game up after a step that cannot be right.

The referee tries the ways in which a log goes wrong (a step too many, too few, miswritten, misplaced or
under the wrong name) and goes on with the one under which the lines that follow make most sense. This
serves only to find later faults: no verdict's scores come from it.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, takewhile
from random import Random
from typing import NamedTuple

from cardwright.deck.model import Card
from cardwright.deck.problems import CardwrightError
from cardwright.referee.follower import Follower, readings
from cardwright.referee.reader import Claim, Item, Step
from cardwright.referee.requests import TABLE, Draw, Move, Request
from cardwright.referee.vocabulary import Kind, Phrase, Unknown, Vocabulary

_NEAR, _FAR = 120, 600
"""How many items each repair is tried on; and those that do equally well on these."""
MOST_WORK = 300_000
"""How many answers may go on picking a log up, so that a log of nonsense is still answered soon."""
_MOST_TIED = 40
_MOST_OPTIONS = 60
_INVENTIONS = 30
_LONGEST_INVENTION = 8


class Repair(NamedTuple):
    """Read the next `drop` items as `put`; with `restart`, in a new turn of that seat."""

    drop: int
    put: tuple[Item, ...] = ()
    restart: int | None = None

    def apply(self, follower: Follower) -> None:
        follower.todo[len(follower.todo) - self.drop :] = reversed(self.put)
        if self.restart is not None:
            follower.match.abandon_turn(self.restart)
            follower.mark = follower.match.mark()


class _Trial(NamedTuple):
    left: int
    """How many items it did not get to."""
    wrong_claims: int
    turns: int


def spelling_repair(step: Step, vocabulary: Vocabulary) -> Repair | None:
    """The step as it was meant, if it is a near miss."""
    if isinstance(step.value, Unknown) and (mended := vocabulary.correction(Phrase(step.verb, step.value))):
        return Repair(
            1, tuple(Step(step.line, step.seat, *phrase, step.text) for phrase in vocabulary.read(mended))
        )
    return None


class Recovery:
    """For a follower that is just after its last good step, with the bad one next."""

    def __init__(self, follower: Follower, vocabulary: Vocabulary) -> None:
        self.follower, self.vocabulary = follower, vocabulary
        self.items = follower.todo[: -_FAR - 1 : -1]
        assert isinstance(self.items[0], Step)
        self.step = self.items[0]
        self.work = 0
        """How many answers the trials took."""

    def respelling(self) -> Repair | None:
        """The step as it was surely meant: a near miss that fits, and is not one too many."""
        repair = spelling_repair(self.step, self.vocabulary)
        trial = repair and self._try(repair, _FAR)
        return (
            repair
            if trial and trial.left < len(self.items) and trial[:2] <= self._try(Repair(1), _FAR)[:2]
            else None
        )

    def best(self) -> Repair:
        table, unseen = self.follower.match.table, max(len(self.items) - _NEAR, 0)
        best, result, tied = Repair(1), _Trial(len(self.items), 0, table.turns), 0
        for repair in self._small_repairs():
            trial = self._try(repair, _NEAR)
            if trial.left == unseen > 0:
                trial, tied = self._try(repair, _FAR), tied + 1
            if trial[:2] < result[:2] and trial.left <= len(self.items) - repair.drop:
                best, result = repair, trial
            if result[:2] == (0, 0) or tied > _MOST_TIED or self.work > MOST_WORK:
                return best
        # Skipping lines may hide a fault, so it is only for when nothing less gets through the turn.
        if result.left and result.turns == table.turns and self.breaks_turn:
            for repair in self._restarts():
                trial = self._try(repair, _NEAR)
                if trial.left < result.left and (trial.turns > table.turns + 1 or trial.left == unseen):
                    return repair
        return best

    @property
    def breaks_turn(self) -> bool:
        """Whether the bad step is part of the turn that is being played, and not a stray before it."""
        match = self.follower.match
        return match.table.in_rounds or self.step.seat in (match.table.player, None)

    def _fork(self, reach: int = _NEAR) -> Follower:
        source = self.follower
        self.work += len(source.match.played.answers) + 1
        more = len(source.todo) > reach
        return Follower(source.match.fork(), self.items[:reach], source.stops_implied, source.dealer, more)

    def _try(self, repair: Repair, reach: int) -> _Trial:
        twin, wrong = self._fork(reach), 0
        try:
            repair.apply(twin)
            while twin.todo:
                item = twin.todo[-1]
                self.work += 1
                if isinstance(item, Step) and not twin.take(item):
                    if not (mend := spelling_repair(item, self.vocabulary)):
                        break
                    twin.rewind()
                    mend.apply(twin)
                    continue
                twin.todo.pop()
                if isinstance(item, Claim):
                    twin.settle(at_claim=item.kind == "score")
                    wrong += not holds(item, twin)
        except CardwrightError:
            # The rules need not cope with a turn that was cut short.
            return _Trial(len(self.items), 0, 0)
        return _Trial(len(twin.todo) + len(self.items[reach:]), wrong, twin.match.table.turns)

    def _requests(self) -> list[Request]:
        """The requests that the bad step might have answered."""
        twin = self._fork()
        last = twin.settle()
        return [*twin.passed[:4], *([last] if last else [])]

    def _small_repairs(self) -> Iterator[Repair]:
        step, requests = self.step, self._requests()
        line = tuple(takewhile(lambda item: item.line == step.line and isinstance(item, Step), self.items))
        answers = [
            self._as_step(r, move) for r in requests if not r.forced for move in r.moves[:_MOST_OPTIONS]
        ]
        # A card that the log names further on is the least likely to be the missing one.
        later = {item.value for item in self.follower.todo[-_FAR:] if isinstance(item, Step)}
        answers.sort(key=lambda answer: isinstance(answer.value, Card) and answer.value in later)
        stops = [answer for answer in answers if answer.verb == "stop" and answer.seat != step.seat]
        yield from (Repair(0, (stop,)) for stop in stops)
        yield from (Repair(1), Repair(len(line)))
        for seat in dict.fromkeys(request.seat for request in requests if request.seat != step.seat):
            yield Repair(
                len(line), tuple(item._replace(seat=seat) for item in line if isinstance(item, Step))
            )
            yield Repair(1, (step._replace(seat=seat),))
        if isinstance(step.value, Card) and any(isinstance(request, Draw) for request in requests):
            yield Repair(1, (step._replace(value=Kind(step.value.type)),))
        for index, item in enumerate(self.items[1:6], 1):
            if isinstance(item, Step):
                ahead = tuple(takewhile(lambda other, at=item.line: other.line == at, self.items[index:]))  # type: ignore[misc]
                for moved in dict.fromkeys((1, len(ahead))):
                    yield Repair(index + moved, (*ahead[:moved], *self.items[:index]))
        yield from (Repair(1, (answer,)) for answer in answers)
        yield from (Repair(0, (answer,)) for answer in answers)
        if step.seat not in (None, TABLE) and not self.follower.match.table.in_rounds:
            yield Repair(0, restart=step.seat)
        for seed in range(_INVENTIONS):
            yield from self._invention(Random(seed), replacing=seed % 3 == 2)

    def _invention(self, random: Random, replacing: bool) -> Iterator[Repair]:
        """Several missing steps: answers at random, until the log fits again."""
        twin, made = self._fork(), list[Step]()
        following = (item for item in self.items[replacing:] if isinstance(item, Step))
        target = next(following, None)
        while target and len(made) < _LONGEST_INVENTION and (request := twin.settle(target)):
            if made and readings(request, twin.counted(request, target)):
                yield Repair(int(replacing), tuple(made))
                return
            if (answer := request.pick(random)) is not None:
                made.append(self._as_step(request, request.move(answer)))
            twin.match.answer(answer)

    def _restarts(self) -> Iterator[Repair]:
        """Giving the turn up, and going on from one of the next few lines."""
        table = self.follower.match.table
        firsts = {item.line: index for index, item in reversed(list(enumerate(self.items)))}
        for index in chain([0], sorted(firsts.values())[1:8]):
            item = self.items[index]
            seat = item.seat if isinstance(item, Step) and not table.in_rounds else None
            yield Repair(index, restart=table.next_player() if seat is None or seat == TABLE else seat)

    def _as_step(self, request: Request, move: Move) -> Step:
        value = None if move.value is True else move.value
        return Step(self.step.line, request.seat, move.verb, value, 1, self.step.text)


def holds(claim: Claim, follower: Follower) -> bool:
    """Whether a claim is right, once the follower has settled."""
    table = follower.match.table
    if claim.kind == "score":
        return all(table.scores[seat] == score for seat, score in claim.value.items())
    if claim.kind == "winner":
        return table.ending is not None and tuple(sorted(table.ending.winners)) == claim.value
    starts = table.ending is None and follower.step_turn < table.turns
    return starts and table.turns == claim.value
