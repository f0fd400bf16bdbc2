"""A Markdown file to blocks: each is an item for the layout to draw, and the values that it shows."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from cardwright.core.encoding import read_text
from cardwright.core.located import Map, Seq
from cardwright.core.problems import CardwrightError, Place, Problems, fault
from cardwright.expressions import markup
from cardwright.expressions.compiler import Scope, evaluate
from cardwright.expressions.functions import ExpressionError, items_of
from cardwright.expressions.templates import fill_text, split_template
from cardwright.game.schema.checker import Checker
from cardwright.importers.formats.yaml import parse_yaml
from cardwright.press.layout.load import check_layout
from cardwright.press.layout.resolve import item_spec

_FRONT_MATTER = re.compile(r"---\n(\w[\w-]*:.*?\n)---\n", re.DOTALL)
_COMMENT = re.compile(r"<!--(.*?)-->", re.DOTALL)
_NEW_PAGE = "\ufdd7"
# An expression is hidden from Markdown, which would read its stars and underscores as emphasis.
_HIDDEN = re.compile("\ufdd5([0-9]+)\ufdd6")

_TEXT = {"type": "string"}
_OPTIONS = {"layout": _TEXT, "columns": {"type": "integer", "minimum": 1, "maximum": 4}}
_TABLE = {"rows": _TEXT, "card": _TEXT, "columns": {"type": "object", "additionalProperties": _TEXT}}


@dataclass(frozen=True)
class Block:
    spec: Map
    values: Mapping[str, Any] = field(default_factory=dict)
    wide: bool = False
    """It runs across all the columns."""
    leads: bool = False
    """It must not be the last in its column."""
    new_page: bool = False
    head: Block | None = None
    """What is repeated above it at the top of a column."""
    level: int = 0
    """A heading's, from 1."""


def _checked(value: Any, properties: Mapping[str, Any], required: list[str], at: Place) -> Map:
    schema = {"type": "object", "properties": properties, "required": required, "additionalProperties": False}
    problems = Problems()
    checked: Map = Checker(schema).conform(value, at, problems)[0]
    problems.check()
    return checked


class Manuscript:
    """One Markdown file. `options` is its front matter."""

    def __init__(self, path: Path, problems: Problems) -> None:
        self.path, self.problems, self.options = path, problems, Map(Place(path))
        text = read_text(path, problems)
        if found := _FRONT_MATTER.match(text):
            self.options = _checked(parse_yaml(found[1], path, problems, 2), _OPTIONS, [], Place(path, 2))
            text = "\n" * found[0].count("\n") + text[found.end() :]
        self._text = _COMMENT.sub(
            lambda m: _NEW_PAGE * (m[1].strip() == "new page") + "\n" * m[0].count("\n"), text
        )
        self._hidden: list[tuple[str, Place]] = []

    def blocks(self, scope: Scope) -> Iterator[Block]:
        self._scope = scope
        parser = MarkdownIt("commonmark", {"html": False}).enable("table")
        lines = self._text.split("\n")
        code = [token.map for token in parser.parse(self._text) if token.type in ("fence", "code_block")]
        verbatim = {number for span in code if span for number in range(*span)}
        lines = [line if n in verbatim else self._hide(line, n + 1) for n, line in enumerate(lines)]
        new_page = False
        for node in SyntaxTreeNode(parser.parse("\n".join(lines))).children:
            if node.type == "paragraph" and node.children[0].content == _NEW_PAGE:
                new_page = True
                continue
            for block in self._blocks(node, {"depth": 0, "marker": None, "quoted": False}):
                yield replace(block, new_page=new_page)
                new_page = False

    def _hide(self, line: str, number: int) -> str:
        pieces = list(split_template(re.sub("[\ufdd5\ufdd6]", "", line)))
        for index in range(1, len(pieces), 2):
            self._hidden.append((pieces[index], Place(self.path, number, max(line.find(pieces[index]), 1))))
            pieces[index] = f"\ufdd5{len(self._hidden) - 1}\ufdd6"
        return "".join(pieces)

    def _filled(self, text: str) -> str:
        def value(match: re.Match[str]) -> str:
            source, at = self._hidden[int(match[1])]
            return self._fill(f"{{ {source} }}", self._scope, at)

        return _HIDDEN.sub(value, text.replace(_NEW_PAGE, ""))

    def _fill(self, template: str, scope: Scope, at: Place) -> str:
        try:
            return fill_text(template, scope)
        except ExpressionError as error:
            self.problems.error(at, "expression", str(error))
        except CardwrightError as error:
            self.problems.extend(error.problems)
        return ""

    def _words(self, node: SyntaxTreeNode) -> str:
        inner = "".join(self._words(child) for child in node.children)
        match node.type:
            case "text":
                return self._filled(node.content)
            case "code_inline":
                return markup.styled("cprimary", markup.styled("b", self._filled(node.content)))
            case "softbreak" | "hardbreak":
                return " " if node.type == "softbreak" else "\n"
            case "strong" | "em":
                return markup.styled("b" if node.type == "strong" else "i", inner)
            case "link" if "://" in (address := str(node.attrs["href"])) and address != inner:
                return f"{inner} ({address})"
            case "image":
                return markup.icon(self._filled(unquote(str(node.attrs["src"]))))
        return inner

    def _blocks(self, node: SyntaxTreeNode, where: Mapping[str, Any]) -> Iterator[Block]:
        at = Place(self.path, node.map[0] + 1 if node.map else 0, 1)

        def part(name: str, **values: Any) -> Block:
            return Block(item_spec(at, part=name), {**where, **values})

        inline = node.children[0].children if node.type == "paragraph" else []
        match node.type:
            case "heading":
                level = int(node.tag[1])
                block = part(("title", "heading", "subheading")[min(level, 3) - 1], words=self._words(node))
                yield replace(block, level=level, wide=level == 1, leads=level > 1)
            case "paragraph" if len(inline) == 1 and inline[0].type == "image":
                file = self._filled(unquote(str(inline[0].attrs["src"])))
                yield part("figure", file=file, words="".join(map(self._words, inline[0].children)))
            case "paragraph":
                words = self._words(node)
                name = "quote" if where["quoted"] else "bullet" if where["depth"] else "paragraph"
                yield replace(part(name, words=words), leads=words.endswith(":"))
            case "bullet_list" | "ordered_list":
                for number, entry in enumerate(node.children, int(node.attrs.get("start", 1))):
                    marker: str | None = "•" if node.type == "bullet_list" else f"{number}."
                    for child in entry.children:
                        yield from self._blocks(
                            child, {**where, "depth": where["depth"] + 1, "marker": marker}
                        )
                        marker = None
            case "blockquote":
                for child in node.children:
                    yield from self._blocks(child, {**where, "quoted": True})
            case "table":
                rows = [row.children for section in node.children for row in section.children]
                sides = [str(cell.attrs.get("style", "")).rpartition(":")[2] for cell in rows[0]]
                yield from _table(at, [[self._words(cell) for cell in row] for row in rows], sides, [])
            case "fence" | "code_block":
                try:
                    yield from self._fence(node, at)
                except CardwrightError as error:
                    self.problems.extend(error.problems)
            case "hr":
                yield part("rule")

    def _fence(self, node: SyntaxTreeNode, at: Place) -> Iterator[Block]:
        kind, *flags = node.info.lower().split() or [""]
        if kind not in ("layout", "table"):
            lines = [_example_line(line) if kind == "log" else line for line in node.content.splitlines()]
            blocks = [Block(item_spec(at, part="example"), {"words": "\n".join(lines)})]
        else:
            problems = Problems()
            written = parse_yaml(node.content, self.path, problems, at.line + 1)
            if kind == "layout":
                layout, items = Map(at), Seq(at)
                for item, place in written.located() if isinstance(written, Seq) else [(written, at)]:
                    items.put(item, place)
                layout.put("items", items, at)
                written = check_layout(layout, at, problems)["items"]
            problems.check()
            blocks = (
                [Block(item) for item in written] if kind == "layout" else list(self._data_table(written, at))
            )
        return (replace(block, wide="wide" in flags) for block in blocks)

    def _data_table(self, written: Any, at: Place) -> Iterator[Block]:
        spec = _checked(written, _TABLE, ["rows", "columns"], at)
        try:
            found = evaluate(spec["rows"], self._scope)
            entries = found if isinstance(found, Mapping) else dict(enumerate(items_of(found), 1))
        except ExpressionError as error:
            raise fault(spec.place("rows"), "expression", str(error)) from None
        columns, rows, cards = spec["columns"], [], []
        for (key, item), following in zip_longest(entries.items(), list(entries)[1:]):
            scope = self._scope.child(item if isinstance(item, Mapping) else {}).child(
                {"key": key, "next": following, "item": item}
            )
            rows.append([self._fill(cell, scope, columns.place(head)) for head, cell in columns.items()])
            cards += [self._fill(spec["card"], scope, spec.place("card"))] if "card" in spec else []
        return _table(at, [list(columns), *rows], [""] * len(columns), cards)


