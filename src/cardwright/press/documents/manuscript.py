"""A Markdown file to elements."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest
from urllib.parse import unquote

from markdown_it.token import Token

from cardwright.core import limits
from cardwright.core.located import Map
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import CardwrightError, Place
from cardwright.expressions import markup
from cardwright.game.translation import translated
from cardwright.press.documents.context import Context
from cardwright.press.documents.elements import (
    Callout,
    Element,
    Figures,
    Heading,
    Listing,
    Marker,
    Paragraph,
    Table,
    every,
)
from cardwright.press.documents.fences import fenced
from cardwright.press.documents.figures import figure_of, options_of
from cardwright.press.documents.inlines import Inlines, anchor_of
from cardwright.press.documents.source_text import read_source

_CALLOUT = re.compile(r"\[!(\w{1,30})\][ \t]*")
_KINDS = ("note", "tip", "example", "important", "warning", "caution")
_CELL_END = re.compile(r"(?<!\\)\|")


@dataclass(frozen=True)
class Manuscript:
    options: Map
    """The front matter."""
    elements: Sequence[Element]
    title: str
    """The game's title, and after it that of a document other than the rulebook."""


def read_manuscript(context: Context, on_paper: bool = True) -> Manuscript:
    """Mistakes are noted in the context's problems. Raises CardwrightError if nothing can be read."""
    try:
        reader = _Reader(context, on_paper)
        elements = list(_with_contents(reader.until_closed(0)))
    except RecursionError:
        raise limits.too_deep(Place(context.path)) from None
    reader.check_links(elements)
    own = (markup.plain(e.words, icons=False) for e in elements if isinstance(e, Heading) and e.level == 1)
    game, heading = context.game.title, "" if context.is_rulebook else next(own, "")
    title = heading if game in heading else f"{game} · {heading}".removesuffix(" · ")
    return Manuscript(reader.source.options, elements, title)


def _with_contents(elements: Sequence[Element]) -> Iterator[Element]:
    """A heading "Contents" with nothing under it asks for a table of contents."""
    for element, following in zip_longest(elements, elements[1:]):
        yield element
        match element, following:
            case Heading(anchor="contents" | "table-of-contents", level=level), Heading(level=after):
                if after <= level:
                    yield Marker(element.at, "contents")


