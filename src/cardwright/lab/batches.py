"""A batch of games: the unit of work for a process or a cluster. It depends on nothing but its arguments."""

from __future__ import annotations

import pickle
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import repeat
from operator import itemgetter
from random import Random
from typing import TYPE_CHECKING

from cardwright.bots.registry import BotRegistry, looks_at_table
from cardwright.bots.survey import worth
from cardwright.engine.blame import watching
from cardwright.engine.rules import Ending, Terms
from cardwright.engine.ruleset import RulesFiles, load_rules
from cardwright.game.model import Card
from cardwright.lab.effects import Evidence, Picks
from cardwright.lab.intervals import Sums
from cardwright.lab.playing import GameRecord, play

if TYPE_CHECKING:
    from cardwright.bots.policy import Policy

_WHIMS, _EARLY_GAMES = 0.5, 400
_MOST_WHIMS = 40
"""In one trial. With more, a long game is no longer like those that the bots play."""
_MOST_PICKS = 4_000
_GAMES_FOR_CHOICES = 5
"""In each batch. That is enough to show which cards are chosen, and costs no time."""


@dataclass(frozen=True)
class Arm:
    """One version of a game to try. It carries all that it needs, so a worker reads no file."""

    label: str
    terms: Terms
    files: RulesFiles
    bots: tuple[str, ...]
    keeps_logs: bool = False
    policy: Policy | None = None


@dataclass
class Tally:
    """What is kept of any number of games of one arm. It does not grow with them."""

    endings: Counter[Ending] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    shown: Counter[int] = field(default_factory=Counter)
    """In how many games each card appeared, by its place in the game."""
    choices: set[int] = field(default_factory=set)
    """The cards that a player chose or could have, by their places."""
    evidence: Evidence = field(default_factory=Evidence)
    changes: dict[int, Sums] = field(default_factory=lambda: defaultdict(Sums))
    """For each seat, its wins less those of the first arm, seed by seed."""
    longer: Sums = field(default_factory=Sums)

    def __iadd__(self, other: Tally) -> Tally:
        self.endings.update(other.endings)
        self.lengths.update(other.lengths)
        self.shown.update(other.shown)
        self.choices |= other.choices
        self.evidence += other.evidence
        self.longer += other.longer
        for seat, sums in other.changes.items():
            self.changes[seat] += sums
        return self


@dataclass(frozen=True)
class Batch:
    tallies: list[Tally]
    """One for each arm."""
    logs: list[tuple[int, int, str]]
    """The arm, the game's number and its log."""


