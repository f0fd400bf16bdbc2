"""What a layout's expressions can see, beyond the game and the card."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from typing import Any

from cardwright.core.problems import Place, Problems, fault
from cardwright.core.units import MM, Size
from cardwright.core.values import as_number, identifier, show
from cardwright.expressions.functions import ExpressionError, number_of
from cardwright.game.model import Card, Deck, Game
from cardwright.game.scopes import Record, Scopes
from cardwright.game.translation import translated
from cardwright.importers.columns import STANDARD_FIELDS
from cardwright.press.art_files import ArtFiles
from cardwright.press.graphics.colors import assign_colors, lightness, mix, parse_color, to_hex
from cardwright.press.graphics.outlines import PLAIN_SHAPES, largest_box
from cardwright.press.marks import Color

_FILE_NAME = re.compile(r"^[^{]*\.(png|jpe?g|webp|svg)(#\S*)?$", re.IGNORECASE)
_NOT_WORDS = ("id", "art", "front", "back")
_LONGEST_FIGURE = 6
_LONGEST_TAG = 18


class LayoutScope:
    def __init__(self, game: Game, art_files: ArtFiles, low_ink: bool, problems: Problems) -> None:
        self.game, self.art_files, self.problems = game, art_files, problems
        self.scopes = Scopes(game)
        self._colors: dict[str, dict[str, str]] = {}
        self._shared = {
            "game": self.scopes.root.get("game"),
            "low_ink": low_ink,
            "t()": lambda words: translated(game, show(words), problems),
            "mix()": lambda a, b, share=0.5: to_hex(mix(self._color(a), self._color(b), number_of(share))),
            "fade()": lambda color, opacity: to_hex(
                (*self._color(color)[:3], min(1, abs(number_of(opacity))))
            ),
            "ink_on()": lambda color: "ink" if lightness(self._color(color)) > 0.58 else "white",
        }

    def _color(self, value: Any) -> Color:
        try:
            return parse_color(show(value), self.game.colors)
        except ValueError as error:
            raise ExpressionError(str(error)) from None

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
            "face": {**face, "deck": deck.title if deck and len(self.game.decks) > 1 else None},
            "grouping": _grouping(deck) if deck else "type",
            "exists()": lambda name: bool(
                name and self.art_files.locate(show(name), bases, Place(self.game.source))
            ),
        }

    def of_card(self, card: Card) -> dict[str, Any]:
        """The card's names for a Record, with its cells as printed: fields, icons and emphasis filled in."""
        names = self.scopes.names_of(card)
        fields = Record(names)
        for key, value in card.fields.items():
            if isinstance(value, str) and key not in _NOT_WORDS and not _FILE_NAME.search(value):
                # A name may break over lines, but is otherwise just as typed.
                text = value.replace("\\n", "\n") if key == "name" else partial(self._printed, card, key)
                names[key] = names[identifier(key)] = text
        names.update(dict.fromkeys(self.game.decks[card.deck].hidden.intersection(STANDARD_FIELDS)))
        names["card"] = fields if "card" not in card.fields else names["card"]
        names["color_of()"] = partial(self._color_of, card)
        names["details"] = partial(self._details, card, Record(dict(names)))
        if "rules" not in card.fields:
            names["rules"] = partial(self._rules, card, fields)
        return names

    def _printed(self, card: Card, key: str) -> str:
        try:
            return self.scopes.text(card.fields[key], self.scopes.of(card))
        except ExpressionError as error:
            advice = "To print braces, write {{ and }}."
            raise fault(card.place(key), "expression", f'"{key}" of {card.name}: {error} {advice}') from None

    def _rules(self, card: Card, fields: Record) -> str:
        lines = []
        for effect in card.effects:
            try:
                lines.append(self.scopes.phrase(card, effect))
            except ExpressionError as error:
                raise fault(
                    self.game.effects[effect.name].spec.place("phrase"), "expression", str(error)
                ) from None
        lines.append(show(fields["text"]))
        return "\n".join(line for line in lines if line)

    def _details(self, card: Card, fields: Record) -> list[dict[str, Any]]:
        """The columns that a built-in layout shows as labelled values."""
        shown = _other_columns(self.game.decks[card.deck])
        pairs = [(key, show(fields[key]).strip()) for key in shown if key in card.fields]
        return [
            {
                "label": translated(self.game, key, self.problems),
                "value": value,
                "figure": as_number(value) is not None and len(value) <= _LONGEST_FIGURE,
                "note": len(value) > _LONGEST_TAG,
            }
            for key, value in pairs
            if value
        ]

    def _color_of(self, card: Card, key: Any) -> str:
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


def _other_columns(deck: Deck) -> list[str]:
    return [key for key in deck.columns if key not in STANDARD_FIELDS and key not in deck.hidden]


def _grouping(deck: Deck) -> str:
    """The column that sorts the cards into a few kinds: `type`, or else the first that looks like it."""
    for key in () if "type" in deck.columns else _other_columns(deck):
        values = {show(card.fields.get(key)) for card in deck.cards}
        if 2 <= len(values) <= min(8, len(deck.cards) / 3) and all(
            v and as_number(v) is None for v in values
        ):
            return key
    return "type"
