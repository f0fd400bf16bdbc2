"""A game's proofs: its faces, sheets and documents as they will print, kept up with its files."""

from __future__ import annotations

import hashlib
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path

import pypdfium2 as pdfium

from cardwright.api.games import GameLike, Selection, Source, open_game, select
from cardwright.api.printing import build
from cardwright.api.referee import Log, referee
from cardwright.api.sheets import Sheets, setups_for
from cardwright.deck.excerpts import Excerpt, excerpts
from cardwright.deck.files import SHIPPED_GAMES, Folder, is_file, read_bytes
from cardwright.deck.gamefile import carrying_on
from cardwright.deck.load import find_game
from cardwright.deck.model import Card, Game
from cardwright.deck.problems import NOWHERE, Place, Problem, Problems, refusal
from cardwright.deck.sizes import INCH, Size
from cardwright.press.art import stamp_of
from cardwright.press.compose import Composer, Look
from cardwright.press.documents import typeset
from cardwright.press.exports.encoding import encode
from cardwright.press.marks import Face, Picture, Piece, Run, walk
from cardwright.press.raster import Frame, Raster, rasters
from cardwright.press.sheets.cards import card_sheets
from cardwright.press.sheets.imposition import Page, Setup, impose
from cardwright.referee.lines import LOG_BYTES
from cardwright.referee.verdict import Verdict

__all__ = ["LOG_BYTES", "Look", "Proofs", "View"]

# These errors stop a build, but leave cards that are worth a look: seeing them is how one mends them.
_HARMLESS = ("missing-art", "overflow", "decklist")
_FIRST_EDITED = 12
_FIRST_SCREEN = 24
_SECONDS_BETWEEN_VIEWS = 2.0


@dataclass(frozen=True)
class Proof:
    """One face or page, which is drawn only when someone asks to see it."""

    key: str
    """Equal for those that look the same."""
    size: Size
    stamps: Mapping[Path, str]
    """The art and fonts that it was made from."""
    draw: Callable[[Frame], Raster] = field(compare=False)

    def png(self, pixels: int, bleed: float = 0.0) -> bytes | None:
        """`pixels` along its longer side. None if its art has changed since, so that it would be wrong."""
        if not all(is_file(file) and stamp_of(file) == stamp for file, stamp in self.stamps.items()):
            return None
        dpi = pixels * INCH / max(self.size.width, self.size.height)
        return encode(self.draw(Frame(dpi, bleed)), "png", dpi)


@dataclass(frozen=True)
class PieceProof:
    piece: Piece
    front: Proof
    back: Proof


@dataclass(frozen=True)
class View:
    """All that there is to see at one moment."""

    game: Game | None = None
    cards: Mapping[str, Card] = field(default_factory=dict)
    """Under labels that last from one edit to the next."""
    pieces: Mapping[str, tuple[PieceProof, ...]] = field(default_factory=dict)
    """Under the same labels. A new card has none until it is composed."""
    sheets: Sequence[tuple[Page, Proof]] = ()
    documents: Mapping[str, tuple[Proof, ...]] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()
    stale: bool = False
    """A file is broken, and this is the last good view."""
    complete: bool = False
    """Every card and document has been checked."""

    @cached_property
    def proofs(self) -> Mapping[str, Proof]:
        faces = (side for own in self.pieces.values() for piece in own for side in (piece.front, piece.back))
        pages = (page for own in self.documents.values() for page in own)
        return {proof.key: proof for proof in (*faces, *pages, *(proof for _, proof in self.sheets))}


