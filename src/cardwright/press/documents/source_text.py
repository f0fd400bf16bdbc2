"""A document's text, made ready for the Markdown parser. Every line keeps its number."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from cardwright.core import limits
from cardwright.core.encoding import read_text
from cardwright.core.located import Map
from cardwright.core.problems import Place, Problems
from cardwright.expressions.templates import split_template
from cardwright.game.documents import MARKDOWN_NESTING
from cardwright.game.schema.checker import Checker
from cardwright.importers.formats.yaml import parse_yaml

MOST_CHARACTERS = 1_000_000
MOST_LINES = 20_000
MOST_HEADINGS = 5_000
MOST_CELLS = 30_000

_BLOCKS = MarkdownIt(
    "commonmark", {"html": False, "maxNesting": MARKDOWN_NESTING, "inline_definitions": True}
)
_BLOCKS.enable("table").disable("inline")
# The work on open brackets grows with how deep they may nest. Deeper ones stay text.
_INLINES = MarkdownIt("commonmark", {"html": False, "maxNesting": 6, "store_labels": True})

HIDDEN = re.compile("\ufdee([0-9]{1,7})\ufdef")
"""An expression is hidden from Markdown, which would read its stars and underscores as emphasis."""

_RESERVED = re.compile("[\ufdd0-\ufdef]")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(\w[\w-]*:.*?\n)---[ \t]*(?:\n|$)", re.DOTALL)
_UNDER_A_HEAD = re.compile(r"[\s>]*+(?=.*\|)(?=.*-)[-|:\s]++")
_CODE_OR_COMMENT = re.compile(r"(?<!`)(`{1,3})[^`\n]{1,200}\1(?!`)|<!--")
_SPACED_PICTURE = re.compile(
    r"""(!\[[^]]{0,300}]\()"""
    r"""(card:[^<>()"]{0,99}[^<>()" ]|[^<>()"]{1,200}\.(?:png|jpe?g|webp|svg))(?= *[)"])""",
    re.IGNORECASE,
)
_MARKERS: dict[str, Literal["new page", "contents"]] = {
    "new page": "new page",
    "contents": "contents",
    "toc": "contents",
}
_OPTIONS = {
    "layout": {"type": "string"},
    "columns": {"type": "integer", "minimum": 1, "maximum": 4},
    "cover": {"type": ["boolean", "string"]},
}


@dataclass
class SourceText:
    path: Path
    options: Map
    """The front matter."""
    lines: list[str] = field(default_factory=list)
    expressions: list[tuple[str, Place]] = field(default_factory=list)
    """Those that are hidden, by their numbers."""
    markers: dict[int, Literal["new page", "contents"]] = field(default_factory=dict)
    """The lines, from 0, on which a rule stands in for a comment such as `<!-- new page -->`."""
    references: dict[str, Any] = field(default_factory=dict)

    def tokens(self) -> list[Token]:
        tokens = _BLOCKS.parse("\n".join(self.lines), self.references)
        if sum(token.type == "heading_open" for token in tokens) > MOST_HEADINGS:
            raise limits.exceeded(Place(self.path), f"{MOST_HEADINGS:,} headings in a document")
        for token in tokens:
            if token.type == "inline":
                token.children = self.inline_tokens(token.content)
        return tokens

    def inline_tokens(self, text: str) -> list[Token]:
        return _INLINES.parseInline(text, self.references)[0].children or []

    def code_lines(self, text: str) -> set[int]:
        tokens = _BLOCKS.parse(text)
        spans = (token.map for token in tokens if token.type in ("fence", "code_block") and token.map)
        return {number for span in spans for number in range(*span)}


def checked(value: Any, properties: dict[str, Any], required: list[str], at: Place) -> Map:
    """A mapping that has only these keys. Raises CardwrightError."""
    schema = {"type": "object", "properties": properties, "required": required, "additionalProperties": False}
    problems = Problems()
    result: Map = Checker(schema).conform(value, at, problems)[0]
    problems.check()
    return result


def read_source(path: Path, problems: Problems) -> SourceText:
    text = _RESERVED.sub("", re.sub(r"\r\n?", "\n", read_text(path, problems)))
    if len(text) > MOST_CHARACTERS:
        raise limits.exceeded(Place(path), f"{MOST_CHARACTERS:,} characters in a document")
    if text.count("\n") > MOST_LINES:
        raise limits.exceeded(Place(path), f"{MOST_LINES:,} lines in a document")
    _check_cells(text, path)
    source = SourceText(path, Map(Place(path)))
    if found := _FRONT_MATTER.match(text):
        source.options = checked(parse_yaml(found[1], path, problems, 2), _OPTIONS, [], Place(path, 2))
        text = "\n" * found[0].count("\n") + text[found.end() :]
    text = _without_comments(text, source) if "<!--" in text else text
    code = source.code_lines(text)
    for number, line in enumerate(text.split("\n")):
        if number not in code and line.strip().upper() in ("[TOC]", "[[TOC]]"):
            source.markers[number], line = "contents", "***"
        source.lines.append(line if number in code else _forgiving(_hide(line, number, source)))
    return source


def _check_cells(text: str, path: Path) -> None:
    """Count them before the parser makes them, since it fills each short row up to the width of the head."""
    cells = columns = 0
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip(" \t>"):
            columns = 0
        elif _UNDER_A_HEAD.fullmatch(line):
            columns = max(columns, line.strip(" \t>|").count("|") + 1)
        if (cells := cells + columns) > MOST_CELLS:
            raise limits.exceeded(Place(path, number), f"{MOST_CELLS:,} cells in a document's tables")


def _forgiving(line: str) -> str:
    """Markdown would take a footnote for an address, and a picture with a space in its name for text."""
    return _SPACED_PICTURE.sub(r"\1<\2>", line).replace("[^", "\\[^")


def _without_comments(text: str, source: SourceText) -> str:
    code, kept = source.code_lines(text), []
    position = line = 0
    while found := _CODE_OR_COMMENT.search(text, position):
        line += text.count("\n", position, found.start())
        if found[1] or line in code:
            kept.append(text[position : found.end()])
            position = found.end()
            continue
        if (end := text.find("-->", found.end())) < 0:
            break
        comment = text[found.end() : end]
        marker = _MARKERS.get(" ".join(comment.lower().split()))
        before, after = text[max(found.start() - 80, 0) : found.start()], text[end + 3 : end + 83]
        alone = not before.rpartition("\n")[2].strip(" >") and not after.partition("\n")[0].strip()
        if marker and alone:
            source.markers[line] = marker
        kept += [
            text[position : found.start()],
            "***" if marker and alone else "",
            "\n" * comment.count("\n"),
        ]
        position, line = end + 3, line + comment.count("\n")
    return "".join(kept) + text[position:]


def _hide(line: str, number: int, source: SourceText) -> str:
    pieces = list(split_template(line))
    for index in range(1, len(pieces), 2):
        column = max(line.find(pieces[index], 0, 2000), 1)
        source.expressions.append((pieces[index], Place(source.path, number + 1, column)))
        pieces[index] = f"\ufdee{len(source.expressions) - 1}\ufdef"
    return "".join(pieces)
