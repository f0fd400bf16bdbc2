"""`validate`: every problem in one run."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from cardwright.api.games import GameLike, open_game
from cardwright.deck.problems import CardwrightError, Problem, Problems


@dataclass(frozen=True)
class Validation:
    cards: int
    copies: int
    problems: tuple[Problem, ...]
    notes: tuple[str, ...] = ()
    strict: bool = False

    @property
    def valid(self) -> bool:
        return not any(self.strict or problem.severity == "error" for problem in self.problems)

    @property
    def status(self) -> int:
        """The command's exit status."""
        return 0 if self.valid else CardwrightError(self.problems).status

    def to_json(self) -> dict[str, Any]:
        problems = [problem.to_json() for problem in self.problems]
        return {"valid": self.valid, "cards": self.cards, "copies": self.copies, "problems": problems}


def validate(game: GameLike, *, strict: bool = False) -> Validation:
    """Check a game. Its problems are the result, and are never raised."""
    problems = Problems()
    try:
        loaded = open_game(game, problems)
    except CardwrightError as error:
        return Validation(0, 0, error.problems)
    return Validation(len(loaded.cards), loaded.copies, tuple(problems), loaded.notes, strict)
