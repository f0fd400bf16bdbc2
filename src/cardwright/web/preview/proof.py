"""One face or sheet as a picture that is drawn on demand, and known by its look."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from cardwright.core.files import is_file
from cardwright.core.units import INCH, Size
from cardwright.game.model import Card, Game
from cardwright.press.exports.encoding import encode
from cardwright.press.graphics.photos import stamp_of
from cardwright.press.imposition.card_sheets import card_sheets
from cardwright.press.imposition.pages import Page, Setup, impose
from cardwright.press.marks import Face, Piece, Run, art_of, walk
from cardwright.press.pdf.raster import Frame, Raster, first_page, rasters
from cardwright.web.preview.words import printed_words


@dataclass(frozen=True)
class Proof:
    """One face or page, which is drawn only when someone asks to see it."""

    key: str
    """Equal for those that look the same."""
    size: Size
    stamps: Mapping[Path, str | None]
    """The art and fonts that it was made from."""
    draw: Callable[[Frame], Raster] = field(compare=False)
    words: str = ""
    """What is printed on it."""

    def png(self, pixels: int, bleed: float = 0.0) -> bytes | None:
        """`pixels` along its longer side. None if its art has changed since, so that it would be wrong."""
        if any(file_stamp(file) != stamp for file, stamp in self.stamps.items()):
            return None
        dpi = pixels * INCH / max(self.size.width, self.size.height)
        return encode(self.draw(Frame(dpi, bleed)), "png", dpi)


@dataclass(frozen=True)
class PieceProof:
    piece: Piece
    front: Proof
    back: Proof


class Prover:
    """Makes the proofs of one refresh, looking at each file and shared face once."""

    def __init__(self) -> None:
        self.stamp, self.proof = cache(file_stamp), cache(self._proof)

    def edited(self, card: Card, pieces: Sequence[PieceProof]) -> bool:
        """Whether the card's own cells or art have changed since these pieces were made."""
        if not pieces or (old := pieces[0]).piece.card.fields != card.fields:
            return True
        return any(self.stamp(file) != stamp for file, stamp in old.front.stamps.items())

    def _proof(self, face: Face) -> Proof:
        runs = [mark for mark, _ in walk(face.marks) if isinstance(mark, Run)]
        stamps = {file: self.stamp(file) for file in {*art_of([face]), *(run.font for run in runs)}}
        words = printed_words(runs)
        return Proof(face.key, face.size, stamps, partial(_draw_face, face), words)


def sheet_proofs(game: Game, pieces: Sequence[PieceProof], setup: Setup) -> list[tuple[Page, Proof]]:
    proofs = {p.piece.front: p.front for p in pieces} | {p.piece.back: p.back for p in pieces}
    pages = impose([p.piece for p in pieces], setup)
    common = _digest(game.title, game.edition, setup, len(pages))

    def proof_of(page: Page) -> Proof:
        faces = [proofs[face] for face in page.faces]
        key = _digest(common, page.sheet, page.side, page.tile, [face.key for face in faces])
        stamps = {file: stamp for face in faces for file, stamp in face.stamps.items()}
        return Proof(key, setup.paper, stamps, partial(_draw_sheet, game, page, pages[-1], setup))

    return [(page, proof_of(page)) for page in pages]


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def file_stamp(file: Path) -> str | None:
    return stamp_of(file) if is_file(file) else None


def _draw_face(face: Face, frame: Frame) -> Raster:
    (raster,) = rasters([face], frame)
    return raster


def _draw_sheet(game: Game, page: Page, last: Page, setup: Setup, frame: Frame) -> Raster:
    # The footer counts the sheets by the last page, for which a copy of this one stands in at no cost.
    return first_page(card_sheets(game, [page, replace(page, sheet=last.sheet)], setup), frame.dpi)
