"""Grid sheets for virtual tables, and the files that say which card is in which slot."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from cardwright.core.units import INCH, MM
from cardwright.game.model import Deck, Game
from cardwright.press.exports.batch import Shot
from cardwright.press.exports.combined_faces import grid
from cardwright.press.exports.vendors import Vendor
from cardwright.press.file_names import FileNames, safe_name
from cardwright.press.marks import Face, Piece
from cardwright.press.pdf.raster import Frame

_FEWEST = 2
"""Tabletop Simulator's importer takes no fewer columns or rows."""
_CARD_HEIGHT = 3.5 * INCH
"""What a scale of 1 stands for there. A card's width follows from its picture."""
_TABLE_UNIT = _CARD_HEIGHT / 3.1
_PILE_GAP = 1.5 * INCH
_CARD_TYPES = {"rectangle": 0, "hexagon": 3, "round": 4}


@dataclass(frozen=True)
class TableSheet:
    deck: Deck
    pieces: Sequence[Piece]
    """One for each slot, in rows from the top left."""
    columns: int
    rows: int
    front: Shot
    back: Shot
    unique_backs: bool
    """The backs are a grid like the fronts', and not one picture."""


def table_sheets(game: Game, pieces: Sequence[Piece], table: Vendor) -> list[TableSheet]:
    names = FileNames()
    stems = {deck: names.take(safe_name(deck, "deck")) for deck in game.decks}
    sheets = []
    for deck in game.decks.values():
        if own := [piece for piece in pieces if piece.card.deck == deck.name]:
            sheets += _deck_sheets(deck, stems[deck.name], own, table)
    return sheets


def _deck_sheets(deck: Deck, stem: str, pieces: list[Piece], table: Vendor) -> list[TableSheet]:
    size = pieces[0].front.size
    dpi = min(table.dpi, table.longest_side // _FEWEST * INCH / max(size.width, size.height))
    cell = Frame(dpi).size(size)
    most_columns = min(table.columns, table.longest_side // cell[0])
    room = most_columns * min(table.rows, table.longest_side // cell[1])
    unique = len({piece.back.key for piece in pieces}) > 1

    def shot(name: str, faces: list[Face], columns: int, rows: int) -> Shot:
        frame = Frame(dpi, pixels=(columns * cell[0], rows * cell[1]))
        return Shot(f"{stem}_{name}_{columns}x{rows}.png", grid(faces, columns, rows, cell, dpi), frame)

    common = shot("back", [pieces[0].back], 1, 1)
    sheets = []
    for number, start in enumerate(range(0, len(pieces), room), 1):
        held = pieces[start : start + room]
        rows = max(ceil(len(held) / most_columns), _FEWEST)
        columns = max(ceil(len(held) / rows), _FEWEST)
        front = shot(f"fronts-{number}", [piece.front for piece in held], columns, rows)
        back = shot(f"backs-{number}", [piece.back for piece in held], columns, rows) if unique else common
        sheets.append(TableSheet(deck, held, columns, rows, front, back, unique))
    return sheets


def grid_manifest(sheets: Sequence[TableSheet]) -> list[dict[str, Any]]:
    """As the manifest of `images`, with each sheet's columns, rows, slots and size of card."""
    fronts, backs = [], dict[str, dict[str, Any]]()
    for sheet in sheets:
        copies = sum(piece.count for piece in sheet.pieces)
        about = {
            "name": sheet.deck.title,
            "deck": sheet.deck.name,
            "columns": sheet.columns,
            "rows": sheet.rows,
            "width_mm": round(sheet.deck.size.width / MM, 1),
            "height_mm": round(sheet.deck.size.height / MM, 1),
        }
        cards = [{"slot": n, "name": p.card.name, "count": p.count} for n, p in enumerate(sheet.pieces)]
        front, back = sheet.front.file, sheet.back.file
        fronts.append(
            {"file": front, **about, "side": "front", "count": copies, "back": back, "cards": cards}
        )
        single = {} if sheet.unique_backs else {"columns": 1, "rows": 1}
        backs.setdefault(back, {"file": back, **about, **single, "side": "back", "count": 0})["count"] += (
            copies
        )
    return [*fronts, *backs.values()]


def saved_object(game: Game, sheets: Sequence[TableSheet], address: Callable[[str], str]) -> dict[str, Any]:
    """A Tabletop Simulator object with a pile for each deck. `address` gives a picture's URL."""
    cards: dict[str, list[dict[str, Any]]] = {}
    for key, sheet in enumerate(sheets, 1):
        custom = {
            "FaceURL": address(sheet.front.file),
            "BackURL": address(sheet.back.file),
            "NumWidth": sheet.columns,
            "NumHeight": sheet.rows,
            # Otherwise the card in the last slot would be shown for every hidden card.
            "BackIsHidden": True,
            "UniqueBack": sheet.unique_backs,
            "Type": _CARD_TYPES.get(sheet.pieces[0].front.shape, 0),
        }
        for slot, piece in enumerate(sheet.pieces):
            card = {"Name": "Card", "Nickname": piece.card.name, "CardID": 100 * key + slot}
            cards.setdefault(sheet.deck.name, []).extend(
                [card | {"CustomDeck": {str(key): custom}}] * piece.count
            )
    piles, left = [], 0.0
    for name, held in cards.items():
        deck = game.decks[name]
        piles.append(_pile(deck, held, left + deck.size.width / 2))
        left += deck.size.width + _PILE_GAP
    return {"SaveName": game.title, "ObjectStates": piles}


def _pile(deck: Deck, cards: list[dict[str, Any]], middle: float) -> dict[str, Any]:
    scale = round(deck.size.upright().height / _CARD_HEIGHT, 4)
    position = {"posX": round(middle / _TABLE_UNIT, 2), "posY": 1, "posZ": 0}
    # A landscape card's picture is turned clockwise, so its pile is turned back.
    face_down = {"rotX": 0, "rotY": 90 if deck.size.landscape else 180, "rotZ": 180}
    lying = {
        "Transform": position | face_down | {"scaleX": scale, "scaleY": 1, "scaleZ": scale},
        "SidewaysCard": deck.size.landscape,
    }
    cards = [card | lying for card in cards]
    if len(cards) == 1:
        return cards[0]
    return {
        "Name": "DeckCustom",
        "Nickname": deck.title,
        **lying,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {key: custom for card in cards for key, custom in card["CustomDeck"].items()},
        "ContainedObjects": cards,
    }
