"""A layout's `values` and an item's `let`: templates with names, each filled when it is first needed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from cardwright.core.located import Map
from cardwright.core.problems import fault
from cardwright.core.values import identifier
from cardwright.expressions.compiler import Compiled, Scope
from cardwright.expressions.functions import ExpressionError
from cardwright.expressions.templates import fill, filler


def filler_of(value: Any) -> Compiled:
    """What fills in a value as a layout has it: a text, or a list or mapping with texts in it."""
    return filler(value) if isinstance(value, str) and "{" in value else partial(_filled, value)


def _filled(value: Any, scope: Scope) -> Any:
    if isinstance(value, str):
        return fill(value, scope)
    if isinstance(value, dict):
        return {key: _filled(item, scope) for key, item in value.items()}
    return [_filled(item, scope) for item in value] if isinstance(value, list) else value


class NamedValues:
    def __init__(self, spec: Map) -> None:
        self.fillers = {identifier(key): filler_of(value) for key, value in spec.items()}
        self.places = {identifier(key): spec.place(key) for key in spec}

    def inside(self, outer: Scope) -> Scope:
        """`outer` with these names added."""
        return _Filled(self, outer).scope()


class _Filled(dict[str, Any]):
    """The values for one card. Inside its own template, a name has its outer meaning."""

    def __init__(self, named: NamedValues, outer: Scope) -> None:
        self.named, self.outer, self.open = named, outer, named.fillers.copy()

    def scope(self) -> Scope:
        """It is made anew each time: kept here, it would make a cycle that only the collector can free."""
        scope = Scope(self, self.outer)
        scope.keys = self.open.keys()
        return scope

    def __missing__(self, name: str) -> Any:
        filled = self.open.pop(name)
        try:
            value = self[name] = filled(self.scope())
        except ExpressionError as error:
            raise fault(self.named.places[name], "expression", str(error)) from None
        finally:
            self.open[name] = filled
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self.named.fillers)
