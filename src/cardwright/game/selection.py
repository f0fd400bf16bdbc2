"""Picking some of a game's cards, by name, deck or condition."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardwright.core.messages import quote, suggest
from cardwright.core.problems import NOWHERE, Problems, wrong_call
from cardwright.core.values import caseless
from cardwright.expressions.functions import ExpressionError, same
from cardwright.game.model import Card, Game
from cardwright.game.scopes import Scopes
from cardwright.game.where_hints import hint_for, known_values


@dataclass(frozen=True)
class Selection:
    """Which cards to print, list or count. Empty parts pick every card."""

    only: Sequence[str] = ()
    """Names or ids."""
    where: str | None = None
    decks: Sequence[str] = ()


def doubt_values(game: Game, condition: str | None, problems: Problems) -> None:
    """Warn of `type == "actoin"`, which is a sound condition that no card can meet."""
    for name, wanted in re.findall(r"""(\w+)\s*[=!]=\s*["'“‘]([^"”]+?)["'”’](?!\w)""", condition or ""):
        values = known_values(game, name)
        if values and not any(same(wanted, value) for value in values):
            case = "Letter case counts. " * any(value.casefold() == wanted.casefold() for value in values)
            message = f"no card has the {name} {quote(wanted)}. {case}{suggest(wanted, sorted(values))}"
            problems.warn(NOWHERE, "unknown-value", message)


def select(game: Game, selection: Selection | None) -> list[Card]:
    cards = list(game.cards)
    if selection is None:
        return cards
    for deck in selection.decks:
        if deck not in game.decks:
            raise wrong_call(f"there is no deck {quote(deck)}. {suggest(deck, game.decks)}")
    if selection.where:
        try:
            cards = Scopes(game).where(selection.where)
        except ExpressionError as error:
            raise wrong_call(f"--where: {hint_for(game, selection.where) or error}") from None
    known = {caseless(key) for card in game.cards for key in _keys(card)} if selection.only else set()
    for name in selection.only:
        if caseless(name) not in known:
            hint = suggest(name, dict.fromkeys(card.name for card in game.cards))
            raise wrong_call(f"there is no card {quote(name)}. {hint}")
    wanted = set(map(caseless, selection.only))
    return [
        card
        for card in cards
        if (not selection.decks or card.deck in selection.decks)
        and (not wanted or not wanted.isdisjoint(map(caseless, _keys(card))))
    ]


def _keys(card: Card) -> tuple[str, ...]:
    return card.name, card.id, card.full_id
