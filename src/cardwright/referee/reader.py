"""Reading a log into its header, steps and claims. Nothing here knows the state of the game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.core.messages import quote, suggest
from cardwright.core.words import either, fold, list_parts, named_numbers, number, pieces, without_asides
from cardwright.engine.requests import TABLE, Excused
from cardwright.engine.ruleset import Ruleset
from cardwright.referee.header import CLAIMS, MOST_PLAYERS, Header
from cardwright.referee.language import vocabulary_of
from cardwright.referee.lines import Line, find, split
from cardwright.referee.phrases import Phrases, Unknown
from cardwright.referee.verdict import Fault
from cardwright.referee.vocabulary import Vocabulary

_ROUND = re.compile(r"round ?#?([+-]?\d+|[a-z-]+)(?: of \w+)?[\s.!,;-]*", re.IGNORECASE)
_WINS = re.compile(r"(.{1,200}?) (?:wins|won)[.!]*", re.IGNORECASE)
_DECIMAL = re.compile(r"(.{1,200}?)[ :=]{1,3}([+-]?\d{1,30}(?:\.\d{1,30})?)")
_MOST_SLIPS = 200


class Step(NamedTuple):
    line: int
    seat: int | None
    """None if the line does not say whose it is. The fields that follow are those of a `Phrase`."""
    verb: str
    value: Any = None
    times: int = 1
    text: str = ""
    mention: Any = None
    target: bool = False
    whole: str = ""
    continues: bool = False
    others: Phrases = ()
    opens: bool = False
    guessed: bool = False
    """The log does not say this: it stands in for something that could not be right."""
    excused: Excused | None = None
    """It is against the rules, and is played all the same to go on with the log."""

    @property
    def is_empty(self) -> bool:
        return not self.verb and self.value is None

    def read_as(self, reading: int) -> Step:
        """The step in one reading of its words."""
        if not self.others:
            return self
        if not 0 < reading <= len(self.others):
            return self._replace(others=(), opens=False)
        return self._replace(**self.others[reading - 1]._asdict())


class Claim(NamedTuple):
    line: int
    kind: str
    """`score`, with a number for each seat; `winner`, with their seats; or `round`, with its number."""
    value: Any


Item = Step | Claim | Fault
"""A fault among the items is a line that could not be read."""


def steps_of(vocabulary: Vocabulary, text: str, like: Step) -> tuple[Step, ...]:
    """What `text` says, in the place of another step."""
    return tuple(like._replace(**phrase._asdict()) for phrase in vocabulary.read(text))


def read_log(
    lines: Sequence[Line], ruleset: Ruleset, folder: Path | None = None
) -> tuple[Header, list[Item]]:
    header = Header(ruleset, folder)
    # The players tell where the header ends, wherever in it they are listed.
    if listing := find(lines[:200], "players", "player"):
        header.read(listing)
    body, start = _Body(header), len(lines)
    for index, line in enumerate(lines):
        if body.starts_play(line):
            start = index
            break
    for line in lines[:start]:
        if not line.key:
            header.fault(line.number, "bad-line", _no_colon(line))
        elif line is not listing:
            header.read(line)
    header.close()
    if len(header.players) < max(ruleset.game.min_players, 1):
        _find_players(header, lines, start)
    return header, _Body(header).read(lines[start:])


def _find_players(header: Header, lines: Sequence[Line], start: int) -> None:
    """Go on with whoever speaks."""
    if "players" not in header.lines:
        line = lines[min(start, len(lines) - 1)].number if lines else 1
        header.fault(line, "bad-players", "the log does not say who plays. Start it with `players: Ann, Bo`.")
    speakers = {fold(line.key): line.key for line in lines[start:] if not header.keys.get(line.key)}
    names = [name for key, name in speakers.items() if key not in (*CLAIMS, "table", "") and not _round(name)]
    game = header.ruleset.game
    header.players = names[: game.max_players or MOST_PLAYERS]
    header.players += [f"Player {n + 1}" for n in range(len(header.players), max(game.min_players, 1))]


def _round(text: str) -> int | None:
    found = _ROUND.fullmatch(without_asides(text[:200]))
    return number(found[1]) if found else None


def _no_colon(line: Line) -> str:
    return f"{quote(line.value)} cannot be read. Write `Name: step, step`, or put # before a comment."


class _Body:
    def __init__(self, header: Header) -> None:
        self.header, self.vocabulary = header, vocabulary_of(header.ruleset)
        self.seats = header.seats()
        self.claims = {**CLAIMS, fold(header.ruleset.rules.score_name): "score"}
        self._strangers: set[str] = set()
        """The unknown names that have been reported."""

    def starts_play(self, line: Line) -> bool:
        if self.header.keys.get(line.key):
            return False
        if not line.key:
            return not isinstance(next(self._without_colon(line), None), Fault)
        if (
            self.seats.get(line.key) is not None
            or fold(line.key) in self.claims
            or _round(line.key) is not None
        ):
            return True
        # An unknown word is a misspelt key or player, and what follows it tells which.
        phrases = [phrase for piece in pieces(line.value)[:5] for phrase in self.vocabulary.read(piece)]
        if any(phrase.verb for phrase in phrases) or self.seats.near(line.key):
            return True
        readable = phrases and not any(isinstance(phrase.value, Unknown) for phrase in phrases)
        return bool(readable) and not self.header.keys.near(line.key)

    def read(self, lines: Sequence[Line]) -> list[Item]:
        items: list[Item] = []
        slips, counts_rounds = 0, self.header.ruleset.rules.in_rounds
        for line in lines:
            for item in self._line(line):
                if counts_rounds or not (isinstance(item, Claim) and item.kind == "round"):
                    items.append(item)
                slips += isinstance(item, Fault)
            if slips > _MOST_SLIPS:
                break
        return items

    def _unknown(self, at: int, name: str, known: Iterable[str]) -> Iterator[Fault]:
        if fold(name) not in self._strangers:
            self._strangers.add(fold(name))
            yield Fault(at, "unknown-player", f"{quote(name)} is not playing. {suggest(name, known)}")

    def _line(self, line: Line) -> Iterator[Item]:
        at, key, value = line
        if not key:
            yield from self._without_colon(line)
        elif (seat := self.seats.get(key)) is not None:
            yield from self._steps(at, seat, value)
        elif kind := self.claims.get(fold(key)):
            yield from self._claim(at, kind, without_asides(value))
        elif (count := _round(key)) is not None:
            yield Claim(at, "round", count)
            if (rest := split(at, value)).value and _round(rest.key) is None:
                yield from self._line(rest)
        elif (known := self.header.keys.get(key)) is not None:
            if known != "note":
                yield Fault(at, "late-header", f"`{known}` belongs in the header, before play starts.")
        elif (seat := self.seats.get(without_asides(key))) is not None:
            yield from self._steps(at, seat, value)
        elif several := self._several(key):
            yield from (step for seat in several for step in self._steps(at, seat, value))
        else:
            yield from self._stranger(line)

    def _several(self, key: str) -> list[int]:
        """The seats of `Ann and Bo: leave`, in a game whose players may act at the same time."""
        names = list_parts(key) if self.header.ruleset.has_zones else []
        seats = [seat for name in names if (seat := self.seats.get(name)) is not None]
        return seats if len(set(seats)) == len(names) else []

    def _stranger(self, line: Line) -> Iterator[Item]:
        yield from self._unknown(line.number, line.key, [*self.seats, "score", "winner"])
        steps = list(self._steps(line.number, self.seats.get(self.seats.near(line.key) or ""), line.value))
        if not any(isinstance(step.value, Unknown) for step in steps):
            yield from (step._replace(guessed=True) for step in steps)

    def _without_colon(self, line: Line) -> Iterator[Item]:
        at, _, text = line
        if (count := _round(text)) is not None:
            yield Claim(at, "round", count)
            return
        if (wins := _WINS.fullmatch(text)) and self.seats.get(wins[1]) is not None:
            yield from self._claim(at, "winner", wins[1])
            return
        if not (steps := list(self._steps(at, None, text.strip("-=*_.! ")))):
            return
        for space in list(re.finditer(" +", text[:100]))[::-1]:
            if (seat := self.seats.get(text[: space.start()])) is not None:
                steps = list(self._steps(at, seat, text[space.end() :]))
                break
        # "Ann draws Chef" has one meaning.
        if not (steps and steps[0].seat is not None and steps[0].verb):
            yield Fault(at, "bad-line", _no_colon(line))
            steps = [] if any(isinstance(step.value, Unknown) for step in steps) else steps
        yield from steps

    def _steps(self, at: int, seat: int | None, text: str) -> Iterator[Step]:
        for piece in pieces(text):
            # `Ann: 2C, Bo: 5C`, unless the name is also a verb.
            if ":" in piece and (own := split(at, piece)).value and not self.vocabulary.known(piece):
                seat, piece = (
                    (seat, piece) if (named := self.seats.get(own.key)) is None else (named, own.value)
                )
            phrases = self.vocabulary.read(piece)
            if self.header.people and any(isinstance(phrase.value, Unknown) for phrase in phrases):
                phrases = self._read_with_roles(piece) or phrases
            for phrase in phrases:
                yield Step(at, seat, phrase.verb, phrase.value, phrase.times, piece, *phrase[3:])

    def _read_with_roles(self, text: str) -> Phrases:
        """`attack Ann 4 vs 2`, where Ann plays a role."""
        for role, person in self.header.people.items():
            text = role.join(re.split(rf"(?i)\b{re.escape(person)}\b", text))
        return self.vocabulary.known(text)

    def _claim(self, at: int, kind: str, text: str) -> Iterator[Claim | Fault]:
        if kind == "round":
            count = number(text)
            yield (
                Fault(at, "bad-claim", "write a round as `round 2`.")
                if count is None
                else Claim(at, kind, count)
            )
            return
        if kind == "winner":
            if self.seats.get(text) is None and fold(text) in ("draw", "tie", "none", "nobody", "noone"):
                yield Claim(at, kind, ())
                return
            if self.seats.get(text) is None and fold(text) in ("all", "everyone", "everybody", "both"):
                yield Claim(at, kind, tuple(range(len(self.header.players))))
                return
            pairs: Sequence[tuple[str, float]] = [
                (name, 0) for name in ([text] if self.seats.get(text) is not None else list_parts(text))
            ]
        elif (shared := number(text)) is not None and self.header.ruleset.has_zones:
            pairs = [(name, shared) for name in self.header.players]
        elif re.search(r"\d\.\d", text) and all(found := [*map(_DECIMAL.fullmatch, list_parts(text))]):
            pairs = [(pair[1], float(pair[2]) if "." in pair[2] else int(pair[2])) for pair in found if pair]
        else:
            pairs = named_numbers(text) or []
            if any(self.seats.get(name) is None for name, _ in pairs):
                pairs = named_numbers(re.sub(r"(?<=\d)[ /|-]+(?=\D)", ", ", text)) or pairs
        seats = {}
        for name, amount in pairs:
            if (seat := self.seats.get(name)) is None or seat == TABLE:
                yield from self._unknown(at, name, (known for known in self.seats if known != "table"))
                return
            seats[seat] = amount
        if not seats or len(seats) < len(pairs):
            players = self.header.players
            scores = (
                "`score: " + ", ".join(f"{name} 0" for name in players[:2]) + "`, naming each player once"
            )
            form = scores if kind == "score" else either([f"`winner: {players[0]}`", "`winner: draw`"])
            yield Fault(at, "bad-claim", f"{quote(text)} cannot be read. Write it as {form}.")
        else:
            yield Claim(at, kind, seats if kind == "score" else tuple(sorted(seats)))
