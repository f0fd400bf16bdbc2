"""Text with `{expressions}` in it."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from cardwright.core.values import show
from cardwright.expressions import markup
from cardwright.expressions.compiler import Compiled, Scope, UnknownName, evaluate
from cardwright.expressions.functions import ExpressionError, within_limit

_TOKEN = re.compile(r"""'[^'\n]*'|"[^"\n]*"|[{}]""")
_DEEPEST = 12
"""More braces than this, one inside another, are text. Looking further from each would take too long."""
_ICON_NAME = re.compile(r"\w+(?:[-:./#]\w+)*")
_ONLY_IN_AN_ICON = re.compile("[:#]|[.]svg")
_LETTER_OR_QUOTE = re.compile(r"[^\W\d]|['\"]")
OWN_ICONS = "!icons"
"""Where a scope keeps the game's own names for icons. No column can hide it."""


@lru_cache(maxsize=4096)
def split_template(template: str) -> tuple[str, ...]:
    """Literal text and expressions, in turn. `{{` and `}}` are braces, and so is one without a partner."""
    parts, position, last_close = [""], 0, template.rfind("}")
    while (start := template.find("{", position)) >= 0:
        parts[-1] += template[position:start].replace("}}", "}")
        doubled = template.startswith("{{", start)
        end = None if doubled or start > last_close else _closing(template, start)
        if end is None or not template[start + 1 : end].strip():
            parts[-1] += "{"
            position = start + 1 + doubled
        else:
            parts += [template[start + 1 : end].strip(), ""]
            position = end + 1
    parts[-1] += template[position:].replace("}}", "}")
    return tuple(parts)


def _closing(template: str, start: int) -> int | None:
    depth = 0
    for token in _TOKEN.finditer(template, start, start + 5000):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth == 0:
            return token.start()
        if depth > _DEEPEST:
            break
    return None


def fill(template: str, scope: Scope) -> Any:
    """The filled template. One that is a single `{expression}` gives that value, whatever its type."""
    return filler(template)(scope) if "{" in template else template


@lru_cache(maxsize=4096)
def filler(template: str) -> Compiled:
    """`fill` for one template with a brace in it, to be used on many cards."""
    parts = split_template(template)
    if len(parts) == 3 and not parts[0] and not parts[2].strip():
        return partial(evaluate, parts[1])
    if len(parts) == 3:
        before, source, after = parts
        return lambda scope: _joined([before, show(evaluate(source, scope)), after])
    return lambda scope: _joined([show(evaluate(p, scope)) if i % 2 else p for i, p in enumerate(parts)])


def _joined(texts: list[str]) -> str:
    within_limit(sum(map(len, texts)))
    return "".join(texts)


def fill_text(
    template: str,
    scope: Scope,
    style: Callable[[str], str] = markup.emphasise,
    report: Callable[[ExpressionError], None] | None = None,
) -> str:
    """As `fill`, for words that are printed: stars give emphasis, and a name that is no value is an icon.

    `style` reads the markup in the literal text. With `report`, a wrong expression stays as it was typed.
    """
    if "{" not in template and "}}" not in template:
        return style(template)
    # Emphasis is found before the values go in, so that a star in a value stays a star.
    literals = style(_with_holes(template)).split(markup.HOLE)
    texts = literals[:1]
    for source, literal in zip(split_template(template)[1::2], literals[1:], strict=True):
        try:
            texts += _text_or_icon(source, scope), literal
        except ExpressionError as error:
            if report is None:
                raise
            report(error)
            typed = re.search(rf"\{{\s*{re.escape(source)}\s*\}}", template)
            texts += typed[0] if typed else source, literal
    return _joined(texts)


@lru_cache(maxsize=4096)
def _with_holes(template: str) -> str:
    return markup.HOLE.join(part.replace(markup.HOLE, "") for part in split_template(template)[::2])


def _text_or_icon(source: str, scope: Scope) -> str:
    if not _LETTER_OR_QUOTE.search(source):
        return f"{{{source}}}"  # {2} and {1/2} are notation on many cards, not sums.
    if not _ICON_NAME.fullmatch(source):
        return show(evaluate(source, scope))
    if source in scope.get(OWN_ICONS) or _ONLY_IN_AN_ICON.search(source):
        return markup.icon(source)
    try:
        return show(evaluate(source, scope))
    except UnknownName:
        if "." in source:
            raise
        return markup.icon(source)