class Proofs:
    """Follows one game. Fonts and PDFium are not thread-safe: only `judge` may run beside other methods."""

    def __init__(
        self, game: GameLike, selection: Selection | None, sheets: Sheets, look: Look, run_rules: bool
    ) -> None:
        self.source = game if isinstance(game, Source) else Source(game)
        self.selection, self.look = selection, look
        self.file = find_game(self.source.game)
        read_bytes(self.file)  # A broken game can be mended while we watch, but a wrong name cannot.
        self.folder = Folder(self.file.parent, tuple(self.source.allow))
        self.may_run_rules = run_rules or self.folder.root.resolve().parent == SHIPPED_GAMES.resolve()
        self.lay_out(sheets)
        self.view = View()
        self.watched: Sequence[str] = ()
        """The labels of the cards that someone is looking at."""
        self._was_good = False
        self._typeset_from: object = None
        # A stage's problems stand until that stage has run again, so that they do not flicker.
        self._found: dict[str, Problems] = {}

    def lay_out(self, sheets: Sheets) -> None:
        """Choose the paper and backs for the next refresh."""
        self.paper, self.setup = next(iter(setups_for(sheets, Problems()).items()))
        self.sheets = sheets

    def refresh(self) -> Iterator[View | None]:
        """Read the files again, in short steps. A step that has something to show yields a view.

        Any card may depend on any other, so all are composed again, but what was edited comes first.
        """
        read = self._found["read"] = Problems()
        game, cards = None, dict[str, Card]()
        with carrying_on(read):
            game = open_game(self.source, read)
            cards = _labelled(select(game, self.selection))
        if game and not self._holds_back(read):
            documents = self.paper, [is_file(path) and stamp_of(path) for path in game.documents.values()]
            documents_first = self.view.game is not None and documents != self._typeset_from
            self._typeset_from = documents
            if documents_first:
                self._typeset(game)
                yield self._show()
            yield from self._compose(game, cards)
            if game.documents and not documents_first:
                yield self._show()
            if not documents_first and not self._holds_back(self._found["cards"]):
                self._typeset(game)
            self._was_good |= not _broken([*read, *self._found["cards"]])
        yield self._show(complete=True)

    def _holds_back(self, problems: Problems) -> bool:
        """Until there has been a good view, a faulty one is better than none."""
        return self._was_good and _broken(problems)

    def _compose(self, game: Game, cards: Mapping[str, Card]) -> Iterator[View | None]:
        problems, pieces = Problems(), dict(self.view.pieces)
        composer, proof_of = Composer(game, problems, self.look), _prover()
        edited = [label for label, card in cards.items() if not _same(card, pieces.get(label, ()))]
        watched = [label for label in self.watched if label in cards] or list(cards)[:_FIRST_SCREEN]
        first = edited if len(edited) <= _FIRST_EDITED else []
        second = dict.fromkeys([*first, *watched])
        order = dict.fromkeys([*second, *edited, *cards])
        shown_at = time.monotonic()

        def settle(last: bool) -> None:
            held = self._holds_back(problems)
            if held or last:
                self._found["cards"] = problems
            if not held:
                kept = {label: pieces[label] for label in cards if label in pieces}
                self.view = replace(self.view, game=game, cards=cards, pieces=kept)

        for done, label in enumerate(order, 1):
            with carrying_on(problems):
                made = composer.pieces(cards[label])
                pieces[label] = tuple(PieceProof(p, proof_of(p.front), proof_of(p.back)) for p in made)
            due = done in (len(first), len(second)) or time.monotonic() > shown_at + _SECONDS_BETWEEN_VIEWS
            if due and done < len(order):
                settle(last=False)
                yield self._show()
                shown_at = time.monotonic()
            else:
                yield None
        settle(last=True)

    def _typeset(self, game: Game) -> None:
        problems, proof_of, documents = Problems(), _prover(), {}
        for name, path in game.documents.items():
            own = Problems()
            pages = typeset(game, path, self.setup.paper.upright(), own, self.look).pages
            last_good = self.view.documents.get(name) if _broken(own) else None
            documents[name] = last_good or tuple(map(proof_of, pages))
            problems.extend(own)
        self._found["documents"] = problems
        self.view = replace(self.view, documents=documents)

    def _show(self, complete: bool = False) -> View:
        view, problems = self.view, Problems()
        problems.extend(problem for found in self._found.values() for problem in found)
        stale, sheets = self._holds_back(problems), view.sheets
        if view.game and len(view.pieces) == len(view.cards):
            sheets = []
            with carrying_on(problems):
                sheets = _sheets(view.game, [p for own in view.pieces.values() for p in own], self.setup)
        self.view = replace(view, sheets=sheets, problems=tuple(problems), stale=stale, complete=complete)
        return self.view

    def lines_of(self, problems: Iterable[Problem]) -> Mapping[Place, Excerpt]:
        """The lines at which the problems lie, from the game's own files alone."""
        places = [problem.at for problem in problems if problem.code != "limit"]
        return excerpts(
            (at for at in places if at.file and self.folder.holds(at.file)), self.source.reading.encoding
        )

    def where(self, condition: str) -> list[str]:
        """The labels of the cards for which an expression holds."""
        chosen = set(select(self.view.game, Selection(where=condition))) if self.view.game else set()
        return [label for label, card in self.view.cards.items() if card in chosen]

    def pdf(self, number: int, paper: str) -> tuple[str, bytes] | None:
        """The name and content of a file that `build` writes: 0 is the cards, then come the documents."""
        with tempfile.TemporaryDirectory(prefix="cardwright-") as scratch:
            sheets = replace(self.sheets, papers=[paper])
            files = build(self.source, self.selection, sheets, look=self.look, out=scratch).printouts
            return (files[number].file.name, files[number].file.read_bytes()) if number < len(files) else None

    def judge(self, log: str) -> Verdict:
        """The verdict on a log, by the game's files as they are now."""
        if not self.may_run_rules:
            message = "rules.py is a program, so it runs only if you allow it. Start again with --run-rules."
            raise refusal(NOWHERE, "untrusted", message)
        return next(referee([Log(log, "log")], self.source, tell=False))


