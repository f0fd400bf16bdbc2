"""Where on a face its marks lie."""

from __future__ import annotations

import math
from collections.abc import Iterable

from cardwright.press.marks import Box, Face, Matrix, Run, walk
from cardwright.press.text.arcs import frame_at


def moved(point: complex, matrix: Matrix | None) -> complex:
    if not matrix:
        return point
    a, b, c, d, e, f = matrix
    return complex(a * point.real + c * point.imag + e, b * point.real + d * point.imag + f)


def corners_of(box: Box) -> list[complex]:
    left, top, width, height = box
    return [complex(x, y) for x in (left, left + width) for y in (top, top + height)]


def box_around(points: Iterable[complex]) -> Box:
    xs, ys = zip(*[(point.real, point.imag) for point in points] or [(0, 0)], strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + 2 * margin, box[3] + 2 * margin


def run_boxes(run: Run, matrix: Matrix | None = None) -> list[Box]:
    """Where a run's letters lie: one box, or on an arc one for each few letters."""
    top, bottom = -0.72 * run.size, 0.1 * run.size
    if not run.centre and not matrix:
        return [(run.x, run.y + top, run.width, bottom - top)]
    count = max(math.ceil(2 * run.width / run.size), 1) if run.centre else 1
    half = run.width / count / 2
    corners = [complex(x, y) for x in (-half, half) for y in (top, bottom)]
    frames = (frame_at(run.x + (2 * step + 1) * half, run.y, run.size, run.centre) for step in range(count))
    return [box_around(moved(moved(corner, frame), matrix) for corner in corners) for frame in frames]


def text_boxes(face: Face) -> list[Box]:
    """Where a face's lines of text lie."""
    runs = ((mark, matrix) for mark, matrix in walk(face.marks) if isinstance(mark, Run) and mark.color[3])
    return [box for run, matrix in runs for box in run_boxes(run, matrix)]
