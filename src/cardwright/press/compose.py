"""Cards to faces."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cardwright.core.messages import quote
from cardwright.core.problems import CardwrightError, Place, Problem, Problems, fault
from cardwright.core.units import Size
from cardwright.expressions import markup
from cardwright.expressions.compiler import Scope
from cardwright.expressions.functions import for_one_card
from cardwright.game.model import Card, Deck, Game
from cardwright.game.scopes import Record
from cardwright.press.continued import pieces_for
from cardwright.press.deck_shapes import deck_shape
from cardwright.press.design import Design
from cardwright.press.draft_marks import faults_by_row, mark_for
from cardwright.press.graphics.art import SUFFIXES
from cardwright.press.graphics.outlines import PLAIN_SHAPES, seen_from_behind
from cardwright.press.graphics.picture_fit import MOST_CROPPED, cropped_share, fits_better_turned
from cardwright.press.layout.card_names import CardNames
from cardwright.press.layout.resources import Look, Resources
from cardwright.press.marks import Face, Piece, turned_face
from cardwright.press.side_cells import SideCells

__all__ = ["Composer", "Look", "compose", "compose_layout"]

_PLAIN = Look()
_DEEPEST_FIGURE = 4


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


class _Watched(dict[str, Any]):
    """A card's names, noting which were looked at."""

    def __init__(self, names: Record) -> None:
        self.names, self.read = names, set[str]()

    def __missing__(self, name: str) -> Any:
        self.read.add(name)
        value = self[name] = self.names[name]
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def inside(self, outer: Scope) -> Scope:
        scope = outer.child(self)
        scope.keys = self.names.keys()
        return scope


