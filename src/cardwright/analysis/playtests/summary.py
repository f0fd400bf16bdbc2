"""What a set of playtests shows, in figures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from cardwright.analysis.playtests.games import Playtest, Seats
from cardwright.analysis.playtests.tallies import Spread, Tally, seat_tallies, tallies
from cardwright.core.messages import plural
from cardwright.core.words import fold
from cardwright.lab.intervals import Estimate, share


@dataclass(frozen=True)
class Summary:
    """Some games: all of them, or those of one edition or one number of players."""

    name: str
    played: Sequence[Playtest]

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def wins(self) -> list[int]:
        """For each seat, in the games whose seats are known. A shared win counts for each who shares it."""
        return [seat.wins for seat in self.seats]

    @property
    def draws(self) -> int:
        return sum(game.drawn for game in self.played)

    @property
    def losses(self) -> int:
        """The games that all the players lost."""
        return sum(not game.drawn and not game.winners for game in self.played)

    @property
    def is_cooperative(self) -> bool:
        return self.draws < self.games and not any(game.is_contested for game in self.played)

    @property
    def won_together(self) -> Estimate:
        return share(self.games - self.draws - self.losses, self.games)

    @property
    def seats_are_guessed(self) -> bool:
        return any(game.seats is Seats.LISTED for game in self.played)

    @cached_property
    def seats(self) -> list[Tally]:
        return seat_tallies(self.played)

    @cached_property
    def players(self) -> list[Tally]:
        return _ranked(tallies(self.played, lambda entry: entry.player))

    @cached_property
    def roles(self) -> list[Tally]:
        return _ranked(tallies(self.played, lambda entry: entry.role))

    @cached_property
    def spreads(self) -> dict[str, Spread]:
        """Those that are known of `turns`, `minutes` and `margin`."""
        found = {
            "turns": Spread.of(game.turns for game in self.played),
            "minutes": Spread.of(game.minutes for game in self.played),
            "margin": Spread.of(game.margin for game in self.played),
        }
        return {name: spread for name, spread in found.items() if spread}

    @property
    def usual_size(self) -> int:
        """The commonest number of players."""
        return Counter(len(game.entries) for game in self.played).most_common(1)[0][0]

    @cached_property
    def editions(self) -> list[Summary]:
        if not any(game.edition for game in self.played):
            return []
        return self._by(lambda game: game.edition or "not given")

    @cached_property
    def sizes(self) -> list[Summary]:
        """The games by their number of players, since a seat's fair share depends on it."""
        parts = self._by(lambda game: plural(len(game.entries), "player"))
        return sorted(parts, key=lambda part: part.usual_size)

    @cached_property
    def titles(self) -> list[Summary]:
        return [part for part in self._by(lambda game: game.title) if part.name]

    def _by(self, label: Callable[[Playtest], str]) -> list[Summary]:
        groups: dict[str, list[Playtest]] = {}
        for game in self.played:
            # Editions 1.0 and 10 differ, so only case and spaces are ignored.
            groups.setdefault("".join(label(game).casefold().split()), []).append(game)
        return [Summary(label(games[0]), games) for games in groups.values()]

    def to_json(self) -> dict[str, object]:
        return {
            "games": self.games,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "seats": [seat.to_json() for seat in self.seats],
            "seats_guessed": self.seats_are_guessed,
            "players": [player.to_json() for player in self.players],
            "roles": [role.to_json() for role in self.roles],
            **{
                name: self.spreads[name].to_json() if name in self.spreads else None
                for name in ("turns", "minutes", "margin")
            },
        }


def _ranked(found: list[Tally]) -> list[Tally]:
    return sorted(found, key=lambda tally: (-tally.wins, tally.games, fold(tally.name)))
