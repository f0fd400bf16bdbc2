"""Logs as games: by the referee if the rules are at hand, and else by their `score:` and `winner:` lines."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardwright.analysis.playtests import cells
from cardwright.analysis.playtests.games import Entry, Found, Playtest, Uncountable
from cardwright.core.files import read_bytes
from cardwright.core.problems import Place, Problems
from cardwright.core.words import fold, list_parts, named_numbers, without_asides
from cardwright.referee.lines import LOG_BYTES, Line, read_lines
from cardwright.referee.log_files import LogJudge, log_text
from cardwright.referee.verdict import Verdict

_STARTS_LOG = re.compile(r"(?im)^\W{0,3}(?:game|players?|scores?|winners?) ?:")
_ROLE = re.compile(r"(.+?)(?:\s+as\s+|\s*=\s*|\s*\()(.+?)\)?", re.IGNORECASE)
_KEYS = {"player": "players", "scores": "score", "hp": "score", "winners": "winner", "rounds": "turns"}


def is_log(path: Path) -> bool:
    """Whether a file is a log. One that ends in .txt may also be a table."""
    if path.suffix.lower() not in (".txt", ""):
        return path.suffix.lower() == ".log"
    return bool(_STARTS_LOG.search(log_text(read_bytes(path, LOG_BYTES), Place(path))[:10_000]))


@dataclass
class _Claims:
    """What a log says of one game, apart from its steps."""

    at: Place
    said: dict[str, str] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    score_lines: list[Line] = field(default_factory=list)
    decks: list[str] = field(default_factory=list)
    last_step: int = 0
    rounds: int = 0

    def take(self, line: Line) -> None:
        key = _KEYS.get(fold(line.key), fold(line.key))
        if found := re.fullmatch(r"round#?(\d{1,6})", key or fold(line.value)):
            self.rounds = int(found[1])
        elif key == "players":
            self.entries = [_entry(name.strip(' .!"')) for name in list_parts(line.value)[:100]]
        elif key == "score":
            self.score_lines.append(line)
        elif key == "deck":
            self.decks.append(line.value)
        elif not key and (wins := re.fullmatch(r"(?i)(.{1,200}?) (?:wins|won)[.!]*", line.value)):
            self.said["winner"] = wins[1]
        elif key == "table" or (key and any(key in (fold(e.player), fold(e.role)) for e in self.entries)):
            self.last_step = line.number
        else:
            self.said[key] = line.value

    def game(self) -> Playtest:
        """The game as the claims alone tell it. Raises Uncountable."""
        entries = list(self.entries)
        for line in self.score_lines:
            pairs = named_numbers(without_asides(line.value)) or cells.scores(line.value)
            if not pairs:
                raise Uncountable(f"line {line.number} cannot be read. Write it as `score: Ann 4, Bo 0`.")
            for position, (name, score) in enumerate(pairs, 1):
                if not self.entries and fold(name) not in (fold(entry.player) for entry in entries):
                    entries.append(Entry(name))
                index = cells.who(name or str(position), entries)[0]
                entries[index] = replace(entries[index], score=score)
        if not entries:
            raise Uncountable("it does not say who played. Start it with `players: Ann, Bo`.")
        unfinished = self.last_step > max((line.number for line in self.score_lines), default=0)
        if unfinished and "winner" not in self.said:
            raise Uncountable("it does not say how it ended. End it with a `winner:` or `score:` line.")
        game = self.with_details([replace(entry, score=None) for entry in entries] if unfinished else entries)
        if not (winner := self.said.get("winner", "").rstrip(".!")):
            return game
        if fold(winner) in (fold(entry.player) for entry in entries) or not (result := cells.outcome(winner)):
            return game.won_by(cells.who(winner, game.entries))
        return (
            game.as_draw()
            if result == "drawn"
            else game.won_by(range(len(entries)) if result == "won" else ())
        )

    def with_details(self, entries: Sequence[Entry]) -> Playtest:
        seated = []
        for seat, entry in enumerate(entries):
            own = (deck for deck in self.decks if deck.casefold().startswith(f"{entry.player} ".casefold()))
            deck = Path(next(own, "")[len(entry.player) :].strip(' "')).stem
            seated.append(replace(entry, seat=seat, role=entry.role or deck))
        said = self.said
        return Playtest(
            at=self.at,
            entries=tuple(seated),
            edition=without_asides(said.get("edition") or said.get("version", "")),
            title=without_asides(said.get("game", "")),
            turns=self.rounds or cells.amount(said.get("turns", "")),
            minutes=cells.minutes(said.get("minutes") or said.get("duration", "")),
        )


def _entry(name: str) -> Entry:
    found = _ROLE.fullmatch(name[:200])
    return Entry(found[1].strip('" '), found[2]) if found else Entry(name)


def _split(lines: Sequence[Line], path: Path) -> Iterator[_Claims]:
    """A file may hold one game after another."""
    claims = _Claims(Place(path))
    for line in lines:
        has_result = claims.score_lines or "winner" in claims.said
        if has_result and fold(line.key) in ("game", "players", "player"):
            yield claims
            kept = {key: value for key, value in claims.said.items() if key in ("game", "edition")}
            claims = _Claims(Place(path, line.number), kept)
        claims.take(line)
    yield claims


def read_log(path: Path, judge: LogJudge | None, lowest_wins: bool, found: Found, problems: Problems) -> None:
    """Add a log's game to `found`, or the reason why it gives none."""
    games = list(_split(read_lines(log_text(read_bytes(path, LOG_BYTES), Place(path)), Place(path)), path))
    verdict = next(judge.judge(path)) if judge and len(games) == 1 else None
    for claims in games:
        try:
            found.games.append(_game(claims, verdict, problems).decided(lowest_wins))
        except Uncountable as reason:
            found.skipped.append((claims.at, str(reason)))


def _game(claims: _Claims, verdict: Verdict | None, problems: Problems) -> Playtest:
    if verdict is None or verdict.game is None:
        return claims.game()
    standing, fault = verdict.standing, next(iter(verdict.faults), None)
    roles = [Entry(verdict.people.get(seat, ""), seat) for seat in standing.scores]
    has_roles = bool(verdict.people) or not claims.entries
    has_steps = claims.last_step or any(fold(seat) in claims.said for seat in standing.scores)
    if has_roles and not any(one.code == "bad-players" for one in verdict.faults):
        claims.entries = roles
    if not has_steps:
        return claims.game()
    if standing.finished:
        if fault:
            message = (
                "this line has a fault, so the referee's own result is counted. Run `referee` on the log."
            )
            problems.warn(Place(claims.at.file, fault.line), "faulty-log", message)
        entries = roles if has_roles else [Entry(name) for name in standing.scores]
        scored = [replace(e, score=score) for e, score in zip(entries, standing.scores.values(), strict=True)]
        game = replace(claims.with_details(scored), turns=standing.turns)
        winners = [seat for seat, name in enumerate(standing.scores) if name in standing.winners]
        lost = not winners and (len(entries) == 1 or cells.outcome(claims.said.get("winner", "")) == "lost")
        return game.won_by(winners) if winners or lost else game.as_draw()
    if fault is None:
        raise Uncountable("the game is not finished.")
    if "winner" not in claims.said:
        raise Uncountable(f"line {fault.line} has a fault, and no winner is named. Run `referee` on the log.")
    message = "the referee cannot follow the log from here, so its `winner:` line is taken on trust."
    problems.warn(Place(claims.at.file, fault.line), "faulty-log", message)
    return claims.game()
