"""What a JSON Schema found wrong, in plain words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from jsonschema import ValidationError

from cardwright.core.located import Map, place_of
from cardwright.core.messages import nearest, quote, suggest
from cardwright.core.problems import Place
from cardwright.game.schema.parts import Route, types_of, unknown_keys
from cardwright.importers.headers import meaning

_KINDS = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "boolean": "true or false",
    "array": "a list",
    "object": "a set of `key: value` lines",
    "null": "empty",
}


def explain(
    error: ValidationError, root: Any, root_at: Place, subject: str
) -> Iterator[tuple[Route, Place, str, str]]:
    route = tuple(error.absolute_path)
    at = place_of(root, route, root_at)
    keys = [step for step in route if isinstance(step, str)]
    name = quote(keys[-1]) + (f" of {subject}" if subject else "") if keys else subject or "this file"
    value, rule = error.instance, error.validator
    if route and isinstance(route[-1], int):
        name = "this item" if isinstance(value, dict) and not subject else f"an item of {name}"
    wanted: Any = error.validator_value
    schema: Any = error.schema
    if rule in ("anyOf", "oneOf") and (inner := _meant_branch(error)):
        for cause in inner:
            yield from explain(cause, root, root_at, subject)
    elif rule == "additionalProperties" and isinstance(value, Map):
        for key in unknown_keys(value, schema):
            hint = suggest(_meant_key(key, schema) or key, schema.get("properties", {}))
            message = f"{name} cannot have {quote(key)}. {hint}"
            yield (*route, key), value.key_place(key), "unknown-field", message
    elif rule == "required" and isinstance(value, dict):
        unknown = unknown_keys(value, schema) if schema.get("additionalProperties") is False else []
        # A misspelt key is one mistake, and has its own message.
        misspelt = {_meant_key(key, schema) for key in unknown}
        for key in wanted:
            if key not in value and key not in misspelt:
                yield (*route, key), at, "missing-field", f'{name} has no "{key}". Add it.'
    elif rule in ("enum", "const"):
        choices = [str(choice) for choice in (wanted if rule == "enum" else [wanted])]
        yield route, at, "bad-value", f"{name} cannot be {_found(value)}. {suggest(str(value), choices)}"
    elif rule is None:
        yield route, at, "bad-value", f"{name} cannot hold {_found(value)} here. Remove it."
    else:
        yield route, at, "bad-value", f"{name} is {_found(value)}, but must {_demand(error)}."


def _meant_key(key: str, schema: Mapping[str, Any]) -> str | None:
    """The key that goes by this other name (`x-also`), is a slip away, or is this one's last word."""
    known = schema.get("properties", {})
    for name, inner in known.items():
        also = inner.get("x-also") if isinstance(inner, Mapping) else None
        if isinstance(also, list) and key.casefold() in also:
            return str(name)
    alike = [name for name in known if meaning(key) and meaning(name) == meaning(key)]
    alike += [word for word in re.split("[-_ ]", key)[-1:] if word in known]
    return nearest(key, known, 0.8) or next(iter(alike), None) or nearest(key, known)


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
        marked = re.fullmatch(r"([+-]?[1-9]\d{0,2})[.,]000", str(error.instance))
        if marked and {"integer", "number"} & set(types_of(wanted)):
            return f"be written so that it cannot be misread: {marked[1]}000 or {marked[1]}"
        return "be " + " or ".join(_KINDS[kind] for kind in types_of(wanted))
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
