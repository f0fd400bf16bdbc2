"""Which fonts a name stands for in one game, and which supply the letters that those lack."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

from cardwright.core.installing import install_command
from cardwright.core.messages import listed, nearest, quote, suggest
from cardwright.core.problems import CardwrightError, Place, Problem, fault
from cardwright.core.values import show, slug
from cardwright.game.model import Game
from cardwright.press.text.font import HAS_HARFBUZZ, NO_HARFBUZZ, Font, FontFile, load_font, readable
from cardwright.press.text.font_packages import color_emoji_file, packaged_font, spare_files
from cardwright.press.text.languages import han_language
from cardwright.press.text.machine_fonts import MachineFonts

_STYLES = {
    "regular": (False, False),
    "bold": (True, False),
    "italic": (False, True),
    "bold-italic": (True, True),
}
_WEIGHTS = {"thin": 100, "extralight": 200, "light": 300, "regular": 400, "medium": 500}
_WEIGHTS |= {"semibold": 600, "bold": 700, "extrabold": 800, "black": 900}
_WITH_WEIGHT = re.compile(rf"(.*?)(?: ([1-9]00|{'|'.join(_WEIGHTS)}))?", re.DOTALL | re.IGNORECASE)
_FILE = re.compile(r"\.(ttf|otf|ttc|otc|woff2?)$", re.IGNORECASE)
_INSTALL = 'Install a font that has it, such as "Noto Sans {}" from fonts.google.com/noto'
_KEYCAP = "\u20e3"
_BUILT_IN = {"body": "Fira Sans", "title": ["Lilita One", "Fira Sans 700"]}


@dataclass(eq=False)
class FontList:
    """The fonts that a name stands for in one style: its own, and then those that it falls back on."""

    files: list[FontFile]
    own: set[FontFile]
    """Those that the name itself lists."""
    problems: list[Problem]
    """What is wrong with the fonts that were left out."""
    _loaded: dict[FontFile, Font | None] = field(default_factory=dict)

    def having(self, letters: Iterable[str] = "") -> Font | None:
        """The first font that has all of `letters`."""
        wanted = set(letters)
        # An emoji font's digits and space are only there to make keys, such as 1️⃣.
        is_text = not wanted or (any(map(str.isascii, wanted)) and _KEYCAP not in wanted)
        for file in self.files:
            font = self._load(file)
            if font and wanted <= font.letters and not (is_text and _is_for_emoji(font)):
                return font
        return None

    def for_titles(self, letters: str) -> Font | None:
        """The one font for all of a deck's titles, whose `letters` are given with their repeats."""
        first, covering = self.first, self.having(letters)
        if covering and covering.file in self.own:
            return covering
        # A font that the designer chose is kept if it only has to borrow an accented letter here and there.
        return (
            first if 3 * sum(letter in first.letters for letter in letters) >= 2 * len(letters) else covering
        )

    @property
    def first(self) -> Font:
        font = self.having()
        assert font, "Fira Sans ends every list."
        return font

    @property
    def weight(self) -> int:
        """How heavy a font should be to stand beside these."""
        return max((font.weight for font in map(self._load, self.own) if font), default=400)

    def _load(self, file: FontFile) -> Font | None:
        if file not in self._loaded:
            try:
                self._loaded[file] = load_font(file)
            except ValueError as error:
                self._loaded[file] = None
                message = f"this font cannot be read ({error}). Use a TrueType or OpenType file."
                self.problems += fault(Place(file.path), "bad-font", message).problems
        return self._loaded[file]


