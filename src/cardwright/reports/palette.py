"""A game's colours, moved as little as it takes for a page's text to be read on them."""

from __future__ import annotations

from collections.abc import Mapping

from cardwright.press.graphics.colors import BLACK, WHITE, mix, parse_color, to_hex
from cardwright.press.marks import Color

_PLAIN = {"primary": "#27496d", "accent": "#e8a33d", "ink": "#1f2329", "paper": "#fbf8f1"}
_QUIET = "#5c6068"
"""The palest text in the templates."""
_READABLE = 4.6
"""A little over the contrast that WCAG asks of text, since colours are then rounded."""
_STEPS = 50


def palette(colors: Mapping[str, str]) -> str:
    """The colours as CSS variables. A page is always dark text on light paper."""
    own = {name: _solid(name, colors) for name in _PLAIN}
    paper, ink = own["paper"], own["ink"]
    if contrast(paper, parse_color(_QUIET)) < _READABLE:
        paper = parse_color(_PLAIN["paper"])
    if contrast(ink, paper) < _READABLE:
        ink = parse_color(_PLAIN["ink"])
    primary = _moved(own["primary"], BLACK, against=paper)
    accent = _moved(own["accent"], WHITE, against=ink)
    chosen = {"primary": primary, "accent": accent, "ink": ink, "paper": paper}
    return ";".join(f"--{name}:{to_hex((*color[:3], 1))}" for name, color in chosen.items())


def contrast(first: Color, second: Color) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: Color) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in color[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _solid(name: str, colors: Mapping[str, str]) -> Color:
    """One of the game's colours as it looks on white."""
    try:
        red, green, blue, alpha = parse_color(colors.get(name, _PLAIN[name]), colors)
    except ValueError:
        return parse_color(_PLAIN[name])  # `validate` reports it.
    return mix(WHITE, (red, green, blue, 1), alpha)


def _moved(color: Color, towards: Color, against: Color) -> Color:
    shades = (mix(color, towards, step / _STEPS) for step in range(_STEPS))
    return next((shade for shade in shades if contrast(shade, against) >= _READABLE), towards)
