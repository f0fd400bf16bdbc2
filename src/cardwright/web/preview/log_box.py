"""The verdict on a log that was typed into the preview."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from cardwright.api.refereeing import referee
from cardwright.core.problems import NOWHERE, Place, Problem, quote, refusal
from cardwright.core.values import slug
from cardwright.core.words import without_asides
from cardwright.game.source import read_game
from cardwright.referee.lines import find, read_lines
from cardwright.referee.log_files import Log
from cardwright.referee.verdict import Verdict
from cardwright.web.preview.proofs import Proofs

_NAME = "log"


def judge(proofs: Proofs, log: str) -> Verdict:
    """The verdict that `referee` gives, by the game's files as they are now."""
    if not proofs.may_run_rules:
        message = "rules.py is a program, so it runs only if you allow it. Start again with --run-rules."
        raise refusal(NOWHERE, "untrusted", message)
    # A translation changes what is printed, not what a log says.
    source = replace(proofs.source, lang=None)
    shown, at = proofs.view.game, Place(Path(_NAME))
    if shown and (named := find(read_lines(log, at), "game")):
        own = read_game(source)[0] if proofs.source.lang else shown
        if _bare(without_asides(named.value)) not in map(_bare, ("", own.name, own.title, shown.title)):
            message = (
                f"this is a log of {quote(named.value)}, and the preview shows {quote(shown.title)}. "
                f"If it is the same game, write `game: {own.name}`."
            )
            return Verdict(
                _NAME, problems=(Problem(replace(at, line=named.number), "error", "other-game", message),)
            )
    return next(referee([Log(log, _NAME)], source, tell=False))


def _bare(name: str) -> str:
    return slug(name.replace("&", "and")).replace("-", "")
