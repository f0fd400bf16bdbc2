"""Text on an arc. It is set on straight lines, which are then bent round a centre."""

from __future__ import annotations

import math
from dataclasses import replace

from cardwright.press.marks import Matrix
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
