"""Where the cards lie. Each copy has a place, its own counters, and the seats that know which card it is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from cardwright.game.model import Card

if TYPE_CHECKING:
    from cardwright.engine.hindsight import Hindsight

PUBLIC = -1
"""As a set of seats, one bit for each: all of them, and whoever keeps the log."""
_new = object.__new__


class Player(int):
    """A seat as rules see it: it prints as the player's name, and the first one is not false."""

    name: str
    onwards: tuple[Player, ...]
    """Everyone in the order of their seats, starting with this one."""

    def __new__(cls, seat: int, name: str = "") -> Player:
        player = super().__new__(cls, seat)
        player.name = name
        return player

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return self.name

    def __deepcopy__(self, memo: object) -> Player:
        return self


@lru_cache(maxsize=16)
def seated(names: tuple[str, ...]) -> tuple[Player, ...]:
    everyone = tuple(Player(seat, name) for seat, name in enumerate(names))
    for player in everyone:
        player.onwards = everyone[player:] + everyone[:player]
    return everyone


class Copy:
    """One physical card."""

    __slots__ = ("card", "counters", "host", "may_be", "owner", "seen", "tag", "zone")

    def __init__(self, card: Card, zone: Zone) -> None:
        self.card, self.zone = card, zone
        self.seen = PUBLIC
        """The seats that know which card it is, one bit for each."""
        self.owner = zone.owner
        """The player in whose zone it lay last."""
        self.counters: dict[str, Any] | None = None
        self.host: Copy | None = None
        """The copy that it is attached to."""
        self.tag = 0
        """Its slot for `Hindsight`; for `Memory`, the cards among which it has been shuffled."""
        self.may_be: frozenset[Card] | None = None
        """What play has shown that it can be, if not just any card."""

    def __str__(self) -> str:
        return self.card.name


class Unshown(Copy):
    """A copy that a log has not shown yet. If rules read it, the referee tries each card it may be."""

    __slots__ = ()

    @property
    def card(self) -> Card:  # type: ignore[override]
        assert self.zone.hindsight
        return self.zone.hindsight.identify(self)


class Zone:
    """A hand, a pile or a row. The top of a pile is its last copy."""

    __slots__ = (
        "copies",
        "hindsight",
        "in_play",
        "name",
        "ordered",
        "owner",
        "plain_to",
        "refills_from",
        "viewers",
    )

    def __init__(
        self, name: str, owner: Player | None, viewers: int, ordered: bool, in_play: bool = False
    ) -> None:
        self.name, self.owner, self.ordered = name, owner, ordered
        self.viewers = viewers
        """The seats that see the cards here, one bit for each."""
        self.in_play = in_play
        """Cards here keep their counters, and their lasting effects and triggers work."""
        self.plain_to = 0 if in_play else viewers
        """The seats for which it is enough to name a card here: they see them all, and none has a state."""
        self.copies: list[Copy] = []
        self.refills_from: Zone | None = None
        self.hindsight: Hindsight | None = None

    def __len__(self) -> int:
        return len(self.copies)

    def __iter__(self) -> Iterator[Copy]:
        return iter(self.copies[:])

    def __str__(self) -> str:
        return self.name if self.owner is None else f"{self.owner}'s {self.name}"

    @property
    def cards(self) -> list[Card]:
        return [copy.card for copy in self.copies]

    def best_of(self, ranks: dict[Card, int], twins: bool) -> list[Any]:
        """The different cards here that have the highest rank, if that is above 0."""
        found: list[Card] = []
        best = 1
        for copy in self.copies:
            if (rank := ranks[copy.card]) >= best:
                if rank > best:
                    found, best = [copy.card], rank
                elif not twins or copy.card not in found:
                    found.append(copy.card)
        return found

    def count(self, cards: frozenset[Card]) -> int:
        return len([copy for copy in self.copies if copy.card in cards])

    def remove(self, copy: Copy) -> None:
        self.copies.remove(copy)

    def remove_top(self, count: int) -> list[Copy]:
        """At most so many copies, the topmost first."""
        taken = self.copies[: -count - 1 : -1]
        del self.copies[-count:]
        return taken

    def add(self, copies: Sequence[Copy], seen: int) -> None:
        """Lay on top copies that have been removed from their zones. The seats in `seen` get to know them."""
        owner, resets = self.owner, not self.in_play
        if owner is not None and resets:
            # The usual case, with no test for each copy.
            for copy in copies:
                copy.zone, copy.owner = self, owner
                copy.seen |= seen
                copy.counters = copy.host = None
        else:
            for copy in copies:
                copy.zone, copy.owner = self, copy.owner if owner is None else owner
                copy.seen |= seen
                if resets:
                    copy.counters = copy.host = None
        self.copies += copies

    def put(self, copy: Copy) -> None:
        """Move one copy here from its zone. It is `remove` and `add` in one call, for the commonest step."""
        source, copy.zone = copy.zone, self
        source.copies.remove(copy) if type(source) is Zone else source.remove(copy)
        copy.seen |= self.viewers
        if self.owner is not None:
            copy.owner = self.owner
        if not self.in_play:
            copy.counters = copy.host = None
        self.copies.append(copy)

    def fill(self, cards: Iterable[Card]) -> None:
        """Lay new copies here, in everyone's sight."""
        self.copies += self._new_copies(cards)

    def _new_copies(self, cards: Iterable[Card]) -> list[Copy]:
        # Every game starts by making them all, and `Copy(...)` takes twice as long.
        copies, owner = [], self.owner
        for card in cards:
            copy = _new(Copy)
            copy.card, copy.zone, copy.owner = card, self, owner
            copy.seen, copy.tag = PUBLIC, 0
            copy.counters = copy.host = copy.may_be = None
            copies.append(copy)
        return copies

    def rearrange(self, copies: list[Copy]) -> None:
        self.copies = copies


