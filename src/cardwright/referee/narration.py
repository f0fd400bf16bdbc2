"""A match told for people, and written as a log."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from cardwright.engine.match import Event, Match, Played
from cardwright.engine.requests import TABLE, Move
from cardwright.engine.rules import Board, Rules, Terms
from cardwright.referee.explain import who
from cardwright.referee.header import write_header
from cardwright.referee.ruleset import Ruleset
from cardwright.referee.verdict import Deed, Standing, Turn
from cardwright.referee.vocabulary import Vocabulary, quoted


def standing_of(match: Match, waiting: str) -> Standing:
    match.check()
    table, ending = match.table, match.table.ending
    return Standing(
        scores=dict(zip(table.players, table.scores, strict=True)),
        finished=ending is not None,
        winners=tuple(table.players[seat] for seat in ending.winners) if ending else (),
        how=ending.how if ending else "",
        turns=table.turns - (not ending and table.turns > 0 and not any(match.played.events)),
        next=waiting,
        position=tuple(table.show_position()),
        board=(board := table.show_board()) and Board(dict(board.cards), board.here),
    )


def turns_of(match: Match, lines: Mapping[int, tuple[int, int]], vocabulary: Vocabulary) -> tuple[Turn, ...]:
    table = match.table
    turns = (
        Turn(
            title=_title(table, played),
            lines=lines.get(played.number),
            deeds=tuple(_deeds(table, played, vocabulary)),
            story=tuple(played.story or ()),
            scores=tuple(played.scores or table.scores),
        )
        for played in match.history
    )
    return tuple(turn for index, turn in enumerate(turns) if turn.deeds or turn.story or not index)


def _title(table: Rules, played: Played) -> str:
    if not played.number:
        return "Setting up"
    return f"Round {played.number}" if table.in_rounds else f"Turn {played.number}"


def _deeds(table: Rules, played: Played, vocabulary: Vocabulary) -> Iterator[Deed]:
    seen = (event for event in played.events if not event.request.secret)
    for _, same in groupby(seen, lambda event: (event.seat, event.verb, vocabulary.name(event.value))):
        first, *more = same
        yield Deed(
            who(table, first.seat), first.verb, vocabulary.name(first.value), first.card, 1 + len(more)
        )


def write_steps(table: Rules, events: Iterable[Event], vocabulary: Vocabulary) -> Iterator[str]:
    """A log's lines for these events. It holds no hidden card, and nothing that the rules decide alone."""
    kept = (e for e in events if not e.request.secret and not (e.seat == TABLE and e.request.forced))
    for seat, own in groupby(kept, lambda event: event.seat):
        name = "table" if seat == TABLE else quoted(table.players[seat])
        steps = [vocabulary.write(Move(event.verb, event.value)) for event in own]
        yield from (f"{name}: {', '.join(steps[start : start + 50])}" for start in range(0, len(steps), 50))


def write_result(table: Rules) -> Iterator[str]:
    names = [quoted(name) for name in table.players]
    yield "score: " + ", ".join(f"{name} {score}" for name, score in zip(names, table.scores, strict=True))
    if table.ending:
        yield "winner: " + (", ".join(names[seat] for seat in table.ending.winners) or "draw")


def write_log(ruleset: Ruleset, match: Match) -> str:
    """The whole log of a match that was played from its start."""
    table = match.table
    lines = [*write_header(ruleset, Terms(table.game, table.players, table.settings, table.variants)), ""]
    for played in match.history:
        lines += [f"round {played.number}"] if table.in_rounds and played.number else []
        lines += write_steps(table, played.events, ruleset.vocabulary)
    return "\n".join([*lines, *(write_result(table) if table.ending else ()), ""])


def draw_board(board: Board) -> Iterator[str]:
    """The map in plain text, north up, with the place of play in brackets."""
    cells = {spot: f"[{card}]" if spot == board.here else f" {card} " for spot, card in board.cards.items()}
    columns = sorted({x for x, _ in cells})
    widths = {column: max(len(text) for (x, _), text in cells.items() if x == column) for column in columns}
    for y in sorted({y for _, y in cells}):
        yield " ".join(cells.get((x, y), "·").center(widths[x]) for x in columns).rstrip()
