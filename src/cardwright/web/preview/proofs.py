"""A game's proofs: its faces, sheets and documents as they will print, kept up with its files."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from cardwright.core.files import SHIPPED_GAMES, Folder, read_bytes
from cardwright.core.problems import CardwrightError, Place, Problem, Problems, carrying_on
from cardwright.game.finding import find_game
from cardwright.game.model import Card, Game
from cardwright.game.selection import Selection, doubt_values, select
from cardwright.game.source import GameLike, as_source, downloaded, open_game
from cardwright.importers.excerpts import Excerpt, excerpts
from cardwright.press.compose import Composer, Look
from cardwright.press.documents import CardFaces, typeset
from cardwright.press.imposition.options import Sheets, setups_for
from cardwright.press.imposition.pages import Page
from cardwright.press.marks import art_of
from cardwright.web.labels import labelled
from cardwright.web.preview.proof import PieceProof, Proof, Prover, file_stamp, sheet_proofs

# These errors stop a build, but leave cards that are worth a look: seeing them is how one mends them.
_HARMLESS = ("missing-art", "overflow", "decklist")
_AT_ONCE = 6
"""The cards that are shown before any other is composed."""
_FIRST_SCREEN = 24
_PATIENCE = 2.0
"""Seconds between views, while a large deck is composed."""


@dataclass(frozen=True)
class Snapshot:
    """All that there is to see at one moment."""

    game: Game | None = None
    cards: Mapping[str, Card] = field(default_factory=dict)
    """Under labels that last from one edit to the next."""
    pieces: Mapping[str, tuple[PieceProof, ...]] = field(default_factory=dict)
    """Under the same labels. A new card has none until it is composed."""
    sheets: Sequence[tuple[Page, Proof]] = ()
    documents: Mapping[str, tuple[Proof, ...]] = field(default_factory=dict)
    stale_documents: frozenset[str] = frozenset()
    """Those that have an error, and show their last good pages."""
    problems: tuple[Problem, ...] = ()
    stale: bool = False
    """A file is broken, and these are the last good cards."""
    complete: bool = False
    """Every card and document has been checked."""
    reading: int = 0
    """How often the files have been read."""

    @property
    def errors(self) -> int:
        return sum(problem.severity == "error" for problem in self.problems)

    @cached_property
    def proofs(self) -> Mapping[str, Proof]:
        faces = (side for own in self.pieces.values() for piece in own for side in (piece.front, piece.back))
        pages = (page for own in self.documents.values() for page in own)
        return {proof.key: proof for proof in (*faces, *pages, *(proof for _, proof in self.sheets))}


@dataclass
class _Found:
    """Each stage's problems stand until that stage has run again, so that they do not flicker."""

    read: Problems = field(default_factory=Problems)
    cards: Problems = field(default_factory=Problems)
    documents: Problems = field(default_factory=Problems)


