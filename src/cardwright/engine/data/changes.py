"""Changing a counter, a score or a name of `let`, for the steps that do so and for a choice's cost."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from cardwright.core.messages import quote, suggest
from cardwright.core.values import identifier
from cardwright.engine.data import functions
from cardwright.engine.data.code import Context, Kind, Slip
from cardwright.engine.data.names import me_of

SURELY_BOUNDED = 999_999_999
"""The limit on a counter is far higher, but small whole numbers are the quickest to compare."""

if TYPE_CHECKING:
    from cardwright.engine.data.steps import StepCompiler


def change(steps: StepCompiler, target: str, source: str, sign: str, context: Context) -> None:
    """Set a counter, a score or a name of `let`; with a `sign`, add to it or take from it."""
    translator, program, node = steps.translator, steps.program, steps.translator.parse(target)
    name = identifier(getattr(node, "id", None) or getattr(node, "attr", "")).removesuffix("_field")
    counter, is_local = (
        translator.declared.counters.get(name),
        isinstance(node, ast.Name) and name in context.names,
    )
    if not (counter or is_local or name == "score"):
        known = [*translator.declared.counters, "score"]
        raise Slip(f"there is no counter {quote(name or target)}. {suggest(name or target, known)}")
    if name == "score" and not (counter or is_local) and "score" in translator.declared.spec:
        line = translator.declared.spec.place("score").line
        raise Slip(
            f"line {line} says what the score is, so no step can change it. "
            "Keep these points in a counter, and add that counter there."
        )
    on_card = bool(counter and counter.each == "card" and not is_local)
    subject = context.card if on_card else me_of(context)
    if isinstance(node, ast.Attribute):
        subject = translator.value(node.value, context)
    if subject is None:
        raise Slip(f"{quote(name)} is a card's counter. Say whose, as in card.{name}.")
    if subject.kind in (Kind.PLAYERS, Kind.COPIES, Kind.ZONE, Kind.ZONES):
        items = functions.several(translator, getattr(node, "value", target), context)
        each, inner = translator.focus(functions.item_kind(items), context)
        with program.block(f"for {each} in list({items.text})"):
            change(
                steps,
                f"it.{name}",
                source,
                sign,
                replace(context, names={**context.names, "it": inner.names["it"]}),
            )
        return
    old = translator.value(node, context)
    if sign or old.kind is Kind.NUMBER:
        new = translator.number(source, context).text
        new = (
            f"{old.text if old.kind is Kind.NUMBER else f'number_of({old.text})'} {sign} {new}"
            if sign
            else new
        )
    else:
        code = (
            translator.condition(source, context)
            if old.kind is Kind.FLAG
            else translator.value(source, context)
        )
        if old.kind not in (Kind.ANY, code.kind) and code.kind is not Kind.ANY:
            raise Slip(f"{quote(name)} is {old.kind.value}, and cannot become {code.kind.value}.")
        new = f"list({code.text})" if code.kind is Kind.COPIES else code.text
    if is_local and not old.text.isidentifier():
        raise Slip(f"{quote(name)} cannot be changed. Copy it first, with `let`.")
    if on_card:
        assert counter
        program.line(f"t.set_counter({subject.text}, {program.constant(counter.name)}, {new})")
    else:
        present = replace(
            context, names={"it": subject._replace(text=f"as_player({subject.text})", present=True)}
        )
        place = old.text if subject.present or is_local else translator.value(f"it.{name}", present).text
        program.line(f"{place} = {new}")
        if old.kind is Kind.NUMBER and not source.isdecimal():
            program.line(f"if not -{SURELY_BOUNDED} < {place} < {SURELY_BOUNDED}: bounded({place})")
    if not is_local:
        player, card = (f"{subject.text}.owner", subject.text) if on_card else (subject.text, "None")
        steps.announce(f"{name} changes", player, card)