class Composer:
    """Composes the cards of one game, sharing its layouts, fonts and art between them."""

    def __init__(self, game: Game, problems: Problems, look: Look = _PLAIN) -> None:
        self.game, self.resources = game, Resources(game, problems, look)
        self._designs: dict[object, Design] = {}
        self._common: dict[object, Face] = {}
        self._shapes: dict[tuple[str, str], str] = {}
        self._root, self._sides = self.resources.names.scopes.root, SideCells(self.resources.names)
        self._row_faults = faults_by_row(game)
        self._figures: dict[tuple[Card, str], Face] = {}
        self._open: set[tuple[Card, str]] = set()

    def design(self, named: str, size: Size, shape: str, at: Place, deck: Deck | None = None) -> Design:
        key = named, size, shape, deck and deck.name
        if key not in self._designs:
            self._designs[key] = Design(self.resources, named, size, shape, at, deck)
        return self._designs[key]

    def pieces(self, card: Card) -> list[Piece]:
        """One piece, or one for each copy if a layout shows its number. Text that runs on adds more."""
        with self.resources.names.of_card(card) as names:
            return self._pieces(card, names)

    def _pieces(self, card: Card, names: CardNames) -> list[Piece]:
        pieces: dict[object, Piece] = {}
        own_back = bool(self.game.decks[card.deck].back or card.fields.get("back"))
        for copy in range(1, card.count + 1):
            with for_one_card():
                front, front_is_numbered = self._side(names, "front", copy)
                back, back_is_numbered = self._side(names, "back", copy)
            front = self._marked(front, card)
            if not front_is_numbered and not back_is_numbered:
                return pieces_for(Piece(card, front, back, card.count, own_back))
            for piece in pieces_for(Piece(card, front, back, 0, own_back)):
                same = pieces.get(key := (piece.front.key, piece.back.key), piece)
                pieces[key] = replace(same, count=same.count + 1)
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

    def _side(self, names: CardNames, side: str, copy: int) -> tuple[Face, bool]:
        """The face, and whether it asked for the copy's number."""
        card, deck, cell = names.card, names.deck, self._sides.of(names.card, side)
        named, picture = getattr(deck, side), cell.picture
        if cell.row:
            return self._row_face(cell.row, deck, card.place(side)), False
        if named and named.lower().endswith(SUFFIXES):
            picture, named = picture or ("" if cell.words else named), None
        if picture and not self._prints_in_its_place(names, side, picture):
            return self._picture(names, side, picture), False
        design = self._design(named or _default_layout(deck, self._shape(deck, side), side), deck, side)
        if not cell.words and (face := self._common.get((design, side))):
            return face, False
        if not cell.words or named:
            asked, watched = [], _Watched(names.fields)

            def number() -> int:
                asked.append(copy)
                return copy

            # A column of the designer's own keeps its name.
            ours = {
                key: value for key, value in {"copy": number, "side": side}.items() if key not in names.names
            }
            is_front = side == "front" and not self._open
            face = design.draw(
                watched.inside(self._root), Record(ours), card, self._figure, is_front=is_front
            )
            # Most backs never look at their card, and are drawn once for the whole deck.
            if not watched.read and not asked:
                self._common[design, side] = face
            if not cell.words or side in watched.read:
                return face, bool(asked)
        heading, words = markup.split_heading(names.printed(side))
        values = {"heading": heading, "words": words, "pile": cell.shared, "side": side}
        return self._design("words", deck, side).draw(self._root.child(names.fields), values, card), False

    def _design(self, named: str, deck: Deck, side: str, size: Size | None = None) -> Design:
        at = deck.spec.place(side)
        design = self.design(named, size or deck.size, shape := self._shape(deck, side), at, deck)
        if design.ready is None and self.resources.look.draft:
            return self.design(_default_layout(deck, shape, side), deck.size, shape, at, deck)
        return design

    def _prints_in_its_place(self, names: CardNames, side: str, file: str) -> bool:
        """In a draft, a card whose finished front is missing prints its words, and can still be played."""
        card = names.card
        if not self.resources.look.draft or side != "front" or (card.nameless and "text" not in card.fields):
            return False
        try:
            self.resources.art_files.find(file, self.resources.names.bases(names.deck), card.place(side))
        except CardwrightError as error:
            self.resources.report(error, card)
            self.resources.faults.setdefault(card, []).append(replace(error.problems[0], code="front"))
            return True
        return False

    def _picture(self, names: CardNames, side: str, file: str) -> Face:
        """A finished picture, turned if it lies the other way."""
        card, deck, art = names.card, names.deck, None
        design = self._design("picture", deck, side)
        with suppress(CardwrightError):
            art = self.resources.art_files.find(file, design.bases, card.place(side))
        if turned := art and design.shape == "rectangle" and fits_better_turned(art, deck.size):
            design = self._design("picture", deck, side, deck.size.turned())
        face = design.draw(self._root.child(names.fields), {"file": file}, card, finished=art)
        if art and (lost := cropped_share(art, design.size)) > MOST_CROPPED:
            message = (
                f"{quote(art.file.name)} has another shape than the card, so {lost:.0%} of it is cut off. "
                "Give the deck a `size` of that shape, or put the picture in the `art` column."
            )
            at = card.place(side) if side in card.fields else deck.spec.place(side)
            self.resources.warn_once((art.file, "cropped"), Problem(at, "warning", "cropped", message))
        return turned_face(face, side) if turned else face

    def _row_face(self, row: Card, deck: Deck, at: Place) -> Face:
        """Another row's front, as the back of a card of `deck`."""
        face = self._figure(row, "front", at)
        if face.size == deck.size.turned() != deck.size:
            face = turned_face(face, "back")
        if face.size != deck.size:
            message = f"{quote(row.name)} is of another size, so it cannot be this card's back. Change one."
            self.resources.report(fault(at, "bad-value", message))
            return Face(deck.size, self._shape(deck, "back"), ())
        return replace(face, shape=self._shape(deck, "back"))

    def _figure(self, row: Card | str, side: str, at: Place) -> Face:
        card = self.resources.names.card(row, at) if isinstance(row, str) else row
        if (card, side) in self._open or len(self._open) >= _DEEPEST_FIGURE:
            message = (
                f"the {side} of {quote(card.name)} shows itself, or a card that does. Show another side."
            )
            raise fault(at, "layout", message)
        if (card, side) not in self._figures:
            self._open.add((card, side))
            try:
                face = self._side(self.resources.names.of_card(card), side, 1)[0]
                self._figures[card, side] = self._marked(face, card)
            finally:
                self._open.remove((card, side))
        return self._figures[card, side]

    def _marked(self, face: Face, card: Card) -> Face:
        """The face with a draft's mark, if its card has errors."""
        faults = [*self._row_faults.get(card.at, ()), *self.resources.faults.get(card, ())]
        if not faults or not (words := mark_for(card, faults)):
            return face
        design = self.design("draft-mark", face.size, face.shape, card.at, self.game.decks[card.deck])
        return replace(face, marks=face.marks + design.draw(self._root, {"faults": words}).marks)


def _default_layout(deck: Deck, shape: str, side: str) -> str:
    if deck.shape.lower().startswith("tab-"):
        return "divider"
    if side == "back":
        return "back" if shape in PLAIN_SHAPES else "token"
    return "classic" if shape == "rectangle" else "token"
