"""What a layout's expressions can see, beyond the game and the card."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardwright.core.messages import quote
from cardwright.core.problems import CardwrightError, Place, Problems, fault
from cardwright.core.units import MM, Size
from cardwright.core.values import show, slug
from cardwright.expressions.functions import ExpressionError, number_of
from cardwright.expressions.tags import Known
from cardwright.game.model import Card, Deck
from cardwright.game.scopes import Record, Scopes
from cardwright.game.translation import translated
from cardwright.press.graphics.art import Art
from cardwright.press.graphics.colors import assign_colors, lightness, mix, parse_color, to_hex
from cardwright.press.graphics.icons import Icons
from cardwright.press.graphics.outlines import PLAIN_SHAPES, largest_box
from cardwright.press.layout.card_names import CardNames
from cardwright.press.layout.column_kinds import Columns, columns_of
from cardwright.press.marks import Color

_LONGEST_PATH = 300
_LONGEST_COLOR = 40


class LayoutScope:
    def __init__(
        self, icons: Icons, low_ink: bool, problems: Problems, report: Callable[[CardwrightError, Card], None]
    ) -> None:
        """`report` takes the errors in cells, after which a card is still drawn."""
        self.game = game = icons.game
        self.icons, self.art_files, self.problems, self.report = icons, icons.art_files, problems, report
        self.scopes = Scopes(game, Known(self.icon_named, self.is_color))
        self._columns: dict[str, Columns] = {}
        self._icon_names: dict[str, str | None] = {}
        self._bases: dict[str | None, tuple[Path, ...]] = {}
        self._pictures: dict[tuple[str, str], Path | None] = {}
        self._is_color: dict[str, bool] = {}
        self._colors: dict[str, dict[str, str]] = {}
        self._shared = {
            "game": self.scopes.root.get("game"),
            "low_ink": low_ink,
            "find()": self._find,
            "t()": lambda words: translated(game, show(words), problems),
            "mix()": lambda a, b, share=0.5: self._mixed(show(a), show(b), number_of(share)),
            "fade()": self._faded,
            "ink_on()": lambda color: "ink" if lightness(self._color(color)) > 0.58 else "white",
        }

    def _find(self, key: Any) -> Record:
        """As anywhere else, but with the card's cells as they are printed."""
        return key if isinstance(key, Record) else self.of_card(self.scopes.card(show(key))).fields

    def _color(self, value: Any) -> Color:
        try:
            return parse_color(show(value), self.game.colors)
        except ValueError as error:
            raise ExpressionError(str(error)) from None

    def _mixed(self, first: str, second: str, share: float) -> str:
        return to_hex(mix(self._color(first), self._color(second), share))

    def _faded(self, color: Any, opacity: Any) -> str:
        return to_hex((*self._color(color)[:3], min(1, abs(number_of(opacity)))))

    def of_face(
        self, size: Size, shape: str, bases: tuple[Path, ...], deck: Deck | None = None
    ) -> dict[str, Any]:
        face = {
            "width": size.width / MM,
            "height": size.height / MM,
            "landscape": size.landscape,
            "inside": None if shape in PLAIN_SHAPES else _inside(shape, size),
            "shape": deck.shape.lower() if deck and shape not in PLAIN_SHAPES else shape,
        }
        return {
            **self._shared,
            "face": {
                **face,
                "has_texts": bool(deck and self.columns(deck).has_texts),
                "deck": deck.title if deck and len(self.game.decks) > 1 else None,
                "deck_color": self.color_of(deck.cards[0], "deck") if deck and deck.cards else "primary",
            },
            "grouping": self.columns(deck).grouping if deck else "type",
            "exists()": lambda name: bool(
                name and self.art_files.locate(show(name), bases, Place(self.game.source))
            ),
        }

    def card(self, key: str, at: Place) -> Card:
        """The card that a layout or a document asks to show. Raises CardwrightError."""
        try:
            return self.scopes.card(key)
        except ExpressionError as error:
            raise fault(at, "unknown-card", str(error)) from None

    def of_card(self, card: Card) -> CardNames:
        return CardNames(card, self, lambda error: self.report(error, card))

    def columns(self, deck: Deck) -> Columns:
        if deck.name not in self._columns:
            self._columns[deck.name] = columns_of(deck, self.is_color)
        return self._columns[deck.name]

    def bases(self, deck: Deck | None) -> tuple[Path, ...]:
        """Return the folders in which a deck's pictures are looked for first."""
        if (name := deck.name if deck else None) not in self._bases:
            root = self.game.folder.root
            self._bases[name] = tuple(dict.fromkeys([deck.folder if deck else root, root, root / "art"]))
        return self._bases[name]

    def picture(self, card: Card, key: str) -> Path | None:
        """Return the file that a cell names, if it names one."""
        written = show(card.fields.get(key))
        if len(written) > _LONGEST_PATH or "\n" in written:
            return None
        if (same := (written, card.deck)) not in self._pictures:
            self._pictures[same] = None
            with suppress(CardwrightError):  # It is reported when the picture is drawn.
                bases = self.bases(self.game.decks[card.deck])
                self._pictures[same] = self.art_files.search(written, bases, card.place(key))
        return self._pictures[same]

    def art(self, card: Card) -> Art | None:
        """Return the picture that a card's `art` names, if it can be used."""
        try:
            return self.art_files.open(file, "", card.at) if (file := self.picture(card, "art")) else None
        except CardwrightError:
            return None

    def is_saved(self, card: Card, key: str) -> bool:
        """Return whether the picture at a cell's web address is in the game's folder, and warn if not."""
        if not (file := self.picture(card, key)):
            message = (
                f"on the card {quote(card.name)}, {quote(card.fields[key])} is a web address, so it is left "
                "out. Save the picture in the same folder as the cards, and write its file's name."
            )
            self.problems.warn(card.place(key), "web-art", message)
        return file is not None

    def icon_named(self, name: str) -> str | None:
        """Return the icon that a loosely written name stands for: the game's own, a picture, or a pack's."""
        if name not in self._icon_names:
            at, file = Place(self.game.source), None
            with suppress(CardwrightError):
                file = None if name in self.icons.named else self.art_files.search(name, self.icons.bases, at)
            own = [Path(os.path.relpath(file, self.game.folder.root)).as_posix()] if file else []
            # Font Awesome has an icon for each letter, which nobody means.
            spellings = [*own, *(s for s in (name, slug(name)) if len(s) > 1 or s in self.icons.named)]
            self._icon_names[name] = next((s for s in spellings if self.icons.has(s)), None)
        return self._icon_names[name]

    def is_color(self, text: str) -> bool:
        if text not in self._is_color:
            try:
                self._is_color[text] = len(text) < _LONGEST_COLOR and self._color(text)[3] > 0
            except ExpressionError:
                self._is_color[text] = False
        return self._is_color[text]

    def color_of(self, card: Card, key: Any) -> str:
        """A colour that stands for this card's value of a field, and differs from the other values'."""

        def value(card: Card) -> str:
            return card.deck if key == "deck" else show(card.fields.get(show(key)))

        if key not in self._colors:
            self._colors[key] = assign_colors(filter(None, map(value, self.game.cards)))
        return self.game.colors.get(value(card)) or self._colors[key].get(value(card), "primary")


def _inside(shape: str, size: Size) -> dict[str, str]:
    """The room for words in a piece with an outline of its own, in shares, which a layout does not scale."""
    x, y, width, height = largest_box(shape, size)
    margin = min(width, height) / 10
    x, y, width, height = x + margin, y + margin, width - 2 * margin, height - 2 * margin
    shares = {
        "x": x / size.width,
        "y": y / size.height,
        "width": width / size.width,
        "height": height / size.height,
    }
    return {key: f"{share:.1%}" for key, share in shares.items()}
