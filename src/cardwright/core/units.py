"""Lengths and card sizes. Inside the program every length is in points."""

from __future__ import annotations

import re
from dataclasses import dataclass

from cardwright.core.messages import quote, suggest
from cardwright.core.problems import wrong_call

INCH = 72.0
MM = INCH / 25.4
PIXEL = INCH / 300
"""Card tools and print shops count 300 pixels to the inch."""
UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, '"': INCH, "pt": 1.0, "px": PIXEL}
SAFE_MARGIN = INCH / 8
"""Text stays this far inside the cut."""

CARD_SIZES = {
    "poker": "2.5x3.5in",
    "standard": "63x88mm",
    "bridge": "2.25x3.5in",
    "tarot": "2.75x4.75in",
    "mini": "1.75x2.5in",
    "mini-us": "41x63mm",
    "mini-euro": "44x68mm",
    "square": "3.5x3.5in",
}
PAPER_SIZES = {
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "sra3": "320x450mm",
    "letter": "8.5x11in",
    "legal": "8.5x14in",
    "tabloid": "11x17in",
}

_AMOUNT = r"(\d+(?:\.\d*)?|\.\d+)(?:/([1-9]\d*))?\s*(mm|cm|in|pt|px|\")?"


@dataclass(frozen=True)
class Size:
    width: float
    height: float

    @property
    def landscape(self) -> bool:
        return self.width > self.height

    def turned(self) -> Size:
        return Size(self.height, self.width)

    def upright(self) -> Size:
        return self.turned() if self.landscape else self

    def matches(self, other: Size) -> bool:
        """Equal to within 0.15 mm, as 2.48 × 3.46 in is to 63 × 88 mm."""
        return max(abs(self.width - other.width), abs(self.height - other.height)) < 0.15 * MM

    def __str__(self) -> str:
        return f"{round(self.width / MM, 1):g} × {round(self.height / MM, 1):g} mm"


def parse_length(text: str) -> float:
    """`3mm`, `1/8in` or `-1.5 mm`, in points. Raises ValueError with a message for the user."""
    match = re.fullmatch(rf"([+-]?){_AMOUNT}", text.strip().lower())
    if not match or not (match[4] or float(match[2]) == 0):
        raise ValueError(
            f"{quote(text)} is not a length. Write a number and its unit, such as 3mm or 0.125in."
        )
    return float(match[1] + match[2]) / int(match[3] or 1) * UNITS[match[4] or "pt"]


def parse_size(text: str, named: dict[str, str] = CARD_SIZES) -> Size:
    """A name in `named`, `63x88mm` or `25mm` (a square), then perhaps `landscape`. Raises ValueError."""
    words, turned = re.subn(r"[\s,-]*\blandscape\b[\s-]*", "", text.strip().lower())
    match = re.fullmatch(rf"{_AMOUNT}(?:\s*[x×*]\s*{_AMOUNT})?", named.get(words, words))
    if not match or not (unit := match[6] or match[3]):
        raise ValueError(
            f"{quote(text)} is not a size. {suggest(words, named)} Or give its units, as in 63x88mm."
        )
    width = float(match[1]) / int(match[2] or 1) * UNITS[match[3] or unit]
    height = float(match[4]) / int(match[5] or 1) * UNITS[unit] if match[4] else width
    if min(width, height) < 5 * MM or max(width, height) > 2000 * MM:
        raise ValueError(f"{quote(text)} is not a usable size. Each side must be from 5 mm to 2 m.")
    return Size(max(width, height), min(width, height)) if turned else Size(width, height)


def size_name(size: Size, named: dict[str, str] = CARD_SIZES) -> str:
    """`poker`, `a4-landscape` or `40x60mm`: fit for a file's name, and read by `parse_size`."""
    for name, text in named.items():
        if parse_size(text).matches(size.upright()):
            return f"{name}-landscape" if size.landscape else name
    return f"{round(size.width / MM, 1):g}x{round(size.height / MM, 1):g}mm"


def option_length(option: str, text: str, most: float, least: float = 0.0) -> float:
    """An option's value in points."""
    try:
        value = parse_length(text)
    except ValueError as error:
        raise wrong_call(f"{option}: {error}") from None
    if not least - 1e-6 <= value <= most + 1e-6:
        raise wrong_call(f"{option} must be from {least / MM:g}mm to {most / MM:g}mm.")
    return value
