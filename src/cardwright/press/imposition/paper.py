"""A PDF for a home printer, drawn on in the slots' coordinates: from the top left, downwards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

from cardwright.core.units import Size
from cardwright.press.graphics.outlines import Ring, card_outline, with_bleed
from cardwright.press.graphics.paths import polygon
from cardwright.press.imposition.pages import Duplex
from cardwright.press.imposition.slots import Sides, Slot
from cardwright.press.marks import Face
from cardwright.press.pdf.writer import Pdf

Line = tuple[float, float, float, float]
"""From x, y to x, y."""

FOLD_DASH = (4.0, 3.0)
HAIRLINE = 0.3
_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge", None: "Simplex"}


class Paper:
    def __init__(self, title: str, size: Size, duplex: Duplex = None) -> None:
        self.size = size
        self.pdf = Pdf(title)
        self.pdf.catalog["ViewerPreferences"] = {"PrintScaling": "/None", "Duplex": f"/{_DUPLEX[duplex]}"}

    def place(self, face: Face, slot: Slot, bleed: Sides = (0, 0, 0, 0), reach: float = 0) -> None:
        """`bleed` is how far the face may run on beyond its box, and `reach` beyond any other outline."""
        self.pdf.write(_opening(slot, bleed, self.size.height))
        self.place_cut_out(face, reach)
        self.pdf.write("Q\nQ")

    def place_in_cell(self, face: Face, slot: Slot, cell: Ring, bleed: float) -> None:
        """Place a piece of a honeycomb, whose box overlaps those of its neighbours."""
        with self.clipped(polygon((p.real, self.size.height - p.imag) for p in cell)), self.inside(slot):
            self.place_cut_out(face, bleed)

    def place_cut_out(self, face: Face, bleed: float) -> None:
        """Draw a face at the origin. Unless it is a rectangle, its bleed follows its outline."""
        if face.shape != "rectangle":
            flip = f"1 0 0 -1 0 {face.size.height:.3f} cm"
            self.pdf.write(f"{flip} {with_bleed(face.shape, face.size, bleed)} W n {flip}")
        self.pdf.place(face)

    def outline(self, face: Face) -> None:
        """Draw the line to cut along, for a face at the origin."""
        width, height = face.size.width, face.size.height
        self.pdf.write(f"q 1 0 0 -1 0 {height:.3f} cm")
        self.stroke(card_outline(face.shape, (0, 0, width, height)), halo=True)
        self.pdf.write("Q")

    @contextmanager
    def clipped(self, path: str, origin: tuple[float, float] | None = None) -> Iterator[None]:
        """Hide what is drawn outside `path`, and then perhaps move the canvas's origin."""
        move = f" 1 0 0 1 {origin[0]:.3f} {origin[1]:.3f} cm" if origin else ""
        self.pdf.write(f"q {path} W n{move}")
        yield
        self.pdf.write("Q")

    @contextmanager
    def inside(self, slot: Slot) -> Iterator[None]:
        """Put the origin at the bottom left corner of the card in `slot`, as the card is read."""
        self.pdf.write(_entering(slot, self.size.height))
        yield
        self.pdf.write("Q")

    def rule(
        self, lines: Iterable[Line], width: float = HAIRLINE, dash: tuple[float, ...] = (), halo: bool = False
    ) -> None:
        self.stroke(self.path(lines), width, dash, halo)

    def path(self, lines: Iterable[Line]) -> str:
        height = self.size.height
        return " ".join(f"{x:.3f} {height - y:.3f} m {u:.3f} {height - v:.3f} l" for x, y, u, v in lines)

    def stroke(
        self, path: str, width: float = HAIRLINE, dash: tuple[float, ...] = (), halo: bool = False
    ) -> None:
        """Draw PDF path operators in black. A white halo keeps them visible on dark art."""
        if path:
            under = f"1 G {width + 0.6:g} w {path} S " if halo else ""
            self.pdf.write(f"q 1 j [{' '.join(map(str, dash))}] 0 d {under}0 G {width:g} w {path} S Q")

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        align: Literal["left", "center", "right"] = "left",
        *,
        bold: bool = False,
        turn: int = 0,
    ) -> None:
        """One line of text, with its baseline at x, y."""
        with self.inside(Slot(x, y, 0, 0, turn)):
            self.pdf.write(self.pdf.text.label(text, size, align, bold))

    def end_page(self) -> None:
        self.pdf.end_page(self.size)


@lru_cache(maxsize=256)
def _opening(slot: Slot, bleed: Sides, page_height: float) -> str:
    """Operators that clip to a slot with its bleed, and then enter it."""
    left, top, right, bottom = bleed
    x, y = slot.x - left, page_height - slot.bottom - bottom
    window = f"{x:.3f} {y:.3f} {slot.width + left + right:.3f} {slot.height + top + bottom:.3f} re"
    return f"q {window} W n\n{_entering(slot, page_height)}"


def _entering(slot: Slot, page_height: float) -> str:
    top, bottom = page_height - slot.y, page_height - slot.bottom
    matrix, x, y = {
        0: ("1 0 0 1", slot.x, bottom),
        90: ("0 -1 1 0", slot.x, top),
        180: ("-1 0 0 -1", slot.right, top),
        270: ("0 1 -1 0", slot.right, bottom),
    }[slot.turn]
    return f"q {matrix} {x:.3f} {y:.3f} cm"
