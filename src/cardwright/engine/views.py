"""What one seat knows of a match, as plain values. Players are given nothing else."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardwright.engine.choices import Offer, OneOf
from cardwright.engine.match import Match, Played
from cardwright.engine.picks import Pick, card_of
from cardwright.engine.pieces import Pile
from cardwright.engine.requests import UNSEEN, Move, Request
from cardwright.engine.rules import BOOKKEEPING, Board, Ending, Rules
from cardwright.engine.worlds import table_seen_by
from cardwright.engine.zone_rules import ZoneRules
from cardwright.engine.zones import PUBLIC, Copy, Piles, Zone
from cardwright.game.model import Card

Spot = tuple[int, int]
"""A zone's place in a view, and a card's place in that zone."""


@dataclass(frozen=True)
class CardView:
    card: Card | None
    """None if the seat does not know it."""
    face_up: bool = False
    """The seat sees it now, and does not merely remember it."""
    counters: Mapping[str, Any] = field(default_factory=dict)
    host: Spot | None = None


@dataclass(frozen=True)
class ZoneView:
    name: str
    owner: int | None
    cards: tuple[CardView, ...]
    """From the bottom up. Where there is no order, the known cards come first, in the order of their deck."""
    kind: str
    """`hand` (no order), `pile` (face down), `row` (face up) or `piles` (one for each card)."""
    back: str | None = None
    """The deck whose back its unknown cards have, if that is known."""
    emptied: tuple[Card, ...] = ()
    """Of `piles`, the cards that have run out."""


@dataclass(frozen=True)
class Option:
    answer: Any
    """What to give `Match.answer`."""
    move: Move | None
    """None for declining."""
    spot: Spot | None = None
    """The card that it uses, if one lies in a zone."""
    again: bool = False
    """Its verb may be used again and again at no cost, so a player may want it for every card."""


@dataclass(frozen=True)
class Question:
    options: tuple[Option, ...]
    refusals: Mapping[Spot, str]
    """Why each other card that might be meant cannot be used."""
    rule: str
    secret: bool
    chosen: tuple[Spot, ...] = ()
    """Where several cards are chosen one by one, those that have been."""


@dataclass(frozen=True)
class Happening:
    turn: int
    seat: int
    verb: str
    value: Any
    """None if only others saw it."""
    chance: bool = False
    secret: bool = False
    sealed: bool = False
    """It is the seat's own choice, which the others do not learn of until all have chosen."""


@dataclass(frozen=True)
class View:
    seat: int | None
    """None for someone who only watches."""
    players: tuple[str, ...]
    scores: tuple[int, ...]
    out: frozenset[int]
    turn: int
    player: int
    zones: tuple[ZoneView, ...]
    counters: tuple[tuple[str, int | None, Any], ...]
    """Each one's name, owner and value."""
    position: tuple[str, ...]
    board: Board | None
    waiting: tuple[int, ...]
    """The seats that may answer now."""
    question: Question | None
    history: tuple[Happening, ...]
    story: tuple[tuple[int, str], ...]
    """What the rules have said, each with its turn."""
    ending: Ending | None


def has_secrets(table: Rules) -> bool:
    """Whether some player may know what another does not."""
    if isinstance(table, ZoneRules):
        return any(zone.viewers != PUBLIC for zone in table.all_zones())
    return any(table.hands)


def view_of(match: Match, seat: int | None, since: int = 0) -> View:
    """The seat's view, with the history from turn `since` on. What the seat cannot know leaves no trace."""
    table, requests = match.table, match.open_requests()
    # The rules' own words about the table are made from a copy that has no secrets.
    shown = table_seen_by(match, len(table.players) if seat is None else seat) if any(table.hands) else table
    places: dict[Copy, Spot] = {}
    zones = [*_zones(table, seat, places), *_pieces(shown)]
    request = requests.get(seat) if seat is not None else None
    turns = [played for played in match.history if played.number >= since]
    return View(
        seat=seat,
        players=table.players,
        scores=tuple(table.scores),
        out=frozenset(table.out if isinstance(table, ZoneRules) else ()),
        turn=table.turns,
        player=int(table.player),
        zones=tuple(zones),
        counters=tuple(_counters(table)),
        position=tuple(shown.show_position()),
        board=(board := shown.show_board()) and Board(dict(board.cards), board.here),
        waiting=tuple(requests),
        question=_question(table, request, zones, places) if request and not request.chance else None,
        history=tuple(happening for played in turns for happening in _history(played, seat)),
        story=tuple((played.number, sentence) for played in turns for sentence in played.story or ()),
        ending=table.ending,
    )


def answers_seen(match: Match, seat: int | None, turn: int, start: int) -> tuple[list[Any], bool]:
    """A turn's answers from `start` on, and whether it is over. A choice that was declined is None.

    `UNSEEN` stands for a secret or sealed answer of another's, and for a request with nothing to choose.
    """
    if turn >= len(match.history):
        return [], False
    played, seen = match.history[turn], []
    for request, answer in played.answers[start:]:
        is_own = request.seat == seat and not request.chance
        is_hidden = (request.batch and request.batch.waiting) or request.hides(answer)
        is_idle = answer is None and isinstance(request, Offer | OneOf) and not request.moves
        seen.append(UNSEEN if is_idle or (is_hidden and not is_own) else answer)
    return seen, played.scores is not None


