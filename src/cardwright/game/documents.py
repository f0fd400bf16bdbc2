"""What others need to know of a Markdown document without printing it: its headings and worked examples."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from cardwright.core import limits
from cardwright.core.encoding import read_text
from cardwright.core.problems import Place, Problems
from cardwright.expressions import markup
from cardwright.expressions.functions import ExpressionError
from cardwright.game.model import Game
from cardwright.game.scopes import Scopes

if TYPE_CHECKING:
    from markdown_it.token import Token

MARKDOWN_NESTING = 2 * limits.NESTING + 8
"""A list takes two of the parser's levels. Past its last level, the parser drops the rest of the file."""
_EDITION = re.compile(r"^[ \t]*edition[ \t]*:[ \t]*([^\s#]+)", re.IGNORECASE | re.MULTILINE)


class Example(NamedTuple):
    """A fenced `log` block."""

    line: int
    """The document's line that the log's first line is on."""
    text: str
    edition: str | None
    """The edition that it was last checked with, if it says."""
    edition_line: int


def _tokens(text: str) -> list[Token]:
    """The blocks, whose words are left as they were typed."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": MARKDOWN_NESTING})
    return parser.disable("inline").parse(text)


def headings(text: str, game: Game) -> Iterator[str]:
    """Each heading as it is printed, with the game's values filled in."""
    tokens, scopes = _tokens(text), Scopes(game)
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            try:
                yield markup.plain(scopes.text(tokens[index + 1].content, scopes.root), icons=False)
            except ExpressionError:
                continue  # The press reports it; a heading that cannot be printed is not one to cite.


def examples(text: str) -> Iterator[Example]:
    for token in _tokens(text):
        if token.type == "fence" and token.info.lower().split()[:1] == ["log"] and token.map:
            line, found = token.map[0] + 2, _EDITION.search(token.content)
            before = token.content.count("\n", 0, found.start()) if found else 0
            yield Example(line, token.content, found[1] if found else None, line + before)


def check_examples(game: Game, problems: Problems) -> None:
    """Warn of each worked example that records another edition. This runs no game code."""
    for path in game.documents.values():
        text = read_text(path, problems)
        for example in examples(text) if _EDITION.search(text) else ():
            if example.edition and example.edition.casefold() != game.edition:
                problems.warn(
                    Place(path, example.edition_line),
                    "outdated-example",
                    f"this example was written for edition {example.edition}, and the cards or settings have "
                    f"changed since. Check it with `cardwright referee {Place(path).path}`, "
                    f"then write `edition: {game.edition}`.",
                )
