"""The fields of a card, and what a user may say about how to read a list."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from cardwright.core.messages import listed, quote
from cardwright.core.problems import CardwrightError, Place, column_letters, refusal
from cardwright.importers.headers import header_key

STANDARD_FIELDS = (
    *("name", "id", "count", "type", "cost", "art", "text", "flavor"),
    *("front", "back", "effects", "aliases"),
)


@dataclass(frozen=True)
class Reading:
    """How to read a card list, where that cannot be seen from the file."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """Field to header, such as `{"name": "Activity"}`. An empty header means that no column is that field."""
    header: bool = True
    encoding: str | None = None
    tab: str | None = None
    """A workbook's tab, or the key above the cards in JSON or YAML."""
    hide: tuple[str, ...] = ()
    all_tabs: bool = False
    """Make a deck of each tab that holds cards."""
    header_row: int | None = None
    """The line of the one header. With it, a table is never taken to be sideways or stacked."""
    sideways: bool = False
    """Each column is a card."""
    all_rows: bool = False
    """No row is taken for a heading, a note or totals."""

    def names_other_than(self, *headers: Mapping[str, Place]) -> bool:
        """Whether `columns` names a header that none of these tables has."""
        asked = filter(None, self.columns.values())
        return any(not any(find_header(written, places) for places in headers) for written in asked)


def spare_name(header: str, taken: Collection[str]) -> str:
    return next(name for n in range(2, len(taken) + 3) if (name := f"{header} {n}") not in taken)


def spare_column(header: str) -> str:
    """The key of a column whose header is the name of a field that it does not hold."""
    return f"{header} (column)"


def find_header(written: str, headers: Mapping[str, Place]) -> str | None:
    """The header that a user means by its words, or by its column's letter or number."""
    if written in headers:
        return written
    by_words = (header for header in headers if header_key(header) == header_key(written))
    by_column = (
        h for h, at in headers.items() if written.upper() in (str(at.column), column_letters(at.column))
    )
    return next(by_words, None) or next(by_column, None)


def column_option(name: str, header: str = "") -> str:
    """The option that gives a field its column, as it is typed in a shell."""
    pair = f"{name}={header}"
    return "--column " + (pair if re.fullmatch(r"[\w=-]+", pair) else quote(pair))


def no_names(at: Place, headers: Collection[str], likely: str, more: str = "") -> CardwrightError:
    message = (
        f"no column holds the cards' names. The columns are {listed(headers)}. Say which one does, as in "
        f"{column_option('name', likely)} (in game.yaml, under the deck's `columns`), "
        f"or give the deck `guess: true`.{more}"
    )
    return refusal(at, "no-name", message)
