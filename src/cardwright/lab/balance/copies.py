"""The edge of a card that is dealt or picked: what one copy gives, in place of an ordinary card.

Each time that luck gives out a card, every card had a known chance p. So (came − p) has nothing to do with
who was ahead or how long the game was, and a straight line through it and the results gives each card's
worth. Where players pick their cards, luck makes some of the picks for them, and only those count.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from statistics import median

import numpy as np

from cardwright.bots.card_numbers import numbers_of
from cardwright.bots.learning import results_of
from cardwright.bots.policy import Policy, Vector
from cardwright.engine.match import Bot, Match
from cardwright.engine.picks import card_of
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Card
from cardwright.lab.balance.luck import Dealer
from cardwright.lab.balance.routes import Route, with_mixed_decks
from cardwright.lab.balance.signs import plain_excess, plain_fault
from cardwright.lab.balance.study import STRONG, WEAK, Edge, Study
from cardwright.lab.intervals import Estimate
from cardwright.lab.playing import cards_on_offer

TOO_STRONG, TOO_WEAK = 0.12, 0.08
"""With two players. A smaller edge is not flagged, however alike the other cards are."""
STRONG_SPREADS, WEAK_SPREADS = 2.25, 1.5
"""Nor is one within so many times the usual spread of the cards' edges."""
_ALWAYS_TOO_STRONG = 0.3
_USELESS = 0.02
"""Less proof is needed where a card's numbers are a sign too: this loss, or half of the usual gain."""
PARTS = 8
_WHIMS = 0.4
_LEAST_LUCK = 15
"""With less of a card's luck than this, the normal approximation is not to be trusted."""


@dataclass
class Luck:
    """The sums that the line is drawn from. They do not grow with the games."""

    products: Vector
    targets: Vector
    squares: float = 0
    games: int = 0

    def __add__(self, other: Luck) -> Luck:
        return Luck(
            self.products + other.products,
            self.targets + other.targets,
            self.squares + other.squares,
            self.games + other.games,
        )


def games_to_weigh(study: Study) -> int:
    """In each of `PARTS`."""
    games = min(max(1_000_000 / max(study.survey.answers, 1), 2000), 5000) * study.effort
    return max(round(games / PARTS), 10)


def gather(study: Study, policy: Policy, part: int) -> Luck:
    cards, games = _cards(study), games_to_weigh(study)
    places = {card: place for place, card in enumerate(cards.values())}
    dealt = {card: places[card] for key, card in cards.items() if study.routes.by_card[key] is Route.DEALT}
    picked = {card: place for card, place in places.items() if card not in dealt}
    luck, results = np.zeros((games, study.seats, len(cards))), np.zeros((games, study.seats))
    with study.opened() as opened:
        dealer, bot, random = Dealer(opened.ruleset), opened.bot(policy), opened.random(f"copies/{part}")
        for game in range(games):
            match = dealer.start(with_mixed_decks(opened.ruleset, study.terms, random))
            picks = _play(match, bot, dealer, study, random)
            luck[game] = _surprises(dealer.draws if dealt else (), dealt, study.seats, len(cards))
            luck[game] += _surprises(picks, picked, study.seats, len(cards))
            results[game] = results_of(match, study.survey)
            match.put_away()
    rows = np.einsum("st,gtc->gsc", _sides(study, match), luck).reshape(-1, len(cards))
    gains = (results - results.mean(axis=0)).ravel()
    # The seats of one game are not separate evidence: all but one of them tell the rest, or the first does.
    weight = (1 if study.survey.cooperative else _teams(match) - 1) / study.seats
    return Luck(
        weight * np.einsum("ij,ik->jk", rows, rows),
        weight * np.einsum("ij,i->j", rows, gains),
        float((gains**2).sum() / study.seats),
        games,
    )


