"""What a shop or virtual table wants, and whether a game's cards meet it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from cardwright.core.files import is_file
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Place, Problems, fault, wrong_call
from cardwright.core.units import MM, SAFE_MARGIN, Size, parse_length, parse_size, size_name
from cardwright.game.model import Game
from cardwright.game.schema.checker import shipped_schema
from cardwright.importers.formats.yaml import read_yaml
from cardwright.press.extents import text_boxes
from cardwright.press.marks import MAX_BLEED, Face, Piece
from cardwright.press.pdf.raster import Frame

_SHIPPED = Path(__file__).with_name("vendors.yaml")
_HAIR = 0.2 * MM


@dataclass(frozen=True)
class Vendor:
    """`vendor.schema.json` describes the fields."""

    name: str
    title: str
    kind: Literal["pictures", "pdf", "grid", "saved-object"]
    dpi: int = 300
    bleed: float = 0.0
    sizes: Mapping[Size, tuple[int, int] | None] = field(default_factory=dict)
    front: str = "{name}.png"
    back: str = "{name}-back.png"
    each_copy: bool = False
    shared_backs: bool = False
    ink_limit: int = 400
    wants: str = ""
    columns: int = 10
    rows: int = 7
    longest_side: int = 4096
    unconfirmed: str = ""
    upload: Sequence[str] = ()

    @property
    def prints(self) -> bool:
        return self.kind in ("pictures", "pdf")

    def frame(self, card: Size) -> Frame:
        """A listed pixel size wins over arithmetic."""
        listed = (pixels for size, pixels in self.sizes.items() if size.matches(card))
        return Frame(self.dpi, self.bleed, next(listed, None))


def read_vendor(named: str | Path, problems: Problems) -> Vendor:
    """The shipped vendor of this name, or else the one in this file."""
    shipped, path = read_yaml(_SHIPPED, problems), Path(named)
    if str(named).lower() not in shipped and not path.suffix and not is_file(path):
        raise wrong_call(f"there is no export to {quote(named)}. {suggest(str(named), shipped)}")
    written = shipped.get(str(named).lower()) or read_yaml(path, problems)
    spec, _ = shipped_schema("vendor").conform(written, Place(path), problems)
    problems.check()
    fields = {key.replace("-", "_"): value for key, value in spec.items()}
    key = "bleed"
    try:
        fields["bleed"] = parse_length(spec.get(key, "0"))
        if not 0 <= fields["bleed"] <= MAX_BLEED:
            raise ValueError(f"the bleed must be from 0 to {MAX_BLEED / MM:g}mm.")
        key = "sizes"
        listed = spec.get(key, [])
        fields["sizes"] = {
            parse_size(name).upright(): _pixels(listed[name]) if isinstance(listed, dict) else None
            for name in listed
        }
        vendor = Vendor(path.stem.lower(), **fields)
        for size, pixels in vendor.sizes.items():
            made = Frame(vendor.dpi, vendor.bleed).size(size)
            if pixels and any(abs(given / side - 1) > 0.05 for given, side in zip(pixels, made, strict=True)):
                raise ValueError(
                    f"{size_name(size)} is about {made[0]}x{made[1]} pixels at this dpi and bleed, "
                    f"not {pixels[0]}x{pixels[1]}. Check all three."
                )
    except ValueError as error:
        raise fault(spec.place(key), "bad-value", str(error)) from None
    return vendor


def _pixels(text: str) -> tuple[int, int]:
    width, height = sorted(map(int, text.split("x")))
    return width, height


def check_sizes(game: Game, decks: Iterable[str], shop: Vendor, problems: Problems) -> None:
    for deck in map(game.decks.__getitem__, decks):
        plain = deck.shape.lower() == "rectangle"
        sold = plain and any(map(deck.size.upright().matches, shop.sizes))
        if shop.sizes and not sold:
            key, kind = (
                ("size", "") if plain else ("shape", f"{deck.shape} " if deck.shape.isalpha() else "shaped ")
            )
            problems.error(
                deck.spec.place(key),
                "shop-size",
                f"the deck {quote(deck.name)} has {kind}cards of {deck.size}, and the export to {shop.title} "
                f"has only these rectangles: {', '.join(map(size_name, shop.sizes))}. Change its {key}, "
                "leave it out with --deck, or give --to a file of the shop's figures.",
            )


def check_faces(pieces: Sequence[Piece], shop: Vendor, problems: Problems) -> None:
    """Warn of what would disappoint in print, once for each picture and for each different face."""
    faces: set[str] = set()
    said = " ".join(problem.message for problem in problems if problem.code == "low-resolution")
    coarse: set[Path] = set()
    for piece in pieces:
        card = piece.card
        for side, face in (("front", piece.front), ("back", piece.back)):
            if face.key in faces:
                continue
            faces.add(face.key)
            for file, dpi in face.art_dpi:
                if round(dpi) < shop.dpi and file not in coarse and quote(file.name) not in said:
                    coarse.add(file)
                    problems.warn(
                        card.place(side if side in card.fields else "art"),
                        "low-resolution",
                        f"{quote(file.name)} is {dpi:.0f} dpi on {quote(card.name)}, and {shop.title} "
                        f"asks for {shop.dpi}. Use a larger picture, or it may print blurred.",
                    )
            if (nearest := _text_margin(face)) < SAFE_MARGIN - _HAIR:
                problems.warn(
                    card.at,
                    "unsafe-text",
                    f"text on the {side} of {quote(card.name)} is {max(nearest, 0) / MM:.1f} mm from the "
                    f"cut, and may be trimmed. Keep it in the safe zone, {SAFE_MARGIN / MM:.1f} mm inside.",
                )


def _text_margin(face: Face) -> float:
    size = face.size
    margins = (min(x, y, size.width - x - w, size.height - y - h) for x, y, w, h in text_boxes(face))
    return min(margins, default=SAFE_MARGIN)
