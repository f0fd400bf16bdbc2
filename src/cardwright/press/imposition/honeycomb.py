"""Circles and hexagons in staggered rows, and the bleed that each may take from the space between them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from cardwright.core.units import Size
from cardwright.press.graphics.outlines import Ring, edges
from cardwright.press.imposition.slots import SLACK, Slot, neighbours

_SIN_60 = math.sqrt(3) / 2


def honeycombs(shape: str, cell: Slot, room: Size, between: float) -> Iterator[list[Slot]]:
    """Each way in which pieces like `cell`, this far apart, fill the room from its top left corner."""
    if shape not in ("round", "hexagon"):
        return
    pointed_up = _pointed_up(cell)
    if shape == "round" or pointed_up:
        rows = _rows(shape, Size(cell.width, cell.height), room, between)
        yield [cell.moved(along, down) for along, down in rows]
    if shape == "round" or not pointed_up:
        columns = _rows(shape, Size(cell.height, cell.width), room.turned(), between)
        yield [cell.moved(across, along) for along, across in columns]


def _pointed_up(slot: Slot) -> bool:
    """A hexagon's points are along its longer side, and are up and down if its sides are equal."""
    return slot.height >= slot.width if slot.turn % 180 == 0 else slot.height > slot.width


def _rows(shape: str, piece: Size, room: Size, between: float) -> Iterator[tuple[float, float]]:
    width, height = piece.width, piece.height
    if shape == "round":
        # An oval is a stretched circle, whose gaps are narrowest across its shorter side.
        grown = 1 + between / min(width, height)
        along, down = width * grown, height * grown * _SIN_60
    else:
        slope = height / (2 * width)
        along = width + between
        down = 0.75 * height + between * (math.hypot(1, slope) - slope / 2)
    for row in range(int((room.height - height + SLACK) // down) + 1):
        start = row % 2 * along / 2
        for place in range(int((room.width - start - width + SLACK) // along) + 1):
            yield start + place * along, row * down


def cells(slots: Sequence[Slot], shape: str, bleed: float) -> list[Ring]:
    """The part of the page that each piece may print on: up to half way to each neighbour."""
    first = slots[0]
    # Distances are measured as if each piece were a true circle, or a regular hexagon.
    across, down = first.width, first.height
    if shape == "hexagon":
        across, down = (across, down * _SIN_60) if _pointed_up(first) else (across * _SIN_60, down)
    found = []
    for slot, near in zip(slots, neighbours(slots, 2 * bleed), strict=True):
        left, top, right, bottom = slot.x - bleed, slot.y - bleed, slot.right + bleed, slot.bottom + bleed
        cell: Ring = [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]
        for other in near:
            apart = slots[other].centre - slot.centre
            away = complex(apart.real / across**2, apart.imag / down**2)
            cell = list(_cut(cell, slot.centre + apart / 2, away))
        found.append(cell)
    return found


def _cut(ring: Ring, through: complex, away: complex) -> Iterator[complex]:
    """The ring without what lies beyond a line."""
    for start, end in edges(ring):
        before, after = (((point - through) * away.conjugate()).real for point in (start, end))
        if before <= 0:
            yield start
        if (before <= 0) != (after <= 0):
            yield start + (end - start) * before / (before - after)
