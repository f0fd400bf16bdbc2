"""A match written as a log."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from cardwright.engine.match import Event, Match, Played, is_move
from cardwright.engine.requests import TABLE, Move
from cardwright.engine.rules import Rules, Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.referee.header import write_header
from cardwright.referee.language import vocabulary_of
from cardwright.referee.matching import verb_of
from cardwright.referee.vocabulary import Vocabulary, quoted

_STEPS_A_LINE = 50
_FULL_LINE = 80


def write_steps(
    table: Rules, events: Iterable[Event], vocabulary: Vocabulary, secrets: bool = True
) -> Iterator[str]:
    """A log's lines for these events. They hold no card that is dealt, nor what the rules decide alone."""
    for seat, own in groupby((event for event in events if _is_written(event, secrets)), lambda e: e.seat):
        name, steps = "table" if seat == TABLE else quoted(table.players[seat]), list[str]()
        for event in own:
            step = vocabulary.write(Move(event.verb, event.value))
            if steps and (joined := _aimed(steps[-1], step, vocabulary)):
                steps[-1] = joined
            else:
                steps.append(step)
        for start in range(0, len(steps), _STEPS_A_LINE):
            yield f"{name}: {', '.join(steps[start : start + _STEPS_A_LINE])}"


def add_line(lines: list[str], line: str, vocabulary: Vocabulary, joins: bool) -> None:
    """Add a line of steps; with `joins`, to the last line if that is the same player's and has room."""
    name, _, steps = line.partition(": ")
    if not (joins and lines and lines[-1].startswith(f"{name}: ")) or '"' in name:
        lines.append(line)
        return
    last = lines[-1].removeprefix(f"{name}: ").rpartition(", ")[2]
    if joined := _aimed(last, steps, vocabulary):
        lines[-1] = lines[-1].removesuffix(last) + joined
    elif len(lines[-1]) < _FULL_LINE:
        lines[-1] += f", {steps}"
    else:
        lines.append(line)


def _aimed(step: str, target: str, vocabulary: Vocabulary) -> str:
    """`play Sentry` and `target Bo` as one step; empty if they are no such pair, or would not read back."""
    if not target.startswith("target ") or " on " in step or {*step, *target} & {'"', ","}:
        return ""
    joined = f"{step} on{target.removeprefix('target')}"
    return joined if [phrase.target for phrase in vocabulary.read(joined)] == [False, True] else ""


def _is_written(event: Event, secrets: bool) -> bool:
    request = event.request
    if request.hides(Move(event.verb, event.value)) and (request.chance or not secrets):
        return False
    return not (event.seat == TABLE and request.forced)


def write_result(table: Rules) -> Iterator[str]:
    names = [quoted(name) for name in table.players]
    yield "score: " + ", ".join(f"{name} {score}" for name, score in zip(names, table.scores, strict=True))
    if ending := table.ending:
        winners = ", ".join(names[seat] for seat in ending.winners) or ("nobody" if ending.lost else "draw")
        yield "winner: " + ("all" if len(ending.winners) == len(names) > 1 else winners)


def write_log(ruleset: Ruleset, match: Match, terms: Terms | None = None, secrets: bool = True) -> str:
    """The whole log of a match that was played from its start. `terms` name the players' own decks."""
    table = match.table
    terms = terms or Terms(table.game, table.players, table.settings, table.variants)
    return "\n".join([*write_header(ruleset, terms), "", *write_turns(ruleset, match, secrets), ""])


def write_turns(ruleset: Ruleset, match: Match, secrets: bool = True) -> list[str]:
    """All of a log's lines after its header."""
    table, vocabulary, lines = match.table, vocabulary_of(ruleset), list[str]()
    for played in match.history:
        lines += [f"round {played.number}"] if table.in_rounds and played.number else []
        events = list(played.events)
        if ruleset.has_zones and did_nothing(table, played):
            before = _events_before_choosing(played)
            lines += write_steps(table, events[:before], vocabulary, secrets)
            lines.append(f"{quoted(table.players[played.seat])}: pass")
            del events[:before]
        lines += write_steps(table, events, vocabulary, secrets)
    return [*lines, *(write_result(table) if table.ending else ())]


def _events_before_choosing(played: Played) -> int:
    """How much happened in a turn before its player was asked anything, such as the table's draws."""
    asked = takewhile(lambda entry: entry[0].seat != played.seat or entry[0].chance, played.answers)
    return sum(is_move(request, answer) for request, answer in asked)


def did_nothing(table: Rules, played: Played) -> bool:
    """Whether a player let their whole turn go by, which a log says so that it is not taken for the next."""
    own = [answer for request, answer in played.answers if request.seat == played.seat and not request.chance]
    is_turn = played.number and played.scores is not None and not table.in_rounds
    return bool(is_turn and own and all(answer is None for answer in own) and not verb_of(table, "pass"))
