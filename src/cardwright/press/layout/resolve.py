"""A layout and a card to a tree of nodes: styles and parts merged, templates filled, empties gone."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from cardwright.core import limits
from cardwright.core.located import Map
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import CardwrightError, Place, Problems, fault
from cardwright.expressions import markup
from cardwright.expressions.compiler import Compiled, Scope, compile_expression, evaluate
from cardwright.expressions.functions import ExpressionError, items_of, truth
from cardwright.expressions.templates import fill_text, split_template
from cardwright.press.layout.keys import KEYS, Keys
from cardwright.press.layout.load import Layout
from cardwright.press.layout.named_values import NamedValues, filler_of
from cardwright.press.layout.nodes import FLOWS, KINDS, Kind, Node
from cardwright.press.layout.parser import Parser

_HANDED_DOWN = frozenset(key.field for key in KEYS.values() if key.handed_down)
_MOST_SETTLED = 500

_Stated = dict[str, Any]
"""The fields of `Keys` that an item states, on their way to becoming one."""


@dataclass(slots=True, eq=False)
class _Settled:
    """An item's keys with their values, which many cards may share."""

    keys: Keys
    handed: _Stated
    """Those that it hands down."""


@dataclass(slots=True)
class Item:
    """An item of a layout, with all that does not depend on the card done once."""

    kind: Kind
    spec: Map
    at: Place
    """Where its content was typed."""
    fixed: _Stated = field(default_factory=dict)
    varying: dict[str, Compiled] = field(default_factory=dict)
    children: list[Item] = field(default_factory=list)
    condition: Compiled | None = None
    repeat: Compiled | None = None
    let: NamedValues | None = None
    needed: bool = False
    """It is drawn even if nothing is left inside it."""
    settled: dict[object, _Settled] = field(default_factory=dict)
    """Its keys so far, by those of the item around it and the values of what varies."""


def _expression(value: Any) -> Compiled:
    """`if` and `repeat` take an expression, with or without braces around it. Raises ExpressionError."""
    if not isinstance(value, str):
        return filler_of(value)
    parts = split_template(value)
    source = parts[1] if len(parts) == 3 and not parts[0] and not parts[2] else value
    compile_expression(source)
    return partial(evaluate, source)


