"""JSON to located values. As in YAML, a scalar stays as it was typed until a schema converts it."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

from cardwright.core import limits
from cardwright.core.located import Map, Seq
from cardwright.core.problems import CardwrightError, Place, Problems, quote, refusal

# Comments and trailing commas are no JSON, but have one meaning, and people type them.
_TOKEN = re.compile(r'((?:\s++|//[^\n]*+|/\*(?s:.*?)\*/)*+)("(?:[^"\\\n]++|\\.)*+"|[\w.+-]++|.|\Z)')
_WORD = re.compile(r"true|false|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?")


def parse_json(text: str, path: Path, problems: Problems) -> Any:
    """The value in `text`. Several values in a row, as in JSON Lines, make a list."""
    parser = _Parser(text, path, problems)
    values = Seq(parser.at)
    while parser.token:
        parser.item(values, 0)
    return values if len(values) > 1 else next(iter(values), None)


class _Parser:
    def __init__(self, text: str, path: Path, problems: Problems) -> None:
        self.tokens, self.path, self.problems = _TOKEN.finditer(text), path, problems
        self.budget = limits.Budget()
        self.line, self.line_start, self.start, self.token = 1, 0, 0, ""
        self.advance()

    @property
    def at(self) -> Place:
        return Place(self.path, self.line, self.start - self.line_start + 1)

    def advance(self) -> None:
        found = next(self.tokens)
        gap, self.token = found.groups()
        self.start = found.end(1)
        if "\n" in gap:
            self.line += gap.count("\n")
            self.line_start = found.start() + gap.rindex("\n") + 1

    def item(self, items: Seq, depth: int) -> None:
        at = self.at
        if len(items) >= limits.CARDS:
            raise limits.too_many_cards(at)
        items.put(self.value(at, depth), at)

    def value(self, at: Place, depth: int) -> Any:
        self.budget.spend(at, 1, 0)
        if depth > limits.NESTING:
            raise limits.too_deep(at)
        if self.token not in ("[", "{"):
            return self.scalar()
        value, closer = (Seq(at), "]") if self.token == "[" else (Map(at), "}")
        self.advance()
        while self.token != closer:
            if isinstance(value, Seq):
                self.item(value, depth + 1)
            else:
                self.pair(value, depth + 1)
            if self.token == ",":
                self.advance()
            elif self.token != closer:
                raise self.broken(f"a comma or {closer}")
        self.advance()
        return value

    def pair(self, pairs: Map, depth: int) -> None:
        if not self.token.startswith('"'):
            raise self.broken("a key in double quotes")
        key_at, key = self.at, self.scalar() or ""
        if self.token != ":":
            raise self.broken("a colon")
        self.advance()
        at = self.at
        pairs.put_once(key, self.value(at, depth), at, key_at, self.problems)

    def scalar(self) -> str | None:
        text = self.token
        if len(text) > 1 and text[0] == '"':
            try:
                text = json.loads(text, strict=False) if "\\" in text else text[1:-1]
                text.encode()
            except ValueError:
                raise self.broken("text in which each backslash is doubled") from None
        elif text == "null":
            self.advance()
            return None
        elif not _WORD.fullmatch(text):
            raise self.broken("a number, or text in double quotes on one line")
        if len(text) > limits.CELL_CHARACTERS:
            raise limits.too_long(self.at)
        self.advance()
        return text

    def broken(self, wanted: str) -> CardwrightError:
        found = quote(self.token) if self.token else "the end of the file"
        return refusal(self.at, "json", f"this is not valid JSON: found {found}. Write {wanted} here.")
