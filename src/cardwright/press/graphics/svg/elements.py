"""An SVG file as a tree of elements, and the small questions that are asked of one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from cardwright.core import limits
from cardwright.press.graphics.paths import NUMBER
from cardwright.press.marks import Box

NAMESPACE = "http://www.w3.org/2000/svg"
UNDRAWN = frozenset(
    {"defs", "symbol", "clipPath", "mask", "marker", "pattern", "filter", "linearGradient", "radialGradient"}
    | {"title", "desc", "metadata", "style", "script"}
)
"""Elements that draw nothing where they stand."""

_MOST_ELEMENTS = 300_000
_DEEPEST = 200
_UNITS = {"": 1.0, "px": 1.0, "pt": 96 / 72, "pc": 16.0, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}
_LENGTH = re.compile(rf"\s*((?>{NUMBER.pattern}))([a-z]*)\s*", re.ASCII)
_REFERENCE = re.compile(r"""url\(\s*['"]?#([^)'"\s]+)""")


class _PrologueEnded(Exception):
    pass


def parse(data: bytes) -> Element:
    """The <svg> element. Raises ValueError with a message for the user."""
    if data.count(b"<") > 2 * _MOST_ELEMENTS:
        raise ValueError(f"it is past the limit of {_MOST_ELEMENTS:,} elements")
    try:
        _check_entities(data)
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, expat.ExpatError, LookupError) as error:
        raise ValueError(f"it is not valid SVG ({error})") from None
    if tag(root) != "svg":
        raise ValueError("it is not an SVG drawing")
    level = [root]
    for _ in range(_DEEPEST):
        if not (level := [child for element in level for child in element]):
            return root
    raise ValueError(f"it is past the limit of {_DEEPEST} levels of nesting")


def _check_entities(data: bytes) -> None:
    """Illustrator names its styles with entities, but they can also make a small file enormous."""
    uses = data.count(b"&")

    def entity(name: str, is_parameter: bool, value: str | None, *rest: object) -> None:
        text = value or ""
        nested = re.search(r"&(?!#|amp;|lt;|gt;|quot;|apos;)", text)
        if nested or len(text) * uses > limits.CHARACTERS or text.count("<") * uses > _MOST_ELEMENTS:
            raise ValueError(f"its entities may expand past the limit of {limits.CHARACTERS:,} characters")

    def stop(*element: object) -> None:
        raise _PrologueEnded

    if uses:
        parser = expat.ParserCreate()
        parser.EntityDeclHandler, parser.StartElementHandler = entity, stop
        with suppress(_PrologueEnded):
            parser.Parse(data, True)


def tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def is_foreign(element: Element) -> bool:
    """Whether it is an editor's own note, which nothing draws."""
    return element.tag.startswith("{") and not element.tag.startswith(f"{{{NAMESPACE}}}")


def link_keys(element: Element) -> list[str]:
    """Its `href` attributes. The plain one is first, since it wins over `xlink:href`."""
    return sorted(key for key in element.attrib if key.rpartition("}")[2] == "href")


def link(element: Element) -> str:
    return next((element.attrib[key].strip() for key in link_keys(element)), "")


def declared(element: Element) -> dict[str, str]:
    """What its `style` attribute says."""
    rules = (rule.partition(":") for rule in element.get("style", "").split(";"))
    return {key.strip(): value.strip() for key, _, value in rules if key.strip()}


def properties(element: Element) -> dict[str, str]:
    """Its attributes, with its `style` over them."""
    return {**element.attrib, **declared(element)} if "style" in element.attrib else element.attrib


def length(text: str) -> float:
    """In the drawing's own units. Raises ValueError for one that depends on its surroundings, such as 50%."""
    match = _LENGTH.fullmatch(text)
    if not match or match[2] not in _UNITS or not abs(float(match[1])) < 1e9:
        raise ValueError(text)
    return float(match[1]) * _UNITS[match[2]]


def stated_size(element: Element) -> tuple[float, float] | None:
    with suppress(ValueError):
        width, height = length(element.get("width", "")), length(element.get("height", ""))
        if min(width, height) > 1e-6:
            return width, height
    return None


def view_box(element: Element) -> Box | None:
    values = [float(value) for value in NUMBER.findall(element.get("viewBox", ""))]
    if len(values) == 4 and min(values[2:]) > 1e-6 and max(map(abs, values)) < 1e9:
        return values[0], values[1], values[2], values[3]
    return (0, 0, *size) if (size := stated_size(element)) else None


def by_id(root: Element) -> dict[str, Element]:
    """Where two elements have one id, the first has it."""
    return {element.attrib["id"]: element for element in [*root.iter()][::-1] if "id" in element.attrib}


def style_sheets(root: Element) -> list[Element]:
    return [element for element in root.iter() if tag(element) == "style" and (element.text or "").strip()]


def references(element: Element) -> Iterator[str]:
    """The ids that it names."""
    for key, value in element.attrib.items():
        if key.endswith("href"):
            yield from [value.strip()[1:]] if value.lstrip().startswith("#") else []
        elif "url(" in value:
            yield from _REFERENCE.findall(value)
    if tag(element) == "style":
        yield from _REFERENCE.findall(element.text or "")


def in_use(root: Element, ids: Mapping[str, Element]) -> list[Element]:
    """The elements that can leave a mark: not hidden layers, nor definitions that nothing uses."""
    sheets = style_sheets(root)
    may_unhide = any("display" in (sheet.text or "") for sheet in sheets)
    found: dict[Element, None] = {}
    waiting = [*sheets, root]
    while waiting:
        element = waiting.pop()
        if element in found or is_foreign(element):
            continue
        if may_unhide or properties(element).get("display") != "none" or tag(element) in UNDRAWN:
            found[element] = None
            waiting += [child for child in reversed(element) if tag(child) not in UNDRAWN]
            waiting += [ids[name] for name in references(element) if name in ids]
    return list(found)
