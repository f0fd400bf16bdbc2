"""Text that is too long for its card, shared out over several faces."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from cardwright.press.layout.arrange import Placed
from cardwright.press.layout.nodes import Node
from cardwright.press.layout.text_fitting import smallest_size
from cardwright.press.layout.text_flowing import Overflow
from cardwright.press.text.words import Atom, Paragraph, Word

_MOST_FACES = 200
_FIRST_TRY = 128
_SIZE_STEP = 0.5
_SENTENCE_ENDS = (".", "!", "?", "。", "！", "？")
_FULL_ENOUGH = 0.8
"""A face may end early, at the end of a sentence, if it then still has this share of its words."""

Arrange = Callable[[], tuple[Placed, list[Overflow]]]


def text_to_run_on(over: list[Overflow], asked: bool) -> Node | None:
    """The text that should run on to mend `over`. If the whole game has `asked`, that may be any."""
    texts = [item.node for placed, _ in over for item in placed.texts()]
    texts = [node for node in texts if node.keys.run_on or (asked and node.keys.lines == math.inf)]
    return max(texts, key=lambda node: (bool(node.keys.run_on), len(node.text)), default=None)


class RunningOn:
    """One text of the face `root`, which `arrange` places."""

    def __init__(self, root: Node, text: Node, arrange: Arrange, marks: tuple[Word, Word]) -> None:
        """`marks` lead a part that continues, and end a part that is continued."""
        self.root, self.text, self.arrange, self.marks = root, text, arrange, marks
        self._whole = text.keys, text.paragraphs or [], text.tight_paragraphs
        self._words = [
            (word, index == len(paragraph.words) - 1)
            for paragraph in self._whole[1]
            for index, word in enumerate(paragraph.words)
        ]

    def faces(self, per_card: int) -> list[tuple[Placed, list[Overflow]]] | None:
        """The fewest cards of `per_card` faces, and on those the largest type. None if that fails."""
        keys, paragraphs, tight = self._whole
        best = size = smallest_size(self.text)
        ends = self._ends(size, _MOST_FACES, 1.0)
        if ends is None:
            self.text.keys, self.text.paragraphs, self.text.tight_paragraphs = keys, paragraphs, tight
            self._forget()
            return None
        most = math.ceil(len(ends) / per_card) * per_card
        while size <= keys.size and (better := self._ends(size, most, _FULL_ENOUGH)):
            best, ends, size = size, better, size + _SIZE_STEP
        return [self._show(best, start, end) for start, end in zip([0, *ends], ends, strict=False)]

    def _ends(self, size: float, most: int, full_enough: float) -> list[int] | None:
        """The word before which each face ends, or None if more than `most` are needed."""
        ends, start = list[int](), 0
        # The rest of the face should look as it does when this text is short.
        placed, over = self._show(size, 0, 1)
        sizes, others = self._sizes(placed), {item.node for item, _ in over if not self._holds(item)}

        def too_long(end: int) -> bool:
            placed, over = self._show(size, start, end)
            return any(item.node not in others for item, _ in over) or self._sizes(placed) != sizes

        while start < len(self._words):
            # Trying twice as many words each time keeps every try small.
            end, step = start, _FIRST_TRY
            while end < len(self._words) and not too_long(more := min(end + step, len(self._words))):
                end, step = more, 2 * step
            end += bisect_left(range(end + 1, min(end + step, len(self._words))), True, key=too_long)
            if end == start or len(ends) == most:
                return None
            if end < len(self._words):
                earlier = range(end, start + int((end - start) * full_enough), -1)
                end = next((place for place in earlier if self._ends_sentence(place - 1)), end)
            ends.append(start := end)
        return ends

    def _holds(self, placed: Placed) -> bool:
        return any(item.node is self.text for item in placed.descendants())

    def _sizes(self, placed: Placed) -> list[float]:
        return [item.block.size for item in placed.descendants() if item.block]

    def _ends_sentence(self, index: int) -> bool:
        word, ends_paragraph = self._words[index]
        return ends_paragraph or "".join(atom.text for atom in word.atoms).endswith(_SENTENCE_ENDS)

    def _show(self, size: float, start: int, end: int) -> tuple[Placed, list[Overflow]]:
        """Arrange the face with only these words of the text."""
        paragraphs, first = [], 0
        for paragraph in self._whole[1]:
            skipped, count = max(start - first, 0), len(paragraph.words)
            words = paragraph.words[skipped : max(end - first, 0)]
            if words or (not count and start < first < end):
                ties = frozenset(index - skipped for index in paragraph.ties)
                paragraphs.append(Paragraph(words, paragraph.right_to_left, ties))
            first += count
        before, after = self.marks
        if start:
            ties = frozenset(index + 1 for index in paragraphs[0].ties)
            paragraphs[0] = replace(paragraphs[0], words=[before, *paragraphs[0].words], ties=ties)
        if end < len(self._words):
            *words, last = paragraphs[-1].words
            paragraphs[-1].words = [*words, replace(last, spaces=[], gap=0.0).joined(_at_level(after, last))]
        self.text.keys = replace(self._whole[0], size=size, min_size=size)
        self.text.paragraphs, self.text.tight_paragraphs = paragraphs, None
        self._forget()
        return self.arrange()

    def _forget(self) -> None:
        self.text.blocks.clear()
        self.text.extra_lines = 0
        self.root.forget_sizes()


def _at_level(mark: Word, beside: Word) -> Word:
    """The mark, running the same way as the word that it follows."""
    level = beside.atoms[-1].level if beside.atoms else 0
    atoms: list[Atom] = [replace(atom, level=level) for atom in mark.atoms]
    return replace(mark, atoms=atoms)
