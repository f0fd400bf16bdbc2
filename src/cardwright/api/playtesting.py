"""`playtests`: summing up games that people played."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cardwright.analysis.playtests.files import ResultsReader
from cardwright.analysis.playtests.findings import Playtests
from cardwright.analysis.playtests.rules import like_people, lowest_score_wins, why_not_played
from cardwright.api.simulating import simulate
from cardwright.core.problems import Place, Problems
from cardwright.core.run_record import recorded_run
from cardwright.core.saving import check_output, write_whole
from cardwright.game.source import GameLike, read_game
from cardwright.importers.columns import Reading
from cardwright.referee.log_files import LogJudge


@recorded_run()
def playtests(
    files: Iterable[str | Path],
    game: GameLike | None = None,
    *,
    reading: Reading | None = None,
    only: Mapping[str, str] | None = None,
    lowest_wins: bool = False,
    bots: Sequence[str] = (),
    games: int = 500,
    seed: int = 1,
    run_rules: bool = False,
    report: str | Path | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Playtests:
    """Sum up results sheets, logs and folders of them, and write to `report` a page that shows the result.

    `only` keeps a sheet's rows that have these values in these columns. With a `game`, `bots` play so many
    `games` of it for comparison; its rules.py is run only if it is shipped, or with `run_rules`.
    """
    problems = Problems()
    loaded = read_game(game)[0] if game is not None else None
    if loaded and (reason := why_not_played(loaded, run_rules)):
        problems.warn(Place(loaded.source), "no-bots", reason)
        game = None
    lowest_wins = lowest_wins or bool(game and loaded and lowest_score_wins(loaded))
    judge = LogJudge(game, tell=False, coach=None) if game or not loaded else None
    paths = [files] if isinstance(files, str | Path) else files
    found = ResultsReader(reading or Reading(), only or {}, lowest_wins, judge).read(
        map(Path, paths), problems
    )
    found = replace(found, game=loaded)
    if report is not None:
        check_output(Path(report))
    if game and loaded:
        seats = bots if len(bots) > 1 else like_people(loaded, found.summary.usual_size, *bots)
        found = replace(
            found, bots=simulate(game, games=games, seed=seed, bots=seats, jobs=1, progress=progress)
        )
    if report is not None:
        from cardwright.reports.playtests import render_report

        saving = write_whole(Path(report), render_report(found), problems=Problems())
        found = replace(found, warnings=found.warnings + saving)
    return found
