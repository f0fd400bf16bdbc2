"""Shadows and glows to marks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardwright.press.graphics import paths
from cardwright.press.layout.paints import Shadow
from cardwright.press.marks import Blur, Box, Group, Mark, Run, Shape, walk
from cardwright.press.text.arcs import run_boxes


def shadow_of(marks: Sequence[Mark], shadow: Shadow) -> Mark:
    """The shadow that `marks` cast: under them, or with `inside`, that of their surroundings onto them."""
    marks = _solid(marks)
    move = (1, 0, 0, 1, shadow.right, shadow.down)
    # A blur fades out within three deviations, and CSS's radius is two.
    margin = 1.5 * shadow.blur + 1 + shadow.inside * max(abs(shadow.right), abs(shadow.down))
    left, top, right, bottom = _bounds(marks)
    box = left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin
    blur = Blur(marks, box, shadow.blur, shadow.color, shadow.strength, shadow.inside)
    return Group((blur,), move)


def _solid(marks: Sequence[Mark]) -> tuple[Mark, ...]:
    """A shadow casts none. If it did, each level of nesting would double the work."""
    return tuple(
        replace(mark, marks=_solid(mark.marks)) if isinstance(mark, Group) else mark
        for mark in marks
        if not isinstance(mark, Blur)
    )


def _bounds(marks: Sequence[Mark]) -> Box:
    """The left, top, right and bottom of all that `marks` can cover."""
    xs, ys = [], []
    for mark, matrix in walk(tuple(marks)):
        a, b, c, d, e, f = matrix or (1, 0, 0, 1, 0, 0)
        for left, top, width, height in _boxes(mark):
            corners = [(x, y) for x in (left, left + width) for y in (top, top + height)]
            xs += [a * x + c * y + e for x, y in corners]
            ys += [b * x + d * y + f for x, y in corners]
    return (min(xs), min(ys), max(xs), max(ys)) if xs else (0, 0, 0, 0)


def _boxes(mark: Mark) -> Iterator[Box]:
    if isinstance(mark, Run):
        # Accents and tails reach past the body of the line.
        yield from (_grown(box, mark.size * 0.4 + mark.line) for box in run_boxes(mark))
    elif isinstance(mark, Shape):
        yield _grown(paths.bounds(mark.path), mark.line if mark.stroke else 0)
    elif not isinstance(mark, Group):
        yield mark.box


def _grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + 2 * margin, box[3] + 2 * margin
