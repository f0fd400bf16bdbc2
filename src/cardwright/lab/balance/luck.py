"""Noticing each card that luck gives out, with the odds that it had."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cardwright.engine.chance import Show
from cardwright.engine.match import Match
from cardwright.engine.requests import TABLE, Request
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.zone_rules import Facing, ZoneRules
from cardwright.engine.zones import Copy, Zone
from cardwright.game.model import Card


class Dealer:
    """Starts matches, and notes their luck. It serves one match at a time."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.draws: list[tuple[int, list[Card], Mapping[Card, float]]] = []
        """Who got which cards, and the weight of each card that might have come."""
        self.given: dict[Copy, int | None] = {}
        """The owner of the zone that each copy was last dealt to."""
        self._rules = _telling(ruleset.rules, self._note_deal) if ruleset.has_zones else ruleset.rules

    def start(self, terms: Terms) -> Match:
        self.draws, self.given = [], {}
        return Match(self._rules(terms), checkpoints=False)

    def note(self, match: Match, request: Request, answer: Any) -> None:
        """Call this with each answer of chance, before the match is given it."""
        if type(answer) is Card and not isinstance(request, Show):
            weights = request.weights if request.pile is None else request.pile.copies
            odds: dict[Card, float] = {}
            for card, weight in zip(request.options, weights or [1] * len(request.options), strict=True):
                odds[card] = odds.get(card, 0) + weight
            self.draws.append((match.table.player if request.seat == TABLE else request.seat, [answer], odds))

    def _note_deal(self, player: int, source: Zone, count: int, to: Zone) -> None:
        if unknown := [copy for copy in source.copies[-count:] if not copy.seen]:
            odds = Counter([copy.card for copy in source.copies if not copy.seen])
            self.draws.append((player if to.owner is None else to.owner, [c.card for c in unknown], odds))
            self.given.update(dict.fromkeys(unknown, to.owner))


def _telling(rules: Any, tell: Callable[[int, Zone, int, Zone], None]) -> Any:
    """The same rules, which also tell of each deal: a zone's luck is all in its shuffle, and asks nothing."""

    def move_top(
        table: ZoneRules, source: Zone, count: int, to: Zone, facing: Facing = None, bottom: bool = False
    ) -> Iterable[Request]:
        # A pile that must be refilled first comes here again for each part.
        is_deal = source.ordered and not source.viewers and (to.viewers or to.owner != source.owner)
        if is_deal and count > 0 and (count <= len(source) or not source.refills_from):
            tell(table.player, source, count, to)
        requests: Iterable[Request] = rules.move_top(table, source, count, to, facing, bottom)
        return requests

    return type(rules.__name__, (rules,), {"move_top": move_top, "__module__": rules.__module__})
