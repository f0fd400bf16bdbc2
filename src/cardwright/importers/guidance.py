"""What decides how a list is read, beside the list itself."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from cardwright.importers.columns import Reading
from cardwright.importers.headers import (
    header_key,
    meaning,
)
from cardwright.importers.profiles import Pictures


class Guidance(NamedTuple):
    reading: Reading
    pictures: Pictures
    declared: Collection[str] = ()
    """The game's own fields and effects."""
    guess: bool = False
    """Weigh all the evidence. A strict reading takes only the usual headers, and needs a column of names."""
    usual: bool = True
    """Whether a strict reading takes even those."""

    def names_cards(self, header: str) -> bool:
        if chosen := self.reading.columns.get("name"):
            return header_key(header) == header_key(chosen)
        return meaning(header) == "name"

    def is_header(self, cells: Iterable[str]) -> bool:
        return self.reading.header and any(map(self.names_cards, cells))
