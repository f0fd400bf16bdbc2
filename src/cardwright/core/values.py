"""How typed text reads as a number or a flag, and how values are shown again."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import filterfalse
from typing import Any

from cardwright.core import limits

_NUMBER = re.compile(r"[+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})", re.ASCII)
_WORD = re.compile(r"[^\W_]+")
_FLAGS = {"true": True, "yes": True, "y": True, "false": False, "no": False, "n": False}
_TICKS = {
    **_FLAGS,
    **dict.fromkeys(("x", "1", "✓", "✔", "☑", "wahr", "vrai", "verdadero"), True),
    **dict.fromkeys(("-", "0", "☐", "falsch", "faux", "falso"), False),
}


def as_number(value: Any) -> int | float | None:
    """The number that `value` is or spells. A whole one is an int."""
    if isinstance(value, str):
        return _spelt_number(value)
    return value if isinstance(value, (int, float)) else None


@lru_cache(maxsize=4096)
def _spelt_number(typed: str) -> int | float | None:
    if not _NUMBER.fullmatch(text := typed.strip().replace("−", "-")):
        return None
    if "." not in text:
        return int(text)
    return int(number) if (number := float(text)).is_integer() else number


def as_flag(text: str) -> bool | None:
    return _FLAGS.get(text.strip().casefold())


def as_tick(text: str) -> bool | None:
    """As `as_flag`, for a cell, which may be ticked in more ways."""
    return _TICKS.get(text.strip().casefold())


def caseless(text: str) -> str:
    """A name without its letter case and spare spaces. `words.fold` forgives more, as a log needs."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def show(value: Any) -> str:
    """A value as it is printed."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return f"{value:z.6f}".rstrip("0").rstrip(".")
    if isinstance(value, Mapping):
        if "name" in value:
            return show(value["name"])
        return ", ".join(f"{key} {show(item)}" for key, item in value.items())
    return ", ".join(map(show, value)) if isinstance(value, list | tuple) else str(value)


def slug(text: str) -> str:
    """`Wing It!` as `wing-it`: lower case, no accents, and hyphens between words."""
    if not text.isascii():
        text = "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text)))
    return "-".join(_WORD.findall(text.casefold().replace("'", "").replace("’", "")))


@lru_cache(maxsize=2 * limits.COLUMNS)
def identifier(text: str) -> str:
    """The name by which an expression reaches a header or key: `VP Rate` as `vp_rate`."""
    return "_".join(_WORD.findall(unicodedata.normalize("NFKC", text).lower()))
