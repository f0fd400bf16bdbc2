"""The commonest choice, made with the least work: a card in plain sight, by conditions on the card alone.

A `PlainPick` has the options and the effect that a `Pick` would have. A test plays whole games with each.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cardwright.engine.choices import Choice, Conditions, Reasons
from cardwright.engine.log_picks import LogPick
from cardwright.engine.picks import Pick
from cardwright.engine.zones import PUBLIC, Copy, Piles, Zone

if TYPE_CHECKING:
    from cardwright.engine.zone_rules import ZoneRules

_new = object.__new__


class PlainPick(Pick):
    """Each option is a card."""

    __slots__ = ("_values",)
    source: Zone
    _values: dict[Any, Copy] | None

    @property
    def values(self) -> dict[Any, Copy]:  # type: ignore[override]
        if self._values is None:
            self._values = self._label_copies()
        return self._values

    def _another(self, choice: Choice, rest: Zone | Sequence[Copy]) -> Pick:
        pick: Pick = pick_card(self.table, choice, self.seat, rest, self.conditions, self.reasons, True)
        return pick

    def resolve(self, answer: Any) -> Copy | None:
        if answer is None:
            return None
        table, zone, known = self.table, self.source, None
        if table.has_twins:
            for held in zone.piles[answer][-1:] if type(zone) is Piles else zone.copies:
                if held.card is answer:
                    copy = held
                    if held.seen == PUBLIC and not known:
                        known = held
        else:
            for copy in zone.copies:
                if copy.card is answer:
                    break
        if self.batch or self.secret or table.watched:
            return self._chose(copy)
        # With nobody watching, all that matters of `_make_known` is which copies a log would know.
        if known and not zone.ordered:
            known.seen = copy.seen
        copy.seen = PUBLIC
        return copy


def pick_card(
    table: ZoneRules,
    choice: Choice,
    seat: int,
    source: Any,
    conditions: Conditions,
    reasons: Reasons,
    even_unasked: bool = False,
    pick: Any = None,
) -> Any:
    """The `Pick` for a zone or for some copies. It may be None instead of one that is not `asked`.

    The conditions may have ranks only if the source is a zone. `pick` is the last that this step asked, which
    is used again if no record holds it.
    """
    if table.hindsight:
        return LogPick(table, choice, seat, source, conditions, reasons)
    ranks = conditions.ranks
    if ranks is None or not source.plain_to >> seat & 1:
        return Pick(table, choice, seat, source, conditions, reasons)
    if conditions.are_none and not table.has_twins:
        options = source.cards
    else:
        options = ranks and source.best_of(ranks, table.has_twins)
    if not options:
        is_needed = even_unasked or (table.watched and seat != table.player)
        return Pick(table, choice, seat, source, conditions, reasons) if is_needed else None
    if table.is_recorded or type(pick) is not PlainPick:
        pick = _new(PlainPick)
        pick.table = table
        pick.choice = choice
        pick.verb = choice.verb
        pick.rule = choice.rule
        pick.secret = choice.secret
        pick.optional = choice.optional
        pick.asked = True
        pick.chance = pick.written = False
        pick.batch = pick.weights = None
        pick.chosen = ()
    pick.seat = seat
    pick.source = source
    pick.conditions = conditions
    pick.reasons = reasons
    pick._values = None
    pick.options = options
    if choice.optional:
        options.insert(0, None)
    return pick
