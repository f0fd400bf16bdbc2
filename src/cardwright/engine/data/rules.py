"""The rules that every rules.yaml shares: the order of turns and rounds, triggers, and how a game ends."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, NoReturn

from cardwright.core.values import slug
from cardwright.engine.data.runtime import as_copies, as_copy, sift
from cardwright.engine.hindsight import DeadEnd
from cardwright.engine.pieces import RulesError
from cardwright.engine.requests import Request, Steps
from cardwright.engine.rules import Ending, GameOver, Terms
from cardwright.engine.zone_rules import Facing, ZoneRules
from cardwright.engine.zones import Copy, Player, Zone
from cardwright.game.model import Card

FULL_TANK, _REFILL = 200_000, 20_000
"""How many loops and calls one turn may make, and how many more each turn adds."""
_DEEPEST = 50
Compiled = Callable[..., Any]
Deed = tuple[Compiled, Any, Mapping[str, Any]]
"""What an effect does, with the value and details that one card gives it."""


class TurnOver(BaseException):
    """Raised by `end the turn`."""


class RoundOver(TurnOver):
    """Raised by `end the round`."""


class PlayOver(TurnOver):
    """Raised by `end the game`, after which the winner is still to be found."""


class Listener(NamedTuple):
    """An effect that waits for an event, or that adds to a value."""

    deeds: Mapping[Card, tuple[Deed, ...]]
    cards: frozenset[Card]
    """Those that have it."""
    zones: tuple[str, ...]
    """Where they must lie."""
    scope: str = ""
    """`this` if the event must be about the card itself, or `my` if about its owner."""


@dataclass
class Sections:
    """The parts of rules.yaml, compiled. One that is left out is None."""

    parts: dict[str, Compiled] = field(default_factory=dict)
    triggers: dict[str, list[Compiled]] = field(default_factory=dict)
    listeners: dict[str, list[Listener]] = field(default_factory=dict)
    ready_decks: Sequence[tuple[Card, ...]] = ()
    has_rounds: bool = False
    shares_ties: bool = False
    needs_scores: bool = True
    """The rules or their bots read the scores that were noted after the last turn."""
    reads: frozenset[str] = frozenset()
    """The built-in names, columns and values that the rules look at."""
    order_read: frozenset[str] = frozenset()
    """The zones whose order they look at; `*` if that cannot be told."""


class DataRules(ZoneRules):
    sections: ClassVar[Sections]
    spelled: ClassVar[Mapping[Card, Sequence[str]]] = {}
    unkeyed = ZoneRules.unkeyed | {"fuel", "depth", "traced_state", "round", "turn_of_round", "turns_taken"}
    # These start on the class, since Python is quicker with objects of at most 30 attributes.
    depth = 0
    traced_state: Any = None

    def __init__(self, terms: Terms) -> None:
        super().__init__(terms)
        self.round = self.turn_of_round = 0
        self.turns_taken = [0] * len(terms.players)
        self.in_round = False
        self.goes_next: Player | None = None
        self.direction = 1
        self.skipped: list[Player] = []
        self.moved: list[tuple[Copy, Zone, Zone]] = []
        """The moves that triggers are yet to hear of."""
        self.fuel = FULL_TANK

    @classmethod
    def spellings(cls, card: Card) -> Sequence[str]:
        return cls.spelled.get(card, ())

    # The course of the game

    def setup(self) -> Steps[None]:
        try:
            yield from self.part("layout")
            yield from self.part("setup")
            self.part("score")
        except TurnOver:
            raise RulesError("the game cannot end while it is being set up.") from None
        self._take_over()

    def turn(self) -> Steps[None]:
        # The parts are called here and not through `part`, which spares each turn some calls.
        sections, ends = self.sections, None
        parts = sections.parts
        self.fuel = FULL_TANK if self.fuel > FULL_TANK - _REFILL else self.fuel + _REFILL
        try:
            round_over = False
            try:
                if not self.in_round:
                    yield from self._start_round()
                self.turn_of_round += 1
                self.turns_taken[self.player] += 1
                yield from parts["turn"](self, self.everyone[self.player]) or ()
            except TurnOver as over:
                if isinstance(over, PlayOver):
                    raise
                round_over = isinstance(over, RoundOver)
            me = self.everyone[self.player]
            if "after-turn" in parts:
                yield from parts["after-turn"](self, me) or ()
            if "score" in parts and (self.is_recorded or sections.needs_scores):
                parts["score"](self, me)
            nobody_left = self.out and len(self.out) == len(self.everyone)
            if not sections.has_rounds:
                ends = ("ends" in parts and parts["ends"](self, me)) or bool(nobody_left)
            elif round_over or ("round-ends" in parts and parts["round-ends"](self, me)) or nobody_left:
                self.in_round = False
                yield from self.part("after-round")
                self.part("score")
                ends = self.part("ends")
        except PlayOver:
            ends = True
        except TurnOver:
            raise RulesError("the turn or round is over already. Leave this step out.") from None
        if ends:
            yield from self._conclude("" if ends is True else ends)

    def _start_round(self) -> Steps[None]:
        self.in_round, self.turn_of_round = True, 0
        self.round += 1
        yield from self.part("each-round")
        self._take_over()

    def starts_round(self, number: int) -> bool:
        return number == self.turns or (number == self.round and self.turn_of_round <= 1)

    def _take_over(self) -> None:
        """Whoever `goes next` before a round's first turn, starts."""
        if self.goes_next is not None:
            self.player, self.goes_next = int(self.goes_next), None

    def part(self, part: str) -> Any:
        """Run one part of the rules for the player whose turn it is. One that may ask gives a generator."""
        if (function := self.sections.parts.get(part)) is None:
            return ()
        return function(self, self.everyone[self.player]) or ()

    def next_player(self) -> int:
        player, self.goes_next = self.goes_next, None
        if player is None or (player in self.out and self.in_round):
            player = self.neighbour(self.player if player is None else player, self.direction)
        while player in self.skipped:
            self.skipped.remove(player)
            player = self.neighbour(player, self.direction)
        return int(player)

    def _conclude(self, how: str) -> Steps[None]:
        try:
            yield from self.part("at-the-end")
        except TurnOver:
            raise RulesError("the game is over already. Leave this step out.") from None
        self.part("score")
        winners = self.part("winner")
        is_draw = not self.sections.shares_ties and len({self.team_of(one)[0] for one in winners}) > 1
        self._crown([] if is_draw else winners, how)

    def finish(self, winners: Iterable[int], how: str) -> NoReturn:
        self.part("score")
        self._crown(winners, how)

    def _crown(self, winners: Iterable[int], how: str) -> NoReturn:
        self.win(*sorted({seat for winner in winners for seat in self.team_of(winner)}), how=how)

    def lose(self, how: str) -> NoReturn:
        self.part("score")
        self.ending = Ending((), how, lost=True)
        raise GameOver

    def no_move(self, player: Player, verb: str) -> NoReturn:
        if self.hindsight and self.hindsight.guesser.made:
            raise DeadEnd
        advice = "Say under `else` what happens then, or add `, if possible`."
        raise RulesError(f"{player} is left with no move: there is nothing to {verb}. {advice}")

    def misfit(self) -> tuple[str, str] | None:
        return super().misfit() if self.game.runs_code else None

    def spend(self, amount: int) -> bool:
        self.fuel -= amount
        if self.fuel < 0:
            raise RulesError(
                f"this never ends: one turn has gone round {FULL_TANK:,} times. Give it a way out."
            )
        return True

    def spent_on(self, items: Sequence[Any]) -> Sequence[Any]:
        self.spend(len(items))
        return items

    # Players

    def in_turn(self, first: int) -> list[Player]:
        """Those who are still in, in the order of play."""
        players = self.everyone[first].onwards
        if self.direction < 0:
            players = players[:1] + players[:0:-1]
        return [player for player in players if player not in self.out] if self.out else [*players]

    def rivals(self, seat: int) -> list[Player]:
        own = self.team_of(seat)
        return [player for player in self.in_turn(seat) if player not in own]

    def partners(self, seat: int) -> list[Player]:
        return [player for player in self.in_turn(seat) if player != seat and player in self.team_of(seat)]

    def round_and_round(self, first: int, deck: Zone) -> Iterator[Player]:
        players = self.in_turn(first)
        return (players[index % len(players)] for index in range(len(deck) if players else 0))

    # Cards

    def owned_by(self, seat: int) -> list[Copy]:
        copies: list[Copy] = []
        for zones in self.zones.values():
            if zones[0].owner is not None:
                copies += zones[seat].copies
        return copies

    def all_copies(self) -> list[Copy]:
        copies: list[Copy] = []
        for name, zones in self.zones.items():
            for zone in zones if name != "box" else ():
                copies += zone.copies
        return copies

    def set_counter(self, copy: Any, name: str, value: Any) -> None:
        if isinstance(value, int | float) and not abs(value) < 1e30:
            raise RulesError("a number is larger than the limit of 30 digits.")
        as_copy(copy).counters = {**(copy.counters or {}), name: value}

    def attach(self, copies: Sequence[Copy], host: Copy) -> None:
        if host in copies:
            raise RulesError("a card cannot be attached to itself. Give each its own name, with `as`.")
        for copy in copies:
            copy.host = host

    def put_in_order(self, copies: Sequence[Copy]) -> None:
        """These take each other's places, with the first in the topmost of them."""
        for zone in dict.fromkeys(copy.zone for copy in copies):
            own = [copy for copy in copies if copy.zone is zone]
            zone.rearrange([own.pop() if copy in copies else copy for copy in zone.copies])

    def swap(self, one: Any, other: Any) -> Steps[None]:
        """Two zones exchange their cards, or two cards their places."""
        if isinstance(one, Copy) and isinstance(other, Copy):
            (here, at), (there, to) = ((copy.zone, copy.zone.copies.index(copy)) for copy in (one, other))
            yield from self.move([one], there)
            yield from self.move([other], here)
            for zone, index, copy in sorted([(here, at, other), (there, to, one)], key=lambda spot: spot[1]):
                rest = [held for held in zone.copies if held is not copy]
                zone.rearrange([*rest[:index], copy, *rest[index:]])
            return
        sides = [(list(as_copies(side)), side) for side in (one, other)]
        zones = [
            side if isinstance(side, Zone) else copies[0].zone if copies else None for copies, side in sides
        ]
        for (copies, _), into in zip(sides, zones[::-1], strict=True):
            yield from self.move(copies, into) if into is not None else ()

    def rotate(self, zone_of: Callable[[Player], Zone], neighbour: Callable[[Player], Player]) -> Steps[None]:
        for copies, to in [(list(zone_of(p)), zone_of(neighbour(p))) for p in self.in_turn(self.player)]:
            yield from self.move(copies, to)

    def extension(self, function: Compiled, *given: Any) -> Iterable[Request]:
        """Take a step that rules.py adds. It may or may not be a generator."""
        asking = function(self, *given)
        return asking if isinstance(asking, Iterator) else ()

    # Triggers and lasting effects

    def announce(self, event: str, player: Player | None, card: Copy | None) -> Steps[None]:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise RulesError("triggers set each other off without end here. Give one of them an `if`.")
        try:
            yield from self._set_off(event, player or self.everyone[self.player], card)
        finally:
            self.depth -= 1

    def _set_off(self, event: str, player: Player, card: Copy | None) -> Steps[None]:
        for function in self.sections.triggers.get(event, ()):
            yield from function(self, player, card, card, player, None, None) or ()
        for listener in self.sections.listeners.get(event, ()):
            for source in self._hearing(listener, player, card):
                # An earlier trigger may have taken it out of play.
                if listener.scope == "this" or source.zone.name in listener.zones:
                    for does, value, details in listener.deeds[source.card]:
                        yield from (
                            does(self, source.owner or player, card, source, player, value, details) or ()
                        )

    def _hearing(self, listener: Listener, player: Player, card: Copy | None) -> list[Copy]:
        if listener.scope == "this":
            return sift(self, [card] if card else [], listener.cards)
        zones = [zone for name in listener.zones for zone in self.zones[name]]
        zones = [zone for zone in zones if listener.scope != "my" or zone.owner in (player, None)]
        zones.sort(key=lambda zone: ((zone.owner or 0) - self.player) % len(self.everyone))
        return sift(self, [copy for zone in zones for copy in zone.copies], listener.cards)

    def added(self, listeners: Sequence[Listener], card: Copy | None, player: Player) -> Any:
        """What the lasting effects in play add to a value of this card or player."""
        return sum(
            adds(self, source.owner or player, card, source, player, value, details)
            for listener in listeners
            for source in self._hearing(listener, player, card)
            for adds, value, details in listener.deeds[source.card]
        )

    def announce_moves(self) -> Steps[None]:
        moved, self.moved = self.moved, []
        for copy, source, to in moved:
            yield from self.announce(f"leaves-{slug(source.name)}", source.owner, copy)
            yield from self.announce(f"enters-{slug(to.name)}", to.owner, copy)

    def note_moves(self, copies: Sequence[Copy], to: Zone, facing: Facing, bottom: bool) -> None:
        """Stands in for `lay` in rules whose triggers hear of moves."""
        self.moved += [(copy, copy.zone, to) for copy in copies if copy.zone is not to]
        ZoneRules.lay(self, copies, to, facing, bottom)
