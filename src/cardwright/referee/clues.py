"""Words for a step that the rules refuse by their own conditions, or by what earlier lines have shown."""

from __future__ import annotations

from cardwright.core.messages import quote
from cardwright.core.words import either
from cardwright.engine.deals import Clue
from cardwright.engine.picks import card_of
from cardwright.engine.requests import TABLE, Refusal
from cardwright.referee.follower import Follower
from cardwright.referee.lexicon import past_of, present_of
from cardwright.referee.reader import Step
from cardwright.referee.verdict import Fault
from cardwright.referee.vocabulary import Vocabulary


def refused(follower: Follower, step: Step, refusal: Refusal, vocabulary: Vocabulary) -> Fault:
    """The message names the step's own line, and each earlier one that it clashes with."""
    table, step = follower.match.table, follower.in_full(step)
    rule = refusal.rule or getattr(vocabulary.verbs.get(step.verb), "rule", "") or "Taking a turn"
    lines = sorted({_line_of(follower, clue, step.line) for clue in refusal.clues})
    where = f"line{'s' * (len(lines) > 1)} {either(map(str, lines[-8:]), 'and')}" if lines else ""
    card = card_of(step.value)
    chosen = [clue for clue in refusal.clues if (clue.words or clue.verb) and not clue.is_from_the_rules]
    rules_out = not refusal.reason or (card and not any(card in clue.allowed for clue in refusal.clues))
    if lines and rules_out and not chosen:
        reason = refusal.reason or f"no {vocabulary.name(step.value)} can be there"
        why = f"With that card, {where} would have turned out otherwise."
        return Fault(
            step.line, "proved-illegal", f"{quote(step.text)} on line {step.line}: {reason}. {why}", rule
        )
    if not refusal.reason:
        clue, held = chosen[0], vocabulary.name(step.value)
        line = _line_of(follower, clue, step.line)
        name = table.players[step.seat] if step.seat not in (None, TABLE) else "the player"
        later = f"the {held} that {name} {present_of(step.verb or 'show')} on line {step.line}"
        if clue.card and clue.seat is not None:
            did = f"{table.players[clue.seat]} {past_of(clue.verb)} {vocabulary.name(clue.card)}"
            message = f"{did} on line {line}, though the rule is: {clue.words}. But {name} then held {later}."
        else:
            message = f"the rule is: {clue.words}. It was broken by line {line}, as {name} then held {later}."
        return Fault(step.line, "proved-illegal", message, rule)
    if lines in ([], [step.line]):
        return Fault(step.line, "not-allowed", f"{quote(step.text)}: {refusal.reason}.", rule)
    message = f"{quote(step.text)} on line {step.line}: {refusal.reason}, after what was shown on {where}."
    return Fault(step.line, "proved-illegal", message, rule)


def _line_of(follower: Follower, clue: Clue, otherwise: int) -> int:
    """A clue has the line of the step that led to it, or for a choice not made, that of the next step."""
    if clue.verb or clue.is_from_the_rules:
        return next(
            (line for found, line in reversed(follower.clue_lines) if found <= clue.serial), otherwise
        )
    return next((line for found, line in follower.clue_lines if found > clue.serial), otherwise)
