"""Reading all the files that a user names, so that each row or log is either counted or named."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import combinations
from pathlib import Path

from cardwright.analysis.playtests.findings import Playtests
from cardwright.analysis.playtests.games import Found
from cardwright.analysis.playtests.logs import is_log, read_log
from cardwright.analysis.playtests.sheets import read_sheet
from cardwright.analysis.playtests.summary import Summary
from cardwright.core.messages import quote
from cardwright.core.problems import NOWHERE, CardwrightError, Place, Problem, Problems, refusal
from cardwright.core.words import fold
from cardwright.importers.columns import Reading
from cardwright.importers.opening import LIST_SUFFIXES
from cardwright.referee.log_files import LogJudge

_MOST_COMPARED = 60
_ALIKE = 0.85


@dataclass(frozen=True)
class ResultsReader:
    reading: Reading = field(default_factory=Reading)
    only: Mapping[str, str] = field(default_factory=dict)
    lowest_wins: bool = False
    judge: LogJudge | None = None

    def read(self, paths: Iterable[Path], problems: Problems) -> Playtests:
        """Raises CardwrightError if a file cannot be read at all, or no game is found."""
        found, errors = Found(), list[Problem]()
        for path in {path.resolve(): path for path in _files(paths)}.values():
            try:
                if is_log(path):
                    read_log(path, self.judge, self.lowest_wins, found, problems)
                else:
                    read_sheet(path, self.reading, self.only, self.lowest_wins, found, problems)
            except CardwrightError as error:
                errors += error.problems
        skipped = Problems()
        for at, reason in found.skipped:
            skipped.warn(at, "not-counted", f"this is not counted: {reason}")
        problems.extend([*skipped, *errors])
        if not (found.games or errors):
            message = "there is no game to sum up." + "".join(f" {note}." for note in found.notes)
            problems.error(NOWHERE, "no-games", message)
        problems.check()
        summary = Summary("All games", found.games)
        _doubt_names(summary, problems)
        return Playtests(summary, tuple(skipped), tuple(problems), tuple(found.notes))


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        visible = (one for one in path.iterdir() if not one.name.startswith((".", "~")))
        if not (inside := sorted(one for one in visible if one.suffix.lower() in (".log", *LIST_SUFFIXES))):
            raise refusal(Place(path), "empty", "this folder holds no logs and no results sheets.")
        yield from inside


def _doubt_names(summary: Summary, problems: Problems) -> None:
    """Two names that are nearly the same and never meet may be one player's."""
    places: dict[str, list[Place]] = {}
    for game in summary.played:
        for entry in game.entries:
            places.setdefault(fold(entry.player), []).append(game.at)
    players = sorted(summary.players, key=lambda player: -player.games)[:_MOST_COMPARED]
    for usual, rare in combinations(players, 2):
        first, second = fold(usual.name), fold(rare.name)
        alike = not second[-1].isdigit() and SequenceMatcher(None, first, second).ratio() >= _ALIKE
        if alike and rare.games < 3 and set(places[first]).isdisjoint(places[second]):
            apart = f"{quote(rare.name)} is counted apart from {quote(usual.name)}"
            message = f"{apart}. If they are one player, spell them alike."
            problems.warn(places[second][0], "like-names", message)
