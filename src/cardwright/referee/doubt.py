"""What a fault leaves in doubt, so that it is not held against the lines after it.

Three things can be in doubt, and each is in one named state: the game's `Course`, each player's `Score`,
and the `TurnState` of the turn that is being played. The judge says what happened, and asks what follows.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from cardwright.game.model import Card

_LINES_TO_FIND_THE_WAY = 3


class Course(Enum):
    """Whether the referee's game is the one that was played."""

    FOLLOWED = auto()
    ADJUSTED = auto()
    """A score was taken on trust, or the log went on after the end. The real game may end elsewhere."""
    OTHER_RULES = auto()
    """A fault in the header leaves it open by which rules the game was played."""


class Score(Enum):
    """Whether the referee knows a player's score."""

    KNOWN = auto()
    OPEN = auto()
    """A fault may have changed it, so the next claim is taken on trust."""


class TurnState(Enum):
    WHOLE = auto()
    REPAIRED = auto()
    """The referee guessed at a step in it, so a claim made during it settles nothing."""
    UNENDED = auto()
    """A claim took it to be over. That fault has said what is missing, so no step is blamed again."""


@dataclass
class _Tally:
    """One player's score, and by how much the claims about it were off."""

    state: Score
    reported: set[int] = field(default_factory=set)
    excused: set[int] = field(default_factory=set)


class Doubt:
    def __init__(self, seats: int, rules_known: bool) -> None:
        self._course = Course.FOLLOWED if rules_known else Course.OTHER_RULES
        self._tallies = [_Tally(Score.KNOWN if rules_known else Score.OPEN) for _ in range(seats)]
        self._turn = 0, TurnState.WHOLE
        """The last turn that a fault touched."""
        self._faulty_line = self._respelt_line = 0
        self._lines_since_lost: set[int] | None = None
        self._repaired: set[int | None] = set()
        self._misplaced: set[tuple[Card, int | None]] = set()

    # What follows

    @property
    def end_is_sure(self) -> bool:
        """Whether the real game ends where the referee's does."""
        return self._course is Course.FOLLOWED and all(tally.state is Score.KNOWN for tally in self._tallies)

    @property
    def has_guessed(self) -> bool:
        return bool(self._misplaced or self._repaired)

    @property
    def is_lost(self) -> bool:
        """Whether the referee found no good way past the last fault, and has not followed much since."""
        return self._lines_since_lost is not None

    def state_of(self, turn: int) -> TurnState:
        number, state = self._turn
        return state if number == turn else TurnState.WHOLE

    def has_fault(self, line: int) -> bool:
        """Whether this line has been blamed already."""
        return line == self._faulty_line

    def was_respelt(self, line: int) -> bool:
        """Whether a word of this line was read as another, which may have ended the turn too soon."""
        return line == self._respelt_line

    def lost_track_of(self, seat: int | None) -> bool:
        """Whether a step of this player's was guessed at, so that they may hold other cards than it seems."""
        return seat in self._repaired

    def is_misplaced(self, card: Card | None, seat: int | None) -> bool:
        """Whether a player's card, or with None anyone's, may lie elsewhere, since a faulty step named it."""
        return (card, seat) in self._misplaced

    def was_reported(self, seat: int, off: int) -> bool:
        """Whether an earlier claim about this player was wrong by the same amount."""
        return off in self._tallies[seat].reported

    def excuses(self, seat: int, off: int) -> bool:
        """Whether a claim that differs from the referee's score by this much may yet be right."""
        tally = self._tallies[seat]
        return tally.state is Score.OPEN or off in tally.excused

    # What happened

    def line_unread(self, line: int) -> None:
        self._faulty_line = line

    def way_lost(self, line: int) -> None:
        self._lines_since_lost = {line}

    def step_taken(self, line: int) -> None:
        if (lines := self._lines_since_lost) is not None and line > max(lines):
            self._lines_since_lost = lines | {line} if len(lines) < _LINES_TO_FIND_THE_WAY else None

    def step_respelt(self, line: int) -> None:
        self._respelt_line = line

    def step_repaired(self, line: int, seats: Iterable[int], turn: int | None) -> None:
        """The referee guessed its way past a step. `turn` is None if the step was no part of one."""
        self._faulty_line = line
        for seat in seats:
            self._tallies[seat].state = Score.OPEN
        if turn is None:
            if self._turn[1] is TurnState.REPAIRED:
                self._turn = 0, TurnState.WHOLE
        elif self.state_of(turn) is TurnState.WHOLE:
            self._turn = turn, TurnState.REPAIRED

    def hands_guessed(self, seats: Iterable[int | None]) -> None:
        self._repaired.update(seats)

    def card_misplaced(self, card: Card | None, seats: Iterable[int | None]) -> None:
        self._misplaced.update((card, seat) for seat in (*seats, None) if card)

    def turn_unended(self, turn: int) -> None:
        self._turn = turn, TurnState.UNENDED

    def went_past_end(self, *, with_steps: bool) -> None:
        self._adjust()
        for tally in self._tallies if with_steps else ():
            tally.state = Score.OPEN

    def score_reported(self, seat: int, off: int) -> None:
        self._tallies[seat].reported.add(off)

    def score_trusted(self, seat: int, off: int, *, may_recur: bool) -> None:
        """The difference `may_recur` where the rules work a score out anew from the cards."""
        # The claim may be wrong itself, in which case a later one takes the difference back.
        self._tallies[seat].excused |= {-off, off} if may_recur else {-off}
        self._adjust()

    def score_claimed(self, seat: int, turn: int) -> None:
        """A claim settles a score, unless its turn is faulty or the unknown rules have shown to matter."""
        rules_differ = self._course is Course.OTHER_RULES and any(tally.excused for tally in self._tallies)
        if self.state_of(turn) is TurnState.WHOLE and not rules_differ:
            self._tallies[seat].state = Score.KNOWN

    def _adjust(self) -> None:
        if self._course is Course.FOLLOWED:
            self._course = Course.ADJUSTED
