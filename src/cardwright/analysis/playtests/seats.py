"""The order of play, from whatever a results sheet says of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import prod

from cardwright.analysis.playtests import cells
from cardwright.analysis.playtests.games import Entry, Playtest, Seats, Uncountable
from cardwright.core.words import fold

_SORTED_BY_RESULT = 0.001
"""If luck would put the winner first in every game less often than this, the rows are not in seat order."""


def seated(game: Playtest, first: str) -> Playtest:
    """Number the seats from 0: by their column, from who went first, or as the players are listed."""
    entries, count = game.entries, len(game.entries)
    written = [entry.seat for entry in entries if entry.seat is not None]
    order, seats = list(range(count)), game.seats
    if len(set(written)) == count:
        order, seats = [sorted(written).index(seat) for seat in written], Seats.GIVEN
    elif count == 2 and written in ([1], [2]):
        start = int((entries[0].seat is None) != (written == [2]))
        order, seats = [start, 1 - start], Seats.GIVEN
    elif written:
        seats = Seats.UNKNOWN
    elif first and (seats is not Seats.UNKNOWN or count == 2):
        start = _starter(first, entries)
        order, seats = [(index - start) % count for index in range(count)], Seats.GIVEN
    placed = (
        replace(e, seat=None if seats is Seats.UNKNOWN else n) for e, n in zip(entries, order, strict=True)
    )
    return replace(game, entries=tuple(placed), seats=seats)


def _starter(text: str, entries: Sequence[Entry]) -> int:
    try:
        return cells.who(text, entries)[0]
    except Uncountable:
        # Of two, the row's own player started or did not.
        own = {"play": "won", "me": "won", "draw": "lost", "opponent": "lost", "opp": "lost", "them": "lost"}
        if len(entries) == 2 and (said := own.get(fold(text)) or cells.outcome(text)) in ("won", "lost"):
            return int(said == "lost")
        raise


def who_started(texts: Sequence[str]) -> str:
    """Who went first, where each player's row says so by a name or by a tick."""
    ticked = [str(row) for row, text in enumerate(texts, 1) if text and cells.outcome(text) == "won"]
    return ticked[0] if ticked else next((text for text in texts if text and not cells.outcome(text)), "")


def without_false_seats(games: list[Playtest], doubtful: bool) -> list[Playtest]:
    """The games, with no seats if those are really the order of finishing.

    Seats that a `doubtful` column gives are dropped as soon as the first of them has won every game.
    """
    suspect = [game for game in games if game.is_contested and (doubtful or game.seats is Seats.LISTED)]
    if not all(any(winner.seat == 0 for winner in game.winners) for game in suspect):
        return games
    by_luck = prod(len(game.winners) / len(game.entries) for game in suspect)
    is_sorted = by_luck < _SORTED_BY_RESULT and len({game.winners[0].player for game in suspect}) > 1
    if not (doubtful or is_sorted):
        return games
    return [unseated(game) if doubtful or game.seats is Seats.LISTED else game for game in games]


def unseated(game: Playtest) -> Playtest:
    return replace(game, seats=Seats.UNKNOWN, entries=tuple(replace(one, seat=None) for one in game.entries))
