"""Running a game's rules.py. Nothing else in cardwright runs a game's code."""

from __future__ import annotations

import ast
import hashlib
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from cardwright.core.problems import CardwrightError, Place, Problem
from cardwright.engine.blame import STUCK_FLAG
from cardwright.engine.pieces import RulesError
from cardwright.engine.proofread import proofread
from cardwright.engine.rules import Rules
from cardwright.expressions.compiler import parse_python
from cardwright.game.model import Game

_Function = TypeVar("_Function", bound=Callable[..., Any])
_MARK = "cardwright_adds"


@dataclass
class Extensions:
    """The steps and functions that a rules.py adds to a rules.yaml."""

    steps: dict[str, Callable[..., Any]] = field(default_factory=dict)
    functions: dict[str, Callable[..., Any]] = field(default_factory=dict)


def step(sentence: str) -> Callable[[_Function], _Function]:
    """Add a step to rules.yaml, such as `curse {who}`.

    The function is given the table, the player who takes the step, and the value of each name in braces.
    It may be a generator of requests.
    """

    def mark(function: _Function) -> _Function:
        setattr(function, _MARK, ("steps", sentence))
        return function

    return mark


def function(added: _Function) -> _Function:
    """Add a function to the expressions of rules.yaml. It is given the table, and then its arguments."""
    setattr(added, _MARK, ("functions", added.__name__))
    return added


def run_module(file: Path, source: bytes) -> ModuleType:
    module = ModuleType("cardwright_rules_" + hashlib.sha256(bytes(file.resolve())).hexdigest()[:12])
    module.__file__ = str(file)
    # A designer's own print() must not land in the middle of --json.
    vars(module).update({"print": partial(print, file=sys.stderr), STUCK_FLAG: None})
    # Dataclasses look their module up by name.
    sys.modules[module.__name__] = module
    tree = parse_python(source, "exec", str(file))
    _make_loops_stoppable(tree)
    exec(compile(tree, str(file), "exec", dont_inherit=True), vars(module))
    return module


def _make_loops_stoppable(tree: ast.AST) -> None:
    """Have each loop look at a flag, which `blame.watching` raises from outside when the rules hang."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.While | ast.For | ast.comprehension):
            test = parse_python(f"not {STUCK_FLAG} or {STUCK_FLAG}()", "exec").body[0]
            at = node.iter if isinstance(node, ast.comprehension) else node
            for part in ast.walk(test):
                ast.copy_location(part, at)
            if isinstance(node, ast.comprehension):
                node.ifs.insert(0, test.value)
            else:
                node.body.insert(0, test)


def rules_in(module: ModuleType, may_lack: bool) -> type[Rules] | None:
    classes = {value for value in vars(module).values() if isinstance(value, type)}
    own = [kind for kind in classes if issubclass(kind, Rules) and kind.__module__ == module.__name__]
    leaves = [kind for kind in own if not any(other is not kind and issubclass(other, kind) for other in own)]
    if len(leaves) > 1 or not (leaves or may_lack):
        raise RulesError(f"the file must define one class that extends Rules or Race; it has {len(leaves)}.")
    return leaves[0] if leaves else None


def extensions_in(module: ModuleType) -> Extensions:
    found = Extensions()
    for value in list(vars(module).values()):
        if mark := callable(value) and getattr(value, _MARK, None):
            getattr(found, mark[0])[mark[1]] = value
    return found


def extensions_named(source: bytes) -> Extensions | None:
    """What a rules.py adds, told without running it; None if it looks like a whole game."""
    found = Extensions()
    try:
        body = parse_python(source, "exec").body
    except (SyntaxError, ValueError):
        return None
    for node in body:
        if isinstance(node, ast.ClassDef) and any(
            ast.unparse(b).endswith(("Rules", "Race")) for b in node.bases
        ):
            return None
        for mark in node.decorator_list if isinstance(node, ast.FunctionDef) else ():
            match mark:
                case ast.Call(args=[ast.Constant(value=str(sentence))]) if ast.unparse(mark.func).endswith(
                    "step"
                ):
                    found.steps[sentence] = print
                case ast.Name() | ast.Attribute() if ast.unparse(mark).endswith("function"):
                    found.functions[getattr(node, "name", "")] = print
    return found


def check_source(rules: type[Rules], game: Game, source: bytes) -> None:
    if slips := proofread(parse_python(source, "exec"), rules, game):
        raise CardwrightError(
            Problem(Place(game.rules, line), "error", "rules-error", message, unreadable=True)
            for line, message in slips
        )
