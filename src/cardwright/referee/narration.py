"""A match told for people."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from cardwright.engine.match import Match, Played, is_move
from cardwright.engine.picks import card_of
from cardwright.engine.requests import Move
from cardwright.engine.rules import Board, Rules
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Card
from cardwright.referee.asking import who
from cardwright.referee.verdict import Deed, Standing, Turn
from cardwright.referee.vocabulary import Vocabulary

_Point = tuple[int, int]
"""A turn's number, and how many answers had been given in it."""


@dataclass
class Sources:
    """Which parts of a match come from which lines of its log, and which from the referee's guesses."""

    lines: dict[int, tuple[int, int]] = field(default_factory=dict)
    """Each turn's first and last."""
    guesses: list[tuple[_Point, _Point]] = field(default_factory=list)
    """From where to where a guess gave the answers."""
    written: set[_Point] | None = None
    """The answers that the log gives, in a game where it may leave whole turns out."""
    first_doubt: tuple[int, int] | None = None
    """The first turn that rests on a guess, and the line that made the guess necessary."""

    def note_line(self, turn: int, line: int) -> None:
        self.lines[turn] = self.lines.get(turn, (line,))[0], line

    def doubt_from(self, turn: int, line: int) -> None:
        known_turn, known_line = self.first_doubt or (turn, line)
        self.first_doubt = min(turn, known_turn), min(line, known_line)

    def guessed_after(self, turn: int) -> int | None:
        return self.first_doubt[1] if self.first_doubt and turn >= self.first_doubt[0] else None

    def is_filled_in(self, turn: int, answer: int) -> bool:
        return self.written is not None and (turn, answer) not in self.written

    def is_guess(self, turn: int, answer: int) -> bool:
        return any(start <= (turn, answer) < end for start, end in self.guesses)


def standing_of(match: Match, waiting: str, people: Mapping[str, str], vocabulary: Vocabulary) -> Standing:
    match.check()
    table, ending = match.table, match.table.ending
    zones: Iterable[str] = ()
    if isinstance(table, ZoneRules):
        # These are slow to load, and only games with zones need them.
        from cardwright.engine.views import view_of
        from cardwright.referee.position import open_lines

        zones = open_lines(view_of(match, None, since=table.turns), vocabulary)
    return Standing(
        scores=dict(zip(table.players, table.scores, strict=True)),
        finished=ending is not None,
        winners=tuple(table.players[seat] for seat in ending.winners) if ending else (),
        how=ending.how if ending else "",
        turns=table.turns - (not ending and table.turns > 0 and not any(match.played.events)),
        next=waiting,
        people=people,
        lost=bool(ending and ending.lost),
        position=(*table.show_position(), *zones),
        board=(board := table.show_board()) and Board(dict(board.cards), board.here),
    )


def turns_of(match: Match, sources: Sources, vocabulary: Vocabulary) -> tuple[Turn, ...]:
    turns = (_turn(match.table, played, sources, vocabulary) for played in match.history)
    return tuple(turn for index, turn in enumerate(turns) if turn.deeds or turn.story or not index)


def _turn(table: Rules, played: Played, sources: Sources, vocabulary: Vocabulary) -> Turn:
    deeds = tuple(_deeds(table, played, sources, vocabulary))
    return Turn(
        title=_title(table, played),
        lines=sources.lines.get(played.number),
        deeds=deeds,
        # The rules would tell a guessed card or die as if it had been seen.
        story=() if any(deed.guessed for deed in deeds) else tuple(played.story or ()),
        scores=tuple(played.scores or table.scores),
        guessed_after=sources.guessed_after(played.number),
    )


def _title(table: Rules, played: Played) -> str:
    if not played.number:
        return "Setting up"
    return f"Round {played.number}" if table.in_rounds else f"Turn {played.number}"


def _deeds(table: Rules, played: Played, sources: Sources, vocabulary: Vocabulary) -> Iterator[Deed]:
    for (seat, verb, what, card, guessed, filled_in), same in groupby(_done(played, sources, vocabulary)):
        yield Deed(who(table, seat), verb, what, card, len(list(same)), guessed, filled_in)


def _done(
    played: Played, sources: Sources, vocabulary: Vocabulary
) -> Iterator[tuple[int, str, str, Card | None, bool, bool]]:
    for place, (request, answer) in enumerate(played.answers):
        if not is_move(request, answer) or (request.secret and request.chance):
            continue
        verb, value = move = request.move(answer)
        guessed = bool(sources.guesses) and sources.is_guess(played.number, place) and not request.forced
        filled_in = not guessed and sources.is_filled_in(played.number, place)
        if filled_in and request.hides(move):
            value = None  # A secret that the log does not give is only one that fits.
        yield request.seat, verb, vocabulary.name(value), card_of(value), guessed, filled_in


def skipped_turns(match: Match, sources: Sources, vocabulary: Vocabulary) -> Iterator[tuple[int, str]]:
    """Each turn that has no line, though its moves have verbs that the log writes elsewhere."""
    if sources.written is None or match.table.in_rounds:
        return
    history = match.history
    given = (history[turn].answers[at] for turn, at in sources.written if at < _answers_in(history, turn))
    verbs = {request.move(answer).verb for request, answer in given if is_move(request, answer)}
    line = 0
    for played in reversed(history[1:]):
        if lines := sources.lines.get(played.number):
            line = lines[0]
        elif line and not sources.guessed_after(played.number):
            own = (e for e in played.events if e.seat == played.seat and e.verb in verbs and e.request.forced)
            if moves := ", ".join(vocabulary.write(Move(event.verb, event.value)) for event in own):
                name = match.table.players[played.seat]
                yield line, f"a turn of {name}'s is missing before this line. It was taken to be `{moves}`."


def _answers_in(history: Sequence[Played], turn: int) -> int:
    return len(history[turn].answers) if turn < len(history) else 0


def draw_board(board: Board) -> Iterator[str]:
    """The map in plain text, north up, with the place of play in brackets."""
    cells = {spot: f"[{card}]" if spot == board.here else f" {card} " for spot, card in board.cards.items()}
    columns = sorted({x for x, _ in cells})
    widths = {column: max(len(text) for (x, _), text in cells.items() if x == column) for column in columns}
    for y in sorted({y for _, y in cells}):
        yield " ".join(cells.get((x, y), "·").center(widths[x]) for x in columns).rstrip()
