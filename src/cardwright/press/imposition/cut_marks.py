"""Where to cut: crosses at the cards' corners, and ticks in the margin."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardwright.core.units import MM
from cardwright.press.imposition.paper import Line
from cardwright.press.imposition.slots import Sides, Slot, bounds

ARM = 1.5 * MM
TICK = 8 * MM


def crosses(slots: Sequence[Slot]) -> Iterator[Line]:
    """These are on the cards themselves, so they outlast the margins."""
    corners = {(round(x, 3), round(y, 3)) for s in slots for x in (s.x, s.right) for y in (s.y, s.bottom)}
    for x, y in sorted(corners):
        yield x - ARM, y, x + ARM, y
        yield x, y - ARM, x, y + ARM


def ticks(slots: Sequence[Slot], start: float, ends: Sides) -> Iterator[Line]:
    """Each cut, carried on from `start` to `ends` beyond the block of cards."""
    block = bounds(slots)
    left, top, right, bottom = (max(end, start) for end in ends)
    for x in sorted({round(x, 3) for slot in slots for x in (slot.x, slot.right)}):
        yield x, block.y - start, x, block.y - top
        yield x, block.bottom + start, x, block.bottom + bottom
    for y in sorted({round(y, 3) for slot in slots for y in (slot.y, slot.bottom)}):
        yield block.x - start, y, block.x - left, y
        yield block.right + start, y, block.right + right, y
