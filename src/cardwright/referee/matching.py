"""Which answers to a request a log's step can mean."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from cardwright.core.words import fold
from cardwright.engine.chance import Show
from cardwright.engine.choices import Blind
from cardwright.engine.picks import Pick, Twin, card_of
from cardwright.engine.requests import TABLE, UNSEEN, Draw, Move, Request
from cardwright.engine.rules import Objection, Rules, Verb
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Card
from cardwright.referee.phrases import Kind, Unknown, Which
from cardwright.referee.reader import Step

_COUNTS = ("one", "two", "three", "four", "five", "six")
_ONESELF = ("me", "myself", "self", "himself", "herself", "themselves", "my")


def verbs_of(request: Request) -> list[str]:
    if request.verb:
        return [request.verb]
    verbs = [part.verb for part in request.parts()] + [move.verb for move in request.moves]
    return list(dict.fromkeys(filter(None, verbs)))


def verb_of(table: Rules, word: str) -> Verb | None:
    return next((verb for verb in table.verbs if verb.word == word), None)


def banking_verb(table: Rules) -> Verb | None:
    """The verb that ends a turn and collects what it built up, if the game has one."""
    return next((verb for verb in table.verbs if verb.banks), None)


def says(step: Step, value: Any) -> bool:
    """Whether a step's argument is this one."""
    if value is step.value:
        return value is not None
    if value is True:
        return bool(step.verb) and (step.value is None or (step.verb, step.value) == ("draw", 1))
    if isinstance(step.value, Unknown):
        return not step.value.doubt and fold(step.value.text) == fold(str(value))
    if (isinstance(value, str) and step.value is not None) or (type(value), type(step.value)) == (int, Card):
        # A word or number that the rules offer may also be the name of a card or of a type.
        return fold(str(getattr(step.value, "name", step.value))) == fold(str(value))
    return value is not None and bool(step.value == value)


def readings(table: Rules, request: Request, step: Step) -> list[Any]:
    """The answers to `request` that `step` can mean, and that some deal allows."""
    step = undivided(table, request, step) if step.whole else step
    if isinstance(request, Show):
        # Whoever turns a card up may write it, with either verb. But whose hand it came from can matter.
        from_a_hand = request.verb == "show" and request.seat != TABLE
        writers = None, TABLE, request.seat, None if from_a_hand else table.player
        if step.verb not in ("", "draw", "show") or step.seat not in writers:
            return []
        step = step._replace(seat=None, verb="", times=1)
    if step.seat not in (request.seat, None) or (request.optional and not (step.verb or step.target)):
        return []
    if step.excused:
        picks = [part for part in request.parts() if isinstance(part, Pick) and part.verb == step.verb]
        return [step.excused if request.verb else Move(step.verb, step.excused)] if picks else []
    if (
        step.times != 1
        and not isinstance(request, Draw)
        and not (step.times > 1 and (step.verb or step.target))
    ):
        return []
    if request.verb and step.verb not in ("", request.verb):
        return []
    if not isinstance(table, ZoneRules):
        return _plain_readings(request, step)
    unseen = [answer for answer in request.unwritten() if request.move(answer).verb == step.verb]
    if step.value is UNSEEN or (step.value is None and unseen and table.hindsight):
        return unseen
    found = _plain_readings(request, step) or _other_readings(table, request, step)
    if not found and step.verb and step.value is None:
        # `take` needs no card or word where only one is possible.
        found = [o for o in request.options if o is not None and request.move(o).verb == step.verb]
        found = found if len(found) == 1 else []
    return [answer for answer in found if request.accepts(answer)]


def _other_readings(table: ZoneRules, request: Request, step: Step) -> list[Any]:
    picks = [part for part in request.parts() if isinstance(part, Pick)]
    twin = _as_twin(table, request.seat, step.value) if isinstance(step.value, Which) else None
    # `flip 2S` is not about the second of some face-down cards.
    blind = {part.verb for part in request.parts() if isinstance(part, Blind)}
    found = []
    for option in dict.fromkeys(request.options):
        if option is None or step.verb not in ("", (move := request.move(option)).verb):
            continue
        if move.verb in blind and type(move.value) is int:
            continue
        own = (pick for pick in picks if pick.verb == move.verb and move.value in pick.values)
        if _may_mean(table, request.seat, step, move.value) and (
            twin is None or all(pick.is_meant(move.value, twin) for pick in own)
        ):
            found.append(option)
    return found


