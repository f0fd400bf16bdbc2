"""What the table needs of a game in play, with rules or without."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from cardwright.game.model import Game
from cardwright.web.table.faces import ShownFaces

Json = dict[str, Any]
Undo = Literal["nothing", "unseen", "seen"]
"""What a seat would take back: whether there is a move, and whether anything has come to light since."""


class Refused(Exception):
    """A request that changes nothing. Its text is for the player."""


class Sight(NamedTuple):
    """All that one seat is told of a game."""

    scene: Json
    lines: Sequence[Json]
    """What has happened."""


class Automatic(NamedTuple):
    """A step that no person takes: a bot's, a draw or a roll."""

    think: Callable[[], Any]
    """It may run while the game is changed, but its result then no longer holds."""
    take: Callable[[Any], None]


class Play(Protocol):
    game: Game
    players: Sequence[str]
    people: Sequence[str]
    """The players' names without their roles. A role that nobody has put a name to is empty."""
    bots: Mapping[int, str]

    @property
    def over(self) -> bool: ...

    @property
    def has_secrets(self) -> bool:
        """Whether people who share a screen need a cover between them."""

    def sight(self, seat: int | None, faces: ShownFaces) -> Sight:
        """What a seat can see, or with None what everyone can."""

    def act(self, seat: int, action: Mapping[str, Any]) -> None:
        """Raises `Refused`, having changed nothing, if the action is not allowed."""

    def automatic(self) -> Automatic | None: ...

    def hinter(self, seat: int) -> Callable[[], Json]:
        """Gives a function that works out a hint, and that may run while the game is changed."""

    def last_move(self, seat: int) -> int | None:
        """How many steps came before the seat's last move, if it has made one."""

    def would_undo(self, seat: int) -> Undo: ...

    def undo(self, seat: int) -> None:
        """Take back the seat's last move, and all that followed."""

    def close(self) -> None:
        """Let go of whatever runs beside the game."""

    def log(self) -> str: ...

    def record(self) -> Json:
        """All that is needed to take the game up again, hidden cards included."""
