"""Values in which jsonschema could find nothing wrong, so that it need not be loaded or asked.

Loading it takes a fifth of a short run. This never finds a fault: a value that is wrong, or whose schema has
a keyword that is not listed here, is left to jsonschema. Each keyword here holds if the schemas inside it do,
so being unsure can never make a value pass. A test compares the two on random schemas.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cardwright.game.schema.parts import follow, is_choice, types_of, unknown_keys
from cardwright.game.schema.patterns import GamePattern, matches

_REMARKS = {"title", "description", "default", "examples", "$comment", "$schema", "$defs", "x-also"}
_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
    "null": (type(None),),
}


def is_obviously_valid(value: Any, schema: Any, root: Mapping[str, Any] | None) -> bool:
    """False means only "not sure". Without a `root`, no `$ref` is followed."""
    if not isinstance(schema, Mapping):
        return schema is True
    return all(keyword in _REMARKS or _holds(keyword, value, schema, root) for keyword in schema)


def _holds(keyword: str, value: Any, schema: Mapping[str, Any], root: Mapping[str, Any] | None) -> bool:
    wanted = schema[keyword]
    match keyword:
        case "type":
            return any(_is_a(kind, value) for kind in types_of(wanted))
        case "enum":
            return is_choice(value, wanted)
        case "const":
            return is_choice(value, [wanted])
        case "minimum":
            return not _is_a("number", value) or value >= wanted
        case "exclusiveMinimum":
            return not _is_a("number", value) or value > wanted
        case "maximum":
            return not _is_a("number", value) or value <= wanted
        case "pattern":
            # A game's own pattern has a limit of time, which only the real check may spend.
            return not isinstance(value, str) or (
                not isinstance(wanted, GamePattern) and matches(wanted, value)
            )
        case "$ref":
            return root is not None and is_obviously_valid(value, follow(root, wanted), root)
        case "allOf":
            return all(is_obviously_valid(value, inner, root) for inner in wanted)
        case "anyOf":
            return any(is_obviously_valid(value, inner, root) for inner in wanted)
        case "items" | "minItems" | "maxItems":
            return not isinstance(value, list) or _list_holds(keyword, value, wanted, root)
        case "properties" | "patternProperties" | "additionalProperties" | "propertyNames":
            return not isinstance(value, dict) or _keys_hold(keyword, value, schema, root)
        case "required":
            return not isinstance(value, dict) or all(key in value for key in wanted)
        case "minProperties":
            return not isinstance(value, dict) or len(value) >= wanted
    return False


def _is_a(kind: str, value: Any) -> bool:
    return isinstance(value, _TYPES[kind]) and isinstance(value, bool) == (kind == "boolean")


def _list_holds(keyword: str, items: list[Any], wanted: Any, root: Mapping[str, Any] | None) -> bool:
    if keyword == "items":
        return all(is_obviously_valid(item, wanted, root) for item in items)
    return bool(len(items) >= wanted if keyword == "minItems" else len(items) <= wanted)


def _keys_hold(
    keyword: str, value: dict[str, Any], schema: Mapping[str, Any], root: Mapping[str, Any] | None
) -> bool:
    wanted = schema[keyword]
    if any(isinstance(pattern, GamePattern) for pattern in schema.get("patternProperties", ())):
        return False
    if keyword == "properties":
        pairs = [(item, wanted[key]) for key, item in value.items() if key in wanted]
    elif keyword == "patternProperties":
        pairs = [(value[key], wanted[p]) for p in wanted for key in value if matches(p, key)]
    elif keyword == "additionalProperties":
        pairs = [(value[key], wanted) for key in unknown_keys(value, schema)]
    else:
        pairs = [(key, wanted) for key in value]
    return all(is_obviously_valid(item, inner, root) for item, inner in pairs)
