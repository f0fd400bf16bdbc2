"""The outline along which a card or token is cut.

A face's `shape` is `rectangle`, `round`, `hexagon`, or the corners of any other outline as shares of the
face's width and height: `0 0.1,0.3 0,1 1`. Here a point is a complex number, and y grows downwards.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from cardwright.core.units import Size
from cardwright.press.graphics import paths
from cardwright.press.marks import Box

PLAIN_SHAPES = ("rectangle", "round", "hexagon")
_CURVE_STEPS = 24
_ARC_STEP = math.radians(10)
_GRID = 60

Ring = Sequence[complex]
"""The corners of a closed outline."""


def card_outline(shape: str, box: Box, radius: float = 0.0) -> str:
    """The outline as PDF path operators. A hexagon's points are along its longer side."""
    if shape == "rectangle":
        return paths.rectangle(box, (radius,) * 4)
    if shape == "hexagon":
        return paths.star(box, 6, turn=30 * (box[2] > box[3]))
    if shape == "round":
        return paths.ellipse(box)
    x, y, width, height = box
    return paths.polygon((x + point.real * width, y + point.imag * height) for point in _shares(shape))


def shape_of(ring: Ring) -> str:
    """The `shape` that has these corners, which are shares of the width and height."""
    return ",".join(paths.numbers(point.real, point.imag) for point in ring)


@lru_cache(maxsize=64)
def _shares(shape: str) -> Ring:
    return [complex(*map(float, point.split())) for point in shape.split(",")]


def seen_from_behind(shape: str) -> str:
    return shape if shape in PLAIN_SHAPES else shape_of([1 - p.conjugate() for p in _shares(shape)])


def turned(shape: str) -> str:
    """The shape after a quarter turn clockwise."""
    return shape if shape in PLAIN_SHAPES else shape_of([1 + p * 1j for p in _shares(shape)])


def rings(path: str) -> list[Ring]:
    """Each part of a PDF path, with its curves as many short lines."""
    found: list[list[complex]] = []
    values: list[float] = []
    for word in path.split():
        if not word.isalpha():
            values.append(float(word))
            continue
        points = [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
        if word == "re":
            corner, extent = points
            found.append([corner, corner + extent.real, corner + extent, corner + extent.imag * 1j])
        elif word == "m":
            found.append(points)
        else:
            found[-1] += _curve(found[-1][-1], *points) if word == "c" else points
        values.clear()
    return [[p for p, after in edges(ring) if abs(p - after) > 1e-6] for ring in found]


def _curve(a: complex, b: complex, c: complex, d: complex) -> list[complex]:
    steps = (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1))
    return [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in steps]


def edges(ring: Ring) -> Iterator[tuple[complex, complex]]:
    return zip(ring, [*ring[1:], *ring[:1]], strict=True)


def area(ring: Ring) -> float:
    """It is positive if the corners run clockwise."""
    return sum((start.conjugate() * end).imag for start, end in edges(ring)) / 2


@lru_cache(maxsize=64)
def corners(shape: str, size: Size) -> Ring:
    """The outline's corners, clockwise, in points from the face's top left."""
    (ring,) = rings(card_outline(shape, (0, 0, size.width, size.height)))
    return ring if area(ring) > 0 else ring[::-1]


@lru_cache(maxsize=64)
def with_bleed(shape: str, size: Size, bleed: float) -> str:
    """A path whose inside, by the non-zero rule, is all that lies within `bleed` of the piece."""
    sides = list(edges(corners(shape, size)))
    outward = [(end - start) / abs(end - start) * -1j * bleed for start, end in sides]
    points = []
    for index, (corner, _) in enumerate(sides):
        before, after = outward[index - 1], outward[index]
        turn = cmath.phase(after * before.conjugate())
        steps = max(math.ceil(turn / _ARC_STEP), 1)
        # The path goes round an outer corner. It loops through an inner one, which leaves no hole.
        between = [before * cmath.rect(1, turn * n / steps) for n in range(1, steps)] if turn >= 0 else [0j]
        points += [corner + offset for offset in (before, *between, after)]
    return paths.polygon((point.real, point.imag) for point in points)


def _spans(ring: Ring, y: float) -> list[tuple[float, float]]:
    """The stretches of a level line that lie inside the outline."""
    crossings = sorted(
        a.real + (b.real - a.real) * (y - a.imag) / (b.imag - a.imag)
        for a, b in edges(ring)
        if (a.imag <= y) != (b.imag <= y)
    )
    return list(zip(crossings[::2], crossings[1::2], strict=True))


def holds(shape: str, size: Size, box: Box) -> bool:
    """Whether the top, middle and foot of a line of text are all inside the cut."""
    x, y, width, height = box
    ring = corners(shape, size)
    return all(
        any(left <= x and x + width <= right for left, right in _spans(ring, level))
        for level in (y, y + height / 2, y + height)
    )


@lru_cache(maxsize=64)
def largest_box(shape: str, size: Size) -> Box:
    """Nearly the largest upright rectangle inside the outline."""
    ring, step = corners(shape, size), size.height / _GRID
    levels = [_spans(ring, (row + 0.5) * step) for row in range(_GRID)]
    boxes: list[Box] = []
    for top, spans in enumerate(levels):
        for rows, level in enumerate(levels[top + 1 :], 1):
            spans = [(max(a, c), min(b, d)) for a, b in spans for c, d in level if max(a, c) < min(b, d)]
            boxes += [(left, (top + 0.5) * step, right - left, rows * step) for left, right in spans]
    return max(boxes, key=lambda box: box[2] * box[3], default=(0, 0, size.width, size.height))
