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
    faulty: int
    """How many of the games have a fault that still left their result plain."""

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
            lengths = [verdict.standing.turns for verdict in finished]
            faulty = sum(bool(verdict.faults) for verdict in finished)
            yield League(game, ranked, lengths, finished[0].turn_name, faulty)


def uncounted(verdicts: Sequence[Verdict]) -> Iterator[tuple[int, Verdict, str]]:
    """Each game that no standings count, with its number from 1 and the reason."""
    for number, verdict in enumerate(verdicts, 1):
        if verdict.game is None:
            yield number, verdict, "it cannot be read"
        elif not verdict.standing.finished:
            cut = verdict.cut_at
            yield number, verdict, f"it is certain only up to line {cut}" if cut else "it is not finished"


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
        uncounted=list(uncounted(verdicts)),
        words=dict(pair for game in games for pair in _card_words(game)),
    )
