"""`validate`: every problem in one run."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardwright.core.causes import by_cause
from cardwright.core.problems import CardwrightError, Place, Problem, Problems, carrying_on
from cardwright.game.decklists.deck_file import read_player_deck
from cardwright.game.model import Game
from cardwright.game.source import GameLike, as_source, open_game
from cardwright.importers.excerpts import Excerpt, excerpts
from cardwright.press.compose import Composer
from cardwright.press.documents import check_documents


@dataclass(frozen=True)
class Validation:
    cards: int
    copies: int
    problems: tuple[Problem, ...]
    excerpts: Mapping[Place, Excerpt]
    """The lines at which the problems lie."""
    notes: tuple[str, ...]
    strict: bool
    in_decklist: int | None = None
    """How many cards the player's deck has, if one was read."""

    @property
    def valid(self) -> bool:
        return not any(self.strict or problem.severity == "error" for problem in self.problems)

    @property
    def status(self) -> int:
        """The command's exit status."""
        return 0 if self.valid else CardwrightError(self.problems).status

    def to_json(self) -> dict[str, Any]:
        causes = {problem: n for n, group in enumerate(by_cause(self.problems), 1) for problem in group}
        return {
            "valid": self.valid,
            "cards": self.cards,
            "copies": self.copies,
            "problems": [problem.to_json() | {"cause": causes[problem]} for problem in self.problems],
            "notes": list(self.notes),
            **({} if self.in_decklist is None else {"in_decklist": self.in_decklist}),
        }


def validate(game: GameLike, *, decklist: Path | None = None, strict: bool = False) -> Validation:
    """Check a game, and perhaps a player's deck. Their problems are the result, and are never raised."""
    problems, loaded, in_decklist = Problems(), None, None
    with carrying_on(problems):
        loaded = open_game(game, problems)
    if loaded:
        composer = Composer(loaded, problems)
        with carrying_on(problems):
            # One card at a time: a large deck's faces would fill the memory.
            for card in loaded.cards:
                composer.pieces(card)
        with carrying_on(problems):
            check_documents(loaded, problems, composer.resources.icons.files)
        with carrying_on(problems):
            _check_rules(loaded, problems)
    if loaded and decklist:
        with carrying_on(problems):
            in_decklist = sum(read_player_deck(loaded, decklist, problems).values())
    # That a computer has no colour emoji is nothing wrong with the game. Printing says so.
    found = tuple(problem for problem in problems if problem.code != "plain-emoji")
    encoding = as_source(game).reading.encoding
    lines = excerpts((problem.at for problem in found if problem.code != "limit"), encoding)
    if loaded is None:
        return Validation(0, 0, found, lines, (), strict)
    return Validation(len(loaded.cards), loaded.copies, found, lines, loaded.notes, strict, in_decklist)


def _check_rules(game: Game, problems: Problems) -> None:
    if game.rules_data:
        from cardwright.engine.data.validation import check_rules_data

        check_rules_data(game, problems)
