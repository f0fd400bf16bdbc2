"""A face with no transparency: one picture, and on it the text as opaque letters.

Nothing here knows what shadows, masks or blending do. The letters are lifted out and laid on top, and the
result is compared with the face itself. Letters that then look different, because something covers them or
they are not of one colour, stay in the picture.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from cardwright.core.units import INCH
from cardwright.press.extents import run_boxes
from cardwright.press.graphics.colors import BLACK, CLEAR
from cardwright.press.marks import Face, Group, Mark, Matrix, Run, walk
from cardwright.press.pdf.raster import Frame, Raster, rasters

_VISIBLE = 28
"""A pixel that is off by more than this, out of 255, is another colour to the eye."""
_STRAY_PIXELS = 3
_ROUNDS = 4

Area = tuple[slice, slice]
Lifted = Mapping[int, Run]
"""The runs to lay on top, as they are to be drawn, by their place among all of a face's runs."""


@dataclass(frozen=True)
class Flat:
    ground: Raster
    text: Face
    in_pixels: Sequence[str]
    """The words that had to stay in the picture."""


def flattened(face: Face, frame: Frame) -> Flat:
    runs = [(mark, matrix) for mark, matrix in walk(face.marks) if isinstance(mark, Run)]
    lifted = {n: _opaque(run) for n, (run, _) in enumerate(runs) if _is_liftable(run)}
    wanted = [n for n in lifted if lifted[n].color[3]]
    whole = np.zeros(0, np.uint8)
    for attempt in range(_ROUNDS + 1):
        lifted = lifted if attempt < _ROUNDS else {}
        under, text = _parted(face.marks, lifted, count())
        layers = [under, under + text, *([] if attempt else [face.marks])] if lifted else [under]
        ground, *drawn = rasters([Face(face.size, face.shape, marks) for marks in layers], frame)
        if not lifted:
            break
        whole = whole if attempt else drawn[1]
        areas = {n: _area(*runs[n], frame) for n in lifted}
        wrong = [n for n, area in areas.items() if _differ(drawn[0][area], whole[area])]
        if not wrong:
            break
        if attempt:
            lifted = {n: run for n, run in lifted.items() if n not in wrong}
            continue
        # Letters that show their ground through, or lie under a tint, may still look as if of one colour.
        black = {n: replace(lifted[n], color=BLACK, outline=None) for n in wrong if lifted[n].color[3]}
        (letters,) = rasters([Face(face.size, face.shape, _parted(face.marks, black, count())[1])], frame)
        for n in black:
            lifted[n] = _as_seen(lifted[n], whole[areas[n]], ground[areas[n]], letters[areas[n]])
        lifted = {n: run for n, run in lifted.items() if n in black or n not in wrong}
    return Flat(
        ground, Face(face.size, face.shape, text), [runs[n][0].text for n in wanted if n not in lifted]
    )


def _is_liftable(run: Run) -> bool:
    """Emoji have colours of their own, and a see-through outline is a shadow."""
    return not run.style.colored and bool(run.color[3] or run.outline) and (run.outline or BLACK)[3] == 1


def _opaque(run: Run) -> Run:
    return replace(run, color=(*run.color[:3], 1.0) if run.color[3] else CLEAR)


def _parted(
    marks: Sequence[Mark], lifted: Lifted, numbers: Iterator[int]
) -> tuple[tuple[Mark, ...], tuple[Mark, ...]]:
    """The marks without the lifted runs, and those runs in groups that only move and clip them."""
    under: list[Mark] = []
    text: list[Mark] = []
    for mark in marks:
        if isinstance(mark, Group):
            rest, own = _parted(mark.marks, lifted, numbers)
            under.append(replace(mark, marks=rest))
            text += [Group(own, mark.matrix, mark.clip)] if own else []
        elif isinstance(mark, Run) and (number := next(numbers)) in lifted:
            text.append(lifted[number])
        else:
            under.append(mark)
    return tuple(under), tuple(text)


def _area(run: Run, matrix: Matrix | None, frame: Frame) -> Area:
    """The rows and columns of pixels that a run's letters may touch, with their tails and outline."""
    boxes = run_boxes(run, matrix)
    spare = 0.25 * min(min(box[2:]) for box in boxes) + run.line

    def pixels(axis: int) -> slice:
        start, end = (
            min(box[axis] for box in boxes) - spare,
            max(box[axis] + box[axis + 2] for box in boxes) + spare,
        )
        return slice(*(max(round((edge + frame.bleed) * frame.dpi / INCH), 0) for edge in (start, end)))

    return pixels(1), pixels(0)


def _differ(one: Raster, other: Raster) -> bool:
    """Neighbouring pixels are averaged, since letters' edges are smoothed another way under an effect."""
    if min(one.shape[:2]) < 3:
        return False
    error = sliding_window_view(one.astype(np.int16) - other, (3, 3), axis=(0, 1)).mean((3, 4))
    return int((np.abs(error).max(2) > _VISIBLE).sum()) > _STRAY_PIXELS


def _as_seen(run: Run, whole: Raster, ground: Raster, letters: Raster) -> Run:
    """The run in the one colour that, on its ground, looks most like the whole face."""
    cover: NDArray[np.float64] = 1 - letters / 255
    if not (weight := (cover**2).sum((0, 1))).all():
        return run
    red, green, blue = np.clip(
        (cover * (whole - (1 - cover) * ground)).sum((0, 1)) / weight / 255, 0, 1
    ).round(3)
    return replace(run, color=(float(red), float(green), float(blue), 1.0))
