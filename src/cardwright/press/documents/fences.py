"""Fenced blocks: examples, tables made from the game's data, and layout items."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from cardwright.core.located import Map, Seq
from cardwright.core.problems import Place, Problems, fault
from cardwright.expressions import markup
from cardwright.expressions.compiler import evaluate
from cardwright.expressions.functions import ExpressionError, items_of
from cardwright.importers.formats.yaml import parse_yaml
from cardwright.press.documents.elements import Element, Example, LayoutItem, Table
from cardwright.press.documents.inlines import Inlines
from cardwright.press.documents.source_text import checked
from cardwright.press.layout.load import check_layout

_TEXT = {"type": "string"}
_COLUMNS = {"type": "object", "additionalProperties": _TEXT, "minProperties": 1}
_TABLE = {"rows": _TEXT, "card": _TEXT, "columns": _COLUMNS}


def fenced(info: str, content: str, at: Place, inlines: Inlines) -> Iterator[Element]:
    """`info` is what follows the opening fence. Raises CardwrightError."""
    kind, *flags = info.lower().split() or [""]
    if kind not in ("layout", "table"):
        yield Example(at, [_log_line(line) if kind == "log" else line for line in content.splitlines()])
        return
    problems = Problems()
    written = parse_yaml(content, inlines.source.path, problems, at.line + 1)
    if kind == "table":
        problems.check()
        yield _data_table(written, at, inlines, "wide" in flags)
        return
    layout, items = Map(at), Seq(at)
    for item, place in written.located() if isinstance(written, Seq) else [(written, at)]:
        items.put(item, place)
    layout.put("items", items, at)
    specs = check_layout(layout, at, problems)["items"]
    problems.check()
    yield from (LayoutItem(spec.at, spec, "wide" in flags) for spec in specs)


def _data_table(written: Any, at: Place, inlines: Inlines, wide: bool) -> Table:
    spec, outer = checked(written, _TABLE, ["rows", "columns"], at), inlines.context.scope
    try:
        found = evaluate(spec["rows"], outer)
        entries = found if isinstance(found, Mapping) else dict(enumerate(items_of(found), 1))
    except ExpressionError as error:
        raise fault(spec.place("rows"), "expression", str(error)) from None
    columns, rows, cards = spec["columns"], [], []
    for (key, item), following in zip_longest(entries.items(), list(entries)[1:]):
        scope = outer.child(item if isinstance(item, Mapping) else {})
        scope = scope.child({"key": key, "next": following, "item": item})
        rows.append([inlines.template(cell, scope, columns.place(head)) for head, cell in columns.items()])
        cards += [inlines.fill(spec["card"], scope, spec.place("card"))] if "card" in spec else []
    return Table(at, [list(columns), *rows], [""] * len(columns), cards, wide)


def _log_line(line: str) -> str:
    """A line of a log, with its key in bold and its comment set apart."""
    step, hash_sign, comment = line.partition("#")
    key, colon, rest = " ".join(step.split()).partition(":")
    aside = markup.styled("cprimary", markup.styled("i", f"{hash_sign}{comment}"))
    return f"{markup.styled('b', key + colon)}{rest}  {aside}".strip()
