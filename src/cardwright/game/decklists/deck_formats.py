"""Deck files that are XML or a table, as the plain lines that a player would have typed."""

from __future__ import annotations

import csv
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from xml.parsers import expat

from cardwright.core import limits
from cardwright.core.problems import Place, refusal
from cardwright.core.values import as_tick, slug

Line = tuple[int, str]
"""A line's number in the file, and its words."""

_COUNTS = ("count", "quantity", "qty", "number", "copies", "amount")
_NAMES = ("name", "card-name", "card")
_SECTIONS = ("board", "section", "zone", "sideboard", "category", "categories")
_LINES_ABOVE_HEADER = 10


def deck_lines(text: str, path: Path) -> list[Line]:
    typed = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", limits.ROWS)
    if len(typed) > limits.ROWS:
        raise limits.exceeded(Place(path), f"{limits.ROWS:,} lines")
    if text.lstrip().lower().startswith(("<?xml", "<deck", "<cockatrice_deck")):
        return _XmlDeck(path).read(text.lstrip(), text[: text.index("<")].count("\n"))
    lines = list(enumerate(typed, 1))
    for index, line in enumerate(typed[:_LINES_ABOVE_HEADER]):
        separator = max(",;\t", key=line.count)
        header = [slug(cell) for cell in line[:1000].split(separator)]
        if _first(_NAMES, header) and _first(_COUNTS, header):
            above = [
                (n, words.strip(separator)) for n, words in lines[:index] if not words.startswith("sep=")
            ]
            rows = csv.reader(typed[index + 1 :], delimiter=separator, skipinitialspace=True)
            try:
                return above + [(index + 1 + rows.line_num, _row_line(header, row)) for row in rows]
            except csv.Error as error:
                at = Place(path, index + 1 + rows.line_num)
                raise refusal(at, "csv", f"this row cannot be read: {error}. Mend it.") from None
    return lines


def _first(keys: Sequence[str], given: Collection[str]) -> str:
    return next((key for key in keys if key in given), "")


def _row_line(header: Sequence[str], row: Sequence[str]) -> str:
    cells = {key: cell for key, cell in zip(header, row, strict=False) if key}
    return _line(cells, cells.get(_first(_NAMES, header), "")) if "".join(row).strip() else "#"


def _line(cells: Mapping[str, str], name: str) -> str:
    count = cells.get(_first(_COUNTS, cells), "").strip().removesuffix(".0") or "1"
    key = _first(_SECTIONS, cells)
    section = cells.get(key, "").strip()
    if key == "sideboard":
        section = key if as_tick(section) else ""
    # In brackets, a count that is no number cannot pass for a comment or for part of a name.
    return (f"{count}x" if count.isdecimal() else f"({count})") + f" {name}" + f" [{section}]" * bool(section)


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
            self.lines.append((self.line, _line(card, card.get("name") or card.get("inside", ""))))
            self.card = None

    def _entity(self, *declared: object) -> None:
        message = "this XML declares entities, which no deck needs. Export the deck as text."
        raise refusal(Place(self.path, self.parser.CurrentLineNumber), "unreadable", message)
