"""The course of `balance`: learn the game, weigh the cards, mend the worst, and weigh the rest again.

One card that is too strong distorts all others: those that feed it look strong, and the rest look weak. So
it is mended first, and the others are judged in the mended game.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from cardwright.bots.card_numbers import key_of
from cardwright.bots.policy import Policy
from cardwright.bots.registry import looks_at_table
from cardwright.core.problems import CardwrightError
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.lab.balance import bought, copies
from cardwright.lab.balance.essentials import find_essentials
from cardwright.lab.balance.findings import Balance, CardBalance, Suggestion
from cardwright.lab.balance.ladders import Edit, ladders_for
from cardwright.lab.balance.mending import Mender, Trial
from cardwright.lab.balance.routes import Route
from cardwright.lab.balance.study import STRONG, WEAK, Edge, Study, study_of
from cardwright.lab.intervals import Estimate
from cardwright.lab.setup import as_options
from cardwright.lab.workers import Workers

Stages = Callable[[str, int, int], None]
"""Is told what is being done, and how much of it out of how much."""
SetUp = Callable[[Mapping[str, str]], tuple[Ruleset, Terms]]
"""Gives the game with these further arguments of `--set`."""
_Result = TypeVar("_Result")

MOST_MENDED = 3
"""Of the cards with each flag."""
_UNMASKED = 1.4
"""Some card must take a mended one's place. If it was not too strong before, its limit is so much higher."""


