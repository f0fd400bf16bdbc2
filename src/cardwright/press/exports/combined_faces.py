"""Faces made of other faces: turned upright, or side by side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardwright.core.units import INCH, Size
from cardwright.press.graphics.outlines import seen_from_behind, turned
from cardwright.press.marks import Face, Group, Piece, turned_face

CORNER = INCH / 8
"""The radius of a bought card's corners."""


def upright(piece: Piece) -> Piece:
    """A landscape card as shops want it: the front turned clockwise, and the back the other way."""
    if not piece.front.size.landscape:
        return piece
    shape = turned(piece.front.shape)
    return replace(
        piece,
        front=replace(turned_face(piece.front, "front"), shape=shape),
        back=replace(turned_face(piece.back, "back"), shape=seen_from_behind(shape)),
    )


def grid(faces: Sequence[Face], columns: int, rows: int, cell: tuple[int, int], dpi: float) -> Face:
    """Faces in rows, with no gaps or bleed, each of them exactly `cell` pixels at `dpi`."""
    pixel = INCH / dpi
    width, height = cell[0] * pixel, cell[1] * pixel
    marks = []
    for slot, face in enumerate(faces):
        x, y = slot % columns * width, slot // columns * height
        placed = Group(face.marks, (width / face.size.width, 0, 0, height / face.size.height, x, y))
        # A clip takes in every pixel that it touches, so it stops just short of the neighbours'.
        inset = pixel / 20
        clip = f"{x + inset:.4f} {y + inset:.4f} {width - 2 * inset:.4f} {height - 2 * inset:.4f} re"
        marks.append(Group((placed,), clip=clip))
    return Face(Size(columns * width, rows * height), "rectangle", tuple(marks))
