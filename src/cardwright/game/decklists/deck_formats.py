"""Deck files that are XML or a table, as the plain lines that a player would have typed."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from pathlib import Path
from xml.parsers import expat

from cardwright.core import limits
from cardwright.core.problems import Place, refusal
from cardwright.core.values import slug

Line = tuple[int, str]
"""A line's number in the file, and its words."""

_COUNTS = ("count", "quantity", "qty", "number", "copies", "amount")
_NAMES = ("name", "card-name", "card")
_SECTIONS = ("board", "section", "zone", "sideboard", "category", "categories")


def deck_lines(text: str, path: Path) -> list[Line]:
    typed = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", limits.ROWS)
    if len(typed) > limits.ROWS:
        raise limits.exceeded(Place(path), f"{limits.ROWS:,} lines")
    if text.lstrip().lower().startswith(("<?xml", "<deck", "<cockatrice_deck")):
        return _XmlDeck(path).read(text.lstrip(), text[: text.index("<")].count("\n"))
    return list(_table_lines(typed, path)) or list(enumerate(typed, 1))


def _line(count: str, name: str, section: str) -> str:
    # A count that is no number must not pass for part of a name, or vanish.
    count = count.strip() or "1"
    return f"{count}{'x' * count.isdecimal()} {name}" + (f" [{section}]" if section.strip() else "")


def _section(key: str, value: str) -> str:
    return value if key != "sideboard" else key if value.lower() in ("true", "yes", "1") else ""


def _table_lines(typed: list[str], path: Path) -> Iterator[Line]:
    """The rows of a CSV export, if the first line is a header with a name and a count."""
    rows = csv.reader(typed, delimiter=max(",;\t", key=typed[0].count))
    try:
        header = [slug(cell) for cell in next(rows)]
        name, count, section = (
            next((k for k in keys if k in header), "") for keys in (_NAMES, _COUNTS, _SECTIONS)
        )
        for row in rows if name and count else ():
            cells = dict(zip(header, row, strict=False))
            words = _line(
                cells.get(count, ""),
                cells.get(name, ""),
                _section(section, cells.get(section, "")) * bool(section),
            )
            yield rows.line_num, words if "".join(row).strip() else "#"
    except csv.Error as error:
        raise refusal(
            Place(path, rows.line_num), "csv", f"this row cannot be read: {error}. Mend it."
        ) from None


class _XmlDeck:
    """The `.dek` of Magic Online, the `.cod` of Cockatrice and the `.o8d` of OCTGN."""

    def __init__(self, path: Path) -> None:
        self.path, self.parser, self.lines = path, expat.ParserCreate(), list[Line]()
        self.card: dict[str, str] | None = None
        self.line = 0

    def read(self, text: str, lines_before: int) -> list[Line]:
        parser = self.parser
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._words, self._entity
        try:
            parser.Parse(text, True)
        except expat.ExpatError as error:
            message = f"this deck's XML is damaged: {expat.ErrorString(error.code)}. Export it again."
            raise refusal(Place(self.path, error.lineno + lines_before), "unreadable", message) from None
        return [(number + lines_before, words) for number, words in self.lines]

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        given = {key.lower(): value for key, value in attributes.items()}
        if tag.lower() in ("zone", "section") and "name" in given:
            self.lines.append((self.parser.CurrentLineNumber, f"{given['name']}:"))
        elif tag.lower() in ("card", "cards") and given:
            self.card, self.line = given, self.parser.CurrentLineNumber

    def _words(self, words: str) -> None:
        if self.card is not None:
            self.card["inside"] = self.card.get("inside", "") + words

    def _end(self, tag: str) -> None:
        if (card := self.card) is not None and tag.lower() in ("card", "cards"):
            count = next((card[key] for key in _COUNTS if key in card), "")
            name = card.get("name") or card.get("inside", "")
            self.lines.append(
                (self.line, _line(count, name, _section("sideboard", card.get("sideboard", ""))))
            )
            self.card = None

    def _entity(self, *declared: object) -> None:
        message = "this XML declares entities, which no deck needs. Export the deck as text."
        raise refusal(Place(self.path, self.parser.CurrentLineNumber), "unreadable", message)
