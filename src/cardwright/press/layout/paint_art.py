"""Finding the pictures that a box is filled, patterned or masked with."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from cardwright.core.problems import CardwrightError, Place, fault, quote, suggest
from cardwright.press.art_files import is_file_name
from cardwright.press.graphics.art import Art, has_transparency, unusable
from cardwright.press.graphics.icons import Icons
from cardwright.press.layout.fill_painting import PATTERNS
from cardwright.press.layout.nodes import Node


def find_paint_art(
    node: Node,
    icons: Icons,
    bases: tuple[Path, ...],
    place: Callable[[str, Place], Place],
    report: Callable[[CardwrightError], None],
) -> None:
    """Give the node those pictures. One that fails is reported, and what is in the box is still drawn.

    `place` says where a name was typed, if that was not at its key.
    """

    def found(key: str, name: str) -> Art | None:
        at = place(name, node.spec.place(key))
        try:
            art = _find(name, icons, bases, at)
            if key == "mask":
                has_transparency(art)
        except ValueError as error:
            report(unusable(Path(name), str(error), at))
        except CardwrightError as error:
            report(error)
        else:
            return art
        return None

    keys = node.keys
    if keys.fill and keys.fill.picture:
        node.fill_art = found("fill", keys.fill.picture)
    if keys.mask and keys.mask.picture:
        node.mask_art = found("mask", keys.mask.picture)
    if keys.pattern and keys.pattern not in (*PATTERNS, "none"):
        node.pattern_art = found("pattern", keys.pattern)


def _find(name: str, icons: Icons, bases: tuple[Path, ...], at: Place) -> Art:
    if is_file_name(name) or icons.art_files.locate(name, bases, at):
        return icons.art_files.find(name, bases, at)
    if icons.has(name):
        return icons.find(name, at)
    message = f"there is no pattern, picture or icon {quote(name)}. {suggest(name, PATTERNS)}"
    raise fault(at, "missing-art", message)
