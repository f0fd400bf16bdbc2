"""What a name means in rules: by itself, as in `hand`, or after a dot, as in `target.hand`."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cardwright.core.messages import quote, suggest
from cardwright.core.values import as_flag, as_number, identifier
from cardwright.engine.data.code import Code, Context, Kind, Slip, call
from cardwright.engine.data.declared import CounterSpec, Declared
from cardwright.game.model import Card

if TYPE_CHECKING:
    from cardwright.engine.data.expressions import Translator

STATE = frozenset(["state"])
_CONSTANTS = {
    "yes": "True",
    "true": "True",
    "no": "False",
    "false": "False",
    "none": "None",
    "nobody": "None",
}
_OF_THE_TABLE = {
    "active": ("t.everyone[t.player]", Kind.PLAYER),
    "everyone": ("list(t.everyone)", Kind.PLAYERS),
    "turn": ("t.turns", Kind.NUMBER),
    "round": ("t.round", Kind.NUMBER),
    "turn_of_round": ("t.turn_of_round", Kind.NUMBER),
}
_OF_A_PLAYER = {
    "score": ("t.scores[{}]", Kind.NUMBER),
    "turns": ("t.turns_taken[{}]", Kind.NUMBER),
    "seat": ("({} + 1)", Kind.NUMBER),
    "team": ("(t.team_of({})[0] + 1)", Kind.NUMBER),
    "left": ("t.neighbour({})", Kind.PLAYER),
    "right": ("t.neighbour({}, -1)", Kind.PLAYER),
    "next_player": ("t.neighbour({}, t.direction)", Kind.PLAYER),
    "previous_player": ("t.neighbour({}, -t.direction)", Kind.PLAYER),
    "players": ("t.in_turn({})", Kind.PLAYERS),
    "rivals": ("t.rivals({})", Kind.PLAYERS),
    "partners": ("t.partners({})", Kind.PLAYERS),
    "my_cards": ("t.owned_by({})", Kind.COPIES),
}
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OF_A_COPY = {"owner": Kind.PLAYER, "host": Kind.COPY, "zone": Kind.ZONE}
_SETTING_KINDS = {"integer": Kind.NUMBER, "number": Kind.NUMBER, "flag": Kind.FLAG}


def me_of(context: Context) -> Code:
    return Code(context.me, Kind.PLAYER, STATE, True)


def bare(translator: Translator, name: str, context: Context) -> Code:
    declared, constant = translator.declared, translator.program.constant
    if name in context.names:
        return context.names[name]
    if name == "me":
        return me_of(context)
    if name in _CONSTANTS:
        return Code(_CONSTANTS[name], Kind.ANY if _CONSTANTS[name] == "None" else Kind.FLAG)
    if name in _OF_THE_TABLE:
        declared.read.add(name)
        return Code(*_OF_THE_TABLE[name], STATE, True)
    if name in declared.values:
        return _value(translator, name, context)
    if code := _of_player(translator, context.owner or me_of(context), name, context):
        return code
    if context.card and (code := _of_card(translator, context.card, name)):
        return code
    if name in declared.settings:
        setting = declared.settings[name]
        has_value = setting.type == "flag" or "default" in setting.spec or "by-players" in setting.spec
        kind = _SETTING_KINDS.get(setting.type, Kind.ANY) if has_value else Kind.ANY
        return Code(f"t.settings[{constant(setting.name)}]", kind, STATE)
    if name in declared.variants:
        return Code(f"({constant(declared.variants[name])} in t.variants)", Kind.FLAG, STATE)
    if name in declared.game.tables:
        return Code(constant(declared.game.tables[name]), Kind.ANY)
    if name in declared.cards:
        return Code(constant(declared.cards[name]), Kind.CARD)
    if name in declared.fields or name in declared.counters or name in ("card", "this", "it"):
        raise Slip(
            f"{quote(name)} is about a card, but no card is meant here. Say whose, as in top(pile).cost."
        )
    if name in _NUMBERS:
        return Code(str(_NUMBERS.index(name)), Kind.NUMBER)
    if found := re.fullmatch(r"(top|bottom)(?:_card)?_of_(\w+)", name):
        return translator.value(f"{found[1]}({found[2]})", context)
    if found := re.fullmatch(r"(?:the|my|your|their)_(\w+)", name):
        return bare(translator, found[1], context)
    for card in declared.game.cards:
        for word in card.fields.values():
            if isinstance(word, str) and identifier(word) == name:
                raise Slip(f"a word from the card list goes in quotes. Write {quote(word)}.")
    known = [*context.names, *declared.known_names(), *(card.name for card in declared.game.cards[:200])]
    hint = suggest(name, known)
    hint = hint if hint.startswith("Did") else "If it is a word, put it in quotes; if not, declare it."
    raise Slip(f"there is no zone, counter, column or value {quote(name)}. {hint}")


def dotted(translator: Translator, owner: Code, name: str, context: Context) -> Code:
    declared, kind = translator.declared, owner.kind
    if kind is Kind.PLAYERS and name in declared.zones:
        zone = _of_player(translator, Code("p", Kind.PLAYER, STATE, True), name, context)
        assert zone
        return Code(f"[{zone.text} for p in {owner.text}]", Kind.ZONES, owner.uses | zone.uses, True)
    if kind is Kind.ZONE and name in declared.cards:
        card = translator.program.constant(declared.cards[name])
        return Code(f"pile_of(t, as_zone({owner.text}), {card})", Kind.COPIES, owner.uses, True)
    if kind is Kind.ZONE:
        names = [card.name for card in declared.game.cards]
        raise Slip(f"no card is called {quote(name)}. {suggest(name, names)}")
    if name in declared.values and kind in (Kind.COPY, Kind.PLAYER, Kind.ANY):
        return _value_of(translator, owner, name, context)
    as_player = kind in (Kind.PLAYER, Kind.ANY) and _of_player(translator, owner, name, context)
    as_card = kind in (Kind.COPY, Kind.CARD, Kind.ANY) and _of_card(translator, owner, name)
    if as_player and as_card:
        text = f"({as_player.text} if isinstance({owner.text}, Player) else {as_card.text})"
        return Code(text, Kind.ANY, as_player.uses | as_card.uses)
    if code := as_player or as_card:
        return code
    if kind is Kind.ANY:
        return Code(f"item({owner.text}, {translator.program.constant(name)})", Kind.ANY, owner.uses)
    counters = [
        key for key, counter in declared.counters.items() if (counter.each == "card") == (kind is Kind.COPY)
    ]
    own = [*declared.zones, *_OF_A_PLAYER] if kind is Kind.PLAYER else [*declared.fields, *_OF_A_COPY]
    known = [*own, *counters, *declared.values] if kind in (Kind.PLAYER, Kind.COPY, Kind.CARD) else []
    raise Slip(f"{kind.value} has no {quote(name)}. {suggest(name, known) if known else ''}".strip())


def _of_player(translator: Translator, player: Code, name: str, context: Context) -> Code | None:
    declared, constant = translator.declared, translator.program.constant
    uses, seat = player.uses | STATE, player.text if player.present else f"as_player({player.text})"
    if zone := declared.zones.get(name):
        in_sight = zone.seen_by == "everyone" or (zone.seen_by in ("owner", "team") and player.text == "me")
        uses = (uses if zone.each_player else STATE) | {"open" if in_sight else "hidden"}
        return Code(
            f"t.zones[{constant(zone.name)}][{seat if zone.each_player else 0}]", Kind.ZONE, uses, True
        )
    counter = declared.counters.get(name)
    if counter and counter.each != "card":
        values = f"t.counters[{constant(counter.name)}]"
        may_hold_a_card = {"open"} if counter.kind is Kind.ANY else set()
        if not counter.each:
            return Code(f"{values}[0]", counter.kind, STATE | may_hold_a_card)
        blank = "None" if counter.kind is Kind.ANY else "0"
        text = f"{values}[{seat}]" if player.present else f"owned({values}, {player.text}, {blank})"
        return Code(text, counter.kind, uses | may_hold_a_card)
    if name == "score" and (formula := translator.score_now):
        return Code(f"{formula.text}(t, {seat})", Kind.NUMBER, uses | formula.uses, True)
    if name == "my_cards":
        uses |= {"open" if _knows_own_cards(declared) else "hidden"}
    if name in _OF_A_PLAYER:
        declared.read.add(name)
        text, kind = _OF_A_PLAYER[name]
        return Code(text.format(seat), kind, uses, True)
    return None


def _knows_own_cards(declared: Declared) -> bool:
    """Players see all their zones, or else build their decks from cards that lie open."""
    unseen = [zone.each_player for zone in declared.zones.values() if zone.seen_by in ("nobody", "others")]
    return all(unseen) or not any(unseen)


def _of_card(translator: Translator, copy: Code, name: str) -> Code | None:
    declared, constant = translator.declared, translator.program.constant
    counter = declared.counters.get(name)
    if counter and counter.each == "card":
        text = f"counter_of({copy.text}, {constant(counter.name)}, {constant(start_of(counter))})"
        return Code(text, counter.kind, copy.uses | STATE)
    if name in declared.fields:
        return from_column(translator, copy, *declared.column(name))
    if name in _OF_A_COPY:
        text = f"{copy.text}.{name}" if copy.present else f"part_of({copy.text}, '{name}')"
        return Code(text, _OF_A_COPY[name], copy.uses | STATE)
    if name == "face_up":
        return Code(f"(part_of({copy.text}, 'seen') == -1)", Kind.FLAG, copy.uses | STATE)
    return None


def start_of(counter: CounterSpec) -> Any:
    """What a card's counter holds until it is changed."""
    start = str(counter.start[0])
    if counter.kind is Kind.NUMBER and as_number(start) is None:
        raise Slip(f"a card's counter must start as a plain number, yes or no; {quote(start)} is neither.")
    return as_flag(start) if counter.kind is Kind.FLAG else as_number(start)


