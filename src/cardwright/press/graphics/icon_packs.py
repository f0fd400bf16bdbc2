"""Packs of icons in Iconify's JSON format."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any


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


def icon_source(pack: Mapping[str, Any], name: str) -> str:
    """One icon as an SVG file. Raises ValueError with a message for the user."""
    try:
        return _pack_icon(pack, name)
    except (LookupError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError(f"it is not a valid icon pack ({error})") from None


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
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="{-width / 2} {-height / 2} {width} {height}">{body}</svg>'
    )
