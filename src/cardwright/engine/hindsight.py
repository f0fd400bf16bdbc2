"""Running rules on cards that a log has not shown.

Most of what rules do to hidden cards only narrows what they may be. Where the rules go one way or another
by a hidden card, there is a guess, and the referee comes back for the other ways if the log stops fitting.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from cardwright.core.values import show
from cardwright.engine.deals import Clue, Deals
from cardwright.engine.requests import Refusal
from cardwright.engine.zones import Copy, Unshown, Zone
from cardwright.game.model import Card

_EXACT_TOTAL = 2
"""The total of more unshown cards than this can be made up in too many ways."""
_MOST_TOTALS = 500


class Guesser:
    """Gives the number of the way to take at each guess, and keeps those of this turn for a replay."""

    def __init__(self, script: Sequence[int] = ()) -> None:
        self._script = list(reversed(script))
        self.made: list[int] = []
        self.choose: Callable[[int], int] = lambda ways: 0
        self.coming: Callable[[int | None], Sequence[Card]] = lambda seat: ()
        """The cards that the log is about to show from a seat's zone, which tell what to try first."""

    def guess(self, ways: int, first: int = 0) -> int:
        self.made.append(self._script.pop() if self._script else (first + self.choose(ways)) % ways)
        return self.made[-1]


class DeadEnd(BaseException):
    """No deal fits the guesses so far. It is no `Exception`, so that the rules are not blamed for it."""

    def __init__(self, refusal: Refusal | None = None) -> None:
        self.refusal = refusal


class _Unsure(BaseException):
    """A condition that is only being tried has come to a hidden card."""


@dataclass
class Effort:
    """How many ways have been worked out, by a `Hindsight` and all of its copies."""

    ways: int = 0


class Outcome(NamedTuple):
    """What would be known if a fact about some copies were true."""

    deals: Deals
    slots: list[int]
    hits: int = 0


class _Denied(NamedTuple):
    """Cards that the rules looked for in a zone, and that no deal had there."""

    zone: Zone
    wanted: frozenset[Card]
    deals: Deals
    slots: list[int]


