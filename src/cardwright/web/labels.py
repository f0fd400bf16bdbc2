"""The names by which a page knows the cards. They last from one edit to the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from cardwright.game.model import Card


def labelled(cards: Iterable[Card]) -> dict[str, Card]:
    seen: Counter[tuple[str, str]] = Counter()
    labelled = {}
    for card in cards:
        seen[card.deck, card.id] += 1
        labelled[f"{card.deck}/{card.id}/{seen[card.deck, card.id]}"] = card
    return labelled
