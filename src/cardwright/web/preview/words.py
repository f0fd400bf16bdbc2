"""The words that a face prints, for the page's search."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from cardwright.press.marks import Run

_HYPHENS = ("-", "\u2010", "\xad")


def printed_words(runs: Iterable[Run]) -> str:
    """The text of these runs. A word that is broken at the end of a line is there whole as well."""
    lines: list[str] = []
    last = None
    for run in runs:
        if last and run.y == last.y and abs(run.x - last.x - last.width) < run.size / 10:
            lines[-1] += run.text
        else:
            lines.append(run.text)
        last = run
    words = " ".join(lines).split()
    broken = [first + rest for first, rest in pairwise(words) if first.endswith(_HYPHENS)]
    whole = [word.replace(hyphen, "") for word in broken for hyphen in _HYPHENS if hyphen in word]
    return " ".join(dict.fromkeys([*words, *broken, *whole]))
