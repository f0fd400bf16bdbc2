"""What a layout's expressions can see of one card."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from cardwright.core.problems import CardwrightError, fault
from cardwright.core.values import as_number, identifier, show
from cardwright.expressions import markup
from cardwright.expressions.functions import ExpressionError, number_of
from cardwright.game.model import Card
from cardwright.game.scopes import Record
from cardwright.game.translation import translated
from cardwright.importers.columns import STANDARD_FIELDS
from cardwright.press.graphics.art_files import is_file_name, is_web_address
from cardwright.press.graphics.picture_fit import may_be_trimmed
from cardwright.press.layout.column_kinds import label_of
from cardwright.press.layout.sections import Section, sections_of

if TYPE_CHECKING:
    from cardwright.press.layout.scope import LayoutScope

_NOT_WORDS = ("id", "art", "front", "back")
_LONGEST_FIGURE = 6
_LONGEST_TAG = 18
_EMOJI = re.compile("[\u200d\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]{1,12}")


class CardNames:
    """A card's names for a Record, with its cells as printed: fields, icons and emphasis filled in."""

    def __init__(self, card: Card, scope: LayoutScope, report: Callable[[CardwrightError], None]) -> None:
        self.card, self.scope, self.report = card, scope, report
        self.deck = scope.game.decks[card.deck]
        self.names = names = scope.scopes.names_of(card)
        self.fields = Record(names)
        for key, value in card.fields.items():
            if isinstance(value, str) and key not in _NOT_WORDS and not is_file_name(value):
                names[key] = names[identifier(key)] = partial(self.printed, key)
        if is_web_address(show(card.fields.get("art"))):
            names["art"] = self._saved_art
        names.update(dict.fromkeys(self.deck.hidden.intersection(STANDARD_FIELDS)))
        names["card"] = self.fields if "card" not in card.fields else names["card"]
        self._cells = Record(dict(names))
        names["details"] = self._details
        if "rules" not in card.fields:
            names["rules"] = self._rules
        names["color_of()"] = partial(scope.color_of, card)
        names["own_color()"] = self._own_color
        names["art_fit()"] = self._art_fit
        names["symbol()"] = self._symbol
        names["sections()"] = lambda: self._sections

    def __enter__(self) -> CardNames:
        return self

    def __exit__(self, *error: object) -> None:
        """The names lead back to this object, so a large deck's would else wait for the collector."""
        self.names.clear()
        del self._cells

    def printed(self, key: str) -> str:
        """Return a cell as styled text. What is wrong in it is reported, and stays as it was typed."""
        typed, card = show(self.card.fields[key]), self.card
        if key == "name":
            return markup.printed(self.scope.scopes.title(typed), typed)

        def report(error: ExpressionError) -> None:
            message = f'"{key}" of {card.name}: {error} To print braces, write {{{{ and }}}}.'
            self.report(fault(card.place(key), "expression", message))

        try:
            return markup.printed(self.scope.scopes.cell(typed, card, report), typed)
        except ExpressionError as error:
            report(error)
            return typed

    def _saved_art(self) -> str | None:
        return self.card.fields["art"] if self.scope.is_saved(self.card, "art") else None

    def _rules(self) -> str:
        lines = []
        for effect in self.card.effects:
            try:
                lines.append(self.scope.scopes.phrase(self.card, effect))
            except ExpressionError as error:
                at = self.scope.game.effects[effect.name].spec.place("phrase")
                self.report(fault(at, "expression", str(error)))
        lines.append(show(self.fields["text"]))
        return "\n".join(line for line in lines if line)

    def _details(self) -> list[dict[str, Any]]:
        """The columns that are not standard, as labelled values."""
        shown = [key for key in self.scope.columns(self.deck).kinds if key in self.card.fields]
        return [
            {
                "label": translated(self.scope.game, key, self.scope.problems),
                "value": value,
                "figure": as_number(value) is not None and len(value) <= _LONGEST_FIGURE,
                "note": len(value) > _LONGEST_TAG,
            }
            for key in shown
            if (value := show(self._cells[key]).strip())
        ]

    @cached_property
    def _sections(self) -> list[Section]:
        columns = self.scope.columns(self.deck)
        kinds = columns.kinds
        if columns.icons and (drawn := self._symbol_column()):
            kinds = {key: kind for key, kind in kinds.items() if key != drawn}
        return sections_of(self.deck.columns, kinds, self._cell, self._label)

    def _cell(self, key: str) -> str:
        if key == "rules":
            return show(self.fields[key])
        value = self.card.fields.get(key)
        if isinstance(value, list) and key not in self.deck.hidden:
            items = [self.scope.scopes.cell(show(item), self.card, lambda error: None) for item in value]
            is_prose = len(items) > 1 and max(map(len, items)) > _LONGEST_TAG
            return "\n".join(f"• {item}" for item in items) if is_prose else ", ".join(items)
        return "" if value is None else show(self._cells[key])

    def _label(self, key: str) -> str:
        if (columns := self.scope.columns(self.deck)).kinds[key] == "figure" and key in columns.unlabelled:
            return ""
        words = translated(self.scope.game, key, self.scope.problems)
        return label_of(key) if words == key else words

    def _own_color(self) -> str:
        """The colour that a column of colours gives this card, if any."""
        color = show(self.card.fields.get(self.scope.columns(self.deck).color or "")).strip()
        return color if color and self.scope.is_color(color) else ""

    def _art_fit(self, window: Any) -> str:
        """`fill`, or `fit` for art that must be shown whole in a window of about these proportions."""
        art = self.scope.art(self.card)
        return "fit" if art and not may_be_trimmed(art, number_of(window)) else "fill"

    def _symbol(self) -> str:
        """The icon or emoji that the card has in place of a picture, as text."""
        key = self._symbol_column()
        return self._as_symbol(key) if key else ""

    def _symbol_column(self) -> str | None:
        keys = ("art",) if self.fields["art"] else self.scope.columns(self.deck).icons
        return next((key for key in keys if self._as_symbol(key)), None)

    def _as_symbol(self, key: str) -> str:
        name = show(self.card.fields.get(key)).strip()
        if _EMOJI.fullmatch(name):
            return name
        if not name or (key == "art" and (is_file_name(name) or self.scope.picture(self.card, "art"))):
            return ""
        return markup.icon(self.scope.icon_named(name.strip(":{}")) or "")
