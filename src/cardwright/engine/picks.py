"""Choosing a card from zones, and why one cannot be chosen. `log_picks` adds what a log has not shown."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from cardwright.core.words import fold
from cardwright.engine import memory
from cardwright.engine.choices import Choice, Conditions, Offer, Reasons, Test
from cardwright.engine.hindsight import parted
from cardwright.engine.requests import Excused, Move, Refusal
from cardwright.engine.zones import PUBLIC, Copy, Zone
from cardwright.game.model import Card

if TYPE_CHECKING:
    from cardwright.engine.zone_rules import ZoneRules

_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


class Twin(NamedTuple):
    """One of several copies of a card that must be told apart, such as `Bo's 2nd Sentry`."""

    card: Card
    owner: str
    """Empty if no other player has one to choose."""
    ordinal: int
    """Among that player's, from 1; 0 if there is just one."""
    zone: str = ""
    """Empty unless it takes this to tell the player's copies apart, as in `Scout from hand`."""

    @property
    def prefix(self) -> str:
        ending = "th" if self.ordinal % 100 in (11, 12, 13) else _ENDINGS.get(self.ordinal % 10, "th")
        return f"{self.owner}'s " * bool(self.owner) + f"{self.ordinal}{ending} " * bool(self.ordinal)

    def __str__(self) -> str:
        return self.prefix + self.card.name + f" from {self.zone}" * bool(self.zone)


def card_of(value: Any) -> Card | None:
    """The card that an answer names, if it names one."""
    return value if type(value) is Card else value.card if isinstance(value, Twin | Excused) else None


