"""The kinds of value that a layout's keys take, read from what a designer typed."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from cardwright.core.messages import quote, suggest
from cardwright.core.units import MM, PIXEL, SAFE_MARGIN, UNITS
from cardwright.core.values import as_number, show
from cardwright.expressions.functions import truth
from cardwright.press.graphics.colors import parse_color
from cardwright.press.marks import Color
from cardwright.press.text.languages import language_code

_FEATURE = re.compile(r"([+-]?)([a-z0-9]{4})(?:=(\d{1,3}))?")
_TERM = re.compile(r"\s*([+-]?)\s*(?:([+-]?(?:\d+\.?\d*|\.\d+))\s*(mm|cm|in|pt|px|%)?|(safe))\s*")


class Length(NamedTuple):
    points: float
    share: float = 0.0

    def of(self, whole: float) -> float:
        return self.points + self.share * whole


@lru_cache(maxsize=4096)
def _length(text: str, scale: float, bare: float, pixel: float) -> Length:
    points = share = 0.0
    position = 0
    while position < len(text) or not position:
        term = _TERM.match(text, position)
        if not term or (position and not term[1]):
            raise ValueError(
                f"{quote(text)} is not a length. Write it like 3mm, 0.1in, 9pt, 36px, 50% or 100%-6mm."
            )
        amount, position = float(term[2] or 1) * (-1 if term[1] == "-" else 1), term.end()
        if term[3] == "%":
            share += amount / 100
        else:
            unit = pixel if term[3] == "px" else UNITS.get(term[3], bare)
            points += amount * (SAFE_MARGIN if term[4] else unit * scale)
    if abs(points) > 20_000 or abs(share) > 100:
        raise ValueError(f"{quote(text)} is too large for a length.")
    return Length(points, share)


def words_of(value: Any) -> list[str]:
    """A list, or words with spaces between them."""
    if isinstance(value, list):
        return [show(part) for part in value]
    return split_outside_brackets(re.sub(r"(?<=\d) +(?=(mm|cm|in|pt|px|%)(?!\w))", "", show(value)), r"\s")


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """A colour such as rgb(1, 2, 3) stays whole. `separator` is as in a regular expression's brackets."""
    return [part.strip() for part in re.findall(rf"(?:\([^()]*\)|[^{separator}])+", text) if part.strip()]


def choice(*choices: str) -> Callable[[Parser, Any], str]:
    def parse(keys: Parser, value: Any) -> str:
        word = {"centre": "center", "circle": "ellipse", "rect": "rectangle"}.get(show(value), show(value))
        if word not in choices:
            raise ValueError(f"it cannot be {quote(word)}. {suggest(word, choices)}")
        return word

    return parse


@dataclass(frozen=True)
class Parser:
    """Parses values for one layout at one size. Each method raises ValueError with a message for the user."""

    scale: float
    colors: Mapping[str, str]
    pixel: float = PIXEL

    def length(self, value: Any) -> Length:
        return _length(show(value), self.scale, MM, self.pixel)

    def extent(self, value: Any) -> Length | Literal["auto"]:
        return "auto" if value == "auto" else self.length(value)

    def points(self, value: Any, scale: float | None = None) -> float:
        """A type size or a line's width: a bare number is in points."""
        length = _length(show(value), self.scale if scale is None else scale, 1.0, self.pixel)
        if length.share or length.points < 0:
            raise ValueError(f"{quote(show(value))} will not do here. Write it like 9pt or 0.5mm.")
        return length.points

    def size(self, value: Any) -> float:
        return max(self.points(value), 1.0)

    def fixed(self, value: Any) -> float:
        """A length that is no share of anything."""
        if (length := self.length(value)).share or length.points < 0:
            raise ValueError(f"{quote(show(value))} will not do here. Write it like 5mm.")
        return length.points

    def readable_size(self, value: Any) -> float:
        """What can be read does not depend on the size of the card, so this is not scaled."""
        return max(self.points(value, 1.0), 1.0)

    def dash(self, value: Any) -> tuple[float, ...]:
        return tuple(max(self.points(part), 0.01) for part in words_of(value))

    def sides(self, value: Any) -> tuple[Length, ...]:
        """One to four lengths, as in CSS."""
        lengths = [self.length(part) for part in words_of(value)]
        if not 1 <= len(lengths) <= 4:
            raise ValueError("give from one to four lengths.")
        return tuple([*lengths, lengths[1]] if len(lengths) == 3 else (lengths * 4)[:4])

    def pairs(self, value: Any) -> tuple[tuple[Length, Length], ...]:
        points = [words_of(point) for point in (value if isinstance(value, list) else show(value).split(","))]
        if any(len(point) != 2 for point in points):
            raise ValueError(
                "write each point as x and y, with commas between points: 0 0, 100% 0, 50% 100%."
            )
        return tuple((self.length(x), self.length(y)) for x, y in points)

    def number(self, value: Any) -> float:
        text = show(value).removesuffix("deg").removesuffix("°")
        number = as_number(text.removesuffix("%"))
        if number is None or abs(number) > 1e6:
            raise ValueError(f"{quote(text)} is not a number.")
        return number / 100 if text.endswith("%") else number

    def positive(self, value: Any) -> float:
        if (number := self.number(value)) <= 0:
            raise ValueError("it must be more than 0.")
        return number

    def color(self, value: Any) -> Color:
        return parse_color(show(value), self.colors)

    def focus(self, value: Any) -> tuple[float, float]:
        if len(parts := words_of(value)) != 2:
            raise ValueError("write how far across and down the picture: 50% 30%.")
        return self.number(parts[0]), self.number(parts[1])

    def features(self, value: Any) -> tuple[tuple[str, int], ...]:
        found = [_FEATURE.fullmatch(part) for part in " ".join(words_of(value)).replace(",", " ").split()]
        if not all(found):
            raise ValueError(
                "write each feature as its four letters, with a minus to turn it off: onum -liga."
            )
        return tuple((match[2], 0 if match[1] == "-" else int(match[3] or 1)) for match in found if match)

    def language(self, value: Any) -> str:
        return language_code(show(value))

    def arc(self, value: Any) -> float | Literal["top", "bottom"]:
        if value in ("top", "bottom"):
            return "top" if value == "top" else "bottom"
        try:
            degrees = self.number(value)
        except ValueError:
            raise ValueError("write top, bottom, or how many degrees the text bends through: 40.") from None
        return degrees if abs(degrees) >= 1 else 0

    def flag(self, value: Any) -> bool:
        return truth(value)

    def word(self, value: Any) -> str:
        return show(value)
