"""Matching a step that is written as a sentence, such as `move 2 from deck to hand, face down`."""

from __future__ import annotations

import re
from functools import lru_cache

from cardwright.engine.data.code import Slip

_LONGEST, _MOST_HOLES = 400, 4
_HOLE = re.compile(r"\{([^{}]*)\}")


def masked(text: str, brackets: bool = True) -> str:
    """The text with all that stands in quotes or brackets blanked, so that no word there divides it."""
    if len(text) > _LONGEST:
        raise Slip(
            f"a step is longer than the limit of {_LONGEST} characters. Name a part of it under `values`."
        )
    mask, depth = (
        list(re.sub(r""""[^"]*"|(?<!\w)'[^']*'|`[^`]*`|“[^”]*”""", lambda m: "_" * len(m[0]), text)),
        0,
    )
    for index, letter in enumerate(mask) if brackets else ():
        depth += letter in "([{"
        mask[index] = "_" if depth > 0 else letter
        depth -= letter in ")]}"
    return "".join(mask)


def split(text: str, separator: str) -> list[str]:
    edges = [0, *(edge for found in re.finditer(separator, masked(text)) for edge in found.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]


def holes(pattern: str) -> list[str]:
    return _HOLE.findall(pattern)


@lru_cache(maxsize=512)
def _regex(pattern: str) -> re.Pattern[str]:
    if len(holes(pattern)) > _MOST_HOLES:
        raise Slip(f"a step can have at most {_MOST_HOLES} names in braces.")
    return re.compile("(.+?)".join(re.escape(part) for part in _HOLE.split(pattern)[::2]), re.IGNORECASE)


def match(pattern: str, text: str) -> list[str] | None:
    """What stands in each of the pattern's {holes}, if the text has its form."""
    found = _regex(pattern).fullmatch(masked(text))
    return [text[slice(*found.span(n + 1))].strip() for n in range(len(found.groups()))] if found else None