def batches(games: int) -> Iterator[range]:
    """The games' numbers in batches. Their sizes ignore the workers, or sums would round differently."""
    size = min(max(games // 100, 1), 500)
    return (range(start, min(start + size, games)) for start in range(0, games, size))


def pack(arms: Sequence[Arm]) -> bytes:
    return pickle.dumps(tuple(arms))


def game_seed(seed: int, number: int) -> int:
    return (seed % 2**64) << 41 | number << 1


def play_batch(packed: bytes, seed: int, numbers: range) -> Batch:
    batch, first = Batch([], []), list[tuple[Ending, int]]()
    for index, ready in enumerate(_recorders(packed)):
        # A cluster's threads share what is ready, and each keeps its own games.
        recorder, tally = copy(ready), Tally()
        recorder.sum_up(tally)
        batch.tallies.append(tally)
        with watching(recorder.ruleset.game.rules):
            for offset, number in enumerate(numbers):
                record, log = recorder.play(game_seed(seed, number), tally)
                if log:
                    batch.logs.append((index, number, log))
                if not index:
                    first.append((record.ending, record.turns))
                    continue
                ending, turns = first[offset]
                tally.longer.add(record.turns - turns)
                for seat in {*ending.winners, *record.ending.winners}:
                    tally.changes[seat].add((seat in record.ending.winners) - (seat in ending.winners))
        recorder.sum_up(tally)
    return batch


def _has_trial(seed: int) -> bool:
    """Every other game at first. Later ones add less to what is known, and have fewer."""
    number = seed % 2**41 >> 1
    return number % (2 if number < _EARLY_GAMES else 100) == 1


class Lineup:
    """An arm's rules and bots, ready to play."""

    def __init__(self, arm: Arm, trace: bool = False) -> None:
        self.arm, self.ruleset = arm, load_rules(arm.terms.game, arm.files, trace=trace)
        registry = BotRegistry(self.ruleset, arm.terms, arm.policy)
        with watching(arm.terms.game.rules):
            made = {name: registry.bot(name) for name in dict.fromkeys(arm.bots)}
        self.bots = [made[name] for name in arm.bots]
        looks = any(map(looks_at_table, self.bots))
        # Bots that rules.yaml declares go by the table alone, and not by how it came to be so.
        recorded = arm.keeps_logs or not {*arm.bots} <= {*self.ruleset.declared_bots, "random"}
        self.start = partial(
            self.ruleset.start, arm.terms, narrate=trace, checkpoints=looks, recorded=recorded
        )


class _Recorder(Lineup):
    """Plays an arm's games, and notes them in a tally."""

    def __init__(self, arm: Arm) -> None:
        super().__init__(arm)
        game = arm.terms.game
        self.places: dict[Card, int] = {card: place for place, card in enumerate(game.cards)}
        # In a game of two, what favours one part harms the other.
        self.parts = range(1 if len(self.ruleset.roles) == 2 else len(self.ruleset.roles))

        self._games: list[tuple[Picks, list[float]]] = []
        self._picks = 0
        self._shown: Counter[Card] = Counter()

    def play(self, seed: int, tally: Tally) -> tuple[GameRecord, str]:
        match = self.start()
        record = play(match, self.bots, Random(seed))
        log = ""
        if self.arm.keeps_logs:
            from cardwright.referee.writing import write_log

            log = write_log(self.ruleset, match, self.arm.terms)
        tally.endings[record.ending] += 1
        tally.lengths[record.turns] += 1
        match.put_away()
        self._shown.update({*record.chosen, *map(itemgetter(-1), record.picks)})
        self._weigh(record, tally)
        if record.reasoned and _has_trial(seed):
            # A bot picks cards for reasons, such as being behind. To tell the card from the reason, some
            # games are followed by one in which luck makes some of the picks. It counts for cards only.
            trial, whims = self.start(), min(_WHIMS, _MOST_WHIMS / len(record.chosen))
            self._weigh(play(trial, self.bots, Random(seed + 1), whims), tally)
            trial.put_away()
        return record, log

    def _weigh(self, record: GameRecord, tally: Tally) -> None:
        if tally.lengths.total() <= _GAMES_FOR_CHOICES:
            offered = (pick[2] for pick in record.picks if pick[0] not in record.lucky)
            tally.choices.update(map(self.places.get, set(record.chosen).union(*offered), repeat(-1)))
        self._games.append((record.picks, _results(record.ending, len(self.bots))))
        self._picks += len(record.picks)
        if self._picks > _MOST_PICKS:
            self.sum_up(tally)

    def sum_up(self, tally: Tally) -> None:
        """Add the games that have been put by to the evidence."""
        tally.evidence.add(self._games, self.places, self.parts)
        for card, games in self._shown.items():
            tally.shown[self.places.get(card, -1)] += games
        self._games, self._picks, self._shown = [], 0, Counter()


@lru_cache(maxsize=256)
def _results(ending: Ending, seats: int) -> list[float]:
    """Above 0 for the seats that did well."""
    return [worth(ending, seat, seats) - 1 / max(seats, 2) for seat in range(seats)]


@lru_cache(maxsize=1)
def _recorders(packed: bytes) -> list[_Recorder]:
    """A worker loads the rules and solves the game once, however many batches it is given."""
    return [_Recorder(arm) for arm in pickle.loads(packed)]
