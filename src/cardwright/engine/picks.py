"""Choosing cards from zones: in a real game, and in a log that has not shown what the zones hold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, NamedTuple

from cardwright.core.words import fold
from cardwright.engine import memory
from cardwright.engine.choices import Choice, Offer, Reasons, Test
from cardwright.engine.hindsight import DeadEnd, Hindsight, Outcome, parted
from cardwright.engine.requests import UNSEEN, Excused, Move, Refusal
from cardwright.engine.zones import PUBLIC, Copy, Unshown, Zone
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

    @property
    def prefix(self) -> str:
        ending = "th" if self.ordinal % 100 in (11, 12, 13) else _ENDINGS.get(self.ordinal % 10, "th")
        return f"{self.owner}'s " * bool(self.owner) + f"{self.ordinal}{ending} " * bool(self.ordinal)

    def __str__(self) -> str:
        return self.prefix + self.card.name


def card_of(value: Any) -> Card | None:
    """The card that an answer names, if it names one."""
    return value if type(value) is Card else value.card if isinstance(value, Twin | Excused) else None


class Pick(Offer):
    """One card. It must pass every test, and each wish in turn narrows the cards if any of them meets it."""

    __slots__ = ("_supposed", "chosen", "plain", "source", "unfinished", "wishes")
    unfinished: str
    """Why the cards that were chosen before this one are not yet a whole set."""

    def __init__(
        self,
        table: ZoneRules,
        choice: Choice,
        seat: int,
        source: Zone | Sequence[Copy],
        tests: Sequence[Test] = (),
        wishes: Sequence[Test] = (),
        reasons: Reasons = (),
    ) -> None:
        # This runs for nearly every step of every game, so it spares itself each call that it can.
        self.table, self.choice, self.seat = table, choice, seat
        self.tests, self.wishes, self.reasons, self.source = tests, wishes, reasons, source
        self.verb, self.rule, self.secret = choice.verb, choice.rule, choice.secret
        self.optional = optional = choice.optional
        self.chance = self.written = False
        self.weights = self.batch = None
        self.chosen: tuple[Copy, ...] = ()
        options: Any
        self.plain = plain = isinstance(source, Zone) and source.plain_to >> seat & 1
        """Whether each option is sure to be a card, and no `Twin`."""
        if plain:
            self.values = options = source.one_of_each()  # type: ignore[union-attr]
        else:
            self.values = options = self._label_copies()
            wishes = () if self._unshown else wishes
        if tests:
            for test in tests:
                if test is True:
                    continue
                if not plain or type(test) is not frozenset:
                    options = self._passing(options, test) if test else ()
                elif not test.issuperset(options):
                    options = () if test.isdisjoint(options) else [*filter(test.__contains__, options)]
                if not options:
                    break
        if wishes:
            for wish in wishes:
                if wish is True:
                    continue
                if not plain or type(wish) is not frozenset:
                    options = self._passing(options, wish) or options
                elif not wish.isdisjoint(options):
                    options = [*filter(wish.__contains__, options)]
        self.options = [None, *options] if optional else [*options]
        if options:
            self.asked = True
            if choice.fallible and table.hindsight and not optional and not self.is_possible():
                self.options = [None]
        else:
            # A player with no reaction must be asked like one who has, or the others could tell.
            masks = table.watched and seat != table.player and self._is_hidden
            self.asked = (optional and masks) or (
                (optional or choice.fallible) and table.hindsight is not None
            )
            self.options = [None] if self.asked else self.options

    @property
    def copies(self) -> Sequence[Copy]:
        return self.source.copies if isinstance(self.source, Zone) else self.source

    @property
    def _unshown(self) -> list[Copy]:
        return parted(self.copies)[0] if self.table.hindsight else []

    @property
    def is_unsure(self) -> bool:
        """Whether the options are only what a log's unshown cards may be."""
        return bool(self._unshown)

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
        unshown, known = parted(self.copies)
        labels, groups = dict[Any, Copy](), dict[Card, dict[Hashable, Copy]]()
        for copy in self.copies if False not in self.tests else ():
            copy.seen |= 1 << self.seat
        for copy in known:
            is_apart = copy.zone.in_play or copy.counters or copy.host
            groups.setdefault(copy.card, {}).setdefault(copy if is_apart else copy.zone, copy)
        for card, unlike in groups.items():
            if len(unlike) == 1:
                labels[card] = next(iter(unlike.values()))
                continue
            owners = Counter(copy.zone.owner for copy in unlike.values())
            for copy in unlike.values():
                twins = [c for c in known if c.card is card and c.zone.owner == copy.zone.owner]
                named = len(owners) > 1 and copy.zone.owner is not None
                ordinal = twins.index(copy) + 1 if owners[copy.zone.owner] > 1 else 0
                labels[Twin(card, str(copy.zone.owner) if named else "", ordinal)] = copy
        if unshown and self.table.hindsight:
            for card in self.table.hindsight.candidates(unshown):
                if card not in groups:
                    labels[card] = _stand_in(card, unshown[0])
        return labels

    def is_meant(self, label: Any, written: Twin) -> bool:
        """Whether a log's words, such as `Bo's 2nd Sentry`, fit the copy that has this label."""
        copy = self.values[label]
        owner = copy.zone.owner
        if written.owner and owner is not None and fold(written.owner) != fold(str(owner)):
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
        rest: Any = [*filterfalse(set(chosen).__contains__, self.copies)]
        if isinstance(zone := self.source, Zone):
            # The rest of a zone is as plain to see as the whole of it.
            rest, copies = Zone(zone.name, zone.owner, zone.viewers, zone.ordered), rest
            rest.copies, rest.plain_to = copies, zone.plain_to
        pick = Pick(self.table, choice, self.seat, rest, self.tests, self.wishes, self.reasons)
        pick.chosen = tuple(chosen)
        return pick

    def restrict(self, options: list[Any], why: str) -> None:
        """Allow only these of the options."""
        if len(options) < len(self.options) - self.optional:
            reasons, place = self.reasons, len(self.tests)

            def with_why(value: Any) -> list[str]:
                given = list(reasons(value) if callable(reasons) else reasons)
                return [*given[:place], why, *given[place:]]

            self.tests, self.reasons = (*self.tests, frozenset(map(card_of, options))), with_why
            self._offer(options)

    def is_possible(self) -> bool:
        cards = frozenset(filter(None, map(card_of, self.options)))
        if not cards or not (hindsight := self.table.hindsight) or not self._unshown:
            return bool(cards)
        words = f"a player who can {self.verb} a card must"
        return hindsight.holds_any(self.copies, cards, seat=self.seat, words=words, rule=self.rule)

    def stands_in(self, value: Any) -> bool:
        return value is UNSEEN or isinstance(value, Excused)

    def unwritten(self) -> Sequence[Any]:
        # Once the others are named, the last of several cards is chosen whichever it is.
        is_last = self.chosen and not self.optional and len(self.copies) == len(self._unshown) == 1
        return (UNSEEN,) if (self.secret or is_last) and len(self.options) > self.optional else ()

    def accepts(self, answer: Any) -> bool:
        if self.stands_in(answer) or not (hindsight := self.table.hindsight) or not self._unshown:
            return True
        return isinstance(self._suppose(hindsight, answer), Outcome)

    def resolve(self, answer: Any) -> Copy | None:
        if answer is None:
            return None
        table = self.table
        copy: Copy = (
            self._resolve_in_hindsight(table.hindsight, answer) if table.hindsight else self.values[answer]
        )
        if self.batch:
            self.batch.afterwards.append(partial(self._make_known, copy))
        elif self.secret or table.watched or table.hindsight:
            self._make_known(copy)
        elif copy.seen != PUBLIC:
            # With nobody watching, all that matters of `_make_known` is which copies a log would know.
            zone = copy.zone
            if not zone.ordered and (zone is not self.source or len(self.values) < len(zone.copies)):
                for twin in zone.copies:
                    if twin.seen == PUBLIC and twin.card is answer:
                        twin.seen = copy.seen
                        break
            copy.seen = PUBLIC
        return copy

    def _make_known(self, copy: Copy) -> None:
        table = self.table
        if self.secret:
            if not self.chosen:  # The first of several choices has seen to the rest.
                table.lose_track(self.copies, 1 << self.seat)
            return
        if table.watched and self.wishes and self._is_hidden:
            for _, cards in self._unmet(copy):
                memory.rule_out(self.copies, frozenset(table.game.cards) - cards)
        if copy.seen != PUBLIC and not copy.zone.ordered:
            memory.leave_openly(copy, parted(self.copies)[1] if table.hindsight else self.copies)
        copy.seen = PUBLIC

    def refusal(self, move: Move) -> Refusal | None:
        if move.verb != self.verb or (card := card_of(move.value)) is None:
            return None
        labels = [k for k in (move.value, *self.values) if k in self.values and card_of(k) is card]
        if labels and isinstance(twin := move.value, Twin):
            labels = [label for label in labels if self.is_meant(label, twin)]
            if not labels:
                return Refusal(f"{twin} is not in {self._where}", self.rule)
        label, hindsight = next(iter(labels), None), self.table.hindsight
        if label is None:
            absent = self._failed_test(_stand_in(card, self.copies[0])) if self.copies else None
            return absent or self._absence(card)
        if refused := self._failed_test(self.values[label]):
            return refused
        if hindsight and self._unshown:
            return outcome if isinstance(outcome := self._suppose(hindsight, label), Refusal) else None
        unmet = self._unmet(self.values[label])
        return next(filter(None, (self._spurned(label, index, cards) for index, cards in unmet)), None)

    def _failed_test(self, copy: Copy) -> Refusal | None:
        for index, test in enumerate(self.tests):
            if not passes(copy, test):
                return Refusal(self._reason(copy, index), self.rule)
        return None

    def _unmet(self, chosen: Copy) -> Iterator[tuple[int, frozenset[Card]]]:
        """Each wish that a copy does not meet, with the cards whose presence would forbid it."""
        if all(passes(chosen, wish) for wish in self.wishes):
            return
        cards = frozenset(self.table.game.cards)
        for index, test in enumerate((*self.tests, *self.wishes)):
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

    def _absence(self, card: Card) -> Refusal:
        where, hindsight = self._where, self.table.hindsight
        if not hindsight or not (unshown := self._unshown):
            return Refusal(f"there is no {self.table.called(card)} in {where}", self.rule)
        deals = hindsight.deals
        if clues := deals.clues_against([copy.tag for copy in unshown], card):
            trial = hindsight.copy()
            trial.deals.forget(clues)
            if trial.if_one(unshown, trial.clue(frozenset([card]))):
                return Refusal("", clues[0].rule, tuple(clues), True)
        shown = [clue for clue in deals.shown if clue.card is card]
        # Where there are many copies, it is the player's own that count.
        shown = ([clue for clue in shown if clue.seat == self.seat] or shown)[-card.count :]
        return Refusal(
            f"no {self.table.called(card)} can be in {where} by now",
            self.rule,
            tuple(shown or deals.open_clues()),
        )

    def _suppose(self, hindsight: Hindsight, label: Any) -> Outcome | Refusal:
        """What would be known if this were the answer, or why no deal allows it."""
        # An answer is checked just before it is given. Each change to the deals makes new ones.
        if getattr(self, "_supposed", ())[:2] != (hindsight.deals, label):
            self._supposed = hindsight.deals, label, self._work_out(hindsight, label)
        return self._supposed[2]

    def _work_out(self, hindsight: Hindsight, label: Any) -> Outcome | Refusal:
        unshown, copy = self._unshown, self.values[label]
        about = {"seat": self.seat, "verb": self.verb, "card": copy.card, "rule": self.rule}
        if copy in self.copies:
            outcome: Outcome | None = Outcome(hindsight.deals.copy(), [copy.tag for copy in unshown])
        else:
            outcome = hindsight.if_one(unshown, hindsight.clue(frozenset([copy.card]), **about), shown=True)
        if outcome is None:
            return self._absence(copy.card)
        for index, cards in self._unmet(copy):
            if refused := self._spurned(label, index, cards):
                return refused
            if all(cards.isdisjoint(outcome.deals.may_be[slot]) for slot in outcome.slots):
                continue
            words = self._reason(copy, index)
            clue = hindsight.clue(hindsight.cards - cards, words=words, **about)
            if not (outcome := hindsight.if_all(unshown, clue, outcome)):
                name, earlier = self.table.players[self.seat], hindsight.deals.open_clues()
                reason = f"{words}, and no deal is left in which {name} has no such card"
                return Refusal(reason, self.rule, tuple(earlier[-3:]), True)
        return outcome

    def _resolve_in_hindsight(self, hindsight: Hindsight, answer: Any) -> Copy:
        if answer is UNSEEN:
            return self._resolve_unseen(hindsight)
        if isinstance(answer, Excused):
            hindsight.deals.forget(
                [clue for clue in answer.clues if clue.words and clue.card is not answer.card]
            )
            untested = Pick(self.table, self.choice, self.seat, self.source)
            label = next((label for label in untested.values if card_of(label) is answer.card), None)
            if label is None:
                raise DeadEnd
            return untested.resolve(label) or self.copies[0]
        copy, unshown = self.values[answer], self._unshown
        if unshown:
            outcome = self._suppose(hindsight, answer)
            if not isinstance(outcome, Outcome):
                raise DeadEnd
            hindsight.accept(unshown, outcome)
        return copy if copy in self.copies else unshown[0]

    def _resolve_unseen(self, hindsight: Hindsight) -> Copy:
        labels = [label for label in self.options if label is not None]
        for wish in self.wishes if self._unshown else ():
            wished = self._passing(labels, wish)
            if hindsight.holds_any(self.copies, frozenset(filter(None, map(card_of, wished)))):
                labels = wished
        allowed = frozenset(filter(None, map(card_of, labels)))
        copies = [copy for copy in self.copies if type(copy) is Unshown or copy.card in allowed]
        hindsight.mingle(copies)
        if type(copies[0]) is Unshown:
            if not (outcome := hindsight.if_one(copies, hindsight.clue(allowed))):
                raise DeadEnd
            hindsight.accept(copies, outcome)
        return copies[0]


def _stand_in(card: Card, like: Copy) -> Copy:
    """A copy that lies nowhere, on which to try a test."""
    return Copy(card, like.zone)


def passes(copy: Copy, test: Test) -> bool:
    return copy.card in test if type(test) is frozenset else bool(test(copy) if callable(test) else test)
