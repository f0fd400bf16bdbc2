"""Words on a face that something drawn later hides, or that are white on bare paper."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cardwright.core.units import INCH
from cardwright.press.extents import box_around, corners_of, moved, run_boxes
from cardwright.press.graphics.colors import BLACK
from cardwright.press.graphics.outlines import rings
from cardwright.press.graphics.paths import rectangle
from cardwright.press.marks import Face, Group, Mark, Matrix, Picture, Run, Shape, multiply, walk
from cardwright.press.text.arcs import frame_at
from cardwright.press.text.shaper import placed_glyphs, shaper_of

_SOLID = 0.6
"""What is more opaque than this hides a letter. Text that is fainter is decoration."""
_HEIGHTS = (0.15, 0.45)
"""In ems above the baseline, where a letter is looked at."""
_WHITE = (1, 1, 1, 1)
_DPI = 100
_MOST_MASKS = 64

_Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class _Leaf(NamedTuple):
    mark: Shape | Picture | Run
    matrix: Matrix | None
    groups: tuple[Group, ...]
    """Those that it is in, the outermost first."""
    bounds: _Bounds


class CoveredWords:
    """Looks at one face after another. Cards that share a frame or a badge have it drawn only once."""

    def __init__(self) -> None:
        self._masks: dict[str, list[list[bool]]] = {}

    def on(self, face: Face) -> list[str]:
        """The words of which a letter is hidden, in the order in which they are drawn."""
        words, runs = [], list[tuple[_Leaf, list[_Leaf]]]()
        _note(face.marks, None, (), runs)
        for leaf, later in runs:
            if later and isinstance(leaf.mark, Run):
                words += self._hidden(face, leaf.mark, leaf.matrix, later)
        return words

    def _hidden(self, face: Face, run: Run, matrix: Matrix | None, later: list[_Leaf]) -> list[str]:
        # The same words again are an effect, such as a shadow.
        boxes = [leaf.bounds for leaf in later if isinstance(leaf.mark, Run) and leaf.mark.text != run.text]
        covers = [leaf for leaf in later if not isinstance(leaf.mark, Run)]
        mask = self._mask(face, covers) if covers else []

        def is_hidden(point: complex) -> bool:
            row, column = int(point.imag * _DPI / INCH), int(point.real * _DPI / INCH)
            if 0 <= row < len(mask) and 0 <= column < len(mask[0]) and mask[row][column]:
                return True
            return any(a < point.real < c and b < point.imag < d for a, b, c, d in boxes)

        shaper, words = shaper_of(run), [("", False)]
        for glyph, along in placed_glyphs(run, shaper):
            if glyph.text.isspace():
                words.append(("", False))
                continue
            x = run.x + along + glyph.advance * run.size / 2
            frame = frame_at(x, run.y, run.size, run.centre)
            points = (moved(moved(-1j * height * run.size, frame), matrix) for height in _HEIGHTS)
            text, hidden = words[-1]
            text = glyph.text + text if run.style.right_to_left else text + glyph.text
            words[-1] = text, hidden or any(map(is_hidden, points))
        return [text for text, hidden in words if hidden]

    def _mask(self, face: Face, covers: list[_Leaf]) -> list[list[bool]]:
        """Where `covers` are solid. The renderer says so, since a frame's picture is clear in the middle."""
        marks: list[Mark] = []
        for leaf in covers:
            mark: Mark = leaf.mark
            for group in reversed(leaf.groups):
                mark = replace(group, marks=(mark,))
            marks.append(mark)
        on_white = Face(face.size, "rectangle", tuple(marks))
        if on_white.key not in self._masks:
            from cardwright.press.pdf.raster import Frame, rasters

            ground = Shape(rectangle((-1, -1, face.size.width + 2, face.size.height + 2)), BLACK)
            light, dark = rasters([on_white, replace(on_white, marks=(ground, *marks))], Frame(_DPI))
            if len(self._masks) > _MOST_MASKS:
                self._masks.clear()
            shows = (light.astype(int) - dark).max(axis=2)
            self._masks[on_white.key] = (shows < 255 * (1 - _SOLID)).tolist()
        return self._masks[on_white.key]


def white_on_white(face: Face) -> str:
    """The first words, if they are white and nothing has been drawn that they could stand out from."""
    for mark, _ in walk(face.marks):
        if isinstance(mark, Run):
            return (
                mark.text.strip() if mark.color == _WHITE and not (mark.outline or mark.style.colored) else ""
            )
        if not isinstance(mark, Shape) or mark.stroke or mark.fill not in (None, _WHITE):
            break
    return ""


def _note(
    marks: tuple[Mark, ...],
    matrix: Matrix | None,
    groups: tuple[Group, ...],
    runs: list[tuple[_Leaf, list[_Leaf]]],
) -> None:
    """Add to `runs` each line that is meant to be read, with all that is later drawn across its box."""
    for mark in marks:
        if isinstance(mark, Group):
            if mark.opacity > _SOLID:
                both = multiply(mark.matrix, matrix) if mark.matrix and matrix else mark.matrix or matrix
                _note(mark.marks, both, (*groups, mark), runs)
            continue
        if isinstance(mark, Run) and mark.color[3] > _SOLID and not mark.text.isspace():
            leaf = _Leaf(mark, matrix, groups, _run_bounds(mark, matrix))
        elif runs and isinstance(mark, (Picture, Shape)) and _can_hide(mark):
            leaf = _Leaf(mark, matrix, groups, _bounds(mark, matrix, groups))
        else:
            continue
        left, top, right, bottom = leaf.bounds
        for run, later in runs:
            a, b, c, d = run.bounds
            if top < d and b < bottom and left < c and a < right:
                later.append(leaf)
        if isinstance(mark, Run):
            runs.append((leaf, []))


def _can_hide(mark: Picture | Shape) -> bool:
    return isinstance(mark, Picture) or bool(mark.fill) or mark.line > 2


def _run_bounds(run: Run, matrix: Matrix | None) -> _Bounds:
    if not matrix and not run.centre:
        return run.x, run.y - (_HEIGHTS[1] + 0.1) * run.size, run.x + run.width, run.y - 0.1 * run.size
    return _around([corner for box in run_boxes(run, matrix) for corner in corners_of(box)])


def _bounds(mark: Shape | Picture, matrix: Matrix | None, groups: tuple[Group, ...]) -> _Bounds:
    if isinstance(mark, Picture):
        left, top, width, height = mark.box
        right, bottom = left + width, top + height
    else:
        edge = mark.line / 2 if mark.stroke else 0.0
        left, top, right, bottom = _path_bounds(mark.path)
        left, top, right, bottom = left - edge, top - edge, right + edge, bottom + edge
    if groups and groups[-1].clip:
        a, b, c, d = _path_bounds(groups[-1].clip)
        left, top, right, bottom = max(left, a), max(top, b), min(right, c), min(bottom, d)
    if not matrix:
        return left, top, right, bottom
    return _around([moved(complex(x, y), matrix) for x in (left, right) for y in (top, bottom)])


@lru_cache(maxsize=1024)
def _path_bounds(path: str) -> _Bounds:
    return _around([point for ring in rings(path) for point in ring])


def _around(points: list[complex]) -> _Bounds:
    left, top, width, height = box_around(points)
    return left, top, left + width, top + height
