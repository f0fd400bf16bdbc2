"""One game that people played, and how its winners follow from what was written down."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from cardwright.core.problems import Place


class Uncountable(Exception):
    """A row or a log gives no game. The argument says why, and what to do."""


@dataclass(frozen=True)
class Entry:
    """One player's part in one game. What was not written down is empty."""

    player: str = ""
    role: str = ""
    """The role, faction or deck."""
    seat: int | None = None
    """From 0, in the order of play."""
    score: float | None = None
    place: float | None = None
    won: bool | None = None


class Seats(Enum):
    """What is known of the order of play."""

    GIVEN = auto()
    LISTED = auto()
    """It is taken to be the order in which the players are written down."""
    UNKNOWN = auto()


@dataclass(frozen=True)
class Playtest:
    at: Place
    entries: tuple[Entry, ...]
    seats: Seats = Seats.GIVEN
    drawn: bool = False
    """A game with no winner that is not drawn was lost by all."""
    edition: str = ""
    title: str = ""
    """Which game it was."""
    turns: float | None = None
    minutes: float | None = None
    written_margin: float | None = None

    @property
    def winners(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.won]

    @property
    def is_decided(self) -> bool:
        return self.drawn or any(entry.won is not None for entry in self.entries)

    @property
    def is_contested(self) -> bool:
        """Whether some players won and some did not."""
        return 0 < len(self.winners) < len(self.entries)

    @property
    def margin(self) -> float | None:
        """How far the winner's score is from the nearest loser's."""
        if not self.is_contested:
            return None
        if any(entry.score is None for entry in self.entries):
            return self.written_margin and abs(self.written_margin)
        won, lost = ([e.score or 0 for e in self.entries if bool(e.won) is side] for side in (True, False))
        return min(abs(winner - loser) for winner in won for loser in lost)

    def won_by(self, winners: Sequence[int]) -> Playtest:
        """This game, with the entries at these indexes as its only winners."""
        entries = (replace(entry, won=index in winners) for index, entry in enumerate(self.entries))
        return replace(self, entries=tuple(entries))

    def as_draw(self) -> Playtest:
        return replace(self.won_by(()), drawn=True)

    def decided(self, lowest_wins: bool) -> Playtest:
        """This game with its winners, from the places or the scores if none is named.

        Equal best share the win, unless all are equal: that is a draw. Raises Uncountable.
        """
        if self.is_decided:
            return self
        places, scores = [e.place for e in self.entries], [e.score for e in self.entries]
        if len(self.entries) < 2:
            raise Uncountable(
                "it has only one player, and does not say if they won. Add the others, or a result."
            )
        if 1 in places:
            best = [index for index, place in enumerate(places) if place == 1]
        elif known := [score for score in scores if score is not None]:
            if len(known) < len(scores):
                missing = scores.index(None)
                name = self.entries[missing].player or self.entries[missing].role or f"player {missing + 1}"
                raise Uncountable(f"{name} has no score, and no winner is named. Add either.")
            top = min(known) if lowest_wins else max(known)
            best = [index for index, score in enumerate(scores) if score == top]
        else:
            raise Uncountable("it has no winner and no scores. Add either.")
        return self.as_draw() if len(best) == len(self.entries) else self.won_by(best)


@dataclass
class Found:
    """What some files hold."""

    games: list[Playtest] = field(default_factory=list)
    skipped: list[tuple[Place, str]] = field(default_factory=list)
    """Each row or log that gives no game, and why."""
    notes: list[str] = field(default_factory=list)
    """How the files were read."""


def lowest_score_won(games: Sequence[Playtest]) -> bool:
    """Whether the winners that are named mostly have the lowest score, and not the highest."""
    lead = 0
    for game in games:
        scores = [entry.score for entry in game.entries if entry.score is not None]
        if game.is_contested and len(scores) == len(game.entries):
            lead += (game.winners[0].score == min(scores)) - (game.winners[0].score == max(scores))
    return lead > 1 or lead == len(games) > 0
