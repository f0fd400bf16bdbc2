"""Choices that are made at the same time: each player's stay sealed until all are in."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from cardwright.engine.pieces import RulesError
from cardwright.engine.requests import TABLE, Request, Steps


class Switch(NamedTuple):
    """In place of an answer: another player who is choosing at the same time goes first."""

    seat: int


class Batch(Request):
    """The moment at which several players start to choose. It has one answer, which no log holds."""

    __slots__ = ("afterwards", "waiting")

    def __init__(self) -> None:
        super().__init__(TABLE, "together", (None,), secret=True)
        self.waiting: dict[int, Request] = {}
        """What each seat is asked that has not finished. It is empty once the choices are revealed."""
        self.afterwards: list[Callable[[], None]] = []
        """What the answers make known, which must wait until then."""


def together(*parts: Request | Steps[Any]) -> Steps[list[Any]]:
    """Ask several players at once, each by a request or by a generator that only asks; give their answers."""
    batch = Batch()
    results: list[Any] = [None] * len(parts)
    asking: dict[int, tuple[int, Steps[Any]]] = {}
    yield batch
    waiting = batch.waiting
    for index, part in enumerate(parts):
        steps = _asking(part) if isinstance(part, Request) else part
        try:
            request = next(steps)
        except StopIteration as stop:
            results[index] = stop.value
            continue
        if request.seat in waiting or request.chance:
            raise RulesError("`together` takes one choice for each player, and no chance.")
        asking[request.seat], waiting[request.seat] = (index, steps), request
    seat = TABLE
    while waiting:
        seat = seat if seat in waiting else next(iter(waiting))
        request = waiting[seat]
        request.batch = batch
        answer = yield request
        if type(answer) is Switch:
            seat = answer.seat
            continue
        index, steps = asking[seat]
        try:
            waiting[seat] = steps.send(answer)
        except StopIteration as stop:
            results[index] = stop.value
            del waiting[seat]
    for reveal in batch.afterwards:
        reveal()
    batch.afterwards.clear()
    return results


def _asking(request: Request) -> Steps[Any]:
    return (yield request)
