"""What a card's numbers say of it, beside those of the other cards. A sign alone never flags a card."""

from __future__ import annotations

from collections.abc import Mapping

from cardwright.bots.card_numbers import numbers_of
from cardwright.game.model import Card

_OUT_OF_LINE = 2
_FEW = 0.25


def plain_fault(key: str, cards: Mapping[str, Card], price: str) -> str:
    """A sentence, if the card is one of a few that are blank, or is outdone at its price."""
    numbers = {other: numbers_of(card) for other, card in cards.items()}
    blank = {
        other for other, own in numbers.items() if not any(n for name, n in own.items() if name != price)
    }
    if key in blank and len(blank) <= max(_FEW * len(cards), 1):
        return "It gives nothing."
    own = numbers[key]
    for other, theirs in numbers.items() if price in own and key not in blank else ():
        is_rival = (
            cards[other].type == cards[key].type and theirs != own and theirs.get(price, 0) <= own[price]
        )
        if is_rival and all(theirs.get(name, 0) >= number for name, number in own.items() if name != price):
            return f"{cards[other].name} gives at least as much of everything, and costs no more."
    return ""


def plain_excess(key: str, cards: Mapping[str, Card], price: str) -> str:
    """A sentence, if one of the card's numbers is far above that of any card that costs no more."""
    own = numbers_of(cards[key])
    others = [numbers_of(card) for other, card in cards.items() if other != key]
    peers = [theirs for theirs in others if theirs.get(price, 0) <= own.get(price, 0)]
    for name, number in own.items():
        usual = [theirs[name] for theirs in peers if theirs.get(name, 0) > 0]
        if name != price and len(usual) > 1 and number >= max(_OUT_OF_LINE * max(usual), max(usual) + 2):
            return f"No other card{' so cheap' * bool(price)} has more than half its {name}."
    return ""
