"""The cards that every player is meant to need, and which number is a card's price."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cardwright.bots.card_numbers import key_of, numbers_of
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import refusal
from cardwright.core.words import fold
from cardwright.game.model import Card, Game
from cardwright.lab.balance.routes import Route, Routes

_PRICES = ("cost", "price", "mana", "coste", "costo", "precio", "kosten", "preis", "cout", "prix", "custo")
_BARGAIN = 2
"""A card that gives so many times as much for its price as any other of its kind is out of line."""


def price_name(game: Game) -> str:
    """The number that says what a card costs; empty if there is none."""
    if "price" in game.spec.get("balance", {}):
        return declared_numbers(game, "price")[0]
    names = list(dict.fromkeys(name for card in game.cards for name in numbers_of(card)))
    exact = (name for word in _PRICES for name in names if fold(name) == word)
    return next(exact, None) or next((name for name in names if fold(name).endswith(_PRICES[:2])), "")


def declared_numbers(game: Game, key: str) -> list[str]:
    """The columns and effects that game.yaml lists under that key of `balance`."""
    spec = game.spec["balance"]
    known = [*game.effects, *dict.fromkeys(name for card in game.cards for name in numbers_of(card))]
    names = [spec[key]] if isinstance(spec[key], str) else list(spec[key])
    for name in names:
        if name not in known:
            message = f"no card has a number or an effect called {quote(name)}. {suggest(name, known)}"
            raise refusal(spec.place(key), "balance", message)
    return names


def find_essentials(game: Game, routes: Routes) -> dict[str, str]:
    """The key of each, and why it is taken to be essential."""
    if "essential" in game.spec.get("balance", {}):
        return {key_of(card): "game.yaml says that it is essential" for card in _declared(game)}
    if not (price := price_name(game)) or not routes.verbs:
        return {}
    found = {
        key_of(card): f"it gives only {name}, in line with its {price}"
        for name, cards in _staples(game, price)
        if any(routes.by_card.get(key_of(card)) is Route.BOUGHT for card in cards)
        for card in cards
        if _is_in_line(card, cards, name, price)
    }
    # Where there is hardly anything else, these are the choices that the game is about.
    return found if len(game.cards) - len(found) > 1 else {}


def _declared(game: Game) -> Iterator[Card]:
    for name, at in game.spec["balance"]["essential"].located():
        cards = [card for card in game.cards if name in (card.name, card.id, card.type, card.deck)]
        if not cards and not any(name in (c.name, c.id) for deck in game.decks.values() for c in deck.spare):
            known = [word for card in game.cards for word in (card.name, card.type) if word]
            message = f"{quote(name)} is no card, type or deck. {suggest(name, known)}"
            raise refusal(at, "balance", message)
        yield from cards


def _staples(game: Game, price: str) -> Iterator[tuple[str, list[Card]]]:
    """Money and points: the cards of a type that all give just one and the same thing, more or less of it."""
    by_type, groups = defaultdict[str, int](int), defaultdict[tuple[str, str], list[Card]](list)
    for card in game.cards:
        by_type[card.type] += 1
        gives = [name for name, number in numbers_of(card).items() if number and name != price]
        if len(gives) == 1 and not any(effect.value is True for effect in card.effects):
            groups[card.type, gives[0]].append(card)
    for (kind, name), cards in groups.items():
        if 2 * len(cards) > by_type[kind] if kind and len(by_type) > 1 else len(cards) > 1:
            yield name, cards


def _is_in_line(card: Card, cards: Sequence[Card], name: str, price: str) -> bool:
    """Whether it is no bargain beside the others of its kind."""
    gives, costs = numbers_of(card)[name], numbers_of(card).get(price, 0)
    others = [(numbers_of(c)[name], numbers_of(c).get(price, 0)) for c in cards if c is not card]
    if any(gives >= amount and costs <= cost and (gives, costs) != (amount, cost) for amount, cost in others):
        return False
    rates = [amount / cost for amount, cost in others if cost > 0]
    return not (costs > 0 and rates and gives / costs >= _BARGAIN * max(rates) > 0)
