"""jsonschema, with the keywords that we check in our own way: to read text, or to bound the work."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from referencing import Registry

from cardwright.core.problems import NOWHERE, refusal
from cardwright.game.schema.parts import is_choice, unknown_keys
from cardwright.game.schema.patterns import matches

_MOST_VISITS = 5000
_visits: ContextVar[Counter[int]] = ContextVar("visits")


def _reference(validator: Any, reference: str, value: Any, schema: Any) -> Iterator[ValidationError]:
    """A schema that refers to itself twice would double the work at each level of a nested value."""
    if isinstance(value, dict | list):
        visits = _visits.get()
        visits[id(value)] += 1
        if visits[id(value)] > _MOST_VISITS:
            message = (
                f"checking this value passed the limit of {_MOST_VISITS:,} uses of $ref. "
                "Make the game's schema simpler, or nest the value less deeply."
            )
            raise refusal(getattr(value, "at", NOWHERE), "limit", message)
    yield from Draft202012Validator.VALIDATORS["$ref"](validator, reference, value, schema)


def _one_of(validator: Any, choices: list[Any], value: Any, schema: Any) -> Iterator[ValidationError]:
    if not is_choice(value, choices):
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


_Validator = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator,
    {
        "$ref": _reference,
        "enum": _one_of,
        "const": lambda validator, only, *rest: _one_of(validator, [only], *rest),
        "pattern": _pattern,
        "patternProperties": _by_pattern,
        "additionalProperties": _additional,
    },
)


def validator_for(schema: Mapping[str, Any]) -> Any:
    # An empty registry keeps a $ref from reaching a file or the network.
    return _Validator(schema, registry=Registry())


def errors_in(value: Any, validator: Any) -> list[ValidationError]:
    token = _visits.set(Counter())
    try:
        return list(validator.iter_errors(value))
    finally:
        _visits.reset(token)
