"""The edge of a card that is always on offer: a good player against one who has learnt to do without it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from cardwright.bots.card_numbers import key_of, numbers_of
from cardwright.bots.policy import Handicap, Learnt, Policy
from cardwright.core.problems import CardwrightError
from cardwright.engine.match import Bot
from cardwright.lab.balance.routes import Route
from cardwright.lab.balance.signs import plain_fault
from cardwright.lab.balance.study import STRONG, WEAK, Edge, Games, Score, Study
from cardwright.lab.edits import blanked
from cardwright.lab.intervals import Estimate, Sums

TOO_STRONG, TOO_WEAK = 0.5, 0.2
"""As shares of a player's fair part of the wins: with two players, 25 points gained and 10 lost."""
_IN_USE = 0.25
_AS_BAD_AS_BLANK = 0.82
"""The share of what a blank card loses."""
_SLIGHT = 0.08
_RELEARN, _REPLY, _LEARN_TO_USE = 400, 200, 300
_FIRST_LOOK, _LOOKS, _PROBE = 200, 3, 80
_HOARDS = 3, 6


@dataclass(frozen=True)
class Habits:
    """What a policy does against itself."""

    takers: Mapping[str, float]
    """The share of players who take each card."""
    par: float
    """The share of the wins that a player has when all are alike."""


def habits_of(study: Study, policy: Policy) -> Habits:
    games = study.games(600 if study.survey.cooperative else 100)
    with study.opened() as opened:
        score = opened.play(opened.bot(policy), opened.bot(policy), games, opened.random("habits"))
    par = score.share.value if study.survey.cooperative else 1 / study.seats
    return Habits({key: count / games for key, count in score.takers.items()}, par)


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
        edge, _ = _edge(opened, opened.bot(without, handicap), rival, habits.par, key, -1)
        if not edge.flag and habits.par - score.share.value > edge.most and not study.survey.cooperative:
            # Its new plan may work only because the rival has never met it.
            rival = opened.bot(opened.learn_again(policy, _REPLY, rival=Learnt(without, handicap)))
            edge, _ = _edge(opened, opened.bot(without, handicap), rival, habits.par, key, -1)
    if edge.flag:
        return edge
    # The bot may take a broken card too seldom, or a useless one idly, once it can do no more harm.
    tried = weigh_by_trying(study, policy, habits.par, key)
    is_idle = tried.flag == WEAK and edge.estimate.value < _SLIGHT * habits.par
    return tried if tried.flag == STRONG or is_idle else edge


