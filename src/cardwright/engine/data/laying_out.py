"""How a game is laid out before `setup`: its zones with their first cards, and its counters."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from cardwright.core.located import Map
from cardwright.core.messages import plural, quote, suggest
from cardwright.core.values import identifier
from cardwright.engine.data.code import Context, Kind, Slip
from cardwright.engine.data.declared import CounterSpec, ZoneSpec
from cardwright.engine.data.names import start_of
from cardwright.engine.data.rules import DataRules
from cardwright.engine.data.steps import StepCompiler
from cardwright.engine.pieces import RulesError
from cardwright.game.model import Card

OWN_DECK = "own deck"


def compile_layout(steps: StepCompiler) -> None:
    declared, program = steps.translator.declared, steps.program
    refilling = {identifier(zone.spec.get("refills-from", "")) for zone in declared.zones.values()}
    program.line("left = t.game.cards")
    for key, zone in sorted(declared.zones.items(), key=lambda entry: entry[0] == "box"):
        with steps.reporting(zone.spec.at):
            # Cards that are only ever shuffled again have no order that could matter.
            ordered = zone.spec.get(
                "ordered", False if key in refilling and zone.seen_by == "nobody" else None
            )
            if zone.spec.get("piles") and zone.seen_by != "everyone":
                raise Slip("a zone with `piles` is seen by everyone. Leave out one of the two.")
            cards = "()"
            if "starts-with" in zone.spec or key == "box":
                program.line(f"held, left = first_cards(t, {zone.each_player}, {_wanted(steps, zone)}, left)")
                cards = "held"
            name, seen_by = program.constant(zone.name), program.constant(zone.seen_by)
            in_play, piles = (bool(zone.spec.get(flag)) for flag in ("in-play", "piles"))
            program.line(
                f"t.add_zone({name}, {cards}, each_player={zone.each_player}, seen_by={seen_by}, "
                f"ordered={ordered}, in_play={in_play}, piles={piles})"
            )
    for counter in declared.counters.values():
        with steps.reporting(counter.start[1]):
            if counter.each == "card":
                start_of(counter)
            else:
                size = "len(t.everyone)" if counter.each else "1"
                program.line(f"t.counters[{program.constant(counter.name)}] = [0] * {size}")
    for counter in declared.counters.values():
        with steps.reporting(counter.start[1]):
            reset(steps, counter, counter.start[0], "t.everyone")
    for zone in declared.zones.values():
        with steps.reporting(zone.spec.place("refills-from")):
            _link(steps, zone)


def _wanted(steps: StepCompiler, zone: ZoneSpec) -> str:
    """The code that tells which cards each player's zone starts with."""
    wanted = zone.spec.get("starts-with", "all")
    if wanted == OWN_DECK:
        if not zone.each_player:
            raise Slip("a zone that starts with a player's own deck needs `each: player`.")
        return "None"
    steps.program.place = zone.spec.place("starts-with")
    decks = {identifier(name): name for name in steps.translator.declared.game.decks}
    wanted = (
        "yes"
        if wanted == "all"
        else f'"{decks[identifier(wanted)]}"'
        if identifier(wanted) in decks
        else wanted
    )
    test = steps.translator.per_item(wanted, Kind.COPY, Context(me="p"), as_test=True)
    if test.text.startswith("(lambda") or test.uses & {"open", "hidden"} or "t.counters" in test.text:
        raise Slip("`starts-with` can ask only what a card says, as nothing lies on the table yet.")
    return f"lambda p: {test.text}"


def _link(steps: StepCompiler, zone: ZoneSpec) -> None:
    zones, program = steps.translator.declared.zones, steps.program
    if not {"refills-from", "starts-with"} & {*zone.spec}:
        return
    with program.block(f"for zone in t.zones[{program.constant(zone.name)}]"):
        if name := zone.spec.get("refills-from"):
            if (source := zones.get(identifier(name))) is None or source is zone:
                raise Slip(f"there is no other zone {quote(name)}. {suggest(name, zones)}")
            if source.each_player and not zone.each_player:
                raise Slip(f"each player has a {quote(name)}, so a shared zone cannot refill from it.")
            program.line(f"zone.refills_from = t.zone({program.constant(source.name)}, zone.owner)")
        if zone.seen_by == "nobody" and "starts-with" in zone.spec and not _is_shuffled_first(steps, zone):
            program.line("yield from t.shuffle_zone(zone)")


def _is_shuffled_first(steps: StepCompiler, zone: ZoneSpec) -> bool:
    """Whether the game's very first step shuffles this zone in any case."""
    spec = steps.translator.declared.spec
    step = spec.get("setup", spec.get("each-round"))
    if isinstance(step, Map) and step and next(iter(step))[:1].isupper():
        step = next(iter(step.values()))
    if isinstance(step, list) and step:
        step = step[0]
    return not zone.each_player and not steps.own_steps and step == f"shuffle all into {zone.name}"


def reset(steps: StepCompiler, counter: CounterSpec, source: Any, players: str) -> None:
    """Give a counter a value again: that of these players, or of their cards, or the one that all share."""
    translator, program, context = steps.translator, steps.program, Context()
    name = program.constant(counter.name)
    if counter.each == "card":
        with program.block(
            f"for copy in [c for z in t.all_zones() if z.owner in (None, *{players}) for c in z.copies]"
        ):
            program.line(
                f"if copy.counters: copy.counters = {{k: v for k, v in copy.counters.items() if k != {name}}}"
            )
        return
    context = replace(context, me="p") if counter.each else context
    translate = {Kind.NUMBER: translator.number, Kind.FLAG: translator.condition}.get(
        counter.kind, translator.value
    )
    if counter.each:
        program.line(f"for p in {players}: t.counters[{name}][p] = {translate(source, context).text}")
    else:
        program.line(f"t.counters[{name}][0] = {translate(source, context).text}")


def first_cards(
    table: DataRules, each_player: bool, test: Callable[[int], Any] | None, left: tuple[Card, ...]
) -> tuple[Callable[[int], Sequence[Card]], tuple[Card, ...]]:
    """What gives a seat's first cards for a zone, from those that are `left`; and what is left then."""
    if test is None:
        return [_own_deck(table, seat) for seat in table.seats].__getitem__, left
    held, left = _share_out(tuple(map(test, table.everyone if each_player else table.everyone[:1])), left)
    return held.__getitem__, left


@lru_cache(maxsize=64)
def _share_out(
    tests: tuple[Any, ...], cards: tuple[Card, ...]
) -> tuple[Sequence[Sequence[Card]], tuple[Card, ...]]:
    """Players who want the same card share its copies."""
    held, left = [list[Card]() for _ in tests], []
    for card in cards:
        takers = [
            own for own, test in zip(held, tests, strict=True) if test is True or (test and card in test)
        ]
        if 0 < card.count < len(takers):
            raise RulesError(
                f"{len(takers)} players cannot share {plural(card.count, 'copy', 'copies')} of "
                f"{quote(card.name)}. "
                "Start the cards in a shared zone, and `deal` them in `setup`."
            )
        for own in takers:
            own += [card] * (card.count // len(takers))
        left += [] if takers else [card]
    return held, tuple(left)


def _own_deck(table: DataRules, seat: int) -> Sequence[Card]:
    ready = table.sections.ready_decks
    if seat not in table.own_decks and not ready:
        raise RulesError(f"{table.players[seat]} has no deck. Give one, or list ready ones under `decks`.")
    return table.own_decks[seat] if seat in table.own_decks else ready[seat % len(ready)]
