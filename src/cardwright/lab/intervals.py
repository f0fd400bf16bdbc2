"""Estimates and their 95% intervals."""

from __future__ import annotations

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple


def critical(tests: int = 1) -> float:
    """How many standard errors make all of so many intervals hold together, 95 times in 100 (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / max(tests, 1))


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, error: float, tests: int = 1) -> Estimate:
        return cls(value, value - critical(tests) * error, value + critical(tests) * error)

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high

    def within(self, low: float, high: float) -> Estimate:
        return Estimate(*(min(max(number, low), high) for number in self))

    def __neg__(self) -> Estimate:
        return Estimate(0 - self.value, 0 - self.high, 0 - self.low)

    def to_json(self) -> dict[str, float]:
        return {name: round(number, 6) for name, number in self._asdict().items()}

    @property
    def percent(self) -> str:
        return f"{self.value:.1%} ({100 * self.low:.1f} to {100 * self.high:.1f})"

    @property
    def points(self) -> str:
        return f"{100 * self.value:+z.1f} ({100 * self.low:+z.1f} to {100 * self.high:+z.1f})"

    @property
    def plain(self) -> str:
        return f"{self.value:.2f} ({self.low:.2f} to {self.high:.2f})"


def share(hits: int, total: int, tests: int = 1) -> Estimate:
    """Wilson's interval, which stays true near 0 and 1."""
    if not total:
        return Estimate(0, 0, 1)
    z = critical(tests)
    middle = (hits + z * z / 2) / (total + z * z)
    half = z * math.sqrt(hits * (total - hits) / total + z * z / 4) / (total + z * z)
    return Estimate(hits / total, middle - half if hits else 0, middle + half if hits < total else 1)


@dataclass(slots=True)
class Sums:
    """Enough about one number from each game to give its mean and error. Zeros need not be added."""

    total: float = 0
    squares: float = 0

    def add(self, value: float, times: int = 1) -> None:
        self.total += times * value
        self.squares += times * value * value

    def __iadd__(self, other: Sums) -> Sums:
        self.total += other.total
        self.squares += other.squares
        return self

    def error(self, games: int) -> float:
        """The standard error of `total`."""
        return math.sqrt(max(self.squares - self.total**2 / games, 0) * games / max(games - 1, 1))

    def mean(self, games: int) -> Estimate:
        return Estimate.around(self.total / games, self.error(games) / games)
