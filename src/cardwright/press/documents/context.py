"""What one document is made with: the game's resources, the names that it can use, and its page."""

from __future__ import annotations

from pathlib import Path

from cardwright.core import limits
from cardwright.core.problems import Place, Problems
from cardwright.core.units import Size
from cardwright.expressions.compiler import Scope
from cardwright.press.documents.card_faces import CardFaces
from cardwright.press.layout.resources import Resources

_MOST_FILLED = 2_000_000


class Context:
    def __init__(self, path: Path, page: Size, cards: CardFaces, problems: Problems) -> None:
        self.path, self.page, self.cards, self.game = path, page, cards, cards.game
        self.resources = Resources(self.game, problems, cards.look)
        root = self.game.folder.root
        self.bases = tuple(dict.fromkeys((path.parent, root, root / "art")))
        """The folders in which its pictures are looked for."""
        self.is_rulebook = path == self.game.documents.get("rulebook")
        self.scope = self.scope_for(page)
        self._filled = 0

    def scope_for(self, page: Size) -> Scope:
        names = self.resources.names
        return names.scopes.root.child(
            {**names.of_face(page, "rectangle", self.bases), "rulebook": self.is_rulebook}
        )

    def counted(self, filled: str, at: Place) -> str:
        """Return a template's text. Raises CardwrightError once all of them have given too much."""
        self._filled += len(filled) + 1
        if self._filled > _MOST_FILLED:
            raise limits.exceeded(at, f"{_MOST_FILLED:,} characters from expressions")
        return filled
