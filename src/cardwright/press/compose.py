"""Cards to faces."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardwright.core.problems import CardwrightError, Place, Problem, Problems, quote
from cardwright.core.units import SAFE_MARGIN, Size
from cardwright.expressions.compiler import Scope
from cardwright.game.model import Card, Deck, Game
from cardwright.game.scopes import Record
from cardwright.press.deck_shapes import deck_shape
from cardwright.press.graphics.art import SUFFIXES
from cardwright.press.graphics.outlines import PLAIN_SHAPES, card_outline, holds, seen_from_behind
from cardwright.press.layout.drawing import Drawing, Look, Resources, whole_face
from cardwright.press.layout.paint import Painter
from cardwright.press.layout.resolve import Item, Resolver
from cardwright.press.marks import Box, Face, Mark, Piece, Run, Shape, walk

__all__ = ["Composer", "Look", "compose", "compose_layout"]

_PLAIN = Look()


def compose(game: Game, cards: Iterable[Card], problems: Problems, look: Look = _PLAIN) -> list[Piece]:
    """Both faces of each card. What is wrong with them is noted in `problems`."""
    composer = Composer(game, problems, look)
    return [piece for card in cards for piece in composer.pieces(card)]


def compose_layout(
    game: Game,
    name: str,
    size: Size,
    problems: Problems,
    look: Look = _PLAIN,
    values: Mapping[str, Any] | None = None,
) -> Face:
    """A layout drawn with no card, such as the side of a box."""
    composer = Composer(game, problems, look)
    design = composer.design(name, size, "rectangle", Place(game.source))
    return design.draw(composer.resources.names.scopes.root, values or {})


class _Design:
    """One layout, ready to draw faces of one size."""

    def __init__(
        self, resources: Resources, named: str, size: Size, shape: str, at: Place, deck: Deck | None
    ) -> None:
        self.resources, self.size, self.shape = resources, size, shape
        self.ready: tuple[Resolver, Item] | None = None
        root = resources.game.folder.root
        folders = [deck.source.parent if deck else root, root, root / "art"]
        try:
            resolver = resources.resolver(named, size, at)
            folders.append(resolver.layout.file.parent)
            self.ready = resolver, resolver.prepare(whole_face(resolver.layout.spec))
        except CardwrightError as error:
            resources.report(error)
        self.bases: tuple[Path, ...] = tuple(dict.fromkeys(folders))
        self.names = resources.names.of_face(size, shape, self.bases, deck)

    def draw(self, scope: Scope, values: Mapping[str, Any], card: Card | None = None) -> Face:
        look, whole = self.resources.look, (0.0, 0.0, self.size.width, self.size.height)
        painter = Painter(self.size, self.shape, self.resources.game.colors, look.low_ink)
        marks: list[Mark] = []
        if self.ready:
            resolver, item = self.ready
            drawing = Drawing(self.resources, resolver, painter, self.bases, card)
            for node in drawing.nodes(item, scope.child(self.names).child(values)):
                marks += drawing.marks(node, whole, whole[2:])
        if look.guides:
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


class _Watched(Record):
    """A card's names, noting whether any was looked at."""

    read = False

    def __getitem__(self, name: str) -> Any:
        self.read = True
        return super().__getitem__(name)


class Composer:
    """Composes the cards of one game, sharing its layouts, fonts and art between them."""

    def __init__(self, game: Game, problems: Problems, look: Look = _PLAIN) -> None:
        self.game, self.resources = game, Resources(game, problems, look)
        self._designs: dict[object, _Design] = {}
        self._common: dict[object, Face] = {}
        self._shapes: dict[tuple[str, str], str] = {}

    def design(self, named: str, size: Size, shape: str, at: Place, deck: Deck | None = None) -> _Design:
        key = named, size, shape, deck and deck.name
        if key not in self._designs:
            self._designs[key] = _Design(self.resources, named, size, shape, at, deck)
        return self._designs[key]

    def pieces(self, card: Card) -> list[Piece]:
        """One piece, or one for each copy if a layout shows the copy's number."""
        names = self.resources.names.of_card(card)
        pieces: dict[object, Piece] = {}
        own_back = bool(self.game.decks[card.deck].back or card.fields.get("back"))
        for copy in range(1, card.count + 1):
            (front, a), (back, b) = (self._side(card, names, side, copy) for side in ("front", "back"))
            if not a and not b:
                return [Piece(card, front, back, card.count, own_back)]
            same = pieces.get((front.key, back.key), Piece(card, front, back, 0, own_back))
            pieces[front.key, back.key] = replace(same, count=same.count + 1)
        return list(pieces.values())

    def _shape(self, deck: Deck, side: str) -> str:
        if (deck.name, side) not in self._shapes:
            try:
                shape = deck_shape(deck, self.resources.art_files)
            except CardwrightError as error:
                self.resources.report(error)
                shape = "rectangle"
            self._shapes[deck.name, side] = seen_from_behind(shape) if side == "back" else shape
        return self._shapes[deck.name, side]

    def _side(self, card: Card, names: dict[str, Any], side: str, copy: int) -> tuple[Face, bool]:
        """The face, and whether it asked for the copy's number."""
        deck = self.game.decks[card.deck]
        named, picture, shape = getattr(deck, side), card.fields.get(side), self._shape(deck, side)
        if not picture and named and named.lower().endswith(SUFFIXES):
            picture = named
        if picture:
            named = "picture"
        elif not named:
            named = _default_layout(deck, shape, side)
        design = self.design(named, deck.size, shape, deck.spec.place(side), deck)
        if face := self._common.get((design, side, picture)):
            return face, False
        asked, watched = [], _Watched(names)

        def number() -> int:
            asked.append(copy)
            return copy

        # A column of the designer's own keeps its name.
        ours = {key: value for key, value in {"copy": number, "side": side}.items() if key not in watched}
        values = Record({**ours, "file": picture} if picture else ours)
        face = design.draw(self.resources.names.scopes.root.child(watched), values, card)
        # Most backs never look at their card, and are drawn once for the whole deck.
        if not watched.read and not asked and not picture:
            self._common[design, side, picture] = face
        return face, bool(asked)


def _default_layout(deck: Deck, shape: str, side: str) -> str:
    if deck.shape.lower().startswith("tab-"):
        return "divider"
    if side == "back":
        return "back" if shape in PLAIN_SHAPES else "token"
    return "classic" if shape == "rectangle" else "token"


def _text_boxes(marks: tuple[Mark, ...]) -> tuple[Box, ...]:
    boxes = []
    for mark, matrix in walk(marks):
        if isinstance(mark, Run) and mark.color[3] > 0:
            xs, ys = [mark.x, mark.x + mark.width], [mark.y - 0.72 * mark.size, mark.y + 0.1 * mark.size]
            if matrix:
                a, b, c, d, e, f = matrix
                corners = [(x, y) for x in xs for y in ys]
                xs, ys = [a * x + c * y + e for x, y in corners], [b * x + d * y + f for x, y in corners]
            boxes.append((min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))
    return tuple(boxes)
