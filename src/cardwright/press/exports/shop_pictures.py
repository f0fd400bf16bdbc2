"""Pictures for a shop, named as its uploader likes them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from cardwright.game.model import Game
from cardwright.press.exports.catalogue import Entry, alike
from cardwright.press.exports.vendors import Vendor
from cardwright.press.file_names import FileNames, safe_name
from cardwright.press.marks import Piece, copies_in


def shop_catalogue(game: Game, pieces: Sequence[Piece], shop: Vendor) -> list[Entry]:
    """The fronts in deck order, then the backs."""
    stems = FileNames().take_cards(game)
    if shop.each_copy:
        cards = [(piece, Counter([piece.card])) for piece in pieces for _ in range(piece.count)]
    else:
        cards = [(group[0], copies_in(group)) for group in alike(pieces)]
    backs_in = Counter(deck for deck, _ in {(piece.card.deck, piece.back.key) for piece in pieces})
    # An uploader pairs files by their names, so a card's two sides must have the same one.
    names, files = FileNames(), FileNames()
    fronts, backs = [], dict[object, Entry]()

    def file(pattern: str, name: str, number: int, count: int) -> str:
        padded = str(number).zfill(max(len(str(len(cards))), 3))
        return files.take(pattern.removesuffix(".png").format(name=name, number=padded, count=count)) + ".png"

    for number, (piece, copies) in enumerate(cards, 1):
        deck, stem = piece.card.deck, stems[piece.card]
        name = stem if "{number}" in shop.front else names.take(stem)
        shared = shop.shared_backs and backs_in[deck] == 1
        owner = deck if shared else number
        if owner not in backs:
            back_name = safe_name(deck, "deck") if shared else name
            backs[owner] = Entry(file(shop.back, back_name, number, copies.total()), piece.back, "back")
        backs[owner].cards.update(copies)
        front = file(shop.front, name, number, copies.total())
        fronts.append(Entry(front, piece.front, "front", copies, backs[owner].file))
    return [*fronts, *backs.values()]