def from_column(translator: Translator, copy: Code, column: Mapping[Card, Any], kind: Kind) -> Code:
    table = translator.program.constant(column)
    if copy.present and copy.kind is Kind.COPY and copy.text.isidentifier():
        uses = frozenset(f"{used}.card" if used == copy.text else used for used in copy.uses)
        return Code(f"{table}[{copy.text}.card]", kind, uses)
    blank = {Kind.NUMBER: "0", Kind.FLAG: "False"}.get(kind, "None")
    # Inside a function such as `count`, the variable of an outer condition stands between marks.
    variable = copy.text[1:-1]
    uses = frozenset(f"{used}.card" if used == variable else used for used in copy.uses)
    return Code(f"column_of({copy.text}, {table}, {blank})", kind, uses)


def _value(translator: Translator, name: str, context: Context) -> Code:
    """A value is written out where it is used, so its names mean what they mean there."""
    if name in translator.expanding:
        raise Slip(f"the value {quote(name)} is made from itself. Give the value and the column other names.")
    if context.owner:
        context = replace(context, me=context.owner.text)
    translator.expanding.append(name)
    translator.declared.read.add(name)
    try:
        code = translator.value(translator.declared.values[name][0], context)
    except Slip as slip:
        line = translator.declared.values[name][1].line
        raise Slip(f"in the value {quote(name)} on line {line}, {slip}") from None
    finally:
        translator.expanding.pop()
    code = code._replace(uses=code.uses | (context.owner.uses if context.owner else set()))
    if name not in translator.lasting:
        return code
    card = context.card if context.card and is_about_a_card(translator, name) else Code("None", Kind.ANY)
    added = f"t.added({translator.lasting[name]}, {card.text}, {context.me})"
    if code.kind is Kind.FLAG:
        return Code(f"({code.text} + {added} > 0)", Kind.FLAG, code.uses | card.uses | {"state", "zones"})
    return Code(
        f"(number_of({code.text}) + {added})", Kind.NUMBER, code.uses | card.uses | {"state", "zones"}
    )


