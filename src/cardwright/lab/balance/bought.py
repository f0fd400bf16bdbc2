"""The edge of a card that is always on offer: a good player against one who has learnt to do without it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from cardwright.bots.card_numbers import key_of
from cardwright.bots.learning import results_of
from cardwright.bots.policy import Learnt, Policy
from cardwright.engine.match import Bot
from cardwright.lab.balance.routes import Route
from cardwright.lab.balance.study import STRONG, WEAK, Edge, Games, Score, Study
from cardwright.lab.intervals import Estimate

TOO_STRONG, TOO_WEAK = 0.64, 0.2
"""As shares of a player's fair part of the wins: with two players, 32 points gained and 10 lost."""
_IN_USE = 0.25
_SLIGHT = 0.08
_RELEARN, _LEARN_TO_USE = 400, 300
_FIRST_LOOK, _LOOKS = 200, 3


@dataclass(frozen=True)
class Habits:
    """What a policy does against itself."""

    takers: Mapping[str, float]
    """The share of players who take each card."""
    par: float
    """The share of the wins that a player has when all are alike."""


def habits_of(study: Study, policy: Policy) -> Habits:
    takers, games, results = Counter[str](), study.games(600 if study.survey.cooperative else 100), 0.0
    with study.opened() as opened:
        bot = opened.bot(policy)
        for seat, match in opened.matches(bot, bot, games, opened.random("habits")):
            events = (event for played in match.history for event in played.events)
            taken = {e.card for e in events if e.seat == seat and e.verb in study.routes.verbs}
            takers.update(key_of(card) for card in taken if card)
            results += results_of(match, study.survey)[seat]
    par = results / games if study.survey.cooperative else 1 / study.seats
    return Habits({key: count / games for key, count in takers.items()}, par)


def is_in_use(key: str, habits: Habits) -> bool:
    return habits.takers.get(key, 0) >= _IN_USE


def weigh(study: Study, policy: Policy, habits: Habits, key: str) -> Edge:
    """Take the card from a bot that likes it, or press it on one that does not."""
    if not is_in_use(key, habits):
        return weigh_by_trying(study, policy, habits.par, key)
    with study.opened() as opened:
        good, handicap = Learnt(policy, study.handicap()), study.handicap(shuns=key)
        rival, luck = opened.bot(policy), opened.random(f"without/{key}")
        score = opened.play(opened.bot(policy, handicap), rival, study.games(_FIRST_LOOK), luck)
        without = policy
        if habits.par - score.share.value > 2 * _SLIGHT * habits.par:
            # It may have lost only because its plan went with the card, so it gets to find another.
            without = opened.learn_again(policy, _RELEARN, handicap, good)
        edge = _edge(opened, opened.bot(without, handicap), rival, habits.par, key, -1)
    if edge.estimate.value < _SLIGHT * habits.par:
        # A useless card may be taken idly, once it can do no more harm.
        tried = weigh_by_trying(study, policy, habits.par, key)
        return tried if tried.flag else edge
    return edge


def weigh_by_trying(study: Study, policy: Policy, par: float, key: str) -> Edge:
    """A bot that must take the card, and has learnt to make the most of it, against one that never does."""
    with study.opened() as opened:
        handicap, shunning = study.handicap(tries=key), study.handicap(shuns=key)
        start = policy.open_to(key, study.routes.verbs)
        keen = opened.learn_again(start, _LEARN_TO_USE, handicap, Learnt(policy, shunning))
        edge = _edge(opened, opened.bot(keen, handicap), opened.bot(policy, shunning), par, key, 1)
    return replace(edge, forced=True)


def learn_without(study: Study, key: str) -> Policy:
    """A good player of the game in which nobody takes the card.

    It starts from nothing: a bot that has relied on a broken card no longer tries the sound ones.
    """
    with study.barring(key).opened() as opened:
        return opened.learn_afresh()


def _edge(opened: Games, bot: Bot, rival: Bot, par: float, key: str, sign: int) -> Edge:
    """More games are played while it is in doubt on which side of a limit the edge lies."""
    most, least = max(TOO_STRONG * par, 0.1), -max(TOO_WEAK * par, 0.04)
    random, games = opened.random(f"edge/{key}"), opened.study.games(_FIRST_LOOK)
    score: Score | None = None
    for look in range(_LOOKS):
        score = opened.play(bot, rival, games, random, score)
        gain = Estimate(*(share - par for share in score.share))
        edge = gain if sign > 0 else -gain
        if edge.excludes(most) and edge.excludes(least) and (look or not least < edge.value < most):
            break
    assert score
    flag = STRONG if edge.value >= most else WEAK if edge.value <= least and sign > 0 else None
    lead = sign * score.leads / score.games * (-1 if opened.study.survey.final_slope < 0 else 1)
    return Edge(edge, score.games, Route.BOUGHT, most, least, flag if edge.excludes(0) else None, lead=lead)
