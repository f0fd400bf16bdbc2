"""One SVG drawing from a file: the whole of it, a part by its id, or an icon in a pack."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cardwright.core.problems import quote, suggest
from cardwright.press.graphics import svg

_NAMESPACE = "http://www.w3.org/2000/svg"


@lru_cache(maxsize=4096)
def is_drawing(file: Path) -> bool:
    return file.suffix.lower() in (".svg", ".json")


@lru_cache(maxsize=4)
def read_pack(file: Path, stamp: str) -> Mapping[str, Any]:
    """An Iconify pack. Font Awesome's own metadata is put in the same form. Raises ValueError."""
    data = json.loads(file.read_bytes())
    if not isinstance(data, dict):
        raise ValueError("it is not an Iconify pack")
    if isinstance(data.get("icons"), dict) and "prefix" in data:
        return data
    icons = {}
    for name, icon in data.items():
        styles = icon.get("svg", {}) if isinstance(icon, dict) else {}
        for style, drawing in styles.items():
            body = f'<path fill="currentColor" d="{drawing["path"]}"/>'
            icons[f"{name}-outline" if style == "regular" else name] = {
                "body": body,
                "width": drawing["width"],
            }
    if not icons:
        raise ValueError("it is not an Iconify pack")
    author, licence = {"name": "Fonticons, Inc."}, {"title": "CC BY 4.0"}
    info = {"name": "Font Awesome Free", "author": author, "license": licence}
    return {"prefix": "fa", "height": 512, "icons": icons, "info": info}


@lru_cache(maxsize=256)
def read_drawing(file: Path, stamp: str, part: str) -> Element:
    """An <svg> element that has a viewBox. Raises ValueError with a message for the user."""
    try:
        if file.suffix.lower() == ".json":
            return ElementTree.fromstring(_pack_icon(read_pack(file, stamp), part))
        root = ElementTree.fromstring(file.read_bytes())
    except (ElementTree.ParseError, KeyError, TypeError, LookupError, RecursionError) as error:
        raise ValueError(f"it is not valid SVG ({error})") from None
    if svg.tag(root) != "svg":
        raise ValueError("it is not an SVG drawing")
    if part:
        root = _part(root, part)
    if (box := svg.view_box(root)) is None:
        raise ValueError("it has no viewBox, so its size is unknown")
    root.set("viewBox", " ".join(map(str, box)))
    return root


def _pack_icon(pack: Mapping[str, Any], name: str) -> str:
    icon: dict[str, Any] = {}
    turns, across, down = 0, 1, 1
    for _ in range(10):
        step = pack["icons"].get(name) or pack["aliases"][name]
        turns += int(step.get("rotate", 0))
        across, down = across * (-1 if step.get("hFlip") else 1), down * (-1 if step.get("vFlip") else 1)
        icon, name = {**step, **icon}, step.get("parent")
        if "body" in icon:
            break
    defaults = {"left": 0, "top": 0, "width": 16, "height": 16}
    left, top, width, height = (float(icon.get(key, pack.get(key, value))) for key, value in defaults.items())
    centred = (
        f"rotate({90 * turns}) scale({across} {down}) translate({-left - width / 2} {-top - height / 2})"
    )
    width, height = (height, width) if turns % 2 else (width, height)
    body = f'<g transform="{centred}">{icon["body"]}</g>'
    return (
        f'<svg xmlns="{_NAMESPACE}" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="{-width / 2} {-height / 2} {width} {height}">{body}</svg>'
    )


def _part(root: Element, name: str) -> Element:
    by_id = {element.attrib["id"]: element for element in root.iter() if "id" in element.attrib}
    if name not in by_id:
        raise ValueError(f"nothing in it has the id {quote(name)}. {suggest(name, by_id).rstrip('.')}")
    target = by_id[name]
    prefix = root.tag.removesuffix("svg")
    alone = Element(root.tag, root.attrib)
    ElementTree.SubElement(alone, f"{prefix}defs").extend(root)
    parents = {child: parent for parent in root.iter() for child in parent}
    lineage = [target]
    while lineage[0] in parents and parents[lineage[0]] is not root:
        lineage.insert(0, parents[lineage[0]])
    holder = alone
    for ancestor in lineage[:-1]:
        kept = {key: value for key, value in ancestor.attrib.items() if key not in ("id", "display")}
        holder = ElementTree.SubElement(holder, f"{prefix}g", kept)
    if svg.tag(target) in ("symbol", "svg"):
        ElementTree.SubElement(holder, f"{prefix}g", {k: v for k, v in target.items() if k != "id"}).extend(
            target
        )
    else:
        holder.append(target)
    if "viewBox" in target.attrib:
        alone.set("viewBox", target.attrib["viewBox"])
    elif box := svg.view_box(root):
        from cardwright.press.graphics.pixels import inked_box

        alone.set("viewBox", " ".join(map(str, inked_box(alone, box))))
    return alone
