"""A shortcut for dice races: games are played on the graph that the engine's own turns made.

It takes the same random numbers as `playing.play`, so a seed gives the same game either way.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from cardwright.bots.registry import Perfect, StopAt
from cardwright.bots.turn_graph import Exit, Graph, Node, Unsolvable, explore
from cardwright.core.problems import CardwrightError
from cardwright.engine.match import Bot
from cardwright.engine.requests import TABLE, Request
from cardwright.engine.rules import RACE_WON, Ending, Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.game.model import Card
from cardwright.lab.effects import Lottery, Picks
from cardwright.lab.playing import GameRecord, lottery_of

_MOST_EDGES = 10_000
_LONGEST = 300
"""Turns in a game, and answers in a turn: together fewer than the engine allows."""


@dataclass(slots=True)
class _Spot:
    """A node as one seat meets it: a roll if it has `faces`, and otherwise the choice to stop."""

    node: Node
    count: int
    stake: int
    lottery: Lottery | None = None
    faces: Any = None
    """For each face, its card and where it leads."""
    sides: int = 0
    stop: Any = None
    go: Any = None


class Track:
    def __init__(self, graph: Graph, bots: Sequence[Bot]) -> None:
        self.graph, self.bots = graph, bots
        self.enough = [bot.enough if isinstance(bot, StopAt) else None for bot in bots]
        self.spots = [{node: _Spot(node, node.count, node.stake) for node in graph.nodes} for _ in bots]
        lotteries: dict[Lottery, Lottery] = {}
        for seat, spots in enumerate(self.spots):
            for node, spot in spots.items():
                request = node.request
                leads = {
                    key: spots[edge] if isinstance(edge, Node) else edge for key, edge in node.edges.items()
                }
                spot.go, spot.stop = leads.get(None), leads.get(True)
                if request.chance:
                    spot.faces, spot.sides = (
                        [(face, leads[face]) for face in request.options],
                        len(request.options),
                    )
                    lottery = lottery_of(request)._replace(
                        seat=TABLE if request.seat == TABLE else seat ^ request.seat
                    )
                    spot.lottery = lotteries.setdefault(lottery, lottery) if _has_cards(request) else None

    def play(self, random: Random) -> GameRecord | None:
        """None for a game that leaves the graph or never ends, which the engine must then play."""
        luck, target, scores = random.random, self.graph.target, list(self.graph.scores)
        picks: Picks = {}
        rolled: list[Any]
        start, seat, longest = self.graph.nodes[0], 0, range(_LONGEST)
        for turn in range(1, _LONGEST):
            spot: Any = self.spots[seat][start]
            enough, needed, lottery, rolled = self.enough[seat], target - scores[seat], None, []
            for _ in longest:
                if type(spot) is not _Spot:
                    break
                if faces := spot.faces:
                    if spot.lottery is not lottery:
                        rolled = picks.setdefault(lottery, []) if (lottery := spot.lottery) else []
                    face, spot = faces[int(luck() * spot.sides)]
                    rolled.append(face)
                elif enough is not None:
                    spot = spot.stop if spot.count >= enough or spot.stake >= needed else spot.go
                elif isinstance(bot := self.bots[seat], Perfect):
                    spot = (
                        spot.stop if bot.solution.best(spot.node, scores[seat], scores[1 - seat]) else spot.go
                    )
                else:
                    spot = spot.stop if luck() >= 0.5 else spot.go
            if type(spot) is not Exit:
                break
            gained, start = spot
            if gained >= needed:
                return GameRecord(Ending((seat,), RACE_WON), turn, picks)
            scores[seat] += gained
            seat = 1 - seat
        return None


def track_for(ruleset: Ruleset, terms: Terms, bots: Sequence[Bot]) -> Track | None:
    """A track, if this is a race of fair dice and stops. The bots must not look at the table."""
    solved = [bot.solution.graph for bot in bots if isinstance(bot, Perfect)]
    try:
        opening = ruleset.start(terms).request
        if opening is None or not _fits(opening):
            return None
        graph = solved[0] if solved else explore(ruleset, terms, _MOST_EDGES)
    except (Unsolvable, CardwrightError):
        return None  # The engine reports a mistake in the rules if play ever reaches it.
    return Track(graph, bots) if all(_fits(node.request) for node in graph.nodes) else None


def _has_cards(request: Request) -> bool:
    return type(request.options[0]) is Card


def _fits(request: Request) -> bool:
    if not request.chance:
        return request.verb == "stop" and request.options == (None, True)
    return (
        not (request.pile is not None or request.weights)
        and len({type(face) is Card for face in request.options}) == 1
    )
