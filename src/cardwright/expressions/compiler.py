"""The one expression language: Python's syntax for values, and nothing that loops, imports or opens.

Python parses the text; a short list of node kinds is then compiled to closures. Names and attributes are only
ever looked up in mappings, so no expression reaches a Python object's insides.
"""

from __future__ import annotations

import ast
import operator
import re
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from keyword import iskeyword
from typing import Any

from cardwright.core.messages import quote, suggest
from cardwright.core.values import as_number, identifier, show
from cardwright.expressions.functions import (
    FUNCTIONS,
    ExpressionError,
    bounded,
    number_of,
    same,
    truth,
    typed,
    within_limit,
)

_PARSING = threading.RLock()
_LONGEST_SOURCE = 5000
_TOKEN = r""""[^"]*"|'[^']*'|`([^`]*)`|(?:“([^”]*)”|‘([^’]*)’)|\b[a-z]+\b|[\xa0–−]"""
_KEYWORDS = ("and", "or", "not", "in", "if", "else", "is")
_ESCAPED = "__field"
_CONSTANTS = {"true": True, "false": False, "none": None}


class UnknownName(ExpressionError):
    """Each icon in a text is first tried as a name, so the hint is not worked out until it is read."""

    def __init__(self, name: str, scope: Scope) -> None:
        super().__init__(name)
        self.name, self._scope = name, scope

    @property
    def known(self) -> list[str]:
        return [name for name in dict.fromkeys(self._scope.known()) if name.isidentifier()]

    def __str__(self) -> str:
        return f"there is no field or value {quote(self.name)}. {suggest(self.name, self.known)}"


class Scope:
    """The names that an expression can see. A function is stored as `name()`, apart from the values."""

    __slots__ = ("keys", "names", "parent")

    def __init__(self, names: Mapping[str, Any], parent: Scope | None = None) -> None:
        self.names, self.parent = names, parent
        # A dict's own view of its keys answers far quicker than a mapping written in Python.
        self.keys = names.keys()

    def child(self, names: Mapping[str, Any]) -> Scope:
        return Scope(names, self)

    def get(self, name: str) -> Any:
        scope: Scope | None = self
        while scope is not None:
            if name in scope.keys:
                return scope.names[name]
            scope = scope.parent
        # Letter case is forgiven: `Cost` for `cost`.
        if name.lower() != name and name.lower() in self.known():
            return self.get(name.lower())
        if name.endswith("()"):
            known = [*FUNCTIONS, *(n[:-2] for n in self.known() if n.endswith("()"))]
            raise ExpressionError(f"there is no function {quote(name[:-2])}. {suggest(name[:-2], known)}")
        raise UnknownName(name, self)

    def known(self) -> Iterator[str]:
        yield from self.names
        if self.parent:
            yield from self.parent.known()


Compiled = Callable[[Scope], Any]


@dataclass(frozen=True)
class OverCards:
    """A function such as `copies(type == "wolf")`, which gets its arguments as text to try on each card."""

    call: Callable[..., Any]


def evaluate(source: str, scope: Scope) -> Any:
    """The value of an expression. Raises ExpressionError with a message for the user."""
    try:
        return compile_expression(source)(scope)
    except ZeroDivisionError:
        raise ExpressionError(f"{quote(source)} divides by zero.") from None
    except RecursionError:
        raise ExpressionError(f"{quote(source)} refers to itself, or is nested too deeply.") from None
    except (TypeError, ValueError, OverflowError, AttributeError, IndexError):
        raise ExpressionError(f"{quote(source)} gives a function or operator the wrong values.") from None


def holds(source: str, scope: Scope) -> bool:
    return truth(evaluate(source, scope))


@lru_cache(maxsize=4096)
def compile_expression(source: str) -> Compiled:
    try:
        return _compile(parse_expression(source))
    except RecursionError:
        raise ExpressionError(f"{quote(source)} is nested too deeply.") from None


def parse_python(source: str | bytes, mode: str, file: str = "<unknown>") -> Any:
    """As `ast.parse`, which in Python 3.11 fails now and then when two threads use it."""
    with _PARSING:
        return ast.parse(source, file, mode)


def unescaped(name: str) -> str:
    """A name as it was written, if it is one of Python's own words."""
    return name.replace(_ESCAPED, "")


