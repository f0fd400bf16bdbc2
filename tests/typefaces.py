"""Tiny fonts of each kind, and a machine that has only the fonts that a test gives it."""

import shutil
from pathlib import Path

import pytest
from faces import draw, saved
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

from cardwright.press.text import fonts, machine_fonts


@pytest.fixture
def machine(here, monkeypatch):
    """The folder that holds all of the machine's fonts."""
    folder = here / "machine"
    folder.mkdir()
    monkeypatch.setattr(machine_fonts, "font_folders", lambda: [folder])
    monkeypatch.setattr(fonts, "color_emoji_file", lambda: None)
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


def typed(text, keys="", game=None, **fields):
    """A card that shows `text` in a box 50 mm wide."""
    cards = [{"name": "Ant", "text": text, **fields}]
    return draw(f"- {{text: '{{text}}', inset: 5, {keys}}}", cards, game=game)


def squares(letters, family="Squares", style="Regular", cff=False, licence=0, weight=400):
    """A font in which each letter is one square, an em wide. A small letter shares its capital's glyph."""
    pen = T2CharStringPen(1000, None) if cff else TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in ((0, 800), (1000, 800), (1000, 0)):
        pen.lineTo(point)
    pen.closePath()
    letter_map = {ord(letter): f"g{ord(letter.upper())}" for letter in letters}
    names = [".notdef", "layer", *sorted(set(letter_map.values()))]
    builder = FontBuilder(1000, isTTF=not cff)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(letter_map)
    if cff:
        builder.setupCFF("Squares", {}, dict.fromkeys(names, pen.getCharString()), {})
    else:
        builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    full = f"{family} {style}"
    builder.setupNameTable(
        {"familyName": family, "styleName": style, "fullName": full, "psName": full.replace(" ", "")}
    )
    builder.setupOS2(fsType=licence, usWeightClass=weight, fsSelection=int("Italic" in style))
    builder.updateHead(macStyle=2 * ("Italic" in style))
    builder.setupPost()
    return builder


def red_emoji(kind, path, letters="🌾🔥"):
    """Each emoji is a red square, stored as Windows, Android or macOS stores it."""
    builder = squares(letters, "Red Emoji")
    names = [f"g{ord(letter)}" for letter in letters]
    if kind == "bitmap":
        png = saved(Image.new("RGBA", (20, 16), "red"), "PNG")
        strike = Strike(ppem=20)
        strike.glyphs = {name: Glyph(glyphName=name, graphicType="png ", imageData=png) for name in names}
        builder.font["sbix"] = newTable("sbix")
        builder.font["sbix"].strikes = {20: strike}
    else:
        solid = {"Format": 10, "Glyph": "layer", "Paint": {"Format": 2, "PaletteIndex": 0, "Alpha": 1}}
        builder.setupCOLR(dict.fromkeys(names, [("layer", 0)] if kind == "layers" else solid))
        builder.setupCPAL([[(1, 0, 0, 1)]])
    builder.save(Path(path))