class Hindsight:
    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = frozenset(cards)
        self.deals = Deals()
        self.guesser = Guesser()
        self.clues = 0
        """How many have been found."""
        self.guessed_amounts = False
        """A total has rested on cards that the log does not show."""
        self.trusted_counts = False
        """A hand has been taken to lack a set or to make a total, and is not held to that."""
        self.denied: tuple[_Denied, ...] = ()
        """The last few since the log's last step."""
        self.effort = Effort()
        self.only_trying = False

    def copy(self) -> Hindsight:
        twin = object.__new__(Hindsight)
        vars(twin).update(vars(self), deals=self.deals.copy())
        return twin

    def clue(self, allowed: frozenset[Card], **about: Any) -> Clue:
        return Clue(self.clues, allowed, **about)

    def _branch(self) -> Deals:
        """A copy of the deals, in which to work out one way."""
        if self.only_trying:
            raise _Unsure
        self.effort.ways += 1
        return self.deals.copy()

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
        deals, slots, _ = after or Outcome(self._branch(), [copy.tag for copy in unshown])
        still = (slot for slot in slots if slot in deals.open)
        return Outcome(deals, slots) if all(deals.narrow(slot, clue) for slot in still) else None

    def if_one(self, unshown: Sequence[Copy], clue: Clue, shown: bool = False) -> Outcome | None:
        """What follows if one of these is a card of the clue's. That one is then the first."""
        deals = self._branch()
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
        for alike in _interchangeable(unshown):
            if (hit := self.if_one(alike, one)) is None:
                slots = [copy.tag for copy in alike]
                self.denied = (*self.denied[-7:], _Denied(alike[0].zone, allowed, self.deals, slots))
            if self._guess(alike, (hit, self.if_all(alike, none))[::order], allowed):
                return True
        return False

    def denial(self, card: Card) -> Refusal | None:
        """Why the rules did not find this card where they have just looked, if earlier steps ruled it out."""
        for zone, wanted, deals, slots in self.denied:
            if card in wanted and (clues := deals.clues_against(slots, card)):
                return Refusal(f"no {card} can be in {zone} now", "", tuple(clues))
        return None

    def matching(self, copies: Sequence[Copy], allowed: frozenset[Card]) -> list[Copy]:
        """Those of the copies that are `allowed`, without asking more about them than that."""
        unshown, known = parted(copies)
        found = {copy for copy in known if copy.card in allowed}
        for alike in _interchangeable(unshown):
            ways = (self._if_exactly(alike, allowed, hits) for hits in self._hits(alike, allowed))
            found.update(alike[: self._guess(alike, ways, allowed)])
        return [copy for copy in copies if copy in found]

    def search(self, pile: Zone, allowed: frozenset[Card], count: int) -> list[Copy] | None:
        """So many `allowed` copies, to be taken out of a shuffled pile. None if their places could matter."""
        rest, known = parted(pile.copies)
        if known or not self.deals.are_alike([copy.tag for copy in rest]):
            return None
        found: list[Copy] = []
        while rest and len(found) < count:
            ways = self.if_one(rest, self.clue(allowed)), self.if_all(rest, self.clue(self.cards - allowed))
            if not self._guess(rest, ways, allowed):
                break
            found.append(rest.pop(0))
        return found

    def total_meets(
        self, copies: Sequence[Copy], column: Mapping[Card, Any], meets: Callable[[int], bool]
    ) -> bool | None:
        """Whether a total meets a condition, on the log's word. None if it can be worked out exactly."""
        unshown, known = parted(copies)
        amounts = [column[card] for card in self.candidates(copies)]
        if len(unshown) <= _EXACT_TOTAL or self.deals.is_closed(copy.tag for copy in unshown):
            return None
        if any(type(amount) is not int and amount is not None for amount in amounts):
            return None
        sure, amounts = sum(column[copy.card] or 0 for copy in known), [amount or 0 for amount in amounts]
        totals = range(sure + min(amounts) * len(unshown), sure + max(amounts) * len(unshown) + 1)
        ways = (
            sorted({bool(meets(total)) for total in totals}) if len(totals) < _MOST_TOTALS else [False, True]
        )
        if len(ways) == 1:
            return ways[0]
        if self.only_trying:
            raise _Unsure
        self.trusted_counts = True
        return ways[self.guesser.guess(2)]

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

    def count_meets(
        self, copies: Sequence[Copy], allowed: frozenset[Card], meets: Callable[[int], bool]
    ) -> bool:
        """Whether the number of `allowed` copies meets a condition, without guessing the number itself."""
        unshown, known = parted(copies)
        if len(list(_interchangeable(unshown))) != 1 or self.deals.is_closed(copy.tag for copy in unshown):
            return meets(sum(self.values(copies, {card: card in allowed for card in self.cards}, False)))
        sure, possible = sum(copy.card in allowed for copy in known), self._hits(unshown, allowed)
        runs = [list(run) for _, run in groupby(possible, lambda hits: meets(sure + hits))]
        if len(runs) == 1:
            return meets(sure + possible[0])
        deals = self._branch()
        run = runs[self.guesser.guess(len(runs), self._first(unshown, allowed, [run[0] for run in runs]))]
        settled, rest = list[int](), list[int]()
        for copy in unshown:
            may_be = deals.may_be[copy.tag]
            (settled if may_be <= allowed or may_be.isdisjoint(allowed) else rest).append(copy.tag)
        for _ in range(run[0] - possible[0]):
            first, *rest = deals.lead_with(rest, allowed)
            settled.append(first)
            if not deals.narrow(first, self.clue(allowed)):
                raise DeadEnd
        is_capped, others = run[-1] < possible[-1], self.clue(self.cards - allowed)
        if is_capped and len(run) == 1 and not all(deals.narrow(slot, others) for slot in rest):
            raise DeadEnd
        self.trusted_counts |= is_capped and len(run) > 1
        if run[0] > possible[0] or len(run) == 1:
            self.accept(unshown, Outcome(deals, settled + rest))
        return meets(sure + run[0])

    def passing(self, copies: Sequence[Copy], test: Callable[[Copy], Any]) -> Any:
        """A test that rests only on which card it is, as the set of those that pass if any is unshown."""
        if not (unshown := parted(copies)[0]):
            return test
        return frozenset(card for card in self.candidates(copies) if test(Copy(card, unshown[0].zone)))

    def alike_meets(
        self, copies: Sequence[Copy], column: Mapping[Card, Any], meets: Callable[[int], bool]
    ) -> bool:
        """As `count_meets`, for the most copies that share one value."""
        kinds = dict[str, set[Card]]()
        for card in self.candidates(copies):
            if column[card] is not None:
                kinds.setdefault(show(column[card]), set()).add(card)
        for size in range(len(copies), 0, -1):
            if meets(size) != meets(size - 1) and any(
                self.count_meets(copies, frozenset(cards), size.__le__) for cards in kinds.values()
            ):
                return meets(size)
        return meets(0)

    def _hits(self, unshown: Sequence[Copy], allowed: frozenset[Card]) -> range:
        """The numbers of `allowed` cards among these that are not plainly impossible."""
        deals = self.deals
        may_be = [deals.may_be[copy.tag] for copy in unshown]
        about = sum(deals.witness[slot] in allowed for slot in deals.open)
        most = min(about, sum(not cards.isdisjoint(allowed) for cards in may_be))
        return range(sum(cards <= allowed for cards in may_be), most + 1)

    def _if_exactly(self, unshown: Sequence[Copy], allowed: frozenset[Card], hits: int) -> Outcome | None:
        deals, slots = self._branch(), [copy.tag for copy in unshown]
        fits = sorted(slots, key=lambda slot: not deals.may_be[slot] <= allowed)
        settled = all(deals.may_be[s] <= allowed or allowed.isdisjoint(deals.may_be[s]) for s in slots)
        slots = fits if settled or hits in (0, len(slots)) or deals.are_alike(slots) else deals.mix(slots)
        clues = [self.clue(allowed)] * hits + [self.clue(self.cards - allowed)] * (len(slots) - hits)
        return Outcome(deals, slots, hits) if all(map(deals.narrow, slots, clues)) else None

    def _first(self, unshown: Sequence[Copy], allowed: frozenset[Card], hits: Sequence[int]) -> int:
        """The way with as many hits as the log is about to show; the first way if it shows none."""
        coming = sum(card in allowed for card in self.guesser.coming(unshown[0].zone.owner))
        fitting = [way for way, found in enumerate(hits) if 0 < found <= coming]
        return max(fitting, key=hits.__getitem__, default=0)

    def _guess(
        self, unshown: Sequence[Copy], ways: Iterable[Outcome | None], allowed: frozenset[Card] = frozenset()
    ) -> int:
        possible = [way for way in ways if way]
        if not possible:
            raise DeadEnd
        way = possible[0]
        if len(possible) > 1:
            first = self._first(unshown, allowed, [way.hits for way in possible])
            way = possible[self.guesser.guess(len(possible), first)]
        self.accept(unshown, way)
        return way.hits