def _example_line(line: str) -> str:
    """A line of a log, with its key in bold and its comment set apart."""
    step, hash_sign, comment = line.partition("#")
    key, colon, rest = " ".join(step.split()).partition(":")
    aside = markup.styled("cprimary", markup.styled("i", f"{hash_sign}{comment}"))
    return f"{markup.styled('b', key + colon)}{rest}  {aside}".strip()


def _table(at: Place, rows: list[list[str]], sides: list[str], cards: list[str]) -> Iterator[Block]:
    shares = []
    for column in zip(*rows, strict=True):
        texts = [markup.plain(cell, icons=False) for cell in column]
        longest_word = max((len(word) for text in texts for word in text.split()), default=1)
        # A long cell wraps, so it needs far less than its length; a long word cannot.
        shares.append(
            max(longest_word + 3, min(max(map(len, texts)) + 3, 3.6 * math.sqrt(max(map(len, texts)))))
        )
    head = None
    for index, row in enumerate(rows):
        cells = [{"words": w, "share": s, "side": a} for w, s, a in zip(row, shares, sides, strict=True)]
        values = {"cells": cells, "row": index, "last": index == len(rows) - 1, "pictured": bool(cards)}
        values["shown"] = cards[index - 1] if cards and index else None
        # A short table stays whole, and a long one leaves no row by itself.
        leads = not values["last"] and (len(rows) <= 6 or index < 2 or index == len(rows) - 2)
        block = Block(item_spec(at, part="table-row"), values, leads=leads, head=head)
        head = head or block
        yield block


def halves(block: Block) -> list[Block]:
    """A block of words that no column can hold, in two. Other blocks cannot be split."""
    words = block.values.get("words", "")
    separator = "\n" if "\n" in words else " "
    pieces = words.split(separator)
    if len(pieces) < 2 or block.level:
        return []
    first, second = separator.join(pieces[: len(pieces) // 2]), separator.join(pieces[len(pieces) // 2 :])
    rest = replace(block, values={**block.values, "words": second, "marker": None}, new_page=False)
    return [replace(block, values={**block.values, "words": first}), rest]
