"""YAML to located values.

Values are built from the parser's events. That gives each its line, keeps `No`, `1:30` and `010` as typed,
and lets us refuse repeated keys, alias bombs and deep nesting.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import yaml

from cardwright.deck import limits
from cardwright.deck.encoding import read_text
from cardwright.deck.located import Map, Seq
from cardwright.deck.problems import CardwrightError, Place, Problems, refusal

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_yaml(path: Path, problems: Problems, encoding: str | None = None) -> Any:
    return parse_yaml(read_text(path, problems, encoding), path, problems)


def parse_yaml(text: str, path: Path | None, problems: Problems, first_line: int = 1) -> Any:
    """The value in `text`, which starts at `first_line` of `path`. Scalars are text, or None if empty."""
    builder = _Builder(text, path, problems, first_line)
    try:
        return builder.document()
    except yaml.YAMLError as error:
        raise builder.broken(error) from None


class _Builder:
    def __init__(self, text: str, path: Path | None, problems: Problems, first_line: int) -> None:
        self.lines = text.split("\n")
        self.events = yaml.parse(text, _LOADER)
        self.path, self.problems, self.first_line = path, problems, first_line
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0

    def place(self, mark: Any) -> Place:
        return Place(self.path, mark.line + self.first_line, mark.column + 1)

    def document(self) -> Any:
        documents: list[Any] = []
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self.value(next(self.events), 0)
                if value is not None and documents:
                    message = "a second document starts here. Remove the --- line."
                    self.problems.error(self.place(event.start_mark), "yaml", message)
                if value is not None:
                    documents.append(value)
        return documents[0] if documents else None

    def value(self, event: Any, depth: int) -> Any:
        before = self.size
        self.size += 1
        value: Any
        if depth > limits.NESTING:
            raise self.past_limit(event, f"{limits.NESTING} levels of nesting")
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event)
        if isinstance(event, yaml.ScalarEvent):
            value = self.scalar(event)
        elif isinstance(event, yaml.MappingStartEvent):
            value = self.mapping(event, depth)
        else:
            value = Seq(self.place(event.start_mark))
            while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
                value.put(self.value(item, depth + 1), self.place(item.start_mark))
        if self.size > limits.VALUES:
            raise self.past_limit(event, f"{limits.VALUES:,} values")
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - before)
        return value

    def alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            message = (
                f"nothing above is marked &{event.anchor}. If *{event.anchor} is text, put it in quotes."
            )
            raise refusal(self.place(event.start_mark), "yaml", message)
        value, size = self.anchors[event.anchor]
        self.size += size
        if self.size > limits.VALUES:
            raise self.past_limit(event, f"{limits.VALUES:,} values, once aliases are expanded")
        return value

    def scalar(self, event: Any) -> str | None:
        if len(event.value) > limits.CELL_CHARACTERS:
            raise self.past_limit(event, f"{limits.CELL_CHARACTERS:,} characters in a value")
        return None if not event.style and event.value in ("", "~", "null") else str(event.value)

    def mapping(self, start: Any, depth: int) -> Map:
        own, inherited = Map(self.place(start.start_mark)), Map()
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key, key_at = self.value(event, depth + 1), self.place(event.start_mark)
            event = next(self.events)
            value = self.value(event, depth + 1)
            if not isinstance(key, str):
                message = "a key must be a word. If this is text with braces, put it in quotes."
                self.problems.error(key_at, "yaml", message)
            elif key == "<<" and isinstance(value, Map | Seq):
                for base in value if isinstance(value, Seq) else [value]:
                    inherited = base.merged(inherited) if isinstance(base, Map) else inherited
            elif key in own:
                message = f'"{key}" is already given on line {own.key_place(key).line}. Keep one of the two.'
                self.problems.error(key_at, "repeated-key", message)
            else:
                own.put(key, value, self.place(event.start_mark) if value is not None else key_at, key_at)
        return inherited.merged(own) if inherited else own

    def past_limit(self, event: Any, limit: str) -> CardwrightError:
        return refusal(self.place(event.start_mark), "limit", f"the file is past the limit of {limit}.")

    def broken(self, error: yaml.YAMLError) -> CardwrightError:
        mark = getattr(error, "problem_mark", None)
        at = self.place(mark) if mark else Place(self.path)
        cause = getattr(error, "problem", None) or getattr(error, "reason", "it cannot be read")
        return refusal(at, "yaml", f"this is not valid YAML: {cause}. Check the indentation and quotes.")
