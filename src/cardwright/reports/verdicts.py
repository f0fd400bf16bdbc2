"""Verdicts as one HTML page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from cardwright.core.words import fold
from cardwright.expressions import markup
from cardwright.expressions.functions import ExpressionError
from cardwright.game.model import Card, Game
from cardwright.game.scopes import Scopes
from cardwright.referee.verdict import Verdict
from cardwright.reports.pages import histogram, render_page


@dataclass
class PlayerRecord:
    """One player's results."""

    name: str
    games: int = 0
    wins: int = 0
    draws: int = 0


@dataclass(frozen=True)
class League:
    """The finished games of one title."""

    game: Game
    records: Sequence[PlayerRecord]
    lengths: Sequence[int]
    unit: str

    @property
    def median(self) -> float:
        return median(self.lengths)

    @property
    def spread(self) -> dict[str, int]:
        """How many games had each length, or each range of lengths."""
        return histogram(Counter(self.lengths))


def leagues(verdicts: Sequence[Verdict]) -> Iterator[League]:
    for game in dict.fromkeys(verdict.game for verdict in verdicts if verdict.game):
        finished = [verdict for verdict in verdicts if verdict.game is game and verdict.standing.finished]
        records: dict[str, PlayerRecord] = {}
        for verdict in finished:
            for seat in verdict.standing.scores:
                name = verdict.people.get(seat, seat)
                record = records.setdefault(fold(name), PlayerRecord(name))
                record.games += 1
                record.wins += seat in verdict.standing.winners
                record.draws += not verdict.standing.winners
        if finished:
            ranked = sorted(records.values(), key=lambda record: (-record.wins, record.games, record.name))
            yield League(
                game, ranked, [verdict.standing.turns for verdict in finished], finished[0].turn_name
            )


def _card_words(game: Game) -> Iterator[tuple[Card, str]]:
    scopes = Scopes(game)
    for card in game.cards:
        try:
            yield card, markup.plain(scopes.rules_text(card))
        except ExpressionError:
            yield card, ""  # `validate` reports it; the game can be told without.


def render_report(verdicts: Sequence[Verdict]) -> str:
    games = list(dict.fromkeys(verdict.game for verdict in verdicts if verdict.game))
    return render_page(
        "verdicts.html",
        games[0].colors if len(games) == 1 else {},
        title=games[0].title if len(games) == 1 else "The referee's report",
        verdicts=verdicts,
        leagues=list(leagues(verdicts)),
        words=dict(pair for game in games for pair in _card_words(game)),
    )
