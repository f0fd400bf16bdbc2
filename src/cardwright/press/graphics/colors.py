"""Colours as designers write them."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

from PIL import ImageColor

from cardwright.core.messages import quote, suggest
from cardwright.press.marks import Color

BLACK: Color = (0, 0, 0, 1)
WHITE: Color = (1, 1, 1, 1)
CLEAR: Color = (1, 1, 1, 0)

_LONGEST = 100
_CSS_OPACITY = re.compile(r"rgba\(.*,\s*0*1\s*\)")

# Each carries white text, and no two are close.
_PALETTE = (
    *("#27598c", "#a83232", "#2e7046", "#6a4a9c", "#a85a14", "#17707a"),
    *("#9c3468", "#66661f", "#46505c", "#74492e", "#3a3f96", "#4a7a1f"),
)


def parse_color(text: str, named: Mapping[str, str] | None = None) -> Color:
    """One of `named`, or any CSS colour. Raises ValueError with a message for the user."""
    if (color := _css((named or {}).get(text, text).strip().lower())) is None:
        known = [*(named or {}), *ImageColor.colormap]
        raise ValueError(f'{quote(text)} is not a colour such as "#c9372c". {suggest(text, known)}')
    return color


@lru_cache(maxsize=1024)
def _css(text: str) -> Color | None:
    if text in ("none", "transparent"):
        return CLEAR
    if len(text) > _LONGEST:
        return None
    # Pillow knows the usual forms, and is loaded already. Its rgba() counts opacity up to 255, which CSS
    # would make opaque, so layouts that rely on that are still read its way.
    if not _CSS_OPACITY.fullmatch(text):
        with suppress(ValueError):
            red, green, blue, *alpha = (min(part, 255) / 255 for part in ImageColor.getrgb(text))
            return red, green, blue, alpha[0] if alpha else 1.0
    if "(" not in text:
        return None
    from cardwright.press.graphics.color_spaces import css_function

    return css_function(text)


@lru_cache(maxsize=1024)
def to_hex(color: Color) -> str:
    return "#" + "".join(f"{round(part * 255):02x}" for part in color[: 3 if color[3] == 1 else 4])


def lightness(color: Color) -> float:
    return 0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2]


@lru_cache(maxsize=1024)
def mix(first: Color, second: Color, share: float) -> Color:
    share = max(0.0, min(1.0, share))
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue, alpha


def assign_colors(values: Iterable[str]) -> dict[str, str]:
    """A colour for each value. Each starts from its own hash, so a new value seldom moves another's."""
    given: dict[str, str] = {}
    for value in sorted(set(values)):
        first = zlib.crc32(value.encode()) % len(_PALETTE)
        order = _PALETTE[first:] + _PALETTE[:first]
        taken = set(given.values()) if len(given) < len(_PALETTE) else set()
        given[value] = next(color for color in order if color not in taken)
    return given
