"""A seat's view as the JSON from which the page is drawn. Nothing here looks past the view."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardwright.core.words import either
from cardwright.engine.picks import card_of
from cardwright.engine.views import CardView, Spot, View, ZoneView
from cardwright.game.model import Card
from cardwright.web.table.faces import ShownFaces
from cardwright.web.table.play import Json

_LONGEST_ROW = 14
_BOX = "box"
_HEAPS = re.compile(
    r"discard|trash|waste|grave|taken|won|tricks|spent|used|burn|removed|^gone$|^dead$|exile|^pile$|^deck$"
)
"""Names of open zones in which a player at a table would square the cards up."""


def scene_of(view: View, bots: Mapping[int, str], score_name: str, names: Sequence[str] = ()) -> Json:
    """All of a scene but its cards."""
    # A score that is worked out at the end of each turn would lag behind the counter that it repeats.
    repeated = not view.ending and any(name == score_name for name, _, _ in view.counters)
    players = [
        {
            "name": name,
            "bot": bots.get(seat),
            "score": None if repeated else view.scores[seat],
            "counters": _counters(view, seat),
        }
        for seat, name in enumerate(names or view.players)
    ]
    ending = view.ending and ending_json(
        names or view.players, view.ending.winners, view.ending.lost, view.ending.how
    )
    return {
        "seat": view.seat,
        "turn": view.turn,
        "players": players,
        "scoreName": score_name,
        "counters": _counters(view, None),
        "position": view.position,
        "waiting": [seat for seat in view.waiting if seat >= 0],
        "ending": ending,
        "zones": [],
        "board": None,
        "dice": None,
        "offer": None,
    }


def ending_json(names: Sequence[str], winners: Sequence[int], lost: bool, how: str = "") -> Json:
    won = [names[seat] for seat in winners]
    if won:
        words = f"{either(won, 'and')} {'win' if len(won) > 1 else 'wins'}"
    else:
        words = "The game is lost" if lost else "A draw"
    return {"text": f"{words}, by {how}." if how else f"{words}.", "winners": list(winners)}


def _counters(view: View, seat: int | None) -> dict[str, Any]:
    own = {_words(name): value for name, owner, value in view.counters if owner == seat}
    shown = {name: value for name, value in own.items() if value is not False and value not in (None, "")}
    return {"out": True} | shown if seat in view.out else shown


def _words(name: str) -> str:
    return name.replace("_", " ").replace("-", " ")


class Zones:
    """The zones of a game with rules, laid out as a player would lay them."""

    def __init__(self, view: View, faces: ShownFaces) -> None:
        self._view, self._faces = view, faces
        self._spots: dict[Spot, Json] = {}
        options = view.question.options if view.question else ()
        self._offered = {option.spot for option in options if option.spot}
        self._chosen = _chosen(view)
        self.in_sight: set[Card] = set()
        """The cards that lie face up, apart from those of a supply."""
        self.json = [self._zone(number, zone) for number, zone in enumerate(view.zones)]

    def target(self, spot: Spot) -> Json:
        """How an option or a refusal names the card at a spot."""
        return self._spots[spot]

    def add_row(self, name: str, cards: Sequence[Json]) -> None:
        """Add a row that is no zone of the game's."""
        row = {"id": name, "name": name, "owner": None, "layout": "row", "back": self._faces.back(None)}
        self.json.append(
            {**row, "cards": cards, "hidden": 0, "count": sum(c.get("copies", 1) for c in cards)}
        )

    def on_table(self) -> list[Json]:
        """Those worth their room. The box is not, nor a shared zone with nothing in it."""
        offered = {self._spots[spot]["zone"] for spot in self._offered if spot in self._spots}

        def is_idle(zone: Json) -> bool:
            return zone["owner"] is None and (zone["name"] == _BOX or not (zone["count"] or zone["cards"]))

        return [zone for zone in self.json if zone["id"] in offered or not is_idle(zone)]

    def _layout(self, number: int, zone: ZoneView) -> str:
        if zone.kind == "hand":
            hands = [other.name for other in self._view.zones if other.kind == "hand"]
            return "hand" if zone.name == ("hand" if "hand" in hands else hands[0]) else "row"
        if zone.kind == "piles" or any(z == number and c < len(zone.cards) - 1 for z, c in self._offered):
            return "row"
        long = len({seen.card for seen in zone.cards}) > _LONGEST_ROW
        return "pile" if zone.kind == "pile" or long or _HEAPS.search(zone.name.lower()) else "row"

    def _zone(self, number: int, zone: ZoneView) -> Json:
        name, layout = f"{zone.name} {zone.owner}", self._layout(number, zone)
        cards: list[Json] = []
        stacks = self._stacks(zone, layout)
        # Copies that are alike all answer to one option.
        unlike = {seen.card for seen in zone.cards if seen.counters or seen.host}
        for places in stacks:
            card = self._card(seen := zone.cards[places[0]], len(places))
            target = {"zone": name, "card": card["card"]} | (
                {"index": len(cards)} if seen.card in unlike and not _all_alike(zone, seen) else {}
            )
            self._spots.update(dict.fromkeys([(number, place) for place in places], target))
            cards.append(
                card | {"chosen": True} if len(places) == 1 and (number, places[0]) in self._chosen else card
            )
        if zone.kind == "piles":
            cards += [{"card": self._faces.front(card), "copies": 0} for card in zone.emptied]
            order = {self._faces.front(card): card.number for card in {*zone.emptied, *_known(zone)}}
            cards.sort(key=lambda card: order.get(card["card"], 0))
        elif zone.kind == "row" and zone.name != _BOX and (layout == "row" or zone.owner is None):
            self.in_sight.update(list(_known(zone))[-1 if layout == "pile" else 0 :])
        top = zone.cards[-1] if layout == "pile" and zone.cards and zone.cards[-1].card else None
        return {
            "id": name,
            "name": _words(zone.name),
            "owner": zone.owner,
            "layout": layout,
            "count": len(zone.cards),
            "cards": cards,
            "hidden": len(zone.cards) - sum(card["copies"] for card in cards),
            "top": top and self._card(top, 1),
            "back": self._faces.back(zone.back or next((card.deck for card in _known(zone)), None)),
        }

    def _stacks(self, zone: ZoneView, layout: str) -> list[list[int]]:
        """The places of the cards that are drawn, with those together that are drawn as one."""
        stacks: dict[object, list[int]] = {}
        first = 0
        for place, seen in enumerate(zone.cards):
            plain = layout == "row" and seen.card and not seen.counters and not seen.host
            # In a row the order may matter, so only neighbours are stacked.
            first = first if plain and place and zone.cards[place - 1] == seen else place
            if seen.card or (zone.kind == "row" and layout == "row"):
                stacks.setdefault(seen.card if zone.kind == "piles" and plain else first, []).append(place)
        return list(stacks.values())

    def _card(self, seen: CardView, copies: int) -> Json:
        host = seen.host and self._view.zones[seen.host[0]].cards[seen.host[1]].card
        return {
            "card": seen.card and self._faces.front(seen.card),
            "copies": copies,
            "counters": {_words(name): value for name, value in seen.counters.items() if value},
            "label": f"on {host}" if host else None,
        }


def _chosen(view: View) -> set[Spot]:
    """The cards that the seat has chosen, but that stay where they are until it or the others are done."""
    if view.question and view.question.chosen:
        return set(view.question.chosen)
    sealed, spots = Counter(card_of(event.value) for event in view.history if event.sealed), set()
    for number, zone in enumerate(view.zones):
        for place, seen in enumerate(zone.cards if zone.owner == view.seat and zone.kind == "hand" else ()):
            if seen.card and sealed[seen.card]:
                sealed[seen.card] -= 1
                spots.add((number, place))
    return spots


def _all_alike(zone: ZoneView, seen: CardView) -> bool:
    return all(other == seen for other in zone.cards if other.card is seen.card)


def _known(zone: ZoneView) -> Iterator[Card]:
    return (seen.card for seen in zone.cards if seen.card)
