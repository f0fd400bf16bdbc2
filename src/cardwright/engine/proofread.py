"""Reading rules.py for the slips that Python would pass in silence, or report far from their line."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator
from functools import cache

from cardwright.core.messages import nearest, suggest
from cardwright.engine.race import Race
from cardwright.engine.requests import Request
from cardwright.engine.rules import BOOKKEEPING, Rules
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Game

Slips = Iterator[tuple[int, str]]
"""Each with its line."""

_REQUESTS = frozenset({"draw", "deal", "roll", "choose", "may", "decide"})
_HOOKS = frozenset(
    {"setup", "turn", "run", "at_stake", "next_player", "role_names", "spellings", "objection"}
    | {"sits_out", "mentions", "show_position", "show_board"}
)
_DECLARED = frozenset(
    {"verbs", "effects", "in_rounds", "score_name", "score_rule", "count", "teams", "takes_decks"}
)
_SETTABLE = frozenset({"scores", "hands", "player", "count", "effects"})
_USES_A_VALUE = (ast.If, ast.While, ast.UnaryOp, ast.Compare, ast.BinOp, ast.AugAssign)


def proofread(tree: ast.Module, rules: type[Rules], game: Game) -> list[tuple[int, str]]:
    try:
        names = {kind.__name__ for kind in rules.__mro__}
        classes = [node for node in _walk(tree) if isinstance(node, ast.ClassDef) and node.name in names]
        clashes = list(_clashes(classes, rules))
        return sorted({*(clashes or _unyielded(tree, classes)), *_unknown_effects(tree, rules, game)})
    finally:
        _children.cache_clear()


@cache
def _children(node: ast.AST) -> tuple[ast.AST, ...]:
    """The checks go over the tree many times, and finding its branches is most of their work."""
    return tuple(ast.iter_child_nodes(node))


def _walk(node: ast.AST) -> list[ast.AST]:
    found = [node]
    for each in found:
        found += _children(each)
    return found


def _clashes(classes: list[ast.ClassDef], rules: type[Rules]) -> Slips:
    base = next(kind for kind in (Race, ZoneRules, Rules) if issubclass(rules, kind))
    ours = {name for name in dir(base) if not name.startswith("_")} | BOOKKEEPING | {"hands"}
    for kind in classes:
        for node in kind.body:
            if isinstance(node, ast.FunctionDef) and node.name == "__init__":
                yield node.lineno, "the rules have no `__init__`. Lay the game out in `def setup(self)`."
            for name in ours.intersection(_defined(node)):
                if name in _HOOKS and isinstance(node, ast.FunctionDef):
                    yield from _wrong_signature(node, rules, base)
                elif name not in _DECLARED:
                    yield node.lineno, f"`{name}` is a name that {base.__name__} uses itself. Pick another."
        for target in _walk(kind):
            if isinstance(target, ast.Attribute) and isinstance(target.ctx, ast.Store) and _on_self(target):
                name = target.attr
                if name in ours - _SETTABLE or inspect.isroutine(getattr(rules, name, None)):
                    owner = f"a name that {base.__name__} uses itself" if name in ours else "also a method"
                    yield target.lineno, f"`self.{name}` is {owner}. Pick another, such as `self.my_{name}`."


def _defined(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef):
        return [node.name]
    targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)]
    return [target.id for target in targets if isinstance(target, ast.Name) and getattr(node, "value", None)]


def _wrong_signature(node: ast.FunctionDef, rules: type[Rules], base: type[Rules]) -> Slips:
    model = getattr(base, node.name)
    wanted = list(inspect.signature(model).parameters)
    try:
        inspect.signature(getattr(rules, node.name)).bind(*wanted)
    except TypeError:
        form = f"def {node.name}({', '.join(['cls'] * inspect.ismethod(model) + wanted)})"
        under = " under `@classmethod`" * inspect.ismethod(model)
        yield node.lineno, f"cardwright calls `{node.name}`. Write `{form}`{under}, or pick another name."


def _on_self(node: ast.Attribute) -> bool:
    match node.value:
        case ast.Name(id="self") | ast.Call(func=ast.Name(id="super"), args=[], keywords=[]):
            return True
    return False


def _called(node: ast.AST) -> str:
    """What a call names: `self.draw` for a method of the rules, and `draw` for a function."""
    if type(node) is not ast.Call:
        return ""
    match node:
        case ast.Call(func=ast.Attribute() as method) if _on_self(method):
            return f"self.{method.attr}"
        case ast.Call(func=ast.Name(id=name)):
            return name
    return ""


def _unyielded(tree: ast.Module, classes: list[ast.ClassDef]) -> Slips:
    scopes = [("", tree.body), *(("self.", kind.body) for kind in classes)]
    functions = [
        (prefix + node.name, node)
        for prefix, body in scopes
        for node in body
        if isinstance(node, ast.FunctionDef)
    ]
    requests = {f"self.{name}" for name in _REQUESTS}
    generators = {name: node for name, node in functions if _yields(node)}
    asking = requests | {name for name, node in generators.items() if requests & {*map(_called, _walk(node))}}
    for scope, function in functions:
        if not scope.startswith("self."):
            continue
        for parent in _walk(function):
            for node in _children(parent):
                name = _called(node)
                dropped = isinstance(parent, ast.Expr) and (name in asking or name in generators)
                if dropped or (name in asking and _taken_for_its_answer(parent, function)):
                    what, word = ("request", "yield") if name in requests else ("generator", "yield from")
                    message = f"the {what} `{name}(...)` is never yielded, so it does nothing."
                    yield getattr(node, "lineno", 0), f"{message} Write `{word} {name}(...)`."


def _yields(function: ast.AST) -> bool:
    return any(
        isinstance(node, ast.Yield | ast.YieldFrom)
        or (not isinstance(node, ast.FunctionDef) and _yields(node))
        for node in _children(function)
    )


def _taken_for_its_answer(parent: ast.AST, function: ast.FunctionDef) -> bool:
    """Whether the code around a request treats it as what it would answer."""
    match parent:
        case ast.Assign(targets=[ast.Tuple()]):
            return True
        case ast.Assign(targets=[ast.Name(id=name)]):
            uses = [
                user
                for user in _walk(function)
                for node in _children(user)
                if isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load)
            ]
            if any(isinstance(user, ast.Yield | ast.YieldFrom) for user in uses):
                return False
            # A request that is handed on may be yielded elsewhere.
            return not uses or any(
                _taken_for_its_answer(user, function) for user in uses if not isinstance(user, ast.Assign)
            )
        case ast.Attribute(attr=name):
            return not hasattr(Request, name)
    return isinstance(parent, _USES_A_VALUE)


def _unknown_effects(tree: ast.Module, rules: type[Rules], game: Game) -> Slips:
    columns = {name for card in game.cards for name in card.fields}
    known = {*game.effects, *(effect.name for card in game.cards for effect in card.effects)}
    known |= set(rules.effects) - columns
    own = {
        node.name for node in _walk(tree) if isinstance(node, ast.FunctionDef) and len(node.args.args) == 2
    }
    for node in _walk(tree):
        match node:
            case ast.Call(
                func=ast.Attribute(attr="has" | "amount" as method), args=[ast.Constant(value=str(name))]
            ) if name not in known and method not in own:
                column = nearest(name, columns, 0.8)
                hint = "" if column or not known else f" {suggest(name, sorted(known))}"
                message = f'"{name}" is not an effect that game.yaml declares.{hint}'
                yield node.lineno, f'{message} To read a column, write `card.fields["{column or name}"]`.'
