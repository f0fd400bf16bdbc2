"""Text on an arc. It is set on straight lines, which are then bent round a centre."""

from __future__ import annotations

import math
from dataclasses import replace

from cardwright.press.marks import Box, Matrix, Run
from cardwright.press.text.lines import Block, wrap
from cardwright.press.text.words import Paragraph

_MIDDLE = 0.33
"""In ems above the baseline. Letters keep their distance here, so neither heads nor feet collide."""
_WIDEST_ANGLE = 350


def wrap_on_arc(
    paragraphs: list[Paragraph], size: float, width: float, leading: float, gap: float, degrees: float
) -> Block:
    """A line for each paragraph, on an arc across `width`. It bows up if `degrees` is positive, or else down.

    The block's width is the same share of `width` that its lines take of the arc.
    """
    block = wrap(paragraphs, size, math.inf, leading, gap)
    half = math.radians(min(abs(degrees), _WIDEST_ANGLE)) / 2
    outer = width / 2 / math.sin(min(half, math.pi / 2))
    # The lines lie inside the arc, and the innermost has the least room.
    radius = max(outer - block.height / 2, size / 2)
    inner = max(outer - block.height + leading * size / 2, size / 2)
    taken = block.width / (2 * half * inner)
    rise = max(outer - block.height, 0) * (1 - math.cos(half * min(taken, 1)))
    return replace(
        block, width=width * taken, height=block.height + rise, radius=math.copysign(radius, degrees)
    )


def frame_at(x: float, baseline: float, size: float, centre: tuple[float, float] | None) -> Matrix:
    """Where a point on a straight baseline goes when the line is bent, and how it is turned."""
    if centre is None:
        return 1, 0, 0, 1, x, baseline
    radius = centre[1] - baseline
    angle = (x - centre[0]) / (radius + _MIDDLE * size or size)
    cos, sin = math.cos(angle), math.sin(angle)
    return cos, sin, -sin, cos, centre[0] + radius * sin, centre[1] - radius * cos


def run_boxes(run: Run, matrix: Matrix | None = None) -> list[Box]:
    """Where a run's letters lie on the face: one box, or on an arc one for each few letters."""
    top, bottom = -0.72 * run.size, 0.1 * run.size
    if not run.centre and not matrix:
        return [(run.x, run.y + top, run.width, bottom - top)]
    count = max(math.ceil(2 * run.width / run.size), 1) if run.centre else 1
    half, boxes = run.width / count / 2, []
    for step in range(count):
        points = [(x, y) for x in (-half, half) for y in (top, bottom)]
        for a, b, c, d, e, f in filter(
            None, (frame_at(run.x + (2 * step + 1) * half, run.y, run.size, run.centre), matrix)
        ):
            points = [(a * x + c * y + e, b * x + d * y + f) for x, y in points]
        xs, ys = zip(*points, strict=True)
        boxes.append((min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))
    return boxes
