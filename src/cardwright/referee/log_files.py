"""Judging logs as users give them: files, text, and the worked examples in a rulebook."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from cardwright.core.encoding import decode
from cardwright.core.files import read_bytes, shipped_games
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import CardwrightError, Place, Problem, Problems, refusal
from cardwright.core.words import NameIndex, without_asides
from cardwright.engine.blame import watching
from cardwright.engine.ruleset import Ruleset, load_rules
from cardwright.game.documents import examples
from cardwright.game.source import GameLike, open_game, read_game
from cardwright.referee.judge import Judge, judge_log
from cardwright.referee.lines import LOG_BYTES, Line, find, read_lines
from cardwright.referee.verdict import Coaching, Verdict


@dataclass(frozen=True)
class Log:
    """A log that is not in a file."""

    content: str | bytes
    name: str = "-"


def open_rules(game: GameLike, trace: bool = False) -> Ruleset:
    """Read a game and run its rules.py."""
    return load_rules(read_game(game)[0], trace=trace)


def log_text(content: str | bytes, at: Place) -> str:
    if len(content) > LOG_BYTES:
        raise refusal(at, "limit", f"the log is larger than the limit of {LOG_BYTES // 2**20} MB.")
    # Windows-1252 is one of a log's own encodings, so it earns no warning.
    return decode(content.encode(errors="replace") if isinstance(content, str) else content, at, Problems())


class LogJudge:
    def __init__(
        self,
        game: GameLike | None,
        tell: bool,
        coach: Callable[[Judge], Coaching] | None,
        trace: bool = False,
    ) -> None:
        self.game, self.tell, self.coach = game, tell, coach
        self.trace = trace
        self.shipped = NameIndex((name, name) for name in shipped_games())
        self.opened: dict[str, Ruleset | CardwrightError] = {}

    def judge(self, log: str | Path | Log) -> Iterator[Verdict]:
        name = log.name if isinstance(log, Log) else str(log)
        at = Place(Path(name))
        try:
            text = log_text(log.content if isinstance(log, Log) else read_bytes(Path(log), LOG_BYTES), at)
        except CardwrightError as error:
            yield _unreadable(name, error)
            return
        found = list(examples(text)) if name.lower().endswith((".md", ".markdown")) else []
        own = _owner(Path(log)) if found and not isinstance(log, Log) else None
        folder = None if isinstance(log, Log) else Path(log).parent
        for example in found:
            yield self._verdict(f"{name}:{example.line}", at, example.text, example.line, own, folder)
        if not found and name.lower().endswith(".md") and not re.search(r"(?im)^\s{0,9}game ?:", text):
            message = "there is no worked example to check. Put a log in a fenced block marked `log`."
            yield _unreadable(name, refusal(at, "no-examples", message))
        elif not found:
            yield self._verdict(name, at, text, 1, None, folder)

    def _verdict(
        self, name: str, at: Place, text: str, first: int, own: Path | None, folder: Path | None
    ) -> Verdict:
        try:
            lines = read_lines(text, at, first)
            ruleset = self._rules(self.game or self._named(find(lines, "game"), at, own))
            with watching(ruleset.game.rules):
                judge = judge_log(lines, ruleset, self.tell, folder)
                typed = dict(enumerate(text.split("\n"), first)) if judge.faults else {}
                verdict = judge.verdict(name, at, typed)
            if folder and not (self.game or own):
                verdict = replace(verdict, problems=(*verdict.problems, *_passed_over(folder, ruleset, at)))
            return replace(verdict, coaching=self.coach(judge)) if self.coach else verdict
        except CardwrightError as error:
            return _unreadable(name, error)

    def _named(self, line: Line | None, at: Place, own: Path | None) -> GameLike:
        if own is not None:
            return own
        if line is None:
            message = "the log does not say which game it is. Start it with `game: NAME`, or pass --game."
            raise refusal(at, "no-game", message)
        if name := self.shipped.get(without_asides(line.value)):
            return name
        message = (
            f"there is no shipped game {quote(line.value)}. {suggest(line.value, self.shipped)} "
            "For a game of your own, pass its folder with --game."
        )
        raise refusal(Place(at.file, line.number), "no-game", message)

    def _rules(self, game: GameLike) -> Ruleset:
        key = repr(game)
        if key not in self.opened:
            try:
                self.opened[key] = open_rules(game, self.trace)
            except CardwrightError as error:
                self.opened[key] = error
        if isinstance(opened := self.opened[key], CardwrightError):
            raise CardwrightError(opened.problems)
        return opened


def _owner(document: Path) -> Path | None:
    """The folder of the game that prints this document. To name a game's rulebook is to name the game."""
    if not (document.parent / "game.yaml").is_file():
        return None
    try:
        printed = open_game(document.parent, Problems(), strict_box=False).documents.values()
    except CardwrightError:
        return document.parent  # The game is broken, which opening it for the first example will say.
    return document.parent if document.resolve() in (path.resolve() for path in printed) else None


def _passed_over(folder: Path, used: Ruleset, at: Place) -> Iterator[Problem]:
    """A log in a copy of a shipped game still names that game, and would hide the designer's edits."""
    if (folder / "game.yaml").is_file() and folder.resolve() != used.game.folder.root.resolve():
        message = (
            f"this was judged by the shipped {used.game.title}, not by the game in its own folder. "
            f"For that, add --game {quote(str(folder))}."
        )
        yield Problem(at, "warning", "other-game", message)


def _unreadable(name: str, error: CardwrightError) -> Verdict:
    return Verdict(name, problems=error.problems)
