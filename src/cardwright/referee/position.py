"""A seat's view of the zones and counters, in lines of text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from cardwright.core.messages import plural
from cardwright.core.values import show
from cardwright.engine.views import CardView, View, ZoneView
from cardwright.referee.vocabulary import Vocabulary

_LONGEST_ROW = 12


def open_lines(view: View, vocabulary: Vocabulary) -> Iterator[str]:
    """What everyone sees."""
    for zone in view.zones:
        if zone.cards and zone.kind in ("row", "piles") and zone.name != "box":
            yield f"{_title(view, zone)}: {_cards(view, zone, vocabulary)}."
    hidden = [zone for zone in view.zones if zone.cards and zone.kind in ("hand", "pile")]
    if hidden:
        yield "Hidden: " + ", ".join(f"{len(zone.cards)} in {_name(view, zone)}" for zone in hidden) + "."
    counters = [
        ("" if owner is None else f"{view.players[owner]}'s ") + f"{name} {show(value)}"
        for name, owner, value in view.counters
        if value is not None
    ]
    if counters:
        yield f"Counters: {', '.join(counters)}."
    if view.out:
        yield f"Out: {', '.join(view.players[seat] for seat in sorted(view.out))}."


def own_hand(view: View) -> ZoneView | None:
    return next((zone for zone in view.zones if zone.kind == "hand" and zone.owner == view.seat), None)


def known_lines(view: View, public: View, vocabulary: Vocabulary) -> Iterator[str]:
    """What a seat has seen besides its hand, and others have not."""
    for zone, open_zone in zip(view.zones, public.zones, strict=True):
        if (
            zone is not own_hand(view)
            and zone.cards != open_zone.cards
            and (zone.kind, zone.owner) != ("pile", view.seat)
        ):
            yield f"You know that {_name(view, zone)} holds: {_cards(view, zone, vocabulary)}."


def _name(view: View, zone: ZoneView) -> str:
    return f"the {zone.name}" if zone.owner is None else f"{view.players[zone.owner]}'s {zone.name}"


def _title(view: View, zone: ZoneView) -> str:
    name = _name(view, zone)
    return name[0].upper() + name[1:]


def _cards(view: View, zone: ZoneView, vocabulary: Vocabulary) -> str:
    names = [_card(view, seen, vocabulary) for seen in zone.cards]
    if zone.kind == "piles":
        return ", ".join(f"{name} ({count})" for name, count in Counter(names).items())
    if len(names) <= _LONGEST_ROW:
        return ", ".join(names)
    return f"{plural(len(names) - 4, 'card')}, and on top of them {', '.join(names[-4:])}"


def _card(view: View, seen: CardView, vocabulary: Vocabulary) -> str:
    state = [
        name if value is True else f"{name} {show(value)}" for name, value in seen.counters.items() if value
    ]
    if seen.host:
        zone, place = seen.host
        host = view.zones[zone].cards[place].card
        state.append(f"on {vocabulary.name(host) if host else '?'}")
    return (vocabulary.name(seen.card) if seen.card else "?") + f" ({', '.join(state)})" * bool(state)