def _broken(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" and problem.code not in _HARMLESS for problem in problems)


def _labelled(cards: Iterable[Card]) -> dict[str, Card]:
    seen: Counter[tuple[str, str]] = Counter()
    labelled = {}
    for card in cards:
        seen[card.deck, card.id] += 1
        labelled[f"{card.deck}/{card.id}/{seen[card.deck, card.id]}"] = card
    return labelled


def _same(card: Card, composed: Sequence[PieceProof]) -> bool:
    return any(old.piece.card.fields == card.fields for old in composed[:1])


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def _prover() -> Callable[[Face], Proof]:
    """Makes the proofs of one refresh, looking at each file and shared face once."""
    stamp = cache(stamp_of)

    @cache
    def proof_of(face: Face) -> Proof:
        marks = [mark for mark, _ in walk(face.marks) if isinstance(mark, Picture | Run)]
        files = {mark.font if isinstance(mark, Run) else mark.file for mark in marks}
        stamps = {file: stamp(file) for file in files}
        # A face's key knows a font only by its name.
        key = _digest(face.key, sorted(stamps.values()))
        return Proof(key, face.size, stamps, partial(_draw_face, face))

    return proof_of


def _draw_face(face: Face, frame: Frame) -> Raster:
    (raster,) = rasters([face], frame)
    return raster


def _sheets(game: Game, pieces: Sequence[PieceProof], setup: Setup) -> list[tuple[Page, Proof]]:
    proofs = {p.piece.front: p.front for p in pieces} | {p.piece.back: p.back for p in pieces}
    pages = impose([p.piece for p in pieces], setup)
    common = _digest(game.title, game.edition, setup, len(pages))

    def proof_of(page: Page) -> Proof:
        faces = [proofs[face] for face in page.faces]
        key = _digest(common, page.sheet, page.side, [face.key for face in faces])
        stamps = {file: stamp for face in faces for file, stamp in face.stamps.items()}
        return Proof(key, setup.paper, stamps, partial(_draw_sheet, game, page, pages[-1], setup))

    return [(page, proof_of(page)) for page in pages]


def _draw_sheet(game: Game, page: Page, last: Page, setup: Setup, frame: Frame) -> Raster:
    # The footer counts the sheets by the last page, for which a copy of this one stands in at no cost.
    document = pdfium.PdfDocument(card_sheets(game, [page, replace(page, sheet=last.sheet)], setup))
    try:
        raster: Raster = document[0].render(frame.dpi / INCH, rev_byteorder=True).to_numpy().copy()
    finally:
        document.close()
    return raster
