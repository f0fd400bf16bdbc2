"""Styled text to measured words: which font or icon draws each letter, and where a line may break."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby
from typing import NamedTuple

from cardwright.core.problems import Place
from cardwright.expressions.markup import Span, spans
from cardwright.press.graphics.art import Art
from cardwright.press.graphics.icons import SYMBOLS
from cardwright.press.marks import RunStyle
from cardwright.press.text import letters
from cardwright.press.text.directions import levels as direction_levels
from cardwright.press.text.font import HAS_HARFBUZZ, Font
from cardwright.press.text.fonts import FontList, Fonts
from cardwright.press.text.keywords import Keywords
from cardwright.press.text.languages import hyphen_places, is_address, with_quotes
from cardwright.press.text.shaper import Shaper, shaper_for
from cardwright.press.text.words import (
    ICON_GAP,
    ICON_HEIGHT,
    NUMBERED_ICON_HEIGHT,
    Atom,
    Paragraph,
    Word,
    symbol_ties,
)

SHORT_TEXT = 60
"""Up to this many letters, a text changes font as a whole for a letter that its font lacks."""

_CHUNK = re.compile("[^ ]+ *| +")
_NO_LIGATURES = (("liga", 0), ("clig", 0))
_UNSHAPED = (*_NO_LIGATURES, ("calt", 0), ("kern", 0))
_SMALL_CAPITAL = 0.78
_HEAVY = 600

FindIcon = Callable[[str], tuple[Art, str]]
"""A name to its icon, and the number that the icon carries."""


class TextStyle(NamedTuple):
    """All that decides a text's words, whatever its size."""

    font: str = "body"
    bold: bool = False
    italic: bool = False
    small_caps: bool = False
    spacing: float = 0.0
    features: tuple[tuple[str, int], ...] = ()
    language: str = ""
    hyphenate: bool = False
    quotes: bool = False
    keywords: bool = False
    titles: str = ""
    """For a title, the letters of all its deck's titles, so that they get one font."""
    tight: bool = False
    """For text that would not fit otherwise: kerning widens no word, and icons stand in for colour emoji."""


@dataclass(eq=False)
class _Look:
    """One kind of span, with its fonts."""

    span: Span
    fonts: FontList
    usual: Font
    borrows: bool
    """Whether a word takes only the letter that `usual` lacks from another font, and not all its letters."""
    words: dict[str, list[Word]] = field(default_factory=dict)
    """The words of each piece of text that ends in spaces."""
    atoms: dict[tuple[str, tuple[int, ...]], list[Atom]] = field(default_factory=dict)
    """The atoms of each token, by its letters and their levels."""