class Pick(Offer):
    """One card. `values` has the copy that each label stands for."""

    __slots__ = ("chosen", "source", "unfinished")
    unfinished: str
    """Why the cards that were chosen before this one are not yet a whole set."""

    def __init__(
        self,
        table: ZoneRules,
        choice: Choice,
        seat: int,
        source: Zone | Sequence[Copy],
        conditions: Conditions,
        reasons: Reasons = (),
    ) -> None:
        self._start(table, choice, seat, conditions, reasons)
        self.source = source
        self.chosen: tuple[Copy, ...] = ()
        self.values = self._label_copies()
        options = self._allowed()
        self.options = [None, *options] if self.optional else options
        # A player with no reaction must be asked like one who has, or the others could tell.
        masks = self.optional and table.watched and seat != table.player
        self.asked = bool(options) or (masks and self._is_hidden)

    @property
    def is_plain(self) -> bool:
        """Whether it is enough to name a card: the player sees them all, and none has a state."""
        return isinstance(self.source, Zone) and bool(self.source.plain_to >> self.seat & 1)

    def _allowed(self) -> list[Any]:
        options = list(self.values)
        for test in self.conditions.tests:
            options = self._passing(options, test)
        for wish in self.conditions.wishes:
            options = self._passing(options, wish) or options
        return options

    @property
    def copies(self) -> Sequence[Copy]:
        return self.source.copies if isinstance(self.source, Zone) else self.source

    @property
    def is_unsure(self) -> bool:
        """Whether the options are only what a log's unshown cards may be."""
        return False

    @property
    def _is_hidden(self) -> bool:
        return any(copy.seen != PUBLIC for copy in self.copies)

    def _passing(self, options: list[Any], test: Test) -> list[Any]:
        if type(test) is frozenset:
            return [label for label in options if card_of(label) in test]
        if callable(test):
            return [label for label in options if test(self.values[label])]
        return options if test else []

    def _label_copies(self) -> dict[Any, Copy]:
        """Each copy in play gets a label, and others share one. To choose among cards is to see them."""
        if self.is_plain:
            return {copy.card: copy for copy in self.copies}
        known = self._choosable()
        labels: dict[Any, Copy] = {}
        groups: dict[Card, dict[Hashable, Copy]] = {}
        for copy in self.copies if False not in self.conditions.tests else ():
            copy.seen |= 1 << self.seat
        for copy in known:
            groups.setdefault(copy.card, {}).setdefault(copy if _is_apart(copy) else copy.zone, copy)
        for card, unlike in groups.items():
            if len(unlike) == 1:
                labels[card] = next(iter(unlike.values()))
            else:
                labels.update(_twins([*unlike.values()], [copy for copy in known if copy.card is card]))
        return labels

    def _choosable(self) -> Sequence[Copy]:
        return self.copies

    def is_meant(self, label: Any, written: Twin) -> bool:
        """Whether a log's words, such as `Bo's 2nd Sentry`, fit the copy that has this label."""
        copy = self.values[label]
        owner = copy.zone.owner
        if written.owner and owner is not None and fold(written.owner) != fold(str(owner)):
            return False
        if written.zone and fold(written.zone) != fold(copy.zone.name):
            return False
        ordinal = label.ordinal if isinstance(label, Twin) else 0
        return not (written.ordinal and (ordinal or copy.zone.in_play)) or written.ordinal == (ordinal or 1)

    def state_of(self, label: Hashable) -> Hashable:
        """Equal for copies that differ only in which came first."""
        copy = self.values[label]
        if not isinstance(label, Twin):
            return label
        counters = sorted((name, value) for name, value in (copy.counters or {}).items() if value)
        return copy.card, copy.zone, repr(counters), copy.host, copy in self.table.hosts() and copy

    def without(self, chosen: Sequence[Copy], choice: Choice) -> Pick:
        rest: Any = [*self.copies]
        for copy in chosen:
            rest.remove(copy)
        if isinstance(zone := self.source, Zone):
            # The rest of a zone is as plain to see as the whole of it.
            rest, copies = Zone(zone.name, zone.owner, zone.viewers, zone.ordered), rest
            rest.copies, rest.plain_to = copies, zone.plain_to
        pick = self._another(choice, rest)
        pick.chosen = tuple(chosen)
        return pick

    def _another(self, choice: Choice, rest: Zone | Sequence[Copy]) -> Pick:
        return type(self)(self.table, choice, self.seat, rest, self.conditions, self.reasons)

    def restrict(self, options: list[Any], why: str) -> None:
        """Allow only these of the options."""
        if len(options) < len(self.options) - self.optional:
            reasons, tests = self.reasons, self.conditions.tests

            def with_why(table: ZoneRules, player: int, value: Any) -> list[str]:
                given = self._words(reasons, value)
                return [*given[: len(tests)], why, *given[len(tests) :]]

            self.conditions = Conditions((*tests, frozenset(map(card_of, options))), self.conditions.wishes)
            self.reasons = with_why
            self._offer(options)

    def resolve(self, answer: Any) -> Copy | None:
        if answer is None:
            return None
        return self._chose(self.values[answer])

    def _chose(self, copy: Copy) -> Copy:
        if self.secret and self.chosen:
            return copy  # The first of several choices has hidden the rest.
        if self.batch:
            self.batch.afterwards.append(partial(self._make_known, copy))
        else:
            self._make_known(copy)
        return copy

    def _make_known(self, copy: Copy) -> None:
        table = self.table
        if self.secret:
            table.lose_track(self.copies, 1 << self.seat)
            return
        if table.watched and self.conditions.wishes and self._is_hidden:
            for _, cards in self._unmet(copy):
                memory.rule_out(self.copies, frozenset(table.game.cards) - cards)
        if copy.seen != PUBLIC and not copy.zone.ordered:
            memory.leave_openly(copy, parted(self.copies)[1])
        copy.seen = PUBLIC

    def refusal(self, move: Move) -> Refusal | None:
        if move.verb != self.verb or (card := card_of(move.value)) is None:
            return None
        labels = [k for k in (move.value, *self.values) if k in self.values and card_of(k) is card]
        if labels and isinstance(twin := move.value, Twin):
            labels = [label for label in labels if self.is_meant(label, twin)]
            if not labels:
                return Refusal(f"{twin} is not in {self._where}", self.rule)
        label = next(iter(labels), None)
        if label is None:
            absent = self._failed_test(stand_in(card, self.copies[0])) if self.copies else None
            return absent or self._absence(card)
        return self._failed_test(self.values[label]) or self._broken_wish(label)

    def _absence(self, card: Card) -> Refusal:
        return Refusal(f"there is no {self.table.called(card)} in {self._where}", self.rule)

    def _broken_wish(self, label: Any) -> Refusal | None:
        unmet = self._unmet(self.values[label])
        return next(filter(None, (self._spurned(label, index, cards) for index, cards in unmet)), None)

    def _failed_test(self, copy: Copy) -> Refusal | None:
        for index, test in enumerate(self.conditions.tests):
            if not passes(copy, test):
                return Refusal(self._reason(copy, index), self.rule)
        return None

    def _unmet(self, chosen: Copy) -> Iterator[tuple[int, frozenset[Card]]]:
        """Each wish that a copy does not meet, with the cards whose presence would forbid it."""
        tests, wishes = self.conditions.tests, self.conditions.wishes
        if all(passes(chosen, wish) for wish in wishes):
            return
        cards = frozenset(self.table.game.cards)
        for index, test in enumerate((*tests, *wishes)):
            passing = (
                test if type(test) is frozenset else {c.card for c in self.values.values() if passes(c, test)}
            )
            if passes(chosen, test):
                cards = cards if test is True else cards & passing
            else:
                yield index, cards & passing

    def _spurned(self, label: Any, index: int, cards: frozenset[Card]) -> Refusal | None:
        hindsight = self.table.hindsight
        held = next((copy.card for copy in parted(self.copies)[1] if copy.card in cards), None)
        if held is None:
            return None
        reason = self._reason(self.values[label], index)
        shown = [clue for clue in hindsight.deals.shown if clue.card is held] if hindsight else []
        name = self.table.players[self.seat]
        return Refusal(
            f"{reason}, and {name} can {self.verb} {self.table.called(held)}",
            self.rule,
            tuple(shown[-1:]),
            True,
        )

    @property
    def _where(self) -> str:
        zones = dict.fromkeys(
            [self.source] if isinstance(self.source, Zone) else [c.zone for c in self.copies]
        )
        return " or ".join(map(str, zones)) or "reach"


def _is_apart(copy: Copy) -> bool:
    return bool(copy.zone.in_play or copy.counters or copy.host)


def _twins(unlike: Sequence[Copy], every: Sequence[Copy]) -> Iterator[tuple[Twin, Copy]]:
    """Labels for one card's copies. They are the same in a log, which may not know what a hand holds."""
    has_owners = len({copy.zone.owner for copy in unlike}) > 1
    for copy in unlike:
        owner = copy.zone.owner
        own = [other for other in unlike if other.zone.owner == owner]
        by_zone = len({other.zone for other in own}) > 1 and not all(map(_is_apart, own))
        row = [
            other for other in every if (other.zone is copy.zone if by_zone else other.zone.owner == owner)
        ]
        ordinal = row.index(copy) + 1 if sum(other in row for other in own) > 1 else 0
        named = str(owner) if has_owners and owner is not None else ""
        yield Twin(copy.card, named, ordinal, copy.zone.name if by_zone else ""), copy


def stand_in(card: Card, like: Copy) -> Copy:
    """A copy that lies nowhere, on which to try a test."""
    return Copy(card, like.zone)


def passes(copy: Copy, test: Test) -> bool:
    return copy.card in test if type(test) is frozenset else bool(test(copy) if callable(test) else test)
