"""Trying a card with another number, as in `Wrench.atk=3`, without touching its file."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cardwright.bots.card_numbers import numbers_of
from cardwright.core import limits
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import NOWHERE, CardwrightError, Problems, wrong_call
from cardwright.core.values import as_number
from cardwright.core.words import NameIndex
from cardwright.engine.ruleset import Ruleset
from cardwright.expressions.functions import ExpressionError
from cardwright.game.declarations import value_schema
from cardwright.game.edition import edition_of
from cardwright.game.effects import check_references
from cardwright.game.model import Card, Deck, Effect, Game
from cardwright.game.schema.checker import Checker
from cardwright.game.scopes import Scopes
from cardwright.referee.language import vocabulary_of

_COUNT = {"type": "integer", "minimum": 0, "maximum": limits.COPIES}


def is_card_edit(game: Game, key: str) -> bool:
    return "." in key and key not in game.settings


def edited(ruleset: Ruleset, edits: Mapping[str, str]) -> Game:
    """The game with each `CARD.NAME` set: its count, an effect (which it may gain) or a number field."""
    game, cards = ruleset.game, dict[Card, Card]()
    spare = {deck.name: _spare_cards(game, deck) for deck in game.decks.values()}
    unboxed = [card for held in spare.values() for card in held]
    by_name = NameIndex((key, c) for c in unboxed for key in (f"{c.deck}/{c.id}", c.id, c.name, *c.aliases))
    for key, typed in edits.items():
        name, _, part = key.rpartition(".")
        card = game.find(name) or vocabulary_of(ruleset).cards.get(name) or by_name.get(name)
        if card is None:
            hint = suggest(name, (card.name for card in (*game.cards, *unboxed)))
            raise wrong_call(f"there is no card {quote(name)}. {hint}")
        cards[card] = _edited(game, cards.get(card, card), part, typed)
    for old, new in cards.items():
        if not new.count and not old.count and (new.effects, new.fields) != (old.effects, old.fields):
            raise wrong_call(f"{old} has a count of 0, so it is never played. Set its count too.")
    decks = {name: _deck_with(deck, spare[name], cards) for name, deck in game.decks.items()}
    game = replace(game, decks=decks)
    if game.copies > limits.COPIES:
        raise wrong_call(f"the game would be past the limit of {limits.COPIES:,} copies.")
    check_references(game, problems := Problems())
    _refuse_if(problems)
    return replace(game, edition=edition_of(game))


def blanked(game: Game, card: Card, price: str) -> Game:
    """The game in which a card has no effect, and no number but its price."""
    zeroed = (name for name in numbers_of(card) if name != price and name in card.fields)
    fields = {**card.fields, **{name: "0" if isinstance(card.fields[name], str) else 0 for name in zeroed}}
    blank = replace(card, fields=fields, effects=tuple(one for one in card.effects if one.name == price))
    return replace(
        game, decks={name: _deck_with(deck, [], {card: blank}) for name, deck in game.decks.items()}
    )


def _spare_cards(game: Game, deck: Deck) -> list[Card]:
    """The cards with a count of 0 that would be in this deck if they had copies."""
    if "where" not in deck.spec or not deck.spare:
        return list(deck.spare)
    try:
        scopes = Scopes(replace(game, decks={deck.name: replace(deck, cards=deck.spare)}))
        return scopes.where(deck.spec["where"])
    except ExpressionError:
        return []


def _deck_with(deck: Deck, spare: list[Card], edits: Mapping[Card, Card]) -> Deck:
    """The deck as it would be read if the edits were in its list."""
    cards = list(deck.cards)
    for card in (card for card in spare if card in edits):
        later = (n for n, other in enumerate(cards) if _position(other) > _position(card))
        cards.insert(next(later, len(cards)), card)
    boxed = [new for old in cards if (new := edits.get(old, old)).count]
    return replace(
        deck,
        cards=tuple(c if c.number == n else replace(c, number=n) for n, c in enumerate(boxed, 1)),
        spare=tuple(new for old in (*deck.spare, *deck.cards) if not (new := edits.get(old, old)).count),
    )


def _position(card: Card) -> tuple[str, int, int]:
    return str(card.at.file), card.at.line, card.at.column


def _edited(game: Game, card: Card, part: str, typed: str) -> Card:
    numbers = [field for field, value in card.fields.items() if as_number(value) is not None]
    known = ["count", *game.effects, *numbers]
    name = NameIndex((name, name) for name in known).get(part)
    if name is None:
        raise wrong_call(f"{card} has no {quote(part)} to change. {suggest(part, known)}")
    subject = f"the {name} of {card}"
    if name == "count":
        count = _value(_COUNT, typed, subject)
        return replace(card, count=count, fields={**card.fields, "count": count})
    if name not in game.effects:
        number = _value({"type": "number"}, typed, subject)
        # A field with no declared type is text, and the rules expect it so.
        value = str(number) if isinstance(card.fields[name], str) else number
        return replace(card, fields={**card.fields, name: value})
    value = _value(value_schema(game.effects[name]), typed, subject)
    if sum(effect.name == name for effect in card.effects) > 1:
        message = f"{card} has `{name}` more than once. Edit a copy of the game, and compare with --against."
        raise wrong_call(message)
    effects = [replace(effect, value=value) if effect.name == name else effect for effect in card.effects]
    effects += [] if card.has(name) else [Effect(name, value)]
    return replace(card, effects=tuple(effect for effect in effects if effect.value is not False))


def _value(schema: dict[str, Any], typed: str, subject: str) -> Any:
    problems = Problems()
    value, _ = Checker(schema).conform(typed, NOWHERE, problems, subject)
    _refuse_if(problems)
    return value


def _refuse_if(problems: Problems) -> None:
    if problems.failed:
        raise CardwrightError(replace(problem, unreadable=True) for problem in problems)
