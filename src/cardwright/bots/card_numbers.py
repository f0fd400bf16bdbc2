"""The numbers on a card, by the names that `--set` takes."""

from __future__ import annotations

from cardwright.core.values import as_number
from cardwright.game.model import Card

_NOT_PLAYED = frozenset({"count", "id", "name", "number", "art", "front", "back", "flavor"})


def numbers_of(card: Card) -> dict[str, float]:
    """Its number fields and the amounts of its effects. An effect with no amount counts as 1."""
    fields = ((name, as_number(value)) for name, value in card.fields.items() if name not in _NOT_PLAYED)
    numbers: dict[str, float] = {name: number for name, number in fields if number is not None}
    for effect in card.effects:
        amount = effect.value if type(effect.value) in (int, float) else 1
        numbers[effect.name] = numbers.get(effect.name, 0) * (effect.name not in card.fields) + amount
    return numbers


def key_of(card: Card) -> str:
    """What names a card in every process, and in every edit of its game."""
    return f"{card.deck}/{card.id}"