class Fonts:
    """The fonts that one game can use."""

    def __init__(self, game: Game) -> None:
        self.game, self.machine = game, MachineFonts()
        self.named: Mapping[str, Any] = {**_BUILT_IN, **game.spec.get("fonts", {})}
        self._lists: dict[tuple[str, bool, bool], FontList] = {}
        self._spares: dict[tuple[str, int, bool], Font | None] = {}

    def list_for(self, name: str, bold: bool, italic: bool, at: Place) -> FontList:
        """`at` is where `name` was typed."""
        if (name, bold, italic) not in self._lists:
            self._lists[name, bold, italic] = self._list(name, bold, italic, at)
        return self._lists[name, bold, italic]

    @cached_property
    def han_language(self) -> str:
        """Which of Chinese, Japanese and Korean the game seems to be in."""
        return han_language(
            self.game.title
            + "".join(show(value) for card in self.game.cards for value in card.fields.values())
        )

    def missing_message(self, letters: Iterable[str]) -> str:
        """What to tell a designer whose `letters` no font has."""
        letters = sorted(letters)
        named = [
            f"{letter} (U+{ord(letter):04X} {unicodedata.name(letter, '').lower()}".strip() + ")"
            for letter in letters
        ]
        said = f"no font has the letter{'s' * (len(named) > 1)} {listed(named, 5)}."
        first = letters[0]
        if not HAS_HARFBUZZ:
            return f"{said} {NO_HARFBUZZ}"
        if unicodedata.category(first) == "Co":
            advice = "It belongs to an icon font. Name that font under `fonts` in game.yaml or with --font"
        elif first.isalpha() and (script := unicodedata.name(first, "").partition(" ")[0].title()):
            advice = _INSTALL.format(script)
        else:
            advice = _INSTALL.format('Symbols 2" or "Noto Color Emoji')
        return f"{said} {advice}, or map it to an icon under `replace` in game.yaml."

    def spare(self, letters: str, weight: int = 400, colored: bool = False) -> Font | None:
        """A font with all of `letters` that the game does not name: a package's, or else the machine's."""
        if (letters, weight, colored) not in self._spares:
            # Each font gives the private letters a meaning of its own, so only the designer can choose one.
            private = any(unicodedata.category(letter) == "Co" for letter in letters)
            fonts = () if private else readable(self._spare_files(letters, weight, colored))
            found = (font for font in fonts if font.letters.issuperset(letters))
            self._spares[letters, weight, colored] = next(found, None)
        return self._spares[letters, weight, colored]

    def _spare_files(self, letters: str, weight: int, colored: bool) -> Iterator[FontFile]:
        if not colored:
            weight = 700 if weight >= 600 else 400
            yield from spare_files(weight)
        elif path := color_emoji_file():
            yield FontFile(path)
        yield from self.machine.having(letters, weight, colored)

    def _list(self, name: str, bold: bool, italic: bool, at: Place) -> FontList:
        own = self._entries(name, at)
        # Any font that the game names may supply a letter that the rest lack.
        others = chain.from_iterable(self._entries(other, at) for other in self.named)
        entries = [*own, *self._entries("body", at), (_BUILT_IN["body"], at), *others]
        found = FontList([], set(), [])
        for style in dict.fromkeys([(bold, italic), (bold, False), (False, False)]):
            for number, (entry, place) in enumerate(entries):
                try:
                    file = self._file(entry, *style, place)
                except CardwrightError as error:
                    found.problems += [problem for problem in error.problems if problem not in found.problems]
                    continue
                if file and file not in found.files:
                    found.files.append(file)
                    found.own.update([file] if number < len(own) else [])
        return found

    def _entries(self, name: str, at: Place) -> list[tuple[Any, Place]]:
        spec = self.named.get(name, name)
        if name in self.game.spec.get("fonts", {}):
            at = self.game.spec["fonts"].place(name)
        return [(entry, at) for entry in (spec if isinstance(spec, list) else [spec])]

    def _file(self, entry: Any, bold: bool, italic: bool, at: Place) -> FontFile | None:
        """The font that an entry names in exactly this style, if it has one."""
        if isinstance(entry, Mapping):
            for style in entry:
                if style not in _STYLES:
                    message = f"a font has no style {quote(style)}. {suggest(style, _STYLES)}"
                    raise fault(at, "bad-font", message)
            style = next(style for style, flags in _STYLES.items() if flags == (bold, italic))
            return self._file(str(entry[style]), False, False, at) if style in entry else None
        family, weight = _family_and_weight(str(entry))
        if _FILE.search(family):
            return None if bold or italic else FontFile(self.game.folder.find(family, at), weight)
        try:
            file = self._installed(str(entry), bold, italic)
        except LookupError:
            raise self._unknown(str(entry), at) from None
        no_bolder = bold and not weight and file == self._installed(str(entry), False, italic)
        return None if no_bolder else file

    def _installed(self, name: str, bold: bool, italic: bool) -> FontFile | None:
        family, weight = _family_and_weight(name)
        # In a name such as "Archivo Black" or "Museo 500" the last word is part of the family.
        readings = dict.fromkeys([(name, 0), (family, weight)])
        for family, weight in readings:
            try:
                return packaged_font(family, max(weight or 400, 700 * bold), italic)
            except LookupError:
                pass
        for family, weight in readings:
            try:
                return self.machine.named(family, weight, bold, italic)
            except LookupError:
                pass
        raise LookupError(name)

    def _unknown(self, name: str, at: Place) -> CardwrightError:
        family = _family_and_weight(name)[0]
        close = nearest(family, [*self.named, "Fira Sans", "Lilita One", *self.machine.families], 0.75)
        hint = f'Did you mean "{close}"? ' if close else ""
        return fault(
            at,
            "bad-font",
            f"there is no font {quote(family)} on this computer. {hint}Install it, or put its file in the "
            "game's folder and name the file. Many free fonts come with: "
            + install_command(f"fontpkg-{slug(family)}"),
        )


def _is_for_emoji(font: Font) -> bool:
    return "🔥" in font.letters and "a" not in font.letters


def _family_and_weight(name: str) -> tuple[str, int]:
    match = _WITH_WEIGHT.fullmatch(name)
    assert match
    weight = (match[2] or "0").lower()
    return match[1], _WEIGHTS.get(weight) or int(weight)
