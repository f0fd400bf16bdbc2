"""What lies around an SVG. It is apart from the reader, which a deck with no SVG need not load."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from cardwright.core.files import Folder
from cardwright.core.problems import Problem

if TYPE_CHECKING:
    from cardwright.press.text.fonts import Fonts


class Surroundings(NamedTuple):
    """What a drawing may reach, and who is told of a font that it lacks."""

    folder: Folder
    fonts: Fonts
    warn: Callable[[Problem], None]