def parse_expression(source: str) -> ast.expr:
    if len(source) > _LONGEST_SOURCE:
        raise ExpressionError(f"an expression is longer than the limit of {_LONGEST_SOURCE:,} characters.")
    text = re.sub(_TOKEN, _as_python, source)
    if re.fullmatch(r"[^\W\d]\w*(?: \w+)+", source) and not set(source.split()) & set(_KEYWORDS):
        text = identifier(source)  # a header, such as VP Rate
    try:
        with warnings.catch_warnings(action="ignore"):
            node: ast.expr = parse_python(f"({text}\n)", "eval").body
        return node
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        hint = "Compare with ==, not =." if re.search(r"(?<![=!<>])=(?!=)", text) else ""
        hint = hint or 'Put words in quotes, and _ for a space in a name: max_cost >= 2 and type == "spell".'
        raise ExpressionError(f"{quote(source)} is not an expression. {hint}") from None


def _as_python(token: re.Match[str]) -> str:
    """Any header may stand in backticks, and a field may be called `def` or `class`."""
    if token[1] is not None:
        return f"card[{token[1]!r}]"
    # Spreadsheets and phones put in curly quotes, dashes and hard spaces by themselves.
    if token.lastindex:
        return repr(token[token.lastindex])
    if token[0] in "\xa0–−":
        return " " if token[0].isspace() else "-"
    return token[0] + _ESCAPED * (iskeyword(token[0]) and token[0] not in _KEYWORDS)


def _add(left: Any, right: Any) -> Any:
    if isinstance(left, list) and isinstance(right, list):
        return left + right
    if all(side is None or as_number(side) is not None for side in (left, right)):
        return number_of(left) + number_of(right)
    return show(left) + show(right)


def _multiply(left: Any, right: Any) -> Any:
    for text, times in ((left, right), (right, left)):
        if isinstance(text, str) and text and as_number(text) is None:
            within_limit(len(text) * int(number_of(times)))
            return text * int(number_of(times))
    return number_of(left) * number_of(right)


def _power(left: Any, right: Any) -> Any:
    if abs(number_of(right)) > 64:
        raise ExpressionError("a power is larger than the limit of 64.")
    return float(number_of(left) ** number_of(right))


