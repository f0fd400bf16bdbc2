"""Learning a game by playing it: REINFORCE with a baseline, and Adam's steps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from random import Random

import numpy as np

from cardwright.bots.card_numbers import numbers_of
from cardwright.bots.policy import DONE, MOST_FIGURES, WIDTH, Decision, Handicap, Learnt, Name, Policy, Vector
from cardwright.bots.seat import Seated, lead_of
from cardwright.bots.survey import Survey, worth
from cardwright.engine.match import Bot, Match
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset

Progress = Callable[[int, int], None]

_MOST_GAMES, _FEWEST_GAMES, _MOST_ANSWERS = 2000, 1000, 1_600_000
_GAMES_A_STEP = 20
_LONG_GAME, _MORE_LESSONS, _LESSON = 200, 4, 0.4
"""A game of more answers than this gets up to so many more lessons, each this share of the first."""
_TEST_GAMES, _CLEARLY_BETTER = 100, 1.2
_RATE = 0.12
_PACE = np.array([1, *[0.4] * MOST_FIGURES, 0.6, 0.5, 0.5, 0.5])
"""Slopes move more slowly than constants, since there are many and most should stay near 0."""
_SHARED_PACE = 0.5
_FORGETTING = 0.01
"""Weights shrink a little at each step, so that an option that was given up early is tried again."""


def games_to_learn(found: Survey) -> int:
    """Fewer for a long game. It goes by the answers and not by the clock, so a seed gives the same bot."""
    games = min(max(_MOST_ANSWERS / max(found.answers, 1), _FEWEST_GAMES), _MOST_GAMES)
    return int(games) // 100 * 100


def new_policy(ruleset: Ruleset, terms: Terms, found: Survey) -> Policy:
    units: dict[str, float] = defaultdict(float)
    for card in terms.game.cards:
        for name, number in numbers_of(card).items():
            units[name] = max(units[name], abs(number))
    units = {name: unit for name, unit in units.items() if unit}
    return Policy(2 * found.most_turns + 20, units, found.focus, bool(ruleset.roles))


def results_of(match: Match, found: Survey) -> list[float]:
    """Each seat's share of the win. Those who co-operate each have all of it."""
    ending, seats = match.table.ending, len(match.table.players)
    if found.cooperative:
        return [float(bool(ending and ending.winners))] * seats
    return [worth(ending, seat, seats) if ending else 1 / seats for seat in range(seats)]


def learn_afresh(
    ruleset: Ruleset,
    terms: Terms,
    found: Survey,
    seed: int,
    effort: float = 1,
    *,
    handicap: Handicap | None = None,
    progress: Progress | None = None,
) -> Policy:
    """Learn from nothing. In a long game, go on for as long as each lesson clearly beats the last."""
    games, seats = round(games_to_learn(found) * effort), len(terms.players)
    lessons = _MORE_LESSONS if found.answers > _LONG_GAME and not found.cooperative else 0
    more = round(games * _LESSON)
    total, before = games + lessons * more, 0
    tell = progress and (lambda done, _: progress(min(before + done, total - 1), total))
    policy = learn(ruleset, terms, found, seed, games, handicap=handicap, progress=tell)
    for lesson in range(lessons):
        before, old, random, won = policy.games, policy, Random(f"test/{seed}/{lesson}"), 0.0
        policy = learn(
            ruleset, terms, found, f"{seed}/{lesson}", more, start=old, handicap=handicap, progress=tell
        )
        own, other = (Seated(Learnt(each, handicap)) for each in (policy, old))
        for number in range(_TEST_GAMES):
            match = play_against(ruleset, terms, found, random, own, other, number % seats)
            won += results_of(match, found)[number % seats]
        if won * seats < _CLEARLY_BETTER * _TEST_GAMES:
            policy = (
                policy if won * seats > _TEST_GAMES / _CLEARLY_BETTER else replace(old, games=policy.games)
            )
            break
    if progress:
        progress(total, total)
    return policy


def play_against(
    ruleset: Ruleset, terms: Terms, found: Survey, random: Random, bot: Bot, rival: Bot, seat: int
) -> Match:
    """One game, with `bot` in that seat, or in every seat if the players co-operate."""
    match = ruleset.start(terms, checkpoints=False)
    bots = [bot if other == seat or found.cooperative else rival for other in range(len(terms.players))]
    match.play_on(random, bots, found.too_many_answers)
    match.put_away()
    return match


