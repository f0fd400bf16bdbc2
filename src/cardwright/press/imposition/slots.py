"""Where a card lies on a page. Lengths are points from the page's top left corner, and y grows downwards."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from cardwright.core.units import Size

Flip = Literal["sideways", "over"]
"""How a page is turned or folded: like a book's, or like a calendar's."""
Sides = tuple[float, float, float, float]
"""Left, top, right and bottom."""

SLACK = 0.01
"""Lengths this close are equal: nine poker cards fit Letter exactly."""


@dataclass(frozen=True)
class Slot:
    """The box that a card's cut takes up on the page."""

    x: float
    y: float
    width: float
    height: float
    turn: int = 0
    """Degrees clockwise: 0, 90, 180 or 270."""

    @classmethod
    def of(cls, card: Size, x: float, y: float, turn: int = 0) -> Slot:
        lying = card.turned() if turn % 180 else card
        return cls(x, y, lying.width, lying.height, turn)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> complex:
        return complex(self.x + self.width / 2, self.y + self.height / 2)

    def on_page(self, x: float, y: float) -> tuple[float, float]:
        """Where a point lies that is measured from the card's own top left corner, as the card is read."""
        card = complex(self.height, self.width) if self.turn % 180 else complex(self.width, self.height)
        point = (complex(x, y) - card / 2) * 1j ** (self.turn // 90) + self.centre
        return point.real, point.imag

    def moved(self, right: float, down: float) -> Slot:
        return replace(self, x=self.x + right, y=self.y + down)

    def behind(self, paper: Size, flip: Flip) -> Slot:
        """The slot that lies against this one, top edge to top edge, once the page is turned or folded."""
        if flip == "sideways":
            return replace(self, x=paper.width - self.right, turn=-self.turn % 360)
        return replace(self, y=paper.height - self.bottom, turn=(180 - self.turn) % 360)

    def gaps(self, other: Slot) -> Sides:
        """How far `other` lies beyond each side. All are negative if the two overlap."""
        return self.x - other.right, self.y - other.bottom, other.x - self.right, other.y - self.bottom


def bounds(slots: Sequence[Slot]) -> Slot:
    x, y = min(slot.x for slot in slots), min(slot.y for slot in slots)
    return Slot(x, y, max(slot.right for slot in slots) - x, max(slot.bottom for slot in slots) - y)


def neighbours(slots: Sequence[Slot], within: float) -> Iterator[list[int]]:
    """For each slot, the indexes of the others that may be within this distance of it."""
    step = max(max(slot.width, slot.height) for slot in slots) + within
    cells = [(int(slot.x // step), int(slot.y // step)) for slot in slots]
    found = defaultdict(list)
    for index, cell in enumerate(cells):
        found[cell].append(index)
    for index, (column, row) in enumerate(cells):
        around = product(range(column - 1, column + 2), range(row - 1, row + 2))
        yield [other for cell in around for other in found[cell] if other != index]


def bleeds(slots: Sequence[Slot], bleed: float) -> list[Sides]:
    """How far each card may bleed on each side: `bleed`, or half way to the next card."""
    result = []
    for slot, near in zip(slots, neighbours(slots, 2 * bleed), strict=True):
        reach = [bleed] * 4
        # Cards side by side come first, since they mostly settle those that only meet at a corner.
        for gaps in sorted((slot.gaps(slots[other]) for other in near), key=lambda gaps: sorted(gaps)[2]):
            apart = [side for side in range(4) if gaps[side] > -SLACK]
            if all(reach[side] > gaps[side] / 2 + SLACK for side in apart):
                side = max(apart, key=gaps.__getitem__)
                reach[side] = max(gaps[side] / 2, 0)
        result.append((reach[0], reach[1], reach[2], reach[3]))
    return result