class Resolver:
    """One layout at one scale."""

    def __init__(self, layout: Layout, parser: Parser, mistakes: Problems) -> None:
        self.layout, self.parser, self.mistakes = layout, parser, mistakes
        self._parsed: dict[tuple[str, str], object] = {}
        self._used: dict[tuple[str, str], Map] = {}
        self.values = NamedValues(layout.section("values"))
        self.made = 0
        lettering = Map(layout.spec.at)
        for key in layout.spec:
            if key in KEYS and KEYS[key].handed_down:
                lettering.put(key, layout.spec[key], layout.spec.place(key))
        self.lettering = self.prepare(lettering)

    def prepare(self, spec: Map) -> Item:
        """Each mistake that can be seen without a card is noted in `mistakes`, and left out."""
        self.made = 0
        return self._prepare(spec, 0)

    @cached_property
    def face(self) -> Item:
        """The whole layout as one item: a group that fills the face, on its background."""
        layout = self.layout.spec
        spec = item_spec(layout.at, group=[*layout.get("items", []), *layout.get("add", [])])
        if "background" in layout:
            spec.put("fill", layout["background"], layout.place("background"))
        return replace(self.prepare(spec), needed=True)

    def _prepare(self, spec: Map, depth: int) -> Item:
        self._count(spec)
        spec = self._merged(spec, depth)
        kinds = [kind for kind in KINDS if kind in spec]
        if len(kinds) > 1:
            message = f'an item cannot be both "{kinds[0]}" and "{kinds[1]}". Start a new item with a dash.'
            self.mistakes.error(spec.key_place(kinds[1]), "layout", message)
        kind = kinds[0] if kinds else "shape"
        item = Item(kind, spec, spec.place(kind))
        for key, value in list(spec.items()):
            try:
                if key == "if":
                    item.condition = _expression(value)
                elif key == "repeat":
                    item.repeat = _expression(value)
                elif key in FLOWS:
                    item.children = [self._prepare(child, depth + 1) for child in value]
                elif key == "let":
                    item.let = NamedValues(value)
                elif key in KEYS and "{" in str(value):
                    item.varying[key] = filler_of(value)
                elif key in KEYS:
                    item.fixed[KEYS[key].field] = self._parse(key, value)
            except (ValueError, ExpressionError) as error:
                self.mistakes.error(spec.place(key), "layout", f'"{key}": {error}')
                del spec[key]
        return item

    def _parse(self, key: str, value: Any) -> object:
        if not isinstance(value, str):
            return KEYS[key].parse(self.parser, value)
        if (key, value) not in self._parsed:
            self._parsed[key, value] = KEYS[key].parse(self.parser, value)
        return self._parsed[key, value]

    def _merged(self, spec: Map, depth: int) -> Map:
        """The item over its styles, over its part."""
        if depth > limits.NESTING:
            message = f"items are nested past the limit of {limits.NESTING} levels. Does a part use itself?"
            raise fault(spec.at, "limit", message)
        styles = spec.get("style", [])
        uses = [("part", spec["part"])] if "part" in spec else []
        uses += [("style", name) for name in (styles.split() if isinstance(styles, str) else styles)]
        merged = Map()
        for key, name in uses:
            known = self.layout.section(f"{key}s")
            if name in known:
                # Styles that each use the last one twice would otherwise double the work at every step.
                if (key, name) not in self._used:
                    self._used[key, name] = self._merged(known[name], depth + 1)
                merged = _over(merged, self._used[key, name])
            else:
                message = f"there is no {key} {quote(name)}. {suggest(name, known)}"
                self.mistakes.error(spec.place(key), "layout", message)
        return _over(merged, spec)

    def _count(self, spec: Map) -> None:
        self.made += 1
        if self.made > limits.LAYOUT_ITEMS:
            message = f"this makes more items than the limit of {limits.LAYOUT_ITEMS:,} on a face."
            raise fault(spec.at, "limit", message)

    def resolve(self, item: Item, scope: Scope, report: Callable[[CardwrightError], None]) -> list[Node]:
        """The nodes for `item`. One at fault is reported and left out, so that the rest are checked."""
        self.made = 0
        scope = self.values.inside(scope)
        return self._nodes([item], scope, self._settled(self.lettering, scope, None), report)

    def _nodes(
        self, items: list[Item], scope: Scope, above: _Settled, report: Callable[[CardwrightError], None]
    ) -> list[Node]:
        nodes = []
        for item in items:
            try:
                for inner in self._repeats(item, scope) if item.repeat else (scope,):
                    self._count(item.spec)
                    if item.let:
                        inner = item.let.inside(inner)
                    if item.condition:
                        try:
                            if not truth(item.condition(inner)):
                                continue
                        except ExpressionError as error:
                            raise _wrong(item, "if", error) from None
                    if node := self._node(item, inner, above, report):
                        nodes.append(node)
            except CardwrightError as error:
                if self.made > limits.LAYOUT_ITEMS:
                    raise
                report(error)
        return nodes

    def _repeats(self, item: Item, scope: Scope) -> list[Scope]:
        assert item.repeat
        try:
            each = items_of(item.repeat(item.let.inside(scope) if item.let else scope))
        except ExpressionError as error:
            raise _wrong(item, "repeat", error) from None
        name = item.spec.get("as", "item")
        return [scope.child({name: value, "index": index}) for index, value in enumerate(each)]

    def _settled(self, item: Item, scope: Scope, above: _Settled | None) -> _Settled:
        """The item's keys for one card. Most cards give them the values that an earlier card did."""
        values = []
        for key, filled in item.varying.items():
            try:
                values.append(filled(scope))
            except ExpressionError as error:
                raise _wrong(item, key, error) from None
        same = (above, *map(_comparable, values)) if values else above
        if (settled := item.settled.get(same)) is None:
            stated = {**(above.handed if above else {}), **item.fixed}
            for key, value in zip(item.varying, values, strict=True):
                if value is not None and value != "":
                    try:
                        stated[KEYS[key].field] = self._parse(key, value)
                    except ValueError as error:
                        raise fault(item.spec.place(key), "layout", f'"{key}": {error}') from None
            if len(item.settled) > _MOST_SETTLED:
                item.settled.clear()
            handed = {name: stated[name] for name in _HANDED_DOWN.intersection(stated)}
            settled = item.settled[same] = _Settled(Keys(**stated), handed)
        return settled

    def _node(
        self, item: Item, scope: Scope, above: _Settled, report: Callable[[CardwrightError], None]
    ) -> Node | None:
        kind, children, text = item.kind, [], ""
        if kind == "text":
            try:
                text = fill_text(item.spec["text"], scope)
            except ExpressionError as error:
                raise _wrong(item, "text", error) from None
            if not text.strip():
                return None
        settled = self._settled(item, scope, above)
        keys = settled.keys
        if kind == "text":
            text = markup.recase(text, str.upper) if keys.caps else text
        elif kind in FLOWS:
            children = self._nodes(item.children, scope, settled, report)
            if not children and not item.needed:
                return None
        elif kind != "shape" and not getattr(keys, kind):
            return None
        return Node(kind, keys, children, item.spec, item.at, text)


def _comparable(value: Any) -> object:
    """What stands for a key's value in a look-up. The type counts, since 1 and True are equal."""
    if type(value) is str:
        return value
    if value is None or isinstance(value, (str, int, float)):
        return type(value), value
    return tuple(map(_comparable, value)) if isinstance(value, list) else object()


def _wrong(item: Item, key: str, error: ExpressionError) -> CardwrightError:
    return fault(item.spec.place(key), "expression", str(error))


def _over(base: Map, spec: Map) -> Map:
    both = base.merged(spec)
    if "let" in base and "let" in spec:
        both["let"] = base["let"].merged(spec["let"])
    return both


def item_spec(at: Place, **keys: Any) -> Map:
    """An item that the program makes, rather than a file."""
    spec = Map(at)
    spec.update(keys)
    return spec
