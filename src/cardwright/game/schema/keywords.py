"""The keywords of JSON Schema that we check in our own way: to read text, or to bound the work."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from cardwright.core.problems import NOWHERE, refusal
from cardwright.core.values import as_flag, as_number
from cardwright.game.schema.explanations import unknown_keys
from cardwright.game.schema.patterns import matches

_MOST_VISITS = 5000
_visits: ContextVar[Counter[int]] = ContextVar("visits")


@contextmanager
def counting_visits() -> Iterator[None]:
    """While this lasts, checking one list or mapping over and over is refused."""
    token = _visits.set(Counter())
    try:
        yield
    finally:
        _visits.reset(token)


def _reference(validator: Any, reference: str, value: Any, schema: Any) -> Iterator[ValidationError]:
    """A schema that refers to itself twice would double the work at each level of a nested value."""
    if isinstance(value, dict | list) and (visits := _visits.get(None)) is not None:
        visits[id(value)] += 1
        if visits[id(value)] > _MOST_VISITS:
            message = (
                f"checking this value passed the limit of {_MOST_VISITS:,} uses of $ref. "
                "Make the game's schema simpler, or nest the value less deeply."
            )
            raise refusal(getattr(value, "at", NOWHERE), "limit", message)
    yield from Draft202012Validator.VALIDATORS["$ref"](validator, reference, value, schema)


def _one_of(validator: Any, choices: list[Any], value: Any, schema: Any) -> Iterator[ValidationError]:
    """A schema read from YAML holds its choices as text, so 2 must match "2"."""
    for choice in choices:
        if value == choice and isinstance(value, bool) == isinstance(choice, bool):
            return
        if isinstance(choice, str) and isinstance(value, int | float):
            read = as_flag(choice) if isinstance(value, bool) else as_number(choice)
            if read is not None and read == value:
                return
    yield ValidationError("not one of the choices")


def _pattern(validator: Any, pattern: str, value: Any, schema: Any) -> Iterator[ValidationError]:
    if isinstance(value, str) and not matches(pattern, value):
        yield ValidationError("does not match")


def _by_pattern(validator: Any, schemas: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    for pattern, inner in schemas.items() if isinstance(value, dict) else ():
        for key in value:
            if matches(pattern, key):
                yield from validator.descend(value[key], inner, path=key, schema_path=pattern)


def _additional(validator: Any, inner: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    keys = unknown_keys(value, schema) if isinstance(value, dict) else []
    if keys and inner is False:
        yield ValidationError("has unknown keys")
    elif isinstance(inner, dict):
        for key in keys:
            yield from validator.descend(value[key], inner, path=key)


def _properties(validator: Any, properties: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    """Most fields are text that need only be text, and descending to learn that is half of a check's time."""
    for key, inner in properties.items() if isinstance(value, dict) else ():
        if key not in value:
            continue
        is_any_text = isinstance(inner, dict) and inner.get("type") == "string" and inner.keys() <= _ANY_TEXT
        if not (is_any_text and isinstance(value[key], str)):
            yield from validator.descend(value[key], inner, path=key, schema_path=key)


_ANY_TEXT = {"type", "title", "description"}

Validator = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator,
    {
        "$ref": _reference,
        "enum": _one_of,
        "const": lambda validator, only, *rest: _one_of(validator, [only], *rest),
        "pattern": _pattern,
        "properties": _properties,
        "patternProperties": _by_pattern,
        "additionalProperties": _additional,
    },
)
