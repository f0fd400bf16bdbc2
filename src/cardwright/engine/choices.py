"""Choices whose conditions are known to the engine, so that it can say why an answer is refused."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from cardwright.engine.hindsight import DeadEnd, Postponed
from cardwright.engine.requests import Move, Refusal, Request
from cardwright.engine.zones import PUBLIC, Copy
from cardwright.game.model import Card

if TYPE_CHECKING:
    from cardwright.engine.zone_rules import ZoneRules

Test = Callable[[Any], Any] | Container[Any] | bool
"""What an answer must pass: a function of it, the set of cards that pass, or the same result for all."""
Reasons = Sequence[str] | Callable[[Any, Any, Any], Sequence[str]]
"""The words for each test and then for each wish, or a function of the table, the player and an answer."""


@dataclass(frozen=True, slots=True)
class Choice:
    """What is the same each time that the rules ask it."""

    verb: str
    rule: str = ""
    optional: bool = False
    secret: bool = False
    """Only the player sees the answer, and a log may leave it out."""
    fallible: bool = False
    """The rules say what happens if there is nothing to choose, so that is no mistake."""
    repeats: bool = False
    costs: bool = False


class Conditions:
    """An answer must pass every test. Each wish in turn then narrows the answers, if any of them meets it."""

    __slots__ = ("are_none", "ranks", "tests", "wishes")

    def __init__(self, tests: Sequence[Test] = (), wishes: Sequence[Test] = ()) -> None:
        self.tests, self.wishes, self.are_none = tests, wishes, not (tests or wishes)
        self.ranks: dict[Card, int] | None = None
        """The same for each card, where that is known: of the cards at hand, the highest may be chosen.

        One that fails a test has 0. It is empty if all do.
        """

    def with_ranks(self, cards: Iterable[Card]) -> Conditions:
        """For conditions of which none is a function."""
        ranks = {}
        for card in cards:
            rank = int(all(lets(test, card) for test in self.tests))
            for wish in self.wishes if rank else ():
                rank = rank * 2 + lets(wish, card)
            ranks[card] = rank
        self.ranks = ranks if any(ranks.values()) else {}
        return self


def lets(test: Test, card: Card) -> bool:
    """For a test that is no function."""
    return card in test if type(test) is frozenset else bool(test)


class Offer(Request):
    """One of some values, such as players, numbers or words. `asked` is False if there is nothing to ask."""

    __slots__ = ("asked", "choice", "conditions", "reasons", "table", "values")

    def __init__(
        self,
        table: ZoneRules,
        choice: Choice,
        seat: int,
        values: Iterable[Any] = (True,),
        tests: Sequence[Test] = (),
        reasons: Reasons = (),
    ) -> None:
        self.values: dict[Any, Any] = {_label(value): value for value in values}
        self._start(table, choice, seat, Conditions(tests), reasons)
        self._offer([label for label, value in self.values.items() if self._failed(value) is None])

    def _start(
        self, table: ZoneRules, choice: Choice, seat: int, conditions: Conditions, reasons: Reasons
    ) -> None:
        self.table, self.choice, self.seat = table, choice, seat
        self.conditions, self.reasons = conditions, reasons
        self.verb, self.rule, self.secret = choice.verb, choice.rule, choice.secret
        self.optional = choice.optional
        self.chance = self.written = False
        self.weights = self.batch = None

    def _offer(self, options: list[Any]) -> None:
        self.options = [None, *options] if self.optional else options
        # The referee is asked even so, to learn why a step that a log has here is refused.
        self.asked = bool(options) or (self.optional and self.table.hindsight is not None)

    def resolve(self, answer: Any) -> Any:
        """What the rules get for an answer; None if it declines."""
        return None if answer is None else self.values[answer]

    @property
    def repeats(self) -> bool:
        return self.choice.repeats

    def stands_in(self, value: Any) -> bool:
        """Whether the referee may give this in place of an option."""
        return False

    def is_possible(self) -> bool:
        """Whether there is anything to choose."""
        return len(self.options) > self.optional

    def allow_none(self) -> None:
        """In a log, hidden cards may have left no answer possible."""
        self.optional, self.options = True, [None, *self.options]

    def confirm_none(self, tests: Sequence[Postponed]) -> None:
        for label in self.options:
            if label is not None and all(test.holds(self.values[label]) for test in tests):
                raise DeadEnd

    def refusal(self, move: Move) -> Refusal | None:
        value = next((v for label, v in self.values.items() if _same(label, move.value)), None)
        if move.verb != self.verb or value is None or (failed := self._failed(value)) is None:
            return None
        return Refusal(self._reason(value, failed), self.rule)

    def _failed(self, value: Any) -> int | None:
        for index, test in enumerate(self.conditions.tests):
            if not (test(value) if callable(test) else test):
                return index
        return None

    def _reason(self, value: Any, index: int) -> str:
        return self._words(self.reasons, value)[index]

    def _words(self, reasons: Reasons, value: Any) -> Sequence[str]:
        return reasons(self.table, self.table.everyone[self.seat], value) if callable(reasons) else reasons


class Blind(Offer):
    """One of some face-down cards, by its place among them: from 1."""

    __slots__ = ()

    def __init__(
        self,
        table: ZoneRules,
        choice: Choice,
        seat: int,
        copies: Iterable[Copy],
        tests: Sequence[Test],
        reasons: Reasons,
    ) -> None:
        self.values = {place: copy for place, copy in enumerate(copies, 1) if copy.seen != PUBLIC}
        self._start(table, choice, seat, Conditions(tests), reasons)
        self._offer([place for place, copy in self.values.items() if self._failed(copy) is None])


def _label(value: Any) -> Any:
    """A player is answered by name, since a seat's number could be taken for an amount."""
    return value if type(value) in (int, bool, str) else str(value)


