"""What `balance` found, as figures and in plain words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from cardwright.core.messages import plural
from cardwright.core.problems import Problem
from cardwright.core.words import either
from cardwright.engine.rules import Terms
from cardwright.game.model import Card, Game
from cardwright.lab.balance.routes import Route
from cardwright.lab.balance.study import STRONG, WEAK, Edge, Flag
from cardwright.lab.intervals import Estimate

_UNKNOWN = Estimate(0, -1, 1)


@dataclass(frozen=True)
class CardBalance:
    card: Card
    edge: Edge | None
    """None if it was not measured, and then `why` says why not."""
    why: str = ""
    essential: bool = False
    out_of_reach: bool = False
    """Cards like it are bought, but it never could be."""
    feeds: str = ""
    """The card without whose excess it is no longer too strong."""
    after: tuple[str, ...] = ()
    """The suggestions that had been made in the game in which it was measured."""
    without: tuple[str, ...] = ()
    """The cards that nobody took in that game."""
    edits_tried: int | None = None

    @property
    def flag(self) -> Flag | None:
        return self.edge.flag if self.edge else WEAK if self.out_of_reach else None

    @property
    def remark(self) -> str:
        return self.flag or "situational" * bool(self.edge and self.edge.situational)

    @property
    def estimate(self) -> Estimate:
        return self.edge.estimate if self.edge else _UNKNOWN

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.card.name,
            "flag": self.flag,
            "edge": self.estimate.to_json(),
            "id": self.card.id,
            "deck": self.card.deck,
            "measured": self.edge.route.value if self.edge else None,
            "games": self.edge.games if self.edge else 0,
            "essential": self.essential,
            "situational": bool(self.edge and self.edge.situational),
            "feeds": self.feeds or None,
            "after": list(self.after),
            "why_not_measured": self.why or None,
        }


@dataclass(frozen=True)
class Suggestion:
    card: Card
    set: tuple[str, ...]
    """Arguments for `--set`."""
    changes: Mapping[str, tuple[str, str]]
    before: Edge
    edge: Edge
    after: tuple[str, ...]
    """The earlier suggestions that it was tried together with."""
    in_full: bool
    """New bots learnt the edited game from nothing."""
    in_line: bool = False
    """It makes the card one of those that every player is meant to need."""

    @property
    def words(self) -> str:
        changes = (f"{name} from {old} to {new}" for name, (old, new) in self.changes.items())
        return f"Change {self.card.name}'s {either(changes, 'and')}"

    @property
    def options(self) -> str:
        plain = re.compile(r"[\w./=-]+")
        return " ".join(f"--set {pair if plain.fullmatch(pair) else _quoted(pair)}" for pair in self.set)

    @property
    def proof(self) -> str:
        bots = "New bots learnt the edited game" if self.in_full else "The bots tried it"
        went = f"from {100 * self.before.estimate.value:+.0f} to {_points(self.edge)}"
        return f"{bots}, and its edge went {went}." + " It is then in line with its type." * self.in_line

    def to_json(self) -> dict[str, object]:
        return {
            "set": list(self.set),
            "card": self.card.name,
            "flag": self.before.flag,
            "edge": self.edge.estimate.to_json(),
            "after": list(self.after),
            "learnt_afresh": self.in_full,
        }


@dataclass(frozen=True)
class Balance:
    terms: Terms
    seed: int
    cards: tuple[CardBalance, ...]
    """The strongest first."""
    suggestions: tuple[Suggestion, ...]
    """For the strongest card first, and the smallest of its edits first."""
    learnt_from: int
    strength: Mapping[str, Estimate]
    """The learnt bot's share of the wins against each other bot. If `cooperative`, that bot's own share."""
    par: float
    cooperative: bool
    given: tuple[str, ...] = ()
    """The settings and variants that were asked for."""
    warnings: tuple[Problem, ...] = ()

    @property
    def game(self) -> Game:
        return self.terms.game

    @property
    def heading(self) -> str:
        return ", ".join([plural(len(self.terms.players), "player"), f"seed {self.seed}", *self.given])

    @property
    def measured(self) -> list[CardBalance]:
        return [card for card in self.cards if card.edge]

    @property
    def flagged(self) -> list[CardBalance]:
        """The strongest first, and then the weakest first."""
        return [c for c in self.cards if c.flag == STRONG] + [c for c in self.cards[::-1] if c.flag == WEAK]

    @property
    def verdict(self) -> str:
        if not self.measured:
            return "No card could be measured, so this says nothing of the cards' balance."
        parts = []
        for flag in (STRONG, WEAK):
            if names := [card.card.name for card in self.flagged if card.flag == flag]:
                parts.append(f"{either(names, 'and', 6)} {'is' if len(names) == 1 else 'are'} {flag}")
        if not parts:
            return "No card is too strong or too weak for these bots."
        if not any(card.flag == STRONG for card in self.cards):
            parts.insert(0, "No card is too strong")
        return ". ".join(parts) + " for these bots" * any(card.flag == WEAK for card in self.cards) + "."

    def suggestions_for(self, card: CardBalance) -> list[Suggestion]:
        return [suggestion for suggestion in self.suggestions if suggestion.card is card.card]

    def evidence(self, card: CardBalance) -> str:
        """What was seen of a flagged card, and how sure that is."""
        if (edge := card.edge) is None:
            return f"Nobody could ever take {card.card.name}. It may cost too much."
        name, estimate = card.card.name, edge.estimate
        if edge.route is Route.BOUGHT:
            share = self.par + (estimate.value if edge.forced else -estimate.value)
            who = f"A good player who {'is made to take' if edge.forced else 'never takes'} {name}"
            seen = f"{who} wins {share:.0%} of games, where {self.par:.0%} is usual."
        else:
            verb, way = (
                "picks" if edge.route is Route.PICKED else "gets",
                "more" if estimate.value > 0 else "fewer",
            )
            games = f"{abs(100 * estimate.value):.0f} {way} games in 100"
            seen = f"A player who {verb} one {name} in place of an ordinary card wins {games}."
            seen += " That is no fault if it is meant to do harm." * (edge.flag == WEAK)
        if edge.flag == WEAK and estimate.value > edge.least:
            return f"{edge.sign} It may cost too much."
        limit = edge.most if edge.flag == STRONG else edge.least
        sure = (
            "clearly past" if estimate.excludes(limit) else "so near that another --seed may not find it past"
        )
        return (
            f"{seen} Its edge is {_points(edge)}: {sure} the limit of {100 * limit:+.0f}. {edge.sign}".strip()
        )

    def no_suggestion(self, card: CardBalance) -> str:
        if card.edits_tried is None:
            return "No edit was tried. Mend the other cards, and run `balance` again." * bool(card.edge)
        if not card.edits_tried:
            return "No edit was found: it has no number that may be changed."
        return f"No edit was found that mends it, of {card.edits_tried} tried. It may need other rules."

    @property
    def bots(self) -> str:
        """How good they were."""
        start = f"The bots learnt the game in {self.learnt_from:,} games."
        if self.cooperative:
            others = either(
                (f"`{name}` wins {share.value:.0%}" for name, share in self.strength.items()), "and"
            )
            skill, better = f"They win {self.par:.0%} of games, where {others}.", self.par
            poor = any(share.high >= better for share in self.strength.values())
        else:
            shares = either((f"{s.value:.0%} against `{name}`" for name, s in self.strength.items()), "and")
            skill = f"One of them wins {shares}, where an equal would win {self.par:.0%}."
            poor = any(share.low <= self.par for share in self.strength.values())
        doubt = " That is not clearly better, so a card that needs skill may be misjudged." * poor
        return f"{start} {skill}{doubt} People may find plans that bots do not."

    @property
    def notes(self) -> list[str]:
        return list(self._notes())

    def _notes(self) -> Iterator[str]:
        for card in self.cards:
            if card.feeds:
                yield f"{card.card.name} looked too strong only because it feeds, or wards off, {card.feeds}."
            elif card.after and card.edge and not card.flag and card.estimate.value >= card.edge.most:
                yield f"{card.card.name} is past the limit only in the edited game. Keep an eye on it."
        if names := [card.card.name for card in self.cards if card.edge and card.edge.situational]:
            yield (
                f"Situational: the bots did better without {either(names, 'and')}. But such a card does more "
                "than a blank one, and may pay in a plan of several cards, which they seldom find."
            )
        if after := max((card.after for card in self.cards), key=len, default=()):
            yield f"The other cards were weighed with {either(after, 'and')}, as a broken card distorts all."
        if without := max((card.without for card in self.cards), key=len, default=()):
            yield f"The other cards were weighed in games in which nobody took {either(without)}."
        if names := [card.card.name for card in self.cards if card.essential]:
            yield f"Not weighed, as every player is meant to need them: {either(names, 'and')}."
        unmeasured = [card for card in self.cards if not (card.edge or card.essential or card.flag)]
        for why in dict.fromkeys(card.why for card in unmeasured):
            names = [card.card.name for card in unmeasured if card.why == why]
            yield f"Not measured, since {why}: {either(dict.fromkeys(names), 'and', 8)}."

    def advice(self, card: CardBalance) -> list[str]:
        found = [f"{s.words}: {s.options}. {s.proof}" for s in self.suggestions_for(card)]
        return found or list(filter(None, [self.no_suggestion(card)]))

    @property
    def findings(self) -> list[str]:
        cards = (sentence for card in self.flagged for sentence in (self.evidence(card), *self.advice(card)))
        return [self.verdict, *cards, self.bots, *self.notes]

    def to_json(self) -> dict[str, object]:
        return {
            "cards": [card.to_json() for card in self.cards],
            "suggestions": [suggestion.to_json() for suggestion in self.suggestions],
            "game": self.game.name,
            "edition": self.game.edition,
            "seed": self.seed,
            "players": len(self.terms.players),
            "bots": {
                "learnt_from": self.learnt_from,
                "par": round(self.par, 6),
                "strength": {name: share.to_json() for name, share in self.strength.items()},
            },
            "findings": self.findings,
        }


def _points(edge: Edge) -> str:
    value, low, high = (f"{100 * number:+z.0f}" for number in edge.estimate)
    return f"{value} ({low} to {high})"


def _quoted(text: str) -> str:
    """Double quotes serve in every shell, for all but a few characters."""
    return "'" + text.replace("'", "'\\''") + "'" if re.search(r'["$`\\!]', text) else f'"{text}"'
