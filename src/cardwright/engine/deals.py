"""Which deals are still possible, given all that a log has shown.

Each unshown card is a *slot*, with the set of cards that it may be. A shuffle, or any moment at which the
table loses track of cards, is a *mix*: the slots that come out hold the same cards as those that went in,
in some order. One deal that fits everything is kept as a witness. When a new fact contradicts the witness,
a path of swaps mends it, as in bipartite matching. Where none is found and cards have gone from mix to mix,
`tracing` settles whether a deal is left.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cardwright.engine.deal_search import OPEN, DealSearch, Mix, TooManyWays
from cardwright.game.model import Card


class Clue(NamedTuple):
    """A step from which something follows about hidden cards."""

    serial: int
    """Clues are numbered as they are found, which lets the referee tell each one's line."""
    allowed: frozenset[Card]
    seat: int | None = None
    verb: str = ""
    card: Card | None = None
    """The card that the step showed or used."""
    words: str = ""
    """The rule that makes it a clue, in the designer's words."""
    rule: str = ""

    @property
    def is_from_the_rules(self) -> bool:
        """Whether it comes from the way that the rules went after a step, and not from a player's choice."""
        return self.seat is None


_Imbalance = tuple[int, Card, Card]
"""A mix whose outputs hold the first card once too often, and lack the second."""