def learn(
    ruleset: Ruleset,
    terms: Terms,
    found: Survey,
    seed: int | str,
    games: int,
    *,
    start: Policy | None = None,
    handicap: Handicap | None = None,
    rival: Learnt | None = None,
    progress: Progress | None = None,
) -> Policy:
    """A policy learnt from nothing, or from `start`: against itself, or in each seat against a `rival`."""
    policy = start.copy() if start else new_policy(ruleset, terms, found)
    pupil, seats = Learnt(policy, handicap, temperature=1), len(terms.players)
    own, random = Seated(pupil), Random(f"learn/{seed}")
    other = Seated(rival) if rival else own
    teacher = _Teacher(pupil, found)
    steps = max(games // _GAMES_A_STEP, 1)
    for step in range(steps):
        played = []
        for number in range(_GAMES_A_STEP):
            pupil.decisions = []
            match = play_against(ruleset, terms, found, random, own, other, number % seats)
            played.append((pupil.decisions, results_of(match, found), match.table.scores))
        teacher.correct(
            played, _RATE * min(1, 2.2 - 2 * step / steps), rescale=not start and step < steps / 2
        )
        policy.games += _GAMES_A_STEP
        if progress:
            progress((step + 1) * _GAMES_A_STEP, steps * _GAMES_A_STEP)
    return policy


_Played = tuple[list[Decision], list[float], list[int]]
"""One game's decisions, each seat's result, and the final scores."""


class _Teacher:
    """Moves the weights towards the choices of those who did better than their position promised."""

    def __init__(self, pupil: Learnt, found: Survey) -> None:
        self.pupil, self.policy, self.found = pupil, pupil.policy, found
        self.moments: dict[Name, tuple[Vector, Vector, int]] = {}
        size = 2 * (1 + MOST_FIGURES)
        self.products, self.targets = np.zeros((size, size)), np.zeros(size)
        self.variance = np.zeros(MOST_FIGURES)

    def correct(self, games: Sequence[_Played], rate: float, rescale: bool) -> None:
        decisions = [decision for made, _, _ in games for decision in made]
        if not decisions:
            return
        figures = np.zeros((len(decisions), DONE))
        for index, decision in enumerate(decisions):
            figures[index, : len(decision.figures)] = decision.figures
        if rescale:
            self._rescale(figures[:, 1:])
        figures[:, 1:] = np.clip((figures[:, 1:] - self.policy.centre) * self.policy.scale, -4, 4)
        game = np.repeat(np.arange(len(games)), [len(made) for made, _, _ in games])
        rewards = self._rewards(games)[game, [decision.seat for decision in decisions]]
        self._step(self._gradients(decisions, figures, rewards - self._expected(figures, rewards)), rate)
        self.pupil.refresh()

    def _rescale(self, figures: Vector) -> None:
        share, policy = max(0.1, _GAMES_A_STEP / (self.policy.games + _GAMES_A_STEP)), self.policy
        policy.centre = policy.centre + share * (figures.mean(axis=0) - policy.centre)
        self.variance += share * (figures.var(axis=0) - self.variance)
        policy.scale = (self.variance > 0) / np.maximum(np.sqrt(self.variance), 0.5)

    def _rewards(self, games: Sequence[_Played]) -> Vector:
        """The result, and the margin: that tells a better game from a worse even when both are lost."""
        results = np.array([results for _, results, _ in games])
        leads = np.array([[lead_of(scores, seat) for seat in range(len(scores))] for _, _, scores in games])
        leads = leads - leads.mean(axis=0)
        margins = np.sign(self.found.final_slope) * np.tanh(leads / (1.5 * leads.std() or 1))
        rewards: Vector = results / 2 + margins
        return rewards

    def _expected(self, figures: Vector, rewards: Vector) -> Vector:
        """What each position promised, by a straight line through the latest games."""
        terms = np.hstack([figures, figures * figures[:, 3:4]])
        self.products = 0.9 * self.products + np.einsum("ij,ik->jk", terms, terms)
        self.targets = 0.9 * self.targets + np.einsum("ij,i->j", terms, rewards)
        line = np.linalg.solve(self.products + 0.05 * len(terms) * np.eye(len(self.targets)), self.targets)
        expected: Vector = np.einsum("ij,j->i", terms, line)
        return expected

    def _gradients(self, decisions: list[Decision], figures: Vector, gains: Vector) -> dict[Name, Vector]:
        _, _, rows, all_odds, chosen, done, laid = zip(*decisions, strict=True)
        sizes = np.fromiter(map(len, rows), np.intp)
        decision, starts = np.repeat(np.arange(len(sizes)), sizes), np.cumsum(sizes) - sizes
        odds = np.fromiter(chain.from_iterable(all_odds), float)
        surprise = -odds / np.add.reduceat(odds, starts)[decision]
        surprise[starts + chosen] += 1
        pull, copies = surprise * gains[decision], np.fromiter(chain.from_iterable(laid), np.intp)
        index = np.array([row.index for row in chain.from_iterable(rows)])
        columns = [*figures[decision].T, np.fromiter(chain.from_iterable(done), float)]
        columns += [copies == 1, copies == 2, copies == 3]
        by_row = np.array([np.bincount(index, pull * column) for column in columns]).T
        gradients: dict[Name, Vector] = defaultdict(lambda: np.zeros(WIDTH))
        for number in np.unique(index):
            for name, share in self.pupil.rows[number].terms:
                gradients[name] += share * by_row[number]
        return gradients

    def _step(self, gradients: dict[Name, Vector], rate: float) -> None:
        for name, gradient in gradients.items():
            mean, square, steps = self.moments.get(name) or (np.zeros(WIDTH), np.zeros(WIDTH), 0)
            mean, square, steps = 0.7 * mean + 0.3 * gradient, 0.98 * square + 0.02 * gradient**2, steps + 1
            self.moments[name] = mean, square, steps
            move = mean / (1 - 0.7**steps) / (np.sqrt(square / (1 - 0.98**steps)) + 0.02)
            weights = self.policy.weights.setdefault(name, np.zeros(WIDTH))
            weights += rate * (_PACE * move * (_SHARED_PACE if "has" in name else 1) - _FORGETTING * weights)
