"""A game without rules. Its moves and its seed are the only state, so it can be undone and taken up again."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from cardwright.engine.match import Match
from cardwright.engine.rules import Terms
from cardwright.engine.views import CardView, ZoneView, view_of
from cardwright.game.model import Card, Game
from cardwright.referee.vocabulary import quoted
from cardwright.web.labels import labelled
from cardwright.web.table.faces import ShownFaces
from cardwright.web.table.free_moves import Fields, FreeMove
from cardwright.web.table.free_table import FACE_DOWN, REVERSED, TURNED, FreeTable, FreeZone
from cardwright.web.table.play import Json, Refused, Sight, Undo
from cardwright.web.table.scenes import ending_json, scene_of

MOST_MOVES = 50_000
_NOTE_LENGTH = 2000


@dataclass(frozen=True)
class _Made:
    seat: int
    action: Mapping[str, Any]
    words: str
    reveals: bool = False
    dice: Sequence[int] = ()


@dataclass(frozen=True)
class _Result:
    winners: Sequence[int]
    lost: bool
    note: str


class FreePlay:
    has_secrets = True

    def __init__(self, game: Game, players: Sequence[str], seed: int, box: Json | None = None) -> None:
        """`box` has each card's count and type as they were when the game began, if it is taken up again."""
        self.game, self._seed = game, seed
        self.players = self.people = players
        self.bots: Mapping[int, str] = {}
        cards = labelled(game.cards)
        self._box = box or {label: [card.count, card.type] for label, card in cards.items()}
        if gone := [label for label in self._box if label not in cards]:
            raise Refused(f"the card {gone[0].split('/')[1]} is no longer in the list.")
        # A layout may draw each copy differently, so each is a card of its own.
        self._copies: dict[Card, tuple[Card, int]] = {
            replace(cards[label], fields={"type": kind}): (cards[label], number)
            for label, (count, kind) in self._box.items()
            for number in range(count)
        }
        self._replay([])

    @classmethod
    def resume(cls, game: Game, record: Json) -> FreePlay:
        play = cls(game, record["players"], record["seed"], record["box"])
        play._replay(record["moves"])
        return play

    def record(self) -> Json:
        moves = [[made.seat, made.action] for made in self._made]
        return {"players": self.players, "seed": self._seed, "box": self._box, "moves": moves}

    def _replay(self, moves: Sequence[tuple[int, Mapping[str, Any]]]) -> None:
        terms = Terms(self.game, tuple(self.players), {}, frozenset())
        self._table = FreeTable(terms, list(self._copies), Random(f"{self._seed}"))
        self._match = Match(self._table, checkpoints=False)
        self._made: list[_Made] = []
        self._lines: list[Json] = []
        self._result: _Result | None = None
        for seat, action in moves:
            self.act(seat, action)

    @property
    def over(self) -> bool:
        return self._result is not None

    def act(self, seat: int, action: Mapping[str, Any]) -> None:
        if action.get("do") == "finish":
            self._finish(Fields(action))
            made = _Made(seat, action, "enters the result")
        elif self.over or len(self._made) >= MOST_MOVES:
            raise Refused("the game is over." if self.over else f"a game has at most {MOST_MOVES:,} moves.")
        else:
            move = FreeMove(self._table, seat, action, Random(f"{self._seed}/{len(self._made)}"))
            made = _Made(seat, action, move.make(), move.reveals, move.dice)
        self._made.append(made)
        self._lines.append({"kind": "step", "who": self.players[seat], "text": made.words})

    def _finish(self, fields: Fields) -> None:
        winners, scores = fields.get("winners", list), fields.get("scores", list)
        note = fields.get("note", str)
        seats, lost = self._table.seats, fields.flag("lost")
        if not all(type(seat) is int and seat in seats for seat in winners):
            raise Refused("a winner must be one of the players.")
        if len(scores) != len(seats) or len(note) > _NOTE_LENGTH:
            raise Refused(
                f"the result needs each player's score, and a note of at most {_NOTE_LENGTH:,} letters."
            )
        self._table.scores = [Fields({"score": score}).number("score") for score in scores]
        self._result = _Result(sorted(set(winners)), lost, note)

    def close(self) -> None:
        """Nothing runs beside this game."""

    def automatic(self) -> None:
        return None

    def hinter(self, seat: int) -> Callable[[], Json]:
        raise Refused("a game without rules has no hints.")

    def last_move(self, seat: int) -> int | None:
        return next((n for n in reversed(range(len(self._made))) if self._made[n].seat == seat), None)

    def would_undo(self, seat: int) -> Undo:
        if (last := self.last_move(seat)) is None:
            return "nothing"
        return "seen" if any(made.reveals or made.seat != seat for made in self._made[last:]) else "unseen"

    def undo(self, seat: int) -> None:
        self._replay([(made.seat, made.action) for made in self._made[: self.last_move(seat)]])

    def log(self) -> str:
        names, result = [quoted(name) for name in self.players], self._result
        lines = [f"game: {self.game.name}", f"edition: {self.game.edition}", f"players: {', '.join(names)}"]
        lines += ["# Played without rules."]
        lines += [_one_line(f"# {self.players[made.seat]} {made.words}.")[:2000] for made in self._made]
        if result:
            lines.append("score: " + ", ".join(map("{} {}".format, names, self._table.scores)))
            winners = ", ".join(names[seat] for seat in result.winners)
            lines.append(f"winner: {winners or ('nobody' if result.lost else 'draw')}")
            # Outside quotes, a log takes # for the start of a comment.
            note = (
                re.sub(r"#\S{0,99}", r'"\g<0>"', result.note.replace('"', "'"))
                if "#" in result.note
                else result.note
            )
            lines += [f"note: {_one_line(line)}" for line in note.splitlines() if line.strip()]
        return "\n".join([*lines, ""])

    def sight(self, seat: int | None, faces: ShownFaces) -> Sight:
        view, table, result = view_of(self._match, seat), self._table, self._result
        zones = [self._zone(*pair, faces) for pair in zip(table.places.values(), view.zones, strict=True)]
        searched = table.searching.get(seat) if seat is not None else None
        rolled = next(
            (number for number in reversed(range(len(self._made))) if self._made[number].dice), None
        )
        scene = {
            **scene_of(view, self.bots, ""),
            "free": True,
            "zones": zones,
            "waiting": [],
            "searching": searched and searched.id,
            "dice": None if rolled is None else {"values": self._made[rolled].dice, "roll": rolled},
            "ending": result
            and {**ending_json(self.players, result.winners, result.lost), "note": result.note},
        }
        return Sight(scene, self._lines[:])

    def _zone(self, place: FreeZone, zone: ZoneView, faces: ShownFaces) -> Json:
        shown = zone.cards if place.layout == "row" else [seen for seen in zone.cards if seen.card]
        top = zone.cards[-1] if place.layout == "pile" and zone.cards and zone.cards[-1].card else None
        deck = place.deck or next(iter(self._copies)).deck
        return {
            "id": place.id,
            "name": zone.name,
            "owner": zone.owner,
            "layout": place.layout,
            "count": len(zone.cards),
            "cards": [self._card(seen, faces) for seen in shown],
            "hidden": len(zone.cards) - len(shown),
            "top": top and self._card(top, faces),
            "back": faces.back(place.deck),
            "discards": f"discards {deck}",
            "changes": place.changes,
            "removable": place.removable,
        }

    def _card(self, seen: CardView, faces: ShownFaces) -> Json:
        lies = seen.counters
        known = seen.card and {
            "card": faces.front(*self._copies[seen.card]),
            "private": FACE_DOWN in lies,
            "reversed": REVERSED in lies,
            "discards": f"discards {seen.card.deck}",
        }
        counters = {name: value for name, value in lies.items() if name not in (FACE_DOWN, TURNED, REVERSED)}
        return {"card": None, "turned": TURNED in lies, "counters": counters, **(known or {})}


def _one_line(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
