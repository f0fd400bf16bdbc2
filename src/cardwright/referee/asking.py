"""Words for what the rules ask."""

from __future__ import annotations

from collections.abc import Sequence

from cardwright.core.words import either
from cardwright.engine.chance import Show
from cardwright.engine.picks import Pick, card_of
from cardwright.engine.requests import TABLE, Draw, Request
from cardwright.engine.rules import Rules
from cardwright.referee.follower import Follower
from cardwright.referee.matching import banking_verb, verbs_of
from cardwright.referee.vocabulary import Vocabulary

IMPLIED_HINT = "Add `stop`, or put `stops: implied` in the header if every turn that just ends was stopped."


def who(table: Rules, seat: int) -> str:
    return "the table" if seat == TABLE else table.players[seat]


def allowed(request: Request, vocabulary: Vocabulary, discreet: bool, most: int = 14) -> str:
    """What may be written, such as `place north or east`. If `discreet`, it names no card."""
    parts = []
    for verb in verbs_of(request):
        values = [move.value for move in request.moves if move.verb == verb]
        if isinstance(request, Pick):
            values.sort(key=lambda value: (card.deck, card.number) if (card := card_of(value)) else ("", 0))
        names = [vocabulary.name(value) for value in values]
        if not names:
            continue
        hidden = any(
            isinstance(part, Pick) and part.verb == verb and part.is_unsure for part in request.parts()
        )
        if (
            isinstance(request, Draw | Show)
            or hidden
            or ((discreet or len(names) > most) and card_of(values[0]))
        ):
            parts.append(f"{verb} a card")
        elif len(names) > most:
            parts.append(f"{verb} ({names[0]} up to {names[-1]})")
        else:
            parts.append(f"{verb} {either(names, most=most)}".strip())
    return ", or ".join(parts)


def waiting(table: Rules, requests: Sequence[Request], vocabulary: Vocabulary, discreet: bool = False) -> str:
    """Who must do what, after the optional choices that come first."""
    sentence, last = "", None
    for request in (request for request in requests if request.moves or not request.optional):
        name = "" if request.seat == last else who(table, request.seat) + " "
        joint = "" if last is None else " or " if request.optional and not name else ", or else "
        modal = "" if joint == " or " else "may " if request.optional else "must "
        sentence += f"{joint}{name}{modal}{allowed(request, vocabulary, discreet)}"
        last = request.seat
    return sentence.replace("the table", "The table", sentence.startswith("the table")) + "." * bool(sentence)


def open_requests(follower: Follower) -> list[Request]:
    """What the log could have said since its last step."""
    if missed := [request for request in follower.missed or () if request.moves]:
        return list({request.verb: request for request in missed}.values())
    request = follower.match.request
    declined = [
        passed for passed in follower.passed if passed.optional and passed.moves and passed is not request
    ][:4]
    if follower.stops_implied and request and declined and declined[0].seat != request.seat:
        declined = [passed for passed in declined if passed.seat == request.seat]
    return [*declined, request] if request else []


def unstopped(follower: Follower) -> Request | None:
    """The `stop` that the log passed over, if the turn is still going on."""
    request = follower.match.request
    banks = None if follower.stops_implied else banking_verb(follower.match.table)
    stops = (passed for passed in follower.passed if banks and passed.verb == banks.word)
    return next((stop for stop in stops if request and stop.seat == request.seat), None)
