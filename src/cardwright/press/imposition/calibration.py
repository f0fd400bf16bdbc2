"""The test sheet from which a person reads how far a printer shifts the second side.

Side one has two long lines. Side two has a ladder behind each, whose rungs step across the line by half a
millimetre at a time. Against a light, the rung that lies on the line bears the correction.
"""

from __future__ import annotations

from cardwright.core.problems import wrong_call
from cardwright.core.units import MM
from cardwright.press.imposition.footer import find_footer
from cardwright.press.imposition.pages import MARGIN, Setup
from cardwright.press.imposition.paper import Paper
from cardwright.press.imposition.slots import Slot

RUNGS = range(-10, 11)
STEP = 0.5 * MM
_PITCH = 4.5 * MM
_HALF = (len(RUNGS) / 2 + 0.5) * _PITCH
_SHORTEST = 140 * MM
_LONGEST = 200 * MM


def calibration_sheet(setup: Setup) -> bytes:
    size = setup.paper
    if size.upright().width < _SHORTEST or size.upright().height < _LONGEST:
        message = f"the test sheet does not fit on paper of {size}. Use a --paper of A5 or larger."
        raise wrong_call(message)
    x, y = size.width / 2, size.height / 2
    # The ladders' middles: side by side on landscape paper, otherwise one above the other.
    if size.landscape:
        across, down = Slot(x - 72 * MM, y + 8 * MM, 0, 0), Slot(x + 30 * MM, y + 15 * MM, 0, 0)
    else:
        across, down = Slot(x, y - 6 * MM, 0, 0), Slot(x, y + 68 * MM, 0, 0)
    paper = Paper("Printer test sheet", size, setup.duplex)

    a, d = across.behind(size, setup.flip), down.behind(size, setup.flip)
    paper.rule([(a.x, a.y - _HALF, a.x, a.y + _HALF), (d.x - _HALF, d.y, d.x + _HALF, d.y)], 0.7)
    how = (
        f"flipped on the {setup.duplex.replace('-', ' ')}"
        if setup.duplex
        else "feeding it as you will the cards"
    )
    _finish(paper, setup, "side one", [f"Print both sides at actual size, {how}.", "Then read side two."])

    _ladders(paper, across.moved(*setup.shift), down.moved(*setup.shift), setup)
    steps = [
        "Hold this side towards you, against a light. In each ladder, find the rung that lies on the line.",
        "If those are X = +1.5 and Y = -0.5, print cards with:  --shift-backs 1.5mm,-0.5mm",
    ]
    _finish(paper, setup, "side two", steps)
    return paper.pdf.finish()


def _ladders(paper: Paper, across: Slot, down: Slot, setup: Setup) -> None:
    """Each rung bears the whole correction, including the shift that this sheet was printed with."""
    for rung in RUNGS:
        along, aside, half = rung * _PITCH, rung * STEP, _PITCH * 0.4
        x, y = across.x + aside, across.y + along
        paper.rule([(x, y - half, x, y + half)], 0.7)
        paper.write(f"X = {_signed(aside + setup.shift[0])}", x + 3 * MM, y + 2.5, 7, bold=not rung)
        x, y = down.x + along, down.y + aside
        paper.rule([(x - half, y, x + half, y)], 0.7)
        paper.write(f"Y = {_signed(aside + setup.shift[1])}", x + 2.5, y - 3 * MM, 7, bold=not rung, turn=270)


def _signed(length: float) -> str:
    return f"{round(length / MM, 2):+g}" if abs(length) > 0.01 else "0"


def _finish(paper: Paper, setup: Setup, side: str, advice: list[str]) -> None:
    middle = paper.size.width / 2
    paper.write(f"Printer test sheet: {side}", middle, MARGIN + 6 * MM, 14, "center", bold=True)
    for row, line in enumerate(advice):
        paper.write(line, middle, MARGIN + (11.5 + 4 * row) * MM, 8, "center")
    if footer := find_footer(paper.size, MARGIN, Slot(0, 0, 0, 0), 0):
        footer.draw(paper, "cardwright", f"--backs {setup.backs}")
    paper.end_page()
