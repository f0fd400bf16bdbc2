"""Which of several copies of a card a step may mean, when it gives only the name."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, cast

from cardwright.engine.picks import Pick, card_of
from cardwright.engine.requests import Request
from cardwright.engine.zones import Copy
from cardwright.game.model import Card
from cardwright.referee.phrases import Which
from cardwright.referee.reader import Item, Step

if TYPE_CHECKING:
    from cardwright.engine.data.rules import DataRules


def are_twins(request: Request, answers: Sequence[Any]) -> bool:
    """Whether several answers differ only in which copy they mean."""
    moves = [request.move(answer) for answer in answers] if len(answers) > 1 else []
    return len({move.verb for move in moves}) == 1 and all(card_of(move.value) for move in moves)


def numbered_cards(items: Iterable[Item]) -> frozenset[Card]:
    """The cards whose copies a log somewhere tells apart by their order, as in `2nd Sentry`."""
    steps = [item for item in items if isinstance(item, Step)]
    values = [*(step.value for step in steps), *(other.value for step in steps for other in step.others)]
    return frozenset(value.card for value in values if isinstance(value, Which) and value.ordinal)


def worth_trying(request: Request, answers: Sequence[Any], numbered: Container[Card]) -> list[Any]:
    """Of copies in the same state, the first stands for all, unless log or rules tell them apart."""
    picks, found = [part for part in request.parts() if isinstance(part, Pick)], dict[Hashable, Any]()
    for answer in answers:
        verb, label = request.move(answer)
        pick = next((pick for pick in picks if pick.verb == verb and label in pick.values), None)
        is_apart = pick is None or card_of(label) in numbered or _is_singled_out(pick, pick.values[label])
        found.setdefault(label if pick is None or is_apart else pick.state_of(label), answer)
    return list(found.values())


def _is_singled_out(pick: Pick, copy: Copy) -> bool:
    """Whether the rules may go by the copy's place in its zone, or keep it in a counter."""
    table = pick.table
    # Only rules that are all data say what they look at.
    if table.game.runs_code or {"*", copy.zone.name} & cast("DataRules", table).sections.order_read:
        return True
    marked = (other.counters for zone in table.all_zones() if zone.in_play for other in zone.copies)
    kept = [*table.counters.values(), *(counters.values() for counters in marked if counters)]
    return any(copy is value or (type(value) is list and copy in value) for own in kept for value in own)