class Lettering:
    """Measures text in one style, and each word only once."""

    def __init__(self, fonts: Fonts, keywords: Keywords, style: TextStyle, at: Place) -> None:
        """`at` is where the style's font was named."""
        self.fonts, self.keywords, self.style, self.at = fonts, keywords, style, at
        self.lists: dict[tuple[bool, bool], FontList] = {}
        self.missing: set[str] = set()
        """The letters that no font had, which were drawn as boxes."""
        self.lacks_color = False
        """Whether an emoji was drawn in the colour of its text, since no colour font had it."""
        self._looks: dict[object, _Look] = {}
        self._short: dict[str, list[Paragraph]] = {}

    def paragraphs(self, text: str, icon: FindIcon) -> list[Paragraph]:
        if len(text) > SHORT_TEXT:
            return self._paragraphs(text, icon)
        # Costs, types and labels come back on card after card.
        if text not in self._short:
            self._short[text] = self._paragraphs(text, icon)
        return self._short[text]

    def _paragraphs(self, text: str, icon: FindIcon) -> list[Paragraph]:
        lines: list[list[Span]] = [[]]
        for span in spans(letters.tidied(text)):
            if span.icon or "\n" not in span.text:
                lines[-1].append(span)
            else:
                first, *rest = (
                    [replace(span, text=piece)] if piece else [] for piece in span.text.split("\n")
                )
                lines[-1] += first
                lines += rest
        return [self._paragraph(line, icon) for line in lines]

    def lacks(self, text: str) -> set[str]:
        """The letters of `text` that no font has."""
        look = self._look(Span())
        for letter in set(letters.tidied(text)) - {"\n"}:
            self._drawer(letter, look, "")
        return self.missing.intersection(text)

    def _paragraph(self, line: list[Span], icon: FindIcon) -> Paragraph:
        if self.style.keywords:
            line = [piece for span in line for piece in self.keywords.styled(span)]
        if self.style.quotes:
            line = with_quotes(line, self.style.language)
        whole = "".join(["\ufffc" if span.icon else span.text for span in line])
        levels, right_to_left = direction_levels(whole) if letters.has(letters.JOINED, whole) else ([], False)
        words: list[Word] = []
        position, may_break = 0, True
        for span in line:
            look, length = self._look(span), 1 if span.icon else len(span.text)
            if span.icon:
                atom = self._icon(*icon(span.text), span, levels[position] if levels else 0)
                more = [Word([atom], atom.width)]
            elif levels:
                more = self._words(span.text, look, levels[position : position + length], icon)
            else:
                more = []
                for chunk in _CHUNK.findall(span.text):
                    if chunk not in look.words:
                        look.words[chunk] = self._words(chunk, look, [], icon)
                    more += look.words[chunk]
            # A word goes on through a change of style.
            if words and (
                not more[0].atoms
                or not (may_break or (not span.icon and letters.may_break_before(span.text)))
            ):
                words[-1] = _continued(words[-1], more.pop(0))
            elif not more[0].atoms:
                more[0] = Word(more[0].spaces, more[0].gap)
            words += more
            position += length
            may_break = not span.icon and letters.may_break_after(span.text)
        if self.style.tight or not letters.has(letters.SYMBOL, whole):
            return Paragraph(words, right_to_left)
        return Paragraph(words, right_to_left, symbol_ties(words, [_is_symbol(word) for word in words]))

    def _look(self, span: Span) -> _Look:
        style = self.style
        bold, italic = span.bold or style.bold, span.italic != style.italic
        if (bold, italic) not in self.lists:
            self.lists[bold, italic] = self.fonts.list_for(style.font, bold, italic, self.at)
        # One letter from another font spoils a short text, so that changes font as a whole.
        short = len(span.text) <= SHORT_TEXT and not span.text.isascii()
        accents = frozenset(re.findall(letters.ACCENTED, span.text) if short else ())
        key = bold, italic, span.color, span.link, span.small_caps, accents
        if key not in self._looks:
            fonts = self.lists[bold, italic]
            chosen = fonts.for_titles(style.titles) if style.titles else None
            usual = chosen or fonts.having(accents) or fonts.first
            plain = Span(
                "", bold, italic, span.color, link=span.link, small_caps=span.small_caps or style.small_caps
            )
            same = bold, italic, plain, usual
            self._looks[key] = self._looks.setdefault(same, _Look(plain, fonts, usual, chosen is not None))
        return self._looks[key]

    def _words(self, text: str, look: _Look, levels: list[int], icon: FindIcon) -> list[Word]:
        """Spaces at the start of `text` make a word with no atoms."""
        words: list[Word] = []
        position, may_break = 0, True
        for token in letters.tokens(text):
            own_levels = tuple(levels[position : position + len(token)])
            if (atoms := look.atoms.get((token, own_levels))) is None:
                atoms = look.atoms[token, own_levels] = list(self._atoms(token, look, own_levels, icon))
            if self.style.hyphenate and is_address(text):
                atoms = [replace(atom, breaks=()) for atom in atoms]
            width = sum([atom.width for atom in atoms])
            position += len(token)
            if not words or (token[0] not in " \u200b" and (may_break or letters.may_break_before(token))):
                words.append(Word())
            if token[0] in " \u200b":
                words[-1].spaces += atoms
                words[-1].gap += width
            else:
                words[-1].atoms += atoms
                words[-1].width += width
            may_break = letters.may_break_after(token)
        return words

    def _atoms(self, token: str, look: _Look, levels: tuple[int, ...], icon: FindIcon) -> Iterator[Atom]:
        needed = letters.visible(token)
        whole: Font | None = look.usual if look.usual.letters.issuperset(needed) else None
        if not whole and not look.borrows:
            whole = look.fonts.having(needed)
        if not HAS_HARFBUZZ and letters.has(letters.JOINED, token):
            self.missing.update(re.findall(letters.JOINED, token))
        drawn: list[tuple[str, Font | str, int]] = []
        position = 0
        for cluster in letters.clusters(token):
            by = (
                whole
                if whole and not letters.is_emoji(cluster)
                else self._drawer(cluster, look, drawn[-1][1] if drawn else "")
            )
            drawn.append((cluster, by, levels[position] if levels else 0))
            position += len(cluster)
        for (by, level), group in groupby(drawn, lambda cluster: cluster[1:]):
            clusters = [cluster[0] for cluster in group]
            if isinstance(by, str):
                yield from (self._icon(*icon(by), look.span, level) for _ in clusters)
            else:
                yield from self._lettered("".join(clusters), by, look, level)

    def _drawer(self, cluster: str, look: _Look, before: Font | str) -> Font | str:
        """The font that draws a letter, or the name of an icon that stands in for it."""
        needed, spare = letters.visible(cluster), self.fonts.spare
        own = look.usual if look.usual.letters.issuperset(needed) else look.fonts.having(needed)
        symbol = SYMBOLS.get(needed)
        if letters.is_emoji(cluster) and not (self.style.tight and (own or symbol)):
            plain_will_do = own and (own.colored or letters.AS_EMOJI not in cluster)
            if not plain_will_do and (colored := spare(needed, colored=True)):
                return colored
            # Older signs, such as ❤ and ⚓, are at home in one colour.
            self.lacks_color |= not plain_will_do and needed > "\uffff" and bool(symbol or spare(needed))
        if own or symbol:
            return own or symbol or ""
        if letters.is_pictograph(cluster) and (colored := spare(needed, colored=True)):
            return colored
        # A script's punctuation is in many fonts, and should match its letters.
        if isinstance(before, Font) and before.letters.issuperset(needed):
            return before
        weight = max(look.fonts.weight, 700 * look.span.bold)
        if found := spare(needed, weight) or spare(needed, colored=True) or spare(needed[0], weight):
            self.missing.update(set(needed) - found.letters)
            return found
        self.missing.update(set(needed) - look.usual.letters)
        return look.usual

    def _lettered(self, text: str, font: Font, look: _Look, level: int) -> Iterator[Atom]:
        span = look.span
        if span.small_caps and not font.has_feature("smcp"):
            parts = [("".join(part), small) for small, part in groupby(text, str.islower)]
        else:
            parts = [(text, False)]
        for part, small in parts:
            part, breaks = self._hyphenated(part, font)
            if part:
                shaper, scale = self._shaper(part, font, look, level, small), _SMALL_CAPITAL if small else 1.0
                yield Atom(
                    part, shaper.width(part) * scale, shaper, span.color, span.link, level, scale, breaks
                )

    def _hyphenated(self, text: str, font: Font) -> tuple[str, tuple[int, ...]]:
        """The text without what only marks a break, and the places where it may take a hyphen."""
        parts = text.replace("\u200b", "").split(letters.SOFT_HYPHEN)
        text = "".join(parts)
        # A designer who marks a word's breaks wants no others.
        places = list(accumulate(map(len, parts[:-1])))
        if not places and self.style.hyphenate:
            places = hyphen_places(text, self.style.language)
        return text, tuple(place for place in places if 0 < place < len(text) and "-" in font.letters)

    def _shaper(self, text: str, font: Font, look: _Look, level: int, capitals: bool) -> Shaper:
        style, joined = self.style, letters.has(letters.JOINED, text)
        # Spacing would tear joined letters apart, and leave a ligature's letters closer than the rest.
        spacing = 0.0 if joined else style.spacing
        features = (_NO_LIGATURES if spacing else ()) + (("smcp", 1),) * look.span.small_caps + style.features
        language = style.language
        if letters.has(f"[{letters.WIDE}]", text) and not language.startswith(("ja", "ko", "zh")):
            language = self.fonts.han_language
        is_spare = font.file not in look.fonts.files and not font.colored
        thickened = is_spare and font.weight < _HEAVY <= max(look.fonts.weight, 700 * look.span.bold)
        usual = RunStyle(features, language, bool(level % 2), spacing, thickened, capitals)
        shaper = shaper_for(font, usual)
        if style.tight and not joined:
            unshaped = shaper_for(font, usual._replace(features=features + _UNSHAPED))
            return unshaped if unshaped.width(text) < shaper.width(text) else shaper
        return shaper

    def _icon(self, art: Art, number: str, span: Span, level: int) -> Atom:
        height = NUMBERED_ICON_HEIGHT if number else ICON_HEIGHT
        width = height * art.width / art.height + 2 * ICON_GAP
        shaper = None
        if number:
            fonts = self.fonts.list_for("body", True, False, self.at)
            shaper = shaper_for(fonts.having(number) or fonts.first, RunStyle((("lnum", 1),)))
        return Atom(number, width, shaper, span.color, span.link, level, icon=art)


def _continued(word: Word, more: Word) -> Word:
    if more.atoms:
        return word.joined(more)
    return Word(word.atoms, word.width, word.spaces + more.spaces, word.gap + more.gap)


def _is_symbol(word: Word) -> bool:
    return any(
        atom.icon or letters.is_emoji(atom.text) or letters.is_pictograph(atom.text) for atom in word.atoms
    )
