"""What a few random games tell about any game: how long it is, and what its scores mean."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from statistics import StatisticsError, correlation, fmean, linear_regression

from cardwright.bots.seat import lead_of
from cardwright.engine.match import LONGEST_GAME, Match
from cardwright.engine.rules import Ending, Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.zone_rules import ZoneRules
from cardwright.engine.zones import PUBLIC, Piles
from cardwright.game.model import Card

_FEWEST_GAMES, _MOST_GAMES, _ENOUGH_ANSWERS = 20, 100, 30_000
_TELLING = 0.2
"""How well a lead must go with winning to be taken as a sign of it."""


@dataclass(frozen=True)
class Survey:
    answers: float
    """In a game, on average."""
    too_many_answers: int
    """A game that has gone on so long is stuck, as when every coin is trashed. It counts as drawn."""
    most_turns: int
    slope: float
    """How fast the odds of winning grow with a lead during the game; 0 if it tells nothing."""
    final_slope: float
    """The same for the lead at the end."""
    scores_seldom: bool
    """Most turns change no score, as when a hand is scored at its end."""
    cooperative: bool
    """The players win or lose together, or there is just one."""
    focus: str
    """The face-up zone whose top card changes most, such as a trick or a prize; empty if none often does."""


def worth(ending: Ending, seat: int, seats: int) -> float:
    """What a finished game is worth to a seat: 1 for a win, and a share of a shared win or a draw."""
    if ending.winners:
        return 1 / len(ending.winners) if seat in ending.winners else 0
    return 1 / seats if seats > 1 and not ending.lost else 0


def survey(ruleset: Ruleset, terms: Terms) -> Survey:
    random, seats, stuck = Random(0), len(terms.players), 0
    lengths, turns, endings, changes = list[int](), list[int](), list[Ending](), list[bool]()
    during, at_end = list[tuple[float, float]](), list[tuple[float, float]]()
    while len(lengths) < _FEWEST_GAMES or (len(lengths) < _MOST_GAMES and sum(lengths) < _ENOUGH_ANSWERS):
        match = ruleset.start(terms, checkpoints=False)
        if not match.play_on(random):
            # Sound rules too may leave random players stuck now and then.
            if (stuck := stuck + 1) > 1 + len(lengths) / 4:
                raise match.endless(len(match.played.answers) > LONGEST_GAME // 2)
            continue
        ending = match.table.ending
        assert ending
        lengths.append(answers_in(match))
        turns.append(match.table.turns)
        endings.append(ending)
        scores = [played.scores or match.table.scores for played in match.history]
        changes += [before != after for before, after in pairwise(scores)]
        for seat in range(seats):
            result = worth(ending, seat, seats)
            during += [(lead_of(then, seat), result) for then in scores[:-1]]
            at_end.append((lead_of(scores[-1], seat), result))
    together = all(len(ending.winners) == seats or ending.lost for ending in endings)
    return Survey(
        answers=fmean(lengths),
        too_many_answers=4 * max(lengths) + 2000,
        most_turns=max(turns),
        slope=_slope(during),
        final_slope=_slope(at_end),
        scores_seldom=sum(changes) < len(changes) / 6,
        cooperative=together or seats == 1,
        focus=_focus(ruleset, terms, random),
    )


def _focus(ruleset: Ruleset, terms: Terms, random: Random) -> str:
    match = ruleset.start(terms, checkpoints=False)
    if not isinstance(table := match.table, ZoneRules):
        return ""
    zones = {name: zones[0] for name, zones in table.zones.items() if not isinstance(zones[0], Piles)}
    tops = {
        name: list[Card]() for name, zone in zones.items() if zone.owner is None and zone.viewers == PUBLIC
    }
    for _ in range(_ENOUGH_ANSWERS):
        if match.play_on(random, answers=1):
            break
        for name, seen in tops.items():
            seen += [copy.card for copy in zones[name].copies[-1:] if [copy.card] != seen[-1:]]
    busiest = max(tops, key=lambda name: len(tops[name]), default="")
    return busiest if busiest and len(tops[busiest]) > table.turns / 2 else ""


def answers_in(match: Match) -> int:
    return sum([len(played.answers) for played in match.history])


def _slope(leads_and_results: Sequence[tuple[float, float]]) -> float:
    leads, results = [lead for lead, _ in leads_and_results], [result for _, result in leads_and_results]
    with suppress(StatisticsError):
        if abs(correlation(leads, results)) > _TELLING:
            return 4 * linear_regression(leads, results).slope
    return 0
