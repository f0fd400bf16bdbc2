"""Gradients and patterns to marks."""

from __future__ import annotations

import math

from cardwright.press.extents import corners_of
from cardwright.press.graphics import paths
from cardwright.press.graphics.art import Art
from cardwright.press.layout.keys import Keys
from cardwright.press.layout.paints import Direction, Fill
from cardwright.press.marks import Box, Color, Gradient, Group, Lattice, Mark, Shape

PATTERNS = ("stripes", "dots", "grid", "checks")
"""Those that need no picture."""
_MOST_TILES = 20_000


def gradient(fill: Fill, direction: Direction, box: Box) -> Gradient:
    x, y, width, height = box
    colors, stops = _without_tinge(fill)
    if direction.centre:
        across, down = direction.centre
        corner = x + width * (across < 0.5), y + height * (down < 0.5)
        return Gradient(colors, stops, (x + width * across, y + height * down), corner, radial=True)
    centre, angle = complex(x + width / 2, y + height / 2), math.radians(direction.degrees)
    way = complex(math.cos(angle), math.sin(angle))
    reach = way * (abs(way.real) * width + abs(way.imag) * height) / 2
    start, end = centre - reach, centre + reach
    return Gradient(colors, stops, (start.real, start.imag), (end.real, end.imag))


def _without_tinge(fill: Fill) -> tuple[tuple[Color, ...], tuple[float, ...]]:
    """A colour that fades to nothing keeps its hue on the way, as in CSS, where `none` would whiten it."""
    steps: list[tuple[Color, float]] = []
    for index, (color, stop) in enumerate(zip(fill.colors, fill.stops, strict=True)):
        beside = fill.colors[max(index - 1, 0) : index] + fill.colors[index + 1 : index + 2]
        steps += [(color, stop)] if color[3] else [((*other[:3], 0), stop) for other in beside]
    return tuple(color for color, _ in steps), tuple(stop for _, stop in steps)


def mask_gradient(fill: Fill, direction: Direction, box: Box) -> Gradient:
    """White where the item shows: where the colours are solid or, if all are, where they are light."""
    if any(color[3] < 1 for color in fill.colors):
        fill = fill._replace(colors=tuple((alpha, alpha, alpha, 1) for *_, alpha in fill.colors))
    return gradient(fill, direction, box)


def tiled(marks: list[Mark], box: Box, steps: tuple[float, float], cover: Box) -> Mark:
    """Copies of `marks`, which lie at `box`, that many points apart all over `cover`."""
    wide, tall = cover[2] + box[2], cover[3] + box[3]
    coarser = _coarser(wide / steps[0], tall / steps[1])
    across, down = steps[0] * coarser, steps[1] * coarser
    left = math.floor((box[0] + box[2] - cover[0]) / across) * across
    up = math.floor((box[1] + box[3] - cover[1]) / down) * down
    lattice = Lattice(math.ceil(wide / across), math.ceil(tall / down), across, down)
    return Group(tuple(marks), (1, 0, 0, 1, -left, -up), lattice=lattice)


def _coarser(columns: float, rows: float) -> float:
    """How much larger a pattern must be, to be drawn in good time."""
    return max(1.0, math.sqrt((columns + 3) * (rows + 3) / _MOST_TILES))


def pattern(keys: Keys, art: Art | None, box: Box, cover: Box) -> Mark:
    """Copies of `art`, or a built-in pattern, with one at the middle of `box`. They reach all of `cover`."""
    middle = complex(box[0] + box[2] / 2, box[1] + box[3] / 2)
    turn = paths.rotation(keys.pattern_rotate, middle.real, middle.imag)
    back = complex(turn[0], -turn[1])
    reach = [(corner - middle) * back for corner in corners_of(cover)]
    wide, tall = 2 * max(abs(point.real) for point in reach), 2 * max(abs(point.imag) for point in reach)
    width, gap = keys.pattern_size, keys.pattern_gap
    height = width * art.height / art.width if art else width
    coarser = _coarser(wide / (width + gap), tall / (height + gap))
    width, height, gap = width * coarser, height * coarser, gap * coarser
    across, down = width + gap, height + gap
    columns, rows = (
        2 * math.ceil(max(0, length / step - 1) / 2) + 1 for length, step in ((wide, across), (tall, down))
    )
    left, top = middle.real - columns // 2 * across - width / 2, middle.imag - rows // 2 * down - height / 2
    color = keys.pattern_color or keys.color
    marks: tuple[Mark, ...]
    if art:
        marks = (art.picture((left, top, width, height), color, tint=keys.pattern_color is not None),)
    elif keys.pattern == "dots":
        marks = (Shape(paths.ellipse((left + width / 4, top + width / 4, width / 2, width / 2)), color),)
    elif keys.pattern == "checks":
        squares = [paths.rectangle((left + at, top + at, width / 2, width / 2)) for at in (0, width / 2)]
        marks = (Shape(" ".join(squares), color),)
    else:
        # Whole lines, since pieces of them would show seams.
        line = width / (2 if keys.pattern == "stripes" else 12)
        near, long, high = (width - line) / 2, columns * across, rows * down
        bars = [(left + near + step * across, top - gap / 2, line, high) for step in range(columns)]
        if keys.pattern == "grid":
            bars += [(left - gap / 2, top + near + step * down, long, line) for step in range(rows)]
        return Group((Shape(" ".join(map(paths.rectangle, bars)), color),), turn)
    return Group(marks, turn, lattice=Lattice(columns, rows, across, down))