def _arithmetic(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda left, right: operation(number_of(left), number_of(right))


def _ordering(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def compare(left: Any, right: Any) -> Any:
        if type(left) is int and type(right) is int:
            return operation(left, right)
        a, b = as_number(left), as_number(right)
        if a is not None and b is not None:
            return operation(a, b)
        # An empty cost, or a cost of X, is neither more nor less than a number.
        return a is None and b is None and None not in (left, right) and operation(show(left), show(right))

    return compare


def _within(part: Any, whole: Any) -> bool:
    if isinstance(whole, list | tuple | Mapping):
        return any(same(part, one) for one in whole)
    return typed(part) in typed(whole)


OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: _add,
    ast.Sub: _arithmetic(operator.sub),
    ast.Mult: _multiply,
    ast.Div: _arithmetic(operator.truediv),
    ast.FloorDiv: _arithmetic(operator.floordiv),
    ast.Mod: _arithmetic(operator.mod),
    ast.Pow: _power,
    ast.Eq: same,
    ast.NotEq: lambda left, right: not same(left, right),
    ast.Lt: _ordering(operator.lt),
    ast.LtE: _ordering(operator.le),
    ast.Gt: _ordering(operator.gt),
    ast.GtE: _ordering(operator.ge),
    ast.In: _within,
    ast.NotIn: lambda part, whole: not _within(part, whole),
}


def item(whole: Any, key: Any) -> Any:
    if whole is None or key is None:
        return None
    if type(whole) is dict and type(key) is str and key in whole:
        return whole[key]
    if type(whole) is list and type(key) is int and 0 <= key < len(whole):
        return whole[key]
    if not isinstance(whole, Mapping):
        index, items = int(number_of(key)), whole if isinstance(whole, list | tuple) else show(whole)
        return items[index] if -len(items) <= index < len(items) else None
    if (name := typed(key)) in whole:
        return whole[name]
    for other in whole:
        if identifier(other) == identifier(name) != "":
            return whole[other]
    raise ExpressionError(f"there is no entry {quote(name)}. {suggest(name, whole)}")


def _compile(node: ast.expr) -> Compiled:
    match node:
        case ast.Constant(value=str() | int() | float() | None as value):
            bounded(value)
            return lambda scope: value
        case ast.Name(id=name):
            name = name.removesuffix(_ESCAPED)
            return (lambda scope: _CONSTANTS[name]) if name in _CONSTANTS else _name(name)
        case ast.Attribute(value=owner, attr=name):
            return _apply(item, owner, ast.Constant(name.removesuffix(_ESCAPED)))
        case ast.Subscript(value=owner, slice=ast.Slice(lower=lower, upper=upper, step=None)):
            return _apply(FUNCTIONS["part"], owner, lower or ast.Constant(None), upper or ast.Constant(None))
        case ast.Subscript(value=owner, slice=key):
            return _apply(item, owner, key)
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items) if items:
            return _apply(lambda *values: list(values), *items)
        case ast.List():
            return lambda scope: []
        case ast.Dict(keys=keys, values=values) if None not in keys:
            pairs = [(_compile(k), _compile(v)) for k, v in zip(keys, values, strict=True) if k]
            return lambda scope: bounded({show(key(scope)): value(scope) for key, value in pairs})
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            negated = _compile(operand)
            return lambda scope: not truth(negated(scope))
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return _apply(_multiply, ast.Constant(-1 if isinstance(sign, ast.USub) else 1), operand)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in OPERATORS:
            return _apply(OPERATORS[type(op)], left, right)
        case ast.Compare(left=left, ops=ops, comparators=rest) if all(type(op) in OPERATORS for op in ops):
            links = zip(ops, [left, *rest], rest, strict=False)
            return _first([_comparison(OPERATORS[type(op)], a, b) for op, a, b in links], False)
        case ast.BoolOp(op=op, values=values):
            return _first([_compile(value) for value in values], isinstance(op, ast.Or))
        case ast.IfExp():
            test, yes, no = _compile(node.test), _compile(node.body), _compile(node.orelse)
            return lambda scope: yes(scope) if truth(test(scope)) else no(scope)
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            return _call(name, arguments)
        case ast.Call(func=ast.Attribute(value=owner, attr=name), args=arguments, keywords=[]):
            return _call(name, [owner, *arguments])
    raise ExpressionError(f"{quote(ast.unparse(node))} is Python that expressions do not have.")


def _name(name: str) -> Compiled:
    def run(scope: Scope) -> Any:
        # Most steps of most expressions are names, so this saves the call of `Scope.get`.
        inner: Scope | None = scope
        while inner is not None:
            if name in inner.keys:
                return inner.names[name]
            inner = inner.parent
        return scope.get(name)

    return run


def _comparison(compare: Callable[[Any, Any], Any], first: ast.expr, second: ast.expr) -> Compiled:
    left, right = _compile(first), _compile(second)
    if isinstance(second, ast.Constant):
        value = second.value
        return lambda scope: compare(left(scope), value)
    return lambda scope: compare(left(scope), right(scope))


def _apply(function: Callable[..., Any], *nodes: ast.expr) -> Compiled:
    parts = [_compile(node) for node in nodes]
    if len(parts) == 1:
        (only,) = parts
        return lambda scope: bounded(function(only(scope)))
    if len(parts) == 2:
        left, right = parts
        return lambda scope: bounded(function(left(scope), right(scope)))
    return lambda scope: bounded(function(*[part(scope) for part in parts]))


def _first(parts: list[Compiled], wanted: bool) -> Compiled:
    """`or` when `wanted` is True, `and` when it is False."""

    def run(scope: Scope) -> Any:
        for part in parts:
            if (value := part(scope)) is wanted or (type(value) is not bool and truth(value) is wanted):
                break
        return value

    return parts[0] if len(parts) == 1 else run


def _call(name: str, arguments: list[ast.expr]) -> Compiled:
    if name in FUNCTIONS:
        return _apply(FUNCTIONS[name], *arguments)
    parts, sources = [_compile(node) for node in arguments], [ast.unparse(node) for node in arguments]

    find = _name(f"{name}()")

    def run(scope: Scope) -> Any:
        function = find(scope)
        if isinstance(function, OverCards):
            return function.call(*sources)
        return bounded(function(*[part(scope) for part in parts]) if parts else function())

    return run
