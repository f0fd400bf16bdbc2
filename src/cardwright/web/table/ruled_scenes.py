"""The scene of a game with rules: its zones and board, what has just been turned up, and the open request."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardwright.core.words import either
from cardwright.engine.picks import card_of
from cardwright.engine.requests import TABLE, Move
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.views import Happening, Option, Question, View
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Card
from cardwright.referee.header import Header
from cardwright.referee.language import vocabulary_of
from cardwright.web.table.faces import ShownFaces
from cardwright.web.table.play import Json
from cardwright.web.table.scenes import Zones, scene_of

GO_ON = "Go on"
_SIDES = {"west": (-1, 0), "north": (0, -1), "east": (1, 0), "south": (0, 1)}
_OFFERED = "to choose from"
_MOST_RECENT = 24


@dataclass(frozen=True)
class Scenes:
    ruleset: Ruleset
    names: Sequence[str]
    bots: Mapping[int, str]

    def words(self, verb: str, value: Any) -> str:
        """A step for people to read. A card has its name, and not its short spelling."""
        name = value.name if isinstance(value, Card) else vocabulary_of(self.ruleset).name(value)
        return f"{verb} {name}".strip()

    def heading(self, turn: int) -> Json:
        unit = "Round" if self.ruleset.rules.in_rounds else "Turn"
        return {"kind": "turn", "text": f"{unit} {turn}" if turn else "Setting up"}

    def line(self, event: Happening, times: int = 1) -> Json:
        words = f"{event.verb} a hidden card" if event.value is None else self.words(event.verb, event.value)
        who = "The table" if event.seat == TABLE else self.names[event.seat]
        return {"kind": "step", "who": f"{who}:", "text": f"{words} ×{times}" if times > 1 else words}

    def scene(self, view: View, faces: ShownFaces, declining: str = "") -> Json:
        """`view` needs the history of its last two turns. `declining` labels the option to do nothing."""
        zones, board = Zones(view, faces), view.board
        scene = scene_of(view, self.bots, self.ruleset.rules.score_name, self.names)
        if board and board.cards:
            cards = [{"card": faces.front(card), "space": space} for space, card in board.cards.items()]
            scene["board"] = {"cards": cards, "here": board.here}
            zones.in_sight.update(board.cards.values())
        self._hand_out_roles(view, zones)
        self._name_players(view, zones, faces)
        self._add_recent(view, zones, faces)
        if view.question:
            scene["offer"] = self._offer(view, zones, faces, declining)
        return {**scene, "zones": zones.on_table(), "dice": _dice(view)}

    def _hand_out_roles(self, view: View, zones: Zones) -> None:
        """A row of the cards whose parts the players take is split, so that each lies before its player."""
        for zone, laid in list(zip(view.zones, zones.json, strict=True)) if self.ruleset.roles else ():
            if zone.owner is None and tuple(str(seen.card) for seen in zone.cards) == view.players:
                zones.json.remove(laid)
                own = enumerate(laid["cards"])
                zones.json[:0] = [
                    laid | {"owner": seat, "name": "role", "count": 1, "cards": [card]} for seat, card in own
                ]

    def _name_players(self, view: View, zones: Zones, faces: ShownFaces) -> None:
        """In a shared row of one card each, such as a trick, each card says who played it."""
        recent = _latest(view)[-len(self.names) :]
        played = {
            faces.front(card): event.seat for event in recent if (card := _card_in(event, zones.in_sight))
        }
        for zone in zones.json:
            seats = [played.get(card["card"], TABLE) for card in zone["cards"]]
            if zone["owner"] is None and zone["layout"] == "row" and len(set(seats) - {TABLE}) == len(seats):
                for card, seat in zip(zone["cards"], seats, strict=True):
                    card["label"] = card["label"] or self.names[seat]

    def _add_recent(self, view: View, zones: Zones, faces: ShownFaces) -> None:
        """The cards of the latest turn that lie nowhere in sight, such as a trick that has been taken."""
        events = [event for event in _latest(view) if card_of(event.value) and not event.secret]
        events = [event for event in events if event.turn == events[-1].turn][-_MOST_RECENT:]
        rules, is_over = self.ruleset.rules, bool(events) and events[0].turn < view.turn
        if not events or (issubclass(rules, ZoneRules) and not is_over):
            return
        several = len({event.seat for event in events} - {TABLE}) > 1
        cards: list[Json] = []
        for event in events:
            if (card := card_of(event.value)) and card not in zones.in_sight:
                label = self.names[event.seat] if several and event.seat != TABLE else None
                new = {"card": faces.front(card), "label": label, "copies": 1}
                if issubclass(rules, ZoneRules) and cards and cards[-1] | {"copies": 1} == new:
                    cards[-1]["copies"] += 1
                else:
                    cards.append(new)
        whose = "the" if several or events[-1].seat == TABLE else f"{self.names[events[-1].seat]}'s"
        if cards:
            zones.add_row(f"{whose} {'last ' * is_over}{'round' if rules.in_rounds else 'turn'}", cards)
            zones.json[-1] |= {"id": "recent", "past": is_over}

    def _offer(self, view: View, zones: Zones, faces: ShownFaces, declining: str) -> Json:
        question = view.question
        assert question
        options = [
            {"id": number, **self._option(option, view, zones, faces, declining)}
            for number, option in enumerate(question.options)
        ]
        if loose := dict.fromkeys(option["card"] for option in options if option.get("zone") == _OFFERED):
            zones.add_row(_OFFERED, [{"card": card} for card in loose])
            zones.json[-1]["layout"] = "offered"
        return {
            "prompt": f"{self.names[view.seat or 0]}, {_wanted(question, declining)}",
            "options": options,
            "refusals": [
                {**zones.target(spot), "reason": f"{why}."} for spot, why in question.refusals.items()
            ],
        }

    def _option(self, option: Option, view: View, zones: Zones, faces: ShownFaces, declining: str) -> Json:
        if option.move is None:
            return {"label": declining, "declines": True}
        move, board = option.move, view.board
        told = {"verb": move.verb, "label": self.words(*move), "again": option.again}
        if card := card_of(move.value):
            if board and card in board.cards.values():
                return {**told, "zone": "board", "card": faces.front(card)}
            return told | (
                zones.target(option.spot) if option.spot else {"zone": _OFFERED, "card": faces.front(card)}
            )
        return {**told, "space": _space_of(move, view)}


def _wanted(question: Question, declining: str) -> str:
    moves = [option.move for option in question.options if option.move]
    verbs = list(
        {move.verb: f"{move.verb}{' a card' * bool(card_of(move.value))}" for move in moves}.values()
    )
    if not verbs:
        return "you have nothing to answer with."
    if len(verbs) == 1 and moves[0].value is not True and not card_of(moves[0].value):
        return "choose." if len(moves) == len(question.options) else "you may choose."
    if len(moves) == len(question.options):
        return f"{either(verbs)}."
    return f"{either([*verbs, declining.lower()])}?" if declining != GO_ON else f"you may {either(verbs)}."


def names_of(header: Header) -> list[str]:
    """Each seat's name, with the role that a person takes in brackets."""
    people = header.people
    return [
        f"{people[role]} ({role})" if people.get(role, role) != role else role
        for role in header.terms.players
    ]


def _latest(view: View) -> list[Happening]:
    return [event for event in view.history if event.turn >= view.turn - 1 and not event.sealed]


def _dice(view: View) -> Json | None:
    """The last roll, until a later turn has had its first step."""
    events = _latest(view)
    for number, event in reversed(list(enumerate(events))):
        values = event.value if isinstance(event.value, tuple) else (event.value,)
        if event.turn == events[-1].turn and event.chance and all(type(value) is int for value in values):
            return {
                "values": values,
                "roll": [event.turn, sum(e.turn == event.turn for e in events[:number])],
            }
    return None


def _card_in(event: Happening, cards: set[Card]) -> Card | None:
    return card if (card := card_of(event.value)) in cards else None


def _space_of(move: Move, view: View) -> tuple[int, int] | None:
    """The space of a board that a side such as `north` means."""
    if not (view.board and view.board.here and isinstance(move.value, str) and move.value in _SIDES):
        return None
    (x, y), (east, south) = view.board.here, _SIDES[move.value]
    return x + east, y + south
