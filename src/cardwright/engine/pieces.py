"""Piles and hands. A pile has no order: which card comes next is decided only when one is drawn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from copy import deepcopy
from itertools import compress
from random import Random
from typing import Any

from cardwright.game.model import Card

Alike = Callable[[Card], Hashable]
"""Gives equal values for cards that play alike."""


class RulesError(Exception):
    """The rules asked the engine for something that cannot be."""


class Pile:
    """A shuffled, face-down pile. With `alike`, a solver need not tell apart cards that play alike."""

    __slots__ = ("_full", "_groups", "_left", "_size", "_unnamed")

    def __init__(self, cards: Iterable[Card] = (), alike: Alike | None = None) -> None:
        self._full = dict(Counter(cards))
        self._groups = {card: alike(card) for card in self._full} if alike else {}
        self.refill()

    def refill(self) -> None:
        """Make the pile what it was at the start."""
        self._left = self._full.copy()
        self._size = sum(self._full.values())
        # How many cards left without being named, by type; under None, those of any type.
        self._unnamed: dict[str | None, int] = {}

    def __len__(self) -> int:
        return self._size

    def __contains__(self, card: Card) -> bool:
        return card in self.cards

    @property
    def cards(self) -> list[Card]:
        """Each different card that may still be in the pile."""
        if not self._unnamed:
            return [*compress(self._left, self._left.values())]
        spent = [kind for kind in self._unnamed if kind is not None and not self.count(kind)]
        return [card for card in self.unseen if card.type not in spent] if self._size else []

    @property
    def copies(self) -> list[int]:
        """How many there are of each of `unseen`."""
        return [*filter(None, self._left.values())]

    @property
    def unseen(self) -> list[Card]:
        """Each different card that is in the pile, or left it without being shown."""
        return [card for card, copies in self._left.items() if copies]

    @property
    def kinds(self) -> list[Card]:
        """Each different card that the pile has ever held."""
        return list(self._left)

    def count(self, which: Card | str) -> int:
        """The copies of a card, or the cards of a type, that may still be in the pile."""
        if isinstance(which, Card):
            return self._left.get(which, 0)
        copies = sum(copies for card, copies in self._left.items() if card.type == which)
        return copies - self._unnamed.get(which, 0)

    def add(self, cards: Iterable[Card]) -> None:
        """Shuffle cards in."""
        for card in cards:
            self._left[card] = self._left.get(card, 0) + 1
            self._size += 1

    def take(self, card: Card) -> None:
        """Take out a card that a player picked."""
        if not self._left.get(card):
            raise RulesError(f"{card} cannot be taken from a pile that does not hold it.")
        self._left[card] -= 1
        self._size -= 1

    def take_unnamed(self, kind: str | None) -> None:
        """Take out a card of which only the type, or nothing, is known."""
        self._unnamed[kind] = self._unnamed.get(kind, 0) + 1
        self._size -= 1

    def reveal(self, card: Card) -> None:
        """A card that was dealt face down turns out to be this one."""
        self._size += 1
        self._unnamed[None] -= 1
        if not self._unnamed[None]:
            del self._unnamed[None]
        self.take(card)

    def pick(self, random: Random) -> Card:
        """One of the cards, each copy as likely as any other. It stays in the pile."""
        if self._unnamed:
            cards = self.cards or self.unseen
            return random.choices(cards, [self._left[card] for card in cards])[0]
        index = int(random.random() * self._size)
        for card, copies in self._left.items():
            index -= copies
            if index < 0:
                return card
        raise RulesError("a card cannot be drawn from an empty pile.")

    def group(self, card: Card) -> Hashable:
        """Equal for cards that play alike."""
        return self._groups.get(card, card)

    def groups(self) -> dict[Hashable, list[Card]]:
        """The different cards in the pile, with those that play alike together."""
        groups: dict[Hashable, list[Card]] = {}
        for card in self.cards:
            groups.setdefault(self.group(card), []).append(card)
        return groups

    def key(self) -> Hashable:
        """Equal for piles that hold the same cards."""
        return frozenset(held for held in self._left.items() if held[1]), frozenset(self._unnamed.items())

    def __deepcopy__(self, memo: dict[int, Any]) -> Pile:
        twin = Pile.__new__(type(self))
        twin._full, twin._groups, twin._size = self._full, self._groups, self._size
        twin._left, twin._unnamed = self._left.copy(), self._unnamed.copy()
        return twin


class Hand:
    """A player's cards. In a log, one that was dealt face down stays unknown until it is shown."""

    __slots__ = ("_held",)

    def __init__(self) -> None:
        # Each card (None if unknown), the pile that dealt it (None if all saw it), and the deal's number.
        self._held: list[tuple[Card | None, Pile | None, int]] = []

    def __len__(self) -> int:
        return len(self._held)

    @property
    def known(self) -> list[Card]:
        """Every copy that is known to be in the hand."""
        return [card for card, _, _ in self._held if card]

    @property
    def cards(self) -> list[Card]:
        """Each different card that the hand holds, or may hold for all that the table knows."""
        piles = dict.fromkeys(pile for card, pile, _ in self._held if card is None and pile is not None)
        return list(dict.fromkeys(self.known + [card for pile in piles for card in pile.unseen]))

    def add(self, card: Card | None, dealt_from: Pile | None = None, number: int = 0) -> None:
        """Take a card into the hand; in everyone's sight, unless it was dealt."""
        self._held.append((card, dealt_from, number))

    def remove(self, card: Card) -> None:
        """Show a card and let it go."""
        for index, (held, _, _) in enumerate(self._held):
            if held is card:
                del self._held[index]
                return
        for index, (held, pile, _) in enumerate(self._held):
            if held is None and pile is not None and pile.count(card):
                pile.reveal(card)
                del self._held[index]
                return
        raise RulesError(f"{card} cannot be removed from a hand that does not hold it.")

    def hide(self) -> None:
        """Forget the cards that only their holder has seen."""
        for index, (card, pile, _) in enumerate(self._held):
            if card is not None and pile is not None:
                pile.add([card])
                pile.take_unnamed(None)
                self._held[index] = None, pile, 0

    def guess(self, random: Random) -> None:
        """Make each unknown card one of those that it might be."""
        for index, (card, pile, number) in enumerate(self._held):
            if card is None and pile is not None:
                card = pile.pick(random)
                pile.reveal(card)
                self._held[index] = card, pile, number

    def dealt(self) -> list[tuple[int, Card, Pile]]:
        """The cards that only their holder has seen, each with its deal's number and its pile."""
        return [(number, card, pile) for card, pile, number in self._held if card and pile is not None]

    def put_back(self, deals: Mapping[int, Card]) -> None:
        """Return the cards of these deals to their piles, for `take_again` to replace."""
        for number, card, pile in self.dealt():
            pile.add([card] if number in deals else [])

    def take_again(self, deals: Mapping[int, Card]) -> None:
        for index, (_, pile, number) in enumerate(self._held):
            if pile is not None and number in deals:
                pile.take(deals[number])
                self._held[index] = deals[number], pile, number

    def key(self) -> Hashable:
        return frozenset(Counter(card for card, _, _ in self._held).items())

    def __deepcopy__(self, memo: dict[int, Any]) -> Hand:
        twin = Hand()
        piles = {pile: deepcopy(pile, memo) for pile in {pile for _, pile, _ in self._held}}
        twin._held = [(card, piles[pile], number) for card, pile, number in self._held]
        return twin
