"""Giving nodes what they show: measured words, pictures, icons and other cards' faces."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from cardwright.core.messages import quote, suggest
from cardwright.core.problems import CardwrightError, Place, fault
from cardwright.expressions import markup
from cardwright.press.graphics.art import Art, has_transparency, unusable
from cardwright.press.graphics.art_files import is_file_name
from cardwright.press.graphics.colors import parse_color
from cardwright.press.layout.blame import Blame
from cardwright.press.layout.fill_painting import PATTERNS
from cardwright.press.layout.keys import Keys
from cardwright.press.layout.nodes import FLOWS, Node
from cardwright.press.layout.paints import Fill
from cardwright.press.marks import Face

FindFace = Callable[[str, str, Place], Face]
"""From a card's id, a side, and where they were typed, to that face."""


class Furnisher:
    def __init__(self, blame: Blame, bases: tuple[Path, ...], figure: FindFace | None) -> None:
        """`bases` are the folders in which pictures are looked for first."""
        self.resources, self.card, self.bases, self.figure = blame.resources, blame.card, bases, figure
        self._place, self._report = blame.place, blame.report

    def furnished(self, nodes: list[Node], needed: bool = False) -> list[Node]:
        """The nodes with their words, art and figures found. One that fails is reported and left out."""
        kept = []
        for node in nodes:
            try:
                if node.children:
                    node.children = self.furnished(node.children)
                self._furnish(node)
                if node.children or needed or node.kind not in FLOWS:
                    kept.append(node)
            except CardwrightError as error:
                self._report(error)
                if node.kind == "picture":
                    kept.append(self._placeholder(node, error.problems[0].code == "bad-art"))
        return kept

    def _furnish(self, node: Node) -> None:
        keys, at = node.keys, node.at
        if keys.mask or keys.pattern or (keys.fill and keys.fill.picture):
            self._find_paint(node)
        if node.kind == "text":
            if not node.text.isascii():  # Icons and colours are marked with letters beyond it.
                node.text = self._drawable(node.text, at)
            for problem in self.resources.texts.measure(node, self.card, self._place):
                self._report(CardwrightError([problem]))
        elif node.kind == "picture":
            self._find_picture(node, self._place(keys.picture, at))
        elif node.kind == "icon":
            node.art = self._icon(keys.icon, at)
        elif node.kind == "card":
            if self.figure is None:
                raise fault(at, "layout", "a card cannot be shown here. Use a picture.")
            node.figure = self.figure(keys.card, keys.side, at)

    def _find_picture(self, node: Node, at: Place) -> None:
        name = node.keys.picture
        try:
            node.art = self.resources.art_files.find(name, self.bases, at)
        except CardwrightError as error:
            missing = error.problems[0].code == "missing-art" and not is_file_name(name) and "/" not in name
            if not (icon := missing and self.resources.names.icon_named(name.strip())):
                raise
            node.art, node.keys = self._icon(icon, at), replace(node.keys, fit="fit")

    def _find_paint(self, node: Node) -> None:
        """The pictures that a box is filled, patterned or masked with."""
        keys = node.keys
        if keys.fill and keys.fill.picture:
            node.fill_art = self._paint(node, "fill", keys.fill.picture)
        if keys.mask and keys.mask.picture:
            node.mask_art = self._paint(node, "mask", keys.mask.picture)
        if keys.pattern and keys.pattern not in (*PATTERNS, "none"):
            node.pattern_art = self._paint(node, "pattern", keys.pattern)

    def _paint(self, node: Node, key: str, name: str) -> Art | None:
        """One that fails is reported, and what is in the box is still drawn."""
        at = self._place(name, node.spec.place(key))
        try:
            art = self._picture_or_icon(name, at)
            if key == "mask":
                has_transparency(art)
        except ValueError as error:
            self._report(unusable(Path(name), str(error), at))
        except CardwrightError as error:
            self._report(error)
        else:
            return art
        return None

    def _picture_or_icon(self, name: str, at: Place) -> Art:
        files, icons = self.resources.art_files, self.resources.icons
        if is_file_name(name) or files.locate(name, self.bases, at):
            return files.find(name, self.bases, at)
        if icons.has(name):
            return icons.find(name, at)
        message = f"there is no pattern, picture or icon {quote(name)}. {suggest(name, PATTERNS)}"
        raise fault(at, "missing-art", message)

    def _icon(self, name: str, at: Place) -> Art:
        return self.resources.icons.find(name, self._icon_place(name, at))

    def _icon_place(self, name: str, at: Place) -> Place:
        return at if self.resources.icons.has(name) else self._place(f"{{{name}}}", self._place(name, at))

    def _drawable(self, text: str, at: Place) -> str:
        """Report each unknown icon and colour, and return the text without them, so that no word is lost."""
        for name in dict.fromkeys(markup.icons(text)):
            try:
                self.resources.texts.icon(name, self._icon_place(name, at))
            except CardwrightError as error:
                self._report(error)
                text = text.replace(markup.icon(name), f"{{{name}}}")
        try:
            for color in markup.colors(text):
                parse_color(color, self.resources.game.colors)
        except ValueError as error:
            self._report(fault(self._place("tint(", at), "bad-value", str(error)))
            return markup.without_colors(text)
        return text

    def _placeholder(self, picture: Node, is_there: bool) -> Node:
        """A labelled box where a picture is not drawn yet."""
        keys = Keys(size=8.0, min_size=2.0, align="center", valign="middle", grow=1)
        why, name = "Cannot be used" if is_there else "Missing", PureWindowsPath(picture.keys.picture).name
        label = Node("text", keys, [], picture.spec, picture.at, f"{why}: {name}"[:60])
        if self.resources.texts.measure(label, None, self._place):
            label.text = why if is_there else "Missing picture"
            self.resources.texts.measure(label, None, self._place)
        pale, grey = (0.95, 0.95, 0.95, 1), (0.5, 0.5, 0.5, 1)
        box = replace(picture.keys, fill=Fill((pale,)), stroke=grey, stroke_width=0.75, dash=(3, 3))
        return Node("stack", box, [label], picture.spec, picture.at)
