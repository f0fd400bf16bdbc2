"""The parts that messages are made of: a user's value in quotes, a count, and what was probably meant."""

from __future__ import annotations

import difflib
from collections.abc import Iterable


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that `word` is most likely a slip for."""
    folded = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word.casefold()[:100], folded, n=1, cutoff=likeness)
    return folded[close[0]] if close else None


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    names = list(known)
    if close := nearest(word, names):
        return f'Did you mean "{close}"?'
    if not names:
        return "There are none to choose from."
    return f"Use one of: {', '.join(names[:20])}{', …' if len(names) > 20 else '.'}"


class Hints:
    """`suggest` for many words among many: past a budget of comparisons it stops looking."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = list(dict.fromkeys(known))
        self._given: dict[str, str] = {}

    def suggest(self, word: str) -> str:
        if word not in self._given:
            if len(self._given) * len(self._known) > 50_000:
                return "Check its spelling."
            self._given[word] = suggest(word, self._known)
        return self._given[word]

    def is_near(self, word: str, likeness: float = 0.6) -> bool:
        """Return whether `word` is likely a slip for a known word."""
        return self.suggest(word).startswith("Did you mean") and bool(nearest(word, self._known, likeness))


def quote(value: object) -> str:
    """A user's value for a message: in quotes, on one line, and not too long."""
    text = " ".join(str(value).split())
    return f'"{text[:60]}…"' if len(text) > 60 else f'"{text}"'


def listed(words: Iterable[object], most: int = 30) -> str:
    """Users' words for a message, each in quotes."""
    quoted = [quote(word) for word in words]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most:,} more" if len(quoted) > most else "")


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
