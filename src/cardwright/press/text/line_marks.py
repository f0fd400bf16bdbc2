"""Lines to marks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from cardwright.press.graphics.colors import CLEAR, WHITE, lightness
from cardwright.press.marks import Box, Color, Group, Mark, Run, multiply
from cardwright.press.text.arcs import frame_at
from cardwright.press.text.lines import Block, Line, balanced, share
from cardwright.press.text.words import ICON_GAP, ICON_HEIGHT, NUMBERED_ICON_HEIGHT, Atom

_DARK: Color = (0.1, 0.1, 0.1, 1)
_NUMBER_SIZE = 0.8
_MOST_BALANCED = 11

_look_of, _level_of, _text_of, _width_of = map(attrgetter, ("look", "level", "text", "width"))


class Ink(NamedTuple):
    color: Color
    tint: Callable[[str], Color]
    """A span's own colour, by name."""


def marks_of(block: Block, box: Box, align: str, valign: str, ink: Ink) -> list[Mark]:
    """The runs and icons of `block` in `box`."""
    x, y, width, height = box
    size, marks, centre = block.size, list[Mark](), None
    if align == "center" and 1 < len(block.lines) <= _MOST_BALANCED:
        block = balanced(block)
    y += max(0.0, height - block.height) * share(valign)
    if block.radius and block.lines:
        straight = (block.lines[-1].top + block.leading) * size
        y += block.height - straight if block.radius < 0 else 0
        centre, align = (x + width / 2, y + straight / 2 + block.radius), "center"
    for line in block.lines:
        start, room = (line.room[0] * size, line.room[1] * size) if line.room else (0.0, width)
        spare = room - line.width * size
        justified = align == "justify" and len(line.words) > 1 and (spare < 0 or not line.ends_paragraph)
        atoms = _atoms(line, spare / size if justified else 0.0)
        side = align if align not in ("", "justify") else "right" if line.right_to_left else "left"
        left = x + start + (0 if justified else spare * share(side))
        cap_height = _cap_height(atoms)
        # Capitals are centred in the line, so that a word or a number looks centred in its box.
        baseline = y + (line.top + (block.leading + cap_height) / 2) * size
        _Line(size, baseline, cap_height, ink, centre, marks).draw(atoms, left)
    return marks


def _cap_height(atoms: list[Atom]) -> float:
    """The height of the capitals of the line's first letters."""
    for atom in atoms:
        if atom.shaper and not atom.icon and not atom.shaper.font.colored:
            return atom.shaper.font.cap_height
    return 0.7


def _atoms(line: Line, spare: float) -> list[Atom]:
    """The line's atoms from left to right. `spare` is shared out, as atoms with no letters."""
    words = line.words
    if spare:
        atoms = _justified(line, spare)
    else:
        atoms = []
        for word in words:
            atoms += word.atoms
            atoms += word.spaces
        del atoms[len(atoms) - len(words[-1].spaces) :]
    # Unicode's rule L2: from the highest level down, reverse each stretch at that level or above.
    for level in range(max(map(_level_of, atoms), default=0), 0, -1):
        stretches = [(high, list(run)) for high, run in groupby(atoms, lambda atom: atom.level >= level)]  # noqa: B023
        atoms = [atom for high, run in stretches for atom in (run[::-1] if high else run)]
    return atoms


def _justified(line: Line, spare: float) -> list[Atom]:
    """The spaces take up `spare`. Where few words have one, as in Chinese, every word's end does."""
    *words, last = line.words
    everywhere = 3 * sum(bool(word.spaces) for word in words) < len(words)
    atoms: list[Atom] = []
    widened = set()
    for word in words:
        atoms += word.atoms + word.spaces
        widened |= {len(atoms) - 1} if everywhere else set()
    atoms += last.atoms
    # Tied words have spaces inside them. Those at the start of a line indent it.
    widened |= {index for index, atom in enumerate(atoms) if index and atom.text.startswith(" ")}
    spread = []
    for index, atom in enumerate(atoms):
        spread.append(atom)
        if index in widened:
            spread.append(replace(atom, text="", width=spare / len(widened), icon=None))
    return spread


@dataclass(slots=True)
class _Line:
    """Adds one line to `marks`."""

    size: float
    baseline: float
    cap_height: float
    ink: Ink
    centre: tuple[float, float] | None
    marks: list[Mark]

    def draw(self, atoms: list[Atom], x: float) -> None:
        # Neighbours in one style are one run, so that a PDF holds whole lines of text.
        for _, group in groupby(atoms, _look_of):
            same = list(group)
            first, width = same[0], sum(map(_width_of, same)) * self.size
            color = self.ink.tint(first.color) if first.color else self.ink.color
            if first.icon:
                for index, atom in enumerate(same):
                    self._icon(atom, x + index * atom.width * self.size, color)
            elif first.shaper and (text := "".join(pieces := tuple(map(_text_of, same)))):
                style = first.shaper.style
                run = Run(
                    text="".join(pieces[::-1]) if style.right_to_left else text,
                    font=first.shaper.font.file.path,
                    style=style,
                    pieces=pieces
                    if all(pieces)
                    else tuple(atom.text or atom.width / atom.scale for atom in same),
                    size=self.size * first.scale,
                    x=x,
                    y=self.baseline,
                    width=width,
                    color=color,
                    link=first.link,
                    centre=self.centre,
                )
                self.marks.append(run)
            x += width

    def _icon(self, atom: Atom, x: float, color: Color) -> None:
        """An icon stands on the baseline, and reaches a little past it and past the capitals."""
        assert atom.icon
        size = self.size
        width, height = (
            (atom.width - 2 * ICON_GAP) * size,
            (NUMBERED_ICON_HEIGHT if atom.text else ICON_HEIGHT) * size,
        )
        box = (x + ICON_GAP * size, self.baseline - (self.cap_height * size + height) / 2, width, height)
        picture = atom.icon.picture(box, color, tint=bool(atom.color))
        marks: list[Mark] = [picture]
        if atom.text:
            # Only an icon of one colour tells what will show on it.
            plain = picture.tint or picture.file.suffix == ".json"
            marks += _number(atom, box, size, picture.color if plain else None)
        if self.centre:
            middle = x + atom.width * size / 2
            bent = multiply(
                (1, 0, 0, 1, -middle, -self.baseline), frame_at(middle, self.baseline, size, self.centre)
            )
            marks = [Group(tuple(marks), bent)]
        elif atom.text:
            # In a group, the number takes neither the outline nor the shadow of the words around it.
            marks = [Group(tuple(marks))]
        self.marks += marks


def _number(atom: Atom, box: Box, size: float, ground: Color | None) -> list[Mark]:
    """The number that an icon carries, with a rim that sets it off from the icon's details."""
    assert atom.shaper
    x, y, width, height = box
    size = min(_NUMBER_SIZE * size, 0.74 * width / (atom.shaper.width(atom.text) or 1))
    color = _DARK if ground and lightness(ground) > 0.58 else WHITE
    run = atom.shaper.run(atom.text, size, x, y + (height + atom.shaper.font.cap_height * size) / 2, color)
    run = replace(run, x=x + (width - run.width) / 2)
    return [replace(run, color=CLEAR, outline=ground or _DARK, line=size / 12), run]
