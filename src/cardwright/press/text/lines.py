"""Words to lines."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from cardwright.press.text.words import Paragraph, Word

_SHARE = {"left": 0.0, "top": 0.0, "center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}
_WORTH_A_HYPHEN = 1.0
"""In ems. A line with less room than this to spare is full enough."""
_LONGEST_WORD = 100
"""In ems. Anything longer is no word, and would be shaped again for every line."""
_SPACES_GIVE = 0.25
"""The share of their width that the spaces of a justified line may lose."""
_MOST_HYPHENS_IN_A_ROW = 3

_breaks_of = attrgetter("breaks")

FreeRoom = Callable[[float, float], tuple[float, float]]
"""From how far down a line starts and ends, where its room starts and how wide that is. All in points."""


def share(alignment: str) -> float:
    """How much of the spare room lies before what is aligned."""
    return _SHARE.get(alignment, 0.0)


@dataclass(slots=True)
class Line:
    """Lengths are in ems."""

    words: list[Word]
    width: float
    top: float
    right_to_left: bool
    ends_paragraph: bool
    hyphenated: bool = False
    room: tuple[float, float] | None = None
    """Where the line may start and how wide it may be, if something takes some of its room."""

    def copy(self) -> Line:
        words = list(self.words)
        return Line(
            words, self.width, self.top, self.right_to_left, self.ends_paragraph, self.hyphenated, self.room
        )


@dataclass(slots=True)
class Block:
    """Text broken into lines at one size. Lengths are in points."""

    lines: list[Line]
    size: float
    leading: float
    width: float
    height: float
    radius: float = 0.0
    """For text on an arc, how far below the middle of the lines its centre lies."""


def wrap(
    paragraphs: list[Paragraph],
    size: float,
    width: float,
    leading: float,
    gap: float,
    free: FreeRoom | None = None,
    justified: bool = False,
) -> Block:
    """`leading` and the `gap` between paragraphs are in ems. A word wider than `width` overhangs."""
    whole, top, widest = width / size + 1e-6, -gap, 0.0
    lines: list[Line] = []
    for paragraph in paragraphs:
        top += gap if paragraph.words else leading / 2
        words, start, hyphens = _tied(paragraph, whole), 0, 0
        while start < len(words):
            room, narrowed = whole, None
            if free and (found := free(top * size, (top + leading) * size))[1] < width:
                narrowed = found[0] / size, found[1] / size
                room = narrowed[1]
            end, used = _filled(words, start, room)
            # Spaces a little too narrow look better than the wide ones that one word less would leave.
            if justified and end < len(words) and _squeezes_in(words[start : end + 1], room - used):
                end, used = end + 1, used + words[end - 1].gap + words[end].width
            taken, halves = words[start:end], None
            if end < len(words) and (not taken or hyphens < _MOST_HYPHENS_IN_A_ROW):
                halves = _halves(words[end], room - used - (taken[-1].gap if taken else 0))
            if halves:
                used += halves[0].width + (taken[-1].gap if taken else 0)
                taken.append(halves[0])
                words[end] = halves[1]
            elif not taken and not narrowed:
                taken, used, end = [words[start]], words[start].width, start + 1
            if taken:
                last = end == len(words)
                lines.append(Line(taken, used, top, paragraph.right_to_left, last, bool(halves), narrowed))
                right = (narrowed[0] if narrowed else 0) + (min(used, room) if len(taken) > 1 else used)
                widest = max(widest, right)
            start, top, hyphens = end, top + max(leading, 0.0 if taken else 0.5), hyphens + 1 if halves else 0
    return Block(lines, size, leading, widest * size, max(top, 0) * size)


def _tied(paragraph: Paragraph, room: float) -> list[Word]:
    """The words, with those that should stay together made one, as far as they fit on a line."""
    if not paragraph.ties:
        return list(paragraph.words)
    words: list[Word] = []
    for index, word in enumerate(paragraph.words):
        if words and index in paragraph.ties and (both := words[-1].joined(word)).width <= room:
            words[-1] = both
        else:
            words.append(word)
    return words


def _filled(words: list[Word], start: int, room: float) -> tuple[int, float]:
    """The first word from `start` on that does not fit, and the width of those before it."""
    used = gap = 0.0
    for end in range(start, len(words)):
        word = words[end]
        if used + gap + word.width > room:
            return end, used
        used += gap + word.width
        gap = word.gap
    return len(words), used


def _squeezes_in(words: list[Word], spare: float) -> bool:
    """Whether narrower spaces would make room for the last of `words`."""
    if len(words) < 2:
        return False
    return words[-2].gap + words[-1].width - spare <= _SPACES_GIVE * sum(word.gap for word in words[:-1])


def _halves(word: Word, room: float) -> tuple[Word, Word] | None:
    if room < _WORTH_A_HYPHEN or word.width > _LONGEST_WORD or not any(map(_breaks_of, word.atoms)):
        return None
    return next((halves for halves in word.halves() if halves[0].width <= room), None)


def balanced(block: Block) -> Block:
    """The same number of lines, evened out, so that centred text leaves no word alone on the last."""
    lines = [line.copy() for line in block.lines]
    moved = True
    while moved:
        moved = False
        for upper, lower in reversed(list(pairwise(lines))):
            word = upper.words[-1]
            settled = upper.ends_paragraph or upper.hyphenated or lower.room or len(upper.words) == 1
            if not settled and lower.width + word.gap + word.width < upper.width - 1e-6:
                lower.words.insert(0, upper.words.pop())
                upper.width -= word.width + upper.words[-1].gap
                lower.width += word.width + word.gap
                moved = True
    return Block(lines, block.size, block.leading, block.width, block.height, block.radius)