def weigh_by_trying(study: Study, policy: Policy, par: float, key: str) -> Edge:
    """A bot that must take the card, and has learnt to make the most of it, against one that never does.

    That it loses does not make the card too weak, since the bots seldom find a plan of several cards. There
    must be another sign as well.
    """
    cards, price = study.cards(Route.BOUGHT, all_of_them=True), study.price
    prices = {other: numbers_of(card).get(price, 0) for other, card in cards.items()}
    own, ladder = prices.get(key, 0), sorted(prices.values()) or [0]
    # It is taken early, even in place of a card that is a step dearer. A very cheap one would never come up.
    ceiling = next(
        (rung for rung in ladder if rung > max(own, ladder[(len(ladder) - 1) // 4])), max(own, *ladder)
    )
    eager, is_dear = study.handicap(tries=key, ceiling=ceiling), own > ladder[3 * (len(ladder) - 1) // 4]
    keen, edge, score = _try(study, policy, par, eager)
    if is_dear and score.takers[key] < _IN_USE * score.games and edge.estimate.low <= 0:
        sign = (
            f"Even a player who wants it can take it in only {score.takers[key] / score.games:.0%} of games."
        )
        return replace(edge, flag=WEAK, sign=sign)
    if edge.flag != WEAK:
        return edge
    if sign := (key in cards and plain_fault(key, cards, price)) or _like_a_blank(
        study, keen, policy, par, eager, edge
    ):
        return replace(edge, sign=sign)
    # It may have lost only by taking the place of a dearer card.
    patient = _try(study, policy, par, replace(eager, ceiling=own))[1] if ceiling > own else edge
    if patient.flag == WEAK and is_dear:
        return replace(patient, sign="It is one of the dearest cards, and so should pay for itself.")
    best = max(edge, patient, key=lambda each: each.estimate)
    return replace(best, flag=None) if best.flag == WEAK else best


def glance(study: Study, policy: Policy, par: float, key: str, expert: Policy | None = None) -> Edge:
    """A rough edge from a few games, which is enough to tell whether a card is still much too strong.

    The card is tried by the bot that does without it, or by an `expert`, who knew it before its edit.
    """
    card = next(card for card in study.terms.game.cards if key_of(card) == key)
    handicap = study.handicap(tries=key, ceiling=numbers_of(card).get(study.price, 0))
    if expert is None:
        return _try(study, policy, par, handicap, looks=1)[1]
    with study.opened() as opened:
        shunning = study.handicap(shuns=key)
        expert = opened.learn_again(expert, _LEARN_TO_USE, handicap, Learnt(policy, shunning))
        return _edge(
            opened, opened.bot(expert, handicap), opened.bot(policy, shunning), par, key, 1, looks=1
        )[0]


def _try(
    study: Study, policy: Policy, par: float, handicap: Handicap, looks: int = _LOOKS
) -> tuple[Policy, Edge, Score]:
    """If one copy does no harm, more are tried: bots seldom find a card that shines only in numbers."""
    key, shunning = handicap.tries, study.handicap(shuns=handicap.tries)
    with study.opened() as opened:
        rival, keen = opened.bot(policy, shunning), policy.open_to(key, study.routes.verbs)
        keen = opened.learn_again(keen, _LEARN_TO_USE, handicap, Learnt(policy, shunning))
        edge, score = _edge(opened, opened.bot(keen, handicap), rival, par, key, 1, looks)
        if edge.flag:
            return keen, edge, score
        greedy, best = None, edge.estimate.value - _SLIGHT * par
        for more in (replace(handicap, copies=copies) for copies in _HOARDS):
            probe = opened.play(
                opened.bot(keen, more), rival, study.games(_PROBE), opened.random(f"more/{key}")
            )
            if probe.share.value - par < best:
                break
            greedy, best = more, probe.share.value - par
        if greedy:
            keener = opened.learn_again(keen, _LEARN_TO_USE, greedy, Learnt(policy, shunning))
            other, other_score = _edge(opened, opened.bot(keener, greedy), rival, par, key, 1, looks)
            if other.estimate.low > edge.estimate.value:
                return keener, other, other_score
        return keen, edge, score


def _like_a_blank(
    study: Study, keen: Policy, policy: Policy, par: float, handicap: Handicap, edge: Edge
) -> str:
    """A sentence, if the same bot does about as well in a game in which the card has only its price."""
    game, key = study.terms.game, handicap.tries
    blank = blanked(game, next(card for card in game.cards if key_of(card) == key), study.price)
    with suppress(CardwrightError), replace(study, terms=replace(study.terms, game=blank)).opened() as opened:
        bot, rival = (
            opened.bot(keen, handicap),
            opened.bot(policy, study.handicap(shuns=key)),
        )
        score = opened.play(bot, rival, study.games(2 * _FIRST_LOOK), opened.random(f"edge/{key}"))
        # The margin tells more than the wins, which are few either way.
        by_lead = study.survey.final_slope and edge.lead < 0 and _lead(study, score) < 0
        loss, of = (
            (edge.lead, _lead(study, score)) if by_lead else (edge.estimate.value, score.share.value - par)
        )
        if loss <= _AS_BAD_AS_BLANK * of:
            return "A blank card of the same price does about as well."
    return ""


def learn_without(study: Study, key: str) -> Policy:
    """A good player of the game in which nobody takes the card.

    It starts from nothing: a bot that has relied on a broken card no longer tries the sound ones.
    """
    with study.barring(key).opened() as opened:
        return opened.learn_afresh()


def _edge(
    opened: Games, bot: Bot, rival: Bot, par: float, key: str, sign: int, looks: int = _LOOKS
) -> tuple[Edge, Score]:
    """More games are played while it is in doubt on which side of a limit the edge lies.

    `sign` is 1 if the bot is made to take the card, and -1 if it may not.
    """
    most, least = max(TOO_STRONG * par, 0.1), -max(TOO_WEAK * par, 0.04)
    random, games = opened.random(f"edge/{key}"), opened.study.games(_FIRST_LOOK)
    score = Score(0, Sums())
    for look in range(looks):
        opened.play(bot, rival, games, random, score)
        gain = Estimate(*(share - par for share in score.share))
        edge = gain if sign > 0 else -gain
        if edge.excludes(most) and edge.excludes(least) and (look or edge.value > least):
            break
    flag = STRONG if edge.value >= most else WEAK if edge.value <= least and sign > 0 else None
    flag, lead = flag if edge.excludes(0) else None, sign * _lead(opened.study, score)
    return Edge(edge, score.games, Route.BOUGHT, most, least, flag, forced=sign > 0, lead=lead), score


def _lead(study: Study, score: Score) -> float:
    return score.leads / score.games * (-1 if study.survey.final_slope < 0 else 1)
