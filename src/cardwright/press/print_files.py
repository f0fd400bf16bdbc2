"""Each kind of file that `build` makes for one paper: its name, its content and how to print it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.core.messages import plural, quote
from cardwright.core.problems import NOWHERE, Problems, wrong_call
from cardwright.core.progress import Report
from cardwright.core.units import MM, Size, option_length
from cardwright.game.model import Game
from cardwright.press.compose import Look, compose_layout
from cardwright.press.continued import needs_its_back
from cardwright.press.file_names import FileNames, safe_name
from cardwright.press.imposition.card_sheets import card_sheets
from cardwright.press.imposition.options import Printout, printer_settings
from cardwright.press.imposition.pages import Setup, by_size, impose, is_board
from cardwright.press.marks import Face, Piece

if TYPE_CHECKING:
    from cardwright.press.documents import CardFaces

Made = tuple[Printout, bytes | str | Iterator[bytes]]
_NARROWEST_PAGE = 100 * MM


@dataclass(frozen=True)
class Extras:
    """What to write besides the cards and the documents."""

    booklet: bool = False
    cut_lines: bool = False
    corner: str = "3mm"
    """The radius of the cut lines' corners."""
    tuck_box: bool = False
    sleeved: bool = False
    card_thickness: str = "0.32mm"


@dataclass(frozen=True)
class Printouts:
    game: Game
    pieces: Sequence[Piece]
    part: str
    """What sets the files for some of the cards apart from the whole game's, such as `reprint-`."""
    extras: Extras
    look: Look
    problems: Problems
    _printed: set[Path] = field(default_factory=set)

    def cards(self, paper: str, setup: Setup, progress: Report) -> Iterator[Made]:
        if not self.pieces:
            return
        for piece in filter(needs_its_back, self.pieces) if setup.backs == "none" else ():
            message = (
                f"the text of {quote(piece.card.name)} runs on to its back, which --backs none leaves out. "
                "Print the backs, or let it run on to another card."
            )
            self.problems.warn(piece.card.at, "text-on-back", message)
        pages = impose(self.pieces, setup)
        sheets, holds = pages[-1].sheet, plural(sum(piece.count for piece in self.pieces), "card")
        settings = printer_settings(setup, sheets)
        if all(page.tile for page in pages):
            setup = replace(setup, backs="none")
            settings = printer_settings(setup, sheets)
        if keys := [page.sheet for page in pages if page.tile and page.tile.index is None]:
            settings += f"; join the tiles as the key on sheet {keys[0]} shows"
        about = Printout(Path(f"cards-{self.part}{paper}.pdf"), holds, sheets, settings)
        yield about, card_sheets(self.game, pages, setup, progress)
        if self.extras.cut_lines:
            from cardwright.press.imposition.cut_lines import cut_lines

            radius = option_length("--corner", self.extras.corner, 50 * MM)
            for name, pieces in self._kinds(setup):
                about = Printout(Path(f"cuts-{self.part}{name}{paper}.svg"), "cut lines for a full sheet")
                yield about, cut_lines(pieces[0], setup, radius)

    def documents(self, paper: str, setup: Setup) -> Iterator[Made]:
        if self.extras.booklet and (self.part or "rulebook" not in self.game.documents):
            why = "--since and --decklist print only cards" if self.part else "this game has no rulebook.md"
            raise wrong_call(f"{why}. Leave out --booklet.")
        if self.part or not self.game.documents:
            return
        if setup.paper.upright().width < _NARROWEST_PAGE:
            message = f"paper of {setup.paper} is too small for this game's documents, so they are left out."
            self.problems.warn(NOWHERE, "small-paper", message)
            return
        from cardwright.press.documents import typeset
        from cardwright.press.imposition.booklets import booklet, booklet_page, plain_pages

        # Someone who prints cards on one side may have no other way.
        sides = replace(setup, backs="long-edge" if setup.duplex else "none")
        for name, path in self._documents():
            file = Path(f"{name}-{paper}.pdf")
            document = typeset(self.game, path, setup.paper.upright(), self.problems, self._faces)
            if document.pages and not self.problems.failed:
                self._printed.add(path)
                pages = len(document.pages)
                sheets = -(-pages // 2) if sides.duplex else pages
                about = Printout(file, plural(pages, "page"), sheets, printer_settings(sides, sheets))
                yield about, plain_pages(document, sides.duplex)
        if self.extras.booklet:
            rulebook = self.game.documents["rulebook"]
            document = typeset(self.game, rulebook, booklet_page(setup.paper), self.problems, self._faces)
            pages = len(document.pages)
            settings = printer_settings(replace(setup, backs="short-edge"), 0) + "; fold the stack in half"
            about = Printout(
                Path(f"rulebook-booklet-{paper}.pdf"), plural(pages, "page"), -(-pages // 4), settings
            )
            if pages and not self.problems.failed:
                yield about, booklet(document)

    def web_pages(self) -> Iterator[Made]:
        """One for each document that `documents` could print."""
        if not self._printed or self.problems.failed:
            return
        from cardwright.press.documents.web.page import web_page

        for name, path in self._documents():
            if path in self._printed:
                about = Printout(Path(f"{name}.html"), "a web page, for reading on a phone")
                yield about, web_page(path, self._faces)

    def _documents(self) -> Iterator[tuple[str, Path]]:
        """Each document, with the name that its files start with."""
        names = FileNames()
        for reserved in ("cards", "box", "rulebook-booklet"):
            names.take(reserved)
        return ((names.take(safe_name(name, "document")), path) for name, path in self.game.documents.items())

    @cached_property
    def _faces(self) -> CardFaces:
        from cardwright.press.documents import CardFaces

        return CardFaces(self.game, self.look, self.pieces)

    def boxes(self, paper: str, setup: Setup) -> Iterator[Made]:
        if not self.extras.tuck_box:
            return
        from cardwright.press.imposition.tuck_box import TuckBox, tuck_box

        thickness = option_length("--card-thickness", self.extras.card_thickness, 5 * MM, 0.05 * MM)
        settings = printer_settings(replace(setup, backs="none"), 1) + ", on card"
        for name, pieces in self._kinds(setup):
            copies = sum(piece.count for piece in pieces)
            box = TuckBox.around(pieces[0].front.size, copies, thickness, self.extras.sleeved)

            def panel(side: str, size: Size, copies: int = copies) -> Face:
                return compose_layout(
                    self.game, f"box-{side}", size, self.problems, self.look, {"boxed": copies}
                )

            about = Printout(Path(f"box-{self.part}{name}{paper}.pdf"), f"a box of {box}", 1, settings)
            yield about, tuck_box(box, self.game.title, setup.paper, setup.margin, panel)

    def _kinds(self, setup: Setup) -> list[tuple[str, list[Piece]]]:
        """The pieces of each size but boards. A size is named in its file only where there are several."""
        kinds = {name: own for name, own in by_size(self.pieces).items() if not is_board(own[0], setup)}
        return [(f"{name}-" if len(kinds) > 1 else "", pieces) for name, pieces in kinds.items()]
