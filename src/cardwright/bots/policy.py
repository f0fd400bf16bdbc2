"""What the bot `learn` knows, and how it plays by it.

Each option has a score, which is a weighted sum of the game's open figures, of how often the player has done
the same before, and of the copies that the player has laid out. The higher its score, the likelier it is
chosen. An option's weights are partly its own, and partly shared: with all options of its verb, and with
those whose cards have the same numbers, or stand alike to the card that is being played for. So "buy what
costs most" and "bid just above the prize" are learnt once for all cards.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from math import copysign, exp, inf, log1p
from operator import mul
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardwright.bots.card_numbers import key_of, numbers_of
from cardwright.bots.seat import Seat
from cardwright.engine.picks import card_of
from cardwright.engine.requests import Request
from cardwright.game.model import Card

Vector = NDArray[np.float64]
Name = tuple[str, ...]
"""Names one row of weights: a verb, and then what it is done with or which number is meant."""

MOST_FIGURES = 10
WIDTH = 1 + MOST_FIGURES + 4
"""A constant, the figures, how often it was done, and whether one, two or more copies are laid out."""
DONE = 1 + MOST_FIGURES
PLAYING_TEMPERATURE = 0.3
_EAGERNESS, _EAGERNESS_TO_USE = 1.5, 4
"""At first it would rather act than decline. A card of its own that it never played would seem useless."""
_FURTHEST = 2.5
"""A figure counts as at most so many deviations from the usual: beyond that, the weights give nonsense."""
_LONGEST_TURN = 1000
_NEVER = -1e4


@dataclass
class Policy:
    """It holds no card, so it serves in any process and in any edit of its game."""

    patience: int
    """After so many turns it plays at random, so that two cautious bots still finish."""
    units: Mapping[str, float]
    """The largest of each number on the cards."""
    focus: str
    """The zone with whose top card it compares its options, if there is one."""
    has_roles: bool
    """Each seat plays another part, and so has likings of its own."""
    centre: Vector = field(default_factory=lambda: np.zeros(MOST_FIGURES))
    scale: Vector = field(default_factory=lambda: np.zeros(MOST_FIGURES))
    """What makes each figure about as large as any other; 0 for one that never changes."""
    weights: dict[Name, Vector] = field(default_factory=dict)
    games: int = 0
    """How many it has learnt from."""

    def copy(self) -> Policy:
        return replace(self, weights={name: row.copy() for name, row in self.weights.items()})

    def open_to(self, key: str, taking: Collection[str]) -> Policy:
        """A copy that has forgotten any dislike of using this card, though not of `taking` more of it."""
        twin = self.copy()
        for name, row in self.weights.items():
            if name[-2:] == ("is", key) and name[0] not in taking and row[0] < 0:
                del twin.weights[name]
        return twin


@dataclass(frozen=True)
class Handicap:
    """What a bot is made to do about some cards, to show what they are worth."""

    verbs: frozenset[str] = frozenset()
    """Those with which a player takes a card."""
    shuns: frozenset[str] = frozenset()
    """It takes these only if it has no other move."""
    tries: str = ""
    """It takes so many `copies` of this, as soon as nothing on offer costs more than `ceiling`."""
    price: str = ""
    """The number that says how dear a card is."""
    ceiling: float = 0
    copies: int = 1


class Row:
    """One kind of option, ready to be scored."""

    __slots__ = ("done", "eagerness", "figures", "index", "key", "laid", "price", "shunned", "terms", "tried")

    def __init__(self, index: int, terms: list[tuple[Name, float]], key: tuple[str, Card] | None) -> None:
        self.index, self.terms, self.key = index, terms, key
        self.shunned = self.tried = False
        self.price = self.done = self.eagerness = 0.0
        self.figures: list[float] = []
        self.laid: list[float] = []


class Decision(NamedTuple):
    seat: int
    figures: list[float]
    rows: list[Row]
    odds: list[float]
    chosen: int
    done: list[float]
    laid: list[int]


class Learnt:
    """A strategy that follows a policy. While `decisions` is a list, each real choice is noted there."""

    def __init__(
        self,
        policy: Policy,
        handicap: Handicap | None = None,
        temperature: float = PLAYING_TEMPERATURE,
    ) -> None:
        self.policy, self.temperature = policy, temperature
        self.handicap = handicap or Handicap()
        self.decisions: list[Decision] | None = None
        self.rows: list[Row] = []
        self._by_option: dict[Any, dict[Any, Row]] = {}
        self._by_kind: dict[Any, Row] = {}
        self.refresh()

    def __call__(self, seat: Seat, random: Random) -> Any:
        request = seat.request
        options = request.options
        if seat.turn > self.policy.patience or seat.answers_this_turn > _LONGEST_TURN:
            return request.pick(random)
        rows = self._rows(seat, request)
        figures, history, cards = [1.0], seat.done(), seat.laid_out()
        for figure, (low, high) in zip(seat.figures(), self._bounds, strict=False):
            figures.append(low if figure < low else high if figure > high else figure)
        scores, done, laid = [], [], []
        for row in rows:
            score, times, copies = sum(map(mul, row.figures, figures)), 0.0, 0
            if key := row.key:
                if key in history:
                    times = log1p(history[key])
                    score += row.done * times
                if row.tried and self._must_take(history.get(key, 0), rows):
                    return options[rows.index(row)]
                if key[1] in cards:
                    copies = min(cards.count(key[1]), 3)
                    score += row.laid[copies - 1]
            scores.append(score)
            done.append(times)
            laid.append(copies)
        best = max(scores)
        odds = [exp(score - best) for score in scores]
        total = sum(odds)
        luck, chosen = random.random() * total, 0
        while (luck := luck - odds[chosen]) > 0 and chosen < len(odds) - 1:
            chosen += 1
        if self.decisions is not None and odds[chosen] < 0.998 * total:
            self.decisions.append(Decision(request.seat, figures, rows, odds, chosen, done, laid))
        return options[chosen]

    def refresh(self) -> None:
        """Take up the policy's new weights."""
        usual = zip(self.policy.centre.tolist(), self.policy.scale.tolist(), strict=True)
        reaches = ((centre, _FURTHEST / scale if scale else inf) for centre, scale in usual)
        self._bounds = [(centre - reach, centre + reach) for centre, reach in reaches]
        for row in self.rows:
            self._weigh(row)

    def _must_take(self, taken: int, rows: list[Row]) -> bool:
        return taken < self.handicap.copies and all(row.price <= self.handicap.ceiling for row in rows)

    def _rows(self, seat: Seat, request: Request) -> list[Row]:
        others, focus = seat.others_options(), self.policy.focus
        shown = seat.shown(focus) if focus else None
        case = request.seat, request.verb, shown
        known = self._by_option.get(case) or self._by_option.setdefault(case, {})
        if not others:
            try:
                return [known[option] for option in request.options]
            except KeyError:
                pass
        rows = []
        for option in request.options:
            theirs = option in others
            label = ("theirs", option) if theirs else option
            if label not in known:
                gaps = self._gaps(card_of(request.move(option).value), shown) if option is not None else ()
                kind = request.seat, request.verb, label, gaps
                if kind not in self._by_kind:
                    self._by_kind[kind] = self._new_row(seat, option, theirs, gaps)
                known[label] = self._by_kind[kind]
            rows.append(known[label])
        return rows

    def _gaps(self, card: Card | None, shown: Card | None) -> tuple[Name, ...]:
        """How far each of a card's numbers is above the shown card's, in steps that are finer near 0."""
        own, other = (numbers_of(each) if each else {} for each in (card, shown))
        units = self.policy.units
        gaps = {
            name: (own[name] - other[name]) / units[name] for name in own if name in other and name in units
        }
        return tuple((name, str(round(copysign(4 * abs(gap) ** 0.5, gap)))) for name, gap in gaps.items())

    def _new_row(self, seat: Seat, option: Any, theirs: bool, gaps: tuple[Name, ...]) -> Row:
        row = Row(len(self.rows), [], None)
        self.rows.append(row)
        if option is not None:
            verb, value = seat.request.move(option)
            act, handicap = (verb, "theirs") if theirs else (verb,), self.handicap
            numbers: Mapping[str, float] = {}
            if card := card_of(value):
                what, numbers, row.key = key_of(card), numbers_of(card), (verb, card)
                if verb in handicap.verbs:
                    row.shunned, row.tried = what in handicap.shuns, what == handicap.tries
                    row.price = 0 if row.shunned else numbers.get(handicap.price, 0)
            elif value in seat.players:
                what = f"player {(seat.players.index(value) - seat.request.seat) % len(seat.players)}"
            else:
                what = str(value)
            row.eagerness = _EAGERNESS_TO_USE if card and seat.holds(option) else _EAGERNESS
            row.terms = [((*act, "is", what), 1)]
            row.terms += [((*act, f"seat {seat.request.seat}", "is", what), 1)] * self.policy.has_roles
            row.terms += [((*act, "beside", *gap), 1) for gap in gaps]
            row.terms += [(act, 1)] * (value is not True)
            units = self.policy.units
            row.terms += [
                ((*act, "has", name), n / units[name]) for name, n in numbers.items() if name in units
            ]
            if type(value) is int:
                row.terms.append(((*act, "amount"), np.sign(value) * log1p(abs(value)) / 2))
        self._weigh(row)
        return row

    def _weigh(self, row: Row) -> None:
        policy, weights = self.policy, np.zeros(WIDTH)
        for name, share in row.terms:
            if name in policy.weights:
                weights += share * policy.weights[name]
        slopes = weights[1:DONE] * policy.scale
        constant = weights[0] - (slopes * policy.centre).sum() + row.eagerness
        heat = self.temperature
        row.figures = [float(constant + _NEVER * row.shunned) / heat, *(slopes / heat).tolist()]
        row.done, *row.laid = (weights[DONE:] / heat).tolist()
