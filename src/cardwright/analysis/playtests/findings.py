"""All that some playtests show, with the bots' figures beside them, and what that comes to in plain words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cardwright.analysis.playtests.summary import Summary
from cardwright.analysis.playtests.tallies import Tally
from cardwright.core.messages import plural
from cardwright.core.problems import Problem
from cardwright.core.words import either, fold
from cardwright.game.model import Game
from cardwright.lab.findings import Simulation
from cardwright.lab.intervals import Estimate, share

_GAMES_FOR_TEN_POINTS = 200
"""Of two, a seat that wins 60% is found 8 times in 10 by this many games."""
_NAMED = 3


class Comparison(NamedTuple):
    """One seat's or role's wins, among people and among bots."""

    people: Tally
    bots: Estimate
    differs: bool


@dataclass(frozen=True)
class Playtests:
    summary: Summary
    skipped: tuple[Problem, ...] = ()
    """A warning for each row or log that is not counted."""
    warnings: tuple[Problem, ...] = ()
    """All of them, those in `skipped` too."""
    notes: tuple[str, ...] = ()
    """How each file was read."""
    game: Game | None = None
    bots: Simulation | None = None

    @cached_property
    def like_the_bots(self) -> Summary | None:
        """The people's games that had as many players as the bots' had."""
        size = len(self.bots.result.wins) if self.bots else 0
        return next((part for part in self.summary.sizes if part.usual_size == size), None)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        if not self.bots or not (people := self.like_the_bots):
            return []
        rates = {fold(name): rate for name, rate in self.bots.result.win_rates.items()}
        pairs = [(role, rates[fold(role.name)]) for role in people.roles if fold(role.name) in rates]
        named = [(one, rates[fold(one.name)]) for one in people.players if fold(one.name) in rates]
        pairs = pairs or named or list(zip(people.seats, rates.values(), strict=False))
        return [
            Comparison(tally, rate, _apart(share(tally.wins, tally.games, len(pairs)), rate))
            for tally, rate in pairs
        ]

    @cached_property
    def findings(self) -> list[str]:
        summary = self.summary
        found = [*(_together(summary) if summary.is_cooperative else _seats(summary))]
        if not summary.is_cooperative:
            found += _standing_out(summary.roles, "role or deck")
            found += _standing_out(summary.players, "player")
        found += [*_editions(summary), *_lengths(summary), *self._beside_bots()]
        if len(summary.titles) > 1:
            titles = either((part.name for part in summary.titles), "and", 5)
            found.insert(
                0, f"These figures mix several games: {titles}. Choose one with --only COLUMN=VALUE."
            )
        if len(self.skipped) > summary.games:
            found.insert(0, "Most of what was read is not counted. Check how the columns were read.")
        if self.skipped:
            found.append(f"Not counted: {plural(len(self.skipped), 'row or log', 'rows or logs')}.")
        return found

    def _beside_bots(self) -> Iterator[str]:
        if not self.bots or not self.comparisons:
            return
        bots = either(dict.fromkeys(self.bots.result.bots), "and")
        if odd := next((one for one in self.comparisons if one.differs), None):
            rates = f"{odd.people.rate.value:.0%} of people's games, and {odd.bots.value:.0%} of the bots'"
            yield f"People and {bots} bots differ: {odd.people.name} won {rates}."
        else:
            yield f"So far, people's wins are within luck of those of {bots} bots."

    def to_json(self) -> dict[str, object]:
        summary = self.summary
        bots = self.bots and {key: value for key, value in self.bots.to_json().items() if key != "cards"}
        return {
            **summary.to_json(),
            "editions": [{"edition": part.name, **part.to_json()} for part in summary.editions],
            "player_counts": [{"count": part.usual_size, **part.to_json()} for part in summary.sizes],
            "findings": self.findings,
            "skipped": [problem.to_json() for problem in self.skipped],
            "warnings": [problem.to_json() for problem in self.warnings],
            "notes": list(self.notes),
            "bots": bots,
        }


def _apart(first: Estimate, second: Estimate) -> bool:
    return first.high < second.low or second.high < first.low


def _likely(rate: Estimate) -> str:
    return f"{rate.low:.0%} to {rate.high:.0%}"


def _record(tally: Tally) -> str:
    return f"{tally.name} won {tally.wins} of {plural(tally.games, 'game')}"


def _odd(tally: Tally) -> str:
    way = "more" if tally.rate.value > tally.even_rate else "fewer"
    return f"{_record(tally)}, {way} than luck explains: an even share would be {tally.even_rate:.0%}."


def _together(summary: Summary) -> Iterator[str]:
    rate = summary.won_together
    won = f"{round(rate.value * summary.games)} of {plural(summary.games, 'game')}"
    yield f"The players won {won}. Their true chance could be anywhere from {_likely(rate)}."


def _seats(summary: Summary) -> Iterator[str]:
    if not summary.seats:
        yield "Nothing says who went first, so seats cannot be compared. Add a column First player or Seat."
        return
    starters = {fold(e.player) for game in summary.played for e in game.entries if e.seat == 0}
    one_starter = summary.games > 1 and len(starters) == 1 and "" not in starters
    if summary.seats_are_guessed:
        yield "Nothing says who went first, so a seat here is just a player's place in the list."
    if odd := [seat for seat in summary.seats if seat.stands_out]:
        yield _odd(max(odd, key=lambda seat: seat.rate.value - seat.even_rate))
    else:
        best = max(summary.seats, key=lambda seat: seat.wins - sum(seat.chances))
        chance = f"its true chance could be anywhere from {_likely(best.rate)}"
        yield f"No seat is clearly favoured. {_record(best)}, so {chance}."
        if summary.games < _GAMES_FOR_TEN_POINTS:
            yield (
                f"That does not prove the game fair: too few games were played. It takes about "
                f"{_GAMES_FOR_TEN_POINTS} to tell a seat that wins 60% from one that wins 50%."
            )
    if one_starter:
        yield "The same player always had seat 1, so the seat's worth cannot be told from their skill."


def _standing_out(found: list[Tally], kind: str) -> Iterator[str]:
    odd = sorted((tally for tally in found if tally.stands_out), key=Tally.luck)
    # Of two, one's edge is the other's lack.
    yield from map(_odd, [t for t in odd if t.rate.value > t.even_rate] if len(found) == 2 else odd[:_NAMED])
    if len(found) > 1 and not odd:
        yield f"No {kind} wins more or less than luck could explain."


def _editions(summary: Summary) -> Iterator[str]:
    editions = [part for part in summary.editions if part.played[0].edition and part.games > 1]
    if len(editions) < 2:
        return
    old, new = editions[-2:]
    if summary.is_cooperative:
        who, rates = "the players", [old.won_together, new.won_together]
    elif old.seats and new.seats:
        who, rates = "seat 1", [old.seats[0].rate, new.seats[0].rate]
    else:
        return
    verdict = "which is a real change" if _apart(*rates) else "which could be luck"
    went = f"from {rates[0].value:.0%} to {rates[1].value:.0%}"
    yield f"From edition {old.name} to {new.name}, the wins of {who} went {went}, {verdict}."


def _lengths(summary: Summary) -> Iterator[str]:
    spreads = summary.spreads
    if lasts := [spreads[unit].with_unit(unit) for unit in ("turns", "minutes") if unit in spreads]:
        yield f"A typical game lasted {either(lasts, 'and')}."
    if "margin" in spreads:
        yield f"A typical win was by {spreads['margin'].with_unit('points')}."
