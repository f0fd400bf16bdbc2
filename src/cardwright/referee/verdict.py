"""What the referee says of a log."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from cardwright.core.messages import plural
from cardwright.core.problems import Problem
from cardwright.core.words import fold
from cardwright.engine.rules import Board
from cardwright.game.model import Card, Game

LOG_RULE = "Keeping a log"


@dataclass(frozen=True)
class Fault:
    line: int
    code: str
    message: str
    rule: str | None = LOG_RULE
    """A heading of the rulebook; None if it has none that fits."""
    provisional: bool = False
    """It was found after an earlier fault, from where the referee could pick the game up."""
    text: str = ""
    """The line as it was typed."""

    def to_json(self) -> dict[str, object]:
        found = {"line": self.line, "code": self.code, "message": self.message, "rule": self.rule}
        return {**found, "text": self.text, **({"provisional": True} if self.provisional else {})}


class Deed(NamedTuple):
    """A step that was taken, or several that were the same."""

    who: str
    verb: str
    what: str
    card: Card | None
    times: int = 1
    guessed: bool = False
    """The log does not say it: the referee put it in to get past a fault."""
    filled_in: bool = False
    """The log leaves it out, as a secret or as the only move."""

    @property
    def object(self) -> str:
        said = self.what + (f" ×{self.times}" if self.times > 1 else "")
        return f"{said} (not in the log)".strip() if self.filled_in else said


@dataclass(frozen=True)
class Turn:
    title: str
    lines: tuple[int, int] | None
    """Its first and last in the log."""
    deeds: tuple[Deed, ...]
    story: tuple[str, ...]
    scores: tuple[int, ...]
    guessed_after: int | None = None
    """If the turn rests on a guess, the line of the first fault that made the referee guess."""

    @property
    def caveat(self) -> str:
        return f"provisional: it rests on a guess at line {self.guessed_after}" if self.guessed_after else ""

    @property
    def by_player(self) -> list[tuple[str, list[Deed]]]:
        return [(who, list(deeds)) for who, deeds in groupby(self.deeds, lambda deed: deed.who)]


@dataclass(frozen=True)
class Standing:
    """How a game stands."""

    scores: Mapping[str, int] = field(default_factory=dict)
    finished: bool = False
    winners: tuple[str, ...] = ()
    how: str = ""
    turns: int = 0
    next: str = ""
    """Who must do what next."""
    position: tuple[str, ...] = ()
    board: Board | None = None
    people: Mapping[str, str] = field(default_factory=dict)
    """Who took each seat, where seats have names of their own."""
    lost: bool = False
    """All have lost together, which is no draw."""

    def name(self, seat: str) -> str:
        """A seat's name with that of the person who took it: `Ann (Peter)`."""
        person = self.people.get(seat, seat)
        return seat if fold(person) == fold(seat) else f"{person} ({seat})"

    @property
    def tally(self) -> str:
        return ", ".join(f"{self.name(seat)} {score}" for seat, score in self.scores.items())

    @property
    def result(self) -> str:
        if not self.finished:
            return "The game is not finished."
        how = f" by {self.how}" if self.how else ""
        if not self.winners:
            return f"The game is {'lost' if self.lost else 'drawn'}{how}."
        winners = " and ".join(map(self.name, self.winners))
        return f"{winners} {'wins' if len(self.winners) == 1 else 'win'}{how}."


@dataclass(frozen=True)
class Slip:
    """A decision that perfect play would not have made."""

    line: int
    player: str
    count: int
    did: str
    better: str
    chance: float
    """Of winning after it, if both play perfectly from then on."""
    best_chance: float

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance

    def __str__(self) -> str:
        return (
            f"{self.player} chose to {self.did} at a count of {self.count}, which cost "
            f"{100 * self.cost:.1f} points: {self.chance:.1%} to win, against {self.best_chance:.1%} "
            f"for “{self.better}”."
        )


