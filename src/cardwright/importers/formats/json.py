"""JSON to located values. As in YAML, a scalar stays as it was typed until a schema converts it."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

from cardwright.core import limits
from cardwright.core.located import Map, Seq
from cardwright.core.messages import quote
from cardwright.core.problems import Place, Problems, refusal

# Comments and trailing commas are no JSON, but have one meaning, and people type them.
_TOKEN = re.compile(r'((?:\s++|//[^\n]*+|/\*(?s:.*?)\*/)*+)("(?:[^"\\\n]++|\\.)*+"|[\w.+-]++|.|\Z)')
_WORD = re.compile(r"true|false|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?")
_NEXT_KEY = re.compile(r'"[^"\n]{0,100}"\s*:')
_LOOSE_KEY = re.compile(r"[^:,}\n]{1,100}|.")
_LOOSE_VALUE = re.compile(
    r"""(["']).{0,5000}?\1(?=\s*(?:[\]}]|,\s*(?:["'{]|\w+:|$)|$))|["'].{0,5000}?(?=,?$)|[^,\]}\n]{1,5000}""",
    re.MULTILINE,
)
_MOST_SLIPS = 20_000


def parse_json(
    text: str, path: Path, problems: Problems, budget: limits.Budget | None = None, *, recover: bool = False
) -> Any:
    """The value in `text`. Several values in a row, as in JSON Lines, make a list.

    With `recover`, a slip inside a list or mapping is noted, and the rest is still read.
    """
    parser = _Parser(text, path, problems, budget or limits.Budget(), recover)
    values = Seq(parser.at)
    while parser.token:
        if values and parser.token not in ("[", "{") and isinstance(values[-1], Map | Seq):
            if parser.token not in ",;":
                parser.slip("nothing more")
            parser.advance()
        else:
            parser.item(values, 0)
    return values if len(values) > 1 else next(iter(values), None)


class _Parser:
    def __init__(
        self, text: str, path: Path, problems: Problems, budget: limits.Budget, recover: bool
    ) -> None:
        self.text, self.tokens, self.path, self.problems = text, _TOKEN.finditer(text), path, problems
        self.budget, self.recover = budget, recover
        self.slips, self.slipped = 0, set[int]()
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
            return self.scalar(inside=depth > 0)
        value, closer = (Seq(at), "]") if self.token == "[" else (Map(at), "}")
        self.advance()
        while self.token != closer:
            if self.token in ("", "]", "}") or (self.token == "{" and closer == "}"):
                self.slip(f"a comma or {closer}")
                return value
            if isinstance(value, Seq):
                self.item(value, depth + 1)
            else:
                self.pair(value, depth + 1)
            if self.token == ",":
                self.advance()
            elif self.token != closer:
                self.slip(f"a comma or {closer}")
        self.advance()
        return value

    def pair(self, pairs: Map, depth: int) -> None:
        key_at = self.at
        if len(self.token) > 1 and self.token[0] == '"':
            key = self.scalar() or ""
        else:
            self.slip("a key in double quotes")
            key = self.as_typed(_LOOSE_KEY)
        if self.token == ":":
            self.advance()
        else:
            self.slip("a colon")
            if self.token in (",", "}", ""):
                return
        at = self.at
        value = self.value(at, depth)
        stops_early = (
            self.token not in (",", "}", "]", "") and self.line == at.line and isinstance(value, str)
        )
        # Quotes inside the text ended it too soon, unless another key follows.
        if stops_early and not _NEXT_KEY.match(self.text, self.start):
            self.slip("a comma or }")
            self.start = self.line_start + at.column - 1
            value = self.as_typed(_LOOSE_VALUE)
        pairs.put_once(key, value, at, key_at, self.problems)

    def as_typed(self, pattern: re.Pattern[str]) -> str:
        """Take what was meant as one key or value, without its quotes."""
        found = pattern.match(self.text, self.start)
        typed = found[0] if found else self.text[self.start]
        self.tokens = _TOKEN.finditer(self.text, self.start + len(typed))
        self.advance()
        return re.sub(r"""^(["'])(.*?)\1?$""", r"\2", typed.strip())

    def scalar(self, *, inside: bool = True) -> str | None:
        text = self.token
        if len(text) > 1 and text[0] == '"':
            try:
                text = json.loads(text, strict=False) if "\\" in text else text[1:-1]
                text.encode()
            except ValueError:
                self.slip("text in which each backslash is doubled", inside)
                text = self.token[1:-1]
        elif text == "null":
            self.advance()
            return None
        elif not _WORD.fullmatch(text):
            self.slip("a number, or text in double quotes on one line", inside)
            return None if text in ("", ",", "]", "}") else self.as_typed(_LOOSE_VALUE)
        if len(text) > limits.CELL_CHARACTERS:
            raise limits.too_long(self.at)
        self.advance()
        return text

    def slip(self, wanted: str, recoverable: bool = True) -> None:
        """Note what is wrong here, once for a line."""
        found = quote(self.token) if self.token else "the end of the file"
        error = refusal(self.at, "json", f"this is not valid JSON: found {found}. Write {wanted} here.")
        self.slips += 1
        if not (self.recover and recoverable) or self.slips > _MOST_SLIPS:
            raise error
        if self.line not in self.slipped:
            self.slipped.add(self.line)
            self.problems.extend(error.problems)
