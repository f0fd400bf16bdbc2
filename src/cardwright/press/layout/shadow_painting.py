"""Shadows and glows to marks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardwright.press.extents import box_around, corners_of, grown, moved, run_boxes
from cardwright.press.graphics import paths
from cardwright.press.layout.paints import Shadow
from cardwright.press.marks import Blur, Box, Group, Mark, Run, Shape, walk


def shadow_of(marks: Sequence[Mark], shadow: Shadow) -> Mark:
    """The shadow that `marks` cast: under them, or with `inside`, that of their surroundings onto them."""
    marks = _solid(marks)
    move = (1, 0, 0, 1, shadow.right, shadow.down)
    # A blur fades out within three deviations, and CSS's radius is two.
    margin = 1.5 * shadow.blur + 1 + shadow.inside * max(abs(shadow.right), abs(shadow.down))
    box = grown(_bounds(marks), margin)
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
    """A box round all that `marks` can cover."""
    boxes = ((box, matrix) for mark, matrix in walk(tuple(marks)) for box in _boxes(mark))
    return box_around(moved(corner, matrix) for box, matrix in boxes for corner in corners_of(box))


def _boxes(mark: Mark) -> Iterator[Box]:
    if isinstance(mark, Run):
        # Accents and tails reach past the body of the line.
        yield from (grown(box, mark.size * 0.4 + mark.line) for box in run_boxes(mark))
    elif isinstance(mark, Shape):
        yield grown(paths.bounds(mark.path), mark.line if mark.stroke else 0)
    elif not isinstance(mark, Group):
        yield mark.box
