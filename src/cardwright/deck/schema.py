"""JSON Schema as the one checker: convert text by its types, validate, and explain in plain words."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from referencing import Registry

from cardwright.deck.files import SCHEMAS
from cardwright.deck.located import Map, Seq, place_of
from cardwright.deck.problems import Place, Problems, quote, suggest
from cardwright.deck.values import as_flag, as_number

_KINDS = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "boolean": "true or false",
    "array": "a list",
    "object": "a set of `key: value` lines",
    "null": "empty",
}


@cache
def shipped_schema(name: str) -> Checker:
    """The checker for one of our own files, such as `game` or `layout`."""
    return Checker(json.loads((SCHEMAS / f"{name}.schema.json").read_text(encoding="utf-8")))


class Checker:
    """One schema, ready to check many values."""

    def __init__(self, schema: Mapping[str, Any]) -> None:
        self.schema = schema
        # An empty registry keeps a $ref from reaching a file or the network.
        self._validator = Draft202012Validator(schema, registry=Registry())

    def conform(self, value: Any, at: Place, problems: Problems, subject: str = "") -> tuple[Any, bool]:
        """`value` with its text converted to the declared types, and whether it is valid."""
        value, valid = self._convert(value, [self.schema]), True
        for error in self._validator.iter_errors(value):
            valid = False
            for place, code, message in _explain(error, value, at, subject):
                problems.error(place, code, message)
        return value, valid

    def _branches(self, schema: Any, depth: int = 0) -> Iterator[Mapping[str, Any]]:
        """`schema` and every other that may describe the same value."""
        if not isinstance(schema, Mapping) or depth > 10:
            return
        yield schema
        inner = [schema.get("then"), schema.get("else")]
        for key in ("allOf", "anyOf", "oneOf"):
            inner += schema.get(key, [])
        if str(schema.get("$ref")).startswith("#"):
            target: Any = self.schema
            for step in schema["$ref"].split("/")[1:]:
                target = target.get(step, {})
            inner.append(target)
        for branch in inner:
            yield from self._branches(branch, depth + 1)

    def _convert(self, value: Any, schemas: list[Any]) -> Any:
        branches = [branch for schema in schemas for branch in self._branches(schema)]
        if isinstance(value, Map):
            fields = Map(value.at)
            for key, item in value.items():
                # An empty value is one that was not given.
                if item is not None:
                    inner = [
                        b.get("properties", {}).get(key, b.get("additionalProperties")) for b in branches
                    ]
                    fields.put(key, self._convert(item, inner), value.place(key), value.key_place(key))
            return fields
        if isinstance(value, Seq):
            items = Seq(value.at)
            for item, at in value.located():
                items.put(self._convert(item, [branch.get("items") for branch in branches]), at)
            return items
        return _convert_text(value, branches) if isinstance(value, str) else value


def _convert_text(text: str, branches: list[Mapping[str, Any]]) -> Any:
    kinds: set[str] = set()
    for branch in branches:
        kind = branch.get("type", [])
        kinds.update([kind] if isinstance(kind, str) else kind)
        for choice in branch.get("enum", [branch["const"]] if "const" in branch else []):
            if choice == text:
                return text
            kinds.add({bool: "boolean", int: "integer", float: "number"}.get(type(choice), "string"))
    if kinds & {"integer", "number"} and (number := as_number(text)) is not None:
        return number
    if "boolean" in kinds and (flag := as_flag(text)) is not None:
        return flag
    return text


def _explain(
    error: ValidationError, root: Any, root_at: Place, subject: str
) -> Iterator[tuple[Place, str, str]]:
    path = list(error.absolute_path)
    at = place_of(root, path, root_at)
    keys = [step for step in path if isinstance(step, str)]
    name = f'"{keys[-1]}"' + (f" of {subject}" if subject else "") if keys else subject or "this"
    value, rule = error.instance, error.validator
    wanted: Any = error.validator_value
    schema: Any = error.schema
    if rule in ("anyOf", "oneOf") and (inner := _meant_branch(error)):
        for cause in inner:
            yield from _explain(cause, root, root_at, subject)
    elif rule == "additionalProperties" and isinstance(value, Map):
        known = list(schema.get("properties", {}))
        for key in value:
            if key not in known and not any(re.search(p, key) for p in schema.get("patternProperties", {})):
                message = f"{name if keys or subject else 'this file'} cannot have {quote(key)}."
                yield value.key_place(key), "unknown-field", f"{message} {suggest(key, known)}"
    elif rule == "required" and isinstance(value, dict):
        for key in wanted:
            if key not in value:
                yield at, "missing-field", f'{name} has no "{key}". Add it.'
    elif rule in ("enum", "const"):
        choices = [str(choice) for choice in (wanted if rule == "enum" else [wanted])]
        yield at, "bad-value", f"{name} cannot be {_found(value)}. {suggest(str(value), choices)}"
    else:
        yield at, "bad-value", f"{name} is {_found(value)}, but must {_demand(error)}."


def _meant_branch(error: ValidationError) -> list[ValidationError]:
    """The errors of the one alternative that has the value's own type, if there is one."""
    branches: dict[Any, list[ValidationError]] = {}
    for cause in error.context:
        branches.setdefault(cause.relative_schema_path[0], []).append(cause)
    fitting = [
        causes
        for causes in branches.values()
        if not any(cause.validator == "type" and not cause.relative_path for cause in causes)
    ]
    return fitting[0] if len(fitting) == 1 else []


def _found(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else _KINDS["object"]
    return "empty" if value is None else quote(str(value).lower() if isinstance(value, bool) else value)


def _demand(error: ValidationError) -> str:
    wanted: Any = error.validator_value
    schema: Any = error.schema
    # A schema's `title` names the wanted form better than a pattern or a list of alternatives can.
    if error.validator in ("pattern", "anyOf", "oneOf") and "title" in schema:
        return f"be {schema['title']}"
    if error.validator == "type":
        return "be " + " or ".join(_KINDS[kind] for kind in ([wanted] if isinstance(wanted, str) else wanted))
    demands = {
        "minimum": f"be {wanted} or more",
        "maximum": f"be {wanted} or less",
        "exclusiveMinimum": f"be more than {wanted}",
        "exclusiveMaximum": f"be less than {wanted}",
        "multipleOf": f"be a multiple of {wanted}",
        "minLength": f"have at least {wanted} letters",
        "maxLength": f"have at most {wanted} letters",
        "minItems": f"have at least {wanted} items",
        "maxItems": f"have at most {wanted} items",
        "minProperties": f"have at least {wanted} entries",
        "uniqueItems": "not repeat an item",
        "pattern": f"match the pattern {wanted}",
    }
    return demands.get(str(error.validator), f'meet the rule "{error.validator}" of its schema')
