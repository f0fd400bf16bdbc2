"""The expression language, compiled for rules: the same syntax and operators, with zones, cards and players.

Where both sides of an operator are sure to be numbers, Python's own is used, which gives the same.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable
from dataclasses import replace

from cardwright.core.messages import quote, suggest
from cardwright.core.values import identifier
from cardwright.engine.data import functions, hidden_conditions, names, patterns
from cardwright.engine.data.code import CARD_KINDS, Code, Context, Kind, Program, Slip, call, joined, written
from cardwright.engine.data.comparisons import check_it, check_word
from cardwright.engine.data.declared import Declared
from cardwright.engine.data.look_ups import LookUp, per_card, per_choice
from cardwright.expressions.compiler import OPERATORS, parse_expression, unescaped
from cardwright.expressions.functions import ExpressionError, bounded
from cardwright.expressions.templates import split_template

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_NUMERIC = (Kind.NUMBER, Kind.FLAG)
_MOST_WORDS = 6
_OPEN, _CLOSE = "\x01", "\x02"
Source = str | ast.expr


class Translator:
    def __init__(self, program: Program, declared: Declared) -> None:
        self.program, self.declared = program, declared
        self.expanding: list[str] = []
        """The values that are being written out, each inside the last."""
        self.lasting: dict[str, str] = {}
        """For each value that effects add to, the constant that lists them."""
        self.score_now: Code | None = None
        """The function that works a player's score out, where `score` is to mean that."""
        self._look_ups: dict[str, tuple[LookUp, list[str]]] = {}
        self._functions: set[str] = set()
        """With `_look_ups`, the two forms of code that `per_item` has given."""

    def parse(self, source: object) -> ast.expr:
        if isinstance(source, ast.expr):
            return source
        if not isinstance(source, str) or not source.strip():
            raise Slip("an expression is needed here, such as `cost >= 2`.")
        try:
            return parse_expression(source.strip())
        except ExpressionError as error:
            if (joined_up := self._with_names_joined(source)) != source:
                return self.parse(joined_up)
            # `my hand is empty` reads as `hand is empty`.
            if found := re.search(r"(?i)\b(the|my|your) (?=\w)", patterns.masked(source, brackets=False)):
                return self.parse(source[: found.start()] + source[found.end() :])
            raise Slip(str(error)) from None

    def _with_names_joined(self, source: str) -> str:
        """`card is Hungry Mouse` as `card is hungry_mouse`, for the first of the longest names in it."""
        words, known = list(re.finditer(r"\w+", patterns.masked(source, brackets=False))), self.declared
        names = {*known.known_names(), *known.cards, "next_player", "previous_player"}
        for size in range(_MOST_WORDS, 1, -1):
            for first, last in zip(words, words[size - 1 :], strict=False):
                text = source[first.start() : last.end()]
                if re.fullmatch(r"[^\W\d][\w ]*", text) and identifier(text) in names:
                    return source[: first.start()] + identifier(text) + source[last.end() :]
        return source

    def value(self, source: Source, context: Context) -> Code:
        code = self._value(self.parse(source), context)
        self.program.spend(10)
        focus = context.hoisting
        if focus and code.uses and not {focus, f"{focus}.card"} & code.uses:
            if code.kind in (Kind.ZONE, Kind.ZONES, Kind.ZONE_LIST, Kind.COPIES, Kind.SETS):
                return code._replace(text=_unmarked(code.text), uses=code.uses | {"zones"})
            loose = code.kind in (Kind.ANY, Kind.LIST, Kind.PLAYERS) and not code.text.startswith(_OPEN)
            text = f"frozen({code.text})" if loose else code.text
            return code._replace(text=_OPEN + _unmarked(text) + _CLOSE, uses=code.uses - {"zones"})
        return code

    # As one kind of value

    def number(self, source: Source, context: Context) -> Code:
        code = self.value(source, context)
        if code.kind not in (*_NUMERIC, Kind.ANY, Kind.TEXT):
            hint = " To count cards, write count(...)." if code.kind in CARD_KINDS else ""
            raise Slip(f"{self._quoted(source)} is {code.kind.value}, where a number is needed.{hint}")
        return code if code.kind in _NUMERIC else Code(f"as_amount({code.text})", Kind.NUMBER, code.uses)

    def whole(self, source: Source, context: Context) -> str:
        text = self.number(source, context).text
        return text if text.isdecimal() else f"int({text})"

    def condition(self, source: Source, context: Context) -> Code:
        """Yes or no. Where a card is being tried, a name or a word in quotes asks whether it is that one."""
        node = self.parse(source)
        if isinstance(node, ast.BoolOp):
            parts = [self.condition(value, context) for value in node.values]
            joint = " and " if isinstance(node.op, ast.And) else " or "
            return joined(f"({joint.join(part.text for part in parts)})", Kind.FLAG, parts)
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            inner = self.condition(node.operand, context)
            return Code(f"(not {inner.text})", Kind.FLAG, inner.uses)
        code = self.value(node, context)
        if context.card and (code.kind is Kind.CARD or (code.kind is Kind.TEXT and not code.uses)):
            return self._is_called(context.card, code, node)
        return self.truth(code)

    def truth(self, code: Code) -> Code:
        if code.kind is Kind.ZONES:
            return Code(f"any({code.text})", Kind.FLAG, code.uses)
        function = "truth" if code.kind in (Kind.ANY, Kind.TEXT) else "bool"
        return code if code.kind is Kind.FLAG else Code(f"{function}({code.text})", Kind.FLAG, code.uses)

    def one(self, kind: Kind, source: Source, context: Context) -> str:
        """A zone, a player or a card, which must be there."""
        code = self.value(source, context)
        self._expect(code, source, kind)
        function = {Kind.ZONE: "as_zone", Kind.PLAYER: "as_player", Kind.COPY: "as_copy"}[kind]
        return code.text if code.kind is kind and code.present else f"{function}({code.text})"

    def copies(self, source: Source, context: Context) -> Code:
        code = self.value(source, context)
        self._expect(code, source, *CARD_KINDS, Kind.ZONE_LIST)
        return self.as_copies(code)

    def as_copies(self, code: Code) -> Code:
        direct = f"{code.text}.copies" if code.kind is Kind.ZONE and code.present else None
        text = code.text if code.kind is Kind.COPIES else direct or f"as_copies({code.text})"
        return Code(text, Kind.COPIES, code.uses, True)

    def players(self, source: Source, context: Context) -> str:
        code = self.value(source, context)
        self._expect(code, source, Kind.PLAYER, Kind.PLAYERS, Kind.LIST)
        return code.text if code.kind is Kind.PLAYERS else f"as_players({code.text})"

    def text(self, template: str, context: Context) -> str:
        """Words with {expressions} in them."""
        parts = [
            f"show({self.value(part, context).text})" if index % 2 else self.program.constant(part)
            for index, part in enumerate(split_template(template))
        ]
        return f"bounded({' + '.join(parts)})"

    def _expect(self, code: Code, source: Source, *kinds: Kind) -> None:
        if code.kind not in (*kinds, Kind.ANY):
            zones = f" {suggest(str(source), self.declared.zones)}" if Kind.ZONE in kinds else ""
            if kinds == (Kind.ZONE,) and code.kind is Kind.COPY:
                zones = " To go through several zones, and not their cards, write zones(one, another)."
            raise Slip(
                f"{self._quoted(source)} is {code.kind.value}, where {kinds[0].value} is needed.{zones}"
            )

    def _quoted(self, source: Source) -> str:
        return quote(source if isinstance(source, str) else written(source))

    # Tried on each of several things

    def focus(self, kind: Kind, context: Context, also: Iterable[str] = ()) -> tuple[str, Context]:
        """A new variable for each of some cards, players or values, which bare names are then about."""
        name = self.program.name("x")
        code = Code(name, kind, frozenset([name]), True)
        words = ["it", *also]
        if kind is Kind.COPY:
            words += ["card"] * ("card" not in context.names)
            context = replace(context, card=code)
        elif kind is Kind.PLAYER:
            words += ["player"] * ("player" not in context.names)
            context = replace(context, owner=None if context.paying else code)
        return name, replace(
            context, names={**context.names, **dict.fromkeys(words, code)}, hoisting="", paying=False
        )

    def per_item(
        self, source: Source, kind: Kind, context: Context, as_test: bool, also: Iterable[str] = ()
    ) -> Code:
        """A condition or an amount for each item: a function, or if it rests only on the card, a look-up.

        The result has the kind of what it gives for one item.
        """
        name, inner = self.focus(kind, context, also)
        inner = replace(inner, hoisting=name if kind is Kind.COPY else "")
        code = self.condition(source, inner) if as_test else self.value(source, inner)
        uses = code.uses - {name, f"{name}.card", "zones"}
        if as_test and not {name, f"{name}.card"} & code.uses:
            return Code(_unmarked(code.text), code.kind, uses)
        if kind is not Kind.COPY or {name, "zones"} & code.uses:
            self._functions.add(text := f"(lambda {name}: {_unmarked(code.text)})")
            return Code(text, code.kind, uses)
        hoisted: dict[str, str] = {}

        def hoist(found: re.Match[str]) -> str:
            return hoisted.setdefault(found[1], self.program.name("h"))

        body = re.sub(f"{_OPEN}(.*?){_CLOSE}", hoist, code.text).replace(f"{name}.card", name)
        formula, compiled = self.program.name("formula"), self.program.globals
        with self.program.function(formula, ", ".join([name, *hoisted.values()])):
            self.program.line(f"return {body}")
        table = per_card(self.declared.game.cards, lambda: compiled[formula], as_test)
        text = self._look_up(table, hoisted)
        self._look_ups[text] = table, list(hoisted)
        return Code(text, code.kind, uses)

    def conditions(self, tests: list[str], wishes: list[str], postponed: bool, ranked: bool) -> str:
        """The `Conditions` for what `per_item` gave: by one look-up, unless a function is among them."""
        if postponed or self._functions.intersection([*tests, *wishes]):
            return f"Conditions([{', '.join(tests)}], [{', '.join(wishes)}])"
        parts = [[self._look_ups.get(test, (bool, [test])) for test in kind] for kind in (tests, wishes)]
        key = list(dict.fromkeys(text for kind in parts for _, own in kind for text in own))
        own_tests, own_wishes = ([(table, [*map(key.index, own)]) for table, own in kind] for kind in parts)
        return self._look_up(per_choice(self.declared.game.cards, own_tests, own_wishes, ranked), key)

    def _look_up(self, table: object, key: Iterable[str]) -> str:
        return f"{self.program.constant(table)}({', '.join(key)})"

    def conjuncts(self, source: Source) -> list[ast.expr]:
        node = self.parse(source)
        return node.values if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And) else [node]

    # The kinds of node

    def _value(self, node: ast.expr, context: Context) -> Code:
        match node:
            case ast.Constant(value=str() | int() | float() | None as value):
                kind = {str: Kind.TEXT, bool: Kind.FLAG, type(None): Kind.ANY}.get(type(value), Kind.NUMBER)
                return Code(self.program.constant(bounded(value)), kind)
            case ast.Name(id=name):
                return names.bare(self, identifier(unescaped(name)), context)
            case ast.Attribute(value=owner, attr=name):
                return names.dotted(self, self.value(owner, context), identifier(unescaped(name)), context)
            case ast.Subscript(value=whole, slice=key) if not isinstance(key, ast.Slice):
                owner_code = self.value(whole, context)
                if owner_code.kind in (Kind.COPY, Kind.PLAYER) and isinstance(key, ast.Constant):
                    return names.dotted(self, owner_code, identifier(str(key.value)), context)
                if owner_code.kind in (Kind.ZONE, Kind.ZONES):
                    self.declared.order_read.add("*")
                    owner_code = self.as_copies(owner_code)
                item = functions.item_kind(owner_code)
                return call("item", item, [owner_code, self.value(key, context)])
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
                return self._list([self.value(item, context) for item in items])
            case ast.Dict(keys=keys, values=values) if None not in keys:
                parts = [
                    self.value(part, context)
                    for pair in zip(keys, values, strict=True)
                    for part in pair
                    if part
                ]
                pairs = (
                    f"show({key.text}): {value.text}"
                    for key, value in zip(parts[::2], parts[1::2], strict=True)
                )
                return joined(f"{{{', '.join(pairs)}}}", Kind.ANY, parts)
            case ast.UnaryOp(op=ast.Not()):
                return self.condition(node, context)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                number = self.number(operand, context)
                return Code(
                    f"({'-' if isinstance(sign, ast.USub) else '+'}{number.text})", Kind.NUMBER, number.uses
                )
            case ast.BinOp(op=op) if type(op) in OPERATORS:
                return self._arithmetic(node, context)
            case ast.Compare(ops=ops, comparators=rest) if all(type(op) in OPERATORS for op in ops):
                links = [
                    self.compare(*link, context) for link in zip(ops, [node.left, *rest], rest, strict=False)
                ]
                plain = joined(f"({' and '.join(link.text for link in links)})", Kind.FLAG, links)
                return hidden_conditions.comparison(self, node, plain, context)
            case ast.Compare(left=left, ops=[ast.Is() | ast.IsNot() as op], comparators=[right]):
                same: ast.expr = ast.Compare(left, [ast.Eq()], [right])
                if isinstance(right, ast.Name) and right.id == "empty":
                    same = ast.Call(right, [left], [])
                return self._value(same if isinstance(op, ast.Is) else ast.UnaryOp(ast.Not(), same), context)
            case ast.BoolOp(op=op, values=values):
                return self._either([self.value(value, context) for value in values], isinstance(op, ast.Or))
            case ast.IfExp():
                test = self.condition(node.test, context)
                yes, no = self.value(node.body, context), self.value(node.orelse, context)
                kind = yes.kind if yes.kind is no.kind else Kind.ANY
                return joined(f"({yes.text} if {test.text} else {no.text})", kind, [test, yes, no])
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                if (own := identifier(unescaped(name))) in self.declared.functions:
                    return names.own_function(self, own, arguments, context)
                return functions.call(self, unescaped(name), arguments, context)
            case ast.Call(func=ast.Attribute(value=owner, attr=name), args=arguments, keywords=[]):
                return functions.call(self, unescaped(name), [owner, *arguments], context)
        raise Slip(f"{quote(written(node))} is Python that expressions do not have.")

    def _list(self, items: list[Code]) -> Code:
        code = joined(f"[{', '.join(item.text for item in items)}]", Kind.LIST, items)
        if items and all(item.kind in CARD_KINDS for item in items):
            return Code(f"as_copies({code.text})", Kind.COPIES, code.uses)
        if items and all(item.kind is Kind.PLAYER for item in items):
            return Code(f"as_players([p for p in {code.text} if p])", Kind.PLAYERS, code.uses)
        return code

    def _either(self, parts: list[Code], is_or: bool) -> Code:
        if all(part.kind is Kind.FLAG for part in parts):
            return joined(f"({(' or ' if is_or else ' and ').join(p.text for p in parts)})", Kind.FLAG, parts)
        text = parts[-1].text
        for part in reversed(parts[:-1]):
            text = f"either({part.text}, lambda: {text}, {is_or})"
        return joined(text, parts[0].kind if len({part.kind for part in parts}) == 1 else Kind.ANY, parts)

    def _arithmetic(self, node: ast.BinOp, context: Context) -> Code:
        sides, op = [self.value(node.left, context), self.value(node.right, context)], type(node.op)
        kinds = {side.kind for side in sides}
        if op is ast.Add and kinds <= set(CARD_KINDS):
            left, right = map(self.as_copies, sides)
            return joined(f"bounded({left.text} + {right.text})", Kind.COPIES, sides)
        for side, source in zip(sides, (node.left, node.right), strict=True):
            if side.kind in (*CARD_KINDS, Kind.PLAYER, Kind.PLAYERS) and Kind.TEXT not in kinds:
                self.number(source, context)
        if op in _SIGNS and kinds <= set(_NUMERIC):
            text = f"({sides[0].text} {_SIGNS[op]} {sides[1].text})"
            function = {ast.Mult: "bounded", ast.Div: "whole_if_it_is"}.get(op, "")
            return joined(function + text, Kind.NUMBER, sides)
        code = call(self.program.constant(OPERATORS[op]), Kind.NUMBER, [*map(_no_player, sides)])
        return Code(
            f"bounded({code.text})", Kind.ANY if op in (ast.Add, ast.Mult) else Kind.NUMBER, code.uses
        )

    def compare(self, op: ast.cmpop, one: ast.expr, other: ast.expr, context: Context) -> Code:
        sides = left, right = self.value(one, context), self.value(other, context)
        kinds, negation = {left.kind, right.kind}, "not " * isinstance(op, ast.NotEq | ast.NotIn)
        check_it(self.declared, one, other, context)
        if isinstance(op, ast.In | ast.NotIn):
            if right.kind in CARD_KINDS[1:] and left.kind in (Kind.CARD, Kind.TEXT) and not left.uses:
                code = functions.call(self, "any", [other, one], context)
            else:
                code = call(
                    "within", Kind.FLAG, [left, self.as_copies(right) if right.kind is Kind.ZONES else right]
                )
        elif kinds <= set(_NUMERIC):
            return joined(f"({left.text} {_COMPARISONS[type(op)]} {right.text})", Kind.FLAG, sides)
        elif not isinstance(op, ast.Eq | ast.NotEq):
            for side, source in zip(sides, (one, other), strict=True):
                if side.kind not in (*_NUMERIC, Kind.ANY, Kind.TEXT):
                    self.number(source, context)
            return call(self.program.constant(OPERATORS[type(op)]), Kind.FLAG, [*map(_no_player, sides)])
        elif left.kind is Kind.COPY and right.kind in (Kind.CARD, Kind.TEXT) and not right.uses:
            code = self._is_called(left, right, other)
        elif kinds == {Kind.COPY} and not negation and context.chooser != "None":
            code = call("may_be_same", Kind.FLAG, sides)
        elif len(kinds) == 1 and left.kind in (Kind.COPY, Kind.PLAYER):
            code = joined(f"({left.text} == {right.text})", Kind.FLAG, sides)
        else:
            if kinds & set(CARD_KINDS[1:]) and kinds & set(_NUMERIC):
                self.number(one if left.kind in CARD_KINDS else other, context)
            check_word(self.declared, self.program.place, one, other, context)
            code = call("equal", Kind.FLAG, sides)
        return Code(f"({negation}{code.text})", Kind.FLAG, code.uses)

    def _is_called(self, copy: Code, word: Code, node: ast.expr) -> Code:
        called, cards = self.program.globals.get(word.text), self.declared.game.cards
        column = {card: self.program.globals["is_called"](card, called) for card in cards}
        if not any(column.values()):
            known = dict.fromkeys(key for card in cards for key in (card.name, card.type) if key)
            raise Slip(f"no card or type is called {quote(called)}. {suggest(str(called), known)}")
        return names.from_column(self, copy, column, Kind.FLAG)


def _no_player(code: Code) -> Code:
    """To an operator, a player who is kept in a counter is a name, and not the number of a seat."""
    return code._replace(text=f"by_name({code.text})") if code.kind is Kind.ANY else code


def _unmarked(text: str) -> str:
    return text.replace(_OPEN, "").replace(_CLOSE, "")
