"""All that a bot is given: what its seat is asked, what it may know, and the games that it can imagine."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from random import Random
from typing import Any

from cardwright.engine.match import Match
from cardwright.engine.picks import Pick, card_of
from cardwright.engine.race import Race
from cardwright.engine.requests import Move, Request
from cardwright.engine.views import View, answers_seen, view_of
from cardwright.engine.worlds import imagine
from cardwright.engine.zone_rules import ZoneRules
from cardwright.engine.zones import PUBLIC, Zone
from cardwright.game.model import Card


class Seat:
    """The place of whoever is asked now. Nothing here tells a secret, or changes the real game."""

    __slots__ = ("_counted", "_done", "_match", "_reading")

    def __init__(self, match: Match) -> None:
        self._match = match
        self._forget()

    def _forget(self) -> None:
        self._done: list[dict[tuple[str, Card], int]] = [defaultdict(int) for _ in self.players]
        self._reading, self._counted = self._match.history[0], (0, 0)

    @property
    def request(self) -> Request:
        assert self._match.request
        return self._match.request

    @property
    def players(self) -> tuple[str, ...]:
        return self._match.table.players

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self._match.table.scores)

    @property
    def turn(self) -> int:
        return self._match.table.turns

    @property
    def answers_this_turn(self) -> int:
        return len(self._match.played.answers)

    @property
    def race(self) -> tuple[int, int] | None:
        """In a race, this turn's count and what stopping now would collect."""
        table = self._match.table
        return (table.count, table.at_stake()) if isinstance(table, Race) else None

    def view(self) -> View:
        return view_of(self._match, self.request.seat)

    def answers_in(self, turn: int, start: int) -> tuple[list[Any], bool]:
        """What the seat saw answered in a turn, from the answer `start` on, and whether that turn is over."""
        return answers_seen(self._match, self.request.seat, turn, start)

    def imagine(self, random: Random) -> Match:
        """A game of the bot's own that fits all that the seat has seen."""
        return imagine(self._match, random)

    def figures(self) -> list[float]:
        """The numbers that everyone sees, as they stand for this seat. A game always gives as many."""
        table, seat = self._match.table, self.request.seat
        scores = table.scores
        found: list[Any] = [table.turns, sum(scores), lead_of(scores, seat)]
        if isinstance(table, Race):
            found.append(table.at_stake())
        if isinstance(table, ZoneRules):
            for values in table.counters.values():
                value = values[seat if len(values) > 1 else 0]
                found.append(value if type(value) is int or type(value) is bool else 0)
        return found

    def laid_out(self) -> list[Card]:
        """The cards that lie face up in the seat's own zones."""
        table, seat, cards = self._match.table, self.request.seat, []
        for zones in table.zones.values() if isinstance(table, ZoneRules) else ():
            if zones[0].viewers == PUBLIC and zones[0].owner is not None:
                cards += [copy.card for copy in zones[seat].copies if copy.seen == PUBLIC]
        return cards

    def shown(self, name: str) -> Card | None:
        """The top card of a zone that belongs to nobody, if it lies face up."""
        table = self._match.table
        copies = table.zones[name][0].copies if isinstance(table, ZoneRules) else ()
        return copies[-1].card if copies and copies[-1].seen == PUBLIC else None

    def holds(self, option: Any) -> bool:
        """Whether an option is a card in one of the seat's own zones."""
        request = self.request
        verb, label = request.move(option)
        picks = (part for part in request.parts() if isinstance(part, Pick) and part.verb == verb)
        return any(label in pick.values and pick.values[label].zone.owner == request.seat for pick in picks)

    def others_options(self) -> Collection[Any]:
        """The options that are cards in another player's zone."""
        request = self.request
        seat, found = request.seat, list[Any]()
        for part in request.parts():
            if isinstance(part, Pick) and not (
                isinstance(part.source, Zone) and part.source.owner in (None, seat)
            ):
                labels = (label for label, copy in part.values.items() if copy.zone.owner not in (None, seat))
                found += labels if request.verb else (Move(part.verb, label) for label in labels)
        return found

    def done(self) -> Mapping[tuple[str, Card], int]:
        """How often the seat has used each verb with each card in this game."""
        history, (turn, start) = self._match.history, self._counted
        if turn >= len(history) or history[turn] is not self._reading:
            # Moves have been taken back.
            self._forget()
            turn = start = 0
        for played in history[turn:]:
            for request, answer in played.answers[start:]:
                if answer is None or request.chance:
                    continue
                if type(answer) is Card:
                    self._done[request.seat][request.verb, answer] += 1
                elif card := card_of(answer.value if type(answer) is Move else answer):
                    self._done[request.seat][request.verb or answer.verb, card] += 1
            start = 0
        self._reading, self._counted = history[-1], (len(history) - 1, len(history[-1].answers))
        return self._done[self.request.seat]

    def is_in(self, match: Match) -> bool:
        return match is self._match


Strategy = Callable[[Seat, Random], Any]
"""Gives one of `seat.request.options`."""


class Seated:
    """A strategy as the engine calls a bot. It keeps the match to itself, and hands on only a `Seat`."""

    def __init__(self, strategy: Strategy, looks: bool = False) -> None:
        self.strategy = strategy
        self.looks = looks
        """Whether it imagines games, for which the match must keep checkpoints."""
        self._seat: Seat | None = None

    def __call__(self, match: Match, random: Random) -> Any:
        seat = self._seat  # Read once: a cluster's threads share the bot.
        if seat is None or not seat.is_in(match):
            seat = self._seat = Seat(match)
        return self.strategy(seat, random)


def lead_of(scores: list[int], seat: int) -> float:
    """How far a seat's score is above the mean of the others'."""
    return scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1 or 1)
