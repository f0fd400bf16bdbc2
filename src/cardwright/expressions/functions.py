"""The values of the expression language, and the functions that need no game."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from cardwright.core import limits
from cardwright.core.messages import quote
from cardwright.core.values import as_flag, as_number, show, slug
from cardwright.expressions import markup

_LONG = 1000
_made: ContextVar[int] = ContextVar("made")


class ExpressionError(Exception):
    """An expression or template is wrong. Its text is for the user; the caller adds the place."""


def bounded(value: Any) -> Any:
    """`value`, unless it is so large that going on would exhaust time or memory."""
    # Every step of every expression comes through here, and a tuple of types is quicker than a union.
    if isinstance(value, (int, float)):
        if not abs(value) < 1e30:
            raise ExpressionError("a number is larger than the limit of 30 digits.")
    elif isinstance(value, str):
        if len(value) > _LONG:
            within_limit(len(value))
    elif isinstance(value, (list, dict)):
        _check_expanded(value)
    return value


def _check_expanded(whole: list[Any] | dict[str, Any]) -> None:
    """Ten lists of ten lists of ten take no room until they are printed or compared, so count all inside."""
    items: list[Any] = [whole]
    for item in items:
        if type(item) is not str and isinstance(item, (list, dict)):
            if len(items) - 1 + len(item) > limits.CELL_CHARACTERS:
                within_limit(len(items) - 1 + len(item))
            items += item.values() if isinstance(item, dict) else item
    within_limit(len(items) - 1)
    if len(items) * limits.CELL_CHARACTERS > limits.CHARACTERS:
        # A card prints as its name.
        texts = (item.get("name") if isinstance(item, Mapping) else item for item in items)
        if sum(len(text) for text in texts if isinstance(text, str)) > limits.CHARACTERS:
            raise ExpressionError(f"a list holds more than the limit of {limits.CHARACTERS:,} characters.")


def within_limit(length: int) -> int:
    """Check the length of a text or list before it is made."""
    if length > limits.CELL_CHARACTERS:
        raise ExpressionError(f"a value is longer than the limit of {limits.CELL_CHARACTERS:,}.")
    if length > _LONG and (made := _made.get(None)) is not None:
        _made.set(made + length)
        if made + length > limits.MADE_FOR_A_CARD:
            limit = f"{limits.MADE_FOR_A_CARD:,} characters and items for one card"
            raise ExpressionError(f"the long texts and lists that this makes pass the limit of {limit}.")
    return length


@contextmanager
def for_one_card() -> Iterator[None]:
    """Add up the long values that are made, since very many that are each allowed would take hours."""
    token = _made.set(0)
    try:
        yield
    finally:
        _made.reset(token)


def number_of(value: Any) -> int | float:
    """`value` for arithmetic, in which an empty one counts as 0."""
    if type(value) is int:
        return value
    number = 0 if value is None or value == "" else as_number(value)
    if number is None:
        raise ExpressionError(f"{quote(show(value))} is not a number.")
    return number


def truth(value: Any) -> bool:
    """Empty, zero and a cell that says no or false are false."""
    return _says_yes(value) if isinstance(value, str) else bool(value)


@lru_cache(maxsize=256)
def _says_yes(text: str) -> bool:
    return bool(text.strip()) and as_number(text) != 0 and text.casefold() not in ("no", "false")


def same(left: Any, right: Any) -> bool:
    if left == right or (left in (None, "") and right in (None, "")):
        return True
    if isinstance(left, markup.Printed) or isinstance(right, markup.Printed):
        return typed(left) == typed(right) or _same_number(left, right)
    if isinstance(left, bool) or isinstance(right, bool):
        flags = [as_flag(side) if isinstance(side, str) else bool(side) for side in (left, right)]
        return flags[0] is flags[1]
    return _same_number(left, right)


def _same_number(left: Any, right: Any) -> bool:
    return (number := as_number(left)) is not None and number == as_number(right)


def typed(value: Any) -> str:
    """`value` as text for a condition, which sees a cell as it was typed and not as it is printed."""
    return markup.as_typed(show(value))


def items_of(value: Any) -> list[Any]:
    """`value` as a list: a number counts from 1, and text is split at commas."""
    if isinstance(value, (list, tuple, Mapping)):
        return list(value)
    if (number := as_number(value)) is not None:
        return list(range(1, within_limit(int(number)) + 1))
    return _split(value)


def _split(text: Any, separator: str = ",") -> list[str]:
    return [part.strip() for part in show(text).split(separator) if part.strip()]


def _join(items: Any, separator: Any = ", ", last: Any = None) -> str:
    words = [show(item) for item in items_of(items) if show(item)]
    within_limit(len(words) * len(show(separator)))
    if last is None or len(words) < 2:
        return show(separator).join(words)
    return show(separator).join(words[:-1]) + show(last) + words[-1]


def _replace(text: Any, old: Any, new: Any) -> str:
    within_limit(show(text).count(show(old)) * len(show(new)))
    return show(text).replace(show(old), show(new))


def _part(whole: Any, start: Any = None, end: Any = None) -> Any:
    first, last = (None if edge is None else int(number_of(edge)) for edge in (start, end))
    return (whole if isinstance(whole, list) else show(whole))[first:last]


def _numbers(values: tuple[Any, ...]) -> list[int | float]:
    return [number_of(v) for v in (values[0] if len(values) == 1 and isinstance(values[0], list) else values)]


def _signed(value: Any) -> str:
    number = number_of(value)
    return ("−" if number < 0 else "+") + show(abs(number))


def _get(table: Any, key: Any, default: Any = None) -> Any:
    found = table.get(typed(key)) if table else None
    return default if found is None else found


FUNCTIONS: dict[str, Any] = {
    "abs": lambda value: abs(number_of(value)),
    "ceil": lambda value: math.ceil(number_of(value)),
    "floor": lambda value: math.floor(number_of(value)),
    "int": lambda value: int(number_of(value)),
    "round": lambda value, digits=0: round(number_of(value), max(-30, int(number_of(digits)))),
    "min": lambda *values: min(_numbers(values), default=None),
    "max": lambda *values: max(_numbers(values), default=None),
    "sum": lambda *values: sum(_numbers(values)),
    "sin": lambda degrees: math.sin(math.radians(number_of(degrees))),
    "cos": lambda degrees: math.cos(math.radians(number_of(degrees))),
    "number": as_number,
    "signed": _signed,
    "pad": lambda value, width: show(value).zfill(min(int(number_of(width)), 100)),
    "plural": lambda count, one, many=None: show(one) if same(count, 1) else show(many or f"{one}s"),
    "str": show,
    "len": lambda value: len(value if isinstance(value, (list, Mapping)) else typed(value)),
    "given": lambda value: show(value) != "",
    "lower": lambda text: markup.recase(show(text), str.lower),
    "upper": lambda text: markup.recase(show(text), str.upper),
    "title": lambda text: markup.recase(show(text), str.title),
    "strip": lambda text: show(text).strip(),
    "slug": lambda text: slug(show(text)),
    "startswith": lambda text, start: typed(text).startswith(typed(start)),
    "endswith": lambda text, end: typed(text).endswith(typed(end)),
    "replace": _replace,
    "split": _split,
    "join": _join,
    "part": _part,
    "get": _get,
    "pluck": lambda rows, key: [_get(row, key) for row in items_of(rows)],
    "unique": lambda items: list({show(item): item for item in items_of(items)}.values()),
    "bold": lambda text: markup.styled("b", show(text)),
    "italic": lambda text: markup.styled("i", show(text)),
    "tint": lambda text, color: markup.styled(f"c{show(color)}", show(text)),
    "icon": lambda name: markup.icon(show(name)),
}