class Piles(Zone):
    """An open supply, with a pile for each card. It remembers the piles that have run out."""

    __slots__ = ("piles",)

    @property
    def copies(self) -> list[Copy]:
        return [*chain.from_iterable(self.piles.values())]

    @copies.setter
    def copies(self, copies: list[Copy]) -> None:
        self.piles: dict[Card, list[Copy]] = {card: [] for card in getattr(self, "piles", ())}
        for card, alike in groupby(copies, attrgetter("card")):
            self.piles.setdefault(card, []).extend(alike)

    def best_of(self, ranks: dict[Card, int], twins: bool) -> list[Any]:
        found: list[Card] = []
        best = 1
        for card, pile in self.piles.items():
            if (rank := ranks[card]) >= best and pile:
                if rank > best:
                    found, best = [], rank
                found.append(card)
        return found

    def count(self, cards: frozenset[Card]) -> int:
        total = 0
        for card in cards:
            total += len(self.piles.get(card, ()))
        return total

    def remove(self, copy: Copy) -> None:
        pile = self.piles[copy.card]
        pile.pop() if pile[-1] is copy else pile.remove(copy)

    def remove_top(self, count: int) -> list[Copy]:
        taken = self.copies[: -count - 1 : -1]
        for copy in taken:
            self.remove(copy)
        return taken

    def fill(self, cards: Iterable[Card]) -> None:
        for card, alike in groupby(cards):
            self.piles.setdefault(card, []).extend(self._new_copies(alike))

    def put(self, copy: Copy) -> None:
        copy.zone.remove(copy)
        self.add([copy], self.viewers)


def copy_zones(zones: Sequence[Zone], memo: dict[int, Any]) -> None:
    """Put a twin of each zone and each copy into `memo`, as `deepcopy` would."""
    linked = []
    for zone in zones:
        twin = memo[id(zone)] = type(zone)(zone.name, zone.owner, zone.viewers, zone.ordered, zone.in_play)
        twin.plain_to, copies = zone.plain_to, []
        for copy in zone.copies:
            kind = type(copy)
            other = memo[id(copy)] = _new(kind)
            if kind is Copy:
                other.card = copy.card
            other.zone, other.seen, other.owner, other.tag = twin, copy.seen, copy.owner, copy.tag
            other.may_be, other.counters, other.host = copy.may_be, copy.counters, copy.host
            if copy.counters or copy.host:
                linked.append(other)
            copies.append(other)
        if isinstance(zone, Piles) and isinstance(twin, Piles):
            twin.piles = zone.piles
        twin.copies = copies
    for zone in zones:
        memo[id(zone)].refills_from = memo.get(id(zone.refills_from))
    for copy in linked:
        copy.host = memo.get(id(copy.host))
        copy.counters = copy.counters and {k: memo.get(id(v), v) for k, v in copy.counters.items()}
