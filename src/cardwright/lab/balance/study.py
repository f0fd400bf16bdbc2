"""One version of a game under study, and what is found about a card in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal

from cardwright.bots.card_numbers import key_of
from cardwright.bots.learning import Progress, learn, learn_afresh, play_against, results_of
from cardwright.bots.policy import Handicap, Learnt, Policy
from cardwright.bots.seat import Seated
from cardwright.bots.survey import Survey, survey
from cardwright.core.problems import wrong_call
from cardwright.engine.blame import watching
from cardwright.engine.match import Bot, Match, is_move
from cardwright.engine.picks import card_of
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset, RulesFiles, load_rules
from cardwright.game.model import Card
from cardwright.lab.balance.essentials import declared_numbers, find_essentials, price_name
from cardwright.lab.balance.routes import Route, Routes, find_routes
from cardwright.lab.intervals import Estimate, Sums

MOST_CARDS = 500
Flag = Literal["too strong", "too weak"]
STRONG: Flag = "too strong"
WEAK: Flag = "too weak"


@dataclass(frozen=True)
class Edge:
    """The share of the wins that a good player gains from a card."""

    estimate: Estimate
    games: int
    route: Route
    most: float
    """The edge from which it is too strong."""
    least: float
    """The edge from which it is too weak."""
    flag: Flag | None = None
    forced: bool = False
    """The bot had to be made to take it."""
    lead: float = 0
    """What it adds to the final score, which still tells two cards apart when both win every game."""
    sign: str = ""
    """What else speaks for its flag, as a sentence."""

    @property
    def situational(self) -> bool:
        """The bots do better without it, but there is no sign that people would."""
        return self.forced and not self.flag and self.estimate.value <= self.least


@dataclass(frozen=True)
class Study:
    """It carries all that it needs, so a worker reads no file."""

    terms: Terms
    files: RulesFiles
    survey: Survey
    routes: Routes
    essentials: Mapping[str, str]
    price: str
    seed: int
    effort: float
    edits: tuple[str, ...] = ()
    """The suggestions that have been made in it, as `--set` takes them."""
    barred: frozenset[str] = frozenset()
    """Cards that nobody takes, since they are too strong and no edit was found."""

    @property
    def seats(self) -> int:
        return len(self.terms.players)

    def cards(self, *routes: Route, all_of_them: bool = False) -> dict[str, Card]:
        """Those that are weighed, and that reach a player in one of these ways."""
        cards = {key_of(card): card for card in self.terms.game.cards}
        left_out = () if all_of_them else {*self.essentials, *self.barred}
        return {k: c for k, c in cards.items() if self.routes.by_card.get(k) in routes and k not in left_out}

    def games(self, usual: int) -> int:
        """So many games, or fewer if they are long, times the effort."""
        games = usual * self.effort * min(1, max(700 / max(self.survey.answers, 1), 0.25))
        return max(round(games / 20), 1) * 20

    def handicap(self, *, shuns: str = "", tries: str = "", ceiling: float = 0) -> Handicap:
        return Handicap(self.routes.verbs, self.barred | {shuns}, tries, self.price, ceiling)

    def barring(self, key: str) -> Study:
        return replace(self, barred=self.barred | {key})

    def surveyed(self) -> Study:
        """The same, with all that a new run would note about an edited game."""
        with self.opened() as opened:
            fresh = study_of(opened.ruleset, self.terms, self.seed, self.effort)
        return replace(fresh, edits=self.edits, barred=self.barred)

    @contextmanager
    def opened(self) -> Iterator[Games]:
        with watching(self.terms.game.rules):
            yield Games(self, load_rules(self.terms.game, self.files))


def study_of(ruleset: Ruleset, terms: Terms, seed: int, effort: float) -> Study:
    game = terms.game
    if len(game.cards) > MOST_CARDS:
        raise wrong_call(f"{game.title} has more than {MOST_CARDS} different cards, the limit of `balance`.")
    if "change" in game.spec.get("balance", {}):
        declared_numbers(game, "change")
    with watching(game.rules):
        found, routes = survey(ruleset, terms), find_routes(ruleset, terms)
    essentials = find_essentials(game, routes)
    return Study(terms, ruleset.files, found, routes, essentials, price_name(game), seed, effort)


@dataclass
class Score:
    """How one bot did in some games."""

    games: int
    results: Sums
    leads: float = 0
    takers: Counter[str] = field(default_factory=Counter)
    """In how many games it took each card."""

    @property
    def share(self) -> Estimate:
        # As if there had been a win and a loss besides, so that a clean sweep still has an interval.
        error = Sums(self.results.total + 1, self.results.squares + 1).error(self.games + 2) / self.games
        return Estimate.around(self.results.total / self.games, error).within(0, 1)


@dataclass(frozen=True)
class Games:
    """A study with its rules loaded."""

    study: Study
    ruleset: Ruleset

    def bot(self, policy: Policy, handicap: Handicap | None = None) -> Bot:
        return Seated(Learnt(policy, handicap or self.study.handicap()))

    def random(self, purpose: str) -> Random:
        return Random(f"{self.study.seed}/{purpose}")

    def learn_afresh(self, progress: Progress | None = None) -> Policy:
        study = self.study
        # A card's edge rests on the bots' plans only if it is bought.
        effort = study.effort / (1 if study.cards(Route.BOUGHT) else 2)
        return learn_afresh(
            self.ruleset,
            study.terms,
            study.survey,
            study.seed,
            effort,
            handicap=study.handicap(),
            progress=progress,
        )

    def learn_again(
        self, policy: Policy, games: int, handicap: Handicap | None = None, rival: Learnt | None = None
    ) -> Policy:
        study = self.study
        return learn(
            self.ruleset,
            study.terms,
            study.survey,
            f"{study.seed}/again",
            study.games(games),
            start=policy,
            handicap=handicap or study.handicap(),
            rival=rival,
        )

    def play(self, bot: Bot, rival: Bot, games: int, random: Random, score: Score | None = None) -> Score:
        """`bot` takes each seat in turn, or every seat if the players co-operate. It adds to `score`."""
        score, study = score or Score(0, Sums()), self.study
        for number in range(games):
            own = number % study.seats
            match = play_against(self.ruleset, study.terms, study.survey, random, bot, rival, own)
            scores = match.table.scores
            score.games += 1
            score.results.add(results_of(match, study.survey)[own])
            score.leads += scores[own] - sum(scores) / len(scores) * (not study.survey.cooperative)
            score.takers.update(map(key_of, _taken(match, own, study.routes.verbs)))
        return score


def _taken(match: Match, seat: int, verbs: frozenset[str]) -> set[Card]:
    moves = (
        request.move(answer)
        for played in match.history
        for request, answer in played.answers
        if request.seat == seat and (request.verb in verbs or not request.verb) and is_move(request, answer)
    )
    return {card for verb, value in moves if verb in verbs and (card := card_of(value))}
