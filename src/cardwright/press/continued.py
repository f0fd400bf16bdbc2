"""The pieces of a card whose text runs on to its back, or to further cards."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import zip_longest

from cardwright.press.marks import Face, Piece


@dataclass(frozen=True, eq=False)
class ContinuedFace(Face):
    """A front whose text goes on."""

    rest: tuple[Face, ...] = ()
    on_back: bool = False
    """Whether the rest takes the backs as well as the fronts."""


def pieces_for(piece: Piece) -> list[Piece]:
    """The piece, and those that its text runs on to. A back that is not needed for text stays as it is."""
    front = piece.front
    if not isinstance(front, ContinuedFace):
        return [piece]
    faces = [front, *front.rest]
    pairs = zip_longest(faces[::2], faces[1::2]) if front.on_back else zip_longest(faces, ())
    return [
        replace(piece, front=face, back=replace(back, shape=piece.back.shape), own_back=True)
        if back
        else replace(piece, front=face)
        for face, back in pairs
    ]


def needs_its_back(piece: Piece) -> bool:
    """Whether some of the card's text is lost if its back is not printed."""
    return isinstance(piece.front, ContinuedFace) and piece.front.on_back