@dataclass
class Inquiry:
    set_up: SetUp
    seed: int
    effort: float
    workers: Workers
    progress: Stages

    def run(self) -> Balance:
        self.made: dict[str, str] = {}
        self.results: dict[str, CardBalance] = {}
        self.suggestions: list[Suggestion] = []
        first = self.study = study_of(*self.set_up({}), self.seed, self.effort)
        self.cards = {key_of(card): card for card in first.terms.game.cards}
        with first.opened() as opened:
            self.policy = learnt = opened.learn_afresh(partial(self.progress, "Learning the game"))
            rivals = [name for name, bot in opened.ruleset.bots.items() if not looks_at_table(bot)]
        shares = self._each("Testing the bots", [partial(_strength, first, learnt, name) for name in rivals])
        self._weigh_all()
        return Balance(
            terms=first.terms,
            seed=self.seed,
            cards=tuple(map(self._result, sorted(self.cards, key=self._rank))),
            suggestions=tuple(self.suggestions),
            learnt_from=learnt.games,
            strength=dict(zip(rivals, shares, strict=True)),
            par=self.habits.par,
            cooperative=first.survey.cooperative,
        )

    def _rank(self, key: str) -> tuple[int, float]:
        """Cards that are too strong keep the order of their mending: each was weighed in another game."""
        strong = [other for other, result in self.results.items() if result.flag == STRONG]
        return strong.index(key) if key in strong else len(strong), -self._result(key).estimate.value

    def _weigh_all(self) -> None:
        suspects, known = dict[str, str](), dict[str, Edge]()
        while True:
            edges = self._weigh(known)
            for key, edge in edges.items() if suspects else ():
                if (
                    edge.flag == STRONG
                    and key not in suspects
                    and edge.estimate.value < _UNMASKED * edge.most
                ):
                    edges[key] = replace(edge, flag=None)
            strong = [key for key, edge in edges.items() if edge.flag == STRONG]
            if not strong or len(self.results) >= MOST_MENDED:
                break
            worst, policy = self._worst(strong, edges)
            suspects = dict.fromkeys(strong, self.cards[worst].name) | suspects
            known = self._mend_strong(worst, edges, policy)
        for key, edge in sorted(edges.items(), key=lambda pair: -pair[1].estimate):
            feeds = suspects.get(key, "") if edge.flag != STRONG else ""
            self.results[key] = self._weighed(key, edge, feeds=feeds)
        weak = sorted((k for k, edge in edges.items() if edge.flag == WEAK), key=lambda k: edges[k].estimate)
        for key in weak[:MOST_MENDED]:
            self._mend(key, edges[key], self.policy, in_full=not self.suggestions and key == weak[0])

    def _weigh(self, known: Mapping[str, Edge]) -> dict[str, Edge]:
        """The cards that are still to be judged; or, if that shows one too strong, just those in use."""
        study, policy, edges = self.study, self.policy, dict(known)
        self.habits = habits = bought.habits_of(study, policy)
        if not edges and study.cards(Route.DEALT, Route.PICKED):
            parts = [partial(copies.gather, study, policy, part) for part in range(copies.PARTS)]
            edges = copies.edges_from(study, self._each("Weighing the cards", parts))
        edges = {key: edge for key, edge in edges.items() if key not in self.results}
        keys = [key for key in study.cards(Route.BOUGHT) if key not in self.results]
        for in_use, stage in ((True, "Weighing the cards in use"), (False, "Trying the other cards")):
            if len(self.results) < MOST_MENDED and any(edge.flag == STRONG for edge in edges.values()):
                break
            now = [key for key in keys if bought.is_in_use(key, habits) == in_use]
            tasks = [partial(bought.weigh, study, policy, habits, key) for key in now]
            edges.update(zip(now, self._each(stage, tasks), strict=True))
        return edges

    def _worst(self, keys: list[str], edges: Mapping[str, Edge]) -> tuple[str, Policy]:
        """The card to mend first, with a bot that plays well without it if it is bought.

        Of two bought cards, one may only feed the other or ward it off. The worse still wins alone.
        """
        worst = max(keys, key=lambda key: edges[key].estimate.value / edges[key].most)
        if edges[worst].route is not Route.BOUGHT:
            return worst, self.policy
        on_sale = (key for key in keys if edges[key].route is Route.BOUGHT)
        pair = sorted(on_sale, key=lambda key: edges[key].lead, reverse=True)[:2]
        if len(pair) < 2:
            return worst, bought.learn_without(self.study, worst)
        tasks = [partial(_alone, self.study, *both) for both in (pair, pair[::-1])]
        (one, without_other), (other, without_one) = self._each("Telling a card from its helper", tasks)
        return (pair[1], without_other) if other.estimate.low > one.estimate.value else (pair[0], without_one)

    def _mend_strong(self, key: str, edges: Mapping[str, Edge], policy: Policy) -> dict[str, Edge]:
        """Go on with the game in which the card is mended, or not taken. Give any edges known there."""
        edge, is_bought = edges[key], edges[key].route is Route.BOUGHT
        self.results[key] = self._weighed(key, edge)
        if (trial := self._mend(key, edge, policy, in_full=True)) and trial.policy:
            self.made |= trial.edit.settings
            self.study, self.policy = trial.study, trial.policy
            return trial.copies
        if is_bought:
            self.study, self.policy = self.study.barring(key), policy
            return {}
        return {other: edge for other, edge in edges.items() if edge.route is not Route.BOUGHT}

    def _mend(self, key: str, edge: Edge, policy: Policy, in_full: bool) -> Trial | None:
        ruleset, terms = self.set_up(self.made)
        card = next(card for card in terms.game.cards if key_of(card) == key)

        def with_edit(edit: Edit) -> Study | None:
            with suppress(CardwrightError):
                edits = self.made | edit.settings
                edited, agreed = self.set_up(edits)
                essentials, typed = find_essentials(agreed.game, self.study.routes), tuple(as_options(edits))
                return replace(
                    self.study, terms=agreed, files=edited.files, essentials=essentials, edits=typed
                )
            return None

        run = partial(self._each, f"Trying edits of {card.name}")
        mender = Mender(key, edge, policy, self.policy, self.habits.par, with_edit, run)
        trials = mender.mend(ladders_for(ruleset, card, self.study.price, edge.flag == STRONG), in_full)
        self.results[key] = replace(self.results[key], edits_tried=mender.tried)
        for trial in trials:
            assert trial.edge
            typed = tuple(as_options(trial.edit.settings))
            mended = replace(trial.edge, flag=None)
            self.suggestions.append(
                Suggestion(
                    self.cards[key],
                    typed,
                    trial.edit.changes,
                    edge,
                    mended,
                    self.study.edits,
                    in_full,
                    trial.in_line,
                )
            )
        return trials[0] if trials else None

    def _weighed(self, key: str, edge: Edge, feeds: str = "") -> CardBalance:
        barred = tuple(self.cards[other].name for other in sorted(self.study.barred))
        return CardBalance(self.cards[key], edge, feeds=feeds, after=self.study.edits, without=barred)

    def _result(self, key: str) -> CardBalance:
        card, study = self.cards[key], self.study
        if key in self.results:
            return self.results[key]
        if key in study.essentials:
            return CardBalance(card, None, essential=True, why=study.essentials[key])
        if key in study.routes.by_card:
            return CardBalance(card, None, why="it came up too seldom, or made no difference to who won")
        if key in study.routes.held:
            return CardBalance(card, None, why="its player always has it")
        like = [k for k, other in self.cards.items() if (other.type, other.deck) == (card.type, card.deck)]
        on_sale = sum(study.routes.by_card.get(other) is Route.BOUGHT for other in like)
        return CardBalance(
            card, None, out_of_reach=2 * on_sale > len(like), why="nobody ever drew or could take it"
        )

    def _each(self, stage: str, tasks: Sequence[Callable[[], _Result]]) -> list[_Result]:
        results: list[_Result] = []
        if tasks:
            self.progress(stage, 0, len(tasks))
        for result in self.workers(tasks):
            results.append(result)
            self.progress(stage, len(results), len(tasks))
        return results


def _strength(study: Study, policy: Policy, rival: str) -> Estimate:
    """The learnt bot's share of the wins; in a co-operative game, that of a table of the rival."""
    with study.opened() as opened:
        bots = opened.bot(policy), opened.ruleset.bots[rival]
        one, other = bots[::-1] if study.survey.cooperative else bots
        return opened.play(one, other, study.games(200), opened.random(f"against/{rival}")).share


def _alone(study: Study, key: str, other: str) -> tuple[Edge, Policy]:
    """A card's edge where nobody takes the other, and the bot that learnt that game."""
    policy, study = bought.learn_without(study, other), study.barring(other)
    return bought.weigh(study, policy, bought.habits_of(study, policy), key), policy
