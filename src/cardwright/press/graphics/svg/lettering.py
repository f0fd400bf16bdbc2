"""The fonts for the text in an SVG. They are found as a card's are, and resvg is given no others."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from cardwright.core.messages import quote
from cardwright.core.problems import Place, Problem, fault
from cardwright.press.graphics.svg.elements import tag
from cardwright.press.text.font import Font
from cardwright.press.text.fonts import Fonts

_STAND_INS = {
    # The Liberation fonts have the widths of these, so no line moves.
    "arial": ("Arial", "Liberation Sans"),
    "helvetica": ("Helvetica", "Arial", "Liberation Sans"),
    "times new roman": ("Times New Roman", "Liberation Serif"),
    "courier new": ("Courier New", "Liberation Mono"),
    "serif": ("Times New Roman", "Liberation Serif", "DejaVu Serif", "body"),
    "monospace": ("Courier New", "Liberation Mono", "DejaVu Sans Mono", "body"),
    **dict.fromkeys(("sans-serif", "sans", "system-ui", "cursive", "fantasy"), ("body",)),
}
_FONT_FACE = re.compile(r"@font-face\s*\{[^}]*\}?")
_FAMILIES = re.compile(
    r"((?<![\w-])font-family\s*:\s*|(?<![\w-])font\s*:[^;}'\"]{0,200}\d(?:px|pt|em|%)[^\s;}]{0,20}\s+)([^;}!]+)"
)
_WEIGHT = re.compile(r"font(?:-weight)?\s*:[^;}]{0,40}?\b([1-9]00)\b(?![\w%])")
_TEXT = ("text", "tspan", "textPath", "tref", "a")


class SvgFonts:
    """The font files that one drawing needs."""

    def __init__(self, fonts: Fonts, owner: Path, at: Place, warn: Callable[[Problem], None]) -> None:
        self.fonts, self.owner, self.at, self.warn = fonts, owner, at, warn
        self.used: dict[Path, Font] = {}
        self.family = ""
        """The family of text that names none."""
        self._names: dict[str, str] = {}

    def settle(self, elements: Sequence[Element]) -> None:
        """Find a font for each family and letter in `elements`, and call each family as its file does."""
        words = "".join("".join(element.itertext()) for element in elements if tag(element) == "text")
        letters = sorted({letter for letter in words if letter.isprintable() and not letter.isspace()})
        if not letters:
            return
        styling = ";".join(_styling(element) for element in elements)
        weights = {"", *(f" {weight}" for weight in _WEIGHT.findall(styling))}
        bold = bool(re.search("bold|[6-9]00", styling))
        italic = bool(re.search("italic|oblique", styling))

        def family(written: str) -> str:
            name = self._name(written)
            for weight in sorted(weights) if name not in self.fonts.named else [""]:
                for style in sorted({(False, False), (bold, False), (False, italic), (bold, italic)}):
                    self._use(self.fonts.list_for(name + weight, *style, self.at).first)
            return self.font(written).family

        def quoted(written: str) -> str:
            return written if written.strip() == "inherit" else f"'{family(written)}'"

        def renamed(css: str) -> str:
            return _FAMILIES.sub(lambda match: match[1] + quoted(match[2]), _FONT_FACE.sub("", css))

        self.family = family("body")
        for element in elements:
            if tag(element) == "style":
                element.text = renamed(element.text or "")
            # Editors leave fonts on shapes too.
            elif tag(element) in _TEXT or len(element) or tag(element) == "use":
                if "font-family" in element.attrib:
                    element.set("font-family", quoted(element.attrib["font-family"]))
                if "style" in element.attrib:
                    element.set("style", renamed(element.attrib["style"]))
        if missing := [letter for letter in letters if not self._find_letter(letter)]:
            message = f"in the picture {quote(self.owner.name)}, {self.fonts.missing_message(missing)}"
            raise fault(self.at, "missing-letter", message)

    def font(self, families: str, bold: bool = False) -> Font:
        """The font for a list of families as CSS writes it."""
        return self.fonts.list_for(self._name(families), bold, False, self.at).first

    def _name(self, families: str) -> str:
        """The first of `families` that there is, under the name that a layout would give it."""
        if families not in self._names:
            written = [name for part in families.split(",") if (name := part.strip(" \t\r\n'\""))]
            names = [name for each in written for name in _STAND_INS.get(each.lower(), (each,))]
            found = next(filter(None, map(self._known_as, names)), None)
            if found is None and written:
                message = (
                    f"there is no font {quote(written[0])} for the text in {quote(self.owner.name)}, so the "
                    "game's body font stands in. Install it, add its file under `fonts` in game.yaml, or "
                    "turn the text into paths."
                )
                self.warn(Problem(self.at, "warning", "bad-font", message))
            self._names[families] = found or "body"
        return self._names[families]

    def _known_as(self, family: str) -> str | None:
        """An editor calls one of the game's own font files by its family, not by the game's name for it."""
        for name in (*self.fonts.named, family):
            fonts = self.fonts.list_for(name, False, False, self.at)
            if fonts.own and (name == family or fonts.first.family.lower() == family.lower()):
                return name
        return None

    def _find_letter(self, letter: str) -> bool:
        if any(letter in font.letters for font in self.used.values()) or "\ufe00" <= letter <= "\ufe0f":
            return True
        own = self.fonts.list_for("body", False, False, self.at).having(letter)
        return self._use(own or self.fonts.spare(letter))

    def _use(self, font: Font | None) -> bool:
        if font:
            self.used[font.file.path] = font
        return font is not None


def _styling(element: Element) -> str:
    """What the element says of fonts, as CSS."""
    if tag(element) == "style":
        return element.text or ""
    own = [f"{key}:{value}" for key, value in element.items() if key in ("font-weight", "font-style")]
    return ";".join([*own, element.get("style", "")])
