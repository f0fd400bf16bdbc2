"""A view as the JSON from which the page is drawn. Lengths are points."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardwright.core.problems import Place, Problem
from cardwright.core.units import INCH, SAFE_MARGIN
from cardwright.core.values import show
from cardwright.game.effect_cells import as_cell
from cardwright.game.model import Card, Deck
from cardwright.press.imposition.options import DEFAULT_PAPERS
from cardwright.web.preview.proof import PieceProof, Proof
from cardwright.web.preview.proofs import Proofs, Snapshot

BLEED = INCH / 8
MOST_PROBLEMS = 100


def state_of(proofs: Proofs, view: Snapshot) -> dict[str, Any]:
    game = view.game
    decks = game.decks.values() if game else ()
    backs = Counter(key for own in view.pieces.values() for key in {piece.back.key for piece in own})
    return {
        "title": game.title if game else Place(proofs.file).path,
        "file": Place(proofs.file).path,
        "color": game.colors["primary"] if game else None,
        "notes": game.notes if game else (),
        "reading": view.reading,
        "stale": view.stale,
        "complete": view.complete,
        "rules": "none" if game and not game.rules else "ready" if proofs.may_run(game) else "untrusted",
        "game": game.name if game else None,
        "guides": {"bleed": BLEED, "safe": SAFE_MARGIN},
        "paper": proofs.paper,
        "papers": list(dict.fromkeys([*DEFAULT_PAPERS, proofs.first_paper, proofs.paper])),
        "backs": proofs.sheets.backs,
        "decks": [_deck(deck) for deck in decks],
        "cards": [_card(label, card, view, backs) for label, card in view.cards.items()],
        "sheets": [{"sheet": page.sheet, "side": page.side, **_page(proof)} for page, proof in view.sheets],
        "documents": [
            {"name": name, "stale": name in view.stale_documents, "pages": [_page(proof) for proof in pages]}
            for name, pages in view.documents.items()
        ],
        "errors": view.errors,
        "warnings": len(view.problems) - view.errors,
        "problems": problems_json(proofs, view.problems, {} if view.stale else view.cards),
    }


def problems_json(
    proofs: Proofs, problems: Sequence[Problem], cards: Mapping[str, Card]
) -> list[dict[str, Any]]:
    """The gravest problems, each with its line and the card that is written there."""
    shown = sorted(problems, key=lambda problem: problem.severity)[:MOST_PROBLEMS]
    lines = proofs.lines_of(shown)
    owners = {row: label for label, card in cards.items() for row in _rows(card)} if shown else {}
    return [
        {
            **problem.to_json(),
            "excerpt": lines[problem.at].text if problem.at in lines else None,
            "offset": lines[problem.at].offset if problem.at in lines else None,
            "card": owners.get((problem.at.file, problem.at.tab, problem.at.line)),
        }
        for problem in shown
    ]


def _rows(card: Card) -> Iterator[object]:
    places = (card.at, *card.places.values(), *(effect.at for effect in card.effects))
    return ((at.file, at.tab, at.line) for at in places if at.line)


def _page(proof: Proof) -> dict[str, Any]:
    return {"key": proof.key, "size": [proof.size.width, proof.size.height]}


def _deck(deck: Deck) -> dict[str, Any]:
    return {
        "name": deck.name,
        "title": deck.title,
        "shape": deck.shape,
        "file": Place(deck.source).path,
        "size": [deck.size.width, deck.size.height],
        "measures": str(deck.size),
    }


def _card(label: str, card: Card, view: Snapshot, backs: Counter[str]) -> dict[str, Any]:
    fields = {key: show(value) for key, value in card.fields.items() if key != "effects"}
    if card.effects:
        fields["effects"] = as_cell(card.effects)
    pieces = view.pieces.get(label, ())
    # A back that other cards share says nothing about this one.
    sides = [*(piece.front for piece in pieces), *(p.back for p in pieces if backs[p.back.key] == 1)]
    return {
        "label": label,
        "name": card.name,
        "deck": card.deck,
        "type": card.type,
        "count": card.count,
        "line": card.at.line,
        "place": _place(card.at),
        "fields": fields,
        "words": " ".join(dict.fromkeys(side.words for side in sides)),
        "pieces": [_piece(proof) for proof in pieces],
    }


def _piece(proof: PieceProof) -> dict[str, Any]:
    shapes = [proof.piece.front.shape, proof.piece.back.shape]
    return {"front": proof.front.key, "back": proof.back.key, "count": proof.piece.count, "shapes": shapes}


def _place(at: Place) -> str:
    if at.tab and at.line:
        return f'{at.path}, tab "{at.tab}", row {at.line}'
    return f"{at.path}:{at.line}" if at.line else at.path
