"""The cards' pictures on the table. A seat learns a picture's address only with its card."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from cardwright.core.problems import CardwrightError, Problems, carrying_on
from cardwright.core.units import INCH, Size
from cardwright.expressions import markup
from cardwright.expressions.functions import ExpressionError
from cardwright.game.model import Card, Game
from cardwright.game.scopes import Scopes
from cardwright.press.compose import Composer, Look
from cardwright.press.documents import CardFaces
from cardwright.press.documents.web.page import web_page
from cardwright.press.exports.encoding import encode
from cardwright.press.marks import Face, Piece
from cardwright.press.pdf.raster import Frame, rasters
from cardwright.web.labels import labelled
from cardwright.web.preview.proofs import Snapshot
from cardwright.web.preview.worker import Worker

_PIXELS_PER_INCH = 220
_PIXELS = (500, 2400)
"""The least and most along a picture's longer side. There is one size, which the browser scales."""
_MOST_KEPT = 600


class Faces:
    """The cards as they looked when a game began. Make it, and call `document`, on the worker's thread."""

    def __init__(self, view: Snapshot, look: Look) -> None:
        assert view.game
        self.game = view.game
        self.cards = labelled(self.game.cards)
        self.pieces = {label: [proof.piece for proof in own] for label, own in view.pieces.items()}
        # The preview may have been asked for only some of the cards.
        composer = Composer(self.game, problems := Problems(), look)
        for label in self.cards.keys() - view.cards.keys():
            with carrying_on(problems):
                self.pieces[label] = composer.pieces(self.cards[label])
        pieces = [piece for label in self.cards for piece in self.pieces.get(label, ())]
        self.backs = {
            name: _shared_back(p for p in pieces if p.card.deck == name) for name in self.game.decks
        }
        self.by_key = {face.key: face for piece in pieces for face in (piece.back, piece.front)}
        self.edition = self.game.edition, frozenset(self.by_key)
        """Equal while the cards look and play the same."""
        self._scopes, self._texts = Scopes(self.game), dict[Card, str]()
        self._figures, self._documents = CardFaces(self.game, look, pieces), dict[int, str]()

    def document(self, number: int) -> str:
        """The rulebook, or another of the game's documents, as a page that fits a phone."""
        if number not in self._documents:
            self._documents[number] = web_page(list(self.game.documents.values())[number], self._figures)
        return self._documents[number]

    def words(self, card: Card) -> str:
        if card not in self._texts:
            self._texts[card] = ""
            with suppress(ExpressionError):
                self._texts[card] = markup.plain(self._scopes.rules_text(card))
        return self._texts[card]


class Pictures:
    """Faces as pictures, drawn on the worker's thread. Those that were drawn last are kept."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._drawn: dict[str, bytes] = {}
        self._preparing: tuple[Faces, asyncio.Task[None]] | None = None

    async def of(self, face: Face) -> bytes:
        if (picture := self._drawn.get(face.key)) is None:
            picture = self._drawn[face.key] = await self._worker.call(lambda: _draw(face))
            if len(self._drawn) > _MOST_KEPT:
                del self._drawn[next(iter(self._drawn))]
        return picture

    def prepare(self, faces: Faces) -> None:
        """Draw a game's pictures before anyone asks, so that none is slow, or tells by being quick."""

        async def draw_all() -> None:
            for face in faces.by_key.values() if len(faces.by_key) <= _MOST_KEPT else ():
                with suppress(CardwrightError):
                    await self.of(face)

        if self._preparing and self._preparing[0] is not faces:
            self._preparing[1].cancel()
        if not self._preparing or self._preparing[0] is not faces:
            self._preparing = faces, asyncio.create_task(draw_all())


def _draw(face: Face) -> bytes:
    inches = max(face.size.width, face.size.height) / INCH
    dpi = min(max(_PIXELS_PER_INCH * inches, _PIXELS[0]), _PIXELS[1]) / inches
    (raster,) = rasters([face], Frame(dpi))
    return encode(raster, "webp", dpi)


def _shared_back(pieces: Iterable[Piece]) -> Face | None:
    """The back of a deck's hidden cards. One that is a card's own would give that card away."""
    pieces = list(pieces)
    faces = {piece.back.key: piece.back for piece in pieces}
    uses = Counter(piece.back.key for piece in pieces)
    return next((faces[key] for key, count in uses.most_common(1) if count > 1 or len(pieces) == 1), None)


class ShownFaces:
    """The faces that one scene shows, collected as it is made."""

    def __init__(self, faces: Faces, game: Game) -> None:
        """`game` is the one in play, whose cards are not translated as those of `faces` may be."""
        self._faces, self._labels = faces, _labels_of(game)
        self.json: dict[str, dict[str, Any]] = {}
        self.pictures: set[str] = set()

    def front(self, card: Card, copy: int = 0) -> str:
        """The name by which the scene calls this card's face. Copies differ only if their faces do."""
        faces, label = self._faces, self._labels[card]
        index, piece = _piece_of(faces.pieces.get(label, ()), copy)
        if (name := f"{label}/{index}") not in self.json:
            printed = faces.cards.get(label)
            title, text = (printed.name, faces.words(printed)) if printed else (card.name, "")
            self.json[name] = {**self._face(title, card.deck, piece.front if piece else None), "text": text}
            shared = faces.backs.get(card.deck)
            if piece and (shared is None or shared.key != piece.back.key):
                self.json[name]["reverse"] = self._face(f"The back of {title}", card.deck, piece.back)
        return name

    def back(self, deck: str | None) -> str:
        """The name of the face that a deck's hidden cards show; by default, the largest deck's."""
        decks = self._faces.game.decks
        deck = deck if deck and deck in decks else max(decks, key=lambda name: decks[name].copies)
        if (name := f"back of {deck}") not in self.json:
            self.json[name] = self._face("A hidden card", deck, self._faces.backs[deck])
        return name

    def _face(self, name: str, deck: str, face: Face | None) -> dict[str, Any]:
        if face is None:
            known = self._faces.game.decks.get(deck)
            size = known.size if known else Size(2.5 * INCH, 3.5 * INCH)
            return {"name": name, "size": [size.width, size.height], "shape": "rectangle", "picture": None}
        self.pictures.add(face.key)
        size, picture = face.size, f"pictures/{face.key}.webp"
        return {"name": name, "size": [size.width, size.height], "shape": face.shape, "picture": picture}


@lru_cache(maxsize=2)
def _labels_of(game: Game) -> Mapping[Card, str]:
    return {card: label for label, card in labelled(game.cards).items()}


def _piece_of(pieces: Sequence[Piece], copy: int) -> tuple[int, Piece | None]:
    for index, piece in enumerate(pieces):
        if (copy := copy - piece.count) < 0:
            return index, piece
    return 0, next(iter(pieces), None)
