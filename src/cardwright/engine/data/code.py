"""The Python that rules.yaml is compiled to.

No text of a user's goes into it. Names are made up here, and each of a user's values is a constant that the
code refers to. Every line carries the number of the line of YAML that it came from, so that a mistake at
run time is blamed there.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from itertools import count
from typing import Any, NamedTuple

from cardwright.core.problems import NOWHERE, Place
from cardwright.engine.data.tightening import tighten
from cardwright.expressions.compiler import parse_python, unescaped

PARAMETERS = "t, me, card, this, player, value, details"
"""What every compiled function takes: the table, who acts, whom it is about, and an effect's amounts."""
_MOST_CHARACTERS = 2_000_000


class Slip(Exception):
    """A step or an expression is wrong. Its text is for the user; the caller adds the place."""


class Kind(Enum):
    """What an expression gives, as far as can be told before play. Each value is its name in a message."""

    NUMBER = "a number"
    FLAG = "yes or no"
    TEXT = "a word"
    PLAYER = "a player"
    COPY = "a card"
    CARD = "a card's name"
    ZONE = "a zone"
    ZONES = "several zones"
    ZONE_LIST = "a list of zones"
    COPIES = "some cards"
    SETS = "several sets of cards"
    PLAYERS = "some players"
    LIST = "a list"
    ANY = "a value"


CARD_KINDS = (Kind.COPY, Kind.COPIES, Kind.ZONE, Kind.ZONES)


class Code(NamedTuple):
    text: str
    kind: Kind
    uses: frozenset[str] = frozenset()
    """What it depends on: `state`; `zones`; cards that are `hidden`, or `open` unless laid face down; and for
    a variable that holds a copy, `x.card` or `x` itself."""
    present: bool = False
    """It is never None."""


@dataclass(frozen=True)
class Context:
    """What names mean at one point of the rules."""

    names: Mapping[str, Code] = field(default_factory=dict)
    me: str = "me"
    owner: Code | None = None
    """Whose zones and counters a bare name means, if not those of `me`."""
    card: Code | None = None
    """Whose columns a bare name means."""
    rule: str = ""
    """The heading that the steps stand under."""
    chooser: str = "None"
    """In a choice's condition, the player who is choosing."""
    reason: str = ""
    """In a choice's condition, the designer's words for it."""
    paying: bool = False
    """In a choice's cost, whose counters are those of `me` even if a player is being chosen."""
    before_turns: bool = False
    """In `setup` or `each-round`, where it is nobody's turn yet."""
    in_loop: bool = False
    hoisting: str = ""
    """The variable that a condition is being tried on, for which all that does not use it is marked."""


class Program:
    def __init__(self, runtime: Mapping[str, Any]) -> None:
        self.globals = dict(runtime)
        self.place = NOWHERE
        """Of the step that is being compiled."""
        self._functions: list[list[tuple[str, Place]]] = []
        self._lines: list[tuple[str, Place]] = []
        self._constants: dict[str | int, str] = {}
        self._depth = self._size = 0
        self._numbers = count(1)

    def name(self, stem: str) -> str:
        return f"{stem}{next(self._numbers)}"

    def constant(self, value: Any) -> str:
        if value is None or type(value) in (int, bool):
            return f"({value})" if str(value).startswith("-") else str(value)
        # One value has one name, so that an expression that is written twice can be seen to be the same.
        key = value if type(value) is str else id(value)
        if key not in self._constants:
            self._constants[key] = self.name("K")
            self.globals[self._constants[key]] = value
        return self._constants[key]

    def line(self, text: str) -> None:
        self.spend(len(text))
        self._lines.append((" " * self._depth + text, self.place))

    def start_with(self, text: str) -> None:
        """Put a line at the top of the function that is being written."""
        self._lines.insert(1, (f" {text}", self.place))

    def spend(self, characters: int) -> None:
        self._size += characters
        if self._size > _MOST_CHARACTERS:
            raise Slip("the rules are too large, once every value and step is written out. Simplify them.")

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.line(head + ":")
        start = len(self._lines)
        self._depth += 1
        try:
            yield
        finally:
            if len(self._lines) == start:
                self._lines.append((" " * self._depth + "pass", self.place))
            self._depth -= 1

    @contextmanager
    def function(self, name: str, parameters: str = PARAMETERS) -> Iterator[None]:
        """A function of its own, even while another is being written."""
        outer = self._lines, self._depth, self.place
        self._lines, self._depth = [], 0
        try:
            with self.block(f"def {name}({parameters})"):
                yield
        finally:
            self._functions.append(self._lines)
            self._lines, self._depth, self.place = outer

    def run(self, layout: str) -> None:
        """Define every function in `globals`. The one called `layout` makes the zones and counters."""
        for lines in self._functions:
            tree = parse_python("\n".join(text for text, _ in lines), "exec")
            for node in ast.walk(tree):
                if isinstance(node, ast.stmt | ast.expr | ast.arg | ast.keyword):
                    node.lineno = node.end_lineno = lines[node.lineno - 1][1].line or 1
                    node.col_offset = node.end_col_offset = 0
            tighten(tree, layout, self.globals)
            exec(
                compile(tree, str(lines[0][1].file), "exec", dont_inherit=True),
                self.globals,
            )


def joined(text: str, kind: Kind, parts: Iterable[Code]) -> Code:
    return Code(text, kind, frozenset[str]().union(*(part.uses for part in parts)))


def call(function: str, kind: Kind, arguments: Sequence[Code]) -> Code:
    return joined(f"{function}({', '.join(argument.text for argument in arguments)})", kind, arguments)


def written(node: ast.expr) -> str:
    """An expression as its author would write it."""
    return unescaped(ast.unparse(node))
