"""The fonts that are installed on this computer, found by name or by a letter that they have."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.press.text.font import HAS_HARFBUZZ, FontFile

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME, _WIDER_FAMILY = 1, 4, 6, 16
_NO_REAL_LETTERS = ("lastresort", "adobeblank", "adobenotdef")
"""These claim every letter, and draw a box or nothing."""


def font_folders() -> list[Path]:
    """Where this system keeps its fonts, the user's own first."""
    home, variables = Path(os.path.expanduser("~")), os.environ  # noqa: PTH111
    if sys.platform == "win32":
        own = Path(variables.get("LOCALAPPDATA") or home / "AppData/Local")
        return [own / "Microsoft/Windows/Fonts", Path(variables.get("WINDIR") or "C:/Windows") / "Fonts"]
    if sys.platform == "darwin":
        downloaded = sorted(Path("/System/Library/AssetsV2").glob("com_apple_MobileAsset_Font*"))
        return [home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts"), *downloaded]
    shared = [*variables.get("XDG_DATA_DIRS", "").split(":"), "/usr/local/share", "/usr/share"]
    data = [variables.get("XDG_DATA_HOME") or home / ".local/share", *filter(None, shared)]
    return list(dict.fromkeys([home / ".fonts", *(Path(folder) / "fonts" for folder in data)]))


class MachineFont(NamedTuple):
    path: Path
    member: int
    family: str
    families: frozenset[str]
    """Its family's names in every language, as `_key` gives them."""
    own_names: frozenset[str]
    """The names of this one style, such as "Arial Bold"."""
    weights: tuple[float, float]
    """The lightest and the heaviest, which differ in a variable font."""
    width: float
    """100 is normal."""
    italic: bool
    colored: bool
    reader: Any

    def at(self, weight: float) -> FontFile:
        low, high = self.weights
        return FontFile(self.path, round(min(max(weight, low), high)) if low < high else 0, self.member)

    def distance(self, weight: float, width: float = 100) -> tuple[float, float]:
        return abs(self.width - width), max(self.weights[0] - weight, weight - self.weights[1], 0)


class MachineFonts:
    """The folders are read only when a font is first asked for."""

    @cached_property
    def _fonts(self) -> list[MachineFont]:
        return [font for path, changed in _files() for font in _read(path, changed)] if HAS_HARFBUZZ else []

    @property
    def families(self) -> list[str]:
        return sorted({font.family for font in self._fonts if not font.family.startswith(".")})

    def named(self, name: str, weight: int = 0, bold: bool = False, italic: bool = False) -> FontFile | None:
        """The font of this name that is nearest to the style, or None if it has no such italic.

        `name` is a family, or one style of it. Raises LookupError if no font has the name.
        """
        key, width = _key(name), 100.0
        fonts = [font for font in self._fonts if key in font.families]
        if not fonts:
            one = next((font for font in self._fonts if key in font.own_names), None)
            if one is None:
                raise LookupError(name)
            fonts = [font for font in self._fonts if font.family == one.family]
            weight, width, italic = weight or round(one.weights[0]), one.width, italic != one.italic
        weight = max(weight or 400, 700 * bold)
        # A family of italics alone, as many script fonts are, serves for upright text too.
        fonts = [font for font in fonts if font.italic == italic] or ([] if italic else fonts)
        return min(fonts, key=lambda font: font.distance(weight, width)).at(weight) if fonts else None

    def having(self, letters: str, weight: int, colored: bool) -> Iterator[FontFile]:
        """The fonts that have all of `letters`, the plainest first."""
        fonts = [
            font
            for font in self._fonts
            if font.colored == colored
            and font.own_names.isdisjoint(_NO_REAL_LETTERS)
            and font.families.isdisjoint(_NO_REAL_LETTERS)
            and all(font.reader.get_nominal_glyph(ord(letter)) for letter in letters)
        ]

        def oddness(font: MachineFont) -> tuple[object, ...]:
            plain = any(word in font.family for word in ("Sans", "Segoe", "Symbol", "Emoji"))
            return font.italic, not plain, "Mono" in font.family, font.distance(weight), font.family

        return (font.at(weight) for font in sorted(fonts, key=oddness))


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _files() -> Iterator[tuple[Path, int]]:
    seen = set()
    for top in font_folders():
        for folder, below, names in os.walk(top, followlinks=True):
            if (real := Path(folder).resolve()) in seen:
                below.clear()
                continue
            seen.add(real)
            below.sort()
            for path in (Path(folder, name) for name in sorted(names) if name.lower().endswith(_SUFFIXES)):
                if os.access(path, os.R_OK) and path.is_file():
                    yield path, path.stat().st_mtime_ns


@lru_cache(maxsize=20_000)
def _read(path: Path, changed: int) -> tuple[MachineFont, ...]:
    """The fonts in one file. A damaged file has none."""
    from cardwright.press.text.harfbuzz_font import harfbuzz

    try:
        blob = harfbuzz.Blob.from_file_path(path)
    except (harfbuzz.HarfBuzzError, UnicodeError):
        return ()
    fonts, style = [], harfbuzz.StyleTag
    for member in range(harfbuzz.Face(blob).count):
        face = harfbuzz.Face(blob, member)
        names = [
            (entry.name_id, face.get_name(entry.name_id, entry.language))
            for entry in face.list_names()
            if entry.name_id in (_FAMILY, _WIDER_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME)
        ]
        reader = harfbuzz.Font(face)
        weight = reader.get_style_value(style.WEIGHT)
        ranges = [(axis.min_value, axis.max_value) for axis in face.axis_infos if axis.tag == "wght"]
        font = MachineFont(
            path=path,
            member=member,
            family=face.get_name(_WIDER_FAMILY) or face.get_name(_FAMILY) or path.stem,
            families=frozenset(
                _key(name) for kind, name in names if name and kind in (_FAMILY, _WIDER_FAMILY)
            ),
            own_names=frozenset(
                _key(name) for kind, name in names if name and kind in (_FULL_NAME, _POSTSCRIPT_NAME)
            ),
            weights=ranges[0] if ranges else (weight, weight),
            width=reader.get_style_value(style.WIDTH),
            italic=bool(reader.get_style_value(style.ITALIC) or reader.get_style_value(style.SLANT_ANGLE)),
            colored=face.has_color_layers or face.has_color_paint or face.has_color_png,
            reader=reader,
        )
        fonts.append(font)
    return tuple(fonts)
