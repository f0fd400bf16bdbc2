"""One layout, made ready for faces of one size."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from cardwright.core.problems import CardwrightError, Place, Problem, quote
from cardwright.core.units import SAFE_MARGIN, Size
from cardwright.expressions.compiler import Scope
from cardwright.game.model import Card, Deck
from cardwright.press.continued import ContinuedFace
from cardwright.press.graphics.art import Art
from cardwright.press.graphics.outlines import PLAIN_SHAPES, card_outline, holds
from cardwright.press.layout.drawing import Drawing, Resources, whole_face
from cardwright.press.layout.paint import Painter
from cardwright.press.layout.resolve import Item, Resolver
from cardwright.press.marks import Box, Face, Group, Mark, Picture, Run, Shape, walk
from cardwright.press.picture_fit import clean_corners
from cardwright.press.text.arcs import run_boxes


@lru_cache(maxsize=8)
def _whole_face(resolver: Resolver) -> Item:
    """Decks of one size share their layouts."""
    return resolver.prepare(whole_face(resolver.layout.spec))


class Design:
    """One layout, ready to draw faces of one size."""

    def __init__(
        self, resources: Resources, named: str, size: Size, shape: str, at: Place, deck: Deck | None
    ) -> None:
        self.resources, self.size, self.shape = resources, size, shape
        self.ready: tuple[Resolver, Item] | None = None
        folders = [*resources.names.bases(deck)]
        try:
            resolver = resources.resolver(named, size, at)
            folders.append(resolver.layout.file.parent)
            self.ready = resolver, _whole_face(resolver)
        except CardwrightError as error:
            resources.report(error)
        self.bases: tuple[Path, ...] = tuple(dict.fromkeys(folders))
        self.names = resources.names.of_face(size, shape, self.bases, deck)

    def draw(
        self,
        scope: Scope,
        values: Mapping[str, Any],
        card: Card | None = None,
        figure: Callable[[str, str, Place], Face] | None = None,
        finished: Art | None = None,
        is_front: bool = False,
    ) -> Face:
        """`figure` gives another card's face, and `finished` is a picture that fills this one.

        Only a card's own front may run on to further faces.
        """
        look, whole = self.resources.look, (0.0, 0.0, self.size.width, self.size.height)
        painter = Painter(self.size, self.shape, self.resources.game.colors, look.low_ink)
        if self.ready is None:
            return self._face([], painter, card)
        resolver, item = self.ready
        drawing = Drawing(self.resources, resolver, painter, self.bases, card, figure)
        drawn: list[list[Mark]] = [[]]
        on_back = False
        for node in drawing.nodes(item, scope.child(self.names).child(values)):
            drawn, on_back = (
                drawing.fronts(node, whole) if is_front else ([drawing.marks(node, whole, whole[2:])], False)
            )
        if finished and self.shape == "rectangle" and not look.low_ink:
            placed = [mark.box for mark, _ in walk(tuple(drawn[0])) if isinstance(mark, Picture)]
            drawn[0] += clean_corners(finished, placed[-1]) if placed else []
        face, *rest = faces = [self._face(marks, painter, card) for marks in drawn]
        for each in faces:
            drawing.check_covered(each)
        return (
            ContinuedFace(
                face.size, face.shape, face.marks, face.text_boxes, face.art_dpi, tuple(rest), on_back
            )
            if rest
            else face
        )

    def _face(self, marks: list[Mark], painter: Painter, card: Card | None) -> Face:
        if self.resources.look.guides:
            whole = (0.0, 0.0, self.size.width, self.size.height)
            safe = (SAFE_MARGIN, SAFE_MARGIN, whole[2] - 2 * SAFE_MARGIN, whole[3] - 2 * SAFE_MARGIN)
            marks.append(Shape(card_outline(self.shape, whole), None, (0.9, 0, 0.4, 1), 1.0))
            marks.append(Shape(card_outline(self.shape, safe), None, (0, 0.7, 0.9, 1), 0.6, (2, 2)))
        face = Face(self.size, self.shape, tuple(marks), _text_boxes(tuple(marks)), tuple(painter.art_dpi))
        if card and self.shape not in PLAIN_SHAPES:
            self._check_cut(face, card)
        return face

    def _check_cut(self, face: Face, card: Card) -> None:
        if not all(holds(face.shape, face.size, box) for box in face.text_boxes):
            message = (
                f"words on {quote(card.name)} lie outside its deck's outline, and would be cut off. "
                "Move them in the layout, or change the deck's `shape`."
            )
            self.resources.warn_once((self, "cut"), Problem(card.at, "warning", "cut-text", message))


def turned_face(face: Face, side: str) -> Face:
    """A back is turned the other way, so that a card which is flipped over still reads upright."""
    width, height = face.size.width, face.size.height
    marks = (Group(face.marks, (0, 1, -1, 0, height, 0) if side == "front" else (0, -1, 1, 0, 0, width)),)
    return replace(face, size=face.size.turned(), marks=marks, text_boxes=_text_boxes(marks))


def _text_boxes(marks: tuple[Mark, ...]) -> tuple[Box, ...]:
    runs = [(mark, matrix) for mark, matrix in walk(marks) if isinstance(mark, Run) and mark.color[3] > 0]
    return tuple(box for run, matrix in runs for box in run_boxes(run, matrix))
