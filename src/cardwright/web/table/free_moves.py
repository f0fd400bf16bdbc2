"""The moves of a game without rules. Each checks all that it is given before it changes anything."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from cardwright.core.messages import plural
from cardwright.engine.zones import PUBLIC, Copy
from cardwright.web.table.free_table import REVERSED, TURNED, FreeTable, FreeZone, mark
from cardwright.web.table.play import Refused

T = TypeVar("T")

MOST_PLACES = 200
MOST_COUNTERS = 20
_MOST_AMOUNT = 10**9
_NAME_LENGTH = 40


class Fields:
    """The parts of an action, each checked as it is read."""

    def __init__(self, action: Mapping[str, Any]) -> None:
        self.action = action

    def get(self, key: str, kind: type[T]) -> T:
        if type(value := self.action.get(key)) is not kind:
            raise Refused(f'this move needs "{key}".')
        return value

    def flag(self, key: str) -> bool:
        return self.action.get(key) is not None and self.get(key, bool)

    def number(self, key: str, least: int = -_MOST_AMOUNT, most: int = _MOST_AMOUNT) -> int:
        if not least <= (value := self.get(key, int)) <= most:
            raise Refused(f"the number must be from {least:,} to {most:,}.")
        return value

    def name(self) -> str:
        name = " ".join(self.get("name", str).split())
        if not 0 < len(name) <= _NAME_LENGTH or not name.isprintable():
            raise Refused(f"a name needs from 1 to {_NAME_LENGTH} letters.")
        return name


class FreeMove:
    """One move by one seat. Each kind returns the words for what it did, which everyone may read."""

    def __init__(self, table: FreeTable, seat: int, action: Mapping[str, Any], random: Random) -> None:
        self.table, self.seat, self.fields, self.random = table, seat, Fields(action), random
        self.reveals = False
        """Someone has learnt something by it."""
        self.dice: list[int] = []

    def make(self) -> str:
        kinds: dict[str, Callable[[], str]] = {
            "move": self._move,
            "stack": self._stack,
            "deal": self._deal,
            "flip": self._flip,
            "turn": lambda: self._toggle(TURNED, "turns"),
            "reverse": lambda: self._toggle(REVERSED, "shows the other side of"),
            "straighten": self._straighten,
            "mark": self._mark,
            "peek": self._peek,
            "show": self._show,
            "shuffle": self._shuffle,
            "flip-pile": self._flip_pile,
            "search": self._search,
            "put-back": self._put_back,
            "split": self._split,
            "gather": self._gather,
            "add-zone": self._add_zone,
            "rename": self._rename,
            "remove": self._remove,
            "count": self._count,
            "add-counter": self._add_counter,
            "roll": self._roll,
        }
        if (kind := kinds.get(self.fields.get("do", str))) is None:
            raise Refused("there is no such move.")
        return kind()

    # What a move is about

    def _place(self, key: str = "zone", *layouts: str, fields: Fields | None = None) -> FreeZone:
        place = self.table.places.get((fields or self.fields).get(key, str))
        if place is None:
            raise Refused("that pile is no longer on the table.")
        if layouts and place.layout not in layouts:
            raise Refused(f"this cannot be done with a {place.layout}.")
        return place

    def _cards(self, *layouts: str, fields: Fields | None = None) -> tuple[FreeZone, list[Copy]]:
        """Cards by their positions among those that the seat sees, or so many from the top or at random."""
        fields = fields or self.fields
        place = self._place("zone", *layouts, fields=fields)
        copies = place.zone.copies
        if not copies:
            raise Refused("there are no cards there.")
        if "cards" not in fields.action:
            count = min(fields.number("count", 1), len(copies))
            return place, self.random.sample(copies, count) if place.layout == "hand" else copies[-count:]
        if fields.number("changes") != place.changes:
            raise Refused("someone has just moved those cards. Look again.")
        seen = copies if place.layout == "row" else [copy for copy in copies if copy.seen >> self.seat & 1]
        indexes = fields.get("cards", list)
        if not indexes or not all(type(index) is int and 0 <= index < len(seen) for index in indexes):
            raise Refused("there is no such card there.")
        return place, [seen[index] for index in dict.fromkeys(indexes)]

    def _title(self, place: FreeZone) -> str:
        return self.table.title_of(place, self.seat)

    def _room_for(self, places: int) -> None:
        if len(self.table.places) + places > MOST_PLACES:
            raise Refused(f"the table holds at most {MOST_PLACES} piles and rows.")

    # Moving cards

    def _move(self) -> str:
        source, copies = self._cards()
        facing, under = self.fields.action.get("face"), self.fields.flag("under")
        if facing not in (None, "up", "down"):
            raise Refused('a card lies face "up" or "down".')
        to = self._new_pile(source, copies) if self.fields.action.get("to") is None else self._place("to")
        before = {copy: copy.seen for copy in copies}
        self.table.shift(copies, source, to, facing, under)
        self.reveals = any(copy.seen & ~seen for copy, seen in before.items())
        what = _named(copies, [copy for copy, seen in before.items() if PUBLIC in (seen, copy.seen)])
        if to.id == f"hand {self.seat}" and source.layout == "pile":
            return f"draws {what} from {self._title(source)}"
        return f"moves {what} from {self._title(source)} {'under' if under else 'to'} {self._title(to)}"

    def _new_pile(self, near: FreeZone, copies: Sequence[Copy]) -> FreeZone:
        self._room_for(1)
        taken = {place.zone.name for place in self.table.places.values()}
        name = next(name for number in range(1, MOST_PLACES + 1) if (name := f"pile {number}") not in taken)
        deck = copies[0].card.deck if copies[0].seen == PUBLIC else near.deck
        pile = self.table.add_place(name, near.zone.owner, "pile", None, deck)
        pile.vanishes = True
        return pile

    def _stack(self) -> str:
        source, copies = self._cards()
        row, (lowest, *_) = self._cards("row", fields=Fields(self.fields.get("onto", dict)))
        if lowest in copies:
            raise Refused("a card cannot lie on itself.")
        pile, facing = self._new_pile(row, [lowest]), lowest.seen == PUBLIC
        self.reveals = facing and any(copy.seen != PUBLIC for copy in copies)
        self.table.shift([lowest], row, pile)
        self.table.shift(copies, source, pile, "up" if facing else "down")
        pile.facing = "up" if facing else "down"
        return f"stacks {_named(copies)} on {_named([lowest])}"

    def _deal(self) -> str:
        source, table = self._place("zone", "pile"), self.table
        cards = source.zone.copies[::-1][: self.fields.number("count", 1) * len(table.players)]
        for offset in table.seats:
            if share := cards[offset :: len(table.players)]:
                table.shift(
                    share, source, table.places[f"hand {(self.seat + 1 + offset) % len(table.players)}"]
                )
        each, odd = divmod(len(cards), len(table.players))
        self.reveals = True
        what = f"the last {plural(len(cards), 'card')}" if odd else f"{plural(each, 'card')} to each player"
        return f"deals {what} from {self._title(source)}"

    def _split(self) -> str:
        source = self._place("zone", "pile")
        kinds: dict[str, list[Copy]] = {}
        for copy in source.zone.copies:
            kinds.setdefault(copy.card.type or "other", []).append(copy)
        self._room_for(len(kinds))
        for kind, copies in sorted(kinds.items()):
            pile = self.table.add_place(kind[:_NAME_LENGTH], source.zone.owner, "pile", "down", source.deck)
            self.table.shift(copies, source, pile)
            self.table.mix(pile, self.random)
        self.reveals = True
        return f"splits {self._title(source)} into a shuffled pile for each type"

    def _gather(self) -> str:
        table, whole = self.table, "zone" not in self.fields.action
        sources = list(table.places.values()) if whole else [self._place()]
        decks = {}
        for source in sources:
            held = source.zone.copies
            for deck in sorted({copy.card.deck for copy in held}):
                decks[deck] = table.places[f"deck {deck}"]
                table.shift([copy for copy in held if copy.card.deck == deck], source, decks[deck], "down")
        for pile in decks.values():
            table.mix(pile, self.random)
        return f"shuffles {'every card' if whole else self._title(sources[0])} back in"

    # Cards where they lie

    def _flip(self) -> str:
        place, copies = self._cards("row", "pile")
        self.reveals = any(copy.seen != PUBLIC for copy in copies)
        for copy in copies:
            self.table.flip(copy, place)
        self.table.touch(place)
        return f"flips {_named(copies)}"

    def _toggle(self, name: str, verb: str) -> str:
        copies = (self._cards("row", "hand") if name == REVERSED else self._cards("row"))[1]
        for copy in copies:
            mark(copy, {name: name not in (copy.counters or {})})
        return f"{verb} {_named(copies)}"

    def _straighten(self) -> str:
        place = self._place("zone", "row")
        for copy in place.zone.copies:
            mark(copy, {TURNED: False})
        return f"turns every card upright in {self._title(place)}"

    def _mark(self) -> str:
        copies, name, amount = self._cards("row")[1], self.fields.name(), self.fields.number("by")
        if any(len({*(copy.counters or {}), name}) > MOST_COUNTERS for copy in copies):
            raise Refused(f"a card holds at most {MOST_COUNTERS} kinds of counter.")
        for copy in copies:
            mark(copy, {name: (copy.counters or {}).get(name, 0) + amount})
        return f"puts {amount:+} {name} on {_named(copies)}"

    def _peek(self) -> str:
        place, copies = self._cards("row")
        self.table.show(copies, [self.seat])
        self.reveals = True
        return f"peeks at {plural(len(copies), 'card')} in {self._title(place)}"

    def _show(self) -> str:
        place, copies = self._cards("hand")
        self.reveals = True
        return f"shows {_named(copies, copies)} from {self._title(place)}"

    # Piles and rows

    def _shuffle(self) -> str:
        self.table.mix(place := self._place("zone", "pile", "row"), self.random)
        return f"shuffles {self._title(place)}"

    def _flip_pile(self) -> str:
        self.table.stop_searching(place := self._place("zone", "pile"))
        place.zone.copies.reverse()
        for copy in place.zone.copies:
            self.table.flip(copy, place)
        self.table.touch(place)
        self.reveals = True
        return f"turns {self._title(place)} over"

    def _search(self) -> str:
        place, count, table = self._place("zone", "pile"), self.fields.number("count", 1), self.table
        table.stop_searching(table.searching.get(self.seat), [self.seat])
        table.searching[self.seat] = place
        table.show(place.zone.copies[-count:], [self.seat])
        table.touch(place)
        self.reveals = True
        part = f"looks at the top {plural(count, 'card')} of" if count < len(place.zone) else "searches"
        return f"{part} {self._title(place)}"

    def _put_back(self) -> str:
        if (place := self.table.searching.get(self.seat)) is None:
            raise Refused("you are not searching a pile.")
        self.table.stop_searching(place, [self.seat])
        return f"puts {self._title(place)} back"

    def _add_zone(self) -> str:
        name, kind = self.fields.name(), self.fields.get("layout", str)
        if kind not in ("row", "face-up pile", "face-down pile"):
            raise Refused("a place is a row, a face-up pile or a face-down pile.")
        owners = self.table.seats if self.fields.flag("each") else [None]
        self._room_for(len(owners))
        for owner in owners:
            facing = kind == "face-down pile"
            self.table.add_place(
                name, owner, "row" if kind == "row" else "pile", "down" if facing else "up", None
            )
        return f"adds {name}"

    def _rename(self) -> str:
        place, name = self._place("zone", "pile", "row"), self.fields.name()
        before, place.zone.name, place.vanishes = self._title(place), name, False
        return f"renames {before} as {name}"

    def _remove(self) -> str:
        if not (place := self._place()).removable or place.zone.copies:
            raise Refused("only an empty place that a player made can be removed.")
        self.table.remove_place(place)
        return f"removes {self._title(place)}"

    # Scores, counters and dice

    def _count(self) -> str:
        table, fields = self.table, self.fields
        owner = None if fields.action.get("of") is None else fields.number("of", 0, len(table.players) - 1)
        name = None if fields.action.get("name") is None else fields.name()
        values = table.scores if name is None else table.counters.get(name, [])
        if not values or (owner is None) == (len(values) == len(table.players)):
            raise Refused("there is no such counter.")
        index = owner or 0
        values[index] = fields.number("to") if "to" in fields.action else values[index] + fields.number("by")
        whose = "the" if owner is None else f"{table.players[owner]}'s"
        return f"sets {whose} {name or 'score'} to {values[index]}"

    def _add_counter(self) -> str:
        name, start, each = self.fields.name(), self.fields.number("start"), self.fields.flag("each")
        if name in self.table.counters or len(self.table.counters) >= MOST_COUNTERS:
            raise Refused(f"counters need different names, and there can be at most {MOST_COUNTERS}.")
        self.table.counters[name] = [start] * (len(self.table.players) if each else 1)
        return f"adds the counter {name}"

    def _roll(self) -> str:
        count, sides = self.fields.number("count", 1, 20), self.fields.number("sides", 2, 1000)
        self.dice, self.reveals = [self.random.randint(1, sides) for _ in range(count)], True
        total = f", which makes {sum(self.dice)}" * (count > 1)
        return f"rolls {', '.join(map(str, self.dice))} on {count}d{sides}{total}"


def _named(copies: Sequence[Copy], public: Sequence[Copy] | None = None) -> str:
    """Cards in words. Only those that everyone has seen are named."""
    public = [copy for copy in copies if copy.seen == PUBLIC] if public is None else public
    if len(public) < len(copies) or len(names := Counter(copy.card.name for copy in copies)) > 12:
        return plural(len(copies), "card")
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in names.items())
