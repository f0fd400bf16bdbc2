"""One part of an SVG file, as a drawing of its own."""

from __future__ import annotations

import copy
from xml.etree.ElementTree import Element, SubElement

from cardwright.core.messages import quote, suggest
from cardwright.press.graphics.svg.elements import by_id, declared, references, style_sheets, tag

_LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"
_VIEWPORT = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio", "overflow")


class Parts:
    """A file that is read once, however many of its parts are used."""

    def __init__(self, root: Element) -> None:
        self.root, self.ids, self.sheets = root, by_id(root), style_sheets(root)
        self.parents = {child: parent for parent in root.iter() for child in parent}
        labelled = {element.attrib[_LABEL]: element for element in root.iter() if _LABEL in element.attrib}
        self.named = {**labelled, **self.ids}

    def alone(self, name: str) -> tuple[Element, bool]:
        """A new <svg> that shows only the part, and whether the part has a `viewBox` of its own.

        `name` is an id, or a layer's name in Inkscape. Raises ValueError with a message for the user.
        """
        if name not in self.named:
            raise ValueError(f"nothing in it has the id {quote(name)}. {suggest(name, self.named)}")
        target = self.named[name]
        if target is self.root:
            return copy.deepcopy(target), True
        framed = tag(target) in ("symbol", "svg") and "viewBox" in target.attrib
        prefix = self.root.tag.removesuffix("svg")
        root = holder = Element(self.root.tag, _shown(self.root))
        SubElement(root, f"{prefix}defs").extend(map(copy.deepcopy, self._needed_by(target)))
        for ancestor in self._ancestors(target)[1:]:
            kind = ancestor.tag if tag(ancestor) in ("svg", "text") and not framed else f"{prefix}g"
            holder = SubElement(holder, kind, _shown(ancestor))
        holder.append(part := copy.deepcopy(target))
        part.attrib, part.tail = _shown(part), None
        if framed or tag(target) == "symbol":
            part.tag, part.attrib = f"{prefix}g", _without(part.attrib, _VIEWPORT)
        if framed:
            root.attrib = {**_without(root.attrib, _VIEWPORT), "viewBox": target.attrib["viewBox"]}
        return root, framed

    def _ancestors(self, element: Element) -> list[Element]:
        """From the root down."""
        line: list[Element] = []
        while element in self.parents:
            line.insert(0, element := self.parents[element])
        return line

    def _needed_by(self, target: Element) -> list[Element]:
        """The style sheets, and all that the part refers to outside itself."""
        needed = dict.fromkeys(self.sheets)
        waiting = [*self.sheets, *self._ancestors(target), *target.iter()]
        seen = set(waiting)
        while waiting:
            for name in references(waiting.pop()):
                if (other := self.ids.get(name)) is not None and other not in seen:
                    needed[other] = None
                    inside = [element for element in other.iter() if element not in seen]
                    seen.update(inside)
                    waiting += inside
        return list(needed)


def _without(attributes: dict[str, str], keys: tuple[str, ...]) -> dict[str, str]:
    return {key: value for key, value in attributes.items() if key not in keys}


def _shown(element: Element) -> dict[str, str]:
    """Its attributes, but for those that hide it, as editors hide the layers that are not being worked on."""
    attributes = _without(element.attrib, ("display", "style"))
    if style := _without(declared(element), ("display", "background-color")):
        attributes["style"] = ";".join(f"{key}:{value}" for key, value in style.items())
    return attributes