class Deals:
    def __init__(self) -> None:
        self.witness: list[Card] = []
        self.may_be: list[frozenset[Card]] = []
        self.open: dict[int, int] = {}
        """The slots that are still unshown cards on the table, each with the group of mixes that it is in."""
        self.shown: list[Clue] = []
        self.supposed: set[int] = set()
        """The slots that the rules have looked at, whose cards are the referee's guess."""
        self.unsure = False
        """A fact was accepted although no deal that fits every earlier one could be found or ruled out."""
        self.at_first: list[frozenset[Card]] = []
        self._clues: list[tuple[Clue, ...]] = []
        self.source: list[int] = []
        self.sink: list[int] = []
        self.mixes: list[Mix] = []

    def copy(self) -> Deals:
        twin = object.__new__(Deals)
        vars(twin).update({k: v if k == "unsure" else v.copy() for k, v in vars(self).items()})
        return twin

    def key(self, slots: Sequence[int]) -> Hashable:
        """Equal for deals that allow the same cards in these slots, which are all that are open."""
        sources = [self.source[slot] for slot in slots]
        if not all(map(self._is_alone, set(sources))):
            return tuple(slots), tuple(self.may_be), tuple(self.sink), tuple(mix[:2] for mix in self.mixes)
        cards = Counter(zip(sources, map(self.witness.__getitem__, slots), strict=True))
        return tuple(sources), tuple(self.may_be[slot] for slot in slots), frozenset(cards.items())

    def is_closed(self, slots: Iterable[int]) -> bool:
        """Whether these slots hold the same cards, taken together, in every deal."""
        slots = set(slots)
        groups = {self.open[slot] for slot in slots}
        return all(slot in slots for slot, group in self.open.items() if group in groups)

    def candidates(self, slots: Sequence[int]) -> set[Card]:
        """The cards that are not plainly impossible for some of these slots."""
        groups = {self.open[slot] for slot in slots}
        about = {self.witness[slot] for slot, group in self.open.items() if group in groups}
        return about & set().union(*{self.may_be[slot] for slot in slots})

    def mix(self, slots: Sequence[int], known: Sequence[Card] = ()) -> list[int]:
        """New slots for these slots' cards and the known ones, in an order that nobody knows."""
        cards = [*(self.witness[slot] for slot in slots), *known]
        closed, groups = self.is_closed(slots), {self.open[slot] for slot in slots}
        possible = frozenset(
            [*known, *(self.witness[s] for s, group in self.open.items() if group in groups)]
        )
        for slot in slots:
            del self.open[slot]
        if closed and not self.open:
            unsure = self.unsure
            vars(self).update(vars(Deals()), unsure=unsure)
        number, first = len(self.mixes), len(self.witness)
        for slot in () if closed else slots:
            self.sink[slot] = number
        outputs = range(first, first + len(cards))
        self.mixes.append(
            Mix((), tuple(cards), outputs) if closed else Mix(tuple(slots), tuple(known), outputs)
        )
        self.witness += cards
        self.may_be += [possible] * len(cards)
        self.at_first += [possible] * len(cards)
        self._clues += [()] * len(cards)
        self.source += [number] * len(cards)
        self.sink += [OPEN] * len(cards)
        self.open = {slot: number if group in groups else group for slot, group in self.open.items()}
        self.open.update(dict.fromkeys(outputs, number))
        return list(outputs)

    def are_alike(self, slots: Sequence[int]) -> bool:
        """Whether it can make no difference which of these slots is which."""
        return len({(self.source[slot], self.may_be[slot]) for slot in slots}) <= 1

    def lead_with(self, slots: Sequence[int], allowed: frozenset[Card]) -> list[int]:
        """The same cards, such that if any of them is `allowed`, the first may be taken to be."""
        fitting = [slot for slot in slots if not allowed.isdisjoint(self.may_be[slot])]
        if not fitting:
            return list(slots)
        narrowest = min(fitting, key=lambda slot: (len(self.may_be[slot]), self.witness[slot] not in allowed))
        source, least = self.source[narrowest], self.may_be[narrowest]
        # Any deal in which another slot has the card stays a deal if the two swap their cards.
        if all(
            self.source[slot] == source and self.may_be[slot] & allowed <= least <= self.may_be[slot]
            for slot in fitting
        ):
            return [narrowest, *(slot for slot in slots if slot != narrowest)]
        return self.mix(slots)

    def narrow(self, slot: int, clue: Clue) -> bool:
        """Note that a slot is one of the clue's cards. False if no deal is then left, which spoils `self`."""
        if self.may_be[slot] <= clue.allowed:
            return True
        self.may_be[slot] &= clue.allowed
        self._clues[slot] += (clue,)
        if self.witness[slot] in clue.allowed or self._mend(slot):
            return True
        if self._is_alone(self.source[slot]) or not self._can_reach(slot):
            return False
        if self.unsure:
            return self._relax(slot)
        if not self.copy()._relax(slot):
            return False
        try:
            deal = DealSearch(self, slot).deal()
        except TooManyWays:
            return self._relax(slot)
        for other, card in (deal or {}).items():
            self.witness[other] = card
        return deal is not None

    def show(self, slot: int, clue: Clue) -> bool:
        """As `narrow`, for a slot that is now known to be the clue's card."""
        if not self.narrow(slot, clue):
            return False
        del self.open[slot]
        self.shown.append(clue)
        return True

    def clues_against(self, slots: Sequence[int], card: Card) -> list[Clue]:
        """The clues by which these slots, or those that were mixed into them, are not this card."""
        found, mixes, todo = set[Clue](), set[int](), list(slots)
        while todo:
            slot = todo.pop()
            against = (clue for clue in self._clues[slot] if card not in clue.allowed)
            found.update(clue for clue in against if clue.words or not clue.verb)
            if self.source[slot] not in mixes:
                mixes.add(self.source[slot])
                todo += self.mixes[self.source[slot]].inputs
        return sorted(found, key=lambda clue: clue.serial)

    def open_clues(self) -> list[Clue]:
        found = {clue for slot in self.open for clue in self._clues[slot] if clue.words}
        return sorted(found, key=lambda clue: clue.serial)

    def forget(self, clues: Sequence[Clue]) -> None:
        """Take back clues that came from steps which were against the rules."""
        for slot, held in enumerate(self._clues):
            if any(clue in clues for clue in held):
                kept = self._clues[slot] = tuple(clue for clue in held if clue not in clues)
                self.may_be[slot] = self.at_first[slot].intersection(*(clue.allowed for clue in kept))

    def _is_alone(self, mix: int) -> bool:
        inputs, _, outputs = self.mixes[mix]
        return not inputs and all(self.sink[slot] == OPEN for slot in outputs)

    def _mend(self, slot: int) -> bool:
        """Find swaps that give a slot an allowed card. With several mixes, it may miss some."""
        mix, old = self.source[slot], self.witness[slot]
        came: dict[_Imbalance, tuple[_Imbalance | None, int, Card]] = {
            (mix, new, old): (None, slot, new) for new in sorted(self.may_be[slot], key=_order)
        }
        todo = deque(came)
        while todo:
            state = todo.popleft()
            changes = dict(self._path(came, state))
            for after, changed, card in self._swaps(state):
                if changed in changes or after in came:
                    continue
                if after[1] is after[2]:
                    for other, new in {**changes, changed: card}.items():
                        self.witness[other] = new
                    return True
                came[after] = state, changed, card
                todo.append(after)
        return False

    @staticmethod
    def _path(
        came: dict[_Imbalance, tuple[_Imbalance | None, int, Card]], state: _Imbalance | None
    ) -> Iterator[tuple[int, Card]]:
        while state is not None:
            state, slot, card = came[state]
            yield slot, card

    def _swaps(self, state: _Imbalance) -> Iterator[tuple[_Imbalance, int, Card]]:
        """Each change to one slot that moves an imbalance on: where to, the slot, and its new card."""
        mix, extra, lacking = state
        witness, may_be = self.witness, self.may_be
        for slot in self.mixes[mix].outputs:
            if witness[slot] is extra and self.sink[slot] == OPEN:
                cards = [lacking] if lacking in may_be[slot] else sorted(may_be[slot], key=_order)
                yield from (((mix, card, lacking), slot, card) for card in cards)
            elif witness[slot] is extra and lacking in may_be[slot]:
                yield (self.sink[slot], extra, lacking), slot, lacking
        for slot in self.mixes[mix].inputs:
            if witness[slot] is lacking and extra in may_be[slot]:
                yield (self.source[slot], extra, lacking), slot, extra

    def _can_reach(self, slot: int) -> bool:
        """False proves that no deal is left: even if all allowed cards were alike, none could come."""
        wanted, seen, todo = self.may_be[slot], {self.source[slot]}, [self.source[slot]]
        while todo:
            inputs, _, outputs = self.mixes[todo.pop()]
            onward = [self.sink[s] for s in outputs if self.witness[s] in wanted and self.may_be[s] - wanted]
            if OPEN in onward:
                return True
            onward += [
                self.source[s] for s in inputs if self.witness[s] not in wanted and self.may_be[s] & wanted
            ]
            todo += [mix for mix in set(onward) if mix not in seen]
            seen.update(onward)
        return False

    def _relax(self, slot: int) -> bool:
        """Forget which way the cards came. That only allows more deals, and makes `_mend` exact."""
        group = self.open[slot]
        outputs = [other for other, its in self.open.items() if its == group]
        for other in outputs:
            self.source[other] = len(self.mixes)
        self.mixes.append(Mix((), tuple(self.witness[other] for other in outputs), outputs))
        self.unsure = True
        return self._mend(slot)


def _order(card: Card) -> tuple[str, int]:
    return card.deck, card.number
