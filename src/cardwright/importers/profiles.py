"""What a column's values say of it: whether they are numbers, words, sentences or the names of files."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, TypeVar

from cardwright.core.values import show

_Item = TypeVar("_Item")
_PICTURE = r"\.(?:png|jpe?g|svg|gif|webp|bmp|tiff?|avif)"
_KINDS = (
    r"(?is)"
    r"(?P<number>[-+−$€£x×]?\s?\d[\d.,/]*\s?[%x×+€]?)"
    r"|(?P<dash>[-–—?/]+|n/a|#[a-z/0]+[!?]?$(?<=[!?])|#n/a)"
    r"|(?P<flag>true|false|yes|no|[xyn✓✔])"
    r"|(?P<link>(?:https?://|www\.|data:)\S.*)"
    rf"|(?P<picture>.*{_PICTURE})"
    r"|(?P<colour>#(?:[\da-f]{3}|[\da-f]{6}|[\da-f]{8})|rgba?\(.*\)|\((?:[rgba]=[\d.]+,? ?){3,4}\))"
    r'|(?P<code>\{\s*(?:"\w+"\s*:|[\w-]+: ).*'
    r'|\[\s*[\[{]\s*".*'
    r"|[\w-]{0,20}[\da-f]{8}-[\da-f-]{27}|\S+\.(?:ya?ml|json|html?|css|psd|xcf|ttf|mp3))"
)
"""It is slow to compile, and a strict reading has no use for it."""
_CODE_WORD = re.compile("[A-Za-z]_[A-Za-z]|[a-z][A-Z]")
_SENTENCE = re.compile(r"(?: [^\W\d_]+){5}")
_MOST_FILES = 20_000


@lru_cache(maxsize=8192)
def kind_of(text: str) -> str:
    """One of number, dash, flag, link, picture, colour, code, prose and word."""
    if found := re.fullmatch(_KINDS, text[:300]):
        return found.lastgroup or ""
    wide = 0 if text.isascii() else sum("\u2e80" <= letter <= "\ud7ff" for letter in text[:50])
    words = text.count(" ", 0, 300) + 1 + wide // 2
    return "prose" if words > 6 or (words > 2 and text[-1] in ".?。？") else "word"


def sample(items: Sequence[_Item], size: int = 100) -> Sequence[_Item]:
    """The first items, and as many again from all through the rest."""
    return [*items[:size], *items[size :: max(len(items) // size, 1)]]


@dataclass(frozen=True)
class Profile:
    """A sample of one column."""

    values: Sequence[Any]
    """Those that are not empty."""
    rows: int

    @cached_property
    def texts(self) -> list[str]:
        return [text for value in self.values if (text := show(value)) and kind_of(text) != "dash"]

    @cached_property
    def _kinds(self) -> list[str]:
        return list(map(kind_of, self.texts))

    def share(self, *kinds: str) -> float:
        return sum(map(self._kinds.count, kinds)) / (len(self.texts) or 1)

    @property
    def filled(self) -> float:
        return len(self.texts) / max(self.rows, 1)

    @property
    def distinct(self) -> float:
        return len(set(self.texts)) / max(len(self.texts), 1)

    @property
    def length(self) -> float:
        return sum(map(len, self.texts)) / max(len(self.texts), 1)

    @property
    def nested(self) -> bool:
        return any(not isinstance(value, str) for value in self.values)

    @property
    def is_category(self) -> bool:
        """Whether a few words sort all the rows."""
        is_few = 1 < len(set(self.texts)) <= min(self.rows / 3, 8)
        return is_few and self.filled > 0.95 and self.share("word") > 0.95

    @property
    def is_program(self) -> bool:
        """Whether it holds steps for a program, such as `{op: DrawCards, n: 2}`, and no sentences."""
        nested = [show(value)[:500] for value in self.values if not isinstance(value, str)]
        coded = sum(bool(_CODE_WORD.search(text)) and not _SENTENCE.search(text) for text in nested)
        return any(map(_holds_mapping, self.values)) and coded > len(self.values) / 2

    @cached_property
    def whole_numbers(self) -> list[int]:
        found = (re.fullmatch(r"[x×]?\s?(\d{1,9})(?:\.0)?\s?[x×]?", text) for text in self.texts)
        return [int(number[1]) for number in found if number]

    @property
    def is_whole(self) -> bool:
        return bool(self.texts) and len(self.whole_numbers) >= 0.8 * len(self.texts)

    @property
    def is_like_copies(self) -> bool:
        """Whether each row has a small number above 0, in no order. A cost or a stat may look the same."""
        from statistics import median

        numbers = self.whole_numbers
        if len(numbers) < max(0.95 * self.rows, 3) or not 0 < min(numbers) < max(numbers) <= 40:
            return False
        rises = [after > before for before, after in pairwise(numbers) if after != before]
        is_sorted = len(rises) > 1 and all(rises)
        is_alike = max(Counter(numbers).values()) >= max(len(numbers) / 3, 2)
        return is_alike and median(numbers) <= 4 and not is_sorted and not self.is_running

    @property
    def is_running(self) -> bool:
        """Whether it numbers the rows, perhaps starting again for each suit."""
        numbers = self.whole_numbers[:100]
        steps = sum(after == before + 1 for before, after in pairwise(numbers))
        return self.is_whole and len(numbers) > 2 and steps >= 0.7 * (len(numbers) - 1)


def _holds_mapping(value: Any) -> bool:
    items = value.values() if isinstance(value, Mapping) else value if isinstance(value, list) else ()
    return any(isinstance(item, Mapping) for item in items)


class Pictures:
    """The pictures in and below a list's folder, known by their names alone."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def _stems(self) -> set[str]:
        stems, waiting, room = set[str](), [str(self.folder)], _MOST_FILES
        for folder in waiting:
            try:
                with os.scandir(folder) as entries:
                    for entry in islice(entries, room):
                        room -= 1
                        if re.search(f"{_PICTURE}$", entry.name, re.IGNORECASE):
                            stems.add(_stem(entry.name))
                        elif entry.is_dir(follow_symlinks=False) and entry.name[0] != ".":
                            waiting += [entry.path] * (entry.name != "build")
            except OSError:
                continue
            if not room:
                break
        return stems

    def named_by(self, profile: Profile) -> bool:
        """Whether most of a column's values name pictures that exist."""
        found = sum(_stem(text) in self._stems for text in profile.texts)
        return found > len(profile.texts) / 2 and not profile.share("link")


def _stem(written: str) -> str:
    return re.sub(f"{_PICTURE}$", "", re.split(r"[/\\]", written[-300:])[-1].casefold())