def _same(label: Any, written: Any) -> bool:
    return bool(label == written) or str(label).casefold() == str(written).casefold()


class Taken(NamedTuple):
    """Which of several offers was taken, and with what."""

    place: int
    value: Any


class OneOf(Request):
    """One answer to any of several offers to the same player. Each option is a `Move`."""

    __slots__ = ("asked", "offers")

    def __init__(self, offers: Sequence[Offer], choice: Choice) -> None:
        self.offers = offers
        self.seat, self.verb, self.rule, self.optional = offers[0].seat, "", choice.rule, choice.optional
        self.chance, self.secret = False, all(offer.secret for offer in offers)
        self.written, self.weights, self.batch = False, None, None
        moves = dict.fromkeys(move for offer in offers for move in offer.moves)
        self.options = [None, *moves] if choice.optional else list(moves)
        if choice.fallible and not choice.optional:
            self.asked = any(offer.is_possible() for offer in offers)
        else:
            self.asked = bool(moves) or (choice.optional and offers[0].table.hindsight is not None)

    def resolve(self, answer: Move | None) -> Taken:
        if answer is None:
            return Taken(-1, None)
        fitting = [index for index, offer in enumerate(self.offers) if self._fits(offer, answer)]
        index = next((index for index in fitting if self.offers[index].accepts(answer.value)), fitting[0])
        self.offers[index].batch = self.batch
        return Taken(index, self.offers[index].resolve(answer.value))

    def accepts(self, answer: Any) -> bool:
        return any(self._fits(offer, answer) and offer.accepts(answer.value) for offer in self.offers)

    def refusal(self, move: Move) -> Refusal | None:
        return next(filter(None, (offer.refusal(move) for offer in self.offers)), None)

    def unwritten(self) -> Sequence[Any]:
        asked = (offer for offer in self.offers if offer.moves)
        return [Move(offer.verb, answer) for offer in asked for answer in offer.unwritten()]

    def hides(self, answer: Any) -> bool:
        return answer is not None and any(offer.secret and offer.verb == answer.verb for offer in self.offers)

    def parts(self) -> Sequence[Request]:
        return self.offers

    @staticmethod
    def _fits(offer: Offer, move: Move) -> bool:
        return offer.verb == move.verb and (move.value in offer.options or offer.stands_in(move.value))
