"""A layout and a card to a tree of nodes: styles and parts merged, templates filled, empties gone."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from cardwright.core import limits
from cardwright.core.located import Map
from cardwright.core.problems import CardwrightError, Place, Problems, fault, quote, suggest
from cardwright.core.values import identifier
from cardwright.expressions import markup
from cardwright.expressions.compiler import Compiled, Scope, compile_expression, evaluate
from cardwright.expressions.functions import ExpressionError, items_of, truth
from cardwright.expressions.templates import fill, fill_text, filler, split_template
from cardwright.press.layout.keys import KEYS, Keys
from cardwright.press.layout.load import Layout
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
    fixed: _Stated
    varying: dict[str, Compiled]
    children: list[Item]
    settled: dict[object, _Settled] = field(default_factory=dict)
    """Its keys so far, by those of the item around it and the values of what varies."""


class _Values(dict[str, Any]):
    """Named templates, filled when first needed. Inside its own template, a name has its outer meaning."""

    def __init__(self, spec: Map, outer: Scope) -> None:
        self.spec, self.open = spec, dict(spec)
        self.scope = outer.child(self)
        self.scope.keys = self.open.keys()

    def __missing__(self, name: str) -> Any:
        template = self.open.pop(name)
        try:
            value = self[name] = _filled(template, self.scope)
        except ExpressionError as error:
            raise fault(self.spec.place(name), "expression", str(error)) from None
        finally:
            self.open[name] = template
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self.spec)


def _filled(value: Any, scope: Scope) -> Any:
    if isinstance(value, str):
        return fill(value, scope)
    if isinstance(value, dict):
        return {key: _filled(item, scope) for key, item in value.items()}
    return [_filled(item, scope) for item in value] if isinstance(value, list) else value


def _bare(source: str) -> str:
    """`if` and `repeat` take an expression, with or without braces around it."""
    parts = split_template(source)
    return parts[1] if len(parts) == 3 and not parts[0] and not parts[2] else source


class Resolver:
    """One layout at one scale."""

    def __init__(self, layout: Layout, parser: Parser, mistakes: Problems) -> None:
        self.layout, self.parser, self.mistakes = layout, parser, mistakes
        self._parsed: dict[tuple[str, str], object] = {}
        self._used: dict[tuple[str, str], Map] = {}
        self.values = _named(layout.section("values"))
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

    def _prepare(self, spec: Map, depth: int) -> Item:
        self._count(spec)
        spec = self._merged(spec, depth)
        kinds = [kind for kind in KINDS if kind in spec]
        if len(kinds) > 1:
            message = f'an item cannot be both "{kinds[0]}" and "{kinds[1]}". Start a new item with a dash.'
            self.mistakes.error(spec.key_place(kinds[1]), "layout", message)
        item = Item(kinds[0] if kinds else "shape", spec, {}, {}, [])
        for key, value in list(spec.items()):
            try:
                if key in ("if", "repeat") and isinstance(value, str):
                    spec[key] = _bare(value)
                    compile_expression(spec[key])
                elif key in FLOWS:
                    item.children = [self._prepare(child, depth + 1) for child in value]
                elif key == "let":
                    spec[key] = _named(value)
                elif key in KEYS and "{" in str(value):
                    item.varying[key] = filler(value) if isinstance(value, str) else partial(_filled, value)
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
        scope = _Values(self.values, scope).scope
        return self._nodes([item], scope, self._settled(self.lettering, scope, None), report)

    def _nodes(
        self, items: list[Item], scope: Scope, above: _Settled, report: Callable[[CardwrightError], None]
    ) -> list[Node]:
        nodes = []
        for item in items:
            spec = item.spec
            try:
                for inner in self._repeats(spec, scope) if "repeat" in spec else (scope,):
                    self._count(spec)
                    if "let" in spec:
                        inner = _Values(spec["let"], inner).scope
                    if "if" in spec and not truth(_located(evaluate, spec, "if", inner)):
                        continue
                    if node := self._node(item, inner, above, report):
                        nodes.append(node)
            except CardwrightError as error:
                if self.made > limits.LAYOUT_ITEMS:
                    raise
                report(error)
        return nodes

    def _repeats(self, spec: Map, scope: Scope) -> list[Scope]:
        def values(source: Any, scope: Scope) -> list[Any]:
            return items_of(evaluate(source, scope) if isinstance(source, str) else _filled(source, scope))

        outer = _Values(spec["let"], scope).scope if "let" in spec else scope
        name, each = spec.get("as", "item"), _located(values, spec, "repeat", outer)
        return [scope.child({name: value, "index": index}) for index, value in enumerate(each)]

    def _settled(self, item: Item, scope: Scope, above: _Settled | None) -> _Settled:
        """The item's keys for one card. Most cards give them the values that an earlier card did."""
        values = []
        for key, filled in item.varying.items():
            try:
                values.append(filled(scope))
            except ExpressionError as error:
                raise fault(item.spec.place(key), "expression", str(error)) from None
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
        settled = self._settled(item, scope, above)
        keys, children, text = settled.keys, [], ""
        if item.kind == "text":
            text = _located(fill_text, item.spec, "text", scope)
            if not text.strip():
                return None
            text = markup.recase(text, str.upper) if keys.caps else text
        elif item.kind in FLOWS:
            children = self._nodes(item.children, scope, settled, report)
            if not children:
                return None
        elif item.kind != "shape" and not getattr(keys, item.kind):
            return None
        return Node(item.kind, keys, children, item.spec, text)


def _comparable(value: Any) -> object:
    """What stands for a key's value in a look-up. The type counts, since 1 and True are equal."""
    if type(value) is str:
        return value
    if value is None or isinstance(value, (str, int, float)):
        return type(value), value
    return tuple(map(_comparable, value)) if isinstance(value, list) else object()


def _located(run: Callable[[Any, Scope], Any], spec: Map, key: str, scope: Scope) -> Any:
    try:
        return run(spec[key], scope)
    except ExpressionError as error:
        raise fault(spec.place(key), "expression", str(error)) from None


def _over(base: Map, spec: Map) -> Map:
    both = base.merged(spec)
    if "let" in base and "let" in spec:
        both["let"] = base["let"].merged(spec["let"])
    return both


def _named(spec: Map) -> Map:
    """Values under the names by which expressions reach them."""
    named = Map(spec.at)
    for key, value in spec.items():
        named.put(identifier(key), value, spec.place(key))
    return named


def item_spec(at: Place, **keys: Any) -> Map:
    """An item that the program makes, rather than a file."""
    spec = Map(at)
    spec.update(keys)
    return spec