def _as_twin(table: Rules, seat: int, written: Which) -> Twin:
    owner = table.players[seat] if fold(written.owner or "") in _ONESELF else written.owner
    return Twin(written.card, owner or "", written.ordinal or 0, written.zone)


def _plain_readings(request: Request, step: Step) -> list[Any]:
    if not request.verb:
        return [move for move in request.moves if step.verb in ("", move.verb) and says(step, move.value)]
    if isinstance(step.value, Card) and step.value in request.options:
        return [step.value]
    if isinstance(request, Draw) and isinstance(step.value, Kind):
        return [answer] if (answer := request.of_type(step.value.name)) else []
    return [option for option in dict.fromkeys(request.options) if option is not None and says(step, option)]


def _may_mean(table: ZoneRules, seat: int, step: Step, option: Any) -> bool:
    """Whether a step names an option in other words: as one of several copies, or by a shared spelling."""
    written, card = step.value, card_of(option)
    if isinstance(option, str | int) and isinstance(written, Unknown | Card):
        # `kings` are a rank, and so are `7s` unless a card is asked for.
        said = [written.text] if isinstance(written, Unknown) else [written.id, written.name]
        if {fold(f"{option}s"), fold(f"{option}es")} & {*map(fold, said)}:
            return True
    if isinstance(written, Unknown):
        return fold(written.text) in _ONESELF and option == table.players[seat]
    if isinstance(written, Which):
        return card is written.card
    if card is None or not isinstance(written, Card):
        return isinstance(written, Card) and str(option) in table.spellings(written)
    return card is written or spelt_alike(table, card, written)


def face_down(step: Step) -> Step:
    """`play 2 cards` as two cards that the log does not name."""
    written = step.value.text.casefold() if isinstance(step.value, Unknown) else ""
    found = re.fullmatch(rf"(\d{{1,3}}|a|{'|'.join(_COUNTS)}) cards?( face[ -]down)?", written)
    if not (found and step.verb):
        return step
    times = int(found[1]) if found[1].isdecimal() else 1 if found[1] == "a" else _COUNTS.index(found[1]) + 1
    return step._replace(value=UNSEEN, times=times, whole="")


def spelt_alike(table: Rules, one: Card, other: Card) -> bool:
    return [*table.spellings(one), one.name][0] == [*table.spellings(other), other.name][0]


def undivided(table: Rules, request: Request, step: Step) -> Step:
    """The step with all its words as one argument, if the rules offer them so: `go to market`."""
    whole = step._replace(value=Unknown(step.whole), times=1, mention=None, whole="")
    return whole if readings(table, request, whole) else step


def move_of(table: Rules, request: Request, step: Step) -> Move:
    """What a step tries to do, in the terms in which a request can say why not."""
    value = step.value.text if isinstance(step.value, Unknown) else step.value
    value = _as_twin(table, request.seat, value) if isinstance(value, Which) else value
    if isinstance(value, Card) and isinstance(table, ZoneRules):
        held = [card_of(label) for part in request.parts() if isinstance(part, Pick) for label in part.values]
        value = (
            value if value in held else next((c for c in held if c and spelt_alike(table, c, value)), value)
        )
    picks = [part.verb for part in request.parts() if isinstance(part, Pick)]
    verbs = picks if isinstance(value, Card) and picks else verbs_of(request)
    return Move(step.verb or (verbs[0] if len(verbs) == 1 else ""), True if value is None else value)


def mentionable(table: Rules, request: Request, answer: Any) -> Sequence[Card | int]:
    return table.mentions(request.seat, request.move(answer).verb)


def objection_to(table: Rules, step: Step) -> Objection | None:
    value = step.value.text if isinstance(step.value, Unknown) else step.value
    if step.seat is None or not step.verb:
        return None
    return table.objection(step.seat, Move(step.verb, True if value is None else value))
