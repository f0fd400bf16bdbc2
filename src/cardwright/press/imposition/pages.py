"""Which face goes where on which page. This is geometry only: nothing here draws."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal, NamedTuple

from cardwright.core.messages import quote
from cardwright.core.problems import NOWHERE, CardwrightError, Place, refusal
from cardwright.core.units import INCH, MM, Size, size_name
from cardwright.press.graphics.outlines import PLAIN_SHAPES
from cardwright.press.imposition.honeycomb import honeycombs
from cardwright.press.imposition.slots import SLACK, Flip, Slot, bounds
from cardwright.press.imposition.tiles import OVERLAP, Tile, tiling_for
from cardwright.press.marks import Face, Piece

Backs = Literal["long-edge", "short-edge", "manual", "fold", "none"]
Duplex = Literal["long-edge", "short-edge"] | None

MARGIN = INCH / 4
"""What a printer may leave blank at each edge."""
FREE_BLEED = 2 * MM
"""Unless a bleed is asked for, cards get this much wherever no other card is in the way."""
_GUTTER = 3 * MM
"""From the fold to the cards, where that costs no card."""
_LARGEST_CARD = 130 * MM
"""A piece that is no longer than this is held in the hand, and is never tiled."""


class Template(NamedTuple):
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
    overlap: float = OVERLAP
    """Of a board's tiles."""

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


class Grid(NamedTuple):
    """The slots for the fronts on one sheet."""

    slots: tuple[Slot, ...]
    fold: Flip | None = None
    staggered: bool = False
    """It is a honeycomb, in which no straight cut runs between the pieces."""


@dataclass(frozen=True)
class Page:
    sheet: int
    """From 1."""
    side: Literal["fronts", "backs"]
    slots: tuple[Slot, ...]
    faces: tuple[Face, ...] = field(repr=False)
    fold: Flip | None = None
    """On a page that holds the backs too, how it is folded."""
    staggered: bool = False
    tile: Tile | None = None
    """On a page of a board. Its one face is the whole board, and its one slot is the tile's."""


Sheet = tuple[Page, Page | None]
"""A sheet's front, and its back if anything is printed there."""


def impose(pieces: Sequence[Piece], setup: Setup) -> list[Page]:
    """The pages in printing order. Each size and shape has sheets of its own, and boards come last."""
    sheets: list[Sheet] = []
    boards: list[Piece] = []
    for group in by_size(pieces).values():
        if is_board(group[0], setup):
            boards += group
        else:
            sheets += _card_sheets(group, setup)
    sheets += [sheet for board in boards for sheet in _board_sheets(board, setup)]
    fronts = [replace(front, sheet=number) for number, (front, _) in enumerate(sheets, 1)]
    if setup.backs in ("none", "fold") or not any(back for _, back in sheets):
        return fronts
    blank = Page(0, "backs", (), ())
    backs = [replace(back or blank, sheet=number) for number, (_, back) in enumerate(sheets, 1)]
    if setup.backs == "manual":
        return fronts + backs
    return [page for sheet in zip(fronts, backs, strict=True) for page in sheet]


def _card_sheets(group: Sequence[Piece], setup: Setup) -> Iterator[Sheet]:
    grid = grid_for(group[0], setup)
    behind = tuple(slot.behind(setup.paper, grid.fold or setup.flip) for slot in grid.slots)
    shifted = tuple(slot.moved(*setup.shift) for slot in behind)
    copies = [piece for piece in group for _ in range(piece.count)]
    for start in range(0, len(copies), len(grid.slots)):
        cards = copies[start : start + len(grid.slots)]
        used, up, down = len(cards), tuple(card.front for card in cards), tuple(card.back for card in cards)
        front = Page(0, "fronts", grid.slots[:used], up, grid.fold, grid.staggered)
        if grid.fold:
            yield replace(front, slots=front.slots + behind[:used], faces=up + down), None
        else:
            yield front, replace(front, side="backs", slots=shifted[:used], faces=down)


