"""Counting wins, and telling a real edge from luck."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist, fmean, median

from cardwright.analysis.playtests.games import Entry, Playtest
from cardwright.core.words import fold
from cardwright.lab.intervals import Estimate, share

_MOST_EXACT = 400
"""With more games, the normal curve is as good as the exact count, and far quicker."""


@dataclass
class Tally:
    """The games of one seat, player, role or deck."""

    name: str
    games: int = 0
    wins: int = 0
    draws: int = 0
    scores: list[float] = field(default_factory=list)
    chances: list[float] = field(default_factory=list)
    """For each game, how likely a win was if all had the same chance."""
    stands_out: bool = False
    """Luck alone would seldom give a record so far from even, among so many."""

    @property
    def rate(self) -> Estimate:
        return share(self.wins, self.games)

    @property
    def even_rate(self) -> float:
        return fmean(self.chances) if self.chances else 0

    @property
    def mean_score(self) -> float | None:
        return fmean(self.scores) if self.scores else None

    def luck(self) -> float:
        """How often equal players would get a record as far from even as this, in either direction."""
        chances = self.chances
        if len(chances) > _MOST_EXACT:
            spread = math.sqrt(sum(chance * (1 - chance) for chance in chances))
            return 2 * NormalDist().cdf(-(abs(self.wins - sum(chances)) - 0.5) / spread) if spread else 1
        ways = [1.0]
        for chance in chances:
            ways = [a * (1 - chance) + b * chance for a, b in zip([*ways, 0], [0, *ways], strict=True)]
        return min(1, 2 * sum(ways[: self.wins + 1]), 2 * sum(ways[self.wins :]))

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "games": self.games,
            "wins": self.wins,
            "draws": self.draws,
            "win_rate": self.rate.to_json(),
            "even_rate": round(self.even_rate, 6),
            "mean_score": self.mean_score,
            "stands_out": self.stands_out,
        }


def tallies(games: Iterable[Playtest], label: Callable[[Entry], str]) -> list[Tally]:
    """A tally for each label, in the order met. Players who share a label in a game count once, as a team."""
    found: dict[str, Tally] = {}
    for game in games:
        sides: dict[str | int, list[Entry]] = {}
        for index, entry in enumerate(game.entries):
            sides.setdefault(fold(label(entry)) or index, []).append(entry)
        if len(sides) == 1 and game.is_contested:
            continue  # A deck that plays itself wins whatever its worth.
        chance = sum(any(entry.won for entry in side) for side in sides.values()) / len(sides)
        for key, side in sides.items():
            if isinstance(key, str):
                tally = found.setdefault(key, Tally(label(side[0])))
                tally.games += 1
                tally.wins += any(entry.won for entry in side)
                tally.draws += game.drawn
                tally.scores += [entry.score for entry in side if entry.score is not None]
                tally.chances.append(chance)
    # Among many, one is bound to look odd; two that only meet each other are one comparison.
    tests = len(found) if len(found) > 2 else 1
    for tally in found.values():
        tally.stands_out = tally.luck() < 0.05 / tests
    return list(found.values())


def seat_tallies(games: Iterable[Playtest]) -> list[Tally]:
    found = tallies(games, lambda entry: "" if entry.seat is None else f"Seat {entry.seat + 1}")
    return sorted(found, key=lambda tally: int(tally.name.split()[1]))


@dataclass(frozen=True)
class Spread:
    """One number from each of some games, such as its length."""

    values: Sequence[float]

    @classmethod
    def of(cls, values: Iterable[float | None]) -> Spread | None:
        known = sorted(value for value in values if value is not None)
        return cls(known) if known else None

    @property
    def median(self) -> float:
        return median(self.values)

    @property
    def mean(self) -> float:
        return fmean(self.values)

    @property
    def counts(self) -> Counter[int]:
        return Counter(map(round, self.values))

    def with_unit(self, unit: str) -> str:
        """The median, with the least and the most: `12 turns (9 to 20)`."""
        low, middle, high = (f"{round(n, 1):g}" for n in (self.values[0], self.median, self.values[-1]))
        unit = unit.removesuffix("s") if middle == "1" else unit
        return f"{middle} {unit}".strip() + f" ({low} to {high})" * (low != high)

    def __str__(self) -> str:
        return self.with_unit("")

    def to_json(self) -> dict[str, object]:
        ends = {"least": self.values[0], "most": self.values[-1]}
        return {"games": len(self.values), "mean": round(self.mean, 6), "median": self.median, **ends}
