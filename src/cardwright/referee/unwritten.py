"""Making the choices that a log may leave out: the secret, the forced, and those that were declined."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cardwright.engine.requests import TABLE, Request
from cardwright.referee.cursor import Cursor
from cardwright.referee.matching import banking_verb
from cardwright.referee.phrases import Unknown
from cardwright.referee.reader import Claim, Step

MOST_UNWRITTEN = 2000
_MOST_SILENT_TURNS = 15
"""How many turns in a row of each player's a log may leave out, where nobody had a choice."""


def settle(cursor: Cursor, step: Step | None, at_claim: bool = False) -> Request | None:
    """Go on to the request that a step is meant for, or to where a claim or the log's end stands."""
    match, before, cursor.missed = cursor.match, len(cursor.passed), None
    # The turn in which the step must be taken, once that is known.
    only_turn = cursor.step_turn if step and step.target and cursor.has_zones else None
    last_turn = match.table.turns + _MOST_SILENT_TURNS * len(match.table.players)
    while (request := next_request(cursor, step)) is not None:
        table = match.table
        if step and only_turn not in (None, table.turns):
            return _give_up(cursor, step)
        unwritten = secret_answers(cursor, request)
        if not (request.optional or request.forced or unwritten):
            return request
        if step and cursor.readings(request, step) and not (unwritten and _stands_bare(cursor, step)):
            # The step may be meant for a later choice of the same turn.
            if not (cursor.has_zones and request.optional and cursor.guess(2)):
                return request
            # A new line may also be meant for the player's next turn, if they have acted in this one.
            if not (table.turns == cursor.step_turn and cursor.last and cursor.last.line != step.line):
                only_turn = table.turns
        elif step:
            cursor.note_refusal(request, step)
        coming = _coming(cursor, request) if at_claim and request.optional else step
        waits = request is cursor.held or (cursor.open_ended and not cursor.todo)
        waits = waits or bool(not step and unwritten and _is_still_to_come(cursor, request))
        if not step and waits and not request.forced:
            return request
        if cursor.has_zones and table.turns > last_turn:
            return _give_up(cursor, step)
        if len(cursor.passed) - before > MOST_UNWRITTEN:
            if not any(passed.optional for passed in cursor.passed):
                raise match.endless(len(match.played.answers) > MOST_UNWRITTEN // 2)
            # Everyone may decline for ever, so the log is waiting for the first who did not.
            cursor.rewind()
            return match.request
        if cursor.has_zones and request.optional and table.turns != cursor.step_turn:
            if step is None:
                # A turn that has not begun is not passed over: the log stops there.
                if len(request.options) > 1 and (request.seat == table.player or table.in_rounds):
                    return request
            elif leaves_its_line(cursor, step):
                return _give_up(cursor, step)
            elif step.seat == table.player and not table.in_rounds:
                only_turn = table.turns
        cursor.passed.append(request)
        match.answer(silent_answer(cursor, request, unwritten, coming))
    return None


def next_request(cursor: Cursor, step: Step | None) -> Request | None:
    """The first request after what chance does in secret."""
    match = cursor.match
    while (request := cursor.request_for(step)) and request.secret:
        if not (request.chance or request.seat == TABLE):
            break
        is_at_mark = match.mark() == cursor.mark
        match.answer(cursor.dealer(match) if cursor.dealer else request.unwritten()[0])
        if is_at_mark:
            cursor.mark = match.mark()
    return request


def secret_answers(cursor: Cursor, request: Request) -> Sequence[Any]:
    """Where cardwright deals, a log has every choice."""
    return () if cursor.dealer else request.unwritten()


def silent_answer(cursor: Cursor, request: Request, unwritten: Sequence[Any], coming: Step | None) -> Any:
    # A log that writes some of a player's face-down cards has written them all.
    if unwritten and request.optional and getattr(request, "chosen", ()) and cursor.passed == [request]:
        return None
    if unwritten:
        ways = [*unwritten, *[None] * request.optional]
        return ways[cursor.guess(len(ways)) if len(ways) > 1 else 0]
    banks = cursor.stops_implied and (verb := banking_verb(cursor.match.table)) and request.verb == verb.word
    stopped = banks and not (coming and coming.seat in (request.seat, None))
    return request.options[-1] if stopped else request.options[0]


def leaves_its_line(cursor: Cursor, step: Step) -> bool:
    """Whether another player's turn would pass in silence between two steps of one line."""
    return cursor.goes_on_with(step) and cursor.match.table.player != step.seat


def _stands_bare(cursor: Cursor, step: Step) -> bool:
    """A card alone on its line, with no verb, is what the table saw, and not a secret step."""
    beside = (cursor.last, cursor.todo[-1] if cursor.todo else None)
    own = (item for item in beside if item and getattr(item, "seat", step.seat) == step.seat)
    return not step.verb and not any(item.line == step.line for item in own)


def _give_up(cursor: Cursor, step: Step | None) -> Request | None:
    """A step that its player's turn has no room for is not saved for their next."""
    missed = [request for request in cursor.passed if step and request.optional and request.seat == step.seat]
    cursor.rewind()
    cursor.missed = missed
    return cursor.match.request


def _is_still_to_come(cursor: Cursor, request: Request) -> bool:
    """Whether the log writes a secret choice after the claims that stand here."""
    step = next((item for item in reversed(cursor.todo) if isinstance(item, Step)), None)
    asked = request.batch.waiting.values() if request.batch else [request]
    return bool(step and step.verb and any(cursor.readings(other, step) for other in asked))


def _coming(cursor: Cursor, request: Request) -> Step | None:
    """The step after a claim about scores, which may yet take the optional choice that is open."""
    if request is cursor.held:
        return None
    for item in reversed(cursor.todo):
        if isinstance(item, Claim) and item.kind != "score":
            return None
        if isinstance(item, Step) and not cursor.changes_nothing(item):
            # A misspelt step may be this very choice.
            ways = map(item.read_as, range(len(item.others) + 1))
            if isinstance(item.value, Unknown) or any(cursor.readings(request, way) for way in ways):
                cursor.held = request
            return item
    if cursor.open_ended:
        cursor.held = request
    return None
