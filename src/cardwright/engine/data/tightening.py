"""Rewrites of compiled rules that make them quicker and change nothing else."""

from __future__ import annotations

import ast
import re
from collections import Counter
from contextlib import suppress
from typing import Any

_FIXED = re.compile(r"t\.zones\[\w+\](\[(0|me)\])?|t\.counters\[\w+\]")
"""What is the same object from a game's layout to its end."""


def tighten(module: ast.Module, layout: str, names: dict[str, Any]) -> None:
    """`module` defines one function, whose globals are `names`. The one called `layout` makes the zones."""
    function = module.body[0]
    assert isinstance(function, ast.FunctionDef)
    _Inliner(names).visit(function)
    lifter = _Lifter(function)
    lifter.visit(function)
    module.body += lifter.lifted
    if function.name != layout and function.args.args[0].arg == "t":
        _NamedOnce(function).visit(function)
    ast.fix_missing_locations(module)


class _Lifter(ast.NodeTransformer):
    """A lambda that uses none of its function's variables is made once, and not each time it is passed."""

    def __init__(self, function: ast.FunctionDef) -> None:
        self._stem = function.name
        self._variables = _bound_in(function)
        self.lifted: list[ast.stmt] = []

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        used = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        if used & (self._variables - {own.arg for own in node.args.args}):
            return node
        name = f"{self._stem}_{len(self.lifted)}"
        self.lifted.append(ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], node), node))
        return ast.copy_location(ast.Name(name, ast.Load()), node)


def _bound_in(function: ast.FunctionDef) -> set[str]:
    names = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
    return names | {n.id for n in ast.walk(function) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}


class _Inliner(ast.NodeTransformer):
    """Spares the calls that many games make at every choice."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.Call(func=ast.Name(name), args=[]) if hasattr(self._names.get(name), "cache_info"):
                # A look-up with no key always gives the same. If it fails, it must do so in its turn.
                with suppress(Exception):
                    self._names[f"{name}_given"] = self._names[name]()
                    return ast.copy_location(ast.Name(f"{name}_given", ast.Load()), node)
            case ast.Call(
                func=ast.Name("column_of"),
                args=[
                    ast.Call(func=ast.Name("end_of"), args=[ast.Attribute(zone) as copies, end]),
                    column,
                    blank,
                ],
            ) if _FIXED.fullmatch(ast.unparse(zone)):
                # As in `top(pile).suit`.
                card = ast.Attribute(ast.Subscript(copies, end, ast.Load()), "card", ast.Load())
                return ast.copy_location(
                    ast.IfExp(copies, ast.Subscript(column, card, ast.Load()), blank), node
                )
        return node


class _NamedOnce(ast.NodeTransformer):
    """A zone or counter that is used again and again is looked up once, at the function's start."""

    def __init__(self, function: ast.FunctionDef) -> None:
        nodes = list(ast.walk(function))
        self._function = function
        self._me_changes = any(
            isinstance(n, ast.Name) and n.id == "me" and type(n.ctx) is ast.Store for n in nodes
        )
        self._uses = Counter(self._key(node) for node in nodes)
        self._names: dict[str, str] = {}
        self._first: list[ast.stmt] = []
        self._loops = 0

    def _key(self, node: ast.AST) -> str:
        if not isinstance(node, ast.Subscript) or not isinstance(node.value, ast.Attribute | ast.Subscript):
            return ""
        text = ast.unparse(node)
        return text if _FIXED.fullmatch(text) and not (self._me_changes and text.endswith("[me]")) else ""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        if node is self._function:
            self.generic_visit(node)
            node.body[:0] = self._first
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        return node

    def visit_For(self, node: ast.For | ast.While) -> ast.stmt:
        self._loops += 1
        self.generic_visit(node)
        self._loops -= 1
        return node

    visit_While = visit_For

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if not (key := self._key(node)) or not (self._loops or self._uses[key] > 1):
            return self.generic_visit(node)
        if key not in self._names:
            self._names[key] = f"fixed{len(self._names)}"
            self._first.append(
                ast.copy_location(ast.Assign([ast.Name(self._names[key], ast.Store())], node), node)
            )
        return ast.copy_location(ast.Name(self._names[key], ast.Load()), node)
