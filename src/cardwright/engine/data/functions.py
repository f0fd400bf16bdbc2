"""The functions that rules add to the expression language.

Those about several cards or players take what to measure, if anything; then which; then perhaps a condition.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cardwright.core.messages import quote, suggest
from cardwright.core.values import identifier
from cardwright.engine.data import code as codes
from cardwright.engine.data.code import CARD_KINDS, Code, Context, Kind, Slip, joined, written
from cardwright.engine.data.names import from_column, me_of
from cardwright.engine.zones import PUBLIC, Copy, Zone
from cardwright.expressions.functions import FUNCTIONS

if TYPE_CHECKING:
    from cardwright.engine.data.expressions import Translator

_Nodes = Sequence[ast.expr]
_WHOLE_ZONE = re.compile(r"\(?(t\.zones\[\w+\]\[\w+\])\.copies\)?")
_GIVE_NUMBERS = ("abs", "ceil", "floor", "int", "round", "sum", "len")
_ITEMS = {
    Kind.COPIES: Kind.COPY,
    Kind.PLAYERS: Kind.PLAYER,
    Kind.ZONE_LIST: Kind.ZONE,
    Kind.SETS: Kind.COPIES,
    Kind.LIST: Kind.ANY,
}
_MEASURES = {
    "total": ("sum({numbers})", Kind.NUMBER),
    "highest": ("max({numbers}, default=0)", Kind.NUMBER),
    "lowest": ("min({numbers}, default=0)", Kind.NUMBER),
    "different": ("len(groups({values}))", Kind.NUMBER),
    "alike": ("max(groups({values}), default=0)", Kind.NUMBER),
    "groups": ("groups({values})", Kind.LIST),
    "run": ("longest_run({values})", Kind.NUMBER),
    "values": ("unique({values})", Kind.LIST),
}
_EXTREMES = {"best": ("max", True), "worst": ("min", True), "most": ("max", False), "least": ("min", False)}


def call(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
    if name in translator.declared.extensions.functions:
        function = translator.program.constant(translator.declared.extensions.functions[name])
        given = [
            Code("t", Kind.ANY),
            *(translator.value(node, replace(context, hoisting="")) for node in nodes),
        ]
        return _of_the_table(codes.call(function, Kind.ANY, given), {"hidden"})
    if name == "has":
        return _has(translator, nodes, context)
    if name not in _OWN:
        return _shared(translator, name, nodes, context)
    fewest, most, example, make = _OWN[name]
    if not fewest <= len(nodes) <= most:
        raise Slip(f"write {name} as in {name}({example}).")
    if name in ("first", "last", "top", "bottom", "before", "best", "worst"):
        zone = translator.declared.zones.get(getattr(nodes[name in _EXTREMES and len(nodes) > 1], "id", ""))
        translator.declared.order_read.add(zone.name if zone else "*")
    return _of_the_table(make(translator, name, nodes, replace(context, hoisting="")))


def _of_the_table(code: Code, more: set[str] | None = None) -> Code:
    """A look at the table cannot be worked out for each card beforehand."""
    return code._replace(uses=code.uses | {"state", "zones", *(more or ())})


def _shared(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
    if name not in FUNCTIONS:
        known = [*_OWN, "has", *translator.declared.extensions.functions, *FUNCTIONS]
        raise Slip(f"there is no function {quote(name)}. {suggest(name, known)}")
    given = [translator.value(node, context) for node in nodes]
    if name == "len" and len(given) == 1 and given[0].kind in (*CARD_KINDS, Kind.PLAYERS):
        return call(translator, "count", nodes, context)
    if name in ("min", "max") and len(given) > 1:
        return codes.call(name, Kind.NUMBER, [translator.number(node, context) for node in nodes])
    code = codes.call(translator.program.constant(FUNCTIONS[name]), Kind.ANY, given)
    return Code(f"bounded({code.text})", Kind.NUMBER if name in _GIVE_NUMBERS else Kind.ANY, code.uses)


def _has(translator: Translator, nodes: _Nodes, context: Context) -> Code:
    copy, effects = (
        translator.value(nodes[0], context) if len(nodes) == 2 else context.card,
        translator.declared.effects,
    )
    name = nodes and identifier(str(getattr(nodes[-1], "value", None) or getattr(nodes[-1], "id", "")))
    if not copy or not name or len(nodes) > 2:
        raise Slip('write has as in card.has("shield").')
    if name not in effects:
        raise Slip(f"there is no effect {quote(name)}. {suggest(name, effects)}")
    translator.declared.read.add(name)
    column = {card: card.has(effects[name].name) for card in translator.declared.game.cards}
    return from_column(translator, copy, column, Kind.FLAG)


def several(translator: Translator, source: ast.expr | str, context: Context) -> Code:
    """Cards, players or values, as a list."""
    code = translator.value(source, context)
    if code.kind in CARD_KINDS:
        return translator.as_copies(code)
    if code.kind is Kind.PLAYER:
        return Code(f"as_players({code.text})", Kind.PLAYERS, code.uses)
    return code if code.kind in _ITEMS else Code(f"as_items({code.text})", Kind.LIST, code.uses)


def item_kind(items: Code) -> Kind:
    return _ITEMS.get(items.kind, Kind.ANY)


def sifted(
    translator: Translator,
    items: Code,
    conditions: Sequence[ast.expr | str],
    context: Context,
    also: Sequence[str] = (),
) -> Code:
    """`also` has more names for the item that a condition is tried on."""
    for part in (part for condition in conditions for part in translator.conjuncts(condition)):
        test = _test_for(translator, items, part, context, also)
        zone = _WHOLE_ZONE.fullmatch(items.text)
        start = f"sift_in(t, {zone[1]}" if zone else f"sift(t, {items.text}"
        items = joined(f"{start}, {test.text})", items.kind, [items, test])
    return items


def in_a_log(sparing: str, plain: str) -> str:
    """Code that guesses less about hidden cards, and gives None where it cannot stand in for `plain`."""
    return f"(or_else({sparing}, lambda: {plain}) if t.hindsight else {plain})"


def _test_for(
    translator: Translator, items: Code, condition: ast.expr, context: Context, also: Sequence[str] = ()
) -> Code:
    """In a log, a condition that looks at the table is tried on each card that the items may be."""
    test = translator.per_item(condition, item_kind(items), context, True, also)
    if items.kind is not Kind.COPIES or not test.text.startswith("(lambda") or context.hoisting:
        return test
    name, inner = translator.focus(Kind.COPY, context, also)
    by_card = translator.condition(condition, inner)
    if name in by_card.uses:
        return test
    tried = f"t.hindsight.passing({items.text}, lambda {name}: {by_card.text})"
    return test._replace(text=f"({tried} if t.hindsight else {test.text})")


def _chosen(translator: Translator, nodes: _Nodes, context: Context) -> Code:
    return sifted(translator, several(translator, nodes[0], context), nodes[1:], context)


def _cards(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
    return _chosen(translator, nodes, context)


def _players(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
    return _chosen(translator, [ast.Name("players"), *nodes], context)


def _zones(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
    """Zones as things to go through or choose among. In any other list, they stand for their cards."""
    given = [translator.value(node, context) for node in nodes]
    parts = [
        f"*{code.text}"
        if code.kind in (Kind.ZONES, Kind.ZONE_LIST)
        else translator.one(Kind.ZONE, node, context)
        for node, code in zip(nodes, given, strict=True)
    ]
    return joined(f"[{', '.join(parts)}]", Kind.ZONE_LIST, given)


def _sets(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
    copies, sizes = translator.copies(nodes[0], context), [translator.number(n, context) for n in nodes[1:]]
    return codes.call("sets_of", Kind.SETS, [Code("t", Kind.ANY), copies, *sizes])


def _count(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
    items = several(translator, nodes[0], context)
    if len(nodes) == 1:
        # How many cards a zone holds is no secret.
        return Code(f"len({items.text})", Kind.NUMBER, items.uses - {"hidden", "open"})
    test = translator.per_item(nodes[1], item_kind(items), context, as_test=True)
    if (zone := translator.value(nodes[0], context)).kind is Kind.ZONE and zone.present:
        return joined(f"count_in(t, {zone.text}, {test.text})", Kind.NUMBER, [zone, test])
    return joined(f"count_of(t, {items.text}, {test.text})", Kind.NUMBER, [items, test])


def _any(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
    items, negation = several(translator, nodes[0], context), "not " * (name != "any")
    if len(nodes) == 1:
        return Code(f"({negation}bool({items.text}))", Kind.FLAG, items.uses - {"hidden", "open"})
    wanted = ast.UnaryOp(ast.Not(), nodes[1]) if name == "all" else nodes[1]
    test, constant = (
        _test_for(translator, items, wanted, context),
        translator.program.constant,
    )
    words = context.reason or f"`{written(nodes[0])}` must have no card with `{written(wanted)}`"
    about = f"{context.chooser}, {constant(words)}, {constant(context.rule)}"
    text = f"({negation}any_of(t, {items.text}, {test.text}, {about}))"
    return joined(text, Kind.FLAG, [items, test])


def _measured(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
    measured, *which = nodes if len(nodes) > 1 else [ast.Name("it"), *nodes]
    try:
        items = _chosen(translator, which, context)
    except Slip:
        if len(nodes) > 1 and _is_several(translator, measured, context):
            raise Slip(f"say first what to measure, then where: {name}({_OWN[name][2]}).") from None
        raise
    measure = translator.per_item(measured, item_kind(items), context, as_test=False)
    if name in _EXTREMES:
        pick, alone = _EXTREMES[name]
        text = f"best(t, {items.text}, {measure.text}, {pick})"
        if items.kind is Kind.COPIES and not context.hoisting:
            every = several(translator, which[0], context)
            test = translator.per_item(which[1], Kind.COPY, context, as_test=True).text if which[1:] else True
            text = in_a_log(f"best_unshown(t, {every.text}, {test}, {measure.text}, {pick})", text)
        return joined(
            f"end_of({text}, 0)" if alone else text,
            item_kind(items) if alone else items.kind,
            [items, measure],
        )
    values, (text, kind) = f"amounts(t, {items.text}, {measure.text})", _MEASURES[name]
    numbers = values if measure.kind in (Kind.NUMBER, Kind.FLAG) else f"numbers({values})"
    return joined(text.format(values=values, numbers=numbers), kind, [items, measure])


def _every(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
    """What a column holds in the card list is no secret, wherever the cards lie."""
    nowhere = Zone("the card list", None, PUBLIC, ordered=True)
    listed = [Copy(card, nowhere) for card in translator.declared.game.cards]
    names = {**context.names, "card_list": Code(translator.program.constant(listed), Kind.COPIES)}
    given = [nodes[0], ast.Name("card_list"), *nodes[1:]]
    return _measured(translator, "values", given, replace(context, names=names))


def _is_several(translator: Translator, node: ast.expr, context: Context) -> bool:
    try:
        return translator.value(node, context).kind in (*CARD_KINDS, Kind.PLAYERS)
    except Slip:
        return False


def _end(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
    items = _chosen(translator, nodes, context)
    return Code(f"end_of({items.text}, {0 if name == 'first' else -1})", item_kind(items), items.uses)


def _top(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
    copies = translator.copies(nodes[0], context)
    if len(nodes) == 1:
        return Code(f"end_of({copies.text}, {-1 if name == 'top' else 0})", Kind.COPY, copies.uses)
    count, lying = translator.number(nodes[1], context), copies.text + "[::-1]" * (name == "bottom")
    return joined(f"top({lying}, int({count.text}))", Kind.COPIES, [copies, count])


def _neighbour(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
    given = [translator.value(node, context) for node in nodes]
    for node, code in zip(nodes, given, strict=True):
        if code.kind not in (Kind.PLAYER, Kind.ANY):
            translator.number(node, context)
    way = Code("-1" if name == "right" else "1", Kind.NUMBER)
    made = codes.call("along", Kind.PLAYER, [Code("t", Kind.ANY), me_of(context), way, *given])
    return made._replace(present=True)


def _plain(function: str, kind: Kind, *first: str) -> _Maker:
    def make(translator: Translator, name: str, nodes: _Nodes, context: Context) -> Code:
        given = [*(Code(text, Kind.ANY) for text in first), *(translator.value(n, context) for n in nodes)]
        return codes.call(function, kind, given)

    return make


_Maker = Callable[["Translator", str, _Nodes, Context], Code]
_OWN: dict[str, tuple[int, int, str, _Maker]] = {
    "cards": (1, 2, "hand, cost > 2", _cards),
    "players": (0, 1, "score > 10", _players),
    "zones": (1, 100, "row1, row2", _zones),
    "sets": (1, 2, "hand, 3", _sets),
    "count": (1, 2, 'hand, suit == "hearts"', _count),
    **dict.fromkeys(("any", "empty"), (1, 2, 'hand, suit == "hearts"', _any)),
    "all": (2, 2, "players, score > 10", _any),
    **dict.fromkeys((*_MEASURES, *_EXTREMES), (1, 3, "points, hand", _measured)),
    "every": (1, 2, "suit", _every),
    **dict.fromkeys(("first", "last"), (1, 2, "trick", _end)),
    **dict.fromkeys(("top", "bottom"), (1, 2, "deck, 3", _top)),
    **dict.fromkeys(("left", "right"), (1, 2, "me, 2", _neighbour)),
    "empty_piles": (1, 1, "supply", _plain("empty_piles", Kind.NUMBER)),
    "attached": (1, 1, "card", _plain("attached", Kind.COPIES, "t")),
    "before": (1, 1, "card", _plain("before", Kind.COPIES)),
    "position": (2, 2, 'rank, ["J", "Q", "K"]', _plain("position", Kind.NUMBER)),
}
