"""The last steps of a log with zones. A repair may take them back, or make other guesses at them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cardwright.engine.requests import Request
from cardwright.referee.cursor import Cursor, Point
from cardwright.referee.reader import Step

_LONGEST = 40
_MOST_SUSPECTS = 20
_LINES_BACK, _STEPS_BACK = 2, 5
"""A mistake is looked for as far back as the further of these."""


class Taken(NamedTuple):
    before: Point
    step: Step
    asked: Request | None
    ways: list[int]
    """What was guessed at it."""
    guessed_cards: bool
    """Some of that was about hidden cards, or about which copy it means."""


class Trail:
    def __init__(self) -> None:
        self._taken: list[Taken] = []

    def add(self, taken: Taken) -> None:
        self._taken = [*self._taken[-_LONGEST:], taken]

    def clear(self) -> None:
        self._taken = []

    def last(self, count: int) -> list[Taken]:
        return self._taken[len(self._taken) - count :]

    def take_back(self, count: int) -> list[Taken]:
        again = self.last(count)
        del self._taken[len(self._taken) - count :]
        return again

    def suspects(self, line: int) -> list[Taken]:
        """The steps in which the mistake may lie, if one on this line is refused."""
        count, lines = 0, {line}
        for taken in reversed(self._taken[-_MOST_SUSPECTS:]):
            lines.add(taken.step.line)
            if (
                taken.step.guessed
                or taken.step.excused
                or (len(lines) > _LINES_BACK + 1 and count >= _STEPS_BACK)
            ):
                break
            count += 1
        return self.last(count)

    @property
    def since_guessing(self) -> int:
        """How many steps there are from the first guess at cards on."""
        first = (index for index, taken in enumerate(self._taken) if taken.guessed_cards)
        return len(self._taken) - next(first, len(self._taken))


def retake(cursor: Cursor, again: Sequence[Taken], unchanged: int) -> None:
    """Make these steps the next for a cursor that stands before them. So many keep their guesses."""
    cursor.todo += (taken.step for taken in reversed(again))
    cursor.plan = [way for taken in again[:unchanged] for way in taken.ways][::-1]
