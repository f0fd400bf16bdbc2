"""Fonts by package or file, with fallbacks."""

from __future__ import annotations

import json
import re
import struct
import zlib
from collections.abc import Mapping
from functools import cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from reportlab.pdfbase.ttfonts import TTEncoding, TTFError, TTFont, TTFontFace

from cardwright.core.problems import CardwrightError, Place, fault, quote, suggest
from cardwright.core.values import slug
from cardwright.game.model import Game

if TYPE_CHECKING:
    from cardwright.press.text.outlines import Outlines

_STYLES = {
    "regular": (False, False),
    "bold": (True, False),
    "italic": (False, True),
    "bold-italic": (True, True),
}
_FILE = re.compile(r"\.(ttf|otf|ttc|otc|woff2?)$", re.IGNORECASE)
_BUILT_IN = {"body": "Fira Sans", "title": ["Lilita One", "Fira Sans 700"]}


class Font:
    """One font file at one weight: its measures, in ems, and what ReportLab embeds."""

    def __init__(self, path: Path, weight: int) -> None:
        self.path, self.weight = path, weight
        try:
            face: Any = None if weight else TTFontFace(str(path))
        except TTFError:
            face = None
        kind = TTFont
        if face is None:
            if self.outlines is None:
                raise ValueError("it needs HarfBuzz, which has no build for this computer")
            from cardwright.press.text.outlines import Type3Font

            face, kind = self.outlines, Type3Font
        # Two files may claim one name, and a PDF tells fonts apart by it.
        self.stamp = f"{zlib.crc32(path.read_bytes(), weight):08x}"
        face.name += f"-{self.stamp}".encode()
        self.embedded = _around(face, kind)
        self.face = face
        self.letters = frozenset(chr(code) for code, glyph in face.charToGlyph.items() if glyph)
        self.cap_height: float = min(face.capHeight / 1000, 0.75)
        self._widths: dict[str, float] = {}

    @cached_property
    def outlines(self) -> Outlines | None:
        """None on Windows for ARM, which uharfbuzz has no wheel for."""
        try:
            from cardwright.press.text.outlines import Outlines
        except ImportError:
            return None
        return Outlines(self.path, self.weight)

    def width(self, text: str) -> float:
        if text not in self._widths:
            self._widths[text] = sum(map(self.face.getCharWidth, map(ord, text))) / 1000
        return self._widths[text]

    def code_for(self, glyph: int) -> str:
        """A letter that draws `glyph`. One that only shaping reaches is lent a private-use letter."""
        if not self.face.glyphToChar.get(glyph):
            code = next(code for code in range(0xE000, 0xF900) if code not in self.face.charToGlyph)
            self.face.charToGlyph[code], self.face.glyphToChar[glyph] = glyph, [code]
        return chr(self.face.glyphToChar[glyph][0])


def _around(face: Any, kind: Any) -> Any:
    """A TTFont around a face of our own: its constructor takes only a TrueType file."""
    font = kind.__new__(kind)
    font.fontName, font.face, font.encoding = face.name.decode("latin-1"), face, TTEncoding()
    font.state, font._asciiReadable, font.shapable = WeakKeyDictionary(), False, False
    return font


def load_font(path: Path, weight: int = 0) -> Font:
    return _load_font(path, weight, path.stat().st_mtime_ns)


@lru_cache(maxsize=64)
def _load_font(path: Path, weight: int, changed: int) -> Font:
    return Font(path, weight)


@lru_cache(maxsize=64)
def packaged_font(family: str, weight: int = 400, italic: bool = False) -> tuple[Path, int] | None:
    """The file of a fontpkg family that is nearest to `weight`, and the weight to ask of it if it varies."""
    import fontpkg

    # Finding the package by name is much quicker than fontpkg's scan of every installed one.
    spec = find_spec(f"fontpkg_{slug(family).replace('-', '_')}")
    if spec is None or spec.origin is None:
        raise LookupError(family)
    folder = Path(spec.origin).parent
    found = fontpkg.family_from_metadata(json.loads((folder / "metadata.json").read_bytes()), folder)
    try:
        file = fontpkg.select_file(found, weight, "italic" if italic else "normal", True)
    except fontpkg.FontpkgError:
        return None
    return Path(file.path), weight if file.variable else 0


def label_font(bold: bool = False) -> Font:
    """For the small print on sheets."""
    file = packaged_font("Fira Sans", 700 if bold else 400)
    assert file
    return load_font(*file)


class Fonts:
    """The fonts that one game can name."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.named: Mapping[str, Any] = {**_BUILT_IN, **game.spec.get("fonts", {})}
        self._chains: dict[tuple[str, bool, bool], list[tuple[Path, int]]] = {}
        self._loaded: dict[tuple[Path, int], Font] = {}

    def pick(self, name: str, bold: bool, italic: bool, letters: str, at: Place) -> Font | None:
        """The first font, of `name` and its fallbacks, that has all of `letters`."""
        if (name, bold, italic) not in self._chains:
            self._chains[name, bold, italic] = self._chain(name, bold, italic, at)
        for file in self._chains[name, bold, italic]:
            if file not in self._loaded:
                self._loaded[file] = self._load(*file)
            if self._loaded[file].letters.issuperset(letters):
                return self._loaded[file]
        return None

    def _load(self, path: Path, weight: int) -> Font:
        try:
            return load_font(path, weight)
        except (ValueError, KeyError, IndexError, struct.error) as error:
            message = f"this font cannot be read ({error}). Use a TrueType or OpenType file."
            raise fault(Place(path), "bad-font", message) from None

    def _chain(self, name: str, bold: bool, italic: bool, at: Place) -> list[tuple[Path, int]]:
        if name in self.game.spec.get("fonts", {}):
            at = self.game.spec["fonts"].place(name)
        # Any font that the game names may supply a letter that the rest lack.
        specs = [self.named.get(name, name), self.named["body"], _BUILT_IN["body"], *self.named.values()]
        entries = [entry for spec in specs for entry in (spec if isinstance(spec, list) else [spec])]
        styles = dict.fromkeys([(bold, italic), (bold, False), (False, False)])
        files = (self._file(entry, *style, at) for style in styles for entry in entries)
        return list(dict.fromkeys(file for file in files if file))

    def _file(self, entry: Any, bold: bool, italic: bool, at: Place) -> tuple[Path, int] | None:
        if isinstance(entry, Mapping):
            for style in entry:
                if style not in _STYLES:
                    raise fault(
                        at, "bad-font", f"a font has no style {quote(style)}. {suggest(style, _STYLES)}"
                    )
            style = next(style for style, flags in _STYLES.items() if flags == (bold, italic))
            return (self.game.folder.find(str(entry[style]), at), 0) if style in entry else None
        family, weight = re.fullmatch(r"(.*?)(?: ([1-9]00))?", str(entry), re.DOTALL).groups()  # type: ignore[union-attr]
        if _FILE.search(family):
            return None if bold or italic else (self.game.folder.find(family, at), int(weight or 0))
        try:
            heavier = max(int(weight or 400), 700 * bold)
            file = packaged_font(family, heavier, italic)
            return None if bold and not weight and file == packaged_font(family, 400, italic) else file
        except LookupError:
            raise self._unknown(family, at) from None

    def _unknown(self, family: str, at: Place) -> CardwrightError:
        return fault(
            at,
            "bad-font",
            f"there is no font {quote(family)}. {suggest(family, [*self.named, 'Fira Sans', 'Lilita One'])} "
            f"Or name a font file in the game's folder, or run: pip install fontpkg-{slug(family)}",
        )