def edges_from(study: Study, parts: Sequence[Luck]) -> dict[str, Edge]:
    luck, cards = sum(parts[1:], parts[0]), _cards(study)
    inverse = np.linalg.pinv(luck.products, rcond=1e-9, hermitian=True)
    values = dict(zip(cards, (inverse @ luck.targets).tolist(), strict=True))
    errors = dict(
        zip(cards, np.sqrt(abs(inverse.diagonal()) * luck.squares / luck.games).tolist(), strict=True)
    )
    groups: dict[tuple[Route, str], dict[str, Card]] = defaultdict(dict)
    weighed = study.cards(Route.DEALT, Route.PICKED)
    for place, (key, card) in enumerate(cards.items()):
        if luck.products[place, place] >= _LEAST_LUCK and key in weighed and luck.squares:
            groups[study.routes.by_card[key], card.deck][key] = card
    edges, size = {}, 1 if study.survey.cooperative else (2 / study.seats) ** 0.5
    for (route, _), group in groups.items():
        if len(group) < 2:
            continue
        beyond = _beyond_ordinary(group, values, study.price if route is Route.PICKED else "")
        spread = 1.48 * median(map(abs, beyond.values()))
        shared_error = 1.25 * median(errors[key] for key in group) / len(group) ** 0.5
        for key, value in beyond.items():
            sign = _fault(study, key, group) if value < 0 else plain_excess(key, group, study.price)
            most = max(TOO_STRONG * size, min(STRONG_SPREADS * spread, _ALWAYS_TOO_STRONG * size))
            least = -max(TOO_WEAK * size, WEAK_SPREADS * spread)
            if sign:
                most, least = (most, -_USELESS * size) if value < 0 else (most / 2, least)
            error = float(np.hypot(errors[key], shared_error))
            sure = Estimate.around(value, error, len(cards)).excludes(0)
            flag = None if not sure else STRONG if value >= most else WEAK if value <= least else None
            edges[key] = Edge(Estimate.around(value, error), luck.games, route, most, least, flag, sign=sign)
    return edges


def _cards(study: Study) -> dict[str, Card]:
    """Essential cards are among them, since luck gives out others in their place."""
    return study.cards(Route.DEALT, Route.PICKED, all_of_them=True)


_Draw = tuple[int, list[Card], Mapping[Card, float]]


def _play(match: Match, bot: Bot, dealer: Dealer, study: Study, random: Random) -> list[_Draw]:
    picks, verbs = list[_Draw](), study.routes.verbs
    for _ in range(study.survey.too_many_answers):
        if (request := match.request) is None:
            break
        if request.chance:
            dealer.note(match, request, answer := request.pick(random))
        elif len(request.options) == 1:
            answer = request.options[0]
        elif (answer := bot(match, random)) is not None and verbs and random.random() < _WHIMS:
            verb, value = request.move(answer)
            if verb in verbs and card_of(value):
                offered = cards_on_offer(request, verb)
                answer = offered[card := random.choice(list(offered))]
                picks.append((request.seat, [card], dict.fromkeys(offered, 1)))
        match.answer(answer)
    return picks


def _surprises(draws: Iterable[_Draw], places: Mapping[Card, int], seats: int, width: int) -> Vector:
    """For each seat and card, how many more copies came than were due. The last column is for other cards."""
    more = [[0.0] * (width + 1) for _ in range(seats)]
    for seat, came, odds in draws:
        own, each = more[seat], len(came) / sum(odds.values())
        for card in came:
            own[places.get(card, -1)] += 1
        for card, weight in odds.items():
            own[places.get(card, -1)] -= weight * each
    return np.array(more)[:, :-1]


def _teams(match: Match) -> int:
    return (match.table.teams if isinstance(match.table, ZoneRules) else 0) or len(match.table.players)


def _sides(study: Study, match: Match) -> Vector:
    """How each seat's luck counts for each other: for them if they win together, and else against."""
    teams = 1 if study.survey.cooperative else _teams(match)
    team = np.arange(study.seats) % teams
    return np.where(team[:, None] == team, 1, -1 / max(teams - 1, 1))


def _beyond_ordinary(cards: Mapping[str, Card], values: Mapping[str, float], price: str) -> dict[str, float]:
    """Each value less the median's. Where cards are paid for, a dearer one is meant to give more."""
    prices = {key: numbers_of(card).get(price, 0) for key, card in cards.items()}
    pairs = (pair for pair in combinations(cards, 2) if prices[pair[0]] != prices[pair[1]])
    slopes = [(values[a] - values[b]) / (prices[a] - prices[b]) for a, b in pairs]
    slope = max(median(slopes), 0) if slopes and len(cards) > 4 else 0
    net = {key: values[key] - slope * prices[key] for key in cards}
    ordinary = median(net.values())
    return {key: value - ordinary for key, value in net.items()}


def _fault(study: Study, key: str, cards: Mapping[str, Card]) -> str:
    unused = cards.keys() - study.routes.held
    if key in unused and 4 * len(unused) <= len(cards):
        return "Nobody ever used it."
    return plain_fault(key, cards, study.price)
