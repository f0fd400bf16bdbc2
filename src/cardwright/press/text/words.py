"""Measured text: paragraphs of words, and words of atoms. Lengths are in ems."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from cardwright.press.graphics.art import Art
from cardwright.press.text.shaper import Shaper

ICON_HEIGHT = 0.88
NUMBERED_ICON_HEIGHT = 1.1
ICON_GAP = 0.06


@dataclass(slots=True)
class Atom:
    """Letters in one font and style, or one icon."""

    text: str
    width: float
    shaper: Shaper | None = None
    color: str = ""
    link: str = ""
    level: int = 0
    """Odd where the letters run from right to left."""
    scale: float = 1.0
    """Below 1 for small capitals in a font that has none."""
    breaks: tuple[int, ...] = ()
    """Where in `text` a hyphen may end a line."""
    icon: Art | None = None
    """An icon that has `text` carries it, as a coin carries a cost."""
    look: object = field(init=False)
    """Equal for neighbours that are drawn as one run."""

    def __post_init__(self) -> None:
        self.look = self.shaper, self.color, self.link, self.scale, self.icon

    def lettered(self, text: str, breaks: tuple[int, ...] = ()) -> Atom:
        """Other letters in this atom's style."""
        assert self.shaper
        return replace(self, text=text, width=self.shaper.width(text) * self.scale, breaks=breaks)


@dataclass(slots=True)
class Word:
    """What a line breaks inside only with a hyphen, and the spaces after it."""

    atoms: list[Atom] = field(default_factory=list)
    width: float = 0.0
    spaces: list[Atom] = field(default_factory=list)
    gap: float = 0.0

    def halves(self) -> Iterator[tuple[Word, Word]]:
        """Each way to break this word with a hyphen, the longest first half first."""
        for index, atom in reversed(list(enumerate(self.atoms))):
            for place in reversed(atom.breaks):
                later = tuple(other - place for other in atom.breaks if other > place)
                head = [*self.atoms[:index], atom.lettered(atom.text[:place] + "-")]
                tail = [atom.lettered(atom.text[place:], later), *self.atoms[index + 1 :]]
                yield Word(head, _width(head)), Word(tail, _width(tail), self.spaces, self.gap)

    def joined(self, after: Word) -> Word:
        """This word and the next, as one."""
        atoms = self.atoms + self.spaces + after.atoms
        return Word(atoms, self.width + self.gap + after.width, after.spaces, after.gap)


@dataclass(slots=True)
class Paragraph:
    words: list[Word]
    right_to_left: bool = False
    ties: frozenset[int] = frozenset()
    """The words, by their number, that should stay on the line of the word before them."""


def _width(atoms: list[Atom]) -> float:
    return sum(atom.width for atom in atoms)


def symbol_ties(words: list[Word], is_symbol: list[bool]) -> frozenset[int]:
    """Tie each symbol that stands alone to its number, or else to the word that it follows or leads."""
    texts = ["".join(atom.text for atom in word.atoms if not atom.icon) for word in words]
    ties = set()
    for index, text in enumerate(texts):
        if not is_symbol[index] or any(map(str.isalnum, text)):
            continue
        before = texts[index - 1][-1:] if index else "."
        follows = index > 0 and (is_symbol[index - 1] or before.isalnum()) and before not in list(".,:;")
        leads = index + 1 < len(words) and not text.endswith((".", ",", ":", ";"))
        has_number = before.isdigit() or any(atom.icon and atom.text for atom in words[index].atoms)
        leads_number = leads and not has_number and texts[index + 1].lstrip("+-−×x")[:1].isdigit()
        if follows and not leads_number:
            ties.add(index)
        elif leads:
            ties.add(index + 1)
    return frozenset(ties)
