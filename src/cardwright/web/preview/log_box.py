"""The verdict on a log that was typed into the preview."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from cardwright.core.messages import quote
from cardwright.core.problems import NOWHERE, Place, Problem, Problems, refusal
from cardwright.core.values import slug
from cardwright.core.words import without_asides
from cardwright.game.model import Game
from cardwright.game.source import open_game
from cardwright.referee.lines import find, read_lines
from cardwright.referee.log_files import Log, LogJudge
from cardwright.referee.verdict import Verdict
from cardwright.web.preview.proofs import Proofs

_NAME = "log"


def judge(proofs: Proofs, log: str) -> Verdict:
    """The verdict that `referee` gives, by the game's files as they are now."""
    # A translation changes what is printed, not what a log says.
    source = replace(proofs.source, lang=None)
    game = open_game(source, Problems(), strict_box=False)
    if not proofs.may_run(game):
        message = "rules.py is a program, so it runs only if you allow it. Start again with --run-rules."
        raise refusal(NOWHERE, "untrusted", message)
    if other_game(log, proofs.view.game or game) and (problem := other_game(log, game)):
        return Verdict(_NAME, problems=(problem,))
    return next(LogJudge(source, False, None).judge(Log(log, _NAME)))


def other_game(log: str, game: Game, must_say: bool = False) -> Problem | None:
    """What is wrong if a log is another game's; with `must_say`, also if it names none."""
    at = Place(Path(_NAME))
    named = find(read_lines(log, at), "game")
    name = without_asides(named.value) if named else ""
    if _bare(name) in (_bare(game.name), _bare(game.title)) or not (name or must_say):
        return None
    message = (
        f"this is a log of {quote(name)}, and this game is {quote(game.title)}. "
        f"If they are the same, write `game: {game.name}`."
    )
    return Problem(replace(at, line=named.number if named else 0), "error", "other-game", message)


def _bare(name: str) -> str:
    return slug(name.replace("&", "and")).replace("-", "")
