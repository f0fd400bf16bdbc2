"""Which face goes where on which page. This is geometry only: nothing here draws."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from cardwright.core.problems import NOWHERE, CardwrightError, Place, quote, refusal
from cardwright.core.units import INCH, MM, Size, size_name
from cardwright.press.imposition.slots import SLACK, Flip, Slot
from cardwright.press.marks import Face, Piece

Backs = Literal["long-edge", "short-edge", "manual", "fold", "none"]
Duplex = Literal["long-edge", "short-edge"] | None

MARGIN = INCH / 4
"""What a printer may leave blank at each edge."""
FREE_BLEED = 2 * MM
"""Unless a bleed is asked for, cards get this much wherever no other card is in the way."""
_GUTTER = 3 * MM
"""From the fold to the cards, where that costs no card."""


@dataclass(frozen=True)
class Template:
    """Fixed places for cards of one size, as on pre-cut stock."""

    paper: Size
    card: Size
    slots: tuple[Slot, ...]
    bleed: float | None = None
    marks: bool = False
    at: Place = NOWHERE


@dataclass(frozen=True)
class Setup:
    """How cards are put on paper. Lengths are points."""

    paper: Size
    backs: Backs = "long-edge"
    margin: float = MARGIN
    gap: float = 0.0
    """Between neighbours, outside their bleed."""
    bleed: float | None = None
    """Around every card. With None, cards get what there is room for."""
    shift: tuple[float, float] = (0.0, 0.0)
    """How far to move the pages of backs, to the right and down."""
    marks: bool = True
    template: Template | None = None

    @property
    def flip(self) -> Flip:
        """How the sheet is turned between its two sides."""
        return "sideways" if (self.backs == "short-edge") == self.paper.landscape else "over"

    @property
    def duplex(self) -> Duplex:
        return self.backs if self.backs in ("long-edge", "short-edge") else None

    @property
    def reach(self) -> float:
        """The most bleed that any card gets."""
        return FREE_BLEED if self.bleed is None else self.bleed


@dataclass(frozen=True)
class Grid:
    """The slots for the fronts on one sheet."""

    slots: tuple[Slot, ...]
    fold: Flip | None = None


@dataclass(frozen=True)
class Page:
    sheet: int
    """From 1."""
    side: Literal["fronts", "backs"]
    slots: tuple[Slot, ...]
    faces: tuple[Face, ...] = field(repr=False)
    fold: Flip | None = None
    """On a page that holds the backs too, how it is folded."""


def impose(pieces: Sequence[Piece], setup: Setup) -> list[Page]:
    """The pages in printing order. Each size and shape has sheets of its own."""
    fronts: list[Page] = []
    backs: list[Page] = []
    for group in by_size(pieces).values():
        grid = grid_for(group[0], setup)
        behind = tuple(slot.behind(setup.paper, grid.fold or setup.flip) for slot in grid.slots)
        shifted = tuple(slot.moved(*setup.shift) for slot in behind)
        copies = [piece for piece in group for _ in range(piece.count)]
        for start in range(0, len(copies), len(grid.slots)):
            cards = copies[start : start + len(grid.slots)]
            sheet, used = len(fronts) + 1, len(cards)
            up, down = tuple(card.front for card in cards), tuple(card.back for card in cards)
            if grid.fold:
                fronts.append(Page(sheet, "fronts", grid.slots[:used] + behind[:used], up + down, grid.fold))
            else:
                fronts.append(Page(sheet, "fronts", grid.slots[:used], up))
                backs.append(Page(sheet, "backs", shifted[:used], down))
    if setup.backs in ("none", "fold"):
        return fronts
    if setup.backs == "manual":
        return fronts + backs
    return [page for sheet in zip(fronts, backs, strict=True) for page in sheet]


def by_size(pieces: Iterable[Piece]) -> dict[str, list[Piece]]:
    """The pieces that are cut alike, under a name such as `poker` or `25x25mm-round`."""
    groups: dict[str, list[Piece]] = {}
    named = cache(size_name)
    for piece in pieces:
        name = f"{named(piece.front.size)}-{piece.front.shape}".removesuffix("-rectangle")
        groups.setdefault(name, []).append(piece)
    return groups


def grid_for(piece: Piece, setup: Setup) -> Grid:
    """The arrangement that holds most cards of this piece's size; an upright one if that holds as many."""
    card = piece.front.size
    if setup.template:
        return _from_template(piece, setup.template)
    if setup.backs == "fold":
        folds: tuple[Flip, ...] = ("sideways", "over")
        ways = [(turn, fold, gutter) for gutter in (_GUTTER, 0) for fold in folds for turn in (0, 90)]
        grids = [_grid(card, setup, *way) for way in ways]
    else:
        grids = [_grid(card, setup, turn) for turn in (0, 90)]
    best = max(grids, key=lambda grid: len(grid.slots))
    if not best.slots:
        raise _too_large(piece, setup)
    return best


def _grid(card: Size, setup: Setup, turn: int, fold: Flip | None = None, gutter: float = 0) -> Grid:
    cell = Slot.of(card, 0, 0, turn)
    across = _positions(setup.paper.width, cell.width, setup, gutter if fold == "sideways" else None)
    down = _positions(setup.paper.height, cell.height, setup, gutter if fold == "over" else None)
    return Grid(tuple(cell.moved(x, y) for y in down for x in across), fold)


def _positions(paper: float, card: float, setup: Setup, gutter: float | None) -> list[float]:
    """Where cards start along one side of the paper: centred, or else up against a fold in its middle."""
    bleed = setup.bleed or 0
    between = 2 * bleed + setup.gap
    start = setup.margin + bleed
    end = paper - start if gutter is None else paper / 2 - max(gutter, between / 2)
    count = max(int((end - start + between + SLACK) // (card + between)), 0)
    block = count * (card + between) - between
    first = (paper - block) / 2 if gutter is None else end - block
    return [first + index * (card + between) for index in range(count)]


def _from_template(piece: Piece, template: Template) -> Grid:
    card = piece.front.size
    if not template.card.upright().matches(card.upright()):
        message = (
            f"this template is for cards of {template.card}, but those of the deck {quote(piece.card.deck)} "
            f"are {card}. Use another template, or pick the cards that fit with --deck."
        )
        raise refusal(template.at, "option", message)
    extra = 0 if card.landscape == template.card.landscape else 90
    return Grid(tuple(Slot.of(card, slot.x, slot.y, (slot.turn + extra) % 360) for slot in template.slots))


def _too_large(piece: Piece, setup: Setup) -> CardwrightError:
    bleed = f" and {setup.bleed / MM:.3g} mm of bleed" if setup.bleed else ""
    twice, unfolded = (" beside its back", ", another --backs") if setup.backs == "fold" else ("", "")
    message = (
        f"{quote(piece.card.name)} is {piece.front.size}, and does not fit{twice} on paper of {setup.paper} "
        f"with margins of {setup.margin / MM:.3g} mm{bleed}. "
        f"Use a larger --paper, a smaller --margin{unfolded} or a smaller card."
    )
    return refusal(piece.card.at, "card-too-large", message)
