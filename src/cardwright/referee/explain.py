"""Words for why the rules refuse a step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardwright.core.messages import plural, quote
from cardwright.core.words import either, plural_of
from cardwright.engine.chance import Show
from cardwright.engine.match import Match
from cardwright.engine.picks import Pick
from cardwright.engine.requests import TABLE, Draw, Refusal, Request
from cardwright.engine.rules import Rules
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Card
from cardwright.referee.asking import IMPLIED_HINT, open_requests, unstopped, waiting, who
from cardwright.referee.clues import refused
from cardwright.referee.follower import Follower
from cardwright.referee.lexicon import ASIDES
from cardwright.referee.matching import mentionable, objection_to, says, verb_of, verbs_of
from cardwright.referee.phrases import Kind, Unknown
from cardwright.referee.reader import Step, steps_of
from cardwright.referee.twins import are_twins
from cardwright.referee.verdict import LOG_RULE, Fault
from cardwright.referee.vocabulary import Vocabulary

_RECALL = 40
"""How many turns, and answers in each, show what the rules can ask."""


def explain(follower: Follower, step: Step, vocabulary: Vocabulary, ended_on: int) -> Fault:
    """The fault in a step that the follower could not take."""
    table, request = follower.match.table, follower.match.request
    written = quote(step.text)
    if request is None and follower.refusal:
        # The choice that the step was meant for had just one answer, which has ended the game.
        return refused(follower, step, follower.refusal, vocabulary)
    if request is None:
        message = f"{written} comes after the end: the game was over on line {ended_on}. Nothing may follow."
        return Fault(step.line, "game-over", message, "Winning")
    if (why := getattr(request, "unfinished", "")) and (step.seat, step.verb) != (request.seat, request.verb):
        message = f"the cards that {who(table, request.seat)} chose to {request.verb} make no set: {why}."
        return Fault(ended_on, "not-allowed", message, request.rule)
    if verb := missing_verb(follower, step, vocabulary):
        why = "a step that a player is free to leave out needs its verb"
        return Fault(step.line, "incomplete", f"{written}: {why}. Write `{verb} {step.text}`.", LOG_RULE)
    if refusal := follower.refusal or _denial(follower, step):
        return refused(follower, step, refusal, vocabulary)
    return _unanswered(follower, follower.missed[-1] if follower.missed else request, step, vocabulary)


def _denial(follower: Follower, step: Step) -> Refusal | None:
    """A card is shown that the rules have just looked for, where earlier lines say that it cannot be."""
    hindsight = getattr(follower.match.table, "hindsight", None)
    is_shown = hindsight and step.verb == "show" and isinstance(step.value, Card)
    return hindsight.denial(step.value) if hindsight and is_shown else None


def missing_verb(follower: Follower, step: Step, vocabulary: Vocabulary) -> str:
    """The verb with which a refused step would be taken, if it has none and that is all that is wrong."""
    table = follower.match.table
    if step.verb or step.target or step.value is None or isinstance(step.value, Unknown):
        return ""
    # Elsewhere a bare card is a draw.
    if not follower.has_zones and verb_of(table, "draw") and not any(table.hands):
        return ""
    verbs = (verb for verb in vocabulary.verbs if verb not in ASIDES or verb_of(table, verb))
    answered = ((verb, follower.would_answer(step._replace(verb=verb))) for verb in verbs)
    return next((verb for verb, request in answered if request and request.optional), "")


def _unanswered(follower: Follower, request: Request, step: Step, vocabulary: Vocabulary) -> Fault:
    """The fault in a step that no request had words of its own for."""
    table, written = follower.match.table, quote(step.text)
    step = follower.counted(request, step)
    # Where cardwright deals, the options would give away the hand of whoever is next.
    discreet = follower.is_discreet
    then = waiting(table, open_requests(follower), vocabulary, discreet)
    # The request that the step was meant for may be one that had to be passed.
    offered = [request, *follower.passed, *(follower.missed or ())]
    with_verb = [other for other in offered if step.verb in verbs_of(other)]
    own = (other for other in with_verb if follower.has_zones and other.seat == step.seat and other.moves)
    meant = next(own, with_verb[0] if with_verb else request)
    if meant is not request and meant.forced:
        then = waiting(table, [meant], vocabulary, discreet)
    verb = step.verb or _likely_verb(meant, step)
    rule = meant.rule if meant.rule and verb in verbs_of(meant) else vocabulary.verbs[verb].rule
    turn_rule = "A round" if table.in_rounds else "Taking a turn"

    def found(code: str, reason: str, heading: str = "") -> Fault:
        return Fault(step.line, code, f"{written}: {reason} {then}".strip(), heading or rule or turn_rule)

    is_asked = follower.missed is None and not request.batch and step.seat == request.seat
    is_stray = _seat_named(table, step) is not None and isinstance(request, Pick)
    is_offered = any("target" in verbs_of(other) for other in offered)
    if step.target and follower.has_zones and not is_offered and (is_stray or not is_asked):
        why = f"the rules ask for no target here, so leave out {vocabulary.name(step.value)}."
        return Fault(step.line, "not-allowed", f"{written}: {why}", LOG_RULE)
    options = follower.readings(request, step) if follower.missed is None else []
    if len(options) > 1 and not are_twins(request, options):
        moves = either(f"`{vocabulary.write(request.move(option))}`" for option in options)
        return Fault(step.line, "ambiguous", f"{written} could mean {moves}. Write the verb.")
    if options and step.mention is not None:
        true = mentionable(table, request, options[0])
        said = f"{true[0]}, not {step.mention}" if true else f"wrong to name {step.mention}"
        return found("not-allowed", f"here it is {said}.")
    if isinstance(step.value, Unknown) and not _is_among(step, offered):
        if why := _unchoosable(table, step, meant):
            return found("not-allowed", why, meant.rule)
        fitting = (
            text for text in _corrections(table, step, vocabulary) if _fits(follower, vocabulary, text, step)
        )
        fault = _unknown(step, next(fitting, None))
        return fault if step.value.doubt else replace(fault, message=f"{fault.message} {then}".strip())
    if verb in ASIDES and not verb_of(table, verb):
        reason = (
            "no shuffle is due." if verb == "shuffle" else "only a player who is made to sit out may pass."
        )
        return found("not-allowed", reason)
    is_drawn = any(isinstance(other, Show) or verb in verbs_of(other) for other in offered)
    if follower.has_zones and verb == "draw" and step.seat != TABLE and not is_drawn:
        return found(
            "not-allowed", "a card that is drawn into a hand is not written: leave it out.", LOG_RULE
        )
    objection = follower.objection or objection_to(table, step._replace(verb=verb))
    if step.seat not in (meant.seat, None):
        name = who(table, step.seat or 0)
        if stop := unstopped(follower):
            message = f"{name} cannot play yet: {who(table, stop.seat)}'s turn has not ended. {IMPLIED_HINT}"
            return Fault(step.line, "missing-stop", f"{written}: {message}", vocabulary.verbs[stop.verb].rule)
        if not objection:
            return found("out-of-turn", _whose_turn(follower, step, name), meant.rule or turn_rule)
        return found("out-of-turn", f"{objection.reason}.", objection.rule)
    if not 0 < step.times <= max(table.game.copies, 1):
        return found("bad-count", _counts(table))
    if step.times > 1 and not isinstance(request, Draw) and (follower.asked or not step.verb):
        return found(
            "bad-count", "it cannot be done so many times here." if step.verb else "a count needs its verb."
        )
    if step.value is not None and [move.value for move in meant.moves if move.verb == verb] == [True]:
        why = ": a card that goes into a hand unseen is not named" * (verb == "draw" and follower.has_zones)
        return found("not-allowed", f"`{verb}` is written with nothing after it{why}.", LOG_RULE)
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
        if _is_among(step, asked) or (isinstance(table, ZoneRules) and _seat_named(table, step) is not None):
            return None
        return _unknown(step, next(_corrections(table, step, vocabulary), None))
    counts = any(verb.counts and step.verb in ("", verb.word) for verb in table.verbs)
    if not 0 <= (step.value if counts and type(step.value) is int else step.times) <= table.game.copies:
        return Fault(step.line, "bad-count", f"{written}: {_counts(table)}")
    rolls = [request for request in asked if request.chance and request.pile is None]
    is_roll = rolls and not counts and isinstance(step.value, int | tuple)
    if is_roll and not any(step.value in request.options for request in asked):
        rule = vocabulary.verbs[rolls[0].verb].rule
        return Fault(step.line, "not-allowed", f"{written}: the dice cannot show that.", rule)
    return None


def _whose_turn(follower: Follower, step: Step, name: str) -> str:
    table, declined = (
        follower.match.table,
        [other for other in follower.passed if other.optional and other.moves],
    )
    if follower.has_zones and step.verb and any(other.seat == step.seat for other in declined):
        return f"it is not the time for {name} to {step.verb}."
    ended = table.turns != follower.step_turn > 0 and not (
        table.in_rounds or (follower.has_zones and declined)
    )
    return "the last turn has ended, and " * ended + f"it is not for {name} to play."


def _is_among(step: Step, requests: Sequence[Request]) -> bool:
    return any(says(step, move.value) for request in requests for move in request.moves)


def _seat_named(table: Rules, step: Step) -> int | None:
    return next((seat for seat, name in enumerate(table.players) if says(step, name)), None)


def _unchoosable(table: Rules, step: Step, request: Request) -> str:
    """Why a player whom a step names is not among the options; empty if it names no player."""
    if not isinstance(table, ZoneRules) or (seat := _seat_named(table, step)) is None:
        return ""
    name = table.players[seat]
    if any(isinstance(part, Pick) and part.verb == step.verb for part in request.parts()):
        return f"`{step.verb}` needs its card, as in `{step.verb} CARD on {name}`."
    return f"{name} {'is out' if seat in table.out else 'cannot be chosen here'}."


def _counts(table: Rules) -> str:
    return f"a count is from 1 to {table.game.copies}, the cards in the game."


def _corrections(table: Rules, step: Step, vocabulary: Vocabulary) -> Iterator[str]:
    """A player's name is no slip for a card's."""
    names = {*table.players} & {*step.text.split()}
    return (text for text in vocabulary.corrections(step.text) if names <= {*text.split()})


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
    return follower.has_zones and any(
        follower.would_answer(step._replace(seat=like.seat)) for step in steps[:1]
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
