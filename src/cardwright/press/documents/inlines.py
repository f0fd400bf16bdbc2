"""Markdown inside a paragraph to styled text: emphasis, links, small pictures and the game's values."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

from markdown_it.token import Token

from cardwright.core.problems import CardwrightError, Place
from cardwright.expressions import markup
from cardwright.expressions.compiler import Scope
from cardwright.expressions.functions import ExpressionError
from cardwright.expressions.templates import fill_text
from cardwright.press.documents.context import Context
from cardwright.press.documents.source_text import HIDDEN, SourceText

_ADDRESS = re.compile(r"(https?://[^\s<>\ufdd0-\ufdef]*[^\s<>\ufdd0-\ufdef.,;:!?)\]'\"*_])")
_OUTWARD = re.compile(r"(https?://|mailto:)", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


@dataclass
class Inlines:
    source: SourceText
    context: Context
    on_paper: bool
    """On paper a link's address is written out."""
    inner_links: list[tuple[str, Place]] = field(default_factory=list)
    """The anchors that links lead to, to be checked once all the headings are known."""

    def __post_init__(self) -> None:
        self._replacements = self.context.game.spec.get("replace", {})
        longest_first = sorted(filter(None, self._replacements), key=len, reverse=True)
        self._replaced = re.compile("|".join([HIDDEN.pattern, *map(re.escape, longest_first)]))

    def words(self, tokens: Sequence[Token], at: Place) -> str:
        pieces: list[str] = []
        open_styles, target, first = Counter[str](), "", 0
        for token in tokens:
            if token.type == "link_open":
                target, first = self._target(token, at), len(pieces)
            elif token.type == "link_close":
                label = markup.plain("".join(pieces[first:]))
                if self.on_paper and "://" in target and unquote(label) != unquote(target):
                    pieces.append(f" ({target})")
                target = ""
            elif token.nesting:
                open_styles[token.tag] += token.nesting
            else:
                piece = self._piece(token, at, linked=bool(target))
                style = "b" * bool(open_styles["strong"]) + "i" * bool(open_styles["em"])
                piece = markup.styled(style, piece) if style else piece
                pieces.append(_link(target, piece) if target else piece)
        return "".join(pieces)

    def _piece(self, token: Token, at: Place, linked: bool) -> str:
        match token.type:
            case "softbreak":
                return " "
            case "hardbreak":
                return "\n"
            case "code_inline":
                return markup.styled("cprimary", markup.styled("b", self.filled(token.content)))
            case "image":
                return markup.icon(self.small_picture(token, at))
        parts = [token.content] if linked else _ADDRESS.split(token.content)
        return "".join(
            _link(part, part) if index % 2 else self._text(part, at) for index, part in enumerate(parts)
        )

    def _target(self, link: Token, at: Place) -> str:
        """Where a link leads: a heading, or the web. Any other leads nowhere once it is printed."""
        address = str(link.attrs["href"])
        if address.startswith("#") and len(address) > 1:
            self.inner_links.append((anchor := anchor_of(self.filled(unquote(address))), at))
            return f"#{anchor}"
        address = markup.plain(self.filled(unquote(address))) if "%EF%B7%AE" in address else address
        return address if _OUTWARD.match(address) else ""

    def small_picture(self, image: Token, at: Place) -> str:
        """The name by which a line of text shows the picture. It is looked for from the document's folder."""
        name = self.filled(unquote(str(image.attrs["src"])))
        try:
            file = self.context.resources.art_files.locate(name, self.context.bases, at)
        except CardwrightError as error:
            self.context.resources.report(error)
            return ""
        part = name[name.lower().rfind(".svg#") + 4 :] if ".svg#" in name.lower() else ""
        return f"{file.absolute().as_posix()}{part}" if file else name

    def _text(self, text: str, at: Place) -> str:
        def replaced(match: re.Match[str]) -> str:
            if match[1]:
                return self.filled(match[0])
            return self.fill(self._replacements[match[0]].replace("\\n", "\n"), self.context.scope, at)

        return _LINE_BREAK.sub("\n", self._replaced.sub(replaced, text))

    def filled(self, text: str) -> str:
        """The text with each hidden expression's value."""

        def value(match: re.Match[str]) -> str:
            if int(match[1]) >= len(self.source.expressions):
                return ""  # An address can spell out any character.
            source, at = self.source.expressions[int(match[1])]
            return self.fill(
                self._replacements.get(f"{{{source}}}", f"{{ {source} }}"), self.context.scope, at
            )

        return HIDDEN.sub(value, text)

    def template(self, template: str, scope: Scope, at: Place) -> str:
        """A table's cell, in which the game's replacements are made as they are in a card's."""
        typed = self._replaced.sub(lambda match: self._replacements.get(match[0], ""), template)
        return self.fill(typed, scope, at)

    def fill(self, template: str, scope: Scope, at: Place) -> str:
        try:
            return self.context.counted(fill_text(template, scope), at)
        except ExpressionError as error:
            self.context.resources.problems.error(at, "expression", str(error))
        except CardwrightError as error:
            if any(problem.code == "limit" for problem in error.problems):
                raise
            self.context.resources.problems.extend(error.problems)
        return template


def anchor_of(words: str) -> str:
    """A heading's name in a link. Case, punctuation and the number of dashes make no difference."""
    kept = re.sub(r"[^\w\s-]", "", markup.plain(words, icons=False).lower())
    return "-".join(kept.replace("-", " ").split())


def _link(target: str, words: str) -> str:
    return markup.linked(target, markup.styled("cprimary", words))
