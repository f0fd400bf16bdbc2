"""Words to lines, and lines to marks."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from cardwright.press.marks import Box, Color, Mark, Run
from cardwright.press.text.words import ICON_GAP, ICON_HEIGHT, Atom, Paragraph, Word

_SHARE = {"left": 0.0, "top": 0.0, "center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}


def share(alignment: str) -> float:
    """How much of the spare room lies before what is aligned."""
    return _SHARE.get(alignment, 0.0)


@dataclass(slots=True)
class Line:
    words: list[Word]
    width: float
    top: float
    """`width` and `top` are in ems."""
    right_to_left: bool
    continues: bool


@dataclass(slots=True)
class Block:
    """Text broken into lines at one size. Lengths are in points."""

    lines: list[Line]
    size: float
    leading: float
    width: float
    height: float


def wrap(paragraphs: list[Paragraph], size: float, width: float, leading: float, gap: float) -> Block:
    """`leading` and the `gap` between paragraphs are in ems. A word wider than `width` overhangs."""
    room, top = width / size + 1e-6, -gap
    lines: list[Line] = []
    for paragraph in paragraphs:
        top += gap if paragraph.words else leading / 2
        line = None
        for word in paragraph.words:
            if line and line.width + line.words[-1].gap + word.width <= room:
                line.width += line.words[-1].gap + word.width
                line.words.append(word)
            else:
                line = Line([word], word.width, top, paragraph.right_to_left, line is not None)
                lines.append(line)
                top += leading
    widest = max([line.width for line in lines], default=0.0)
    return Block(lines, size, leading, widest * size, max(top, 0) * size)


def balanced(block: Block) -> Block:
    """The same number of lines, evened out, so that centred text leaves no word alone on the last."""
    lines = [
        Line(list(old.words), old.width, old.top, old.right_to_left, old.continues) for old in block.lines
    ]
    moved = True
    while moved:
        moved = False
        for upper, lower in reversed(list(pairwise(lines))):
            word = upper.words[-1]
            if (
                lower.continues
                and len(upper.words) > 1
                and lower.width + word.gap + word.width < upper.width - 1e-6
            ):
                lower.words.insert(0, upper.words.pop())
                upper.width -= word.width + upper.words[-1].gap
                lower.width += word.width + word.gap
                moved = True
    return Block(lines, block.size, block.leading, block.width, block.height)


@dataclass(frozen=True, slots=True)
class Ink:
    color: Color
    tint: Callable[[str], Color]
    """A span's own colour, by name."""
    spacing: float = 0.0
    outline: Color | None = None
    outline_width: float = 0.0


def draw(block: Block, box: Box, align: str, valign: str, ink: Ink) -> list[Mark]:
    x, y, width, height = box
    size, marks = block.size, list[Mark]()
    if align == "center" and 1 < len(block.lines) < 12:
        block = balanced(block)
    y += max(0.0, height - block.height) * share(valign)
    for line in block.lines:
        atoms = [atom for word in line.words[:-1] for atom in word.atoms + word.spaces] + line.words[-1].atoms
        cap_height = next((atom.font.cap_height for atom in atoms if atom.font), 0.7)
        # Capitals are centred in the line, so that a word or a number looks centred in its box.
        baseline = y + (line.top + (block.leading + cap_height) / 2) * size
        side = align or ("right" if line.right_to_left else "left")
        left = x + (width - line.width * size) * share(side)
        for atom in _merged(_visual_order(atoms)) if len(atoms) > 1 else atoms:
            color = ink.tint(atom.color) if atom.color else ink.color
            if atom.icon:
                top = baseline - (cap_height + ICON_HEIGHT) / 2 * size
                room = (left + ICON_GAP * size, top, (atom.width - 2 * ICON_GAP) * size, ICON_HEIGHT * size)
                marks.append(atom.icon.picture(room, color, tint=bool(atom.color)))
            elif atom.font:
                marks.append(
                    Run(
                        *(atom.text, atom.font.path, size, left, baseline, color, ink.spacing * size),
                        *(ink.outline, ink.outline_width, atom.width * size, atom.font.weight, atom.glyphs),
                        atom.font.stamp,
                    )
                )
            left += atom.width * size
    return marks


def _visual_order(atoms: list[Atom]) -> list[Atom]:
    """Unicode's rule L2: from the highest level down, reverse each stretch at that level or above."""
    for level in range(max([atom.level for atom in atoms], default=0), 0, -1):
        stretches = [(high, list(run)) for high, run in groupby(atoms, lambda atom: atom.level >= level)]  # noqa: B023
        atoms = [atom for high, run in stretches for atom in (run[::-1] if high else run)]
    return atoms


def _merged(atoms: list[Atom]) -> Iterator[Atom]:
    """Neighbours in one font and colour as one, so that a PDF holds whole lines of text."""
    for (font, color, shaped), group in groupby(
        atoms, lambda atom: (atom.font, atom.color, bool(atom.glyphs))
    ):
        run = list(group)
        if font and not shaped:
            yield Atom(
                "".join([atom.text for atom in run]), sum([atom.width for atom in run]), font, None, color
            )
        else:
            yield from run
