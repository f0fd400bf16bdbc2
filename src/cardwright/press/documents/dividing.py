"""Dividing a block's words, so that each part fits: between lines, and inside words that are too long."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace

from cardwright.expressions import markup
from cardwright.press.documents.blocks import Block

_BREAK = "\u200b"
_LONGEST_PART = 6000
"""In characters: more than any column holds, which bounds the cost of measuring."""


def words_of(block: Block) -> list[str]:
    """A table row's cells, or any other block's one text."""
    if "cells" in block.values:
        return [cell["words"] for cell in block.values["cells"]]
    return [block.values["words"]] if "words" in block.values else []


def with_words(block: Block, words: list[str]) -> Block:
    if "cells" in block.values:
        return block.but(
            cells=[cell | {"words": w} for cell, w in zip(block.values["cells"], words, strict=True)]
        )
    return block.but(words=words[0]) if words else block


def broken(words: str, longest: int) -> str:
    """The words, in which those of more than `longest` letters may now break after any few."""
    step = 1 if longest < 8 else 4

    def word(match: re.Match[str]) -> str:
        letters = match[0]
        starts = [n for n in range(0, len(letters), step) if not n or _may_break(letters[n - 1], letters[n])]
        return _BREAK.join(letters[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True))

    def piece(text: str) -> str:
        # At the last resort a line may also break where the style changes, and between icons.
        return re.sub(rf"[^ \n{_BREAK}]{{{longest + 1},}}", word, text) + _BREAK * (longest <= 12)

    return markup.recase(words, piece)


def _may_break(before: str, after: str) -> bool:
    """Accents, and the parts of an emoji, stay with their letter."""
    return "\u200d" not in (before, after) and unicodedata.category(after)[0] != "M" and after < "\U0001f1e6"


def is_long(block: Block) -> bool:
    return any(len(words) > _LONGEST_PART for words in words_of(block))


def divided(block: Block, fits: Callable[[Block], bool]) -> tuple[Block, Block | None]:
    """As much of the block as fits, but at least a word, and the rest if there is any."""
    texts = words_of(block)
    points = [markup.break_points(text, _LONGEST_PART) for text in texts]

    def cut(count: int) -> list[tuple[str, str]]:
        return [
            markup.parted(text, own[count - 1]) if count <= len(own) else (text, "")
            for text, own in zip(texts, points, strict=True)
        ]

    def head(count: int) -> Block:
        return with_words(block, [first for first, _ in cut(count)])

    most = min(
        (len(own) for text, own in zip(texts, points, strict=True) if len(text) > _LONGEST_PART), default=0
    )
    most = most or max(map(len, points), default=0) + 1
    low, high = 1, min(32, most)
    while high < most and fits(head(high)):
        low, high = high, min(2 * high, most)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(head(middle)) else (low, middle - 1)
    rests = [rest for _, rest in cut(low)]
    if not any(markup.plain(rest[:200]).strip(f"\n{_BREAK}") or len(rest) > 200 for rest in rests):
        return block, None
    rest = with_words(block, rests).but(marker=None, picture="", shown=None, continued=True)
    return replace(head(low), leads=False), replace(rest, new_page=False, element=None)
