"""How a picture suits its place: which way up it fits, and how much of it is cut off."""

from __future__ import annotations

from cardwright.core.units import MM, Size
from cardwright.press.graphics.art import Art

MOST_CROPPED = 0.12
"""The share of a picture that may be cut off without a word. A bridge card's on a poker card loses 10%."""
_MOST_TRIMMED = 0.45
_USUAL_BLEED = 3.2 * MM


def cropped_share(art: Art, size: Size) -> float:
    """Return how much of the picture is lost when it fills a face, not counting any bleed that it has."""
    ratio = art.width / art.height
    shapes = ((size.width + 2 * bleed) / (size.height + 2 * bleed) for bleed in (0, _USUAL_BLEED))
    return min(1 - min(ratio / shape, shape / ratio) for shape in shapes)


def fits_better_turned(art: Art, size: Size) -> bool:
    return cropped_share(art, size.turned()) + MOST_CROPPED < cropped_share(art, size)


def may_be_trimmed(art: Art, window: float) -> bool:
    """Return whether a picture may be trimmed to fill a window of about these proportions."""
    ratio = art.width / art.height
    # A square drawing is most likely an icon, and a picture with blank corners a figure with no background.
    is_figure = art.width == art.height if art.svg else art.blank_corners
    return not is_figure and 1 - min(ratio / window, window / ratio) < _MOST_TRIMMED
