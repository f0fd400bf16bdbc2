"""The values of the keys that fill a box or shade it, read from what a designer typed."""

from __future__ import annotations

import re
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from cardwright.core.units import MM
from cardwright.core.values import show
from cardwright.press.graphics.art import SUFFIXES
from cardwright.press.layout.parser import Parser, split_outside_brackets, words_of
from cardwright.press.marks import Color

_STOP = re.compile(r"(.*?\S)((?:\s+-?[\d.]+ ?%){1,2})", re.DOTALL)
_LENGTH = re.compile(r"[-+.\d]|safe$")
_MOST_STOPS = 100
_MOST_SHADOWS = 8
_WIDEST_BLUR = 100 * MM


class Fill(NamedTuple):
    """One colour, the colours of a gradient, or a picture."""

    colors: tuple[Color, ...] = ()
    stops: tuple[float, ...] = ()
    """Where each colour of a gradient is, from 0 to 1."""
    picture: str = ""


class Direction(NamedTuple):
    """The way that a gradient runs."""

    degrees: float = 90
    centre: tuple[float, float] | None = None
    """For a radial one, as shares of the box."""


DOWNWARDS = Direction()


class Shadow(NamedTuple):
    right: float
    down: float
    blur: float
    color: Color
    inside: bool = False
    strength: float = 1.0
    """A glow is a shadow made stronger, so that it shows on all sides."""


def fill(parser: Parser, value: Any) -> Fill | None:
    if isinstance(value, list):
        entries = _rejoined([show(entry) for entry in value])
    elif (text := show(value).strip()).lower().partition(".svg#")[0].endswith(SUFFIXES) or ".svg#" in text:
        return Fill(picture=text)
    elif "gradient(" in text:
        raise ValueError('write a gradient as a list, such as [navy, "gold 30%", white], and set `gradient`.')
    else:
        entries = [text] if text in parser.colors else split_outside_brackets(text, ",") or [text]
    if len(entries) > _MOST_STOPS:
        raise ValueError(f"this is past the limit of {_MOST_STOPS} colours in a gradient.")
    colors: list[Color] = []
    places: list[float | None] = []
    for entry in entries:
        stop = _STOP.fullmatch(entry.strip()) if entry not in parser.colors and len(entry) < 200 else None
        for place in words_of(stop[2]) if stop else [""]:
            colors.append(parser.color(stop[1] if stop else entry))
            places.append(min(1.0, max(0.0, parser.number(place))) if place else None)
    return Fill(tuple(colors), _spread(places) if len(colors) > 1 else ()) if colors else None


def mask(parser: Parser, value: Any) -> Fill | None:
    if value == "none":
        return None
    if (found := fill(parser, value)) and len(found.colors) == 1:
        raise ValueError("name a picture file, or list the colours of a gradient: [black 60%, none].")
    return found


def _rejoined(entries: list[str]) -> list[str]:
    """In a list written on one line, YAML splits an unquoted rgb(1, 2, 3) at its commas."""
    joined: list[str] = []
    for entry in entries:
        if joined and joined[-1].count("(") > joined[-1].count(")"):
            joined[-1] += f", {entry}"
        else:
            joined.append(entry)
    return joined


def _spread(places: list[float | None]) -> tuple[float, ...]:
    """Colours with no place lie evenly between those that have one, and none lies before an earlier one."""
    known = {0: 0.0, len(places) - 1: 1.0} | {i: place for i, place in enumerate(places) if place is not None}
    indices = sorted(known)
    rising = dict(zip(indices, accumulate((known[index] for index in indices), max), strict=True))
    stops = [
        rising[low] + (rising[high] - rising[low]) * (index - low) / (high - low)
        for low, high in pairwise(indices)
        for index in range(low, high)
    ]
    return (*stops, rising[indices[-1]])


def direction(parser: Parser, value: Any) -> Direction:
    first, *rest = words_of(value) or [""]
    if first == "radial":
        return Direction(centre=parser.focus(rest) if rest else (0.5, 0.5))
    named = {"right": 0, "down": 90, "left": 180, "up": 270}
    try:
        return Direction(named[first] if first in named and not rest else parser.number(value))
    except ValueError:
        raise ValueError("write right, down, left, up, a number of degrees, or radial.") from None


def steps(parser: Parser, value: Any) -> tuple[float, float]:
    lengths = [parser.fixed(word) for word in words_of(value)]
    if len(lengths) not in (1, 2) or min(lengths) < 0.1:
        raise ValueError("write how far apart the copies are, across and then down: 12mm 15mm.")
    return lengths[0], lengths[-1]


def shadows(parser: Parser, value: Any) -> tuple[Shadow, ...]:
    """One, or several with commas between them. The first lies on top."""
    if isinstance(value, list):
        entries = _rejoined([" ".join(words_of(entry)) for entry in value])
        entries = entries if entries and len(words_of(entries[0])) > 1 else [" ".join(entries)]
    else:
        entries = split_outside_brackets(show(value), ",")
    if len(entries) > _MOST_SHADOWS:
        raise ValueError(f"this is past the limit of {_MOST_SHADOWS} shadows on one item.")
    return () if entries == ["none"] else tuple(_shadow(parser, entry) for entry in entries)


def _shadow(parser: Parser, text: str) -> Shadow:
    words = words_of(text)
    lengths, color = _lengths_and_color(parser, [word for word in words if word != "inset"])
    if len(lengths) not in (2, 3) or color is None:
        raise ValueError(
            "write how far right, how far down, perhaps how soft, and the colour: 0.5mm 0.5mm 1mm black."
        )
    return Shadow(lengths[0], lengths[1], _blur(*lengths[2:]), color, inside="inset" in words)


def glow(parser: Parser, value: Any) -> Shadow | None:
    if value == "none":
        return None
    words = words_of(value)
    lengths, color = _lengths_and_color(parser, [word for word in words if word != "inset"])
    if len(lengths) != 1 or color is None:
        raise ValueError("write how far it reaches, and the colour: 1.5mm gold.")
    return Shadow(0, 0, _blur(lengths[0]), color, inside="inset" in words, strength=3.0)


def _lengths_and_color(parser: Parser, words: list[str]) -> tuple[list[float], Color | None]:
    count = next((index for index, word in enumerate(words) if not _LENGTH.match(word)), len(words))
    lengths = [parser.length(word).points for word in words[:count]]
    return lengths, parser.color(" ".join(words[count:])) if words[count:] else None


def _blur(points: float = 0.0) -> float:
    if not 0 <= points <= _WIDEST_BLUR:
        raise ValueError("its softness must be from 0 to 100mm.")
    return points
