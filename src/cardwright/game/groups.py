"""Cards grouped by a field or an expression."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from cardwright.core.values import show
from cardwright.expressions.compiler import evaluate
from cardwright.game.model import Card
from cardwright.game.scopes import Scopes
from cardwright.importers.headers import header_key


def values_of(scopes: Scopes, cards: Iterable[Card], by: str) -> dict[Card, list[Any]]:
    """Each card's values: none if it is empty, and several if it is a list. Raises ExpressionError."""
    columns = [column for deck in scopes.game.decks.values() for column in deck.columns]
    column = by if by in columns else next((c for c in columns if c.casefold() == by.casefold()), None)
    found = {}
    for card in cards:
        if (column or header_key(by)) == "effects":
            value: Any = [effect.name for effect in card.effects]
        elif column and column not in ("id", "count"):
            value = card.fields.get(column)
        elif by in scopes.of(card).names:
            value = scopes.of(card).get(by)
        else:
            value = evaluate(by, scopes.of(card))
        items = value if isinstance(value, list) else [value]
        plain = (item if isinstance(item, int | float) else show(item) for item in items)
        found[card] = list(dict.fromkeys(item for item in plain if item != ""))
    return found