class _Reader:
    def __init__(self, context: Context, on_paper: bool) -> None:
        self.context, self.problems = context, context.resources.problems
        self.source = read_source(context.path, self.problems)
        self.inlines = Inlines(self.source, context, on_paper)
        tokens = self.source.tokens()
        self.tokens = iter(tokens)
        self.cited = {child.meta.get("label") for token in tokens for child in token.children or ()}
        self.anchors = Counter[str]()

    def until_closed(self, depth: int) -> list[Element]:
        """The elements up to the end of the list's item or the quotation that is open."""
        elements: list[Element] = []
        for token in self.tokens:
            if token.nesting < 0:
                break
            at = Place(self.context.path, token.map[0] + 1 if token.map else 0, 1)
            if depth > limits.NESTING:
                raise limits.too_deep(at)
            elements += self._elements(token, at, depth)
        return elements

    def _inline(self) -> list[Token]:
        """The content of the paragraph, heading or cell that has just been opened."""
        content, _closing = next(self.tokens), next(self.tokens)
        return content.children or []

    def _elements(self, token: Token, at: Place, depth: int) -> Iterator[Element]:
        match token.type:
            case "heading_open":
                words = self.inlines.words(self._inline(), at)
                self.anchors[anchor := anchor_of(words)] += 1
                repeats = self.anchors[anchor] - 1
                yield Heading(at, int(token.tag[1]), words, f"{anchor}-{repeats}" if repeats else anchor)
            case "paragraph_open":
                yield from self._paragraph(self._inline(), at, depth)
            case "bullet_list_open" | "ordered_list_open":
                items = []
                while next(self.tokens).nesting > 0:
                    items.append(self.until_closed(depth + 1))
                yield Listing(at, items, int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
            case "blockquote_open":
                yield self._callout(self.until_closed(depth + 1), at)
            case "table_open":
                yield self._table(at)
            case "fence" | "code_block":
                try:
                    yield from fenced(token.info, token.content, at, self.inlines)
                except CardwrightError as error:
                    if any(problem.code == "limit" for problem in error.problems):
                        raise
                    self.problems.extend(error.problems)
            case "hr":
                yield Marker(at, self.source.markers.get(at.line - 1, "rule"))
            case "definition" if token.meta["id"] not in self.cited:
                # `[Gold]: money` reads as a link's address. If no link uses it, it is meant as text.
                if not re.match(r"#|$|\w+://", token.meta["url"]):
                    typed = f"[{token.meta['label']}]: {unquote(token.meta['url'])} {token.meta['title']}"
                    yield Paragraph(at, self.inlines.filled(typed.strip()))

    def _paragraph(self, tokens: list[Token], at: Place, depth: int) -> Iterator[Element]:
        """Pictures that have a line to themselves, or that ask for a size or place, are figures."""
        in_item = depth and re.match(r"[\s>]*([-+*]|\d+[.)])\s", self.source.lines[at.line - 1])
        if in_item and len(tokens) > 1 and _is_plain_picture(tokens[0]) and _has_words(next(_lines(tokens))):
            picture = self.inlines.small_picture(tokens[0], at)
            yield Paragraph(at, self.inlines.words(tokens[1:], at).lstrip(), picture)
            return
        marked = [
            (token, not _has_words(line) or (token.type == "image" and not _is_plain_picture(token)))
            for line in _lines(tokens)
            for token in line
        ]
        # Emphasis and links may run on past a figure, so each stretch of words keeps those before it.
        styles: list[Token] = []
        for apart, group in groupby(marked, lambda pair: pair[1]):
            run = [token for token, _ in group]
            if apart and (images := [token for token in run if token.type == "image"]):
                yield self._figures(images, at)
            elif (words := self.inlines.words(styles + run, at)).strip():
                yield Paragraph(at, words.strip())
            styles = [token for token in styles + run if token.nesting and token.tag != "a"][-20:]

    def _figures(self, images: list[Token], at: Place) -> Figures:
        figures, places = [], []
        for image in images:
            options = options_of(self.inlines.filled(str(image.attrs.get("title", ""))))
            captions = [self.inlines.words(image.children or [], at), *options.words]
            caption = "\n".join(dict.fromkeys(filter(None, captions)))
            name = self.inlines.filled(unquote(str(image.attrs["src"])))
            figures.append(figure_of(name, caption, options, self.context, at))
            places.append(options.place)
        return Figures(at, figures, max(places, key=bool))

    def _callout(self, elements: list[Element], at: Place) -> Callout:
        """`> [!TIP] A title` makes a quotation a call-out."""
        first = elements[0] if elements else None
        if not isinstance(first, Paragraph) or not (found := _CALLOUT.match(first.words)):
            return Callout(at, "", "", elements)
        typed = self.source.lines[first.at.line - 1].partition("]")[2]
        title = self.inlines.words(self.source.inline_tokens(typed.strip()), at)
        rest = first.words[found.end() :]
        if not rest.startswith(title):
            title = ""
        kind, name = found[1].lower(), found[1].capitalize() if found[1].isupper() else found[1]
        body = [replace(first, words=rest[len(title) :].strip()), *elements[1:]]
        if kind not in _KINDS:
            kind, title = "note", f"{name}: {title}".removesuffix(": ")
        return Callout(at, kind, title or translated(self.context.game, kind.title(), self.problems), body)

    def _table(self, at: Place) -> Table:
        rows: list[list[str]] = []
        sides: list[str] = []
        line = at
        for token in self.tokens:
            if token.type == "table_close":
                break
            if token.type == "tr_open" and token.map:
                rows.append([])
                line = replace(at, line=token.map[0] + 1)
            elif token.type in ("th_open", "td_open"):
                rows[-1].append(self.inlines.words(self._inline(), line))
                sides += [str(token.attrs.get("style", "")).rpartition(":")[2]] * (token.tag == "th")
            elif token.type == "tr_close" and len(rows) > 1:
                rows[-1][-1] += self._extra_cells(line, len(sides))
        return Table(at, rows, sides)

    def _extra_cells(self, at: Place, columns: int) -> str:
        """Markdown drops what a row has beyond the head's columns. Here it joins the last cell."""
        typed = self.source.lines[at.line - 1].lstrip(" \t>").removeprefix("|")
        extra = "|".join(_CELL_END.split(typed)[columns:]).strip(" \t|")
        return f" | {self.inlines.words(self.source.inline_tokens(extra), at)}" if extra else ""

    def check_links(self, elements: Sequence[Element]) -> None:
        known = dict.fromkeys(element.anchor for element in every(elements) if isinstance(element, Heading))
        lost = [(anchor, at) for anchor, at in self.inlines.inner_links if anchor not in known]
        for anchor, at in lost[:50]:
            message = f"a link leads to {quote('#' + anchor)}, and no heading has that name."
            self.problems.warn(at, "broken-link", f"{message} {suggest(anchor, known)}")


def _lines(tokens: list[Token]) -> Iterator[list[Token]]:
    line: list[Token] = []
    for token in tokens:
        line.append(token)
        if token.type in ("softbreak", "hardbreak"):
            yield line
            line = []
    yield line


def _has_words(line: list[Token]) -> bool:
    return any(token.type != "image" and token.content.strip() for token in line)


def _is_plain_picture(token: Token) -> bool:
    """Whether it is a picture that can stand in a line of text."""
    if token.type != "image" or str(token.attrs["src"]).startswith("card:"):
        return False
    title = str(token.attrs.get("title", ""))
    return not title or bool(options_of(title).words)
