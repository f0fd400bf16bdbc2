"""Words as people type them: what does not matter in a name, numbers, and lists."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate
from typing import Generic, TypeVar

from cardwright.core.messages import nearest

_Value = TypeVar("_Value")

_SIGNS = {
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys("´’‘ʼ`", "'"),
    **dict.fromkeys("、،", ","),
    **dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\x1a", ""),
    "。": ".",
}
_PLAIN_SIGNS = str.maketrans(_SIGNS)
# Letters whose stroke is an accent that Unicode does not take apart.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": "and"})
# Only Latin, Greek and Cyrillic accents go: in other scripts a mark makes another letter.
_NOISE = re.compile(r"""[\u0300-\u036f\s'"!¡_,;:]|(?<!\d)\.|\.(?!\d)|(?<=\S)-|-(?!\d)""")
_ARTICLE = re.compile(r"""^\W*(?:the|an?)[\s-]+(?=[^\s!."'])""", re.IGNORECASE)
_TOKEN = re.compile(r'"[^"]{0,500}"|\([^()]{0,500}\)|\[[^\[\]]{0,500}\]|[^"(\[,;]+|.')
BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_NAMED_NUMBER = re.compile(
    r"(?P<name>.+?)(?: has| is| at)?(?:[\s:=]|- )*"
    r"(?P<number>[+-]?\d+|(?<=\s)[a-z-]+)(?: ?(?:hp|points?|pts|cards?))?",
    re.I,
)
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: number for number, word in enumerate(_UNITS.split())}
_NUMBERS |= {"dozen": 12, "adozen": 12} | {
    tens + (unit if number else ""): 20 + 10 * index + number
    for index, tens in enumerate(_TENS.split())
    for number, unit in enumerate(_UNITS.split()[:10])
}


def plain(text: str) -> str:
    """Text with a phone's or word processor's signs turned into the keyboard's."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_PLAIN_SIGNS))


@lru_cache(maxsize=4096)
def squeeze(text: str) -> str:
    """Text without case, spaces, hyphens, accents, apostrophes or `!`."""
    letters = unicodedata.normalize("NFD", plain(text).casefold())
    return _NOISE.sub("", letters).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """As `squeeze`, and without a leading article."""
    return squeeze(_ARTICLE.sub("", text))


def number(text: str) -> int | None:
    """The whole number that `text` is, in digits or in words."""
    text = text.strip(" \t.!")
    return int(text) if re.fullmatch(r"[+-]?\d{1,30}", text) else _NUMBERS.get(squeeze(text))


def without_asides(text: str) -> str:
    return BRACKETS.sub(" ", text).strip()


def pieces(text: str) -> list[str]:
    """The parts between commas and semicolons, but for those in quotes or brackets."""
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(text):
        if token in ",;":
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for tokens in parts if (part := "".join(tokens).strip()).strip(".! ")]


def list_parts(text: str) -> list[str]:
    """As `pieces`, where the last may also be joined by "and"."""
    *parts, last = pieces(text) or [""]
    tail = re.findall(r'(?:"[^"]*"|(?!(?<!\S)(?:and|&)(?!\S)).)+|and|&', last, re.IGNORECASE)
    return parts + [part.strip() for part in tail if squeeze(part) not in ("and", "")]


def plural_of(word: str) -> str:
    for ending, changed in ((r"(?<=[^aeiou])y", "ies"), (r"(?<=[lr])f|(?<=ea)f|(?<=i)fe", "ves")):
        if re.search(f"(?:{ending})$", word):
            return re.sub(f"(?:{ending})$", changed, word)
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def either(words: Iterable[str], joint: str = "or", most: int = 14) -> str:
    """`a, b or c`."""
    words = list(words)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def likeness(typed: str, name: str) -> float:
    """How nearly `typed` is `name`, from 0 to 1; and 0 if that would drop one of its words."""
    words = [squeeze(word) for word in _ARTICLE.sub("", typed).split()]
    matcher = SequenceMatcher(None, "".join(words), squeeze(name))
    kept = {block.a + index for block in matcher.get_matching_blocks() for index in range(block.size)}
    for word, end in zip(words, accumulate(map(len, words)), strict=True):
        if 2 * len(kept.intersection(range(end - len(word), end))) < len(word):
            return 0
    return matcher.ratio()


class NameIndex(Generic[_Value]):
    """Things by name, however it is typed. Of two that share a spelling, the first added keeps it."""

    def __init__(self, named: Iterable[tuple[str, _Value]] = ()) -> None:
        self._values: dict[str, _Value] = {}
        self._spelled: dict[str, str] = {}
        self.add(named)

    def add(self, named: Iterable[tuple[str, _Value]]) -> None:
        named = list(named)
        for form in (squeeze, fold):
            for name, value in named:
                if key := form(name):
                    self._values.setdefault(key, value)
                    self._spelled.setdefault(key, name)

    def get(self, text: str) -> _Value | None:
        found = self._values.get(squeeze(text))
        return self._values.get(fold(text)) if found is None else found

    def near(self, text: str) -> str | None:
        """The name that `text` is most likely a slip for."""
        key = nearest(fold(text), self._values)
        return self._spelled[key] if key else None

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(self._spelled.values()))


def named_numbers(text: str) -> list[tuple[str, int]] | None:
    """`Ann 4, Bo: 0` as pairs, or None if it is no such list."""
    pairs = []
    for part in list_parts(text):
        found = _NAMED_NUMBER.fullmatch(part[:300].rstrip(".! "))
        amount = number(found["number"]) if found else None
        if found is None or amount is None:
            return None
        pairs.append((found["name"], amount))
    return pairs
