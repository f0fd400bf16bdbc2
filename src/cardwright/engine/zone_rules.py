"""Rules whose cards lie in zones. Rules written as data become a class of this kind."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import Any, ClassVar, Literal, Self

from cardwright.core.messages import quote, suggest
from cardwright.engine import memory
from cardwright.engine.chance import Show, Shuffle
from cardwright.engine.choices import Choice, Conditions
from cardwright.engine.copying import freeze
from cardwright.engine.hindsight import Hindsight
from cardwright.engine.pieces import RulesError
from cardwright.engine.plain_picks import pick_card
from cardwright.engine.requests import TABLE, Request, Steps
from cardwright.engine.rules import BOOKKEEPING, Rules, Terms
from cardwright.engine.several import Several
from cardwright.engine.zones import PUBLIC, Copy, Piles, Player, Unshown, Zone, copy_zones, seated
from cardwright.game.model import Card

SeenBy = Literal["everyone", "owner", "nobody", "others", "team"]
Facing = Literal["up", "down"] | None
_SEEN_ALIKE = {"everyone": PUBLIC, "nobody": 0}


class ZoneRules(Rules):
    """Add the zones in `setup`. Use `yield from` to move or show cards, since a log may name them."""

    teams: ClassVar[int] = 0
    """How many teams there are, whose players sit in turn; 0 if each plays alone."""
    takes_decks: ClassVar[bool] = False
    """Each player brings a deck of their own, which is then in `own_decks`."""
    drawn_by_table: ClassVar[frozenset[str]] = frozenset()
    """The shared piles whose cards the game turns up itself, and not the player whose turn it is."""
    has_twins: ClassVar[bool] = True
    """There may be several copies of one card."""
    unkeyed: ClassVar[frozenset[str]] = BOOKKEEPING | {
        "hindsight",
        "watched",
        "everyone",
        "shuffles",
        "is_recorded",
        "backs",
    }
    """What `key` leaves aside."""
    shuffles = 0
    is_recorded = True
    """If not, nobody looks at a request once it is answered, nor at the scores before the end."""

    def __init__(self, terms: Terms) -> None:
        super().__init__(terms)
        self.own_decks = terms.decks
        self.everyone = seated(tuple(terms.players))
        self.zones: dict[str, list[Zone]] = {}
        """Under each name, one zone, or one for each seat."""
        self.counters: dict[str, list[Any]] = {}
        """As `zones`. Everyone sees them."""
        self.backs: dict[str, str] = {}
        """The deck whose cards a zone began with."""
        self.out: set[int] = set()
        """The seats that have been eliminated."""
        self.hindsight: Hindsight | None = None
        """Set while a log is judged, in which hidden cards are unknown."""
        self.watched = False
        """Whether to keep what players can work out about hidden cards, for the bots that need it."""

    # Laying out

    def add_zone(
        self,
        name: str,
        cards: Iterable[Card] | Callable[[int], Iterable[Card]] = (),
        *,
        each_player: bool = False,
        seen_by: SeenBy = "everyone",
        ordered: bool | None = None,
        in_play: bool = False,
        piles: bool = False,
    ) -> None:
        """Add a zone, or one for each player. Unless told, a hand has no order, and any other zone has."""
        ordered = seen_by in _SEEN_ALIKE if ordered is None else ordered
        zones = self.zones[name] = []
        decks: set[str] = set()
        kind, by_all = Piles if piles else Zone, _SEEN_ALIKE.get(seen_by)
        for owner in self.everyone if each_player else (None,):
            zone = kind(
                name, owner, self._viewers(seen_by, owner) if by_all is None else by_all, ordered, in_play
            )
            if self.hindsight:
                zone.hindsight = self.hindsight
                zone.plain_to = zone.plain_to if zone.viewers == PUBLIC else 0
            if held := cards and [*(cards(owner or 0) if callable(cards) else cards)]:
                zone.fill(held)
                decks.update(self.game.decks if len(self.game.decks) == 1 else [card.deck for card in held])
            zones.append(zone)
        if len(decks) == 1:
            self.backs[name] = decks.pop()

    def _viewers(self, seen_by: SeenBy, owner: int | None) -> int:
        if owner is None:
            raise RulesError(f'only a zone that each player has can be seen by "{seen_by}".')
        if seen_by == "owner":
            return 1 << owner
        seats = [seat for seat in self.seats if seat != owner] if seen_by == "others" else self.team_of(owner)
        return sum(1 << seat for seat in seats)

    def zone(self, name: str, seat: int | None = None) -> Zone:
        """A shared zone, or that of a seat: by default, of the player whose turn it is."""
        if name not in self.zones:
            raise RulesError(f"there is no zone {quote(name)}. {suggest(name, self.zones)}")
        zones = self.zones[name]
        return zones[0] if zones[0].owner is None else zones[self.player if seat is None else seat]

    def all_zones(self) -> Iterator[Zone]:
        return chain.from_iterable(self.zones.values())

    def called(self, card: Card) -> str:
        """A card as a log writes it."""
        return [*self.spellings(card), card.name][0]

    def hosts(self) -> set[Copy]:
        """The copies that have something attached."""
        return {copy.host for zone in self.all_zones() if zone.in_play for copy in zone.copies if copy.host}

    # Players

    def team_of(self, seat: int) -> list[int]:
        return list(self.seats[seat % self.teams :: self.teams]) if self.teams else [seat]

    def neighbour(self, seat: int, steps: int = 1) -> Player:
        """The player so many places to the left (or right, if negative), among those who are still in."""
        count = len(self.everyone)
        if not self.out or len(self.out) == count:
            return self.everyone[(seat + steps) % count]
        for _ in range(steps and (abs(steps) - 1) % (count - len(self.out)) + 1):
            while (seat := (seat + (1 if steps > 0 else -1)) % count) in self.out:
                pass
        return self.everyone[seat]

    def next_player(self) -> int:
        return int(self.neighbour(self.player))

    # Moving cards

    def place(self, copies: Sequence[Copy], to: Zone, facing: Facing = None, bottom: bool = False) -> None:
        """Move copies with no step in the log: those that the table has seen, or that stay hidden."""
        for copy in copies:
            copy.zone.remove(copy)
        self.lay(copies, to, facing, bottom)

    def lay(self, copies: Sequence[Copy], to: Zone, facing: Facing, bottom: bool) -> None:
        """The end of every move, for copies that have been removed from their zones."""
        to.add(copies, 0 if to.viewers == PUBLIC and facing == "down" else to.viewers)
        if bottom and copies:
            to.rearrange([*reversed(copies), *to.copies[: -len(copies)]])

    def move(
        self, copies: Iterable[Copy], to: Zone, facing: Facing = None, bottom: bool = False
    ) -> Iterable[Request]:
        """Move copies one by one, so that the last lies on top. Those that come to light are in the log."""
        copies = list(copies)
        if facing == "up" or (to.viewers == PUBLIC and facing is None):
            return self._move_openly(copies, to, bottom)
        if to.ordered and len(copies) > 1 and not copies[0].zone.ordered:
            self._mingle(copies)
        self.place(copies, to, facing, bottom)
        return ()

    def _move_openly(self, copies: list[Copy], to: Zone, bottom: bool, drawn: bool = False) -> Steps[None]:
        """A card that is `drawn` from a face-down pile is a step even if all know which it will be."""
        unordered = to.ordered and copies and not copies[0].zone.ordered
        if drawn or any(copy.seen != PUBLIC for copy in copies):
            yield from self._turn_up(copies, to.owner, even_known=drawn)
        # A log cannot know in which order a hand held its cards.
        self.place(sorted(copies, key=_card_order) if unordered else copies, to, None, bottom)

    def move_all(
        self, source: Zone, to: Zone, facing: Facing = None, bottom: bool = False
    ) -> Iterable[Request]:
        """Move a zone's cards as they lie."""
        copies = source.copies
        if facing or bottom or type(source) is Piles or source is to:
            return self.move(copies, to, facing, bottom)
        if not copies:
            return ()
        if to.ordered and not source.ordered:
            return self.move(copies, to)
        if to.viewers == PUBLIC:
            for copy in copies:
                if copy.seen != PUBLIC:
                    return self.move(copies, to)
        source.copies = []
        self.lay(copies, to, None, False)
        return ()

    def move_top(
        self, source: Zone, count: int, to: Zone, facing: Facing = None, bottom: bool = False
    ) -> Iterable[Request]:
        """Move so many cards from the top of a pile, or as many as there are, refilling it if it runs out."""
        if count <= 0:
            return ()
        if not source.ordered:
            return self.move_at_random(source, count, to, facing, bottom)
        if count > len(source.copies) and source.refills_from:
            return self._move_and_refill(source, count, to, facing, bottom)
        if facing or to.viewers == PUBLIC:
            copies = source.copies[: -count - 1 : -1]
            if facing != "down" and not source.viewers:
                return self._move_openly(copies, to, bottom, drawn=True)
            return self.move(copies, to, facing, bottom)
        self.lay(source.remove_top(count), to, None, bottom)
        return ()

    def _move_and_refill(
        self, source: Zone, count: int, to: Zone, facing: Facing, bottom: bool
    ) -> Steps[None]:
        assert source.refills_from
        count -= len(source.copies)
        yield from self.move_top(source, len(source.copies), to, facing, bottom)
        gathered, source.refills_from.copies = source.refills_from.copies, []
        if gathered:
            self.lay(gathered, source, "down", False)
        yield from self.shuffle_zone(source)
        yield from self.move_top(source, min(count, len(source.copies)), to, facing, bottom)

    def move_at_random(
        self, source: Iterable[Copy], count: int, to: Zone, facing: Facing = None, bottom: bool = False
    ) -> Steps[None]:
        """Move so many cards, which chance picks."""
        copies = list(source)
        if count <= 0 or not copies:
            return
        order = yield Shuffle(len(copies))
        self._mingle(copies)
        taken = (copies if self.hindsight else [copies[index] for index in order])[:count]
        self.lose_track([copy for copy in copies if copy.zone.viewers != PUBLIC], 0)
        if copies[0].zone.viewers == PUBLIC:
            # Everyone sees which cards are left.
            for copy in taken:
                copy.seen = 0
            yield from self._turn_up(taken, to.owner)
            for copy in copies:
                if self.hindsight and type(copy) is Unshown and copy.seen == PUBLIC:
                    self.hindsight.settle_on_witness(copy)
        yield from self.move(taken, to, facing, bottom)

    def shuffle_zone(self, zone: Zone, more: Iterable[Copy] = ()) -> Steps[None]:
        """Shuffle a zone, with `more` cards put into it first."""
        others = [copy for copy in more if copy.zone is not zone] if more else ()
        for source, taken in groupby(others, attrgetter("zone")) if others else ():
            gathered = list(taken)
            if len(gathered) == len(source):
                source.copies = []
                self.lay(gathered, zone, "down", False)
            else:
                self.place(gathered, zone, "down")
        copies, self.shuffled = zone.copies, True
        if not copies:
            return
        order = yield Shuffle(len(copies))
        self._mingle(copies)
        seen = 0 if zone.viewers == PUBLIC else zone.viewers
        for copy in copies:
            copy.seen, copy.may_be = seen, None
        if not self.hindsight:
            zone.rearrange([*map(copies.__getitem__, order)])
        if zone.viewers == PUBLIC:
            yield from self._turn_up(zone.copies, zone.owner)

    def show(self, copies: Iterable[Copy], seats: Iterable[int] | None = None) -> Iterable[Request]:
        """Let some seats see these copies, or by default everyone."""
        if seats is None:
            return self._turn_up(list(copies), None, "show")
        bits = sum({1 << seat for seat in seats})
        for copy in copies:
            copy.seen |= bits
        return ()

    def _turn_up(
        self, copies: Sequence[Copy], seat: int | None, verb: str = "", even_known: bool = False
    ) -> Steps[None]:
        pending = [copy for copy in copies if even_known or copy.seen != PUBLIC]
        while pending:
            zone = pending[0].zone
            alike = pending[:1] if zone.ordered else [copy for copy in pending if copy.zone is zone]
            word = verb or ("draw" if zone.ordered and not zone.viewers else "show")
            who = seat if word == "draw" and seat is not None else zone.owner
            if who is None and self.turns and not (self.in_rounds or zone.name in self.drawn_by_table):
                who = self.player
            alike = alike if self.hindsight else sorted(alike, key=_card_order)
            request = Show(TABLE if who is None else int(who), word, alike, self.hindsight)
            request.written |= even_known
            pending.remove(request.resolve((yield request)))

    def lose_track(self, copies: Sequence[Copy], witnesses: int) -> None:
        """Some of these go elsewhere unseen. Only their zone's viewers and `witnesses` still know them."""
        for copy in copies:
            copy.seen &= copy.zone.viewers | witnesses
        if self.watched:
            self._mingle(copies)

    def _mingle(self, copies: Sequence[Copy]) -> None:
        if self.hindsight:
            self.hindsight.mingle(copies)
        elif self.watched:
            self.shuffles += 1
            memory.mingle(copies, self.all_zones(), self.shuffles)
            memory.blur(copies)

    # Choosing cards

    def pick(
        self,
        verb: str,
        source: Zone | Sequence[Copy],
        count: int = 1,
        *,
        seat: int | None = None,
        where: Mapping[str, Callable[[Card], Any]] | None = None,
        if_able: Mapping[str, Callable[[Card], Any]] | None = None,
        optional: bool = False,
        secret: bool = False,
    ) -> Steps[list[Copy]]:
        """Have a player choose so many copies, and give them; none if there are none, or the player declines.

        Each condition stands under the words that say why a card is refused. One of `if_able` binds only
        while some card meets it.
        """
        where, if_able = where or {}, if_able or {}
        tests, wishes = (
            [frozenset(filter(test, self.game.cards)) for test in kind.values()] for kind in (where, if_able)
        )
        choice = Choice(verb, "", optional, secret, fallible=True)
        pick = pick_card(
            self, choice, self._seat(seat, verb), source, Conditions(tests, wishes), [*where, *if_able], True
        )
        return (yield from Several(pick, count, count).ask()) or []

    # For the engine

    def starts_round(self, number: int) -> bool:
        """Whether a log may give this turn that number, as a round."""
        return number == self.turns

    def copy(self) -> Self:
        memo: dict[int, Any] = {id(value): value for value in (self.everyone, self.backs, self.own_decks)}
        zones = list(self.all_zones())
        copy_zones(zones, memo)
        if self.hindsight:
            hindsight = memo[id(self.hindsight)] = self.hindsight.copy()
            for zone in zones:
                memo[id(zone)].hindsight = hindsight
        return self._copy(memo)

    def key(self) -> Hashable:
        """Equal for tables that play alike. In a log, that holds only while the deals have one mix."""
        deals = self.hindsight.deals if self.hindsight else None
        unshown = None
        if deals:
            slots = (c for zone in self.all_zones() for c in zone.copies if type(c) is Unshown)
            cards = Counter(deals.witness[slot] for slot in deals.open)
            unshown = frozenset(cards.items()), tuple(deals.may_be[copy.tag] for copy in slots)
        return unshown, self.state_key()

    def state_key(self) -> Hashable:
        """As `key`, but with every unshown card the same as any other."""
        return frozenset((n, freeze(v)) for n, v in vars(self).items() if n not in self.unkeyed)


def _card_order(copy: Copy) -> tuple[str, int]:
    return copy.card.deck, copy.card.number
