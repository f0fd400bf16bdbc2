"""CSS's colour functions, such as `oklch()`, as sRGB. The figures are those of CSS Color 4."""

from __future__ import annotations

import math

from tinycss2.color4 import parse_color

from cardwright.press.marks import Color

_PARSED_AS = {
    "hsl": "srgb",
    "hwb": "srgb",
    "lab": "xyz-d50",
    "lch": "xyz-d50",
    "oklab": "xyz-d65",
    "oklch": "xyz-d65",
    "xyz": "xyz-d65",
}
"""The space to which tinycss2 can convert each of these."""
_TO_LINEAR_SRGB = {
    "xyz-d65": ((3.24097, -1.53738, -0.49861), (-0.96924, 1.87597, 0.04156), (0.05563, -0.20398, 1.05697)),
    "xyz-d50": ((3.13414, -1.61739, -0.49066), (-0.9788, 1.91625, 0.03344), (0.07196, -0.22898, 1.40539)),
    "srgb-linear": ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)),
    "display-p3": ((1.22494, -0.22494, 0.0), (-0.04206, 1.04206, 0.0), (-0.01964, -0.07864, 1.09827)),
    "a98-rgb": ((1.39836, -0.39836, 0.0), (0.0, 1.0, 0.0), (0.0, -0.04293, 1.04293)),
    "prophoto-rgb": (
        (2.03437, -0.72763, -0.30673),
        (-0.22883, 1.23175, -0.00293),
        (-0.00856, -0.15327, 1.16183),
    ),
    "rec2020": ((1.66049, -0.58764, -0.07285), (-0.12455, 1.1329, -0.00835), (-0.01815, -0.10058, 1.11873)),
}
_GAMMAS = {"a98-rgb": 563 / 256, "prophoto-rgb": 1.8, "rec2020": 2.4}


def css_function(text: str) -> Color | None:
    """The colour, clipped to what sRGB can show, or None if `text` is no colour."""
    try:
        if (parsed := parse_color(text)) is None or isinstance(parsed, str):
            return None
        color = parsed.to(_PARSED_AS.get(parsed.space, parsed.space))
        parts = color.coordinates if color.space == "srgb" else _in_srgb(color.space, color.coordinates)
    except (ValueError, ArithmeticError):
        return None
    if not math.isfinite(sum(parts)):
        return None
    red, green, blue = (round(min(max(part, 0.0), 1.0), 6) for part in parts)
    return red, green, blue, color.alpha


def _in_srgb(space: str, parts: tuple[float, ...]) -> list[float]:
    light = [math.copysign(_light(space, abs(part)), part) for part in parts]
    mixed = (sum(a * b for a, b in zip(row, light, strict=True)) for row in _TO_LINEAR_SRGB[space])
    return [12.92 * part if part <= 0.0031308 else 1.055 * part ** (1 / 2.4) - 0.055 for part in mixed]


def _light(space: str, part: float) -> float:
    if space == "display-p3":
        return part / 12.92 if part <= 0.04045 else math.pow((part + 0.055) / 1.055, 2.4)
    if space == "prophoto-rgb" and part < 1 / 32:
        return part / 16
    return math.pow(part, _GAMMAS.get(space, 1))
