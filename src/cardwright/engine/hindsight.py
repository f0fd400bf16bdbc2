"""Running rules on cards that a log has not shown.

Most of what rules do to hidden cards only narrows what they may be. Where the rules go one way or another
by a hidden card, there is a guess, and the referee comes back for the other ways if the log stops fitting.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from cardwright.engine.deals import Clue, Deals
from cardwright.engine.zones import Copy, Unshown, Zone
from cardwright.game.model import Card


class Guesser:
    """Gives the number of the way to take at each guess, and keeps those of this turn for a replay."""

    def __init__(self, script: Sequence[int] = ()) -> None:
        self._script = list(reversed(script))
        self.made: list[int] = []
        self.choose: Callable[[int], int] = lambda ways: 0

    def guess(self, ways: int) -> int:
        self.made.append(self._script.pop() if self._script else self.choose(ways))
        return self.made[-1]


class DeadEnd(BaseException):
    """No deal fits the guesses so far. It is no `Exception`, so that the rules are not blamed for it."""


class Outcome(NamedTuple):
    """What would be known if a fact about some copies were true."""

    deals: Deals
    slots: list[int]
    hits: int = 0


class Hindsight:
    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = frozenset(cards)
        self.deals = Deals()
        self.guesser = Guesser()
        self.clues = 0
        """How many have been found."""
        self.guessed_amounts = False
        """A total has rested on cards that the log does not show."""

    def copy(self) -> Hindsight:
        twin = object.__new__(Hindsight)
        vars(twin).update(vars(self), deals=self.deals.copy())
        return twin

    def clue(self, allowed: frozenset[Card], **about: Any) -> Clue:
        return Clue(self.clues, allowed, **about)

    def mingle(self, copies: Sequence[Copy]) -> None:
        """Lose track of which of these copies is which."""
        unshown, known = parted(copies)
        slots = [copy.tag for copy in unshown]
        if not unshown and len({copy.card for copy in known}) <= 1:
            return
        if not known and self.deals.are_alike(slots) and not self.deals.is_closed(slots):
            return
        self.deals = self.deals.copy()
        for copy, slot in zip(copies, self.deals.mix(slots, [copy.card for copy in known]), strict=True):
            copy.__class__, copy.tag = Unshown, slot

    def candidates(self, copies: Sequence[Copy]) -> list[Card]:
        """The cards that these copies are or may be. Some may still turn out to be impossible."""
        unshown, known = parted(copies)
        cards = {copy.card for copy in known} | self.deals.candidates([copy.tag for copy in unshown])
        return sorted(cards, key=lambda card: (card.deck, card.number))

    def if_all(self, unshown: Sequence[Copy], clue: Clue, after: Outcome | None = None) -> Outcome | None:
        deals, slots, _ = after or Outcome(self.deals.copy(), [copy.tag for copy in unshown])
        still = (slot for slot in slots if slot in deals.open)
        return Outcome(deals, slots) if all(deals.narrow(slot, clue) for slot in still) else None

    def if_one(self, unshown: Sequence[Copy], clue: Clue, shown: bool = False) -> Outcome | None:
        """What follows if one of these is a card of the clue's. That one is then the first."""
        deals = self.deals.copy()
        slots = deals.lead_with([copy.tag for copy in unshown], clue.allowed)
        fits = bool(slots) and (deals.show if shown else deals.narrow)(slots[0], clue)
        return Outcome(deals, slots, 1) if fits else None

    def accept(self, unshown: Sequence[Copy], outcome: Outcome) -> None:
        self.deals = outcome.deals
        self.clues += 1
        for copy, slot in zip(unshown, outcome.slots, strict=True):
            copy.tag = slot
            if slot not in self.deals.open:
                copy.__class__ = Copy
                copy.card = self.deals.witness[slot]

    def identify(self, copy: Copy) -> Card:
        ways = (
            self.if_one([copy], self.clue(frozenset([card])), shown=True) for card in self.candidates([copy])
        )
        self._guess([copy], ways)
        self.deals.supposed.add(copy.tag)
        return copy.card

    def hidden(self, copies: Sequence[Copy]) -> list[Copy]:
        """Those that are unshown, or whose card is only a guess."""
        unshown, known = parted(copies)
        supposed, witness = self.deals.supposed, self.deals.witness
        return unshown + [copy for copy in known if copy.tag in supposed and witness[copy.tag] is copy.card]

    def clues_against(self, copies: Sequence[Copy], card: Card) -> tuple[Clue, ...]:
        """The earlier steps by which none of these hidden copies is this card."""
        shown = [clue for clue in self.deals.shown if clue.card is card]
        against = self.deals.clues_against([copy.tag for copy in self.hidden(copies)], card)
        return tuple(against if against and len(shown) < card.count else shown[-card.count :])

    def settle_on_witness(self, copy: Copy) -> None:
        """Make a copy the card that it is in the witness, where any other would do as well."""
        card = self.deals.witness[copy.tag]
        self._guess([copy], [self.if_one([copy], self.clue(frozenset([card])), shown=True)])

    def holds_any(
        self, copies: Sequence[Copy], allowed: frozenset[Card], likely: bool = True, **about: Any
    ) -> bool:
        """If no guess fits a log, its fault is explained by the first, which is the `likely` one."""
        unshown, known = parted(copies)
        if any(copy.card in allowed for copy in known):
            return True
        none = self.clue(self.cards - allowed, **about)
        one, order = self.clue(allowed, seat=none.seat), 1 if likely else -1
        return any(
            self._guess(alike, (self.if_one(alike, one), self.if_all(alike, none))[::order])
            for alike in _interchangeable(unshown)
        )

    def matching(self, copies: Sequence[Copy], allowed: frozenset[Card]) -> list[Copy]:
        """Those of the copies that are `allowed`, without asking more about them than that."""
        unshown, known = parted(copies)
        found = {copy for copy in known if copy.card in allowed}
        for alike in _interchangeable(unshown):
            ways = (self._if_exactly(alike, allowed, hits) for hits in range(len(alike) + 1))
            found.update(alike[: self._guess(alike, ways)])
        return [copy for copy in copies if copy in found]

    def values(self, copies: Sequence[Copy], column: Mapping[Card, Any], is_amount: bool = True) -> list[Any]:
        """The copies' values in some order."""
        unshown, known = parted(copies)
        found = [column[copy.card] for copy in known]
        if self.deals.is_closed(copy.tag for copy in unshown):
            return found + [column[self.deals.witness[copy.tag]] for copy in unshown]
        guesses, kinds = len(self.guesser.made), dict[Hashable, list[Card]]()
        for card in self.candidates(unshown):
            kinds.setdefault(repr(column[card]), []).append(card)
        for cards in kinds.values():
            hits = self.matching(unshown, frozenset(cards))
            found += [column[cards[0]]] * len(hits)
            unshown = [copy for copy in unshown if copy not in hits]
        self.guessed_amounts |= is_amount and len(self.guesser.made) > guesses
        return found

    def _if_exactly(self, unshown: Sequence[Copy], allowed: frozenset[Card], hits: int) -> Outcome | None:
        deals, slots = self.deals.copy(), [copy.tag for copy in unshown]
        fits = sorted(slots, key=lambda slot: not deals.may_be[slot] <= allowed)
        settled = all(deals.may_be[s] <= allowed or allowed.isdisjoint(deals.may_be[s]) for s in slots)
        slots = fits if settled or hits in (0, len(slots)) or deals.are_alike(slots) else deals.mix(slots)
        clues = [self.clue(allowed)] * hits + [self.clue(self.cards - allowed)] * (len(slots) - hits)
        return Outcome(deals, slots, hits) if all(map(deals.narrow, slots, clues)) else None

    def _guess(self, unshown: Sequence[Copy], ways: Iterable[Outcome | None]) -> int:
        possible = [way for way in ways if way]
        if not possible:
            raise DeadEnd
        way = possible[self.guesser.guess(len(possible)) if len(possible) > 1 else 0]
        self.accept(unshown, way)
        return way.hits


def parted(copies: Iterable[Copy]) -> tuple[list[Copy], list[Copy]]:
    """The unshown copies, and the known ones."""
    unshown, known = list[Copy](), list[Copy]()
    for copy in copies:
        (unshown if type(copy) is Unshown else known).append(copy)
    return unshown, known


def _interchangeable(unshown: Sequence[Copy]) -> Iterable[list[Copy]]:
    """Those in one zone with no order stand together, since it cannot matter which of them is which."""

    def place(copy: Copy) -> Zone | Copy:
        return copy if copy.zone.ordered else copy.zone

    return [list(copies) for _, copies in groupby(unshown, place)]
