"""`pull`: a game's lists, downloaded again from their sheets."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardwright.analysis.diff import Diff, compare
from cardwright.core.problems import CardwrightError, Problem, Problems
from cardwright.game.downloads import pull_lists
from cardwright.game.source import GameLike, as_source, open_game


@dataclass(frozen=True)
class Pull:
    files: tuple[Path, ...]
    diff: Diff | None
    """What changed. None if there was no earlier copy that could be read."""
    cards: int
    copies: int
    warnings: tuple[Problem, ...]

    def to_json(self) -> dict[str, Any]:
        changes = self.diff.to_json() if self.diff else None
        return {
            "files": list(map(str, self.files)),
            "cards": self.cards,
            "copies": self.copies,
            "diff": changes,
        }


def pull(game: GameLike) -> Pull:
    """Download again each list whose deck has a `from:` link, and compare it with the copy that it replaces.

    If a download fails, the game's files stay as they were. Errors in the new cards are raised after saving.
    """
    source, problems, old = as_source(game), Problems(), None
    with suppress(CardwrightError):
        old = open_game(source, Problems(), strict_box=False)
    files = pull_lists(source.game, problems)
    new = open_game(source, problems, strict_box=False)
    problems.check()
    changes = compare(old, new, None, None, problems) if old else None
    return Pull(tuple(files), changes, len(new.cards), new.copies, tuple(problems))
