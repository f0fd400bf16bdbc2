"""The steps in which players choose: one choice, `one of` several, or all `together`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cardwright.core.located import Map, Seq
from cardwright.core.problems import Place
from cardwright.engine.choices import Choice
from cardwright.engine.data.choice_words import CHOICE
from cardwright.engine.data.choosing import Choosing
from cardwright.engine.data.code import Context, Kind, Slip

if TYPE_CHECKING:
    from cardwright.engine.data.steps import StepCompiler


def compile_choice(steps: StepCompiler, spec: Map, context: Context) -> Context:
    choosing, program = Choosing(steps, spec), steps.program
    answer, at = program.name("v"), program.place
    program.line(f"{answer} = None")
    with ExitStack() as stack:
        if choosing.words.repeats:
            stack.enter_context(steps.loop("while True"))
            context = replace(context, in_loop=True)
        with ExitStack() as guarded:
            choosing.guard(guarded, context)
            may_lack = choosing.words.fallible and not choosing.words.optional
            offer = choosing.offer(
                context, alone=True, postpones=not may_lack or choosing.kind is not Kind.COPY, reuses=True
            )
            if may_lack and choosing.postponed:
                # A log that has no answer here says that none was possible.
                waiting = f"({', '.join(choosing.postponed)},)"
                program.line(f"if t.hindsight and any(w.waits for w in {waiting}): {offer}.allow_none()")
            program.line(f"{answer} = {choosing.asking(offer)}")
            if may_lack and choosing.postponed:
                program.line(f"if t.hindsight and {answer} is None: {offer}.confirm_none({waiting})")
            with program.block(f"if {answer} is not None"):
                choosing.carry_out(answer, context)
                program.line("continue" if choosing.words.repeats else "pass")
            program.place = at
            with program.block("else"):
                choosing.otherwise(context)
        if choosing.words.repeats:
            program.line("break")
    return context if choosing.words.repeats else choosing.bound(answer, context, present=False)


def compile_one_of(steps: StepCompiler, spec: Map, key: str, context: Context) -> None:
    """The player takes one of several choices; with `may` before them all, or none."""
    program, at = steps.program, steps.program.place
    choosings = list(_choosings(steps, spec, key))
    for choosing, answer in _one_asked(steps, choosings, context, "else" in spec, "else" not in spec):
        variable = program.name("v")
        program.line(f"{variable} = {answer}")
        choosing.carry_out(variable, context)
    program.place = at
    with program.block("else"):
        if "else" in spec:
            steps.block(spec["else"], spec.place("else"), context)
        else:
            _none_taken(steps, choosings, context)


def _one_asked(
    steps: StepCompiler, choosings: list[Choosing], context: Context, fallible: bool, postpones: bool
) -> Iterator[tuple[Choosing, str]]:
    """Write the request, and stop in the branch of each choice with the code for its answer."""
    program, at, offers = steps.program, steps.program.place, []
    for choosing in choosings:
        program.place = choosing.words.spec.at
        if choosing.words.repeats or {"else", "by"} & {*choosing.words.spec}:
            raise Slip("put `else`, `by` and any repeating round the whole `one of`, and not on one choice.")
        offers.append(choosing.offer(context, alone=False, postpones=postpones))
    program.place = at
    optional, request, taken = all(c.words.optional for c in choosings), program.name("o"), program.name("v")
    firsts = ", ".join(
        f"{offer}.offer" if c.words.count else offer for c, offer in zip(choosings, offers, strict=True)
    )
    choice = program.constant(Choice("", context.rule, optional, fallible=fallible))
    program.line(f"{request} = OneOf([{firsts}], {choice})")
    program.line(f"{taken} = {request}.resolve((yield {request}) if {request}.asked else None)")
    for index, (choosing, offer) in enumerate(zip(choosings, offers, strict=True)):
        program.place, first = choosing.words.spec.at, f"{taken}.value"
        with program.block(f"{'elif' if index else 'if'} {taken}.place == {index}"):
            yield choosing, f"yield from {offer}.finish({first})" if choosing.words.count else first


def _none_taken(steps: StepCompiler, choosings: list[Choosing], context: Context) -> None:
    if not all(choosing.words.optional for choosing in choosings):
        verbs = steps.program.constant(" or ".join(choosing.words.verb for choosing in choosings))
        steps.program.line(f"t.no_move({context.me}, {verbs})")


def compile_together(steps: StepCompiler, spec: Map, key: str, context: Context) -> None:
    """Every player chooses before any choice takes effect. They then do so in turn."""
    program, at, given = steps.program, steps.program.place, spec[key]
    players = steps.translator.players(spec.get("by", "players"), context)
    given = given[0] if isinstance(given, Seq) and len(given) == 1 else given
    just_one = isinstance(given, Map) and [*given] == ["one of"]
    choosings = list(_choosings(steps, given, "one of") if just_one else _choosings(steps, spec, key))
    me, ask, answers = program.name("p"), program.name("ask"), [program.name("v") for _ in choosings]
    inner = replace(context, me=me, in_loop=False)
    with program.block(f"def {ask}({me})"):
        program.line(f"{' = '.join(answers)} = False")
        if just_one:
            for index, (_, code) in enumerate(_one_asked(steps, choosings, inner, False, False)):
                program.line(f"{answers[index]} = {code}")
            with program.block("else"):
                _none_taken(steps, choosings, inner)
        else:
            _each_asked(steps, choosings, answers, inner)
        program.line(f"return {', '.join([me, *answers])}")
    program.place = at
    with program.block(f"for {', '.join([me, *answers])} in (yield from together(*map({ask}, {players})))"):
        for choosing, answer in zip(choosings, answers, strict=True):
            program.place = choosing.words.spec.at
            with program.block(f"if {answer} is None"):
                choosing.otherwise(inner)
            with program.block(f"elif {answer} is not False"):
                choosing.carry_out(answer, inner)


def _each_asked(steps: StepCompiler, choosings: list[Choosing], answers: list[str], context: Context) -> None:
    for choosing, answer in zip(choosings, answers, strict=True):
        steps.program.place = choosing.words.spec.at
        if choosing.words.repeats or "by" in choosing.words.spec:
            raise Slip(
                "a choice made together cannot repeat, or have a `by` of its own. Ask for several cards."
            )
        with ExitStack() as guarded:
            choosing.guard(guarded, context)
            steps.program.line(f"{answer} = {choosing.asking(choosing.offer(context, alone=True))}")


def as_choice(step: Any, at: Place) -> Map | None:
    """A step as a mapping, if it is a choice. `may stop` needs no colon."""
    if isinstance(step, str) and CHOICE.fullmatch(step := step.strip()):
        key, _, manners = step.partition(",")
        (spec := Map(at)).put(key, manners.strip() or None, at)
        return spec
    return step if isinstance(step, Map) and any(CHOICE.fullmatch(key) for key in step) else None


def _choosings(steps: StepCompiler, spec: Map, key: str) -> Iterator[Choosing]:
    given = spec[key]
    for step, at in given.located() if isinstance(given, Seq) and given else [(given, spec.place(key))]:
        steps.program.place = at
        if (choice := as_choice(step, at)) is None:
            raise Slip(f"`{key}` lists choices, each with `must` or `may`. Put other steps under its `then`.")
        yield Choosing(steps, choice)