class Proofs:
    """Follows one game. Fonts and PDFium are not thread-safe, so one thread calls all its methods."""

    def __init__(
        self, game: GameLike, selection: Selection | None, sheets: Sheets, look: Look, run_rules: bool
    ) -> None:
        self.source = downloaded(as_source(game))
        self.selection, self.look = selection, look
        self.shows_all = not selection or not (selection.only or selection.where or selection.decks)
        self.file = find_game(self.source.game)
        # A broken game can be mended while we watch, but a wrong name or option cannot.
        if not self.file.is_dir():
            read_bytes(self.file)
        self._open(problems := Problems())
        if wrong := [problem for problem in problems if problem.code == "option"]:
            raise CardwrightError(wrong)
        self.folder = Folder(self.file if self.file.is_dir() else self.file.parent, tuple(self.source.allow))
        self.may_run_rules = run_rules or self.folder.root.resolve().parent == SHIPPED_GAMES.resolve()
        self.lay_out(sheets)
        self.first_paper = self.paper
        self.view = Snapshot()
        self.watched: Sequence[str] = ()
        """The labels of the cards that someone is looking at."""
        self.typesets = True
        """Whether to lay the documents out in pages, which only the preview shows."""
        self._was_good = False
        self._typeset_from: object = None
        self._found = _Found()

    def may_run(self, game: Game | None) -> bool:
        """Whether a game's rules may be run. Those that are data always may."""
        return self.may_run_rules or (game is not None and not game.runs_code)

    def lay_out(self, sheets: Sheets) -> None:
        """Choose the paper and backs for the next refresh."""
        self.paper, self.setup = next(iter(setups_for(sheets, Problems()).items()))
        self.sheets = sheets

    def refresh(self) -> Iterator[Snapshot | None]:
        """Read the files again, in short steps. A step that has something to show yields a view.

        Any card may depend on any other, so all are composed again, but what was edited comes first.
        """
        read = Problems()
        game, cards = self._open(read)
        self.view = replace(self.view, reading=self.view.reading + 1)
        if game is None or self._holds_back(read):
            self._found = _Found(read)
            yield self._show(complete=True)
            return
        self._found.read = read
        documents = self.paper, [file_stamp(path) for path in game.documents.values()]
        documents_first = self._was_good and not self.view.stale and documents != self._typeset_from
        self._typeset_from = documents
        if documents_first:
            self._typeset(game)
            yield self._show()
        yield from self._compose(game, cards)
        self._was_good |= not _broken([*read, *self._found.cards])
        if self._holds_back(self._found.cards):
            self._found.documents = Problems()
        elif not documents_first:
            if game.documents:
                yield self._show()
            self._typeset(game)
        yield self._show(complete=True)

    def _open(self, problems: Problems) -> tuple[Game | None, Mapping[str, Card]]:
        with carrying_on(problems):
            game = open_game(self.source, problems, draft=self.look.draft)
            doubt_values(game, self.selection.where if self.selection else None, problems)
            return game, labelled(select(game, self.selection))
        return None, {}

    def _holds_back(self, problems: Problems) -> bool:
        """Until there has been a good view, a faulty one is better than none."""
        return self._was_good and _broken(problems)

    def _compose(self, game: Game, cards: Mapping[str, Card]) -> Iterator[Snapshot | None]:
        problems, pieces = Problems(), dict(self.view.pieces)
        composer, prover = Composer(game, problems, self.look), Prover()
        watched = [label for label in self.watched if label in cards] or list(cards)[:_FIRST_SCREEN]
        labels = dict.fromkeys([*watched, *cards])
        edited = [label for label in labels if prover.edited(cards[label], pieces.get(label, ()))]
        first = [label for label in edited if label in watched][:_AT_ONCE] or edited[:_AT_ONCE]
        urgent = dict.fromkeys([*first, *watched])
        order = dict.fromkeys([*urgent, *edited, *cards])
        shown_at = time.monotonic()

        def settle(last: bool) -> None:
            held = self._holds_back(problems)
            if held or last:
                self._found.cards = problems
            if not held:
                kept = {label: pieces[label] for label in cards if label in pieces}
                self.view = replace(self.view, game=game, cards=cards, pieces=kept)

        for done, label in enumerate(order, 1):
            with carrying_on(problems):
                made = composer.pieces(cards[label])
                pieces[label] = tuple(
                    PieceProof(p, prover.proof(p.front), prover.proof(p.back)) for p in made
                )
            due = done in (len(first) or _AT_ONCE, len(urgent)) or time.monotonic() > shown_at + _PATIENCE
            if due and done < len(order):
                settle(last=False)
                yield self._show()
                shown_at = time.monotonic()
            else:
                yield None
        settle(last=True)

    def _typeset(self, game: Game) -> None:
        if not self.typesets:
            return
        problems, prover, documents, stale = Problems(), Prover(), {}, set()
        pieces = [proof.piece for own in self.view.pieces.values() for proof in own]
        # The art of older faces will do for the credits, unless some cards are left out.
        art = art_of(face for p in pieces for face in (p.front, p.back)) if self.shows_all else None
        cards = CardFaces(game, self.look, pieces if self.view.game is game else (), art)
        for name, path in game.documents.items():
            own = Problems()
            pages = typeset(game, path, self.setup.paper.upright(), own, cards).pages
            last_good = self.view.documents.get(name) if _broken(own) else None
            documents[name] = last_good or tuple(map(prover.proof, pages))
            if last_good:
                stale.add(name)
            problems.extend(own)
        self._found.documents = problems
        self.view = replace(self.view, documents=documents, stale_documents=frozenset(stale))

    def _show(self, complete: bool = False) -> Snapshot:
        view, problems = self.view, Problems()
        problems.extend([*self._found.read, *self._found.cards])
        stale, sheets = self._holds_back(problems), view.sheets
        problems.extend(self._found.documents)
        if view.game and len(view.pieces) == len(view.cards):
            sheets = []
            with carrying_on(problems):
                sheets = sheet_proofs(view.game, [p for own in view.pieces.values() for p in own], self.setup)
        self.view = replace(view, sheets=sheets, problems=tuple(problems), stale=stale, complete=complete)
        return self.view

    def lines_of(self, problems: Iterable[Problem]) -> Mapping[Place, Excerpt]:
        """The lines at which the problems lie, from the game's own files alone."""
        places = [problem.at for problem in problems if problem.code != "limit"]
        return excerpts(
            (at for at in places if at.file and self.folder.holds(at.file)), self.source.reading.encoding
        )

    def where(self, condition: str) -> tuple[list[str], list[str]]:
        """The labels of the cards for which an expression holds, and any doubts about what it asks."""
        if not (game := self.view.game):
            return [], []
        chosen, doubts = set(select(game, Selection(where=condition))), Problems()
        doubt_values(game, condition, doubts)
        labels = [label for label, card in self.view.cards.items() if card in chosen]
        return labels, [doubt.message for doubt in doubts]


def _broken(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" and problem.code not in _HARMLESS for problem in problems)
