"""Bots that rules.yaml declares: for each verb, what the bot prefers, the best first."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from random import Random
from typing import Any

from cardwright.core.located import Map, Seq
from cardwright.core.messages import quote, suggest
from cardwright.engine.choices import Blind, Offer
from cardwright.engine.data import patterns
from cardwright.engine.data.code import Code, Context, Kind, Slip
from cardwright.engine.data.runtime import equal
from cardwright.engine.data.steps import StepCompiler
from cardwright.engine.match import Bot, Match
from cardwright.engine.picks import card_of
from cardwright.engine.plain_picks import PlainPick
from cardwright.engine.requests import Move
from cardwright.engine.worlds import table_seen_by
from cardwright.engine.zones import Copy
from cardwright.expressions.functions import number_of

_ANYTHING = ("", "any", "all", "always")


def declared_bot(verbs: Mapping[str, Callable[..., Any]], looks: bool) -> Bot:
    """What it has no preference for, it declines if it may, and otherwise picks at random.

    Each verb's function gives the place of the first preference that an offer can meet, and the answer.
    One that `looks` asks about hidden cards, for which it is given guesses.
    """

    def answer(match: Match, random: Random) -> Any:
        request = match.request
        assert request
        table = table_seen_by(match, request.seat) if looks else match.table
        if request.verb in verbs:
            if found := verbs[request.verb](table, request.seat, request):
                return found[1]
        elif not request.verb:
            for verb, prefers in verbs.items():
                each = (prefers(table, request.seat, part) for part in request.parts() if part.verb == verb)
                if found := min(filter(None, each), key=itemgetter(0), default=None):
                    return Move(verb, found[1])
            unlisted = [move for move in request.moves if move.verb not in verbs]
            if unlisted and not request.optional:
                return random.choice(unlisted)
        return None if request.optional else request.pick(random)

    answer.looks = looks  # type: ignore[attr-defined]
    return answer


def first_passing(offer: Offer, test: Any) -> Any:
    options = offer.options
    if test is True:
        return options[offer.optional] if len(options) > offer.optional else None
    if type(offer) is PlainPick and type(test) is frozenset:
        for label in () if test.isdisjoint(options) else options:
            if label in test:
                return label
        return None
    for label in options:
        if label is not None and _measured(offer, label, test):
            return label
    return None


def _measured(offer: Offer, label: Any, measure: Any) -> Any:
    """What a test or an amount gives for one option. Of a face-down card, a bot knows only the place."""
    if type(measure) is frozenset:
        return card_of(label) in measure
    if callable(measure):
        return measure(label if type(offer) is Blind else offer.values[label])
    return measure[card_of(label)] if isinstance(measure, dict) else measure


def _passing(offer: Offer, test: Any) -> list[Any]:
    return [label for label in offer.options if label is not None and _measured(offer, label, test)]


def extreme(offer: Offer, measure: Any, test: Any, pick: Callable[..., Any]) -> Any:
    labels = _passing(offer, test)
    return pick(labels, key=lambda label: number_of(_measured(offer, label, measure)), default=None)


def nearest(offer: Offer, wanted: Any, test: Any) -> Any:
    """The option that is this card, player or word; or the one closest to this number."""
    labels = _passing(offer, test)
    if type(wanted) in (int, float) and all(type(label) is int for label in labels):
        return min(labels, key=lambda label: abs(label - wanted), default=None)
    if isinstance(wanted, Copy):
        labels.sort(key=lambda label: offer.values[label] is not wanted)
        return next((label for label in labels if card_of(label) is wanted.card), None)
    return next((label for label in labels if wanted is not None and equal(label, wanted)), None)


def compile_bots(steps: StepCompiler, spec: Map) -> dict[str, tuple[dict[str, str], bool]]:
    """For each bot, the function for each verb, and whether it looks at hidden cards."""
    bots = {}
    for name, verbs in spec.items():
        functions, looks = {}, False
        for verb, wanted in verbs.items():
            with steps.reporting(verbs.key_place(verb)):
                if verb not in steps.verbs:
                    raise Slip(f"no choice has the verb {quote(verb)}. {suggest(verb, steps.verbs)}")
                functions[verb] = steps.program.name("bot")
                with steps.program.function(functions[verb], "t, me, offer"):
                    for place, text in enumerate(wanted if isinstance(wanted, Seq) else [wanted]):
                        looks |= _compile_preference(steps, str(text), steps.verbs[verb][1], place)
        bots[name] = functions, looks
    return bots


def _compile_preference(steps: StepCompiler, text: str, kinds: Sequence[Kind], place: int) -> bool:
    """Where a verb takes both cards and players, a preference is about cards only if it needs to be."""
    program, others = steps.program, [kind for kind in kinds if kind is not Kind.COPY]
    guard = ""
    if text in _ANYTHING or not others or Kind.COPY not in kinds:
        call = _preferred(steps, text, kinds[0])
    else:
        try:
            call, guard = _preferred(steps, text, others[0], names_no_card=True), "not "
        except Slip:
            call = _preferred(steps, text, Kind.COPY)
        guard = f" if {guard}isinstance(offer, Pick) else None"
    program.line(f"answer = {call.text}{guard}")
    program.line(f"if answer is not None: return {place}, answer")
    return "hidden" in call.uses or ("open" in call.uses and steps.translator.declared.lays_face_down)


def _preferred(steps: StepCompiler, text: str, kind: Kind, names_no_card: bool = False) -> Code:
    """The answer to `offer` that a preference gives, as code."""
    translator, names = steps.translator, ["card" if kind is Kind.COPY else "target", "chosen"]
    wanted, *tests = (
        [text] if " else " in patterns.masked(text) else patterns.split(f" {text}", " if | where ")
    )
    direction, _, measured = wanted.partition(" ")
    ranks = direction in ("highest", "lowest")
    game, word = translator.declared.game, wanted.strip("\"'")
    if names_no_card and (game.find(word) or any(card.type == word for card in game.cards)):
        raise Slip(f"{quote(word)} is a card.")
    answer = None if ranks or wanted in _ANYTHING or wanted.isdecimal() else _an_answer(steps, wanted, kind)
    if wanted == "a rival":
        tests.append("it in me.rivals")
    elif not (ranks or answer) and wanted not in _ANYTHING:
        is_word = kind not in (Kind.COPY, Kind.FLAG) and (wanted.isdecimal() or wanted[0] in "\"'")
        is_name = kind is Kind.COPY and game.find(wanted) and '"' not in wanted
        tests.append(
            f"it == {wanted}" if is_word else f'"{wanted}"' if is_name else wanted.replace("never", "no")
        )
    test = translator.per_item(
        " and ".join(f"({part})" for part in tests) or "yes", kind, Context(), True, names
    )
    uses, call = test.uses, f"first_passing(offer, {test.text})"
    if answer:
        uses, call = uses | answer.uses, f"nearest(offer, {answer.text}, {test.text})"
    elif ranks:
        measure = translator.per_item(measured or "it", kind, Context(), False, names)
        uses, call = (
            uses | measure.uses,
            f"extreme(offer, {measure.text}, {test.text}, {'max' if direction == 'highest' else 'min'})",
        )
    return Code(call, kind, uses)


def _an_answer(steps: StepCompiler, source: str, kind: Kind) -> Code | None:
    """A preference such as `left` or `count(hand)`, if it gives an answer itself and is no condition."""
    try:
        code = steps.translator.value(source, Context())
    except Slip:
        return None
    fitting = {
        Kind.COPY: (Kind.COPY,),
        Kind.PLAYER: (Kind.PLAYER, Kind.ANY),
        Kind.NUMBER: (Kind.NUMBER, Kind.ANY),
        Kind.ANY: (Kind.NUMBER, Kind.TEXT, Kind.PLAYER, Kind.ANY),
    }
    return code if code.kind in fitting.get(kind, ()) else None
