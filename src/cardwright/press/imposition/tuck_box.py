"""A tuck box in one piece: solid lines to cut, dashed lines to fold."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from cardwright.core.messages import plural
from cardwright.core.problems import NOWHERE, refusal
from cardwright.core.units import MM, Size
from cardwright.press.imposition.footer import find_footer
from cardwright.press.imposition.paper import FOLD_DASH, Line, Paper
from cardwright.press.imposition.slots import SLACK, Slot, bleeds
from cardwright.press.marks import Face

SLEEVE_THICKNESS = 0.22 * MM
SLEEVE_EDGE = 3.5 * MM
"""What a sleeve adds to a card's width, and to its height."""
_PLAY = 1.5 * MM
_THINNEST = 6 * MM
_BLEED = 1.5 * MM


class TuckBox(NamedTuple):
    """Its inside, in points."""

    width: float
    height: float
    depth: float
    cards: int

    @classmethod
    def around(cls, card: Size, cards: int, thickness: float, sleeved: bool) -> TuckBox:
        room = _PLAY + sleeved * SLEEVE_EDGE
        depth = cards * (thickness + sleeved * SLEEVE_THICKNESS) + _PLAY
        return cls(card.upright().width + room, card.upright().height + room, max(depth, _THINNEST), cards)

    @property
    def glue(self) -> float:
        return min(self.depth - MM, 10 * MM)

    @property
    def tuck(self) -> float:
        return min(self.height / 4, 15 * MM)

    @property
    def flat(self) -> Size:
        return Size(2 * (self.width + self.depth) + self.glue, self.tuck + self.height + 2 * self.depth)

    def __str__(self) -> str:
        return " × ".join(f"{side / MM:.1f}" for side in (self.width, self.height, self.depth)) + " mm"


def tuck_box(
    box: TuckBox, title: str, size: Size, margin: float, panel: Callable[[str, Size], Face]
) -> bytes:
    """`panel` draws the `front`, `back` or a `side` at a size."""
    size = _sheet_for(box, size, margin)
    paper = Paper(f"{title}: tuck box", size)
    net = Slot.of(box.flat, (size.width - box.flat.width) / 2, (size.height - box.flat.height) / 2)
    w, h, d = box.width, box.height, box.depth
    # From the left: back, side, front, side, and the flap that is glued inside the back.
    back, left, front, right, flap = net.x, net.x + w, net.x + w + d, net.x + 2 * w + d, net.x + 2 * (w + d)
    lid, top, bottom = net.y + box.tuck, net.y + box.tuck + d, net.bottom - d
    wall, spine, end = Size(w, h), Size(h, d), Size(w, d)
    panels = {
        Slot.of(wall, back, top): panel("back", wall),
        Slot.of(spine, left, top, 270): panel("side", spine),
        Slot.of(wall, front, top): panel("front", wall),
        Slot.of(spine, right, top, 90): panel("side", spine),
        Slot.of(end, back, lid, 180): panel("side", end),
        Slot.of(end, front, bottom): panel("side", end),
    }
    for (slot, face), bleed in zip(panels.items(), bleeds(list(panels), _BLEED), strict=True):
        paper.place(face, slot, bleed)

    dust, slant, notch = min(d, w / 2 - MM, 15 * MM), min(d / 5, 2 * MM), min(w / 8, 8 * MM)
    nose, thumb = min(box.tuck * 0.6, w / 4), front + w / 2
    edge = [
        (back, lid),
        *_arc(back + MM / 2 + nose, net.y + nose, nose, 180, 270),
        *_arc(left - MM / 2 - nose, net.y + nose, nose, 270, 360),
        (left, lid),
        *[(left, top), (left + slant, top - dust), (front - slant, top - dust), (front, top)],
        *_arc(thumb, top, notch, 180, 0),
        *[(right, top), (right + slant, top - dust), (flap - slant, top - dust), (flap, top)],
        *[(net.right, top + 2 * slant), (net.right, bottom - 2 * slant), (flap, bottom)],
        *[(flap - slant, bottom + dust), (right + slant, bottom + dust), (right, bottom)],
        *[(right, net.bottom), (front, net.bottom), (front, bottom)],
        *[(front - slant, bottom + dust), (left + slant, bottom + dust), (left, bottom)],
        *[(left - slant, net.bottom - MM), (back + slant, net.bottom - MM), (back, bottom), (back, lid)],
    ]
    folds: list[Line] = [(x, top, x, bottom) for x in (left, front, right, flap)]
    folds += [(back, lid, left, lid), (back, top, front, top), (right, top, flap, top)]
    paper.rule([*folds, (back, bottom, flap, bottom)], dash=FOLD_DASH, halo=True)
    paper.rule([(*start, *stop) for start, stop in pairwise(edge)], 0.6)
    paper.write("glue", flap + (box.glue + _BLEED) / 2 + 1.5, top + h / 2, 6, "center", turn=270)
    paper.write("glue", back + w / 2, bottom + (d + _BLEED) / 2 + 1, 6, "center")
    if footer := find_footer(size, margin, net, _BLEED):
        footer.draw(paper, title, f"cut solid lines, fold dashed ones · {plural(box.cards, 'card')}")
    paper.end_page()
    return paper.pdf.finish()


def _sheet_for(box: TuckBox, size: Size, margin: float) -> Size:
    for sheet in (size, size.turned()):
        if min(sheet.width - box.flat.width, sheet.height - box.flat.height) > 2 * margin - SLACK:
            return sheet
    message = (
        f"a box for {plural(box.cards, 'card')} is {box.flat} when flat, and does not fit on paper of "
        f"{size}. Use a larger --paper, or make a box for each --deck."
    )
    raise refusal(NOWHERE, "box-too-large", message)


def _arc(x: float, y: float, radius: float, start: int, stop: int) -> list[tuple[float, float]]:
    angles = (math.radians(start + (stop - start) * step / 24) for step in range(25))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