def own_function(translator: Translator, name: str, nodes: Sequence[ast.expr], context: Context) -> Code:
    """A value that is given something, such as `worth(hand)`."""
    declared, context = translator.declared, replace(context, hoisting="")
    parameters, source, at = declared.functions[name]
    if len(nodes) != len(parameters):
        raise Slip(f"write {name} as on line {at.line}: {name}({', '.join(parameters)}).")
    if name in translator.expanding:
        raise Slip(f"the value {quote(name)} is made from itself.")
    if {*parameters} & {*declared.zones}:
        declared.order_read.add("*")
    given = [translator.value(node, context) for node in nodes]
    variables = [code._replace(text=translator.program.name("a")) for code in given]
    # What depends on nothing is written out, since a look-up takes only what varies as its key.
    meant = [variable if code.uses else code for variable, code in zip(variables, given, strict=True)]
    inner = replace(context, names={**context.names, **dict(zip(parameters, meant, strict=True))})
    translator.expanding.append(name)
    try:
        code = translator.value(source, inner)
    except Slip as slip:
        raise Slip(f"in the value {quote(name)} on line {at.line}, {slip}") from None
    finally:
        translator.expanding.pop()
    made = call(f"(lambda {', '.join(v.text for v in variables)}: {code.text})", code.kind, given)
    return Code(made.text, code.kind, made.uses | code.uses | {"state", "zones"}, code.present)


def is_about_a_card(translator: Translator, name: str) -> bool:
    """Whether a value can be worked out only for some card."""
    outer, translator.expanding = translator.expanding, [name]
    try:
        translator.value(translator.declared.values[name][0], Context())
    except Slip:
        return True
    finally:
        translator.expanding = outer
    return False


def _value_of(translator: Translator, owner: Code, name: str, context: Context) -> Code:
    is_card = owner.kind is Kind.COPY or (owner.kind is Kind.ANY and is_about_a_card(translator, name))
    variable, inner = translator.focus(Kind.COPY if is_card else Kind.PLAYER, context, ["card"] * is_card)
    inner = replace(inner, me=f"({variable}.owner or {context.me})", owner=None) if is_card else inner
    code = _value(translator, name, inner)
    blank = {Kind.NUMBER: "0", Kind.FLAG: "False"}.get(code.kind, "None")
    text = f"(lambda {variable}: {blank} if {variable} is None else {code.text})({owner.text})"
    return Code(text, code.kind, code.uses - {variable, f"{variable}.card"} | owner.uses | {"zones"})
