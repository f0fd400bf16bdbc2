"""Following cards back through the mixes of `deals`: a search that finds a deal, or proves that none is left.

It goes from the last mix to the first. Each output that must be certain cards takes a card that went in
openly, or hands that wish on to an input, and so to an earlier mix. Outputs that may be anything take what is
left over. Once the witness meets every wish that is handed on, the earlier mixes can stay as they are. So the
search first allows one wish at a time that the witness does not meet, then two, and so on.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from cardwright.game.model import Card

if TYPE_CHECKING:
    from cardwright.engine.deals import Deals

OPEN = -1
"""In place of the mix that a slot went into."""
_TRIES_FOR_A_CARD, _TRIES_FOR_A_GUESS = 100_000, 4000
"""A card that is shown gets more than the many ways that are worked out for each guess."""

_Cards = frozenset[Card]
_Wishes = dict[int, _Cards]
"""What some slots must be."""
_Origin = int | Card
"""An input of a mix, or a card that went in openly."""


class Mix(NamedTuple):
    inputs: tuple[int, ...]
    known: tuple[Card, ...]
    """The cards that went in besides the `inputs`."""
    outputs: Sequence[int]


class TooManyWays(Exception):
    """The search gave up."""


class _Bundle:
    """Origins that can stand in for each other, and the outputs that have been given one of them."""

    def __init__(self, held: list[tuple[_Origin, Card]], may_be: _Cards, spare: Counter[Card]) -> None:
        """`held` has each origin with its card in the witness."""
        self._free, self._size, self._may_be, self._spare = held, len(held), may_be, spare
        self._given: list[tuple[int, _Cards, tuple[_Origin, Card] | None]] = []
        """An output, what it must be, and its origin if the witness has such a card here."""

    def has_room(self, cards: _Cards) -> bool:
        if len(self._given) == self._size or not (cards := cards & self._may_be):
            return False
        return sum(given <= cards for _, given, _ in self._given) < sum(self._spare[card] for card in cards)

    def give(self, output: int, cards: _Cards) -> bool:
        """True if the witness must change for it."""
        found = next((held for held in self._free if held[1] in cards), None)
        self._given.append((output, cards & self._may_be, found))
        if found:
            self._free.remove(found)
        return not found

    def take_back(self) -> bool:
        if found := self._given.pop()[2]:
            self._free.append(found)
        return not found

    def origins(self) -> Iterator[tuple[int, _Cards, _Origin]]:
        rest = iter(self._free)
        return ((output, cards, (found or next(rest))[0]) for output, cards, found in self._given)


class DealSearch:
    def __init__(self, deals: Deals, slot: int) -> None:
        """`slot` is the one whose card in the witness is not allowed."""
        self._deals, self._slot = deals, slot
        self._mixes = self._linked(deals.source[slot])
        self._tries = _TRIES_FOR_A_CARD if len(deals.may_be[slot]) == 1 else _TRIES_FOR_A_GUESS
        self._spare: dict[int, Counter[Card]] = {}
        """For each mix, no deal passes more of a card on to later ones."""
        for number in reversed(self._mixes):
            self._spare[number] = self._count_spare(number)
        self._most_changes, self._was_held_back = 0, False

    def deal(self) -> dict[int, Card] | None:
        """New cards for some slots; None if no deal fits."""
        for self._most_changes in count(1):
            self._was_held_back = False
            if (found := self._search()) or not self._was_held_back:
                break
        return found

    def _linked(self, first: int) -> list[int]:
        """The mixes that have passed cards to this one or from it, however indirectly. The last is first."""
        deals, found, todo = self._deals, {first}, [first]
        while todo:
            inputs, _, outputs = deals.mixes[todo.pop()]
            near = {*(deals.source[slot] for slot in inputs), *(deals.sink[slot] for slot in outputs)}
            todo += near - found - {OPEN}
            found |= near
        return sorted(found - {OPEN}, reverse=True)

    def _count_spare(self, number: int) -> Counter[Card]:
        deals = self._deals
        inputs, known, outputs = deals.mixes[number]
        room: dict[int, Counter[Card]] = defaultdict(Counter)
        for slot in inputs:
            room[deals.source[slot]].update(deals.may_be[slot])
        spare = Counter(known)
        for source, cards in room.items():
            spare += cards & self._spare[source]
        kept = (deals.may_be[slot] for slot in outputs if deals.sink[slot] == OPEN)
        return spare - Counter(card for cards in kept if len(cards) == 1 for card in cards)

    def _search(self) -> dict[int, Card] | None:
        deals, tried = self._deals, set[Hashable]()
        stack = [self._ways(self._mixes[0], {self._slot: deals.may_be[self._slot]})]
        chosen: list[dict[int, _Origin]] = []
        while stack:
            del chosen[len(stack) - 1 :]
            if (way := next(stack[-1], None)) is None:
                stack.pop()
                continue
            origins, wishes = way
            chosen.append(origins)
            if not self._changes(wishes):
                return self._dealt(chosen)
            asked = Counter((deals.source[slot], deals.may_be[slot], cards) for slot, cards in wishes.items())
            if (key := (len(chosen), frozenset(asked.items()))) not in tried:
                tried.add(key)
                stack.append(self._ways(self._mixes[len(chosen)], wishes))
        return None

    def _changes(self, wishes: _Wishes) -> int:
        return sum(self._deals.witness[slot] not in cards for slot, cards in wishes.items())

    def _ways(self, number: int, later: _Wishes) -> Iterator[tuple[dict[int, _Origin], _Wishes]]:
        """Each way to meet what is asked of a mix, with what that asks of the earlier ones."""
        deals, mix = self._deals, self._deals.mixes[number]
        known, sure, alike = list(mix.known), dict[int, _Origin](), defaultdict[_Cards, list[int]](list)
        for slot in mix.outputs:
            cards = later.get(slot, deals.may_be[slot])
            # A card that went in openly is best used where only it will do.
            if len(cards) == 1 and (card := next(iter(cards))) in known:
                sure[slot] = known.pop(known.index(card))
            elif cards != deals.at_first[slot]:
                alike[cards].append(slot)
        bundles = self._bundles(mix.inputs, known)
        wanted = [(slot, cards) for cards in sorted(alike, key=len) for slot in alike[cards]]
        earlier = {slot: cards for slot, cards in later.items() if deals.source[slot] != number}
        for _ in self._share(wanted, bundles, self._changes(earlier)):
            given = [entry for bundle in bundles for entry in bundle.origins()]
            handed_on = {origin: cards for _, cards, origin in given if isinstance(origin, int)}
            yield sure | {output: origin for output, _, origin in given}, earlier | handed_on

    def _bundles(self, inputs: Sequence[int], known: Sequence[Card]) -> list[_Bundle]:
        deals, alike = self._deals, defaultdict[tuple[int, _Cards], list[tuple[_Origin, Card]]](list)
        for slot in inputs:
            alike[deals.source[slot], deals.may_be[slot]].append((slot, deals.witness[slot]))
        cards = Counter(known)
        return [
            *(_Bundle([(card, card)] * copies, frozenset([card]), cards) for card, copies in cards.items()),
            *(_Bundle(held, may_be, self._spare[source]) for (source, may_be), held in alike.items()),
        ]

    def _share(
        self, wanted: list[tuple[int, _Cards]], bundles: list[_Bundle], changes: int
    ) -> Iterator[None]:
        """Pause at each way to give the outputs origins. Those that want the same take them in order."""
        taken, start = list[int](), 0
        while True:
            self._tries -= 1
            if self._tries < 0:
                raise TooManyWays
            if changes > self._most_changes:
                self._was_held_back = True
            elif len(taken) == len(wanted):
                yield
            else:
                output, cards = wanted[len(taken)]
                places = (place for place in range(start, len(bundles)) if bundles[place].has_room(cards))
                if (place := next(places, None)) is not None:
                    changes += bundles[place].give(output, cards)
                    taken.append(place)
                    start = place if len(taken) < len(wanted) and wanted[len(taken)][1] == cards else 0
                    continue
            if not taken:
                return
            start = taken.pop() + 1
            changes -= bundles[start - 1].take_back()

    def _dealt(self, chosen: list[dict[int, _Origin]]) -> dict[int, Card]:
        witness, cards = self._deals.witness, dict[int, Card]()
        for number, origins in reversed(list(zip(self._mixes, chosen, strict=False))):
            inputs, known, outputs = self._deals.mixes[number]
            rest = (Counter[_Origin]([*known, *inputs]) - Counter(origins.values())).elements()
            for slot in outputs:
                origin = origins[slot] if slot in origins else next(rest)
                cards[slot] = origin if isinstance(origin, Card) else cards.get(origin, witness[origin])
        return cards
