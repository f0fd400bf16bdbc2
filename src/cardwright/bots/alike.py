"""Treating cards that a `Pile` calls alike as one, with proof that the rules cannot tell them apart.

A position then says only how many of each group a pile holds. Where the rules are handed one of a group, or
ask which of them the pile has, that part of the turn is played again with every answer that could be true.
All must come to the same.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, ClassVar

from cardwright.engine.blame import MISTAKES
from cardwright.engine.pieces import Pile
from cardwright.engine.requests import Draw, Request
from cardwright.engine.rules import GameOver, Rules
from cardwright.game.model import Card

_MOST_TRIALS = 60_000


class CardsDiffer(BaseException):
    """The proof has failed, so each card must be followed apart."""


class Merging:
    """Watches the piles of one table and of all its copies."""

    def __init__(self, table: Rules | None = None) -> None:
        """Without a table, it merges nothing."""
        piles = [pile for pile in _piles_in(vars(table) if table else ()) if _has_alike(pile)]
        for pile in piles:
            groups = {
                card: [c for c in pile.kinds if pile.group(c) == pile.group(card)] for card in pile.kinds
            }
            pile.__class__ = type("Pile", (MergedPile,), {"__slots__": (), "merging": self, "alike": groups})
        if table and piles:
            table.__class__ = type(type(table).__name__, (type(table),), {"draw": self._unwatched(table)})
        self.is_watching = False
        """The rules are running, and not the engine."""
        self.sizes: list[Hashable] = []
        """What the piles have left out of their keys."""
        self.was_open = False
        """The rules have been told something that the position leaves open."""
        self.read_sizes = False
        self.changes: list[object] = []
        self._script: list[int] | None = None
        self._taken: list[tuple[int, int]] = []
        self._proved: set[Hashable] = set()
        self._trials = _MOST_TRIALS

    def _unwatched(self, table: Rules) -> Callable[..., Request]:
        plain = type(table).draw

        def draw(table: Rules, pile: Pile, **options: Any) -> Request:
            was_watching, self.is_watching = self.is_watching, self.is_watching and plain is not Rules.draw
            request = plain(table, pile, **options)
            self.is_watching = was_watching
            if isinstance(pile, MergedPile) and type(request) is Draw:
                request.__class__ = _MergedDraw
            return request

        return draw

    def one_of(self, ways: int) -> int | None:
        """Which of so many answers the rules get in this trial; None for the true one, outside a trial."""
        if not self.is_watching:
            return None
        self.was_open = True
        if self._script is None:
            return None
        self._taken.append((self._script.pop() if self._script else 0, ways))
        return self._taken[-1][0]

    @contextmanager
    def _trial(self, script: list[int]) -> Iterator[None]:
        self._script, self._taken, self.changes = script[::-1], [], []
        self._trials -= 1
        try:
            yield
        except (GameOver, *MISTAKES):
            raise CardsDiffer from None
        finally:
            self._script = None

    def is_proved(self, start: Hashable) -> bool:
        return start in self._proved

    def prove(self, start: Hashable, prepare: Callable[[], Callable[[], Hashable]], found: Hashable) -> None:
        """Check that a part of a turn always comes to what was `found`.

        `prepare` plays up to it, and gives the function that plays it. `start` is the position and the
        answer, but for the `sizes`: a part that reads none needs only one proof for all.
        """
        script, changes, read_sizes = list[int](), set[Hashable](), False
        while True:
            play = prepare()
            self.read_sizes = False
            with self._trial(script):
                if self._trials < 0 or play() != found:
                    raise CardsDiffer
            changes.add(tuple(self.changes))
            read_sizes |= self.read_sizes
            while self._taken and self._taken[-1][0] + 1 == self._taken[-1][1]:
                self._taken.pop()
            if not self._taken:
                break
            script = [way for way, _ in self._taken]
            script[-1] += 1
        if len(changes) == 1 and not read_sizes:
            self._proved.add(start)


class MergedPile(Pile):
    """To the rules, it may hold any cards of each group. Each way to ask for its cards is one of these."""

    __slots__ = ()
    merging: ClassVar[Merging]
    alike: ClassVar[dict[Card, list[Card]]]
    """For each of its cards, all of that group."""

    def drawn(self, card: Card) -> Card:
        """The card that the rules are handed, when this one is taken for its group."""
        alike = self.alike[card]
        way = self.merging.one_of(len(alike)) if len(alike) > 1 else None
        return card if way is None else alike[way]

    def key(self) -> Hashable:
        sizes = self._sizes()
        self.merging.sizes.append(frozenset(sizes.items()))
        return len(self.merging.sizes), frozenset(sizes)

    def __len__(self) -> int:
        self.merging.read_sizes |= self.merging.is_watching
        return self._size

    def __bool__(self) -> bool:
        return self._size > 0

    def __contains__(self, card: Card) -> bool:
        is_open = len(self.alike.get(card, ())) > 1 and self.group(card) in self._sizes()
        way = self.merging.one_of(2) if is_open else None
        return bool(self._left.get(card) if way is None else way)

    @property
    def cards(self) -> list[Card]:
        if not self.merging.is_watching:
            return super().cards
        held = set(super().cards)
        firsts = {self.alike[card][0] for card in held}
        for alike in (group for card, group in self.alike.items() if card in firsts):
            if len(alike) > 1 and (way := self.merging.one_of(2 ** len(alike) - 1)) is not None:
                held = held - {*alike} | {card for place, card in enumerate(alike) if way + 1 >> place & 1}
        return [card for card in self._left if card in held]

    unseen = cards

    @property
    def copies(self) -> list[int]:
        return [*map(self.count, self.cards)]

    def count(self, which: Card | str) -> int:
        if self.merging.is_watching:
            self.merging.read_sizes = True
            counted = {card for card in self._left if which in (card, card.type)}
            if any(other not in counted for card in counted for other in self.alike[card]):
                raise CardsDiffer
        return super().count(which)

    def take(self, card: Card) -> None:
        if self.merging.is_watching:
            self.count(card)
        super().take(card)

    def pick(self, random: Random) -> Card:
        raise CardsDiffer

    def add(self, cards: Iterable[Card]) -> None:
        cards = list(cards)
        if any(card not in self.alike for card in cards):
            # Which cards it has ever held would be part of the position.
            raise CardsDiffer
        self.merging.changes.append((type(self), *map(self.group, cards)))
        super().add(cards)

    def refill(self) -> None:
        self.merging.changes.append(type(self))
        super().refill()

    def _sizes(self) -> dict[Hashable, int]:
        sizes: dict[Hashable, int] = {}
        for card, copies in self._left.items():
            if copies:
                group = self._groups.get(card, card)
                sizes[group] = sizes.get(group, 0) + copies
        return sizes


class _MergedDraw(Draw):
    __slots__ = ()

    @property
    def options(self) -> list[Card]:  # type: ignore[override]
        if isinstance(self.pile, MergedPile) and self.pile.merging.is_watching:
            raise CardsDiffer
        return self.pile.cards


def _piles_in(value: Any) -> Iterator[Pile]:
    """A pile that is kept in any other way, or made later, is not merged."""
    if type(value) is Pile:
        yield value
    elif type(value) in (list, tuple, dict):
        for part in value.values() if type(value) is dict else value:
            yield from _piles_in(part)


def _has_alike(pile: Pile) -> bool:
    return max(Counter(map(pile.group, pile.kinds)).values(), default=0) > 1