@dataclass(frozen=True)
class Coaching:
    decisions: int = 0
    slips: tuple[Slip, ...] = ()
    """The costliest first."""
    note: str = ""
    """Why some or all of the game is not coached."""

    @property
    def worst(self) -> tuple[Slip, ...]:
        return self.slips[:5]

    @property
    def summary(self) -> str:
        differ = f"{len(self.slips)} of {plural(self.decisions, 'decision')} fell short of perfect play. "
        return (differ * bool(self.decisions or not self.note) + self.note).strip()

    def to_json(self) -> dict[str, object]:
        slips = [{**asdict(slip), "cost": slip.cost} for slip in self.slips]
        return {"decisions": self.decisions, "slips": slips, "note": self.note or None}


@dataclass(frozen=True)
class Verdict:
    log: str
    """The file as it was named; for a worked example, with its line."""
    file: str = ""
    game: Game | None = None
    standing: Standing = field(default_factory=Standing)
    """At the end of the log, or before the first step that cannot be right."""
    cut_at: int | None = None
    """The line of that step, or of the one from which the log could not be checked."""
    faults: tuple[Fault, ...] = ()
    problems: tuple[Problem, ...] = ()
    """Warnings, and what made the log unreadable."""
    people: Mapping[str, str] = field(default_factory=dict)
    """Who took each seat, where seats have names of their own."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """The header's `date`, `place` and `note`."""
    turns: tuple[Turn, ...] = ()
    score_name: str = "score"
    turn_name: str = "turn"
    coaching: Coaching | None = None

    @property
    def verdict(self) -> Literal["legal", "illegal", "unreadable"]:
        if any(problem.severity == "error" for problem in self.problems):
            return "unreadable"
        return "illegal" if self.faults else "legal"

    @property
    def status(self) -> int:
        """The command's exit status."""
        return ("legal", "illegal", "unreadable").index(self.verdict)

    @property
    def summary(self) -> str:
        if self.game is None:
            return "The log cannot be read."
        cut = self.cut_at and not self.standing.finished
        if cut and not self.faults:
            return f"It is checked only as far as line {self.cut_at}."
        return f"The game is certain only up to line {self.cut_at}." if cut else self.standing.result

    @property
    def score_title(self) -> str:
        return self.score_name[:1].upper() + self.score_name[1:]

    @property
    def progress(self) -> dict[str, list[int]]:
        """Each player's score at the start and after every turn."""
        names = map(self.standing.name, self.standing.scores)
        return {name: [turn.scores[seat] for turn in self.turns] for seat, name in enumerate(names)}

    @property
    def certain_turns(self) -> int:
        """How many of the `turns` rest on no guess."""
        return sum(not turn.guessed_after for turn in self.turns)

    @property
    def telling(self) -> Iterator[Turn | Fault]:
        """The turns in which something happened, with the faults in their places."""
        faults = list(self.faults)
        for turn in self.turns:
            while faults and turn.lines and faults[0].line < turn.lines[0]:
                yield faults.pop(0)
            if turn.deeds or turn.story:
                yield turn
        yield from faults

    def slips_in(self, turn: Turn) -> list[Slip]:
        """Those of the game's costliest decisions that were made in this turn."""
        first, last = turn.lines or (1, 0)
        return [slip for slip in self.coaching.worst if first <= slip.line <= last] if self.coaching else []

    def unsure(self, turn: Turn) -> bool:
        """Whether a turn is told as the referee picked it up after a fault."""
        return bool(turn.guessed_after)

    def to_json(self) -> dict[str, object]:
        return {
            "log": self.log,
            "verdict": self.verdict,
            "finished": self.standing.finished,
            "winners": list(self.standing.winners),
            "scores": dict(self.standing.scores),
            "faults": [fault.to_json() for fault in self.faults],
            "game": self.game.name if self.game else None,
            "people": dict(self.people),
            "how": self.standing.how or None,
            "turns": self.standing.turns,
            "next": self.standing.next or None,
            "position": list(self.standing.position),
            "warnings": [p.to_json() for p in self.problems if p.severity == "warning"],
            "errors": [p.to_json() for p in self.problems if p.severity == "error"],
            **self.notes,
            **({"coach": self.coaching.to_json()} if self.coaching else {}),
        }
