"""JSON Schema as the one checker: convert text by its types, then validate it."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

from cardwright.core.files import SCHEMAS
from cardwright.core.located import Map, Seq
from cardwright.core.problems import Place, Problems, refusal
from cardwright.core.values import as_flag, as_number, as_tick
from cardwright.game.schema.obvious import is_obviously_valid
from cardwright.game.schema.parts import Route, branches, types_of
from cardwright.game.schema.patterns import matches

_JSON_KINDS = {bool: "boolean", int: "integer", float: "number"}


@cache
def shipped_schema(name: str) -> Checker:
    """The checker for one of our own files, such as `game` or `layout`."""
    return Checker(json.loads((SCHEMAS / f"{name}.schema.json").read_text(encoding="utf-8")), ours=True)


class _Shape:
    """What the schemas that may describe one value say of its type, worked out once."""

    def __init__(self, root: Mapping[str, Any], schemas: list[Any]) -> None:
        self.root = root
        self.branches = branches(root, *schemas)
        self.properties = {key for branch in self.branches for key in branch.get("properties", {})}
        self.closed = any(branch.get("additionalProperties") is False for branch in self.branches)
        self.patterns = [pair for b in self.branches for pair in b.get("patternProperties", {}).items()]
        self.choices = [
            choice for b in self.branches for choice in b.get("enum", [b["const"]] if "const" in b else [])
        ]
        self.kinds = {kind for branch in self.branches for kind in types_of(branch.get("type", []))}
        self.kinds = self.kinds or self._implied_kinds()
        self.kinds |= {_JSON_KINDS[type(c)] for c in self.choices if type(c) in _JSON_KINDS}
        self.words = {choice for choice in self.choices if isinstance(choice, str)}
        self._inner: dict[str | None, _Shape] = {}

    def _implied_kinds(self) -> set[str]:
        if self.choices and all(str(as_number(choice)) == choice for choice in self.choices):
            return {"number"}
        if self.choices and all(choice in ("true", "false") for choice in self.choices):
            return {"boolean"}
        bounds = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
        return {"number"} if any(key in branch for key in bounds for branch in self.branches) else set()

    @cached_property
    def items(self) -> _Shape:
        schemas = [schema for b in self.branches for schema in (b.get("items"), *b.get("prefixItems", ()))]
        return _Shape(self.root, schemas)

    def of(self, key: str) -> _Shape:
        known = key if key in self.properties or self.patterns else None
        if known not in self._inner:
            inner = [b.get("properties", {}).get(known, b.get("additionalProperties")) for b in self.branches]
            inner += [schema for pattern, schema in self.patterns if matches(pattern, key)]
            self._inner[known] = _Shape(self.root, inner)
        return self._inner[known]

    def read(self, text: str) -> Any:
        # A word that is one of the choices stays a word, unless the type rules that out.
        if text in self.words and ("string" in self.kinds or len(self.words) < len(self.choices)):
            return text
        # Where only whole numbers are allowed, 1.000 may as well be a thousand as one.
        if "number" not in self.kinds and re.fullmatch(r"[+−-]?[1-9]\d{0,2}\.000", text):
            return text
        if not self.kinds.isdisjoint(("integer", "number")) and (number := as_number(text)) is not None:
            return number
        if "boolean" in self.kinds and (flag := as_flag(text)) is not None:
            return flag
        return text


class Checker:
    """One schema, ready to check many values.

    With `cells`, text also reads as a list, or as a tick. A schema that is `ours` has no endless `$ref`.
    """

    def __init__(self, schema: Mapping[str, Any], *, cells: bool = False, ours: bool = False) -> None:
        self.schema, self._cells = schema, cells
        self._shape = _Shape(schema, [schema])
        self._root = schema if ours else None
        self._validator: Any = None

    def conform(self, value: Any, at: Place, problems: Problems, subject: str = "") -> tuple[Any, bool]:
        """`value` with its text converted to the declared types, and whether it is valid."""
        value, faults = self.faults(value, at, problems, subject)
        return value, not faults

    def faults(self, value: Any, at: Place, problems: Problems, subject: str = "") -> tuple[Any, list[Route]]:
        """As `conform`, but with the keys and indexes that lead to each wrong value."""
        value = self._convert(value, self._shape, at)
        if is_obviously_valid(value, self.schema, self._root):
            return value, []
        return value, self._report(value, at, problems, subject)

    def _report(self, value: Any, at: Place, problems: Problems, subject: str) -> list[Route]:
        from cardwright.game.schema.explanations import explain
        from cardwright.game.schema.validator import errors_in, validator_for

        routes = list[Route]()
        self._validator = self._validator or validator_for(self.schema)
        try:
            errors = errors_in(value, self._validator)
        except RecursionError:
            message = "checking this passed the limit of nested schemas. Use fewer $ref one inside another."
            raise refusal(at, "limit", message) from None
        for error in errors:
            for route, place, code, message in explain(error, value, at, subject):
                problems.error(place, code, message)
                routes.append(route)
        return routes

    def choices(self, key: str) -> set[str]:
        """The words that a field may hold, where it has a fixed set."""
        return self._shape.of(key).words

    def _convert(self, value: Any, shape: _Shape, at: Place) -> Any:
        if isinstance(value, str):
            if not self._cells:
                return shape.read(value)
            if shape.kinds == {"boolean"} and (tick := as_tick(value)) is not None:
                return tick
            # A decimal comma. With three digits after it, it might mark thousands instead.
            if (
                shape.kinds
                and shape.kinds <= {"integer", "number"}
                and re.fullmatch(r"[+-]?\d+,\d\d?", value)
            ):
                return shape.read(value.replace(",", "."))
            if shape.kinds != {"array"}:
                return shape.read(value)
            parts, value = re.split(r"[;\n]" if re.search(r"[;\n]", value) else ",", value), Seq(at)
            for part in filter(None, map(str.strip, parts)):
                value.put(part, at)
        if isinstance(value, Map):
            fields = Map(value.at)
            for key, item in value.items():
                inner, place, known = shape.of(key), value.place(key), key in shape.properties
                if item is None and not known and inner.kinds == {"object"}:
                    item = Map(place)
                # An empty value is one that was not given, but a misspelt key is wrong even so.
                if item is not None or (shape.closed and not known):
                    fields.put(key, self._convert(item, inner, place), place, value.key_place(key))
            return fields
        if isinstance(value, Seq):
            items = Seq(value.at)
            for item, place in value.located():
                items.put(self._convert(item, shape.items, place), place)
            return items
        return value
