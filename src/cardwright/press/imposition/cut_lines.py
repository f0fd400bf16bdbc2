"""The cuts of a sheet as an SVG, for a cutting machine."""

from __future__ import annotations

from cardwright.core.units import MM
from cardwright.press.graphics.outlines import card_outline
from cardwright.press.graphics.paths import polygon
from cardwright.press.imposition.pages import Setup, grid_for
from cardwright.press.marks import Piece

_COMMANDS = {"m": "M", "l": "L", "c": "C", "h": "Z"}


def cut_lines(piece: Piece, setup: Setup, radius: float) -> str:
    """One closed path, in millimetres, for each slot of a full sheet of such cards, seen from the front."""
    size = piece.front.size
    path = card_outline(piece.front.shape, (0, 0, size.width, size.height), radius).split()
    if path[-1] == "re":
        path = polygon([(0, 0), (size.width, 0), (size.width, size.height), (0, size.height)]).split()
    lines = []
    for slot in grid_for(piece, setup).slots:
        # Cutters' programs vary in what they make of `transform`, so each point is moved here.
        steps, numbers = [], list[float]()
        for word in path:
            if word not in _COMMANDS:
                numbers.append(float(word))
                continue
            moved = (slot.on_page(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True))
            steps.append(_COMMANDS[word] + " ".join(f"{x / MM:.3f},{y / MM:.3f}" for x, y in moved))
            numbers.clear()
        lines.append(f'  <path d="{" ".join(steps)}" fill="none" stroke="#ff0000" stroke-width="0.1"/>\n')
    width, height = f"{setup.paper.width / MM:.6g}", f"{setup.paper.height / MM:.6g}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">\n{"".join(lines)}</svg>\n'
    )
