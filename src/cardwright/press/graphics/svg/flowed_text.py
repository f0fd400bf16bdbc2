"""Text that an SVG leaves to its reader to wrap. resvg skips it, so it is made into ordinary lines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement

from cardwright.core import limits
from cardwright.press.graphics.svg.elements import length, properties, tag
from cardwright.press.graphics.svg.lettering import SvgFonts
from cardwright.press.text.font import Font
from cardwright.press.text.shaper import shaper_for

_ADVICE = "In your drawing program, turn it into ordinary text or into paths"
_ANCHORS = {"center": ("middle", 0.5), "end": ("end", 1.0), "right": ("end", 1.0)}
_ASCENT = 0.8

_Word = tuple[str, dict[str, str]]
"""A word with the space before it, and the attributes of the span that it is in."""


def unflow(elements: Sequence[Element], fonts: SvgFonts) -> bool:
    """Rewrite each of Inkscape's `flowRoot`s, and say whether there was one.

    Raises ValueError for text that cannot be printed.
    """
    flows = [element for element in elements if tag(element) == "flowRoot" and _has_words(element)]
    for element in elements:
        # In a <switch>, what follows the HTML stands in for it.
        for child in element[-1:] if tag(element) == "switch" else element:
            if (
                tag(child) == "foreignObject"
                and _has_words(child)
                and "requiredExtensions" not in child.attrib
            ):
                raise ValueError(f"it has text written as HTML, which cannot be printed. {_ADVICE}")
    if sum(len(text) for flow in flows for text in flow.itertext()) > limits.CELL_CHARACTERS:
        raise ValueError(f"its flowed text is past the limit of {limits.CELL_CHARACTERS:,} characters")
    for flow in flows:
        try:
            _rewrite(flow, fonts)
        except ValueError:
            raise ValueError(
                f"it has text that flows in a shape, which cannot be printed. {_ADVICE}"
            ) from None
    return bool(flows)


def _has_words(element: Element) -> bool:
    return any(text.strip() for text in element.itertext())


def _rewrite(flow: Element, fonts: SvgFonts) -> None:
    (frame,) = (shape for child in flow if tag(child) == "flowRegion" for shape in child)
    if tag(frame) != "rect" or "transform" in frame.attrib:
        raise ValueError(tag(frame))
    left, top, width = (length(frame.get(key, "0")) for key in ("x", "y", "width"))
    prefix = flow.tag.removesuffix("flowRoot")
    paragraphs = [element for element in flow.iter() if tag(element) == "flowPara"]
    flow.tag, flow[:] = f"{prefix}g", []
    for paragraph in paragraphs:
        style = {**properties(flow), **properties(paragraph)}
        size = length(style.get("font-size", "12"))
        leading = _leading(style.get("line-height", "normal"), size)
        anchor, share = _ANCHORS.get(style.get("text-align", ""), ("start", 0.0))
        font = fonts.font(style.get("font-family", "body"), style.get("font-weight") in ("bold", "700"))
        holder = SubElement(flow, f"{prefix}g", paragraph.attrib)
        for line in _lines(list(_words(paragraph)), font, width / size):
            place = {"x": str(left + width * share), "y": str(top + (leading - size) / 2 + _ASCENT * size)}
            text = SubElement(
                holder, f"{prefix}text", {**place, "font-size": str(size), "text-anchor": anchor}
            )
            for index, (word, attributes) in enumerate(line):
                SubElement(text, f"{prefix}tspan", attributes).text = word if index else word.lstrip()
            top += leading


def _leading(text: str, size: float) -> float:
    if text == "normal":
        return 1.25 * size
    if text.endswith("%"):
        return length(text[:-1]) / 100 * size
    return length(text) if text[-1:].isalpha() else length(text) * size


def _words(paragraph: Element) -> Iterator[_Word]:
    spans: list[_Word] = [(paragraph.text or "", {})]
    for span in paragraph:
        spans += [("".join(span.itertext()), {"style": span.get("style", "")}), (span.tail or "", {})]
    spaced = False
    for text, attributes in spans:
        for index, word in enumerate(text.split()):
            yield " " * bool(index or spaced or text[0].isspace()) + word, attributes
        spaced = text[-1].isspace() if text else spaced


def _lines(words: list[_Word], font: Font, room: float) -> list[list[_Word]]:
    lines: list[list[_Word]] = [[]]
    used = 0.0
    for word, attributes in words:
        if lines[-1] and word.startswith(" ") and used + shaper_for(font).width(word) > room:
            lines.append([])
            used = -shaper_for(font).width(" ")
        lines[-1].append((word, attributes))
        used += shaper_for(font).width(word)
    return lines
