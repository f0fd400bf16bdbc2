"""Words for what the rules ask, and for why they refuse a step."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardwright.core.problems import plural, quote
from cardwright.core.words import either, plural_of
from cardwright.engine.chance import Show
from cardwright.engine.match import Match
from cardwright.engine.picks import Pick, card_of
from cardwright.engine.requests import TABLE, Draw, Request
from cardwright.engine.rules import Rules
from cardwright.engine.views import has_secrets
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Card
from cardwright.referee.clues import refused
from cardwright.referee.follower import Follower, is_offered, mentionable, objection_to
from cardwright.referee.matching import banking_verb, says, verb_of, verbs_of
from cardwright.referee.reader import Step, steps_of
from cardwright.referee.verdict import LOG_RULE, Fault
from cardwright.referee.vocabulary import ASIDES, Kind, Unknown, Vocabulary

IMPLIED_HINT = "Add `stop`, or put `stops: implied` in the header if every turn that just ends was stopped."
_RECALL = 40
"""How many turns, and answers in each, show what the rules can ask."""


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


def explain(follower: Follower, step: Step, vocabulary: Vocabulary, ended_on: int) -> Fault:
    """The fault in a step that the follower could not take."""
    table, request = follower.match.table, follower.match.request
    written = quote(step.text)
    if request is None:
        message = f"{written} comes after the end: the game was over on line {ended_on}. Nothing may follow."
        return Fault(step.line, "game-over", message, "Winning")
    if (why := getattr(request, "unfinished", "")) and (step.seat, step.verb) != (request.seat, request.verb):
        message = f"the cards that {who(table, request.seat)} chose to {request.verb} make no set: {why}."
        return Fault(ended_on, "not-allowed", message, request.rule)
    if follower.refusal:
        return refused(follower, step, follower.refusal, vocabulary)
    step = follower.counted(request, step)
    # Where cardwright deals, the options would give away the hand of whoever is next.
    discreet = follower.dealer is not None and has_secrets(table)
    then = waiting(table, open_requests(follower), vocabulary, discreet)
    # The request that the step was meant for may be one that had to be passed.
    meant = next((r for r in [request, *follower.passed] if step.verb in verbs_of(r)), request)
    if meant is not request and meant.forced:
        then = waiting(table, [meant], vocabulary, discreet)
    verb = step.verb or _likely_verb(meant, step)
    rule = meant.rule if meant.rule and verb in verbs_of(meant) else vocabulary.verbs[verb].rule
    turn_rule = "A round" if table.in_rounds else "Taking a turn"

    def found(code: str, reason: str, heading: str = "") -> Fault:
        return Fault(step.line, code, f"{written}: {reason} {then}".strip(), heading or rule or turn_rule)

    if len(options := follower.readings(request, step)) > 1:
        moves = either(f"`{vocabulary.write(request.move(option))}`" for option in options)
        return Fault(step.line, "ambiguous", f"{written} could mean {moves}. Write the verb.")
    if options and step.mention is not None:
        true = mentionable(follower.match, request, options[0])
        said = f"{true[0]}, not {step.mention}" if true else f"wrong to name {step.mention}"
        return found("not-allowed", f"here it is {said}.")
    if isinstance(step.value, Unknown) and not is_offered(follower, step):
        if why := _unchoosable(table, step):
            return found("not-allowed", why, meant.rule)
        fitting = (
            text for text in vocabulary.corrections(step.text) if _fits(follower, vocabulary, text, step)
        )
        fault = _unknown(step, next(fitting, None))
        return fault if step.value.doubt else replace(fault, message=f"{fault.message} {then}".strip())
    if verb in ASIDES and not verb_of(table, verb):
        reason = (
            "no shuffle is due." if verb == "shuffle" else "only a player who is made to sit out may pass."
        )
        return found("not-allowed", reason)
    objection = follower.objection or objection_to(follower.match, step._replace(verb=verb))
    if step.seat not in (meant.seat, None):
        name = who(table, step.seat or 0)
        if stop := unstopped(follower):
            message = f"{name} cannot play yet: {who(table, stop.seat)}'s turn has not ended. {IMPLIED_HINT}"
            return Fault(step.line, "missing-stop", f"{written}: {message}", vocabulary.verbs[stop.verb].rule)
        if not objection:
            ended = table.turns != follower.step_turn > 0 and not table.in_rounds
            why = "the last turn has ended, and " if ended else ""
            return found("out-of-turn", f"{why}it is not for {name} to play.", meant.rule or turn_rule)
        return found("out-of-turn", f"{objection.reason}.", objection.rule)
    if not 0 < step.times <= max(table.game.copies, 1):
        return found("bad-count", _counts(table))
    if step.times > 1 and not isinstance(request, Draw) and (follower.asked or not step.verb):
        return found(
            "bad-count", "it cannot be done so many times here." if step.verb else "a count needs its verb."
        )
    if step.value is not None and [move.value for move in meant.moves if move.verb == verb] == [True]:
        return found("not-allowed", f"`{verb}` is written with nothing after it.", LOG_RULE)
    if objection:
        return found("not-allowed", f"{objection.reason}.", objection.rule)
    if verb not in verbs_of(meant):
        return found("not-allowed", f"it is not the time to {verb}.")
    if step.value is None:
        return found("incomplete", f"it does not say what to {verb}.", LOG_RULE)
    if isinstance(meant, Draw) and isinstance(step.value, Kind | Card):
        return _undrawable(meant, step, rule or turn_rule)
    return found("not-allowed", f"{vocabulary.name(step.value)} is not possible here.")


def wrong_in_itself(match: Match, step: Step, vocabulary: Vocabulary) -> Fault | None:
    """The fault in a step that could be right at no point of the game: a word, a count or a die."""
    table, written = match.table, quote(step.text)
    asked = [request for played in match.history[-_RECALL:] for request, _ in played.answers[-_RECALL:]]
    asked = [r for r in [*asked, match.request] if r and step.verb in ("", *verbs_of(r))]
    if isinstance(step.value, Unknown):
        if any(says(step, move.value) for request in asked for move in request.moves):
            return None
        return _unknown(step, next(iter(vocabulary.corrections(step.text)), None))
    counts = any(verb.counts and step.verb in ("", verb.word) for verb in table.verbs)
    if not 0 <= (step.value if counts and type(step.value) is int else step.times) <= table.game.copies:
        return Fault(step.line, "bad-count", f"{written}: {_counts(table)}")
    rolls = [request for request in asked if request.chance and request.pile is None]
    is_roll = rolls and not counts and isinstance(step.value, int | tuple)
    if is_roll and not any(step.value in request.options for request in asked):
        rule = vocabulary.verbs[rolls[0].verb].rule
        return Fault(step.line, "not-allowed", f"{written}: the dice cannot show that.", rule)
    return None


def _unchoosable(table: Rules, step: Step) -> str:
    """Why a player whom a step names is not among the options; empty if it names no player."""
    seat = next((seat for seat, name in enumerate(table.players) if says(step, name)), None)
    if seat is None or not isinstance(table, ZoneRules):
        return ""
    return f"{table.players[seat]} {'is out' if seat in table.out else 'cannot be chosen here'}."


def _counts(table: Rules) -> str:
    return f"a count is from 1 to {table.game.copies}, the cards in the game."


def _unknown(step: Step, meant: str | None) -> Fault:
    if step.value.doubt:
        return Fault(step.line, "ambiguous", f"{quote(step.text)}: {step.value.doubt}")
    reason = f"this game has no such {'name' if step.verb else 'step'}."
    hint = f' Did you mean "{meant}"?' if meant else ""
    return Fault(step.line, "unknown-word", f"{quote(step.text)}: {reason}{hint}")


def _fits(follower: Follower, vocabulary: Vocabulary, text: str, like: Step) -> bool:
    """Whether the rules would take `text` in place of a step, from whoever must act."""
    steps = steps_of(vocabulary, text, like._replace(seat=None))
    requests = [*follower.passed[:8], *open_requests(follower)]
    if any(follower.readings(r, follower.counted(r, step)) for step in steps[:1] for r in requests):
        return True
    # The step may open a turn that the follower has not come to.
    twin = follower.fork([], open_ended=True)
    twin.plans = True
    return isinstance(twin.match.table, ZoneRules) and any(
        twin.take(step._replace(seat=like.seat)) for step in steps[:1]
    )


def _likely_verb(request: Request, step: Step) -> str:
    fitting = (move.verb for move in request.moves if type(move.value) is type(step.value))
    return next(fitting, verbs_of(request)[0])


def _undrawable(draw: Draw, step: Step, rule: str) -> Fault:
    name, written = step.value.name, quote(step.text)
    left = [card.name for card in draw.options if card.type == name]
    if isinstance(step.value, Kind) and left:
        why = draw.named or f"it matters which {name} it was"
        return Fault(step.line, "nameless", f"{written} names no card, but {why}. Name it: {either(left)}.")
    if step.value in draw.pile.kinds:
        reason = f"no {name} is left to {draw.verb}"
    elif any(card.type == name for card in draw.pile.kinds):
        reason = f"there are not so many {plural_of(name)} left to {draw.verb}"
    else:
        reason = f"{name} is not in the deck that this card comes from"
    cards = f"{plural(len(draw.pile), 'card')}: {either((card.name for card in draw.options), 'and', 8)}"
    return Fault(step.line, "not-allowed", f"{written}: {reason}. It then held {cards}.", rule)
