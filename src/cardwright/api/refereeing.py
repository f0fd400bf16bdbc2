"""Judging logs, and the worked examples in a rulebook."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from cardwright.core.problems import Problem
from cardwright.game.source import GameLike
from cardwright.referee.log_files import Log, LogJudge
from cardwright.referee.verdict import Verdict


def referee(
    logs: Iterable[str | Path | Log],
    game: GameLike | None = None,
    *,
    tell: bool = True,
    coach: bool = False,
    trace: bool = False,
) -> Iterator[Verdict]:
    """A verdict for each log, in order; for a Markdown file, one for each of its worked examples.

    `game` takes the place of the game that a log names, which can only be a shipped one. Without `tell` the
    verdicts have no `turns`, which is faster. A log that cannot be read has the verdict `unreadable`.
    With `coach`, each has `coaching`: its decisions beside perfect play, if the game can be solved. With
    `trace`, each turn's story has every step of rules.yaml that was taken.
    """
    review = None
    if coach:
        from cardwright.bots.coach import Coach

        review = Coach().review
    referee = LogJudge(game, tell, review, trace)
    for log in logs:
        yield from referee.judge(log)


def write_report(verdicts: Iterable[Verdict], path: str | Path) -> tuple[Problem, ...]:
    """Write one self-contained HTML page that tells these games. Returns any warnings."""
    from cardwright.core.saving import write_whole
    from cardwright.reports.verdicts import render_report

    return write_whole(Path(path), render_report(list(verdicts)))
