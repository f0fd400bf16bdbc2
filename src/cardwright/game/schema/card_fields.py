"""The schema for a game's cards: its own `schema`, checked and joined with ours."""

from __future__ import annotations

import re
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardwright.core import limits
from cardwright.core.files import Folder
from cardwright.core.located import Map
from cardwright.core.problems import Place, Problems, fault
from cardwright.game.schema.checker import Checker, shipped_schema
from cardwright.game.schema.parts import branches, follow, subschemas
from cardwright.game.schema.patterns import mark_patterns, not_a_pattern
from cardwright.importers.opening import read_data

_TYPING = {"type", "$ref", "enum", "const", "allOf", "anyOf", "oneOf", "minimum", "maximum"}
_MOST_STEPS = 5000


def own_schema(spec: Map, folder: Folder, problems: Problems) -> Mapping[str, Any]:
    """The `schema` of game.yaml, with the files that it refers to taken in."""
    if not isinstance(written := spec.get("schema"), str | Map):
        return {}
    bundle = _Bundle(folder, problems)
    if isinstance(written, str):
        path = folder.find(written, spec.place("schema"))
        root = bundle.read(path)
    else:
        path, root = spec.at.file or folder.root, written
    bundle.link(root, path, "#")
    if bundle.files:
        root["$defs"] = {**root.get("$defs", {}), **bundle.files}
    if root.get("type", "object") != "object":
        raise fault(
            root.place("type"), "schema", 'the schema describes one card, so its type must be "object".'
        )
    for node in bundle.referring:
        if not isinstance(follow(root, node["$ref"]), Map | bool):
            raise fault(node.place("$ref"), "schema", "this $ref points at no schema. Check its spelling.")
    for node in bundle.referring:
        _check_ends(root, node)
    return root


def card_schema(
    own: Mapping[str, Any], extra: Mapping[str, Any] | None = None, *, named: bool = True
) -> dict[str, Any]:
    """Our fields and the game's. A game that declares any of its own allows no others, but for `extra`."""
    ours = shipped_schema("card").schema["properties"]
    declared = {key: True for branch in branches(own, own) for key in branch.get("properties", {})}
    properties: dict[str, Any] = {**(extra or {}), **declared, **own.get("properties", {})}
    for key, standard in ours.items():
        narrowed = properties.get(key)
        if not isinstance(narrowed, Mapping):
            # A type given in another branch, such as an allOf, must not meet ours.
            properties[key] = True if key in declared and key in ("cost", "id", "type") else standard
        elif key in ("count", "effects", "aliases", "art", "front", "back"):
            properties[key] = {**standard, "allOf": [narrowed]}
        elif _TYPING.isdisjoint(narrowed):
            properties[key] = {**standard, **narrowed}
    required = list(dict.fromkeys(["name"] * named + own.get("required", [])))
    schema = {**own, "type": "object", "required": required}
    if declared:
        properties |= {key: True for key in required if key not in properties}
        schema.setdefault("additionalProperties", False)
    return {**schema, "properties": {key: properties[key] for key in (*ours, *properties)}}


class _Bundle:
    def __init__(self, folder: Folder, problems: Problems) -> None:
        self.folder, self.problems = folder, problems
        self.files: dict[str, Map] = {}
        self.pointers: dict[Path, str] = {}
        self.referring: list[Map] = []

    def read(self, path: Path) -> Map:
        checker = Checker({"$ref": "#/$defs/schema", "$defs": shipped_schema("game").schema["$defs"]})
        schema, valid = checker.conform(read_data(path, self.problems), Place(path, 1), self.problems)
        if not valid or not isinstance(schema, Map):
            self.problems.check()
            raise fault(Place(path, 1), "schema", "a schema must be a mapping, such as `properties: …`.")
        return schema

    def link(self, schema: Map, path: Path, pointer: str, depth: int = 0) -> None:
        """Make each `$ref` in one file point into the bundle."""
        self.pointers[path.resolve()] = pointer
        mark_patterns(schema)
        for node in list(subschemas(schema)):
            for key in ("$schema", "$id"):
                node.pop(key, None)
            self._check_patterns(node)
            if "$ref" not in node:
                continue
            file, _, inside = node["$ref"].partition("#")
            if inside and not inside.startswith("/"):
                raise fault(node.place("$ref"), "schema", "write this $ref as a path, such as #/$defs/cost.")
            target = self.folder.find(file, node.place("$ref"), path.parent) if file else path
            if target.resolve() not in self.pointers:
                if depth > limits.NESTING:
                    raise limits.exceeded(node.place("$ref"), f"{limits.NESTING} files in a chain of $ref")
                name = f"file-{len(self.files) + 1}"
                self.files[name] = self.read(target)
                self.link(self.files[name], target, f"#/$defs/{name}", depth + 1)
            node["$ref"] = self.pointers[target.resolve()] + inside
            self.referring.append(node)

    def _check_patterns(self, node: Map) -> None:
        for pattern in (node.get("pattern", ""), *node.get("patternProperties", ())):
            try:
                with warnings.catch_warnings(action="ignore"):
                    re.compile(pattern)
            except (re.error, OverflowError, RecursionError) as error:
                raise fault(node.place("pattern"), "schema", not_a_pattern(pattern, error)) from None


def _check_ends(root: Map, start: Map) -> None:
    """References that never get to a part of the value would be followed for ever."""
    waiting, steps = list[Any]([start]), 0
    while waiting:
        if isinstance(node := waiting.pop(), Mapping):
            if (steps := steps + 1) > _MOST_STEPS:
                message = f"this $ref leads in a circle, or past the limit of {_MOST_STEPS:,} schemas."
                raise fault(start.place("$ref"), "schema", message)
            waiting += [node.get(key) for key in ("if", "then", "else", "not")]
            waiting += [item for key in ("allOf", "anyOf", "oneOf") for item in node.get(key, ())]
            waiting += node.get("dependentSchemas", {}).values()
            waiting += [follow(root, node["$ref"])] if "$ref" in node else []
