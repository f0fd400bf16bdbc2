"""A contact sheet: many faces in one picture, to show people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from cardwright.core.messages import plural
from cardwright.core.problems import NOWHERE
from cardwright.core.units import Size
from cardwright.game.model import Game
from cardwright.press.exports.batch import Shot
from cardwright.press.exports.catalogue import Entry
from cardwright.press.exports.combined_faces import CORNER
from cardwright.press.exports.encoding import SUFFIXES, Format
from cardwright.press.graphics.colors import WHITE, mix, parse_color
from cardwright.press.graphics.outlines import card_outline
from cardwright.press.graphics.paths import rectangle
from cardwright.press.marks import Color, Face, Group, Mark, Run, Shape
from cardwright.press.pdf.raster import Frame
from cardwright.press.text.fonts import Fonts
from cardwright.press.text.labels import runs_in

_MOST_FACES = 60
_DPI = 120
_CELL = 252.0
"""The longest side of the largest card. Smaller cards stay in proportion."""
_SPACE = 18.0
_CAPTION = 16.0
_HEADING = 62.0


def contact_sheets(game: Game, entries: Sequence[Entry], kind: Format) -> list[Shot]:
    count = ceil(len(entries) / _MOST_FACES)
    each = ceil(len(entries) / count)
    copies = plural(sum(entry.cards.total() for entry in entries if entry.side == "front"), "card")
    shots = []
    for index in range(count):
        about = f"{copies} · edition {game.edition}" + (f" · {index + 1} of {count}" if count > 1 else "")
        face = _sheet(game, entries[index * each : (index + 1) * each], about)
        # No card's file starts with an underscore.
        shots.append(Shot(f"_contact-{index + 1}{SUFFIXES[kind]}", face, Frame(_DPI), kind))
    return shots


def _sheet(game: Game, entries: Sequence[Entry], about: str) -> Face:
    fonts, table = Fonts(game), parse_color("#23272e")
    pale = mix(table, WHITE, 0.75)
    scale = _CELL / max(max(entry.face.size.width, entry.face.size.height) for entry in entries)
    across = max(entry.face.size.width for entry in entries) * scale + _SPACE
    rows = max(round(sqrt(len(entries) * across / _CELL / 1.8)), 1)
    columns = ceil(len(entries) / rows)
    heading = [
        *_line(fonts, "title", game.title, 2 * _SPACE, 2.6 * _SPACE, 28, WHITE),
        *_line(fonts, "body", about, 2 * _SPACE, 3.6 * _SPACE, 11, pale),
    ]
    marks: list[Mark] = [*heading]
    y = _HEADING + _SPACE
    for start in range(0, len(entries), columns):
        row = entries[start : start + columns]
        for column, entry in enumerate(row):
            x, face = 2 * _SPACE + column * across, entry.face
            cut = card_outline(face.shape, (0, 0, face.size.width, face.size.height), CORNER)
            marks.append(Group((Shape(cut, WHITE), *face.marks), (scale, 0, 0, scale, x, y), cut))
            caption = "back" if entry.side == "back" else f"× {entry.cards.total()}"
            marks += _line(fonts, "body", caption, x + 4, y + face.size.height * scale + _CAPTION, 12, pale)
        y += max(entry.face.size.height for entry in row) * scale + _CAPTION + _SPACE
    width = max(columns * across + _SPACE, *(run.x + run.width for run in heading)) + 2 * _SPACE
    size = Size(width, y + _SPACE / 2)
    return Face(
        size, "rectangle", (Shape(rectangle((-1, -1, size.width + 2, size.height + 2)), table), *marks)
    )


def _line(fonts: Fonts, name: str, text: str, x: float, y: float, size: float, color: Color) -> Iterator[Run]:
    own = fonts.list_for(name, False, False, NOWHERE)
    return runs_in(lambda letter: own.having(letter) or fonts.spare(letter), text[:80], size, x, y, color)
