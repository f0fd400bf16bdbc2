"""Compiling conditions so that the referee guesses as little about hidden cards as they need.

In a real game each runs as written. In a log, `count(hand, rank == 7) == 4` has just two ways to go, and
`top(deck).suit == trumps` does not need to know which card lies there.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cardwright.core.values import identifier
from cardwright.engine.data import functions
from cardwright.engine.data.code import Code, Context, Kind, written

if TYPE_CHECKING:
    from cardwright.engine.data.expressions import Translator


def comparison(translator: Translator, node: ast.Compare, plain: Code, context: Context) -> Code:
    """`plain` is the comparison as it is written."""
    if context.hoisting or len(node.ops) > 1:
        return plain
    sides = [node.left, *node.comparators]
    for index, side in enumerate(sides):
        name = translator.program.name("compared")
        match side:
            case ast.Call(func=ast.Name(id="count"), args=[which, condition]):
                items = functions.several(translator, which, context)
                if items.kind is not Kind.COPIES:
                    continue
                test = translator.per_item(condition, Kind.COPY, context, as_test=True)
                start, kind = f"count_meets(t, {items.text}, {test.text}", Kind.NUMBER
                sides[index] = ast.Name(name)
            case ast.Call(func=ast.Name(id="alike" | "total" as function), args=[measured, which]):
                items = functions.several(translator, which, context)
                if items.kind is not Kind.COPIES or not _is_column(translator, measured):
                    continue
                by_card = translator.per_item(measured, Kind.COPY, context, as_test=False)
                if by_card.uses:
                    continue
                call = "t.hindsight.alike_meets(" if function == "alike" else "total_meets(t, "
                start, kind = f"{call}{items.text}, {by_card.text}", Kind.NUMBER
                sides[index] = ast.Name(name)
            case ast.Attribute(value=owner, attr=column) if identifier(column) in translator.declared.fields:
                copy = translator.value(owner, context)
                if copy.kind is not Kind.COPY or "hidden" not in copy.uses:
                    continue
                if identifier(column) in (*translator.declared.counters, *translator.declared.values):
                    continue
                start, kind = f"card_meets(t, {copy.text}", Kind.COPY
                sides[index] = ast.Attribute(ast.Name(name), column)
            case _:
                continue
        inner = replace(context, names={**context.names, name: Code(name, kind, frozenset([name]))})
        meets = translator.compare(node.ops[0], sides[0], sides[1], inner)
        return plain._replace(
            text=f"({start}, lambda {name}: {meets.text}) if t.hindsight else {plain.text})"
        )
    return plain


def values_of_a_column(translator: Translator, source: str) -> tuple[str, ast.expr] | None:
    """The column and the cards, if the source has the form `values(rank, hand)`."""
    match translator.parse(source):
        case ast.Call(func=ast.Name(id="values"), args=[column, cards]) if _is_column(translator, column):
            return written(column), cards
    return None


def _is_column(translator: Translator, node: ast.expr) -> bool:
    declared = translator.declared
    columns = declared.fields.keys() - {*declared.counters, *declared.values}
    return isinstance(node, ast.Name) and identifier(node.id) in columns


def values_to_try(translator: Translator, name: str, source: str, body: Any) -> str:
    """`every(rank)` in place of `values(rank, hand)`, if the steps do nothing for an absent rank."""
    step = body[0] if isinstance(body, list) and len(body) == 1 else body
    if not isinstance(step, Mapping) or {*step} not in ({"if", "then"}, {"while", "do"}):
        return source
    condition = step.get("if", step.get("while"))
    if (
        not isinstance(condition, str)
        or " and " in source
        or not (found := values_of_a_column(translator, source))
    ):
        return source
    counted = re.escape(f"count({written(found[1])}, {found[0]} == {name})")
    needs_one = re.fullmatch(rf"{counted} (==|>=|>) [1-9]\d*", written(translator.parse(condition)))
    return f"every({found[0]})" if needs_one else source
