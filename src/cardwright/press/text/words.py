"""Styled text to measured words: which font or icon draws each letter, and where a line may break."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from cardwright.expressions.markup import Span, spans
from cardwright.press.graphics.art import Art
from cardwright.press.graphics.icons import SYMBOLS
from cardwright.press.text.fonts import Font

ICON_HEIGHT = 0.88
ICON_GAP = 0.06
"""Both in ems."""

# Patterns with these ranges are slow to compile, so that waits until some text needs them.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_CLOSERS = "、。，．！？：；）」』】〉》ーっゃゅょッャュョ"
# Spaces, one CJK letter with its punctuation, or a word up to a hyphen or slash inside it.
_TOKEN = rf" +|\u200b|[（「『【〈《]*[{_WIDE}][{_CLOSERS}]*|(?:[^ \u200b{_WIDE}](?<!\w\w[-/—]))+[-/—]?|."
_MAY_BREAK_AFTER = rf"(?:[ \u200b{_WIDE}]|\w\w[-/—])$"
_PLAIN = re.compile(r"[!-,.0-~]+(?: [!-,.0-~]+)*")
_STARTS_WIDE = f"[{_WIDE}]"
_SHAPED = "[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc]"
_ALPHABETS = "[\u00c0-\u052f\u1e00-\u1fff]"
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u2060\ufe00-\ufe0f\ufeff]")
_SPACES = re.compile("[\t\u2000-\u200a\u205f]")


class TextError(Exception):
    """Text that cannot be drawn. `culprit` is what was typed, to find its cell by."""

    def __init__(self, code: str, message: str, culprit: str) -> None:
        super().__init__(message)
        self.code, self.culprit = code, culprit


@dataclass(slots=True)
class Atom:
    """Letters in one font and colour, or one icon. Its width is in ems."""

    text: str
    width: float
    font: Font | None = None
    icon: Art | None = None
    color: str = ""
    level: int = 0
    glyphs: tuple[tuple[int, float, float], ...] = ()


@dataclass(slots=True)
class Word:
    """What a line never breaks inside, and the spaces after it."""

    atoms: list[Atom] = field(default_factory=list)
    width: float = 0.0
    spaces: list[Atom] = field(default_factory=list)
    gap: float = 0.0


@dataclass(slots=True)
class Paragraph:
    words: list[Word]
    right_to_left: bool = False


@dataclass(frozen=True)
class Lettering:
    """Turns text into paragraphs, given where fonts and icons come from."""

    font: Callable[[bool, bool, str], Font | None]
    """Bold, italic and some letters, to a font that has them."""
    icon: Callable[[str], Art]
    spacing: float = 0.0

    def paragraphs(self, text: str) -> list[Paragraph]:
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u2028", "\n").replace("\u2029", "\n")
        text = _SPACES.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text))).strip()
        lines: list[list[Span]] = [[]]
        for span in spans(text):
            first, *rest = [span.text] if span.icon else span.text.split("\n")
            lines[-1].append(Span(first, span.bold, span.italic, span.color, span.icon))
            lines += [[Span(piece, span.bold, span.italic, span.color)] for piece in rest]
        return [self._paragraph(line) for line in lines]

    def _paragraph(self, line: list[Span]) -> Paragraph:
        if len(line) == 1 and (words := self._plain_words(line[0])):
            return Paragraph(words)
        whole = "".join("\ufffc" if span.icon else span.text for span in line)
        levels, right_to_left = _levels(whole) if re.search(_SHAPED, whole) else ([], False)
        words = []
        position, may_break = 0, True
        for span in line:
            # One letter from another font spoils a title, so a short text changes font as a whole.
            shared = "".join(re.findall(_ALPHABETS, span.text)) if len(span.text) <= 60 else ""
            usual = self.font(span.bold, span.italic, shared) or self.font(span.bold, span.italic, "")
            for token in [span.text] if span.icon else re.findall(_TOKEN, span.text):
                length = 1 if span.icon else len(token)
                if span.icon:
                    atoms = [self._icon(token, span, levels[position] if levels else 0)]
                elif usual and not levels and usual.letters.issuperset(token):
                    atoms = [Atom(token, usual.width(token) + self.spacing * length, usual, None, span.color)]
                else:
                    atoms = list(self._atoms(token, span, levels[position : position + length]))
                position += length
                width = sum([atom.width for atom in atoms])
                if token[0] == " " and words:
                    words[-1].spaces += atoms
                    words[-1].gap += width
                else:
                    if may_break or re.match(_STARTS_WIDE, token):
                        words.append(Word())
                    words[-1].atoms += atoms
                    words[-1].width += width
                may_break = not span.icon and re.search(_MAY_BREAK_AFTER, token[-3:]) is not None
        return Paragraph(words, right_to_left)

    def _plain_words(self, span: Span) -> list[Word]:
        """Most text is ASCII in one style, and is made of words that have been measured before."""
        font = self.font(span.bold, span.italic, "")
        plain = font and not span.icon and _PLAIN.fullmatch(span.text) and font.letters.issuperset(span.text)
        return [_word(font, text, span.color, self.spacing) for text in span.text.split(" ")] if plain else []

    def _icon(self, name: str, span: Span, level: int) -> Atom:
        art = self.icon(name)
        return Atom("", ICON_HEIGHT * art.width / art.height + 2 * ICON_GAP, None, art, span.color, level)

    def _atoms(self, token: str, span: Span, levels: list[int]) -> Iterator[Atom]:
        """A token that needs a fallback font, a symbol's icon, or shaping."""
        visible = "".join(letter for letter in token if unicodedata.category(letter) != "Cf")
        whole = self.font(span.bold, span.italic, visible)
        letters = [
            (letter, whole or self.font(span.bold, span.italic, letter), levels[index] if levels else 0)
            for index, letter in enumerate(token)
            if letter in visible or (whole and letter in "\u200c\u200d" and levels)
        ]
        for (font, level), group in groupby(letters, lambda letter: letter[1:]):
            text = "".join(letter[0] for letter in group)
            if font is None:
                yield from (self._symbol(letter, span, level) for letter in text)
            elif level % 2 or re.search(_SHAPED, text):
                from cardwright.press.text.shaping import shape

                glyphs, width = shape(text, font, bool(level % 2))
                yield Atom(text, width, font, None, span.color, level, glyphs)
            else:
                yield Atom(text, font.width(text) + self.spacing * len(text), font, None, span.color, level)

    def _symbol(self, letter: str, span: Span, level: int) -> Atom:
        if letter in SYMBOLS:
            return self._icon(SYMBOLS[letter], span, level)
        if letter in "\u202f\xa0\u3000":
            return Atom("", 1.0 if letter == "\u3000" else 0.25, level=level)
        name = f"{letter} (U+{ord(letter):04X} {unicodedata.name(letter, '').lower()})".replace(" )", ")")
        advice = "Add a font that has it under `fonts` in game.yaml, or map it to an icon under `replace`."
        raise TextError("missing-letter", f"no font has the letter {name}. {advice}", letter)


@lru_cache(maxsize=20_000)
def _word(font: Font, text: str, color: str, spacing: float) -> Word:
    word, space = (Atom(t, font.width(t) + spacing * len(t), font, None, color) for t in (text, " "))
    return Word([word], word.width, [space], space.width)


def _levels(text: str) -> tuple[list[int], bool]:
    try:
        from cardwright.press.text.shaping import levels
    except ImportError:
        letter = re.findall(_SHAPED, text)[0]
        message = (
            f"the letter {letter} is from a script that must be shaped. Add a font that has it under `fonts` "
            'in game.yaml, and install cardwright with its extra: pip install ".[scripts]"'
        )
        raise TextError("missing-letter", message, letter) from None
    return levels(text)
