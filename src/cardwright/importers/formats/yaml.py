"""YAML to located values.

Values are built from the parser's events. That gives each its line, keeps `No`, `1:30` and `010` as typed,
and lets us refuse repeated keys, alias bombs and deep nesting.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml

from cardwright.core import limits
from cardwright.core.encoding import read_text
from cardwright.core.located import Map, Seq
from cardwright.core.problems import Place, Problems, refusal
from cardwright.core.values import as_number
from cardwright.importers.formats.yaml_errors import broken, in_quotes

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CORE_TAG = re.compile(r"tag:yaml.org,2002:(str|int|float|bool|null|map|seq)")

IsProse = Callable[[str, str], bool]
"""Whether a key's value is wording, which a `#` would cut short, rather than a name or a setting."""


def _printed_words(key: str, value: str) -> bool:
    return key in ("text", "flavor", "phrase", "tagline")


def read_yaml(path: Path, problems: Problems, encoding: str | None = None) -> Any:
    return parse_yaml(read_text(path, problems, encoding), path, problems)


def parse_yaml(
    text: str, path: Path | None, problems: Problems, first_line: int = 1, is_prose: IsProse = _printed_words
) -> Any:
    """The value in `text`, which starts at `first_line` of `path`. Scalars are text, or None if empty."""
    builder = Builder(text, path, problems, first_line=first_line, is_prose=is_prose)
    try:
        return builder.document()
    except yaml.YAMLError as error:
        raise broken(error, text, path, first_line) from None