def _zones(table: Rules, seat: int | None, places: dict[Copy, Spot]) -> Iterator[ZoneView]:
    if not isinstance(table, ZoneRules):
        return

    def knows(seats: int) -> bool:
        return seats == PUBLIC if seat is None else bool(seats >> seat & 1)

    def order(copy: Copy) -> tuple[Any, ...]:
        own = repr(sorted((copy.counters or {}).items()))
        return (0, copy.card.deck, copy.card.number, own) if knows(copy.seen) else (1, own)

    laid = [
        (zone, zone.copies if zone.ordered else sorted(zone.copies, key=order)) for zone in table.all_zones()
    ]
    places.update((copy, (z, c)) for z, (_, copies) in enumerate(laid) for c, copy in enumerate(copies))
    for zone, copies in laid:
        cards = (
            CardView(
                copy.card if knows(copy.seen) else None,
                knows(copy.seen) and knows(zone.viewers),
                {name: _plain(value) for name, value in (copy.counters or {}).items()},
                places.get(copy.host) if copy.host else None,
            )
            for copy in copies
        )
        owner = None if zone.owner is None else int(zone.owner)
        piles = zone.piles if isinstance(zone, Piles) else {}
        emptied = tuple(card for card, pile in piles.items() if not pile)
        yield ZoneView(zone.name, owner, tuple(cards), _kind(zone), table.backs.get(zone.name), emptied)


def _kind(zone: Zone) -> str:
    if isinstance(zone, Piles):
        return "piles"
    return "row" if zone.viewers == PUBLIC else "hand" if zone.viewers else "pile"


def _pieces(table: Rules) -> Iterator[ZoneView]:
    """What rules without zones keep on `self`: hands, face-down piles, and lists of face-up cards."""
    for seat, hand in enumerate(table.hands if any(table.hands) else ()):
        known = sorted(hand.known, key=lambda card: (card.deck, card.number))
        cards = [*(CardView(card, True) for card in known), *[CardView(None)] * (len(hand) - len(known))]
        yield ZoneView("hand", seat, tuple(cards), "hand")
    for name, value in vars(table).items():
        if name in BOOKKEEPING or name == "hands" or name.startswith("_"):
            continue
        each = isinstance(value, list) and len(value) == len(table.players)
        each = each and all(isinstance(own, list | Pile) for own in value)
        for owner, held in enumerate(value) if each else [(None, value)]:
            if isinstance(held, Pile):
                decks = {card.deck for card in held.kinds}
                back = decks.pop() if len(decks) == 1 else None
                yield ZoneView(name, owner, (CardView(None),) * len(held), "pile", back)
            elif isinstance(held, list) and held and all(isinstance(card, Card) for card in held):
                yield ZoneView(name, owner, tuple(CardView(card, True) for card in held), "row")


def _counters(table: Rules) -> Iterator[tuple[str, int | None, Any]]:
    for name, values in table.counters.items() if isinstance(table, ZoneRules) else ():
        shared = len(values) != len(table.players)
        yield from ((name, None if shared else seat, _plain(value)) for seat, value in enumerate(values))


def _plain(value: Any) -> Any:
    """A counter may hold a player or a card. Of a hidden card it tells nothing."""
    if isinstance(value, Copy):
        return str(value) if value.seen == PUBLIC else "a hidden card"
    if isinstance(value, list | tuple):
        return ", ".join(str(_plain(item)) for item in value)
    return value if value is None or type(value) in (int, float, bool, str) else str(value)


def _question(
    table: Rules, request: Request, zones: Sequence[ZoneView], places: Mapping[Copy, Spot]
) -> Question:
    picks = [part for part in request.parts() if isinstance(part, Pick)]

    def spot(move: Move) -> Spot | None:
        if own := [pick for pick in picks if pick.verb == move.verb and move.value in pick.values]:
            return places.get(own[0].values[move.value])
        lying = [(z, c) for z, zone in enumerate(zones) for c, seen in enumerate(zone.cards) if seen.card]
        lying.sort(key=lambda at: zones[at[0]].owner != request.seat)
        return next(((z, c) for z, c in lying if zones[z].cards[c].card is move.value), None)

    options = []
    for answer in dict.fromkeys(request.options):
        move = None if answer is None else request.move(answer)
        again = any(move and p.verb == move.verb and p.repeats and not p.choice.costs for p in picks)
        options.append(Option(answer, move, spot(move) if move and card_of(move.value) else None, again))
    options.sort(key=lambda option: option.spot or (-1, -1))
    offered, refusals = {option.move.value for option in options if option.move}, dict[Spot, str]()
    for pick in picks:
        for label, copy in pick.values.items():
            if label not in offered and (refusal := pick.refusal(Move(pick.verb, label))):
                refusals.setdefault(places[copy], refusal.reason)
    verbs = [move.verb for move in request.moves if isinstance(move.value, Card)]
    verbs = list(dict.fromkeys(verbs)) or [verb.word for verb in table.verbs]
    for z, zone in enumerate(zones if not picks else ()):
        for c, seen in enumerate(zone.cards if zone.kind == "hand" and zone.owner == request.seat else ()):
            objections = (table.objection(request.seat, Move(verb, seen.card)) for verb in verbs)
            if seen.card not in offered and (objection := next(filter(None, objections), None)):
                refusals[z, c] = objection.reason
    chosen = tuple(places[copy] for pick in picks for copy in pick.chosen)
    return Question(tuple(options), dict(sorted(refusals.items())), request.rule, request.secret, chosen)


def _history(played: Played, seat: int | None) -> Iterator[Happening]:
    for event in played.events:
        request = event.request
        if request.secret and request.chance:
            continue
        secret, sealed = (
            request.hides(Move(event.verb, event.value)),
            bool(request.batch and request.batch.waiting),
        )
        when = played.number, int(event.seat)
        if event.seat == seat or not (secret or sealed):
            yield Happening(*when, event.verb, event.value, request.chance, secret, sealed)
        elif not sealed:
            yield Happening(*when, request.verb or "choose", None, secret=True)
