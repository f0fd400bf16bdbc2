"""Finding one's way about a schema: what is inside it, and what it says of a key or a choice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import unquote

from cardwright.core.values import as_flag, as_number
from cardwright.game.schema.patterns import matches

Route = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

_ONE = ("items", "contains", "additionalProperties", "propertyNames", "if", "then", "else", "not")
_LISTS = ("allOf", "anyOf", "oneOf", "prefixItems")
_MAPS = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")


def follow(root: Any, pointer: str) -> Any:
    """What a `$ref` such as `#/$defs/cost` points at, or None."""
    for step in unquote(pointer).split("/")[1:]:
        if isinstance(root, list):
            root = dict(zip(map(str, range(len(root))), root, strict=True))
        root = root.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(root, Mapping) else None
    return root


def branches(root: Mapping[str, Any], *schemas: Any) -> list[Mapping[str, Any]]:
    """`schemas` and every other that may describe the same value, each once."""
    found: dict[int, Mapping[str, Any]] = {}
    waiting = list(schemas)
    while waiting:
        if isinstance(branch := waiting.pop(0), Mapping) and id(branch) not in found:
            found[id(branch)] = branch
            waiting += [branch.get("then"), branch.get("else")]
            waiting += [inner for key in ("allOf", "anyOf", "oneOf") for inner in branch.get(key, [])]
            if str(branch.get("$ref")).startswith("#"):
                waiting.append(follow(root, branch["$ref"]))
    return list(found.values())


def subschemas(schema: Any) -> Iterator[Any]:
    """`schema` and all that are written inside it."""
    if isinstance(schema, Mapping):
        yield schema
        inner = [schema.get(key) for key in _ONE]
        inner += [item for key in _LISTS for item in schema.get(key, ())]
        inner += [item for key in _MAPS for item in schema.get(key, {}).values()]
        for item in inner:
            yield from subschemas(item)


def types_of(kinds: str | list[str]) -> list[str]:
    return [kinds] if isinstance(kinds, str) else kinds


def unknown_keys(value: Mapping[str, Any], schema: Mapping[str, Any]) -> list[str]:
    known, patterns = schema.get("properties", {}), schema.get("patternProperties", {})
    return [key for key in value if key not in known and not any(matches(p, key) for p in patterns)]


def is_choice(value: Any, choices: Iterable[Any]) -> bool:
    """A schema read from YAML holds its choices as text, so 2 must match "2"."""
    for choice in choices:
        if value == choice and isinstance(value, bool) == isinstance(choice, bool):
            return True
        if isinstance(choice, str) and isinstance(value, int | float):
            read = as_flag(choice) if isinstance(value, bool) else as_number(choice)
            if read is not None and read == value:
                return True
    return False
