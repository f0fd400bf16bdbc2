"""Comparisons that are sound, but can hardly be meant."""

from __future__ import annotations

import ast

from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Place
from cardwright.core.values import identifier
from cardwright.engine.data.code import Context, Slip
from cardwright.engine.data.declared import Declared


def check_it(declared: Declared, one: ast.expr, other: ast.expr, context: Context) -> None:
    """In `count(hand, suit == it)`, `it` is each card of the hand, whatever it meant outside."""
    words = {identifier(side.id) for side in (one, other) if isinstance(side, ast.Name)}
    columns = words & declared.fields.keys() - context.names.keys()
    if "it" in words and columns and context.card and context.names.get("it") == context.card:
        column = columns.pop()
        raise Slip(
            f"`it` is here the card itself, and not a {column}. Under `values`, write something like "
            f"`having(wanted): count(hand, {column} == wanted)`, and then use `having(it)`."
        )


def check_word(declared: Declared, at: Place, one: ast.expr, other: ast.expr, context: Context) -> None:
    """`type == "actoin"` is sound, and can never hold."""
    field = identifier(getattr(one, "id", None) or getattr(one, "attr", ""))
    is_word = isinstance(other, ast.Constant) and isinstance(other.value, str)
    if not is_word or field in (*context.names, *declared.counters, *declared.values):
        return
    if field in declared.fields:
        known = {str(value) for value in declared.column(field)[0].values() if value is not None}
    else:
        known = (
            set(map(str, declared.settings[field].spec.get("choices", ())))
            if field in declared.settings
            else set()
        )
    word = str(getattr(other, "value", ""))
    if word and known and word not in known:
        declared.doubts.append((at, f"no {field} is {quote(word)}. {suggest(word, sorted(known))}"))