def is_board(piece: Piece, setup: Setup) -> bool:
    """Whether the piece is tiled, since no page holds it."""
    size = piece.front.size
    if setup.template or max(size.width, size.height) <= _LARGEST_CARD:
        return False
    return not any(_grid(piece.front, setup, turn).slots for turn in (0, 90))


def _board_sheets(piece: Piece, setup: Setup) -> Iterator[Sheet]:
    """The key, then the tiles. A back of the designer's own is a second board, to glue behind the first."""
    tiling = tiling_for(piece.front.size, setup.paper, setup.margin, setup.overlap)
    if tiling is None:
        raise _too_large(piece, setup)
    lying = Slot.of(tiling.tile, 0, 0, tiling.turn)
    slot = lying.moved((setup.paper.width - lying.width) / 2, (setup.paper.height - lying.height) / 2)
    sides = [(piece.front, piece.card.name)]
    if piece.own_back and setup.backs != "none":
        sides.append((piece.back, f"{piece.card.name} (back)"))
    for face, title in sides:
        for index in (None, *list(range(tiling.count)) * piece.count):
            yield Page(0, "fronts", (slot,), (face,), tile=Tile(tiling, title, index)), None


def by_size(pieces: Iterable[Piece]) -> dict[str, list[Piece]]:
    """The pieces that are cut alike, under a name such as `poker`, `25x25mm-round` or `91x68mm-outline`."""
    groups: dict[str, list[Piece]] = {}
    outlines: dict[str, int] = {}
    named = cache(size_name)
    for piece in pieces:
        shape = piece.front.shape
        if shape not in PLAIN_SHAPES:
            shape = f"outline-{outlines.setdefault(shape, len(outlines) + 1)}".removesuffix("-1")
        groups.setdefault(f"{named(piece.front.size)}-{shape}".removesuffix("-rectangle"), []).append(piece)
    return groups


def grid_for(piece: Piece, setup: Setup) -> Grid:
    """The arrangement that holds most cards of this piece's size; an upright one if that holds as many."""
    if setup.template:
        return _from_template(piece, setup.template)
    if setup.backs == "fold":
        folds: tuple[Flip, ...] = ("sideways", "over")
        ways = [(turn, fold, gutter) for gutter in (_GUTTER, 0) for fold in folds for turn in (0, 90)]
        grids = [_grid(piece.front, setup, *way) for way in ways]
    else:
        grids = [_grid(piece.front, setup, turn) for turn in (0, 90)]
    best = max(grids, key=lambda grid: len(grid.slots))
    if not best.slots:
        raise _too_large(piece, setup)
    return best


def _grid(face: Face, setup: Setup, turn: int, fold: Flip | None = None, gutter: float = 0) -> Grid:
    """The fullest block of such faces: centred on the paper, or else up against a fold in its middle."""
    cell, paper, bleed = Slot.of(face.size, 0, 0, turn), setup.paper, setup.bleed or 0
    between, start = 2 * bleed + setup.gap, setup.margin + bleed
    from_fold = max(gutter, between / 2)
    right = paper.width / 2 - from_fold if fold == "sideways" else paper.width - start
    bottom = paper.height / 2 - from_fold if fold == "over" else paper.height - start
    room = Size(right - start, bottom - start)
    across, down = _starts(room.width, cell.width, between), _starts(room.height, cell.height, between)
    rows = [cell.moved(x, y) for y in down for x in across]
    slots = max([rows, *honeycombs(face.shape, cell, room, between)], key=len)
    if not slots:
        return Grid((), fold)
    block = bounds(slots)
    x = right - block.width if fold == "sideways" else (paper.width - block.width) / 2
    y = bottom - block.height if fold == "over" else (paper.height - block.height) / 2
    return Grid(tuple(slot.moved(x, y) for slot in slots), fold, staggered=slots is not rows)


def _starts(room: float, card: float, between: float) -> list[float]:
    count = int((room + between + SLACK) // (card + between))
    return [index * (card + between) for index in range(count)]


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
