"""The state of a game without rules: the engine's zones and counters, in which any move is allowed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from cardwright.engine.requests import TABLE, Request, Steps
from cardwright.engine.rules import Terms
from cardwright.engine.zone_rules import ZoneRules
from cardwright.engine.zones import PUBLIC, Copy, Zone
from cardwright.game.model import Card

Layout = Literal["hand", "row", "pile"]
Facing = Literal["up", "down"]

FACE_DOWN, TURNED, REVERSED = " face down", " turned", " reversed"
"""Counters that say how a copy lies. No name that a player types starts with a space."""
MIDDLE = "table"


@dataclass
class FreeZone:
    """A zone, and what the table knows of it besides."""

    id: str
    zone: Zone
    layout: Layout
    facing: Facing | None
    """How cards are laid here unless a player says otherwise. With None, they lie as they did."""
    deck: str | None = None
    """The deck whose back its hidden cards show."""
    removable: bool = True
    vanishes: bool = False
    """It was made by stacking cards, and goes when the last one does."""
    changes: int = 0
    """A move that names cards by their positions must have seen this many."""


class FreeTable(ZoneRules):
    def __init__(self, terms: Terms, copies: Sequence[Card], random: Random) -> None:
        super().__init__(terms)
        self.places: dict[str, FreeZone] = {}
        self.searching: dict[int, FreeZone] = {}
        self._made = 0
        decks = dict.fromkeys(card.deck for card in copies)
        for deck in decks:
            name = "deck" if len(decks) == 1 else terms.game.decks[deck].title
            pile = self.add_place(name, None, "pile", "down", deck, f"deck {deck}")
            pile.zone.add([Copy(card, pile.zone) for card in copies if card.deck == deck], 0)
            self.mix(pile, random)
            discards = "discards" if len(decks) == 1 else f"{name} discards"
            self.add_place(discards, None, "pile", "up", deck, f"discards {deck}")
        self.add_place("table", None, "row", "up", None, MIDDLE)
        for seat in self.seats:
            self.add_place("hand", seat, "hand", None, None, f"hand {seat}")
            self.add_place("play area", seat, "row", "up", None, f"area {seat}")

    def turn(self) -> Steps[None]:
        """Nobody is asked anything: the players move what they like."""
        yield Request(TABLE, "", (None,), secret=True)

    def add_place(
        self,
        name: str,
        owner: int | None,
        layout: Layout,
        facing: Facing | None,
        deck: str | None,
        fixed_id: str | None = None,
    ) -> FreeZone:
        self._made += 1
        viewers = 1 << owner if layout == "hand" and owner is not None else PUBLIC if layout == "row" else 0
        zone = Zone(
            name, None if owner is None else self.everyone[owner], viewers, ordered=True, in_play=True
        )
        place = FreeZone(
            fixed_id or f"place {self._made}", zone, layout, facing, deck, removable=fixed_id is None
        )
        self.places[place.id], self.zones[place.id] = place, [zone]
        return place

    def remove_place(self, place: FreeZone) -> None:
        self.stop_searching(place)
        del self.places[place.id], self.zones[place.id]

    def shift(
        self,
        copies: Sequence[Copy],
        source: FreeZone,
        to: FreeZone,
        facing: Facing | None = None,
        under: bool = False,
    ) -> None:
        """Move copies so that the last lies on top, and let only those who could see them know them."""
        moving = set(copies)
        source.zone.rearrange([copy for copy in source.zone.copies if copy not in moving])
        for copy in copies:
            self._settle(copy, source, to, facing or to.facing or ("up" if copy.seen == PUBLIC else "down"))
        rest = to.zone.copies[:]
        to.zone.add(copies, 0)
        if to.layout == "hand":
            to.zone.rearrange(sorted(to.zone.copies, key=lambda copy: (copy.card.deck, copy.card.number)))
        elif under:
            to.zone.rearrange([*copies, *rest])
        self.touch(source, to)
        if source.vanishes and not source.zone.copies:
            self.remove_place(source)

    def _settle(self, copy: Copy, source: FreeZone, to: FreeZone, facing: Facing) -> None:
        kept = copy.counters if to.layout == "row" else None
        copy.counters = {name: value for name, value in (kept or {}).items() if name != FACE_DOWN}
        if to.layout == "hand":
            copy.seen = to.zone.viewers
        elif facing == "up":
            copy.seen = PUBLIC
        elif to.layout == "row":
            # Whoever lays a card face down may go on looking at it, unless everyone has seen it.
            copy.seen = 0 if copy.seen == PUBLIC else copy.seen
            copy.counters[FACE_DOWN] = True
        elif source is not to or copy.seen == PUBLIC:
            copy.seen = 0

    def flip(self, copy: Copy, place: FreeZone) -> None:
        self._settle(copy, place, place, "down" if copy.seen == PUBLIC else "up")

    def mix(self, place: FreeZone, random: Random) -> None:
        """Shuffle a pile or a row, which leaves every card of it face down and unknown."""
        self.stop_searching(place)
        random.shuffle(place.zone.copies)
        for copy in place.zone.copies:
            copy.seen, copy.counters = 0, {FACE_DOWN: True} if place.layout == "row" else None
        self.touch(place)

    def stop_searching(self, place: FreeZone | None, seats: Iterable[int] | None = None) -> None:
        """These seats, or all, put a pile back. They no longer see its face-down cards."""
        for seat in list(self.searching if seats is None else seats):
            if place and self.searching.get(seat) is place:
                del self.searching[seat]
                for copy in place.zone.copies:
                    copy.seen &= PUBLIC if copy.seen == PUBLIC else ~(1 << seat)
                self.touch(place)

    def touch(self, *places: FreeZone) -> None:
        for place in places:
            place.changes += 1

    def title_of(self, place: FreeZone, seat: int) -> str:
        """A place's name in a sentence about what a seat did."""
        name, owner = place.zone.name, place.zone.owner
        return f"the {name}" if owner is None else f"their {name}" if owner == seat else f"{owner}'s {name}"


def mark(copy: Copy, changes: Mapping[str, int | bool]) -> None:
    """Set counters on a copy. One that is zero or false is taken off."""
    copy.counters = {name: value for name, value in {**(copy.counters or {}), **changes}.items() if value}
