"""One layout, made ready for faces of one size."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardwright.core.messages import quote
from cardwright.core.problems import CardwrightError, Place, Problem
from cardwright.core.units import SAFE_MARGIN, Size
from cardwright.expressions.compiler import Scope
from cardwright.game.model import Card, Deck
from cardwright.press.continued import ContinuedFace
from cardwright.press.extents import text_boxes
from cardwright.press.graphics.art import Art
from cardwright.press.graphics.outlines import PLAIN_SHAPES, card_outline, holds
from cardwright.press.graphics.rounded_corners import clean_corners
from cardwright.press.layout.drawing import Drawing
from cardwright.press.layout.furnishing import FindFace
from cardwright.press.layout.paint import Painter
from cardwright.press.layout.resolve import Item, Resolver
from cardwright.press.layout.resources import Resources
from cardwright.press.marks import Face, Mark, Picture, Shape, walk


class Design:
    """One layout, ready to draw faces of one size."""

    def __init__(
        self, resources: Resources, named: str, size: Size, shape: str, at: Place, deck: Deck | None
    ) -> None:
        self.resources, self.size, self.shape = resources, size, shape
        self.painter = Painter(size, shape, resources.game.colors, resources.look.low_ink)
        self.ready: tuple[Resolver, Item] | None = None
        folders = [*resources.names.bases(deck)]
        try:
            resolver = resources.resolver(named, size, at)
            folders.append(resolver.layout.file.parent)
            self.ready = resolver, resolver.face
        except CardwrightError as error:
            resources.report(error)
        self.bases: tuple[Path, ...] = tuple(dict.fromkeys(folders))
        self.names = resources.names.of_face(size, shape, self.bases, deck)

    def draw(
        self,
        scope: Scope,
        values: Mapping[str, Any],
        card: Card | None = None,
        figure: FindFace | None = None,
        finished: Art | None = None,
        is_front: bool = False,
    ) -> Face:
        """`figure` gives another card's face, and `finished` is a picture that fills this one.

        Only a card's own front may run on to further faces.
        """
        look, whole = self.resources.look, (0.0, 0.0, self.size.width, self.size.height)
        if self.ready is None:
            return self._face([], [], card)
        resolver, item = self.ready
        drawing = Drawing(self.resources, resolver, self.painter, self.bases, card, figure)
        drawn: list[list[Mark]] = [[]]
        on_back = False
        for node in drawing.nodes(item, scope.child(self.names).child(values)):
            if is_front:
                drawn, on_back = drawing.fronts(node, whole)
            else:
                drawn = [drawing.marks(node, whole, whole[2:])]
        if finished and self.shape == "rectangle" and not look.low_ink:
            placed = [mark.box for mark, _ in walk(tuple(drawn[0])) if isinstance(mark, Picture)]
            drawn[0] += clean_corners(finished, placed[-1]) if placed else []
        face, *rest = faces = [self._face(marks, drawing.art_dpi, card) for marks in drawn]
        for each in faces:
            drawing.check_covered(each)
        if not rest:
            return face
        return ContinuedFace(face.size, face.shape, face.marks, face.art_dpi, tuple(rest), on_back)

    def _face(self, marks: list[Mark], art_dpi: list[tuple[Path, float]], card: Card | None) -> Face:
        if self.resources.look.guides:
            whole = (0.0, 0.0, self.size.width, self.size.height)
            safe = (SAFE_MARGIN, SAFE_MARGIN, whole[2] - 2 * SAFE_MARGIN, whole[3] - 2 * SAFE_MARGIN)
            marks.append(Shape(card_outline(self.shape, whole), None, (0.9, 0, 0.4, 1), 1.0))
            marks.append(Shape(card_outline(self.shape, safe), None, (0, 0.7, 0.9, 1), 0.6, (2, 2)))
        face = Face(self.size, self.shape, tuple(marks), tuple(art_dpi))
        if card and self.shape not in PLAIN_SHAPES:
            self._check_cut(face, card)
        return face

    def _check_cut(self, face: Face, card: Card) -> None:
        if not all(holds(face.shape, face.size, box) for box in text_boxes(face)):
            message = (
                f"words on {quote(card.name)} lie outside its deck's outline, and would be cut off. "
                "Move them in the layout, or change the deck's `shape`."
            )
            self.resources.warn_once((self, "cut"), Problem(card.at, "warning", "cut-text", message))
