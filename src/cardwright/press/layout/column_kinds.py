"""What each of a list's columns holds, judged by all its cells, so that every card shows it in one way."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from cardwright.core.problems import column_letters
from cardwright.core.values import as_number, as_tick, identifier, show
from cardwright.game.model import Deck
from cardwright.importers.columns import STANDARD_FIELDS

Kind = Literal["figure", "tick", "tag", "note", "line"]
"""A short number; a yes or no; a word or two; a text with a label; a text that needs none."""

_LONGEST_FIGURE = 6
_LONGEST_TAG = 24
_STAT = re.compile(r".*\d.*|[-–—+*?xX]+")
_NUMBERED = re.compile(r"(.*?)_?\d+")
_NEEDS_NO_LABEL = re.compile(
    r"((first|second|third)_)?(line|text|body|paragraph|desc|description|rules?)(_?\d+|_column)?|column_?\w+"
)
_ICON_HEADER = re.compile(r"(game_?|card_?)?(icon[aeo]?|symbole?|emoji|ikona?)(_name|_emoji)?")
_COLOR_HEADER = re.compile(r"colou?r|couleur|farbe|kolor")
_NOT_THE_CARDS_COLOR = re.compile(r"text|font|^ink|icon|title|back(?!ground)")
_WIDTH: Sequence[Kind] = ("tick", "figure", "tag", "note", "line")
_MOST_GROUPS = 8


class Columns(NamedTuple):
    kinds: dict[str, Kind]
    """The columns that a built-in front prints besides the standard ones."""
    grouping: str
    """The column that sorts the cards into a few kinds: `type`, or else the first that looks like it."""
    color: str | None
    """A column that gives each card a colour."""
    icons: tuple[str, ...]
    """The columns that may name each card's icon."""
    has_texts: bool
    """Some card has running text, so every card keeps its name at the top."""
    unlabelled: frozenset[str]


def columns_of(deck: Deck, is_color: Callable[[str], bool]) -> Columns:
    others = [key for key in deck.columns if key not in STANDARD_FIELDS]
    cells = {
        key: [text for card in deck.cards if (text := show(card.fields.get(key)).strip())] for key in others
    }
    kinds = {key: _kind(key, cells[key]) for key in others if key not in deck.hidden}
    # In a list with no header, a column is called by its letter, which says nothing on a card.
    lettered = {key for key in kinds if key.isupper() and key == _letter_of(key, deck)}
    kinds |= {key: "line" for key in lettered if kinds[key] in ("tag", "note")}
    # Step 1, Step 2 and Step 3 belong together, however long each happens to be.
    series: dict[str, list[str]] = {}
    for key in kinds:
        if numbered := _NUMBERED.fullmatch(identifier(key)):
            series.setdefault(numbered[1], []).append(key)
    for keys in series.values():
        kinds |= dict.fromkeys(keys, max((kinds[key] for key in keys), key=_WIDTH.index))
    colors = (key for key in others if _is_color_column(key, cells[key], is_color))
    untyped = () if "type" in deck.columns else kinds
    groups = (key for key in untyped if _is_grouping(cells[key], len(deck.cards)))
    icons = tuple(key for key in others if _ICON_HEADER.fullmatch(identifier(key)))
    texts = ["text", "flavor", "effects", *(key for key, kind in kinds.items() if kind in ("note", "line"))]
    has_texts = any(card.fields.get(key) for card in deck.cards for key in texts)
    if not has_texts:
        # With no text beside it, a rank or a suit is what the card is about.
        signs = [key for key in kinds if kinds[key] == "tag" and all(len(cell) <= 2 for cell in cells[key])]
        kinds |= dict.fromkeys(signs, "figure")
    return Columns(kinds, next(groups, "type"), next(colors, None), icons, has_texts, frozenset(lettered))


def label_of(key: str) -> str:
    """Return a header as it is printed: `power_delta` and `powerDelta` as two words."""
    words = re.sub(
        r"(?<=[a-z]{2})[A-Z](?=[a-z])", lambda m: f" {m[0].lower()}", key.removesuffix(" (column)")
    )
    return words.replace("_", " ").strip(" :") or key


def _letter_of(key: str, deck: Deck) -> str:
    return next((column_letters(card.place(key).column) for card in deck.cards if key in card.fields), "")


def _kind(key: str, cells: list[str]) -> Kind:
    longest = max(map(len, cells), default=0)
    if _NEEDS_NO_LABEL.fullmatch(identifier(key)):
        return "line"
    if all(as_tick(cell) is not None and as_number(cell) is None for cell in cells):
        return "tick"
    stats = sum(len(cell) <= _LONGEST_FIGURE and bool(_STAT.fullmatch(cell)) for cell in cells)
    if stats >= 0.7 * len(cells) and longest <= _LONGEST_FIGURE + 2:
        return "figure"
    short = sum(len(cell) <= _LONGEST_TAG and "\n" not in cell for cell in cells)
    return "tag" if short >= 0.9 * len(cells) and longest <= 2 * _LONGEST_TAG else "note"


def _is_color_column(key: str, cells: list[str], is_color: Callable[[str], bool]) -> bool:
    header = identifier(key)
    if not cells or _NOT_THE_CARDS_COLOR.search(header):
        return False
    # Gold, Silver and Tan are colours only under a header that says so.
    meant = _COLOR_HEADER.search(header) or cells[0].startswith("#")
    return bool(meant) and sum(map(is_color, cells)) >= 0.7 * len(cells)


def _is_grouping(cells: list[str], cards: int) -> bool:
    values = set(cells)
    few = len(cells) == cards and 2 <= len(values) <= min(_MOST_GROUPS, cards / 3)
    return few and all(as_number(value) is None for value in values)
