"""Rewrites of compiled rules that make them quicker and change nothing else."""

from __future__ import annotations

import ast
import re
from collections import Counter

_FIXED = re.compile(r"t\.zones\[\w+\](\[(0|me)\])?|t\.counters\[\w+\]")
"""What is the same object from a game's layout to its end."""


def tighten(function: ast.FunctionDef, is_laid_out: bool) -> None:
    """`is_laid_out` is whether the zones and counters are there by the time that the function starts."""
    _Inliner().visit(function)
    if is_laid_out:
        _NamedOnce(function).visit(function)


class _Inliner(ast.NodeTransformer):
    """`top(pile).suit` is asked at every choice of many games. Written out, it makes no call."""

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.Call(
                func=ast.Name("column_of"),
                args=[
                    ast.Call(func=ast.Name("end_of"), args=[ast.Attribute(zone) as copies, end]),
                    column,
                    blank,
                ],
            ) if _FIXED.fullmatch(ast.unparse(zone)):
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
