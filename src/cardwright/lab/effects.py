"""What each card does to the chance of winning, measured only where luck picked it.

Whenever a card is drawn, each card of the pile had a known chance p. Adding up (came − p) × result over all
draws gives, on average, exactly zero for a card that changes nothing: however long the game was, and whoever
was ahead. Choices count in the same way, but only those that were made at random.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain, repeat
from operator import iadd, itemgetter
from struct import Struct
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from cardwright.engine.requests import TABLE
from cardwright.game.model import Card
from cardwright.lab.intervals import Estimate, Sums, share

if TYPE_CHECKING:
    from numpy.typing import NDArray

TAKER = -2
"""In place of a seat: whoever got the card."""
NOTABLE = 0.05
"""A smaller effect is never flagged, however sure it is."""
_FEWEST = 20
"""With fewer expected picks of a card, the normal approximation is not to be trusted."""


Picks = list[tuple[str, int, Sequence[Any], Sequence[float] | None, Card]]
"""Each card that luck picked in a game, after its verb, its seat, the different options and their weights."""


class _Cell(NamedTuple):
    """One card under one verb, with one player's results."""

    expected: float
    spread: float
    """The sum of p(1 − p)."""
    sums: Sums


class Evidence:
    """Gathers the games of one batch. Cards are kept by their places in the game, so that it can be sent."""

    def __init__(self) -> None:
        self.games = 0
        self.cells: dict[tuple[str, bool, int], NDArray[np.float64]] = {}
        """By the verb, whether the table did it, and whose result is meant: the figures of each card."""

    def add(
        self, games: Sequence[tuple[Picks, Sequence[float]]], places: Mapping[Card, int], parts: range
    ) -> None:
        """A game's results are above 0 for seats that did well. A card may favour the seats in `parts`."""
        self.games += len(games)
        picks = [*chain.from_iterable(picks for picks, _ in games)]
        if not picks:
            return
        # There is a row for each option of each pick, so the sums are left to NumPy.
        verbs, seats, options, weights, came = zip(*picks, strict=True)
        sizes = _whole_numbers([*map(len, options)])
        if any(weights):
            evenly = (given or [1] * len(offered) for given, offered in zip(weights, options, strict=True))
            chance = np.array(reduce(iadd, weights if all(weights) else evenly, []), float)
            chance /= np.add.reduceat(chance, sizes.cumsum() - sizes).repeat(sizes)
        else:
            chance = (1 / sizes).repeat(sizes)

        # A row's key tells its game, its verb, whether the table did it, and its card.
        words, width = {word: 2 * n for n, word in enumerate(dict.fromkeys(verbs))}, len(places) + 1
        kinds, seat = 2 * len(words) * width, _whole_numbers(seats)
        game = np.arange(len(games)).repeat([len(picks) for picks, _ in games])
        start = game * kinds + (_looked_up(verbs, words) + (seat == TABLE)) * width
        rows = start.repeat(sizes) + _looked_up(reduce(iadd, options, []), places)
        keys, row = _distinct(rows)
        hit = keys.searchsorted(start + _looked_up(came, places))

        # For each key: how much more often its card came than was due, times a result.
        results, (its_game, cell) = np.array([result for _, result in games]), np.divmod(keys, kinds)
        due, own = np.bincount(row, chance), results[game, seat]
        luck = {TAKER: np.bincount(hit, own, len(keys)) - np.bincount(row, chance * own.repeat(sizes))}
        for part in parts or range(TABLE in seat):
            luck[part] = (np.bincount(hit, minlength=len(keys)) - due) * results[its_game, part]
        odds = [np.bincount(cell, column, kinds) for column in (due, due - np.bincount(row, chance * chance))]
        for whose, each in luck.items():
            columns = [*odds, *(np.bincount(cell, column, kinds) for column in (each, each * each))]
            for act, cells in enumerate(np.array(columns, float).T.reshape(-1, width, 4)):
                by_table = bool(act % 2)
                if cells.any() and (not by_table if whose == TAKER else parts or by_table):
                    self._gather(([*words][act // 2], by_table, whose), cells[:-1])

    def __iadd__(self, other: Evidence) -> Evidence:
        self.games += other.games
        for act, cells in other.cells.items():
            self._gather(act, cells)
        return self

    def _gather(self, act: tuple[str, bool, int], cells: NDArray[np.float64]) -> None:
        self.cells[act] = self.cells.get(act, 0) + cells


def _whole_numbers(numbers: Sequence[int]) -> NDArray[np.intp]:
    """As `np.array`, in a third of the time."""
    return np.frombuffer(Struct(f"{len(numbers)}n").pack(*numbers), np.intp)


def _looked_up(keys: Sequence[Any], places: Mapping[Any, int]) -> NDArray[np.intp]:
    """Each key's place. Any other key gets the place after the last."""
    # One getter for all the keys takes half the time of a look-up for each.
    found = itemgetter(*keys)(defaultdict(repeat(len(places)).__next__, places))
    return _whole_numbers(found if len(keys) > 1 else [found])


def _distinct(keys: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The different keys in order, and the place of each key among them. Close keys need no sort."""
    size = int(keys.max()) + 1
    if size > 32 * len(keys):
        return np.unique(keys, return_inverse=True)
    present, places = np.zeros(size, bool), np.empty(size, np.intp)
    present[keys] = True
    distinct = np.flatnonzero(present)
    places[distinct] = np.arange(len(distinct))
    return distinct, places[keys]


@dataclass(frozen=True)
class Measure:
    """How much likelier a player is to win when this card comes than when an ordinary one does."""

    verb: str
    by_table: bool
    player: str | None
    """Whose chance it is; None for whoever got the card."""
    effect: Estimate
    error: float
    times: int
    ordinary: Card
    """The card that it is measured beside."""
    flagged: bool = False

    @property
    def whose(self) -> str:
        return (
            f"{self.player}, on {'table: ' * self.by_table}{self.verb}"
            if self.player
            else f"taker, on {self.verb}"
        )

    def to_json(self) -> dict[str, object]:
        found = {"verb": self.verb, "by_table": self.by_table, "player": self.player, "times": self.times}
        return {**found, **self.effect.to_json(), "flagged": self.flagged, "beside": self.ordinary.name}


@dataclass(frozen=True)
class CardResult:
    card: Card
    appears: Estimate
    """The share of games in which it was drawn, dealt or chosen."""
    measures: tuple[Measure, ...]
    chosen: bool = False
    """Players choose it, so its worth depends on how well they use it."""

    @property
    def could_tell(self) -> bool:
        """Whether these games show what it is worth. If not, the want of a flag says nothing."""
        return self.flag is not None or (self.main is not None and not self.chosen)

    @property
    def remark(self) -> str:
        return self.flag or "cannot tell" * (not self.could_tell)

    @property
    def main(self) -> Measure | None:
        """The surest of the flagged measures, or else the one with the most behind it."""
        if flagged := [measure for measure in self.measures if measure.flagged]:
            return max(flagged, key=lambda measure: abs(measure.effect.value) / measure.error)
        return max(self.measures, key=lambda measure: (measure.times, not measure.player), default=None)

    @property
    def flag(self) -> Literal["strong", "weak"] | None:
        if self.main is None or not self.main.flagged:
            return None
        return "strong" if self.main.effect.value > 0 or self.main.player else "weak"

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.card.name,
            "id": self.card.id,
            "deck": self.card.deck,
            "appears": self.appears.to_json(),
            "effect": self.main.to_json() if self.main else None,
            "flagged": self.flag is not None,
            "flag": self.flag,
            "could_tell": self.could_tell,
            "measures": [measure.to_json() for measure in self.measures],
        }


def card_results(
    evidence: Evidence, cards: Sequence[Card], shown: Mapping[int, int], games: int, players: Sequence[str]
) -> tuple[CardResult, ...]:
    """Each card, the largest effects first."""
    groups: dict[tuple[str, bool, str, int], dict[Card, _Cell]] = defaultdict(dict)
    for (verb, by_table, whose), by_place in sorted(evidence.cells.items()):
        for card, (expected, spread, *sums) in zip(cards, by_place.tolist(), strict=True):
            if min(expected, 2 * spread) >= _FEWEST:
                groups[verb, by_table, card.deck, whose][card] = _Cell(expected, spread, Sums(*sums))
    groups = {key: cells for key, cells in groups.items() if len(cells) > 1}
    tests = sum(map(len, groups.values()))
    measures: dict[Card, list[Measure]] = defaultdict(list)
    for (verb, by_table, _, whose), cells in groups.items():
        for card, value, error, ordinary in _compare(cells, evidence.games):
            flagged = error > 0 and abs(value) >= NOTABLE and Estimate.around(value, error, tests).excludes(0)
            effect, times = Estimate.around(value, error).within(-1, 1), round(cells[card].expected)
            measure = Measure(verb, by_table, None, effect, error, times, ordinary, flagged)
            if whose != TAKER and len(players) == 2 and value < 0:
                measure = replace(measure, player=players[1 - whose], effect=-effect)
            elif whose != TAKER:
                measure = replace(measure, player=players[whose])
            measures[card].append(measure)
    results = [CardResult(c, share(shown.get(n, 0), games), tuple(measures[c])) for n, c in enumerate(cards)]
    return tuple(sorted(results, key=lambda r: (not r.flag, -abs(r.main.effect.value) if r.main else 1)))


def _compare(cells: Mapping[Card, _Cell], games: int) -> Iterable[tuple[Card, float, float, Card]]:
    """Each card's effect and its error, beside the ordinary card among those that it was picked from.

    That is the median card, of those with no effects if there are any. The mean would not do: beside one
    overpowered card, every other would look weak.
    """
    picks = sum(cell.expected for cell in cells.values())
    values, errors = {}, {}
    for card, cell in cells.items():
        rest = 1 - cell.expected / picks
        values[card] = cell.sums.total / cell.spread * rest
        errors[card] = cell.sums.error(games) / cell.spread * math.sqrt(rest)
    ranked = sorted([card for card in cells if not card.effects] or cells, key=values.__getitem__)
    half = sum(cells[card].expected for card in ranked) / 2
    ordinary = next(card for card in ranked if (half := half - cells[card].expected) <= 0)
    for card in cells:
        yield card, values[card] - values[ordinary], math.hypot(errors[card], errors[ordinary]), ordinary