class Builder:
    """With `recover`, a lone `*word` is noted and read as text. With `several`, documents make a list."""

    def __init__(
        self,
        text: str,
        path: Path | None,
        problems: Problems,
        *,
        first_line: int = 1,
        is_prose: IsProse = _printed_words,
        budget: limits.Budget | None = None,
        recover: bool = False,
        several: bool = False,
    ) -> None:
        self.text, self.recover, self.several = text, recover, several
        self.events: Iterator[Any] = yaml.parse(text, LOADER)
        self.path, self.problems, self.first_line, self.is_prose = path, problems, first_line, is_prose
        self.anchors: dict[str, tuple[Any, int, int, int]] = {}
        self.unused: dict[str, Place] = {}
        self.budget = budget or limits.Budget()
        self.deepest = 0

    def place(self, mark: Any) -> Place:
        return Place(self.path, mark.line + self.first_line, mark.column + 1)

    def rest_of_line(self, index: int) -> str:
        return self.text[index : index + 500].partition("\n")[0]

    def document(self) -> Any:
        documents = Seq(Place(self.path, self.first_line, 1))
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                start, event = event, next(self.events)
                value = self.value(event, self.place(event.start_mark), 0)
                if value is not None and documents and not self.several:
                    message = "a second document starts here. Remove the --- line."
                    self.problems.error(self.place(start.start_mark), "yaml", message)
                if value is not None:
                    documents.put(value, self.place(event.start_mark))
        for anchor, at in self.unused.items():
            message = (
                f"&{anchor} marks a value that nothing uses, and is not printed. If it is text, use quotes."
            )
            self.problems.warn(at, "yaml", message)
        return documents if self.several and len(documents) > 1 else next(iter(documents), None)

    def value(self, event: Any, at: Place, depth: int) -> Any:
        kind, budget = type(event), self.budget
        if kind is yaml.AliasEvent:
            return self.alias(event, at, depth)
        if event.tag and not _CORE_TAG.fullmatch(event.tag):
            if kind is yaml.ScalarEvent and not event.style:
                event.value = self.text[event.start_mark.index : event.end_mark.index]
            self.problems.error(
                at, "yaml", "a value that starts with ! is a YAML tag. Put the text in quotes."
            )
        if depth > limits.NESTING:
            raise limits.too_deep(at)
        if kind is yaml.ScalarEvent:
            return self.scalar(event, at, depth)
        values, characters, deepest = budget.values, budget.characters, self.deepest
        self.deepest = depth
        budget.spend(at, 1, 0)
        value = self.mapping(event, at, depth) if kind is yaml.MappingStartEvent else self.sequence(at, depth)
        if event.anchor:
            size = (budget.values - values, budget.characters - characters, self.deepest - depth)
            self.anchors[event.anchor] = (value, *size)
        self.deepest = max(self.deepest, deepest)
        return value

    def scalar(self, event: Any, at: Place, depth: int) -> str | None:
        text: str = event.value
        if len(text) > limits.CELL_CHARACTERS:
            raise limits.too_long(at)
        self.budget.spend(at, 1, len(text))
        value = None if not event.style and text in ("", "~", "null") else text
        if event.anchor:
            self.anchors[event.anchor] = (value, 1, len(text), 0)
            if not event.style:
                self.unused[event.anchor] = at
        if depth > self.deepest:
            self.deepest = depth
        return value

    def alias(self, event: Any, at: Place, depth: int) -> Any:
        if event.anchor not in self.anchors:
            message = (
                f"nothing above is marked &{event.anchor}. If *{event.anchor} is text, put it in quotes."
            )
            if not self.recover:
                raise refusal(at, "yaml", message)
            self.problems.extend(refusal(at, "yaml", message).problems)
            return f"*{event.anchor}"
        value, values, characters, height = self.anchors[event.anchor]
        self.unused.pop(event.anchor, None)
        self.budget.spend(at, values, characters)
        self.deepest = max(self.deepest, depth + height)
        if self.deepest > limits.NESTING:
            raise limits.too_deep(at)
        return value

    def sequence(self, at: Place, depth: int) -> Seq:
        items = Seq(at)
        while type(event := next(self.events)) is not yaml.SequenceEndEvent:
            at = self.place(event.start_mark)
            if len(items) >= limits.CARDS:
                raise limits.too_many_cards(at)
            items.put(self.value(event, at, depth + 1), at)
        return items

    def mapping(self, start: Any, start_at: Place, depth: int) -> Map | str:
        own, inherited = Map(start_at), None
        named: Any
        while type(named := next(self.events)) is not yaml.MappingEndEvent:
            key_at, is_word = self.place(named.start_mark), type(named) is yaml.ScalarEvent
            key = named.value if is_word and not named.anchor else self.value(named, key_at, depth + 1)
            event = next(self.events)
            at = self.place(event.start_mark)
            value = self.value(event, at, depth + 1)
            if not isinstance(key, str):
                message = "a key must be a word. If this is text with braces, put it in quotes."
                self.problems.error(key_at, "yaml", message)
            elif key == "<<" and isinstance(value, Map | Seq):
                for base in value if isinstance(value, Seq) else [value]:
                    inherited = base.merged(inherited or Map()) if isinstance(base, Map) else inherited
            elif value is None and start.flow_style and ":" not in self.between(named, event):
                if not own and self.rest_of_line(named.end_mark.index).lstrip().startswith("}"):
                    return self.braced_text(start, next(self.events))
                message = f'"{key}" has no value. Inside {{…}}, put text that holds a comma in quotes.'
                self.problems.error(key_at, "yaml", message)
            else:
                if type(event) is yaml.ScalarEvent and not event.style:
                    self.check_comment(key, event, key_at)
                own.put_once(key, value, key_at if value is None else at, key_at, self.problems)
        return inherited.merged(own) if inherited else own

    def between(self, first: Any, second: Any) -> str:
        return self.text[first.end_mark.index : second.end_mark.index]

    def braced_text(self, start: Any, end: Any) -> str:
        """`text: {title}` is a mapping to YAML, and was meant as text."""
        typed = self.text[start.start_mark.index : end.end_mark.index]
        message = f'YAML reads {typed[:60]} as a mapping. Put it in quotes: "{typed[:60]}".'
        # If more words follow, the parser is about to fail on them.
        if self.rest_of_line(end.end_mark.index).lstrip()[:1] in ",]}#":
            self.problems.error(self.place(start.start_mark), "yaml", message)
        return typed

    def check_comment(self, key: str, event: Any, key_at: Place) -> None:
        """Speak up where a `#` takes away what was surely meant as the value."""
        index, value = event.end_mark.index, event.value
        if self.text[index : index + 1] not in (" ", "\t"):
            return
        rest = self.rest_of_line(index)
        comment = rest.strip()
        if not comment.startswith("#"):
            return
        fix = f"Put it in quotes: {in_quotes(key, value + rest)}"
        if not value:
            if re.match(r"#([0-9a-fA-F]{3,8}\b|\d)", comment):
                self.problems.error(key_at, "yaml", f'# starts a comment, so "{key}" is empty. {fix}')
        elif as_number(value) is None and (
            re.match(r"#\d", comment) or (self.is_prose(key, value) and value[-1] not in ".!?")
        ):
            message = (
                f'# starts a comment, so "{key}" ends before it. {fix}, or move the comment to its own line.'
            )
            self.problems.warn(self.place(event.start_mark), "yaml", message)