class Postponed:
    """A choice's condition in a log. Where it rests on hidden cards, it waits until an answer needs it."""

    def __init__(
        self, hindsight: Hindsight, test: Callable[[Any], Any], reason: Callable[[Any], str], rule: str
    ) -> None:
        self._hindsight, self._test, self._reason, self._rule = hindsight, test, reason, rule
        self.waits = False

    def __call__(self, option: Any) -> bool:
        self._hindsight.only_trying = True
        try:
            return bool(self._test(option))
        except _Unsure:
            self.waits = True
            return True
        finally:
            self._hindsight.only_trying = False

    def confirm(self, answers: Iterable[Any]) -> None:
        for answer in answers if self.waits else ():
            if not self._test(answer):
                raise DeadEnd(Refusal(self._reason(answer), self._rule))

    def holds(self, option: Any) -> bool:
        return bool(self._test(option))


def parted(copies: Iterable[Copy]) -> tuple[list[Copy], list[Copy]]:
    """The unshown copies, and the known ones."""
    unshown: list[Copy] = []
    known: list[Copy] = []
    for copy in copies:
        (unshown if type(copy) is Unshown else known).append(copy)
    return unshown, known


def _interchangeable(unshown: Sequence[Copy]) -> Iterable[list[Copy]]:
    """Those in one zone with no order stand together, since it cannot matter which of them is which."""

    def place(copy: Copy) -> Zone | Copy:
        return copy if copy.zone.ordered else copy.zone

    return [list(copies) for _, copies in groupby(unshown, place)]
